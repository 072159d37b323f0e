"""Checks for which one browser is enough. `test_reading.py` runs in two."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from arraygym.cli import main

FORMAT_1 = Path(__file__).parents[1] / "saved" / "verdicts-format-1.jsonl"
MARKUP = (
    "</script><script>window.ran = true</script><!--<script>\n"
    '<img src="data:," onerror="window.ran = true"><b id="bold">&amp;</b>'
    " $data ${script} \u2028 é 🙂"
)
expect.set_options(timeout=60_000)


@pytest.fixture
def visit(tab):
    def open_page(address=""):
        tab.open("report.html", address)
        return tab.page

    return open_page


def search(page, words, found):
    page.fill("#search", words)
    expect(page.locator("#found")).to_have_text(found)


def test_search_and_filters(report, rows, visit):
    report(
        rows("numpy/sort", "10", prompt="Sort the rows.", code="np.sort(a)", category="sorting")
        + rows("numpy/mean", "0", prompt="The rows' mean.", detail="shape (3,)", mistake="no axis"),
        rows("numpy/sort", "-", prompt="Sort the rows.", completion="I would use [brackets]"),
    )
    page = visit()
    search(page, "NP.SORT(", "2 of 4 answers")
    expect(page.locator("mark").first).to_have_text("np.sort(")
    search(page, "[brack", "1 of 4 answers")
    search(page, "rows sort", "3 of 4 answers")
    search(page, '"rows sort"', "0 of 4 answers")
    search(page, "wrong_result (3,)", "1 of 4 answers")
    search(page, "rows", "4 answers")
    page.select_option("#field", "task id")
    expect(page.locator("#found")).to_have_text("0 of 4 answers")
    page.click("#clear")
    page.select_option("#status", "failed")
    expect(page.locator("#rows .id")).to_have_text(["numpy/sort", "numpy/mean"])
    page.select_option("#category", "sorting")
    expect(page.locator("#rows .id")).to_have_text(["numpy/sort"])
    page.locator("#failures tr", has_text="no axis").get_by_role("button").click()
    expect(page.locator("#rows .id")).to_have_text(["numpy/mean"])
    page.get_by_role("button", name="1 ungraded").click()
    expect(page.locator("#rows .key")).to_have_text(["b"])


def test_html_in_any_field_stays_text(rows, save, visit):
    shown = ["prompt", "completion", "code", "detail", "mistake"]
    fields = dict.fromkeys([*shown, "category", "difficulty", "perturbation", "protocol"], MARKUP)
    fields |= dict.fromkeys(["model", "system_message", "backend"], MARKUP)
    fields |= {"origin": f"{MARKUP}!", "sampling": {MARKUP: MARKUP}, "plan": {"suite": MARKUP}}
    odd = rows(MARKUP, "01", versions={MARKUP: MARKUP}, confined=False, **fields)
    verdicts = save("<b id=bold>.jsonl", odd + rows("numpy/a", "0", completion="\0 \ud83d"))
    assert main(["report", verdicts, "--out", "report.html"]) == 0
    page = visit()
    search(page, "</script>", "2 of 3 answers")
    page.locator("summary").first.click()
    for field in shown:
        assert page.locator(f".body .{field} pre").text_content() == MARKUP
    expect(page.locator(".card h2")).to_have_text("<b id=bold>")
    assert MARKUP in page.locator(".condition > span").all_text_contents()
    page.locator("#by-category .value button").click()
    page.reload()
    expect(page.locator("#found")).to_have_text("2 of 3 answers")
    assert page.locator("img, #bold").count() == 0
    visit(address="#<b id=bold>?run=<b id=bold>!&field=constructor&search=x&k=9&page=x")
    expect(page.locator("#found")).to_contain_text("this report has no run “<b id=bold>!”")
    assert page.locator("img, #bold").count() == 0
    assert page.evaluate("window.ran") is None


def test_the_policy_stops_any_other_script(report, rows, visit, tab):
    report(rows("numpy/a", "1"))
    file = Path("report.html").resolve()
    assert "default-src 'none'" in file.read_text()
    file.write_text(file.read_text().replace("<main>", "<main><script>window.ran = 1</script>"))
    page = visit()
    expect(page.locator(".headline b")).to_have_text("100.0%")
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in tab.faults.pop()


def test_the_download_holds_the_tasks_in_between(report, rows, visit):
    report(
        rows("numpy/a", "10")
        + rows("numpy/b", "11")
        + rows("numpy/c", "00")
        + rows("numpy/d", "1"),
        rows("numpy/b", "01-"),
        rows("numpy/c", "1"),
        options=["--ids-out", "ids.txt"],
    )
    page = visit()
    saved = {}
    for button in page.locator(".download").all():
        with page.expect_download() as download:
            button.click()
        saved[download.value.suggested_filename] = download.value.path().read_text()
    assert saved == {
        "a-in-between.txt": "numpy/a\n",
        "b-in-between.txt": "numpy/b\n",
        "any-run-in-between.txt": "numpy/a\nnumpy/b\n",
    }
    assert saved["any-run-in-between.txt"] == Path("ids.txt").read_text()
    first, _, single = page.locator("#training .panel").all()
    expect(single).to_contain_text("No task has two graded samples")
    for label, task_id in [("every sample passes", "numpy/b"), ("every sample fails", "numpy/c")]:
        first.locator("tr", has_text=label).get_by_role("button").click()
        expect(page.locator("#rows .id")).to_have_text([task_id] * 2)


def test_choosing_k_redraws_the_breakdowns(report, rows, visit):
    report(rows("numpy/a", "1000-", category="sorting", difficulty=2))
    page = visit()
    cells = page.locator("#by-difficulty td:not(.plot, .interval)")
    expect(cells).to_have_text(["25.0%", "1", "1", "4/5"])
    page.get_by_role("button", name="pass@2", exact=True).click()
    expect(cells).to_have_text(["50.0%", "1", "1", "4/5"])
    page.reload()
    expect(cells).to_have_text(["50.0%", "1", "1", "4/5"])


def test_bare_rows_and_a_run_with_nothing_graded(report, visit):
    report(
        [{"task_id": "t", "reward": None, "status": "ungraded"}],
        [{"task_id": "t", "reward": 1, "status": "passed"}] * 2,
    )
    page = visit()
    expect(page.locator(".headline b")).to_have_text(["–", "100.0%"])
    expect(page.locator("#warnings")).to_contain_text("No answer of a was graded.")
    page.locator("summary").first.click()
    expect(page.locator(".body")).to_contain_text("The row has no prompt.")
    assert not any(word in page.inner_text("main") for word in ("NaN", "undefined", "null"))
    for field in ("perturbation", "mistake", "category", "difficulty"):
        expect(page.locator("main")).to_contain_text(f"The rows have no “{field}” field.")
    expect(page.locator("main")).not_to_contain_text("no perturbed problem")


def test_a_null_field_is_not_an_absent_one(report, rows, visit):
    report(rows("sklearn/a", "10", perturbation=None, origin=None, mistake=None))
    page = visit()
    expect(page.locator("#memorisation")).to_contain_text("no perturbed problem")
    expect(page.locator("#failures")).to_contain_text("No answer matches a named mistake.")


def test_a_file_of_the_first_release(visit):
    assert main(["report", str(FORMAT_1), "--out", "report.html"]) == 0
    page = visit()
    expect(page.locator(".counts")).to_contain_text("8 graded answers")
    expect(page.locator(".basis")).to_contain_text("do not record how many were planned")
    expect(page.locator("#conditions tr").first).to_have_text("modelnot recorded")
    expect(page.locator(".caution, #warnings li")).to_have_count(0)


def test_the_page_follows_the_colour_scheme(report, rows, visit):
    report(rows("numpy/a", "1"))
    page = visit()
    backgrounds = set()
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_thousands_of_answers_are_paged(report, visit):
    failed = {"reward": 0, "status": "wrong_result"}
    report([{"task_id": f"t/{n // 20}", "code": f"x = {n};", **failed} for n in range(3000)])
    page = visit()
    expect(page.locator("#above .pages")).to_have_text("of 120")
    assert page.locator("*").count() < 2000
    page.click("#above .next")
    expect(page.locator(".preview").first).to_have_text("x = 25;")
    page.fill("#above .page", "9999")
    page.press("#above .page", "Enter")
    expect(page.locator(".preview").last).to_have_text("x = 2999;")
    search(page, "2543;", "1 of 3,000 answers")
