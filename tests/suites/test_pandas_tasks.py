"""`pandas-tasks` as a whole. `arraygym check pandas-tasks --mutants` is the full sweep."""

import functools
import itertools
import warnings
from collections import Counter

import pytest

import arraygym
from arraygym.check import check
from arraygym.check.shortcuts import answering
from arraygym.suites import Registry
from arraygym.suites.authoring.validate import validate

SUITE = Registry().suite("pandas-tasks")
TOPICS = """selecting grouping joining reshaping windows text dates categories missing-data
multiindex files""".split()


@functools.cache
def drawn():
    """One variant of each train family."""
    stream = arraygym.load("pandas-tasks", split="train", seed=5)
    return list(itertools.islice(stream, len(SUITE.entries("train"))))


def test_the_splits_cover_the_topics_and_share_no_family():
    train, validation = SUITE.entries("train"), SUITE.entries("validation")
    counts = Counter(entry.category for entry in train)
    assert counts.keys() == {*TOPICS, "mending", "requests"}
    assert sum(counts[topic] for topic in TOPICS) >= 60 and counts["mending"] >= 10
    assert {entry.difficulty for entry in train} == set(range(6))
    held_out = {entry.family for entry in validation}
    assert len(held_out) >= 30 and held_out.isdisjoint(entry.family for entry in train)
    assert {entry.family for entry in SUITE.entries("test")} == {entry.id for entry in train}


def test_every_class_is_well_formed():
    for family in SUITE.families.values():
        validate(family)


def test_every_variant_has_a_second_solution_and_a_mistake_and_no_ban():
    for task in drawn():
        own, rules = task.program.solutions, task.program.rules
        assert own.alternatives and own.mistakes, task.id
        assert not (rules.no_loops or rules.whole_arrays), task.id
        assert ("needs mending" in task.prompt) == (task.category == "mending"), task.id


def test_every_reference_runs_on_its_example_without_a_warning(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for task in drawn():
            program, names = task.program, {}
            exec(f"{program.question.setup}\n{program.solutions.reference}", names)
            assert names["result"] is not None, task.id


def test_the_prompts_vary():
    prompts = [task.prompt for task in drawn()]
    for part in ("pd.DataFrame({", "is already loaded:", "Here `result`"):
        assert 0.25 < sum(part in prompt for prompt in prompts) / len(prompts) < 0.8, part
    endings = Counter(prompt.rpartition(". ")[2] for prompt in prompts)
    assert endings.most_common(1)[0][1] < len(prompts) / 3


def test_a_sample_pays_right_answers_and_neither_mistakes_nor_an_unchanged_input(grader):
    sample = drawn()[::14]
    assert [fault for found in check(sample, grader, attack=False) for fault in found.faults] == []
    unchanged = [(t.id, answering(t.program, n)) for t in sample for n in t.program.question.inputs]
    assert not any(verdict.reward for verdict in grader.grade_many(unchanged))


@pytest.mark.slow
def test_a_sample_has_no_hole(grader):
    found = list(check(drawn()[3::35], grader, mutants=True))
    assert all(finding.mutants.killed for finding in found)
    assert [fault for finding in found for fault in finding.faults] == []


def test_a_reply_may_repeat_the_code_that_writes_the_examples_file(grader):
    tasks = [task for task in drawn() if task.category == "files"]
    assert len(tasks) >= 4
    for task in tasks:
        setup, own = task.program.question.setup, task.program.solutions
        right, wrong = (f"{setup}\n{code}" for code in (own.reference, own.mistakes[0][1]))
        assert [grader.grade(task.id, code).reward for code in (right, wrong)] == [1, 0], task.id
