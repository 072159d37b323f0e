"""Moving entries within each row or column, by a different amount in each."""

import numpy as np

from arraygym.suites.authoring import task


@task(category="indexing", difficulty=3, whole_arrays=True)
class ReorderWithinLengths:
    knobs = {
        "move": ["reverse", "first_to_end", "last_to_front"],
        "pinned": [0, 1, 2],
        "pad_first": [False, True],
        "per_row": [True, False],
    }
    semantic = {"pad_first": True}
    names = {"batch": ["padded", "queues"], "lengths": ["sizes", "used"]}

    def ask(move, pinned, pad_first, per_row):
        line = "row" if per_row else "column"
        end = "last" if pad_first else "first"

        def action(things):
            hold = {
                0: "",
                1: f"leave the first of the {things} where it is and ",
                2: f"leave the first two {things} where they are and ",
            }[pinned]
            these = f"any remaining {things}" if pinned else f"the {things}"
            return (
                hold
                + {
                    "reverse": f"reverse the order of {these}",
                    "first_to_end": f"rotate {these} one place (the first of them goes last)",
                    "last_to_front": f"rotate {these} one place (the last of them goes first)",
                }[move]
            )

        return [
            f"""`batch` holds one token sequence per {line}. In {line} i only the {end} `lengths[i]`
            entries (possibly none, possibly all) are real tokens. Within each sequence I want to
            {action("real tokens")}. The other entries are padding with arbitrary values, and must
            come back unchanged in an array of the same shape.""",
            f"""Every {line} of `batch` is a playlist buffer. Its {end} `lengths[i]` cells, where i
            is the {line} index, hold the tracks, and that count can be anything from zero to the
            whole {line}. In each playlist, {action("tracks")}. I need the whole array back, with
            the stale values in the unused cells untouched.""",
        ]

    def example():
        batch = np.array([[1, 2, 3, 4, 5], [6, 7, 8, 0, 9], [3, 5, 0, 0, 1]])
        lengths = np.array([5, 3, 2])
        return batch, lengths

    def cases(rng, per_row):
        batch = rng.permutation(18).reshape(3, 6)
        yield batch if per_row else batch.T, rng.permutation([6, 5, 3])
        for count, size in [(9, 8), (7, 7), (1, 9), (4, 1), (20, 12)]:
            batch = rng.integers(-9, 50, (count, size))
            yield batch if per_row else batch.T, rng.integers(0, size + 1, count)
        yield rng.integers(0, 99, (6, 6)), rng.permutation([0, 1, 2, 3, 5, 6])
        yield rng.integers(0, 99, (52, 52)), rng.integers(0, 53, 52)

    def stress(rng, per_row):
        for batch, lengths in [
            (rng.integers(-(10**12), 10**12, (8, 20)), rng.permutation([0, 1, 2, 3, 4, 5, 19, 20])),
            (rng.integers(-1, 2, (4, 9)), [9, 8, 6, 7]),  # real entries that look like padding
            (rng.permutation(270).reshape(1, -1), [265]),
            (rng.permutation(10).reshape(2, 5), [0, 0]),
            (rng.permutation(10).reshape(2, 5), [5, 5]),
            (rng.permutation(6).reshape(3, 2), [2, 0, 1]),
        ]:
            yield batch if per_row else batch.T, np.array(lengths)

    def reference(batch, lengths, move, pinned, pad_first, per_row):
        lines = batch if per_row else batch.T
        place = np.arange(lines.shape[1])
        size = lengths[:, None] - pinned if pinned else lengths[:, None]
        if pad_first:
            start = lines.shape[1] - size
        offset = place - start if pad_first else place - pinned if pinned else place
        moved = {
            "reverse": size - 1 - offset,
            "first_to_end": (offset + 1) % np.maximum(size, 1),
            "last_to_front": (offset - 1) % np.maximum(size, 1),
        }[move]
        if pad_first or pinned:
            moved = moved + (start if pad_first else pinned)
        source = np.where(
            (offset >= 0) & (offset < size) if pad_first or pinned else offset < size, moved, place
        )
        reordered = np.take_along_axis(lines, source, axis=1)
        return reordered if per_row else reordered.T

    def also_by_sorting_the_moving_cells(batch, lengths, move, pinned, pad_first, per_row):
        lines = (batch if per_row else batch.T).copy()
        rank = np.indices(lines.shape)[1]
        if pad_first:
            rank = rank - (lines.shape[1] - lengths[:, None])
        moving = (rank >= pinned) & (rank < lengths[:, None])
        owner, rank = np.nonzero(moving)[0], rank[moving]
        key = {
            "reverse": -rank,
            "first_to_end": rank == pinned,
            "last_to_front": rank != lengths[owner] - 1,
        }[move]
        lines[moving] = lines[moving][np.lexsort((key, owner))]
        return lines if per_row else lines.T

    def mistake_moves_the_padding_too(batch, move, pinned, per_row):
        lines = (batch if per_row else batch.T).copy()
        lines[:, pinned:] = {
            "reverse": lines[:, pinned:][:, ::-1],
            "first_to_end": np.roll(lines[:, pinned:], -1, axis=1),
            "last_to_front": np.roll(lines[:, pinned:], 1, axis=1),
        }[move]
        return lines if per_row else lines.T


@task(category="indexing", difficulty=3, whole_arrays=True)
class SlideSurvivorsTogether:
    knobs = {
        "side": ["bottom", "top", "left", "right"],
        "fill": [0, -1, 99],
        "true_stays": [False, True],
        "shrink": [False, True],
    }
    semantic = {"side": "left"}
    names = {"board": ["grid", "cells"], "mask": ["flags", "marks"]}

    def ask(side, fill, true_stays, shrink):
        line, across = ("row", "column") if side in ("left", "right") else ("column", "row")
        gone = "False" if true_stays else "True"
        shape = (
            f"Then drop the {across}s that consist only of freed cells."
            if shrink
            else "The shape does not change."
        )
        return [
            f"""In my puzzle game, the tiles of `board` where the boolean `mask` is {gone} are
            removed (never all of them). In each {line}, the remaining tiles, whatever their values,
            slide to the {side} and keep their order. The freed cells become {fill}. {shape} What
            does the board look like afterwards?""",
            f"""`board` is a 2-D array of readings and `mask`, of the same shape, is {gone} for the
            faulty ones; at least one reading is good. Pack the good readings of every {line}
            against the {side} edge without reordering them, and write {fill} in the cells this
            frees. A good reading may itself be {fill}. {shape}""",
        ]

    def example():
        board = np.array([[1, 2, 3], [4, 5, 6], [7, 8, 9], [3, 1, 2]])
        mask = np.array([[0, 0, 1], [1, 0, 0], [0, 1, 0], [1, 0, 1]], dtype=bool)
        return board, mask

    def cases(rng, fill, true_stays):
        stays = rng.permutation(np.eye(4) + np.eye(4, k=1) == 0)
        yield rng.integers(1, 10, (4, 4)), stays if true_stays else ~stays
        for shape, share in [((6, 9), 0.5), ((35, 30), 0.6), ((1, 8), 0.5), ((7, 1), 0.5)]:
            stays = rng.random(shape) < share
            stays[0, 0] = True
            yield rng.integers(-3, 9, shape), stays if true_stays else ~stays
        stays = rng.random((5, 6)) < 0.7
        stays[2], stays[:, 3], stays[0, 0] = False, False, True
        yield rng.choice([fill, fill, fill, 4, 7], (5, 6)), stays if true_stays else ~stays
        yield rng.integers(1, 9, (3, 4)), np.full((3, 4), true_stays)
        yield rng.integers(1, 9, (56, 58)), rng.random((56, 58)) < 0.5

    def stress(rng, side, fill, true_stays):
        corner, ragged = np.arange(12).reshape(3, 4), np.tri(7, 6, -1, dtype=bool)
        for board, stays in [
            (rng.integers(-(10**12), 10**12, (3, 40)), rng.permuted(np.tri(3, 40, 20) > 0, axis=1)),
            # Survivors that look like a marker for a gap, in lines with every count of them.
            (rng.choice([fill, 0, -1, -999, 999, -9999], (7, 6)), rng.permuted(ragged, axis=1)),
            (np.full((3, 4), fill), corner % 2 == 0),
            (corner + 1, corner == 0),
            (corner + 1, corner == 11),
            (rng.integers(1, 9, (1, 1)), np.array([[True]])),
        ]:
            mask = stays if true_stays else ~stays
            yield (board, mask) if side in ("left", "right") else (board.T, mask.T)

    def reference(board, mask, side, fill, true_stays, shrink):
        stays = mask if true_stays else ~mask
        lines, stays = (board, stays) if side in ("left", "right") else (board.T, stays.T)
        counts = stays.sum(axis=1, keepdims=True)
        place = np.arange(counts.max() if shrink else lines.shape[1])
        taken = (place if side in ("left", "top") else place[::-1]) < counts
        packed = np.full(taken.shape, fill, dtype=board.dtype)
        packed[taken] = lines[stays]
        return packed if side in ("left", "right") else packed.T

    def also_with_a_stable_sort(board, mask, side, fill, true_stays, shrink):
        axis = 1 if side in ("left", "right") else 0
        stays = mask if true_stays else ~mask
        order = np.argsort(~stays if side in ("left", "top") else stays, axis=axis, kind="stable")
        packed = np.take_along_axis(np.where(stays, board, fill), order, axis)
        if shrink:
            taken = np.take_along_axis(stays, order, axis)
            return np.compress(taken.any(axis=1 - axis), packed, axis=axis)
        return packed

    def mistake_treats_entries_equal_to_the_fill_as_gaps(
        board, mask, side, fill, true_stays, shrink
    ):
        axis = 1 if side in ("left", "right") else 0
        left = np.where(mask, board, fill) if true_stays else np.where(mask, fill, board)
        key = left == fill if side in ("left", "top") else left != fill
        packed = np.take_along_axis(left, np.argsort(key, axis=axis, kind="stable"), axis)
        if shrink:
            return np.compress((packed != fill).any(axis=1 - axis), packed, axis=axis)
        return packed
