import asyncio
import inspect
import itertools
import os
import pickle
from concurrent.futures import Future

import pytest
from support.problems import RIGHT, SCRIPT

import arraygym
from arraygym.integrations import graders
from arraygym.integrations.trl import Reward, dataset

datasets = pytest.importorskip("datasets")

TASK = arraygym.load("numpy-tasks")[0]


def call(reward, rows, completions, **more):
    """As `GRPOTrainer` calls it."""
    columns = {name: [row[name] for row in rows] for name in rows[0] if name != "prompt"}
    prompts = [row.get("prompt") for row in rows]
    return reward(prompts=prompts, completions=completions, completion_ids=[], **columns, **more)


def test_the_train_split_is_the_seeded_stream_without_answers():
    options = {"split": "train", "seed": 3, "difficulties": [1]}
    data = dataset("numpy-tasks", limit=5, **options)
    tasks = list(itertools.islice(arraygym.load("numpy-tasks", **options), 5))
    assert data.to_list() == [
        {
            "task_id": task.id,
            "prompt": [{"role": "user", "content": task.prompt}],
            "category": task.category,
            "difficulty": 1,
            "perturbation": task.perturbation,
        }
        for task in tasks
    ]


def test_plain_prompts_and_an_ids_file(tmp_path):
    (tmp_path / "ids").write_text(f"{TASK.id}\n")
    data = dataset("numpy-tasks", chat=False, ids_file=tmp_path / "ids")
    assert list(data["prompt"]) == [TASK.prompt]


def test_rows_of_a_dataset_are_rewarded_as_text_and_as_messages(grader):
    rows = dataset("sklearn-tasks", split="train", limit=1).to_list() * 4
    right = next(arraygym.load("sklearn-tasks", split="train")).reference
    texts = [right, "result = 0", "", right]
    chats = [[{"role": "assistant", "content": text}] for text in texts]
    metrics = {}
    assert call(Reward(grader), rows, texts) == [1.0, 0.0, 0.0, 1.0]
    assert call(Reward(grader), rows, chats, log_metric=metrics.__setitem__) == [1.0, 0.0, 0.0, 1.0]
    assert (metrics["arraygym/passed"], metrics["arraygym/no_code"]) == (0.5, 0.25)
    assert sum(metrics.values()) == 1


def test_unfit_ds1000_problems_are_left_out_of_the_data_and_of_the_rewards(small_ds1000, caplog):
    with arraygym.Grader(workers=1, ds1000=small_ds1000) as grader:
        data = dataset("ds1000", grader=grader)
        assert list(data["task_id"]) == ["ds1000/300"]
        assert len(datasets.concatenate_datasets([data, dataset("numpy-tasks", limit=2)])) == 3
        with pytest.raises(arraygym.InputError, match="fit to train on"):
            dataset("ds1000", grader=grader, ids=["ds1000/301"])
        tasks = arraygym.load("ds1000-numpy", ds1000=small_ds1000)
        rows = [{"task_id": task.id} for task in tasks]
        assert call(Reward(grader), rows, [task.reference for task in tasks]) == [1.0, None]
    assert "Left a sample out: ds1000/301 cannot be graded" in caplog.text


def test_rows_of_another_reward_get_none(grader):
    rows = [{"task_id": None}, {"task_id": TASK.id}]
    assert call(Reward(grader), rows, ["42", TASK.reference]) == [None, 1.0]


def test_the_tool_knows_its_row_and_only_the_final_message_is_graded(grader):
    reward = Reward(grader)
    rollouts = [reward.python_tool(max_calls=2)() for _ in range(2)]
    methods = inspect.getmembers(type(rollouts[0]), inspect.isfunction)
    assert [name for name, _ in methods if name[0] != "_"] == ["reset", "run_python"]
    rows = [{"task_id": SCRIPT, "prompt": "..."}] * 2
    for _ in range(2):  # TRL uses each one again in the next step.
        assert [one.reset(**row) for one, row in zip(rollouts, rows, strict=True)] == [None] * 2
        said = [asyncio.run(rollouts[0].run_python(code=code)) for code in ("a * k", 5, "k")]
    assert said[0] == "array([2, 4, 6])" and "must be" in said[1] and "no calls are left" in said[2]

    calling = {"role": "assistant", "content": RIGHT, "tool_calls": [{"type": "function"}]}
    told = {"role": "tool", "name": "run_python", "content": RIGHT}
    right, wrong = ({"role": "assistant", "content": text} for text in (RIGHT, "result = a"))
    metrics = {}
    more = {"environments": rollouts, "log_metric": metrics.__setitem__}
    assert call(reward, rows, [[calling, told, right], [calling, told, wrong]], **more) == [1, 0]
    assert metrics["arraygym/tool_calls"] == 1.5
    assert call(reward, rows, [[calling], [calling, told]], **more) == [0, 0]


def test_a_fault_in_a_tool_call_leaves_the_sample_out(grader, monkeypatch):
    def fail(*_):
        raise arraygym.GraderError("the disk is full")

    reward = Reward(grader)
    rollouts = [reward.python_tool()() for _ in range(2)]
    for rollout in rollouts:
        rollout.reset(task_id=SCRIPT)
    monkeypatch.setattr(arraygym.Grader, "run", fail)
    assert "disk" not in asyncio.run(rollouts[0].run_python("k"))
    assert call(reward, [{"task_id": SCRIPT}] * 2, [RIGHT] * 2, environments=rollouts) == [None, 1]


def test_reading_a_row_prepares_its_task(monkeypatch):
    asked = []
    monkeypatch.setattr(graders, "prepare_soon", lambda _, task_id: asked.append(task_id))
    plain = datasets.Dataset.from_dict({"task_id": ["a", None, "b", "c"], "prompt": list("wxyz")})
    rows = Reward().preparing(plain)
    assert len(rows) == 4 and not asked
    assert rows.__getitems__([2, 1, 0]) == [plain[2], plain[1], plain[0]]
    assert asked == ["b", "a"]
    loud = plain.with_transform(lambda batch: {"prompt": list(map(str.upper, batch["prompt"]))})
    assert Reward().preparing(loud)[3] == {"prompt": "Z"} and asked[2:] == ["c"]
    monkeypatch.setattr(os, "getpid", lambda: 0)  # As in a data loader's process.
    assert rows[0] == plain[0] and len(asked) == 3


def test_only_plain_data_sets_can_prepare():
    plain = datasets.Dataset.from_dict({"task_id": ["a"], "prompt": ["b"]})
    with pytest.raises(arraygym.InputError, match="not a list"):
        Reward().preparing(plain.to_list())
    with pytest.raises(arraygym.InputError, match="numpy format"):
        Reward().preparing(plain.with_format("numpy"))


def test_the_reward_pickles_with_its_name_and_settings():
    reward = Reward(arraygym.Grader(workers=1, limits=arraygym.Limits(reply_chars=5000)))
    copy = pickle.loads(pickle.dumps(reward))
    assert copy.__name__ == "arraygym"
    replies = [TASK.reference, TASK.reference + " " * 5000]
    assert call(copy, [{"task_id": TASK.id}] * 2, replies) == [1.0, 0.0]


def test_a_misconfiguration_raises(grader, monkeypatch):
    reward = Reward(grader)
    with pytest.raises(arraygym.InputError, match="unknown task"):
        call(reward, [{"task_id": "numpy/no-such-task"}], ["result = 0"])
    with pytest.raises(arraygym.InputError, match='no "task_id" column'):
        call(reward, [{"id": TASK.id}], ["result = 0"])
    with pytest.raises(arraygym.InputError, match="one id for each"):
        call(reward, [{"task_id": TASK.id}], [])

    def unconfinable(*_):
        future = Future()
        future.set_exception(arraygym.ConfinementError("no Landlock"))
        return future

    monkeypatch.setattr(arraygym.Grader, "submit", unconfinable)
    with pytest.raises(arraygym.ConfinementError):
        call(reward, [{"task_id": TASK.id}], ["result = 0"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"split": "train"}, "endless"),
        ({"limit": 0}, "positive whole number"),
        ({"categories": ["cooking"]}, "unknown category"),
        ({"ds1000": "problems.jsonl"}, "Grader\\(ds1000=PATH\\)"),
        ({"grader": 4}, "must be an arraygym.Grader"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(arraygym.InputError, match=message):
        dataset("numpy-tasks", **options)
