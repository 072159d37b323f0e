"""Turning lists and strings into arrays, and arrays into flat lists."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .assorted import assorted_matrices

NO_OBJECT_ALIAS = "NumPy has removed `np.object`; the built-in `object` takes its place."


@audit(
    317,
    reason="the question turns a 2D list into a NumPy array, and a published case is a 3D list",
    container="ndarray",
    as_published=True,
)
class NestedListToArray:
    """A list of equally long lists of integers, floats or both."""

    def published(test_input):
        return np.reshape(test_input, (len(test_input), -1)).tolist()

    def cases(rng):
        for a in assorted_matrices(rng):
            yield a.tolist()
        yield [rng.integers(0, 9, 3).tolist(), rng.normal(size=3).tolist()]
        yield [[rng.normal()]]

    def also_by_stacking_the_rows(a):
        return np.vstack(a)


@audit(
    340,
    342,
    note=NO_OBJECT_ALIAS,
    as_published=True,
    container="list",
    reason="the question asks for a list",
)
class ElementsInAnyOrder:
    """A matrix of integers or floats, with repeats."""

    def cases(rng):
        yield from assorted_matrices(rng)

    def also_column_by_column(X):
        return [value for column in X.T.tolist() for value in column]


@audit(
    341,
    note=NO_OBJECT_ALIAS,
    as_published=True,
    container="list",
    reason="the question asks for a list",
)
class ElementsInCOrder:
    """A matrix of integers or floats, with repeats."""

    def cases(rng):
        yield from assorted_matrices(rng)

    def also_by_joining_the_rows(X):
        return np.concatenate(list(X)).tolist()


@audit(
    343,
    note=NO_OBJECT_ALIAS,
    as_published=True,
    container="list",
    reason="the question asks for a list",
)
class ElementsInFortranOrder:
    """A matrix of integers or floats, with repeats."""

    def cases(rng):
        yield from assorted_matrices(rng)

    def also_by_ravel(X):
        return X.ravel(order="F").tolist()


@audit(
    344,
    reason="the question asks for an array of integers, and the checker accepts lists and floats",
    note="NumPy has removed the binary mode of `np.fromstring`, which `sep=''` selects.",
    container="ndarray",
    typed=True,
)
class DigitsToArray:
    """A string of one or more decimal digits, which may begin or end with zeros."""

    def cases(rng):
        for base, size in [(2, 9), (10, 1), (10, 2), (2, 70), (10, 25), (10, rng.integers(3, 12))]:
            yield "".join(map(str, rng.integers(0, base, size)))
        yield "".join(map(str, rng.permutation(10)))
        yield f"00{rng.integers(1, 999)}00"
        yield "0" * int(rng.integers(1, 5))

    def checker(result, expected):
        assert result.dtype.kind in "iu", f"dtype {result.dtype}, expected integers"
        assert result.shape == expected.shape, f"shape {result.shape}, expected {expected.shape}"
        assert np.array_equal(result, expected), f"{result}, expected {expected}"
        return True

    def also_from_the_bytes(mystr):
        return np.frombuffer(mystr.encode(), dtype=np.uint8) - ord("0")

    def mistake_gives_a_list(mystr):
        return [int(digit) for digit in mystr]

    def mistake_gives_floats(mystr):
        return np.array([float(digit) for digit in mystr])
