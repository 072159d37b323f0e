"""Files that a release has read or written must open in every later one. Never regenerate them.

Task files are written by users, so `tasks.*` hold every field that commit 98970b2 documents.
That commit wrote `export-*` from `tasks.jsonl`, and `verdicts-98970b2.jsonl` from their references.
"""

import json
from pathlib import Path

import pyarrow.parquet
import pytest

import arraygym
from arraygym.integrations.verl import compute_score

HERE = Path(__file__).parent
TASKS = HERE / "tasks.jsonl"


def rows_of(path):
    if path.suffix == ".parquet":
        return pyarrow.parquet.read_table(path).to_pylist()
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.mark.parametrize("name", ["verdicts-format-1.jsonl", "verdicts-98970b2.jsonl"])
def test_verdicts_are_reported_and_graded_again(name, cli, tmp_path):
    saved, page, out = rows_of(HERE / name), tmp_path / "page.html", tmp_path / "again"
    assert cli("report", HERE / name, "--out", page)[0] == 0
    assert all(row["task_id"] in page.read_text() for row in saved)
    assert cli("grade", HERE / name, "--tasks", TASKS, "--out", out)[0] == 0
    for before, after in zip(saved, rows_of(out), strict=True):
        for field in ("task_id", "completion", "reward", "status"):
            assert after[field] == before[field]


@pytest.mark.parametrize("name", ["tasks.jsonl", "tasks.parquet"])
def test_every_field_of_a_task_file_takes_effect(name):
    tasks = arraygym.load(HERE / name)
    for task, row in zip(tasks, rows_of(TASKS), strict=True):
        assert task.id == row["id"] and row["prompt"] in task.prompt
        assert row["reference"] in task.reference
    assert (tasks[0].category, tasks[0].difficulty) == ("reductions", 2)
    answers = [
        ("row-means", "result = a.sum(axis=1) / a.shape[1]", "passed"),
        ("row-means", "result = [1.5, 4]", "wrong_result"),
        ("row-means", "result = [row.mean() for row in a]", "rule_broken"),
        ("row-means", "result = a.mean(axis=1) * 1.001", "wrong_result"),
        ("roots", "result = x**0.5 * 1.005", "passed"),
        ("roots", "result = x**0.5 + 0.05", "passed"),
        ("roots", "result = x**0.5 + 0.5", "wrong_result"),
        ("sales-by-shop", "result = sales.groupby('shop').sum()['sold']", "passed"),
    ]
    with arraygym.Grader(workers=1, tasks=HERE / name) as grader:
        for task, reply, status in answers:
            assert grader.grade(f"saved/{task}", reply).status == status, reply
        mistaken = grader.grade("saved/row-means", "result = a.mean(axis=0)")
        assert mistaken.mistake == "averages the columns"
        assert grader.grade("saved/roots", "result = x / 2").mistake


@pytest.mark.parametrize("suffix", ["jsonl", "parquet"])
def test_a_plain_export_is_graded(suffix, cli, tmp_path):
    saved, out = HERE / f"export-plain.{suffix}", tmp_path / "verdicts"
    flags = ["--completion-field", "reference", "--tasks", TASKS, "--out", out]
    assert cli("grade", saved, *flags)[0] == 0
    graded = [(row["task_id"], row["reward"]) for row in rows_of(out)]
    assert graded == [(row["id"], 1) for row in rows_of(TASKS)]


@pytest.mark.parametrize("suffix", ["jsonl", "parquet"])
def test_an_export_for_verl_is_scored(suffix):
    for row, task in zip(rows_of(HERE / f"export-verl.{suffix}"), rows_of(TASKS), strict=True):
        score = compute_score(
            data_source=row["data_source"],
            solution_str=task["reference"],
            ground_truth=row["reward_model"]["ground_truth"],
            extra_info=row["extra_info"],
            tasks=str(TASKS),
            workers=1,
        )
        assert score["score"] == 1


@pytest.mark.parametrize("suffix", ["jsonl", "parquet"])
@pytest.mark.parametrize("kind, flag", [("plain", "--with-reference"), ("verl", "--format=verl")])
def test_a_new_export_has_the_saved_columns(kind, flag, suffix, cli, tmp_path):
    name = f"export-{kind}.{suffix}"
    assert cli("export", TASKS, flag, "--out", tmp_path / name)[0] == 0
    for saved, new in zip(rows_of(HERE / name), rows_of(tmp_path / name), strict=True):
        for column, value in saved.items():
            if column in ("prompt", "reference"):  # Their wording may change.
                assert type(new[column]) is type(value)
            elif isinstance(value, dict):
                assert value.items() <= new[column].items()
            else:
                assert new[column] == value
