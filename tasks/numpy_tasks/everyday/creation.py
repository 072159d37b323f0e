"""Creating sequences: band marks, ranges, scan paths and training targets."""

import numpy as np

from arraygym.suites.authoring import task


@task(category="creation", difficulty=1, function="band_marks")
class EqualBandMarks:
    knobs = {
        "bands": [4, 3, 5, 6, 8, 10],
        "mark": ["centre", "lower", "upper", "edges"],
        "log": [True, False],
        "descending": [False, True],
    }
    semantic = {"log": False}
    names = {"low": ["lo", "bottom"], "high": ["hi", "top"]}

    def ask(bands, mark, log, descending):
        scale = "logarithmic" if log else "linear"
        same = "ratio of upper to lower limit" if log else "width"
        mean = "geometric" if log else "arithmetic"
        wanted = {
            "centre": f"the centre of each band (the {mean} mean of its two limits)",
            "lower": "the lower limit of each band",
            "upper": "the upper limit of each band",
            "edges": f"all {bands + 1} band limits, including the two outer ones",
        }[mark]
        order = "from highest to lowest" if descending else "from lowest to highest"
        return [
            f"""My equaliser divides the frequencies from `low` to `high` (both positive, and `low`
            is the smaller) into {bands} adjoining bands that are equally wide on a {scale} scale.
            I need a 1-D array of {wanted}, {order}.""",
            f"""Particle sizes between `low` and `high`, with 0 < `low` < `high`, are to be graded
            into {bands} bands that cover the range exactly and all have the same {same}. Going
            {order}, list {wanted}.""",
        ]

    def example():
        low = 10
        high = 2560
        return low, high

    def cases(rng):
        yield int(rng.integers(1, 10)), int(rng.integers(3, 20)) * 10
        yield rng.uniform(0.01, 0.1), rng.uniform(0.5, 0.9)
        yield rng.uniform(10, 30), rng.uniform(15000, 22000)
        yield 1, int(rng.integers(2, 5))
        yield rng.uniform(99, 100), rng.uniform(101, 102)
        yield 0.1, rng.uniform(1, 9)

    def stress(rng):
        yield int(rng.integers(10**6, 10**7)), int(rng.integers(10**10, 10**11))
        yield rng.uniform(1e-6, 2e-6), rng.uniform(1e-5, 1e-4)
        yield rng.uniform(0.01, 0.02), rng.uniform(1e5, 2e5)
        low = int(rng.integers(1000, 2000))
        yield low, low + 1

    def reference(low, high, bands, mark, log, descending):
        edges = np.geomspace(low, high, bands + 1) if log else np.linspace(low, high, bands + 1)
        marks = {
            "centre": np.sqrt(edges[:-1] * edges[1:]) if log else (edges[:-1] + edges[1:]) / 2,
            "lower": edges[:-1],
            "upper": edges[1:],
            "edges": edges,
        }[mark]
        return marks[::-1] if descending else marks

    def also_from_fractions(low, high, bands, mark, log, descending):
        marks = []
        for i in range(bands + 1 if mark == "edges" else bands):
            part = {"centre": i + 0.5, "lower": i, "upper": i + 1, "edges": i}[mark] / bands
            marks.append(low * (high / low) ** part if log else low + (high - low) * part)
        return sorted(marks, reverse=descending)

    def mistake_spaces_one_point_per_band_from_end_to_end(low, high, bands, log, descending):
        marks = np.geomspace(low, high, bands) if log else np.linspace(low, high, bands)
        return marks[::-1] if descending else marks

    def mistake_takes_the_arithmetic_centre(low, high, bands, mark, log, descending):
        if mark != "centre" or not log:
            return NotImplemented
        edges = (
            np.geomspace(high, low, bands + 1) if descending else np.geomspace(low, high, bands + 1)
        )
        return (edges[:-1] + edges[1:]) / 2


@task(category="creation", difficulty=1, whole_arrays=True)
class SmoothedOneHotTargets:
    knobs = {
        "share": [0.1, 0.05, 0.15, 0.2, 0.3, 0.4],
        "others_only": [True, False],
        "first": [0, 1],
        "per_row": [True, False],
    }
    semantic = {"others_only": False}
    names = {"labels": ["codes", "truth"], "classes": ["n_classes", "kinds"]}

    def ask(share, others_only, first, per_row):
        line, across = ("row", "column") if per_row else ("column", "row")
        among = "the other classes" if others_only else "all classes, the true one included"
        return [
            f"""I want smoothed one-hot targets for the integer `labels`. The number of classes is
            `classes` (at least two), they are numbered from {first}, and some may not occur. Make
            one {line} per label and one {across} per class: the true class starts with
            {1 - share:g}, and the remaining {share} is then divided equally among {among}.""",
            f"""A botanist put each specimen into one of `classes` classes (two or more, numbered
            from {first}, not all necessarily used), and `labels` records what is taken as the true
            class. To allow for slips, a weight of {share} should be spread evenly over {among},
            with the rest of a total weight of 1 going to the true class. Build the table of
            weights, with a {across} for each class and a {line} for each specimen.""",
        ]

    def example():
        labels = np.array([2, 0, 3])
        classes = 5
        return labels, classes

    def cases(rng, first):
        yield rng.integers(first, first + 4, 3), 5
        yield rng.integers(first, first + 2, 9), 2
        yield rng.integers(first, first + 3, 12), 7
        yield rng.integers(first, first + 4, 1), 4
        yield rng.permutation(np.arange(first, first + 6)), 6
        yield np.full(4, first + 2), 3

    def stress(rng, first):
        yield rng.integers(280, 300, 1) + first, 300
        yield np.array([10, 0, 10, 5, 1, 9]) + first, 11
        yield np.full(3, first), 3
        yield np.array([first + 1]), 2
        yield rng.integers(0, 3, 70) + first, 3

    def reference(labels, classes, share, others_only, first, per_row):
        hot = labels[:, None] == (np.arange(1, classes + 1) if first else np.arange(classes))
        if others_only:
            targets = np.where(hot, 1 - share, share / (classes - 1))
        else:
            targets = hot * (1 - share) + share / classes
        return targets if per_row else targets.T

    def also_by_assignment(labels, classes, share, others_only, first, per_row):
        targets = np.full((len(labels), classes), share / (classes - 1 if others_only else classes))
        at = np.arange(len(labels)), labels - first
        targets[at] += 1 - targets.sum(axis=1)
        return targets if per_row else targets.T

    def mistake_spreads_over_the_wrong_classes(labels, classes, share, others_only, first, per_row):
        hot = np.eye(classes)[labels - first]
        spread = share / classes if others_only else (1 - hot) * share / (classes - 1)
        targets = hot * (1 - share) + spread
        return targets if per_row else targets.T

    def mistake_leaves_out_unused_classes(labels, classes, share, others_only, per_row):
        hot = labels[:, None] == np.unique(labels)
        spread = ~hot * share / (classes - 1) if others_only else share / classes
        targets = hot * (1 - share) + spread
        return targets if per_row else targets.T


@task(category="creation", difficulty=2)
class RasterScanPath:
    knobs = {
        "snake": [True, False],
        "along_x": [True, False],
        "stride": [1, 2, 3],
        "from_last": [False, True],
        "as_pairs": [True, False],
    }
    semantic = {"along_x": False}
    names = {"xs": ["x_stops", "x_values"], "ys": ["y_stops", "y_values"]}

    def ask(snake, along_x, stride, from_last, as_pairs):
        fast, slow = ("`xs`", "`ys`") if along_x else ("`ys`", "`xs`")
        every = {1: "every", 2: "every second", 3: "every third"}[stride]
        start = "the last and working backwards" if from_last else "the first"
        turn = (
            "the first pass runs in the stored order, the second in reverse, and so on alternately"
            if snake
            else "every pass runs in the stored order"
        )
        form = (
            "an array with one (x, y) row per point"
            if as_pairs
            else "an array of two rows, the x values above the y values"
        )
        return [
            f"""A microscope stage scans a grid whose coordinates are in `xs` and `ys` (not always
            sorted). It takes {every} entry of {slow}, starting with {start}, and for each makes
            one pass through all of {fast}; {turn}. Give me the points in the order visited, as
            {form}.""",
            f"""I need the waypoints of a survey drone in flying order, as {form}. The possible
            coordinates are `xs` and `ys`, which need not be sorted. A pass visits each entry of
            {fast} while the other coordinate stays fixed, and {turn}. There is a pass for {every}
            entry of {slow}, beginning with {start}.""",
        ]

    def example():
        xs = np.array([0, 5, 10])
        ys = np.array([1, 2, 4])
        return xs, ys

    def cases(rng, along_x, stride):
        for points, lines in [(2, stride + 2), (5, 8), (1, 4), (4, 1), (6, 6), (3, 11)]:
            fast, slow = rng.permutation(20)[:points], rng.permutation(20)[:lines] + 20
            yield (fast, slow) if along_x else (slow, fast)
        yield rng.normal(size=7), rng.normal(size=9)

    def stress(rng, along_x, stride):
        for fast, slow in [
            (np.array([4, -1, 4, 0, 0]), np.repeat([2, 2, -3, 2], stride)),  # repeats all count
            (10**9 + rng.permutation(3), -(10**9) - rng.permutation(2 * stride + 1)),
            (rng.integers(-9, 9, 2), rng.normal(size=25)),
            (rng.normal(size=20), rng.permutation(stride + 1)),
            (rng.integers(1, 9, 1), rng.integers(-9, 0, 1)),
        ]:
            yield (fast, slow) if along_x else (slow, fast)

    def reference(xs, ys, snake, along_x, stride, from_last, as_pairs):
        lines = ys if along_x else xs
        if from_last or stride > 1:
            lines = lines[:: -stride if from_last else stride]
        fast, slow = np.meshgrid(xs if along_x else ys, lines)
        if snake:
            fast[1::2] = fast[1::2, ::-1]
        pair = (fast.ravel(), slow.ravel()) if along_x else (slow.ravel(), fast.ravel())
        return np.column_stack(pair) if as_pairs else np.vstack(pair)

    def also_point_by_point(xs, ys, snake, along_x, stride, from_last, as_pairs):
        stops, lines = (list(xs), list(ys)) if along_x else (list(ys), list(xs))
        if from_last:
            lines.reverse()
        path = []
        for i in range(0, len(lines), stride):
            path += [(stop, lines[i]) if along_x else (lines[i], stop) for stop in stops]
            if snake:
                stops.reverse()
        return np.array(path) if as_pairs else np.array(path).T

    def mistake_never_turns_round(xs, ys, snake, along_x, stride, from_last, as_pairs):
        if not snake:
            return NotImplemented
        step = -stride if from_last else stride
        grids = (
            np.meshgrid(xs, ys[::step]) if along_x else np.meshgrid(xs[::step], ys, indexing="ij")
        )
        path = np.reshape(grids, (2, -1))
        return path.T if as_pairs else path

    def mistake_varies_the_wrong_coordinate_fastest(xs, ys, along_x, stride, from_last, as_pairs):
        step = -stride if from_last else stride
        grids = (
            np.meshgrid(xs, ys[::step], indexing="ij") if along_x else np.meshgrid(xs[::step], ys)
        )
        path = np.reshape(grids, (2, -1))
        return path.T if as_pairs else path


@task(category="creation", difficulty=3, whole_arrays=True)
class JoinedIntegerRanges:
    knobs = {
        "step": [1, 2, 3, 4, 5],
        "inclusive": [False, True],
        "backwards": [False, True],
        "with_owner": [False, True],
    }
    semantic = {"backwards": True}
    names = {"starts": ["begins", "firsts"], "stops": ["cutoffs", "limits"]}

    def ask(step, inclusive, backwards, with_owner):
        bound = "up to and including" if inclusive else "up to but not including"
        empty = "is below" if inclusive else "is at or below"
        missed = " (which the steps may miss)" if step > 1 else ""
        turned = ", with each range's own numbers reversed" if backwards else ""
        form = (
            "a tuple of two 1-D arrays: the numbers, and for each the index i of its range"
            if with_owner
            else "one 1-D array"
        )
        return [
            f"""Range i counts from `starts[i]` in steps of {step}, {bound} `stops[i]`{missed}.
            It is empty if its stop {empty} its start. All are integers, possibly negative. I need
            the ranges joined end to end in their given order{turned}, as {form}.""",
            f"""A video editor holds clips as integer frame offsets `starts` and `stops`, which can
            be negative. From clip i it samples the range that begins at `starts[i]` and rises by
            {step} at a time, {bound} `stops[i]` and never past it, so a clip whose stop {empty} its
            start gives nothing. List the sampled numbers clip after clip{turned}. The answer is
            {form}.""",
        ]

    def example():
        starts = np.array([3, 10, 7, 0])
        stops = np.array([6, 10, 9, 4])
        return starts, stops

    def cases(rng, step):
        starts = rng.integers(0, 20, 4)
        yield starts, starts + rng.permutation([-1, step, 2 * step + 1, 3 * step])
        for count in (8, 25):
            starts = rng.integers(-20, 20, count)
            yield starts, starts + rng.integers(-8, 15, count)
        yield rng.integers(-5, 0, 1), rng.integers(8, 20, 1)
        starts = rng.integers(0, 30, 6)
        yield starts, starts + np.array([-9, 0, 7, -1, 2 * step, -2])
        yield starts, starts - 3

    def stress(rng, step):
        spans = np.arange(-step - 1, 2 * step + 2)
        starts = rng.integers(-(10**5), 10**5, len(spans))
        yield starts, starts + rng.permutation(spans)
        starts = rng.choice([-1, 1]) * 10**12 + rng.integers(0, 30, 4)
        yield starts, starts + np.array([-1, 3 * step, 4 * step + 1, -1])
        yield np.array([-150 * step, 2]), np.array([150 * step, 4])
        yield np.array([0, 0, -1, -step, 0]), np.array([step, step, 0, -1, 0])
        starts = rng.integers(-9, 9, 1)
        yield starts, starts.copy()

    def reference(starts, stops, step, inclusive, backwards, with_owner):
        spans = stops - starts + 1 if inclusive else stops - starts
        counts = np.maximum(spans if step == 1 else -(-spans // step), 0)
        owner = np.repeat(np.arange(len(counts)), counts)
        ends = np.cumsum(counts)
        if backwards:
            place = ends[owner] - 1 - np.arange(len(owner))
        else:
            place = np.arange(len(owner)) - (ends - counts)[owner]
        numbers = starts[owner] + (place if step == 1 else step * place)
        return (numbers, owner) if with_owner else numbers

    def also_by_masking_a_table(starts, stops, step, inclusive, backwards, with_owner):
        offsets = np.arange(0, np.abs(stops - starts).max() + 1, step)
        table = starts[:, None] + (offsets[::-1] if backwards else offsets)
        inside = table <= stops[:, None] if inclusive else table < stops[:, None]
        return (table[inside], np.nonzero(inside)[0]) if with_owner else table[inside]

    def mistake_treats_the_stop_the_other_way(
        starts, stops, step, inclusive, backwards, with_owner
    ):
        offsets = np.arange(0, np.abs(stops - starts).max() + 1, step)
        table = starts[:, None] + (offsets[::-1] if backwards else offsets)
        inside = table < stops[:, None] if inclusive else table <= stops[:, None]
        return (table[inside], np.nonzero(inside)[0]) if with_owner else table[inside]

    def mistake_reverses_the_whole_list(starts, stops, step, inclusive, backwards, with_owner):
        if not backwards:
            return NotImplemented
        table = starts[:, None] + np.arange(0, np.abs(stops - starts).max() + 1, step)
        inside = table <= stops[:, None] if inclusive else table < stops[:, None]
        numbers = table[inside][::-1]
        return (numbers, np.nonzero(inside)[0][::-1]) if with_owner else numbers
