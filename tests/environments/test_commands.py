"""The commands of verifiers, as a user runs them: with no harness or runtime flag."""

import itertools
import json
import shutil
import subprocess
import sys

import pytest
from support.model_server import (
    model_server,
    read_traces,
    references,
    reward,
    said,
    vf_command,
    vf_eval,
)

import arraygym
from arraygym.core.verdict import STATUSES

WRONG = "```python\nresult = 'wrong'\n```"
SAMPLES = {
    "sklearn-tasks": ["sklearn/roc-auc", "sklearn/ridge-strengths"],
    "numpy-tasks": ["numpy/rebase-series", "numpy/box-overlap-scores-semantic"],
    "ds1000-numpy": ["ds1000/300", "ds1000/313"],
    "ds1000": ["ds1000/0", "ds1000/300", "ds1000/711"],
}


@pytest.fixture(scope="module")
def finished_run(request, tmp_path_factory):
    """Each environment's run, made once: every task is answered rightly once and wrongly once."""
    runs = {}

    def run(name):
        if name not in runs:
            file = request.getfixturevalue("ds1000_file") if "ds1000" in name else None
            tasks = arraygym.load(name, ids=SAMPLES[name], ds1000=file, note=True)
            replies = {task.prompt: [task.reference, WRONG] for task in tasks}
            options = ["-r", 2, "--env.taskset.ids", *SAMPLES[name]]
            options += ["--env.taskset.task.ds1000", file] if file else []
            folder = tmp_path_factory.mktemp(name)
            with model_server(lambda messages: replies[messages[0]["content"]].pop()) as url:
                done = vf_eval(name, url, *options, cwd=folder)
            assert done.returncode == 0, done.stderr
            runs[name] = {task.id: task for task in tasks}, *read_traces(folder)
        return runs[name]

    return run


@pytest.mark.parametrize("name", SAMPLES)
def test_references_earn_1_and_wrong_answers_0(finished_run, name):
    tasks, traces, _ = finished_run(name)
    outcomes = [(t["task"]["key"], said(t, "assistant") == [WRONG], reward(t)) for t in traces]
    assert sorted(outcomes) == sorted(
        (task_id, wrong, float(not wrong)) for task_id in SAMPLES[name] for wrong in (False, True)
    )
    for trace in traces:
        assert trace["ok"]
        assert list(trace["rewards"]) == ["correct"]
        assert trace["metrics"]["passed"] == reward(trace)
        assert sum(trace["metrics"][status] for status in STATUSES) == 1
        assert said(trace, "user") == [tasks[trace["task"]["key"]].prompt]
        assert trace["agent"]["config"]["harness"]["id"] == name
        assert trace["agent"]["config"]["runtime"]["type"] == "subprocess"


@pytest.mark.parametrize("name", SAMPLES)
def test_traces_hold_no_answer(finished_run, name):
    tasks, traces, _ = finished_run(name)
    for trace in (trace for trace in traces if not reward(trace)):
        task = tasks[trace["task"]["key"]]
        lines = [line.strip() for line in task.program.reference.splitlines()]
        secrets = [line for line in lines if len(line) > 12 and line not in task.prompt]
        assert secrets
        assert not [line for line in secrets if json.dumps(line)[1:-1] in json.dumps(trace)]
        # A verdict's detail can quote hidden values, and these are where it would go.
        assert (trace["info"], trace["errors"]) == ({}, [])


def test_replay_scores_a_saved_run_anew(finished_run, tmp_path):
    _, traces, file = finished_run("ds1000-numpy")
    episodes = [json.loads(line) for line in file.read_text().splitlines()]
    for episode in episodes:
        episode["traces"][0]["rewards"]["correct"]["score"] = 0.5
    source = shutil.copytree(file.parent, tmp_path / "source")
    (source / file.name).write_text("".join(json.dumps(episode) + "\n" for episode in episodes))
    done = vf_command("vf-replay", source, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    replayed, _ = read_traces(tmp_path / "outputs")
    assert {t["id"]: (reward(t), t["metrics"]) for t in replayed} == {
        t["id"]: (reward(t), t["metrics"]) for t in traces
    }


def test_validate_passes(tmp_path):
    done = vf_command(
        "vf-validate", "sklearn-tasks", "-n", 3, "--runtime.type", "subprocess", cwd=tmp_path
    )
    assert done.returncode == 0, done.stderr
    (file,) = tmp_path.rglob("results.jsonl")
    assert [json.loads(line)["reason"] for line in file.read_text().splitlines()] == ["valid"] * 3


def test_the_endless_split_with_two_attempts(tmp_path):
    stream = arraygym.load("numpy-tasks", split="train", seed=5, difficulties=[2])
    tasks = list(itertools.islice(stream, 4))
    right = references(tasks)
    options = "-n 4 --env.attempts 2 --env.taskset.split train --env.taskset.seed 5".split()
    with model_server(lambda messages: right(messages) if messages[1:] else WRONG) as url:
        done = vf_eval("numpy-tasks", url, *options, "--env.taskset.difficulties", 2, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    traces, _ = read_traces(tmp_path)
    assert {t["task"]["key"]: (reward(t), t["metrics"]["attempts"]) for t in traces} == {
        task.id: (1, 2) for task in tasks
    }


def test_the_bash_harness_on_this_machine_is_refused(tmp_path):
    asked = []
    with model_server(asked.append) as url:
        done = vf_eval("numpy-tasks", url, "-n", 1, "--env.agent.harness.id", "bash", cwd=tmp_path)
    assert done.returncode != 0
    assert "could read the answers" in " ".join(done.stderr.replace("│", " ").split())
    assert "Traceback" not in done.stderr
    assert not asked


def test_left_out_problems_are_named_with_and_without_the_dashboard(ds1000_file):
    """`vf-eval` sets up its logging in these two ways, and then lists the tasks."""
    script = """if True:
        import sys
        import verifiers.v1 as vf
        from verifiers.v1.utils.logging import setup_logging

        config = vf.taskset_config_type("ds1000-numpy")(
            id="ds1000-numpy", ids=["ds1000/300", "ds1000/475"], task={"ds1000": sys.argv[1]}
        )
        for console in (True, False):
            setup_logging(console=console)
            print([task.key for task in vf.load_taskset(config)], flush=True)
    """
    output = subprocess.check_output(
        [sys.executable, "-c", script, ds1000_file], stderr=subprocess.STDOUT, text=True
    )
    lines = [line for line in output.splitlines() if "ds1000/" in line or "Left out" in line]
    assert lines[1::2] == ["['ds1000/300']"] * 2
    for line in lines[::2]:
        assert "Kept 1 of the 2 tasks" in line and "1 (its reference fails" in line
