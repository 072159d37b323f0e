import gzip
import json
import signal
import subprocess
import sys

import pytest
from support.problems import BROKEN, FRAME, RIGHT, SCRIPT
from support.processes import until

from arraygym.files.answers import read_answers
from arraygym.files.verdicts import read_verdicts
from arraygym.report.scores import pass_at_k
from arraygym.suites import Registry

ROWS = [
    {"task_id": SCRIPT, "completion": f"# é\n{RIGHT}", "extra": [1]},
    {"task_id": SCRIPT, "completion": None},
]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
SAVED = {
    "byte-order mark": LINES.encode("utf-8-sig"),
    "joined files": b"".join(line.encode("utf-8-sig") for line in LINES.splitlines(True)),
    "CRLF and blank lines": ("\n" + LINES + " \n").replace("\n", "\r\n\r\n").encode(),
    "CR": LINES.replace("\n", "\r").encode(),
    "UTF-16": LINES.encode("utf-16"),
    "UTF-16 without a mark": LINES.encode("utf-16-be"),
    "gzip": gzip.compress(LINES.encode("utf-16")),
    "array": json.dumps(ROWS).encode(),
    "indented array": json.dumps(ROWS, indent=2).encode(),
    "indented objects": "\n".join(json.dumps(row, indent=2) for row in ROWS).encode(),
}


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def answers(*pairs):
    return [{"task_id": task_id, "completion": reply} for task_id, reply in pairs]


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(form, problems, tmp_path):
    (path := tmp_path / "answers").write_bytes(SAVED[form])
    found = [answer[1:3] for answer in read_answers(path, Registry(ds1000=problems))]
    assert found == [(row["task_id"], row["completion"]) for row in ROWS]


@pytest.mark.parametrize(
    ("row", "replies"),
    [
        (
            {
                "completion": [
                    {"role": "user", "content": "q"},
                    {"role": "assistant", "content": "x"},
                ]
            },
            ["x"],
        ),
        ({"completion": {"role": "assistant", "content": [{"type": "text", "text": "x"}]}}, ["x"]),
        ({"completion": [{"role": "assistant", "content": None}]}, [None]),
        ({"code": ["x", "y"], "metadata": {"problem_id": 2000}}, ["x", "y"]),
        ({"code": "x", "id": 2000}, ["x"]),
    ],
)
def test_other_forms_of_a_row(row, replies, problems, tmp_path):
    path = write(tmp_path / "a", [row if "code" in row else {"task_id": SCRIPT, **row}])
    found = [answer[1:3] for answer in read_answers(path, Registry(ds1000=problems))]
    assert found == [(SCRIPT, reply) for reply in replies]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (b'{"task_id": "sklearn/roc_auc", "completion": ""}', 'Did you mean "sklearn/roc-auc"?'),
        (b'{"task_id": "ds1000/7", "completion": ""}', 'unknown task "ds1000/7"'),
        (b'{"task_id": "ds1000/2000", "answer": ""}', "no \"completion\". It has: 'task_id'"),
        (b'{"task_id": "ds1000/2000", "completion": 5}', "text, null or chat messages"),
        (b'{"completion": ""}', 'no "task_id"'),
        (b'{"task_id": "ds1000/2000", "comp\n', "not valid JSON"),
        (b'{"task_id": "ds1000/2000", "completion": "\xe9"}', "not UTF-8"),
        (b"7", "expected a JSON object"),
    ],
)
def test_a_broken_row_is_reported_before_any_work(line, words, cli, problems, tmp_path):
    (path := tmp_path / "a.jsonl").write_bytes(LINES.encode() + b"\n" + line)
    (out := tmp_path / "out").write_text("kept")
    status, _, errors = cli("grade", path, "--ds1000", problems, "--out", out)
    assert status == 2 and "a.jsonl:4: " in errors and words in errors
    assert out.read_text() == "kept"


def test_a_torn_last_row_is_left_out_with_a_warning(cli, problems, tmp_path):
    (path := tmp_path / "a.jsonl").write_bytes(
        LINES.encode() + b'\n{"task_id": "ds1000/2000", "comp'
    )
    status, text, errors = cli("grade", path, "--ds1000", problems)
    assert status == 0 and "a.jsonl:4: the last row is cut short" in errors and "passed" in text


def test_summary_and_verdict_rows(cli, problems, tmp_path):
    pairs = [(SCRIPT, RIGHT), (BROKEN, RIGHT), (SCRIPT, "result = 0"), (FRAME, ""), (FRAME, "")]
    path, out = write(tmp_path / "a", answers(*pairs)), tmp_path / "out.jsonl.gz"
    status, text, _ = cli("grade", path, "--ds1000", problems, "--out", out)
    assert status == 0 and "Graded 4 of 5 answers" in text and f"ungraded: {BROKEN}" in text
    table = {line.split("  ")[0]: line.split()[-2:] for line in text.splitlines()}
    assert (table["category"], table["all"]) == (["pass@1", "pass@2"], ["0.250", "0.500"])
    assert table["ds1000: Numpy"] == ["0.500", "1.000"]
    rows = list(read_verdicts(out))
    assert [(row.task_id, row.completion) for row in rows] == pairs
    assert [row.reward for row in rows] == [1.0, None, 0.0, 0.0, 0.0]
    assert rows[1].status == "ungraded" and "numpy" in rows[0].versions
    assert "Graded 2 of 3" in cli("grade", out, "--ds1000", problems, "--suite", "ds1000-numpy")[1]


def test_pass_at_k_is_the_share_of_subsets_with_a_pass():
    from itertools import combinations

    subsets = list(combinations([1, 1, 0, 0, 0, 0, 0], 3))
    assert pass_at_k(7, 2, 3) == pytest.approx(sum(map(any, subsets)) / len(subsets))


def test_the_input_is_never_overwritten(cli, problems, tmp_path):
    path = write(tmp_path / "a", ROWS)
    (tmp_path / "link").symlink_to(path)
    for out in (path, tmp_path / "link", problems):
        before = out.read_bytes()
        status, _, errors = cli("grade", path, "--ds1000", problems, "--out", out)
        assert status == 2 and "would overwrite" in errors and out.read_bytes() == before


def test_an_interrupted_run_keeps_its_finished_rows(problems, tmp_path):
    slow = "import time\ntime.sleep(60)\nresult = 0"
    # The last row repeats the first, so it is finished at once, but out of turn.
    pairs = [(SCRIPT, RIGHT), (SCRIPT, "result = 0"), (SCRIPT, slow), (SCRIPT, RIGHT)]
    path, out = write(tmp_path / "a", answers(*pairs)), tmp_path / "out"
    command = [sys.executable, "-m", "arraygym", "grade", path, "--ds1000", problems, "--out", out]
    with subprocess.Popen([*command, "--sleep-seconds", "90"], stderr=subprocess.PIPE) as process:
        until(lambda: out.exists() and out.read_text().count("\n") == 2)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130 and b"Traceback" not in process.stderr.read()
    assert [row.line for row in read_verdicts(out)] == [1, 2, 4]


def test_a_second_run_on_one_file_is_refused_until_the_first_ends(cli, problems, tmp_path):
    slow = write(tmp_path / "a", answers((SCRIPT, RIGHT), (SCRIPT, "import time; time.sleep(60)")))
    out, link = tmp_path / "out", tmp_path / "link"
    link.symlink_to(out)
    second = ["grade", write(tmp_path / "b", ROWS), "--ds1000", problems, "--out", link]
    command = [sys.executable, "-m", "arraygym", "grade", slow, "--ds1000", problems, "--out", out]
    with subprocess.Popen([*command, "--sleep-seconds", "90"]) as first:
        try:
            until(lambda: out.exists() and out.read_text().endswith("\n"))
            before = out.read_text()
            for options in ([], ["--resume"]):
                status, _, errors = cli(*second, *options)
                assert status == 2 and "another run" in errors and out.read_text() == before
        finally:
            first.kill()
    assert cli(*second)[0] == 0 and len(list(read_verdicts(out))) == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b", "link", "out"]


def test_the_bundled_example(cli, pytestconfig):
    status, text, _ = cli("grade", pytestconfig.rootpath / "examples" / "answers.jsonl")
    assert status == 0 and "Graded 8 of 8 answers" in text and "passed 4" in text
