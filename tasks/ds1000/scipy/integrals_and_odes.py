"""Definite and rolling integrals, and a decay that is driven by an input."""

import numpy as np
import pandas as pd
from scipy import integrate, special

from arraygym.suites.ds1000.audit import audit


@audit(772, 773, rtol=1e-5, atol=1e-7)
class NormalProbability:
    """A position on either side of the mean, or on it, and a positive standard deviation."""

    def cases(rng):
        for z in [-3, -1.2, -0.3, 0, 0.5, 1, 2, 3.5]:
            u, o2 = float(rng.uniform(-10, 10)), float(rng.uniform(0.2, 6))
            yield u + z * o2 * float(rng.uniform(0.9, 1.1)), u, o2

    def also_in_closed_form(x, u, o2):
        return special.ndtr((x - u) / o2)

    def mistake_drops_the_sign(x, u, o2):
        return special.ndtr(abs(x - u) / o2)


@audit(
    794,
    795,
    reason="the answer equals the input `c` on the only case, and the question also suggests an "
    "array for the one integral",
    note="`c` is one number, and the limits are `low` and `high`.",
)
class IntegralOfALine:
    """One constant of either sign, and a lower and a higher limit."""

    def cases(rng):
        for low in [0, 1, -3, 2]:
            yield int(rng.integers(2, 9)), low, low + int(rng.integers(2, 5))
            yield float(rng.uniform(-9, 9)), *np.sort(rng.uniform(-4, 6, 2)).tolist()

    def probe(result):
        return np.squeeze(result)

    def also_in_closed_form(c, low, high):
        return c * (high**2 - low**2)


@audit(
    810,
    reason="the reference calls trapz, which SciPy 1.14 removed, and the question measures time "
    "both in rows and in seconds",
    note="`trapz` is now called `trapezoid`. Use pandas' rolling window of 25 seconds, and give "
    "one integral for each row, as a Series or as the column `A` of a table.",
)
class RollingIntegral:
    """Values at rising times in whole seconds, which are written as in the example."""

    def cases(rng):
        spacings = [[5], [10], [2, 3], [5, 10], [1, 24, 25], [4, 7, 30], [8, 9], [5, 20, 26]]
        for steps in spacings:
            seconds = rng.permutation(np.resize(steps, rng.integers(9, 13))).cumsum()
            start = pd.Timestamp("2018-03-31 23:59:00") + pd.Timedelta(days=int(rng.integers(300)))
            times = (start + pd.to_timedelta(seconds, unit="s")).strftime("%Y-%m-%d-%H:%M:%S")
            yield pd.DataFrame({"Time": times, "A": rng.normal(0, 3e4, len(times)).round(1)})

    def probe(result):
        return np.asarray(result["A"] if isinstance(result, pd.DataFrame) else result)

    def reference(df):
        times = pd.to_datetime(df["Time"], format="%Y-%m-%d-%H:%M:%S")
        return df[["A"]].set_index(times).rolling("25s").apply(integrate.trapezoid)

    def also_row_by_row(df):
        times = pd.to_datetime(df["Time"], format="%Y-%m-%d-%H:%M:%S").to_numpy()
        starts = np.searchsorted(times, times - np.timedelta64(25, "s"), side="right")
        values = df["A"].to_numpy()
        return [integrate.trapezoid(values[start : end + 1]) for end, start in enumerate(starts)]

    def sound_in_seconds(df):
        def area(window):
            return integrate.trapezoid(window, (window.index - window.index[0]).total_seconds())

        times = pd.to_datetime(df["Time"], format="%Y-%m-%d-%H:%M:%S")
        return df["A"].set_axis(times).rolling("25s").apply(area)

    def mistake_takes_five_rows(df):
        return df["A"].rolling(5, min_periods=1).apply(integrate.trapezoid)


def starts_and_spans(rng):
    for start, length in [(0, 0.2), (-0.1, 0.3), (1, 0.4), (-2, 0.5), (3, 0.3), (0.5, 1), (4, 0.2)]:
        yield int(rng.integers(2, 30)), [start, start + length * float(rng.uniform(1, 1.2))]
    yield float(rng.uniform(-3, -1)), [0, 0.25]


def starts_and_spans_around_two_pi(rng):
    for start, end in [(0, 0.5), (0, 1.5), (2, 3), (4, 5), (5.5, 7), (6, 7.5), (7, 7.4), (1, 1.3)]:
        yield int(rng.integers(2, 9)), [start, end + float(rng.uniform(0, 0.2))]


def follows_decay(result, inputs, N0, time_span, share=0.05):
    """Whether the values solve y' = -100 y + u(t) at their own times, for a `u` of `inputs`.

    The margin is what the methods of `solve_ivp` need at their default tolerances. It includes
    this `share` of the greatest response to the input.
    """
    times, values = map(np.asarray, result)
    assert values.shape == (1, len(times)), f"shape {values.shape} for {len(times)} times"
    start, end = time_span
    covered = np.allclose(times[[0, -1]], time_span, rtol=0, atol=(end - start) / 10)
    assert covered, "the times do not cover `time_span`"
    elapsed = times - start
    # What entered over 0.15 ago has decayed to under a millionth.
    memory = np.minimum(elapsed, 0.15)
    nodes, weights = special.roots_sh_legendre(24)
    lags = np.outer(memory, nodes)
    for u in inputs:
        driven = memory * ((np.exp(-100 * lags) * u(times[:, None] - lags)) @ weights)
        error = np.abs(values[0] - N0 * np.exp(-100 * elapsed) - driven)
        margin = 0.005 * abs(N0) * np.exp(-50 * elapsed) + share * np.abs(driven).max() + 1e-5
        if np.all(error <= margin):
            return True
    raise AssertionError("the values do not solve the equation at the times `sol.t`")


WITH_TIMES = "result = sol.t, sol.y"
OWN_STEPS = "the checker demands the reference's own time steps"
TWO_INPUTS = f"{OWN_STEPS}, and the input may be added as it is or as its derivative"
ENTERS = "The input enters the equation for dy/dt, in which the term -100*y stays as it is."


@audit(788, after=WITH_TIMES, answer=["sol"], free_shape=True, reason=OWN_STEPS)
class DecayDrivenByASine:
    """Any starting value, and a span of time that outlasts its decay."""

    def cases(rng):
        yield from starts_and_spans(rng)

    def checker(result, expected, N0, time_span):
        return follows_decay(result, [np.sin], N0, time_span)

    def also_by_a_stiff_method(N0, time_span):
        return integrate.solve_ivp(lambda t, y: np.sin(t) - 100 * y, time_span, [N0], "LSODA")

    def mistake_has_no_input(N0, time_span):
        return integrate.solve_ivp(lambda t, y: -100 * y, time_span, [N0])


@audit(789, after=WITH_TIMES, answer=["sol"], free_shape=True, reason=TWO_INPUTS, note=ENTERS)
class DecayDrivenByARamp:
    """Any starting value, and a span of time from 0 or later, on either side of 2 pi."""

    def cases(rng):
        yield from starts_and_spans_around_two_pi(rng)

    def checker(result, expected, N0, time_span):
        def ramp(t):
            return np.where(t < 2 * np.pi, t - np.sin(t), 2 * np.pi)

        def slope(t):
            return np.where(t < 2 * np.pi, 1 - np.cos(t), 0)

        # DOP853 takes long steps on these spans, and is over a tenth off between them.
        return follows_decay(result, [ramp, slope], N0, time_span, share=0.25)

    def also_with_the_input_as_it_is(N0, time_span):
        def rate(t, y):
            return (t - np.sin(t) if t < 2 * np.pi else 2 * np.pi) - 100 * y

        return integrate.solve_ivp(rate, time_span, [N0], "LSODA")

    def mistake_never_levels_off(N0, time_span):
        return integrate.solve_ivp(lambda t, y: t - np.sin(t) - 100 * y, time_span, [N0], "LSODA")


@audit(790, after=WITH_TIMES, answer=["sol"], free_shape=True, reason=TWO_INPUTS, note=ENTERS)
class DecayDrivenByACosine:
    """Any starting value, and a span of time that outlasts its decay."""

    def cases(rng):
        yield from starts_and_spans(rng)

    def checker(result, expected, N0, time_span):
        return follows_decay(result, [np.sin, lambda t: -np.cos(t)], N0, time_span)

    def also_with_the_input_as_it_is(N0, time_span):
        return integrate.solve_ivp(lambda t, y: -np.cos(t) - 100 * y, time_span, [N0], "LSODA")

    def mistake_has_the_wrong_sign(N0, time_span):
        return integrate.solve_ivp(lambda t, y: np.cos(t) - 100 * y, time_span, [N0])
