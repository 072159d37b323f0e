import json

import pandas as pd
from support.problems import BROKEN, LAX, ONE_CASE, SCRIPT

import arraygym


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def test_show_prints_the_prompt(cli):
    task = arraygym.load("sklearn-tasks")[0]
    assert cli("show", task.id) == (0, task.prompt + "\n", "")
    assert cli("show", "numpy/nothing")[0] == 2


def test_export_holds_a_reference_only_on_request(cli, grader):
    plain = rows(cli("export", "sklearn-tasks")[1])
    assert len(plain) == 25 and "reference" not in plain[0]
    options = ["--split", "train", "--limit", 5, "--difficulty", 3, "--with-reference"]
    drawn = rows(cli("export", "numpy-tasks", *options)[1])
    assert [row["difficulty"] for row in drawn] == [3] * 5
    assert all(grader.grade(row["task_id"], row["reference"]).reward for row in drawn)


def test_export_writes_parquet_by_the_ending(cli, tmp_path):
    assert cli("export", "numpy-tasks", "--limit", 3, "--out", tmp_path / "t.parquet")[0] == 0
    wanted = [row["prompt"] for row in rows(cli("export", "numpy-tasks", "--limit", 3)[1])]
    assert list(pd.read_parquet(tmp_path / "t.parquet")["prompt"]) == wanted


def test_export_can_leave_out_what_cannot_be_graded(cli, problems):
    def ids(*options):
        return {
            row["task_id"]
            for row in rows(cli("export", "ds1000", "--ds1000", problems, *options)[1])
        }

    assert ids() - ids("--gradable") == {BROKEN}


def test_the_endless_split_needs_a_limit(cli):
    for command in ("export", "check"):
        status, _, errors = cli(command, "numpy-tasks", "--split", "train")
        assert status == 2 and "--limit" in errors


def test_doctor(cli):
    status, text, _ = cli("doctor")
    assert status == 0 and "Landlock" in text and pd.__version__ in text and "passed" in text


def test_check_passes_sound_problems_and_names_the_rest(cli, problems):
    status, text, _ = cli("check", "ds1000-numpy", "--ds1000", problems)
    assert status == 0 and "5 of 6 tasks pass" in text and f"ungraded: {BROKEN}" in text
    assert f"a literal passes (1): {ONE_CASE[-4:]}" in text and SCRIPT not in text


def test_check_fails_on_a_checker_that_accepts_a_shortcut(cli, problems):
    status, text, _ = cli("check", "ds1000", "--ds1000", problems, "--category", "scipy")
    assert status == 1 and f"FAILED {LAX}: the input `a` as it is earns 1" in text
