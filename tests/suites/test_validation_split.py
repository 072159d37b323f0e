"""The validation split: fixed tasks of families that training never draws."""

import contextlib
import itertools
import json
from pathlib import Path

import pytest

import arraygym
from arraygym.core.errors import InputError
from arraygym.files.answers import read_answers
from arraygym.suites import Registry, selection

HELD_OUT, TESTED = "numpy/booklet-sheets", "numpy/podium-positions"
FAMILY = """
@task(category="sums", difficulty={difficulty}, {option})
class {name}:
    def ask():
        return "Add {difficulty} to `a`, as in {name}."

    def example():
        a = np.array([1, 2])
        return a

    def cases(rng):
        yield rng.integers(0, 9, 3)

    def reference(a):
        return a + {difficulty}
"""


@pytest.fixture
def mine(tmp_path):
    families = [
        FAMILY.format(name="Both", difficulty=1, option=""),
        FAMILY.format(name="Drawn", difficulty=0, option="train_only=True"),
        FAMILY.format(name="Held", difficulty=0, option="validation=True"),
        FAMILY.format(name="Hard", difficulty=5, option="validation=True"),
    ]
    path = tmp_path / "mine.py"
    path.write_text("import numpy as np\nfrom arraygym import task\n" + "".join(families))
    return path


@pytest.fixture
def grade(cli, grader, monkeypatch, tmp_path):
    monkeypatch.setattr(
        "arraygym.cli.grade.grader", lambda *_, **__: contextlib.nullcontext(grader)
    )

    def run(ids, *options):
        rows = (
            json.dumps({"task_id": task_id, "completion": "result = 0"}) + "\n" for task_id in ids
        )
        (answers := tmp_path / "answers.jsonl").write_text("".join(rows))
        return cli("grade", answers, *options)[1]

    return run


@pytest.mark.parametrize("name", ["numpy-tasks", "sklearn-tasks"])
def test_no_validation_family_is_drawn_in_train_or_is_in_test(name, monkeypatch):
    registry = Registry()
    suite = registry.suite(name)
    held = {entry.family for entry in suite.entries("validation")}
    assert held or name == "sklearn-tasks"
    assert held.isdisjoint(entry.family for entry in suite.entries("test"))
    # Building the variants is what takes time, and their ids are enough here.
    monkeypatch.setattr(suite, "task", suite.entry)
    families = {entry.family for entry in suite.entries("train")}
    for seed in range(3):
        stream = selection.select(registry, name, split="train", seed=seed)
        drawn = {
            entry.family for entry in itertools.islice(stream, 2 * len(suite.entries("train")))
        }
        assert drawn == families and drawn.isdisjoint(held)


def test_naming_a_validation_family_does_not_bring_it_into_train(mine):
    stream = arraygym.load(mine, split="train", ids=["mine/held", "mine/held@1", "mine/drawn@1"])
    assert {task.id.partition("@")[0] for task in itertools.islice(stream, 6)} == {"mine/drawn"}
    assert [task.id for task in arraygym.load(mine, split="validation")] == [
        "mine/held",
        "mine/hard",
    ]


@pytest.mark.parametrize(
    ("options", "ending"),
    [
        ({"difficulties": [0]}, "Choose from: 1. The train and validation splits have it."),
        ({"difficulties": [5], "split": "train"}, "from: 0, 1. The validation split has it."),
        ({"difficulties": [4]}, "Choose from: 1."),
        ({"ids": ["mine/held"]}, "these filters. The validation split has some."),
        ({"ids": ["mine/held@1"], "split": "train"}, "filters. The validation split has some."),
        ({"ids": ["mine/both"], "split": "validation"}, "The test and train splits have some."),
        ({"ids": ["mine/both"], "hold_out": ["both"]}, "is left by these filters"),
    ],
)
def test_an_error_names_the_splits_that_have_what_was_asked_for(mine, options, ending):
    with pytest.raises(InputError) as raised:
        arraygym.load(mine, **options)
    assert str(raised.value).endswith(ending)


def test_a_saved_prompt_finds_its_task(mine, tmp_path):
    forms = [arraygym.load(mine, split="validation", insertion=form)[0] for form in (False, True)]
    rows = (
        json.dumps({"prompt": task.prompt, "completion": "result = 0"}) + "\n" for task in forms
    )
    (path := tmp_path / "answers.jsonl").write_text("".join(rows))
    found = read_answers(path, Registry(tasks=mine), str(mine))
    assert [answer.task_id for answer in found] == ["mine/held"] * 2


def test_a_score_is_counted_against_the_split_of_its_tasks(grade, cli, tmp_path):
    ids = [entry.id for entry in Registry().suite("numpy-tasks").entries("validation")]
    size = len(ids)
    claim = f"The score rests on 4 of the {size} tasks of the validation split of numpy-tasks."
    summary = grade(ids[:4], "--out", tmp_path / "verdicts.jsonl")
    assert claim in summary and f"missing: {size - 4} (no answer in the file)" in summary
    assert "variant" not in summary and "300" not in summary
    cli("report", tmp_path / "verdicts.jsonl", "--out", tmp_path / "page.html")
    assert claim in (tmp_path / "page.html").read_text()

    found = json.loads(grade([*ids[:4], TESTED, TESTED], "--json"))
    parts = [(part["split"], part["tasks"], part["scored"]) for part in found["suites"]]
    assert parts == [("validation", size, 4), ("test", 300, 1)]
    assert (found["planned"], found["warnings"]) == (6, [])
    assert "There are no published figures for numpy-tasks to compare with." in found["basis"]


def test_variants_of_a_fixed_split(mine, cli):
    def ids(**options):
        return [task.id for task in arraygym.load(mine, **options)]

    three = ids(split="validation", variants=3)
    assert [i.partition("@")[0] for i in three] == ["mine/held", "mine/hard"] * 3
    assert len(set(three)) == 6
    assert ids(split="validation", variants=2) == three[:4]
    assert ids(split="validation", variants=3, difficulties=[5]) == three[1::2]
    assert not set(ids(split="validation", variants=3, seed=1)) & set(three)
    trained = itertools.islice(arraygym.load(mine, split="train"), 200)
    assert not set(ids(variants=50)) & {task.id for task in trained}
    exported = cli("export", mine, "--split", "validation", "--variants", 3)[1]
    assert [json.loads(line)["task_id"] for line in exported.splitlines()] == three


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"variants": 0}, "1 or more"),
        ({"variants": True}, "1 or more"),
        ({"variants": "3"}, "1 or more"),
        ({"variants": 3, "split": "train"}, "Train is endless"),
    ],
)
def test_variants_that_make_no_sense_are_refused(mine, options, cause):
    with pytest.raises(InputError, match=cause):
        arraygym.load(mine, **options)


def test_fixed_tasks_have_no_variants(problems):
    with pytest.raises(InputError, match="has no variants"):
        arraygym.load("ds1000-numpy", variants=2, ds1000=problems)
    with pytest.raises(InputError, match="has no variants"):
        arraygym.load(Path(__file__).parents[2] / "examples" / "own_tasks.jsonl", variants=2)
