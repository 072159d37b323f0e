"""What a reply can make the trusted side spend. `benchmarks/costly.py` measures time and memory."""

import random
import signal
import subprocess
import sys

import numpy as np
import pytest
from costly_replies import COSTLY, degenerate, megabyte, nested_finally
from support.problems import FRAME, RIGHT, SCRIPT
from support.processes import members, session_of, until

import arraygym
from arraygym.grading import engine


@pytest.fixture(scope="module")
def limited(problems):
    limits = arraygym.Limits(cpu_seconds=0.5, memory_bytes=256 << 20)
    with arraygym.Grader(workers=1, limits=limits, ds1000=problems, cache=False) as grader:
        yield grader


@pytest.mark.parametrize("name", COSTLY)
def test_a_costly_reply_gets_a_verdict_and_the_next_is_unaffected(name, limited):
    assert limited.grade(SCRIPT, COSTLY[name]).reward == 0
    assert limited.grade(SCRIPT, RIGHT).reward == 1


def test_degenerate_replies_get_verdicts(limited):
    rng = random.Random(0)
    replies = [degenerate(rng)[1][:100_000] for _ in range(25)]
    assert not any(verdict.reward for verdict in limited.grade_many((SCRIPT, r) for r in replies))


def test_going_over_names_the_step(limited):
    verdict = limited.grade(SCRIPT, megabyte("```python\nresult = 1\n```\n"))
    assert verdict.status == "timeout" and verdict.detail.startswith("reading the reply")
    assert "reading the reply" in limited.feedback(SCRIPT, megabyte("```python\nresult = 1\n```\n"))


def test_memory_is_limited_however_much_time_there_is(grader):
    verdict = grader.grade(SCRIPT, COSTLY["nested finally"])
    assert verdict.status == "timeout" and "too much memory" in verdict.detail, verdict
    assert grader.grade(SCRIPT, f"```python\n{nested_finally(4)} * k\n```").reward == 1


def test_a_library_that_the_judge_imports_is_not_charged_to_the_reply(problems):
    limits = arraygym.Limits(cpu_seconds=0.3)
    with arraygym.Grader(workers=1, limits=limits, ds1000=problems) as grader:
        assert grader.grade(SCRIPT, "import pandas as pd\nresult = pd.Series(a * k)").reward == 1
        assert grader.grade(FRAME, "result = 0").status == "wrong_result"


IMPORTS_IN_A_STEP = """
import importlib, time
from arraygym import Limits
from arraygym.judge.budget import Budget
budget = Budget()
budget.take_over()
with budget.step("a step", Limits(cpu_seconds=0.1), "wrong_result"):
    print(type(importlib.import_module("costly").__loader__).__name__, flush=True)
    while time.process_time() < 30:
        pass
"""


def test_a_step_pauses_for_an_import_and_goes_on_after_it(tmp_path):
    spin = "end = time.process_time() + 0.4\nwhile time.process_time() < end: pass"
    (tmp_path / "costly.py").write_text(f"import time, colorsys\nheld = bytes(200 << 20)\n{spin}")
    command = [sys.executable, "-c", IMPORTS_IN_A_STEP]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.returncode) == ("SourceFileLoader\n", -signal.SIGPROF), done.stderr


def test_a_long_reply_is_not_split_in_the_callers_process(limited, monkeypatch):
    monkeypatch.setattr(engine.blocks, "split", lambda *_, **__: pytest.fail("it was split"))
    reasoning = "<think>" + "Let me see.\n" * 5000 + "</think>"
    assert limited.grade(SCRIPT, reasoning + RIGHT).reward == 1


def test_cancelling_ends_a_judge_that_is_busy_reading(problems):
    limits = arraygym.Limits(cpu_seconds=1000, reply_chars=10**8)
    with arraygym.Grader(workers=1, limits=limits, ds1000=problems) as grader:
        grader.grade(SCRIPT, RIGHT)
        before = set(members(session_of(grader)))
        future = grader.submit(SCRIPT, "```\nx=\n" * 10**6)
        until(lambda: grader._engine.pool._running)
        future.cancel()
        until(lambda: len(before - set(members(session_of(grader)))) >= 2)
        assert grader.grade(SCRIPT, f"{RIGHT} + 0").reward == 1


def test_numpy_strings_are_strings(grader):
    assert grader.grade(np.str_(SCRIPT), np.str_(RIGHT)).reward == 1
    assert "shape (3,)" in grader.feedback(np.str_(SCRIPT), np.str_(RIGHT))


@pytest.mark.parametrize("padding", ["", "Let me see.\n" * 2000], ids=["short", "long"])
def test_reasoning_that_the_prompt_opened(padding, problems):
    draft = f"{padding}```python\n{RIGHT}\n```"
    with arraygym.Grader(workers=1, ds1000=problems, reasoning_open=True) as grader:
        replies = [draft, f"{draft}</think>{RIGHT}"]
        assert [grader.grade(SCRIPT, reply).status for reply in replies] == ["no_code", "passed"]
