"""Each environment as a user gets it, with no option for the harness or the runtime."""

import itertools
import json
import logging

import pytest
import verifiers.v1 as vf
from support.model_server import model_server, read_traces, references, reward, said
from support.problems import BROKEN, SCRIPT
from support.rollouts import roll_out

import arraygym
from arraygym.core.verdict import STATUSES
from arraygym.files.plans import Plan

WRONG = "```python\nresult = 'wrong'\n```"
SAMPLES = {
    "sklearn-tasks": ["sklearn/roc-auc", "sklearn/ridge-strengths"],
    "numpy-tasks": ["numpy/rebase-series", "numpy/box-overlap-scores-semantic"],
    "pandas-tasks": ["pandas/merge-on-a-key", "pandas/requests-web-shop-4"],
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
            taskset = {"id": name, "ids": SAMPLES[name], "task": {"ds1000": file and str(file)}}
            folder = tmp_path_factory.mktemp(name)
            with model_server(lambda messages: replies[messages[0]["content"]].pop()) as url:
                roll_out({"taskset": taskset}, url, folder, rollouts=2)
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
        lines = [line.strip() for line in task.program.solutions.reference.splitlines()]
        secrets = [line for line in lines if len(line) > 12 and line not in task.prompt]
        assert secrets
        assert not [line for line in secrets if json.dumps(line)[1:-1] in json.dumps(trace)]
        # A verdict's detail can quote hidden values, and these are where it would go.
        assert (list(trace["info"]), trace["errors"]) == (["arraygym"], [])
        assert trace["info"]["arraygym"].keys() == vars(Plan()).keys()


def test_replay_scores_a_saved_run_anew(finished_run, command, ds1000_file, tmp_path):
    _, traces, file = finished_run("ds1000-numpy")
    episodes = [json.loads(line) for line in file.read_text().splitlines()]
    for episode in episodes:
        episode["traces"][0]["rewards"]["correct"]["score"] = 0.5
    source = tmp_path / "source"
    (source / "configs" / "resolved").mkdir(parents=True)
    taskset = {"id": "ds1000-numpy", "task": {"ds1000": str(ds1000_file)}}
    for name in ("eval.json", "run.json"):  # As the runners of 0.4.0 and of later versions name it.
        (source / "configs" / "resolved" / name).write_text(
            json.dumps({"env": {"taskset": taskset}})
        )
    (source / file.name).write_text("".join(json.dumps(episode) + "\n" for episode in episodes))
    assert command("replay", source, cwd=tmp_path) == 0
    replayed, _ = read_traces(tmp_path / "outputs")
    assert {t["id"]: (reward(t), t["metrics"]) for t in replayed} == {
        t["id"]: (reward(t), t["metrics"]) for t in traces
    }


def test_validate_passes(command, tmp_path):
    options = ["-n", 3, "--runtime.type", "subprocess"]
    assert command("validate", "sklearn-tasks", *options, cwd=tmp_path) == 0
    (file,) = tmp_path.rglob("results.jsonl")
    assert [json.loads(line)["reason"] for line in file.read_text().splitlines()] == ["valid"] * 3


def test_the_endless_split_with_two_attempts(evaluate, caplog):
    stream = arraygym.load("numpy-tasks", split="train", seed=5, difficulties=[2])
    tasks = list(itertools.islice(stream, 4))
    right = references(tasks)
    taskset = {"id": "numpy-tasks", "split": "train", "seed": 5, "difficulties": [2]}
    traces, _ = evaluate(
        taskset, lambda said: right(said) if said[1:] else WRONG, limit=4, attempts=2
    )
    assert {t["task"]["key"]: (reward(t), t["metrics"]["attempts"]) for t in traces} == {
        task.id: (1, 2) for task in tasks
    }
    assert "on 4 variants of numpy-tasks" in caplog.text


def test_the_bash_harness_on_this_machine_is_refused():
    config = {"taskset": {"id": "numpy-tasks"}, "agent": {"harness": {"id": "bash"}}}
    with pytest.raises(ValueError, match="could read the answers"):
        vf.resolve_env_config(config)


@pytest.mark.parametrize("dashboard", [False, True])
def test_what_is_left_out_reaches_the_terminal(flawed, monkeypatch, capsys, dashboard):
    logger = logging.getLogger("arraygym")
    monkeypatch.setattr(logger, "propagate", False)
    monkeypatch.setattr(logger, "handlers", [])
    if dashboard:  # This is what verifiers' `setup_logging` does to other loggers.
        monkeypatch.setattr(logging, "lastResort", None)
    config = vf.taskset_config_type("ds1000-numpy")(
        id="ds1000-numpy", ids=[SCRIPT, BROKEN], task={"ds1000": flawed}
    )
    assert [task.key for task in vf.load_taskset(config)] == [SCRIPT]
    (line,) = capsys.readouterr().err.splitlines()
    assert "Kept 1 of the 2 tasks" in line and "1 (its reference fails" in line
