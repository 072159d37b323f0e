"""A seccomp filter of the test's own makes the kernel look as if it had no Landlock."""

import json
import subprocess
import sys

from support.problems import RIGHT, SCRIPT

WITHOUT_LANDLOCK = """
import sys
from arraygym.cli import main
from arraygym.sandbox.confine import kernel, syscalls as s
kernel.drop_privileges()
kernel.Filter(s._assemble([s._load(0), *s._one_of([444], s._ABSENT, s._ALLOW)])).load()
sys.exit(main(sys.argv[1:]))
"""


def run(*arguments):
    command = [sys.executable, "-c", WITHOUT_LANDLOCK, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def test_refuses_until_the_opt_in_is_given(problems, tmp_path):
    answers, out = tmp_path / "answers.jsonl", tmp_path / "out.jsonl"
    replies = [RIGHT, "while True: result = 0", "import os\nresult = os.kill(os.getpid(), 9)"]
    answers.write_text("\n".join(json.dumps({"task_id": SCRIPT, "completion": r}) for r in replies))
    command = ["grade", answers, "--ds1000", problems, "--out", out, "--cpu-seconds", 0.5]

    refused = run(*command)
    assert refused.returncode == 1 and not out.exists()
    assert "Landlock" in refused.stderr and "--allow-unconfined" in refused.stderr

    assert run(*command, "--allow-unconfined").returncode == 0
    rows = [json.loads(line) for line in out.read_text().splitlines()]
    assert [row["status"] for row in rows] == ["passed", "timeout", "runtime_error"]
    assert not any(row["confined"] for row in rows)


def test_doctor_names_the_cause():
    done = run("doctor")
    assert done.returncode == 1 and "none: the kernel or the container" in done.stdout
