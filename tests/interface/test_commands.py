"""The commands, with their flags, exit statuses, environment variables and output."""

import json
import os
import re
import subprocess
import sys

import pytest
from interface.documented import ID, LIMITS, RIGHT, TASKS
from support import without
from support.problems import BROKEN, SCRIPT

from arraygym.cli import main

GRADER = "workers protocol no-cache tasks ds1000 reasoning-open python allow-unconfined cpu-seconds"
GRADER += "".join(" " + name.replace("_", "-") for name in LIMITS)
FILTERS = "split limit seed category difficulty perturbation ids-file hold-out ds1000"
FLAGS = {
    "grade": f"out resume json suite id-field completion-field ray server {GRADER}",
    "serve": f"host port allow-host max-queue max-body-bytes {GRADER}",
    "check": f"mutants verbose {FILTERS}",
    "export": f"out with-reference gradable note insertion format protocol {FILTERS}",
    "show": "tasks note ds1000",
    "report": "out ids-out",
    "doctor": "help",
}
VERDICT_FIELDS = """task_id line reward status detail mistake category difficulty perturbation
origin prompt completion code protocol limits reasoning_open open_to_gaming confined backend
task_digest model sampling system_message finish_reason attempts strict_status plan versions
reward_version format""".split()


@pytest.mark.parametrize("command", FLAGS)
def test_flags(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    listed = re.findall(r"^  (?:-\w, )?--([\w-]+)", capsys.readouterr().out, re.M)
    assert set(FLAGS[command].split()) <= set(listed)


def test_grade_and_report(cli, problems, tmp_path):
    about = {"model": "m", "sampling": {"temperature": 0}, "system_message": "s"}
    about["finish_reason"] = "stop"
    pairs = [(ID, RIGHT), (ID, "result = 0"), (BROKEN, RIGHT)]
    answers, out, ids = (tmp_path / name for name in ("answers", "verdicts", "ids"))
    answers.write_text(json.dumps([{"task_id": i, "completion": c, **about} for i, c in pairs]))
    files = ["--tasks", TASKS, "--ds1000", problems, "--out", out]
    status, text, _ = cli("grade", answers, *files, "--json")
    assert status == 0
    assert {"score", "categories", "statuses", "suites", "warnings"} <= json.loads(text).keys()
    rows = [json.loads(line) for line in out.read_text().splitlines()]
    outcomes = [(row["reward"], row["status"]) for row in rows]
    assert outcomes == [(1, "passed"), (0, "wrong_result"), (None, "ungraded")]
    for row in rows:
        assert set(VERDICT_FIELDS) <= row.keys() and about.items() <= row.items()
        assert row["protocol"] == "strict"
    assert cli("report", out, "--out", tmp_path / "page.html", "--ids-out", ids)[0] == 0
    assert ids.read_text().split() == [ID]


def test_exit_statuses(cli, tmp_path):
    assert cli("check", TASKS)[0] == 0
    row = json.loads(TASKS.read_text().splitlines()[0]) | {"alternatives": ["result = 0"]}
    (flawed := tmp_path / "flawed.jsonl").write_text(json.dumps(row))
    assert cli("check", flawed)[0] == 1
    assert cli("show", "numpy/no-such-task")[0] == 2


def test_the_package_runs_as_a_command_and_finds_ds1000_by_its_variable(problems):
    command = [sys.executable, "-m", "arraygym", "show", SCRIPT]
    variables = os.environ | {"ARRAYGYM_DS1000": str(problems)}
    assert "multiply `a` by `k`" in subprocess.check_output(command, env=variables, text=True)


@pytest.mark.parametrize(
    "variable, folder", [("ARRAYGYM_CACHE", "."), ("XDG_CACHE_HOME", "arraygym")]
)
def test_the_variables_of_the_cache(variable, folder, cli, problems, tmp_path, monkeypatch):
    monkeypatch.delenv("ARRAYGYM_CACHE")
    monkeypatch.setenv(variable, str(tmp_path))
    assert cli("export", "ds1000", "--ds1000", problems, "--gradable", "--limit", 1)[0] == 0
    assert any((tmp_path / folder).iterdir())


def test_the_variable_that_allows_grading_unconfined(tmp_path):
    (answers := tmp_path / "answers").write_text(json.dumps({"task_id": ID, "completion": RIGHT}))
    arguments = ["-m", "arraygym", "grade", answers, "--tasks", TASKS]
    command = without.command("landlock,namespaces", *arguments)
    for variables, status in [({}, 1), ({"ARRAYGYM_ALLOW_UNCONFINED": "1"}, 0)]:
        done = subprocess.run(command, env=os.environ | variables, capture_output=True)
        assert done.returncode == status
