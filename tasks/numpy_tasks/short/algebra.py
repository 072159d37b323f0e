"""Short questions on vectors, matrices and polynomials."""

import math

import numpy as np

from arraygym.suites.authoring import task

from ..number_cases import (
    ARRAY_NAMES,
    MATRIX_NAMES,
    PAIR_NAMES,
    arrays,
    awkward_matrices,
    extreme_pairs,
    extremes,
    pairs,
    square_matrices,
)


@task(category="linear-algebra", difficulty=0, train_only=True)
class DotProductOfVectors:
    names = PAIR_NAMES

    def ask():
        return [
            "How do I compute the dot product of `a` and `b`?",
            "What is the inner product of the vectors `a` and `b`?",
        ]

    def example():
        return np.array([1, 2, 3]), np.array([4, 0, 2])

    def cases(rng):
        yield from pairs(rng, low=-2, high=6)

    def stress(rng):
        yield from extreme_pairs(rng)
        yield rng.uniform(1, 9, 3), rng.uniform(-9, -1, 3)

    def reference(a, b):
        return np.dot(a, b)

    def also_by_adding_products(a, b):
        return (a * b).sum()

    def mistake_does_not_add_up(a, b):
        return a * b


@task(category="linear-algebra", difficulty=0, train_only=True)
class OuterProductOfVectors:
    names = PAIR_NAMES

    def ask():
        return [
            "How do I compute the outer product of `a` and `b`?",
            "I want a multiplication table, with `a[i] * b[j]` in row i and column j.",
        ]

    def example():
        return np.array([1, 2]), np.array([4, 5, 3])

    def cases(rng):
        yield rng.choice([1, 2, 3, 4], 2, replace=False), rng.integers(1, 7, 3)
        for rows, columns in [(4, 4), (1, 5), (6, 1), (5, 3)]:
            yield rng.uniform(-9, 9, rows), rng.uniform(-9, 9, columns)

    def stress(rng):
        yield np.array([0, -3, 2, 2]), np.array([5, 0, -1])
        yield rng.uniform(1, 9, 2) * 1e9, rng.uniform(-9, 9, 3)

    def reference(a, b):
        return np.outer(a, b)

    def also_by_broadcasting(a, b):
        return a[:, None] * b

    def mistake_swaps_rows_and_columns(a, b):
        return np.outer(b, a)


@task(category="linear-algebra", difficulty=0, train_only=True)
class ProductOfMatrices:
    names = {"a": ["A", "M", "left"], "b": ["B", "N", "right"]}

    def ask():
        return [
            "How do I compute the matrix product of `a` and `b`?",
            "I want to multiply the matrix `a` by the matrix `b`, as in linear algebra.",
        ]

    def example():
        return np.array([[1, 2], [3, 0]]), np.array([[2, 1], [1, 4]])

    def cases(rng):
        yield rng.integers(0, 5, (2, 2)), rng.integers(1, 5, (2, 2))
        for rows, inner, columns in [(3, 3, 3), (1, 4, 2), (4, 1, 3), (2, 5, 1)]:
            yield rng.uniform(-9, 9, (rows, inner)), rng.uniform(-9, 9, (inner, columns))

    def stress(rng):
        for table in extremes(rng, 2):
            yield table, rng.integers(1, 5, (table.shape[1], 2))

    def reference(a, b):
        return a @ b

    def also_by_broadcasting(a, b):
        return (a[:, :, None] * b).sum(axis=1)

    def mistake_multiplies_elementwise(a, b):
        return a * b


@task(category="linear-algebra", difficulty=0, train_only=True)
class LengthOfVector:
    knobs = {"norm": ["maximum", "Euclidean", "Manhattan", "Euclidean"]}
    names = ARRAY_NAMES

    def ask(norm):
        short = {"maximum": "infinity", "Euclidean": "L2", "Manhattan": "L1"}[norm]
        return [
            f"What is the {norm} norm of the vector `a`?",
            f"How do I compute the {short} norm of `a`?",
        ]

    def example():
        return np.array([3, -4, 1])

    def cases(rng):
        yield from arrays(rng, low=-4, high=6)

    def stress(rng):
        yield from extremes(rng)

    def reference(a, norm):
        return {
            "maximum": np.linalg.norm(a, np.inf),
            "Euclidean": np.linalg.norm(a),
            "Manhattan": np.linalg.norm(a, 1),
        }[norm]

    def also_in_plain_python(a, norm):
        return {"maximum": max(abs(a)), "Euclidean": math.hypot(*a), "Manhattan": sum(abs(a))}[norm]

    def mistake_leaves_out_a_step(a, norm):
        return {"maximum": a.max(), "Euclidean": a @ a, "Manhattan": a.sum()}[norm]


@task(category="linear-algebra", difficulty=0, train_only=True)
class TraceOfMatrix:
    names = MATRIX_NAMES

    def ask():
        return [
            "What is the trace of the square matrix `a`?",
            "How do I add up the main diagonal of the square matrix `a`?",
        ]

    def example():
        return np.array([[1, 2], [3, 5]])

    def cases(rng):
        yield from square_matrices(rng)

    def stress(rng):
        yield from awkward_matrices(rng)
        yield rng.uniform(-9, -1, (3, 3)) * 1e9

    def reference(a):
        return np.trace(a)

    def also_from_the_diagonal(a):
        return a.diagonal().sum()

    def mistake_adds_every_cell(a):
        return a.sum()


@task(category="linear-algebra", difficulty=0, train_only=True)
class DeterminantOfMatrix:
    names = MATRIX_NAMES

    def ask():
        return [
            "What is the determinant of the square matrix `a`?",
            "How do I compute the determinant of `a`?",
        ]

    def example():
        return np.array([[1, 2], [3, 5]])

    def cases(rng):
        yield from square_matrices(rng)

    def stress(rng):
        yield from awkward_matrices(rng)
        yield np.outer(rng.integers(1, 4, 3), rng.integers(1, 4, 3))

    def reference(a):
        return np.linalg.det(a)

    def also_from_the_eigenvalues(a):
        return np.linalg.eigvals(a).prod().real

    def mistake_multiplies_the_diagonal(a):
        return a.diagonal().prod()


@task(category="linear-algebra", difficulty=0, train_only=True)
class InverseOfMatrix:
    names = MATRIX_NAMES

    def ask():
        return [
            "How do I invert the matrix `a`?",
            "The matrix `a` is invertible. I need its inverse.",
        ]

    def example():
        return np.array([[1, 2], [3, 5]])

    def cases(rng):
        yield from square_matrices(rng)

    def stress(rng):
        yield from awkward_matrices(rng)

    def reference(a):
        return np.linalg.inv(a)

    def also_by_solving(a):
        return np.linalg.solve(a, np.eye(len(a)))

    def mistake_inverts_each_cell(a):
        return 1 / a


@task(category="linear-algebra", difficulty=0, train_only=True)
class SolveLinearEquations:
    names = {"a": ["A", "M", "matrix"], "b": ["y", "rhs"]}

    def ask():
        return [
            "How do I solve the linear system `a @ x = b` for the vector x?",
            """`a` holds the coefficients of some linear equations, one equation a row, and `b`
            their right-hand sides. What is their one solution?""",
        ]

    def example():
        return np.array([[1, 2], [3, 5]]), np.array([5, 13])

    def cases(rng):
        for matrix in square_matrices(rng):
            yield matrix, matrix @ rng.choice([-2, -1, 1, 2, 3], len(matrix), replace=False)

    def stress(rng):
        for matrix in awkward_matrices(rng):
            yield matrix, rng.uniform(-9, 9, len(matrix))

    def reference(a, b):
        return np.linalg.solve(a, b)

    def also_with_the_inverse(a, b):
        return np.linalg.inv(a) @ b

    def mistake_multiplies_on_the_wrong_side(a, b):
        return b @ np.linalg.inv(a)


@task(category="linear-algebra", difficulty=0, train_only=True)
class EigenvaluesOfSymmetricMatrix:
    knobs = {"wanted": ["smallest", "all", "largest"]}
    names = MATRIX_NAMES

    def ask(wanted):
        values = "eigenvalues, in ascending order," if wanted == "all" else f"{wanted} eigenvalue"
        return [
            f"How do I get the {values} of the symmetric matrix `a`?",
            f"I need the {values} of `a`, which is a symmetric matrix.",
        ]

    def example():
        return np.array([[2, 1], [1, 2]])

    def cases(rng):
        for matrix in square_matrices(rng):
            yield matrix + matrix.T

    def stress(rng):
        yield np.diag([3, -8, 3, 1]) * rng.integers(1, 5)
        yield np.diag([-2, -0.5, -7]) + rng.uniform(0.01, 0.1)

    def reference(a, wanted):
        return {
            "smallest": np.linalg.eigvalsh(a)[0],
            "all": np.linalg.eigvalsh(a),
            "largest": np.linalg.eigvalsh(a)[-1],
        }[wanted]

    def also_with_the_general_solver(a, wanted):
        found = np.linalg.eigvals(a).real
        return {"smallest": found.min(), "all": np.sort(found), "largest": found.max()}[wanted]

    def mistake_trusts_the_solvers_order(a, wanted):
        found = np.linalg.eigvals(a)
        return {"smallest": found[0], "all": found, "largest": found[-1]}[wanted]


@task(category="linear-algebra", difficulty=0, train_only=True)
class EvaluatePolynomial:
    knobs = {"at": [4, 2, 3, -2, 0.5], "first": ["lowest", "highest"]}
    names = {"coeffs": ["p", "c", "coefficients", "poly"]}

    def ask(at, first):
        return [
            f"""`coeffs` holds a polynomial's coefficients, {first} power first. What is its value
            at {at}?""",
            f"""How do I evaluate a polynomial at x = {at}? Its coefficients are in `coeffs`,
            starting with the {first} power.""",
        ]

    def example():
        return np.array([1, 0, 2])

    def cases(rng):
        yield from arrays(rng, low=-3, high=4)

    def stress(rng):
        yield np.array([0, 0, 3, -1, 0])
        yield rng.uniform(-9, 9, 15)

    def reference(coeffs, at, first):
        return np.polyval(coeffs if first == "highest" else coeffs[::-1], at)

    def also_by_adding_terms(coeffs, at, first):
        powers = at ** np.arange(len(coeffs))
        return coeffs @ (powers[::-1] if first == "highest" else powers)

    def mistake_reverses_the_coefficients(coeffs, at, first):
        return np.polyval(coeffs[::-1] if first == "highest" else coeffs, at)


@task(category="linear-algebra", difficulty=0, train_only=True)
class FitStraightLine:
    knobs = {"wanted": ["intercept", "slope and intercept", "slope"]}
    names = {"x": ["xs", "t"], "y": ["ys", "values"]}

    def ask(wanted):
        order = ", in that order" if wanted == "slope and intercept" else ""
        return [
            f"""How do I fit a straight line to `y` against `x` by least squares? I want its
            {wanted}{order}.""",
            f"I need the {wanted} of the ordinary linear regression of `y` on `x`{order}.",
        ]

    def example():
        return np.array([0, 1, 2, 3]), np.array([1, 3, 4, 8])

    def cases(rng):
        for places, heights in pairs(rng, low=0, least=3):
            yield np.sort(places), heights

    def stress(rng):
        yield rng.permutation([-2, 5]), rng.uniform(-9, 9, 2)
        yield rng.permutation([-3, 1, 1, 4, 4, 0]), rng.uniform(-9, 9, 6) * 1e6

    def reference(x, y, wanted):
        return {
            "intercept": np.polyfit(x, y, 1)[1],
            "slope and intercept": np.polyfit(x, y, 1),
            "slope": np.polyfit(x, y, 1)[0],
        }[wanted]

    def also_from_the_covariance(x, y, wanted):
        slope = np.mean((x - x.mean()) * y) / x.var()
        if wanted == "slope":
            return slope
        intercept = y.mean() - slope * x.mean()
        return intercept if wanted == "intercept" else [slope, intercept]

    def mistake_swaps_the_variables(x, y, wanted):
        line = np.polyfit(y, x, 1)
        return {"intercept": line[1], "slope and intercept": line, "slope": line[0]}[wanted]
