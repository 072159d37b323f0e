"""Sorting."""

import numpy as np

from arraygym.suites.authoring import Code, task

from ..awkward_values import HUGE, TINY, every_row, huge


@task(category="sorting", difficulty=2, whole_arrays=True)
class PodiumPositions:
    knobs = {
        "k": [2, 1, 3, 4],
        "per_row": [True, False],
        "highest": [True, False],
        "earlier_wins": [True, False],
    }
    semantic = {"earlier_wins": False}
    names = {"scores": ["marks", "points", "table"]}

    def ask(k, per_row, highest, earlier_wins):
        line, across = ("row", "column") if per_row else ("column", "row")
        best = "highest" if highest else "lowest"
        tie = "smaller" if earlier_wins else "larger"
        return [
            f"""Each {line} of `scores` is one round of a quiz, and each {across} a team (there are
            at least four). For every round I want the {across} indices of the top {k}, best first,
            where the {best} score is best. On equal scores the {tie} index goes first. The answer
            has one row for each round.""",
            f"""`scores` has a {line} for every heat of a contest and a {across} for each of its
            four or more entrants. The {best} value wins, and a tie goes to the entrant with the
            {tie} index. Can I get an array of shape (heats, {k}) that lists each heat's leading
            entrants by index, starting with the winner?""",
        ]

    def example():
        scores = np.array([[3, 9, 9, 1], [7, 2, 7, 8], [5, 5, 4, 0], [1, 6, 2, 6]])
        return scores

    def cases(rng, per_row):
        yield rng.integers(0, 7, (4, 5))
        yield rng.integers(-3, 3, (40, 33))  # long enough that an unstable sort shows
        yield rng.normal(size=(6, 9))
        yield np.full((5, 4), 2)
        yield rng.integers(0, 4, (1, 6) if per_row else (6, 1))
        yield rng.integers(0, 40, (50, 52))

    def stress(rng, per_row):
        levels = rng.permuted(np.tile([0, 1, 1, 2, 3, 3, 4], (6, 1)), axis=1)
        slope = np.arange(140) // 2
        for rounds in [
            9 + TINY * levels,
            HUGE + levels,
            -HUGE * (1 + levels),
            np.array([slope, slope[::-1]]),
            every_row([0, 1], 4),
        ]:
            yield rounds if per_row else rounds.T

    def reference(scores, k, per_row, highest, earlier_wins):
        rounds = scores if per_row else scores.T
        key = -rounds if highest else rounds
        if earlier_wins:
            return np.argsort(key, axis=1, kind="stable")[:, :k]
        return key.shape[1] - 1 - np.argsort(key[:, ::-1], axis=1, kind="stable")[:, :k]

    def also_with_lexsort(scores, k, per_row, highest, earlier_wins):
        rounds = scores if per_row else scores.T
        index = np.indices(rounds.shape)[1]
        keys = (index if earlier_wins else -index, -rounds if highest else rounds)
        return np.lexsort(keys)[:, :k]

    def mistake_breaks_ties_the_other_way(scores, k, per_row, highest, earlier_wins):
        rounds = scores if per_row else scores.T
        key = rounds if highest else -rounds
        if earlier_wins:
            return np.argsort(key, axis=1, kind="stable")[:, ::-1][:, :k]
        return np.argsort(-key, axis=1, kind="stable")[:, :k]


@task(category="sorting", difficulty=1)
class ReorderBySummary:
    knobs = {
        "rows": [True, False],
        "stat": [
            Code("np.sum", say="total"),
            Code("np.max", say="largest entry"),
            Code("np.min", say="smallest entry"),
            Code("np.ptp", say="range (largest entry minus smallest)"),
            Code("np.count_nonzero", say="number of non-zero entries"),
        ],
        "descending": [True, False],
        "as_indices": [False, True],
    }
    semantic = {"rows": False}
    names = {"grid": ["table", "matrix", "sheet"]}

    def ask(rows, stat, descending, as_indices):
        line = "row" if rows else "column"
        way = "from high to low" if descending else "from low to high"
        what = f"the original {line} indices in their new order" if as_indices else "the new array"
        return [
            f"""Before drawing a heat map of the integer array `grid`, I want to reorder its {line}s
            by their {stat}, {way}. Each {line} moves as a whole, and {line}s that tie keep their
            present order. How do I get {what}?""",
            f"""`grid` is a 2-D array of whole-number stock changes with one {line} per warehouse.
            Line up the warehouses {way} according to the {stat} of each, without disturbing
            anything within a {line}. In a tie, the one that came first stays first. I need
            {what}.""",
        ]

    def example():
        grid = np.array([[1, 0, 5], [4, 4, 2], [3, 2, 1], [0, 1, 4]])
        return grid

    def cases(rng):
        yield rng.integers(0, 5, (4, 4))
        yield rng.integers(-2, 3, (40, 3))
        yield rng.integers(-2, 3, (3, 40))
        yield rng.integers(-30, 30, (6, 7))
        yield rng.integers(0, 4, (1, 6))
        yield rng.integers(0, 4, (6, 1))

    def stress(rng, rows):
        for lines in [
            HUGE + rng.integers(0, 6, (12, 3)),
            -huge(rng, (9, 4)) * rng.integers(1, 3, (9, 1)),
            rng.permutation(every_row([-HUGE, 0, 1], 3)),
            rng.integers(-1, 3, (140, 2)),
            np.zeros((1, 1), dtype=int),
        ]:
            yield lines if rows else lines.T

    def reference(grid, rows, stat, descending, as_indices):
        key = stat(grid, axis=1 if rows else 0)
        order = np.argsort(-key if descending else key, kind="stable")
        if as_indices:
            return order
        return grid[order] if rows else grid[:, order]

    def also_with_sorted(grid, rows, stat, descending, as_indices):
        lines = grid if rows else grid.T
        if as_indices:
            return sorted(range(len(lines)), key=lambda i: stat(lines[i]), reverse=descending)
        return np.stack(sorted(lines, key=stat, reverse=descending), axis=0 if rows else 1)

    def mistake_reverses_the_order_of_ties(grid, rows, stat, descending, as_indices):
        key = stat(grid, axis=1 if rows else 0)
        order = np.argsort(key if descending else -key, kind="stable")[::-1]
        if as_indices:
            return order
        return grid[order] if rows else grid[:, order]


@task(category="sorting", difficulty=1, whole_arrays=True)
class OrderByCloseness:
    knobs = {
        "nearest": [True, False],
        "tie": ["smaller", "larger", "earlier"],
        "keep": [None, 3, 4, 5],
        "as_indices": [False, True],
    }
    semantic = {"tie": "larger"}
    names = {"values": ["numbers", "entries"], "target": ["aim", "ideal"]}

    def ask(nearest, tie, keep, as_indices):
        way = "nearest first" if nearest else "farthest first"
        rule = "the one that appears earlier" if tie == "earlier" else f"the {tie} one"
        if as_indices and tie != "earlier":
            rule += " (or the earlier, if they are equal)"
        cut = f"Keep only the first {keep}, or all if there are fewer." if keep else ""
        what = "their indices in `values`" if as_indices else "the numbers themselves"
        return [
            f"""People guessed how many sweets are in a jar. `values` holds their integer guesses
            and `target` the true count. I want the guesses ordered by how far off they are in
            either direction, {way}, repeats included. Of two that are equally far off, {rule} goes
            first. {cut} Give me {what}.""",
            f"""`values` lists the lengths of some planks in whole centimetres, and the integer
            `target` is the length I am after. Sort the lengths by their absolute difference from
            it, {way}, without dropping duplicates. Between two with the same difference, prefer
            {rule}. {cut} The result should hold {what}.""",
        ]

    def example():
        values = np.array([23, 12, 17, 21, 30, 19, 23])
        target = 20
        return values, target

    def cases(rng):
        yield rng.integers(10, 24, 7), int(rng.integers(14, 20))
        centre = int(rng.integers(20, 60))
        yield centre + rng.permutation(np.tile([-3, -2, 2, 3], 10)), centre
        yield centre + rng.permutation([-5, -3, -1, 1, 3, 5]), centre
        yield rng.integers(1, 99, 30), centre
        yield rng.integers(1, 15, 2), centre
        yield rng.integers(70, 99, 9), centre

    def stress(rng):
        for far in (300, 20_000_000):
            centre = far + int(rng.integers(2, 999))
            guesses = centre + rng.permutation([far, -far, far + 1, -far - 1])
            yield guesses, centre
            yield guesses[::-1].copy(), centre
        yield 50 + rng.integers(-2, 3, 140), 50
        yield np.array([9, 7, 8, 9, 7, 8, 8]), 8
        yield np.array([4]), 4

    def reference(values, target, nearest, tie, keep, as_indices):
        key = np.abs(values - target) if nearest else -np.abs(values - target)
        if tie == "earlier":
            order = np.argsort(key, kind="stable")
        else:
            order = np.lexsort((values if tie == "smaller" else -values, key))
        if keep:
            order = order[:keep]
        return order if as_indices else values[order]

    def also_by_counting_those_ahead(values, target, nearest, tie, keep, as_indices):
        index, square = np.arange(len(values)), (values - target) ** 2
        first = square if nearest else -square
        second = {"smaller": values, "larger": -values, "earlier": index}[tie]
        ahead = index < index[:, None]
        for key in (second, first):
            ahead = (key < key[:, None]) | ((key == key[:, None]) & ahead)
        order = np.argsort(ahead.sum(axis=1))[:keep]
        return order if as_indices else values[order]

    def mistake_sorts_by_the_signed_difference(values, target, nearest, keep, as_indices):
        order = np.argsort(values - target if nearest else target - values, kind="stable")[:keep]
        return order if as_indices else values[order]

    def mistake_leaves_ties_in_input_order(values, target, nearest, tie, keep, as_indices):
        if tie == "earlier":
            return NotImplemented
        off = np.abs(values - target)
        order = np.argsort(off if nearest else -off, kind="stable")[:keep]
        return order if as_indices else values[order]


@task(category="sorting", difficulty=2)
class LeagueTableOrder:
    knobs = {
        "main": [0, 1, 2],
        "main_high": [True, False],
        "backup": [2, 0, 1],
        "backup_high": [False, True],
        "a_to_z": [True, False],
        "wanted": ["labels", "indices", "places"],
    }
    semantic = {"wanted": "places"}
    names = {"labels": ["titles", "who"], "stats": ["record", "figures"]}

    def allow(main, backup):
        return main != backup

    def ask(main, main_high, backup, backup_high, a_to_z, wanted):
        one, two = ("highest" if high else "lowest" for high in (main_high, backup_high))
        alphabet = "alphabetical order" if a_to_z else "reverse alphabetical order"

        def goal(item):
            return {
                "labels": "the array of names in that order",
                "indices": "the row indices in that order",
                "places": f"each {item}'s place, counting from 1, lined up with `labels`",
            }[wanted]

        return [
            f"""`labels` holds the distinct lowercase names of the teams in a league, and `stats` a
            row of three integers for each. The table is ordered by `stats[:, {main}]`, {one} first,
            then by `stats[:, {backup}]`, {two} first. Teams still level go in {alphabet} of name.
            How do I get {goal("team")}?""",
            f"""I am shortlisting suppliers. Supplier i is called `labels[i]` (lowercase, no two the
            same) and has three integer ratings in row i of `stats`. The {one} value in column
            {main} (counting from 0) comes first; ties go to the {two} value in column {backup}, and
            any that remain are settled by {alphabet}. I need {goal("supplier")}.""",
        ]

    def example():
        labels = np.array(["owls", "bees", "rams", "cats", "elks"])
        stats = np.array([[6, 4, 2], [3, 5, 1], [6, 2, 0], [6, 1, 2], [9, 7, 5]])
        return labels, stats

    def cases(rng):
        pool = "ash aspen alder birch beech box cedar elm elder fir hazel holly larch lime oak yew"
        for n, low, high in [(5, 1, 4), (16, 0, 2), (14, -1, 2), (1, 0, 9), (7, 4, 5), (12, 8, 12)]:
            yield rng.choice(pool.split(), n, replace=False), rng.integers(low, high, (n, 3))

    def stress(rng, main, backup):
        stems, ends = ["a", "ab", "z", "northamptonshire"], ["", "a", "aa", "az", "c", "z"]
        pool = [stem + end for stem in stems for end in ends]
        yield rng.permutation(pool), np.full((24, 3), 7)
        for levels in ([-20_000_001, -20_000_000, 20_000_000, 20_000_001], [0, 0, 1, 1]):
            scored = rng.integers(-99, 99, (16, 3))
            scored[:, [main, backup]] = rng.permutation(every_row(levels, 2))
            yield rng.permutation(pool)[:16], scored

    def reference(labels, stats, main, main_high, backup, backup_high, a_to_z, wanted):
        by_name = labels if a_to_z else -np.argsort(np.argsort(labels))
        by_backup = -stats[:, backup] if backup_high else stats[:, backup]
        order = np.lexsort((by_name, by_backup, -stats[:, main] if main_high else stats[:, main]))
        return {"labels": labels[order], "indices": order, "places": np.argsort(order) + 1}[wanted]

    def also_with_repeated_sorts(
        labels, stats, main, main_high, backup, backup_high, a_to_z, wanted
    ):
        order = sorted(range(len(labels)), key=lambda i: labels[i], reverse=not a_to_z)
        order.sort(key=lambda i: stats[i, backup], reverse=backup_high)
        order.sort(key=lambda i: stats[i, main], reverse=main_high)
        return {
            "labels": labels[order],
            "indices": order,
            "places": [order.index(i) + 1 for i in range(len(order))],
        }[wanted]

    def mistake_gives_lexsort_the_main_key_first(
        labels, stats, main, main_high, backup, backup_high, a_to_z, wanted
    ):
        by_name = labels if a_to_z else -np.argsort(np.argsort(labels))
        by_backup = -stats[:, backup] if backup_high else stats[:, backup]
        order = np.lexsort((-stats[:, main] if main_high else stats[:, main], by_backup, by_name))
        return {"labels": labels[order], "indices": order, "places": np.argsort(order) + 1}[wanted]

    def mistake_ignores_the_names(labels, stats, main, main_high, backup, backup_high, wanted):
        by_backup = -stats[:, backup] if backup_high else stats[:, backup]
        order = np.lexsort((by_backup, -stats[:, main] if main_high else stats[:, main]))
        return {"labels": labels[order], "indices": order, "places": np.argsort(order) + 1}[wanted]


@task(category="sorting", difficulty=3, whole_arrays=True)
class SortAroundPinnedCells:
    knobs = {
        "scope": ["row", "column", "whole"],
        "descending": [False, True],
        "pins": ["true", "false", "zero", "negative"],
        "by_size": [False, True],
    }
    semantic = {"scope": "column"}
    names = {"board": ["grid", "slots"], "flags": ["marks", "mask"]}

    def ask(scope, descending, pins, by_size):
        fixed = {
            "true": "where `flags` is True",
            "false": "where `flags` is False",
            "zero": "where `flags` is True, and also those that hold 0,",
            "negative": "where `flags` is True, and also those that hold a negative number,",
        }[pins]
        way = "descending" if descending else "ascending"
        key = " of absolute value" if by_size else ""
        ties = "Signs are kept, and so is the order among equal absolute values." if by_size else ""
        where = {
            "row": "within each row, from left to right",
            "column": "within each column, from top to bottom",
            "whole": "across the whole array, read row by row",
        }[scope]
        return [
            f"""`board` is a 2-D integer array, and `flags` a boolean array of the same shape. The
            cells {fixed} are pinned and must not change. I want the remaining numbers sorted into
            {way} order{key} {where}, using only the unpinned cells. {ties} How do I get the new
            array?""",
            f"""A puzzle has tiles with whole numbers on them, laid out as the matrix `board`, with
            a matching boolean matrix `flags`. Tiles {fixed} are glued down. The loose ones swap
            places until, skipping the glued ones, they run in {way} order{key} {where}. {ties} What
            does the matrix look like then?""",
        ]

    def allow(pins, by_size):
        return not (by_size and pins == "negative")

    def example():
        board = np.array([[7, 9, 2, 4], [5, 3, 8, 1], [6, 0, -2, 3]])
        flags = np.array([[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1]], dtype=bool)
        return board, flags

    def cases(rng, pins):
        for shape, share in [
            ((3, 4), 0.25),
            ((24, 26), 0.3),
            ((1, 9), 0.3),
            ((8, 1), 0.3),
            ((5, 5), 0),
            ((6, 4), 0.7),
        ]:
            pinned = rng.random(shape) < share
            yield rng.integers(-5, 10, shape), ~pinned if pins == "false" else pinned
        yield rng.integers(-5, 10, (50, 52)), rng.random((50, 52)) < 0.5

    def stress(rng, pins):
        for levels in [
            [HUGE, HUGE + 1, HUGE + 2, -HUGE, -HUGE - 1, -HUGE - 2, 3],
            [-2, -1, 0, 1, 2, 999, -999],
        ]:
            # Every row and column holds each level once. Some are wholly pinned, and some free.
            tiles = np.array(levels)[np.add.outer(rng.permutation(7), rng.permutation(7)) % 7]
            crossed = np.zeros((7, 7), dtype=bool)
            crossed[rng.integers(7)] = crossed[:, rng.integers(7)] = True
            for pinned in (crossed, np.diag(np.arange(7) % 2 == 0)):
                yield tiles.copy(), ~pinned if pins == "false" else pinned

    def reference(board, flags, scope, descending, pins, by_size):
        loose = {
            "true": ~flags,
            "false": flags,
            "zero": ~flags & (board != 0),
            "negative": ~flags & (board >= 0),
        }[pins]
        if scope == "column":
            column, row = np.nonzero(loose.T)
        else:
            row, column = np.nonzero(loose)
        moving = board[row, column]
        key = np.abs(moving) if by_size else moving
        if scope == "whole":
            order = np.argsort(-key if descending else key, kind="stable")
        else:
            order = np.lexsort((-key if descending else key, row if scope == "row" else column))
        arranged = board.copy()
        arranged[row, column] = moving[order]
        return arranged

    def also_with_two_argsorts(board, flags, scope, descending, pins, by_size):
        pinned = {
            "true": flags,
            "false": ~flags,
            "zero": flags | (board == 0),
            "negative": flags | (board < 0),
        }[pins]
        axis = {"row": 1, "column": 0, "whole": None}[scope]
        key = np.abs(board) if by_size else board
        source = np.argsort(
            np.where(pinned, np.inf, -key if descending else key), axis, kind="stable"
        )
        home = np.argsort(np.argsort(pinned, axis, kind="stable"), axis)
        moved = np.take_along_axis(np.take_along_axis(board, source, axis), home, axis)
        return moved.reshape(board.shape)

    def mistake_sorts_everything_and_then_restores_the_pins(
        board, flags, scope, descending, pins, by_size
    ):
        pinned = {
            "true": flags,
            "false": ~flags,
            "zero": flags | (board == 0),
            "negative": flags | (board < 0),
        }[pins]
        axis = {"row": 1, "column": 0, "whole": None}[scope]
        key = np.abs(board) if by_size else board
        order = np.argsort(-key if descending else key, axis, kind="stable")
        return np.where(pinned, board, np.take_along_axis(board, order, axis).reshape(board.shape))
