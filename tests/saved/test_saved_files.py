"""Files that a release has written must open in every later one. Never regenerate them."""

from pathlib import Path

from arraygym.files.verdicts import read_verdicts

SAVED = Path(__file__).with_name("verdicts-format-1.jsonl")


def test_format_1_is_read_reported_and_graded_again(cli, tmp_path):
    rows = list(read_verdicts(SAVED))
    assert [row["reward"] for row in rows] == [1, 1, 0, 0, 1, 1, 0, 0]
    assert cli("report", SAVED, "--out", tmp_path / "page.html")[0] == 0
    assert cli("grade", SAVED, "--out", tmp_path / "again")[0] == 0
    again = read_verdicts(tmp_path / "again")
    assert [row["status"] for row in again] == [row["status"] for row in rows]
