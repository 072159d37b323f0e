"""A clamp whose derivative is continuous."""

import math

import numpy as np

from arraygym.suites.ds1000.audit import audit

REASON = "the signature is not stated, and the reference is no clamp unless the bounds are 0 and 1"

# A function may also leave out the inputs that it reads from the set-up.
CALL = """\
import inspect
given = dict(zip(["x", "x_min", "x_max", "N"], test_input))
first, *others = inspect.signature(smoothclamp).parameters.values()
if first.kind != first.VAR_POSITIONAL and all(other.name in given for other in others):
    result = smoothclamp(given["x"], **{other.name: given[other.name] for other in others})
else:
    result = smoothclamp(*test_input)"""


def points_and_bounds(rng):
    low, width = int(rng.integers(2, 9)), int(rng.integers(3, 9))
    yield float(rng.uniform(0.55, 0.7)), 0, 1
    for x in (low - 1, low, low + 1, low + width, low + width + 0.5):
        yield x, low, low + width
    yield float(rng.uniform(-3.5, -2.5)), -low - 4, -1
    for share in (-3, 0.04, 0.3, 0.62, 0.95, 4):
        low, width = float(rng.uniform(-200, 50)), float(rng.uniform(100, 300))
        yield low + share * width, low, low + width
    low = float(rng.uniform(0.1, 0.5))
    yield low + 0.08, low, low + 0.2


@audit(
    420,
    after=CALL,
    reason=REASON,
    note="It will be called as `smoothclamp(x, x_min, x_max)`, with numbers. "
    "Use the polynomial that the question suggests.",
    as_published=True,
)
class CubicClamp:
    """A number below, on, between or above two bounds `x_min < x_max`."""

    def cases(rng):
        yield from points_and_bounds(rng)

    def reference():
        def smoothclamp(x, x_min, x_max):
            t = np.clip((x - x_min) / (x_max - x_min), 0, 1)
            return x_min + (x_max - x_min) * (3 * t**2 - 2 * t**3)

        return smoothclamp

    def also_by_blending_the_bounds_of_the_set_up(x_min, x_max):
        def smoothclamp(x):
            t = np.interp(x, [x_min, x_max], [0, 1])
            return x_min * (1 - t) ** 2 * (1 + 2 * t) + x_max * t**2 * (3 - 2 * t)

        return smoothclamp

    def mistake_stays_between_0_and_1():
        def smoothclamp(x, x_min, x_max):
            t = np.clip((x - x_min) / (x_max - x_min), 0, 1)
            return 3 * t**2 - 2 * t**3

        return smoothclamp


@audit(
    421,
    after=CALL,
    reason=REASON,
    note="It will be called as `smoothclamp(x, x_min, x_max, N)`, with numbers. "
    "The smoothstep of order 1 is the cubic one.",
    as_published=True,
)
class SmoothstepClamp:
    """A number below, on, between or above two bounds `x_min < x_max`, and an order of 1 to 8."""

    def cases(rng):
        orders = [1, *rng.integers(1, 9, 7).tolist(), 1, 2, 7, 1, 4, 3]
        for point, order in zip(points_and_bounds(rng), orders, strict=True):
            yield *point, order

    def reference():
        def smoothclamp(x, x_min, x_max, N):
            t = np.clip((x - x_min) / (x_max - x_min), 0, 1)
            degree = 2 * N + 1
            terms = [math.comb(degree, k) * t ** (degree - k) * (1 - t) ** k for k in range(N + 1)]
            return x_min + (x_max - x_min) * sum(terms)

        return smoothclamp

    def also_by_integrating_with_the_bounds_of_the_set_up(x_min, x_max):
        def smoothclamp(x, N):
            rise = (np.polynomial.Polynomial([1, 0, -1]) ** N).integ()
            place = np.interp(x, [x_min, x_max], [-1, 1])
            return (x_min + x_max + (x_max - x_min) * rise(place) / rise(1)) / 2

        return smoothclamp

    def mistake_ignores_the_order():
        def smoothclamp(x, x_min, x_max, N):
            t = np.clip((x - x_min) / (x_max - x_min), 0, 1)
            return x_min + (x_max - x_min) * (3 * t**2 - 2 * t**3)

        return smoothclamp

    def mistake_stays_between_0_and_1():
        def smoothclamp(x, x_min, x_max, N):
            rise = (np.polynomial.Polynomial([1, 0, -1]) ** N).integ()
            return (1 + rise(np.interp(x, [x_min, x_max], [-1, 1])) / rise(1)) / 2

        return smoothclamp
