"""Sorting and ranks."""

import numpy as np

from arraygym.suites.authoring import task


@task(category="sorting", difficulty=2, no_loops=True)
class PodiumPositions:
    knobs = {
        "k": [2, 1, 3, 4],
        "per_row": [True, False],
        "highest": [True, False],
        "earlier_wins": [True, False],
    }
    semantic = {"earlier_wins": False}
    names = {"scores": ["marks", "points", "table"]}

    def ask(k, per_row, highest, earlier_wins):
        line, across = ("row", "column") if per_row else ("column", "row")
        best = "highest" if highest else "lowest"
        tie = "smaller" if earlier_wins else "larger"
        return [
            f"""Each {line} of `scores` is one round of a quiz, and each {across} a team (there are
            at least four). For every round I want the {across} indices of the top {k}, best first,
            where the {best} score is best. On equal scores the {tie} index goes first. The answer
            has one row for each round.""",
            f"""`scores` has a {line} for every heat of a contest and a {across} for each of its
            four or more entrants. The {best} value wins, and a tie goes to the entrant with the
            {tie} index. Can I get an array of shape (heats, {k}) that lists each heat's leading
            entrants by index, starting with the winner?""",
        ]

    def example():
        scores = np.array([[3, 9, 9, 1], [7, 2, 7, 8], [5, 5, 4, 0], [1, 6, 2, 6]])
        return scores

    def cases(rng, per_row):
        yield rng.integers(0, 7, (4, 5))
        yield rng.integers(-3, 3, (40, 33))  # long enough that an unstable sort shows
        yield rng.normal(size=(6, 9))
        yield np.full((5, 4), 2)
        yield rng.integers(0, 4, (1, 6) if per_row else (6, 1))

    def reference(scores, k, per_row, highest, earlier_wins):
        rounds = scores if per_row else scores.T
        key = -rounds if highest else rounds
        if earlier_wins:
            return np.argsort(key, axis=1, kind="stable")[:, :k]
        return key.shape[1] - 1 - np.argsort(key[:, ::-1], axis=1, kind="stable")[:, :k]

    def also_with_lexsort(scores, k, per_row, highest, earlier_wins):
        rounds = scores if per_row else scores.T
        index = np.indices(rounds.shape)[1]
        keys = (index if earlier_wins else -index, -rounds if highest else rounds)
        return np.lexsort(keys)[:, :k]

    def mistake_breaks_ties_the_other_way(scores, k, per_row, highest, earlier_wins):
        rounds = scores if per_row else scores.T
        key = rounds if highest else -rounds
        if earlier_wins:
            return np.argsort(key, axis=1, kind="stable")[:, ::-1][:, :k]
        return np.argsort(-key, axis=1, kind="stable")[:, :k]
