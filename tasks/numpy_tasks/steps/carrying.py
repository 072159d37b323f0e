"""Steps whose state carries over from one position to the next."""

import numpy as np

from arraygym.suites.numpy_tasks.steps import step


@step("count", x="series", terms="momentum, impetus")
class RiseStreak:
    knobs = {"up": {True: ("rises", "falls"), False: ("falls", "rises")}}
    says = [
        "The {it} is 0 on the first {day}. After that it grows by 1 when the {x} {up[0]} from the "
        "previous {day}, stays as it is when the {x} is unchanged, and returns to 0 when the {x} "
        "{up[1]}.",
        "A {day}'s {it} is 0 if it is the first or if its {x} {up[1]} from the previous {day}'s. "
        "Otherwise it is the previous {day}'s {it}, plus 1 if the {x} {up[0]}.",
    ]

    def reference(x, up):
        out = np.zeros(len(x), dtype=int)
        for i in range(1, len(x)):
            if x[i] > x[i - 1] if up else x[i] < x[i - 1]:
                out[i] = out[i - 1] + 1
            elif x[i] == x[i - 1]:
                out[i] = out[i - 1]
        return out

    def plain(x, up):
        out = [0]
        for old, new in zip(x, x[1:], strict=False):
            out.append(out[-1] if new == old else out[-1] + 1 if (new > old) == up else 0)
        return out

    def mistake_resets_on_a_tie(x, i, up):
        move = np.diff(x, prepend=x[0])
        return i - np.maximum.accumulate(i * (move <= 0 if up else move >= 0))


@step("count", x="series", terms="backlog, overhang")
class Backlog:
    knobs = {"k": [2, 3, 4, 5]}
    says = [
        "The {it} starts from 0. Each {day} adds its {x} and takes off {k}, and a negative outcome "
        "is raised to 0; that is the {day}'s {it}, which carries over to the next.",
        "A {day}'s {it} is the previous {day}'s {it} (0 before the first) plus its own {x} minus "
        "{k}, but never less than 0.",
    ]

    def reference(x, k):
        out = np.zeros(len(x), dtype=int)
        carried = 0
        for i, value in enumerate(x):
            carried = max(carried + value - k, 0)
            out[i] = carried
        return out

    def plain(x, k):
        out = [0]
        for v in x:
            out.append(max(0, out[-1] + v - k))
        return out[1:]

    def mistake_clips_only_at_the_end(x, k):
        return np.maximum(np.cumsum(x - k), 0)


@step("count", x="series", y="series", terms="reserve, buffer")
class BoundedStore:
    knobs = {"cap": [4, 5, 6, 8]}
    says = [
        "The {it} starts from 0. Each {day} changes it by that {day}'s {x} minus its {y}, and the "
        "outcome is then held within 0 to {cap}; that is the {day}'s {it}, and the next {day} "
        "goes on from there.",
        "A {day}'s {it} is the previous {day}'s {it} (0 before the first) plus its {x} minus its "
        "{y}, raised to 0 if that is negative and cut to {cap} if it is more than {cap}.",
    ]

    def reference(x, y, cap):
        out = np.zeros(len(x), dtype=int)
        stored = 0
        for i, change in enumerate(x - y):
            stored = min(max(stored + change, 0), cap)
            out[i] = stored
        return out

    def plain(x, y, cap):
        out = [0]
        for u, v in zip(x, y, strict=True):
            out.append(min(cap, max(0, out[-1] + u - v)))
        return out[1:]

    def mistake_remembers_what_overflowed(x, y, cap):
        net = np.cumsum(x - y)
        return np.minimum(net - np.minimum.accumulate(np.minimum(net, 0)), cap)


@step("count", x="count", terms="voucher count, payout")
class FullUnits:
    knobs = {"k": [3, 4, 5]}
    says = [
        "Each {day}'s {x} goes into a pot that starts empty. The {day}'s {it} is the number of "
        "full lots of {k} that can then be taken out, and the remainder stays for the next {day}.",
        "A {day}'s {it} is how many whole times {k} goes into its {x} plus the remainder that "
        "this division left on the previous {day} (0 before the first).",
    ]

    def reference(x, k):
        return np.diff(np.cumsum(x) // k, prepend=0)

    def plain(x, k):
        out, left = [], 0
        for v in x:
            lots, left = divmod(left + v, k)
            out.append(lots)
        return out

    def mistake_drops_the_remainder(x, k):
        return x // k


@step("series", x="series", terms="last move, jump")
class SinceLastDifferent:
    says = [
        "A {day}'s {it} is its {x} minus the most recent earlier {x} that differs from it, or 0 if "
        "no earlier one differs.",
        "The {it} of a {day} is the signed size of the latest change in the {x} from one {day} to "
        "the next, up to and including that {day}, and is 0 until the {x} first changes.",
    ]

    def reference(x):
        out = np.zeros(len(x), dtype=int)
        for i in range(1, len(x)):
            change = x[i] - x[i - 1]
            out[i] = change if change != 0 else out[i - 1]
        return out

    def plain(x):
        return [next((v - u for u in reversed(x[:j]) if u != v), 0) for j, v in enumerate(x)]

    def mistake_compares_with_the_previous_one(x):
        return np.diff(x, prepend=x[0])


@step("like x", x="series", terms="posted value, quoted value")
class Deadband:
    knobs = {"k": [2, 3, 4]}
    says = [
        "The {it} starts as the first {day}'s {x}. On each later {day} it stays as it was, unless "
        "that {day}'s {x} differs from it by {k} or more, in which case it becomes that {x} at "
        "once.",
        "A {day}'s {it} is its own {x} if it is the first {day}, or if that {x} is at least {k} "
        "away from the previous {day}'s {it}. Otherwise it is the previous {day}'s {it}.",
    ]

    def reference(x, k):
        out = np.zeros(len(x), dtype=int)
        held = x[0]
        for i, value in enumerate(x):
            if abs(value - held) >= k:
                held = value
            out[i] = held
        return out

    def plain(x, k):
        out = x[:1]
        for v in x[1:]:
            out.append(v if abs(v - out[-1]) >= k else out[-1])
        return out

    def mistake_compares_neighbours(x, i, k):
        return x[np.maximum.accumulate(i * (abs(np.diff(x, prepend=x[0])) >= k))]


@step("count", x="count", y="count", terms="throughput, clearance")
class Served:
    says = [
        "Each {day}'s {x} joins a pile that starts empty, and then as much of the pile is cleared "
        "as that {day}'s {y} allows. The amount cleared is the {day}'s {it}. The rest of the pile "
        "waits, but unused {y} is lost.",
        "A {day}'s {it} is the smaller of its {y} and what is outstanding, which is the total {x} "
        "up to and including that {day} less the total {it} of the {day}s before it.",
    ]

    def reference(x, y):
        out = np.zeros(len(x), dtype=int)
        pile = 0
        for i, value in enumerate(x):
            pile += value
            out[i] = min(pile, y[i])
            pile -= out[i]
        return out

    def plain(x, y):
        out, pile = [], 0
        for u, v in zip(x, y, strict=True):
            out.append(min(pile + u, v))
            pile += u - out[-1]
        return out

    def mistake_saves_unused_capacity(x, y):
        return np.diff(np.minimum(np.cumsum(x), np.cumsum(y)), prepend=0)


@step("like x", x="series", m="mask", terms="tally, subtotal")
class TotalWithReset:
    knobs = {
        "after": {
            False: ("with", "it is {m}"),
            True: ("on the {day} after", "the previous {day} is {m}"),
        }
    }
    says = [
        "A {day}'s {it} is the running total of the {x}, its own included, which starts afresh "
        "{after[0]} each {m} {day}.",
        "The {it} of a {day} is just its own {x} if it is the first or {after[1]}, and otherwise "
        "its {x} plus the previous {day}'s {it}.",
    ]

    def reference(x, m, after):
        out = np.zeros(len(x), dtype=int)
        total = 0
        for i, value in enumerate(x):
            if after:
                out[i] = total + value
                total = 0 if m[i] else out[i]
            else:
                total = value if m[i] else total + value
                out[i] = total
        return out

    def plain(x, m, after):
        out = x[:1]
        for j in range(1, len(x)):
            out.append(x[j] if m[j - 1 if after else j] else x[j] + out[-1])
        return out

    def mistake_restarts_one_off(x, m, after):
        part = np.cumsum(m) if after else np.cumsum(m) - m
        return np.tril(part[:, None] == part) @ x


@step("like x", x="series", m="mask", terms="booking, settlement")
class Deferred:
    says = [
        "A {m} {day} has a {it} of 0, and its {x} is held over. Any other {day}'s {it} is its own "
        "{x} plus all that was held over since the last such {day}. What is still held at the end "
        "is added to the last {day}'s {it}, even if that {day} is {m}.",
        "Each {day}'s {x} is credited to the first {day}, from itself onwards, that is not {m}, or "
        "to the last {day} of all if there is none. A {day}'s {it} is the total credited to it, "
        "which is 0 if nothing is.",
    ]

    def reference(x, m):
        out = np.zeros(len(x), dtype=int)
        held = 0
        for i, value in enumerate(x):
            held += value
            if not m[i]:
                out[i] = held
                held = 0
        out[-1] += held
        return out

    def plain(x, m):
        out, held = [], 0
        for v, holds in zip(x, m, strict=True):
            out.append(0 if holds else held + v)
            held = held + v if holds else 0
        out[-1] += held
        return out

    def mistake_loses_what_is_held_at_the_end(x, m, i):
        due = np.minimum.accumulate(np.where(m, len(i), i)[::-1])[::-1]
        return (i[:, None] == due) @ x


@step("count", x="series", m="mask", terms="strain, fatigue")
class BacklogWithWipe:
    knobs = {"k": [1, 2, 3]}
    says = [
        "The {it} starts from 0 and carries over. A {m} {day} sets it to 0, whatever its {x}. Any "
        "other {day} adds its {x} less {k}, but cannot take it below 0. A {day}'s {it} is the "
        "value after that.",
        "A {day}'s {it} is 0 if it is {m}. Otherwise it is the previous {day}'s {it} (0 before the "
        "first) plus its own {x} minus {k}, or 0 if that is negative.",
    ]

    def reference(x, m, k):
        out = np.zeros(len(x), dtype=int)
        carried = 0
        for i, value in enumerate(x):
            carried = 0 if m[i] else max(carried + value - k, 0)
            out[i] = carried
        return out

    def plain(x, m, k):
        out = [0]
        for v, wipes in zip(x, m, strict=True):
            out.append(0 if wipes else max(0, out[-1] + v - k))
        return out[1:]

    def mistake_carries_on_after_a_reset(x, m, k):
        net = np.cumsum((x - k) * ~m)
        return (net - np.minimum.accumulate(np.minimum(net, 0))) * ~m


@step("series", m="mask", terms="streak score, merit")
class StreakScore:
    knobs = {"k": [2, 3]}
    says = [
        "A {m} {day}'s {it} is the number of {m} {day}s in a row that end with it, but at most "
        "{k}. Any other {day}'s {it} is minus the full length of the streak of {m} {day}s that it "
        "breaks, or 0 if it breaks none.",
        "In a run of {m} {day}s the {it} is 1 for the first and rises by 1 with each, up to a "
        "ceiling of {k}. The {day} right after such a run has a {it} of minus the number of {day}s "
        "in that run, and all other {day}s have 0.",
    ]

    def reference(m, k):
        out = np.zeros(len(m), dtype=int)
        run = 0
        for i, flag in enumerate(m):
            if flag:
                run += 1
                out[i] = min(run, k)
            else:
                out[i] = -run
                run = 0
        return out

    def plain(m, k):
        out, streak = [], 0
        for holds in m:
            out.append(min(streak + 1, k) if holds else -streak)
            streak = streak + 1 if holds else 0
        return out

    def mistake_caps_the_penalty_too(m, i, k):
        streak = np.minimum(i - np.maximum.accumulate(np.where(m, -1, i)), k)
        return np.where(m, streak, -np.r_[0, streak[:-1]])


@step("count", x="count", m="mask", terms="redemption, drawing")
class ExpiringCredit:
    knobs = {"k": [2, 3, 4]}
    says = [
        "Each {day}'s {x} is saved as credit that can be drawn on that {day} or on the next {k}, "
        "and then expires. Every {m} {day} draws all the credit that is available, and that amount "
        "is its {it}. Other {day}s have a {it} of 0.",
        "A {day}'s {it} is 0 unless it is {m}. Then it is the total {x} of itself and of the up to "
        "{k} {day}s before it, leaving out any {day} that an earlier {m} {day} has counted.",
    ]

    def reference(x, m, k):
        out = np.zeros(len(x), dtype=int)
        first_unused = 0
        for i in np.flatnonzero(m):
            out[i] = x[max(first_unused, i - k) : i + 1].sum()
            first_unused = i + 1
        return out

    def plain(x, m, k):
        out, saved = [], []
        for v, draws in zip(x, m, strict=True):
            saved = [*saved[-k:], v]
            out.append(sum(saved) if draws else 0)
            saved = [] if draws else saved
        return out

    def mistake_draws_credit_twice(x, m, i, k):
        return np.tril(i[:, None] - i <= k) @ x * m
