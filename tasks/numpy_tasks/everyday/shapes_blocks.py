"""Cutting grids into tiles or diagonals, and assembling them from blocks."""

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import huge


@task(category="shapes", difficulty=2, whole_arrays=True)
class CutIntoTileStack:
    knobs = {
        "tall": [2, 3, 4],
        "wide": [2, 3, 4],
        "by_rows": [True, False],
        "ragged": ["drop", "zeros", "edge"],
    }
    semantic = {"by_rows": False}
    names = {"image": ["raster", "sheet"]}

    def ask(tall, wide, by_rows, ragged):
        order = (
            "left to right along the top row of tiles, then along the next row"
            if by_rows
            else "top to bottom down the leftmost column of tiles, then down the next column"
        )
        edges = {
            "drop": "are discarded",
            "zeros": "are completed with zeros",
            "edge": "are completed by repeating the array's last row and last column",
        }[ragged]
        return [
            f"""I need to cut the 2-D `image` into non-overlapping tiles of {tall} rows by {wide}
            columns, starting at the top left; at least one whole tile fits. Partial tiles at the
            bottom and right {edges}. The result has shape (tiles, {tall}, {wide}) and goes
            {order}.""",
            f"""A map server sends the height grid `image` (at least {tall} by {wide}) as tiles that
            are {tall} cells high and {wide} wide, with no overlap and the first in the top left
            corner. It sends them {order}. Tiles that would stick out of the grid {edges}. Stack
            the tiles along a new first axis in the order sent.""",
        ]

    def example():
        image = np.arange(1, 21).reshape(4, 5)
        return image

    def cases(rng, tall, wide):
        yield rng.integers(1, 10, (2 * tall, 2 * wide + 1))
        yield rng.integers(-50, 50, (3 * tall, 4 * wide))
        yield rng.integers(1, 99, (tall, wide))
        yield rng.integers(1, 99, (4 * tall - 1, 2 * wide + 1))
        yield rng.normal(size=(tall + 1, 5 * wide))
        yield rng.integers(1, 99, (13, 13))
        yield rng.integers(1, 99, (45 * tall, wide))
        yield rng.integers(1, 99, (tall, 45 * wide))

    def stress(rng, tall, wide):
        yield huge(rng, (2 * tall - 1, 3 * wide - 1))
        yield -huge(rng, (tall, 3 * wide + 1))
        yield rng.normal(size=(3 * tall + 1, wide))
        blank = rng.integers(1, 99, (2 * tall + 2, 3 * wide + 2))
        blank[:tall] = blank[:, -2:] = 0
        yield blank

    def reference(image, tall, wide, by_rows, ragged):
        height, width = image.shape
        if ragged == "drop":
            whole = image[: height - height % tall, : width - width % wide]
        else:
            short = (0, -height % tall), (0, -width % wide)
            whole = np.pad(image, short, mode="edge") if ragged == "edge" else np.pad(image, short)
        blocks = whole.reshape(len(whole) // tall, tall, -1, wide)
        return blocks.transpose((0, 2, 1, 3) if by_rows else (2, 0, 1, 3)).reshape(-1, tall, wide)

    def also_by_indexing(image, tall, wide, by_rows, ragged):
        height, width = image.shape
        tops = np.arange(0, height - tall + 1 if ragged == "drop" else height, tall)
        lefts = np.arange(0, width - wide + 1 if ragged == "drop" else width, wide)
        tops, lefts = np.meshgrid(tops, lefts, indexing="ij" if by_rows else "xy")
        i = tops.reshape(-1, 1, 1) + np.arange(tall)[:, None]
        j = lefts.reshape(-1, 1, 1) + np.arange(wide)
        tiles = image[np.minimum(i, height - 1), np.minimum(j, width - 1)]
        return tiles * ((i < height) & (j < width)) if ragged == "zeros" else tiles

    def mistake_reshapes_without_swapping_axes(image, tall, wide, ragged):
        height, width = image.shape
        if ragged == "drop":
            whole = image[: height - height % tall, : width - width % wide]
        else:
            short = (0, -height % tall), (0, -width % wide)
            whole = np.pad(image, short, mode="edge" if ragged == "edge" else "constant")
        return whole.reshape(-1, tall, wide)


@task(category="shapes", difficulty=3, function="contact_sheet")
class ContactSheetLayout:
    knobs = {
        "columns": [2, 3, 4],
        "gap": [1, 0, 2],
        "frame": [False, True],
        "by_rows": [True, False],
        "fill": [0, -1, 255],
    }
    semantic = {"by_rows": False}
    names = {"images": ["thumbs", "panels"]}

    def allow(gap, frame):
        return gap > 0 or not frame

    def ask(columns, gap, frame, by_rows, fill):
        order = "row by row" if by_rows else "column by column, each from top to bottom"
        thick = "one pixel" if gap == 1 else f"{gap} pixels"
        outside = "and also round the outside" if frame else "but none round the outside"
        spacing = (
            f"There is a gutter of {thick} between neighbouring slots, {outside}."
            if gap
            else "The slots touch, with no gutter or border."
        )
        spare = "gutters and unused slots" if gap else "unused slots"
        return [
            f"""`images` has shape (count, height, width). I want them on one 2-D contact sheet that
            is always {columns} slots wide and has the fewest rows of slots that hold them all.
            Slots are filled from the top left, {order}. {spacing} Any {spare} hold {fill}.""",
            f"""To view a network's filters, which are stacked along the first axis of the 3-D array
            `images`, paste them into a single 2-D mosaic. Its grid has exactly {columns} columns
            of slots, even if some stay empty, and no more rows than needed. {spacing} Place the
            filters in order, starting top left and going {order}, and use {fill} for {spare}.""",
        ]

    def example():
        images = np.arange(1, 13).reshape(3, 2, 2)
        return images

    def cases(rng, columns):
        yield rng.integers(1, 10, (columns + 1, 2, 2))
        yield rng.integers(1, 99, (2 * columns, 3, 2))
        yield rng.integers(1, 99, (1, 2, 4))
        yield rng.integers(1, 99, (columns, 1, 3))
        yield rng.normal(size=(4 * columns - 1, 2, 3))
        yield rng.integers(-9, 9, (7, 1, 1))

    def stress(rng, columns):
        yield huge(rng, (columns - 1, 3, 1))
        yield -huge(rng, (2 * columns + 1, 2, 3))
        yield rng.normal(size=(5 * columns, 1, 2))
        yield np.resize([0, -1, 255], columns + 2)[:, None, None] * np.ones((2, 2), dtype=int)

    def reference(images, columns, gap, frame, by_rows, fill):
        count, height, width = images.shape
        widths = (0, -count % columns), (0, gap), (0, gap)
        slots = np.pad(images, widths, constant_values=fill)
        if gap:
            height, width = height + gap, width + gap
        if by_rows:
            grid = slots.reshape(-1, columns, height, width).transpose(0, 2, 1, 3)
        else:
            grid = slots.reshape(columns, -1, height, width).transpose(1, 2, 0, 3)
        sheet = grid.reshape(-1, columns * width)
        if frame:
            return np.pad(sheet, (gap, 0), constant_values=fill)
        return sheet[:-gap, :-gap] if gap else sheet

    def also_by_pasting(images, columns, gap, frame, by_rows, fill):
        count, height, width = images.shape
        rows = (count + columns - 1) // columns
        rim = gap if frame else 0
        shape = rows * (height + gap) - gap + 2 * rim, columns * (width + gap) - gap + 2 * rim
        sheet = np.full(shape, fill, dtype=images.dtype)
        for n, image in enumerate(images):
            i, j = divmod(n, columns) if by_rows else (n % rows, n // rows)
            top, left = rim + i * (height + gap), rim + j * (width + gap)
            sheet[top : top + height, left : left + width] = image
        return sheet

    def mistake_reshapes_without_swapping_axes(images, columns, gap, frame, fill):
        widths = (0, -len(images) % columns), (0, gap), (0, gap)
        slots = np.pad(images, widths, constant_values=fill)
        sheet = slots.reshape(-1, columns * slots.shape[2])
        if frame:
            return np.pad(sheet, (gap, 0), constant_values=fill)
        return sheet[:-gap, :-gap] if gap else sheet

    def mistake_leaves_a_gutter_after_the_last_slot(images, columns, gap, by_rows, fill):
        if not gap:
            return NotImplemented
        widths = (0, -len(images) % columns), (0, gap), (0, gap)
        slots = np.pad(images, widths, constant_values=fill)
        grid = slots.reshape((-1, columns, *slots.shape[1:]), order="C" if by_rows else "F")
        return grid.swapaxes(1, 2).reshape(-1, columns * slots.shape[2])


@task(category="shapes", difficulty=3, whole_arrays=True)
class ChannelsToSubpixels:
    knobs = {
        "tall": [2, 3],
        "wide": [2, 3, 4],
        "channels_first": [True, False],
        "grouped": [True, False],
        "by_rows": [True, False],
    }
    semantic = {"grouped": False}
    names = {"maps": ["features", "cube"]}

    def ask(tall, wide, channels_first, grouped, by_rows):
        area = tall * wide
        before = f"({area}*C, H, W)" if channels_first else f"(H, W, {area}*C)"
        after = f"(C, {tall}*H, {wide}*W)" if channels_first else f"({tall}*H, {wide}*W, C)"
        order = "row by row" if by_rows else "column by column"
        source = f"{area}*c + p" if grouped else "C*p + c"
        return [
            f"""My upsampling layer outputs `maps` with shape {before}, and I need to rearrange it
            to {after}. Every pixel becomes a block of {tall} rows by {wide} columns. Numbering the
            positions in a block from 0, {order}, position p of output channel c takes that pixel's
            value in input channel {source}.""",
            f"""A mosaic sensor has H by W cells, each a grid of photosites {tall} high and {wide}
            wide that are numbered p = 0 to {area - 1}, {order}. It takes C exposures and delivers
            them as `maps`, of shape {before}, where plane {source} holds photosite p of every cell
            in exposure c (from 0). Rebuild the full-resolution exposures, with each photosite in
            its physical place, as an array of shape {after}.""",
        ]

    def example():
        maps = np.arange(16).reshape(8, 1, 2)
        return maps

    def cases(rng, tall, wide, channels_first):
        for count, height, width in [
            (2, 1, 2),
            (1, 3, 4),
            (3, 4, 2),
            (2, 2, 2),
            (4, 1, 1),
            (3, 3, 5),
            (45, 1, 1),
            (1, 45, 1),
            (1, 1, 45),
        ]:
            planes = count * tall * wide
            shape = (planes, height, width) if channels_first else (height, width, planes)
            yield rng.integers(0, 100, shape)

    def stress(rng, tall, wide, channels_first):
        for count, height, width in [(1, 1, 1), (5, 2, 1), (2, 5, 3)]:
            shape = (count * tall * wide, height, width)
            planes = huge(rng, shape) * rng.integers(-1, 2, shape)
            yield planes if channels_first else planes.transpose(1, 2, 0).copy()

    def reference(maps, tall, wide, channels_first, grouped, by_rows):
        planes = maps if channels_first else np.moveaxis(maps, -1, 0)
        _, height, width = planes.shape
        if grouped:
            split = planes.reshape(-1, tall * wide, height, width)
        else:
            split = planes.reshape(tall * wide, -1, height, width).swapaxes(0, 1)
        if by_rows:
            blocks = split.reshape(-1, tall, wide, height, width).transpose(0, 3, 1, 4, 2)
        else:
            blocks = split.reshape(-1, wide, tall, height, width).transpose(0, 3, 2, 4, 1)
        full = blocks.reshape(-1, tall * height, wide * width)
        return full if channels_first else np.moveaxis(full, 0, -1)

    def also_by_indexing(maps, tall, wide, channels_first, grouped, by_rows):
        if channels_first:
            count = maps.shape[0] // (tall * wide)
            c, i, j = np.indices((count, tall * maps.shape[1], wide * maps.shape[2]))
        else:
            count = maps.shape[2] // (tall * wide)
            i, j, c = np.indices((tall * maps.shape[0], wide * maps.shape[1], count))
        p = i % tall * wide + j % wide if by_rows else j % wide * tall + i % tall
        plane = tall * wide * c + p if grouped else count * p + c
        if channels_first:
            return maps[plane, i // tall, j // wide]
        return maps[i // tall, j // wide, plane]

    def mistake_only_reshapes(maps, tall, wide, channels_first):
        if channels_first:
            return maps.reshape(-1, tall * maps.shape[1], wide * maps.shape[2])
        return maps.reshape(tall * maps.shape[0], wide * maps.shape[1], -1)


@task(category="shapes", difficulty=3, whole_arrays=True)
class DiagonalsAsPaddedRows:
    knobs = {
        "anti": [True, False],
        "upwards": [False, True],
        "pad_front": [False, True],
        "corners": [True, False],
        "fill": [0, -1, 99],
    }
    semantic = {"anti": False}
    names = {"grid": ["matrix", "table"]}

    def ask(anti, upwards, pad_front, corners, fill):
        kind = "anti-diagonal (/)" if anti else "diagonal (top left to bottom right)"
        same = "row + column" if anti else "column - row"
        span = "top left to the bottom right" if anti else "bottom left to the top right"
        read = "from its bottom end upwards" if upwards else "from its top end downwards"
        side = "left" if pad_front else "right"
        ends = "Include" if corners else "Leave out"
        return [
            f"""For a word-search solver I want each {kind} of the integer array `grid` (at least 2
            by 2, not always square) as a row of a new array, with the rows in order from the
            {span} corner. Read each one {read}, as the grid prints, and pad it on the {side} with
            {fill} to the length of the longest. {ends} the two that are just one corner cell.""",
            f"""My wavefront algorithm handles together all cells of `grid` with the same value
            of {same}. The grid holds integers and is at least 2 by 2. Make a 2-D array
            with a row per wavefront, in increasing order of that value, listing its entries by
            {"decreasing" if upwards else "increasing"} row index. {ends} the first and last
            wavefronts, which have a single cell. The array is as wide as the largest wavefront,
            and shorter ones get {fill} on the {side}.""",
        ]

    def example():
        grid = np.array([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]])
        return grid

    def cases(rng):
        yield rng.integers(1, 30, (3, 4))
        for shape in [(6, 3), (5, 5), (2, 2), (2, 7), (9, 2), (8, 11)]:
            yield rng.integers(-9, 50, shape)
        yield rng.integers(-9, 50, (45, 3))
        yield rng.integers(-9, 50, (3, 45))

    def stress(rng):
        for shape in [(2, 3), (3, 2), (20, 3), (12, 14)]:
            yield huge(rng, shape) * rng.choice([-1, 1], shape)
        yield rng.permutation(np.resize([0, -1, 99, -999, 7], 20)).reshape(4, 5)

    def reference(grid, anti, upwards, pad_front, corners, fill):
        height, width = grid.shape
        i, j = np.indices(grid.shape)
        line = i + j if anti else j - i + height - 1
        if upwards == pad_front:
            place = np.minimum(i, width - 1 - j if anti else j)
        else:
            place = np.minimum(height - 1 - i, j if anti else width - 1 - j)
        lines = np.full((height + width - 1, min(height, width)), fill)
        lines[line, -1 - place if pad_front else place] = grid
        return lines if corners else lines[1:-1]

    def also_by_sorting(grid, anti, upwards, pad_front, corners, fill):
        i, j = np.indices(grid.shape).reshape(2, -1)
        key = i + j if anti else j - i
        counts = np.bincount(key - key.min())
        place = np.arange(counts.max())
        real = (place[::-1] if pad_front else place) < counts[:, None]
        lines = np.full(real.shape, fill)
        lines[real] = grid.ravel()[np.lexsort((-i if upwards else i, key))]
        return lines if corners else lines[counts > 1]

    def mistake_aligns_the_entries_by_their_row(grid, anti, upwards, corners, fill):
        height, width = grid.shape
        i, j = np.indices(grid.shape)
        lines = np.full((height + width - 1, height), fill)
        lines[i + j if anti else j - i + height - 1, -1 - i if upwards else i] = grid
        return lines if corners else lines[1:-1]
