"""The manual's examples hold, and its links lead somewhere."""

import json
import re
from pathlib import Path

import pytest

import arraygym

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [*ROOT.glob("*.md"), *DOCS.glob("*.md"), *ROOT.glob("environments/*/README.md")]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.S)


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.S | re.M)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_rows_pass_the_check(cli, write):
    rows = [json.loads(block) for block in blocks("own-tasks.md", "json")]
    assert {"ignore", "checker", "probe"} <= {name for row in rows for name in row}
    assert all(row["alternatives"] and row["mistakes"] for row in rows)
    status, text, _ = cli("check", write(rows))
    assert status == 0 and f"{len(rows)} of {len(rows)} tasks pass" in text, text


def test_the_classes_pass_the_check(cli, write):
    classes = [block for block in blocks("own-tasks.md", "python") if "@task" in block]
    status, text, _ = cli("check", write("\n\n".join(classes), "mine.py"))
    assert status == 0 and "2 of 2 tasks pass" in text, text


def test_the_readme_shows_a_real_prompt_and_its_verdicts(grader):
    readme = (ROOT / "README.md").read_text()
    task_id = re.search(r"`(numpy/[\w-]+)`", readme)[1]
    (task,) = arraygym.load("numpy-tasks", ids=[task_id])
    quoted = re.findall(r"^> (.+?)\\?$", readme, re.M)
    assert quoted and all(line.replace("`", "") in task.prompt.replace("`", "") for line in quoted)

    rows = re.findall(r"^\| `(result = .*)` \| (\d) \| `(\w+)`(.*)\|$", readme, re.M)
    assert {reward for _, reward, _, _ in rows} == {"0", "1"}
    for reply, reward, status, remark in rows:
        verdict = grader.grade(task_id, reply)
        assert (verdict.reward, verdict.status) == (int(reward), status)
        assert all(words in verdict.detail for words in re.findall(r'"(.*?)"', remark))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_relative_link_and_anchor_resolves(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchors(target).count(anchor) == 1, link


def test_every_page_that_the_source_names_exists():
    files = [*PAGES, *ROOT.glob("configs/*.toml"), *ROOT.glob("examples/**/*.py")]
    files += ROOT.glob("arraygym/**/*.py")
    named = {name for file in files for name in re.findall(r"docs/([\w-]+\.md)", file.read_text())}
    assert named == {page.name for page in DOCS.glob("*.md")}
