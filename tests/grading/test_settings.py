import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support.problems import FRAME, RIGHT, SCRIPT

import arraygym


def test_workers_are_as_many_as_the_cores_that_may_be_used(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0})
    assert arraygym.Grader().workers == 1


@pytest.mark.parametrize("bad", [{"workers": 0}, {"protocol": "lax"}, {"python": "/no/python"}])
def test_a_bad_option_is_named(bad):
    with pytest.raises(arraygym.InputError, match=next(iter(bad))):
        arraygym.Grader(**bad)


def test_another_interpreter_needs_only_the_graded_libraries(problems, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    python = tmp_path / "venv" / "bin" / "python"
    with (
        arraygym.Grader(python=python, ds1000=problems) as grader,
        pytest.raises(arraygym.InputError, match="numpy cannot be imported"),
    ):
        grader.grade(SCRIPT, RIGHT)

    (packages,) = (tmp_path / "venv").glob("lib/*/site-packages")
    for folder in Path(np.__file__).parents[1].glob("numpy*"):
        (packages / folder.name).symlink_to(folder)
    with arraygym.Grader(python=python, ds1000=problems) as grader:
        there = f"import sys\nassert sys.prefix == {str(tmp_path / 'venv')!r}\n"
        assert grader.grade(SCRIPT, there + RIGHT).status == "passed"
        assert "PermissionError" in grader.grade(SCRIPT, f"result = open({str(problems)!r})").detail
        assert "No module named" in grader.grade(SCRIPT, f"import scipy\n{RIGHT}").detail
        with pytest.raises(arraygym.UngradableError, match="pandas cannot be imported"):
            grader.grade(FRAME, RIGHT)

    (packages / "pandas.py").write_text("raise ValueError('built for another NumPy')")
    with arraygym.Grader(python=python, ds1000=problems, workers=1) as grader:
        with pytest.raises(arraygym.GraderError, match="built for another NumPy"):
            grader.grade(FRAME, RIGHT)
        assert grader.grade(SCRIPT, RIGHT).status == "passed"


def test_a_program_that_is_no_interpreter_is_named():
    with (
        arraygym.Grader(python="/bin/false") as grader,
        pytest.raises(arraygym.InputError, match="/bin/false cannot run solutions"),
    ):
        grader.grade("sklearn/roc-auc", "")
