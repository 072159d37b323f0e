import json
from pathlib import Path
from types import SimpleNamespace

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
