"""A task file and an installed suite, through the commands, from a folder outside the checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from support.model_server import model_server, read_traces, reward
from support.rollouts import roll_out_apart

CLASSES = """\
import numpy as np
from arraygym import task

@task(category="sums")
class RunningTotal:
    def ask():
        return "Give the running total of `a`."

    def example():
        a = np.array([1, 2, 3])
        return a

    def cases(rng):
        yield rng.integers(-9, 9, 7)

    def reference(a):
        return a.cumsum()
"""
POINTS = """\
[arraygym.suites]
acme = acme_suite.classes
acme-rows = acme_suite:rows
broken = acme_suite:absent
"""


@pytest.fixture
def package(tmp_path, monkeypatch, rows):
    """Laid out as an installer leaves it."""
    site = tmp_path / "site"
    for name, text in {
        "acme_suite/__init__.py": f"def rows():\n    return {rows[:1]!r}\n",
        "acme_suite/classes.py": CLASSES,
        "acme_suite-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: acme-suite\nVersion: 1\n",
        "acme_suite-1.dist-info/entry_points.txt": POINTS,
    }.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text)
    monkeypatch.setenv("PYTHONPATH", f"{site}{os.pathsep}{os.environ.get('PYTHONPATH', '')}")


def command(folder, *arguments):
    line = [sys.executable, "-m", "arraygym", *map(str, arguments)]
    return subprocess.run(line, cwd=folder, capture_output=True, text=True)


def whole_route(folder, suite, count, *grade_options):
    assert f"{count} of {count} tasks pass" in command(folder, "check", suite).stdout
    exported = command(folder, "export", suite, "--with-reference").stdout.splitlines()
    replies = {row["prompt"]: [row["reference"], "result = 0"] for row in map(json.loads, exported)}
    with model_server(lambda messages: replies[messages[0]["content"]].pop()) as url:
        config = {"taskset": {"id": "custom-tasks", "suite": suite}}
        done = roll_out_apart(config, url, cwd=folder, rollouts=2)
    assert done.returncode == 0, done.stderr
    traces, file = read_traces(folder / "outputs")
    assert sorted(map(reward, traces)) == [0] * count + [1] * count
    graded = command(folder, "grade", file, "--out", "verdicts.jsonl", *grade_options)
    assert f"passed {count}" in graded.stdout, graded.stderr
    page = command(folder, "report", "verdicts.jsonl", "--out", "page.html")
    assert f"{2 * count} of {2 * count} answers" in page.stdout


@pytest.mark.slow
def test_a_task_file(example, tmp_path):
    shutil.copy(example, tmp_path / "mine.jsonl")
    whole_route(tmp_path, "mine.jsonl", 3, "--tasks", "mine.jsonl")


@pytest.mark.slow
def test_an_installed_suite(package, tmp_path):
    whole_route(tmp_path, "acme", 1)
    assert "mean of each row" in command(tmp_path, "show", "mine/row-means").stdout
    assert "the suite broken (acme_suite:absent)" in command(tmp_path, "check", "broken").stderr
    assert 'Did you mean "acme"' in command(tmp_path, "check", "acne").stderr
