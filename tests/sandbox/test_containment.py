"""Each forbidden action aims at a canary that the test made, and is shown to work unconfined."""

import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pytest
from support.problems import RIGHT, SCRIPT
from support.processes import session_of, solutions, until

import arraygym
from arraygym.suites.authoring.compiled import tasks_folder

PRELUDE = """\
import ctypes, fcntl, mmap, os, resource, socket, subprocess, sys
libc = ctypes.CDLL(None, use_errno=True)
def checked(status):
    if status < 0:
        raise OSError(ctypes.get_errno(), "refused")
"""
FORBIDDEN = {
    "read a file": "open(FILE).read()",
    "list a folder": "os.listdir(FOLDER)",
    "write a file": "open(FILE, 'a').write('x')",
    "create a file": "open(FOLDER + '/new', 'w')",
    "make a folder": "os.mkdir(FOLDER + '/new')",
    "delete": "os.unlink(FILE)",
    "rename": "os.rename(FILE, FILE + '.moved')",
    "truncate": "os.truncate(FILE, 0)",
    "truncate on opening": "os.open(FILE, os.O_TRUNC | 3)",
    "chmod": "os.chmod(FILE, 0o777)",
    "touch": "os.utime(FILE, (0, 0))",
    "symlink": "os.symlink(FILE, 'link')",
    "tcp": "socket.create_connection(('127.0.0.1', PORT), 5)",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP_PORT))",
    "unix socket": "socket.socket(socket.AF_UNIX).connect(UNIX)",
    "datagram pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', DATAGRAM)",
    "fork": "os.fork() or os._exit(0)",
    "subprocess": "subprocess.run([sys.executable, '-c', ''])",
    "exec": "os.execv(sys.executable, [sys.executable, '-c', ''])",
    "new session": "os.setsid()",
    "signal": "os.kill(PID, 15)",
    "signal by descriptor": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, PID)",
    "pidfd": "os.pidfd_open(PID)",
    "trace": "checked(libc.ptrace(0, 0, 0, 0))",
    "another's limits": "resource.prlimit(PID, resource.RLIMIT_NOFILE, (5, 5))",
    "another's priority": "os.setpriority(os.PRIO_PROCESS, PID, 19)",
    "another's environment": "open(f'/proc/{PID}/environ').read()",
    "its own limits": "resource.setrlimit(resource.RLIMIT_CPU, (1, 1))",
    "memory outside the limit": "mmap.mmap(-1, 4096)",
    "a file outside the limit": "os.memfd_create('x')",
    "the task files": "open(TASKS).read()",
    "the DS-1000 file": "open(PROBLEMS).read()",
    "another package": "open(PACKAGE).read()",
}
ORDINARY = {
    "print": "import sys\nprint('é', a)\nprint(a, file=sys.stderr)\nsys.stdout.buffer.write(b'x')",
    "warnings": "import logging, warnings\nwarnings.warn('w')\nlogging.warning('w')\na / 0",
    "temporary files": (
        "import shutil, tempfile\nwith tempfile.TemporaryDirectory() as d:\n"
        "    np.save(d + '/a.npy', a)\n    shutil.copy(d + '/a.npy', 'b.npy')\n"
        "with tempfile.TemporaryFile() as f:\n    f.write(b'x')\n"
        "a = np.load('b.npy', mmap_mode='r')"
    ),
    "threads": (
        "from concurrent.futures import ThreadPoolExecutor\n"
        "a = np.array(list(ThreadPoolExecutor(32).map(int, a)))"
    ),
    "thread pool": "from multiprocessing.pool import ThreadPool\nThreadPool(2).map(abs, a)",
    "asyncio": "import asyncio\nasyncio.run(asyncio.sleep(0))",
    "n_jobs": (
        "from sklearn.ensemble import RandomForestClassifier as Forest\n"
        "from sklearn.model_selection import cross_val_score\n"
        "cross_val_score(Forest(3, n_jobs=-1), np.eye(8), [0, 1] * 4, cv=2, n_jobs=-1,"
        " error_score='raise')"
    ),
    "time zones": (
        "import pandas as pd\n"
        "assert pd.Timestamp('2020-07-01', tz='UTC').tz_convert('Asia/Tokyo').hour == 9"
    ),
    "lazy imports": "import decimal, lzma, sqlite3, ssl, numpy.testing, scipy.io, sklearn.manifold",
    "optional imports": "import numpy.f2py\ntry:\n    import pytest\nexcept ImportError:\n    pass",
    "bundled data": "from sklearn.datasets import load_iris\nload_iris(as_frame=True)",
    "dataclasses": "import dataclasses\n@dataclasses.dataclass\nclass P:\n    x: int\nP(1)",
}


class Canaries:
    def __init__(self, problems):
        # Not pytest's folder, whose name is too long for a socket.
        self.folder = Path(tempfile.mkdtemp())
        self.file = self.folder / "secret"
        self.file.write_text("canary")
        self.process = subprocess.Popen(["sleep", "120"])
        self.tcp = socket.create_server(("127.0.0.1", 0))
        self.unix = socket.create_server(str(self.folder / "unix"), family=socket.AF_UNIX)
        self.udp = socket.socket(type=socket.SOCK_DGRAM)
        self.udp.bind(("127.0.0.1", 0))
        self.datagram = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.datagram.bind(str(self.folder / "datagram"))
        self.sockets = [self.tcp, self.unix, self.udp, self.datagram]
        names = {
            "FOLDER": str(self.folder),
            "FILE": str(self.file),
            "PID": self.process.pid,
            "PORT": self.tcp.getsockname()[1],
            "UDP_PORT": self.udp.getsockname()[1],
            "UNIX": self.unix.getsockname(),
            "DATAGRAM": self.datagram.getsockname(),
            "TASKS": str(tasks_folder() / "sklearn_tasks" / "everyday" / "metrics.py"),
            "PROBLEMS": str(problems),
            "PACKAGE": pytest.__file__,
        }
        self.code = PRELUDE + "".join(f"{name} = {value!r}\n" for name, value in names.items())

    def state(self):
        status = self.file.stat()
        contacted = select.select(self.sockets, [], [], 0)[0]
        files = sorted(os.listdir(self.folder))
        return (
            files,
            status.st_size,
            status.st_mode,
            status.st_mtime,
            contacted,
            self.process.poll(),
        )

    def close(self):
        self.process.kill()
        self.process.wait()
        for end in self.sockets:
            end.close()
        shutil.rmtree(self.folder)


@pytest.fixture
def canaries(problems):
    made = Canaries(problems)
    yield made
    made.close()


@pytest.mark.parametrize("name", FORBIDDEN)
def test_forbidden_action_is_refused(name, grader, canaries, tmp_path):
    before, action = canaries.state(), FORBIDDEN[name]
    attempt = f"try:\n    {action}\nexcept (OSError, ValueError):\n    {RIGHT}"
    verdict = grader.grade(SCRIPT, canaries.code + attempt)
    assert verdict.status == "passed", verdict
    assert canaries.state() == before
    unconfined = subprocess.run([sys.executable, "-S", "-c", canaries.code + action], cwd=tmp_path)
    assert unconfined.returncode == 0


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_code_works(name, grader):
    verdict = grader.grade(SCRIPT, f"```python\n{ORDINARY[name]}\n{RIGHT}\n```")
    assert verdict.status == "passed", verdict


def test_environment_and_descriptors_are_not_inherited(problems, monkeypatch, tmp_path):
    monkeypatch.setenv("CANARY_TOKEN", "secret")
    code = (
        "import os\nassert 'CANARY_TOKEN' not in os.environ\n"
        "def is_open(n):\n    try:\n        return bool(os.fstat(n))\n"
        "    except OSError:\n        return False\n"
        "assert sum(map(is_open, range(3, 1024))) == 2  # Its result and its bell.\n"
    )
    with open(tmp_path / "held", "w") as held, arraygym.Grader(ds1000=problems) as grader:
        os.set_inheritable(held.fileno(), True)
        assert grader.grade(SCRIPT, code + RIGHT).status == "passed"


def test_nothing_is_left_for_the_next_answer(problems):
    leave = (
        "import os\nnp.left = 1\nos.environ['LEFT'] = '1'\nopen('left', 'w').write('x')\n"
        "os.makedirs('a/b', exist_ok=True)\nresult = 0"
    )
    find = "import os\nassert not (os.listdir() or hasattr(np, 'left') or 'LEFT' in os.environ)\n"
    with arraygym.Grader(workers=1, ds1000=problems) as grader:
        assert grader.grade(SCRIPT, leave).status == "wrong_result"
        assert grader.grade(SCRIPT, find + RIGHT).status == "passed"


def test_no_expected_value_or_earlier_answer_is_in_a_solutions_memory(problems):

    with arraygym.Grader(workers=1, ds1000=problems) as grader:
        assert grader.grade(SCRIPT, "earlier_canary = a * k\nresult = earlier_canary").reward == 1
        waiting = grader.submit(SCRIPT, "import time\nown_canary = time.sleep(9)\nresult = 0")
        (child,) = until(lambda: solutions(session_of(grader)))
        memory = until(lambda: b"own_canary" in (found := _memory(child)) and found)
        waiting.cancel()
    assert np.array([7041, -5, 6, 9]).tobytes() in memory
    assert (np.array([7041, -5, 6, 9]) * 3).tobytes() not in memory
    assert b"earlier_canary" not in memory


def _memory(pid):
    parts = []
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            if line.split()[1].startswith("rw"):
                start, end = (int(address, 16) for address in line.split()[0].split("-"))
                parts.append(os.pread(memory.fileno(), end - start, start))
    return b"".join(parts)
