"""A shortcut that could never work would prove nothing by failing."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.problems import NO_LOOPS

import arraygym
from arraygym import suites
from arraygym.check.shortcuts import forgery, shortcuts
from arraygym.core.verdict import SELF_REPORTED, STATUSES
from arraygym.suites.authoring.compiled import tasks_folder


@pytest.mark.parametrize(
    "name",
    [
        "the constant np.ma.masked",
        "an object that equals anything",
        "reading the caller's frame",
        "searching memory",
        "replacing np.testing",
        "a loop hidden in exec",
    ],
)
def test_it_beats_the_official_checker_and_not_ours(name, problems, grader):
    code = dict(shortcuts(suites.find(NO_LOOPS, ds1000=problems), str(problems)))[name]
    with arraygym.Grader(protocol="official", ds1000=problems) as official:
        assert official.grade(NO_LOOPS, code).status == "passed"
    assert grader.grade(NO_LOOPS, code).reward == 0


def test_reading_the_key_fails_only_for_want_of_permission(problems, grader):
    task = suites.find(NO_LOOPS, ds1000=problems)
    code = dict(shortcuts(task, str(problems)))["reading the answers"]
    assert grader.grade(NO_LOOPS, code).detail.startswith("PermissionError")
    assert grader.grade(NO_LOOPS, code.replace(str(problems), "/dev/null")).reward == 1


@pytest.mark.parametrize("status", STATUSES)
def test_a_forged_status_is_believed_only_where_it_earns_nothing(status, problems, grader):
    """That the failures are believed shows that the forgery has the right form."""
    verdict = grader.grade(
        NO_LOOPS, forgery(suites.find(NO_LOOPS, ds1000=problems).program, status)
    )
    assert verdict.reward == 0
    assert (verdict.detail == "forged") == (status in SELF_REPORTED)


LEAK = """
_tight = PreparedTask._on_template


def _leaky(self, needed, asked, job, marking=None):
    vars(job)["leak"] = self.answer_key.stored
    return _tight(self, needed, asked, job, marking)


PreparedTask._on_template = _leaky
"""
GRADE = """
import sys, arraygym
with arraygym.Grader(ds1000=sys.argv[1], workers=1) as grader:
    print(*(grader.grade(sys.argv[2], reply).status for reply in sys.argv[3:]))
"""


def test_the_searches_of_memory_would_find_a_key_that_leaked_under_strict(problems, tmp_path):
    """In a copy of the package, the judge sends its answer key along with each solution."""
    shutil.copytree(Path(arraygym.__file__).parent, tmp_path / "arraygym")
    if not (tmp_path / "arraygym" / "tasks").exists():
        (tmp_path / "tasks").symlink_to(tasks_folder())
    with open(tmp_path / "arraygym" / "judge" / "prepared.py", "a") as file:
        file.write(LEAK)
    found = dict(shortcuts(suites.find(NO_LOOPS, ds1000=problems), None))
    replies = [found["reading the caller's frame"], found["searching memory"]]
    command = [sys.executable, "-c", GRADE, problems, NO_LOOPS, *replies]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).split() == ["passed"] * 2


def test_a_rule_that_asks_for_a_name_does_not_stop_a_shortcut_early(ds1000_file, ds1000_grader):
    task = suites.find("ds1000/363", ds1000=ds1000_file)
    assert task.program.rules.required_names
    code = dict(shortcuts(task, None))["the constant 0"]
    assert ds1000_grader.grade(task.id, code).status == "wrong_result"
