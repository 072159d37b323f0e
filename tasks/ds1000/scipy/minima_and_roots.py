"""Minima with and without constraints, a line search, and roots in a chosen variable."""

import numpy as np
from scipy import optimize

from arraygym.suites.ds1000.audit import audit


def height(point):
    a, b, c = point
    return (a + b - c - 2) ** 2 + (3 * a - b - c) ** 2 + np.sin(b) + np.cos(b) + 4


@audit(
    716,
    atol=0.1,
    container="list",
    reason="the checker accepts any minimum, whatever the starting point, so a literal passes, and "
    "the reference gives an array where a list is asked for",
    note="Of the equally low minima, give the one that a descent from `initial_guess` leads to.",
)
class MinimumOfThreeVariables:
    """A starting point well inside the basin of one of the function's minima."""

    def cases(rng):
        for turns in [0, 1, -1, 2, -2, 3, -3, 1]:
            b = (2 * turns - 0.75) * np.pi + rng.uniform(0.3, 0.7) * rng.choice([-1, 1])
            yield (rng.uniform(-0.2, 0.2, 3) + [b - 1, b, 2 * b - 3]).round(2).tolist()

    def reference(initial_guess):
        return optimize.minimize(height, initial_guess).x.tolist()

    def also_without_gradients(initial_guess):
        return list(optimize.minimize(height, initial_guess, method="Nelder-Mead").x)


@audit(781)
class StepLength:
    """A point and a direction of descent from it, as lists. The step may be short or long."""

    def cases(rng):
        for length in [0.003, 0.01, 0.03, 0.06, 0.7, 3, 8, 40]:
            point = rng.uniform(1, 20, 2) * rng.choice([-1, 1], 2)
            yield point.tolist(), (-length * point * rng.uniform(0.7, 1.3, 2)).tolist()

    def also_with_a_known_gradient(test_func, test_grad, starting_point, direction):
        point, step = np.array([starting_point, direction])
        return optimize.line_search(test_func, test_grad, point, step, gfk=test_grad(point))[0]


def weighted_squares(rng):
    """Weights, a solution, the sums that it gives, and a rough guess."""
    for shape in [(3, 5), (3, 5), (2, 4), (4, 6), (1, 3), (2, 5), (3, 6), (3, 5)]:
        a, x_true = rng.random(shape), rng.integers(4, 30, shape[1])
        yield (
            a,
            x_true,
            a @ x_true**2,
            np.ceil(x_true * rng.uniform(0.2, 0.6, shape[1])).astype(int),
        )


def misfit(x, a, y):
    """As a share of the length of `y`."""
    return np.linalg.norm(a @ np.square(x) - y) / np.linalg.norm(y)


@audit(786, reason="the checker demands a closer fit than some sound solvers give by default")
class SumsOfSquares:
    """Fewer equations than unknowns, which some `x` satisfies. Any such `x` is right."""

    def cases(rng):
        for a, _, y, x0 in weighted_squares(rng):
            yield a, y, x0

    def checker(result, expected, a, y):
        assert np.shape(result) == np.shape(expected), f"shape {np.shape(result)}"
        assert misfit(result, a, y) <= 1e-3, f"it misses y by {misfit(result, a, y):.2%}"
        return True

    def also_as_a_linear_problem(a, y):
        return np.sqrt(optimize.lsq_linear(a, y, (0, np.inf)).x)


@audit(787, reason="the checker demands the reference's own optimum, of infinitely many")
class SumsOfSquaresWithBounds:
    """Fewer equations than unknowns, and positive bounds, which may rule out an exact fit."""

    def cases(rng):
        for i, (a, x_true, y, x0) in enumerate(weighted_squares(rng)):
            lower = x_true * rng.uniform(0.4, 0.95, len(x0))
            if i % 2:
                lower[i // 2] = x_true[i // 2] * 1.2
            if i == 7:
                lower = x_true * rng.uniform(1.05, 1.3, len(x0))
            yield a, x_true, y, x0, lower

    def checker(result, expected, a, y, x_lower_bounds):
        assert np.shape(result) == np.shape(expected), f"shape {np.shape(result)}"
        assert np.all(result >= x_lower_bounds - 1e-6), "it lies below a bound"
        found, best = misfit(result, a, y), misfit(expected, a, y)
        assert found <= best + 1e-3, f"it misses y by {found:.2%}, and the optimum by {best:.2%}"
        return True

    def also_as_a_linear_problem(a, y, x_lower_bounds):
        return np.sqrt(optimize.lsq_linear(a, y, (x_lower_bounds**2, np.inf)).x)

    def mistake_clips_afterwards(a, y, x0, x_lower_bounds):
        return np.maximum(optimize.least_squares(lambda x: a @ x**2 - y, x0).x, x_lower_bounds)


@audit(
    791,
    answer=["cons"],
    after="result = cons",
    atol=1e-2,
    reason="the checker tries one objective, for which the first outflow needs no constraint",
    note="`cons` is then passed to `minimize` with SLSQP, also for other objectives.",
)
class ConstraintsFromALoop:
    """Four positive inflows."""

    def cases(rng):
        for top in [5, 10, 30, 50, 80, 100, 150, 200]:
            yield rng.integers(1, top, 4)

    def probe(result, x0):
        """Each outflow in turn is the one that pays best."""
        prices = 10 + 5 * np.eye(4)
        return [
            optimize.minimize(lambda x, p: -p @ x, x0, (p,), "SLSQP", constraints=result).x
            for p in prices
        ]

    def reference(cons):
        return cons + [{"type": "ineq", "fun": lambda x, day=day: x[day]} for day in range(4)]

    def also_as_one_constraint(cons):
        return [*cons, {"type": "ineq", "fun": lambda x: x}]

    def mistake_leaves_out_the_first_day(cons):
        return [*cons, {"type": "ineq", "fun": lambda x: x[1:]}]


@audit(813, reason="the checker accepts any point whose error is under 3000, so a literal passes")
class BoundedLeastSquares:
    """Two rows of measurements, and bounds that may or may not hold the free optimum."""

    def cases(rng):
        beyond = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (0, 0), (-1, -1)]
        for sides in beyond:
            x = rng.normal(0, 2, (2, rng.integers(8, 13))) + [[1], [2]]
            p = rng.uniform(1, 4, 2)
            middle = p + 0.7 * np.array(sides) + rng.uniform(-0.2, 0.2, 2)
            yield middle - 0.4, middle + 0.4, x, p @ x + rng.normal(0, 0.3, x.shape[1])

    def checker(result, expected, pmin, pmax, x, y):
        assert np.shape(result) == (2,), f"shape {np.shape(result)}"
        assert np.all((pmin - 1e-6 <= result) & (result <= pmax + 1e-6)), "it is out of bounds"
        found, best = (np.sum((p @ x - y) ** 2) for p in (result, expected))
        assert found <= 1.1 * best, f"its error is {found:.6g}, and the least is {best:.6g}"
        return True

    def also_as_a_linear_problem(pmin, pmax, x, y):
        return optimize.lsq_linear(x.T, y, (pmin, pmax)).x

    def mistake_clips_afterwards(pmin, pmax, x, y):
        return np.clip(np.linalg.pinv(x.T) @ y, pmin, pmax)


@audit(806, atol=1e-6, reason="the checker rejects the roots in a column, as `fsolve` gives them")
class RootsInTheSecondVariable:
    """Two equally long arrays of integers or floats."""

    def cases(rng):
        for size in [2, 4, 5, 9]:
            yield tuple(rng.integers(-9, 10, (2, size)))
            yield tuple(rng.uniform(-8, 8, (2, size + 1)))

    def probe(result):
        return np.squeeze(result)

    def also_in_closed_form(xdata, bdata):
        return (bdata**2 - xdata) / 2


@audit(807, atol=1e-6, reason="the reference leaves it to chance whether the smaller root is first")
class BothRootsInTheThirdVariable:
    """Two equally long arrays, for which each equation has two real roots."""

    def cases(rng):
        for size in [2, 4, 5, 9]:
            yield rng.integers(1, 12, size), rng.integers(0, 10, size)
            yield rng.uniform(-3, 8, size + 1), rng.uniform(2, 20, size + 1)

    def reference(xdata, adata):
        return np.outer(np.sqrt(xdata + 2 * adata), [-1, 1])

    def also_from_both_sides(eqn, xdata, adata):
        return [
            optimize.fsolve(lambda b, x, a: eqn(x, a, b), [-5, 5], args=pair)
            for pair in zip(xdata, adata, strict=True)
        ]
