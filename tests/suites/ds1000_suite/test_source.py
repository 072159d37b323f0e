import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.problems import PROBLEMS, RIGHT, SCRIPT, problem, write_problems

import arraygym
from arraygym.suites.ds1000 import source

PINNED = f"/datasets/xlangai/DS-1000/resolve/{source.REVISION}/test.jsonl"
SHOW = """
from arraygym.cli import main
from arraygym.suites.ds1000 import source
source.CONTENT = {content!r}
raise SystemExit(main(["show", "ds1000/7"]))
"""


@pytest.fixture
def hub(tmp_path):
    """A loopback stand-in for Hugging Face, which serves `hub.body` at the pinned revision."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            status = 200 if self.path == PINNED else 404
            self.send_response(server.refusals.pop() if server.refusals else status)
            self.send_header("X-Repo-Commit", source.REVISION)
            self.send_header("ETag", f'"{hashlib.sha1(server.body).hexdigest()}"')
            self.send_header("Content-Length", str(len(server.body)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(server.body)

    def show():
        endpoint = f"http://127.0.0.1:{server.server_port}"
        env = {
            **os.environ,
            "HF_ENDPOINT": endpoint,
            "HF_HOME": str(tmp_path),
            "HF_HUB_OFFLINE": "0",
        }
        command = [sys.executable, "-c", SHOW.format(content=source.digest(dict(enumerate(rows))))]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)

    rows = [problem(n, "", RIGHT) for n in range(10)]
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body = "".join(json.dumps(row) + "\n" for row in rows).encode()
        server.show, server.refusals = show, []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_the_download_is_pinned_and_then_needs_no_network(hub):
    assert "(7)" in hub.show().stdout
    hub.refusals.append(404)
    assert "(7)" in hub.show().stdout and hub.refusals


def test_a_download_outlasts_a_passing_refusal(hub):
    hub.refusals += [503, 429]
    assert "(7)" in hub.show().stdout and not hub.refusals


def test_a_download_is_validated_by_its_content(hub):
    hub.body = hub.body.replace(b"test_execution", b"test_executiom", 1)
    assert "not the 1,000 problems" in hub.show().stderr


def test_the_authors_file_has_the_expected_content(ds1000_file):
    assert source.digest(source.problems(source.locate(ds1000_file))) == source.CONTENT


def test_a_failed_download_names_the_way_out(hub):
    hub.refusals.append(404)
    done = hub.show()
    assert done.returncode == 2 and "--ds1000 PATH" in done.stderr


def test_a_local_file_by_option_or_variable(problems, monkeypatch):
    forms = arraygym.load("ds1000-numpy", ds1000=problems, perturbations=["surface"])
    assert [(task.perturbation, task.origin) for task in forms] == [("Surface", SCRIPT)]
    monkeypatch.setenv("ARRAYGYM_DS1000", str(problems))
    assert len(arraygym.load("ds1000")) == len(PROBLEMS)


def test_a_wrong_file_is_named(tmp_path):
    with pytest.raises(arraygym.InputError, match="No such file"):
        arraygym.load("ds1000", ds1000=tmp_path / "absent")
    path = write_problems(tmp_path / "other", [PROBLEMS[0], {"prompt": "x"}])
    with pytest.raises(arraygym.InputError, match="other:2: not a DS-1000 problem"):
        arraygym.load("ds1000", ds1000=path)


def test_the_askers_own_line_is_a_repeat_where_the_set_up_only_loads_the_input(tmp_path):
    row = problem(2000, "a, k = load_data()\n</code>\nBEGIN SOLUTION\n<code>", "result = a * k")
    made = "a = np.array([4,\n 5])"
    row["prompt"] = row["prompt"].replace("\nA:", f"\n{made}\na = a * k\nA:")
    with arraygym.Grader(ds1000=write_problems(tmp_path / "p", [row]), workers=1) as grader:
        replies = [f"{made}\na = a * k\nresult = a", "a = np.array([4, 6])\nresult = a * k"]
        assert [grader.grade("ds1000/2000", reply).reward for reply in replies] == [1, 0]
