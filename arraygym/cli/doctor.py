"""`arraygym doctor`."""

from __future__ import annotations

import argparse
import sys

from .. import __version__
from ..core.errors import ArraygymError
from ..core.libraries import REPORTED
from ..core.verdict import REWARD_VERSION
from ..suites.ds1000 import source
from .arguments import grader


def run(arguments: argparse.Namespace) -> int:
    with grader(arguments) as used:
        options, machine = used.settings, used.describe()
        versions = machine.versions
        _say("arraygym", f"{__version__} (reward version {REWARD_VERSION})")
        _say("python", f"{versions['python']} ({options.python or sys.executable})")
        for library in REPORTED:
            _say(library, versions.get(library, "not installed"))
        _say("workers", used.workers)
        abi = f" (ABI {machine.landlock_abi})" if machine.landlock_abi else ""
        if machine.unconfinable:
            _say("confinement", f"{machine.backend}{abi}, by opt-in: {machine.unconfinable}")
        else:
            _say(
                "confinement",
                f"{machine.backend.capitalize()}{abi}, seccomp, no capabilities, process limits",
            )
        healthy = True
        try:
            _say("DS-1000", source.describe(options.ds1000))
        except ArraygymError as error:
            healthy = False
            _say("DS-1000", error)
        for suite in (suite for suite in options.registry.built_in if suite.bundled):
            task = suite.task(suite.entries("test")[0].id)
            try:
                verdict = used.grade(task.id, task.reference)
            except ArraygymError as error:
                _say("trial", error)
                return 1
            _say("trial", f"{task.id}: {verdict.status} {verdict.detail}".strip())
            healthy &= bool(verdict.reward)
    return 0 if healthy else 1


def _say(name: str, value: object) -> None:
    print(f"{name:<14}{value}")
