"""Inputs for the short questions, and other names for those inputs.

The first input of each generator for `cases` is small enough for a prompt. It has two columns where
hidden inputs have several, or an answer could assume one. An `awkward_` twin serves `stress`.
"""

import numpy as np

LABEL_NAMES = {"y_true": ["y_test", "actual"], "y_pred": ["preds", "predicted"]}
TABLE_NAMES = {"X": ["data", "features"]}
NEW_NAMES = {"X_new": ["X_test"]}


def classes(rng, rows, count=2):
    """Labels from 0, with every class present. Most draws have classes of unequal sizes."""
    return rng.permutation(np.r_[np.arange(count), rng.integers(0, count, rows - count)])


def label_pairs(rng, count=2, sizes=(6, 9, 14, 23, 40)):
    """True and predicted labels. Each class is predicted rightly once, so no score is 0 / 0."""
    for rows in sizes:
        labels = np.c_[np.tile(np.arange(count), (2, 1)), rng.integers(0, count, (2, rows - count))]
        labels[1, -1] = (labels[0, -1] + 1) % count
        yield tuple(labels[:, rng.permutation(rows)])


def awkward_label_pairs(rng, count=2):
    """A rare class, and perfect predictions."""
    y_true = rng.permutation(np.r_[np.zeros(30, dtype=int), np.repeat(np.arange(count), 3)])
    yield y_true, np.where(np.arange(len(y_true)) < 2, count - 1, y_true)
    yield y_true, y_true.copy()


def scored_labels(rng):
    """Labels of 0 and 1, and a probability of 1 for each. The first has no two alike."""
    yield classes(rng, 5), rng.choice(np.arange(1, 10), 5, replace=False) / 10
    for rows in (4, 9, 16, 30):
        yield classes(rng, rows), rng.uniform(0.02, 0.98, rows)


def awkward_scored_labels(rng):
    """Tied probabilities, and ones that are nearly certain."""
    yield classes(rng, 30), rng.integers(1, 5, 30) / 5
    yield classes(rng, 12), rng.choice([0.0001, 0.001, 0.999, 0.9999], 12)


def target_pairs(rng):
    """Positive targets and their predictions."""
    y_true = rng.choice(np.arange(4, 20), 4, replace=False) / 2
    yield y_true, y_true + rng.choice([-1.5, -1, -0.5, 0, 0.5, 2], 4, replace=False)
    for rows in (2, 3, 8, 25):
        yield tuple(rng.uniform(1, 30, (2, rows)))


def awkward_target_pairs(rng):
    """Large targets, and small ones that are always overestimated."""
    yield tuple(rng.uniform(1e5, 1e6, (2, 7)))
    yield rng.uniform(0.01, 0.1, 6), rng.uniform(0.2, 0.9, 6)


def table(rng, rows, columns, low=-500, high=500):
    """Integers that all differ, so that no column is constant."""
    return rng.choice(np.arange(low, high), (rows, columns), replace=False)


def tables(rng):
    yield table(rng, 3, 2, -3, 10)
    for shape in [(2, 2), (4, 1), (5, 4), (12, 3)]:
        yield table(rng, *shape, -30, 30)


def awkward_tables(rng):
    """Columns on different scales, and negative numbers only."""
    yield table(rng, 8, 3) * [1, 1000, 1_000_000]
    yield table(rng, 6, 2, -50, -1)


def table_pairs(rng):
    """Two tables with the same columns."""
    yield tuple(np.split(table(rng, 5, 2, 0, 10), [3]))
    for rows, others, columns in [(3, 1, 2), (4, 4, 1), (6, 3, 4), (12, 9, 3)]:
        yield tuple(np.split(table(rng, rows + others, columns), [rows]))


def awkward_table_pairs(rng):
    """A second table far from the first, and two long ones."""
    yield table(rng, 6, 3), table(rng, 3, 3, 2000, 4000)
    yield table(rng, 40, 2), table(rng, 30, 2)


def with_targets(rng, pairs):
    for X, X_new in pairs:
        yield X, rng.choice(3 * len(X) + 3, len(X), replace=False), X_new


def regressions(rng):
    """Rows, their targets and new rows. There are more rows than coefficients."""
    yield from with_targets(rng, [np.split(table(rng, 6, 2, 0, 12), [4])])
    for rows, others, columns in [(4, 1, 1), (6, 6, 2), (9, 3, 4), (20, 5, 3)]:
        yield from with_targets(rng, [np.split(table(rng, rows + others, columns), [rows])])


def awkward_regressions(rng):
    """Small features, on which a penalty shows, and then `awkward_table_pairs`."""
    yield from with_targets(rng, [(table(rng, 6, 2, -6, 7), table(rng, 3, 2, -6, 7))])
    yield from with_targets(rng, awkward_table_pairs(rng))


def classifications(rng, count=2):
    """Rows, their classes and new rows. The first has a group of low rows and one of high ones."""
    low, high = table(rng, 4, 2, 0, 8), table(rng, 4, 2, 9, 17)
    y = rng.permutation(2).repeat(3)
    yield np.r_[low[:3], high[:3]], y, rng.permutation(np.r_[low[3:], high[3:]])
    for rows, columns in [(10, 1), (13, 2), (18, 3), (25, 2)]:
        y = rng.permutation(np.r_[np.arange(count).repeat(2), classes(rng, rows, count)])
        yield table(rng, len(y), columns) + 100 * y[:, None], y, table(rng, 8, columns)


def awkward_classifications(rng, count=2):
    """Classes that overlap fully: of unequal sizes, and then with columns on different scales."""
    y = rng.permutation(np.r_[np.zeros(8, dtype=int), np.arange(count).repeat(12)])
    yield table(rng, len(y), 2), y, table(rng, 40, 2)
    yield table(rng, len(y), 2) * [1, 7], y, table(rng, 40, 2) * [1, 7]


def gappy_tables(rng):
    """Each column has a gap, and keeps at least three values."""
    for rows, columns in [(4, 2), (5, 1), (5, 4), (7, 3), (14, 2)]:
        X = table(rng, rows, columns, 1, rows * columns + 5).astype(float)
        for column in X.T:
            column[rng.permutation(rows)[: max(1, rows // 3)]] = np.nan
        yield X


def awkward_gappy_tables(rng):
    """Real zeros and negative values, with a first column that has no gap."""
    X = rng.permuted(np.tile([[0.0], [0], [0], [-1], [-7.5], [2.25], [1e6]], 3), axis=0)
    yield np.r_[X, [[4, np.nan, np.nan], [5, np.nan, 3]]]


def word_tables(rng):
    """Columns of text, each with at least three categories."""
    pools = [
        ["red", "green", "blue", "white"],
        ["cat", "dog", "bird", "fish"],
        ["tea", "milk", "juice", "water"],
    ]
    for rows, columns in [(4, 2), (3, 1), (6, 2), (9, 3), (14, 2)]:
        chosen = rng.permutation(pools)[:columns]
        yield np.transpose(
            [rng.permutation(pool)[classes(rng, rows, 4 if rows > 6 else 3)] for pool in chosen]
        )


def awkward_word_tables(rng):
    """Two columns that share their words."""
    yield np.array(["no", "yes", "maybe"])[np.c_[classes(rng, 9, 3), classes(rng, 9, 2)]]


def texts(rng, sizes=((3, 4), (2, 4), (4, 6), (5, 9), (8, 9))):
    """Sentences of two to four words, in which some word comes twice."""
    words = rng.permutation("red blue old big cat dog fish bird tree".split())
    for count, known in sizes:
        drawn = [list(rng.choice(words[:known], rng.integers(2, 4))) for _ in range(count)]
        drawn[0].append(drawn[0][0])
        yield [" ".join(text) for text in drawn]


def squared_distances(X, Y):
    return ((X[:, None] - Y) ** 2).sum(axis=2)


def has_clear_neighbours(X, X_new, k):
    """Whether each new row's `k` nearest rows are nearer than the next."""
    ordered = np.sort(squared_distances(X_new, X), axis=1)
    return bool((ordered[:, k - 1] < ordered[:, k]).all())
