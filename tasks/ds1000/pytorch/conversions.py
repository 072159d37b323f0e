"""Tensors from arrays and lists, and tables from tensors."""

import numpy as np
import pandas as pd
import torch

from arraygym.suites.ds1000.audit import audit

from .tensors import TENSOR_ASKED, floats, values_of

SHAPES = [(1, 3), (2, 3), (3, 1), (3, 3), (4, 4), (5, 2), (6, 6), (8, 5)]
TWO_AXES = "The array has two axes, since NumPy unpacks inner arrays of one length into numbers."


@audit(938, 939, 940)
class TensorToFrame:
    """A float matrix without gradients."""

    def cases(rng):
        for shape in SHAPES:
            yield torch.from_numpy(rng.random(shape)).float()

    def also_through_lists(x):
        return pd.DataFrame(x.tolist())

    def mistake_keeps_tensors_in_the_cells(x):
        return pd.DataFrame([list(row) for row in x])


def rows_as_objects(rng, dtype):
    for shape in SHAPES:
        yield np.array(list(rng.normal(0, 9, shape).astype(dtype)), dtype=object)


@audit(948, reason=TENSOR_ASKED, note=TWO_AXES)
class HalfObjectsToTensor:
    """An array of dtype object, made from float16 rows of one length."""

    def cases(rng):
        yield from rows_as_objects(rng, np.float16)

    def probe(result):
        return values_of(result)

    def also_through_lists(x_array):
        return torch.tensor(x_array.tolist())


@audit(949, reason=TENSOR_ASKED, rtol=1e-5)
class DoubleObjectsToTensor:
    """An array of dtype object, made from float64 rows of one length. 32 bits are enough."""

    def cases(rng):
        yield from rows_as_objects(rng, np.float64)

    def probe(result):
        return values_of(result)

    def also_through_lists(x_array):
        return torch.tensor(x_array.tolist())


@audit(950, reason=TENSOR_ASKED, note=TWO_AXES)
class HalfObjectsToTensorInAFunction:
    """An array of dtype object, made from float16 rows of one length."""

    def cases(rng):
        yield from rows_as_objects(rng, np.float16)

    def probe(result):
        return values_of(result)

    def also_through_lists(a):
        return torch.tensor(a.tolist())


def lists_of_vectors(rng):
    for count, length in SHAPES:
        yield [floats(rng, length) for _ in range(count)]


@audit(964, 967, reason=TENSOR_ASKED)
class ListToTensor:
    """A list of one or more float vectors of one length."""

    def cases(rng):
        yield from lists_of_vectors(rng)

    def probe(result):
        return values_of(result)

    def also_as_rows(list_of_tensors):
        return torch.vstack(list_of_tensors)

    def mistake_joins_them_end_to_end(list_of_tensors):
        return torch.cat(list_of_tensors)


@audit(965, reason=TENSOR_ASKED)
class ListNamedListToTensor:
    """A list of one or more float vectors of one length."""

    def cases(rng):
        yield from lists_of_vectors(rng)

    def probe(result):
        return values_of(result)

    def also_as_rows(list):
        return torch.vstack(list)


@audit(966, reason=TENSOR_ASKED)
class ListToTensorInAFunction:
    """A list of one or more float vectors of one length."""

    def cases(rng):
        yield from lists_of_vectors(rng)

    def probe(result):
        return values_of(result)

    def also_as_rows(lt):
        return torch.vstack(lt)
