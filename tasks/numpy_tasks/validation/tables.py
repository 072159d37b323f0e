"""Validation families on tables of counts, ballots and measurements."""

import numpy as np

from arraygym.suites.authoring import task

from ..awkward_values import every_row, huge


@task(category="statistics", difficulty=1, validation=True)
class ExpectedUnderIndependence:
    knobs = {
        "wanted": ["expected", "excess", "ratio", "residual"],
        "added": [0, 1, 0.5],
    }
    names = {"observed": ["crosstab", "tallies", "survey"]}

    def ask(wanted, added):
        first = f"First add {added} to every count, and use those counts throughout. " * bool(added)
        goal = {
            "expected": "its expected count",
            "excess": "its count minus its expected count",
            "ratio": "its count divided by its expected count",
            "residual": "(count - expected count) / sqrt(expected count)",
        }[wanted]
        return [
            f"""`observed` counts survey answers by age group (rows) and favourite drink (columns),
            and no row or column is all zero. {first}If the two were independent, a cell's expected
            count would be its row total times its column total, divided by the grand total. For
            every cell I want {goal}, in a table of the same shape.""",
            f"""I am preparing a chi-squared test on the 2-D contingency table `observed`, whose row
            and column sums are all positive. {first}The expected count of a cell is (sum of its
            row) * (sum of its column) / (sum of the table). How do I replace each cell by
            {goal}?""",
        ]

    def example():
        observed = np.array([[10, 20, 10], [20, 10, 30]])
        return observed

    def cases(rng):
        for shape in [(2, 3), (4, 4), (7, 3), (1, 5), (5, 1), (3, 9)]:
            yield rng.integers(1, 30, shape)

    def stress(rng):
        yield np.diag(rng.integers(1, 9, 4))
        yield rng.integers(100_000, 9_000_000, (3, 4))
        yield np.array([[0, 1], [1, 0], [0, 5000]])

    def reference(observed, wanted, added):
        table = observed + added if added else observed
        expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
        return {
            "expected": expected,
            "excess": table - expected,
            "ratio": table / expected,
            "residual": (table - expected) / np.sqrt(expected),
        }[wanted]

    def also_from_the_means(observed, wanted, added):
        table = observed + float(added)
        fitted = table.mean(axis=1, keepdims=True) / table.mean() * table.mean(axis=0)
        return {
            "expected": fitted,
            "excess": table - fitted,
            "ratio": table / fitted,
            "residual": (table / fitted - 1) * fitted**0.5,
        }[wanted]

    def mistake_spreads_each_row_evenly(observed, wanted, added):
        table = observed + added
        even = table.mean(axis=1, keepdims=True) * np.ones(table.shape)
        return {
            "expected": even,
            "excess": table - even,
            "ratio": table / even,
            "residual": (table - even) / np.sqrt(even),
        }[wanted]


@task(category="missing-values", difficulty=1, whole_arrays=True, validation=True)
class JointlyAnsweredCounts:
    knobs = {
        "per_column": [True, False],
        "state": ["both", "neither", "first_only", "either"],
        "share": [False, True],
    }
    names = {"answers": ["responses", "sheet", "panel"]}

    def ask(per_column, state, share):
        line, other = ("column", "row") if per_column else ("row", "column")
        amount = "fraction (0 to 1)" if share else "number"
        test = {
            "both": "both i and j have a value",
            "neither": "both i and j are missing",
            "first_only": "i has a value but j is missing",
            "either": "at least one of i and j has a value",
        }[state]
        return [
            f"""`answers` has a {line} per question and a {other} per respondent, with NaN where a
            question was skipped; 0 is a real answer. I want the square matrix, over all questions i
            and j (also i = j), whose entry [i, j] is the {amount} of respondents for whom
            {test}.""",
            f"""Each {line} of `answers` is a weather station and each {other} a day. NaN marks a
            missing value, and nothing else does. To see how the outages overlap, build a
            station-by-station matrix, diagonal included: [i, j] is the {amount} of days on which
            {test}.""",
        ]

    def example():
        answers = np.array([[1, np.nan, 3], [0, 2, np.nan], [4, np.nan, np.nan], [2, 5, 1]])
        return answers

    def cases(rng):
        for shape in [(4, 3), (6, 6), (30, 5), (1, 7), (7, 1), (4, 12)]:
            yield np.where(rng.random(shape) < 0.35, np.nan, rng.integers(-2, 6, shape))
        yield np.where(rng.random((50, 52)) < 0.35, np.nan, 1.0)

    def stress(rng, per_column):
        long = np.where(rng.random((600, 3)) < [0.05, 0.95, 0.9], np.nan, 1.5)
        for table in [every_row([np.nan, 0, -999], 3), long, np.full((2, 3), np.nan)]:
            yield table if per_column else table.T
        yield rng.normal(size=(3, 4))

    def reference(answers, per_column, state, share):
        known = ~np.isnan(answers.T if per_column else answers)
        first, second = known[:, None], known[None]
        counted = {
            "both": first & second,
            "neither": ~first & ~second,
            "first_only": first & ~second,
            "either": first | second,
        }[state]
        return counted.mean(axis=2) if share else counted.sum(axis=2)

    def also_by_a_matrix_product(answers, per_column, state, share):
        gaps = np.isnan(answers if per_column else answers.T).astype(int)
        counts = {
            "both": (1 - gaps).T @ (1 - gaps),
            "neither": gaps.T @ gaps,
            "first_only": (1 - gaps).T @ gaps,
            "either": len(gaps) - gaps.T @ gaps,
        }[state]
        return counts / len(gaps) if share else counts

    def mistake_multiplies_boolean_matrices(answers, per_column, state, share):
        gaps = np.isnan(answers if per_column else answers.T)
        counts = {
            "both": ~gaps.T @ ~gaps,
            "neither": gaps.T @ gaps,
            "first_only": ~gaps.T @ gaps,
            "either": len(gaps) - gaps.T @ gaps,
        }[state]
        return counts / len(gaps) if share else counts.astype(int)


@task(category="broadcasting", difficulty=2, whole_arrays=True, validation=True)
class HeadToHeadFromBallots:
    knobs = {
        "best_first": [True, False],
        "first_id": [0, 1],
        "wanted": ["support", "margin", "wins"],
    }
    names = {"ballots": ["orders", "rankings"], "copies": ["voters", "times_cast"]}

    def ask(best_first, first_id, wanted):
        order = "from most to least liked" if best_first else "from least to most liked"

        def goal(item):
            return {
                "support": f"""the square matrix whose entry for row {item} A and column {item} B is
                the number of people who like A more than B (0 on the diagonal)""",
                "margin": f"""the square matrix whose entry for row {item} A and column {item} B is
                the number of people who like A more than B, minus the number who like B more""",
                "wins": f"""for each {item} the number of other {item}s that it beats, where A beats
                B if strictly more people prefer A to B than B to A""",
            }[wanted]

        return [
            f"""Each row of `ballots` lists the numbers of all the candidates (two or more, numbered
            from {first_id}) {order}, and `copies` says how many people handed in that ballot. With
            the candidates in order of their numbers, I want {goal("candidate")}.""",
            f"""In a tasting of at least two wines, numbered from {first_id}, `copies[k]` people
            wrote down the wines' numbers as in `ballots[k]`: each wine once, {order}. Taking the
            wines by ascending number, compute {goal("wine")}.""",
        ]

    def example(first_id):
        ballots = np.array([[1, 2, 0], [2, 0, 1], [1, 0, 2]]) + first_id
        copies = np.array([4, 5, 2])
        return ballots, copies

    def cases(rng, first_id):
        for count, size in [(3, 3), (9, 5), (6, 6), (1, 7), (25, 2), (4, 12), (45, 3), (3, 45)]:
            ordered = np.tile(np.arange(size) + first_id, (count, 1))
            yield rng.permuted(ordered, axis=1), rng.integers(1, 7, count)

    def stress(rng, first_id):
        order = rng.permutation(6) + first_id
        level = np.array([order, order[::-1]])
        yield level, np.array([3, 3])
        yield level, huge(rng, 1) + np.array([0, 1])
        yield np.vstack([level, np.roll(order, 2), order]), np.array([1, 4, 1, 2])
        yield np.array([[1, 0], [0, 1]]) + first_id, np.array([1, 2])

    def reference(ballots, copies, best_first, wanted):
        place = np.argsort(ballots if best_first else ballots[:, ::-1], axis=1)
        support = np.tensordot(copies, place[:, :, None] < place[:, None, :], axes=1)
        return {
            "support": support,
            "margin": support - support.T,
            "wins": (support > support.T).sum(axis=1),
        }[wanted]

    def also_by_tallying_pairs(ballots, copies, best_first, first_id, wanted):
        size = ballots.shape[1]
        above, below = np.triu_indices(size, 1) if best_first else np.tril_indices(size, -1)
        ids = ballots - 1 if first_id else ballots
        tally = np.zeros((size, size), dtype=int)
        np.add.at(tally, (ids[:, above], ids[:, below]), copies[:, None])
        return {
            "support": tally,
            "margin": tally - tally.T,
            "wins": np.count_nonzero(2 * tally > copies.sum(), axis=1),
        }[wanted]

    def mistake_reads_the_ballots_as_ranks(ballots, copies, best_first, wanted):
        place = ballots if best_first else -ballots
        support = np.tensordot(copies, place[:, :, None] < place[:, None, :], axes=1)
        return {
            "support": support,
            "margin": support - support.T,
            "wins": (support > support.T).sum(axis=1),
        }[wanted]


@task(category="missing-values", difficulty=3, function="deduce", validation=True)
class DeduceSuppressedCells:
    knobs = {"mark": [-1, -9, -99], "wanted": ["table", "revealed", "left"]}
    names = {"table": ["published", "report"]}
    names_type = {"boolean array": "boolean"}

    def ask(mark, wanted):
        goal = {
            "table": f"the table at the end, with {mark} in the cells that are still hidden",
            "revealed": """a boolean array of the table's shape that is True at the cells that were
            hidden at first and have been filled in""",
            "left": "the number of cells that are still hidden at the end in each row",
        }[wanted]
        return [
            f"""A statistics office publishes the non-negative counts in `table`, with {mark} in the
            cells that it hides, and the true totals `row_sums` and `column_sums`. If a row or a
            column has exactly one hidden cell, its total gives that cell away, and filling it in
            may give away others. Apply this rule, and no other reasoning, until it fills nothing
            more. Return {goal}.""",
            f"""In a puzzle, `table` is a grid of whole numbers from 0 up, where {mark} stands for a
            hidden one. `row_sums` and `column_sums` are the sums of the complete grid. The only
            move allowed is to fill in, by subtraction, a cell that is the last hidden one of its
            row or of its column. I keep making moves for as long as there is one. Return
            {goal}.""",
        ]

    def example(mark):
        table = np.array([[mark, mark, 3, 1], [4, mark, mark, mark], [2, 0, mark, mark]])
        row_sums = np.array([11, 19, 9])
        column_sums = np.array([11, 8, 11, 9])
        return table, row_sums, column_sums

    def cases(rng, mark):
        for shape, hidden in [((3, 4), 7), ((7, 7), 15), ((12, 9), 24), ((1, 6), 4), ((6, 1), 3)]:
            full = rng.integers(0, 9, shape)
            shown = full.copy()
            shown.flat[rng.choice(full.size, hidden, replace=False)] = mark
            yield shown, full.sum(axis=1), full.sum(axis=0)

    def stress(rng, mark):
        # A staircase opens one cell at a time, from the end that no closed block holds.
        stairs = np.eye(14, dtype=bool) | np.eye(14, k=1, dtype=bool)
        anchored = stairs.copy()
        anchored[-1, -2] = True
        for hidden, full in [
            (anchored, rng.integers(0, 3, (14, 14))),
            (anchored.T[::-1, ::-1], rng.integers(0, 9, (14, 14))),
            (stairs[:4, :5], huge(rng, (4, 5))),
            (np.ones((2, 3), bool), np.zeros((2, 3), int)),
            (np.zeros((3, 2), bool), rng.integers(0, 2, (3, 2))),
            (np.ones((1, 1), bool), rng.integers(0, 9, (1, 1))),
        ]:
            yield np.where(hidden, mark, full), full.sum(axis=1), full.sum(axis=0)

    def reference(table, row_sums, column_sums, mark, wanted):
        hidden = table == mark
        if wanted == "table":
            known = np.where(hidden, 0, table)
        while True:
            by_row = hidden & (hidden.sum(axis=1, keepdims=True) == 1)
            by_column = hidden & (hidden.sum(axis=0) == 1)
            if not (by_row | by_column).any():
                break
            if wanted == "table":
                rest = np.where(by_column, column_sums - known.sum(axis=0), known)
                known = np.where(by_row, (row_sums - known.sum(axis=1))[:, None], rest)
            hidden = hidden & ~(by_row | by_column)
        return {
            "table": np.where(hidden, mark, known),
            "revealed": (table == mark) & ~hidden,
            "left": hidden.sum(axis=1),
        }[wanted]

    def also_line_by_line(table, row_sums, column_sums, mark, wanted):
        grid = table.copy()
        lines = [*zip(grid, row_sums), *zip(grid.T, column_sums)]  # noqa: B905
        for _ in lines:
            for line, total in lines:
                cells = line.tolist()
                if cells.count(mark) == 1:
                    line[cells.index(mark)] = total - (sum(cells) - mark)
        return {"table": grid, "revealed": grid != table, "left": (grid < 0).sum(axis=1)}[wanted]

    def mistake_makes_one_pass(table, row_sums, column_sums, mark, wanted):
        grid = table.copy()
        for lines, totals in [(grid, row_sums), (grid.T, column_sums)]:
            for line, total in zip(lines, totals, strict=True):
                if (line == mark).sum() == 1:
                    line[line == mark] = total - line[line != mark].sum()
        return {"table": grid, "revealed": grid != table, "left": (grid < 0).sum(axis=1)}[wanted]


@task(category="statistics", difficulty=3, atol=1e-7, validation=True)
class ClosestMonotoneCurve:
    knobs = {"rising": [True, False], "wanted": ["fit", "residuals", "error"]}
    names = {"means": ["averages", "measured"], "sizes": ["counts", "weights"]}

    def ask(rising, wanted):
        never = "decreases" if rising else "increases"
        goal = {
            "fit": "that sequence",
            "residuals": "`means` minus that sequence",
            "error": "the value of that smallest sum, as one number",
        }[wanted]
        return [
            f"""`means` holds the mean response at each dose of a drug, from the lowest dose up, and
            the positive integers in `sizes` say how many patients got each. The data are noisy, but
            the true curve never {never}. Among all sequences f that never {never[:-1]}, take the
            one that minimises `sum(sizes * (means - f) ** 2)`. I want {goal}.""",
            f"""A gauge was read at successive marks on its scale: `means[i]` is the average of
            `sizes[i]` readings (at least one) at mark i. I am after the sequence of the same length
            that never {never} (it may stay level) and has the smallest sum of squared differences
            from `means`, each weighted by its entry in `sizes`. How do I compute {goal}?""",
        ]

    def example():
        means = np.array([1.0, 5.0, 6.0, 2.0, 8.0, 7.0])
        sizes = np.array([2, 1, 1, 2, 3, 1])
        return means, sizes

    def cases(rng, rising):
        for count in [5, 30, 12, 2, 1, 60]:
            trend = np.arange(count) // 2 * (1 if rising else -1)
            yield (trend + rng.integers(-5, 6, count)).astype(float), rng.integers(1, 5, count)

    def stress(rng, rising):
        way = 1 if rising else -1
        yield way * np.append(np.arange(25.0), -40), np.append(rng.integers(1, 4, 25), 90)
        yield way * -np.arange(9.0), rng.integers(1, 1000, 9)
        yield way * np.array([1.0, 1, 2, 2, 5]), rng.integers(1, 4, 5)
        yield rng.uniform(0, 0.05, 20), rng.integers(1, 9, 20)

    def reference(means, sizes, rising, wanted):
        levels, masses, lengths = [], [], []
        for level, mass in zip(means, sizes, strict=True):
            length = 1
            while levels and (levels[-1] > level if rising else levels[-1] < level):
                other = masses.pop()
                level = (levels.pop() * other + level * mass) / (other + mass)
                mass, length = mass + other, length + lengths.pop()
            levels.append(level)
            masses.append(mass)
            lengths.append(length)
        fit = np.repeat(levels, lengths)
        return {"fit": fit, "residuals": means - fit, "error": sizes @ (means - fit) ** 2}[wanted]

    def also_by_the_flattest_chord(means, sizes, rising, wanted):
        fit = []
        while (done := len(fit)) < len(means):
            chords = np.cumsum((means * sizes)[done:]) / np.cumsum(sizes[done:])
            end = chords.argmin() if rising else chords.argmax()
            fit += [chords[end]] * (end + 1)
        misses = means - fit
        return {"fit": fit, "residuals": misses, "error": np.sum(sizes * misses * misses)}[wanted]

    def mistake_takes_the_running_record(means, sizes, rising, wanted):
        fit = (np.maximum if rising else np.minimum).accumulate(means)
        return {"fit": fit, "residuals": means - fit, "error": sizes @ (means - fit) ** 2}[wanted]
