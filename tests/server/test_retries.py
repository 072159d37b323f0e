"""`RemoteGrader` against stand-ins on loopback that fail as they are told to."""

import json
import pickle
import socket
import threading
import time
from dataclasses import asdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.processes import until

from arraygym import GraderError, InputError, RemoteGrader
from arraygym.core.messages import Machine
from arraygym.grading import remote_calls, remote_http
from arraygym.grading.remote_setup import FINGERPRINT_HEADER, Setup
from arraygym.grading.settings import Settings


def setup_with(numpy="2.0"):
    machine = Machine({"numpy": numpy}, None, "landlock", 1)
    return Setup.of(Settings(), machine, workers=4, max_queue=100, max_body_bytes=100_000)


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def answer(self, status, body="", headers=()):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def do_GET(self):
        self.server.asked += 1
        self.answer(*self.server.greeting or (200, json.dumps(asdict(self.server.setup))))

    def do_POST(self):
        rows = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["answers"]
        replies = [row["completion"] for row in rows]
        self.server.batches.append(replies)
        verdict = {"status": "passed", "detail": "", "mistake": None, "error": None}
        lines = [json.dumps({"index": i, "code": r, **verdict}) for i, r in enumerate(replies)]
        fault = self.server.fault(replies)
        if self.headers[FINGERPRINT_HEADER] != self.server.setup.fingerprint:
            self.answer(409)
        elif fault == "cut":
            self.answer(200, lines[0] + '\n{"ind', {"Content-Length": 100_000})
        elif fault == "hang":
            self.rfile.read(1)
        else:
            self.answer(*fault or (200, "\n".join(lines) + "\n"))


@pytest.fixture
def stand_in(monkeypatch):
    monkeypatch.setattr(remote_calls, "_FIRST_PAUSE_SECONDS", 0.005)
    servers = []

    def start(*faults, fault=None, setup=None, greeting=None):
        server, left = ThreadingHTTPServer(("127.0.0.1", 0), Handler), list(faults)
        server.fault = fault or (lambda replies: left.pop(0) if left else None)
        server.setup, server.greeting = setup or setup_with(), greeting
        server.batches, server.asked = [], 0
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def refusing():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def grade_all(grader, count=40):
    replies = [str(number) for number in range(count)]
    futures = [grader.submit("a/b", reply) for reply in replies]
    assert [future.result(60).code for future in futures] == replies


@pytest.mark.parametrize("fault", [(500,), (502, "<html>"), (429,), (404,), (200, "[]\n"), "cut"])
def test_a_passing_fault_is_retried(stand_in, fault):
    grade_all(RemoteGrader(stand_in(fault, fault).url))


def test_retry_after_is_waited_for(stand_in):
    grader = RemoteGrader(stand_in((429, "", {"Retry-After": 1})).url)
    start = time.monotonic()
    grader.grade("a/b", "")
    assert time.monotonic() - start >= 1
    assert remote_http._seconds("Fri, 31 Dec 9999 00:00:00 GMT") > 1
    assert remote_http._seconds("soon") == remote_http._seconds("-5") == 0


def test_waiting_calls_share_requests_which_shrink_after_a_413(stand_in):
    server = stand_in(fault=lambda replies: len(replies) > 2 and (413,))
    grade_all(RemoteGrader(server.url), 200)
    assert max(map(len, server.batches)) > 2
    with pytest.raises(GraderError, match="max-body-bytes"):
        RemoteGrader(server.url).grade("a/b", "x" * 100_000)
    with pytest.raises(GraderError, match="413"):
        RemoteGrader(stand_in((413,)).url).grade("a/b", "")


@pytest.mark.parametrize("fault", [(503,), (401,), "hang"])
def test_another_server_takes_over(stand_in, refusing, monkeypatch, fault):
    monkeypatch.setattr(remote_http, "_SILENCE_SECONDS", 1 if fault == "hang" else 30)
    broken = stand_in(fault=lambda replies: fault)
    grade_all(RemoteGrader([refusing, broken.url, stand_in().url]))
    assert broken.batches


def test_a_server_that_comes_back_is_used_again(stand_in):
    returning = stand_in(greeting=(503,))
    grader = RemoteGrader(f"{returning.url}, {stand_in().url}")
    grade_all(grader)
    assert not returning.batches
    returning.greeting = None
    until(lambda: grade_all(grader, 4) or returning.batches)


def test_when_no_server_answers_every_waiting_call_fails(refusing):
    grader = RemoteGrader(refusing, retry_seconds=0.2)
    for future in [grader.submit("a/b", "") for _ in range(300)]:
        with pytest.raises(GraderError, match="does not answer"):
            future.result(60)


@pytest.mark.parametrize("status", [500, 429])
def test_a_call_that_always_fails_is_given_up(stand_in, status):
    urls = [stand_in(fault=lambda replies: "bad" in replies and (status,)).url for _ in range(2)]
    grader = RemoteGrader(urls, retry_seconds=0.01)
    with pytest.raises(GraderError, match=str(status)):
        grader.submit("a/b", "bad").result(60)
    grade_all(grader)


def test_servers_that_differ_are_never_mixed(stand_in):
    one, other = stand_in(), stand_in(setup=setup_with(numpy="1.0"))
    with pytest.raises(InputError, match=r"numpy is 2\.0 and 1\.0"):
        RemoteGrader([one.url, other.url]).grade("a/b", "")
    assert not one.batches
    grader = RemoteGrader(one.url, retry_seconds=0.05)
    grade_all(grader)
    one.setup = other.setup
    for same in (grader, pickle.loads(pickle.dumps(grader))):
        with pytest.raises(InputError, match="other settings"):
            same.grade("a/b", "")


def test_the_token_follows_no_redirect_and_stays_out_of_pickles(stand_in, monkeypatch):
    monkeypatch.setenv("ARRAYGYM_TOKEN", "secret")
    target = stand_in()
    grader = RemoteGrader(stand_in(greeting=(307, "", {"Location": target.url})).url)
    with pytest.raises(InputError, match="Redirects are not followed"):
        grader.describe()
    assert target.asked == 0
    assert b"secret" not in pickle.dumps(grader) + repr(grader).encode()


def test_another_kind_of_server_is_named(stand_in):
    for greeting in ((200, "<html>"), (200, "{}"), (404,)):
        with pytest.raises(InputError, match="an arraygym server"):
            RemoteGrader(stand_in(greeting=greeting).url).describe()


@pytest.mark.parametrize(
    "options",
    [
        *({"url": url} for url in ("", [], None, 8750, "ftp://a", "http://a:b", "a b", "u:p@a")),
        {"url": "localhost", "token": "two\nlines"},
        {"url": "localhost", "retry_seconds": -1},
        {"url": "localhost", "workers": 0},
    ],
)
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(InputError):
        RemoteGrader(**options)
