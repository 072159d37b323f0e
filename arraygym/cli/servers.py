"""What `grade --server` does differently: the settings and the versions are the server's."""

from __future__ import annotations

import argparse
from dataclasses import asdict
from typing import Any

from .. import __version__
from ..core.errors import InputError
from ..grading.remote import RemoteGrader
from .common import warn

_RETRY_SECONDS = 15
_LOCAL_ONLY = ("workers", "python", "allow_unconfined", "no_cache", "ray")


class _Recording(RemoteGrader):
    _reads_prompts = True  # Verdict rows hold them.


def remote_grader(arguments: argparse.Namespace) -> RemoteGrader:
    """A flag that decides verdicts may be given, and the server must then have the same value."""
    given = {n: v for n, v in vars(arguments).items() if v is not None and v is not False}
    for name in filter(given.__contains__, _LOCAL_ONLY):
        way_out = "Leave one out." if name == "ray" else "Give it to `arraygym serve`."
        raise InputError(f"{_flag(name)} has no effect with --server. {way_out}")
    grader = _Recording(
        ",".join(arguments.server),
        retry_seconds=_RETRY_SECONDS,
        ds1000=arguments.ds1000,
        tasks=arguments.tasks,
    )
    setup = grader.setup
    theirs: dict[str, Any] = {"protocol": setup.protocol}
    # A server without the flag leaves it to its clients.
    if setup.reasoning_open is not None and arguments.reasoning_open is not None:
        given["reasoning_open"] = arguments.reasoning_open
        theirs["reasoning_open"] = setup.reasoning_open
    for name, value in (theirs | asdict(setup.limits)).items():
        if given.get(name, value) != value:
            raise InputError(
                f"{_flag(name)} is for the server to set, and it has {name} = {value}. "
                "Give the flag to `arraygym serve`."
            )
    if setup.arraygym != __version__:
        warn(
            f"the server has arraygym {setup.arraygym}. The rows' prompts and task digests are "
            f"those of {__version__}, which is installed here."
        )
    return grader


def release_fields(grader: RemoteGrader) -> dict[str, Any]:
    """The fields of a verdict row that would otherwise describe this machine's release."""
    setup = grader.setup
    versions = {"arraygym": setup.arraygym, **setup.machine.versions}
    return {"reward_version": setup.reward_version, "versions": versions}


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
