"""The environments and both trainer adapters, grading on one `arraygym serve`."""

import pickle
from pathlib import Path

import pytest
import verifiers.v1 as vf
from servers import serving
from support.model_server import calling, in_turn, reward, said

import arraygym
from arraygym.grading.local_pool import LocalPool
from arraygym.integrations.trl import Reward, dataset
from arraygym.integrations.verifiers.environment import GradingConfig
from arraygym.integrations.verl import compute_score

TOKEN = "a-canary-token"
FILE = str(Path(__file__).parents[2] / "examples" / "own_tasks.jsonl")
(TASK,) = arraygym.load(FILE, ids=["mine/row-means"])


@pytest.fixture(scope="module")
def running():
    with serving("--workers", 1, "--tasks", FILE, "--cpu-seconds", 7, token=TOKEN) as server:
        yield server


@pytest.fixture
def url(running, monkeypatch):
    monkeypatch.setenv("ARRAYGYM_TOKEN", TOKEN)
    monkeypatch.setattr(LocalPool, "submit", lambda *_: pytest.fail("a local worker was asked"))
    return running.url


def test_a_rollout_with_a_call_and_a_repair_leaves_the_token_nowhere(url, evaluate, tmp_path):
    reply = in_turn(calling({"code": "a.shape"}), "result = a.sum()", TASK.reference)
    taskset = {"id": "custom-tasks", "suite": FILE, "ids": [TASK.id]}
    taskset["task"] = {"server": f"{url},{url}/"}
    (trace,), _ = evaluate(taskset, reply, attempts=2, max_tool_calls=2)
    assert (reward(trace), said(trace, "tool")) == (1, ["(2, 2)"])
    assert "its answer was a scalar" in said(trace, "user")[1]
    saved = "".join(path.read_text() for path in tmp_path.rglob("*") if path.is_file())
    config = vf.resolve_env_config({"taskset": taskset}).model_dump_json()
    assert url in config and TOKEN not in saved + config


def test_trl(url):
    (row,) = dataset(FILE, ids=[TASK.id], server=url)
    saved = pickle.dumps(Reward(server=[url]))
    assert TOKEN.encode() not in saved
    replies = [TASK.reference, "result = 0"]
    assert pickle.loads(saved)(completions=replies, task_id=[row["task_id"]] * 2) == [1, 0]


def test_verl(url):
    batch = {"solution_strs": [TASK.reference, "result = 0"], "ground_truths": [TASK.id] * 2}
    assert [one["score"] for one in compute_score(**batch, server=url, cpu_seconds=7)] == [1, 0]


@pytest.mark.parametrize("option", [{"protocol": "official"}, {"cpu_seconds": 3}, {"python": "x"}])
def test_an_option_that_the_server_would_override_is_refused(url, option):
    with pytest.raises(arraygym.InputError, match=f"^{next(iter(option))} "):
        GradingConfig(server=[url], **option).grader()


def test_a_password_in_a_url_is_refused_before_the_config_is_saved():
    with pytest.raises(ValueError, match="ARRAYGYM_TOKEN"):
        GradingConfig(server="http://me:secret@127.0.0.1:1")
