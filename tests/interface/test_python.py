"""The names of `arraygym` and of the trainer adapters, called as the docs call them."""

import asyncio
import inspect
import pickle
import sys
from concurrent.futures import Future

import pytest
from interface.documented import ID, LIMITS, MIB, RIGHT, STATUSES, TASKS
from support.problems import BROKEN, SCRIPT

import arraygym
from arraygym.integrations.trl import Reward, dataset
from arraygym.integrations.verl import compute_score

NAMES = """ArraygymError Code ConfinementError Grader GraderError InputError Limits RemoteGrader
Task UngradableError Verdict load task""".split()
METHODS = {
    "grade": ["task_id", "reply"],
    "grade_many": ["pairs"],
    "agrade": ["task_id", "reply"],
    "submit": ["task_id", "reply"],
    "feedback": ["task_id", "reply"],
    "run": ["task_id", "code"],
    "prepare": ["task_ids"],
    "close": [],
}
FILTERS = {"categories": ["sets"], "difficulties": [2], "hold_out": ["numpy/podium-positions"]}


@pytest.fixture(scope="module")
def options(problems):
    return {
        "workers": 1,
        "protocol": "strict",
        "cache": False,
        "tasks": str(TASKS),
        "ds1000": str(problems),
        "reasoning_open": None,
        "python": sys.executable,
        "allow_unconfined": False,
    }


@pytest.fixture(scope="module")
def own(options):
    limits = arraygym.Limits(cpu_seconds=1, **LIMITS | {"memory_bytes": 512 * MIB})
    with arraygym.Grader(limits=limits, **options) as grader:
        yield grader


def test_names():
    assert [name for name in NAMES if not hasattr(arraygym, name)] == []
    assert issubclass(arraygym.UngradableError, arraygym.GraderError)
    for error in (arraygym.InputError, arraygym.GraderError, arraygym.ConfinementError):
        assert issubclass(error, arraygym.ArraygymError)


@pytest.mark.parametrize("kind", [arraygym.Grader, arraygym.RemoteGrader])
def test_methods_take_their_arguments_by_position_and_by_name(kind):
    for name, parameters in METHODS.items():
        signature = inspect.signature(getattr(kind, name))
        by_name = signature.bind("self", **{parameter: parameter for parameter in parameters})
        assert signature.bind("self", *parameters).arguments == by_name.arguments, name
    assert callable(kind.inspect)


def test_default_limits():
    assert {name: getattr(arraygym.Limits(), name) for name in LIMITS} == LIMITS


def test_a_grader(own):
    verdict = own.grade(ID, "result = a.mean(axis=0)")
    assert isinstance(verdict, arraygym.Verdict)
    assert (verdict.reward, verdict.status) == (0, "wrong_result")
    assert (verdict.mistake, verdict.code) == ("averages the columns", "result = a.mean(axis=0)")
    assert verdict.detail
    assert own.prepare([ID]) is None
    assert asyncio.run(own.agrade(ID, RIGHT)).reward == 1
    future = own.submit(ID, RIGHT)
    assert isinstance(future, Future) and future.result().reward == 1
    assert "ZeroDivisionError" in own.feedback(ID, "result = 1 / 0")
    assert own.run(ID, "print(a.shape)\nresult = a[0]") == "(2, 2)\nresult = array([1, 2])"
    with pickle.loads(pickle.dumps(own)) as copy:
        assert copy.grade(ID, RIGHT).reward == 1


def test_statuses(own):
    replies = {
        "passed": RIGHT,
        "wrong_result": "result = 0",
        "no_result": "result = a\nraise SystemExit",
        "no_code": "",
        "syntax_error": "```python\nresult = (\n```",
        "runtime_error": "result = 1 / 0",
        "timeout": "result = sum(range(10**12))",
        "out_of_memory": "result = bytearray(2**30)",
        "rule_broken": "result = [row.mean() for row in a]",
    }
    verdicts = own.grade_many([(ID, replies[status]) for status in STATUSES])
    assert [verdict.status for verdict in verdicts] == STATUSES
    assert [verdict.reward for verdict in verdicts] == [status == "passed" for status in STATUSES]


def test_what_is_not_the_models_fault_raises(own):
    with pytest.raises(arraygym.InputError):
        own.grade("numpy/no-such-task", RIGHT)
    with pytest.raises(arraygym.UngradableError):
        own.grade(BROKEN, RIGHT)


def test_load(problems):
    (task,) = arraygym.load("numpy-tasks", ids=["numpy/rebase-series"], perturbations=["Origin"])
    assert isinstance(task, arraygym.Task) and "levels" in task.prompt
    drawn = next(arraygym.load("numpy-tasks", split="train", seed=1, **FILTERS))
    assert (drawn.category, drawn.difficulty) == ("sets", 2)
    for share in (True, 1.0):
        (posed,) = arraygym.load("numpy-tasks", ids=[task.id], insertion=share)
        assert posed.id == task.id and posed.reference.rstrip().endswith("</code>")
    (plain,) = arraygym.load("ds1000", ids=[SCRIPT], ds1000=problems)
    (noted,) = arraygym.load("ds1000", ids=[SCRIPT], ds1000=problems, note=True)
    assert noted.prompt.startswith(plain.prompt) and noted.prompt != plain.prompt


def test_trl_dataset(own, tmp_path):
    rows = dataset("numpy-tasks", split="train", seed=1, limit=1, grader=own, **FILTERS)
    assert {"task_id", "prompt", "category", "difficulty", "perturbation"} <= set(rows.column_names)
    assert rows[0]["prompt"][0]["role"] == "user"
    (ids_file := tmp_path / "ids.txt").write_text(SCRIPT)
    for keep in ({"ids": [SCRIPT]}, {"ids_file": ids_file}):
        more = {"perturbations": ["Origin"], "exclude_literal": True, "chat": False}
        (row,) = dataset("ds1000-numpy", grader=own, **keep, **more)
        assert row["task_id"] == SCRIPT and isinstance(row["prompt"], str)


def test_trl_reward(own):
    reward, logged = Reward(own), {}
    assert ID in [row["task_id"] for row in reward.preparing(dataset(str(TASKS), grader=own))]
    rewards = reward(
        prompts=["", "", ""],
        completions=[RIGHT, [{"role": "assistant", "content": "result = 0"}], RIGHT],
        completion_ids=[[], [], []],
        task_id=[ID, ID, None],
        log_metric=logged.__setitem__,
        log_extra=logged.__setitem__,
    )
    assert rewards == [1, 0, None]
    assert {"task_id", *(f"arraygym/{status}" for status in STATUSES)} <= logged.keys()
    tool = Reward(grader=own).python_tool(max_calls=4)()
    tool.reset(task_id=ID)
    assert "(2, 2)" in asyncio.run(tool.run_python(code="a.shape"))
    assert callable(pickle.loads(pickle.dumps(Reward())))


def test_verl(options):
    keywords = options | LIMITS | {"cpu_seconds": 5}
    sample = {"data_source": "arraygym/saved", "solution_str": RIGHT, "extra_info": {}}
    passed = {"score": 1, "acc": 1, "status": "passed"}
    score = compute_score(**sample, ground_truth=ID, on_fault="raise", **keywords)
    assert passed.items() <= score.items()
    batch = {"solution_strs": [RIGHT, RIGHT], "ground_truths": [ID, BROKEN]}
    scores = compute_score(**batch, on_fault="zero", **keywords)
    assert [(one["score"], one["status"]) for one in scores] == [(1, "passed"), (0, "ungraded")]
