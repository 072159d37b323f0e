"""Random tensors under a given seed. Each way of drawing them gives other numbers."""

import tensorflow as tf

from arraygym.suites.ds1000.audit import audit

from .tensors import values_of

ONE_WAY = "only one of several sound ways to draw under the seed passes"


@audit(
    701,
    reason="only the numbers drawn inside a `tf.function` pass, and only as a tensor",
    note="Keep the seed of the first program.",
    after="",
    atol=0.02,
)
class WithoutASession:
    """No input: the sum of the product of two normal matrices, drawn under the seed 10."""

    def also_as_one_contraction():
        def total():
            A = tf.random.normal([100, 100])
            B = tf.random.normal([100, 100])
            return tf.einsum("ij,jk->", A, B)

        tf.random.set_seed(10)
        return tf.function(total)()

    def sound_eagerly():
        tf.random.set_seed(10)
        A = tf.random.normal([100, 100])
        B = tf.random.normal([100, 100])
        return tf.reduce_sum(A @ B)

    def sound_in_a_graph():
        with tf.Graph().as_default(), tf.compat.v1.Session() as session:
            tf.random.set_seed(10)
            A = tf.random.normal([100, 100])
            B = tf.random.normal([100, 100])
            total = session.run(tf.reduce_sum(A @ B))
        return total


@audit(707, 709, reason=ONE_WAY)
class TenDraws:
    """No input, since the question fixes the seed at 10."""

    def probe(result):
        return values_of(result)

    def also_with_an_offset(seed_x):
        tf.random.set_seed(seed_x)
        return 1 + tf.random.uniform([10], maxval=4, dtype=tf.int32)

    def sound_in_64_bits(seed_x):
        tf.random.set_seed(seed_x)
        return tf.random.uniform([10], 1, 5, tf.int64)

    def sound_with_the_operation_seeded_too(seed_x):
        tf.random.set_seed(seed_x)
        return tf.random.uniform([10], 1, 5, tf.int32, seed=seed_x)

    def sound_from_floats(seed_x):
        tf.random.set_seed(seed_x)
        return tf.cast(tf.random.uniform([10], 1, 5), tf.int32)

    def sound_as_categories(seed_x):
        tf.random.set_seed(seed_x)
        return 1 + tf.random.categorical(tf.zeros([1, 4]), 10)[0]

    def mistake_never_draws_the_largest(seed_x):
        tf.random.set_seed(seed_x)
        return tf.random.uniform([10], 1, 4, tf.int32)


@audit(708, reason=ONE_WAY)
class ManyDrawsUnderAnySeed:
    """A seed that is a positive integer."""

    def cases(rng):
        yield from rng.integers(1, 10_000, 8).tolist()

    def probe(result):
        return values_of(result)

    def also_with_an_offset(seed_x):
        tf.random.set_seed(seed_x)
        return 2 + tf.random.uniform([114], maxval=4, dtype=tf.int32)

    def sound_in_64_bits(seed_x):
        tf.random.set_seed(seed_x)
        return tf.random.uniform([114], 2, 6, tf.int64)

    def sound_with_the_operation_seeded_too(seed_x):
        tf.random.set_seed(seed_x)
        return tf.random.uniform([114], 2, 6, tf.int32, seed=seed_x)

    def sound_from_floats(seed_x):
        tf.random.set_seed(seed_x)
        return tf.cast(tf.random.uniform([114], 2, 6), tf.int32)

    def sound_as_categories(seed_x):
        tf.random.set_seed(seed_x)
        return 2 + tf.random.categorical(tf.zeros([1, 4]), 114)[0]

    def mistake_never_draws_the_largest(seed_x):
        tf.random.set_seed(seed_x)
        return tf.random.uniform([114], 2, 5, tf.int32)
