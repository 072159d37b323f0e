"""Moving values along an axis, and filling the places that are left."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .assorted import assorted_shapes, assorted_values


def boundary_shifts(rng, length):
    """Ten shifts, in both directions, from none up to the whole length of three or more."""
    inside = rng.integers(2, length, 3).tolist()
    return [inside[0], -inside[1], 0, 1, -1, length - 1, 1 - length, length, -length, inside[2]]


@audit(305, reason="the reference fails on a shift of zero", as_published=True)
class ShiftVector:
    """A vector of finite floats, and a shift in either direction from zero up to its length."""

    def cases(rng):
        for turn, length in enumerate(rng.integers(4, 16, 10).tolist()):
            yield assorted_values(rng, length, turn) / 4, boundary_shifts(rng, length)[turn]
        yield rng.normal(size=1), 1

    def reference(a, shift):
        source = np.arange(len(a)) - shift
        return np.where((source >= 0) & (source < len(a)), np.roll(a, shift), np.nan)

    def also_by_padding(a, shift):
        padded = np.pad(a, len(a), constant_values=np.nan)
        return padded[len(a) - shift :][: len(a)]

    def mistake_blanks_everything_on_a_zero_shift(a, shift):
        moved = np.roll(a, shift)
        moved[slice(shift) if shift > 0 else slice(shift, None)] = np.nan
        return moved


@audit(306, reason="the reference fails on a shift of zero", as_published=True)
class ShiftRows:
    """A matrix of finite floats, and a shift in either direction from zero up to a row's length."""

    def cases(rng):
        for turn, rows in enumerate([3, 9, 2, 1, 4, 2, 3, 2, 1, 5]):
            length = 5 if turn == 9 else int(rng.integers(4, 9))
            a = assorted_values(rng, (rows, length), turn) / 4
            yield a, boundary_shifts(rng, length)[turn]
        yield rng.normal(size=(3, 1)), -1

    def reference(a, shift):
        source = np.arange(a.shape[1]) - shift
        return np.where((source >= 0) & (source < a.shape[1]), np.roll(a, shift, axis=1), np.nan)

    def also_by_padding(a, shift):
        blank = np.full(a.shape, np.nan)
        return np.hstack([blank, a, blank])[:, a.shape[1] - shift :][:, : a.shape[1]]

    def mistake_blanks_everything_on_a_zero_shift(a, shift):
        moved = np.roll(a, shift, axis=1)
        moved[:, slice(shift) if shift > 0 else slice(shift, None)] = np.nan
        return moved


@audit(307, reason="the reference fails on a shift of zero", as_published=True)
class ShiftEachRow:
    """A matrix of finite floats, and a list with a shift for each row, from zero up to its length
    in either direction."""

    def cases(rng):
        for turn, (rows, length) in enumerate(assorted_shapes(rng)):
            shift = rng.integers(-length, length + 1, rows).tolist()
            yield assorted_values(rng, (rows, length), turn) / 4, shift
        length = int(rng.integers(4, 8))
        yield rng.normal(size=(10, length)), boundary_shifts(rng, length)

    def reference(a, shift):
        source = np.arange(a.shape[1]) - np.array(shift)[:, None]
        moved = np.take_along_axis(a, source % a.shape[1], axis=1)
        return np.where((source >= 0) & (source < a.shape[1]), moved, np.nan)

    def also_by_padding(a, shift):
        length = a.shape[1]
        padded = np.pad(a, [(0, 0), (length, length)], constant_values=np.nan)
        return np.array([padded[i, length - by :][:length] for i, by in enumerate(shift)])

    def mistake_blanks_a_row_on_a_zero_shift(a, shift):
        moved = a.copy()
        for i, by in enumerate(shift):
            moved[i] = np.roll(a[i], by)
            moved[i, slice(by) if by > 0 else slice(by, None)] = np.nan
        return moved


@audit(327, as_published=True)
class PadWithZeros:
    """A vector of numbers, and a length that is at least its own."""

    def cases(rng):
        for turn, added in enumerate([0, 1, 2, *rng.integers(3, 30, 5).tolist()]):
            size = int(rng.integers(2, 13))
            yield assorted_values(rng, size, turn), size + added
        yield rng.normal(size=1), int(rng.integers(2, 9))
        yield np.array([0, rng.integers(1, 9), 0]), 6
        yield rng.integers(1, 99, rng.integers(100, 200)), 1024

    def also_by_filling_zeros(A, length):
        padded = np.zeros(length, dtype=A.dtype)
        padded[: len(A)] = A
        return padded


@audit(328, as_published=True)
class PadOrBlankWithZeros:
    """A vector of numbers, and a length from zero up that is below, at or above its own."""

    def cases(rng):
        for turn, size in enumerate(rng.integers(6, 13, 10).tolist()):
            below, above = rng.integers([2, size + 2], [size - 1, 40]).tolist()
            lengths = [below, size - 1, size, size + 1, 1, above, below, 0, above, size]
            yield assorted_values(rng, size, turn), lengths[turn]
        yield rng.normal(size=1), int(rng.integers(2, 9))
        yield rng.integers(1, 99, rng.integers(100, 200)), 1024

    def also_by_joining(A, length):
        kept = A[:length]
        return np.concatenate([kept, np.zeros(max(len(A), length) - len(kept))])
