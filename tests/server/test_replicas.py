"""Servers that are killed, or asked to stop, while they work."""

import json
import os
import signal
import socket

import httpx
import pytest
from measure import descendants
from server import by_clients, saved_answers
from servers import serving
from support.problems import RIGHT
from support.processes import until

import arraygym
from arraygym.grading.remote import replica

TASK = "ds1000/2000"


def slow(code, seconds):
    return f"import time\ntime.sleep({seconds})\n{code}"


def test_a_killed_server_loses_nothing_and_a_stopped_one_finishes(options, client):
    with serving(*options) as killed, serving(*options) as stopped:
        first, second = client(killed.url), client(stopped.url)
        with arraygym.RemoteGrader([killed.url, stopped.url]) as remote:
            assert remote.workers == 2
            replies = [slow(f"result = a * k + {n % 2}  # {n}", 0.05) for n in range(16)]
            futures = [remote.submit(TASK, reply) for reply in replies]
            until(lambda: first.metric("arraygym_row_seconds_count"))
            killed.process.kill()
            verdicts = [future.result(60) for future in futures]
            assert [v.reward for v in verdicts] == [1, 0] * 8
            assert [v.code for v in verdicts] == replies
        rows = [{"task_id": TASK, "completion": slow(RIGHT, 0.5)}] * 3
        accepted = second.send("/grade", {"answers": rows})
        until(lambda: second.metric("arraygym_queued"))
        stopped.process.terminate()
        assert [row["reward"] for row in second.finish(accepted).json()["verdicts"]] == [1, 1, 1]
        assert stopped.process.wait(60) == 0


def test_a_frozen_server_loses_nothing(options, client, monkeypatch):
    monkeypatch.setattr(replica, "_TIMEOUT", httpx.Timeout(4))
    with serving(*options) as frozen, serving(*options) as other:
        with arraygym.RemoteGrader([frozen.url, other.url]) as remote:
            replies = [slow(f"result = a * k + {n % 2}  # {n}", 0.05) for n in range(16)]
            futures = [remote.submit(TASK, reply) for reply in replies]
            until(lambda: client(frozen.url).metric("arraygym_queued") > 1)
            frozen.process.send_signal(signal.SIGSTOP)
            verdicts = [future.result(60) for future in futures]
        assert [(v.code, v.reward) for v in verdicts] == list(zip(replies, [1, 0] * 8, strict=True))


@pytest.mark.slow
def test_workers_that_hang_show_in_health_and_are_replaced(problems, client):
    with serving("--workers", 1, "--ds1000", problems) as running:
        ask = client(running.url)
        with arraygym.RemoteGrader(running.url) as remote:
            assert remote.grade(TASK, "result = a").reward == 0
            for pid in set(descendants(running.process.pid)) - {running.process.pid}:
                os.kill(pid, signal.SIGSTOP)
            future = remote.submit(TASK, RIGHT)
            until(lambda: ask("/health").status == 503)
            assert future.result(60).reward == 1
        assert ask("/health").status == 200


@pytest.mark.slow
def test_a_client_that_stops_reading_does_not_keep_the_server_from_stopping(problems, client):
    rows = [{"task_id": TASK, "completion": f"{RIGHT}\nx = '{'x' * 10_000}'"}] * 1200
    body = json.dumps({"answers": rows}).encode()
    head = "POST /grade HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    with serving("--workers", 1, "--ds1000", problems) as running, socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.connect(("127.0.0.1", int(running.url.rpartition(":")[2])))
        deaf.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        until(lambda: client(running.url).metric("arraygym_row_seconds_count") == len(rows))
        running.process.terminate()
        assert running.process.wait(60) == 0


@pytest.mark.usefixtures("shared")
@pytest.mark.slow
def test_saved_answers_get_the_same_verdicts(ds1000_file):
    pairs = saved_answers(ds1000_file.parent, "ds1000-numpy", sample=16)
    with arraygym.Grader(workers=1, ds1000=ds1000_file) as local:
        expected = by_clients([local], pairs)
    assert {"passed", "wrong_result"} <= {getattr(v, "status", None) for v in expected}
    with serving("--workers", 1, "--ds1000", ds1000_file) as running:
        clients = [arraygym.RemoteGrader(running.url) for _ in range(8)]
        assert by_clients(clients, pairs) == expected
