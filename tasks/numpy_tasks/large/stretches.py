"""Questions about all the stretches or windows of a very long series."""

import numpy as np

from arraygym.suites.authoring import task

from ..large_draws import SIZES, whole


def stretches_with_lead(steps, shortest, lead):
    """Each end's count of good starts differs from the last by the starts at a single level."""
    level = np.r_[0, np.cumsum(steps)]
    bar = level[shortest:] - lead
    count = len(bar)
    level = level[:count]
    keys = np.sort(level * count + np.arange(count))
    moved = np.flatnonzero(np.diff(bar)) + 1
    crossed = np.maximum(bar[moved], bar[moved - 1]) * count
    earlier = np.searchsorted(keys, crossed + moved) - np.searchsorted(keys, crossed)
    change = (level <= bar).astype(int)
    change[moved] += (bar[moved] - bar[moved - 1]) * earlier
    return np.cumsum(change).sum()


@task(category="efficiency", difficulty=5, whole_arrays=True, train_only=True)
class WinningStretches:
    knobs = {"lead": [1, 2, 3, 0], "wins": [True, False]}
    names = {"games": ["record", "outcomes", "history"], "shortest": ["minimum", "span"]}

    def ask(lead, wins):
        more, fewer = ("wins", "losses") if wins else ("losses", "wins")
        rules = f"""A stretch is a run of consecutive games, and stretches with different first or
            last games are different, even if they overlap. How many stretches of at least
            `shortest` games are there in which {more} minus {fewer} is {lead} or more?"""
        sizes = """There are 1 to 700,000 games, `shortest` is from 1 to their number, and the
            running balance can drift by 100,000 or more. Looking at every stretch is far too
            slow."""
        return [
            f"""`games` is a chess engine's record: 1 for a win, 0 for a draw, -1 for a loss.
            {rules} {sizes}""",
            f"""A card-playing bot logs each win as 1, each tie as 0 and each loss as -1, in the
            array `games`. {sizes} {rules}""",
        ]

    def example():
        games = np.array([1, -1, 0, 1, 1, -1, -1])
        shortest = 2
        return games, shortest

    def cases(rng, wins):
        for n in [8, *SIZES, 60, 60, 90]:
            games = rng.choice([1, 1, 1, 0, -1, -1], n) * (1 if wins else -1)
            yield games, whole(rng, 1, min(n, 2 + n // 4))

    def stress(rng):
        for value in (1, 0, -1):
            for shortest in (1, 2, 5):
                yield np.full(5, value), shortest
                yield np.repeat([value, -value, value], [4, 9, 6]), shortest

    def large(rng):
        drift = np.repeat([-1, 1, -1], [350_000, 200_000, 150_000])
        yield (
            rng.choice([1, 1, 1, 1, 0, 0, 0, 0, 0, -1], 700_000) * drift,
            whole(rng, 2000, 20_000),
        )

    def reference(games, shortest, lead, wins):
        return stretches_with_lead(games if wins else -games, shortest, lead)

    def also_by_merging_the_ends_with_the_starts(games, shortest, lead, wins):
        # Read backwards, the stretches are the same. A key is a level, a time and a kind.
        level = np.r_[0, np.cumsum(games[::-1] if wins else -games[::-1])]
        bar, start = level[shortest:] - lead, level[:-shortest]
        time, step = np.arange(len(bar)), np.diff(bar)
        asks = ((bar[:-1] + (step > 0)) * len(bar) + time[1:]) * 4 + (step > 0)
        keys = np.sort(np.r_[(start * len(bar) + time) * 4 + 2, asks[step != 0]])
        at = np.flatnonzero(keys & 2 == 0)
        crossed, when = np.divmod(keys[at] // 4, len(bar))
        seen = at - np.arange(len(at)) - np.searchsorted(np.sort(start), crossed)
        later = len(bar) - when
        return (start <= bar) @ (len(bar) - time) + (2 * (keys[at] & 1) - 1) @ (seen * later)

    def slow_end_by_end(games, shortest, lead, wins):
        level, total = np.r_[0, np.cumsum(games if wins else -games)], 0
        for end in range(shortest, len(level)):
            total += np.count_nonzero(level[: end - shortest + 1] <= level[end] - lead)
        return total

    def mistake_demands_a_larger_lead(games, shortest, lead, wins):
        return stretches_with_lead(games if wins else -games, shortest, lead + 1)


GUEST = 1_000_000  # A key is a guest times this, plus a position.


def seen_at_least(keys, width, times):
    """For each window, the guests with so many visits."""
    place, windows = keys % GUEST, len(keys) - width + 1
    reach = np.r_[keys, np.full(times, keys[-1] + width)][times - 1 : -1] - keys
    # The windows in which this visit is its guest's first, and that hold enough further ones.
    low = np.maximum(place - np.minimum(np.diff(keys, prepend=-width), width - reach) + 1, 0)
    high = np.minimum(place + 1, windows)
    some = low < high
    marks = np.bincount(low[some], minlength=windows + 1)
    return np.cumsum(marks - np.bincount(high[some], minlength=windows + 1))[:-1]


@task(category="efficiency", difficulty=5, whole_arrays=True, train_only=True)
class RegularsPerWindow:
    knobs = {"times": [2, 1, 3], "rule": ["at least", "exactly", "at most"], "most": [True, False]}
    names = {"visits": ["swipes", "arrivals", "entries"], "width": ["span", "stretch"]}

    def ask(times, rule, most):
        often = "at least 1 and at most" if rule == "at most" else rule
        best = "highest" if most else "lowest"
        rules = f"""Take every window of `width` consecutive entries. Its score is the number of
            different IDs that occur in it {often} {times} time{"s" * (times > 1)}."""
        wanted = f"""the tuple (sum of the scores of all windows, {best} score, start index of the
            first window with that score)"""
        sizes = """There are 1 to 400,000 entries, IDs are from 0 to 200,000, and `width` is from 1
            to the number of entries. Counting within each window afresh is far too slow."""
        return [
            f"""`visits` lists the member IDs at a gym's turnstile, in order. {rules} I need
            {wanted}. {sizes}""",
            f"""To tune a cache I logged the ID of each requested page in `visits`. {rules} {sizes}
            Find {wanted}.""",
        ]

    def allow(times, rule):
        return (times, rule) != (1, "at most")

    def example():
        visits = np.array([4, 7, 4, 4, 9, 7, 9, 2])
        width = 4
        return visits, width

    def cases(rng):
        yield rng.integers(1, 4, 9), 5
        for n in [*SIZES, 40, 40, 60]:
            yield rng.integers(0, 2 + n // 6, n), whole(rng, 1, n)

    def stress(rng):
        for width in range(1, 8):
            yield np.zeros(7, dtype=int), width
            yield np.array([200_000, 0, 65_536, 0, 200_000, 199_999, 200_000]), width
        for count in range(1, 4):
            # The lowest and the highest ID come a few times each, well inside a wide window.
            yield np.repeat([1, 0, 2, 1], [12, count, count, 12]), 20

    def large(rng):
        yield rng.integers(0, 200_001, 400_000), whole(rng, 190_000, 210_000)

    def reference(visits, width, times, rule, most):
        keys = np.sort(visits * GUEST + np.arange(len(visits)))
        scores = seen_at_least(keys, width, 1 if rule == "at most" else times)
        if rule != "at least":
            scores -= seen_at_least(keys, width, times + 1)
        best = scores.argmax() if most else scores.argmin()
        return scores.sum(), scores[best], best

    def also_by_who_enters_and_leaves(visits, width, times, rule, most):
        def counts(seen):
            if rule == "at most":
                return (seen > 0) & (seen <= times)
            return seen == times if rule == "exactly" else seen >= times

        index = np.arange(len(visits))
        keys = np.sort(visits * GUEST + index)
        place = keys % GUEST
        behind = index - np.searchsorted(keys, keys - width, "right")
        ahead = np.searchsorted(keys, keys + width) - index
        gain, drop = np.empty_like(index), np.empty_like(index)
        gain[place] = counts(behind + 1).astype(int) - counts(behind)
        drop[place] = counts(ahead).astype(int) - counts(ahead - 1)
        gain[width:] -= drop[:-width]
        scores = np.cumsum(gain)[width - 1 :]
        best = scores.max() if most else scores.min()
        return scores.sum(), best, np.argmax(scores == best)

    def slow_window_by_window(visits, width, times, rule, most):
        scores = np.zeros(len(visits) - width + 1, dtype=int)
        for i in range(len(scores)):
            seen = np.bincount(visits[i : i + width])
            low, high = 1 if rule == "at most" else times, width if rule == "at least" else times
            scores[i] = np.count_nonzero((seen >= low) & (seen <= high))
        best = scores.argmax() if most else scores.argmin()
        return scores.sum(), scores[best], best

    def mistake_asks_for_one_visit_more(visits, width, times, most):
        scores = seen_at_least(np.sort(visits * GUEST + np.arange(len(visits))), width, times + 1)
        best = scores.argmax() if most else scores.argmin()
        return scores.sum(), scores[best], best


def trailing_totals(rates, lengths, width, elapsed):
    """The total of the last `width` seconds, after each number of elapsed seconds."""
    begins = np.cumsum(lengths) - lengths
    now, then = elapsed[:, None] - begins, elapsed[:, None] - width - begins
    return (np.clip(now, 0, lengths) - np.clip(then, 0, lengths)) @ rates


def bends(lengths, width, skipped):
    """The elapsed times between which the trailing total is linear."""
    edges = np.r_[0, np.cumsum(lengths)]
    return np.unique(np.clip(np.r_[edges, edges + width], skipped, edges[-1]))


@task(category="efficiency", difficulty=5, whole_arrays=True, train_only=True)
class AlarmFromRunLengths:
    knobs = {"rule": ["above", "at least", "below", "at most"], "early": [True, False]}
    names = {"rates": ["flows", "readings"], "lengths": ["durations", "held"], "limit": ["bound"]}

    def ask(rule, early):
        start = (
            "While fewer than `width` ticks exist, all of them so far are added."
            if early
            else "The alarm is off in the first `width - 1` ticks, before the window is full."
        )
        rules = f"""is run-length encoded: the value `rates[0]` for `lengths[0]` ticks, then
            `rates[1]` for `lengths[1]` ticks, and so on. An alarm is on in a tick if the sum over
            the last `width` ticks, that one included, is {rule} `limit`. {start}"""
        wanted = """the tuple (number of ticks with the alarm on, number of separate unbroken
            periods that these form), as exact integers"""
        sizes = """All are integers. There are 1 to 200 runs, with values from 0 to 1,000 and
            lengths from 1 to 10**12, and `width` is from 1 to the total length. Expanding the runs
            is far too slow."""
        return [
            f"The log of a flow meter {rules} I need {wanted}. {sizes}",
            f"""I am testing a rate limiter. The number of packets per tick {rules} {sizes} Find
            {wanted}.""",
        ]

    def example():
        rates = np.array([2, 5, 0, 4])
        lengths = np.array([3, 4, 3, 5])
        width = 4
        limit = 12
        return rates, lengths, width, limit

    def cases(rng):
        for n in [4, *SIZES, 40, 40]:
            lengths = rng.integers(1, 8, n)
            width = whole(rng, 1, min(9, lengths.sum()))
            yield rng.integers(0, 5, n), lengths, width, whole(rng, width, 3 * width)

    def stress(rng):
        for width, limit in [(1, 0), (1, 2), (3, 0), (3, 6), (3, 1), (9, 18), (9, 4), (9, 17)]:
            yield np.array([2]), np.array([9]), width, limit
            yield np.array([0, 2, 0]), np.array([3, 4, 2]), width, limit
        for limit in range(14):
            yield np.array([4, 2]), np.array([2, 2]), 3, limit
            yield np.array([1, 4, 0, 3]), np.array([2, 3, 4, 2]), 3, limit
            yield np.array([3, 0, 2]), np.array([5, 1, 6]), 4, limit

    def large(rng):
        width = whole(rng, 10**12, 3 * 10**12)
        yield rng.integers(0, 1001, 200), rng.integers(1, 10**12, 200), width, 500 * width

    def reference(rates, lengths, width, limit, rule, early):
        def margin(elapsed):
            total = trailing_totals(rates, lengths, width, elapsed)
            return {
                "above": total - limit - 1,
                "at least": total - limit,
                "below": limit - total - 1,
                "at most": limit - total,
            }[rule]

        marks = bends(lengths, width, 0 if early else width - 1)
        first, last, spans = margin(marks[:-1] + 1), margin(marks[1:]), np.diff(marks)
        slope = np.maximum(np.abs(first - margin(marks[:-1])), 1)
        partly = np.maximum(np.maximum(first, last) // slope + 1, 0)
        ticks = np.where(np.minimum(first, last) >= 0, spans, partly)
        return ticks.sum(), (ticks > 0).sum() - ((last[:-1] >= 0) & (first[1:] >= 0)).sum()

    def also_by_cutting_at_the_crossings(rates, lengths, width, limit, rule, early):
        marks = bends(lengths, width, 0 if early else width - 1)
        total = trailing_totals(rates, lengths, width, marks)
        slope = np.diff(total) // np.diff(marks)
        sloped = np.flatnonzero(slope)
        crossing = marks[sloped] + (limit - total[sloped]) // slope[sloped]
        cuts = np.unique(np.clip(np.r_[marks, crossing, crossing - 1], marks[0], marks[-1]))
        total = trailing_totals(rates, lengths, width, cuts[1:])
        on = {
            "above": total > limit,
            "at least": total >= limit,
            "below": total < limit,
            "at most": total <= limit,
        }[rule]
        return np.diff(cuts) @ on, (on & ~np.r_[False, on[:-1]]).sum()

    def slow_tick_by_tick(rates, lengths, width, limit, rule, early):
        ends, recent, ticks, periods, was_on = np.cumsum(lengths), [], 0, 0, False
        for tick in range(ends[-1]):
            recent.append(int(rates[ends.searchsorted(tick, "right")]))
            total = sum(recent[-width:])
            on = total > limit if rule in ("above", "at most") else total < limit
            on = (on if rule in ("above", "below") else not on) and (early or tick >= width - 1)
            ticks, periods, was_on = ticks + on, periods + (on and not was_on), on
        return ticks, periods

    def mistake_judges_each_piece_by_its_end(rates, lengths, width, limit, rule, early):
        marks = bends(lengths, width, 0 if early else width - 1)
        total = trailing_totals(rates, lengths, width, marks[1:])
        on = total > limit if rule in ("above", "at most") else total < limit
        on = on if rule in ("above", "below") else ~on
        return np.diff(marks) @ on, (on & ~np.r_[False, on[:-1]]).sum()
