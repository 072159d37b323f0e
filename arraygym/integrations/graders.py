"""The grader for a trainer's flat options: one for each process and set of options."""

from __future__ import annotations

import asyncio
import functools
import logging
import os
import queue
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, fields
from typing import Any, TypeVar

from ..core.errors import InputError
from ..core.limits import Limits
from ..grading.grader import Grader
from ..grading.reasoning import Reply, Run
from ..grading.remote import RemoteGrader
from ..grading.settings import Settings

T = TypeVar("T")

logger = logging.getLogger("arraygym")

_LIMITS = [field.name for field in fields(Limits)]
OPTIONS = [
    field.name for field in fields(Settings) if field.name not in ("limits", "name_mistakes")
]
OPTIONS += [*_LIMITS, "server"]
_OF_THE_CLIENT = ("workers", "ds1000", "tasks")
_WAITING_CALLS = 256

_shared: dict[str, Grader] = {}
_runs: dict[tuple[str, str | None], Run] = {}


def shared(options: Mapping[str, Any]) -> Grader:
    """`options` are among `OPTIONS`. The first call with a `server` waits for its answer."""
    if (key := _key(options)) not in _shared:
        # Threads may race here. The loser's grader has started no worker, and is dropped.
        _shared.setdefault(key, _new(dict(options)))
    return _shared[key]


def marked(options: Mapping[str, Any], replies: list[Reply], model: str | None = None) -> list[str]:
    """The texts to send to `shared(options)`. All of a process's calls for a model are one run."""
    given = options.get("reasoning_open")
    if given is None:
        given = shared(options).settings.reasoning_open
    return _runs.setdefault((_key(options), model), Run()).mark(replies, given)


async def ashared(options: Mapping[str, Any]) -> Grader:
    return _shared.get(_key(options)) or await in_thread(shared, options)


async def in_thread(function: Callable[..., T], *arguments: Any) -> T:
    """Not on the loop's own few threads, all of which slow code could hold for its time limit."""
    return await asyncio.wrap_future(_threads(os.getpid()).submit(function, *arguments))


@functools.lru_cache(maxsize=1024)
def prepare_soon(grader: Grader, task_id: str) -> None:
    """Have a task's answer key built, once for all of its rollouts. This returns at once."""
    _to_prepare(os.getpid()).put((grader, task_id))


# A fork has none of its parent's threads, so these two are made for each process.
@functools.cache
def _threads(process: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_WAITING_CALLS, "arraygym")


@functools.cache
def _to_prepare(process: int) -> queue.SimpleQueue[tuple[Grader, str]]:
    """Not an executor, which would work off its queue before the process could exit."""
    waiting: queue.SimpleQueue[tuple[Grader, str]] = queue.SimpleQueue()

    def work() -> None:
        while True:
            grader, task_id = waiting.get()
            try:
                grader.prepare([task_id])
            except Exception as error:  # Grading raises it again, where it can be acted on.
                logger.debug("Could not prepare %s: %s", task_id, error)

    threading.Thread(target=work, name="arraygym", daemon=True).start()
    return waiting


def _key(options: Mapping[str, Any]) -> str:
    return repr(sorted(options.items()))


def _new(options: dict[str, Any]) -> Grader:
    if (server := options.pop("server", None)) is None:
        limits = Limits(**{name: options.pop(name) for name in _LIMITS if name in options})
        return Grader(limits=limits, name_mistakes=False, **options)
    if options.get("python"):
        raise InputError("python cannot be set beside a server. Give it to arraygym serve.")
    own = {name: options.pop(name) for name in _OF_THE_CLIENT if name in options}
    grader = RemoteGrader(server, **own)
    try:
        _require_agreement(options, grader)
    except BaseException:
        grader.close()
        raise
    return grader


def _require_agreement(options: Mapping[str, Any], grader: RemoteGrader) -> None:
    """The server decides the verdicts, so an option that says otherwise must not pass unnoticed."""
    theirs, defaults = _deciding(grader.settings), _deciding(Settings())
    for name, default in defaults.items():
        ours = options.get(name, default)
        if name == "reasoning_open" and theirs[name] is None:  # It leaves that to its clients.
            continue
        # Nobody is to train under `official` by accident, so the default protocol counts too.
        if ours != theirs[name] and (ours != default or name == "protocol"):
            raise InputError(
                f"{name} is {ours!r} here, and {theirs[name]!r} on {grader.urls[0]}. "
                "Give both the same value."
            )


def _deciding(settings: Settings) -> dict[str, Any]:
    found = {"protocol": settings.protocol, "reasoning_open": settings.reasoning_open}
    return found | asdict(settings.limits)
