"""Two tensors, compared element by element."""

import numpy as np
import torch

from arraygym.suites.ds1000.audit import audit

from .tensors import TENSOR_ASKED, values_of

FLAT_INPUTS = "the inputs are flat and not the question's columns, and the checker truncates"


def partly_equal_columns(rng, sizes):
    """The first pair is equal throughout, and the second nowhere. Every other one holds floats."""
    shares = [1, 0, *rng.uniform(0.3, 0.7, 6)]
    for size, share, step in zip(sizes, shares, [1, 0.25] * 4, strict=True):
        A = rng.integers(-4, 5, (size, 1))
        B = np.where(rng.random(A.shape) < share, A, A + rng.choice([-2, -1, 1, 2], A.shape))
        yield torch.from_numpy(A * step), torch.from_numpy(B * step)


@audit(980, 983, reason=FLAT_INPUTS)
class EqualAmongAThousand:
    """Two integer or float tensors of shape (1000, 1), without NaN."""

    def cases(rng):
        yield from partly_equal_columns(rng, [1000] * 8)

    def published(test_input):
        return tuple(each[:, None] for each in test_input)

    def probe(result):
        return torch.as_tensor(result).item()

    def also_from_the_differences(A, B):
        return len(A) - torch.count_nonzero(A - B)


@audit(981, reason=FLAT_INPUTS)
class EqualAmongEleven:
    """Two integer or float tensors of shape (11, 1), without NaN."""

    def cases(rng):
        yield from partly_equal_columns(rng, [11] * 8)

    def published(test_input):
        return tuple(each[:, None] for each in test_input)

    def probe(result):
        return torch.as_tensor(result).item()

    def also_from_the_differences(A, B):
        return len(A) - torch.count_nonzero(A - B)


@audit(982, reason=FLAT_INPUTS, note="The number of rows varies.")
class Unequal:
    """Two integer or float tensors of one shape (n, 1), without NaN."""

    def cases(rng):
        yield from partly_equal_columns(rng, [4, 5, 1, 7, 9, 12, 30, 1000])

    def published(test_input):
        return tuple(each[:, None] for each in test_input)

    def probe(result):
        return torch.as_tensor(result).item()

    def also_from_the_differences(A, B):
        return torch.count_nonzero(A - B)


NO_X = "`x` is not given as a variable."


@audit(984, reason=FLAT_INPUTS, note=NO_X)
class EqualInTheSecondHalf:
    """Two integer or float tensors of one shape (2x, 1), without NaN."""

    def cases(rng):
        yield from partly_equal_columns(rng, [4, 6, 2, 8, 10, 12, 14, 30])

    def published(test_input):
        return tuple(each[:, None] for each in test_input)

    def probe(result):
        return torch.as_tensor(result).item()

    def also_in_two_chunks(A, B):
        return A.eq(B).chunk(2)[1].sum()


@audit(985, reason=FLAT_INPUTS, note=NO_X)
class UnequalInTheSecondHalf:
    """Two integer or float tensors of one shape (2x, 1), without NaN."""

    def cases(rng):
        yield from partly_equal_columns(rng, [4, 6, 2, 8, 10, 12, 14, 30])

    def published(test_input):
        return tuple(each[:, None] for each in test_input)

    def probe(result):
        return torch.as_tensor(result).item()

    def also_in_two_chunks(A, B):
        return A.ne(B).chunk(2)[1].sum()


def signed_pairs(rng):
    """Each has an equal pair and a zero on either side. Opposite numbers have no one answer."""
    shapes = [5, 6, 8, 12, (2, 3), (3, 4), (4, 2), (2, 2, 3)]
    for shape, step in zip(shapes, [1, 0.25] * 4, strict=True):
        x, y = (rng.integers(1, 10, shape) * rng.choice([-1, 1], shape) for _ in range(2))
        equal, first, second = rng.choice(x.size, 3, replace=False)
        y.flat[equal], x.flat[first], y.flat[second] = x.flat[equal], 0, 0
        y = np.where(x == -y, x, y)
        yield torch.tensor((x * step).tolist()), torch.tensor((y * step).tolist())


@audit(990, 992, reason=TENSOR_ASKED)
class SmallerInMagnitude:
    """Two integer or float tensors of one shape, in which no pair differs in sign alone."""

    def cases(rng):
        yield from signed_pairs(rng)

    def probe(result):
        return values_of(result)

    def also_by_choosing(x, y):
        return torch.where(x.abs() < y.abs(), x, y)

    def mistake_counts_an_equal_pair_twice(x, y):
        return x * (x.abs() <= y.abs()) + y * (y.abs() <= x.abs())


@audit(991, reason=TENSOR_ASKED)
class LargerInMagnitude:
    """Two integer or float tensors of one shape, in which no pair differs in sign alone."""

    def cases(rng):
        yield from signed_pairs(rng)

    def probe(result):
        return values_of(result)

    def also_by_choosing(x, y):
        return torch.where(x.abs() > y.abs(), x, y)

    def mistake_keeps_the_sign_of_the_first(x, y):
        return x.sign() * torch.maximum(x.abs(), y.abs())
