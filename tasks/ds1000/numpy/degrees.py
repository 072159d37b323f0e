"""Trigonometry with angles in degrees."""

import numpy as np

from arraygym.suites.ds1000.audit import audit


def angles_in_degrees(rng):
    yield from [0, 180, 270, -90]
    yield from rng.integers([1, 91, 181, -359, 361], [90, 180, 360, 0, 2000]).tolist()
    yield from rng.uniform([0, -360, 0.001], [360, 0, 0.01]).tolist()


@audit(323, as_published=True)
class SineOfDegrees:
    """A whole or fractional angle of either sign, also beyond a full turn."""

    def cases(rng):
        yield from angles_in_degrees(rng)

    def also_by_turning_the_imaginary_unit(degree):
        return (1j ** (degree / 90)).imag


@audit(324, as_published=True)
class CosineOfDegrees:
    """A whole or fractional angle of either sign, also beyond a full turn."""

    def cases(rng):
        yield from angles_in_degrees(rng)

    def also_by_turning_the_imaginary_unit(degree):
        return (1j ** (degree / 90)).real


@audit(
    325,
    reason="the reference calls a tie degrees where the question says radians, and the checker "
    "accepts a truth value for the integer",
)
class DegreesOrRadians:
    """An integer from 0 to 359. At 0 the two sines are equal."""

    def cases(rng):
        numbers = np.arange(1, 360)
        as_degrees, as_radians = np.sin(np.radians(numbers)), np.sin(numbers)
        lead = as_degrees - as_radians
        larger = np.abs(as_degrees) > np.abs(as_radians)
        yield 0
        for side in (lead > 0, lead < 0):
            yield from numbers[side][np.abs(lead[side]).argsort()[:3]].tolist()
            for size in (larger, ~larger):
                yield int(rng.choice(numbers[side & size]))
            yield int(rng.choice(numbers[side]))

    def reference(number):
        return 0 if np.sin(np.radians(number)) > np.sin(number) else 1

    def checker(result, expected):
        kind = np.asarray(result).dtype
        assert kind.kind in "iu", f"a value of type {kind}, expected an integer"
        assert result == expected, f"{result}, expected {expected}"
        return True

    def also_by_the_difference_of_sines(number):
        angle = number * np.pi / 180
        return int(np.cos((angle + number) / 2) * np.sin((angle - number) / 2) <= 0)

    def mistake_calls_a_tie_degrees(number):
        return int(np.sin(number) > np.sin(np.radians(number)))

    def mistake_gives_a_truth_value(number):
        return np.sin(number) >= np.sin(np.radians(number))


@audit(326, as_published=True)
class DegreesOfSine:
    """A float from -1 to 1, the ends included."""

    def cases(rng):
        yield from [-1.0, 0.0, 0.5]
        yield from rng.uniform([-1, 0, 0.999, -1, 1e-5], [0, 1, 1, -0.999, 1e-4]).tolist()
        yield from rng.uniform(-1, 1, 2).tolist()

    def also_by_the_angle_of_a_complex_number(value):
        return np.angle(complex((1 - value**2) ** 0.5, value), deg=True)
