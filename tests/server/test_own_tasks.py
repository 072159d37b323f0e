import json
from pathlib import Path

from servers import serving

import arraygym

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
