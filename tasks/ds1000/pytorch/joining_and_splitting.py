"""Tensors that are joined, framed, spread over diagonals or cut into windows."""

import numpy as np
import torch

from arraygym.suites.ds1000.audit import audit

from .tensors import TENSOR_ASKED, floats, integers, values_of

SHAPES = [(1, 1), (1, 3), (2, 2), (3, 1), (3, 3), (4, 2), (2, 5), (6, 4)]
GRADIENT_LOST = "no input has the gradient that the question wants kept"


@audit(955, reason=TENSOR_ASKED)
class DiagonalMatrices:
    """A float matrix, with the diagonal of one result in each row."""

    def cases(rng):
        for shape in SHAPES:
            yield floats(rng, *shape)

    def probe(result):
        return values_of(result)

    def also_row_by_row(Tensor_2D):
        return torch.stack([torch.diag(row) for row in Tensor_2D])


@audit(956, reason=TENSOR_ASKED)
class DiagonalMatricesInAFunction:
    """A float matrix, with the diagonal of one result in each row."""

    def cases(rng):
        for shape in SHAPES:
            yield floats(rng, *shape)

    def probe(result):
        return values_of(result)

    def also_row_by_row(t):
        return torch.stack([torch.diag(row) for row in t])


@audit(957, 959, reason=GRADIENT_LOST)
class ThreeRowsFromTwoAndOne:
    """Float tensors of the shapes (2, 11) and (1, 11), with or without gradients."""

    def cases(rng):
        for _ in range(8):
            yield floats(rng, 2, 11).requires_grad_(), floats(rng, 1, 11).requires_grad_()

    def probe(result):
        return {"values": values_of(result), "has a gradient": result.grad_fn is not None}

    def also_row_by_row(a, b):
        return torch.stack([*a, *b])

    def mistake_loses_the_gradient(a, b):
        return torch.tensor(a.tolist() + b.tolist())


@audit(958, reason=GRADIENT_LOST, note="The numbers of rows and of columns vary.")
class RowsOfBoth:
    """Two float matrices of one width, with or without gradients."""

    def cases(rng):
        for rows, columns in SHAPES:
            a, b = floats(rng, rows, columns), floats(rng, rng.integers(1, 5), columns)
            yield a.requires_grad_(), b.requires_grad_()

    def probe(result):
        return {"values": values_of(result), "has a gradient": result.grad_fn is not None}

    def also_row_by_row(a, b):
        return torch.stack([*a, *b])

    def mistake_loses_the_gradient(a, b):
        return torch.tensor(a.tolist() + b.tolist())


@audit(986, reason=TENSOR_ASKED)
class WindowsAlongTheFourthAxis:
    """A float tensor of shape (1, 3, 10, 40, 1). The windows may be in a list or stacked."""

    def cases(rng):
        for _ in range(8):
            yield floats(rng, 1, 3, 10, 40, 1)

    def probe(result):
        return np.stack([values_of(window) for window in result])

    def also_by_slicing(a, chunk_dim):
        return [a[:, :, :, start : start + chunk_dim] for start in range(31)]


@audit(
    987,
    reason="the reference swaps two axes of each window, and the set-up asserts a wrong shape",
    note="`a` has the shape (1, 3, 40, 10, 1), as in the question and not as in the assertion.",
    patch=[("a.shape == (1, 3, 10, 40, 1)", "a.shape == (1, 3, 40, 10, 1)")],
)
class WindowsAlongTheThirdAxis:
    """A float tensor of shape (1, 3, 40, 10, 1). The windows may be in a list or stacked."""

    def cases(rng):
        for _ in range(8):
            yield floats(rng, 1, 3, 40, 10, 1)

    def probe(result):
        return np.stack([values_of(window) for window in result])

    def reference(a, chunk_dim):
        return [a[:, :, start : start + chunk_dim] for start in range(31)]

    def also_by_unfolding(a, chunk_dim):
        return a.unfold(2, chunk_dim, 1).permute(2, 0, 1, 5, 3, 4)


@audit(994, 995, reason=TENSOR_ASKED)
class OverlapByOneColumn:
    """Two float matrices with the same number of rows, each of two or more columns."""

    def cases(rng):
        for rows, left, right in [
            (1, 3, 3),
            (2, 2, 2),
            (2, 3, 3),
            (3, 3, 3),
            (3, 4, 2),
            (4, 2, 5),
            (5, 4, 4),
            (2, 6, 3),
        ]:
            yield floats(rng, rows, left), floats(rng, rows, right)

    def probe(result):
        return values_of(result)

    def also_by_overwriting(a, b):
        a[:, -1] = (a[:, -1] + b[:, 0]) / 2
        return torch.hstack([a, b[:, 1:]])


def matrices(rng):
    for shape, draw in zip(SHAPES, [integers, floats] * 4, strict=True):
        yield draw(rng, *shape)


MATRIX = "`t` has two axes, and holds integers or floats."
FOUR_ROWS = "t = torch.tensor([[1, 2], [3, 4], [5, 6], [7, 8]])"


@audit(996, reason=TENSOR_ASKED, note=MATRIX, more_setup=FOUR_ROWS)
class FrameOfZeros:
    """An integer or float matrix of any size."""

    def cases(rng):
        yield from matrices(rng)

    def probe(result):
        return values_of(result)

    def also_by_filling_in(t):
        framed = torch.zeros(t.shape[0] + 2, t.shape[1] + 2)
        framed[1:-1, 1:-1] = t
        return framed


@audit(997, reason=TENSOR_ASKED, note=MATRIX, more_setup="t = torch.tensor([[1, 2], [3, 4]])")
class FrameOfZerosWithASquareExample:
    """An integer or float matrix of any size."""

    def cases(rng):
        yield from matrices(rng)

    def probe(result):
        return values_of(result)

    def also_by_filling_in(t):
        framed = torch.zeros(t.shape[0] + 2, t.shape[1] + 2)
        framed[1:-1, 1:-1] = t
        return framed


@audit(998, reason=TENSOR_ASKED, note=MATRIX, more_setup=FOUR_ROWS)
class FrameOfMinusOnes:
    """An integer or float matrix of any size."""

    def cases(rng):
        yield from matrices(rng)

    def probe(result):
        return values_of(result)

    def also_by_padding(t):
        return torch.nn.functional.pad(t, [1] * 4, value=-1)
