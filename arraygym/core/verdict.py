"""What grading says about one answer."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, get_args

REWARD_VERSION = 3
"""Raised whenever a release can give the same reply another reward."""

FailingStatus = Literal[
    "wrong_result",
    "no_result",
    "no_code",
    "syntax_error",
    "runtime_error",
    "timeout",
    "out_of_memory",
    "rule_broken",
]
Status = Literal["passed", FailingStatus]
STATUSES: tuple[Status, ...] = get_args(Status)

SELF_REPORTED: tuple[FailingStatus, ...] = (
    "wrong_result",
    "no_result",
    "syntax_error",
    "runtime_error",
    "out_of_memory",
    "rule_broken",
)
"""The statuses that the judge takes from a solution's own process. None of them earns a reward."""


@dataclass(frozen=True)
class Verdict:
    status: Status
    detail: str = ""
    """What went wrong, for people. It can give hidden values away: never show it to the policy."""
    mistake: str | None = None
    """The name of the task's typical mistake that the result matches."""
    code: str = field(default="", repr=False)
    """The code that was taken from the reply. Line numbers in `detail` refer to it."""

    @property
    def reward(self) -> float:
        return float(self.status == "passed")


class Failure(Exception):
    """Carries a failing status from where it is found to where the verdict is made."""

    def __init__(self, status: FailingStatus, detail: str, line: int = 0) -> None:
        super().__init__(status, detail)
        self.status: FailingStatus = status
        self.detail = detail
        self.line = line
        """The solution's own line, or 0."""
