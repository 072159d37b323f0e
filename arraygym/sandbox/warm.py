"""Leave a server's memory so that a child writes to few of its pages.

Most of an answer's cost is page faults: the first write to each inherited page copies it.
"""

from __future__ import annotations

import marshal
from dataclasses import asdict
from typing import Any

import numpy as np

from ..limits import Limits
from . import key, solution

_COMMON_STEPS = """
import numpy as np
a, n = test_input
b = np.zeros((n, n))
b[a > 2] = np.array([1.0])
np.sum(a, axis=0), np.mean(a), np.max(a), np.argmax(a), np.argsort(a), np.where(a > 1), a.min()
np.concatenate([a, b]).reshape(-1, n).T, np.delete(a, 0), np.unique(a), np.all(a == b), a.copy()
result = (b, b.sum(), [n, 1.5])
"""
_REHEARSALS = 20


def rehearse() -> None:
    """Python rewrites bytecode and fills caches on its first runs. Here that is paid only once."""
    job: dict[str, Any] = {
        "seed": 0,
        "files": {},
        "limits": asdict(Limits()),
        "before": compile("", "<set-up>", "exec"),
        "code": compile(_COMMON_STEPS, solution.FILENAME, "exec"),
        "after": compile("", "<task>", "exec"),
        "answer": ("result",),
        "inputs": [(0, key.pickled_input((np.arange(9).reshape(3, 3), 3)))],
    }
    for _ in range(_REHEARSALS):
        solution.encoded(("done", solution.solve(marshal.loads(marshal.dumps(job)))), job["limits"])
