"""What grading says about one answer."""

from __future__ import annotations

from dataclasses import dataclass, field

REWARD_VERSION = 1
"""Raised whenever a release can give the same reply another reward."""

STATUSES = (
    "passed",
    "wrong_result",
    "no_result",
    "no_code",
    "syntax_error",
    "runtime_error",
    "timeout",
    "out_of_memory",
    "rule_broken",
)


@dataclass(frozen=True)
class Verdict:
    status: str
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

    def __init__(self, status: str, detail: str, line: int = 0) -> None:
        super().__init__(status, detail)
        self.status = status
        self.detail = detail
        self.line = line
        """The solution's own line, or 0."""
