"""Markov chains, solved as linear systems."""

import numpy as np

from arraygym.suites.authoring import task


# Beside a variance of millions, a sound solver can leave some 1e-8 in place of an exit's 0.
@task(category="linear-algebra", difficulty=3, atol=1e-7)
class WalkUntilAnExit:
    knobs = {
        "form": ["steps", "ending", "visits", "variance"],
        "from_rows": [True, False],
        "jump": [0, 0.1, 0.2, 0.25, 0.5],
    }
    semantic = {"form": "ending"}
    names = {"moves": ["traffic", "flows"], "exits": ["goals", "terminals"]}

    def ask(form, from_rows, jump):
        entry = "`moves[i, j]`" if from_rows else "`moves[j, i]`"
        leap = f"""At each step, though, with probability {jump} the move is instead to any of the
        n positions, chosen uniformly (it may be the current one, or one in `exits`)."""
        leap = leap if jump else ""
        wanted = {
            "steps": "the expected number of steps from each start, as an array of length n",
            "ending": """an array of shape (n, len(`exits`)) whose entry [i, k] is the probability
            of ending at `exits[k]` after starting at i""",
            "visits": """an (n, n) array whose entry [i, j] is the expected number of steps taken
            out of j (a step from j to j counts too) after starting at i""",
            "variance": "the variance of the number of steps from each start, as n values",
        }[form]
        return [
            f"""A visitor clicks through a site of n pages, stepping from page i to page j with a
            probability proportional to the count {entry}. {leap} The visit ends on reaching any of
            the distinct pages in `exits`, whatever the counts say about leaving them, so a visit
            that starts there takes no steps. From every other page the counts lead on to an exit
            sooner or later. I want the exact result, not a simulation: {wanted}.""",
            f"""A token wanders over the n squares of a board. From square i, the chance of going to
            j next is {entry} divided by the sum of that over all j. {leap} The game stops as soon
            as the token is on a square listed (once each) in `exits`, which can be before the first
            step, and is sure to happen in the end. The counts for leaving those squares are not
            used and may all be zero. Calculate {wanted}.""",
        ]

    def example():
        moves = np.array([[1, 2, 1, 0], [3, 0, 0, 1], [2, 1, 0, 1], [0, 0, 0, 0]])
        exits = np.array([3, 1])
        return moves, exits

    def cases(rng, from_rows):
        for n, k in [(4, 2), (8, 3), (5, 1), (2, 1), (7, 2), (6, 4)]:
            order = rng.permutation(n)
            moves = rng.integers(0, 5, (n, n)) * (rng.random((n, n)) < 0.7)
            moves[order, np.roll(order, 1)] += 2  # a cycle, so that every state leads to an exit
            if n == 7:
                moves[order[0]] = 0
            yield moves if from_rows else moves.T, order[:k]

    def stress(rng, from_rows):
        slow = int(rng.integers(3000, 4000))
        path = np.eye(14, k=1, dtype=int) * rng.integers(1, 9, 14)
        for moves, exits in [
            # Walks of a thousand steps or so, by staying put and by going round.
            ([[0, 0, 0], [1, slow, 2], [0, 0, 7]], [2, 0]),
            ([[0, 3, 0, 0], [slow // 2, 0, 2, 1], [1, 1, 1, 1], [0, 0, 0, 0]], [3, 2]),
            (path, [13]),
            (rng.integers(10**9, 10**10, (4, 4)), [0]),
            # Two parts that never meet, and an exit that nothing leads to.
            ([[1, 1, 0, 0, 0], [0] * 5, [0, 0, 0, 1, 0], [0, 0, 4, 0, 0], [0] * 5], [3, 4, 1]),
        ]:
            yield np.array(moves) if from_rows else np.transpose(moves), np.array(exits)

    def reference(moves, exits, form, from_rows, jump):
        n = len(moves)
        live = np.setdiff1d(np.arange(n), exits)
        counts = (moves if from_rows else moves.T)[live]
        p = counts / counts.sum(axis=1, keepdims=True)
        if jump:
            p = (1 - jump) * p + jump / n
        visits = np.zeros((n, n))
        visits[np.ix_(live, live)] = np.linalg.inv(np.eye(len(live)) - p[:, live])
        if form == "ending":
            return visits[:, live] @ p[:, exits] + np.eye(n)[:, exits]
        if form == "variance":
            steps = visits.sum(axis=1)
            return 2 * visits @ steps - steps - steps**2
        return visits.sum(axis=1) if form == "steps" else visits

    def also_by_first_step_equations(moves, exits, form, from_rows, jump):
        n = len(moves)
        counts = moves if from_rows else moves.T
        p = (1 - jump) * counts / np.maximum(counts.sum(axis=1, keepdims=True), 1) + jump / n
        going = np.ones(n)
        p[exits], going[exits] = 0, 0
        system = np.eye(n) - p
        if form == "ending":
            return np.linalg.solve(system, np.eye(n)[:, exits])
        if form == "visits":
            return np.linalg.solve(system, np.diag(going))
        steps = np.linalg.solve(system, going)
        if form == "steps":
            return steps
        return np.linalg.solve(system, going + 2 * p @ steps) - steps**2

    def mistake_ignores_steps_that_stay_in_place(moves, exits, form, from_rows, jump):
        if form == "ending":
            return NotImplemented
        n = len(moves)
        live = np.setdiff1d(np.arange(n), exits)
        counts = ((moves if from_rows else moves.T) * (1 - np.eye(n)))[live]
        p = (1 - jump) * counts / counts.sum(axis=1, keepdims=True) + jump / n
        visits = np.zeros((n, n))
        visits[np.ix_(live, live)] = np.linalg.inv(np.eye(len(live)) - p[:, live])
        steps = visits.sum(axis=1)
        if form == "variance":
            return 2 * visits @ steps - steps - steps**2
        return steps if form == "steps" else visits

    def mistake_puts_the_exits_in_sorted_order(moves, exits, form, from_rows, jump):
        if form != "ending":
            return NotImplemented
        n = len(moves)
        done = np.isin(np.arange(n), exits)
        counts = (moves if from_rows else moves.T)[~done]
        p = (1 - jump) * counts / counts.sum(axis=1, keepdims=True) + jump / n
        ending = np.eye(n)[:, done]
        ending[~done] = np.linalg.solve(np.eye(len(p)) - p[:, ~done], p[:, done])
        return ending
