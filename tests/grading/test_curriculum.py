import copy
import itertools
import json
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import curriculum as benchmark
import numpy as np
import pytest

import arraygym
from arraygym import Curriculum, InputError
from arraygym.suites import Registry

ROOT = Path(__file__).parents[2]
FIXED, CLASSES = ROOT / "examples" / "own_tasks.jsonl", ROOT / "tests" / "interface" / "mine.py"
BOTH = {"numpy-tasks": 2, "sklearn-tasks": 1}
MIXED, FAILED = [1, 0, 0, 1], [0, 0, 0, 0]
entry = Registry(tasks=[CLASSES]).entry


def draws(curriculum, count):
    return [curriculum.draw() for _ in range(count)]


def train(curriculum, count, teaches=lambda entry: entry.difficulty == 2):
    drawn = []
    for _ in range(count):
        drawn.append(curriculum.draw())
        curriculum.observe(drawn[-1], MIXED if teaches(entry(drawn[-1])) else FAILED)
    return drawn


def families(ids):
    return {task_id.partition("@")[0] for task_id in ids}


@pytest.mark.parametrize("suite", ["numpy-tasks", "sklearn-tasks"])
@pytest.mark.parametrize("name", ["weak", "strong", "improving", "sharp cliff"])
def test_most_groups_teach_after_600(suite, name):
    learner = (benchmark.TUNED_ON | benchmark.OTHERS)[name]
    train_split = Registry().suite(suite).entries("train")
    runs = [benchmark.simulate(learner, train_split, suite, seed) for seed in (50, 51)]
    assert np.mean([run.curriculum for run in runs]) >= 0.7 > max(run.uniform for run in runs)
    assert min(run.families for run in runs) >= 10


def test_a_level_speaks_for_its_unseen_families():
    curriculum = Curriculum("numpy-tasks")
    train_split = Registry().suite("numpy-tasks").entries("train")
    seen = train_split[::4]
    for family in sorted(seen, key=lambda family: family.difficulty == 2):
        curriculum.observe(f"{family.id}@0", MIXED if family.difficulty == 2 else FAILED)
    others = [i for i in draws(curriculum, 600) if entry(i).family not in {f.id for f in seen}]
    assert np.mean([entry(i).difficulty == 2 for i in others]) > 0.7


def test_it_finds_one_easy_category_in_a_level_and_then_follows_the_policy():
    curriculum = Curriculum("numpy-tasks", seed=3)
    for wanted in ((1, "sorting"), (3, "windows"), (0, "shapes")):

        def teaches(entry, wanted=wanted):
            return (entry.difficulty, entry.category) == wanted

        assert np.mean([teaches(entry(i)) for i in train(curriculum, 700, teaches)[-200:]]) > 0.7


def test_while_nothing_teaches_every_family_is_tried():
    drawn = train(Curriculum("sklearn-tasks"), 1500, lambda _: False)
    assert families(drawn[300:]) == {
        e.id for e in Registry().suite("sklearn-tasks").entries("train")
    }


def test_it_is_seeded_keeps_its_weights_and_repeats_no_variant():
    drawn = train(Curriculum(BOTH), 600)
    assert drawn == train(Curriculum(dict(reversed(BOTH.items()))), 600)
    assert len(set(drawn)) == 600 and not set(drawn) & set(train(Curriculum(BOTH, seed=1), 600))
    assert abs(sum(task_id.startswith("numpy/") for task_id in drawn[-30:]) - 20) <= 1
    held = {e.family for suite in BOTH for e in Registry().suite(suite).entries("validation")}
    assert held and not held & families(drawn)


def test_threads_draw_no_variant_twice():
    curriculum = Curriculum(BOTH)
    with ThreadPoolExecutor(4) as pool:
        drawn = list(itertools.chain(*pool.map(lambda _: train(curriculum, 100), range(4))))
    assert len(set(drawn)) == 400 == curriculum.state_dict()["drawn"]


def test_a_drawn_task_is_graded_and_posed_as_load_poses_it(grader):
    task = next(Curriculum("numpy-tasks", difficulties=[0], insertion=True))
    assert task.prompt == arraygym.load("numpy-tasks", ids=[task.id], insertion=True)[0].prompt
    assert grader.grade(task.id, task.reference).reward == 1


def test_filters_over_several_suites(caplog):
    drawn = draws(Curriculum(BOTH, categories=["Sorting", "metrics"], difficulties=[1, 2]), 200)
    kinds = {(entry(i).category, entry(i).difficulty) for i in drawn}
    assert kinds == set(itertools.product(["sorting", "metrics"], [1, 2])) and not caplog.text
    assert {entry(i).category for i in draws(Curriculum(BOTH, categories="sorting"), 30)} == {
        "sorting"
    }
    assert "no task of sklearn-tasks" in caplog.text
    ids = ["numpy/rebase-series-surface", "sklearn/roc-auc@3", "sklearn/class-balance", "ds1000/1"]
    kept = Curriculum(list(BOTH), ids=ids, hold_out=["class-balance"])
    assert families(draws(kept, 30)) == {"numpy/rebase-series", "sklearn/roc-auc"}


def test_task_files_of_classes_and_of_fixed_tasks():
    curriculum = Curriculum({FIXED: 1, CLASSES: 1, "numpy-tasks": 0})
    fixed = [task.id for task in arraygym.load(FIXED)]
    drawn = []
    for _ in range(200):
        drawn.append(curriculum.draw())
        curriculum.observe(drawn[-1], MIXED if drawn[-1] == fixed[1] else FAILED)
    counts = Counter(drawn)
    assert counts[fixed[1]] > 80 and set(fixed) == {i for i in counts if "@" not in i}
    assert {count for task_id, count in counts.items() if "@" in task_id} == {1}
    assert curriculum.metrics()["share/own_tasks/level_none"] == pytest.approx(0.5, abs=0.02)
    copied = pickle.loads(pickle.dumps(curriculum))
    assert [next(copied).prompt for _ in range(4)] == [next(curriculum).prompt for _ in range(4)]


def test_what_observe_takes_and_leaves_out():
    def state(*groups):
        curriculum = Curriculum("numpy-tasks", hold_out=["rebase-series"])
        for group in groups:
            curriculum.observe(*group)
        return curriculum.state_dict()

    task_id = Curriculum("numpy-tasks", hold_out=["rebase-series"], seed=9).draw()
    same = ([None, 1.0, 0.0], np.array([1, 0], "float32"), iter([np.True_, False]))
    assert all(state((task_id, rewards)) == state((task_id, [1, 0])) != state() for rewards in same)
    validation = Registry().suite("numpy-tasks").entries("validation")[0].id
    foreign = ["numpy/rebase-series@1", validation, "sklearn/roc-auc", "ds1000/3"]
    assert state((task_id, [None]), (task_id, []), *((i, MIXED) for i in foreign)) == state()
    assert not state((task_id, [1, None]))["families"]


def test_metrics():
    curriculum = Curriculum(BOTH)
    assert curriculum.metrics() == {}
    ids = ["numpy/rebase-series@1", "numpy/rebase-series@2", "sklearn/roc-auc@1"]
    for task_id, rewards in zip(ids, ([1, 0, None], [1, 1], FAILED), strict=True):
        curriculum.observe(task_id, rewards)
    found, level = curriculum.metrics(), f"numpy-tasks/level_{entry(ids[0]).difficulty}"
    assert (found["pass_rate"], found["teaching"]) == (0.5, 1 / 3)
    assert (found[f"pass_rate/{level}"], found[f"teaching/{level}"]) == (0.75, 0.5)
    assert (found["pass_rate/sklearn-tasks"], found["share/sklearn-tasks"]) == (0, 1 / 3)


def test_a_restored_curriculum_goes_on_exactly():
    curriculum = Curriculum(BOTH, seed=4)
    train(curriculum, 300)
    late = draws(curriculum, 5)
    state = curriculum.state_dict()
    assert json.loads(json.dumps(state, allow_nan=False)) == state
    restored = Curriculum(BOTH)
    train(restored, 7)
    restored.load_state_dict(json.loads(json.dumps(state)))
    every = [curriculum, restored, copy.deepcopy(curriculum)]
    for one, task_id in itertools.product(every, late):
        one.observe(task_id, MIXED)
    first, *others = [(train(one, 600), one.state_dict(), one.metrics()) for one in every]
    assert others == [first, first]
    assert len(json.dumps(first[1])) < 2 * len(json.dumps(state))


def test_a_state_of_format_1_loads_although_families_have_come_and_gone():
    curriculum = Curriculum("sklearn-tasks")
    curriculum.load_state_dict(
        {
            "format": 1,
            "seed": 5,
            "weights": {"sklearn-tasks": 1.0},
            "drawn": 12,
            "families": {"sklearn/roc-auc": [0.0, 3.0, 0.0], "sklearn/withdrawn": [1.0, 0.5, 0.0]},
            "recent": [["sklearn-tasks/level_2", 0.5, True]],
        }
    )
    assert curriculum.state_dict()["families"] == {"sklearn/roc-auc": [0, 3, 0]}
    assert curriculum.metrics()["teaching"] == 1
    drawn = draws(curriculum, 300)
    assert drawn[0].endswith("000012") and len(families(drawn)) > 20
    assert Counter(entry(i).family for i in drawn).most_common(1)[0][0] == "sklearn/roc-auc"


def test_a_state_of_other_suites_or_weights(caplog):
    saved = Curriculum("numpy-tasks")
    train(saved, 200)
    wider = Curriculum(BOTH)
    wider.load_state_dict(saved.state_dict())
    assert "It goes on with the latter" in caplog.text
    assert wider.state_dict() == saved.state_dict() | {"weights": BOTH}
    with pytest.raises(InputError, match="no suite in common"):
        Curriculum("sklearn-tasks").load_state_dict(saved.state_dict())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "has format 2"),
        ({"drawn": -1}, "damaged at drawn"),
        ({"families": {"sklearn/roc-auc": [float("nan"), 0, 0]}}, "damaged at families.sklearn"),
        (None, "not what Curriculum.state_dict"),
    ],
)
def test_a_bad_state_changes_nothing(change, message):
    curriculum = Curriculum("sklearn-tasks")
    train(curriculum, 5)
    before = curriculum.state_dict()
    with pytest.raises(InputError, match=message):
        curriculum.load_state_dict(change and before | {"seed": 8} | change)
    assert curriculum.state_dict() == before


@pytest.mark.parametrize(
    ("suites", "options", "message"),
    [
        ("numpy-task", {}, 'Did you mean "numpy-tasks"'),
        ({}, {}, "weight above 0"),
        ({"numpy-tasks": -1}, {}, "number of 0 or more"),
        ({"numpy-tasks": float("nan")}, {}, "number of 0 or more"),
        ({"numpy-tasks": "2"}, {}, "number of 0 or more"),
        (None, {}, "a name or the path"),
        (["numpy-tasks"] * 2, {}, "two of the suites"),
        ("ds1000", {}, "is a benchmark"),
        ("absent.jsonl", {}, "No such file"),
        (BOTH, {"seed": "a"}, "whole number"),
        (BOTH, {"insertion": 2}, "share from 0 to 1"),
        (BOTH, {"categories": ["sorting", "cooking"]}, 'unknown category "cooking"'),
        (BOTH, {"perturbations": ["Origin"]}, "They have none"),
        (BOTH, {"hold_out": ["no-such"]}, "unknown task"),
        (BOTH, {"ids": []}, "no task of numpy-tasks or sklearn-tasks"),
    ],
)
def test_bad_options_are_named(suites, options, message):
    with pytest.raises(InputError, match=message):
        Curriculum(suites, **options)


@pytest.mark.parametrize(
    ("task_id", "rewards", "message"),
    [
        ("sklearn/roc_auc@1", MIXED, "Did you mean"),
        ("nonsense", MIXED, "unknown task"),
        (3, MIXED, "a task id is a string"),
        *(("sklearn/roc-auc@1", bad, "must be a list") for bad in (1.0, None, "10", np.array(1))),
        *(("sklearn/roc-auc@1", [0, bad], "from 0 to 1") for bad in (2, "1", np.nan, [1])),
    ],
)
def test_a_bad_observation_is_named(task_id, rewards, message):
    curriculum = Curriculum("sklearn-tasks")
    with pytest.raises(InputError, match=message):
        curriculum.observe(task_id, rewards)
    assert not curriculum.metrics()
