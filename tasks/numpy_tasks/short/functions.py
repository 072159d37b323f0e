"""Short questions on rounding, clipping, logarithms, angles, complex numbers and divisors."""

import math

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import TINY
from ..number_cases import ARRAY_NAMES, arrays, extreme_pairs, extremes, pairs


@task(category="broadcasting", difficulty=0, train_only=True)
class RoundToDecimals:
    knobs = {"places": [3, 1, 2, 0]}
    names = ARRAY_NAMES

    def ask(places):
        goal = {0: "the nearest whole number", 1: "1 decimal place"}.get(places)
        goal = goal or f"{places} decimal places"
        return [
            f"How do I round every number in `a` to {goal}?",
            f"I want the values of `a` rounded to {goal}.",
        ]

    def example():
        return np.array([1.2346, 0.9871, -2.5552])

    def cases(rng, places):
        # No last digit is 5, because people round a half in different ways.
        digits = rng.integers(1, 9 * 10**places, 4) * 10 + rng.choice([1, 3, 6, 8], 4, False)
        yield digits / 10 ** (places + 1)
        for length in [9, 1, 6, 14]:
            yield rng.uniform(-9, 9, length)

    def stress(rng, places):
        yield from extremes(rng)
        yield np.array([0.499, 0.501, -1.499, -1.501, 9.99]) / 10**places

    def reference(a, places):
        return np.round(a, places) if places else np.round(a)

    def also_by_formatting(a, places):
        return [float(format(v, "." + str(places) + "f")) for v in a]

    def mistake_cuts_the_digits_off(a, places):
        return np.trunc(a * 10**places) / 10**places


@task(category="broadcasting", difficulty=0, train_only=True)
class RoundInOneDirection:
    knobs = {"way": ["towards zero", "down", "up"], "step": [10, 1, 5, 1]}
    names = ARRAY_NAMES

    def ask(way, step):
        goal = "a whole number" if step == 1 else f"a multiple of {step}"
        sample = {"towards zero": 0, "down": -step, "up": 0}[way]
        return [
            f"How do I round each number in `a` {way} to {goal}? -0.5 should give {sample}.",
            f"I need every value of `a` rounded {way} to {goal}, so that -0.5 becomes {sample}.",
        ]

    def example():
        return np.array([12.7, -3.2, 25.0])

    def cases(rng, step):
        yield rng.integers(-30, 60, 4) * step / 10
        for length in [9, 1, 6, 14]:
            yield rng.uniform(-9, 9, length) * step

    def stress(rng, step):
        yield from extremes(rng)
        yield np.array([-2.0001, -2, -1.9999, 0, 2.9999, 3, 3.0001]) * step

    def reference(a, way, step):
        if step == 1:
            return {"towards zero": np.trunc, "down": np.floor, "up": np.ceil}[way](a)
        return {"towards zero": np.trunc, "down": np.floor, "up": np.ceil}[way](a / step) * step

    def also_with_remainders(a, way, step):
        return {"towards zero": a - np.fmod(a, step), "down": a - a % step, "up": a + -a % step}[
            way
        ]

    def mistake_rounds_to_the_nearest(a, step):
        return np.round(a / step) * step


@task(category="broadcasting", difficulty=0, train_only=True)
class ClipToRange:
    knobs = {"low": [-3, 0, 1, 2, -2, None], "high": [7, 3, 4, 5, 6, None]}
    names = ARRAY_NAMES

    def allow(low, high):
        return (low, high) != (None, None)

    def ask(low, high):
        below, above = f"below {low} become {low}", f"above {high} become {high}"
        if low is None:
            limit, changes = f"at most {high}", above
        elif high is None:
            limit, changes = f"at least {low}", below
        else:
            limit, changes = f"between {low} and {high}", f"{below} and those {above}"
        return [
            f"How do I clip the values of `a` so that each is {limit}?",
            f"I want to limit the numbers in `a`, so that those {changes}.",
        ]

    def example():
        return np.array([-5, 2, 9, 4])

    def cases(rng):
        yield rng.permutation([rng.integers(-9, -3), 3, rng.integers(8, 15), rng.integers(0, 8)])
        yield from arrays(rng, high=12)

    def stress(rng):
        yield from extremes(rng)
        yield np.arange(-4.25, 8.5, 0.5)

    def reference(a, low, high):
        return np.clip(a, low, high)

    def also_with_elementwise_extremes(a, low, high):
        raised = a if low is None else np.maximum(a, low)
        return raised if high is None else np.minimum(raised, high)

    def mistake_drops_the_values_outside(a, low, high):
        return a[np.clip(a, low, high) == a]


@task(category="broadcasting", difficulty=0, train_only=True)
class LogarithmsOfValues:
    knobs = {"base": [3, "e", 2, 10]}
    names = ARRAY_NAMES

    def ask(base):
        logarithm = "natural logarithm" if base == "e" else f"base-{base} logarithm"
        return [
            f"How do I take the {logarithm} of each number in `a`?",
            f"All the values in `a` are positive. I need the {logarithm} of each.",
        ]

    def example():
        return np.array([1, 9, 20])

    def cases(rng):
        yield from arrays(rng, low=1, high=20)

    def stress(rng):
        yield 10.0 ** rng.uniform(-15, 15, 6)
        yield np.array([1, 2, 3, 10, 1024, 1000])

    def reference(a, base):
        return {3: np.log(a) / np.log(3), "e": np.log(a), 2: np.log2(a), 10: np.log10(a)}[base]

    def also_one_by_one(a, base):
        return [math.log(v, math.e if base == "e" else base) for v in a]

    def mistake_takes_another_base(a, base):
        return np.log10(a) if base == "e" else np.log(a)


@task(category="broadcasting", difficulty=0, train_only=True)
class ExponentialsOfValues:
    knobs = {"base": [10, "e", 2, "e"]}
    names = ARRAY_NAMES

    def ask(base):
        second = "the exponential of" if base == "e" else f"{base} raised to"
        return [
            f"How do I compute {base} to the power of each number in `a`?",
            f"I need {second} every element of `a`.",
        ]

    def example():
        return np.array([0.0, 1.0, -2.0])

    def cases(rng):
        for values in arrays(rng, low=-2, high=4):
            yield values.astype(float)

    def stress(rng):
        yield rng.uniform(70, 200, 4)
        yield np.array([0.0, -5.0, 1.0, 0.001])

    def reference(a, base):
        return np.exp(a) if base == "e" else base**a

    def also_one_by_one(a, base):
        return [math.pow(math.e if base == "e" else base, v) for v in a]

    def mistake_swaps_base_and_exponent(a, base):
        return a ** (np.e if base == "e" else base)


@task(category="broadcasting", difficulty=0, train_only=True)
class ConvertAngles:
    knobs = {"units": [("turns", "degrees"), ("degrees", "radians"), ("radians", "degrees")]}
    names = {"a": ["x", "angles", "theta", "arr"]}

    def ask(units):
        return [
            f"How do I convert the angles in `a` from {units[0]} to {units[1]}?",
            f"`a` holds angles in {units[0]}, and I need them in {units[1]}.",
        ]

    def example():
        return np.array([0.25, 1.0, -0.5])

    def cases(rng, units):
        yield rng.choice(7, 3, replace=False) * (45 if units[0] == "degrees" else 0.5)
        for angles in arrays(rng):
            yield angles * (60 if units[0] == "degrees" else 1)

    def stress(rng):
        yield from extremes(rng)

    def reference(a, units):
        return {"turns": a * 360, "degrees": np.radians(a), "radians": np.degrees(a)}[units[0]]

    def also_by_a_factor(a, units):
        return {
            "turns": np.degrees(a * math.tau),
            "degrees": a * np.pi / 180,
            "radians": a * 180 / np.pi,
        }[units[0]]

    def mistake_converts_the_other_way(a, units):
        return {"turns": a / 360, "degrees": np.degrees(a), "radians": np.radians(a)}[units[0]]


@task(category="broadcasting", difficulty=0, train_only=True)
class AnglesOfPoints:
    knobs = {"unit": ["degrees", "radians"]}
    names = {"x": ["xs", "dx"], "y": ["ys", "dy"]}

    def ask(unit):
        half = 180 if unit == "degrees" else "pi"
        return [
            f"""What angle does each point (`x`, `y`) make with the positive x-axis? I want {unit},
            above -{half} and up to {half}.""",
            f"""`x` and `y` are the coordinates of some points. I need the polar angle of each, in
            {unit} in the range (-{half}, {half}].""",
        ]

    def example():
        return np.array([1, 0, -1]), np.array([1, 2, -1])

    def cases(rng):
        yield from pairs(rng)

    def stress(rng):
        yield np.array([2, 0, -3, 0, -1, -1]), np.array([0, 4, 0, -5, 1, -1])
        yield rng.uniform(-9, 9, 5) * TINY, rng.uniform(-9, 9, 5) * TINY

    def clear(x, y):
        return ((x != 0) | (y != 0)).all()

    def reference(x, y, unit):
        return np.degrees(np.arctan2(y, x)) if unit == "degrees" else np.arctan2(y, x)

    def also_as_complex_numbers(x, y, unit):
        return np.angle(x + 1j * y, deg=unit == "degrees")

    def mistake_loses_the_quadrant(x, y, unit):
        return np.degrees(np.arctan(y / x)) if unit == "degrees" else np.arctan(y / x)


@task(category="dtypes", difficulty=0, train_only=True)
class PartsOfComplexNumbers:
    knobs = {"wanted": ["conjugate", "real part", "imaginary part", "magnitude"]}
    names = {"z": ["a", "x", "arr", "values"]}

    def ask(wanted):
        return [
            f"How do I get the {wanted} of each complex number in `z`?",
            f"`z` is a complex array. I need the {wanted} of every element.",
        ]

    def example():
        return np.array([3 + 4j, 1 - 2j, -2j])

    def cases(rng):
        for real, imaginary in pairs(rng):
            yield real + 1j * imaginary

    def stress(rng):
        for real, imaginary in extreme_pairs(rng):
            yield real + 1j * imaginary

    def reference(z, wanted):
        return {
            "conjugate": np.conj(z),
            "real part": z.real,
            "imaginary part": z.imag,
            "magnitude": np.abs(z),
        }[wanted]

    def also_by_algebra(z, wanted):
        return {
            "conjugate": 2 * z.real - z,
            "real part": (1j * z).imag,
            "imaginary part": (z / 1j).real,
            "magnitude": np.hypot(z.real, z.imag),
        }[wanted]

    def mistake_mixes_up_the_parts(z, wanted):
        return {
            "conjugate": -z,
            "real part": np.abs(z),
            "imaginary part": z - z.real,
            "magnitude": np.abs(z.real),
        }[wanted]


@task(category="reductions", difficulty=0, train_only=True)
class CommonDivisorOrMultiple:
    knobs = {"divisor": [False, True], "other": [18, None, 12, None, 30]}
    names = ARRAY_NAMES

    def ask(divisor, other):
        wanted = "greatest common divisor" if divisor else "least common multiple"
        of = f"{other} and each number in `a`" if other else "all the numbers in `a`"
        return [f"What is the {wanted} of {of}?", f"I need the {wanted} of {of}. All are positive."]

    def example():
        return np.array([12, 8, 20])

    def cases(rng):
        for length in [3, 6, 1, 2, 5]:
            yield rng.choice(np.arange(1, 10), length, replace=False) * rng.integers(2, 7)

    def stress(rng):
        yield rng.permutation([6, 10, 15]) * 1_000_003
        yield np.array([8, 1, 9, 7, 8, 180])

    def reference(a, divisor, other):
        if other:
            return np.gcd(a, other) if divisor else np.lcm(a, other)
        return np.gcd.reduce(a) if divisor else np.lcm.reduce(a)

    def also_with_python_integers(a, divisor, other):
        common = math.gcd if divisor else math.lcm
        return [common(v, other) for v in a] if other else common(*a)

    def mistake_ignores_the_shared_factors(a, divisor, other):
        if other:
            return np.minimum(a, other) if divisor else a * other
        return a.min() if divisor else a.prod()
