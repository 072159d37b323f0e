"""What the audits of TensorFlow's problems share."""

import tensorflow as tf

TENSOR_ASKED = "a tensor is asked for, and the values alone do not tell it from a list or an array"


def values_of(result, dtype=None):
    """For a probe. It fails unless the result is a tensor, and of `dtype` if that is given."""
    if not tf.is_tensor(result):
        raise TypeError(f"a {type(result).__name__}, expected a tensor")
    if dtype is not None and result.dtype != dtype:
        raise TypeError(f"dtype {result.dtype.name}, expected {dtype.name}")
    return result.numpy()


def floats(rng, *shape):
    return tf.constant(rng.normal(size=shape), tf.float32)


def integers(rng, *shape):
    return tf.constant(rng.integers(-20, 21, shape), tf.int32)
