"""Creating matrices that follow a pattern."""

import numpy as np

from arraygym.suites.authoring import task


@task(category="creation", difficulty=1)
class TerracedRings:
    knobs = {
        "rise": [1, 2, 5, 10],
        "thick": [1, 2, 3],
        "levels": [None, 2, 3],
        "wall": [None, "top", "left"],
    }
    semantic = {"wall": "top"}
    names = {"height": ["n_rows", "rows"], "width": ["n_cols", "cols"]}

    def ask(rise, thick, levels, wall):
        wide = "one cell" if thick == 1 else f"{thick} cells"
        edges = {
            None: "all four edges",
            "top": "the left, right and bottom edges only (not the top)",
            "left": "the top, bottom and right edges only (not the left)",
        }[wall]
        cap = f", but no value exceeds {rise * levels}" if levels else ""
        return [
            f"""I am modelling a terraced mound on a grid of `height` rows and `width` columns. The
            terraces are {wide} wide and climb inwards from {edges}. Cells of the outermost terrace
            hold {rise}, and each terrace further in holds {rise} more{cap}. How do I build that
            array?""",
            f"""To blend photos I need a weight array of shape (`height`, `width`) that fades out
            towards {edges}. A cell's weight depends on its distance from the nearest of those
            edges: it is {rise} in the strip {wide} wide along them, and goes up by {rise} with each
            further strip of that width{cap}.""",
        ]

    def example():
        height = 5
        width = 6
        return height, width

    def cases(rng, thick):
        yield 2 * thick + int(rng.integers(1, 3)), 2 * thick + int(rng.integers(2, 5))
        yield 1, int(rng.integers(3, 9))
        yield int(rng.integers(3, 9)), 1
        yield int(rng.integers(20, 25)), int(rng.integers(25, 30))
        yield int(rng.integers(12, 18)), int(rng.integers(5, 11))
        yield 2, 2

    def stress(rng, thick):
        yield 1, 1
        # A fourth terrace just fits in the middle, and then just does not.
        yield 6 * thick + 1, 6 * thick + 1
        yield 6 * thick + int(rng.integers(2, 5)), 6 * thick
        yield int(rng.integers(130, 140)), 2
        yield 2, int(rng.integers(130, 140))

    def reference(height, width, rise, thick, levels, wall):
        i, j = np.indices((height, width))
        inset = np.minimum(
            height - 1 - i if wall == "top" else np.minimum(i, height - 1 - i),
            width - 1 - j if wall == "left" else np.minimum(j, width - 1 - j),
        )
        level = (inset if thick == 1 else inset // thick) + 1
        if levels:
            level = np.minimum(level, levels)
        return level if rise == 1 else rise * level

    def also_layer_upon_layer(height, width, rise, thick, levels, wall):
        mound = np.zeros((height, width), dtype=int)
        for layer in range(levels if levels else height + width):
            inset = layer * thick
            down = slice(0 if wall == "top" else inset, max(height - inset, 0))
            across = slice(0 if wall == "left" else inset, max(width - inset, 0))
            mound[down, across] += rise
        return mound

    def mistake_is_off_by_one_at_the_far_edges(height, width, rise, thick, levels, wall):
        i, j = np.indices((height, width))
        inset = np.minimum(
            height - i if wall == "top" else np.minimum(i, height - i),
            width - j if wall == "left" else np.minimum(j, width - j),
        )
        level = inset // thick + 1
        return rise * (np.minimum(level, levels) if levels else level)


@task(category="creation", difficulty=2)
class NeighbourCouplingMatrix:
    knobs = {
        "reach": [1, 2, 3, 4],
        "ring": [True, False],
        "mirror": [1, -1, 0],
        "forward": [True, False],
    }
    semantic = {"mirror": -1}
    names = {"own": ["diagonal", "onsite"], "links": ["couplings", "strengths"]}

    def ask(reach, ring, mirror, forward):
        partner = f"j = i {'+' if forward else '-'} {reach}"
        ends = (
            "taken modulo n" if ring else "and if that j is outside 0 to n - 1 the link is left out"
        )
        entries = {
            1: "to both entry [i, j] and entry [j, i]",
            -1: "to entry [i, j] and its negative to entry [j, i]",
            0: "to entry [i, j] only",
        }[mirror]
        adding = " Contributions to the same entry add up." if ring and mirror else ""
        return [
            f"""I have n oscillators in a {"ring" if ring else "line"} (n > {reach}), and `own` and
            `links` each hold one value per oscillator. I need the n by n matrix with `own` on its
            diagonal and zeros elsewhere, except for the links. Oscillator i is linked to
            {partner}, {ends}. That link contributes `links[i]` {entries}.{adding}""",
            f"""Set up the square exchange matrix for a {"loop" if ring else "row"} of n tanks,
            where n is more than {reach} and is the length of both `own` and `links`. Start from
            zeros with `own[i]` at [i, i]. Each tank i has a link to tank {partner}, {ends}. For
            each link, add `links[i]` {entries}.{adding}""",
        ]

    def example():
        own = np.array([10, 20, 30, 40])
        links = np.array([1, 2, 3, 4])
        return own, links

    def cases(rng, reach):
        yield rng.integers(10, 30, reach + 2), rng.integers(1, 10, reach + 2)
        yield rng.integers(-9, 9, 2 * reach), rng.permutation(2 * reach) + 1
        yield rng.normal(size=reach + 1), rng.normal(size=reach + 1)
        yield rng.integers(-9, 9, 11), rng.integers(-5, 5, 11)
        yield rng.integers(1, 9, 9), rng.normal(size=9)  # the matrix must not stay integer
        yield np.zeros(7), rng.normal(size=7)

    def stress(rng, reach):
        n = 2 * reach
        yield rng.integers(10**11, 10**12, n), rng.integers(-(10**12), -(10**11), n)
        # In a ring, these pairs of links fall on one entry and all but cancel or double.
        yield rng.integers(1, 9, n), 10**8 + rng.permutation(n)
        yield rng.normal(size=n + 1), rng.permutation(n + 1) - 1
        yield rng.normal(0, 1e-5, reach + 1), rng.normal(0, 1e-5, reach + 1)
        yield rng.integers(-9, 9, 17), rng.integers(1, 9, 17)

    def reference(own, links, reach, ring, mirror, forward):
        n = len(own)
        if ring:
            coupling = np.roll(np.diag(links), reach if forward else -reach, axis=1)
        else:
            coupling = links[:, None] * np.eye(n, k=reach if forward else -reach)
        matrix = np.diag(own) + coupling
        return {1: matrix + coupling.T, -1: matrix - coupling.T, 0: matrix}[mirror]

    def also_link_by_link(own, links, reach, ring, mirror, forward):
        n = len(own)
        matrix = np.zeros((n, n))
        for i in range(n):
            matrix[i, i] = own[i]
            j = i + reach if forward else i - reach
            if ring:
                j %= n
            if 0 <= j < n:
                matrix[i, j] += links[i]
                matrix[j, i] += mirror * links[i]
        return matrix

    def mistake_handles_the_ends_the_other_way(own, links, reach, ring, mirror, forward):
        shift = reach if forward else -reach
        pattern = np.eye(len(own), k=shift) if ring else np.roll(np.eye(len(own)), shift, axis=1)
        coupling = links[:, None] * pattern
        return np.diag(own) + coupling + mirror * coupling.T

    def mistake_overwrites_links_that_coincide(own, links, reach, ring, mirror, forward):
        if not (ring and mirror):
            return NotImplemented
        i = np.arange(len(own))
        j = (i + reach if forward else i - reach) % len(own)
        matrix = np.diag(own).astype(float)
        matrix[i, j] = links
        matrix[j, i] = mirror * links
        return matrix


@task(category="creation", difficulty=3, function="spiral")
class SpiralNumbering:
    knobs = {
        "corner": ["top left", "top right", "bottom left", "bottom right"],
        "clockwise": [True, False],
        "count_down": [False, True],
        "lowest": [1, 0, 10, 100],
    }
    semantic = {"clockwise": False}
    names = {"height": ["n_rows", "rows"], "width": ["n_cols", "cols"]}

    def ask(corner, clockwise, count_down, lowest):
        way = "clockwise" if clockwise else "anticlockwise"
        numbers = (
            f"fall by one at each step, so that the last one reached has {lowest}"
            if count_down
            else f"begin at {lowest} and rise by one at each step"
        )
        return [
            f"""I am designing a board game with `height` rows and `width` columns of squares (row 0
            is at the top, and either size may be 1). The track starts in the {corner} corner, runs
            {way} round the border and spirals inwards until it has covered every square once. The
            numbers on the squares {numbers}. Return the board as a 2-D array of those numbers.""",
            f"""A mower cuts a lawn of `height` by `width` cells (rows by columns, each at least 1,
            seen as the array prints). From the {corner} cell it goes {way} along the outside of
            the uncut grass, turning whenever it cannot go straight on, until none is left. I want
            the array that labels each cell along this route, where the labels {numbers}.""",
        ]

    def example():
        height = 3
        width = 4
        return height, width

    def cases(rng):
        yield int(rng.integers(3, 5)), int(rng.integers(4, 7))
        yield 1, int(rng.integers(2, 8))
        yield int(rng.integers(2, 8)), 1
        yield int(rng.integers(7, 12)), 3
        yield 5, int(rng.integers(8, 12))
        yield 2, int(rng.integers(2, 6))
        side = int(rng.integers(5, 10))
        yield side, side

    def stress(rng):
        yield 1, 1
        yield 2, 2
        yield int(rng.integers(3, 9)), 2
        yield 4, int(rng.integers(5, 9))
        yield 3, int(rng.integers(33, 40))
        yield int(rng.integers(17, 19)), 16

    def reference(height, width, corner, clockwise, count_down, lowest):
        cells = np.arange(height * width).reshape(height, width)
        if corner != "top left":
            cells = np.rot90(cells, {"top right": 1, "bottom right": 2, "bottom left": 3}[corner])
        if not clockwise:
            cells = cells.T
        route = []
        while cells.size:
            route.extend(cells[0])
            cells = np.rot90(cells[1:])
        board = np.argsort(route[::-1] if count_down else route).reshape(height, width)
        return board + lowest if lowest else board

    def also_by_walking(height, width, corner, clockwise, count_down, lowest):
        i = 0 if corner.startswith("top") else height - 1
        j = 0 if corner.endswith("left") else width - 1
        di, dj = {
            "top left": (0, 1) if clockwise else (1, 0),
            "top right": (1, 0) if clockwise else (0, -1),
            "bottom right": (0, -1) if clockwise else (-1, 0),
            "bottom left": (-1, 0) if clockwise else (0, 1),
        }[corner]
        board = np.full((height, width), -1)
        for done in range(board.size):
            board[i, j] = lowest + (board.size - 1 - done if count_down else done)
            if not (0 <= i + di < height and 0 <= j + dj < width and board[i + di, j + dj] < 0):
                di, dj = (dj, -di) if clockwise else (-dj, di)
            i, j = i + di, j + dj
        return board

    def mistake_lists_the_route_instead_of_numbering_it(
        height, width, corner, clockwise, count_down, lowest
    ):
        turns = {"top left": 0, "top right": 1, "bottom right": 2, "bottom left": 3}[corner]
        cells = np.rot90(np.arange(height * width).reshape(height, width), turns)
        if not clockwise:
            cells = cells.T
        route = []
        while cells.size:
            route.extend(cells[0])
            cells = np.rot90(cells[1:])
        return np.reshape(route[::-1] if count_down else route, (height, width)) + lowest
