import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from arraygym.cli import main

MARKUP = (
    "</script><script>window.ran = true</script><!--<script>\n"
    '<img src="data:," onerror="window.ran = true"><b id="bold">&amp;</b>'
    " $data ${script} \u2028 é 🙂"
)
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    if not (path := next(found, None)):
        reason = "needs chromium on PATH"
        pytest.fail(reason) if os.environ.get("ARRAYGYM_REQUIRE_ALL") else pytest.skip(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Opens report.html. A script error, a breach of the policy or a request fails the test."""
    faults = []

    def open_page(**options):
        page = browser.new_page(offline=True, **options)
        url = Path("report.html").resolve().as_uri()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url != url and faults.append(request.url))
        page.goto(url)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert faults == []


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
    search(page, "rows", "4 of 4 answers")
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
    odd = rows(MARKUP, "01", versions={MARKUP: MARKUP}, confined=False, **fields)
    verdicts = save("<b id=bold>.jsonl", odd + rows("numpy/a", "0", completion="\0 \ud83d"))
    assert main(["report", verdicts, "--out", "report.html"]) == 0
    page = visit()
    search(page, "</script>", "2 of 3 answers")
    page.locator("summary").first.click()
    for field in shown:
        assert page.locator(f".body .{field} pre").text_content() == MARKUP
    expect(page.locator(".card h2")).to_have_text("<b id=bold>")
    assert page.locator("img, #bold").count() == 0
    assert page.evaluate("window.ran") is None


def test_the_policy_stops_any_other_script(report, rows, browser):
    report(rows("numpy/a", "1"))
    file = Path("report.html").resolve()
    assert "default-src 'none'" in file.read_text()
    file.write_text(file.read_text().replace("<main>", "<main><script>window.ran = 1</script>"))
    with browser.new_page(offline=True) as page:
        page.goto(file.as_uri())
        expect(page.locator(".headline b")).to_have_text("100.0%")
        assert page.evaluate("window.ran") is None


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
    saved = []
    for button in page.locator(".download").all():
        with page.expect_download() as download:
            button.click()
        saved.append(download.value.path().read_text())
    assert saved == ["numpy/a\n", "numpy/b\n", "numpy/a\nnumpy/b\n"]
    assert saved[-1] == Path("ids.txt").read_text()
    first, _, single = page.locator("#training .panel").all()
    expect(single).to_contain_text("No task has two graded samples")
    for label, task_id in [("every sample passes", "numpy/b"), ("every sample fails", "numpy/c")]:
        first.locator("tr", has_text=label).get_by_role("button").click()
        expect(page.locator("#rows .id")).to_have_text([task_id] * 2)


def test_choosing_k_redraws_the_breakdowns(report, rows, visit):
    report(rows("numpy/a", "1000-", category="sorting", difficulty=2))
    page = visit()
    cells = page.locator("#by-difficulty td:not(.plot, .extra)")
    expect(cells).to_have_text(["25.0%", "1", "4/5"])
    page.get_by_role("button", name="pass@2").click()
    expect(cells).to_have_text(["50.0%", "1", "4/5"])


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


def test_a_hundred_thousand_answers_are_paged(report, visit):
    failed = {"reward": 0, "status": "wrong_result"}
    report([{"task_id": f"t/{n // 20}", "code": f"x = {n};", **failed} for n in range(100_000)])
    page = visit()
    expect(page.locator("#pages")).to_have_text("of 4,000")
    assert page.locator("*").count() < 2000
    page.click("#next")
    expect(page.locator(".preview").first).to_have_text("x = 25;")
    page.fill("#page", "9999")
    page.press("#page", "Enter")
    expect(page.locator(".preview").last).to_have_text("x = 99999;")
    search(page, "76543;", "1 of 100,000 answers")


def test_the_three_shared_models(shared, ds1000_file, visit):
    models = ["codex002", "gpt-3.5-turbo-0125", "gpt-4-0613"]
    runs = []
    for model in models:
        answers = str(shared / "ds1000" / "answers" / f"{model}.jsonl.gz")
        options = ["--suite", "ds1000-numpy", "--ds1000", str(ds1000_file), "--workers", "2"]
        assert main(["grade", answers, *options, "--out", f"{model}.jsonl"]) == 0
        runs.append(list(map(json.loads, Path(f"{model}.jsonl").read_text().splitlines())))
    assert main(["report", *(f"{model}.jsonl" for model in models), "--out", "report.html"]) == 0

    page = visit()
    expect(page.locator(".card h2")).to_have_text(models)
    semantic = page.locator("#memorisation tbody", has_text="Semantic").locator(".value")
    for number, run in enumerate(runs):
        reward = {row["task_id"]: row["reward"] for row in run if row["reward"] is not None}
        card = page.locator(".card").nth(number)
        expect(card).to_contain_text(f"{sum(reward.values()) / len(reward):.1%}")
        expect(card).to_contain_text(f"{len(reward)} graded answers")
        drops = [
            reward[row["origin"]] - row["reward"]
            for row in run
            if row["perturbation"] == "Semantic" and {row["task_id"], row["origin"]} <= set(reward)
        ]
        gap = float(semantic.nth(number).inner_text().replace("−", "-"))
        assert gap == pytest.approx(100 * sum(drops) / len(drops), abs=0.051)
    expect(page.get_by_text("No task has two graded samples")).to_have_count(3)
    expect(page.locator(".download")).to_have_count(0)

    # Real replies hold HTML: many end in "</code>".
    tagged = [row for run in runs for row in run if "</code>" in row["completion"].lower()]
    page.select_option("#field", "reply and code")
    search(page, "</code>", f"{len(tagged)} of 660 answers")
    page.locator("summary").first.click()
    assert page.locator(".completion pre").text_content() in {row["completion"] for row in tagged}

    backgrounds = set()
    for scheme in ("light", "dark"):
        phone = visit(viewport={"width": 360, "height": 740}, color_scheme=scheme)
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        backgrounds.add(phone.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
