"""`arraygym doctor`."""

from __future__ import annotations

import argparse
import contextlib
import sys

from .. import __version__, suites
from ..engine import Engine
from ..errors import ArraygymError
from ..settings import usable_cores
from ..suites.ds1000 import source
from ..verdict import REWARD_VERSION
from .arguments import settings

_LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "matplotlib", "torch", "tensorflow")


def run(arguments: argparse.Namespace) -> int:
    options = settings(arguments)
    with contextlib.closing(Engine(options)) as engine:
        description = engine.describe()
        versions = description["versions"]
        _say("arraygym", f"{__version__} (reward version {REWARD_VERSION})")
        _say("python", f"{versions['python']} ({options.python or sys.executable})")
        for library in _LIBRARIES:
            _say(library, versions.get(library, "not installed"))
        _say("workers", options.workers or usable_cores())
        if problem := description["unconfinable"]:
            _say("confinement", f"none: {problem}")
        else:
            abi = description["landlock_abi"]
            _say("confinement", f"Landlock (ABI {abi}), seccomp, no capabilities, process limits")
        healthy = True
        try:
            origin = source.locate(options.ds1000)
            found = f"{len(source.problems(origin))} problems in {origin[0]}" if origin[0] else None
            _say("DS-1000", found or f"no local file, so {source.DATASET} is fetched when needed")
        except ArraygymError as error:
            healthy = False
            _say("DS-1000", error)
        task = next(suites.select("numpy-tasks"))
        try:
            verdict = engine.grade(task.id, task.reference).result()
            _say("trial", f"{task.id}: {verdict.status} {verdict.detail}".strip())
        except ArraygymError as error:
            _say("trial", error)
            return 1
    return 0 if healthy and verdict.reward else 1


def _say(name: str, value: object) -> None:
    print(f"{name:<14}{value}")
