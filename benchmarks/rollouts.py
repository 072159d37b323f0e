"""How fast rollouts run, against an endpoint that answers at once."""

from __future__ import annotations

import importlib
import os
import shutil
import sys
from pathlib import Path
from types import ModuleType

import arraygym

_NULL = ["--env.agent.harness.id", "null"]


def rollouts_per_second(ds1000: str, workers: int, folder: Path) -> tuple[float, float]:
    """For the default harness and for `null`, from the first rollout's start to the last's end."""
    # Without it, verifiers would fetch and run uv's installer.
    if not shutil.which("uv"):
        raise RuntimeError("the null harness needs uv on PATH: pip install uv")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["UV_COMPILE_BYTECODE"] = "1"
    support = _support()
    tasks = arraygym.load("ds1000-numpy", ds1000=ds1000, note=True)  # As the environment asks.
    replies = {task.prompt: task.reference for task in tasks}
    common = ["--env.taskset.task.ds1000", ds1000, "--env.taskset.task.workers", workers]
    common += ["--env.taskset.task.cache", "False"]

    def rate(name: str, *options: object) -> tuple[int, float]:
        (run := folder / name).mkdir()
        done = support.vf_eval("ds1000-numpy", url, *common, *options, cwd=run)
        traces = support.read_traces(run)[0] if not done.returncode else []
        if not traces or not all(trace["ok"] for trace in traces):
            errors = [trace["errors"] for trace in traces if not trace["ok"]][:1]
            raise RuntimeError(f"vf-eval failed: {errors or done.stderr[-2000:]}")
        start = min(trace["timing"]["start"] for trace in traces)
        return len(traces), max(trace["timing"]["scoring"]["end"] for trace in traces) - start

    with support.model_server(lambda messages: replies[messages[-1]["content"]]) as url:
        rate("warm", *_NULL, "-n", 1)  # Its first run installs what it needs.
        runs = [(rate(f"ours{n}", "-r", 4), rate(f"null{n}", *_NULL, "-n", 24)) for n in range(2)]
    ours, null = (
        sum(count for count, _ in side) / sum(seconds for _, seconds in side)
        for side in zip(*runs, strict=True)
    )
    return ours, null


def _support() -> ModuleType:
    sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
    return importlib.import_module("support.model_server")
