"""The easiest tasks: NumPy's chained questions, and level 0 of scikit-learn."""

import ast
import itertools

import pytest

import arraygym
from arraygym import suites
from arraygym.check import check
from arraygym.suites.authoring.family import Draw

RUNGS = {"numpy-tasks": {"categories": ["chained"]}, "sklearn-tasks": {"difficulties": [0]}}


def families(suite, held_out):
    def belongs(options):
        chained = options.category == "chained"
        return chained if suite == "numpy-tasks" else options.difficulty == 0

    every = suites.Registry().suite(suite).families.values()
    return [f for f in every if belongs(f.options) and f.options.validation == held_out]


def references(suite, held_out):
    for family in families(suite, held_out):
        for values in itertools.product(*family.knobs.values()):
            yield Draw(family, dict(zip(family.knobs, values, strict=True))).solution("reference")


def without_names_and_numbers(code):
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = "v"
        elif isinstance(node, ast.Constant):
            node.value = 0
    return ast.unparse(tree)


def test_validation_chains_known_steps_in_pairs_that_train_never_draws():
    def pairs(held_out):
        codes = map(without_names_and_numbers, references("numpy-tasks", held_out))
        return {tuple(code.splitlines()[-2:]) for code in codes}

    train, validation = pairs(False), pairs(True)
    assert validation and validation.isdisjoint(train)
    for step in (0, 1):
        assert {pair[step] for pair in validation} <= {pair[step] for pair in train}


def test_short_validation_questions_use_functions_that_train_does_not():
    def imports(held_out):
        lines = "\n".join(references("sklearn-tasks", held_out)).splitlines()
        return {line for line in lines if line.startswith("from sklearn")}

    assert imports(True) and imports(True).isdisjoint(imports(False))


@pytest.mark.parametrize("suite", RUNGS)
def test_a_sample_is_short_and_graded_rightly(suite, grader):
    tasks = list(itertools.islice(arraygym.load(suite, split="train", **RUNGS[suite]), 6))
    assert max(len(task.prompt) for task in tasks) < 900
    assert [found.faults for found in check(tasks, grader, attack=False) if found.faults] == []


@pytest.mark.parametrize(
    ("reply", "mistake"),
    [
        ("np.abs(a).cumsum()", None),
        ("np.cumsum(a)", "skips the first step"),
        ("np.abs(a)", "skips the second step"),
        ("np.abs(np.cumsum(a))", "swaps the steps"),
    ],
)
def test_a_slip_in_a_chain_is_named(reply, mistake, grader):
    verdict = grader.grade("numpy/running-total-of-absolute-values", f"result = {reply}")
    assert (verdict.reward, verdict.mistake) == (0 if mistake else 1, mistake)


def test_word_counts_may_be_dense_or_sparse(grader):
    task = suites.find("sklearn/word-counts-of-texts@0")
    replies = [task.reference, task.reference.replace(".toarray()", "")]
    assert replies[0] != replies[1]
    assert [grader.grade(task.id, reply).reward for reply in replies] == [1, 1]
