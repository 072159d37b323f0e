"""Look at the processes that a test's own grader has started."""

import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path


def session_of(grader):
    """Every process of a grader is in the session that its template leads."""
    return grader._engine.pool._root.process.pid


def members(session):
    """Each living process of `session`, with its parent."""
    found = {}
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, ValueError):
            state, parent, _, its = (
                Path(f"/proc/{name}/stat").read_text().rpartition(")")[2].split()[:4]
            )
            if int(its) == session and state != "Z":
                found[int(name)] = int(parent)
    return found


def solutions(session):
    """The processes that run an answer: they alone carry a second seccomp filter."""
    filters = {pid: _filters(pid) for pid in members(session)}
    return [pid for pid, count in filters.items() if count == _filters(os.getpid()) + 2]


def _filters(pid):
    with contextlib.suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/status").read_text().split("Seccomp_filters:")[1].split()[0])
    return 0


def until(condition):
    """Wait for `condition` to give something true, and return that."""
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


@contextlib.contextmanager
def busy_cores(per_core):
    """Spinning processes, which also end by themselves."""
    spin = "import time\nend = time.time() + 120\nwhile time.time() < end: pass"
    count = per_core * min(len(os.sched_getaffinity(0)), 8)
    spinners = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(count)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()
