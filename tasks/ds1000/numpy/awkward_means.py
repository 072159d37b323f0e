"""Means that `np.mean` does not give: of numbers held as text, and of complex infinities."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

OTHER_LIST = "in a hidden case `A` is not the list of the strings of `NA`, as it is in the prompt"


def numerals(rng):
    for size in [2, 3, 7, 30]:
        yield [f"{value:.2f}" for value in rng.uniform(1, 200, size)]
    yield [str(value) for value in rng.normal(-3, 4, 6)]
    yield [str(value) for value in rng.integers(1, 5000, 5)]
    yield [f"{value:.3e}" for value in rng.uniform(1e-9, 1e-7, 3)]
    yield [f"{value:.1f}" for value in rng.uniform(1e9, 1e12, 4)]


def numerals_with(rng, *infinities):
    for text in numerals(rng):
        yield text
    for infinity in infinities:
        text = [f"{value:.2f}" for value in rng.normal(0, 50, rng.integers(2, 7))]
        yield [*text, infinity]
        yield [*text, infinity, text[0], infinity, text[1]]


def list_and_array(text):
    return list(map(str, text)), np.asarray(text)


@audit(459, reason=OTHER_LIST, as_published=True)
class MeanOfText:
    """Several finite numbers as strings, both in a list and in an array."""

    def cases(rng):
        yield from map(list_and_array, numerals(rng))

    def published(test_input):
        return list_and_array(test_input[1])

    def also_from_the_list(A):
        return sum(map(float, A)) / len(A)


@audit(460, reason=OTHER_LIST, as_published=True)
class MeanOfTextWithInfinity:
    """Numbers as strings, in a list and in an array. Some may be infinite, all of one sign."""

    def cases(rng):
        yield from map(list_and_array, numerals_with(rng, "inf", "-inf"))

    def published(test_input):
        return list_and_array(test_input[1])

    def also_from_the_list(A):
        return sum(map(float, A)) / len(A)


@audit(461, reason=OTHER_LIST, as_published=True)
class MeanOfTextWithNumpyInfinity:
    """Numbers as strings, in a list and in an array. Any number of them may be 'np.inf'."""

    def cases(rng):
        yield from map(list_and_array, numerals_with(rng, "np.inf"))

    def published(test_input):
        return list_and_array(test_input[1])

    def also_from_the_list(A):
        return sum(np.inf if text == "np.inf" else float(text) for text in A) / len(A)


@audit(469, 470, reason="beside an infinite real part, the checker allows no rounding error")
class ComplexMean:
    """A complex vector. Any of its real parts may be infinite, all with one sign."""

    def cases(rng):
        for size, scale in [(1, 1), (2, 1e-6), (5, 1e6), (12, 1)]:
            yield (rng.normal(size=size) + 1j * rng.normal(size=size)) * scale
        for size, infinite in [(1, 1), (4, 1), (7, 1), (9, 3), (6, 2), (30, 1)]:
            a = rng.normal(size=size) + 1j * rng.normal(size=size)
            a.real[rng.permutation(size)[:infinite]] = np.inf if size % 2 else -np.inf
            yield a

    def checker(result, expected):
        assert np.ndim(result) == 0, f"shape {np.shape(result)}, expected one number"
        parts = [result.real, result.imag], [expected.real, expected.imag]
        assert np.allclose(*parts, rtol=1e-7, atol=1e-15), f"{result}, expected {expected}"
        return True

    def also_part_by_part(a):
        return complex((a.real / a.size).sum(), (a.imag / a.size).sum())

    def mistake_drops_the_imaginary_part(a):
        return a.real.mean()
