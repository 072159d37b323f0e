"""`RemoteGrader` against stand-ins on loopback that fail as they are told to."""

import contextlib
import gzip
import json
import pickle
import socket
import threading
import time
from dataclasses import asdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from support.processes import until

from arraygym import GraderError, InputError, Limits, RemoteGrader
from arraygym.core.messages import Machine
from arraygym.grading.remote import dispatch, replica
from arraygym.grading.remote.setup import FINGERPRINT_HEADER, Setup
from arraygym.grading.settings import Settings

PASSED = {"task_id": "a/b", "status": "passed", "reward": 1.0}
PASSED |= {"detail": "", "mistake": None, "error": None}
FAULT = {"status": "ungraded", "reward": None, "error": "fault", "detail": "the disk is full"}
BRIEF = Limits(cpu_seconds=0.01, sleep_seconds=0.01)


def setup_with(numpy="2.0", **settings):
    machine = Machine({"numpy": numpy}, None, "landlock", 1)
    return Setup.of(Settings(**settings), machine, workers=4, max_queue=100, max_body_bytes=100_000)


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # With the usual 5, a burst of connections resets some.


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
        fault = self.server.fault(replies)
        verdict, fault = (PASSED | fault, None) if isinstance(fault, dict) else (PASSED, fault)
        lines = [json.dumps({"index": i, "code": r, **verdict}) for i, r in enumerate(replies)]
        if self.headers[FINGERPRINT_HEADER] != self.server.setup.fingerprint:
            self.answer(409)
        elif fault == "cut":
            self.answer(200, lines[0] + '\n{"ind', {"Content-Length": 100_000})
        elif fault == "hang":
            self.rfile.read(1)
        elif fault == "no progress":
            self.answer(200, "", {"Content-Length": 100_000})
            with contextlib.suppress(OSError):
                while self.wfile.write(b"\n"):
                    time.sleep(0.01)
        else:
            self.answer(*fault or (200, "\n".join(lines) + "\n"))


@pytest.fixture
def stand_in(monkeypatch):
    monkeypatch.setattr(dispatch, "_PAUSE_SECONDS", 0.005)
    servers = []

    def start(*faults, fault=None, setup=None, greeting=None):
        server, left = Server(("127.0.0.1", 0), Handler), list(faults)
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


@pytest.mark.parametrize(
    "row",
    [
        {"status": "banana", "reward": 0.0},
        {"status": "ungraded"},
        {"status": "wrong_result"},
        {"reward": None},
        {"error": "input"},
        {"error": "banana"},
        {"task_id": "a/c"},
        {"task_id": None},
        {"index": -1},
        {"index": 1},
        {"code": 7},
    ],
    ids=str,
)
def test_a_row_that_is_no_verdict_on_the_answer_is_not_taken(stand_in, row):
    server = stand_in(fault=lambda replies: row)
    with pytest.raises(GraderError, match="no result of this request"):
        RemoteGrader(server.url, retry_seconds=0).grade("a/b", "")


def test_a_server_that_lives_and_makes_no_progress_holds_no_call_for_good(stand_in):
    setup = setup_with(limits=BRIEF)
    stuck = stand_in(fault=lambda replies: "no progress", setup=setup)
    grade_all(RemoteGrader([stuck.url, stand_in(setup=setup).url]))
    assert stuck.batches
    with pytest.raises(GraderError, match="gave no result"):
        RemoteGrader(stuck.url, retry_seconds=0).grade("a/b", "")


def test_a_fault_is_raised_once_every_server_has_had_it(stand_in):
    servers = [stand_in(fault=lambda replies: FAULT) for _ in range(2)]
    with pytest.raises(GraderError, match="the disk is full"):
        RemoteGrader([server.url for server in servers]).grade("a/b", "")
    assert [len(server.batches) for server in servers] == [1, 1]


def test_waiting_calls_share_requests_which_shrink_after_a_413(stand_in):
    server = stand_in(fault=lambda replies: len(replies) > 2 and (413,))
    grade_all(RemoteGrader(server.url), 200)
    assert max(map(len, server.batches)) > 2
    with pytest.raises(GraderError, match="max-body-bytes"):
        RemoteGrader(server.url).grade("a/b", "x" * 100_000)
    with pytest.raises(GraderError, match="413"):
        RemoteGrader(stand_in((413,)).url).grade("a/b", "")


@pytest.mark.parametrize("fault", [(503,), (401,), "hang", FAULT, {"status": "banana"}])
def test_another_server_takes_over(stand_in, refusing, monkeypatch, fault):
    monkeypatch.setattr(replica, "_TIMEOUT", httpx.Timeout(1 if fault == "hang" else 30))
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


def test_when_the_last_server_goes_every_waiting_call_fails(stand_in):
    server = stand_in()
    grade_all(grader := RemoteGrader(server.url, retry_seconds=0.2))
    server.fault, server.greeting = lambda replies: (503,), (503,)
    for future in [grader.submit("a/b", "") for _ in range(300)]:
        with pytest.raises(GraderError, match="503"):
            future.result(60)
    server.fault, server.greeting = lambda replies: None, None
    grade_all(grader)


@pytest.mark.parametrize("status", [500, 429])
def test_a_call_that_always_fails_is_given_up(stand_in, status):
    urls = [stand_in(fault=lambda replies: "bad" in replies and (status,)).url for _ in range(2)]
    grader = RemoteGrader(urls, retry_seconds=0.01)
    with pytest.raises(GraderError, match=str(status)):
        grader.submit("a/b", "bad").result(60)
    grade_all(grader)


def test_servers_that_differ_are_never_mixed(stand_in):
    one, other = stand_in(), stand_in(setup=setup_with(numpy="1.0"))
    with pytest.raises(InputError, match=r"numpy is 2\.0 in .*; 1\.0 in"):
        RemoteGrader([one.url, other.url]).grade("a/b", "")
    assert not one.batches
    grader = RemoteGrader(one.url, retry_seconds=0.05)
    grade_all(grader)
    one.setup = other.setup
    for same in (grader, pickle.loads(pickle.dumps(grader))):
        with pytest.raises(InputError, match="other settings"):
            same.grade("a/b", "")


def test_another_ds1000_file_is_noticed_however_it_is_stored(stand_in, problems, tmp_path):
    lines = problems.read_text().splitlines()
    (same := tmp_path / "same.jsonl.gz").write_bytes(gzip.compress("\n".join(lines[::-1]).encode()))
    changed = json.loads(lines[0])
    changed["code_context"] += "\n# Another checker."
    (other := tmp_path / "other.jsonl").write_text("\n".join([json.dumps(changed), *lines[1:]]))
    server = stand_in(setup=setup_with(ds1000=problems))
    server.fault = lambda replies: {"task_id": "ds1000/2000"}
    assert RemoteGrader(server.url, ds1000=same).grade("ds1000/2000", "").reward == 1
    grade_all(RemoteGrader(stand_in().url, ds1000=other))
    for url in (server.url, stand_in().url):
        with pytest.raises(InputError, match="other DS-1000 problems"):
            RemoteGrader(url, ds1000=other).grade("ds1000/2000", "")
    with pytest.raises(InputError, match="ds1000 is"):
        RemoteGrader([server.url, stand_in(setup=setup_with(ds1000=other)).url]).describe()


def test_the_published_file_is_the_download(ds1000_file):
    assert setup_with(ds1000=ds1000_file).fingerprint == setup_with().fingerprint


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
        *({"url": url} for url in ("999.1.1.1", "a:99999", "a..b", "a/?b", "a\nb")),
        {"url": "localhost", "token": "two\nlines"},
        {"url": "localhost", "retry_seconds": -1},
        {"url": "localhost", "workers": 0},
    ],
)
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(InputError):
        RemoteGrader(**options)


def test_a_call_that_is_interrupted_in_the_callers_thread_is_not_sent_again(stand_in, monkeypatch):
    server = stand_in()
    with RemoteGrader(server.url) as grader:
        grader.grade("a/b", "first")
        threads = []

        def interrupt(*arguments):
            threads.append(threading.current_thread())
            raise KeyboardInterrupt

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(replica.Replica, "_checked", interrupt)
            grader.grade("a/b", "second")
        grader.grade("a/b", "third")
    assert threads == [threading.current_thread()]
    assert server.batches == [["first"], ["second"], ["third"]]
