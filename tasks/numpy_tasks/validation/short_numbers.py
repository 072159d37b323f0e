"""Short numerical questions of the validation split. No train family asks for these operations."""

import numpy as np

from arraygym.suites.authoring import task

from ..number_cases import ARRAY_NAMES, MATRIX_NAMES, PAIR_NAMES, arrays, extremes


@task(category="broadcasting", difficulty=0, validation=True)
class CubeRoots:
    names = ARRAY_NAMES

    def ask():
        return [
            "How do I take the real cube root of each number in `a`? Some may be negative.",
            "I need the real cube roots of the values in `a`, negative ones included.",
        ]

    def example():
        return np.array([8, -27, 1, 64])

    def cases(rng):
        yield rng.choice([-3, -2, 1, 2, 3, 4], 4, replace=False) ** 3
        yield from arrays(rng, low=-50, high=50)

    def stress(rng):
        yield from extremes(rng)

    def reference(a):
        return np.cbrt(a)

    def also_as_a_signed_power(a):
        return np.sign(a) * np.abs(a) ** (1 / 3)

    def mistake_raises_negative_numbers_to_a_third(a):
        return a ** (1 / 3)


@task(category="broadcasting", difficulty=0, validation=True)
class HyperbolicFunctionValues:
    knobs = {"ratio": ["tangent", "sine", "cosine"]}
    names = ARRAY_NAMES

    def ask(ratio):
        return [
            f"How do I apply the hyperbolic {ratio} to every number in `a`?",
            f"I need the hyperbolic {ratio} of each element of `a`.",
        ]

    def example():
        return np.array([0.0, 1.0, -2.0])

    def cases(rng):
        yield from arrays(rng, low=-3, high=3)

    def stress(rng):
        yield np.array([-40.0, 0.0, 25.0])
        yield rng.uniform(-9, 9, 4) / 1000

    def reference(a, ratio):
        return {"tangent": np.tanh, "sine": np.sinh, "cosine": np.cosh}[ratio](a)

    def also_from_exponentials(a, ratio):
        up, down = np.exp(a), np.exp(-a)
        return {
            "tangent": (up - down) / (up + down),
            "sine": (up - down) / 2,
            "cosine": (up + down) / 2,
        }[ratio]

    def mistake_takes_the_circular_function(a, ratio):
        return {"tangent": np.tan, "sine": np.sin, "cosine": np.cos}[ratio](a)


@task(category="linear-algebra", difficulty=0, validation=True)
class CrossProductOfVectors:
    names = PAIR_NAMES

    def ask():
        return [
            "How do I compute the cross product of the 3-D vectors `a` and `b`, in that order?",
            "`a` and `b` have three components each. What is the vector product `a` cross `b`?",
        ]

    def example():
        return np.array([1, 2, 0]), np.array([0, 1, 3])

    def cases(rng):
        yield rng.integers(-2, 5, 3), rng.integers(-2, 5, 3)
        for _ in range(4):
            yield rng.uniform(-9, 9, 3), rng.uniform(-9, 9, 3)

    def stress(rng):
        yield np.array([1, -2, 3]), np.array([-2, 4, -6])
        yield rng.uniform(-9, 9, 3) * 1e9, rng.uniform(-9, 9, 3) / 1000

    def reference(a, b):
        return np.cross(a, b)

    def also_by_rotating_the_components(a, b):
        return np.roll(a, -1) * np.roll(b, 1) - np.roll(a, 1) * np.roll(b, -1)

    def mistake_swaps_the_vectors(a, b):
        return np.cross(b, a)


@task(category="linear-algebra", difficulty=0, validation=True)
class KroneckerProduct:
    names = {"a": ["A", "M"], "b": ["B", "N"]}

    def ask():
        return [
            "How do I compute the Kronecker product of the matrices `a` and `b`?",
            "I want the block matrix whose block (i, j) is `a[i, j]` times the matrix `b`.",
        ]

    def example():
        return np.array([[1, 2], [0, 3]]), np.array([[1, 4]])

    def cases(rng):
        yield rng.integers(0, 4, (2, 2)), rng.choice([1, 2, 3, 4], (1, 2), replace=False)
        for first, second in [
            ((2, 3), (3, 2)),
            ((1, 1), (2, 3)),
            ((3, 1), (1, 4)),
            ((2, 2), (2, 2)),
        ]:
            yield rng.uniform(-9, 9, first), rng.uniform(-9, 9, second)

    def stress(rng):
        yield np.eye(3, dtype=int), rng.integers(-9, 9, (2, 1))
        yield rng.uniform(-9, 9, (2, 3)) * 1e9, rng.uniform(1, 9, (1, 1))

    def reference(a, b):
        return np.kron(a, b)

    def also_block_by_block(a, b):
        return np.block([[cell * b for cell in row] for row in a])

    def mistake_swaps_the_matrices(a, b):
        return np.kron(b, a)


@task(category="linear-algebra", difficulty=0, validation=True)
class RankOfMatrix:
    names = MATRIX_NAMES

    def ask():
        return [
            "What is the rank of the matrix `a`?",
            "What is the largest number of linearly independent rows in `a`?",
        ]

    def example():
        return np.array([[1, 2, 3], [2, 4, 6]])

    def cases(rng):
        yield np.outer(rng.choice([1, 2, 3], 2, replace=False), rng.integers(1, 4, 3))
        for rows, inner, columns in [(4, 2, 4), (3, 5, 3), (6, 3, 4), (1, 1, 5), (5, 4, 7)]:
            yield rng.integers(-4, 5, (rows, inner)) @ rng.integers(-4, 5, (inner, columns))

    def stress(rng):
        yield np.zeros((2, 3), dtype=int)
        yield np.eye(4, k=1, dtype=int)
        yield np.array([[20, 21], [21, 22], [41, 43]])

    def reference(a):
        return np.linalg.matrix_rank(a)

    def also_from_the_projection(a):
        return round(np.trace(a @ np.linalg.pinv(a, 1e-10)))

    def mistake_counts_the_dimensions(a):
        return a.ndim


@task(category="linear-algebra", difficulty=0, validation=True)
class DerivativeOfPolynomial:
    knobs = {"order": [1, 2]}
    names = {"coeffs": ["p", "c", "coefficients", "poly"]}

    def ask(order):
        derivative = "derivative" if order == 1 else "second derivative"
        return [
            f"""`coeffs` holds a polynomial's coefficients, highest power first. How do I get those
            of its {derivative}, in the same order?""",
            f"""I need the coefficients of the {derivative} of the polynomial `coeffs`. Both start
            with the highest power.""",
        ]

    def example():
        return np.array([2, 3, 0, 5])

    def cases(rng, order):
        for terms in arrays(rng, least=order + 1):
            yield np.r_[terms[0] or 1, terms[1:]]

    def stress(rng):
        yield np.array([-4, 0, 0, 0, 0])
        yield rng.uniform(1, 9, 5) * 1e9

    def reference(coeffs, order):
        return np.polyder(coeffs, order)

    def also_by_the_power_rule(coeffs, order):
        powers = np.arange(len(coeffs))[::-1]
        return (coeffs * (powers if order == 1 else powers * (powers - 1)))[:-order]

    def mistake_takes_differences(coeffs, order):
        return np.diff(coeffs, order)


@task(category="reductions", difficulty=0, validation=True)
class AreaByTrapezoids:
    knobs = {"step": [2, 1, 0.5, 3]}
    names = {"y": ["a", "samples", "heights", "values"]}

    def ask(step):
        return [
            f"""`y` holds samples of a curve, {step} apart. What is its integral by the trapezoidal
            rule?""",
            f"""How do I integrate the samples `y` with the trapezoidal rule, at a spacing of
            {step}?""",
        ]

    def example():
        return np.array([1, 3, 2, 5])

    def cases(rng):
        yield from arrays(rng, low=0, least=2)

    def stress(rng):
        yield from extremes(rng)

    def reference(y, step):
        # NumPy 1 and NumPy 2 have no name for this rule in common.
        if step == 1:
            return np.sum(y[1:] + y[:-1]) / 2
        return step * np.sum(y[1:] + y[:-1]) / 2

    def also_by_halving_the_ends(y, step):
        return step * (y.sum() - (y[0] + y[-1]) / 2)

    def mistake_adds_rectangles(y, step):
        return step * y.sum()


@task(category="linear-algebra", difficulty=0, validation=True)
class PolynomialWithGivenRoots:
    names = {"roots": ["r", "zeros", "a"]}

    def ask():
        return [
            """Which polynomial has the roots `roots` and a leading coefficient of 1? I want its
            coefficients, highest power first.""",
            """How do I multiply out the product of (x - r) over every number r in `roots`? Give the
            coefficients, starting with the highest power.""",
        ]

    def example():
        return np.array([1, 2, -4])

    def cases(rng):
        yield rng.choice([-3, -2, -1, 1, 2, 3, 4], 3, replace=False)
        for length in [1, 2, 4, 6]:
            yield rng.uniform(-4, 4, length)

    def stress(rng):
        yield np.array([2, 0, 2, -2, 0])
        yield rng.uniform(100, 900, 3)

    def reference(roots):
        return np.poly(roots)

    def also_factor_by_factor(roots):
        product = [1]
        for root in roots:
            product = np.convolve(product, [1, -root])
        return product

    def mistake_flips_the_signs_of_the_roots(roots):
        return np.poly(-roots)
