import http.client
import json
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from servers import serving

import arraygym

TASKS = Path(__file__).parents[2] / "examples" / "own_tasks.jsonl"
TOKEN = "a-token-for-tests"

os.environ.pop("ARRAYGYM_TOKEN", None)


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    text: str

    def json(self):
        return json.loads(self.text)


@dataclass
class Client:
    """Plain HTTP to a test's own server."""

    url: str
    token: str = TOKEN

    def send(self, path, body=None, **headers):
        """Returns the connection without waiting. A header of None is left out."""
        usual = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        given = usual | {name.replace("_", "-"): value for name, value in headers.items()}
        connection = http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=120)
        connection.request(
            "GET" if body is None else "POST",
            path,
            json.dumps(body) if isinstance(body, dict) else body,
            {name: value for name, value in given.items() if value is not None},
        )
        return connection

    def finish(self, connection):
        try:
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read().decode())
        finally:
            connection.close()

    def __call__(self, path, body=None, **headers):
        return self.finish(self.send(path, body, **headers))

    def metric(self, name):
        lines = self("/metrics").text.splitlines()
        return next(float(line.split()[-1]) for line in lines if line.startswith(name + " "))


@pytest.fixture(scope="session")
def options(problems):
    """A solution may sleep for so long that a test would hang if it were not ended."""
    bounds = ["--max-queue", 40, "--max-body-bytes", 200_000, "--reply-chars", 20_000]
    files = ["--ds1000", problems, "--tasks", TASKS]
    return ["--workers", 1, "--no-cache", "--sleep-seconds", 900, *bounds, *files]


@pytest.fixture(scope="session")
def server(options):
    with serving(*options, "--allow-host", "grader.test", token=TOKEN) as running:
        yield running


@pytest.fixture(scope="session")
def client():
    return Client


@pytest.fixture(scope="session")
def ask(server):
    return Client(server.url)


@pytest.fixture
def remote(server, problems):
    with arraygym.RemoteGrader(server.url, token=TOKEN, ds1000=problems, tasks=TASKS) as grader:
        yield grader


@pytest.fixture(scope="session")
def task_file():
    return TASKS
