"""A fraction in its lowest terms."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

REASON = (
    "the question asks for a tuple, and leaves open whether a negative denominator "
    "hands its sign on"
)


def integer_fractions(rng):
    top, bottom = rng.choice([5, 7, 11, 13, 17, 19, 23], 2, replace=False).tolist()
    common = int(rng.choice([4, 12, 18, 30, 72]))
    for top_sign, bottom_sign in [(1, 1), (-1, 1), (1, -1), (-1, -1)]:
        yield top_sign * top * common, bottom_sign * bottom * common
    yield from [(top, bottom), (0, bottom), (top * common, common), (common, bottom * common)]
    yield from [(common, common), (top, 1)]
    # Neighbours have no common factor, and no float or bounded denominator gives their ratio.
    large, factor = rng.integers([10**9, 10**4], [10**10, 10**5]).tolist()
    yield large * factor, (large + 1) * factor


@audit(331, 332, reason=REASON, container="tuple", as_published=True)
class LowestTerms:
    """Two integers of either sign and up to 15 digits. The denominator is not zero."""

    def cases(rng):
        yield from integer_fractions(rng)

    def also_by_euclid(numerator, denominator):
        common, rest = abs(numerator), abs(denominator)
        while rest:
            common, rest = rest, common % rest
        return numerator // common, denominator // common

    def sound_the_denominator_is_made_positive(numerator, denominator):
        from fractions import Fraction

        return Fraction(numerator, denominator).as_integer_ratio()


@audit(333, reason=REASON, container="tuple", as_published=True)
class LowestTermsOrNan:
    """Two integers of either sign and up to 15 digits. Either or both may be zero."""

    def cases(rng):
        yield from integer_fractions(rng)
        yield from [(0, 0), (int(rng.integers(1, 99)), 0), (int(rng.integers(-99, 0)), 0)]

    def also_by_euclid(numerator, denominator):
        common, rest = abs(numerator), abs(denominator)
        while rest:
            common, rest = rest, common % rest
        return (numerator // common, denominator // common) if denominator else (np.nan, np.nan)

    def sound_the_denominator_is_made_positive(numerator, denominator):
        from fractions import Fraction

        if not denominator:
            return np.nan, np.nan
        return Fraction(numerator, denominator).as_integer_ratio()
