import itertools
import pickle
from concurrent.futures import Future

import pytest

import arraygym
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
