"""Validation families on maps, walls and puzzle grids."""

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import HUGE, huge, lookalike_ids


@task(category="windows", difficulty=1, whole_arrays=True, validation=True)
class CoastlineLength:
    knobs = {"sea": [0, 2, -1], "border": [True, False], "side": [1, 10, 25]}
    names = {"heights": ["terrain", "elevation", "relief"]}

    def ask(sea, border, side):
        rim = "count too" if border else "do not count"
        unit = "1 metre" if side == 1 else f"{side} metres"
        return [
            f"""`heights` is a 2-D map of square cells, each {unit} wide. A cell is land if its
            value is strictly above {sea}, and otherwise water. The coast consists of the cell sides
            with land on one side and water on the other, lakes included. Sides of land cells on the
            outer border of the map {rim}. How many metres of coast are there?""",
            f"""I want to fence in every plot of the 2-D grid `heights` whose value exceeds {sea}.
            Plots are squares with a side of {unit}, and a fence runs along each side that such a
            plot shares with a plot of {sea} or less. Its sides on the edge of the grid {rim}. I
            need the total length of fence in metres.""",
        ]

    def example():
        heights = np.array([[0, 3, 4, 0], [-2, 5, 1, -1], [0, 0, 6, 0]])
        return heights

    def cases(rng, sea):
        for shape in [(3, 4), (9, 9), (14, 5), (1, 12), (12, 1), (20, 30)]:
            yield sea + rng.integers(-2, 4, shape)
        yield sea + rng.integers(-2, 4, (50, 52))

    def stress(rng, sea):
        yield np.full((3, 5), sea + 1)
        yield np.full((2, 2), sea)
        yield np.pad([[sea]], 2, constant_values=sea + 7)
        yield np.array([[sea + 1]])
        yield sea + rng.uniform(-0.4, 0.4, (6, 7))

    def reference(heights, sea, border, side):
        land = np.pad(heights > sea, 1) if border else heights > sea
        sides = np.diff(land, axis=0).sum() + np.diff(land, axis=1).sum()
        return sides if side == 1 else side * sides

    def also_by_subtracting_shared_sides(heights, sea, border, side):
        dry = heights > sea
        sides = 4 * dry.sum() - 2 * (np.sum(dry[1:] & dry[:-1]) + np.sum(dry[:, 1:] & dry[:, :-1]))
        if not border:
            sides -= dry[[0, -1]].sum() + dry[:, [0, -1]].sum()
        return sides * side

    def mistake_wraps_around_the_map(heights, sea, side):
        land = heights > sea
        return side * (np.sum(land != np.roll(land, 1, 0)) + np.sum(land != np.roll(land, 1, 1)))


@task(category="creation", difficulty=1, validation=True)
class BrickWallJoints:
    knobs = {
        "length": [4, 5, 6],
        "shift": [2, 1, 3],
        "alternate": [True, False],
        "from_top": [True, False],
    }
    names = {"rows": ["courses", "height"], "columns": ["width", "across"]}

    def ask(length, shift, alternate, from_top):
        first, way = ("top", "down") if from_top else ("bottom", "up")
        cells = "1 cell" if shift == 1 else f"{shift} cells"
        rule = (
            f"""Going {way}, the rows alternate between that pattern and the same pattern moved
            {cells} to the right"""
            if alternate
            else f"""Going {way}, each row has the pattern of the row before, moved {cells} to the
            right"""
        )
        return [
            f"""I am drawing a brick wall as an integer array of `rows` by `columns` cells, with 1
            for a joint and 0 for brick; row 0 is the top. The {first} row has a joint in column 0
            and in every {length}th column from there. {rule}. The pattern goes on without end to
            both sides, so every row has joints {length} apart all the way across. How do I build
            it?""",
            f"""A knitting chart has `rows` rows, the top one first, and `columns` columns. Every
            row is cut from an endless repeat of one 1 and {length - 1} 0s, and the {first} row
            starts with the 1. {rule}, with the repeat filling in from the left. I need the chart as
            a 2-D integer array.""",
        ]

    def example():
        rows = 3
        columns = 9
        return rows, columns

    def cases(rng):
        yield int(rng.integers(3, 5)), int(rng.integers(7, 10))
        for shape in [(8, 11), (13, 4), (1, 14), (9, 1)]:
            yield shape[0], shape[1] + int(rng.integers(0, 2))

    def stress(rng):
        yield 1, 1
        yield 12, 12
        yield 2, int(rng.integers(130, 140))

    def reference(rows, columns, length, shift, alternate, from_top):
        course = np.arange(rows) if from_top else np.arange(rows)[::-1]
        moved = course % 2 if alternate else course
        if shift != 1:
            moved = shift * moved
        return ((np.arange(columns) - moved[:, None]) % length == 0).astype(int)

    def also_row_by_row(rows, columns, length, shift, alternate, from_top):
        wall = np.zeros((rows, columns), dtype=int)
        start = 0
        for row in wall if from_top else np.flipud(wall):
            row[start::length] = 1
            start = shift - start if alternate else (start + shift) % length
        return wall

    def mistake_rolls_the_finished_row(rows, columns, length, shift, alternate, from_top):
        first = (np.arange(columns) % length == 0).astype(int)
        wall = np.array([np.roll(first, shift * (i % 2 if alternate else i)) for i in range(rows)])
        return wall if from_top else wall[::-1]


@task(category="sets", difficulty=2, whole_arrays=True, validation=True)
class ClashesInPuzzleGrid:
    knobs = {
        "blank": [0, -1],
        "diagonals": [False, True],
        "wanted": ["mask", "rivals", "cleared"],
    }
    names = {"grid": ["board", "plan", "layout"]}
    names_type = {"boolean array": "boolean"}

    def ask(blank, diagonals, wanted):
        lines = "row or column"
        if diagonals:
            lines = "row, column or diagonal (of either direction, at any distance)"
        goal = {
            "mask": "a boolean array that is True at every cell that clashes with some other cell",
            "rivals": "the number of other cells with which each cell clashes",
            "cleared": f"the grid with {blank} in every cell that clashes with some other cell",
        }[wanted]
        return [
            f"""`grid` is a partly filled number puzzle, not always square, with positive integers
            in the filled cells and {blank} in the empty ones. Two filled cells clash if they hold
            the same number and lie in the same {lines}. Empty cells clash with nothing. I want
            {goal}, in the shape of `grid`.""",
            f"""The 2-D array `grid` is the seating plan of an exam hall: each seat has the positive
            ID of its pupil's school, or {blank} if it is free. Free seats never clash, but two
            pupils of one school do if they share a {lines}, whoever sits between them. Keeping the
            shape, how do I get {goal}?""",
        ]

    def example(blank):
        grid = np.array([[1, 2, blank, 1], [3, blank, 4, blank], [5, 2, 3, 4]])
        return grid

    def cases(rng, blank):
        for shape, kinds in [((3, 4), 5), ((7, 7), 14), ((11, 5), 16), ((1, 9), 6), ((9, 1), 6)]:
            yield np.where(rng.random(shape) < 0.25, blank, rng.integers(1, kinds + 1, shape))
        for shape in [(45, 3), (3, 45)]:
            yield np.where(rng.random(shape) < 0.25, blank, rng.integers(1, 30, shape))

    def stress(rng, blank):
        yield rng.choice(lookalike_ids(rng), (4, 5))
        yield np.full((3, 3), blank)
        yield np.ones((3, 4), int)
        yield rng.permutation(12).reshape(3, 4) + 1
        corners = np.full((6, 6), blank)
        corners[[0, 5, 0, 5], [0, 5, 5, 0]] = 1, 1, 2, 2
        yield corners

    def reference(grid, blank, diagonals, wanted):
        row, column = np.indices(grid.shape).reshape(2, -1)
        down, across = abs(row[:, None] - row), abs(column[:, None] - column)
        in_line = (down == 0) | (across == 0)
        if diagonals:
            in_line |= down == across
        same = grid.reshape(-1, 1) == grid.ravel()
        rivals = ((same & in_line).sum(axis=1).reshape(grid.shape) - 1) * (grid != blank)
        return {"mask": rivals > 0, "rivals": rivals, "cleared": np.where(rivals, blank, grid)}[
            wanted
        ]

    def also_by_counting_keys(grid, blank, diagonals, wanted):
        i, j = np.indices(grid.shape)
        lines = np.array([i, j, i + j, i - j] if diagonals else [i, j])
        keys = np.stack(np.broadcast_arrays(np.indices(lines.shape)[0], lines, grid), axis=-1)
        _, which, counts = np.unique(
            keys.reshape(-1, 3), axis=0, return_inverse=True, return_counts=True
        )
        others = np.where(grid > 0, (counts[which] - 1).reshape(lines.shape).sum(axis=0), 0)
        return {"mask": others != 0, "rivals": others, "cleared": np.where(others, blank, grid)}[
            wanted
        ]

    def mistake_looks_along_rows_only(grid, blank, wanted):
        rivals = ((grid[:, :, None] == grid[:, None]).sum(axis=2) - 1) * (grid != blank)
        return {"mask": rivals > 0, "rivals": rivals, "cleared": np.where(rivals, blank, grid)}[
            wanted
        ]


@task(category="indexing", difficulty=2, function="sample", validation=True)
class SampleBetweenGridPoints:
    knobs = {"xy": [True, False], "outside": ["nan", "clamp", "zero"], "spacing": [1, 2, 10]}
    names = {"field": ["surface", "raster"], "probes": ["spots", "queries"]}

    def ask(xy, outside, spacing):
        pair = "(x, y)" if xy else "(y, x)"
        at = "x = j and y = i" if spacing == 1 else f"x = {spacing} * j and y = {spacing} * i"
        rule = {
            "nan": "gets NaN",
            "clamp": "is first moved to the nearest point of the rectangle",
            "zero": "gets 0",
        }[outside]
        return [
            f"""`field[i, j]` is the temperature measured at {at}, on a grid of at least 2 by 2.
            Each row of `probes` is a point {pair}. Return the temperature at each point by bilinear
            interpolation between the four grid points around it. The edges of the grid's rectangle
            belong to it, and a point outside it {rule}.""",
            f"""I have a height map of two or more rows and columns, in which `field[i, j]` belongs
            to {at}. Within a cell, height is interpolated linearly in x and then in y from the
            cell's corners. Return a 1-D array of the heights at the {pair} rows of `probes`. A
            point strictly outside the rectangle that the grid points span {rule}.""",
        ]

    def example():
        field = np.array([[0, 10, 20], [40, 30, 60], [8, 4, 0]])
        probes = np.array([[0.5, 0.0], [1.5, 0.5], [2.0, 2.0], [-1.0, 1.0]])
        return field, probes

    def cases(rng, xy, spacing):
        for shape, count in [((3, 3), 4), ((4, 7), 40), ((8, 3), 40), ((2, 2), 12), ((5, 5), 1)]:
            points = spacing * rng.integers(-1, 2 * np.array(shape), (count, 2)) / 2
            if count > 4:
                points += spacing * rng.uniform(0, 0.4, points.shape)
            yield rng.integers(-9, 30, shape), points[:, ::-1].copy() if xy else points

    def stress(rng, xy, spacing):
        for rows, columns in [(2, 4), (5, 2), (3, 3)]:
            down, across = ([-9, -1e-4, 0, 0.25, n - 1, n - 0.9999, n + 9] for n in (rows, columns))
            points = spacing * np.array([(y, x) for y in down for x in across])
            yield rng.uniform(1, 9, (rows, columns)), points[:, ::-1].copy() if xy else points

    def reference(field, probes, xy, outside, spacing):
        given = probes[:, ::-1] if xy else probes
        if spacing != 1:
            given = given / spacing
        last = np.array(field.shape) - 1
        inside = np.clip(given, 0, last)
        corner = np.minimum(inside.astype(int), last - 1)
        (i, j), (down, across) = corner.T, (inside - corner).T
        upper = field[i, j] * (1 - across) + field[i, j + 1] * across
        lower = field[i + 1, j] * (1 - across) + field[i + 1, j + 1] * across
        values = upper * (1 - down) + lower * down
        if outside == "clamp":
            return values
        return np.where((given == inside).all(axis=1), values, np.nan if outside == "nan" else 0)

    def also_by_interpolating_twice(field, probes, xy, outside, spacing):
        ys, xs = (spacing * np.arange(size) for size in field.shape)
        beyond = {"nan": np.nan, "clamp": None, "zero": 0}[outside]
        return [
            np.interp(
                y, ys, [np.interp(x, xs, row, beyond, beyond) for row in field], beyond, beyond
            )
            for x, y in (probes if xy else np.fliplr(probes))
        ]

    def mistake_takes_the_nearest_grid_point(field, probes, xy, outside, spacing):
        given = (probes[:, ::-1] if xy else probes) / spacing
        inside = np.clip(given, 0, np.array(field.shape) - 1)
        values = field[tuple(np.rint(inside).astype(int).T)]
        if outside == "clamp":
            return values
        return np.where((given == inside).all(axis=1), values, np.nan if outside == "nan" else 0)


@task(category="reductions", difficulty=3, validation=True)
class BestPathAcrossGrid:
    knobs = {
        "lowest": [True, False],
        "downwards": [True, False],
        "toll": [0, 1, 3],
        "wanted": ["through", "starts"],
    }
    names = {"cells": ["terrain", "scores", "tiles"]}

    def ask(lowest, downwards, toll, wanted):
        line, other = ("row", "column") if downwards else ("column", "row")
        best = "lowest" if lowest else "highest"
        change = "raises" if lowest else "lowers"
        fee = f" Every change of {other} {change} the total by {toll}." * bool(toll)
        goal = {
            "through": f"""for every cell the {best} total of any complete path that passes through
            it, in the shape of `cells`""",
            "starts": f"""for each cell of the first {line} the {best} total of any complete path
            that starts there, as a 1-D array""",
        }[wanted]
        return [
            f"""A path crosses the 2-D integer array `cells` from anywhere in the first {line} to
            anywhere in the last, using one cell of each {line}. From one {line} to the next it
            keeps its {other} or moves to an adjacent one, and it cannot leave the grid or wrap
            around. Its total is the sum of its cells, which may be negative.{fee} I want
            {goal}.""",
            f"""In a board game a piece is put on any square in the first {line} of `cells`, a 2-D
            array of integers of either sign. It advances one {line} a turn, straight or diagonally
            by one {other} but never off the board, until it reaches the last {line}. The path's
            total adds up all the squares visited, the first included.{fee} Find {goal}.""",
        ]

    def example():
        cells = np.array([[3, 1, 4, 6], [5, 9, 8, 2], [7, 3, 9, 9]])
        return cells

    def cases(rng):
        for shape in [(3, 4), (8, 8), (15, 5), (1, 6), (6, 1), (4, 13)]:
            yield rng.integers(-4, 10, shape)

    def stress(rng):
        yield huge(rng, (4, 5))
        yield -huge(rng, (5, 3))
        yield np.where(np.eye(6), -HUGE, rng.integers(0, 3, (6, 6)))
        yield rng.integers(0, 9, (2, 2))
        yield rng.integers(0, 9, (40, 30))

    def reference(cells, lowest, downwards, toll, wanted):
        def best_from_the_start(lines):
            totals = [lines[0]]
            for line in lines[1:]:
                beside = np.pad(totals[-1], 1, mode="edge")
                if lowest:
                    turned = np.minimum(beside[:-2], beside[2:])
                    totals.append(line + np.minimum(totals[-1], turned + toll if toll else turned))
                else:
                    turned = np.maximum(beside[:-2], beside[2:])
                    totals.append(line + np.maximum(totals[-1], turned - toll if toll else turned))
            return np.array(totals)

        grid = cells if downwards else cells.T
        onwards = best_from_the_start(grid[::-1])[::-1]
        if wanted == "starts":
            return onwards[0]
        through = best_from_the_start(grid) + onwards - grid
        return through if downwards else through.T

    def also_with_a_matrix_of_moves(cells, lowest, downwards, toll, wanted):
        lines = cells if downwards else cells.T
        costs = lines if lowest else -lines
        places = np.arange(costs.shape[1])
        apart = abs(places[:, None] - places)
        moves = np.where(apart > 1, np.inf, toll * apart)
        before, after = np.zeros(costs.shape), np.zeros(costs.shape)
        for i in range(1, len(costs)):
            if wanted == "through":
                before[i] = np.min(moves + before[i - 1] + costs[i - 1], axis=1)
            after[-i - 1] = np.min(moves + after[-i] + costs[-i], axis=1)
        totals = lines + before + after if lowest else lines - before - after
        if wanted == "starts":
            return totals[0]
        return totals if downwards else totals.T

    def mistake_wraps_around_the_edges(cells, lowest, downwards, toll, wanted):
        def sweep(lines):
            totals = [lines[0]]
            for line in lines[1:]:
                ways = [np.roll(totals[-1], step) + toll * abs(step) for step in (-1, 0, 1)]
                totals.append(line + np.min(ways, axis=0))
            return np.array(totals)

        grid = (cells if downwards else cells.T) * (1 if lowest else -1)
        through = (sweep(grid) + sweep(grid[::-1])[::-1] - grid) * (1 if lowest else -1)
        if wanted == "starts":
            return through[0]
        return through if downwards else through.T
