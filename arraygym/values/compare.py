"""Compare a result with an expected value, and say in words how they differ.

The kind of a value counts, and its width and container do not: a list passes for an array and an
integer for an equal float, but text is no date. Nothing is ever broadcast.
"""

from __future__ import annotations

import contextlib
import numbers
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..core.task import Comparison
from . import labelled, moments
from .arrays import NUMERIC, Mismatch, as_array, describe, items_of
from .labelled import Array, is_column, is_sparse, is_table
from .pairing import is_gap, pairing

FLOAT32_RTOL = 1e-5
FLOAT32_ATOL = 1e-6
_KINDS = {"b": "boolean", "i": "integer", "u": "integer"}
_DEFAULT = Comparison()


def difference(result: Any, expected: Any, how: Comparison = _DEFAULT) -> str | None:
    """None where `result` is right. A checker that `how` may have plays no part here."""
    if expected is None and result is not None:  # Only inside a value is None one gap of several.
        return f"{describe(result)}, expected None"
    try:
        with np.errstate(all="ignore"):
            _compare(result, expected, how, unordered="order" in how.ignore)
    except Mismatch as mismatch:
        return str(mismatch)
    return None


@contextlib.contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Mismatch as mismatch:
        raise Mismatch(f"{place}: {mismatch}") from None


def _compare(result: Any, expected: Any, how: Comparison, unordered: bool = False) -> None:
    """`unordered` holds for the outermost sequence. A table's rows follow `how` at any depth."""
    if is_table(expected):
        _compare_tables(result, expected, how)
    elif isinstance(expected, dict) and not is_sparse(expected):  # A DOK matrix is a dict.
        if not isinstance(result, dict) or result.keys() != expected.keys():
            raise Mismatch(f"{describe(result)}, expected a dict with the keys {list(expected)}")
        for key, want in expected.items():
            with _at(f"key {key!r}"):
                _compare(result[key], want, how, unordered)
    elif is_sparse(expected):
        if (shape := np.shape(result)) != expected.shape:
            raise Mismatch(f"shape {shape}, expected {expected.shape}")
        if is_sparse(result):
            with _at("stored values"):
                _compare_arrays(*labelled.sparse_values(result, expected), how)
        else:
            _compare(result, expected.toarray(), how)
    elif unordered and (isinstance(expected, list | tuple | set) or np.ndim(expected)):
        _compare_unordered(result, expected, how)
    elif isinstance(expected, list | tuple):
        items = items_of(result, expected)
        for i, want in enumerate(expected):
            with _at(f"item {i}"):
                _compare(items[i], want, how)
    elif is_column(expected):
        _compare_labels(_as_column(result, expected), expected, how)
    elif (want := np.asarray(expected)).dtype.names:
        _compare_records(result, want, how)
    elif how.typed and want.ndim and not isinstance(result, np.ndarray):
        raise Mismatch(f"{describe(result)}, expected {describe(want)}")
    else:
        _compare_arrays(result, want, how)


def _compare_records(result: Any, want: Array, how: Comparison) -> None:
    if not (isinstance(result, np.ndarray | np.void) and result.dtype.names):
        if how.typed:
            raise Mismatch(f"{describe(result)}, expected {describe(want)}")
        _compare(result, want.tolist(), how)
        return
    if result.dtype.names != want.dtype.names:
        raise Mismatch(f"fields {result.dtype.names}, expected {want.dtype.names}")
    for name in result.dtype.names:
        with _at(f"field {name!r}"):
            _compare(result[name], want[name], how)


def _compare_unordered(result: Any, expected: Any, how: Comparison) -> None:
    result, expected = (list(v) if isinstance(v, set) else v for v in (result, expected))
    items = items_of(result, expected)
    if not (isinstance(expected, tuple) and all(getattr(part, "ndim", 0) for part in expected)):
        order = _order(list(items), list(expected), how)
        _compare(_taken(result, order), expected, how)
    elif any(map(is_table, expected)) or len(set(map(len, expected))) != 1:
        for i, want in enumerate(expected):  # Several results, each in an order of its own.
            with _at(f"item {i}"):
                _compare(items[i], want, how, unordered=True)
    else:  # Arrays that belong together, such as values and their counts.
        parts = [items_of(items[i], want) for i, want in enumerate(expected)]
        order = _order(list(zip(*parts, strict=True)), list(zip(*expected, strict=True)), how)
        _compare([_taken(part, order) for part in parts], expected, how)


def _taken(items: Any, order: list[int]) -> Any:
    if is_table(items) or is_column(items):
        return items.take(order)
    return items[order] if isinstance(items, np.ndarray) else [items[i] for i in order]


def _order(got: Sequence[Any], want: Sequence[Any], how: Comparison) -> list[int]:
    loose = replace(how, typed=False)
    rounding = 0 if how.decimals is None else 10.0**-how.decimals
    rtol, atol = max(how.rtol, FLOAT32_RTOL), max(how.atol, FLOAT32_ATOL) + rounding
    return pairing(
        got,
        want,
        lambda number: atol + 2 * rtol * abs(number),
        lambda i, j: _same_item(got[i], want[j], loose),
    )


def _compare_tables(result: Any, expected: Any, how: Comparison) -> None:
    if type(result) is not type(expected):
        numbered = labelled.is_numbered(expected.index)
        unlabelled = expected.ndim == 1 and (numbered or "index" in how.ignore)
        if how.typed or not unlabelled:
            raise Mismatch(f"{describe(result)}, expected {describe(expected)}")
        result = sys.modules["pandas"].Series(_as_column(result, expected))
    if result.shape != expected.shape:
        raise Mismatch(f"shape {result.shape}, expected {expected.shape}")
    loose = replace(how, typed=False, kinds=())
    if expected.ndim == 2:
        if "column_order" in how.ignore:
            result = result.take(
                _order(list(result.columns), list(expected.columns), loose), axis=1
            )
        with _at("columns"):
            _compare_labels(result.columns, expected.columns, loose)
    labels = "index" not in how.ignore
    if "order" in how.ignore:
        # Labels that only count the rows are a part of the order, and of no row.
        numbered = all(labelled.is_numbered(table.index) for table in (result, expected))
        if numbered and expected.index.name is None:
            labels = False
        result = result.take(_order(_rows(result, labels), _rows(expected, labels), how))
    if labels:
        with _at("index"):
            _compare_labels(result.index, expected.index, loose)
    pairs = zip(labelled.arrays_of(result), labelled.arrays_of(expected), strict=True)
    for place, (got, want) in enumerate(pairs):
        try:
            _compare_columns(got, want, how)
        except Mismatch as mismatch:
            raise Mismatch(f"{labelled.column_name(expected, place)}: {mismatch}") from None


def _rows(table: Any, labels: bool) -> list[tuple[Any, ...]]:
    levels = labelled.levels_of(table.index) if labels else []
    return list(zip(*levels, *labelled.columns_of(table), strict=True)) or [()] * len(table)


def _as_column(result: Any, expected: Any) -> Any:
    """`result` as a pandas index, which holds its values as they are."""
    pandas = sys.modules["pandas"]
    if is_column(result) or labelled.is_pandas(result, "Series"):
        return result if isinstance(result, pandas.Index) else pandas.Index(result)
    items = items_of(result, expected)
    if isinstance(items, np.ndarray) and items.ndim == 1 and items.dtype.kind in "biuf":
        return pandas.Index(items.astype(float) if items.dtype == np.float16 else items)
    return pandas.Index(list(items), dtype=object, tupleize_cols=False)


def _compare_labels(got: Any, want: Any, how: Comparison) -> None:
    if len(got) != len(want):
        raise Mismatch(f"{len(got)} values, expected {len(want)}")
    levels = getattr(want, "nlevels", 1)
    if got.nlevels != levels:  # Tuples in a flat index are as good as levels.
        got, want = (v.to_flat_index() if hasattr(v, "levels") else v for v in (got, want))
    if hasattr(want, "levels") and hasattr(got, "levels"):
        for ours, theirs in zip(labelled.levels_of(got), labelled.levels_of(want), strict=True):
            _compare_columns(ours, theirs, how)
    else:
        _compare_columns(got, want, how)


def _compare_columns(got: Any, want: Any, how: Comparison) -> None:
    if labelled.are_identical(got, want):
        return
    if how.typed and (str(got.dtype) != str(want.dtype) and not _has_zone(got, want)):
        raise Mismatch(f"dtype {got.dtype}, expected {want.dtype}")
    if (order := labelled.ordered_categories(want)) is not None:
        given = labelled.ordered_categories(got)
        if given is None or difference(given, order):
            found = f"dtype {got.dtype}" if given is None else f"the order {_short(list(given))}"
            raise Mismatch(f"{found}, expected ordered categories {_short(list(order))}")
    elif how.typed and labelled.ordered_categories(got) is not None:
        raise Mismatch("ordered categories, expected unordered ones")
    ours, theirs = labelled.gaps_of(got), labelled.gaps_of(want)
    same, gaps = ours == theirs, ours | theirs
    if not gaps.all():
        same[~gaps] = _same(labelled.present(got, gaps), labelled.present(want, gaps), how)
    _report(same, lambda at: (list(got)[at[0]], list(want)[at[0]]))


def _has_zone(got: Any, want: Any) -> bool:
    """Whether both have one, and the same unit. The values then show if the zones are the same."""
    units = [column.dtype.unit for column in (got, want) if getattr(column.dtype, "tz", None)]
    return len(units) == 2 and units[0] == units[1]


def _compare_arrays(result: Any, want: Array, how: Comparison) -> None:
    if result is None and want.dtype != object:
        raise Mismatch(f"None, expected {describe(want if want.ndim else want[()])}")
    got = as_array(result, most=want.size)
    # An empty list of rows cannot say how long its rows would be.
    no_rows = got.shape == (0,) and want.shape[:1] == (0,) and not how.typed
    if got.shape != want.shape and not no_rows:
        raise Mismatch(f"shape {got.shape}, expected {want.shape}")
    both_text = got.dtype.kind == want.dtype.kind == "U"
    if how.typed and want.ndim and got.dtype != want.dtype and not both_text:
        raise Mismatch(f"dtype {got.dtype}, expected {want.dtype}")
    if want.size:
        _report(np.asarray(_same(got, want, how)), lambda at: (got[at], want[at]))


def _report(same: Array, values: Callable[[tuple[int, ...]], tuple[Any, Any]]) -> None:
    if same.all():
        return
    first = tuple(int(i) for i in np.argwhere(~same)[0])
    told = "{}, expected {}".format(*map(_short, values(first)))
    if not first:
        raise Mismatch(told)
    raise Mismatch(f"{(~same).sum()} of {same.size} values differ; at {list(first)}: {told}")


def _same(got: Array, want: Array, how: Comparison) -> Any:
    kind = want.dtype.kind
    if (named := _KINDS.get(kind)) in how.kinds and not _is_of_kind(got, named):
        raise Mismatch(f"dtype {got.dtype}, expected {named}s")
    wrong_kind = Mismatch(f"dtype {got.dtype}, expected {want.dtype}")
    if kind in NUMERIC:
        if got.dtype == object and all(map(_is_number, got.flat)):
            got = np.array(got.tolist())
        if got.dtype.kind not in NUMERIC:
            raise wrong_kind
        return _same_numbers(got, want, how)
    if kind in "Mm" and got.dtype != object:
        if got.dtype.kind != kind:
            raise wrong_kind
        try:
            return (got == want) | (np.isnat(got) & np.isnat(want))
        except (TypeError, OverflowError):
            raise wrong_kind from None
    same = [_same_item(x, y, how) for x, y in zip(got.flat, want.flat, strict=True)]
    return np.array(same).reshape(want.shape)


def _same_numbers(got: Array, want: Array, how: Comparison) -> Any:
    if want.dtype.kind in "biu":
        # A relative tolerance would pass a large integer that is off by one.
        return got == want if got.dtype.kind in "biu" else np.abs(got - want.astype(float)) <= 1e-9
    rtol, atol = how.rtol, how.atol
    # The task decides the precision. A result must not gain room by being cast down.
    if want.real.dtype == np.float32:
        rtol, atol = max(rtol, FLOAT32_RTOL), max(atol, FLOAT32_ATOL)
    same = np.isclose(got, want, rtol=rtol, atol=atol, equal_nan=True)
    if how.decimals is not None:
        # Either neighbour passes where the last digits decide which way a value is rounded.
        drift = atol + rtol * np.abs(want)
        for rounded in (np.round(want - drift, how.decimals), np.round(want + drift, how.decimals)):
            same |= np.isclose(got, rounded, rtol=rtol, atol=atol)
    return same


def _is_of_kind(array: Array, kind: str | None) -> bool:
    if array.dtype != object:
        return _KINDS.get(array.dtype.kind) == kind
    return all(_KINDS.get(np.dtype(type(item)).kind) == kind for item in array.flat)


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Number | np.bool_) and not isinstance(value, np.timedelta64)


def _same_item(got: Any, want: Any, how: Comparison) -> bool:
    if isinstance(want, str):
        return isinstance(got, str) and got == want
    if is_gap(want) or is_gap(got):
        return is_gap(want) and is_gap(got)
    if isinstance(want, moments.TYPES) or isinstance(got, moments.TYPES):
        both = isinstance(want, moments.TYPES) and isinstance(got, moments.TYPES)
        return both and moments.moment(got) == moments.moment(want)
    if isinstance(want, list | tuple) and isinstance(got, list | tuple):
        return len(got) == len(want) and all(map(_same_item, got, want, [how] * len(want)))
    if isinstance(want, float | complex | list | tuple | dict) or hasattr(want, "shape"):
        try:
            _compare(got, want, replace(how, typed=False, kinds=()))
        except Mismatch:
            return False
        return True
    try:
        return np.ndim(got) == 0 and bool(got == want)
    except (TypeError, ValueError):
        return False


def _short(value: Any) -> str:
    text = repr(str(value)) if isinstance(value, str) else str(value)
    return text if len(text) <= 60 else text[:57] + "..."
