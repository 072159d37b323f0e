"""Guess further inputs from a task's own cases, for a task that has no generator of them.

A guess keeps what all cases have in common where that is easy to see: types, dimensions, order,
and whether values are whole. Half of the guesses also keep to the range of values seen. Only the
task's author knows whether the question allows the others.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]


def guess(like: Any, inputs: Sequence[Any], rng: np.random.Generator) -> Any:
    """A new `test_input`, which resembles one of the cases' `inputs`."""
    return _Guesser(rng).like(like, list(inputs))


class _Guesser:
    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.wide = bool(rng.integers(2))
        self.resized = bool(rng.integers(2))
        self.lengths: dict[int, int] = {}
        """Axes of equal length stay equal, within an input and between inputs."""

    def like(self, value: Any, peers: list[Any]) -> Any:
        """`peers` holds what every case has in the place of `value`."""
        peers = [peer for peer in peers if type(peer) is type(value)]
        pandas, sparse = sys.modules.get("pandas"), sys.modules.get("scipy.sparse")
        if isinstance(value, tuple):
            peers = [peer for peer in peers if len(peer) == len(value)]
            return tuple(self.like(item, [p[i] for p in peers]) for i, item in enumerate(value))
        if type(value) is np.ndarray:
            return self.array(value, peers, tuple(map(self.length, value.shape)))
        if type(value) in (int, float):
            return self.array(np.array(value), [np.array(peer) for peer in peers], ()).item()
        if type(value) is list and len(set(map(type, value))) == 1 and np.isscalar(value[0]):
            return self.like(np.array(value), [np.array(peer) for peer in peers]).tolist()
        if pandas and isinstance(value, pandas.Series):
            if not isinstance(value.dtype, np.dtype):
                return value.sample(frac=1, replace=True, random_state=0).set_axis(value.index)
            drawn = self.array(value.to_numpy(), [peer.to_numpy() for peer in peers], value.shape)
            return pandas.Series(drawn, value.index, name=value.name)
        if pandas and isinstance(value, pandas.DataFrame) and value.columns.is_unique:
            frame = value.copy()
            for name in value.columns:
                frame[name] = self.like(value[name], [peer[name] for peer in peers if name in peer])
            return frame
        if sparse and sparse.issparse(value) and np.prod(value.shape) < 10_000:
            return type(value)(self.like(value.toarray(), [peer.toarray() for peer in peers]))
        return value

    def length(self, old: int) -> int:
        new = int(self.rng.integers(1, 2 * old + 2)) if self.resized and old else old
        return self.lengths.setdefault(old, new)

    def array(self, value: Array, peers: list[Array], shape: tuple[int, ...]) -> Array:
        peers = [peer for peer in peers if peer.dtype.kind == value.dtype.kind]
        if not value.size or value.dtype.names:
            return value
        seen = np.concatenate([peer.ravel() for peer in peers])
        drawn = np.asarray(self.rng.choice(seen, shape), dtype=value.dtype)
        if value.dtype.kind in "iuf" and np.isfinite(seen).any():
            fresh = self.numbers(seen[np.isfinite(seen)].astype(float), shape, value.dtype.kind)
            drawn = np.where(self.rng.random(shape) < 0.5, fresh, drawn).astype(value.dtype)
            if all(peer.ndim == 1 and (peer[1:] >= peer[:-1]).all() for peer in peers):
                drawn.sort()
        return drawn

    def numbers(self, seen: Array, shape: tuple[int, ...], kind: str) -> Array:
        low, high = seen.min(), seen.max()
        if self.wide:
            high = 2 * np.abs(seen).max() + 1
            low = 0 if kind == "u" or not shape else -high
        numbers = np.asarray(self.rng.uniform(low, high, shape))
        whole = (seen == seen.round()).all() and not (self.wide and kind == "f")
        numbers = numbers.round(0 if whole else int(self.rng.integers(3))).clip(low, high)
        return np.where((self.rng.random(shape) < 0.1) & (low <= 0 <= high), 0, numbers)
