"""Where the server refuses to start, and whom it serves. Nothing here listens beyond loopback."""

import importlib.util
import os
import socket

import pytest
from servers import serving

from arraygym import InputError
from arraygym.server import listen, peers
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


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_a_connection_has_a_user_only_while_it_is_open(host):
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, 0), family=family)
    except OSError:
        pytest.skip(f"there is no {host} here")
    with listener, socket.create_connection(address := listener.getsockname()[:2]) as connection:
        client = connection.getsockname()[:2]
        assert peers.user_of(client, address) == os.geteuid()
        assert peers.user_of(address, (host, 1)) is None  # The listener.
        connection.close()
        assert peers.user_of(client, address) is None


def test_where_users_cannot_be_told_apart_it_needs_a_token(monkeypatch):
    monkeypatch.setattr(peers, "user_of", lambda *ends: None)
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        pytest.raises(InputError, match="ARRAYGYM_TOKEN"),
    ):
        listen._require_known_users(listener)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can connect as another user")
def test_without_a_token_only_its_own_user_is_served(client, ask):
    def as_another_user(asker, *request):
        asker(*request)  # It loads the modules, which that user may be unable to read.
        os.seteuid(54321)
        try:
            connection = asker.send(*request)
        finally:
            os.seteuid(0)
        return asker.finish(connection).status

    with serving("--workers", 1) as running:
        own = client(running.url)
        for request in (("/grade", {"answers": []}), ("/run", {"calls": []}), ("/setup",)):
            assert own(*request).status == 200
            assert as_another_user(own, *request) == 403
        assert as_another_user(own, "/health") == 200
    assert as_another_user(ask, "/setup") == 200  # With the token.


def test_a_connection_is_looked_up_once_and_a_later_one_from_its_port_again(monkeypatch):
    users = [os.geteuid(), os.geteuid() + 1]
    monkeypatch.setattr(peers, "user_of", lambda *ends: users.pop(0))
    access = Access(None, True)
    first, later = (
        {"path": "/grade", "client": ("127.0.0.1", int("4000")), "server": ("127.0.0.1", 80)}
        for _ in range(2)
    )
    assert access.allows_user(first) and access.allows_user(first)
    assert not access.allows_user(later)
