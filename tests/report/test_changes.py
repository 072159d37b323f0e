"""What changed between runs, and what the address keeps."""

import itertools
import json
import random
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

import pytest

from arraygym.cli import main

in_both = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)

IDS = "#rows .id"
PASSED = {"base": 4, "s-1": 10, "s-2": 20, "s-4": 36, "s-64": 28, "s-128": 30}


@pytest.fixture
def visit(save, tab):
    def open_page(runs, address=""):
        files = [save(f"{name}.jsonl", rows) for name, rows in runs.items()]
        assert main(["report", *files, "--out", "report.html"]) == 0
        tab.open("report.html", address)

    return open_page


@pytest.fixture
def series(rows):
    return {
        name: [
            row
            for n in range(40)
            for row in rows(f"t/{n}", "01"[n < passed], category="ab"[n % 2], code=f"{name} {n}")
        ]
        for name, passed in PASSED.items()
    }


def rates_in(file):
    rewards = defaultdict(list)
    for row in map(json.loads, Path(file).read_text().splitlines()):
        if row["reward"] is not None:
            rewards[row["task_id"]].append(int(row["reward"]))
    return {task_id: Fraction(sum(each), len(each)) for task_id, each in rewards.items()}


def test_the_lost_and_gained_tasks_are_those_of_the_files(rows, visit, tab):
    rng = random.Random(0)

    def run():
        tasks = rng.sample(range(60), 50)
        return [r for n in tasks for r in rows(f"t/{n}", rng.choices("01-", k=rng.randint(1, 4)))]

    visit({"base": run(), "tuned": run()})
    before, now = rates_in("base.jsonl"), rates_in("tuned.jsonl")
    shared = before.keys() & now.keys()
    lost = sorted(i for i in shared if now[i] < before[i])
    gained = sorted(i for i in shared if now[i] > before[i])
    assert min(len(lost), len(gained)) > 5 and len(lost) + len(gained) < len(shared)
    assert tab.texts(".changes") == [f"{len(lost)} lost · {len(gained)} gained"]
    for place, word, ids in [("first", "lost", lost), ("last", "gained", gained)]:
        tab.click(f".changes button:{place}-of-type")
        assert sorted(tab.texts(IDS)) == ids
        assert tab.texts("#found") == [f"{len(ids)} tasks, {word} against base"]
        tab.click("#rows summary")
        tab.wait_for(".side .key", ["base", "tuned"])
        sides = ["passed", "wrong result"]
        assert tab.texts(".side .badge") == (sides if word == "lost" else sides[::-1])


def test_a_fall_from_the_best_shows_and_the_baseline_can_be_chosen(series, visit, tab):
    visit(series)
    assert tab.texts(".card:has(.best) .named") == ["4s-4"]
    assert len(tab.texts("#series text.best")) == 1
    gain, fall = tab.texts(".card:nth-child(5) .lead")
    assert "from base: +60.0" in gain and "0 lost · 24 gained" in gain
    assert "from the best, s-4: −20.0" in fall and "beyond noise 8 lost" in fall
    tab.click(".card:nth-child(5) .lead:last-child button")
    assert tab.texts(IDS) == [f"t/{n}" for n in range(28, 36)]
    tab.click("#rows summary")
    tab.wait_for(".side .code pre", ["s-4 28", "s-64 28"])
    left, right = tab.read(".side", "node.getBoundingClientRect().toJSON()")
    assert left["top"] == right["top"] and left["right"] <= right["left"]
    tab.choose("#baseline select", "s-2")
    tab.reload()
    assert "from s-2: −40.0" in tab.texts(".lead")[0]
    assert tab.texts(".card:nth-child(3) .leads") == ["The baseline."]


def test_a_run_that_was_cut_short_is_not_the_best(series, visit, tab):
    visit(series | {"s-128": series["s-128"][:10]})
    assert tab.texts(".card:has(.best) .named") == ["4s-4"]


def test_the_step_axis_keeps_a_base_and_copes_with_doubling(series, visit, tab):
    def gaps():
        places = tab.read("#series circle", "node.cx.baseVal.value")
        return [round((b - a) / (places[1] - places[0]), 2) for a, b in itertools.pairwise(places)]

    visit(series)
    assert tab.texts("#series .step") == ["base", "1", "2", "4", "64", "128"]
    assert gaps() == [1] * 5 and "not to scale" in tab.texts("#series .note")[0]
    names = ["base", "s-100", "s-200", "s-300", "s-500", "s-600"]
    visit(dict(zip(names, series.values(), strict=True)))
    assert tab.texts("#series .step") == ["base", "100", "200", "300", "500", "600"]
    assert gaps() == [1, 1, 1, 2, 1] and "not to scale" not in tab.texts("#series .note")[0]


def test_categories_are_sorted_by_a_chosen_run(rows, visit, tab):
    def run(a, b):
        return rows("t/1", a, category="a") + rows("t/2", b, category="b")

    visit({"one": run("11", "00"), "other": run("00", "01")})
    assert tab.texts("#by-category tbody th") == ["a", "b"]
    tab.choose("#sort select", "other")
    tab.reload()
    assert tab.texts("#by-category tbody th") == ["b", "a"]
    assert tab.read("#sort select", "node.value") == ["other"]


@in_both
def test_an_open_answer_survives_back_and_reload(series, visit, tab):
    visit(series, "#answers?run=s-2")
    tab.click("details:nth-child(3) summary")
    tab.wait_for("html", [True], "location.hash.includes('open=')")
    tab.reload()
    assert tab.texts("[open] .code pre") == ["s-2 2"]
    tab.click(".body .note button:last-of-type")
    tab.wait_for(IDS, ["t/2"] * 6)
    assert tab.texts("details[open]") == []
    tab.run("history.back()")
    tab.wait_for("[open] .code pre", ["s-2 2"])
    tab.click("[open] summary")
    tab.wait_for("html", [False], "location.hash.includes('open=')")


@in_both
def test_at_1280_pixels_no_count_breaks_and_no_menu_cuts_its_value(rows, visit, tab):
    labels = {"category": "a-rather-long-category", "perturbation": "Difficult-Rewrite"}
    labels |= {"difficulty": 3, "mistake": "forgets to divide by the number of rows"}
    run = [r for n in range(220) for r in rows(f"t/{n}", "-" if n < 4 else "0", **labels)]
    address = "#answers?run=gpt-3.5-turbo-0125&signal=unknown&form=Difficult-Rewrite"
    visit({"gpt-3.5-turbo-0125": run, "other": run}, f"{address}&mistake={labels['mistake']}")
    lines = "(r => (r.selectNodeContents(node), r.getClientRects().length))(new Range())"
    assert "216/220" in tab.texts(".chart td[title]")
    assert set(tab.read(".chart td[title]", lines)) == {1}
    needed = """(c => (c.font = `13px ${getComputedStyle(node).fontFamily}`,
        c.measureText(node.selectedOptions[0].text).width))(
        document.createElement("canvas").getContext("2d"))"""
    assert set(tab.read("#filters select:not([hidden])", f"node.clientWidth > {needed} + 30")) == {
        True
    }
