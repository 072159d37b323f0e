"""The real problems and the answers of three real models."""

import json
import os
import random
from contextlib import nullcontext

import pytest
from support.processes import busy_cores

import arraygym
from arraygym.files.answers import read_answers
from arraygym.suites import Registry

RUNS = int(os.environ.get("ARRAYGYM_SHUFFLED_RUNS", 2))
BROKE_ON_NEW_LIBRARIES = {353, 354, 442, 443, 455, 475, 479}
MODELS = ("codex002", "gpt-3.5-turbo-0125", "gpt-4-0613")
# Where `strict` departs from the recorded verdict. The reasons are model-labelled.
RIGHT_AFTER_ALL = {
    ("codex002", 498): "a right body, and then a call on the prompt's example",
    ("gpt-4-0613", 461): "right on the strings of `A`, which the hidden case replaced with floats",
    ("gpt-3.5-turbo-0125", 330): "a right body, and then a call that relies on the defaults",
    ("gpt-3.5-turbo-0125", 365): "a right body, and then a call that relies on the defaults",
    ("gpt-3.5-turbo-0125", 370): "the whole right function, with the prompt's comments",
    ("gpt-3.5-turbo-0125", 381): "the prompt again, and the right answer in a second block",
    **{(model, n): "counts from 0, a sound reading" for model in MODELS for n in (345, 346, 347)},
    ("codex002", 311): "gives the position that holds the maximum",
    ("gpt-3.5-turbo-0125", 350): "Student's test, which the question allows",
    ("gpt-3.5-turbo-0125", 352): "Student's test, which the question allows",
    ("gpt-4-0613", 352): "Student's test, which the question allows",
    ("gpt-3.5-turbo-0125", 403): "right for a tuple, where a published case gave an array",
    ("gpt-3.5-turbo-0125", 409): "uses the function that the question defines",
    ("gpt-4-0613", 420): "right, with the signature of the question's clamp",
    ("gpt-3.5-turbo-0125", 482): "repeats the set-up's lists as arrays",
    ("gpt-3.5-turbo-0125", 483): "repeats the set-up's lists as arrays",
}
WRONG_AFTER_ALL = {
    ("codex002", 343): "gives an array where the question asks for a list",
    ("gpt-4-0613", 311): "gives a position that does not hold the maximum, even in the example",
    ("gpt-4-0613", 493): "raises on arrays of different lengths",
    ("gpt-3.5-turbo-0125", 411): "gives another shape where the window lies wholly off the image",
    ("gpt-3.5-turbo-0125", 480): "overwrites the inputs with other vectors",
    ("gpt-3.5-turbo-0125", 487): "truncates the result where the array holds integers",
    ("gpt-3.5-turbo-0125", 507): "also drops black lines inside the picture",
    ("gpt-3.5-turbo-0125", 510): "also drops black lines inside the picture",
}


@pytest.fixture(scope="module")
def cases(shared, ds1000_file):
    replies = {
        (path.name.removesuffix(".jsonl.gz"), answer.task_id): answer.completion
        for path in (shared / "ds1000" / "answers").glob("*.gz")
        for answer in read_answers(path, Registry(ds1000=ds1000_file), "ds1000-numpy")
    }
    rows = map(json.loads, (shared / "ds1000" / "expected.jsonl").read_text().splitlines())
    ids = ((row, f"ds1000/{row['problem_id']}") for row in rows)
    return [(row, (task_id, replies[row["model"], task_id])) for row, task_id in ids]


def outcomes(grader, pairs):
    futures = [grader.submit(*pair) for pair in pairs]
    return [str(future.exception() or "") or future.result() for future in futures]


def disagreements(grader, cases, column):
    found = outcomes(grader, [pair for _, pair in cases])
    return {
        (row["model"], row["problem_id"])
        for (row, _), verdict in zip(cases, found, strict=True)
        if row[column] is not None and row[column] != getattr(verdict, "reward", False)
    }


@pytest.mark.slow
def test_official_verdicts(cases, ds1000_file):
    with arraygym.Grader(protocol="official", ds1000=ds1000_file) as grader:
        differing = disagreements(grader, cases, "official_current")
    assert len(cases) == 648 and {number for _, number in differing} <= BROKE_ON_NEW_LIBRARIES


def test_strict_verdicts(cases, ds1000_grader):
    assert disagreements(ds1000_grader, cases, "strict") == {*RIGHT_AFTER_ALL, *WRONG_AFTER_ALL}


@pytest.mark.slow
def test_order_workers_and_load_change_no_verdict(cases, ds1000_file, ds1000_grader):
    pairs = [pair for _, pair in cases[:: 1 if RUNS > 2 else 5]]
    first = dict(zip(pairs, outcomes(ds1000_grader, pairs), strict=True))
    for run in range(1, RUNS):
        random.Random(run).shuffle(pairs)
        with (
            busy_cores(per_core=run // 2) if run % 2 else nullcontext(),
            arraygym.Grader(workers=1 + run % 4, cache=False, ds1000=ds1000_file) as grader,
        ):
            assert outcomes(grader, pairs) == [first[pair] for pair in pairs]
