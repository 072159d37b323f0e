"""Rotations, projections and alignment of points."""

import numpy as np

from arraygym.suites.authoring import task


@task(category="linear-algebra", difficulty=1)
class TurnOutlineAboutPivot:
    knobs = {
        "degrees": [30, 45, 60, 75, 120, 135],
        "clockwise": [False, True],
        "pivot": ["mean", "first", "box"],
        "as_rows": [True, False],
    }
    semantic = {"clockwise": True}
    names = {"points": ["coords", "layout", "shape_xy"]}

    def ask(degrees, clockwise, pivot, as_rows):
        line = "row" if as_rows else "column"
        way = "clockwise" if clockwise else "anticlockwise"
        about = {
            "mean": "the mean of the points",
            "first": "the first point",
            "box": "the centre of the points' axis-aligned bounding box",
        }[pivot]
        return [
            f"""Each {line} of `points` is an (x, y) corner of a part in a drawing, with x to the
            right and y upwards. Rotate the part {degrees} degrees {way} about {about}, and give me
            the new coordinates in the same layout.""",
            f"""Drones hold a formation, and `points` has one {line} (east, north) for each. Seen on
            a map with north at the top, the whole formation swings {way} by {degrees} degrees round
            {about}. Where does each drone end up? Keep the array's shape and order.""",
        ]

    def example():
        points = np.array([[1, 1], [5, 1], [3, 4]])
        return points

    def cases(rng, as_rows):
        for n in (3, 2, 1, 9):
            yield rng.integers(-5, 10, (n, 2) if as_rows else (2, n))
        yield rng.normal(20, 5, (15, 2) if as_rows else (2, 15))

    def stress(rng, as_rows):
        for points in [
            rng.integers(-(10**5), -(10**4), (5, 2)),
            rng.uniform(1e-4, 1e-3, (4, 2)),
            # A repeated point counts each time, also where it closes the outline.
            rng.integers(1, 9, 2) + np.array([[0, 0], [9, 1], [9, 1], [2, 7], [0, 0]]),
            np.column_stack([np.full(3, 4), rng.permutation([-3, 1, 12])]),
            rng.normal(0, 300, (40, 2)),
        ]:
            yield points if as_rows else points.T

    def reference(points, degrees, clockwise, pivot, as_rows):
        xy = points if as_rows else points.T
        centre = {"mean": xy.mean(axis=0), "first": xy[0], "box": (xy.min(0) + xy.max(0)) / 2}[
            pivot
        ]
        t = np.radians(-degrees if clockwise else degrees)
        out = (xy - centre) @ np.array([[np.cos(t), np.sin(t)], [-np.sin(t), np.cos(t)]]) + centre
        return out if as_rows else out.T

    def also_with_complex_numbers(points, degrees, clockwise, pivot, as_rows):
        x, y = points.T if as_rows else points
        z = x + 1j * y
        centre = {
            "mean": z.mean(),
            "first": z[0],
            "box": complex(min(x) + max(x), min(y) + max(y)) / 2,
        }[pivot]
        z = centre + (z - centre) * (-1j if clockwise else 1j) ** (degrees / 90)
        return np.stack([z.real, z.imag], axis=1 if as_rows else 0)

    def mistake_turns_the_other_way(points, degrees, clockwise, pivot, as_rows):
        xy = points if as_rows else points.T
        centre = {"mean": xy.mean(axis=0), "first": xy[0], "box": (xy.min(0) + xy.max(0)) / 2}[
            pivot
        ]
        t = np.radians(-degrees if clockwise else degrees)
        out = (xy - centre) @ np.array([[np.cos(t), -np.sin(t)], [np.sin(t), np.cos(t)]]) + centre
        return out if as_rows else out.T

    def mistake_turns_about_the_origin(points, degrees, clockwise, as_rows):
        t = np.radians(-degrees if clockwise else degrees)
        turn = np.array([[np.cos(t), -np.sin(t)], [np.sin(t), np.cos(t)]])
        return points @ turn.T if as_rows else turn @ points


@task(category="linear-algebra", difficulty=2, function="relate_to_span", atol=1e-6)
class NearestInRedundantSpan:
    knobs = {
        "form": ["nearest", "rest", "mirror", "distance", "squared"],
        "affine": [False, True],
        "span_rows": [True, False],
        "point_rows": [True, False],
    }
    semantic = {"form": "mirror"}
    names = {"spanning": ["generators", "atoms"], "points": ["samples", "queries"]}

    def ask(form, affine, span_rows, point_rows):
        spans = "rows" if span_rows else "columns"
        line = "row" if point_rows else "column"
        mixes = "linear combinations"
        flat = f"the subspace spanned by the {spans} of `spanning`"
        if affine:
            mixes = "combinations, with coefficients of any sign that sum to 1,"
            flat = f"""the smallest affine subspace (it need not contain the origin) through the
            {spans} of `spanning`"""
        wanted = {
            "nearest": "every q, laid out like `points`",
            "rest": "every p - q, laid out like `points`",
            "mirror": "the mirror image of every p through its q, laid out like `points`",
            "distance": "a 1-D array of the distances from each p to its q",
            "squared": "a 1-D array of the squared distances from each p to its q",
        }[form]
        return [
            f"""Take {flat}. These vectors need not be orthogonal or of unit length, and some may be
            redundant. For each {line} p of `points`, let q be its orthogonal projection onto that
            subspace. Return {wanted}.""",
            f"""The {spans} of `spanning` are known background spectra, possibly linearly dependent,
            and each {line} p of `points` is a measured spectrum. Of all {mixes} of the backgrounds,
            call q the one closest to p in Euclidean distance. I need {wanted}.""",
        ]

    def example():
        spanning = np.array([[1, 1, 0], [2, 2, 0], [0, 1, 1]])
        points = np.array([[3, 0, 0], [1, 5, 1]])
        return spanning, points

    def cases(rng, span_rows, point_rows):
        # Dimension, free vectors, redundant vectors, points.
        for d, k, extra, n in [
            (3, 2, 0, 2),
            (6, 3, 1, 5),
            (5, 2, 2, 5),
            (4, 1, 0, 3),
            (7, 4, 0, 1),
        ]:
            spanning = rng.integers(-2, 3, (k, d))
            spanning[:, :k] += 3 * k * np.eye(k, dtype=int)
            redundant = [2 * spanning[0] - spanning[-1], spanning[0]]
            spanning = np.vstack([spanning, *redundant[:extra]])
            spanning = rng.permutation(spanning[:, rng.permutation(d)])
            points = rng.integers(-6, 7, (n, d))
            yield spanning if span_rows else spanning.T, points if point_rows else points.T

    def stress(rng, span_rows, point_rows):
        # The vectors are fixed, so that no draw leaves their rank to a library's default cutoff.
        for vectors in [
            [[0, 0, 0, 0], [1, 2, 0, -1], [1, 2, 0, -1], [0, 1, 3, 0]],  # the redundant ones first
            [[1, 0, 0], [-2, 0, 0], [3, 0, 0], [0, 0, 0], [1, 2, 2]],  # more than the dimensions
            [[2, 0], [0, 1], [-1, -1]],  # the whole space
            [[20, 21, 0, 1], [21, 22, 0, 1], [0, 0, 1, 0]],  # nearly parallel
            [[3000, 0, 4000, 0], [0, 1, 0, 1], [0, 2, 0, -1]],  # of unlike lengths
        ]:
            spanning = np.array(vectors)
            points = rng.integers(-900, 900, (4, spanning.shape[1]))
            points[0], points[1] = 0, points[1] // 100
            yield spanning if span_rows else spanning.T, points if point_rows else points.T

    def reference(spanning, points, form, affine, span_rows, point_rows):
        vectors = spanning if span_rows else spanning.T
        p = points if point_rows else points.T
        if affine:
            sides = vectors - vectors[0]
            q = vectors[0] + (p - vectors[0]) @ np.linalg.pinv(sides, 1e-10) @ sides
        else:
            q = p @ np.linalg.pinv(vectors, 1e-10) @ vectors
        if form in ("distance", "squared"):
            return (
                np.linalg.norm(p - q, axis=1) if form == "distance" else ((p - q) ** 2).sum(axis=1)
            )
        out = {"nearest": q, "rest": p - q, "mirror": 2 * q - p}[form]
        return out if point_rows else out.T

    def also_by_gram_schmidt(spanning, points, form, affine, span_rows, point_rows):
        vectors = spanning if span_rows else spanning.T
        p = points if point_rows else points.T
        origin = vectors.mean(axis=0) if affine else 0.0
        rest, todo = p - origin, vectors - origin
        for i in range(len(todo)):
            if np.linalg.norm(todo[i]) > 1e-8:
                unit = todo[i] / np.linalg.norm(todo[i])
                rest, todo = rest - np.outer(rest @ unit, unit), todo - np.outer(todo @ unit, unit)
        if form in ("distance", "squared"):
            return (rest**2).sum(axis=1) ** (0.5 if form == "distance" else 1)
        out = {"nearest": p - rest, "rest": rest, "mirror": p - 2 * rest}[form]
        return out if point_rows else out.T

    def mistake_assumes_independent_vectors(spanning, points, form, affine, span_rows, point_rows):
        vectors = spanning if span_rows else spanning.T
        p = points if point_rows else points.T
        origin = vectors[0] if affine else 0
        basis = np.linalg.qr((vectors[1:] - origin if affine else vectors).T)[0]
        q = origin + (p - origin) @ basis @ basis.T
        if form in ("distance", "squared"):
            return (
                np.linalg.norm(p - q, axis=1) if form == "distance" else ((p - q) ** 2).sum(axis=1)
            )
        out = {"nearest": q, "rest": p - q, "mirror": 2 * q - p}[form]
        return out if point_rows else out.T


@task(category="linear-algebra", difficulty=3, function="align", atol=1e-6)
class AlignMatchedLandmarks:
    knobs = {
        "form": ["moved", "matrix", "shift", "rms", "errors"],
        "mirror": [False, True],
        "scale": [False, True],
        "as_rows": [True, False],
    }
    semantic = {"scale": True}
    names = {"source": ["moving", "scan"], "target": ["anchor", "template"]}

    def allow(form, scale):
        return form != "matrix" or not scale

    def ask(form, mirror, scale, as_rows):
        line = "row" if as_rows else "column"
        kind = "a proper rotation (determinant +1, so no mirroring)"
        if mirror:
            kind = "any orthogonal matrix (so mirroring is allowed)"
        formula = "s * R @ p + t" if scale else "R @ p + t"
        parts = f"R is {kind}{', s is a positive number' if scale else ''} and t is a vector"
        wanted = {
            "moved": "the mapped points, laid out like `source`",
            "matrix": "the matrix R",
            "shift": "t as a 1-D array",
            "rms": "the root of the mean, over the points, of the squared distances that remain",
            "errors": "a 1-D array with the distance that remains for each point",
        }[form]
        return [
            f"""`source` and `target` hold the same landmarks from two scans, in 2-D or 3-D, one
            point per {line} and in matching order. Map each point p of `source` to {formula}, where
            {parts}, so that the sum of squared distances to the matching points of `target` is
            least. The best map is unique. Return {wanted}.""",
            f"""I want to lay one model of a molecule over another. Each {line} of `source` is an
            atom's position p (two or three coordinates), and the same {line} of `target` is where
            it ought to be. Among the maps {formula}, in which {parts}, exactly one has the smallest
            total squared Euclidean error. For that map I need {wanted}.""",
        ]

    def example():
        source = np.array([[0, 0], [2, 0], [2, 1], [0, 3]])
        target = np.array([[5, 1], [5, 5], [3, 4], [0, 1]])
        return source, target

    def cases(rng, as_rows):
        for i, (n, d) in enumerate(
            [(4, 2), (9, 3), (6, 2), (20, 3), (5, 3), (3, 2), (7, 3), (8, 2)]
        ):
            source = rng.integers(-6, 7, (n, d))
            turn = np.linalg.qr(rng.normal(size=(d, d)))[0]
            turn[0] *= np.sign(np.linalg.det(turn)) * (-1 if i % 3 == 1 else 1)
            target = rng.uniform(0.6, 2) * source @ turn + rng.normal(0, 0.5, (n, d))
            target = np.round(target + rng.integers(-5, 6, d), 1)
            yield (source, target) if as_rows else (source.T, target.T)

    def stress(rng, as_rows):
        # A half turn, a mirror image in each dimension, no turn, and sizes far from the source's.
        for signs, size, away in [
            ([-1, -1], 1, 200),
            ([1, -1], 0.01, 0),
            ([1, 1, 1], 200, 50),
            ([-1, -1, -1], 1, 200),
            ([1, -1, -1], 0.001, 0),
        ]:
            d = len(signs)
            # Arms of unlike lengths keep the best map unique. The first landmark is listed twice.
            arms = np.diag([16, 9, 4][:d])
            shape = np.vstack([arms, -arms]) + rng.integers(-1, 2, (2 * d, d))
            shape = np.vstack([shape, shape[0]])
            source = shape + away * rng.integers(1, 4, d)
            target = size * (shape * signs + rng.normal(0, 0.05, shape.shape)) - away
            yield (source, target) if as_rows else (source.T, target.T)

    def clear(source, target, as_rows):
        a, b = (source, target) if as_rows else (source.T, target.T)
        s = np.linalg.svd((b - b.mean(axis=0)).T @ a, compute_uv=False)
        return min(s[-1], s[-2] - s[-1]) > 1e-3 * s[0]

    def reference(source, target, form, mirror, scale, as_rows):
        a, b = (source, target) if as_rows else (source.T, target.T)
        centred = a - a.mean(axis=0)
        u, s, vt = np.linalg.svd((b - b.mean(axis=0)).T @ centred)
        if not mirror:
            sign = np.sign(np.linalg.det(u @ vt))
            u[:, -1] *= sign
            if scale:
                s[-1] *= sign
        if form == "matrix":
            return u @ vt
        linear = s.sum() / (centred**2).sum() * u @ vt if scale else u @ vt
        if form == "shift":
            return b.mean(axis=0) - linear @ a.mean(axis=0)
        moved = centred @ linear.T + b.mean(axis=0)
        if form == "moved":
            return moved if as_rows else moved.T
        errors = np.linalg.norm(moved - b, axis=1)
        return np.sqrt(np.mean(errors**2)) if form == "rms" else errors

    def also_by_polar_decomposition(source, target, form, mirror, scale, as_rows):
        a, b = (source.T, target.T) if as_rows else (source, target)
        cross = np.cov(b, a)[: len(a), len(a) :]
        v, q = np.linalg.eigh(cross.T @ cross)
        root = np.sqrt(v)
        if not mirror:
            root[0] *= np.sign(np.linalg.det(cross))
        turn = cross @ (q / root) @ q.T
        turned = root.sum() / np.trace(np.cov(a)) * turn @ a if scale else turn @ a
        shift = (b - turned).mean(axis=1)
        moved = turned + shift[:, None]
        return {
            "moved": moved.T if as_rows else moved,
            "matrix": turn,
            "shift": shift,
            "rms": np.linalg.norm(moved - b) / np.sqrt(a.shape[1]),
            "errors": np.linalg.norm(moved - b, axis=0),
        }[form]

    def mistake_gets_mirroring_wrong(source, target, form, mirror, scale, as_rows):
        a, b = (source, target) if as_rows else (source.T, target.T)
        centred = a - a.mean(axis=0)
        u, s, vt = np.linalg.svd((b - b.mean(axis=0)).T @ centred)
        if mirror:
            sign = np.sign(np.linalg.det(u @ vt))
            u[:, -1] *= sign
            s[-1] *= sign
        linear = s.sum() / (centred**2).sum() * u @ vt if scale else u @ vt
        moved = centred @ linear.T + b.mean(axis=0)
        return {
            "moved": moved if as_rows else moved.T,
            "matrix": u @ vt,
            "shift": b.mean(axis=0) - linear @ a.mean(axis=0),
            "rms": np.linalg.norm(moved - b) / np.sqrt(len(a)),
            "errors": np.linalg.norm(moved - b, axis=1),
        }[form]
