"""The curriculum under TRL's own trainer."""

import importlib.util
import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not importlib.util.find_spec("trl"), reason="needs trl and torch"),
]


def train(folder, processes, *cases):
    """What each process found, by the case's name."""
    command = [sys.executable, Path(__file__).with_name("trl_run.py"), folder]
    env = {**os.environ, "OMP_NUM_THREADS": "1"}
    if processes > 1:
        env |= {"GLOO_SOCKET_IFNAME": "lo"}
        env |= {"WORLD_SIZE": str(processes), "LOCAL_WORLD_SIZE": str(processes)}
    running = [
        subprocess.Popen(
            [*command, *map(json.dumps, cases)],
            env=env | ({"RANK": str(rank), "LOCAL_RANK": str(rank)} if processes > 1 else {}),
        )
        for rank in range(processes)
    ]
    try:
        assert [process.wait(600) for process in running] == [0] * processes
    finally:
        for process in running:
            process.kill()
    return {
        name: [json.loads((folder / f"{name}-{i}.json").read_text()) for i in range(processes)]
        for name in (case["name"] for case in cases)
    }


def test_a_resumed_run_goes_on_exactly(tmp_path):
    sizes = {"per_device_train_batch_size": 4, "gradient_accumulation_steps": 2}
    reused = {**sizes, "num_iterations": 2}
    found = train(
        tmp_path,
        1,
        {"name": "whole", **sizes},
        {"name": "resumed", "resume": "whole/checkpoint-2", **sizes},
        {"name": "unskipped", "resume": "whole/checkpoint-2", "ignore_data_skip": True, **sizes},
        {"name": "scored", "evaluate": True, **sizes},
        {"name": "reused", **reused},
        {"name": "midway", "resume": "reused/checkpoint-3", **reused},
    )
    whole, resumed, unskipped, scored, reused, midway = (ranks[0] for ranks in found.values())
    assert len(whole["asked"]) == 5 and len(whole["state"]["recent"]) == 10
    assert (resumed["asked"], resumed["state"]) == (whole["asked"][2:], whole["state"])
    assert unskipped["asked"][0][0] == whole["asked"][2][0]
    assert len(scored["asked"]) == 10 and len(scored["state"]["recent"]) == 10
    # TRL generates anew for a round that a checkpoint cuts in two. It gets the next variants.
    assert len(reused["asked"]) == 3 and len(midway["asked"]) == 2
    assert midway["asked"][0][0] == reused["asked"][2][0]

    last = whole["log"][4]
    assert last["curriculum/teaching"] > 0 and last["curriculum/pass_rate/numpy-tasks/level_0"] > 0


def test_two_processes_stay_in_step_with_a_group_split_between_them(tmp_path):
    sizes = {"per_device_train_batch_size": 3, "gradient_accumulation_steps": 2}
    found = train(
        tmp_path,
        2,
        {"name": "whole", **sizes},
        {"name": "resumed", "resume": "whole/checkpoint-2", **sizes},
    )
    first, second = found["whole"]
    assert first["state"] == second["state"] and len(first["state"]["recent"]) == 15
    for (ours, _), (theirs, _) in zip(first["asked"], second["asked"], strict=True):
        assert list(Counter(ours + theirs).values()) == [4, 4, 4] and ours[-1] == theirs[0]
    for whole, resumed in zip(found["whole"], found["resumed"], strict=True):
        assert (resumed["asked"], resumed["state"]) == (whole["asked"][2:], whole["state"])
