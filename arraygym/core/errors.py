"""Faults that are not the model's. Whatever a model's code does is a verdict instead."""


class ArraygymError(Exception):
    """The base of every error that arraygym raises."""


class InputError(ArraygymError, ValueError):
    """A file, id or option is wrong, or DS-1000 cannot be found."""


class GraderError(ArraygymError):
    """The grader failed. A trainer should leave the sample out."""


class UngradableError(GraderError):
    """The task cannot be graded on the installed libraries, whatever the reply."""

    def __init__(self, task_id: str, reason: str) -> None:
        super().__init__(task_id, reason)
        self.task_id = task_id
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.task_id} cannot be graded: {self.reason}"


class ConfinementError(ArraygymError):
    """This machine cannot confine a solution. No answer can be graded without the opt-in."""
