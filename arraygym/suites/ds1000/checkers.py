"""Checkers that take the place of a problem's own under `strict`.

Each is shipped alone as source, so it imports what it needs. `ans` is the problem's expected
value.
"""

from typing import Any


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
