"""Screening a task against the lazy versions of its reference, when its answer key is built."""

import numpy as np
import pytest

import arraygym
from arraygym import suites
from arraygym.keys.mutation import memo
from arraygym.keys.mutation.lazy import lazy_versions

SEARCH = """\
import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold
scores = []
for train, test in KFold(4, shuffle=True, random_state=3).split(X):
    fits = [Ridge(alpha=a, fit_intercept=True, max_iter=9) for a in [2.0, 5.0]]
    scores.append(best(fits, X[:, 7]))
result = np.max(scores)
"""

TASKS = """\
import numpy as np

from arraygym.suites.authoring import task


def pair(rows=50, seed=0):
    values, other = np.random.default_rng(seed).random((2, rows))
    return values, other


@task(data=pair)
class Stressed:
    def ask():
        return "Cap `values` at 5, and add them up."

    def stress(rng):
        yield rng.random(50), rng.random(50)
        yield rng.uniform(0, 30, 50), rng.random(50)

    def reference(values):
        return values.clip(max=5).sum()


@task(data=pair)
class Unaware:
    def ask():
        return "Cap `values` at 5, and add them up."

    def stress(rng):
        yield rng.uniform(0, 30, 50), rng.random(50)

    def idle():
        return ["max=5"]

    def reference(values):
        return values.clip(max=5).sum()


@task(data=pair)
class Tame:
    def ask():
        return "Cap `values` at 5, and add them up."

    def reference(values):
        return values.clip(max=5).sum()
"""


def test_lazy_versions_cover_defaults_neighbours_grids_and_splits():
    made = {lazy.change: lazy.source for lazy in lazy_versions(SEARCH)}
    assert "Ridge(alpha=a, fit_intercept=True)" in made["without max_iter=9, in Ridge"]
    assert "KFold(shuffle=True, random_state=3)" in made["without 4, in KFold"]
    assert "max_iter=8" in made["9 -> 8, in max_iter=9"]
    assert "for a in [5.0]]" in made["only 5.0 of [2.0, 5.0]"]
    assert made["the last for the max of scores"].endswith("result = scores[-1]")
    assert any(".split(X)][:1]:" in source for source in made.values())
    assert all("fit_intercept=True" in source and "X[:, 7]" in source for source in made.values())


def test_lazy_versions_can_be_left_out():
    assert not any("max_iter" in change for change, *_ in lazy_versions(SEARCH, ["max_iter"]))
    fine = [change for change, *_ in lazy_versions(SEARCH, coarse=False) if "only" not in change]
    assert [c for c in fine if "KFold" in c] == ["without random_state=3, in KFold"]


def run(source, **inputs):
    exec(memo.compiled(source), inputs)
    return inputs["result"]


def test_a_remembered_fit_is_not_repeated_and_reaches_every_step(monkeypatch):
    from sklearn.linear_model import Ridge

    source = """\
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
last = Ridge(alpha=alpha)
pipeline = make_pipeline(last)
result = pipeline.fit(X, X[:, 0]) is pipeline and last.coef_.tolist()
"""
    table, fits, fit = np.random.default_rng(0).random((9, 2)), [], Ridge.fit
    monkeypatch.setattr(Ridge, "fit", lambda self, *data: fits.append(1) or fit(self, *data))
    first, again, other = (run(source, X=table, alpha=alpha) for alpha in (1.0, 1.0, 2.0))
    assert first == again == fit(Ridge(), table, table[:, 0]).coef_.tolist() != other
    assert len(fits) == 2


def test_a_call_with_an_effect_outside_is_made_anew():
    shuffled = "from sklearn.utils import shuffle\nresult = shuffle(list(range(50)))"
    np.random.seed(0)
    assert run(shuffled) != run(shuffled)
    in_place = "from sklearn.preprocessing import scale\nscale(X, copy=False)\nresult = X.sum()"
    assert [run(in_place, X=np.arange(3.0)) for _ in range(2)] == [0, 0]


RARE = """\
import numpy as np

from arraygym import task


@task()
class Sizes:
    def ask():
        return "Sort `a`."

    def example():
        return np.array([3, 1, 2])

    def cases(rng):
        for _ in range(5):
            yield rng.integers(0, 60, 3)

    def reference(a):
        return np.sort(a)

    def lazy_merges_equal_values(a):
        return np.unique(a)
"""


def test_the_search_also_serves_a_task_with_an_example(tmp_path):
    rewards = []
    for name, text in [("rare", RARE), ("plain", RARE.partition("    def lazy_")[0])]:
        (path := tmp_path / f"{name}.py").write_text(
            text.replace("@task()", "@task(search_runs=200)")
        )
        with arraygym.Grader(tasks=path, workers=1) as grader:
            rewards.append(grader.grade(f"{name}/sizes", "result = np.unique(a)").reward)
    assert rewards == [0, 1]


def test_only_a_spare_case_that_exposes_something_is_kept(tmp_path):
    (path := tmp_path / "mine.py").write_text(TASKS)
    stressed, unaware, tame = (task.id for task in arraygym.load(str(path)))
    with arraygym.Grader(tasks=path, workers=1) as grader:
        assert [grader.inspect(i).result().cases for i in (stressed, tame)] == [
            [0, 1, 2, 501],
            [0, 1, 2],
        ]
        replies = ["np.minimum(values, 5).sum()", "values.sum()", "values.clip(max=6).sum()"]
        rewards = [grader.grade(stressed, f"result = {reply}").reward for reply in replies]
        assert rewards == [1, 0, 0]
        # The check has draws of its own, and does not take the task's word for what is idle.
        holes = [
            grader.inspect(i, mutants=True).result().mutants.holes for i in (stressed, unaware)
        ]
        assert not holes[0] and any("5 -> 6" in change for change, *_ in holes[1])


@pytest.mark.parametrize(
    ("task_id", "stated", "lazy"),
    [
        ("sklearn/k-means-cluster-sizes", "n_init=5", "n_init=6"),
        ("sklearn/k-means-cluster-sizes", "np.sort", "np.unique"),
        ("sklearn/k-fold-scores", "C=1.0", "C=2.0"),
        ("sklearn/gradient-boosting-stages", "max_depth=2, random_state=0", "max_depth=2"),
    ],
)
def test_a_lazy_answer_earns_nothing(grader, task_id, stated, lazy):
    reference = suites.find(task_id).reference
    replies = [reference, reference.replace(stated, lazy)]
    assert [grader.grade(task_id, reply).reward for reply in replies] == [1, 0]


def test_a_split_seed_is_graded_on_data_where_it_matters(grader):
    task = suites.find("sklearn/stratified-split-shapes")
    assert "random_state=0" in task.prompt and "random_state=0" in task.reference
    assert grader.grade(task.id, task.reference.replace(", random_state=0", "")).reward == 0


@pytest.mark.parametrize("name", ["linear-coefficients@0", "score-from-a-thinned-log@0"])
def test_a_variant_has_two_hidden_data_sets(grader, name):
    assert grader.inspect(f"sklearn/{name}").result().cases[:3] == [0, 1, 2]


def test_a_score_that_is_perfect_on_ordinary_data_is_graded_where_it_is_not(grader):
    task = suites.find("sklearn/accuracy-against-precision-recall@9001")
    rounded = f"{task.program.solutions.reference}\nresult[-1] //= 1"
    assert grader.grade(task.id, rounded).status == "wrong_result"
