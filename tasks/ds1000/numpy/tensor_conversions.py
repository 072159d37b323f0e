"""Between NumPy's arrays and the tensors of PyTorch and TensorFlow."""

import numpy as np
import tensorflow as tf
import torch

from arraygym.suites.ds1000.audit import audit


def arrays_that_fit_float32(rng):
    """Both libraries default to 32 bits, so a conversion that casts to them is right too."""
    for shape in [(1,), (7,), (3, 4), (2, 1, 3), (4, 1)]:
        yield (2 * rng.integers(-400, 400, shape) + 1) / 8
    yield rng.normal(size=(2, 5)).astype(np.float32)
    yield rng.integers(-(10**6), 10**6, (3, 3))
    yield rng.integers(-9, 9, rng.integers(2, 9))


def arrays_of_several_types(rng):
    yield from arrays_that_fit_float32(rng)
    yield rng.normal(size=(2, 3))
    yield rng.integers(2**40, 2**41, 4)
    yield rng.random((3, 2)) < 0.5


@audit(377, as_published=True)
class TorchToNumpy:
    """A float, integer or boolean tensor of one or more axes, on the CPU and without gradients."""

    def cases(rng):
        yield from map(torch.from_numpy, arrays_of_several_types(rng))

    def also_through_a_list(a):
        return np.array(a.tolist())


@audit(378, as_published=True)
class NumpyToTorch:
    """An integer or float array of one or more axes, whose values are exact in 32-bit floats."""

    def cases(rng):
        yield from arrays_that_fit_float32(rng)

    def also_sharing_memory(a):
        return torch.from_numpy(a)


@audit(379, as_published=True)
class TensorflowToNumpy:
    """An eager float, integer or boolean tensor of one or more axes."""

    def cases(rng):
        yield from map(tf.constant, arrays_of_several_types(rng))

    def also_through_the_array_protocol(a):
        return np.array(a)


@audit(380, as_published=True)
class NumpyToTensorflow:
    """An integer or float array of one or more axes, whose values are exact in 32-bit floats."""

    def cases(rng):
        yield from arrays_that_fit_float32(rng)

    def also_through_a_list(a):
        return tf.constant(a.tolist())
