"""`arraygym eval` in this process, against an endpoint on loopback."""

import contextlib
import itertools
import json
import sys
from concurrent.futures import Future

import pytest
from support.model_server import Refusal, Truncated, in_order, model_server, references
from support.problems import BROKEN, RIGHT, SCRIPT

import arraygym
from arraygym.files.output import sole_writer
from arraygym.files.verdicts import read_verdicts
from arraygym.suites.ds1000.published import OFFICIAL_SAMPLING, OFFICIAL_SYSTEM_MESSAGE

TASKS = arraygym.load("numpy-tasks")[:3]
THREE = ["numpy-tasks", "--limit", 3, "--out", "out"]
WRONG = "result = 'wrong'"


@pytest.fixture
def ask(cli, monkeypatch, tmp_path):
    """Returns the status, the output and errors as one text, and the requests."""
    monkeypatch.chdir(tmp_path)

    def run(reply, *options):
        with model_server(reply, requests := []) as url:
            status, *texts = cli("eval", "-m", "m", "--base-url", url, "--concurrency", 1, *options)
        return status, "".join(texts), requests

    return run


@pytest.fixture
def evaluate(ask, grader, monkeypatch):
    """The same on the session's grader."""
    for command in ("eval", "grade"):
        name = f"arraygym.cli.{command}.grader"
        monkeypatch.setattr(name, lambda *_, **__: contextlib.nullcontext(grader))
    return ask


def rows(path="out"):
    return list(read_verdicts(path))


def test_the_score_and_the_rows_are_those_that_grade_gives_and_report_reads(evaluate, cli):
    replies = in_order(TASKS[0].reference, WRONG, Truncated("result = ("))
    status, text, requests = evaluate(replies, *THREE)
    assert status == 0 and [row.status for row in rows()][:2] == ["passed", "wrong_result"]
    assert requests[0] == {
        "model": "m",
        "messages": [{"role": "user", "content": TASKS[0].prompt}],
        "temperature": 0,
        "max_tokens": 4096,
    }
    assert "(not selected)" in text and "The token limit cut off 1 of 3" in text
    assert text.partition("Asking")[0] in cli("grade", "out", "--out", "again")[1]
    assert rows("again") == rows()
    assert "3 of 3 answers are graded" in cli("report", "out", "--out", "page.html")[1]


def test_the_settings_reach_the_request(evaluate, tmp_path):
    (tmp_path / "system").write_text("Be brief.\n")
    options = "--samples 2 --top-p 0.9 --stop A --stop B --system-file system --insertion".split()
    body = '{"max_tokens": null, "top_k": 5}'
    _, _, requests = evaluate(lambda _: WRONG, *THREE, "--extra-body", body, *options)
    system, user = requests[0].pop("messages")
    assert (system["content"], len(requests)) == ("Be brief.\n", 6)
    assert "BEGIN SOLUTION" in user["content"] and user["content"] == rows()[0].prompt
    sampling = {"temperature": 1, "top_p": 0.9, "stop": ["A", "B"], "top_k": 5}
    assert requests[0] == {"model": "m", **sampling} and rows()[0].sampling == sampling


def test_a_train_split_gives_levels_and_the_groups_that_teach(evaluate):
    stream = arraygym.load("numpy-tasks", split="train", difficulties=[0, 1])
    tasks = list(itertools.islice(stream, 4))
    replies = [[tasks[0].reference] * 2, [tasks[1].reference, WRONG], [WRONG] * 2, [WRONG] * 2]
    options = "numpy-tasks --split train --difficulty 0 --difficulty 1 --samples 2".split()
    assert evaluate(None, *options)[0] == 2
    options += ["--limit", 4]
    _, text, _ = evaluate(in_order(*itertools.chain(*replies)), *options)
    assert ["all", "4", "0.375", "25%"] in [line.split() for line in text.splitlines()]
    found = json.loads(evaluate(None, *options, "--resume", "--json")[1].splitlines()[0])
    level = str(tasks[1].difficulty)
    assert found["levels"][level]["teach"] == 1
    assert found["levels"][level]["tasks"] == sum(str(t.difficulty) == level for t in tasks)


def test_variants_take_the_place_of_the_fixed_tasks(evaluate):
    tasks = arraygym.load("numpy-tasks", variants=2)[:2]
    _, text, _ = evaluate(references(tasks), *THREE, "--variants", 2, "--limit", 2)
    assert [(row.task_id, row.reward) for row in rows()] == [(task.id, 1) for task in tasks]
    assert "rests on 2 variants" in text


def test_a_task_that_cannot_be_graded_is_not_asked_and_strict_sends_the_note(evaluate, tmp_path):
    (tmp_path / "ids").write_text(f"{SCRIPT} {BROKEN}")
    status, text, (request,) = evaluate(in_order(RIGHT), "ds1000", "--ids-file", "ids")
    assert status == 0 and "Graded 1 of 2" in text and "its reference fails" in text
    assert "\n\nNote: " in request["messages"][0]["content"]


def test_official_brings_the_published_settings(ask, problems):
    options = ["ds1000", "--ds1000", problems, "--limit", 1, "--samples", 2, "--workers", 1]
    replies = in_order(f"<code>\n{RIGHT}\n", f"Here it is:\n```python\n{RIGHT}\n```")
    _, text, requests = ask(replies, *options, "--protocol", "official")
    system, user = requests[0]["messages"]
    assert OFFICIAL_SAMPLING.items() <= requests[0].items()
    assert system["content"] == OFFICIAL_SYSTEM_MESSAGE and "Note: " not in user["content"]
    assert "passed 1" in text and "In 1 of 2 replies, official finds no valid code" in text


def test_a_providers_failure_is_ungraded_and_is_asked_again_on_resume(evaluate):
    replies = in_order(Refusal("busy", 500), WRONG, Refusal("beyond the context length"))
    status, text, _ = evaluate(replies, *THREE, "--retries", 0)
    assert status == 0 and [row.reward for row in rows()] == [None, 0, None] and "busy" in text
    _, text, requests = evaluate(references(TASKS), *THREE, "--resume")
    assert [row.reward for row in rows()] == [1, 0, 1] and len(requests) == 2


def test_a_run_in_which_nothing_is_graded_fails_and_blocks_no_later_one(evaluate, tmp_path):
    status, text, requests = evaluate(in_order(Refusal("wrong key", 401)), *THREE)
    assert (status, len(requests)) == (2, 1) and "wrong key" in text
    assert not list(tmp_path.iterdir())
    status, text, _ = evaluate(in_order(*[Refusal("beyond the context length")] * 3), *THREE)
    assert status == 1 and "nothing could be graded" in text
    assert evaluate(references(TASKS), *THREE, "--max-tokens", 9)[0] == 0


@pytest.mark.parametrize("method, paid", [("inspect", 0), ("submit", 1)])
def test_a_grader_fault_stops_the_asking_and_loses_no_reply(
    evaluate, grader, monkeypatch, method, paid
):
    (fault := Future()).set_exception(arraygym.GraderError("broken"))
    with monkeypatch.context() as patch:
        patch.setattr(grader, method, lambda *_: fault)
        status, text, requests = evaluate(references(TASKS), *THREE)
    assert (status, len(requests)) == (1, paid) and "broken" in text
    _, text, requests = evaluate(references(TASKS), *THREE, "--resume")
    assert len(requests) == 3 - paid and "passed 3" in text


def test_without_out_each_run_has_a_file_and_resume_takes_the_last(evaluate):
    for count in (2, 1):
        assert len(evaluate(references(TASKS), "numpy-tasks", "--limit", count)[2]) == count
    assert len(evaluate(references(TASKS), "numpy-tasks", "--limit", 3, "--resume")[2]) == 2
    assert [len(rows(f"numpy-tasks-m{end}.jsonl")) for end in ("", "-2")] == [2, 3]


def test_a_file_is_never_overwritten_or_mixed(evaluate, tmp_path):
    evaluate(references(TASKS), *THREE)
    (tmp_path / "notes").write_text("mine")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for options, words in [
        ([], "already holds replies"),
        (["--resume", "-m", "other"], "model is 'm' in it; 'other' in this run"),
        (["--resume", "--temperature", 0.5], "temperature is 0 in it; 0.5 in this run"),
        (["--resume", "--system-message", "Hi."], "system_message is '' in it"),
        (["--resume", "--insertion"], "another prompt"),
        (["--resume", "--limit", 2], "is not one that this run asks"),
        (["--out", "notes"], "would overwrite another file"),
        (["--out", "absent/out"], "there is no folder"),
        (["--extra-body", '{"n": 2}'], 'cannot set "n"'),
    ]:
        status, text, requests = evaluate(None, *THREE, *options)
        assert (status, requests) == (2, []) and words in text, text
    with sole_writer("out"):
        assert "another run" in evaluate(None, *THREE, "--resume")[1]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_resume_mends_a_torn_row_and_grades_again_what_was_graded_otherwise(evaluate, tmp_path):
    evaluate(references(TASKS), *THREE)
    whole = (out := tmp_path / "out").read_text()
    out.write_text(whole.replace('"cpu_seconds": 10.0', '"cpu_seconds": 3.0', 1)[:-50])
    _, text, requests = evaluate(references(TASKS), *THREE, "--resume")
    assert len(requests) == 1 and "graded again" in text and out.read_text() == whole


def test_a_draft_is_graded_again_once_the_run_shows_that_reasoning_is_open(evaluate):
    draft = Truncated(f"{TASKS[0].reference}\nThough perhaps it is")
    closed = [f"Let me see.</think>{task.reference}" for task in TASKS[1:]]
    _, text, _ = evaluate(in_order(draft, *closed), *THREE)
    assert [(row.reward, row.reasoning_open) for row in rows()] == [(0, True), *[(1, True)] * 2]
    assert "opens the model's reasoning" in text


def test_the_slim_install_is_told_what_it_lacks(ask, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    monkeypatch.delitem(sys.modules, "arraygym.cli.eval", raising=False)
    status, text, _ = ask(None, *THREE)
    assert status == 2 and "pip install openai" in text
