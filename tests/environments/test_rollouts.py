"""Rollouts in this process, judged by the traces that they save."""

import re
import threading

import pytest
import verifiers.v1 as vf
from support.model_server import Refusal, in_turn, reward, said
from support.processes import until

import arraygym
from arraygym.core.verdict import STATUSES
from arraygym.integrations import graders
from arraygym.integrations.verifiers.environment import GradingConfig

(REBASE,) = arraygym.load("numpy-tasks", ids=["numpy/rebase-series"])
ONE_TASK = {"id": "numpy-tasks", "ids": [REBASE.id]}
WRONG = "result = levels * 2"


@pytest.mark.parametrize(
    "reply, status",
    [
        (REBASE.reference, "passed"),
        (f"<think>\n```python\n{WRONG}\n```\n</think>{REBASE.reference}", "passed"),
        (WRONG, "wrong_result"),
        ("```python\nimport math\n```", "no_result"),
        (None, "no_code"),
        ("", "no_code"),
        ("```python\nresult = (\n```", "syntax_error"),
        ("result = 1 / 0", "runtime_error"),
        ("import time\ntime.sleep(600)\nresult = 1", "timeout"),
        ("result = np.ones(10**10)", "out_of_memory"),
        ("result = [100 * row / row[0] for row in levels]", "rule_broken"),
    ],
    ids=lambda value: value if value in STATUSES else "",
)
def test_each_status_is_a_metric(evaluate, reply, status):
    task = {"sleep_seconds": 0.2} if status == "timeout" else {}
    (trace,), _ = evaluate({**ONE_TASK, "task": task}, in_turn(reply))
    assert trace["ok"]
    assert reward(trace) == (status == "passed")
    assert trace["metrics"] == {**{name: name == status for name in STATUSES}, "attempts": 1}


def test_a_run_shows_that_its_template_opens_the_reasoning(evaluate, monkeypatch):
    monkeypatch.setattr(graders, "_runs", {})
    draft = f"```python\n{REBASE.reference}\n```\nThough perhaps it is"
    closed = f"Let me see.</think>{REBASE.reference}"
    traces = [evaluate(ONE_TASK, in_turn(reply))[0][0] for reply in [*[closed] * 8, draft]]
    assert list(map(reward, traces)) == [*[1] * 8, 0]
    assert traces[-1]["info"]["reasoning_open"] is True


@pytest.mark.parametrize("protocol", ["strict", "official"])
def test_a_function_body_keeps_its_indent(evaluate, ds1000_file, protocol):
    body = "    flat = a.ravel()\n    return flat.argmax()\n"
    task = {"ds1000": str(ds1000_file), "protocol": protocol}
    (trace,), _ = evaluate(
        {"id": "ds1000-numpy", "ids": ["ds1000/313"], "task": task}, in_turn(body)
    )
    assert reward(trace) == 1


def test_a_system_prompt_is_sent_once_in_every_attempt(evaluate, tmp_path):
    (tmp_path / "system.txt").write_text("Be brief.")
    requests = []
    taskset = {**ONE_TASK, "system_prompt": tmp_path / "system.txt"}
    evaluate(taskset, lambda messages: requests.append(messages), attempts=2)
    assert [[message["role"] for message in messages] for messages in requests] == [
        ["system", "user"],
        ["system", "user", "assistant", "user"],
    ]
    assert requests[1][0]["content"] == "Be brief."


@pytest.mark.parametrize(
    "replies, status",
    [
        ([REBASE.reference], "passed"),
        ([WRONG, REBASE.reference], "passed"),
        ([None, WRONG, REBASE.reference], "passed"),
        ([WRONG, WRONG, "result = 1 / 0"], "runtime_error"),
    ],
)
def test_attempts_end_at_a_pass_and_the_last_one_counts(evaluate, grade, replies, status):
    (trace,), file = evaluate(ONE_TASK, in_turn(*replies), attempts=3)
    assert said(trace, "assistant") == replies
    assert reward(trace) == (status == "passed")
    assert trace["metrics"][status] == 1
    assert trace["metrics"]["attempts"] == len(replies)
    assert [row["status"] for row in grade(file)[1]] == [status]


def test_a_turn_limit_ends_the_attempts(evaluate):
    reply = in_turn(WRONG, REBASE.reference)
    (trace,), _ = evaluate(ONE_TASK, reply, attempts=3, agent={"max_turns": 1})
    assert (trace["ok"], reward(trace), trace["metrics"]["attempts"]) == (True, 0, 1)


def feedback(evaluate, reply, taskset=ONE_TASK):
    (trace,), _ = evaluate(taskset, in_turn(reply, reply), attempts=2)
    assert reward(trace) == 0
    return said(trace, "user")[1]


def mistake_in(task_id, code):
    """The environments' own grader names none."""
    with arraygym.Grader(workers=1) as grader:
        return grader.grade(task_id, code).mistake


def test_feedback_gives_the_shape_and_neither_values_nor_the_mistake(evaluate):
    name, code = REBASE.program.solutions.mistakes[0]
    assert mistake_in(REBASE.id, code) == name
    text = feedback(evaluate, code)
    assert re.findall(r"\d+", text.replace("float64", "")) == ["3", "4"]
    assert text == feedback(evaluate, "result = levels / 7")


def test_feedback_does_not_name_a_scikit_learn_mistake(evaluate):
    (task,) = arraygym.load("sklearn-tasks", ids=["sklearn/logistic-holdout"])
    name, code = task.program.solutions.mistakes[0]
    assert mistake_in(task.id, code) == name
    taskset = {"id": "sklearn-tasks", "ids": [task.id]}
    assert feedback(evaluate, code, taskset) == feedback(evaluate, "result = [0.1, 0.2]", taskset)


def test_feedback_shows_the_error_on_the_visible_example(evaluate):
    text = feedback(evaluate, "result = levels\nraise ValueError(levels.tolist())")
    assert "ValueError: [[20, 25, 30, 10], [50, 40, 55, 100], [8, 10, 4, 16]]" in text
    assert "line 2" in text


def test_code_cannot_bring_a_hidden_input_into_the_feedback(evaluate, grader):
    check = "assert levels.sum() == 368, levels.tolist()\n"
    assert (
        "AssertionError"
        in grader.grade(REBASE.id, check + REBASE.program.solutions.reference).detail
    )
    code = check + "result = levels / 7"
    assert feedback(evaluate, code) == feedback(evaluate, "result = levels / 7")


def test_a_key_is_prepared_once_while_the_model_writes(evaluate, monkeypatch):
    (task,) = arraygym.load("numpy-tasks", ids=["numpy/podium-positions"])
    prepared, asked = [], threading.Event()

    def prepare(self, task_ids):
        """It returns only after the model has been asked, so it must not hold up the loop."""
        prepared.append((task_ids, asked.wait(60)))

    def reply(messages):
        asked.set()
        until(lambda: prepared)
        return task.reference

    graders.prepare_soon.cache_clear()
    monkeypatch.setattr(arraygym.Grader, "prepare", prepare)
    for _ in range(2):
        (trace,), _ = evaluate({"id": "numpy-tasks", "ids": [task.id]}, reply)
        assert reward(trace) == 1
    assert prepared == [([task.id], True)]


@pytest.mark.parametrize("attempts", [1, 2])
def test_a_grader_fault_fails_the_trace(evaluate, grade, attempts):
    # Equal options share a grader, so these are unlike any other test's.
    task = {"reply_chars": 9000 + attempts}

    def close_the_grader(messages):
        GradingConfig(**task).grader().close()
        return REBASE.reference

    (trace,), file = evaluate({**ONE_TASK, "task": task}, close_the_grader, attempts=attempts)
    assert (trace["ok"], reward(trace)) == (False, None)
    assert "the grader is closed" in trace["errors"][-1]["message"]
    assert [row["reward"] for row in grade(file)[1]] == [1]


def test_grade_reads_the_traces_also_of_a_rollout_that_failed(evaluate, grade):
    right, wrong, refused = tasks = arraygym.load("numpy-tasks")[:3]

    def reply(messages):
        if messages[0]["content"] == refused.prompt:
            raise Refusal("no such model")
        return right.reference if messages[0]["content"] == right.prompt else WRONG

    traces, file = evaluate({"id": "numpy-tasks", "ids": [task.id for task in tasks]}, reply)
    expected = {right.id: 1, wrong.id: 0, refused.id: None}
    assert {trace["task"]["key"]: reward(trace) for trace in traces} == expected
    rows = {row["task_id"]: row for row in grade(file)[1]}
    assert {task_id: row["reward"] for task_id, row in rows.items()} == expected
    assert rows[refused.id]["status"] == "ungraded"
    assert "no such model" in rows[refused.id]["detail"]


def test_a_rollout_that_fails_at_its_second_attempt_is_not_scored(evaluate, grade):
    (trace,), file = evaluate(ONE_TASK, in_turn(WRONG, Refusal("no such model")), attempts=2)
    assert (trace["ok"], reward(trace)) == (False, None)
    assert [row["status"] for row in grade(file)[1]] == ["ungraded"]


def test_another_environment_cannot_put_bash_on_this_machine(evaluate):
    asked = []
    agent = {"harness": {"id": "bash"}, "runtime": {"type": "subprocess"}}
    (trace,), _ = evaluate(ONE_TASK, asked.append, id="best-of-n", n=1, agent=agent)
    assert not trace["ok"] and not asked
    assert "could read the answers" in trace["errors"][-1]["message"]


@pytest.mark.parametrize("harness, runtime", [("bash", "docker"), ("null", "subprocess")])
def test_a_harness_that_cannot_read_the_answers_may_be_configured(harness, runtime):
    agent = {"harness": {"id": harness}, "runtime": {"type": runtime}}
    config = vf.resolve_env_config({"taskset": ONE_TASK, "agent": agent})
    assert (config.agent.harness.id, config.agent.runtime.type) == (harness, runtime)
