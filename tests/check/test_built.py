import dataclasses
import json

import datasets
import numpy as np
import pytest

import arraygym
from arraygym.check import check
from arraygym.check.built import gallery, result_fault, rows, serialise, stale


def test_the_built_texts_are_fresh(pytestconfig):
    root = pytestconfig.rootpath
    suites = {suite: arraygym.load(suite) for suite in ("sklearn-tasks", "numpy-tasks")}
    page = gallery(suites | {"pandas-tasks": arraygym.load("pandas-tasks")})
    assert (root / "docs" / "gallery.md").read_text() == page, "run build_tasks.py"
    for suite, tasks in suites.items():
        stored = map(json.loads, (root / "tasks" / f"{suite}.jsonl").read_text().splitlines())
        assert [(row["prompt"], row["reference"]) for row in stored] == [
            (task.prompt, task.reference) for task in tasks
        ]


@pytest.mark.slow
@pytest.mark.parametrize("suite", ["sklearn-tasks", "numpy-tasks"])
def test_a_sample_verifies_and_has_its_built_results(suite, grader, pytestconfig, tmp_path):
    """`python build_tasks.py --check` does this for every task."""
    tasks, held_out = (arraygym.load(suite, split=s)[::7] for s in ("test", "validation"))
    faults = [f for found in check(tasks + held_out, grader, attack=False) for f in found.faults]
    lines = (pytestconfig.rootpath / "tasks" / f"{suite}.jsonl").read_text().splitlines(True)
    (path := tmp_path / "sample.jsonl").write_text("".join(lines[::7]))
    with arraygym.Grader(cache=False) as other:
        assert stale(path, rows(tasks, grader, other, faults), tasks) is None
    assert faults == []


@pytest.mark.parametrize("suite", ["sklearn-tasks", "numpy-tasks"])
def test_the_built_files_load_with_datasets(suite, pytestconfig, tmp_path):
    path = pytestconfig.rootpath / "tasks" / f"{suite}.jsonl"
    loaded = datasets.Dataset.from_json(str(path), cache_dir=str(tmp_path))
    assert list(loaded["task_id"]) == [task.id for task in arraygym.load(suite)]


def test_staleness_allows_drift_within_tolerance_only(pytestconfig, tmp_path):
    lines = (pytestconfig.rootpath / "tasks" / "sklearn-tasks.jsonl").read_text().splitlines()
    row, task, path = json.loads(lines[0]), arraygym.load("sklearn-tasks")[0], tmp_path / "t.jsonl"

    def after(**changes):
        path.write_text(serialise([{**row, **changes}]))
        return stale(path, [row], [task])

    assert after(result=[x * (1 + 1e-9) for x in row["result"]]) is None
    assert "result has changed" in after(result=[x + 0.01 for x in row["result"]])
    assert "prompt has changed" in after(prompt="?")
    assert "other tasks" in after(task_id="sklearn/other")


def test_empty_and_non_finite_results_are_faults():
    task = dataclasses.replace(arraygym.load("sklearn-tasks")[0], prompt="")
    assert result_fault(task, np.array([0.1])) is None
    assert result_fault(task, np.array([])) == "the result is empty"
    assert result_fault(task, np.array([np.nan])) == "the result is not finite"
