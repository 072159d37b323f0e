"""What a judge sends into the sandbox: settings for a fork server, and a `Job` for each child.

Nothing comes back as a message. A child answers in the bounded encoding of `values`.
"""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from types import CodeType

from .limits import Limits
from .messages import Backend
from .task import Comparison, Program
from .wire import Message

FIRST_SPARE_CASE = 500
"""Cases from spare draws are numbered from here, by their draw, and so with gaps."""


def seed_of(task_id: str) -> int:
    """What a solution's random generators start from."""
    return zlib.crc32(task_id.encode()) >> 1


@dataclass(frozen=True)
class Started(Message):
    """A fork server says this twice: when its libraries are loaded, and when it is confined."""

    problem: str | None = None


@dataclass(frozen=True)
class ServerSettings(Message):
    scratch: str
    new_root: str
    backend: Backend
    packages: tuple[str, ...] = ()
    """The further packages that this server's children may import."""
    folders: tuple[str, ...] = ()
    """Where the caller's process finds packages, for one that the worker would not."""


@dataclass(frozen=True)
class Frame(Message):
    """What surrounds the code on every case of one task."""

    seed: int
    before: CodeType
    after: CodeType
    answer: tuple[str, ...]
    probe: CodeType | None = None


@dataclass(frozen=True)
class Job(Message):
    limits: Limits


@dataclass(frozen=True)
class SolutionJob(Job):
    frame: Frame
    code: CodeType
    no_loops: bool
    whole_arrays: bool
    thread_pools: bool


@dataclass(frozen=True)
class Solve(SolutionJob):
    """Gives the encoded result of each case. After each round, it waits to be told to go on."""

    rounds: list[list[tuple[int, bytes]]]
    """Each case's number, and its pickled input and files."""


class TryExample(SolutionJob):
    """Gives a description of the result, or None where the example does not run."""


@dataclass(frozen=True)
class RunCode(Job):
    """A tool call. Gives what there is to show, the error or "", and the error's line."""

    seed: int
    set_up: list[tuple[CodeType, tuple[str, ...]]]
    """Each statement that the prompt shows, with the names that it binds."""
    code: CodeType
    last: CodeType | None
    """The expression that the code ends with."""
    answer: tuple[str, ...]
    """The variables to show. One of the set-up's is shown only if it is among `written`."""
    written: tuple[str, ...]
    call: str
    """For a function task, the call on the example. It is made once `call_reads` are defined."""
    call_reads: tuple[str, ...]
    thread_pools: bool


@dataclass(frozen=True)
class RunTestProgram(Job):
    """Gives None for a pass."""

    test_program: str
    source: str
    seed: int | None


@dataclass(frozen=True)
class BuildKey(Job):
    """Gives the fields of a `StoredKey`, or why there can be none. It runs no model's code."""

    program: Program
    """Each of its solutions is fitted into the task, as the whole code that runs for it."""
    frame: Frame
    inputs: tuple[str, ...]
    """The names under which a solution finds its inputs."""
    libraries: tuple[str, ...]
    name_mistakes: bool = True
    """Without that, a mistake runs only until a case exposes it, and its results are not kept."""


@dataclass(frozen=True)
class StoredKey(Message):
    """An answer key as plain data, so that judges can share it. Each list has an item a case."""

    inputs: list[tuple[int, bytes]]
    reference: list[bytes]
    expected: list[bytes]
    readings: list[list[bytes]]
    mistakes: dict[str, list[bytes | None]]


@dataclass(frozen=True)
class RunChecker(Job):
    """Gives the fields of `Marks`. The results are only data here, and no model's code runs."""

    comparison: Comparison
    frame: Frame
    answer_key: StoredKey
    tensors: tuple[str, ...]
    results: list[bytes]


@dataclass(frozen=True)
class Marks:
    """What one answer's results have come to."""

    passed: bool
    wrong: str
    """The first difference from the reference."""
    mistake: str | None
    """The typical mistake that they match."""


@dataclass(frozen=True)
class TryMutants(Job):
    """Gives the fields of `messages.Mutants`. It runs no model's code either."""

    task: BuildKey
    answer_key: StoredKey
    skipped: list[int]
    """Mutants that have brought an earlier child down."""
