"""Pairs of elements, axes of length one, and elements by their positions."""

import numpy as np
import tensorflow as tf

from arraygym.suites.ds1000.audit import audit

from .tensors import TENSOR_ASKED, integers, values_of

SHAPES = [(1, 3), (2, 2), (3, 1), (3, 3), (2, 5), (4, 3), (6, 4), (5, 7)]
TWELVE_PAIRS = "a flat list of pairs passes only where there are twelve"
PRODUCT_ORDER = "Keep the order in which `product` gives the pairs."


def two_vectors(rng):
    for first, second in SHAPES:
        yield integers(rng, first), integers(rng, second)


@audit(680, reason=TWELVE_PAIRS, note=PRODUCT_ORDER, after="")
class CartesianProduct:
    """Two integer vectors, unsorted and with repeats. The pairs may form a list or a grid."""

    def cases(rng):
        yield from two_vectors(rng)

    def probe(result):
        return values_of(result)

    def reference(a, b):
        return tf.stack([tf.repeat(a, len(b)), tf.tile(b, [len(a)])], axis=1)

    def also_pair_by_pair(a, b):
        return tf.constant([(first, second) for first in a.numpy() for second in b.numpy()])

    def sound_as_a_grid(a, b):
        return tf.stack(tf.meshgrid(a, b, indexing="ij"), axis=-1)


@audit(681, reason=TWELVE_PAIRS, note=PRODUCT_ORDER, after="result = f(a, b)")
class CartesianProductInAFunction:
    """Two integer vectors, unsorted and with repeats. The pairs may form a list or a grid."""

    def cases(rng):
        yield from two_vectors(rng)

    def probe(result):
        return values_of(result)

    def reference(a, b):
        return tf.stack([tf.repeat(a, len(b)), tf.tile(b, [len(a)])], axis=1)

    def also_pair_by_pair(a, b):
        return tf.constant([(first, second) for first in a.numpy() for second in b.numpy()])

    def sound_as_a_grid(a, b):
        return tf.stack(tf.meshgrid(a, b, indexing="ij"), axis=-1)


OTHER_SHAPE = "the inputs have other shapes than the question's, so reshaping to that one fails"


def made_from_a_seed(shape):
    """A tensor of the question's shape takes 20 MB, so a case is only its seed.

    The product of a column and a row writes those bytes once, and draws few numbers.
    A namespace that defines a function is a cycle, and keeps its tensors until it is collected.
    """
    factors = (*shape[:-1], 1), shape[-1]
    return (
        "import gc\nimport tensorflow as tf\nimport numpy as np\ngc.collect()\n"
        f"a = tf.multiply(*map(np.random.default_rng(test_input).random, {factors}))"
    )


def shape_and_sample(result):
    """The sample is taken first, since `values_of` would copy the whole tensor."""
    sample = values_of(tf.reshape(result, [-1])[::997] if tf.is_tensor(result) else result)
    return {"shape": str(tuple(result.shape)), "every 997th value": sample}


@audit(682, reason=OTHER_SHAPE, before=made_from_a_seed((50, 100, 1, 512)))
class DropAnAxis:
    """Floats of shape (50, 100, 1, 512)."""

    def cases(rng):
        yield from rng.integers(0, 2**31, 8).tolist()

    def published(test_input):
        return test_input.numpy().size

    def probe(result):
        return shape_and_sample(result)

    def also_by_reshaping(a):
        return tf.reshape(a, (50, 100, 512))


@audit(683, reason=OTHER_SHAPE, before=made_from_a_seed((50, 100, 512)))
class AddAnAxis:
    """Floats of shape (50, 100, 512)."""

    def cases(rng):
        yield from rng.integers(0, 2**31, 8).tolist()

    def published(test_input):
        return test_input.numpy().size

    def probe(result):
        return shape_and_sample(result)

    def also_by_reshaping(a):
        return tf.reshape(a, (50, 100, 1, 512))


@audit(684, reason=OTHER_SHAPE, before=made_from_a_seed((50, 100, 512)))
class AddTwoAxes:
    """Floats of shape (50, 100, 512)."""

    def cases(rng):
        yield from rng.integers(0, 2**31, 8).tolist()

    def published(test_input):
        return test_input.numpy().size

    def probe(result):
        return shape_and_sample(result)

    def also_by_reshaping(a):
        return tf.reshape(a, (1, 50, 100, 1, 512))


def matrices_with_positions(rng):
    for shape, count in zip(SHAPES, [2, 2, 1, 3, 6, 2, 4, 5], strict=True):
        rows, columns = (tf.constant(rng.integers(0, size, count), tf.int32) for size in shape)
        yield integers(rng, *shape), rows, columns


@audit(691, 693, reason="the reference reads each vector of positions as one pair")
class ElementsAtPairs:
    """An integer matrix, and valid rows and columns of one or more elements, with repeats."""

    def cases(rng):
        yield from matrices_with_positions(rng)

    def probe(result):
        return values_of(result)

    def reference(x, y, z):
        return tf.gather_nd(x, tf.stack([y, z], axis=1))

    def also_rows_first(x, y, z):
        return tf.gather(tf.gather(x, y), z, batch_dims=1)

    def mistake_reads_each_vector_as_a_pair(x, y, z):
        return tf.gather_nd(x, [y, z])


@audit(692, reason=TENSOR_ASKED)
class ElementsAtRowsAndColumns:
    """An integer matrix, and valid rows and columns of one or more elements, with repeats."""

    def cases(rng):
        yield from matrices_with_positions(rng)

    def probe(result):
        return values_of(result)

    def also_rows_first(x, row, col):
        return tf.gather(tf.gather(x, row), col, batch_dims=1)


def distinct_scores(rng):
    """In some, all are negative."""
    for shape, share in zip(SHAPES, [0.5, 1, 0.5, 0] * 2, strict=True):
        size = np.prod(shape)
        yield tf.constant(rng.permutation(size).reshape(shape) / size - share, tf.float32)


@audit(702, 704, reason=TENSOR_ASKED)
class HighestOfEachRow:
    """A float matrix without ties."""

    def cases(rng):
        yield from distinct_scores(rng)

    def probe(result):
        return values_of(result)

    def also_by_sorting(a):
        return tf.argsort(a)[:, -1]


@audit(703, reason=TENSOR_ASKED)
class HighestOfEachColumn:
    """A float matrix without ties."""

    def cases(rng):
        yield from distinct_scores(rng)

    def probe(result):
        return values_of(result)

    def also_by_sorting(a):
        return tf.argsort(a, axis=0)[-1]


@audit(705, reason=TENSOR_ASKED)
class LowestOfEachColumn:
    """A float matrix without ties."""

    def cases(rng):
        yield from distinct_scores(rng)

    def probe(result):
        return values_of(result)

    def also_by_sorting(a):
        return tf.argsort(a, axis=0)[0]
