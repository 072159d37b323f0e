"""A released id keeps its example and its answer. Its wording and its hidden cases may change."""

import ast
import functools
import gzip
import json
import re

import pytest
from interface import recorded

import arraygym

ROWS = recorded.read()


@pytest.fixture(params=sorted({(row["suite"], row["split"]) for row in ROWS}), ids="-".join)
def released(request):
    """The rows of one split, each with the task that its id gives today."""
    return with_tasks(*request.param)


@functools.cache
def with_tasks(suite, split):
    rows = [row for row in ROWS if (row["suite"], row["split"]) == (suite, split)]
    options = {"ids": [row["id"] for row in rows]} if split == "train" else {"split": split}
    tasks = {task.id: task for task in arraygym.load(suite, **options)}
    return [(row, tasks[row["id"]]) for row in rows]


def statements(reply):
    """The code of a reply, without its layout, its comments and its imports at the top."""
    tree = ast.parse("\n".join(re.findall(r"```python\n(.*?)```", reply, re.S)) or reply)
    imports = ast.Import | ast.ImportFrom
    return [ast.dump(node) for node in tree.body if not isinstance(node, imports)]


def test_labels(released):
    for row, task in released:
        for name in recorded.LABELS:
            assert getattr(task, name) == row[name], (task.id, name)


def test_examples(released, grader):
    now = recorded.examples([task.id for _, task in released], grader)
    pairs = zip(released, now, strict=True)
    assert [task.id for (row, task), example in pairs if example != row["example"]] == []


@pytest.mark.parametrize("every", [11, pytest.param(3, marks=pytest.mark.slow)])
def test_answers(released, grader, every):
    """Where a reference has been rewritten, the released one must still earn 1.

    Adding a value to a knob redraws that family's variants. Add a family instead.
    """
    rewritten = {
        task.id: row["reference"]
        for row, task in released[::every]
        if statements(task.reference) != statements(row["reference"])
    }
    verdicts = zip(rewritten, grader.grade_many(rewritten.items()), strict=True)
    assert {task_id: verdict.detail for task_id, verdict in verdicts if not verdict.reward} == {}


@pytest.mark.parametrize("suite", sorted({row["suite"] for row in ROWS}))
def test_the_train_split_keeps_its_families_and_draws_none_of_validation(suite):
    def families(split):
        rows = [row for row in ROWS if (row["suite"], row["split"]) == (suite, split)]
        return {row["id"].partition("@")[0] for row in rows}

    drawn = recorded.train_families(suite)
    assert families("train") <= drawn
    assert families("validation").isdisjoint(drawn)


def test_ds1000_keeps_its_ids_and_its_published_prompts(ds1000_file):
    with gzip.open(ds1000_file, "rt") as lines:
        prompts = [json.loads(line)["prompt"] for line in lines]
    for suite, numbers in [("ds1000", range(1000)), ("ds1000-numpy", range(291, 511))]:
        tasks = [(task.id, task.prompt) for task in arraygym.load(suite, ds1000=ds1000_file)]
        assert tasks == [(f"ds1000/{number}", prompts[number]) for number in numbers]
