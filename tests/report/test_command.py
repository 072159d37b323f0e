import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import arraygym
from arraygym.cli import main
from arraygym.report.names import run_names, run_order, steps

DEMO = Path(__file__).resolve().parents[2] / "examples" / "report_demo.py"


@pytest.mark.parametrize(
    "paths, names",
    [
        (["runs/gpt-3.5.jsonl.gz", "b.json", "-"], ["gpt-3.5", "b", "standard input"]),
        (["x/out/v.jsonl", "y/out/v.jsonl", "z/w.jsonl"], ["x/out/v", "y/out/v", "w"]),
        (["v.jsonl", "v.jsonl.gz"], ["v.jsonl", "v.jsonl.gz"]),
        (["v.jsonl", "./v.jsonl"], ["v", "v (2)"]),
    ],
)
def test_runs_are_named_by_file(paths, names):
    assert run_names(paths) == names


@pytest.mark.parametrize(
    "given, ordered, found",
    [
        (
            "v2-100 v2-1000 v2-200 v2-0 v2-50",
            "v2-0 v2-50 v2-100 v2-200 v2-1000",
            [0, 50, 100, 200, 1000],
        ),
        ("e0.5 e1.25 e1.5 e1 e10", "e0.5 e1 e1.25 e1.5 e10", [0.5, 1, 1.25, 1.5, 10]),
        ("base s10 s100 s20 final", "base s10 s20 s100 final", [None, 10, 20, 100, None]),
        ("e2-s1 e1-s2 e1-s1 e2-s2 e1-s3", "e1-s1 e1-s2 e1-s3 e2-s1 e2-s2", None),
        ("s1000 s200", "s200 s1000", [200, 1000]),
        ("tuned base", "tuned base", None),
    ],
)
def test_checkpoints_are_put_in_order(given, ordered, found):
    names = [given.split()[position] for position in run_order(given.split())]
    assert (names, steps(names)) == (ordered.split(), found)


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("v.jsonl --out ./v.jsonl", "--out ./v.jsonl would overwrite the input v.jsonl"),
        ("v.jsonl --out r.html --ids-out v.jsonl", "--ids-out v.jsonl would overwrite the input"),
        ("v.jsonl --out r.html --ids-out ./r.html", "--out and --ids-out both name r.html"),
        ("v.jsonl --out r.html --ids-out no/ids", "--ids-out no/ids: there is no folder no"),
        ("v.jsonl missing.jsonl --out r.html", "missing.jsonl: No such file"),
        ("v.jsonl empty.jsonl --out r.html", "empty.jsonl holds no verdicts"),
        ("answers.jsonl --out r.html", "answers.jsonl:1: not a verdict row"),
    ],
)
def test_bad_input_is_named_and_changes_no_file(rows, save, capsys, arguments, message):
    save("v.jsonl", rows("numpy/a", "10"))
    save("empty.jsonl", [])
    save("answers.jsonl", [{"task_id": "numpy/a", "completion": "result = 1"}])
    Path("r.html").write_text("an earlier report")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert main(["report", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    "outcomes, reason", [("1-", "no task has two graded samples"), ("11", "both passing and")]
)
def test_no_ids_to_export_is_an_error_after_the_page(rows, save, capsys, outcomes, reason):
    verdicts = save("v.jsonl", rows("numpy/a", outcomes))
    assert main(["report", verdicts, "--out", "r.html", "--ids-out", "ids.txt"]) == 2
    assert reason in capsys.readouterr().err
    assert sorted(os.listdir()) == ["r.html", "v.jsonl"]


def test_exported_ids_filter_export_and_the_environments(report, rows):
    from numpy_tasks.taskset import NumpyTasksConfig, NumpyTasksTaskset

    tasks = arraygym.load("numpy-tasks", perturbations=["Semantic"], categories=["dates"])
    fixed, always, never, other = tasks[:4]
    drawn = f"{other.origin}@7"
    outcomes = {fixed.id: "10", always.id: "11", never.id: "00", drawn: "01", "ds1000/300": "01"}
    verdicts = [row for task_id, found in outcomes.items() for row in rows(task_id, found)]
    report(verdicts, options=["--ids-out", "ids.txt"])
    assert Path("ids.txt").read_text() == f"{fixed.id}\n{drawn}\nds1000/300\n"

    def exported(*options):
        assert main(["export", "numpy-tasks", "--ids-file", "ids.txt", "--out", "t", *options]) == 0
        return [json.loads(line)["task_id"] for line in Path("t").read_text().splitlines()]

    assert exported() == [fixed.id, drawn]
    variants = exported("--split", "train", "--limit", "6")
    assert {task_id.partition("@")[0] for task_id in variants} == {fixed.origin, other.origin}
    taskset = NumpyTasksTaskset(NumpyTasksConfig(ids_file="ids.txt"))
    assert [task.key for task in taskset.load()] == [fixed.id, drawn]


def test_a_prompt_is_stored_once(report, rows):
    run = rows("numpy/a", "10" * 20, prompt="A long question.")
    report(run, run)
    assert Path("report.html").read_text().count("A long question.") == 1


@pytest.mark.slow
def test_the_demo_grades_real_tasks_and_its_page_is_reproducible():
    command = [sys.executable, DEMO, "demo", "--problems", "1", "--samples", "4"]
    subprocess.run(command, check=True, env={**os.environ, "PYTHONHASHSEED": "1"})
    page = Path("demo/report.html").read_text()
    assert "answers the original question" in page
    assert "ds1000/" not in page
    files = ["demo/simulated-memoriser.jsonl", "demo/simulated-generalist.jsonl"]
    assert main(["report", *files, "--out", "again.html"]) == 0
    assert Path("again.html").read_text() == page
