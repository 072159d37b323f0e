"""How one task tells a right result from a wrong one: by its checker, or within tolerances."""

from __future__ import annotations

import copy
import functools
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ..core.task import Program
from .compare import Mismatch, as_array, difference
from .decode import decode
from .guard import conform

_MAX_CHECKER_MESSAGE = 200


def decode_trusted(data: bytes, tensors: tuple[str, ...] = ()) -> Any:
    """Decode what a task's own code has made, which the limits on a solution do not bind."""
    return decode(data, tensors=tensors, max_bytes=1 << 30, max_depth=64)


class Comparer:
    def __init__(self, program: Program) -> None:
        self.program = program

    @functools.cached_property
    def checker(self) -> Callable[[Any, Any], Any]:
        namespace: dict[str, Any] = {}
        exec(self.program.checker, namespace)
        if "np.testing" in self.program.checker:
            _skip_printing_arrays()
        checker: Callable[[Any, Any], Any] = namespace["exec_test"]
        return checker

    def difference(self, result: Any, expected: Any, reference: Any) -> str | None:
        """None for a right result. A checker's `expected` need not be the reference's result."""
        program = self.program
        if not program.checker:
            return self.plain_difference(result, expected)
        checker = self.checker
        try:
            if program.free_shape:
                given = result
                as_array(result, most=0)  # It refuses masked entries.
            else:
                given = conform(result, reference, typed=program.typed)
            # Some checkers write to their arguments.
            if checker(copy.deepcopy(given), copy.deepcopy(expected)):
                return None
            reason = ""
        except Mismatch as mismatch:
            return str(mismatch)
        except Exception as error:
            reason = " ".join(str(error).split())[:_MAX_CHECKER_MESSAGE]
        simple = isinstance(reference, (np.ndarray, np.generic, int, float, list, tuple))
        if simple and not program.explains and (wrong := self.plain_difference(result, reference)):
            return wrong
        if program.typed and not program.explains and type(result) is not type(reference):
            return f"type {type(result).__name__}, expected {type(reference).__name__}"
        return reason or self.plain_difference(result, reference) or "the checker rejects it"

    def plain_difference(self, result: Any, expected: Any) -> str | None:
        """The difference within the task's tolerances, whatever its checker would say."""
        program = self.program
        try:
            return difference(
                result,
                expected,
                rtol=program.rtol,
                atol=program.atol,
                typed=program.typed and not program.checker,
                kinds=program.kinds,
            )
        except Exception as error:
            # The result is the model's, so whatever it provokes is a verdict and not a fault.
            return f"the result cannot be compared ({type(error).__name__})"


@functools.cache
def _skip_printing_arrays() -> None:
    """NumPy prints both arrays into a failure's message, which takes longer than the check."""
    module = sys.modules[np.testing.build_err_msg.__module__]
    vars(module)["build_err_msg"] = lambda *args, **kwargs: ""
