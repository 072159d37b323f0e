"""Everything runs in this process and shares its graders: a new one of either costs seconds."""

import contextlib
import gzip
import importlib
import itertools
import json
import sys

import pytest
from support.model_server import model_server, read_traces
from support.problems import PROBLEMS, write_problems
from support.rollouts import roll_out

from arraygym.integrations.verifiers.environment import GradingConfig


@pytest.fixture(scope="package")
def grader():
    return GradingConfig().grader()


@pytest.fixture(scope="package")
def flawed(ds1000_file, tmp_path_factory):
    """Our own problems, whose flaws no repair will mend, and DS-1000's first two on Matplotlib."""
    with gzip.open(ds1000_file, "rt") as lines:
        live = [json.loads(line) for line in itertools.islice(lines, 511, 513)]
    return str(write_problems(tmp_path_factory.mktemp("flawed") / "rows.jsonl", PROBLEMS + live))


@pytest.fixture
def evaluate(tmp_path):
    """Runs an environment against `reply`. Returns the saved traces and their file."""
    runs = itertools.count()

    def run(taskset, reply, *, requests=None, rollouts=1, limit=None, at_once=128, **env):
        folder = tmp_path / f"run-{next(runs)}"
        with model_server(reply, requests) as url:
            roll_out({"taskset": taskset, **env}, url, folder, rollouts, limit, at_once)
        return read_traces(folder)

    return run


@pytest.fixture(scope="package")
def command():
    """Runs a command of verifiers from its own `main`, and returns the exit status."""

    def run(name, *arguments, cwd):
        module = importlib.import_module(f"verifiers.v1.cli.{name}")
        flags = [*arguments, "--no-rich"]
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(cwd)
            patch.setenv("MOCK_KEY", "unused")
            patch.setenv("VF_RUN_ID", "test")
            patch.setattr(sys, "argv", [name, *map(str, flags)])
            # These two would change the whole process.
            patch.setattr(module, "install_interrupt", lambda: None)
            patch.setattr(module, "setup_logging", lambda *_, **__: None)
            try:
                module.main()
            except SystemExit as stop:
                return stop.code
        return 0

    return run


@pytest.fixture
def grade(cli, capsys, monkeypatch, tmp_path):
    """`arraygym grade` on the environments' graders. Returns its summary and its rows."""

    def shared(arguments, **_):
        config = GradingConfig(protocol=arguments.protocol or "strict", ds1000=arguments.ds1000)
        return contextlib.nullcontext(config.grader())

    monkeypatch.setattr("arraygym.cli.grade.grader", shared)

    def run(file, *options):
        capsys.readouterr()
        out = tmp_path / "verdicts.jsonl"
        status, summary, errors = cli("grade", file, "--out", out, *options)
        assert status == 0, errors
        return summary, [json.loads(line) for line in out.read_text().splitlines()]

    return run
