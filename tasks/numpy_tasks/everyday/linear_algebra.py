"""Linear systems, least squares, eigenvalues and powers of a matrix."""

import numpy as np

from arraygym.suites.authoring import task


@task(category="linear-algebra", difficulty=1, whole_arrays=True)
class StackOfSmallSystems:
    knobs = {
        "from_left": [False, True],
        "shift": [0, 1, 0.5, 2, 3],
        "stack_first": [True, False],
        "form": ["rows", "columns", "norms"],
    }
    semantic = {"from_left": True}
    names = {"systems": ["blocks", "matrices"], "loads": ["rhs", "outputs"]}

    def ask(from_left, shift, stack_first, form):
        item = "`systems[i]`" if stack_first else "`systems[:, :, i]`"
        shape = "(m, n, n)" if stack_first else "(n, n, m)"
        matrix = f"{item} with {shift} added to each diagonal entry" if shift else item
        equation = "x @ A = b" if from_left else "A @ x = b"
        wanted = {
            "rows": "the solutions as the rows of an (m, n) array",
            "columns": "the solutions as the columns of an (n, m) array",
            "norms": "the Euclidean length of each solution, as an array of m values",
        }[form]
        return [
            f"""I simulate m small spring networks. `systems` has shape {shape} and `loads` has
            shape (m, n). For network i, let A be {matrix} and let b be `loads[i]`. Every A is
            invertible, but need not be symmetric. Solve {equation} for each network and give me
            {wanted}.""",
            f"""Each of m cameras mixes its n colour channels in its own way: the true colour x and
            the measured colour b satisfy {equation}. For camera i, b is row i of `loads`, and the
            non-singular matrix A is {matrix}, where `systems` is {shape}. I want to solve for x in
            all cameras at once, and need {wanted}.""",
        ]

    def example():
        systems = np.array([[[2, 1], [0, 4]], [[1, 0], [3, 2]], [[5, 2], [1, 1]]])
        loads = np.array([[4, 8], [2, 10], [9, 3]])
        return systems, loads

    def cases(rng, stack_first):
        for m, n in [(3, 2), (4, 4), (1, 3), (12, 5), (3, 1), (2, 2)]:
            systems = rng.integers(-3, 4, (m, n, n)) + (3 * n + 1) * np.eye(n, dtype=int)
            yield (
                systems if stack_first else np.moveaxis(systems, 0, 2),
                rng.integers(-9, 10, (m, n)),
            )
        systems = rng.integers(-3, 4, (45, 2, 2)) + 7 * np.eye(2, dtype=int)
        yield systems if stack_first else np.moveaxis(systems, 0, 2), rng.integers(-9, 10, (45, 2))

    def stress(rng, shift, stack_first):
        k = int(rng.integers(50, 100))
        # The large entries lie off the diagonal, so elimination must pivot and iteration diverges.
        rolled = rng.integers(-1, 2, (2, 8, 8)) * (1 - np.eye(8, dtype=int))
        rolled += 12 * np.roll(np.eye(8, dtype=int), 1, axis=1)
        for stack, loads in [
            (rolled, rng.integers(-9, 10, (2, 8))),
            # Nearly singular, badly scaled, and singular until the diagonal is raised.
            (
                [[[k, k + 1], [k - 1, k]], [[10**6, 3], [0, -2]], [[1, 0], [5, 1]]],
                rng.integers(1, 10, (3, 2)) * [1, -1],
            ),
            (rng.integers(-(10**9), -(10**8), (1, 1, 1)), rng.integers(10**9, 10**12, (1, 1))),
            ([[[0, 2], [-3, 0]]] * 2, np.array([[0, 0], [1, 0]])),
        ]:
            # The nearest that integers come to making these the matrices that are solved.
            systems = np.array(stack) - int(shift) * np.eye(loads.shape[1], dtype=int)
            yield systems if stack_first else np.moveaxis(systems, 0, 2), loads

    def reference(systems, loads, from_left, shift, stack_first, form):
        stack = systems if stack_first else np.moveaxis(systems, 2, 0)
        if shift:
            stack = stack + (
                np.eye(loads.shape[1]) if shift == 1 else shift * np.eye(loads.shape[1])
            )
        x = np.linalg.solve(stack.swapaxes(1, 2) if from_left else stack, loads[..., None])[..., 0]
        return {"rows": x, "columns": x.T, "norms": np.linalg.norm(x, axis=1)}[form]

    def also_with_inverses(systems, loads, from_left, shift, stack_first, form):
        stack = systems if stack_first else systems.transpose(2, 0, 1)
        inverse = np.linalg.inv(stack + np.diag(np.full(loads.shape[1], shift)))
        x = np.einsum("mji,mj->mi" if from_left else "mij,mj->mi", inverse, loads)
        return {"rows": x, "columns": x.T, "norms": np.sqrt((x**2).sum(axis=1))}[form]

    def mistake_solves_the_transposed_systems(systems, loads, from_left, shift, stack_first, form):
        stack = systems if stack_first else np.moveaxis(systems, 2, 0)
        stack = stack + shift * np.eye(loads.shape[1])
        x = np.linalg.solve(stack if from_left else stack.swapaxes(1, 2), loads[..., None])[..., 0]
        return {"rows": x, "columns": x.T, "norms": np.linalg.norm(x, axis=1)}[form]


@task(category="linear-algebra", difficulty=1)
class RoutesOfGivenLength:
    knobs = {
        "legs": [3, 2, 4, 5],
        "up_to": [False, True],
        "from_rows": [True, False],
        "form": ["pairs", "leaving", "arriving", "round"],
    }
    semantic = {"up_to": True}
    names = {"direct": ["network", "links", "adjacency"]}

    def allow(from_rows, form):
        return from_rows or form != "round"

    def ask(legs, up_to, from_rows, form):
        way = "from i to j" if from_rows else "from j to i"
        length = f"at least 1 and at most {legs}" if up_to else f"exactly {legs}"
        wanted = {
            "pairs": "a matrix whose entry [a, b] counts those that start at a and end at b",
            "leaving": "a vector whose entry a counts those that start at a, wherever they end",
            "arriving": "a vector whose entry a counts those that end at a, wherever they start",
            "round": "a vector whose entry a counts those that both start and end at a",
        }[form]
        return [
            f"""For harbours i and j, `direct[i, j]` is the number of different one-way ferries
            {way}. Consider the itineraries made of {length} ferry rides, where any harbour or
            ferry may be used again and taking a different ferry makes a different itinerary. I want
            {wanted}.""",
            f"""`direct` describes a directed graph with parallel edges: entry [i, j] says how many
            edges lead {way}. I am counting walks of {length} edges, that is, sequences of edges
            that join head to tail, with repeats allowed. Give me {wanted}.""",
        ]

    def example():
        direct = np.array([[0, 2, 0], [1, 0, 1], [1, 0, 0]])
        return direct

    def cases(rng):
        yield rng.integers(0, 3, (3, 3)) * (1 - np.eye(3, dtype=int))
        for n in (2, 5, 9):
            yield rng.integers(0, 4, (n, n)) * (1 - np.eye(n, dtype=int))
        yield np.triu(rng.integers(0, 3, (7, 7)), 1)
        yield np.roll(np.eye(4, dtype=int), 1, axis=1)

    def stress(rng, legs):
        # The counts pass 32 bits, and are still exact in a float64.
        most = int(1e14 ** (1 / legs) / 3)
        yield rng.integers(most // 2, most, (3, 3))
        yield rng.integers(2, 5, (1, 1))
        yield np.zeros((2, 2), dtype=int)
        # A path that is just long enough, and a ring that is.
        yield np.diag(rng.integers(1, 4, legs), 1)
        yield np.roll(np.diag(rng.integers(1, 4, legs)), 1, axis=0)
        yield rng.integers(1, 3, (14, 14)) * (rng.random((14, 14)) < 0.2)

    def reference(direct, legs, up_to, from_rows, form):
        step = direct if from_rows else direct.T
        if up_to:
            walks = np.sum([np.linalg.matrix_power(step, k) for k in range(1, legs + 1)], axis=0)
        else:
            walks = np.linalg.matrix_power(step, legs)
        if form in ("leaving", "arriving"):
            return walks.sum(axis=1 if form == "leaving" else 0)
        return np.diag(walks) if form == "round" else walks

    def also_edge_by_edge(direct, legs, up_to, from_rows, form):
        now, walks = np.eye(len(direct), dtype=int), 0
        for _ in range(legs):
            after = np.zeros_like(now)
            for (i, j), edges in np.ndenumerate(direct):
                after[:, j if from_rows else i] += edges * now[:, i if from_rows else j]
            now = after
            walks = walks + now if up_to else now
        if form in ("leaving", "arriving"):
            return walks.sum(axis=1 if form == "leaving" else 0)
        return np.diag(walks) if form == "round" else walks

    def mistake_takes_elementwise_powers(direct, legs, up_to, from_rows, form):
        step = direct if from_rows else direct.T
        walks = sum(step**k for k in range(1, legs + 1)) if up_to else step**legs
        if form in ("leaving", "arriving"):
            return walks.sum(axis=1 if form == "leaving" else 0)
        return np.diag(walks) if form == "round" else walks


@task(category="linear-algebra", difficulty=3)
class WeightedPenalisedFit:
    knobs = {
        "penalty": [2, 0.5, 1, 5, 10],
        "free_offset": [True, False],
        "averaged": [False, True],
        "form": ["parameters", "fitted", "residuals"],
    }
    semantic = {"free_offset": False}
    names = {
        "design": ["factors", "predictors"],
        "observed": ["response", "measured"],
        "weights": ["trust", "importance"],
    }

    def ask(penalty, free_offset, averaged, form):
        loss = "weighted mean (dividing by the total weight)" if averaged else "weighted sum"
        size = "the sum of the squares of c" if free_offset else "the sum of the squares of b and c"
        wanted = {
            "parameters": "one 1-D array holding b followed by the entries of c",
            "fitted": "the model's value for each row",
            "residuals": "`observed` minus the model's value, for each row",
        }[form]
        divide = " / sum(w)" if averaged else ""
        square = "sum(c**2)" if free_offset else "(b**2 + sum(c**2))"
        return [
            f"""I am calibrating a sensor with the model `b + design @ c`, where b is a scalar
            offset and c has one coefficient per column. Choose b and c to minimise the {loss} of
            the squared errors against `observed`, using the positive `weights`, plus {penalty}
            times {size}. There may be fewer rows than columns. I want {wanted}.""",
            f"""Each row of `design` describes a field, `observed` is its yield, and `weights` holds
            a positive number w for each. My model of the yields is `b + design @ c`, with a number
            b and a vector c. Writing e for its errors, the best fit has the smallest
            sum(w * e**2){divide} + {penalty} * {square}, which is unique even with few fields. For
            that fit, compute {wanted}.""",
        ]

    def example():
        design = np.array([[1, 0], [2, 1], [3, 5], [4, 2]])
        observed = np.array([12, 15, 14, 20])
        weights = np.array([1, 3, 2, 1])
        return design, observed, weights

    def cases(rng):
        yield rng.integers(0, 7, (4, 2)), rng.integers(5, 25, 4), rng.integers(1, 5, 4)
        for rows, columns in [(30, 4), (3, 5), (8, 1), (4, 4)]:
            design = rng.normal(1, 2, (rows, columns))
            yield design, rng.normal(8, 3, rows), rng.uniform(0.2, 4, rows)
        yield rng.integers(0, 9, (7, 1)) * [1, 2], rng.integers(0, 30, 7), rng.integers(1, 4, 7)

    def stress(rng):
        yield rng.integers(1, 7, (1, 3)), rng.integers(-25, -5, 1), rng.integers(2, 5, 1)
        # Columns of unlike scales, on which a descent of fixed length does not converge.
        design = rng.normal(1, 1, (12, 3)) * [300, 1, 0.01]
        yield design, rng.normal(-500, 200, 12), rng.uniform(0.5, 2, 12)
        yield (
            rng.normal(size=(9, 2)),
            rng.normal(0, 5, 9),
            rng.permutation(np.geomspace(1e-3, 1e3, 9)),
        )
        yield rng.normal(size=(5, 2)), rng.normal(3, 5, 5), rng.uniform(1e-5, 1e-4, 5)
        # A constant column, a column of zeros and repeated rows.
        design = np.column_stack(
            [np.ones(6, dtype=int), [2, -1, 2, 5, -1, 0], np.zeros(6, dtype=int)]
        )
        yield design, rng.integers(-9, 30, 6), rng.integers(1, 9, 6)

    def reference(design, observed, weights, penalty, free_offset, averaged, form):
        full = np.column_stack([np.ones(len(design)), design])
        w = weights / weights.sum() if averaged else weights
        ridge = np.eye(full.shape[1]) if penalty == 1 else penalty * np.eye(full.shape[1])
        if free_offset:
            ridge[0, 0] = 0
        p = np.linalg.solve((full.T * w) @ full + ridge, full.T @ (w * observed))
        return {"parameters": p, "fitted": full @ p, "residuals": observed - full @ p}[form]

    def also_with_extra_rows(design, observed, weights, penalty, free_offset, averaged, form):
        full = np.insert(design.astype(float), 0, 1, axis=1)
        strength = penalty * weights.sum() if averaged else penalty
        extra = np.sqrt(strength) * np.eye(full.shape[1])[1 if free_offset else 0 :]
        left = np.vstack([np.sqrt(weights)[:, None] * full, extra])
        right = np.r_[np.sqrt(weights) * observed, np.zeros(len(extra))]
        p = np.linalg.lstsq(left, right, rcond=None)[0]
        return {"parameters": p, "fitted": full @ p, "residuals": observed - full @ p}[form]

    def mistake_squares_the_weights(
        design, observed, weights, penalty, free_offset, averaged, form
    ):
        full = np.column_stack([np.ones(len(design)), design])
        w = (weights / weights.sum() if averaged else weights) ** 2
        ridge = penalty * np.eye(full.shape[1])
        if free_offset:
            ridge[0, 0] = 0
        p = np.linalg.solve((full.T * w) @ full + ridge, full.T @ (w * observed))
        return {"parameters": p, "fitted": full @ p, "residuals": observed - full @ p}[form]

    def mistake_penalises_the_offset(
        design, observed, weights, penalty, free_offset, averaged, form
    ):
        if not free_offset:
            return NotImplemented
        full = np.column_stack([np.ones(len(design)), design])
        w = weights / weights.sum() if averaged else weights
        ridge = penalty * np.eye(full.shape[1])
        p = np.linalg.solve((full.T * w) @ full + ridge, full.T @ (w * observed))
        return {"parameters": p, "fitted": full @ p, "residuals": observed - full @ p}[form]


@task(category="linear-algebra", difficulty=2)
class FloorTheEigenvalues:
    knobs = {
        "floor": [0.5, 0.1, 0.25, 1, 2],
        "source": ["average", "upper", "lower"],
        "form": ["matrix", "inverse", "root", "logdet"],
    }
    semantic = {"form": "root"}
    names = {"estimate": ["raw", "noisy", "draft"]}

    def ask(floor, source, form):
        symmetric = {
            "average": "averaging it with its transpose",
            "upper": "keeping its diagonal and upper triangle and mirroring that triangle below",
            "lower": "keeping its diagonal and lower triangle and mirroring that triangle above",
        }[source]
        wanted = {
            "matrix": "the repaired matrix",
            "inverse": "the inverse of the repaired matrix",
            "root": "the symmetric positive definite R for which R @ R is the repaired matrix",
            "logdet": "the natural logarithm of the repaired matrix's determinant",
        }[form]
        return [
            f"""My covariance matrix `estimate` was pieced together from several sources, so it may
            be neither symmetric nor positive definite. Repair it by {symmetric}, and then raising
            every eigenvalue below {floor} to {floor} while keeping the eigenvectors. I need
            {wanted}.""",
            f"""An optimiser hands me a square, noisy Hessian, `estimate`. I make it symmetric by
            {symmetric}. The repaired matrix has the same eigenvectors as that symmetric one, with
            each eigenvalue v replaced by max(v, {floor}). How do I get {wanted}?""",
        ]

    def example():
        estimate = np.array([[2.0, 4.0, 0.0], [2.0, 2.0, 1.0], [0.0, -1.0, 4.0]])
        return estimate

    def cases(rng):
        yield rng.integers(-3, 6, (3, 3))
        yield rng.normal(0, 2, (6, 6))
        yield rng.normal(size=(4, 4)) + 9 * np.eye(4)
        yield np.diag(rng.permutation([-2.0, 0.0, 3.0, 3.0]))
        yield rng.integers(-5, 9, (2, 2))
        yield rng.normal(2, 2, (1, 1))

    def stress(rng, floor):
        # Positive definite already, with eigenvalues on the floor and close to it on both sides.
        q = np.linalg.qr(rng.normal(size=(5, 5)))[0]
        yield (q * (floor * np.array([0.2, 0.999, 1, 1.001, 3]))) @ q.T
        # The eigenvectors that `eig` gives for a repeated eigenvalue are not orthogonal.
        yield 5 * np.eye(5, dtype=int) - rng.integers(2, 5)
        yield rng.normal(0, 2000, (10, 10))
        yield rng.normal(size=(3, 3)) - 9 * np.eye(3)
        yield np.zeros((2, 2))
        yield np.triu(rng.integers(1, 6, (3, 3)), 1)

    def reference(estimate, floor, source, form):
        if source == "average":
            v, q = np.linalg.eigh((estimate + estimate.T) / 2)
        else:
            v, q = np.linalg.eigh(estimate, UPLO="U" if source == "upper" else "L")
        v = np.maximum(v, floor)
        if form == "logdet":
            return np.log(v).sum()
        return {"matrix": q * v, "inverse": q / v, "root": q * np.sqrt(v)}[form] @ q.T

    def also_with_the_absolute_value(estimate, floor, source, form):
        symmetric = {
            "average": (estimate + estimate.T) / 2,
            "upper": np.triu(estimate) + np.triu(estimate, 1).T,
            "lower": np.tril(estimate) + np.tril(estimate, -1).T,
        }[source]
        base = floor * np.eye(len(estimate))
        u, s, _ = np.linalg.svd(symmetric - base)
        fixed = (symmetric + base + (u * s) @ u.T) / 2
        if form == "root":
            u, s, vt = np.linalg.svd(fixed)
            return (u * np.sqrt(s)) @ vt
        if form == "logdet":
            return np.linalg.slogdet(fixed)[1]
        return np.linalg.inv(fixed) if form == "inverse" else fixed

    def mistake_floors_the_singular_values(estimate, floor, source, form):
        if source == "average":
            v, q = np.linalg.eigh((estimate + estimate.T) / 2)
        else:
            v, q = np.linalg.eigh(estimate, UPLO="U" if source == "upper" else "L")
        v = np.maximum(np.abs(v), floor)
        if form == "logdet":
            return np.log(v).sum()
        return {"matrix": q * v, "inverse": q / v, "root": q * np.sqrt(v)}[form] @ q.T

    def mistake_reads_only_the_lower_triangle(estimate, floor, source, form):
        if source == "lower":
            return NotImplemented
        v, q = np.linalg.eigh(estimate)
        v = np.maximum(v, floor)
        if form == "logdet":
            return np.log(v).sum()
        return {"matrix": q * v, "inverse": q / v, "root": q * np.sqrt(v)}[form] @ q.T
