"""The environments' ids, options and configs, and what a rollout records."""

import functools
from pathlib import Path

import pytest
import tomllib
import verifiers.v1 as vf
from interface.documented import ID, LIMITS, RIGHT, STATUSES, TASKS
from support.model_server import calling, in_turn, model_server, read_traces, reward, said
from support.rollouts import roll_out_apart

UNSET = object()
"""The default is none, all, or whatever the machine gives."""
ALL = {
    "attempts": 1,
    "max_tool_calls": 0,
    "agent.harness.retries": 6,
    "agent.harness.retry_seconds": 1,
    **{f"taskset.{name}": UNSET for name in "ids ids_file hold_out system_message".split()},
    **{f"taskset.task.{name}": UNSET for name in "server ds1000 tasks python workers".split()},
    **{f"taskset.task.{name}": default for name, default in LIMITS.items()},
    "taskset.task.cpu_seconds": UNSET,
    "taskset.task.protocol": "strict",
    "taskset.task.cache": True,
    "taskset.task.allow_unconfined": False,
    "taskset.task.reasoning_open": None,
}
OWN = ALL | {
    "taskset.insertion": 0,
    "taskset.split": "test",
    "taskset.seed": 0,
    "taskset.categories": UNSET,
    "taskset.difficulties": UNSET,
}
DS1000 = ALL | {"taskset.perturbations": UNSET, "taskset.exclude_literal": False}
OPTIONS = {
    "sklearn-tasks": OWN,
    "numpy-tasks": OWN | {"taskset.perturbations": UNSET},
    "custom-tasks": OWN | {"taskset.suite": UNSET},
    "ds1000-numpy": DS1000,
    "ds1000": DS1000 | {"taskset.libraries": UNSET, "taskset.include_gameable": False},
}
CONFIGS = Path(__file__).parents[2] / "configs"


@pytest.mark.parametrize("name", OPTIONS)
def test_options_and_their_defaults(name):
    config = vf.resolve_env_config({"taskset": {"id": name}, "agent": {"harness": {}}})
    for option, default in OPTIONS[name].items():
        value = functools.reduce(getattr, option.split("."), config)
        assert (not value) if default is UNSET else (value == default), option


@pytest.mark.parametrize("name", [*OPTIONS, "ds1000-official", "ds1000-numpy-official"])
def test_configs(name):
    config = tomllib.loads((CONFIGS / f"{name}.toml").read_text())
    taskset = vf.resolve_env_config(config["env"]).taskset
    assert taskset.id == name.removesuffix("-official")
    assert taskset.task.protocol == ("official" if name.endswith("-official") else "strict")


def test_from_python():
    config = vf.resolve_env_config({"taskset": {"id": "custom-tasks", "suite": str(TASKS)}})
    assert ID in [task.key for task in vf.load_environment(config).taskset]


def test_a_rollout_with_the_tool_and_a_repair_turn(tmp_path):
    taskset = {"id": "custom-tasks", "suite": TASKS, "ids": [ID]}
    config = {"taskset": taskset, "attempts": 2, "max_tool_calls": 2}
    with model_server(in_turn(calling({"code": "a.shape"}), "result = 0", RIGHT)) as url:
        done = roll_out_apart(config, url, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    (trace,), _ = read_traces(tmp_path)
    assert reward(trace) == 1 and said(trace, "tool") == ["(2, 2)"]
    metrics = dict.fromkeys(STATUSES, 0) | {"passed": 1, "attempts": 2, "tool_calls": 1}
    assert metrics.items() <= trace["metrics"].items()
