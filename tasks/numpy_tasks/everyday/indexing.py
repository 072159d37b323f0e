"""Reading and writing through arrays of indices."""

import numpy as np

from arraygym.suites.authoring import task


@task(category="indexing", difficulty=1, whole_arrays=True)
class ChosenOptionPerLine:
    knobs = {
        "per_row": [True, False],
        "first": [0, 1],
        "blank": [0, -1, -99, 100, np.nan, None],
        "from_end": [False, True],
    }
    semantic = {"blank": None}
    names = {"table": ["offers", "grid"], "picks": ["choices", "selected"]}

    def ask(per_row, first, blank, from_end):
        line, across = ("row", "column") if per_row else ("column", "row")
        counted = (
            f"counted backwards with the last {across} as {first}"
            if from_end
            else f"counted from {first}"
        )
        shown = "NaN" if blank != blank else blank
        absent = "should be left out" if blank is None else f"should get {shown}"
        return [
            f"""`table` has a {line} of quoted prices for each customer. `picks` says which {across}
            each customer chose, {counted}; a pick of {first - 1} means no purchase. I want a 1-D
            array of the price each customer paid, in order. Those who bought nothing {absent}.""",
            f"""In a game, {line} i of `table` holds the payoffs open to player i, and `picks[i]` is
            the {across} they played, {counted}. How do I collect the payoffs into a 1-D array,
            player by player? Players who passed are marked {first - 1} in `picks` and {absent}.""",
        ]

    def example():
        table = np.array([[12, 15, 19], [22, 25, 29], [31, 34, 38], [40, 45, 47]])
        picks = np.array([2, -1, 0, 1])
        return table, picks

    def cases(rng, per_row, first):
        table = rng.integers(10, 60, (4, 3))
        yield table if per_row else table.T, rng.permutation(4) + first - 1
        for shape in [(12, 5), (6, 6), (1, 4), (7, 1), (3, 9)]:
            table = rng.integers(-4, 9, shape) / 2
            yield table if per_row else table.T, rng.integers(-1, shape[1], shape[0]) + first
        yield rng.integers(1, 9, (3, 3)), np.full(3, first - 1)
        yield rng.integers(1, 99, (50, 50)), rng.integers(-1, 50, 50) + first

    def stress(rng, per_row, first):
        # Real entries that look like a marker for no choice.
        markers = np.repeat([0, -1, -99, 100, 7], 2).reshape(5, 2)
        for table, picks in [
            (rng.integers(10**9, 10**12, (6, 4)), [-1, 3, 0, 1, 2, -1]),
            (markers, [0, 1, 0, 1, -1]),
            (rng.uniform(0, 1e-3, (2, 140)), [139, 130]),
            (rng.integers(1, 9, (1, 1)), [0]),
            (rng.integers(1, 9, (1, 1)), [-1]),
        ]:
            yield table if per_row else table.T, np.array(picks) + first

    def reference(table, picks, per_row, first, blank, from_end):
        each = np.arange(len(picks))
        at = (-picks if first else -1 - picks) if from_end else (picks - 1 if first else picks)
        chosen = table[each, at] if per_row else table[at, each]
        return chosen[picks >= first] if blank is None else np.where(picks >= first, chosen, blank)

    def also_with_a_mask(table, picks, per_row, first, blank, from_end):
        lines = table if per_row else table.T
        numbers = np.arange(lines.shape[1]) + first
        hit = picks[:, None] == (numbers[::-1] if from_end else numbers)
        if blank is None:
            return lines[hit]
        return np.where(hit.any(axis=1), (lines * hit).sum(axis=1), blank)

    def mistake_uses_the_no_choice_marker_as_an_index(table, picks, per_row, first, from_end):
        lines = table if per_row else table.T
        return (lines[:, ::-1] if from_end else lines)[np.arange(len(picks)), picks - first]


@task(category="indexing", difficulty=1)
class OriginDestinationSubtable:
    knobs = {
        "down": ["listed", "ascending", "descending", "rest", "all"],
        "across": ["listed", "ascending", "descending", "rest", "all"],
        "first": [0, 1],
    }
    semantic = {"across": "rest"}
    names = {"flows": ["traffic", "counts"], "chosen": ["subset", "wanted"]}

    def allow(down, across):
        return (down, across) != ("all", "all")

    def ask(down, across, first):
        def parts(things):
            say = {
                "listed": f"the {things} in `chosen` exactly as listed, repeats included",
                "ascending": f"the {things} in `chosen`, once each in increasing order",
                "descending": f"the {things} in `chosen`, once each in decreasing order",
                "rest": f"the {things} not in `chosen`, in increasing order",
                "all": f"all the {things}, in increasing order",
            }
            if down == across:
                return f"Both its rows and its columns are {say[down]}."
            return f"Its rows are {say[down]}. Its columns are {say[across]}."

        return [
            f"""The square array `flows` counts journeys from each station (row) to each station
            (column). Stations are numbered from {first}, and `chosen` lists some but not all of
            them, unsorted and perhaps more than once. I need a 2-D extract of `flows`.
            {parts("stations")}""",
            f"""How do I pull a 2-D table out of `flows`, the square matrix of messages between
            teams, keeping senders as rows and receivers as columns? {parts("teams")} Team numbers
            start at {first}. `chosen` is never empty, may name a team twice, and always leaves at
            least one out.""",
        ]

    def example():
        flows = np.array([[0, 12, 13, 14], [21, 0, 23, 24], [31, 32, 0, 34], [41, 42, 43, 0]])
        chosen = np.array([3, 0])
        return flows, chosen

    def cases(rng, first):
        yield rng.integers(0, 50, (5, 5)), rng.permutation(5)[[0, 1, 2, 0]] + first
        yield rng.integers(0, 50, (4, 4)), rng.integers(0, 4, 1) + first
        yield rng.integers(0, 99, (12, 12)), rng.integers(0, 12, 9) + first
        yield rng.integers(0, 99, (6, 6)), rng.permutation(6)[:5] + first
        yield rng.integers(0, 99, (7, 7)), np.array([6, 0, 3, 6]) + first
        yield rng.integers(0, 99, (2, 2)), np.array([1, 1]) + first

    def stress(rng, first):
        # A Python set does not hold these numbers in order.
        yield rng.integers(0, 10**12, (18, 18)), np.array([17, 8, 1, 16, 8]) + first
        yield rng.integers(0, 10**6, (3, 3)), np.array([0]) + first
        yield rng.integers(0, 10**6, (4, 4)), np.array([3, 1, 2, 1, 3, 3, 2]) + first
        # Rows and columns that are equal, or all zero, still count.
        yield np.outer([1, 0, 1, 2, 0], [3, 3, 0, 1, 0]), np.array([2, 1, 0]) + first

    def reference(flows, chosen, down, across, first):
        at = chosen - 1 if first else chosen
        part = {
            "listed": flows[at],
            "ascending": flows[np.unique(at)],
            "descending": flows[np.unique(at)[::-1]],
            "rest": np.delete(flows, at, axis=0),
            "all": flows,
        }[down]
        return {
            "listed": part[:, at],
            "ascending": part[:, np.unique(at)],
            "descending": part[:, np.unique(at)[::-1]],
            "rest": np.delete(part, at, axis=1),
            "all": part,
        }[across]

    def also_cell_by_cell(flows, chosen, down, across, first):
        at = [number - first for number in chosen]
        groups = {
            "listed": at,
            "ascending": sorted(set(at)),
            "descending": sorted(set(at), reverse=True),
            "rest": [i for i in range(len(flows)) if i not in at],
            "all": range(len(flows)),
        }
        return [[flows[i, j] for j in groups[across]] for i in groups[down]]

    def mistake_pairs_the_indices_up(flows, chosen, down, across, first):
        if down != across:
            return NotImplemented
        at = {
            "listed": chosen - first,
            "ascending": np.unique(chosen - first),
            "descending": np.unique(chosen - first)[::-1],
            "rest": np.delete(np.arange(len(flows)), chosen - first),
        }[down]
        return flows[at, at]

    def mistake_swaps_origins_and_destinations(flows, chosen, down, across, first):
        at = chosen - first
        groups = {
            "listed": at,
            "ascending": np.unique(at),
            "descending": np.unique(at)[::-1],
            "rest": np.delete(np.arange(len(flows)), at),
            "all": np.arange(len(flows)),
        }
        return flows.T[np.ix_(groups[down], groups[across])]


@task(category="indexing", difficulty=2)
class ScatteredUpdatesWithRepeats:
    knobs = {
        "rule": ["first", "last", "add", "subtract", "largest", "smallest"],
        "stray": ["ignore", "clip", "wrap"],
        "base": [0, 1],
    }
    semantic = {"rule": "add"}
    names = {
        "state": ["current", "levels"],
        "slots": ["addresses", "positions"],
        "values": ["amounts", "incoming"],
    }

    def ask(rule, stray, base):
        effect = {
            "first": "takes the value of the earliest of them",
            "last": "takes the value of the latest of them",
            "add": "has all their values added to it",
            "subtract": "has all their values subtracted from it",
            "largest": "takes the largest of their values, whatever it held before",
            "smallest": "takes the smallest of their values, whatever it held before",
        }[rule]
        outside = {
            "ignore": "is ignored",
            "clip": "counts as the nearer end",
            "wrap": f"wraps round cyclically, so that {base - 1} means the last one",
        }[stray]
        return [
            f"""`state` holds a device's integer registers, numbered from {base}. Message i carries
            `values[i]` for register `slots[i]`. A register that receives one or more messages
            {effect}, and the others stay as they are. A register number that is out of range (below
            {base} or past the end) {outside}. What is the array of registers afterwards?""",
            f"""I have a row of counters, `state`, and a log of updates in time order: `slots` names
            the counter (the first is number {base}) and `values` gives the integer sent to it. Any
            counter number under {base} or beyond the last {outside}. Give me the new counters,
            where one without updates is unchanged and one with updates {effect}.""",
        ]

    def example():
        state = np.array([10, 20, 30, 40, 50])
        slots = np.array([2, 0, 2, -1, 7, 3])
        values = np.array([5, 6, 7, 8, 9, 1])
        return state, slots, values

    def cases(rng, base):
        slots = rng.permutation([1, 1, 3, -1, 5, 2]) + base
        yield rng.integers(10, 50, 5), slots, rng.permutation(9)[:6] + 1
        for size, count in [(6, 30), (20, 14), (1, 6), (9, 50)]:
            slots = rng.integers(-size - 2, 2 * size + 2, count)
            yield rng.integers(-20, 20, size), slots, rng.integers(-20, 20, count)
        yield rng.integers(10, 50, 4), rng.integers(0, 3, 15) + base, rng.integers(-9, 0, 15)
        yield rng.integers(10, 50, 4), np.array([-2, 9, -1]), rng.integers(1, 9, 3)

    def stress(rng, base):
        for slots in [[-1, 5], [0, 4], [-(10**5) - 2, 10**5 + 1, -5, -6, 10]]:
            values = 1 + rng.permutation(len(slots))
            yield rng.integers(10, 50, 5), np.array(slots) + base, values
        # Each counter gets values of one sign, beyond any handy stand-in for infinity.
        slots = rng.permutation(np.repeat([0, 1, 3, 4], 20))
        values = np.where(slots % 2, 1, -1) * (10**12 + rng.permutation(80))
        yield rng.integers(10**12, 10**13, 6) * [1, -1, 1, 1, -1, -1], slots + base, values
        # Zero and -1 are values like any other, and a repeated message counts again.
        slots, values = np.array([[0, 0], [1, -1], [2, 4], [2, -4], [3, 6], [3, 6], [0, 0]]).T
        yield rng.integers(10, 50, 5), slots + base, values
        yield rng.integers(10, 50, 300), np.array([299, 256, 299]) + base, rng.permutation(3) + 1

    def reference(state, slots, values, rule, stray, base):
        at = slots - 1 if base else slots
        if stray == "ignore":
            valid = (at >= 0) & (at < len(state))
            at, sent = at[valid], values[valid]
        else:
            at = np.clip(at, 0, len(state) - 1) if stray == "clip" else at % len(state)
            sent = values
        updated = state.copy()
        if rule in ("first", "last"):
            touched, winner = np.unique(at if rule == "first" else at[::-1], return_index=True)
            updated[touched] = (sent if rule == "first" else sent[::-1])[winner]
        elif rule in ("add", "subtract"):
            (np.add if rule == "add" else np.subtract).at(updated, at, sent)
        else:
            updated[at] = sent
            (np.maximum if rule == "largest" else np.minimum).at(updated, at, sent)
        return updated

    def also_with_an_inbox_each(state, slots, values, rule, stray, base):
        inbox = {}
        for slot, value in zip(slots - base, values, strict=True):
            key = {
                "ignore": slot,
                "clip": min(max(slot, 0), len(state) - 1),
                "wrap": slot % len(state),
            }[stray]
            inbox.setdefault(key, []).append(value)
        updated = list(state)
        for i in range(len(state)):
            if i in inbox:
                updated[i] = {
                    "first": inbox[i][0],
                    "last": inbox[i][-1],
                    "add": state[i] + sum(inbox[i]),
                    "subtract": state[i] - sum(inbox[i]),
                    "largest": max(inbox[i]),
                    "smallest": min(inbox[i]),
                }[rule]
        return updated

    def mistake_lets_the_wrong_repeat_win(state, slots, values, rule, stray, base):
        at = slots - base
        if stray != "ignore":
            at = np.clip(at, 0, len(state) - 1) if stray == "clip" else at % len(state)
        valid = (at >= 0) & (at < len(state))
        at, sent = at[valid], values[valid]
        updated = state.copy()
        if rule in ("add", "subtract"):
            updated[at] += sent if rule == "add" else -sent
        elif rule == "last":
            touched, winner = np.unique(at, return_index=True)
            updated[touched] = sent[winner]
        else:
            updated[at] = sent
        return updated


@task(category="indexing", difficulty=3)
class FlaggedAncestorLookup:
    knobs = {
        "nearest": [True, False],
        "itself": [False, True],
        "self_rooted": [False, True],
        "distance": [False, True],
        "missing": [-1, -2, -99],
    }
    semantic = {"nearest": False}
    names = {"parent": ["above", "reports_to"], "flagged": ["marked", "special"]}

    def ask(nearest, itself, self_rooted, distance, missing):
        root = "its own index" if self_rooted else "-1"
        which = "first" if nearest else "last (topmost)"
        start = (
            "counting the starting point itself" if itself else "never counting the starting point"
        )
        report = "the number of steps up to" if distance else "the index of"
        return [
            f"""`parent[i]` is the index of the folder that contains folder i, and a top-level
            folder has {root} there. Folders are in no particular order. The boolean `flagged`
            marks those with a settings file. For each folder, going up from it to the top level, I
            want {report} the {which} marked folder on the way ({start}), or {missing} if there is
            none.""",
            f"""In our organisation chart, unit i belongs to unit `parent[i]`, which may have a
            higher or lower index; a unit at the top of a tree has {root} instead. `flagged` is True
            for units that hold a budget. Follow each unit's chain to its top, {start}, and give
            {report} the {which} budget holder met. Put {missing} where the chain has none, so that
            the array has one entry per unit.""",
        ]

    def example():
        parent = np.array([3, 4, 0, -1, 2, 3, -1])
        flagged = np.array([False, False, True, True, False, False, False])
        return parent, flagged

    def cases(rng, self_rooted):
        for size, spread, trees in [(7, 2, 1), (30, 4, 3), (25, 1, 1), (40, 20, 4), (9, 3, 2)]:
            order = rng.permutation(size)
            parent = np.arange(size) if self_rooted else np.full(size, -1)
            for i in range(trees, size):
                parent[order[i]] = order[rng.integers(max(i - spread, 0), i)]
            yield parent, rng.permutation(size) < size // 3
        yield parent, np.ones(size, dtype=bool)
        yield parent, np.zeros(size, dtype=bool)
        yield np.array([0 if self_rooted else -1]), np.array([True])

    def stress(rng, self_rooted):
        def chain(order, marks):
            """One chain, from `order[0]` at the top down, with flags at the depths `marks`."""
            parent = np.empty(len(order), dtype=int)
            parent[order] = [order[0] if self_rooted else -1, *order[:-1]]
            return parent, np.isin(np.arange(len(order)), np.take(order, marks))

        yield chain(rng.permutation(105), [0, 2])
        # The first index and the last, at the top and the bottom, with the flag and without.
        yield chain([0, 1], [0])
        yield chain([1, 0], [0])
        yield chain([0, 1, 2, 3], [0, 1, 3])
        yield chain([3, 0, 2, 1], [1])
        yield chain([1, 0, 2], [2])
        yield np.arange(3) if self_rooted else np.full(3, -1), np.array([True, False, True])

    def reference(parent, flagged, nearest, itself, self_rooted, distance, missing):
        if self_rooted or itself:
            nodes = np.arange(len(parent))
        up = np.where(parent == nodes, -1, parent) if self_rooted else parent
        found = np.full(len(parent), missing)
        at = nodes if itself else up
        if distance:
            steps = 0 if itself else 1
        while (at >= 0).any():
            hit = (at >= 0) & flagged[at]
            if nearest:
                hit &= found == missing
            found[hit] = steps if distance else at[hit]
            at = np.where(at >= 0, up[at], -1)
            if distance:
                steps += 1
        return found

    def also_chain_by_chain(parent, flagged, nearest, itself, self_rooted, distance, missing):
        found = []
        for node in range(len(parent)):
            chain = [node]
            while parent[chain[-1]] != (chain[-1] if self_rooted else -1):
                chain.append(parent[chain[-1]])
            places = range(0 if itself else 1, len(chain))
            hits = [i if distance else chain[i] for i in places if flagged[chain[i]]]
            found.append(hits[0 if nearest else -1] if hits else missing)
        return found

    def mistake_looks_only_one_level_up(parent, flagged, itself, distance, missing):
        nodes = np.arange(len(parent))
        hit = (parent >= 0) & (parent != nodes) & flagged[parent]
        found = np.where(hit, 1 if distance else parent, missing)
        return np.where(flagged, 0 if distance else nodes, found) if itself else found
