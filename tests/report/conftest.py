import json
import re
from pathlib import Path

import pytest
from support import browsers

from arraygym.cli import main

STATUS = {"1": "passed", "0": "wrong_result", "-": "ungraded"}


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def rows():
    """`rows("numpy/a", "10-")` is a pass, a failure and an ungraded answer."""

    def make(task_id, outcomes, **fields):
        return [
            {
                "task_id": task_id,
                "reward": None if outcome == "-" else float(outcome),
                "status": STATUS[outcome],
                "protocol": "strict",
                "confined": True,
                "reward_version": 1,
                "versions": {"arraygym": "0.1.0", "numpy": "2.4.0"},
                **fields,
            }
            for outcome in outcomes
        ]

    return make


@pytest.fixture(scope="session")
def save():
    def write(name, rows):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return name

    return write


@pytest.fixture
def report(save):
    """Runs the command on lists of rows, named a, b and so on. Returns the page's figures."""

    def run(*runs, options=()):
        files = [save(f"{chr(ord('a') + n)}.jsonl", rows) for n, rows in enumerate(runs)]
        assert main(["report", *files, "--out", "report.html", *options]) == 0
        page = Path("report.html").read_text()
        return json.loads(re.search('id="data-summary">(.*?)</script>', page)[1])

    return run


# Playwright keeps an event loop running, which must not outlive the module.
@pytest.fixture(scope="module")
def browser(request, tmp_path_factory):
    """Chromium, unless the test asks for another."""
    with getattr(browsers, getattr(request, "param", "chromium"))(
        tmp_path_factory.mktemp("browser")
    ) as started:
        yield started


@pytest.fixture
def tab(browser):
    """A script error fails the test. In Chromium, so does a breach of the policy or a request."""
    browser.faults.clear()
    yield browser
    browser.leave()
    assert browser.faults == []
