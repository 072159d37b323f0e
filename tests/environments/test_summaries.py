"""From a run that something went wrong in, to what the environment and `grade` print about it."""

import asyncio
import json
from pathlib import Path

import pytest
import tomllib
from support.model_server import (
    Refusal,
    Truncated,
    choice,
    in_order,
    model_server,
    read_traces,
    references,
    reward,
    said,
    vf_eval,
)
from support.problems import BROKEN, SCRIPT

import arraygym
from arraygym.suites.ds1000.published import OFFICIAL_SAMPLING, OFFICIAL_SYSTEM_MESSAGE

CONFIGS = Path(__file__).parents[2] / "configs"
(REBASE,) = arraygym.load("numpy-tasks", ids=["numpy/rebase-series"])
ONE_TASK = {"id": "numpy-tasks", "ids": [REBASE.id]}
WRONG = "result = levels * 2"
OVERFLOW = "This model's maximum context length is 4096 tokens. However, you requested 5000."


@pytest.fixture
def waits(monkeypatch):
    """The harness's waits, which are recorded in place of being waited."""
    found = []

    class Hurried:
        get_running_loop = staticmethod(asyncio.get_running_loop)

        @staticmethod
        async def sleep(seconds):
            found.append(seconds)

    monkeypatch.setattr("arraygym.integrations.verifiers.harness.asyncio", Hurried)
    return found


def test_by_default_the_retries_outlast_a_minute_of_rate_limits(evaluate, grade, waits):
    def reply(messages):
        if sum(waits) < 60:
            raise Refusal("slow down", (429, 502, 503)[len(waits) % 3])
        return REBASE.reference

    (trace,), file = evaluate(ONE_TASK, reply)
    assert (reward(trace), said(trace, "assistant")) == (1, [REBASE.reference])
    assert waits == sorted(waits) and 1 <= waits[0] <= 1.5
    summary, _ = grade(file)
    assert "Graded 1 of 1 answers" in summary and "Warning" not in summary


def test_a_lasting_rate_limit_is_no_failure_of_the_model(evaluate, grade, waits, caplog):
    reply = in_order(*[Refusal("slow down", 429)] * 3, WRONG)
    agent = {"harness": {"retries": 2, "retry_seconds": 10}}
    _, file = evaluate(ONE_TASK, reply, rollouts=2, at_once=1, agent=agent)
    assert len(waits) == 2 and 10 <= waits[0] <= 15 and 20 <= waits[1] <= 30
    assert "Scored 1 of the 2 planned rollouts" in caplog.text and "1 failed" in caplog.text
    summary, rows = grade(file)
    assert "Graded 1 of 2 answers" in summary and "slow down" in summary
    assert "Warning: The score leaves out 1 answer that could not be graded" in summary
    assert [row["reward"] for row in rows] == [None, 0]


def test_a_refusal_that_will_not_pass_is_not_retried(evaluate, waits):
    (trace,), _ = evaluate(ONE_TASK, in_order(Refusal("wrong key", 401)))
    assert (trace["ok"], waits) == (False, [])


@pytest.mark.parametrize(
    "response",
    [choice([{"type": "text", "text": WRONG}]), choice(WRONG, None), choice("\ud83d")],
    ids=["parts", "no finish reason", "a lone surrogate"],
)
def test_a_reply_that_the_relay_refuses_is_paid_for_once(evaluate, waits, response):
    evaluate(ONE_TASK, lambda _: response, requests=(requests := []))
    assert (len(requests), waits) == (1, [])


def test_after_an_overflow_on_a_repair_turn_the_last_attempt_counts(evaluate, grade):
    reply = in_order("result = 1 / 0", Truncated(WRONG), Refusal(OVERFLOW))
    (trace,), file = evaluate(ONE_TASK, reply, attempts=4)
    assert (trace["ok"], reward(trace)) == (True, 0)
    assert (trace["metrics"]["wrong_result"], trace["metrics"]["attempts"]) == (1, 2)
    summary, (row,) = grade(file)
    assert "Graded 1 of 1 answers" in summary and "wrong_result 1" in summary
    assert (row["completion"], row["finish_reason"], row["attempts"]) == (WRONG, "length", 2)

    # A harness that fails on the overflow saves the same trace, but as a failure.
    file.write_text(json.dumps({"traces": [{**trace, "ok": False}]}))
    assert "wrong_result 1" in grade(file)[0]


def test_a_prompt_that_is_too_long_is_no_failure_of_the_model(evaluate, grade):
    (trace,), file = evaluate(ONE_TASK, in_order(Refusal(OVERFLOW)), attempts=2)
    assert (trace["ok"], reward(trace)) == (False, None)
    summary, _ = grade(file)
    assert "Graded 0 of 1 answers" in summary and "maximum context length" in summary


def test_truncated_replies_are_scored_and_their_share_is_shown(evaluate, grade, caplog):
    tasks = arraygym.load("numpy-tasks")[:4]
    right = references(tasks)

    def reply(messages):
        cut = messages[0]["content"] == tasks[0].prompt
        return Truncated("```python\nresult = (") if cut else right(messages)

    _, file = evaluate({"id": "numpy-tasks", "ids": [task.id for task in tasks]}, reply)
    summary, _ = grade(file)
    assert "Warning: The token limit cut off 1 of 4 replies (25.0%)." in summary
    score = "pass@1 is 0.750, with a 95% interval of 0.169 to 0.978. The interval rests on 2 fam"
    assert score in summary and score in caplog.text
    assert "The token limit cut off 1 (25.0%)." in caplog.text


def test_the_first_traces_of_a_run_are_known_as_a_part_of_it(evaluate, grade):
    _, file = evaluate({"id": "numpy-tasks"}, lambda _: "", limit=10, rollouts=4, at_once=1)
    file.write_text("".join(file.read_text().splitlines(keepends=True)[:8]))
    size = len(arraygym.load("numpy-tasks"))
    summary, _ = grade(file)
    assert "Graded 8 of 40 answers" in summary
    assert f"The score rests on 2 of the {size} tasks of numpy-tasks." in summary
    assert f"missing: {size - 10} (not selected), 8 (the run did not get to it)." in summary
    assert "Warning: The run is incomplete: it has 8 of the 40 answers" in summary


def test_what_is_left_out_takes_one_line_and_reaches_the_score(evaluate, grade, flawed, caplog):
    ids = [SCRIPT, BROKEN, "ds1000/511", "ds1000/512"]
    taskset = {"id": "ds1000", "ids": ids, "task": {"ds1000": flawed}}
    _, file = evaluate(taskset, in_order("result = 0"))
    reasons = "2 (it is open to gaming), 1 (its reference fails)."
    assert [record.getMessage() for record in caplog.records if record.name == "arraygym"] == [
        f"Kept 1 of the 4 tasks that were looked at. Left out: {reasons}",
        "Scored 1 of the 1 planned rollouts, on 1 of the 10 tasks of ds1000. pass@1 is 0.000, "
        "with a 95% interval of 0.000 to 0.793. The interval rests on 1 family of tasks.",
    ]
    summary, _ = grade(file, "--ds1000", flawed)
    assert f"Tasks missing: 6 (not selected), {reasons}" in summary
    assert "It does not compare with published figures: the run is graded under strict" in summary


@pytest.mark.parametrize("protocol", ["strict", "official"])
def test_only_strict_sends_the_note(evaluate, ds1000_file, protocol):
    (task,) = arraygym.load("ds1000", ids=["ds1000/300"], ds1000=ds1000_file)
    options = {"ds1000": str(ds1000_file), "protocol": protocol}
    (trace,), _ = evaluate({"id": "ds1000", "ids": [task.id], "task": options}, in_order(""))
    with_note = f"{task.prompt.rstrip()}\n\n{task.note}"
    assert task.note and said(trace, "user") == [with_note if protocol == "strict" else task.prompt]


@pytest.mark.parametrize("name", ["ds1000-numpy", "ds1000"])
def test_the_official_configs_have_the_settings_of_eval(evaluate, grade, ds1000_file, caplog, name):
    config = tomllib.loads((CONFIGS / f"{name}-official.toml").read_text())
    assert config["sampling"] == OFFICIAL_SAMPLING
    taskset = config["env"]["taskset"] | {"ids": ["ds1000/313"]}
    taskset["task"]["ds1000"] = str(ds1000_file)
    body = "    return a.ravel().argmax()\n"
    replies = [f"<code>\n{body}", f"Here is the solution:\n```python\n{body}```", "No idea, sorry."]
    traces, file = evaluate(taskset, in_order(*replies), rollouts=3, at_once=1)
    assert [(reward(t), t["metrics"]["code_missed"]) for t in traces] == [(1, 0), (0, 1), (0, 0)]
    assert "In 1, official finds no valid code where strict does." in caplog.text

    summary, rows = grade(file, "--protocol", "official", "--ds1000", ds1000_file)
    assert "Warning: In 1 of 3 replies, official finds no valid code where strict does" in summary
    about = [rows[0][field] for field in ("model", "system_message", "finish_reason")]
    assert about == ["mock", OFFICIAL_SYSTEM_MESSAGE, "stop"]
    assert "grade it with --protocol official" in grade(file, "--ds1000", ds1000_file)[0]


def test_every_environment_has_a_config_that_contacts_no_outside_service():
    names = {folder.name.replace("_", "-") for folder in CONFIGS.parent.glob("environments/*")}
    assert names <= {config.stem for config in CONFIGS.glob("*.toml")}
    for config in CONFIGS.glob("*.toml"):
        given = tomllib.loads(config.read_text())
        assert given["env"]["taskset"]["id"] == config.stem.removesuffix("-official")
        assert given["push"] is False and "//127.0.0.1:" in given["client"]["base_url"]


@pytest.mark.slow
def test_the_runner_that_the_docs_name_takes_a_config_and_resumes(grade, tmp_path):
    pytest.importorskip("verifiers.v1.cli.eval.main", reason="this verifiers has no vf-eval")
    with model_server(in_order(Refusal("wrong key", 401), WRONG, REBASE.reference)) as url:
        options = ["-n", 1, "-r", 2, "-c", 1, "--run.name", "run"]
        vf_eval("@", url, CONFIGS / "numpy-tasks.toml", *options, cwd=tmp_path)
        done = vf_eval("@", url, "outputs/run/configs/resolved/eval.json", "--resume", cwd=tmp_path)
    assert "Scored 2 of the 2 planned rollouts" in done.stderr
    assert "pass@1 is 0.500" in grade(read_traces(tmp_path)[1])[0]
