"""Run an environment through verifiers' Python interface, which outlasts its runner.

As a script it takes the arguments of `roll_out`, with the config as JSON.
"""

import asyncio
import itertools
import json
import os
import subprocess
import sys
from pathlib import Path


def roll_out(config, url, folder, rollouts=1, limit=None, at_once=128):
    """Writes `folder/traces.jsonl`. `config` is what a config file has under `[env]`."""
    import verifiers.v1 as vf
    from verifiers.v1.utils.trace_store import append_episode

    os.environ.update(MOCK_KEY="unused", VF_RUN_ID="test")
    env = vf.load_environment(vf.resolve_env_config(config))
    # Without a client of our own, verifiers would contact an outside service.
    client = vf.EvalClientConfig(base_url=url, api_key_var="MOCK_KEY")
    model = vf.ModelContext(client=client, model="mock", sampling=vf.SamplingConfig())
    Path(folder).mkdir(parents=True, exist_ok=True)

    async def run():
        room, lock = asyncio.Semaphore(at_once), asyncio.Lock()

        async def save(episode):
            await append_episode(Path(folder), episode, lock)

        tasks = list(itertools.islice(env.taskset, limit))
        async with env.serving():
            slots = [slot for task in tasks for slot in env.slots(task, rollouts)]
            await asyncio.gather(*(env.run_slot(slot, model, room, save) for slot in slots))

    asyncio.run(run())


def roll_out_apart(config, url, *, cwd, python=sys.executable, **options):
    """The same in a process of its own, into `cwd/outputs`."""
    given = json.dumps({"config": config, "url": url, "folder": "outputs", **options}, default=str)
    return subprocess.run(
        [str(python), "-P", __file__, given],
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=600,
    )


if __name__ == "__main__":
    roll_out(**json.loads(sys.argv[1]))
