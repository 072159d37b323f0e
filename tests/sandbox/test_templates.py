"""Which template a process is forked from, and how a template keeps its memory."""

import mmap
import os
import signal
from pathlib import Path

import pytest
from support.problems import FRAME, RIGHT, SCRIPT
from support.processes import members, session_of, until

import arraygym
from arraygym.sandbox import huge_pages, preload
from arraygym.sandbox.confine import kernel


def holders_of_pandas(grader):
    """Each process that has pandas loaded, with its parent."""
    found = members(session_of(grader)).items()
    return {pid: up for pid, up in found if "pandas/_libs" in Path(f"/proc/{pid}/maps").read_text()}


def test_judges_share_one_import_of_pandas_and_outlive_its_template(problems):
    with arraygym.Grader(ds1000=problems, workers=1, cache=False) as grader:
        assert grader.grade(SCRIPT, RIGHT).reward == 1 and not holders_of_pandas(grader)
        table = "import pandas as pd\nresult = pd.DataFrame({{'v': a * {}}})".format
        replies = [(FRAME, table("k")), (FRAME, table("a")), (SCRIPT, RIGHT)]
        verdicts = grader.grade_many(replies)
        assert [verdict.reward for verdict in verdicts] == [1, 0, 1]
        holders = holders_of_pandas(grader)
        (template,) = (pid for pid, parent in holders.items() if parent not in holders)
        os.kill(template, signal.SIGKILL)
        until(lambda: not holders.keys() & members(session_of(grader)).keys())
        assert grader.grade_many(replies) == verdicts


@pytest.mark.parametrize(
    ("absent", "expected"), [("", ("scipy", "pandas", "sklearn")), ("pandas", ("scipy", "sklearn"))]
)
def test_scikit_learn_brings_pandas_only_where_that_is_installed(absent, expected, monkeypatch):
    monkeypatch.setattr(preload, "_needs", preload._needs.__wrapped__)
    with monkeypatch.context() as patch:
        patch.setattr(preload.PathFinder, "find_spec", lambda name: name != absent)
        stacks = preload.stack(["sklearn"]), preload.stack(["sklearn", "pandas"])
    assert stacks == (expected, ("scipy", "pandas", "sklearn"))


def test_only_memory_that_is_new_goes_into_huge_pages(monkeypatch):
    """What a template has inherited would be copied, and no longer shared."""
    moved = []
    monkeypatch.setattr(kernel, "collapse", lambda start, end: moved.append(end - start))
    with huge_pages.gathered(0):
        block = mmap.mmap(-1, 1 << 28, mmap.MAP_PRIVATE)
    assert max(moved) >= len(block)
    moved.clear()
    with huge_pages.gathered(0):
        pass
    assert all(size < len(block) for size in moved)
