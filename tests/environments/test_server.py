"""The worker pool through which trainers run an environment. Its workers never load the taskset."""

import asyncio
import multiprocessing

import pytest
import verifiers.v1 as vf
from support.model_server import calling, model_server, references
from verifiers.v1.clients import EvalClientConfig
from verifiers.v1.serve import EnvClient, env_config_data, serve_env

import arraygym


async def roll_out(address, url, tasks):
    client = EnvClient(address=address)
    model = {
        "client": EvalClientConfig(base_url=url, api_key_var="MOCK_KEY"),
        "model": "mock",
        "sampling": vf.SamplingConfig(),
    }
    try:
        await client.wait_for_server_startup()
        runs = [client.run(task_data=t.data.model_dump(mode="json"), **model) for t in tasks]
        return await asyncio.wait_for(asyncio.gather(*runs), 600)
    finally:
        await client.close()


@pytest.mark.slow
def test_spawned_workers_grade_from_the_config_alone(ds1000_file, monkeypatch):
    monkeypatch.setenv("MOCK_KEY", "unused")
    ids = [f"ds1000/{number}" for number in range(300, 306)]
    taskset = {"id": "ds1000-numpy", "ids": ids, "task": {"ds1000": str(ds1000_file), "workers": 1}}
    config = vf.resolve_env_config({"taskset": taskset, "attempts": 2, "max_tool_calls": 2})
    problems = arraygym.load("ds1000-numpy", ids=ids, ds1000=ds1000_file, note=True)
    right = references(problems)

    def reply(messages):
        """In turn, the problems are solved at once, at the second attempt, and never."""
        late = [problem.prompt for problem in problems].index(messages[0]["content"]) % 3
        if messages[-1]["role"] == "user":
            return calling({"code": "6 * 7"})
        heard = messages[-1]["content"].startswith("42")
        return right(messages) if heard and len(messages) // 4 == late else "result = 'wrong'"

    spawn = multiprocessing.get_context("spawn")
    addresses = spawn.Queue()
    options = {"max_workers": 2, "elastic": False, "address": "tcp://127.0.0.1:0"}
    server = spawn.Process(
        target=serve_env,
        kwargs={**options, "address_queue": addresses, "config_data": env_config_data(config)},
    )
    server.start()
    try:
        tasks = list(vf.load_taskset(config.taskset))
        with model_server(reply) as url:
            episodes = asyncio.run(roll_out(addresses.get(timeout=600), url, tasks))
    finally:
        server.terminate()
        server.join()
    traces = [trace for episode in episodes for trace in episode.traces]
    assert [(trace.task.key, trace.ok) for trace in traces] == [(key, True) for key in ids]
    assert [(t.reward, t.metrics["attempts"]) for t in traces] == [(1, 1), (1, 2), (0, 2)] * 2
    assert [trace.metrics["tool_calls"] for trace in traces] == [1, 2, 2] * 2
