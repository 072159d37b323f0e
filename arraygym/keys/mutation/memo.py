"""Remember calls into scikit-learn, so that a changed solution reruns only what it changes.

A call is known by its function, its arguments and the state of the estimators among them. One that
draws from the global generator, writes to an array or cannot be pickled is always made anew.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import functools
import hashlib
import io
import pickle
from collections.abc import Callable
from types import CodeType
from typing import Any

import numpy as np

from ...core.lru import LRU
from ...core.task import SOLUTION_FILE

_HOOK = "__remembering__"
_calls: LRU[bytes] = LRU(128 << 20)


def compiled(source: str) -> CodeType:
    """Code that gives what `source` gives. It runs in this process only."""
    setattr(builtins, _HOOK, _remembering)
    tree = ast.parse(source, SOLUTION_FILE)
    for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call)]:
        call.func = ast.Call(ast.Name(_HOOK, ast.Load()), [call.func], [])
    return compile(ast.fix_missing_locations(tree), SOLUTION_FILE, "exec", dont_inherit=True)


def _remembering(function: Any) -> Any:
    if isinstance(function, type) or not _of_sklearn(function):
        return function
    return functools.partial(_call, function)


def _of_sklearn(value: Any) -> bool:
    return str(getattr(value, "__module__", "")).startswith("sklearn.")


def _call(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    try:
        key, estimators = _identify((function, args, sorted(kwargs.items())))
    except Exception:
        key = None
    if key is None:
        return function(*args, **kwargs)
    if known := _calls.get(key):
        return _replay(known, estimators)
    arrays = [value for value in (*args, *kwargs.values()) if isinstance(value, np.ndarray)]
    before = _outside_state(arrays)
    result = function(*args, **kwargs)
    # A function that returns nothing is called for some effect that is not recorded here.
    if result is not None and _outside_state(arrays) == before:
        name = getattr(function, "__name__", "")
        changed = estimators if "fit" in name or name.startswith("set_") else []
        with contextlib.suppress(Exception):
            record = _record(result, changed, estimators)
            _calls.put(key, record, len(record))
    return result


def _outside_state(arrays: list[Any]) -> list[Any]:
    generator: Any = np.random.get_state()
    return [generator[1].tobytes(), *generator[2:], *(array.tobytes() for array in arrays)]


def _identify(call: object) -> tuple[str, list[Any]]:
    """A digest of the call, and the estimators that take part in it."""
    file = io.BytesIO()
    pickler = _Identifier(file, 4)
    # Otherwise equal values would differ by which of their parts are one and the same object.
    pickler.fast = True
    pickler.estimators = []
    pickler.dump(call)
    return hashlib.sha256(file.getbuffer()).hexdigest(), pickler.estimators


class _Identifier(pickle.Pickler):
    estimators: list[Any]

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, (np.random.RandomState, np.random.Generator)):
            raise pickle.PicklingError("the call may advance this generator")
        if hasattr(type(value), "get_params"):
            self.estimators.append(value)
        return NotImplemented


def _record(result: Any, changed: list[Any], estimators: list[Any]) -> bytes:
    """The estimators are saved as places in their list, since other variables may refer to them."""
    file = io.BytesIO()
    pickler = _Recorder(file, 4)
    pickler.places = {id(estimator): place for place, estimator in enumerate(estimators)}
    pickler.dump((result, [vars(estimator) for estimator in changed]))
    return file.getvalue()


class _Recorder(pickle.Pickler):
    places: dict[int, int]

    def persistent_id(self, value: Any) -> int | None:
        return self.places.get(id(value))


class _Replayer(pickle.Unpickler):
    estimators: list[Any]

    def persistent_load(self, place: int) -> Any:
        return self.estimators[place]


def _replay(record: bytes, estimators: list[Any]) -> Any:
    unpickler = _Replayer(io.BytesIO(record))
    unpickler.estimators = estimators
    result, states = unpickler.load()
    for estimator, state in zip(estimators, states, strict=False):
        estimator.__dict__ = state
    return result
