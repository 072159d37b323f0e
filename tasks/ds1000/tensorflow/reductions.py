"""Sums, products, distances and statistics along an axis."""

import numpy as np
import tensorflow as tf

from arraygym.suites.ds1000.audit import audit

from .tensors import TENSOR_ASKED, floats, integers, values_of

SHAPES = [(1, 3), (2, 2), (3, 1), (3, 3), (2, 5), (4, 3), (6, 4), (5, 2)]


def with_two_or_three_axes(rng):
    for shape in [*SHAPES[:6], (2, 3, 4), (3, 2, 2)]:
        yield tf.constant(rng.integers(-20, 100, shape))


@audit(685, reason=TENSOR_ASKED)
class SumAlongTheSecondAxis:
    """An integer tensor of two or more axes."""

    def cases(rng):
        yield from with_two_or_three_axes(rng)

    def probe(result):
        return values_of(result)

    def also_slice_by_slice(A):
        return tf.reduce_sum(tf.unstack(A, axis=1), axis=0)


@audit(686, reason=TENSOR_ASKED)
class ProductAlongTheSecondAxis:
    """An integer tensor of two or more axes, whose products fit 64 bits."""

    def cases(rng):
        yield from with_two_or_three_axes(rng)

    def probe(result):
        return values_of(result)

    def also_slice_by_slice(A):
        return tf.reduce_prod(tf.unstack(A, axis=1), axis=0)


@audit(687, reason=TENSOR_ASKED)
class Reciprocal:
    """A float32 vector or matrix, in which a zero gives infinity."""

    def cases(rng):
        for shape in [1, 3, 6, 9, *SHAPES[:4]]:
            yield tf.constant(rng.integers(-8, 9, shape) / 4, tf.float32)

    def probe(result):
        return values_of(result)

    def also_item_by_item(A):
        return tf.stack([tf.math.reciprocal(item) for item in A])

    def mistake_gives_zero_for_zero(A):
        return tf.math.reciprocal_no_nan(A)


def two_embeddings(rng):
    for shape, draw in zip(SHAPES, [integers, floats] * 4, strict=True):
        yield draw(rng, *shape), draw(rng, *shape)


@audit(688, reason=TENSOR_ASKED)
class SquaredDistanceOfRows:
    """Two integer or float matrices of one shape. As shown, no root is taken."""

    def cases(rng):
        yield from two_embeddings(rng)

    def probe(result):
        return values_of(result)

    def also_as_dot_products(a, b):
        return tf.einsum("ij,ij->i", a - b, a - b)

    def mistake_sums_absolute_differences(a, b):
        return tf.reduce_sum(tf.abs(a - b), axis=1)


@audit(689, reason=TENSOR_ASKED)
class SquaredDistanceOfColumns:
    """Two integer or float matrices of one shape. The squares are summed, and no root is taken."""

    def cases(rng):
        yield from two_embeddings(rng)

    def probe(result):
        return values_of(result)

    def also_as_dot_products(a, b):
        return tf.einsum("ij,ij->j", a - b, a - b)

    def mistake_sums_absolute_differences(a, b):
        return tf.reduce_sum(tf.abs(a - b), axis=0)


@audit(690, reason=TENSOR_ASKED)
class SquaredDistanceOfRowsInAFunction:
    """Two integer or float matrices of one shape. As shown, no root is taken."""

    def cases(rng):
        yield from two_embeddings(rng)

    def probe(result):
        return values_of(result)

    def also_as_dot_products(A, B):
        return tf.einsum("ij,ij->i", A - B, A - B)


def two_batches(rng):
    for batch, vectors in SHAPES:
        shape = batch, vectors, rng.integers(1, 6)
        yield tuple(tf.constant(rng.integers(-5, 10, shape)) for _ in range(2))


@audit(694, reason=TENSOR_ASKED)
class DotProductsAcrossTheBatch:
    """Two integer tensors of one shape (B, N, S)."""

    def cases(rng):
        yield from two_batches(rng)

    def probe(result):
        return values_of(result)

    def also_by_broadcasting(A, B):
        return tf.reduce_sum(A[:, None] * B, axis=-1)


@audit(695, reason=TENSOR_ASKED)
class DotProductsWithinTheBatch:
    """Two integer tensors of one shape (B, N, S)."""

    def cases(rng):
        yield from two_batches(rng)

    def probe(result):
        return values_of(result)

    def also_as_matrix_products(A, B):
        return tf.matmul(A, B, transpose_b=True)


def padded_features(rng):
    """The first row of each group has no zero. In one group it sums to zero, and is no padding."""
    for groups in [(2,), (3,), (1, 2), (2, 2), (2, 4), (3, 1), (3, 3), (2, 1, 2)]:
        rows, width = rng.integers(2, 5, 2)
        shape = *groups, rows, width
        x = rng.choice([-3, -2, -1, -0.5, 0.5, 1, 2, 3, 4], shape)
        x[..., 1:, :][rng.random((*groups, rows - 1, width)) < 0.25] = 0
        x[np.arange(rows) >= rng.integers(1, rows + 1, (*groups, 1))] = 0
        x.reshape(-1, width)[0] = [1 - width] + [1] * (width - 1)
        yield tf.constant(x, tf.float32)


@audit(
    698,
    700,
    reason="the words leave out every zero and the shown output only rows of zeros, "
    "and only the first reading passes",
)
class MeanWithoutPadding:
    """Floats of three or more axes. Rows of zeros are padding, and no column is all zeros."""

    def cases(rng):
        yield from padded_features(rng)

    def probe(result):
        return values_of(result)

    def reference(x):
        real = tf.reduce_any(x != 0, axis=-1, keepdims=True)
        return tf.reduce_sum(x, axis=-2) / tf.math.count_nonzero(real, axis=-2, dtype=x.dtype)

    def also_with_weights(x):
        weights = tf.sign(tf.norm(x, axis=-1))
        return tf.einsum("...r,...rf->...f", tf.linalg.normalize(weights, ord=1, axis=-1)[0], x)

    def sound_without_single_zeros(x):
        return tf.reduce_sum(x, axis=-2) / tf.math.count_nonzero(x, axis=-2, dtype=x.dtype)

    def mistake_counts_the_padding(x):
        return tf.reduce_mean(x, axis=-2)


@audit(699, reason="the checker demands the reference's own rounding errors", atol=1e-4)
class VarianceWithoutZeros:
    """Floats of three or more axes. As shown, each zero is left out. No column is all zeros."""

    def cases(rng):
        yield from padded_features(rng)

    def probe(result):
        return values_of(result)

    def also_with_weights(x):
        _, variance = tf.nn.weighted_moments(x, [len(x.shape) - 2], tf.cast(x != 0, x.dtype))
        return variance
