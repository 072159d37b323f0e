import asyncio
import gc
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.problems import BROKEN, FRAME, RIGHT, SCRIPT
from support.processes import members, session_of, solutions, until

import arraygym

SLEEP = "import time\ntime.sleep(60)\nresult = 0"
CLOCK = "import time\nresult = 0\nraise ValueError(time.time_ns())"


@pytest.fixture
def own(problems):
    """A grader for this test alone, already warm."""
    limits = arraygym.Limits(sleep_seconds=120)
    with arraygym.Grader(workers=2, ds1000=problems, limits=limits) as grader:
        assert grader.grade(SCRIPT, RIGHT).reward == 1
        yield grader


@pytest.mark.parametrize(
    ("reply", "status", "detail"),
    [
        (RIGHT, "passed", ""),
        ("result = (a * k)[:, None]", "wrong_result", "case 1 of 2: shape (3, 1), expected (3,)"),
        ("result = a * 2", "wrong_result", "case 2 of 2: 4 of 4 values differ; at [0]: 14082, "),
        ("b = a * k", "no_result", "does not set `result`"),
        ("Just multiply.", "no_code", "no code"),
        (None, "no_code", "no code"),
        ("x = 1\nresult = (a * k", "syntax_error", "(line 2: result = (a * k)"),
        ("def g():\n    return a[9]\nresult = g()", "runtime_error", "(line 2: return a[9])"),
        ("result = 0\nraise ValueError('\\x1b[2J')", "runtime_error", "ValueError: \\x1b[2J"),
    ],
)
def test_verdicts_say_what_went_wrong(grader, reply, status, detail):
    verdict = grader.grade(SCRIPT, reply)
    assert (verdict.status, verdict.reward) == (status, status == "passed")
    assert detail in verdict.detail


def test_a_frame_is_judged_by_the_problems_own_checker(grader):
    frame = "import pandas as pd\nresult = pd.DataFrame({%r: a * k})"
    assert grader.grade(FRAME, frame % "v").reward == 1
    assert "columns are different" in grader.grade(FRAME, frame % "w").detail


def test_what_is_not_the_models_fault_raises(grader):
    with pytest.raises(arraygym.UngradableError, match="long_gone"):
        grader.grade(BROKEN, "")
    with pytest.raises(arraygym.InputError, match='Did you mean "sklearn/roc-auc"'):
        grader.grade("sklearn/roc_auc", RIGHT)
    with pytest.raises(arraygym.InputError, match="not a list"):
        grader.grade(SCRIPT, [RIGHT])


def test_batches_threads_and_coroutines_keep_their_order(grader):
    pairs = [(SCRIPT, f"result = a * k + {i % 3}") for i in range(60)]
    wanted = [float(i % 3 == 0) for i in range(60)]

    async def gather():
        return await asyncio.gather(*(grader.agrade(*pair) for pair in pairs))

    assert [verdict.reward for verdict in grader.grade_many(iter(pairs))] == wanted
    assert [verdict.reward for verdict in asyncio.run(gather())] == wanted
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda pair: grader.grade(*pair).reward, pairs)) == wanted


def test_equal_code_is_graded_once_unless_the_cache_is_off(own, grader):
    pairs = [(SCRIPT, f"<think>{i}</think>Try {i}:\n```python\n{CLOCK}\n```") for i in range(6)]
    assert len({verdict.detail for verdict in own.grade_many(pairs) + own.grade_many(pairs)}) == 1
    assert len({verdict.detail for verdict in grader.grade_many(pairs)}) == 6


def test_workers_start_only_when_needed(problems):
    with arraygym.Grader(workers=8, ds1000=problems) as grader:
        assert grader._engine.pool._root is None
        for n in range(5):
            grader.grade(SCRIPT, f"result = {n}")
        assert len(members(session_of(grader))) == 4  # The template, and one worker's three.


def test_a_slow_answer_holds_one_worker_and_cancelling_ends_it(own):
    async def scenario():
        first, second = (asyncio.create_task(own.agrade(SCRIPT, SLEEP)) for _ in range(2))
        (child,) = await asyncio.to_thread(until, lambda: solutions(session_of(own)))
        others = await asyncio.gather(*(own.agrade(SCRIPT, f"result = {n}") for n in range(300)))
        assert len(others) == 300 and not first.done()
        first.cancel()
        await own.agrade(SCRIPT, "result = -1")
        assert child in solutions(session_of(own)), "the second caller still waits for it"
        second.cancel()
        await asyncio.to_thread(until, lambda: child not in members(session_of(own)))

    asyncio.run(scenario())
    assert own.grade(SCRIPT, f"{RIGHT} + 0").reward == 1


@pytest.mark.parametrize("victim", ["solution", "server", "judge", "supervisor", "template"])
def test_a_killed_worker_is_replaced_and_its_answer_retried(victim, own):
    session = session_of(own)
    future = own.submit(SCRIPT, f"import time\ntime.sleep(0.4)\n{RIGHT}")
    (child,) = until(lambda: solutions(session))
    parents = members(session)
    others = set(parents) - {session, child, parents[child]}
    supervisor, judge = sorted(others, key=lambda pid: parents[pid] != session)
    pids = {"solution": child, "server": parents[child], "template": session}
    pids.update(judge=judge, supervisor=supervisor)
    os.kill(pids[victim], signal.SIGKILL)
    assert future.result().status == "passed"


def test_a_lasting_fault_raises(own):
    future, killed = own.submit(SCRIPT, SLEEP), set()
    for _ in range(3):
        (child,) = until(lambda: set(solutions(session_of(own))) - killed)
        os.kill(child, signal.SIGKILL)
        killed.add(child)
    with pytest.raises(arraygym.GraderError, match="killed from outside"):
        future.result()
    assert own.grade(SCRIPT, f"{RIGHT} + 0").reward == 1


def test_closing_leaves_nothing_behind(own):
    session, folder = session_of(own), own._engine.pool._root.folder
    future = own.submit(SCRIPT, SLEEP)
    until(lambda: solutions(session))
    own.close()
    assert not members(session) and not os.path.exists(folder)
    for call in (future.result, lambda: own.grade(SCRIPT, RIGHT)):
        with pytest.raises(arraygym.GraderError, match="closed"):
            call()


def test_a_forgotten_grader_is_closed(problems):
    grader = arraygym.Grader(ds1000=problems)
    grader.grade(SCRIPT, RIGHT)
    session = session_of(grader)
    del grader
    gc.collect()
    assert until(lambda: not members(session))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_the_owners_death_leaves_nothing_behind(number, problems):
    program = (
        f"import arraygym\ng = arraygym.Grader(ds1000={str(problems)!r})\n"
        f"g.grade({SCRIPT!r}, '')\nt = g._engine.pool._root\n"
        f"print(t.process.pid, t.folder, flush=True)\ng.grade({SCRIPT!r}, {SLEEP!r})"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as owner:
        session, folder = owner.stdout.readline().split()
        until(lambda: solutions(int(session)))
        owner.send_signal(number)
    assert until(lambda: not members(int(session))) and not os.path.exists(folder)


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_it_works_on_both_sides_of_a_fork(own):
    if not (pid := os.fork()):
        try:
            reward = own.grade(SCRIPT, f"{RIGHT} * 1").reward
            own.close()
            os._exit(int(reward != 1))
        finally:
            os._exit(2)
    session = session_of(own)
    assert os.waitpid(pid, 0)[1] == 0
    assert own.grade(SCRIPT, f"{RIGHT} + 0").reward == 1 and session_of(own) == session


def test_pickling_copies_the_settings(own):
    with pickle.loads(pickle.dumps(own)) as copy:
        assert copy.settings == own.settings
        assert copy.grade(SCRIPT, RIGHT).reward == 1


def test_importing_and_help_load_no_heavy_library():
    program = (
        "import contextlib, sys, arraygym.cli\n"
        "with contextlib.suppress(SystemExit): arraygym.cli.main(['--help'])\n"
        "heavy = 'numpy pandas scipy sklearn verifiers datasets ray tqdm asyncio'.split()\n"
        "heavy += ['httpx', 'pydantic', 'joblib']\n"
        "sys.exit(str(set(heavy) & set(sys.modules)) if set(heavy) & set(sys.modules) else 0)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0 and "grade" in done.stdout, done.stderr
