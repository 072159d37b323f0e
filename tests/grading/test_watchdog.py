import os
import signal

import pytest
from support.problems import RIGHT, SCRIPT
from support.processes import members, session_of

import arraygym
from arraygym.grading import watchdog


@pytest.fixture
def watched(problems, monkeypatch):
    monkeypatch.setattr(watchdog, "_LOOK_SECONDS", 0.25)
    monkeypatch.setattr(watchdog, "_LEAST_SLEEP_SECONDS", 0)
    limits = arraygym.Limits(sleep_seconds=0.5)
    with arraygym.Grader(workers=1, ds1000=problems, limits=limits) as grader:
        assert grader.grade(SCRIPT, "result = a").reward == 0
        yield grader


def test_workers_that_hang_are_replaced(watched):
    session = session_of(watched)
    os.killpg(session, signal.SIGSTOP)
    assert watched.submit(SCRIPT, RIGHT).result(60).reward == 1
    assert not members(session)


def test_an_answer_that_computes_or_sleeps_is_no_hang(watched):
    session = session_of(watched)
    busy = f"import time\nwhile time.process_time() < 2.5: pass\n{RIGHT}"
    assert watched.grade(SCRIPT, busy).reward == 1
    assert watched.grade(SCRIPT, f"import time\ntime.sleep(99)\n{RIGHT}").status == "timeout"
    assert session_of(watched) == session
