"""Rewards for NumPy and scikit-learn code: run a reply, and compare its result with a reference."""

from .errors import ArraygymError, ConfinementError, GraderError, InputError, UngradableError
from .grader import Grader
from .limits import Limits
from .suites import load
from .task import Task
from .verdict import Verdict

__version__ = "0.1.0"

__all__ = [
    "ArraygymError",
    "ConfinementError",
    "Grader",
    "GraderError",
    "InputError",
    "Limits",
    "Task",
    "UngradableError",
    "Verdict",
    "load",
]
