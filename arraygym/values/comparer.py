"""How one task tells a right result from a wrong one: by a checker, or by the declared rules."""

from __future__ import annotations

import copy
import functools
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ..core.task import Comparison
from .arrays import Mismatch, describe
from .compare import difference
from .decode import decode
from .guard import conform

_MAX_CHECKER_MESSAGE = 200

Scope = Callable[[], dict[str, Any]]
"""Makes a namespace with the set-up's imports and one case's untouched inputs."""


def decode_trusted(data: bytes, tensors: tuple[str, ...] = ()) -> Any:
    """Decode what a task's own code has made, which the limits on a solution do not bind."""
    return decode(data, tensors=tensors, max_bytes=1 << 30, max_depth=64)


class Comparer:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.has_checker = bool(comparison.checker or comparison.published_checker)
        # With a checker, `typed` only says that the result reaches it in its own container.
        self._plain = replace(comparison, typed=comparison.typed and not self.has_checker)

    def difference(self, result: Any, expected: Any, reference: Any, scope: Scope) -> str | None:
        """None for a right result. A benchmark's `expected` need not be the reference's result."""
        how = self.comparison
        if how.container and type(result).__name__ != how.container:
            return f"{describe(result)}, expected the type {how.container}"
        if not self.has_checker:
            return self.plain_difference(result, expected)
        try:
            given = conform(result, reference, typed=how.typed) if how.guarded else result
        except Mismatch as mismatch:
            return str(mismatch)
        except Exception as error:
            return f"the result cannot be compared ({type(error).__name__})"
        if _is_masked(given) and not _is_masked(reference):
            return "the result has masked entries"  # Most NumPy tests would skip them, and pass.
        # Some checkers write to their arguments.
        arguments = copy.deepcopy(given), copy.deepcopy(expected)
        if how.checker:
            return self._own_verdict(arguments, scope())
        if (reason := self._published_verdict(arguments)) is None:
            return None
        simple = isinstance(reference, np.ndarray | np.generic | int | float | list | tuple)
        if simple and (wrong := self.plain_difference(result, reference)):
            return wrong
        if how.typed and type(result) is not type(reference):
            return f"type {type(result).__name__}, expected {type(reference).__name__}"
        return reason or self.plain_difference(result, reference) or "the checker rejects it"

    def plain_difference(self, result: Any, expected: Any) -> str | None:
        """The difference by the declared rules, whatever a checker would say."""
        try:
            return difference(result, expected, self._plain)
        except Exception as error:
            # The result is the model's, so whatever it provokes is a verdict and not a fault.
            return f"the result cannot be compared ({type(error).__name__})"

    def _own_verdict(self, arguments: tuple[Any, Any], namespace: dict[str, Any]) -> str | None:
        try:
            exec(self._code, namespace)
            verdict = namespace["check"](*arguments)
        except AssertionError as error:
            return _message(error) or "the checker rejects it"
        except (Exception, SystemExit) as error:
            return f"the checker raises {type(error).__name__}: {_message(error)}"
        if isinstance(verdict, bool | np.bool_):
            return None if verdict else "the checker rejects it"
        return f"the checker returns {describe(verdict)}, and not True or False"

    def _published_verdict(self, arguments: tuple[Any, Any]) -> str | None:
        check = self._published
        try:
            return None if check(*arguments) else ""
        except Exception as error:
            return _message(error)

    @functools.cached_property
    def _code(self) -> Any:
        return compile(self.comparison.checker, "<checker>", "exec")

    @functools.cached_property
    def _published(self) -> Any:
        namespace: dict[str, Any] = {}
        exec(self.comparison.published_checker, namespace)
        if "np.testing" in self.comparison.published_checker:
            _skip_printing_arrays()
        return namespace["check"]


def _is_masked(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_is_masked, value))
    return isinstance(value, np.ma.MaskedArray) and bool(np.ma.is_masked(value))


def _message(error: BaseException) -> str:
    return " ".join(str(error).split())[:_MAX_CHECKER_MESSAGE]


@functools.cache
def _skip_printing_arrays() -> None:
    """NumPy prints both arrays into a failure's message, which takes longer than the check."""
    module = sys.modules[np.testing.build_err_msg.__module__]
    vars(module)["build_err_msg"] = lambda *args, **kwargs: ""
