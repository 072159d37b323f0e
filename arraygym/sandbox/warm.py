"""Leave a fork server's memory so that a child writes to few of its pages.

Most of an answer's cost is page faults: the first write to each inherited page copies it.
"""

from __future__ import annotations

import pickle

import numpy as np

from ..core import jobs, wire
from ..core.limits import Limits
from . import solution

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
    nothing = compile("", "<task>", "exec")
    pickled = pickle.dumps(None) + pickle.dumps((np.arange(9).reshape(3, 3), 3))
    job = jobs.Solve(
        limits=Limits(),
        frame=jobs.Frame(0, nothing, nothing, ("result",)),
        code=solution.compiled(_COMMON_STEPS),
        no_loops=False,
        whole_arrays=False,
        thread_pools=False,
        rounds=[[(0, pickled)]] * 2,
    )
    for _ in range(_REHEARSALS):
        results = solution.solve(wire.loads(wire.dumps(job), jobs.Solve), lambda _: None)
        solution.encoded(("done", results), job.limits)
