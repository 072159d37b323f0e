"""Which tasks an environment yields."""

import asyncio
import gzip
import itertools
import json

import pytest
import verifiers.v1 as vf
from support.problems import BROKEN, ONE_CASE, RIGHT, SCRIPT, problem, write_problems

import arraygym
from arraygym.integrations.verifiers.environment import CodeData, CodeTask, GradingConfig


def taskset(name, **options):
    return vf.load_taskset(vf.taskset_config_type(name)(id=name, **options))


def keys(name, limit=None, **options):
    return [task.key for task in itertools.islice(taskset(name, **options), limit)]


def families(ids):
    return {task_id.partition("@")[0] for task_id in ids}


@pytest.fixture
def ds1000_keys(ds1000_file):
    def load(numbers, name="ds1000-numpy", **options):
        ids = [f"ds1000/{number}" for number in numbers]
        kept = keys(name, ids=ids, task={"ds1000": str(ds1000_file)}, **options)
        return [int(key.removeprefix("ds1000/")) for key in kept]

    return load


@pytest.mark.parametrize("name, size", [("sklearn-tasks", 25), ("numpy-tasks", 300)])
def test_keys_are_the_task_ids(name, size):
    assert not taskset(name).INFINITE
    assert keys(name) == [task.id for task in arraygym.load(name)]
    assert len(set(keys(name))) == size


def test_a_key_does_not_depend_on_the_position():
    last = keys("sklearn-tasks")[-1]
    assert keys("sklearn-tasks", ids=[last]) == [last]


def test_task_data_holds_only_the_prompt_and_labels():
    added = set(CodeData.model_fields) - set(vf.TaskData.model_fields)
    assert added == {"task_id", "category", "difficulty", "perturbation"}


@pytest.mark.parametrize("name", ["sklearn-tasks", "numpy-tasks"])
def test_the_train_split_is_endless_and_seeded(name):
    assert taskset(name, split="train").INFINITE
    drawn = keys(name, 20, split="train")
    assert drawn == keys(name, 20, split="train")
    assert not set(drawn) & set(keys(name, 20, split="train", seed=1))
    again = keys(name, 20, split="train", ids=sorted(families(drawn))[:2])
    assert len(set(again)) == 20 > len(families(again))


def test_the_validation_split_in_the_insertion_form():
    loaded = taskset("numpy-tasks", split="validation", difficulties=[0], insertion=1)
    expected = arraygym.load("numpy-tasks", split="validation", difficulties=[0], insertion=True)
    assert [task.data.prompt for task in loaded] == [task.prompt for task in expected]
    assert "BEGIN SOLUTION" in expected[0].prompt
    size = len(arraygym.load("numpy-tasks", split="validation"))
    assert (loaded.record.plan.split, loaded.record.plan.suite_tasks) == ("validation", size)


def test_variants_of_the_validation_split():
    options = {"split": "validation", "variants": 2, "categories": ["chained"]}
    assert keys("numpy-tasks", **options) == [t.id for t in arraygym.load("numpy-tasks", **options)]


def test_categories_difficulties_and_perturbations():
    options = {"categories": ["sets"], "difficulties": [1, 2], "perturbations": ["Semantic"]}
    kept = {
        (task.data.category, task.data.difficulty, task.data.perturbation)
        for task in taskset("numpy-tasks", **options)
    }
    assert kept == {("sets", 1, "Semantic"), ("sets", 2, "Semantic")}


def test_an_ids_file_keeps_tasks_and_in_the_train_split_their_families(tmp_path):
    file = tmp_path / "ids.txt"
    file.write_text("sklearn/roc-auc\nnumpy/rebase-series\nsklearn/class-balance\n")
    ours = {"sklearn/roc-auc", "sklearn/class-balance"}
    assert set(keys("sklearn-tasks", ids_file=file)) == ours
    assert families(keys("sklearn-tasks", 6, ids_file=file, split="train")) == ours
    both = keys("sklearn-tasks", ids_file=file, ids=["sklearn/k-fold-scores"])
    assert set(both) == {*ours, "sklearn/k-fold-scores"}


def test_hold_out_drops_every_form_and_variant():
    held = {"hold_out": ["numpy/rebase-series"]}
    dropped = set(keys("numpy-tasks")) - set(keys("numpy-tasks", **held))
    assert dropped == {f"numpy/rebase-series{form}" for form in ("", "-surface", "-semantic")}
    train = {"split": "train", "categories": ["broadcasting"]}
    drawn = [families(keys("numpy-tasks", 30, **train, **more)) for more in ({}, held)]
    assert drawn[0] - drawn[1] == {"numpy/rebase-series"}


def test_ds1000_perturbations_and_hold_out(ds1000_keys, ds1000_file):
    with gzip.open(ds1000_file, "rt") as lines:
        rows = [json.loads(line)["metadata"] for line in lines][291:303]
    numbers = [row["problem_id"] for row in rows]
    semantic = [row["problem_id"] for row in rows if row["perturbation_type"] == "Semantic"]
    assert semantic and ds1000_keys(numbers, perturbations=["Semantic"]) == semantic
    family = rows[semantic[0] - 291]["perturbation_origin_id"]
    others = [row["problem_id"] for row in rows if row["perturbation_origin_id"] != family]
    assert ds1000_keys(numbers, hold_out=[f"ds1000/{semantic[0]}"]) == others


def test_exclude_literal_drops_what_a_memorised_value_passes(flawed):
    assert GradingConfig(ds1000=flawed).grader().grade(ONE_CASE, "result = [2, 4, 6]").reward
    options = {"ids": [SCRIPT, ONE_CASE], "task": {"ds1000": flawed}}
    assert keys("ds1000", **options) == [SCRIPT, ONE_CASE]
    assert keys("ds1000", **options, exclude_literal=True) == [SCRIPT]


def test_a_list_may_be_one_word_with_commas():
    config = vf.taskset_config_type("numpy-tasks")(
        ids="numpy/a", difficulties="1,2", system_message="Code, please."
    )
    assert (config.ids, config.difficulties) == (["numpy/a"], [1, 2])
    assert config.system_message == "Code, please."


def test_libraries(ds1000_keys):
    assert ds1000_keys([0, 300, 711], "ds1000", libraries=["pandas", "scipy"]) == [0, 711]


def test_problems_open_to_gaming_are_left_out_unless_asked_for(tmp_path, caplog):
    rows = [problem(2000, "", RIGHT), problem(2001, "", RIGHT, library="Matplotlib")]
    task = {"ds1000": str(write_problems(tmp_path / "problems.jsonl", rows))}
    assert keys("ds1000", task=task) == [SCRIPT]
    assert "open to gaming" in caplog.text
    assert keys("ds1000", task=task, include_gameable=True) == [SCRIPT, "ds1000/2001"]


def test_an_ungradable_problem_is_left_out_and_named(flawed, caplog):
    caplog.set_level("INFO", "arraygym")
    assert keys("ds1000", ids=[SCRIPT, BROKEN], task={"ds1000": flawed}) == [SCRIPT]
    assert f"{BROKEN} cannot be graded" in caplog.text and "long_gone" in caplog.text
    with pytest.raises(arraygym.InputError, match="was left out"):
        keys("ds1000", ids=[BROKEN], task={"ds1000": flawed})


def test_validate_fails_where_the_reference_does_not_pass():
    data = next(iter(taskset("numpy-tasks"))).data
    assert asyncio.run(CodeTask(data, GradingConfig()).validate(None)) is True
    assert asyncio.run(CodeTask(data, GradingConfig(result_bytes=1)).validate(None)) is False


@pytest.mark.parametrize(
    "name, options, message",
    [
        ("sklearn-tasks", {"ids": ["sklearn/roc_auc"]}, 'Did you mean "sklearn/roc-auc"'),
        ("sklearn-tasks", {"categories": ["dates"]}, 'unknown category "dates"'),
        ("numpy-tasks", {"ids_file": "missing.txt"}, "missing.txt: No such file"),
        ("numpy-tasks", {"task": {"cpu_seconds": -1}}, "cpu_seconds must be a positive"),
        ("numpy-tasks", {"task": {"python": "missing/python"}}, "is not an executable"),
        ("numpy-tasks", {"task": {"python": "false"}}, "cannot run solutions"),
        ("ds1000", {"task": {"ds1000": "missing.jsonl"}}, "DS-1000 file .*missing.jsonl"),
    ],
)
def test_a_bad_option_fails_before_any_rollout(name, options, message):
    with pytest.raises(arraygym.InputError, match=message):
        keys(name, 1, **options)
