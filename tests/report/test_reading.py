"""A reader's way through the page, in Chromium and in Firefox."""

import re
from dataclasses import asdict

import pytest

from arraygym.cli import main
from arraygym.files.plans import Plan

pytestmark = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)

FORMS = ("Origin", "Surface", "Difficult-Rewrite")
CATEGORIES = ("algebra", "dates", "sorting")
STEPS = range(0, 1200, 100)
IDS = "#rows .id"
IN_VIEW = "((top) => top >= 0 && top < innerHeight)(node.getBoundingClientRect().top)"
FOCUSED = f"node === document.activeElement && {IN_VIEW}"


@pytest.fixture(scope="module")
def pages(tmp_path_factory, rows, save):
    """Runs on 12 problems in three forms. Problem n is of category n % 3, and difficulty n % 2."""
    folder = tmp_path_factory.mktemp("pages")

    def run(passes, **fields):
        return [
            row
            for n in range(12)
            for form in FORMS
            for row in rows(
                f"t/{n}-{form}",
                "01"[passes(n, form)],
                category=CATEGORIES[n % 3],
                difficulty=n % 2,
                perturbation=form,
                origin=f"t/{n}-Origin",
                **fields,
            )
        ]

    def write(name, runs):
        files = [save(f"{folder}/{each}.jsonl", runs[each]) for each in sorted(runs)]
        assert main(["report", *files, "--out", f"{folder}/{name}.html"]) == 0
        return folder / f"{name}.html"

    plan = asdict(Plan("mine", 50, 12, tasks=40, answers=40, all_answers=40))
    asked = {"model": "tiny-1b", "sampling": {"temperature": 0.6}, "system_message": "Be brief."}
    cut = run(lambda n, form: True, plan=plan, finish_reason="stop", **asked)[:8]
    cut[0]["finish_reason"] = "length"
    base = run(lambda n, form: form != FORMS[2] and n not in (0, 2, 3))
    tuned = run(lambda n, form: n != 0)
    series = {f"step-{s}": run(lambda n, form, s=s: 100 * n < s) for s in STEPS}
    return {
        "two": write("two", {"base": base, "tuned": tuned}),
        "series": write("series", series),
        "cut": write("cut", {"cut": cut}),
    }


def test_an_interrupted_run_says_so_beside_its_score(pages, tab):
    tab.open(pages["cut"])
    (card,) = tab.texts(".card")
    assert "8 of 40 planned answers graded" in card
    assert "The score rests on 8 of the 50 tasks of mine." in card
    assert "The run is incomplete" in card
    assert "cut off 1 of 8 replies (12.5%)" in card
    assert "8 of 8" not in tab.read("main", "node.innerHTML")[0]
    assert tab.texts("#conditions td")[:3] == ["tiny-1b", "temperature 0.6", "Be brief."]


def test_the_page_says_what_its_figures_mean(pages, tab):
    tab.open(pages["two"])
    assert tab.texts("#forms dt") == ["Origin", "Surface", "Semantic", "Difficult-Rewrite"]
    (section,) = tab.texts("#memorisation")
    assert "percentage points" in section and "a harder problem also makes a gap" in section
    base, tuned = tab.texts(".readings p")
    assert "base" in base and "no sign of memorisation" in base
    assert "No fall is beyond noise" in tuned
    lead = r"Paired difference from base: \+41.7 points \(.*\) on 36 shared tasks in 12 families"
    assert "36 tasks in 12 families" in tab.texts(".counts")[0]
    assert re.fullmatch(f"{lead} beyond noise 0 lost · 15 gained", *tab.texts(".lead"))
    assert tab.texts("#by-category tbody th") == ["dates", "sorting", "algebra"]


def test_every_row_of_a_chart_lists_its_answers(pages, tab):
    tab.open(pages["two"])
    rows = ".chart tbody tr"
    # A pair is two answers.
    counted = tab.read(
        rows, "[node.title, node.lastChild.textContent * (node.closest('.gaps') ? 2 : 1)]"
    )
    listed = tab.read(
        rows,
        """(node.querySelector(".track").click(), [
            [...new Set([...document.querySelectorAll("#rows .key")].map((n) => n.textContent))]
                .join(),
            parseInt(document.querySelector("#found").textContent)])""",
    )
    assert len(counted) == 2 * (1 + 3 + 2 + 3 + 2)
    assert listed == counted


def test_filters_survive_back_and_reload_and_the_focus_follows(pages, tab):
    tab.open(pages["two"])
    opener = "#by-category tbody:first-of-type tr:last-child button"
    tab.enter(opener)
    tab.wait_for("#found", ["12 of 72 answers"])
    tab.wait_for("#found", [True], FOCUSED)
    tab.run("history.back()")
    tab.wait_for("#found", ["72 answers"])
    tab.wait_for(opener, [True], FOCUSED)
    tab.run("history.forward()")
    tab.wait_for("#found", ["12 of 72 answers"])

    tab.choose("#form", "Surface")
    tab.choose("#difficulty", "0")
    tab.wait_for(IDS, ["t/4-Surface", "t/10-Surface"])
    tab.type("#search", "t/10")
    tab.wait_for("#search", [True], "location.hash.endsWith('search=t%2F10')")
    tab.enter('nav a[href="#failures"]')
    tab.wait_for("#failures h2", [True], FOCUSED)
    tab.reload()
    assert tab.texts(IDS) == ["t/10-Surface"]
    assert tab.read("#search, #form", "node.value") == ["t/10", "Surface"]
    tab.run("history.go(-3)")
    tab.wait_for("#found", ["4 of 72 answers"])
    assert tab.read("#search, #difficulty", "node.value") == ["", ""]


def test_an_address_opens_an_answer_which_links_to_its_origin(pages, tab):
    tab.open(pages["two"], "#answers?run=tuned&task=t/5-Surface")
    tab.wait_for(IDS, [True], IN_VIEW)
    tab.click("summary")
    link = ".body button:first-of-type"
    tab.wait_for(link, ["its origin, t/5-Origin"])
    tab.click(link)
    assert tab.texts(f"{IDS}, #rows .key") == ["t/5-Origin", "tuned"]
    tab.wait_for("#found", [True], FOCUSED)


def test_twelve_checkpoints(pages, tab):
    tab.open(pages["series"])
    assert tab.texts("#series .step") == [str(step) for step in STEPS]
    for place in ("node.cx.baseVal.value", "-node.cy.baseVal.value"):
        found = tab.read("#series circle", place)
        assert found == sorted(set(found))
    assert len(set(tab.read("#series circle", "getComputedStyle(node).fill"))) == 12
    assert tab.texts(".noise")[::10] == ["within noise", "beyond noise"]
    numbers = "#by-category tbody:first-of-type .number"
    assert tab.texts(numbers) == ["1", "6", "12"]
    tab.click('#compared [value="2"]')
    assert tab.texts(numbers) == ["1", "3", "6", "12"]
    tab.click("#series .point:last-child circle")
    assert tab.read("#run", "node.value") == ["step-1100"]


@pytest.mark.parametrize("name", ["two", "series"])
def test_a_phone_keeps_the_intervals_and_pages_below_the_list(pages, tab, name):
    tab.open(pages[name], width=360)
    assert tab.read("html", "innerWidth <= 500 && node.scrollWidth <= node.clientWidth") == [True]
    assert set(tab.read(".interval", "node.clientWidth >= Math.max(node.scrollWidth, 1)")) == {True}
    tab.click("#below .next")
    assert tab.read(".page", "node.value") == ["2", "2"]
    tab.wait_for("#found", [True], FOCUSED)
    assert tab.run("location.hash") == "#answers?page=2"
