"""The tutorial's files and commands, taken from the page and run in order."""

import collections
import importlib.util
import itertools
import re
import shlex
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from support.model_server import model_server

import arraygym

PAGE = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text()
FILES = dict(re.findall(r"Save this as `(\S+)`:\n\n```\w+\n(.*?)^```$", PAGE, re.S | re.M))
*COMMANDS, TRAINING = [
    step.partition("\n")[::2]
    for block in re.findall(r"^```console\n(.*?)^```$", PAGE, re.S | re.M)
    for step in re.split(r"^\$ ", block, flags=re.M)[1:]
]
URL = "http://127.0.0.1:8000/v1"
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def shows(shown, text):
    """Whether `text` is what the page shows, where `...` stands for anything."""
    parts = [re.escape(part.strip()) for part in shown.split("...")]
    return re.fullmatch(".*".join(parts), text.strip(), re.S)


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=300)
    return done.returncode, done.stdout, done.stderr


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


@pytest.fixture
def scripted(monkeypatch):
    """A model that sometimes gives the reference, and less often at a higher level."""
    stream = arraygym.load("numpy-tasks", split="train")
    tasks = [*arraygym.load("numpy-tasks")[:12], *(next(stream) for _ in range(8))]
    known = {task.prompt: task for task in tasks}
    turns = collections.defaultdict(itertools.count)

    def reply(messages):
        prompt = messages[0]["content"]
        turn = 1 + next(turns[prompt])
        if late := re.search(r"took over (\d) days", prompt):
            return f"result = (days {'>' if turn % 2 else '>='} {late[1]}).sum(axis=1)"
        task = known.get(prompt)
        right = task and (turn + zlib.crc32(task.id.encode())) % 4 >= task.difficulty
        return task.reference if right else "result = 0"

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with model_server(reply) as url:
        yield url


def test_each_command_prints_what_the_page_shows(cli, scripted):
    assert len(COMMANDS) + 1 == PAGE.count("\n$ ")
    for command, shown in COMMANDS:
        program, *arguments = shlex.split(command.replace(URL, scripted))
        status, text, errors = {"arraygym": cli, "python": python}[program](*arguments)
        assert status == 0 and shows(shown, text), f"$ {command}\n{text}{errors}"
    assert "numpy/" in Path("report.html").read_text()


@pytest.mark.slow
@pytest.mark.skipif(not importlib.util.find_spec("trl"), reason="needs trl and torch")
def test_the_training_step_runs_on_a_tiny_model():
    from integrations.trl_run import tiny

    for part in tiny().values():
        part.save_pretrained("tiny")
    command, shown = TRAINING
    status, text, errors = python(*shlex.split(command.replace(MODEL, "tiny"))[1:])
    assert status == 0 and shows(shown, text), text + errors
    assert Path(re.search(r"saved in `(\S+)`", PAGE)[1], "model.safetensors").exists()
