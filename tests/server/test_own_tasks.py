import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from servers import serving

import arraygym
from arraygym.grading.remote.setup import Setup
from arraygym.suites.users import sources

CASES = Path(__file__).parents[1] / "users" / "cases"


def test_the_answers_on_tables_get_their_rewards_through_a_server():
    lines = (CASES / "tables-answers.jsonl").read_text().splitlines()
    rows = [json.loads(line) for line in lines]
    with (
        serving("--tasks", CASES / "tables.jsonl", "--workers", 1) as server,
        arraygym.RemoteGrader(server.url) as remote,
    ):
        verdicts = remote.grade_many((row["task_id"], row["completion"]) for row in rows)
    assert [verdict.reward for verdict in verdicts] == [row["expected_reward"] for row in rows]


def test_an_installed_suite_is_in_the_fingerprint(grader, monkeypatch):
    row = json.loads((CASES / "tables.jsonl").read_text().splitlines()[0])

    def fingerprint(*rows):
        point = SimpleNamespace(load=lambda: iter(rows), value="acme:rows", dist=None)
        monkeypatch.setattr(sources, "entry_points", lambda: {"acme": point} if rows else {})
        capacity = {"workers": 1, "max_queue": 1, "max_body_bytes": 1}
        try:
            return Setup.of(grader.settings, grader.describe(), **capacity).fingerprint
        finally:
            sources._offered.cache_clear()
            sources.installed.cache_clear()

    assert fingerprint(row) == fingerprint(row)
    assert len({fingerprint(), fingerprint(row), fingerprint(row | {"rtol": 0.5})}) == 3


def test_an_installed_suite_must_be_the_servers(tmp_path, monkeypatch):
    row = json.loads((CASES / "tables.jsonl").read_text().splitlines()[0])
    (tmp_path / "acme_rows.py").write_text(f"ROWS = {[row]!r}")
    (info := tmp_path / "acme-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: acme\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[arraygym.suites]\nacme = acme_rows:ROWS\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")

    with serving("--workers", 1) as server:

        def suites_seen_with(installed):
            monkeypatch.setattr(sources, "installed_digests", lambda: installed)
            with arraygym.RemoteGrader(server.url) as remote:
                return remote.setup.suites

        theirs = suites_seen_with({})
        assert "acme" in theirs and suites_seen_with(theirs | {"other": "1.0"}) == theirs
        with pytest.raises(arraygym.InputError, match="another version of the installed suite"):
            suites_seen_with({"acme": "0.9"})
