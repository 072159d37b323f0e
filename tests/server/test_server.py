"""One server, from outside: its routes, its guards, and `RemoteGrader` against it."""

import argparse
import asyncio
import base64
import itertools
import json
import os
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance
from support.problems import RIGHT
from support.processes import until

import arraygym
from arraygym.cli.servers import remote_grader
from arraygym.grading.gradable import gradable

TASK, UNGRADABLE = "ds1000/2000", "ds1000/2004"
ENDLESS = "import time\ntime.sleep(800)\nresult = 0"
REPLIES = [RIGHT, "result = a", "result = 1 / 0", "result = (", "No idea.", None, "x = '\ud83d'"]


def answers(*replies, task=TASK):
    return {"answers": [{"task_id": task, "completion": reply} for reply in replies]}


def test_verdicts_come_in_order_and_a_bad_row_fails_alone(ask):
    bad = [
        {"task_id": "numpy/no-such-task", "completion": RIGHT},
        {"task_id": "numpy/\ud800", "completion": RIGHT},
        {"task_id": "x" * 5000, "completion": RIGHT},
        {"task_id": 7, "completion": RIGHT},
        {"task_id": float("nan"), "completion": RIGHT},
        {"task_id": TASK, "completion": {"text": RIGHT}},
        {"task_id": TASK},
        None,
        {"task_id": UNGRADABLE, "completion": RIGHT},
    ]
    right, wrong = answers(RIGHT, "result = a")["answers"]
    first, *middle, last = ask("/grade", {"answers": [right, *bad, wrong]}).json()["verdicts"]
    assert (first["task_id"], first["reward"], first["status"]) == (TASK, 1, "passed")
    assert (last["reward"], last["status"]) == (0, "wrong_result")
    assert [row["error"] for row in middle] == ["input"] * 8 + ["ungradable"]
    assert all(r["reward"] is None and r["status"] == "ungraded" and r["detail"] for r in middle)
    assert ask("/grade", answers()).json() == {"verdicts": []}


@pytest.mark.parametrize("body", [b"", b"{", b"\xff", b"[]", b'{"answers": NaN}', b"[" * 100_000])
def test_an_unreadable_body_is_refused(ask, body):
    reply = ask("/grade", body)
    assert reply.status in (400, 422)
    assert 0 < len(reply.json()["detail"]) < 200


def test_every_route_but_health_needs_the_token(ask):
    paths = ask("/openapi.json").json()["paths"]
    assert {"/grade", "/feedback", "/run", "/prepare", "/get_reward", "/metrics"} <= paths.keys()
    for path in {*paths, "/openapi.json", "/docs", "/absent"} - {"/health"}:
        body = {} if "post" in paths.get(path, ()) else None
        for header in (None, "Bearer", f"Bearer {ask.token}x", "Bearer é", f"Token {ask.token}"):
            assert ask(path, body, Authorization=header).status == 401
        assert ask(path, body).status != 401
    health = ask("/health", Authorization=None).json()
    assert health["ready"] and health["versions"]["arraygym"] == arraygym.__version__


def test_a_web_page_cannot_drive_it(ask):
    for host in ("page.test", "localhost.page.test", "127.0.0.1.page.test:80", "", "[::1"):
        assert ask("/grade", answers(), Host=host).status == 400
    assert ask("/health", Host="page.test").status == 400
    for host in ("localhost", "LOCALHOST:1", "[::1]:8750", "grader.test:443"):
        assert ask("/grade", answers(), Host=host).status == 200
    for kind in (None, "text/plain", "multipart/form-data", "text/plain; application/json"):
        assert ask("/grade", answers(), Content_Type=kind).status == 415
    assert ask("/grade", answers(), Content_Type="application/json; charset=utf-8").status == 200
    assert ask("/grade", answers(), Origin="http://page.test").status == 403


def test_too_much_at_once_is_a_413(ask):
    def body(size):
        return b'{"answers": []}'.ljust(size)

    for size, status in ((200_000, 200), (200_001, 413)):
        assert ask("/grade", body(size)).status == status
        assert ask("/grade", iter([body(size)[:9], body(size)[9:]])).status == status  # Chunked.
    assert ask("/grade", answers(*[RIGHT] * 41)).status == 413
    assert ask("/prepare", {"task_ids": [TASK] * 41}).status == 413


def test_a_full_queue_is_a_429_and_a_client_that_leaves_frees_it(ask, remote):
    abandoned = ask.metric("arraygym_abandoned_total")
    held = ask.send("/grade", answers(*[ENDLESS] * 40))
    until(lambda: ask.metric("arraygym_queued") == 40)
    refused = ask("/grade", answers(RIGHT))
    assert (refused.status, refused.headers["Retry-After"]) == (429, "1")
    ids = [f"ds1000/{number}" for number in range(2000, 2004)]
    statuses = [ask("/prepare", {"task_ids": ids}).status for _ in range(11)]
    assert statuses[0] == 200 and statuses[-1] == 429
    patient = remote.submit(TASK, RIGHT)
    until(lambda: ask.metric('arraygym_requests_total{code="429",route="/grade"}') > 1)
    held.close()
    assert patient.result(60).reward == 1
    assert ask.metric("arraygym_abandoned_total") == abandoned + 40
    assert ask.metric("arraygym_queued") == 0


def with_known_ids(body):
    if isinstance(body, dict):
        return {name: TASK if name == "task_id" else with_known_ids(v) for name, v in body.items()}
    return list(map(with_known_ids, body)) if isinstance(body, list) else body


def test_no_request_made_from_the_description_is_a_server_error(ask):
    schema = schemathesis.openapi.from_dict(ask("/openapi.json").json())
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    seen = set()
    for operation in (result.ok() for result in schema.get_all_operations()):
        posts = operation.method.upper() == "POST"
        modes = (
            list(schemathesis.GenerationMode) if posts else [schemathesis.GenerationMode.POSITIVE]
        )

        @settings(max_examples=12 if posts else 1)
        @given(st.one_of(*map(operation.as_strategy, modes)), st.booleans())
        def check(case, known):
            if known:  # A made-up id never reaches a worker.
                case.body = with_known_ids(case.body)
            headers = {"Authorization": f"Bearer {ask.token}"}
            response = case.call_and_validate(ask.url, headers=headers, checks=checks)
            assert '"error": "fault"' not in response.text
            seen.add(response.status_code)

        check()
    assert {200, 422} <= seen


def test_the_page_describes_every_route_and_fetches_nothing(ask):
    page = ask("/docs").text
    assert all(f" {path}</h3>" in page for path in ask("/openapi.json").json()["paths"])
    assert ask("/").text == page
    sections = {part.partition('"')[0]: part for part in page.split('<h3 id="')}
    section = page.partition("POST /grade</h3>")[2]
    for _ in ("to the body", "to its rows"):
        section = sections[re.search('href="#(.*?)"', section)[1]]
    assert "task_id" in section and "completion" in section
    assert set(re.findall('href="#(.*?)"', page)) <= sections.keys()
    assert "<script" not in page and "//" not in page


def test_openrlhf_is_paid_for_the_reply_and_never_for_the_prompt(ask):
    prompt = (
        f"<|im_start|>user\nIs this it?\n```python\n{RIGHT}\n```<|im_end|>\n<|im_start|>assistant\n"
    )
    replies = [f"```python\n{RIGHT}\n```<|im_end|><|endoftext|>", "Yes.<|im_end|>", RIGHT]
    body = {
        "query": [prompt + reply for reply in replies] + [RIGHT],
        "prompts": [prompt] * 4,
        "labels": [TASK, TASK, UNGRADABLE, TASK],
    }
    password = "Basic " + base64.b64encode(f"any:{ask.token}".encode()).decode()
    assert ask("/get_reward", body, Authorization=password).json() == {
        "rewards": [1, 0, 0, 0],
        "scores": [1, 0, 0, 0],
        "extra_logs": {"ungraded": [0, 0, 1, 1]},
    }
    assert ask("/grade", answers(), Authorization=password).status == 401
    assert ask("/get_reward", body, Authorization="Basic YW55Ondyb25n").status == 401
    unlabelled = ask(
        "/get_reward", {"query": [prompt + RIGHT], "prompts": [prompt], "labels": [""]}
    )
    assert unlabelled.status == 422 and "label_key" in unlabelled.text


def test_a_remote_grader_gives_what_a_local_one_does(remote, problems, task_file):
    own = next(task for task in arraygym.load(task_file) if task.program.solutions.mistakes)
    pairs = [(TASK, reply) for reply in [*REPLIES, "#" * 300_000, "x = '\ud83d\ude00é'; 1 / 0"]]
    pairs += [(own.id, own.reference), (own.id, own.program.solutions.mistakes[0][1])]
    limits = remote.settings.limits
    assert (limits.reply_chars, limits.sleep_seconds, remote.workers) == (20_000, 900, 1)
    with arraygym.Grader(workers=1, ds1000=problems, tasks=task_file, limits=limits) as local:
        verdicts = local.grade_many(pairs)
        assert verdicts[-1].mistake
        assert remote.grade_many(pairs) == verdicts
        assert asyncio.run(remote.agrade(*pairs[0])) == verdicts[0]
        assert remote.feedback(TASK, "result = b") == local.feedback(TASK, "result = b")
        assert remote.run(TASK, "print(a * 111)") == local.run(TASK, "print(a * 111)")
        assert remote.describe() == local.describe()
        tasks = arraygym.load("ds1000-numpy", ds1000=problems)
        kept = list(gradable(tasks, local, literal=False))
        assert list(gradable(tasks, remote, literal=False)) == kept != list(tasks)
        for call in (
            lambda grader: grader.grade("numpy/no-such-task", RIGHT),
            lambda grader: grader.grade(UNGRADABLE, RIGHT),
            lambda grader: grader.feedback(5, RIGHT),
            lambda grader: grader.grade(TASK, 5),
        ):
            raised = []
            for grader in (local, remote):
                with pytest.raises(arraygym.ArraygymError) as error:
                    call(grader)
                raised.append((error.type, error.value.args))
            assert raised[0] == raised[1]
    remote.prepare([TASK])
    with pytest.raises(arraygym.InputError, match="unknown task"):
        remote.prepare([TASK, "numpy/no-such-task"])


def test_many_threads_share_a_remote_grader_and_a_small_queue(remote):
    replies = [RIGHT, "result = a"] * 32
    with ThreadPoolExecutor(64) as threads:
        verdicts = list(threads.map(remote.grade, itertools.repeat(TASK), replies))
    assert [(v.code, v.reward) for v in verdicts] == [(r, r == RIGHT) for r in replies]


def test_cancelling_or_closing_frees_the_worker(ask, remote):
    future = remote.submit(TASK, ENDLESS)
    until(lambda: ask.metric("arraygym_queued") == 1)
    assert future.cancel()
    assert remote.submit(TASK, RIGHT).result(60).reward == 1
    future = remote.submit(TASK, ENDLESS)
    until(lambda: ask.metric("arraygym_queued") == 1)
    remote.close()
    with pytest.raises(arraygym.GraderError, match="closed"):
        future.result(60)
    with pytest.raises(arraygym.GraderError, match="closed"):
        remote.submit(TASK, RIGHT)
    until(lambda: ask.metric("arraygym_queued") == 0)


def test_a_slow_answer_holds_back_no_other_of_its_request(ask):
    connection = ask.send("/grade", answers(RIGHT, ENDLESS), Accept="application/x-ndjson")
    with connection.getresponse() as response:
        row = json.loads(next(line for line in response if line.strip()))
    connection.close()
    assert (row["index"], row["reward"]) == (0, 1)
    until(lambda: ask.metric("arraygym_queued") == 0)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_remote_grader_survives_pickling_and_a_fork(remote):
    assert remote.grade(TASK, RIGHT).reward == 1
    with pickle.loads(pickle.dumps(remote)) as copy:
        assert copy.grade(TASK, RIGHT).reward == 1
    if not (child := os.fork()):
        try:
            reward = remote.submit(TASK, RIGHT).result(60).reward
            remote.close()
            os._exit(int(reward) * 7)
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7
    assert remote.grade(TASK, RIGHT).reward == 1


def test_the_client_needs_neither_linux_nor_the_server_extra(ask):
    script = f"""
import os, signal, socket, sys
absent = "fcntl resource termios pwd grp fastapi starlette uvicorn numpy".split()
sys.modules.update(dict.fromkeys(absent))
for name in "fork register_at_fork killpg sched_getaffinity O_DIRECTORY O_NOFOLLOW O_PATH".split():
    delattr(os, name)
del signal.SIGKILL, socket.AF_UNIX, socket.MSG_NOSIGNAL, socket.send_fds
import arraygym.cli.grade
print(arraygym.RemoteGrader({ask.url!r}).grade({TASK!r}, {RIGHT!r}).status)
"""
    # Were this proxy used, the request would arrive with a URL for its path, and fail.
    environment = os.environ | {"ARRAYGYM_TOKEN": ask.token, "http_proxy": ask.url, "no_proxy": ""}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment) == b"passed\n"


def test_a_wrong_token_or_task_file_is_named(ask, task_file, tmp_path):
    with pytest.raises(arraygym.InputError, match="ARRAYGYM_TOKEN"):
        arraygym.RemoteGrader(ask.url, token="wrong").describe()
    (changed := tmp_path / task_file.name).write_text(task_file.read_text().splitlines()[0])
    with pytest.raises(arraygym.InputError, match="another version of"):
        arraygym.RemoteGrader(ask.url, token=ask.token, tasks=changed).describe()
    assert ask("/grade", answers(), Arraygym_Fingerprint="0").status == 409


def test_grade_records_the_servers_settings(ask, cli, problems, tmp_path, monkeypatch):
    monkeypatch.setenv("ARRAYGYM_TOKEN", ask.token)
    monkeypatch.setattr("arraygym.files.verdicts.REWARD_VERSION", -1)
    rows = answers(RIGHT, "result = a")["answers"] + answers(RIGHT, task=UNGRADABLE)["answers"]
    (file := tmp_path / "answers.jsonl").write_text("\n".join(map(json.dumps, rows)))
    command = ["grade", file, "--ds1000", problems, "--server", ask.url]
    command += ["--out", out := tmp_path / "verdicts.jsonl"]
    assert cli(*command, "--protocol", "strict", "--reply-chars", 20_000)[0] == 0
    written = out.read_text()
    verdicts = [json.loads(line) for line in written.splitlines()]
    assert [row["reward"] for row in verdicts] == [1, 0, None]
    setup = ask("/setup").json()
    assert verdicts[0]["limits"] == setup["limits"]
    assert verdicts[0]["reward_version"] == setup["reward_version"] > 0
    out.write_text(written.splitlines(keepends=True)[0])
    assert cli(*command, "--resume")[0] == 0
    assert out.read_text() == written
    for flags in (
        ["--workers", 2],
        ["--protocol", "official"],
        ["--cpu-seconds", 3],
        ["--no-cache"],
    ):
        status, _, errors = cli(*command, *flags)
        assert status == 2 and flags[0] in errors and "arraygym serve" in errors


def test_grade_does_not_record_the_downloads_prompts_for_another_file(ask, monkeypatch):
    monkeypatch.setenv("ARRAYGYM_TOKEN", ask.token)
    with remote_grader(argparse.Namespace(server=[ask.url], ds1000=None, tasks=[])) as grader:
        assert grader.grade("mine/row-means", "result = 0").reward == 0
        with pytest.raises(arraygym.InputError, match="other DS-1000 problems"):
            grader.grade(TASK, RIGHT)
