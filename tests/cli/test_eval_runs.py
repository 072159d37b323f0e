"""`arraygym eval` as a process of its own, through rate limits, signals and a lost server."""

import gzip
import itertools
import json
import signal
import subprocess
import sys
import threading
from collections import Counter
from pathlib import Path

import pytest
from servers import serving
from support.model_server import Refusal, model_server, references
from support.processes import until

import arraygym
from arraygym.files.verdicts import read_verdicts

TASKS = arraygym.load("numpy-tasks")[:6]
SIX = ["numpy-tasks", "--limit", 6, "--concurrency", 2, "--workers", 1]


def start(url, folder, *options):
    command = [sys.executable, "-m", "arraygym", "eval", "-m", "m", "--base-url", url]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*command, *map(str, options)], cwd=folder, **pipes)


class Model:
    """It refuses the first request, answers two, and holds the others until `go` is set."""

    def __init__(self):
        self.go, self.held, self.paid = threading.Event(), [], Counter()
        self._numbers = itertools.count()

    def __call__(self, messages):
        if not (number := next(self._numbers)):
            raise Refusal("slow down", 429, Retry_After="1")
        self.paid[messages[0]["content"]] += 1
        if number > 2:
            self.held.append(number)
            self.go.wait(60)
        return references(TASKS)(messages)


def interrupt(run, number):
    run.send_signal(number)
    assert any("Interrupt again" in line for line in run.stderr)


@pytest.mark.parametrize(
    "number", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.slow)]
)
def test_through_a_rate_limit_and_an_interruption_no_reply_is_asked_for_twice(tmp_path, number):
    with model_server(model := Model()) as url:
        with start(url, tmp_path, *SIX) as run:
            until(lambda: len(model.held) == 2)
            interrupt(run, number)
            model.go.set()
            assert "stopped after 4 of 6 replies" in run.stderr.read() and run.wait() == 130
        summary, _ = start(url, tmp_path, *SIX, "--resume").communicate()
    assert "passed 6" in summary and list(model.paid.values()) == [1] * 6
    (file,) = tmp_path.iterdir()
    assert [row.task_id for row in read_verdicts(file)] == [task.id for task in TASKS]


@pytest.mark.slow
@pytest.mark.parametrize("killed", [True, False])
def test_a_kill_or_a_second_interruption_keeps_every_reply_that_arrived(tmp_path, killed):
    options = [*SIX, "--out", "out.jsonl.gz"]
    with model_server(model := Model()) as url:
        with start(url, tmp_path, *options) as run:
            until(lambda: len(model.held) == 2)
            if killed:
                run.kill()
            else:
                interrupt(run, signal.SIGINT)
                run.send_signal(signal.SIGINT)
            assert run.wait(30)
        rows = read_verdicts(tmp_path / "out.jsonl.gz")
        saved = [row.prompt for row in rows if row.completion]
        model.go.set()
        summary, _ = start(url, tmp_path, *options, "--resume").communicate()
    assert "passed 6" in summary and [model.paid[prompt] for prompt in saved] == [1, 1]


@pytest.mark.slow
def test_a_server_that_is_lost_costs_no_reply(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("arraygym.cli.servers._RETRY_SECONDS", 0.5)
    file = Path(__file__).parents[2] / "examples" / "own_tasks.jsonl"
    right, requests = references(arraygym.load(file)), []

    def reply(messages):
        if len(requests) == 2:
            server.process.kill()
            server.process.wait()
        return right(messages)

    with serving("--workers", 1, "--tasks", file) as server, model_server(reply, requests) as url:
        command = ["eval", file, "-m", "m", "--base-url", url, "--out", tmp_path / "out"]
        command += ["--concurrency", 1]
        status, _, errors = cli(*command, "--server", server.url)
        assert status == 1 and "stopped after 2 of 3 replies" in errors
        assert cli(*command, "--server", server.url, "--resume")[0] == 1 and len(requests) == 2
        assert "passed 3" in cli(*command, "--resume")[1] and len(requests) == 3


@pytest.mark.slow
def test_a_replay_of_gpt_4_scores_as_its_saved_answers_do(cli, shared, ds1000_file, tmp_path):
    """The count depends on the installed libraries, and `official` is unseeded."""
    saved = shared / "ds1000" / "answers" / "gpt-4-0613.jsonl.gz"
    with gzip.open(saved, "rt") as lines:
        answers = {f"ds1000/{row['id']}": row["code"][0] for row in map(json.loads, lines)}
    tasks = arraygym.load("ds1000-numpy", ds1000=ds1000_file)
    replies = {task.prompt: answers[task.id] for task in tasks}
    options = ["--protocol", "official", "--ds1000", ds1000_file, "--json"]
    graded = json.loads(cli("grade", saved, "--suite", "ds1000-numpy", *options)[1])["score"]
    with model_server(lambda messages: replies[messages[-1]["content"]]) as url:
        options += ["-m", "gpt-4-0613", "--base-url", url, "--out", tmp_path / "out"]
        asked = json.loads(cli("eval", "ds1000-numpy", *options)[1])["score"]
    assert asked["answers"] == graded["answers"] > 200
    assert abs(asked["passed"] - graded["passed"]) <= 1
