"""Where the server refuses to start. Nothing here listens beyond loopback, or starts a worker."""

import importlib.util
import socket

import pytest

from arraygym import InputError
from arraygym.server import listen
from arraygym.server.guards import Access
from arraygym.server.queue import Workers


@pytest.fixture
def serve(cli, monkeypatch):
    def stop(*arguments, **options):
        raise InputError("it would have started")

    monkeypatch.setattr(Workers, "describe", stop)
    monkeypatch.setattr(listen, "_listener", stop)

    def run(*arguments):
        status, _, errors = cli("serve", *arguments)
        assert status == 2
        return errors

    return run


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "0"])
def test_beyond_loopback_it_needs_a_token_and_confinement(serve, monkeypatch, host):
    assert "needs a token" in serve("--host", host)
    monkeypatch.setenv("ARRAYGYM_TOKEN", " ")
    assert "needs a token" in serve("--host", host)
    monkeypatch.setenv("ARRAYGYM_TOKEN", "secret")
    assert "would have started" in serve("--host", host)
    assert "loopback only" in serve("--host", host, "--allow-unconfined")
    monkeypatch.setenv("ARRAYGYM_ALLOW_UNCONFINED", "1")
    assert "loopback only" in serve("--host", host)


def test_loopback_needs_neither(serve):
    for host in ([], ["--host", "localhost"], ["--host", "::1"]):
        assert "would have started" in serve(*host, "--allow-unconfined")


def test_beyond_loopback_host_names_are_checked_only_if_some_are_given():
    assert Access("secret", False).allows_host("grader.test:8750")
    named = Access("secret", False, frozenset({"grader.test"}))
    hosts = ("grader.test", "192.0.2.1:8750", "page.test")
    assert list(map(named.allows_host, hosts)) == [True, True, False]
    assert not Access(None, True).allows_host("192.0.2.1:8750")


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="--port"):
        listen._listener(socket.AF_INET, taken.getsockname())


def test_a_missing_extra_is_named(serve, monkeypatch):
    find = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: name != "fastapi" and find(name))
    assert '"server" extra, which is not installed. Run: pip install fastapi\n' in serve()
