import importlib
import itertools
import json
import re
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import arraygym
from arraygym.integrations.verl import compute_score

parquet = pytest.importorskip("pyarrow.parquet")

TASK = arraygym.load("numpy-tasks")[0]


@pytest.fixture(autouse=True)
def graders(monkeypatch):
    monkeypatch.setattr("arraygym.integrations.graders._shared", made := {})
    yield made
    for grader in made.values():
        grader.close()


def export(*arguments, status=0):
    command = [sys.executable, "-m", "arraygym", "export", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done


def test_an_export_is_scored_from_threads_by_one_grader(tmp_path, graders):
    out = tmp_path / "train.parquet"
    export("numpy-tasks", "--split", "train", "--limit", 4, "--format", "verl", "--out", out)
    rows = parquet.read_table(out).to_pylist()
    tasks = list(itertools.islice(arraygym.load("numpy-tasks", split="train"), 4))
    assert rows[1] == {
        "data_source": "arraygym/numpy-tasks",
        "prompt": [{"role": "user", "content": tasks[1].prompt}],
        "ability": "code",
        "reward_model": {"style": "rule", "ground_truth": tasks[1].id},
        "extra_info": {
            "index": 1,
            "split": "train",
            "task_id": tasks[1].id,
            "category": tasks[1].category,
            "difficulty": tasks[1].difficulty,
            "perturbation": tasks[1].perturbation,
        },
    }
    manual = (Path(__file__).parents[2] / "docs" / "training.md").read_text()
    module = importlib.import_module(re.search(r"function\.path=pkg://([\w.]+)", manual)[1])

    def score(row, reply):
        return module.compute_score(
            data_source=row["data_source"],
            solution_str=reply,
            ground_truth=row["reward_model"]["ground_truth"],
            extra_info=row["extra_info"],
            reward_router_address=None,
            workers=2,
        )

    with ThreadPoolExecutor(8) as threads:
        scores = list(
            threads.map(score, rows * 2, [t.reference for t in tasks] + ["result = 1 / 0"] * 4)
        )
    assert scores[:4] == [{"score": 1.0, "acc": 1.0, "status": "passed"}] * 4
    assert scores[4:] == [{"score": 0.0, "acc": 0.0, "status": "runtime_error"}] * 4
    assert len(graders) == 1


def test_options_reach_the_grader():
    assert compute_score("", TASK.reference, TASK.id, reply_chars=5)["status"] == "no_code"


def test_a_fault_raises_unless_zero_is_asked_for(small_ds1000):
    arguments = ("", "result = 0", "ds1000/301")
    with pytest.raises(arraygym.GraderError):
        compute_score(*arguments, ds1000=str(small_ds1000))
    score = compute_score(*arguments, ds1000=str(small_ds1000), on_fault="zero")
    assert score == {"score": 0.0, "acc": 0.0, "status": "ungraded"}


@pytest.mark.parametrize(
    ("task_id", "options", "message"),
    [
        (TASK.id, {"worker": 2}, 'unknown option "worker"'),
        (TASK.id, {"cpu_seconds": -1}, "cpu_seconds must be a positive"),
        (TASK.id, {"on_fault": "skip"}, "on_fault must be"),
        ("72", {"on_fault": "zero"}, 'unknown task "72"'),
    ],
)
def test_a_misconfiguration_raises(task_id, options, message):
    with pytest.raises(arraygym.InputError, match=message):
        compute_score("", "result = 0", task_id, **options)


def test_a_verl_export_holds_no_unfit_problem_and_no_answer(small_ds1000):
    rows = export("ds1000", "--ds1000", small_ds1000, "--format", "verl").stdout.splitlines()
    assert [json.loads(row)["reward_model"]["ground_truth"] for row in rows] == ["ds1000/300"]
    refusal = export("numpy-tasks", "--format", "verl", "--with-reference", status=2)
    assert "holds no answers" in refusal.stderr


@pytest.mark.parametrize("options", [["--with-reference"], ["--format", "verl"]])
def test_parquet_has_one_schema_for_every_suite_and_for_no_rows(tmp_path, small_ds1000, options):
    tables = []
    for suite, limit in [("numpy-tasks", 0), ("sklearn-tasks", 2), ("ds1000-numpy", 1)]:
        out = tmp_path / f"{suite}.parquet"
        export(suite, "--limit", limit, "--ds1000", small_ds1000, "--out", out, *options)
        tables.append(parquet.read_table(out))
    assert [len(table) for table in tables] == [0, 2, 1]
    assert tables[0].schema == tables[1].schema == tables[2].schema
    assert "null" not in str(tables[0].schema)


def test_a_failed_export_leaves_the_old_file(tmp_path, small_ds1000):
    out = tmp_path / "tasks.parquet"
    out.write_text("old")
    broken = ["--ds1000", small_ds1000, "--gradable", "--python", "false"]
    export("ds1000", *broken, "--out", out, status=2)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_batch_is_submitted_whole_and_scored_in_order(small_ds1000, monkeypatch):
    """The keywords, and their types, are those of `BatchRewardManager.verify` in verl 0.9.1."""
    ids = [TASK.id, "ds1000/301", TASK.id]
    batch = {
        "data_sources": np.array(["arraygym/numpy-tasks"] * 3, dtype=object),
        "solution_strs": ["result = 1 / 0", "result = 0", TASK.reference],
        "ground_truths": ids,
        "extra_infos": np.array([{"rollout_reward_scores": {}}] * 3),
        "ds1000": str(small_ds1000),
    }
    events, submit, result = [], arraygym.Grader.submit, Future.result
    with monkeypatch.context() as patch:
        patch.setattr(arraygym.Grader, "submit", lambda *a: events.append("sent") or submit(*a))
        patch.setattr(Future, "result", lambda *a: events.append("awaited") or result(*a))
        scores = compute_score(**batch, on_fault="zero")
    assert events == ["sent"] * 3 + ["awaited"] * 3
    assert [(score["score"], score["status"]) for score in scores] == [
        (0.0, "runtime_error"),
        (0.0, "ungraded"),
        (1.0, "passed"),
    ]
    with pytest.raises(arraygym.GraderError):
        compute_score(**batch)
    with pytest.raises(arraygym.InputError, match="one task id for each"):
        compute_score(**{**batch, "ground_truths": ids[:2]})
