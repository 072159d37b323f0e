"""Rewards for NumPy and scikit-learn code: run a reply, and compare its result with a reference."""

from .core.errors import ArraygymError, ConfinementError, GraderError, InputError, UngradableError
from .core.limits import Limits
from .core.task import Task
from .core.verdict import Verdict
from .grading.curriculum import Curriculum
from .grading.grader import Grader
from .grading.remote import RemoteGrader
from .suites import load
from .suites.authoring import Code, task

__version__ = "0.1.0"

__all__ = [
    "ArraygymError",
    "Code",
    "ConfinementError",
    "Curriculum",
    "Grader",
    "GraderError",
    "InputError",
    "Limits",
    "RemoteGrader",
    "Task",
    "UngradableError",
    "Verdict",
    "load",
    "task",
]
