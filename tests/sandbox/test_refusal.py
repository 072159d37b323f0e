"""Which back end a kernel gets, and what happens where it allows none."""

import json
import socket
import subprocess

import pytest
from support import without
from support.problems import RIGHT, SCRIPT


def run(lacking, *arguments):
    line = without.command(lacking, "-m", "arraygym", *arguments)
    return subprocess.run(line, capture_output=True, text=True)


@pytest.fixture
def grading(problems, tmp_path):
    """The arguments that grade a right answer, an endless one, and two that try a canary."""
    answers, canary = tmp_path / "answers.jsonl", tmp_path / "canary"
    canary.touch()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        replies = [
            RIGHT,
            "while True: result = 0",
            f"open({str(canary)!r}).close()\n{RIGHT}",
            f"import socket\nsocket.create_connection({listener.getsockname()}).close()\n{RIGHT}",
        ]
        answers.write_text(
            "\n".join(json.dumps({"task_id": SCRIPT, "completion": r}) for r in replies)
        )
        yield [
            "grade",
            answers,
            "--ds1000",
            problems,
            "--out",
            tmp_path / "out",
            "--cpu-seconds",
            0.3,
        ]


def outcome(folder):
    rows = [json.loads(line) for line in (folder / "out").read_text().splitlines()]
    return [row["status"] for row in rows], rows[0]["backend"], rows[0]["confined"]


@pytest.mark.parametrize("lacking", ["landlock", "landlock,capabilities"])
def test_namespaces_stand_in_for_landlock(lacking, grading, tmp_path):
    done = run(lacking, *grading)
    assert done.returncode == 0, done.stderr
    statuses = ["passed", "timeout", "runtime_error", "runtime_error"]
    assert outcome(tmp_path) == (statuses, "namespaces", True)


def test_with_neither_it_refuses_and_the_opt_in_keeps_seccomp(grading, tmp_path):
    refused = run("landlock,namespaces", *grading)
    assert refused.returncode == 1 and not (tmp_path / "out").exists()
    assert all(word in refused.stderr for word in ("Landlock", "unshare", "--allow-unconfined"))

    assert run("landlock,namespaces", *grading, "--allow-unconfined").returncode == 0
    statuses = ["passed", "timeout", "passed", "runtime_error"]
    assert outcome(tmp_path) == (statuses, "seccomp only", False)


def test_doctor_names_the_cause():
    done = run("landlock,namespaces", "doctor")
    assert done.returncode == 1 and "seccomp only, by opt-in: landlock: " in done.stdout
