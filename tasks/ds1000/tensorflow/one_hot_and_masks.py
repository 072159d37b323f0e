"""Rows of 0s and 1s, from labels and from lengths."""

import tensorflow as tf

from arraygym.suites.ds1000.audit import audit

from .tensors import values_of

INT32_ASKED = "an int32 tensor is asked for, and the values alone do not tell it from another type"
FOUR_ROWS = "the reference works only for four lengths"


def class_labels(rng):
    yield rng.permutation(10).tolist()
    yield [int(rng.integers(0, 5))] * 3
    for count in [1, 2, 4, 5, 7, 12]:
        yield rng.integers(0, 10, count).tolist()


@audit(668, 671, reason=INT32_ASKED)
class OneHot:
    """A list of one or more labels from 0 to 9."""

    def cases(rng):
        yield from class_labels(rng)

    def probe(result):
        return values_of(result, tf.int32)

    def also_as_rows_of_the_identity(labels):
        return tf.gather(tf.eye(10, dtype=tf.int32), labels)


@audit(669, reason=INT32_ASKED)
class OneCold:
    """A list of one or more labels from 0 to 9."""

    def cases(rng):
        yield from class_labels(rng)

    def probe(result):
        return values_of(result, tf.int32)

    def also_as_rows_of_the_identity(labels):
        return 1 - tf.gather(tf.eye(10, dtype=tf.int32), labels)


@audit(670, reason=INT32_ASKED)
class OneHotFromTheRight:
    """A list of one or more labels from 0 to 9."""

    def cases(rng):
        yield from class_labels(rng)

    def probe(result):
        return values_of(result, tf.int32)

    def also_as_rows_of_the_identity(labels):
        return tf.gather(tf.eye(10, dtype=tf.int32)[::-1], labels)


@audit(672, reason=INT32_ASKED)
class OneColdFromTheRight:
    """A list of one or more labels from 0 to 9."""

    def cases(rng):
        yield from class_labels(rng)

    def probe(result):
        return values_of(result, tf.int32)

    def also_as_rows_of_the_identity(labels):
        return 1 - tf.gather(tf.eye(10, dtype=tf.int32)[::-1], labels)


def lengths_up_to_eight(rng):
    yield rng.permutation(9).tolist()
    yield rng.integers(1, 4, 3).tolist()
    for count in [1, 2, 4, 5, 8, 11]:
        yield rng.integers(0, 9, count).tolist()


@audit(
    675,
    678,
    reason=FOUR_ROWS,
    note="The shown tensor says which of the two values the lengths count.",
)
class OnesFirst:
    """A list of one or more lengths from 0 to 8, which count the leading 1s as shown."""

    def cases(rng):
        yield from lengths_up_to_eight(rng)

    def probe(result):
        return values_of(result)

    def reference(lengths):
        return tf.sequence_mask(lengths, 8, tf.int32)

    def also_from_lists(lengths):
        return tf.constant([[1] * n + [0] * (8 - n) for n in lengths])


@audit(676, reason=FOUR_ROWS)
class ZerosFirst:
    """A list of one or more lengths from 0 to 8."""

    def cases(rng):
        yield from lengths_up_to_eight(rng)

    def probe(result):
        return values_of(result)

    def reference(lengths):
        return 1 - tf.sequence_mask(lengths, 8, tf.int32)

    def also_from_lists(lengths):
        return tf.constant([[0] * n + [1] * (8 - n) for n in lengths])


@audit(677, reason=FOUR_ROWS)
class OnesLast:
    """A list of one or more lengths from 0 to 8."""

    def cases(rng):
        yield from lengths_up_to_eight(rng)

    def probe(result):
        return values_of(result)

    def reference(lengths):
        return tf.sequence_mask(lengths, 8, tf.float32)[:, ::-1]

    def also_from_lists(lengths):
        return tf.constant([[0] * (8 - n) + [1] * n for n in lengths])


@audit(679, reason=FOUR_ROWS)
class ZerosLast:
    """A list of one or more lengths from 0 to 8."""

    def cases(rng):
        yield from lengths_up_to_eight(rng)

    def probe(result):
        return values_of(result)

    def reference(lengths):
        return 1 - tf.sequence_mask(lengths, 8, tf.float32)[:, ::-1]

    def also_from_lists(lengths):
        return tf.constant([[1] * (8 - n) + [0] * n for n in lengths])
