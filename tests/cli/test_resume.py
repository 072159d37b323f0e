import gzip
import json

import pytest
from support.problems import RIGHT, SCRIPT

REPLIES = [RIGHT, "result = 0", "résultat = 1 / 0", RIGHT, ["result = 0", "result = 0", RIGHT]]


@pytest.fixture
def grade(cli, problems, tmp_path):
    def run(out, *options, replies=REPLIES):
        answers = tmp_path / "answers.jsonl"
        rows = ({"task_id": SCRIPT, "completion": reply} for reply in replies)
        answers.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return cli("grade", answers, "--ds1000", problems, "--out", tmp_path / out, *options)

    return run


@pytest.fixture
def whole(grade, tmp_path):
    summary = grade("whole")[1]
    return summary, (tmp_path / "whole").read_bytes()


def test_gaps_and_a_torn_row_are_filled_and_kept_rows_are_not_graded_again(grade, whole, tmp_path):
    lines = whole[1].splitlines(keepends=True)
    marked = lines[1].replace(b'"mistake": null', b'"mistake": "kept"')
    (tmp_path / "out").write_bytes(marked + lines[4] + lines[3] + lines[6][:90])
    status, summary, errors = grade("out", "--resume")
    assert (status, summary) == (0, whole[0]) and "out:4: the last row is cut short" in errors
    assert (tmp_path / "out").read_bytes() == whole[1].replace(lines[1], marked)


def test_a_cut_off_gzip_file_is_resumed_and_a_missing_one_is_begun(grade, whole, tmp_path):
    (tmp_path / "out.gz").write_bytes(gzip.compress(whole[1])[:-40])
    assert "the gzip file is cut short" in grade("out.gz", "--resume")[2]
    assert grade("new.gz", "--resume")[::2] == (0, "")
    for name in ("out.gz", "new.gz"):
        assert gzip.decompress((tmp_path / name).read_bytes()) == whole[1]


def test_a_file_of_other_answers_or_settings_is_refused_and_left_alone(grade, whole, tmp_path):
    for options, replies, words in [
        ([], ["result = 1", *REPLIES[1:]], "not of one of these answers"),
        ([], REPLIES[:2], "not of one of these answers"),
        (["--cpu-seconds", 3], REPLIES, "cpu_seconds is 10.0 in it; 3.0 in this run"),
        (["--protocol", "official"], REPLIES, "protocol is strict in it"),
    ]:
        status, _, errors = grade("whole", "--resume", *options, replies=replies)
        assert status == 2 and words in errors, errors
        assert (tmp_path / "whole").read_bytes() == whole[1]


def test_a_report_reads_the_whole_rows_and_overwrites_no_verdicts(cli, whole, tmp_path):
    (tmp_path / "torn").write_bytes(whole[1][:-30])
    status, text, errors = cli("report", tmp_path / "torn", "--out", tmp_path / "page.html")
    assert status == 0 and "6 of 7" in text and "cut short" in errors
    status, _, errors = cli("report", "--out", tmp_path / "whole", tmp_path / "torn")
    assert status == 2 and "would overwrite" in errors
    assert (tmp_path / "whole").read_bytes() == whole[1]
