import pytest
from support.problems import RIGHT, SCRIPT
from support.processes import busy_cores

import arraygym

LIMITS = arraygym.Limits(
    cpu_seconds=1,
    sleep_seconds=0.5,
    memory_bytes=48 << 20,  # Filling it must take far less than the CPU limit, on any machine.
    output_bytes=1 << 20,
    scratch_bytes=1 << 20,
    result_bytes=1 << 20,
    reply_chars=200_000,
)
DEAF = (
    "import signal\nfor s in (signal.SIGXCPU, signal.SIGTERM): signal.signal(s, signal.SIG_IGN)\n"
)
HOLD = "\nimport time\ntime.sleep(0.3)"
ABUSE = {
    "endless loop": (DEAF + "while True: pass", "timeout", "1 s of CPU"),
    "endless call": ("sum(range(10**15))", "timeout", "1 s of CPU"),
    "sleep": ("import time\ntime.sleep(600)", "timeout", "slept"),
    "deadlock": ("import threading\nthreading.Event().wait()", "timeout", "slept"),
    "input": ("input()", "runtime_error", "EOFError"),
    "segfault": ("import ctypes\nctypes.string_at(0)", "runtime_error", "Segmentation"),
    "recursion": ("def f(): f()\nf()", "runtime_error", "RecursionError"),
    "interrupt": ("raise KeyboardInterrupt", "runtime_error", "KeyboardInterrupt"),
    "flood": ("while True: print('x' * 999)", "runtime_error", "printed more"),
    "huge array": ("np.ones(10**11)", "out_of_memory", "MemoryError"),
    "growing list": ("x = []\nwhile True: x.append(bytes(10**6))", "out_of_memory", "MemoryError"),
    "one large file": ("open('f', 'wb').write(bytes(10**7))", "runtime_error", "bytes of files"),
    "many files": ("for i in range(999): open(str(i), 'w')", "runtime_error", "bytes of files"),
    "deep folders": (
        "import os\nfor _ in range(1200): os.mkdir('d', 0o700), os.chdir('d')",
        "runtime_error",
        "bytes of files",
    ),
    "unlinked files": (
        "import tempfile\nfiles = [tempfile.TemporaryFile() for _ in range(9)]\n"
        "for f in files: f.write(bytes(10**6))" + HOLD,
        "runtime_error",
        "bytes of files",
    ),
    "exit": ("import os\nos._exit(0)", "no_result", "exited"),
    "closed descriptors": ("import os\nos.closerange(0, 64)", "no_result", "exited"),
    "forged success": (
        "import os\nfor n in range(3, 9):\n"
        "    try: os.pwrite(n, b't\\2\\0\\0\\0s\\4\\0\\0\\0doneT', 0)\n"
        "    except OSError: pass\nos._exit(0)",
        "no_result",
        "no readable result",
    ),
}
RESULTS = {
    "np.zeros(10**6)": "larger than the limit",
    "np.broadcast_to(0.0, (10**6, 10**6))": "larger than the limit",
    "__import__('itertools').count()": "larger than the limit",
    "[]\nresult.append(result)": "nested deeper",
    "np.empty((10**12, 0))": "larger than the limit",
    "np.mean": "not data",
    "10**9999": "integer",
}


@pytest.fixture(scope="module")
def limited(problems):
    with arraygym.Grader(workers=1, limits=LIMITS, ds1000=problems, cache=False) as grader:
        yield grader


@pytest.mark.parametrize("name", ABUSE)
def test_abuse_is_a_verdict_and_the_next_answer_is_unaffected(name, limited):
    code, status, words = ABUSE[name]
    verdict = limited.grade(SCRIPT, f"```python\n{code}\n{RIGHT}\n```")
    assert verdict.status == status and words in verdict.detail, verdict
    assert limited.grade(SCRIPT, f"import os\nassert not os.listdir()\n{RIGHT}").reward == 1


@pytest.mark.parametrize("value", RESULTS)
def test_outsized_results_are_wrong(value, limited):
    verdict = limited.grade(SCRIPT, f"result = {value}")
    assert verdict.status == "wrong_result" and RESULTS[value] in verdict.detail, verdict


def test_an_overlong_reply_is_not_read(limited):
    verdict = limited.grade(SCRIPT, RIGHT + " " * 200_000)
    assert (verdict.status, "200000 characters" in verdict.detail) == ("no_code", True)


def test_waiting_for_a_core_is_not_held_against_an_answer(limited):
    work = "import time\nend = time.process_time() + 0.35\nwhile time.process_time() < end: pass\n"
    with busy_cores(per_core=4):
        assert limited.grade(SCRIPT, work + RIGHT).status == "passed"


@pytest.mark.parametrize("bad", [{"cpu_seconds": 0}, {"memory_bytes": 1.5}, {"reply_chars": "9"}])
def test_a_bad_limit_is_named(bad):
    with pytest.raises(arraygym.InputError, match=next(iter(bad))):
        arraygym.Limits(**bad)
