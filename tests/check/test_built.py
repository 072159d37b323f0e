import dataclasses
import json
import subprocess
import sys

import datasets
import numpy as np
import pytest

import arraygym
from arraygym.check.built import result_fault, serialise, stale


@pytest.mark.slow
def test_every_own_task_verifies_and_the_built_files_are_fresh(pytestconfig):
    script = pytestconfig.rootpath / "build_tasks.py"
    done = subprocess.run([sys.executable, script, "--check"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "35 of 35" in done.stdout and "354 of 354" in done.stdout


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
