"""Selecting, locating and moving entries with boolean masks."""

import numpy as np

from arraygym.suites.authoring import task


@task(category="indexing", difficulty=1)
class RowsWithKeyInBand:
    knobs = {
        "column": [1, 0, 2, -1],
        "with_low": [True, False],
        "with_high": [False, True],
        "inside": [True, False],
        "drop_key": [True, False],
    }
    semantic = {"inside": False}
    names = {"records": ["data", "entries"], "low": ["lo", "lower"], "high": ["hi", "upper"]}

    def ask(column, with_low, with_high, inside, drop_key):
        key = {0: "first", 1: "second", 2: "third", -1: "last"}[column]
        low = "at least `low`" if with_low else "above `low`"
        high = "at most `high`" if with_high else "below `high`"
        rest = "without that column" if drop_key else "with all their columns"
        return [
            f"""Each row of `records` describes a parcel, with its weight in the {key} column. A
            parcel is standard if its weight is {low} and {high}. Give me the rows of the
            {"standard" if inside else "non-standard"} parcels in their original order, {rest}. The
            result is always 2-D, even with one row or none.""",
            f"""The {key} column of my log `records` is a temperature. I want to
            {"keep only" if inside else "throw away"} the rows in which it is both {low} and {high}.
            The rows that remain should come back in the same order and {rest}, as a 2-D array
            (which may have no rows).""",
        ]

    def example():
        records = np.array([[1, 5, 70], [2, 9, 40], [3, 2, 55], [4, 7, 10], [5, 12, 30]])
        low = 5
        high = 9
        return records, low, high

    def cases(rng, column):
        records = rng.integers(0, 20, (5, 3))
        low = int(rng.integers(3, 8))
        records[:, column] = low + rng.permutation([-2, 0, 2, 5, 7])
        yield records, low, low + 5
        yield rng.integers(-5, 6, (40, 4)), -2, 3
        yield rng.integers(0, 12, (25, 5)) / 4, 0.75, 2.0
        yield rng.integers(0, 9, (6, 3)), 20, 30
        yield rng.integers(0, 9, (1, 4)), -1, 10
        yield rng.integers(0, 4, (12, 4)), 2, 2

    def stress(rng, column):
        large = int(rng.integers(10**9, 10**12))
        for low, high, gap, width in [
            (large, large + 9, 1, 3),
            (0.5, 1.5, 2.0**-40, 9),
            (0, 3, 1, 4),
        ]:
            keys = np.add.outer([low, high], [-gap, 0, gap]).ravel()
            records = rng.integers(-(10**6), 10**6, (6, width)).astype(keys.dtype)
            records[:, column] = keys
            yield rng.permutation(np.vstack([records, records])), low, high
        # Rows of zeros are rows like any other, inside the band and outside it.
        yield np.zeros((2, 3), dtype=int), -1, 1
        yield np.outer([0, -2, -7, 0, -4], np.ones(3, dtype=int)), -5, -1

    def reference(records, low, high, column, with_low, with_high, inside, drop_key):
        key = records[:, column]
        band = (key >= low if with_low else key > low) & (key <= high if with_high else key < high)
        kept = records[band if inside else ~band]
        return np.delete(kept, column, axis=1) if drop_key else kept

    def also_row_by_row(records, low, high, column, with_low, with_high, inside, drop_key):
        kept = []
        for row in records.tolist():
            key = row.pop(column) if drop_key else row[column]
            under = key < low if with_low else key <= low
            over = key > high if with_high else key >= high
            if (under or over) != inside:
                kept.append(row)
        return kept

    def mistake_treats_the_upper_limit_the_other_way(
        records, low, high, column, with_low, with_high, inside, drop_key
    ):
        key = records[:, column]
        band = (key >= low if with_low else key > low) & (key < high if with_high else key <= high)
        kept = records[band if inside else ~band]
        return np.delete(kept, column, axis=1) if drop_key else kept


@task(category="indexing", difficulty=2, whole_arrays=True)
class NthBreachPosition:
    knobs = {
        "nth": [2, 1, 3, 4],
        "from_end": [False, True],
        "above": [True, False],
        "per_row": [True, False],
        "use_length": [False, True],
    }
    semantic = {"from_end": True}
    names = {"readings": ["history", "series"], "limits": ["thresholds", "bounds"]}

    def ask(nth, from_end, above, per_row, use_length):
        line, across = ("row", "column") if per_row else ("column", "row")
        which = {1: "first", 2: "second", 3: "third", 4: "fourth"}[nth]
        if from_end:
            which = "last" if nth == 1 else f"{which}-to-last"
        side = "above" if above else "below"
        lack = "none" if nth == 1 else f"fewer than {nth}"
        absent = f"the number of {across}s" if use_length else "-1"
        return [
            f"""Each {line} of `readings` comes from one sensor, and `limits` has that sensor's
            limit. Every reading strictly {side} the limit is a breach. For each sensor I need the
            {across} index of its {which} breach, or {absent} if it has {lack}.""",
            f"""`readings` tracks share prices: a {line} per share and a {across} per day. Share
            i raises an alert on each day that its price is {side} `limits[i]` (equal does not
            count). On which day, as a zero-based {across} index, did each share raise its {which}
            alert? Use {absent} for a share that raised {lack}.""",
        ]

    def example():
        readings = np.array([[7, 2, 8, 9, 6], [4, 4, 9, 1, 3], [1, 5, 3, 6, 7]])
        limits = np.array([5, 4, 3])
        return readings, limits

    def cases(rng, per_row):
        for shape in [(3, 8), (20, 12), (7, 7), (1, 15), (5, 1)]:
            readings = rng.integers(0, 10, shape)
            yield readings if per_row else readings.T, rng.integers(2, 8, shape[0])
        yield rng.integers(-8, 8, (9, 9)) / 2, rng.integers(-8, 8, 9) / 2
        yield rng.integers(1, 9, (6, 6)), np.array([0, 9, 0, 9, 4, 5])
        yield rng.integers(0, 10, (56, 56)), rng.integers(0, 10, 56)

    def stress(rng, nth, above, per_row):
        # Lines with no breach, too few, just enough, more and only breaches, at either end.
        counts = np.array([0, nth - 1, nth, nth + 1, 8])[:, None]
        packed = np.vstack([np.arange(8) < counts, np.arange(8)[::-1] < counts])
        late = np.arange(280)[None] > 270
        for breach, limits, gap in [
            (packed, rng.integers(-(10**12), 10**12, 10), 1),
            (rng.permuted(packed, axis=1), rng.integers(-8, 8, 10) / 4, 2.0**-40),
            (late, np.array([0]), 1),
            (np.array([[True], [False]]), np.array([3, -3]), 1),
            (np.zeros((2, 5), dtype=bool), np.array([0, 7]), 1),
        ]:
            # The other readings equal the limit or fall just short of it.
            steps = np.where(breach, 1, rng.integers(-1, 1, breach.shape))
            readings = limits[:, None] + gap * (steps if above else -steps)
            yield readings if per_row else readings.T, limits

    def reference(readings, limits, nth, from_end, above, per_row, use_length):
        lines = readings if per_row else readings.T
        breach = lines > limits[:, None] if above else lines < limits[:, None]
        if from_end:
            hit = breach & (breach[:, ::-1].cumsum(axis=1)[:, ::-1] == nth)
        else:
            hit = breach.cumsum(axis=1) == nth
        return np.where(hit.any(axis=1), hit.argmax(axis=1), lines.shape[1] if use_length else -1)

    def also_from_the_list_of_breaches(readings, limits, nth, from_end, above, per_row, use_length):
        lines = readings.T if per_row else readings
        owner, place = np.nonzero((lines > limits if above else lines < limits).T)
        counts = np.bincount(owner, minlength=len(limits))
        at = counts.cumsum() - nth if from_end else counts.cumsum() - counts + (nth - 1)
        found = np.full(len(limits), len(lines) if use_length else -1)
        found[counts >= nth] = place[at[counts >= nth]]
        return found

    def mistake_gives_zero_when_there_is_no_such_breach(
        readings, limits, nth, from_end, above, per_row
    ):
        lines = readings if per_row else readings.T
        breach = lines > limits[:, None] if above else lines < limits[:, None]
        count = breach[:, ::-1].cumsum(axis=1)[:, ::-1] if from_end else breach.cumsum(axis=1)
        return (breach & (count == nth)).argmax(axis=1)

    def mistake_counts_readings_equal_to_the_limit(
        readings, limits, nth, from_end, above, per_row, use_length
    ):
        lines = readings if per_row else readings.T
        breach = lines >= limits[:, None] if above else lines <= limits[:, None]
        count = breach[:, ::-1].cumsum(axis=1)[:, ::-1] if from_end else breach.cumsum(axis=1)
        hit = breach & (count == nth)
        return np.where(hit.any(axis=1), hit.argmax(axis=1), lines.shape[1] if use_length else -1)


@task(category="indexing", difficulty=2, function="trim")
class TrimBlankBorders:
    knobs = {
        "margin": [1, 0, 2, 3],
        "blank": [0, -1, 255],
        "sides": ["all", "rows", "columns"],
        "pad": [False, True],
    }
    semantic = {"pad": True}
    names = {"image": ["picture", "raster"]}

    def allow(margin, pad):
        return margin > 0 or not pad

    def ask(margin, blank, sides, pad):
        cut = {
            "all": "rows and columns from all four sides",
            "rows": "rows from the top and bottom (every column stays)",
            "columns": "columns from the left and right (every row stays)",
        }[sides]
        cells = "one cell" if margin == 1 else f"{margin} cells"
        short = (
            f"Where the array has too little to spare, extend it with {blank} to the full margin."
            if pad
            else "Where the array has too little to spare, stop at its edge."
        )
        where = {"all": "all round", "rows": "above and below", "columns": "left and right of"}
        rim = f"Leave a margin of {cells} {where[sides]} the content. {short}" if margin else ""
        return [
            f"""`image` is a 2-D scan of a signature, in which {blank} is background and any other
            value is ink (there is always some). Trim the blank {cut}, keeping any blank ones that
            lie between ink. {rim}""",
            f"""My elevation map `image` uses {blank} for cells that were not surveyed, and at least
            one cell has another value. I want it cropped to the extent of the surveyed cells, by
            removing unsurveyed outer {cut}. Gaps inside that extent must stay. {rim}""",
        ]

    def example():
        image = np.zeros((5, 7), dtype=int)
        image[0, 2], image[2, 2], image[2, 4] = 4, 7, 5
        return image

    def cases(rng, blank):
        image = np.full((6, 7), blank)
        image[[0, 2, 1], [1, 1, rng.integers(2, 4)]] = rng.integers(1, 10, 3)
        yield image
        for top, left in [(5, 6), (0, 0), (10, 11), (1, 10)]:
            image = np.full((14, 16), blank)
            image[top : top + 4 : 3, left : left + 5 : 2] = rng.integers(1, 10, (2, 3))
            yield image
        image = np.full((9, 9), blank)
        image[4, [2, 6]] = [-5, 5]
        yield image
        image = np.full((1, 12), blank)
        image[0, rng.integers(12)] = 0 if blank else -3
        yield image
        yield rng.integers(1, 10, (3, 2))

    def stress(rng, margin, blank):
        # One cell too few to spare on every side, just enough, and one more.
        for spare in [max(margin - 1, 0), margin, margin + 1]:
            # The content cancels in each row and column, and differs from the background by 1.
            content = blank + np.array([[1, 0, -1], [0, 0, 0], [-1, 0, 1]])
            yield np.pad(content, spare, constant_values=blank)
        image = np.full((11, 12), blank)
        image[[1, 9, 5, 4], [6, 5, 0, 10]] = blank + 2**32 * rng.integers(1, 99, 4)
        yield image
        image = np.full((11, 9), blank)
        image[[3, 6], [5, 3]] = [-1, 255] if blank == 0 else 0
        yield image
        image = np.full((40, 1), blank)
        image[rng.choice([0, -1])] = 7
        yield image
        yield np.array([[7]])

    def reference(image, margin, blank, sides, pad):
        i, j = np.nonzero(image != blank)
        if margin and not pad:
            if sides != "columns":
                down = slice(max(i.min() - margin, 0), i.max() + (margin + 1))
            if sides != "rows":
                across = slice(max(j.min() - margin, 0), j.max() + (margin + 1))
        else:
            if sides != "columns":
                down = slice(i.min(), i.max() + 1)
            if sides != "rows":
                across = slice(j.min(), j.max() + 1)
        box = {"all": image[down, across], "rows": image[down], "columns": image[:, across]}[sides]
        if pad and sides == "all":
            return np.pad(box, margin, constant_values=blank)
        if pad:
            widths = {
                "rows": ((margin, margin), (0, 0)),
                "columns": ((0, 0), (margin, margin)),
            }[sides]
            return np.pad(box, widths, constant_values=blank)
        return box

    def also_by_peeling(image, margin, blank, sides, pad):
        box = image
        for axis in {"all": (0, 1), "rows": (0,), "columns": (1,)}[sides]:
            lines = np.swapaxes(box, 0, axis).tolist()
            empty = [blank] * len(lines[0])
            for _ in range(2):
                if pad:
                    lines = lines + [empty] * margin
                while all(line == empty for line in lines[-margin - 1 :]):
                    lines.pop()
                lines.reverse()
            box = np.swapaxes(np.array(lines), 0, axis)
        return box

    def mistake_also_removes_inner_gaps(image, margin, blank, sides, pad):
        if margin and not pad:
            return NotImplemented
        box = image
        if sides != "columns":
            box = box[(box != blank).any(axis=1)]
            box = np.pad(box, ((margin, margin), (0, 0)), constant_values=blank)
        if sides != "rows":
            box = box[:, (box != blank).any(axis=0)]
            box = np.pad(box, ((0, 0), (margin, margin)), constant_values=blank)
        return box

    def mistake_lets_the_slice_start_go_negative(image, margin, blank, sides):
        if not margin:
            return NotImplemented
        i, j = np.nonzero(image != blank)
        down = slice(i.min() - margin, i.max() + 1 + margin)
        across = slice(j.min() - margin, j.max() + 1 + margin)
        return {"all": image[down, across], "rows": image[down], "columns": image[:, across]}[sides]
