"""`Feed`, driven as `GRPOTrainer` drives it. test_trl_training.py uses the real one."""

import itertools
import json
import pickle
from pathlib import Path
from types import SimpleNamespace

import pytest

import arraygym
from arraygym.integrations import graders
from arraygym.integrations.trl import Feed, Reward

pytest.importorskip("datasets")

FIXED = Path(__file__).parents[2] / "examples" / "own_tasks.jsonl"
GROUP, ROUND = 2, 3


@pytest.fixture
def prepared(monkeypatch):
    asked = []
    monkeypatch.setattr(graders, "prepare_soon", lambda _, task_id: asked.append(task_id))
    return asked


@pytest.fixture
def ungraded(monkeypatch, prepared):
    """A completion is its own reward."""
    monkeypatch.setattr(Reward, "__call__", lambda _, completions, **__: list(completions))


def new_feed():
    return Feed(arraygym.Curriculum("numpy-tasks", difficulties=[0]))


class Trainer:
    def __init__(self, feed, checkpoint=None, **options):
        sizes = {"num_generations": GROUP, "generation_batch_size": GROUP * ROUND}
        once = {"gradient_accumulation_steps": 1, "steps_per_generation": 1, "num_iterations": 1}
        alone = {"world_size": 1, "process_index": 0, "ignore_data_skip": False}
        self.args = SimpleNamespace(**sizes | once | alone | options)
        self.state = SimpleNamespace(**checkpoint or {"global_step": 0, "stateful_callbacks": {}})
        self.feed, self.logged, rows = feed, {}, feed.dataset()
        assert next(iter(rows))["prompt"][0]["content"]
        feed.on_train_begin(self.args, self.state, None)
        feed.on_epoch_begin(self.args, self.state, None)
        self.rows = itertools.islice(rows.shuffle(seed=1), ROUND * self.state.global_step, None)
        self.ahead = list(itertools.islice(self.rows, ROUND))

    def step(self, completions=(1, 0, 0, 0, None, 1), order=list):
        rows, self.ahead = order(self.ahead), list(itertools.islice(self.rows, ROUND))
        columns = {name: [row[name] for row in rows for _ in range(GROUP)] for name in rows[0]}
        self.feed(completions=completions, log_metric=self.logged.__setitem__, **columns)
        self.state.global_step += 1
        self.feed.on_step_end(self.args, self.state, None)
        return [row["task_id"] for row in rows]

    def checkpoint(self):
        return json.loads(json.dumps(vars(self.state)))


def test_rows_of_a_task_file_are_prepared_graded_and_observed(prepared):
    feed = Feed(arraygym.Curriculum(FIXED, ids=["mine/row-means"]))  # Three groups, one id.
    trainer = Trainer(feed)
    right = [feed.curriculum.task(row["task_id"]).reference for row in trainer.ahead]
    ids = trainer.step([right[0], "result = None", right[1], right[1], "", ""])
    assert prepared[:ROUND] == ids
    assert trainer.logged["curriculum/teaching"] == 1 / 3
    assert trainer.logged["curriculum/pass_rate/own_tasks"] == trainer.logged["arraygym/passed"]
    # As for the rows of an eval_dataset.
    before = feed.curriculum.state_dict()
    assert feed(completions=[right[0], ""], task_id=[ids[0]] * 2) == [1, 0]
    assert feed.curriculum.state_dict() == before


def test_the_rows_that_a_resumed_run_skips_draw_nothing(ungraded):
    whole = Trainer(new_feed())
    early = [whole.step() for _ in range(3)]
    resumed = Trainer(new_feed(), whole.checkpoint())
    late = [whole.step() for _ in range(3)]
    assert [resumed.step() for _ in range(3)] == late
    assert resumed.checkpoint() == whole.checkpoint()
    assert len(set(itertools.chain(*early, *late))) == 6 * ROUND


def test_a_checkpoint_that_names_a_withdrawn_family_or_has_no_curriculum(ungraded, caplog):
    whole = Trainer(new_feed())
    whole.step()
    saved = whole.checkpoint()
    waiting = saved["stateful_callbacks"]["arraygym.Feed"]["waiting"]
    waiting[0] = "numpy/withdrawn@4"
    assert Trainer(new_feed(), saved).step() == waiting[1 : 1 + ROUND]
    assert all(Trainer(new_feed(), {"global_step": 2, "stateful_callbacks": {}}).step())
    assert "holds no curriculum" in caplog.text


@pytest.mark.parametrize(("rank", "ours"), [(0, [True, True, False]), (1, [False, True, True])])
def test_a_process_builds_and_prepares_only_its_own_tasks(prepared, rank, ours):
    rows = Trainer(new_feed(), world_size=2, process_index=rank).ahead
    assert [bool(row["task_id"]) for row in rows] == ours
    assert prepared == [row["task_id"] for row in rows if row["task_id"]]


def test_wrong_wiring_is_not_silent(ungraded):
    with pytest.raises(arraygym.InputError, match=r"callbacks=\[feed\]"):
        list(new_feed().dataset().take(2))
    trainer = Trainer(new_feed())
    with pytest.raises(arraygym.InputError, match="heard no rewards"):
        trainer.feed.on_step_end(trainer.args, trainer.state, None)
    with pytest.raises(arraygym.InputError, match="shuffle_dataset=False"):
        trainer.step(order=lambda rows: rows[::-1])
    with pytest.raises(arraygym.InputError, match="cannot be pickled"):
        pickle.dumps(trainer.feed)
    with pytest.raises(arraygym.InputError, match="takes an arraygym.Curriculum"):
        Feed("numpy-tasks")
    with pytest.raises(arraygym.InputError, match="does not know .*own_tasks"):
        Feed(arraygym.Curriculum(FIXED), arraygym.Grader())
