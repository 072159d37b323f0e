"""Hold a solution to whole-array operations, by counting how often each of its steps runs.

A step is a line of the solution's own code, a call that it makes of a Python function, or a line of
a library that it has handed a function to call. What a library does by itself is not counted. No
step may run much more often on a hidden case than it did on the example.
"""

from __future__ import annotations

import _thread
import builtins
import contextlib
import functools
import io
import itertools
import os
import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any

import numpy as np

from ..core.task import SOLUTION_FILE
from ..core.verdict import Failure

_ROUNDS_A_BIT = 3
"""For doubling and bisection, also inside a short fixed loop."""
_BLOCK = 1000
"""A round for so many elements is work on whole arrays too."""
_NOT_OWN = ("/", "<frozen", "<__array_function__", "<set-up>", "<task>", "<probe>")
_HOOKS = ("sys.settrace", "sys.setprofile", "sys.addaudithook", "sys.monitoring.register_callback")
"""Each replaces the counting, or installs code that would run uncounted."""
_listed = eval(compile("lambda items: list(items)", "<result>", "eval"))
_in_python = eval(compile("lambda f: lambda *given: f(*given)", "<called>", "eval"))
_CALLERS_IN_C = [
    (builtins, ("map", "filter", "sorted")),
    (functools, ("reduce",)),
    (itertools, ("accumulate", "starmap")),
]
"""Their calls of a builtin, as in `map(sum, rows)`, would take no step of Python."""


class Meter:
    """One for a child. Its first case is the example."""

    def __init__(self, stop: Callable[[str, int], None]) -> None:
        """`stop` ends the process, since a solution could catch an exception."""
        self._stop = stop
        self._scratch = os.getcwd() + os.sep
        self._on_example: dict[Any, int] | None = None
        self._counts: dict[Any, int] = {}
        self._open = 0
        """How many traced frames have not been seen to return."""
        self._running = self._disturbed = False
        # Each mention of a method makes a new object, and these are compared by identity.
        self._trace, self._trace_lines = self._call, self._line
        sys.addaudithook(self._audit)
        # Only `threading`, which has its own copies of these, starts a thread that is counted.
        for name in ("start_new", "start_new_thread", "start_joinable_thread"):
            vars(_thread).pop(name, None)
        for module, names in _CALLERS_IN_C:
            vars(module).update({name: self._counted(getattr(module, name)) for name in names})

    def _counted(self, caller: Callable[..., Any]) -> Callable[..., Any]:
        def seen(value: Any) -> Any:
            return _in_python(value) if callable(value) else value

        def call(*arguments: Any, **named: Any) -> Any:
            if self._is_library(sys._getframe(1).f_code.co_filename):
                return caller(*arguments, **named)
            return caller(*[seen(a) for a in arguments], **{k: seen(named[k]) for k in named})

        return call

    @contextlib.contextmanager
    def case(self, pickled: bytes) -> Iterator[None]:
        # Read afresh, since the solution may change its inputs. Most never make that necessary.
        self._spare = functools.cache(lambda: spare_rounds(_inputs(pickled)))
        self._counts = {}
        threading.settrace(self._trace)
        sys.settrace(self._trace)
        self._running = True
        try:
            yield
        finally:
            self._running = False
            intact = sys.gettrace() is self._trace
            sys.settrace(None)
        if self._disturbed or self._open or not intact:
            raise Failure("rule_broken", "the code interferes with the counting of its steps")
        if self._on_example is None:
            self._on_example = self._counts

    def _call(self, frame: FrameType, event: str, _: Any) -> Any:
        file, caller = frame.f_code.co_filename, frame.f_back
        if self._is_library(file):
            if caller is None or caller.f_trace is None or file.startswith("<frozen importlib"):
                return None
            self._disturbed |= frame.f_code is threading.settrace.__code__
            self._count(caller, frame.f_code)
            if not (self._is_library(caller.f_code.co_filename) or _is_given_a_function(frame)):
                return None
        self._open += 1
        return self._trace_lines

    def _is_library(self, file: str) -> bool:
        return file.startswith(_NOT_OWN) and not file.startswith(self._scratch)

    def _line(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "line":
            self._count(frame, None)
        elif event == "return":
            self._open -= frame.f_trace_lines
        return self._trace_lines

    def _count(self, frame: FrameType, called: CodeType | None) -> None:
        # A helper's lines are counted apart for each place that calls it.
        step = _place(frame), frame.f_back and _place(frame.f_back), id(called)
        count = self._counts[step] = self._counts.get(step, 0) + 1
        if self._on_example is not None:
            before = self._on_example.get(step, 0)
            if count > before + _ROUNDS_A_BIT and count > before + self._spare():
                self._stop(
                    f"the task asks for whole-array operations, but a step that ran {before} times "
                    f"on the example ran more than {count - 1} times on a larger input",
                    _own_line(frame),
                )

    def _audit(self, event: str, _: tuple[Any, ...]) -> None:
        if self._running and event in _HOOKS:
            # A new thread sets this trace function for itself.
            is_threading = sys._getframe(1).f_globals is vars(threading)
            self._disturbed |= not (is_threading and threading.gettrace() is self._trace)


def finished(result: Any) -> Any:
    """A lazy result, such as a `map`, does its work here, as a step of the solution."""
    if type(result) is tuple:
        return tuple(map(finished, result))
    return _listed(result) if isinstance(result, Iterator) else result


def spare_rounds(inputs: Any) -> int:
    """How much more often a step may run on these inputs than on the example."""
    size, largest = _extent(inputs)
    return _ROUNDS_A_BIT * max(size, largest, 1).bit_length() + size // _BLOCK


def _inputs(pickled: bytes) -> Any:
    stream = io.BytesIO(pickled)
    pickle.load(stream)  # The case's files.
    return pickle.load(stream)


def _extent(value: Any) -> tuple[int, int]:
    """The number of elements, and the largest magnitude of an integer."""
    if isinstance(value, list | tuple | dict):
        parts = [*map(_extent, value.values() if isinstance(value, dict) else value), (0, 0)]
        return sum(size for size, _ in parts), max(largest for _, largest in parts)
    array = np.asarray(value)
    if array.dtype.kind not in "iu" or not array.size:
        return array.size, 0
    return array.size, max(int(array.max()), -int(array.min()))


def _is_given_a_function(frame: FrameType) -> bool:
    """At its start, a function's only variables are its arguments and those of its closure."""
    given: list[Any] = []
    for name, value in frame.f_locals.items():
        if name not in frame.f_code.co_freevars:
            spread = tuple(value.values()) if type(value) is dict else value
            given += spread if type(spread) in (tuple, list) else [value]
    functions = [value for value in given if callable(value) and not isinstance(value, type)]
    # One from the same module is a default, as in the function that prints an array.
    return any(getattr(f, "__globals__", None) is not frame.f_globals for f in functions)


def _place(frame: FrameType) -> tuple[str, int, int]:
    """Not by the code's identity, which is new each time if `eval` runs for each element."""
    code = frame.f_code
    return code.co_name, code.co_firstlineno, frame.f_lasti


def _own_line(frame: FrameType | None) -> int:
    while frame is not None and frame.f_code.co_filename != SOLUTION_FILE:
        frame = frame.f_back
    return (frame.f_lineno or 0) if frame else 0
