"""What the caller's process and a judge say to each other.

A judge first gets its `JudgeSettings`. After that it answers each `Request` with one `Response`.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from .limits import Limits
from .task import Program
from .verdict import FailingStatus, Verdict
from .wire import Message

Protocol = Literal["strict", "official"]
Backend = Literal[
    "landlock", "namespaces", "seccomp only", "landlock only", "namespaces only", "none"
]
"""How solutions are confined. All but the first two need the opt-in."""


@dataclass(frozen=True)
class JudgeSettings(Message):
    protocol: Protocol
    limits: Limits
    allow_unconfined: bool
    folders: tuple[str, ...] = ()
    """Where the caller's process finds packages, for a task that names further `libraries`."""
    cache_folder: str = ""
    """Where answer keys are kept, if anywhere."""
    name_mistakes: bool = True


class Request(Message):
    pass


@dataclass(frozen=True)
class Describe(Request):
    """Gives a `Machine`."""

    ready: bool
    """Refuse now if grading would be refused."""


@dataclass(frozen=True)
class TaskRequest(Request):
    task_id: str


@dataclass(frozen=True)
class ReplyRequest(TaskRequest):
    reply: str


@dataclass(frozen=True)
class Grade(ReplyRequest):
    """Gives a `Verdict`."""

    unread: str = ""
    """Why the reply was not read, if it was not."""


class Feedback(ReplyRequest):
    """Gives text that a policy may see."""


@dataclass(frozen=True)
class Run(TaskRequest):
    """A tool call. Gives text that a policy may see, and builds no answer key."""

    code: str


class Prepare(TaskRequest):
    """Gives None, once the task has its answer key."""


@dataclass(frozen=True)
class Inspect(TaskRequest):
    """Gives `TaskFacts`."""

    results: bool = False
    mutants: bool = False


@dataclass(frozen=True)
class WithTask(Request):
    """A request again, for a judge that has answered `UnknownTask`."""

    request: TaskRequest
    program: Program
    answer_key: bytes | None
    """If another judge has built it."""


class Response(Message):
    pass


@dataclass(frozen=True)
class Done(Response):
    value: Any
    """What the request's docstring names."""
    answer_key: bytes | None = None
    """If this request had to build it."""


@dataclass(frozen=True)
class UnknownTask(Response):
    pass


@dataclass(frozen=True)
class OverBudget(Response):
    """From the supervisor: the reply has cost the judge more than it may, and has this verdict."""

    status: FailingStatus
    detail: str

    def value_for(self, request: Request) -> Verdict | str:
        if isinstance(request, Feedback):
            return f"Your reply was not accepted:\n{self.detail}"
        if isinstance(request, Run):
            return f"Error: {self.detail}"
        return Verdict(self.status, self.detail)


@dataclass(frozen=True)
class Refused(Response):
    cause: Literal["ungradable", "unconfinable", "fault"]
    """Only a fault is worth another try."""
    reason: str


@dataclass(frozen=True)
class Machine(Message):
    versions: dict[str, str]
    """Of Python and of the graded libraries."""
    unconfinable: str | None
    """Why solutions cannot be fully confined, or None where they are."""
    backend: Backend
    landlock_abi: int | None


@dataclass(frozen=True)
class Mutants(Message):
    """What became of the one-change mutants of a task's right solutions."""

    killed: int
    equivalent: list[str]
    """The change of each that passes, and is right on every further draw."""
    holes: list[tuple[str, str, str]]
    """The change and the code of each that passes although it is wrong, and how it is wrong."""
    draws: int
    guessed: bool
    """The task has no generator, so the further draws were guessed from its cases."""
    disputed: list[str]
    """The first further draw, if any, on which the right solutions do not agree."""


@dataclass(frozen=True)
class TaskFacts(Message):
    cases: list[int]
    """Which of the drawn cases are graded. A gap is a case that was dropped."""
    literal_passes: bool
    results: list[bytes]
    """The reference's encoded result on each case, if asked for."""
    mutants: Mutants | None = None
