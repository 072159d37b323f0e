"""`arraygym serve`: its routes, its metrics, and the clients that take its URL."""

import http.client
import inspect
import json

import pytest
from interface.documented import ID, RIGHT, TASKS
from servers import serving

import arraygym
from arraygym.integrations.trl import Reward, dataset
from arraygym.integrations.verl import compute_score

TOKEN = "a-token-for-tests"
ANSWERS = {"answers": [{"task_id": ID, "completion": RIGHT}]}
TEXT = "task_id text error detail"
METRICS = """verdicts_total{status= requests_total{ row_seconds queued preparing abandoned_total
workers max_queue""".split()


@pytest.fixture(scope="module")
def url():
    with serving("--workers", 1, "--tasks", TASKS, token=TOKEN) as running:
        yield running.url


def ask(url, path, body=None, headers=None):
    usual = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=120)
    try:
        method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, path, text, usual | (headers or {}))
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def reply(url, path, body=None):
    status, text = ask(url, path, body)
    assert status == 200, text
    return json.loads(text)


@pytest.mark.parametrize(
    "path, body, key, fields",
    [
        ("/grade", ANSWERS, "verdicts", "task_id reward status detail mistake code error"),
        ("/feedback", ANSWERS, "results", TEXT),
        ("/run", {"calls": [{"task_id": ID, "code": "a"}]}, "results", TEXT),
        ("/inspect", {"tasks": [{"task_id": ID}]}, "results", "cases literal_passes detail"),
    ],
)
def test_routes_of_rows(url, path, body, key, fields):
    (row,) = reply(url, path, body)[key]
    assert set(fields.split()) <= row.keys()
    assert (row["task_id"], row["error"]) == (ID, None)


def test_other_routes(url):
    assert "queued" in reply(url, "/prepare", {"task_ids": [ID]})
    scored = reply(
        url, "/get_reward", {"query": [f"Q\n{RIGHT}"], "prompts": ["Q\n"], "labels": [ID]}
    )
    assert {"rewards", "scores", "extra_logs"} <= scored.keys()
    assert "/grade" in reply(url, "/openapi.json")["paths"]
    assert ask(url, "/docs")[0] == 200
    assert ask(url, "/health", headers={"Authorization": ""})[0] == 200
    assert reply(url, "/setup")["fingerprint"]
    reply(url, "/grade", ANSWERS)
    metrics = ask(url, "/metrics")[1]
    assert [name for name in METRICS if f"\narraygym_{name}" not in metrics] == []


def test_a_bad_row_fails_alone_and_rows_can_be_streamed(url):
    body = {"answers": [{"task_id": "saved/unknown", "completion": ""}, *ANSWERS["answers"]]}
    _, text = ask(url, "/grade", body, {"Accept": "application/x-ndjson"})
    rows = [json.loads(line) for line in text.splitlines() if line]
    found = {row["index"]: (row["status"], row["reward"], row["error"]) for row in rows}
    assert found == {0: ("ungraded", None, "input"), 1: ("passed", 1, None)}


@pytest.mark.parametrize(
    "status, body, headers",
    [
        (400, ANSWERS, {"Host": "other.test"}),
        (401, ANSWERS, {"Authorization": "Bearer wrong"}),
        (403, ANSWERS, {"Origin": "http://other.test"}),
        (409, ANSWERS, {"Arraygym-Fingerprint": "other"}),
        (415, ANSWERS, {"Content-Type": "text/plain"}),
        (422, {}, {}),
    ],
)
def test_refusals(url, status, body, headers):
    assert ask(url, "/grade", body, headers)[0] == status


def test_remote_grader(url, problems):
    assert inspect.signature(arraygym.RemoteGrader).parameters["retry_seconds"].default == 30
    options = {"token": TOKEN, "retry_seconds": 5, "workers": 1, "ds1000": problems, "tasks": TASKS}
    with arraygym.RemoteGrader([url], **options) as grader:
        assert grader.grade(ID, RIGHT).reward == 1
        assert grader.settings.protocol == "strict"


def test_adapters_and_the_command_take_the_token_from_its_variable(url, cli, monkeypatch, tmp_path):
    monkeypatch.setenv("ARRAYGYM_TOKEN", TOKEN)
    assert Reward(server=url)(completions=[RIGHT], task_id=[ID]) == [1]
    assert len(dataset("numpy-tasks", limit=1, server=url)) == 1
    sample = {"data_source": "arraygym/saved", "solution_str": RIGHT, "extra_info": {}}
    assert compute_score(**sample, ground_truth=ID, server=[url])["score"] == 1
    (answers := tmp_path / "answers").write_text(json.dumps(ANSWERS["answers"]))
    status, text, _ = cli("grade", answers, "--server", url, "--tasks", TASKS)
    assert status == 0 and "passed 1" in text
