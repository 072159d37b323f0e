"""A wrong answer is stopped early, and nothing else about its verdict depends on that."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import arraygym
from arraygym.judge.marking import in_rounds

TASK = "mine/double"
RIGHT = "result = 2 * k"
OWN_FILES = """
import os, stat
def own(is_kind):
    for n in range(3, 64):
        try:
            if is_kind(os.fstat(n).st_mode):
                return n
        except OSError:
            pass
file, bell = own(stat.S_ISREG), own(stat.S_ISSOCK)
"""


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    """On case number k of the 12, the input is k."""
    path = tmp_path_factory.mktemp("rounds") / "tasks.jsonl"
    row = {
        "id": TASK,
        "prompt": "Double `k`.",
        "setup": "k = 1",
        "reference": RIGHT,
        "cases": [f"k = {k}" for k in range(2, 13)],
        "mistakes": {"adds two": "result = k + 2", "squares": "result = k * k"},
    }
    path.write_text(json.dumps(row))
    with arraygym.Grader(workers=1, cache=False, tasks=path) as grader:
        yield lambda code: grader.grade(TASK, code)


@given(st.integers(1, 200), st.booleans())
def test_rounds_hold_every_case_once(count, last_alone):
    rounds = in_rounds(list(range(count)), last_alone=last_alone)
    assert sum(rounds, []) == list(range(count))
    assert all(rounds) and rounds[0] == [0] and len(rounds) <= 7
    assert not last_alone or len(rounds[-1]) == 1


@pytest.mark.parametrize("wrong", range(1, 13))
def test_each_case_counts(grade, wrong):
    verdict = grade(f"result = 2 * k + 50 * (k == {wrong})")
    assert verdict.status == "wrong_result"
    assert verdict.detail.startswith(f"case {wrong} of 12")


@pytest.mark.parametrize(("wrong", "endless"), [(1, 2), (2, 4), (9, 10)])
def test_later_rounds_of_a_wrong_answer_are_not_run(grade, wrong, endless):
    verdict = grade(f"while k == {endless}:\n    pass\nresult = 2 * k + 50 * (k == {wrong})")
    assert verdict.status == "wrong_result"


def test_the_verdict_does_not_depend_on_the_pace(grade):
    code = "import time\ntime.sleep({})\nassert k < 4\nresult = 2 * k + (k == 3)"
    verdicts = [grade(code.format(seconds)) for seconds in [0] * 30 + [0.01, 0.06]]
    assert len({(verdict.status, verdict.detail) for verdict in verdicts}) == 1
    assert verdicts[0].status == "wrong_result"


def test_a_mistake_is_named_only_if_every_case_matches_it(grade):
    assert grade("result = k ** 2").mistake == "squares"
    assert grade("result = 2 + k").mistake == "adds two"
    assert grade("result = k ** 2 + (k == 12)").mistake is None


@pytest.mark.parametrize("case", [1, 2, 4, 10, 12])
def test_leaving_early_gives_no_result(grade, case):
    assert grade(f"import os\nif k == {case}:\n    os._exit(0)\n{RIGHT}").status == "no_result"


@pytest.mark.parametrize(
    "meddling",
    [
        "os.write(bell, b'.'), os.read(bell, 1)",
        "os.write(bell, b'.' * 100_000), os.read(bell, 1)",
        "os.pwrite(file, b'junk', 0), os.write(bell, b'.'), os.read(bell, 1)",
        "os.close(bell)",
    ],
)
@pytest.mark.parametrize("case", [1, 2, 5])
def test_meddling_with_the_bell_earns_nothing_and_is_no_fault(grade, meddling, case):
    assert grade(f"{OWN_FILES}\nif k == {case}:\n    {meddling}\n{RIGHT}").reward == 0
    assert grade(f"{OWN_FILES}\nassert file and bell\n{RIGHT}").reward == 1


def test_a_trainers_grader_has_the_same_cases_and_rewards_and_names_no_mistake(grader):
    ids = ["numpy/rebase-series@3", "numpy/composed-shop-4@3", "pandas/statistic-per-group@3"]
    with arraygym.Grader(workers=1, name_mistakes=False) as trainers:
        for task in map(arraygym.suites.find, ids):
            facts = [each.inspect(task.id, results=True).result() for each in (grader, trainers)]
            assert facts[0] == facts[1]
            replies = [task.reference, *(code for _, code in task.program.solutions.mistakes)]
            named, plain = (g.grade_many((task.id, r) for r in replies) for g in (grader, trainers))
            assert [v.reward for v in plain] == [v.reward for v in named]
            assert any(v.mistake for v in named) and not any(v.mistake for v in plain)
