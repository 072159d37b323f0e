"""Rollouts in which the model may call `run_python`."""

import json

import pytest
import verifiers.v1 as vf
from support.model_server import Refusal, calling, in_turn, reward, said

import arraygym

(REBASE,) = arraygym.load("numpy-tasks", ids=["numpy/rebase-series"])
ONE_TASK = {"id": "numpy-tasks", "ids": [REBASE.id]}
WRONG = "result = levels * 2"
LOOK = calling({"code": "levels.shape"})


def test_a_rollout_with_two_calls(evaluate, grade):
    reply = in_turn(LOOK, calling({"code": "print(levels[0])\nlevels[9]"}), REBASE.reference)
    (trace,), file = evaluate(ONE_TASK, reply, requests=(requests := []), max_tool_calls=3)
    assert (reward(trace), trace["metrics"]["tool_calls"], trace["metrics"]["attempts"]) == (
        1,
        2,
        1,
    )
    shape, failure = said(trace, "tool")
    assert shape == "(3, 4)" and failure.startswith("[20 25 30 10]\nError: IndexError")
    # One unbroken conversation, which a trainer can use as one sample.
    assert [node.get("parent") for node in trace["nodes"]] == [None, *range(5)]
    assert {tool["function"]["name"] for r in requests for tool in r["tools"]} == {"run_python"}
    assert requests[1]["messages"][-1] == {
        "role": "tool",
        "tool_call_id": "call-0",
        "content": shape,
    }
    assert [row["reward"] for row in grade(file)[1]] == [1]


def test_bad_calls_and_calls_over_the_cap_get_a_message(evaluate):
    bad = calling('{"code": ', "[1]", {"source": "1"}, {"code": 1}, '{"code": "x = 2\nx"}')
    replies = [bad, calling({}, name="bash"), LOOK, LOOK, REBASE.reference]
    (trace,), _ = evaluate(ONE_TASK, in_turn(*replies), max_tool_calls=7)
    *malformed, lenient, unknown, last, over = said(trace, "tool")
    assert len(malformed) == 4 and all("must be a JSON object" in text for text in malformed)
    assert lenient == "2" and "no tool 'bash'" in unknown
    assert last.startswith("(3, 4)\n[That was your last call") and "no calls are left" in over
    assert (reward(trace), trace["metrics"]["tool_calls"]) == (1, 8)


def test_a_server_that_refuses_malformed_arguments_does_not_drop_the_sample(evaluate, grade):
    def reply(messages):
        for call in (call for message in messages for call in message.get("tool_calls", ())):
            try:
                json.loads(call["function"]["arguments"])
            except ValueError as error:
                raise Refusal(str(error)) from None
        return in_turn(calling('{"code": '), WRONG, REBASE.reference)(messages)

    (trace,), file = evaluate(ONE_TASK, reply, max_tool_calls=2, attempts=2)
    assert "must be a JSON object" in said(trace, "tool")[-1]
    assert (reward(trace), trace["metrics"]["tool_calls"], trace["metrics"]["attempts"]) == (
        1,
        1,
        2,
    )
    assert [row["reward"] for row in grade(file)[1]] == [1]


@pytest.mark.parametrize("ending", ["never", "context", "turns", "wrong"])
def test_code_that_is_not_in_a_final_reply_earns_nothing(evaluate, grade, ending):
    right = calling({"code": REBASE.reference}, content=REBASE.reference)
    then = {"context": Refusal("maximum context length is 9"), "wrong": WRONG}.get(ending, right)
    agent = {"max_turns": 2} if ending == "turns" else {}
    reply = in_turn(right, *[then] * 9)
    (trace,), file = evaluate(ONE_TASK, reply, max_tool_calls=2, attempts=2, agent=agent)
    assert (trace["ok"], reward(trace)) == (True, 0)
    assert trace["metrics"]["wrong_result" if ending == "wrong" else "no_code"] == 1
    assert trace["metrics"]["tool_calls"] == {"never": 4, "turns": 2}.get(ending, 1)
    assert [row["reward"] for row in grade(file)[1]] == [0]


def test_the_cap_spans_the_attempts(evaluate):
    reply = in_turn(LOOK, WRONG, LOOK, REBASE.reference)
    (trace,), _ = evaluate(ONE_TASK, reply, max_tool_calls=1, attempts=2)
    first, second = said(trace, "tool")
    assert first.startswith("(3, 4)") and "no calls are left" in second
    assert (reward(trace), trace["metrics"]["attempts"]) == (1, 2)
    assert [node.get("parent") for node in trace["nodes"]] == [None, *range(7)]


def test_a_fault_in_a_call_fails_the_trace(evaluate, grade, monkeypatch):
    def fail(*_):
        raise arraygym.GraderError("the disk is full")

    monkeypatch.setattr(arraygym.Grader, "run", fail)
    (trace,), file = evaluate(ONE_TASK, in_turn(LOOK, REBASE.reference), max_tool_calls=1)
    assert (trace["ok"], reward(trace)) == (False, None)
    assert "the disk is full" in trace["errors"][-1]["message"]
    assert [row["status"] for row in grade(file)[1]] == ["ungraded"]


def test_another_harness_cannot_offer_the_tool():
    config = {"taskset": ONE_TASK, "max_tool_calls": 1, "agent": {"harness": {"id": "null"}}}
    with pytest.raises(ValueError, match="needs the default harness"):
        vf.resolve_env_config(config)
