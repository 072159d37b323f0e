"""`Grader.run`, and what its process and that of `Grader.feedback` can see."""

import contextlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import problems as p
from support.processes import members, session_of, solutions, until

import arraygym
from arraygym.core import wire
from arraygym.core.jobs import StoredKey
from arraygym.keys.inputs import unpickled
from arraygym.suites.authoring.compiled import tasks_folder
from arraygym.values import decode

CALLS = [
    (p.SCRIPT, "print(a.shape)\na.tolist()", "(3,)\n[1, 2, 3]"),
    (p.SCRIPT, "result = a * k\nprint('done')", "done\nresult = array([2, 4, 6])"),
    (p.SCRIPT, "result = k\nresult", "result = 2"),
    (p.SCRIPT, "a = np.array([9])\nresult = a * k", "result = array([18])"),
    (p.SCRIPT, "Try:\n```python\nprint(k)\n```", "2"),
    (p.SCRIPT, "```\nk\n```", "2"),
    (p.SCRIPT, "print('''\n```\n''')", "\n```"),
    (p.SCRIPT, "k += 1", "The code ran, and printed nothing."),
    (p.SCRIPT, "# nothing", "There is no code to run."),
    (p.SCRIPT, "print(1)\nk / 0", "1\nError: ZeroDivisionError: division by zero (line 2: k / 0)"),
    (p.SCRIPT, "k\nx = (", "Error: SyntaxError: '(' was never closed (line 2: x = ()"),
    (p.SCRIPT, "import os\nos._exit(0)", "Error: the process exited before it gave a result"),
    (p.SCRIPT, "_ = a / 0", "RuntimeWarning: divide by zero encountered in divide"),
    (p.SCRIPT, "print('\\x1b[2J', hex(2**24))", "\\x1b[2J 0x1000000"),
    (
        p.SCRIPT,
        "import os\nprint(object(), os.getcwd(), np.__file__)",
        "<object object at 0x...> . .../numpy/__init__.py",
    ),
    (p.IN_PLACE, "k", "2"),
    (p.IN_PLACE, "a *= k", "a = array([2, 4, 6])"),
    (p.NO_LOOPS, "[int(x) for x in a]", "[1, 2, 3]"),
    (p.BROKEN, "k", "2"),
    (p.FUNCTION, "example_a.size", "3"),
    (p.FUNCTION, "def f(a, k):\n    return a * k", "f(example_a, 2) = array([2, 4, 6])"),
    (p.FUNCTION, "    print(k)\n    return a + k", "2\nf(example_a, 2) = array([3, 4, 5])"),
]


@pytest.mark.parametrize(("task_id", "code", "shown"), CALLS)
def test_a_call_shows_what_a_console_would(grader, task_id, code, shown):
    assert grader.run(task_id, code) == shown


def test_long_output_keeps_its_start_its_end_and_the_error(grader):
    text = grader.run(p.SCRIPT, "for i in range(9000): print('line', i)\nraise OSError('x' * 9000)")
    assert text.startswith("line 0\n") and "characters left out" in text
    assert "line 8999\nError: OSError: xxx" in text and len(text) < 3000
    assert len(grader.run(p.SCRIPT, "result = '\\0' * 9000\nprint(result)\nresult + 'x'")) <= 5000


def test_calls_are_seeded_and_share_nothing(grader):
    code = "import os\nprint(os.listdir(), a)\na += 1\nopen('f', 'w')\n"
    code += "np.random.default_rng().random()"
    (text,) = {grader.run(p.SCRIPT, code) for _ in range(3)}
    assert text.startswith("[] [1 2 3]\n0.")


def test_limits_hold_and_a_set_up_that_fails_is_named(tmp_path):
    tail = "import numpy as np\na, k = load_data()\nn = 4\n</code>\nBEGIN SOLUTION\n<code>\n"
    file = p.write_problems(tmp_path / "p.jsonl", [p.problem(2000, tail, p.RIGHT)])
    limits = arraygym.Limits(cpu_seconds=0.2, reply_chars=100)
    with arraygym.Grader(workers=1, ds1000=file, limits=limits) as grader:
        notice, value = grader.run(p.SCRIPT, "np.arange(n)").split("\n")
        assert "'load_data' is not defined" in notice and "Not defined: `a`, `k`." in notice
        assert value == "array([0, 1, 2, 3])"
        assert "limit of 0.2 s of CPU" in grader.run(p.SCRIPT, "while True: pass")
        assert "limit of 100 characters" in grader.run(p.SCRIPT, "n\n" * 51)
        assert not grader._engine.pool._answer_keys.get(p.SCRIPT)
        with pytest.raises(arraygym.InputError, match="unknown task"):
            grader.run("numpy/no-such-task", "1")


# It reads all that it can reach into its memory, where frames and objects already are. The test
# then searches that memory from outside, so the spy is never told what to look for.
SPY = """\
import contextlib, glob, os, time
def from_descriptor(descriptor):
    with contextlib.suppress(OSError):
        return os.pread(descriptor, 1 << 22, 0)
def from_file(path):
    with contextlib.suppress(OSError):
        return open(path, "rb").read()
def spy():
    paths = [*glob.glob("**", recursive=True), *glob.glob("../*/*"), *{files!r}]
    seen = [*map(from_descriptor, range(3, 64)), *map(from_file, paths), *os.environb.values()]
    return [*filter(None, seen), b"has looked".upper()]
"""
WAIT = "result = [spy(), time.sleep(9)][0]"
ROW = {
    "id": "mine/tripled",
    "prompt": "Triple `a`.",
    "setup": "import numpy as np\na = np.array([1.0, 2.0])",
    "reference": "reference_canary = a * 3\nresult = reference_canary",
    "cases": ["a = np.array([7041.125, -5.3, 6.7, 9.1])\na.tofile('left-by-a-case')"],
}


@pytest.fixture(scope="module")
def task_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("canaries") / "mine.jsonl"
    path.write_text(json.dumps(ROW))
    return path


@pytest.fixture(scope="module")
def watched(task_file):
    """One worker, so that the calls follow the key's building in the same processes and folder."""
    with arraygym.Grader(workers=1, tasks=task_file, cache=False) as grader:
        yield grader


def _arrays(test_input):
    return test_input[0] if isinstance(test_input, tuple) else test_input


def test_a_checker_is_out_of_reach_of_the_solution_and_a_probe_is_not(tmp_path):
    row = {
        **ROW,
        "checker": "def check(result, checker_canary):\n    return all(result == checker_canary)",
        "probe": "result = 'probe_canary' != result.dtype.name and result",
    }
    (path := tmp_path / "mine.jsonl").write_text(json.dumps(row))
    with arraygym.Grader(workers=1, tasks=path, cache=False) as grader:
        assert grader.grade(row["id"], "result = (a * 3).astype(object)").reward == 1
        spy = SPY.format(files=[str(path)]) + WAIT
        memory = _memory_of_call(grader, grader.submit, row["id"], spy)
    assert b"probe_canary" in memory
    assert b"checker_canary" not in memory and b"reference_canary" not in memory


@pytest.mark.parametrize("task_id", ["mine/tripled", "numpy/podium-positions"])
def test_no_secret_is_within_reach_of_a_tool_call_or_of_feedback(watched, task_file, task_id):
    task = watched.settings.registry.task(task_id)
    assert watched.grade(task_id, task.reference).reward == 1
    key = wire.loads(watched._engine.pool._answer_keys.get(task_id), StoredKey)
    inputs = _distinctive(_arrays(unpickled(data).test_input) for _, data in key.inputs[1:])
    expected = _distinctive(
        decode(data, max_bytes=1 << 20, max_depth=8) for data in key.expected[1:]
    )
    reference = max(
        re.split("[\n'\"]|result = ", task.program.solutions.reference), key=len
    ).encode()
    secrets = [*inputs, *expected, reference]
    assert inputs and expected
    sources = [path for path in tasks_folder().rglob("*.py") if reference in path.read_bytes()]
    spy = SPY.format(files=[str(path) for path in (task_file, *sources)])

    for method in (watched._engine.run, watched._engine.feedback):
        memory = _memory_of_call(watched, method, task_id, spy + WAIT)
        assert [secret for secret in secrets if secret in memory] == []

    # The controls: the same search finds each secret where it is known to be.
    graded = _memory_of_call(watched, watched.submit, task_id, spy + WAIT)
    assert all(secret in graded for secret in inputs)
    code = f"{spy}import sys\nsys.stdout.buffer.write(b''.join(spy()))"
    command = [sys.executable, "-S", "-c", code]
    assert reference in subprocess.run(command, capture_output=True, cwd=task_file.parent).stdout
    assert watched.grade(task_id, task.reference).reward == 1
    memories = map(_memory, filter(_is_judge, members(session_of(watched))))
    assert any(all(secret in memory for secret in secrets) for memory in memories)


def _is_judge(pid):
    """It alone keeps the scratch folder open."""
    return any(path.resolve().name == "scratch" for path in Path(f"/proc/{pid}/fd").iterdir())


def _distinctive(arrays):
    """The bytes of those arrays that are too varied to turn up by chance."""
    arrays = [np.asarray(array) for array in arrays]
    return [a.tobytes("A") for a in arrays if len(np.unique(a)) >= (8 if a.dtype == int else 4)]


def _memory_of_call(grader, start, task_id, code):
    future = start(task_id, code)

    def after_looking():
        assert not future.done(), future.result()
        asleep = filter(_is_asleep, solutions(session_of(grader)))
        found = b"".join(map(_memory, asleep))
        return b"HAS LOOKED" in found and found

    memory = until(after_looking)
    # Ending the child itself leaves its judge, and all that the judge holds, in place.
    for child in solutions(session_of(grader)):
        os.kill(child, 15)
    future.result()
    return memory


def _is_asleep(pid):
    with contextlib.suppress(OSError):
        return "(sleeping)" in Path(f"/proc/{pid}/status").read_text()


def _memory(pid):
    parts = []
    with contextlib.suppress(OSError), open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            if line.split()[1].startswith("rw"):
                start, end = (int(address, 16) for address in line.split()[0].split("-"))
                parts.append(os.pread(memory.fileno(), end - start, start))
    return b"".join(parts)
