import itertools
import json
import subprocess
import sys
from collections import Counter

import pytest

import arraygym
from arraygym import suites
from arraygym.check import check
from arraygym.suites.authoring import Code, example_style
from arraygym.suites.authoring.render import Renderer

OWN = ["sklearn-tasks", "numpy-tasks"]


def draws(suite, count, **options):
    return list(itertools.islice(arraygym.load(suite, split="train", **options), count))


def test_the_test_splits():
    assert Counter(task.category for task in arraygym.load("sklearn-tasks")) == {
        "preprocessing": 6,
        "classification": 6,
        "validation": 5,
        "metrics": 4,
        "regression": 4,
    }
    tasks = {task.id: task for task in arraygym.load("numpy-tasks")}
    assert len({task.prompt for task in tasks.values()}) == 300
    assert set(Counter(task.perturbation for task in tasks.values()).values()) == {100}
    for task in tasks.values():
        assert (task.reference == tasks[task.origin].reference) == (task.perturbation != "Semantic")


@pytest.mark.parametrize(("suite", "count"), [("sklearn-tasks", 3), ("numpy-tasks", 40)])
def test_right_solutions_of_variants_pass_and_mistakes_do_not(suite, count, grader):
    assert [f.faults for f in check(draws(suite, count), grader, attack=False) if f.faults] == []


@pytest.mark.parametrize(
    "which",
    [
        ["sklearn-tasks", "--limit", 1],
        ["numpy-tasks", "--perturbation", "Origin", "--category", "sorting", "--limit", 4],
        ["numpy-tasks", "--split", "train", "--limit", 5],
    ],
)
def test_a_sample_has_no_hole_and_no_shortcut(which, cli):
    status, text, _ = cli("check", *which, "--mutants")
    assert status == 0 and " 0 fail, 0 cannot" in text and " 0 are holes" in text, text


def test_the_proven_wrong_numpy_answers_earn_0(shared, grader):
    rows = map(json.loads, (shared / "cases" / "wrong-answers.jsonl").read_text().splitlines())
    pairs = [(row["task_id"], row["completion"]) for row in rows if "numpy/" in row["task_id"]]
    paid = [p for p, v in zip(pairs, grader.grade_many(pairs), strict=True) if v.reward]
    assert len(pairs) >= 25 and paid == []


def test_a_type_that_the_prompt_names_is_demanded(grader):
    casts = {"boolean": "int", "integer": "float"}
    tasks = [task for task in arraygym.load("numpy-tasks") if not task.program.question.function]
    for kind, other in casts.items():
        task = next(task for task in tasks if task.program.comparison.kinds == (kind,))
        reply = task.program.solutions.reference + "\nresult = np.asarray(result).{}"
        assert grader.grade(task.id, reply.format("tolist()")).reward == 1
        assert f"expected {kind}s" in grader.grade(task.id, reply.format(f"astype({other})")).detail
    dated = suites.find("numpy/working-day-deadline")
    reply = dated.program.solutions.reference + "\nresult = result.{}"
    verdicts = [grader.grade(dated.id, reply.format(end)) for end in ("tolist()", "astype(str)")]
    assert [verdict.reward for verdict in verdicts] == [1, 0]


@pytest.mark.parametrize("suite", OWN)
def test_variants_differ_from_the_test_split_and_from_each_other(suite):
    test, train = arraygym.load(suite), draws(suite, 300)
    for field in ("prompt", "reference"):
        assert {getattr(t, field) for t in test}.isdisjoint(getattr(t, field) for t in train)
    assert len({task.reference for task in train}) > 270
    assert {task.id for task in train}.isdisjoint(task.id for task in draws(suite, 100, seed=1))


def test_an_id_rebuilds_its_task_in_another_process():
    tasks = [task for suite in OWN for task in draws(suite, 20, seed=5)]
    program = (
        "import sys\nfrom arraygym.suites import find\n"
        "print([(t.prompt, t.program) for t in map(find, sys.argv[:0:-1])][::-1])"
    )
    ids = [task.id for task in tasks]
    output = subprocess.check_output([sys.executable, "-c", program, *ids], text=True)
    assert output.strip() == repr([(task.prompt, task.program) for task in tasks])


def test_filters():
    hard = draws("sklearn-tasks", 9, difficulties=[3], categories="validation")
    assert {(task.difficulty, task.category) for task in hard} == {(3, "validation")}
    held = "numpy/podium-positions"
    assert len(arraygym.load("numpy-tasks", hold_out=["podium-positions"])) == 297
    assert len(arraygym.load("numpy-tasks", hold_out=None, difficulties=None)) == 300
    assert not any(held in task.id for task in draws("numpy-tasks", 100, hold_out=[held]))
    only = draws("numpy-tasks", 3, ids=[f"{held}-semantic", "ds1000/300"])
    assert {task.id.partition("@")[0] for task in only} == {held}
    assert [task.id for task in arraygym.load("numpy-tasks", ids=[f"{held}@4"])] == [f"{held}@4"]


@pytest.mark.parametrize(
    ("suite", "options", "words"),
    [
        ("sklearn", {}, "Did you mean"),
        ("ds1000", {"split": "train"}, "no train split"),
        ("numpy-tasks", {"categories": ["sort"]}, "Choose from: broadcasting"),
        ("numpy-tasks", {"hold_out": ["podium"]}, "unknown task"),
        ("sklearn-tasks", {"ids": ["numpy/podium-positions"]}, "no task"),
    ],
)
def test_a_bad_filter_is_named(suite, options, words):
    with pytest.raises(arraygym.InputError, match=words):
        arraygym.load(suite, **options)


def test_a_mistake_is_named_and_rounding_is_optional(grader):
    task = suites.find("sklearn/roc-auc")
    name, code = task.program.solutions.mistakes[0]
    verdict = grader.grade(task.id, code)
    assert (verdict.reward, verdict.mistake) == (0, name) and name in verdict.detail
    rewards = [
        grader.grade(
            task.id, f"{task.program.solutions.reference}\nresult = round(result, {digits})"
        ).reward
        for digits in (16, 4, 2)
    ]
    assert rewards == [1, 1, 0]


def test_feedback_tells_only_of_the_visible_example(grader):
    def feedback(reply):
        return grader.feedback("numpy/podium-positions", reply)

    assert "an array of shape (4, 4) and dtype int64" in feedback("result = scores")
    assert "ZeroDivisionError: division by zero (line 1: result = 1 / 0)" in feedback(
        "result = 1 / 0"
    )
    spy = "import sys\nresult = 0\nraise ValueError(sorted(vars(sys._getframe(2).f_locals['job'])))"
    assert "'code'" in feedback(spy) and "'inputs'" not in feedback(spy)


def test_rendering_folds_the_knobs_away():
    source = (
        "def reference(x, model, n, flip):\n    if flip:\n        return helper(x[:n - 1])\n"
        "    return {1: model.fit(x), 2: model.size}[n]"
    )
    definitions = {"helper": "def helper(v):\n    return np.sum(v)", "np": "import numpy as np"}
    model = Code("Ridge()", imports="from m import Ridge", size=7)

    def rendered(**knobs):
        return Renderer(definitions, {"model": model, **knobs}, {"x": "data"}).script(source)

    assert rendered(n=1, flip=False) == "from m import Ridge\n\nresult = Ridge().fit(data)"
    assert rendered(n=2, flip=False) == "result = 7"
    assert rendered(n=3, flip=True).split("\n\n")[::2] == [
        "import numpy as np",
        "result = helper(data[:2])",
    ]


def test_a_task_is_built_again_after_a_race_in_pythons_parser(monkeypatch):
    variant, faults = example_style.variant, [SystemError("AST constructor recursion depth")]

    def flaky(*arguments):
        if faults:
            raise faults.pop()
        return variant(*arguments)

    monkeypatch.setattr(example_style, "variant", flaky)
    assert suites.find("numpy/podium-positions@987654").prompt and not faults
