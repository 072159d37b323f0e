"""Columns, elements and slices that an index or a score picks."""

import numpy as np
import torch

from arraygym.suites.ds1000.audit import audit

from .tensors import TENSOR_ASKED, floats, integers, values_of

INDEX_TYPES = "The logical index may be a ByteTensor, a BoolTensor or a LongTensor of 0s and 1s."
SHAPES = [(1, 3), (2, 2), (2, 5), (3, 3), (4, 4), (5, 2), (3, 7), (6, 6)]


def flagged_columns(rng, wanted):
    """From one to all of the columns have the flag `wanted`."""
    dtypes = [torch.uint8, torch.bool, torch.uint8, torch.int64] * 2
    for (rows, columns), count, dtype in zip(SHAPES, [2, 2, 1, 2, 3, 1, 4, 3], dtypes, strict=True):
        flags = np.where(rng.permutation(columns) < count, wanted, 1 - wanted)
        yield torch.tensor(flags).to(dtype), integers(rng, rows, columns)


@audit(941, 943, 945, reason=TENSOR_ASKED, note=INDEX_TYPES)
class ColumnsWithAOne:
    """An integer matrix, and a 0 or 1 for each column, with at least one 1."""

    def cases(rng):
        yield from flagged_columns(rng, 1)

    def probe(result):
        return values_of(result)

    def also_by_position(A_log, B):
        return B.index_select(1, A_log.nonzero().flatten())

    def mistake_loses_the_axis_of_a_single_column(A_log, B):
        return B[:, A_log.nonzero().squeeze()]


@audit(942, reason=TENSOR_ASKED, note=INDEX_TYPES)
class ColumnsWithAOneUnderAnotherName:
    """An integer matrix, and a 0 or 1 for each column, with at least one 1."""

    def cases(rng):
        yield from flagged_columns(rng, 1)

    def probe(result):
        return values_of(result)

    def also_by_position(A_logical, B):
        return B.index_select(1, A_logical.nonzero().flatten())


@audit(944, 946, reason=TENSOR_ASKED, note=INDEX_TYPES)
class ColumnsWithAZero:
    """An integer matrix, and a 0 or 1 for each column, with at least one 0."""

    def cases(rng):
        yield from flagged_columns(rng, 0)

    def probe(result):
        return values_of(result)

    def also_by_comparing(A_log, B):
        return B[:, A_log == 0]

    def mistake_inverts_the_bits(A_log, B):
        return B[:, (~A_log).bool()]


@audit(947, reason=TENSOR_ASKED)
class ColumnsInAGivenOrder:
    """An integer matrix, and one or more positions of columns, in any order and with repeats."""

    def cases(rng):
        for (rows, columns), count in zip(SHAPES, [2, 3, 1, 3, 6, 2, 4, 5], strict=True):
            yield torch.from_numpy(rng.integers(0, columns, count)), integers(rng, rows, columns)

    def probe(result):
        return values_of(result)

    def also_as_rows_of_the_transpose(idx, B):
        return torch.index_select(B.T, 0, idx).T

    def mistake_sorts_the_positions(idx, B):
        return B.index_select(1, idx.sort().values)


@audit(968, 969, reason=TENSOR_ASKED)
class OneElementOfEachRow:
    """A float matrix, and a NumPy array with the position of a column for each row."""

    def cases(rng):
        for rows, columns in SHAPES:
            yield floats(rng, rows, columns), rng.integers(0, columns, rows)

    def probe(result):
        return values_of(result)

    def also_by_indexing(t, idx):
        return t[torch.arange(len(t)), idx]


@audit(970, reason=TENSOR_ASKED)
class TheOtherElementOfEachRow:
    """A float matrix of two columns, and a NumPy array with a 0 or 1 for each row."""

    def cases(rng):
        for rows in range(1, 9):
            yield floats(rng, rows, 2), rng.integers(0, 2, rows)

    def probe(result):
        return values_of(result)

    def also_by_choosing(t, idx):
        return torch.where(torch.from_numpy(idx == 0), t[:, 1], t[:, 0])


def picked_slices(rng, rows, width):
    for draw in [floats, integers] * 4:
        yield torch.from_numpy(rng.integers(0, 3, (rows, 1))), draw(rng, rows, 3, width)


@audit(971, reason=TENSOR_ASKED)
class OneSliceOfEachRow:
    """Numbers of shape (70, 3, 2), and positions from 0 to 2 of shape (70, 1)."""

    def cases(rng):
        yield from picked_slices(rng, 70, 2)

    def probe(result):
        return values_of(result)

    def also_by_indexing(ids, x):
        return x[torch.arange(len(x)), ids.flatten()]


@audit(972, reason=TENSOR_ASKED)
class OneWideSliceOfEachRow:
    """Numbers of shape (30, 3, 114), and positions from 0 to 2 of shape (30, 1)."""

    def cases(rng):
        yield from picked_slices(rng, 30, 114)

    def probe(result):
        return values_of(result)

    def also_by_indexing(ids, x):
        return x[torch.arange(len(x)), ids.flatten()]


@audit(
    973,
    reason="67 of the input's 70 rows select nothing, although the question has a 1 in each",
    note="`ids` and `x` are LongTensors.",
    patch=[
        ("for i in range(3):", "for i in range(70):"),
        ("torch.zeros(size=(70, 3))", "torch.zeros(70, 3).long()"),
    ],
)
class TheFlaggedSliceOfEachRow:
    """Integers of shape (70, 3, 2), and flags of shape (70, 3) with a single 1 in each row."""

    def cases(rng):
        for _ in range(8):
            yield torch.eye(3).long()[rng.integers(0, 3, 70)], integers(rng, 70, 3, 2)

    def probe(result):
        return values_of(result)

    def also_as_a_mask(ids, x):
        return x[ids.bool()]


def probabilities(rng):
    for rows in [1, 2, 3, 4, 5, 7, 9, 12]:
        weights = np.array([rng.choice(range(1, 30), 3, replace=False) for _ in range(rows)])
        yield torch.from_numpy(weights / weights.sum(axis=1, keepdims=True)).float()


@audit(974, 975, 977, reason=TENSOR_ASKED)
class LikeliestClass:
    """One or more rows of three different probabilities."""

    def cases(rng):
        yield from probabilities(rng)

    def probe(result):
        return values_of(result)

    def also_as_the_top_one(softmax_output):
        return softmax_output.topk(1).indices


@audit(976, reason=TENSOR_ASKED)
class LeastLikelyClass:
    """One or more rows of three probabilities, of which a single one is the lowest."""

    def cases(rng):
        yield from probabilities(rng)

    def probe(result):
        return values_of(result)

    def also_by_sorting(softmax_output):
        return softmax_output.argsort()[:, :1]


@audit(978, reason="the question asks for 1 x n and shows a flat tensor, and only that passes")
class LeastLikelyClassInARow:
    """One or more rows of three probabilities, of which a single one is the lowest."""

    def cases(rng):
        yield from probabilities(rng)

    def probe(result):
        return values_of(result, torch.int64)

    def also_by_sorting(softmax_output):
        return softmax_output.argsort()[:, 0]

    def sound_with_two_axes(softmax_output):
        return softmax_output.argmin(dim=1)[None]
