"""Short questions on arithmetic, element by element."""

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import TINY, huge
from ..number_cases import ARRAY_NAMES, PAIR_NAMES, arrays, extreme_pairs, extremes, pairs


@task(category="broadcasting", difficulty=0, train_only=True)
class AbsoluteValues:
    names = ARRAY_NAMES

    def ask():
        return [
            "How do I get the absolute value of every number in `a`?",
            "I want the absolute values of the array `a`.",
        ]

    def example():
        return np.array([3, -1, -4, 2])

    def cases(rng):
        yield from arrays(rng)

    def stress(rng):
        yield from extremes(rng)

    def reference(a):
        return np.abs(a)

    def also_by_mirroring(a):
        return np.maximum(a, -a)

    def mistake_flips_every_sign(a):
        return -a


@task(category="broadcasting", difficulty=0, train_only=True)
class SquareRoots:
    names = ARRAY_NAMES

    def ask():
        return [
            "How do I take the square root of each number in `a`?",
            "The array `a` has no negative numbers. I need their square roots.",
        ]

    def example():
        return np.array([4, 9, 1, 25])

    def cases(rng):
        yield rng.choice(10, 4, replace=False) ** 2
        yield from arrays(rng, low=0, high=50)

    def stress(rng):
        for values in extremes(rng):
            yield np.abs(values)

    def reference(a):
        return np.sqrt(a)

    def also_as_a_power(a):
        return a**0.5

    def mistake_drops_the_fraction(a):
        return np.sqrt(a).astype(int)


@task(category="broadcasting", difficulty=0, train_only=True)
class CombineElementwise:
    knobs = {"wanted": ["average", "sum", "difference", "product", "quotient"]}
    names = PAIR_NAMES

    def ask(wanted):
        action = {
            "average": "average `a` and `b`",
            "sum": "add `a` and `b`",
            "difference": "subtract `b` from `a`",
            "product": "multiply `a` by `b`",
            "quotient": "divide `a` by `b`",
        }[wanted]
        return [
            f"How do I {action}, element by element?",
            f"I have two arrays of the same length, and want to {action} elementwise.",
        ]

    def example():
        return np.array([6, 2, 9]), np.array([3, 4, 1])

    def cases(rng):
        yield from pairs(rng, low=1)

    def stress(rng):
        for first, second in extreme_pairs(rng):
            yield first, np.where(second == 0, 3, second)

    def reference(a, b, wanted):
        return {
            "average": (a + b) / 2,
            "sum": a + b,
            "difference": a - b,
            "product": a * b,
            "quotient": a / b,
        }[wanted]

    def also_on_a_stack(a, b, wanted):
        both = np.stack([a, b]).astype(float)
        return {
            "average": both.mean(axis=0),
            "sum": both.sum(axis=0),
            "difference": np.subtract.reduce(both),
            "product": both.prod(axis=0),
            "quotient": np.divide.reduce(both),
        }[wanted]

    def mistake_confuses_the_operation(a, b, wanted):
        return {
            "average": np.mean([a, b]),
            "sum": np.concatenate([a, b]),
            "difference": b - a,
            "product": a @ b,
            "quotient": a // b,
        }[wanted]


@task(category="broadcasting", difficulty=0, train_only=True)
class ScaleAndShift:
    knobs = {"factor": [7, 2, 3, 5, 10, 0.5], "shift": [4, 0, 1, 0, 10]}
    names = ARRAY_NAMES

    def ask(factor, shift):
        then = f" and then add {shift}" if shift else ""
        return [
            f"How do I multiply every element of `a` by {factor}{then}?",
            f"I want to multiply each number in `a` by {factor}{then}.",
        ]

    def example():
        return np.array([1, 5, -2])

    def cases(rng):
        yield from arrays(rng)

    def stress(rng):
        yield from extremes(rng)

    def reference(a, factor, shift):
        return a * factor + shift if shift else a * factor

    def also_as_a_polynomial(a, factor, shift):
        return np.polyval([factor, shift], a)

    def mistake_adds_first(a, factor, shift):
        return (a + shift) * factor if shift else NotImplemented

    def mistake_repeats_the_array(a, factor):
        return list(a) * factor


@task(category="broadcasting", difficulty=0, train_only=True)
class RemaindersAfterDivision:
    knobs = {"divisor": [6, 2, 3, 4, 5, 7, 10]}
    names = ARRAY_NAMES

    def ask(divisor):
        return [
            f"""What is the remainder of each integer in `a` when divided by {divisor}? A remainder
            is never negative.""",
            f"I need every integer in `a` modulo {divisor}, from 0 to {divisor - 1}.",
        ]

    def example():
        return np.array([7, 12, 3, 20])

    def cases(rng):
        yield rng.integers(1, 30, 4)
        for length in [9, 1, 6, 14]:
            yield rng.integers(-50, 100, length)

    def stress(rng):
        yield huge(rng, 5)
        yield np.arange(-12, 13)

    def reference(a, divisor):
        return a % divisor

    def also_from_the_quotient(a, divisor):
        return a - a // divisor * divisor

    def mistake_keeps_the_sign(a, divisor):
        return np.fmod(a, divisor)


@task(category="broadcasting", difficulty=0, train_only=True)
class LargerOrSmallerOfPairs:
    knobs = {"wanted": ["absolute difference", "larger value", "smaller value"]}
    names = PAIR_NAMES

    def ask(wanted):
        return [
            f"`a` and `b` have the same length. How do I get the {wanted} at each position?",
            f"Compare `a` and `b` element by element, and give me the {wanted} of each pair.",
        ]

    def example():
        return np.array([1, 8, 3]), np.array([4, 2, 7])

    def cases(rng):
        yield from pairs(rng)

    def stress(rng):
        yield from extreme_pairs(rng)

    def reference(a, b, wanted):
        return {
            "absolute difference": np.abs(a - b),
            "larger value": np.maximum(a, b),
            "smaller value": np.minimum(a, b),
        }[wanted]

    def also_on_a_stack(a, b, wanted):
        reduce = {"absolute difference": np.ptp, "larger value": np.max, "smaller value": np.min}[
            wanted
        ]
        return reduce([a, b], axis=0)

    def mistake_reduces_to_one_number(a, b, wanted):
        return {
            "absolute difference": np.abs(a - b).sum(),
            "larger value": np.max([a, b]),
            "smaller value": np.min([a, b]),
        }[wanted]


@task(category="broadcasting", difficulty=0, train_only=True)
class DivideOrFill:
    knobs = {"fill": [2, 0, 1, -1]}
    names = PAIR_NAMES

    def ask(fill):
        return [
            f"How do I divide `a` by `b` elementwise, and get {fill} wherever `b` is zero?",
            f"I need `a / b`, but with {fill} in the places where `b` is 0.",
        ]

    def example():
        return np.array([6, 5, 1]), np.array([3, 0, 2])

    def cases(rng):
        for first, second in pairs(rng, low=1, least=2):
            second[rng.integers(len(second))] = 0
            yield first, second

    def stress(rng):
        yield np.array([0, 0, -4, 3, 5, -7]), np.array([0, 2, 0, -1, 1, -2])
        yield rng.uniform(-9, 9, 3), np.array([TINY, -TINY, 0.5])

    def reference(a, b, fill):
        return np.divide(a, b, out=np.full(len(a), fill, dtype=float), where=b != 0)

    def also_one_by_one(a, b, fill):
        return [a[i] / b[i] if b[i] else fill for i in range(len(a))]

    def mistake_mends_only_nan(a, b, fill):
        return np.nan_to_num(a / b, nan=fill)


@task(category="broadcasting", difficulty=0, train_only=True)
class SignsOfValues:
    names = ARRAY_NAMES

    def ask():
        return [
            "How do I get the sign of each number in `a`, as -1, 0 or 1?",
            "Turn the positive numbers of `a` into 1 and the negative ones into -1. Zeros stay 0.",
        ]

    def example():
        return np.array([4, -2, 0, 7])

    def cases(rng):
        yield from arrays(rng, low=-3, high=3)

    def stress(rng):
        yield from extremes(rng)
        yield np.array([TINY, 0, -TINY])

    def reference(a):
        return np.sign(a)

    def also_by_comparing(a):
        return (a > 0).astype(int) - (a < 0)

    def mistake_counts_zero_as_negative(a):
        return np.where(a > 0, 1, -1)
