"""Making an array: as a deep copy, from its printed form, or empty."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .cutting_and_inserting import distinct_values

A_LIST = "the checker accepts a list, where the question asks for a NumPy array"


def has_shape(result, shape):
    assert result.shape == shape, f"shape {result.shape}, expected {shape}"
    return True


@audit(
    367,
    reason="the checker accepts the original for a copy",
    note="`array_of_arrays` was built with `dtype=object`, as current NumPy requires.",
    after="for part in test_input[1]:\n    part += 1\nresult = [result, test_input[1]]",
)
class DeepCopy:
    """An object array of two or more integer or float matrices of different heights, and their
    shapes."""

    def cases(rng):
        for kind, count in enumerate([2, 3, 4, 5, 2, 3, 6, 3]):
            heights = rng.permutation(6)[:count] + 1
            pairs = [(int(height), int(rng.integers(1, 5))) for height in heights]
            parts = [distinct_values(rng, pair, kind % 3) for pair in pairs]
            yield pairs, np.array(parts, dtype=object)

    def checker(result, expected, array_of_arrays):
        """The original was raised by one after the solution ran. A copy has not followed."""
        for copied, original, wanted in zip(*result, array_of_arrays, strict=True):
            assert np.array_equal(original, wanted + 1), "the original was changed"
            assert not np.array_equal(copied, original), "the result shares the original's memory"
            assert np.array_equal(copied, wanted), "the values differ from the original's"
        return True

    def also_part_by_part(array_of_arrays):
        return np.array([part.copy() for part in array_of_arrays], dtype=object)

    def mistake_copies_only_the_outer_array(array_of_arrays):
        return array_of_arrays.copy()

    def mistake_builds_the_example_again(pairs):
        return [np.arange(a * b).reshape(a, b) for a, b in pairs]


@audit(394, as_published=True, container="ndarray", reason="the question asks for a NumPy array")
class ArrayFromText:
    """A 2-D array of finite numbers as NumPy prints it, on one line, with commas between rows."""

    def cases(rng):
        for shape in [(2, 2), (1, 4), (3, 1), (4, 3)]:
            values = rng.uniform(0.1, 9, shape)
            values[-1, -1] *= -1
            rows = ("[" + " ".join(f"{value: .4f}" for value in row) + "]" for row in values)
            yield "[" + ", ".join(rows) + "]"
        printed = [rng.normal(0, 300, (2, 5)), rng.integers(-99, 99, (3, 4))]
        printed += [rng.normal(size=(3, 2)) * [1e-9, 1e12], rng.normal(size=(1, 1))]
        printed.append(rng.permutation([1, 0.5, -2.25, 30, 0, -0.125]).reshape(2, 3))
        for a in printed:
            yield np.array2string(a, max_line_width=999).replace("\n", ",")

    def also_by_splitting(string):
        rows = [row.strip(" []").split() for row in string.split(",")]
        return np.array(rows, dtype=float)


@audit(400, reason=A_LIST, container="ndarray", typed=True)
class EmptyVector:
    """There is no input."""

    def checker(result, expected):
        return has_shape(result, expected.shape)

    def also_as_no_zeros():
        return np.zeros(0, dtype=int)

    def mistake_gives_a_list():
        return []


@audit(401, reason=A_LIST, container="ndarray", typed=True)
class ThreeEmptyRows:
    """There is no input."""

    def checker(result, expected):
        return has_shape(result, expected.shape)

    def also_as_no_zeros():
        return np.zeros((3, 0), dtype=int)

    def mistake_gives_a_list():
        return [[], [], []]
