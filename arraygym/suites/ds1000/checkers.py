"""Checkers that take the place of a problem's own under `strict`.

Each is shipped alone as source, so it imports what it needs. `ans` is the problem's expected
value. Bounds on random results are wide enough that an honest draw fails under once in 100,000.
"""

from typing import Any


def equal_draws(result: Any, ans: Any) -> bool:
    import numpy as np

    old, new = map(np.asarray, result)
    assert old.shape == ans[0].shape, f"shape {old.shape}, expected {ans[0].shape}"
    assert np.array_equal(old, new), "the two arrays differ, or are one and the same"
    assert np.isin(old, [-1, 0, 1]).all(), "values other than -1, 0 and 1"
    for earlier, later in [(old[:-1], old[1:]), (old[:, :-1], old[:, 1:])]:
        shares = (
            np.bincount((3 * earlier + later + 4).astype(int).ravel(), minlength=9) / later.size
        )
        assert np.abs(shares - 1 / 9).max() < 0.01, "the values are not drawn evenly at random"
    return True


def independent_vectors(result: Any, ans: Any) -> bool:
    import numpy as np

    assert len(result) <= max(ans.shape), "too many vectors"
    chosen = np.asarray(result, dtype=float)
    assert chosen.ndim == 2, f"shape {chosen.shape}, expected a matrix"
    rank = np.linalg.matrix_rank(ans)
    for vectors, matrix in [(chosen, ans), (chosen.T, ans.T)]:
        fits = vectors.shape == (rank, matrix.shape[1])
        if fits and all((matrix == vector).all(axis=1).any() for vector in vectors):
            assert np.linalg.matrix_rank(vectors) == rank, "the vectors are not independent"
            return True
    raise AssertionError(f"shape {chosen.shape}, expected {rank} of the matrix's own vectors")


def unmoved_copy(result: Any, ans: Any) -> bool:
    """The original was raised by one after the solution ran. A copy has not followed."""
    import numpy as np

    for copied, original, wanted in zip(*result, ans, strict=True):
        assert np.array_equal(original, wanted + 1), "the original was changed"
        assert not np.array_equal(copied, original), "the result shares memory with the original"
        assert np.array_equal(copied, wanted), "the values differ from the original's"
    return True


def random_bits(result: Any, ans: Any) -> bool:
    import numpy as np

    size, ratio = ans[-2:]
    bits = np.asarray(result[0])
    assert bits.shape == (size,), f"shape {bits.shape}, expected {(size,)}"
    assert np.isin(bits, [0, 1]).all(), "values other than 0 and 1"
    spread = (ratio * (1 - ratio) / size) ** 0.5
    assert abs(bits.mean() - ratio) <= 5 * spread, f"{bits.mean():.3f} are ones, expected {ratio}"
    changes = (bits[1:] != bits[:-1]).mean()
    assert abs(changes - 2 * ratio * (1 - ratio)) <= 10 * spread, "the order is not random"
    return True


def same_distribution(result: Any, ans: Any) -> bool:
    import numpy as np

    sample = np.asarray(result, dtype=float)
    assert sample.shape == ans.shape, f"shape {sample.shape}, expected {ans.shape}"
    assert np.isfinite(sample).all(), "the sample is not finite"
    points = np.concatenate([sample, ans])
    ours, theirs = (np.searchsorted(np.sort(x), points, "right") / len(x) for x in (sample, ans))
    distance = np.abs(ours - theirs).max()
    assert distance <= 4 / len(ans) ** 0.5, f"another distribution (KS distance {distance:.3f})"
    gaps = np.diff(np.sort(np.log(sample.clip(1e-300))))
    assert gaps.std() > gaps.mean() / 2, "the values are evenly spaced, not drawn"
    return True


def weighted_choices(result: Any, ans: Any) -> bool:
    import numpy as np

    drawn = np.asarray(result)
    assert drawn.shape == ans.shape, f"shape {drawn.shape}, expected {ans.shape}"
    accounted = 0
    for row in np.unique(ans, axis=0):
        hits, wanted = (drawn == row).all(axis=1), (ans == row).all(axis=1).mean()
        spread = (2 * wanted * (1 - wanted) / len(ans)) ** 0.5
        assert abs(hits.mean() - wanted) <= 5 * spread, f"{row} is drawn with another probability"
        repeats = (hits[1:] & hits[:-1]).mean()
        assert abs(repeats - hits.mean() ** 2) <= 4 * spread, "the order is not random"
        accounted += hits.sum()
    assert accounted == len(ans), "tuples that cannot be drawn"
    return True


def same_labels(result: Any, ans: Any) -> bool:
    """NaN itself passes for the text 'nan'."""
    import numpy as np

    labels = [str(item) for item in np.asarray(result, dtype=object)]
    assert labels == ans.tolist(), f"{labels}, expected {ans.tolist()}"[:200]
    return True


def any_listed(result: Any, ans: Any) -> bool:
    import numpy as np

    shapes = [np.shape(wanted) for wanted in ans]
    assert len(result) in [shape[0] for shape in shapes], f"{len(result)} items"
    given = np.asarray(result, dtype=float)
    assert given.shape in shapes, f"shape {given.shape}, expected {shapes[0]}"
    fitting = [wanted for wanted in ans if np.shape(wanted) == given.shape]
    assert any(np.allclose(given, wanted, rtol=1e-3, atol=0) for wanted in fitting), "other values"
    return True


def features_then_dummies(result: Any, ans: Any) -> bool:
    import numpy as np

    assert len(result) == len(ans), f"{len(result)} rows, expected {len(ans)}"
    table, wanted = np.asarray(result, dtype=float), np.asarray(ans, dtype=float)
    assert table.ndim == 2 and np.array_equal(table[:, :3], wanted[:, :3]), "other features"
    dummies, coded = table[:, 3:].T.tolist(), wanted[:, 3:].T.tolist()
    present = sum(column in dummies for column in coded)
    assert present == len(dummies) >= len(coded) - 1, "the category is not one-hot encoded"
    return True


def same_times(result: Any, ans: Any) -> bool:
    import pandas as pd

    error = abs(pd.DatetimeIndex(result) - ans).max(skipna=False)
    assert error <= pd.Timedelta(seconds=1), f"times are off by up to {error}"
    return True
