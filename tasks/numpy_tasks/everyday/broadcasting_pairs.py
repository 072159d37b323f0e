"""Broadcasting that compares every item with every other."""

import itertools
import math

import numpy as np

from arraygym.suites.authoring import task


@task(category="broadcasting", difficulty=2)
class WrapAroundDistances:
    knobs = {
        "wraps": ["both", "x", "y"],
        "metric": ["euclidean", "manhattan", "chebyshev"],
        "wanted": ["table", "nearest", "farthest", "total"],
    }
    semantic = {"wraps": "x"}
    names = {"spots": ["positions", "coords"], "size": ["extent", "world"]}

    def ask(wraps, metric, wanted):
        edges = {
            "both": "both x and y wrap around",
            "x": "x wraps around but y does not",
            "y": "y wraps around but x does not",
        }[wraps]
        distance = {
            "euclidean": "Euclidean distance",
            "manhattan": "Manhattan distance (the x gap plus the y gap)",
            "chebyshev": "Chebyshev distance (the larger of the x gap and the y gap)",
        }[metric]

        def goal(item):
            return {
                "table": f"the square matrix of distances between all pairs of {item}s",
                "nearest": f"each {item}'s distance to the nearest other {item}",
                "farthest": f"each {item}'s distance to the {item} farthest from it",
                "total": f"the sum of each {item}'s distances to all the other {item}s",
            }[wanted]

        return [
            f"""In my game the map measures `size` = (width, height), and {edges}: leaving over a
            wrapping edge brings you back in on the opposite side. `spots` has an (x, y) row for
            each of two or more ships, all on the map, and ships may share a position. Using
            {distance} along the shortest route, how do I get {goal("ship")}?""",
            f"""I simulate at least two particles in a rectangle from (0, 0) to `size`, in which
            {edges} (a periodic boundary). The rows of `spots` are their (x, y) positions inside it,
            which can coincide. I need {goal("particle")}. Use {distance}, going across a periodic
            boundary whenever that is shorter.""",
        ]

    def example():
        spots = np.array([[1, 1], [8, 1], [1, 7], [4, 5]])
        size = np.array([10, 8])
        return spots, size

    def cases(rng):
        size = rng.integers(8, 15, 2)
        yield rng.integers(0, size, (4, 2)), size
        yield rng.integers(0, [5, 3], (18, 2)), np.array([5, 3])  # some must coincide
        for n in (2, 3, 7, 12):
            size = rng.uniform(2, 30, 2)
            yield rng.random((n, 2)) * size, size
        yield np.array([[1, 0], [18, 11], [9, 7]]), rng.integers([19, 12], [24, 15])

    def stress(rng):
        # Opposite edges, and gaps of half the map and of one more and one less.
        size = 2 * rng.integers([4, 9], [8, 14])
        yield (
            np.array([[0, 0], size - 1, size // 2, size // 2 + [1, -1], size // 2 + [-1, 1]]),
            size,
        )
        size = rng.integers(10**6, 10**7, 2)
        yield rng.integers(0, size, (4, 2)), size
        yield np.array([[1, 2], [3, 7], [7, 4]]) * 2.0**34, np.array([8, 9]) * 2.0**34
        yield 0.5 + rng.permutation(8).reshape(4, 2) * 2.0**-26, np.array([1.0, 0.75])
        yield np.tile(rng.integers(0, 5, 2), (2, 1)), np.array([5, 9])
        yield np.array([[0, 1], [0, 9], [0, 4]]), np.array([1, 10])

    def reference(spots, size, wraps, metric, wanted):
        dx = np.abs(spots[:, 0, None] - spots[:, 0])
        dy = np.abs(spots[:, 1, None] - spots[:, 1])
        if wraps != "y":
            dx = np.minimum(dx, size[0] - dx)
        if wraps != "x":
            dy = np.minimum(dy, size[1] - dy)
        apart = {
            "euclidean": np.hypot(dx, dy),
            "manhattan": dx + dy,
            "chebyshev": np.maximum(dx, dy),
        }[metric]
        return {
            "table": apart,
            "nearest": np.where(np.eye(len(spots), dtype=bool), np.inf, apart).min(axis=1),
            "farthest": apart.max(axis=1),
            "total": apart.sum(axis=1),
        }[wanted]

    def also_with_shifted_copies(spots, size, wraps, metric, wanted):
        xs = [0] if wraps == "y" else [-size[0], 0, size[0]]
        ys = [0] if wraps == "x" else [-size[1], 0, size[1]]
        shifts = np.array(list(itertools.product(xs, ys)))
        order = {"euclidean": 2, "manhattan": 1, "chebyshev": math.inf}[metric]
        apart = [
            [np.linalg.norm(q + shifts - p, order, axis=1).min() for q in spots] for p in spots
        ]
        return {
            "table": apart,
            "nearest": [sorted(row)[1] for row in apart],
            "farthest": [max(row) for row in apart],
            "total": [sum(row) for row in apart],
        }[wanted]

    def mistake_ignores_the_wrapping(spots, metric, wanted):
        order = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf}[metric]
        apart = np.linalg.norm(spots[:, None] - spots, order, axis=2)
        return {
            "table": apart,
            "nearest": np.sort(apart, axis=1)[:, 1],
            "farthest": apart.max(axis=1),
            "total": apart.sum(axis=1),
        }[wanted]


@task(category="broadcasting", difficulty=3, function="overlaps")
class BoxOverlapScores:
    knobs = {
        "form": ["corners", "corner_size", "centre_size"],
        "measure": ["union", "first", "smaller", "mean", "area"],
        "wanted": ["table", "best_first", "best_second"],
    }
    semantic = {"measure": "smaller"}
    names = {"first": ["boxes_a", "proposed"], "second": ["boxes_b", "marked"]}

    def ask(form, measure, wanted):
        row = {
            "corners": "(x_min, y_min, x_max, y_max)",
            "corner_size": "(x_min, y_min, width, height)",
            "centre_size": "(x_centre, y_centre, width, height)",
        }[form]
        score = {
            "union": "the area they share divided by the area of their union",
            "first": "the area they share divided by the area of the one from `first`",
            "smaller": "the area they share divided by the smaller of their two areas",
            "mean": "the area they share divided by the mean of their two areas",
            "area": "the area they share",
        }[measure]
        what = {
            "table": "the matrix whose entry [i, j] is the score of `first[i]` and `second[j]`",
            "best_first": "the highest score that each row of `first` reaches",
            "best_second": "the highest score that each row of `second` reaches",
        }[wanted]
        return [
            f"""`first` holds the boxes my detector found and `second` the true ones, one or more
            each, as rows of {row}. Coordinates are continuous (no extra pixel at the ends), and
            every box has a positive area. The score of a found box and a true box is {score}, so
            it is 0 if they do not overlap. Return {what}.""",
            f"""Two surveys each mapped at least one rectangular plot of land, aligned with the axes
            and of positive area. A row of `first` or `second` reads {row}, in metres. I score a
            pair of plots, one from each survey, by {score}; plots that lie apart or merely touch
            score 0. I need {what}.""",
        ]

    def example():
        first = np.array([[0, 0, 4, 4], [5, 5, 7, 9]])
        second = np.array([[2, 0, 6, 4], [1, 1, 3, 2], [5, 7, 9, 9]])
        return first, second

    def cases(rng, form):
        for n, m, span in [(2, 3, 4), (5, 5, 12), (1, 6, 8), (7, 1, 14), (9, 4, 25), (4, 6, 9)]:
            place = rng.integers(0, span, (n + m, 2)) - (0 if n == 2 else 4)
            sides = rng.integers(2, 8, (n + m, 2))
            if n == 4:
                place, sides = place + rng.random(place.shape), sides * rng.uniform(0.2, 1.5, 2)
            boxes = np.hstack([place, place + sides if form == "corners" else sides])
            yield boxes[:n], boxes[n:]

    def stress(rng, form):
        # A box, then boxes that equal it, lie in it, hold it, cross it, overlap it by 1 each
        # way, touch its side, touch its corner, and lie apart from it in one direction and in both.
        low = np.array([[0, 0], [0, 0], [2, 1], [-2, -4], [2, -2], [5, 3], [6, 0], [6, 4], [0, 5]])
        low = np.vstack([low, [-5, -7]])
        sides = np.array([[6, 4], [6, 4], [2, 2], [10, 12], [2, 8], *[[2, 2]] * 5])
        for scale, shift in [(1, 0), (1 / 32, 0.5), (100_003, -(10**6)), (1, 10**8 + 1)]:
            start, extent = low * scale + shift, sides * scale
            boxes = {
                "corners": np.hstack([start, start + extent]),
                "corner_size": np.hstack([start, extent]),
                "centre_size": np.hstack([(low + sides // 2) * scale + shift, extent]),
            }[form]
            others = rng.permutation(boxes[1:])
            yield boxes[:1], others
            if scale != 1:
                yield others, boxes[:1]
        yield boxes[:1], boxes[-1:]

    def reference(first, second, form, measure, wanted):
        a, b = first[:, None, :], second[None, :, :]
        if form == "centre_size":
            low_a, low_b = a[..., :2] - a[..., 2:] / 2, b[..., :2] - b[..., 2:] / 2
        else:
            low_a, low_b = a[..., :2], b[..., :2]
        if form == "corners":
            high_a, high_b = a[..., 2:], b[..., 2:]
        else:
            high_a, high_b = low_a + a[..., 2:], low_b + b[..., 2:]
        shared = np.maximum(np.minimum(high_a, high_b) - np.maximum(low_a, low_b), 0).prod(axis=2)
        if measure != "area":
            area_a = (high_a - low_a).prod(axis=2)
        if measure not in ("area", "first"):
            area_b = (high_b - low_b).prod(axis=2)
        score = {
            "union": shared / (area_a + area_b - shared),
            "first": shared / area_a,
            "smaller": shared / np.minimum(area_a, area_b),
            "mean": 2 * shared / (area_a + area_b),
            "area": shared,
        }[measure]
        if wanted == "table":
            return score
        return score.max(axis=1 if wanted == "best_first" else 0)

    def also_pair_by_pair(first, second, form, measure, wanted):
        def span(p, q):
            return {
                "corners": (p, q),
                "corner_size": (p, p + q),
                "centre_size": (p - q / 2, p + q / 2),
            }[form]

        score = np.zeros((len(first), len(second)))
        for i, j in np.ndindex(score.shape):
            shared = area_a = area_b = 1
            for axis in (0, 1):
                a0, a1 = span(*first[i, axis::2])
                b0, b1 = span(*second[j, axis::2])
                ends = sorted([a0, a1, b0, b1])
                shared *= ends[2] - ends[1] if a0 < b1 and b0 < a1 else 0
                area_a, area_b = area_a * (a1 - a0), area_b * (b1 - b0)
            score[i, j] = {
                "union": shared / (area_a + area_b - shared),
                "first": shared / area_a,
                "smaller": shared / min(area_a, area_b),
                "mean": shared / ((area_a + area_b) / 2),
                "area": shared,
            }[measure]
        if wanted == "table":
            return score
        return [max(row) for row in (score if wanted == "best_first" else score.T)]

    def mistake_multiplies_two_negative_overlaps(first, second, form, measure, wanted):
        boxes = np.vstack([first, second])
        sides = boxes[:, 2:] - boxes[:, :2] if form == "corners" else boxes[:, 2:]
        low = boxes[:, :2] - sides / 2 if form == "centre_size" else boxes[:, :2]
        high, area, n = low + sides, sides.prod(axis=1), len(first)
        common = np.minimum(high[:n, None], high[n:]) - np.maximum(low[:n, None], low[n:])
        shared = np.maximum(common.prod(axis=2), 0)
        score = {
            "union": shared / (area[:n, None] + area[n:] - shared),
            "first": shared / area[:n, None],
            "smaller": shared / np.minimum(area[:n, None], area[n:]),
            "mean": 2 * shared / (area[:n, None] + area[n:]),
            "area": shared,
        }[measure]
        if wanted == "table":
            return score
        return score.max(axis=1 if wanted == "best_first" else 0)


@task(category="broadcasting", difficulty=3, whole_arrays=True)
class UndominatedOptions:
    knobs = {
        "low_is_good": ["first", "last", "all", "none"],
        "everywhere": [False, True],
        "wanted": ["indices", "mask", "rows", "beaten_by", "beats"],
    }
    semantic = {"everywhere": True}
    names = {"options": ["candidates", "specs", "choices"]}
    names_type = {"a boolean vector": "boolean"}

    def ask(low_is_good, everywhere, wanted):
        better = {
            "first": "Lower is better in the first column, and higher in the rest",
            "last": "Lower is better in the last column, and higher in the rest",
            "all": "Lower is better in every column",
            "none": "Higher is better in every column",
        }[low_is_good]
        rule = (
            "is strictly better in every column"
            if everywhere
            else "is at least as good in every column and strictly better in at least one"
        )

        def goal(item):
            return {
                "indices": f"the row indices, ascending, of the {item}s that nothing beats",
                "mask": f"a boolean vector that is True for each {item} that nothing beats",
                "rows": f"the rows of all the {item}s that nothing beats, in their present order",
                "beaten_by": f"for each {item} the number of {item}s that beat it",
                "beats": f"for each {item} the number of {item}s that it beats",
            }[wanted]

        return [
            f"""I am shopping for a laptop. `options` has a row per laptop and two or more columns
            of criteria. {better}. One laptop beats another if it {rule}, so identical laptops do
            not beat each other. How do I get {goal("laptop")}?""",
            f"""Each row of `options` describes a bridge design by at least two measurements, and
            rows may repeat (count each one separately). {better}. Say that a design beats another
            when it {rule}. Find {goal("design")}.""",
        ]

    def example():
        options = np.array([[5, 7, 3], [6, 7, 2], [9, 9, 5], [5, 7, 3], [7, 4, 1], [3, 2, 2]])
        return options

    def cases(rng):
        yield rng.integers(1, 7, (6, 2))
        yield rng.integers(0, 4, (25, 3))
        yield np.repeat(rng.integers(-4, 4, (7, 2)), 2, axis=0)
        yield rng.normal(size=(20, 4))
        yield rng.integers(0, 9, (1, 3))
        yield np.column_stack([rng.permutation(6), np.full(6, 3)])
        yield rng.integers(0, 9, (60, 3))
        yield rng.integers(0, 2, (4, 40)) + np.arange(4)[:, None] // 2

    def stress(rng):
        # The corners of a cube hold every mix of better, equal and worse.
        corners = np.indices((2, 2, 2)).reshape(3, -1).T
        yield rng.permutation(corners) + rng.integers(10**9, 10**12, 3) * [1, -1, 1]
        yield 1 + rng.permutation(corners) * 2.0**-40
        yield rng.permutation(np.indices((3, 3)).reshape(2, -1).T) * [10**6, 1] - 1
        yield np.tile(rng.integers(-5, 5, 2), (3, 1))
        # Rows that differ from the first in only one of many columns.
        yield rng.integers(0, 9, 12) + np.eye(13, 12, -1, dtype=int) * rng.choice([-1, 1], 12)
        yield rng.integers(-5000, 5000, (40, 2))

    def reference(options, low_is_good, everywhere, wanted):
        if low_is_good in ("first", "last"):
            merit = options.copy()
            merit[:, 0 if low_is_good == "first" else -1] *= -1
        else:
            merit = -options if low_is_good == "all" else options
        lead = merit[:, None, :] - merit[None, :, :]
        if everywhere:
            wins = (lead > 0).all(axis=2)
        else:
            wins = (lead >= 0).all(axis=2) & (lead > 0).any(axis=2)
        return {
            "indices": np.flatnonzero(~wins.any(axis=0)),
            "mask": ~wins.any(axis=0),
            "rows": options[~wins.any(axis=0)],
            "beaten_by": wins.sum(axis=0),
            "beats": wins.sum(axis=1),
        }[wanted]

    def also_by_counting_columns_won(options, low_is_good, everywhere, wanted):
        n, width = options.shape
        column = np.arange(width)
        low = {
            "first": column == 0,
            "last": column == width - 1,
            "all": True,
            "none": False,
        }[low_is_good]
        a, b = np.repeat(options, n, axis=0), np.tile(options, (n, 1))
        won = np.where(low, a < b, a > b).sum(axis=1).reshape(n, n)
        winner, loser = np.nonzero(won == width if everywhere else (won > 0) & (won.T == 0))
        return {
            "indices": np.setdiff1d(np.arange(n), loser),
            "mask": np.bincount(loser, minlength=n) == 0,
            "rows": np.delete(options, loser, axis=0),
            "beaten_by": np.bincount(loser, minlength=n),
            "beats": np.bincount(winner, minlength=n),
        }[wanted]

    def mistake_lets_equal_rows_beat_each_other(options, low_is_good, wanted):
        merit = -options if low_is_good == "all" else options.copy()
        if low_is_good in ("first", "last"):
            merit[:, 0 if low_is_good == "first" else -1] *= -1
        wins = (merit[:, None] >= merit).all(axis=2)
        np.fill_diagonal(wins, False)
        return {
            "indices": np.flatnonzero(~wins.any(axis=0)),
            "mask": ~wins.any(axis=0),
            "rows": options[~wins.any(axis=0)],
            "beaten_by": wins.sum(axis=0),
            "beats": wins.sum(axis=1),
        }[wanted]
