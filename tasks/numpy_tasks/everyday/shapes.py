"""Reshaping, stacking and interleaving."""

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import huge


@task(category="shapes", difficulty=1)
class FlatBufferToImage:
    knobs = {
        "stored": ["hwc", "chw", "hcw"],
        "wanted": ["chw", "hwc", "cwh", "whc"],
        "channels": [3, 2, 4],
        "bottom_up": [False, True],
    }
    semantic = {"stored": "hcw"}
    names = {"buffer": ["raw", "stream"], "width": ["n_cols", "columns"]}

    def allow(stored, wanted):
        return stored != wanted

    def ask(stored, wanted, channels, bottom_up):
        layout = {
            "hwc": "row by row and pixel by pixel, with the channels of a pixel side by side",
            "chw": "one whole channel after another, each of them row by row",
            "hcw": "row by row, each row as all its channel 0 values, then channel 1, and so on",
        }[stored]
        axes = ", ".join({"h": "row", "w": "column", "c": "channel"}[axis] for axis in wanted)
        rows = "bottom" if bottom_up else "top"
        return [
            f"""A camera driver hands me a frame as the 1-D array `buffer`. The frame is `width`
            pixels wide and has {channels} channels, stored {layout}. The {rows} row comes first. I
            need a 3-D array indexed [{axes}], in which row 0 is the top row.""",
            f"""How do I turn the flat contents of a satellite file, `buffer`, into an array with
            the axes ({axes}) and the top of the scene in row 0? The file has {channels} channels
            and `width` pixels per row, and is written from the {rows} row onwards, {layout}.""",
        ]

    def example():
        buffer = np.arange(12)
        width = 2
        return buffer, width

    def cases(rng, channels):
        for height, width in [(2, 3), (5, 4), (1, 6), (7, 1), (channels, channels), (3, 8)]:
            yield rng.integers(0, 100, height * width * channels), width

    def stress(rng, channels):
        for height, across in [(1, 1), (4, 5), (11, 9)]:
            yield huge(rng, height * across * channels), across
        yield np.zeros(6 * channels, dtype=int), 3

    def reference(buffer, width, stored, wanted, channels, bottom_up):
        frame = buffer.reshape(
            {
                "hwc": (-1, width, channels),
                "chw": (channels, -1, width),
                "hcw": (-1, channels, width),
            }[stored]
        )
        if bottom_up:
            frame = np.flip(frame, axis=stored.index("h"))
        return frame.transpose(
            stored.index(wanted[0]), stored.index(wanted[1]), stored.index(wanted[2])
        )

    def also_by_address(buffer, width, stored, wanted, channels, bottom_up):
        height = len(buffer) // (width * channels)
        sizes = {"h": height, "w": width, "c": channels}
        at = dict(zip(wanted, np.indices([sizes[axis] for axis in wanted]), strict=True))
        if bottom_up:
            at["h"] = height - 1 - at["h"]
        address = 0
        for axis in stored:
            address = address * sizes[axis] + at[axis]
        return buffer[address]

    def mistake_reshapes_straight_to_the_wanted_shape(buffer, width, wanted, channels, bottom_up):
        sizes = {"h": -1, "w": width, "c": channels}
        frame = buffer.reshape(sizes[wanted[0]], sizes[wanted[1]], sizes[wanted[2]])
        return np.flip(frame, axis=wanted.index("h")) if bottom_up else frame


@task(category="shapes", difficulty=1)
class FoldListIntoTable:
    knobs = {
        "count": [3, 2, 4, 5],
        "fixed_columns": [True, False],
        "downwards": [True, False],
        "fill": [0, -1, None],
    }
    semantic = {"downwards": False}
    names = {"items": ["numbers", "codes"]}

    def ask(count, fixed_columns, downwards, fill):
        fixed, free = ("columns", "rows") if fixed_columns else ("rows", "columns")
        order = (
            "down the first column, then down the second, and so on"
            if downwards
            else "along the first row, then along the second, and so on"
        )
        size = (
            f"as many {free} as can be filled completely, dropping the leftover end of `items`"
            if fill is None
            else f"as few {free} as will hold everything, with {fill} in the cells left at the end"
        )
        return [
            f"""I want to print the 1-D array `items` (at least {count} long) as a table of exactly
            {count} {fixed} that reads {order}. It should have {size}.""",
            f"""`items` lists {count} or more sample numbers to be loaded into a rack with {count}
            {fixed}. Loading goes {order}. Give me the rack as a 2-D array. Use {size}.""",
        ]

    def example():
        items = np.array([11, 12, 13, 14, 15, 16, 17, 18])
        return items

    def cases(rng, count):
        for size in [2 * count + 1, 4 * count, count, count + 1, 7 * count - 1, 41]:
            yield rng.integers(1, 100, size)

    def stress(rng, count):
        for size in (2 * count - 1, 3 * count + 2, count * count, 133):
            yield huge(rng, size)
        yield np.resize([0, -1, 7], 3 * count + 1)

    def reference(items, count, fixed_columns, downwards, fill):
        if fill is None:
            cells = items[: len(items) // count * count]
        else:
            cells = np.pad(items, (0, -len(items) % count), constant_values=fill)
        shape = (-1, count) if fixed_columns else (count, -1)
        return cells.reshape(shape, order="F") if downwards else cells.reshape(shape)

    def also_cell_by_cell(items, count, fixed_columns, downwards, fill):
        other = len(items) // count if fill is None else (len(items) + count - 1) // count
        height, width = (other, count) if fixed_columns else (count, other)
        table = np.full((height, width), 0 if fill is None else fill)
        for i, item in enumerate(items[: table.size]):
            table[(i % height, i // height) if downwards else divmod(i, width)] = item
        return table

    def mistake_fills_in_the_other_direction(items, count, fixed_columns, downwards, fill):
        if fill is None:
            cells = items[: len(items) // count * count]
        else:
            cells = np.pad(items, (0, -len(items) % count), constant_values=fill)
        shape = (-1, count) if fixed_columns else (count, -1)
        return cells.reshape(shape, order="C" if downwards else "F")

    def mistake_pads_an_exact_fit(items, count, fixed_columns, downwards, fill):
        if fill is None:
            return NotImplemented
        cells = np.pad(items, (0, count - len(items) % count), constant_values=fill)
        shape = (-1, count) if fixed_columns else (count, -1)
        return cells.reshape(shape, order="F" if downwards else "C")


@task(category="shapes", difficulty=2, function="stack_padded")
class StackUnevenSequences:
    knobs = {
        "size": [4, None, 3, 5, 6],
        "pad_front": [True, False],
        "keep_end": [False, True],
        "fill": [0, -1],
        "with_mask": [True, False],
    }
    semantic = {"keep_end": True}
    names = {"sequences": ["lists", "ragged"]}
    names_type = {"a boolean array": "boolean"}

    def allow(size, keep_end):
        return size is not None or not keep_end

    def ask(size, pad_front, keep_end, fill, with_mask):
        wide = f"{size} columns" if size else "as many columns as the longest has entries"
        cut = f"Longer ones keep their {'last' if keep_end else 'first'} {size} entries."
        side = "left" if pad_front else "right"
        form = (
            f"""Return a tuple of that array and a boolean array of the same shape that is True at
            the real entries, which can themselves be {fill}."""
            if with_mask
            else ""
        )
        return [
            f"""`sequences` is a list of lists of token ids, of different lengths; some, but never
            all, may be empty. I need one 2-D array with a row for each and {wide}. Short lists are
            padded with {fill} on the {side}. {cut if size else ""} {form}""",
            f"""Each inner list of `sequences` is one shopper's history of integer item codes, and
            at least one is not empty. Stack the histories as the rows of an array with {wide},
            adding {fill} to the {side} of those that are too short, empty ones included.
            {cut if size else ""} {form}""",
        ]

    def example():
        sequences = [[5, 0], [1, 2, 3, 4, 5, 6], [], [7, 8, 9]]
        return sequences

    def cases(rng):
        for lengths in [(2, 7, 1), (0, 9, 4, 0, 3, 6), (2,), (1, 2, 0), (8, 8), (3, 4, 5, 6, 12)]:
            yield [rng.integers(-1, 10, length).tolist() for length in lengths]
        yield [[0, -1], rng.permutation(9).tolist(), [-1], [0]]

    def stress(rng):
        for lengths in [rng.permutation(9), (140, 0), (1,), (0, 0, 1)]:
            yield [huge(rng, length).tolist() for length in lengths]
        yield [[0] * 7, [-1] * 7, [0, 5, -1], [-1, 5, 0]]

    def reference(sequences, size, pad_front, keep_end, fill, with_mask):
        if size:
            kept = [row[-size:] if keep_end else row[:size] for row in sequences]
        lengths = np.array([len(row) for row in (kept if size else sequences)])
        place = np.arange(size if size else lengths.max())
        real = (place[::-1] if pad_front else place) < lengths[:, None]
        stacked = np.full(real.shape, fill)
        stacked[real] = np.concatenate(kept if size else sequences)
        return (stacked, real) if with_mask else stacked

    def also_with_lists(sequences, size, pad_front, keep_end, fill, with_mask):
        width = size if size else max(map(len, sequences))
        padded = []
        for row in sequences:
            cells = list(row)
            while len(cells) > width:
                cells.pop(0 if keep_end else -1)
            while len(cells) < width:
                cells.insert(0 if pad_front else width, None)
            padded.append(cells)
        stacked = [[fill if cell is None else cell for cell in cells] for cells in padded]
        if with_mask:
            return stacked, [[cell is not None for cell in cells] for cells in padded]
        return stacked

    def mistake_pads_the_other_side(sequences, size, pad_front, keep_end, fill, with_mask):
        width = size if size else max(map(len, sequences))
        kept = [row[-width:] if keep_end else row[:width] for row in sequences]
        place = np.arange(width) if pad_front else np.arange(width)[::-1]
        real = np.array([place < len(row) for row in kept])
        stacked = np.full(real.shape, fill)
        stacked[real] = np.concatenate(kept)
        return (stacked, real) if with_mask else stacked

    def mistake_reads_the_mask_off_the_values(
        sequences, size, pad_front, keep_end, fill, with_mask
    ):
        if not with_mask:
            return NotImplemented
        width = size if size else max(map(len, sequences))
        padded = []
        for row in sequences:
            cells = row[-width:] if keep_end else row[:width]
            extra = [fill] * (width - len(cells))
            padded.append(extra + cells if pad_front else cells + extra)
        return np.array(padded), np.array(padded) != fill


@task(category="shapes", difficulty=2)
class InterleaveInTurns:
    knobs = {
        "take_a": [2, 1, 3],
        "take_b": [1, 2, 3],
        "by_rows": [True, False],
        "use_all": [True, False],
    }
    semantic = {"use_all": False}
    names = {"main": ["primary", "lead"], "extra": ["secondary", "other"]}

    def ask(take_a, take_b, by_rows, use_all):
        line, across = ("row", "column") if by_rows else ("column", "row")
        a, b = (line if n == 1 else f"{n} {line}s" for n in (take_a, take_b))
        ending = (
            """An array that is running short gives what it has left, and once it is used up the
            remainder of the other follows."""
            if use_all
            else """Only complete rounds count: stop before the first round for which either array
            has too few left. There is always at least one."""
        )
        return [
            f"""`main` holds articles and `extra` adverts, one per {line}, and the two arrays have
            the same number of {across}s. I want to merge them into one 2-D feed in rounds: each
            round takes the next {a} of `main` and then the next {b} of `extra`. {ending}""",
            f"""Two instruments gave me the 2-D arrays `main` and `extra`, which differ at most in
            their number of {line}s. Weave them into a single array by repeating this round: append
            the next {a} from `main`, followed by the next {b} from `extra`. {ending}""",
        ]

    def example():
        main = np.array([[1, 2], [3, 4], [5, 6], [7, 8], [9, 10]])
        extra = np.array([[-1, -2], [-3, -4], [-5, -6], [-7, -8]])
        return main, extra

    def cases(rng, take_a, take_b, by_rows):
        for a, b, width in [
            (2 * take_a + 1, 2 * take_b, 2),
            (3 * take_a, 3 * take_b, 3),
            (14, take_b, 1),
            (take_a + 1, 13, 4),
            (5, 5, 5),
            (11, 8, 2),
        ]:
            main, extra = rng.integers(10, 50, (a, width)), rng.integers(-9, 0, (b, width))
            yield (main, extra) if by_rows else (main.T, extra.T)

    def stress(rng, take_a, take_b, by_rows, use_all):
        counts = [(take_a, take_b), (3 * take_a - 1, 3 * take_b), (3 * take_a, 3 * take_b - 1)]
        counts += [(1, 7), (7, 1), (70, 55)] if use_all else [(70, 55)]
        for a, b in counts:
            first, second = huge(rng, (a, 2)), -huge(rng, (b, 2))
            first[a // 2] = second[b // 2] = 0
            yield (first, second) if by_rows else (first.T, second.T)

    def reference(main, extra, take_a, take_b, by_rows, use_all):
        i = np.arange(main.shape[0 if by_rows else 1])
        j = np.arange(extra.shape[0 if by_rows else 1])
        turn = np.r_[i if take_a == 1 else i // take_a, j if take_b == 1 else j // take_b]
        order = np.argsort(turn, kind="stable")
        if not use_all:
            rounds = min(
                len(i) if take_a == 1 else len(i) // take_a,
                len(j) if take_b == 1 else len(j) // take_b,
            )
            order = order[: rounds * (take_a + take_b)]
        return np.vstack([main, extra])[order] if by_rows else np.hstack([main, extra])[:, order]

    def also_round_by_round(main, extra, take_a, take_b, by_rows, use_all):
        a, b = (list(main), list(extra)) if by_rows else (list(main.T), list(extra.T))
        merged = []
        while (a or b) if use_all else (len(a) >= take_a and len(b) >= take_b):
            merged += a[:take_a] + b[:take_b]
            a, b = a[take_a:], b[take_b:]
        return np.array(merged) if by_rows else np.array(merged).T

    def mistake_handles_the_leftovers_the_other_way(main, extra, take_a, take_b, by_rows, use_all):
        a, b = (list(main), list(extra)) if by_rows else (list(main.T), list(extra.T))
        merged = []
        while (len(a) >= take_a and len(b) >= take_b) if use_all else (a or b):
            merged += a[:take_a] + b[:take_b]
            a, b = a[take_a:], b[take_b:]
        return np.array(merged) if by_rows else np.array(merged).T
