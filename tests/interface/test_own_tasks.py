"""`@task` classes and installed suites. The fields of a task file are tested in `tests/saved`."""

import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from interface.documented import TASKS

import arraygym

MINE = Path(__file__).with_name("mine.py")
TOTAL = "result = np.minimum(hours, 5).sum(axis=1)"
PEAK = "def running_peak(a):\n    return np.maximum.accumulate(a)"


@pytest.fixture(scope="module")
def own():
    with arraygym.Grader(workers=1, tasks=[MINE]) as grader:
        yield grader


def test_ids_and_splits():
    tasks = {task.id.removeprefix("mine/"): task for task in arraygym.load(MINE)}
    forms = {"clip-and-total", "clip-and-total-surface", "clip-and-total-semantic"}
    assert tasks.keys() == forms | {"running-peak", "centre"}
    task = tasks["clip-and-total"]
    assert (task.category, task.difficulty) == ("reductions", 1)
    assert "Give the mean of `x`." in tasks["centre"].prompt
    assert "x.max()" in tasks["centre"].prompt
    assert [task.id for task in arraygym.load(MINE, split="validation")] == ["mine/above-the-rest"]


def test_variants(own):
    drawn = list(itertools.islice(arraygym.load(MINE, split="train"), 80))
    families = {task.id.partition("@")[0].removeprefix("mine/"): task for task in drawn}
    assert families.keys() == {"clip-and-total", "running-peak", "centre", "total"}
    assert any("`shifts`" in task.prompt for task in drawn)
    assert "default_rng" not in families["total"].prompt
    for task in families.values():
        assert own.grade(task.id, task.reference).reward == 1, task.id


@pytest.mark.parametrize(
    "name, reply, status",
    [
        ("clip-and-total", TOTAL + " + 0.0005", "passed"),
        ("clip-and-total", TOTAL + " + 0.1", "wrong_result"),
        ("clip-and-total", TOTAL + " + (hours.max() > 99)", "wrong_result"),
        ("clip-and-total", "result = [np.minimum(row, 5).sum() for row in hours]", "rule_broken"),
        ("clip-and-total-surface", TOTAL, "passed"),
        ("clip-and-total-semantic", TOTAL, "wrong_result"),
        ("above-the-rest", "result = a > a.mean()", "passed"),
        ("above-the-rest", "result = a > np.median(a)", "passed"),
        ("above-the-rest", "result = (a > a.mean()).astype(int)", "wrong_result"),
        ("running-peak", PEAK, "passed"),
        ("running-peak", PEAK + ".astype(np.int64)", "wrong_result"),
        ("running-peak", PEAK + "[:1000]", "wrong_result"),
        ("centre", "result = round(x.mean(), 2)", "passed"),
        ("centre", "result = x.max()", "wrong_result"),
    ],
)
def test_members_and_options_decide_the_verdict(own, name, reply, status):
    assert own.grade(f"mine/{name}", reply).status == status


def test_a_verdict_names_the_mistake(own):
    verdict = own.grade("mine/clip-and-total", "result = np.minimum(hours.sum(axis=1), 5)")
    assert verdict.mistake == "caps the total"


def test_check(cli):
    status, text, errors = cli("check", MINE)
    assert status == 0, text + errors


def test_an_entry_point_may_give_classes_a_file_rows_or_a_function(tmp_path):
    row = json.loads(TASKS.read_text().splitlines()[0])
    rows = {name: [row | {"id": f"{name}/one"}] for name in ("rows", "made")}
    points = "acme = acme_families\nfile = acme_tasks:FILE\nrows = acme_tasks:ROWS\n"
    (tmp_path / "acme-1.dist-info").mkdir()
    for name, text in {
        "acme_families.py": MINE.read_text(),
        "acme_tasks.py": f"FILE = {str(TASKS)!r}\nROWS = {rows['rows']}\n"
        f"def load():\n    return {rows['made']}\n",
        "acme-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: acme\nVersion: 1\n",
        "acme-1.dist-info/entry_points.txt": f"[arraygym.suites]\n{points}made = acme_tasks:load\n",
    }.items():
        (tmp_path / name).write_text(text)
    code = "import arraygym, sys\nfor s in sys.argv[1:]: print(*(t.id for t in arraygym.load(s)))"
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    command = [sys.executable, "-c", code, "acme", "file", "rows", "made"]
    ids = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}, text=True).split()
    assert {"acme/clip-and-total", row["id"], "rows/one", "made/one"} <= set(ids)
