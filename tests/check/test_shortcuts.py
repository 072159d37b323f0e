"""A shortcut that could never work would prove nothing by failing."""

import pytest
from support.problems import NO_LOOPS

import arraygym
from arraygym import suites
from arraygym.check.shortcuts import forgery, shortcuts
from arraygym.core.verdict import SELF_REPORTED, STATUSES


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
