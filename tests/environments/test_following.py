"""The train split follows the rewards that get back to it."""

import asyncio
import itertools
from pathlib import Path

import pytest
import verifiers.v1 as vf
from support.model_server import Refusal, model_server
from verifiers.v1.clients import EvalClientConfig, ModelContext

import arraygym
from arraygym.integrations.verifiers.reward_log import RewardLog

TRAIN = {"id": "numpy-tasks", "split": "train", "difficulties": [0]}


def environment(**options):
    return vf.load_environment(vf.resolve_env_config({"taskset": TRAIN | options}))


def even(count):
    stream = arraygym.load("numpy-tasks", split="train", difficulties=[0])
    return list(itertools.islice(stream, count))


async def roll_out(env, url, task, count):
    client = EvalClientConfig(base_url=url, api_key_var="MOCK_KEY")
    context = ModelContext(client=client, model="mock", sampling=vf.SamplingConfig())
    async with env.serving():
        for slot in env.slots(task, count):
            await env.run_slot(slot, context)


@pytest.mark.parametrize("apart", [False, True], ids=["one environment", "through a file"])
def test_the_stream_is_even_until_a_group_is_back(tmp_path, monkeypatch, apart):
    monkeypatch.setenv("MOCK_KEY", "unused")
    options = {"rewards_file": str(tmp_path / "rewards.jsonl")} if apart else {}
    env = environment(**options)
    tasks = iter(env.taskset)
    first, second = next(tasks), next(tasks)
    assert [first.key, second.key] == [task.id for task in even(2)]
    replies = iter([even(1)[0].reference, "result = None"])

    def reply(messages):
        if (text := next(replies, None)) is None:
            raise Refusal("out of order")
        return text

    with model_server(reply) as url:
        # A server's worker has an environment of its own, which never loads the tasks.
        asyncio.run(roll_out(environment(**options) if apart else env, url, first, 3))
    expected = arraygym.Curriculum("numpy-tasks", difficulties=[0])
    expected.observe(first.key, [1, 0, None])
    assert [next(tasks).key for _ in range(8)] == [expected.draw() for _ in range(8)]
    assert env.rewards._curriculum.state_dict() == expected.state_dict()


def test_a_file_gives_whole_groups_also_after_a_restart_and_a_torn_line(tmp_path):
    file, (first, second) = tmp_path / "rewards.jsonl", even(2)
    workers = [RewardLog(file), RewardLog(file)]
    for worker, task in itertools.product(workers, (first, second)):
        worker.expect(task.id, 1)
    workers[0].finish(first.id, 1.0)
    workers[0].finish(second.id, 1.0)
    with file.open("a") as notes:
        notes.write('{"task_id": "num\n{"task_id": "other/task", "reward": 1}\n')
    curriculum = arraygym.Curriculum("numpy-tasks")
    tasks = RewardLog(file).follow(curriculum, iter([first]))
    assert next(tasks) is first
    workers[1].finish(first.id, 0.0)
    assert next(tasks).id != first.id and curriculum.metrics()["teaching"] == 1
    restarted = arraygym.Curriculum("numpy-tasks")
    next(RewardLog(file).follow(restarted, iter([])))
    assert restarted.state_dict() == curriculum.state_dict()


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(arraygym.InputError, match="rewards_file .*No such file"):
        next(iter(environment(rewards_file=str(tmp_path / "absent" / "rewards")).taskset))


def test_a_suite_that_is_named_after_its_file():
    file = str(Path(__file__).parents[1] / "interface" / "mine.py")
    env = environment(id="custom-tasks", suite="mine", difficulties=[], task={"tasks": file})
    assert next(iter(env.taskset)).key.startswith("mine/")
