"""CSV and Parquet."""

import csv
import gzip
import io
import json
import os
import tracemalloc
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.problems import FUNCTION, RIGHT, SCRIPT

from arraygym.core.errors import InputError
from arraygym.files.answers import read_answers

PAIRS = [(SCRIPT, f'# é; "a", b\n\n{RIGHT}'), (FUNCTION, "    return a * k"), (SCRIPT, None)]
CHAT = [{"role": "user", "content": "q"}, {"role": "assistant", "content": "it's\nx"}]


def table(rows=PAIRS, header=("task_id", "completion"), **options):
    csv.writer(text := io.StringIO(), **options).writerows([header, *rows])
    return text.getvalue()


SAVED = {
    "plain": table(),
    "byte-order mark": table().encode("utf-8-sig"),
    "Unicode text": table(delimiter="\t").encode("utf-16"),
    "gzip": gzip.compress(table().encode()),
    "CR": table(lineterminator="\n").replace("\n", "\r"),
    "semicolons": table(delimiter=";"),
    "a sep line": "sep=;\r\n" + table(delimiter=";"),
    "all in quotes": table(quoting=csv.QUOTE_ALL),
    "padded": table(quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "a title": "Code,\r\nExported on Friday\r\n\r\n" + table(),
    "names as words": table(header=("Task ID ", "COMPLETION")),
    "reversed": table([pair[::-1] for pair in PAIRS], ("completion", "task_id")),
    "unnamed columns": table([(7, *pair, "") for pair in PAIRS], ("", "task_id", "completion", "")),
    "empty rows": table([PAIRS[0], (), ("", ""), (" ",), *PAIRS[1:], ("", "")]),
    "in a code fence": f"```csv\n{table()}```\n",
    "joined": table(PAIRS[:1]) + "\ufeff" + table(PAIRS[1:]),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(form, read):
    assert [answer[1:3] for answer in read(SAVED[form])] == PAIRS


def test_a_row_has_the_line_on_which_it_starts(read):
    assert [answer.line for answer in read("Title\n" + table())] == [3, 6, 7]


def test_a_long_reply_fits_in_a_cell(read):
    assert read(table([(SCRIPT, "x" * 200_000)]))[0].completion == "x" * 200_000


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"task_id,completion\n{SCRIPT},f(a, k)\n", ":2: the header has 2 columns"),
        (f"task_id,completion\n{SCRIPT},a = 1\nb = 2\n", ":3: the header has 2 columns"),
        (f'task_id,completion\n{SCRIPT},"open\n{SCRIPT},x\n', ":2: not valid CSV"),
        ("task_id,completion,Completion\n", ':1: two columns are named "completion"'),
        (f"task_id,reply\n{SCRIPT},x\n", ":2: .*'reply'.*--completion-field"),
        (f"task_id,completion\n{SCRIPT},x\n,y\n", ':3: the row has no "task_id"'),
        (f"{SCRIPT},x\n", ":1: this is not valid JSON, nor a table"),
        ('// a comment\n{"task_id": "x"}\n', ":1: this is not valid JSON.*// a comment"),
        ('```json\n{"task_id": "x"}\n```\n', ":1: this is not valid JSON.*```json"),
        ('{"task_id": "x", }\n', ":1: not valid JSON"),
        (table().encode("cp1252"), ":2: the text is not UTF-8"),
        (table([(SCRIPT, json.dumps(CHAT)[:-9])]), ":2: the cell starts as chat messages"),
        (b"PAR1 and no more", "Parquet file is damaged"),
    ],
)
def test_a_broken_table_is_reported_with_its_line(text, words, read):
    with pytest.raises(InputError, match=words):
        read(text)


@pytest.mark.parametrize("save", ["to_csv", "to_parquet"])
def test_what_pandas_makes_of_nested_rows(save, read, tmp_path):
    chats = pd.DataFrame({"task_id": [2000.0], "completion": [CHAT]})
    getattr(chats, save)(path := tmp_path / "table")
    assert [answer[1:3] for answer in read(path)] == [(SCRIPT, "it's\nx")]
    getattr(pd.DataFrame({"code": [["x", None]], "metadata": [{"problem_id": 2000}]}), save)(path)
    assert [answer[1:3] for answer in read(path)] == [(SCRIPT, "x"), (SCRIPT, None)]


def test_columns_named_by_the_user(read):
    text = table(header=("Problem No.", "Model Reply"))
    found = read(text, id_field="problem no.", completion_field="Model Reply")
    assert [answer[1:3] for answer in found] == PAIRS


def test_parquet_from_a_pipe(read):
    pq.write_table(pa.table({"task_id": [SCRIPT], "completion": ["x"]}), data := io.BytesIO())
    reading, writing = os.pipe()
    with open(writing, "wb") as pipe:
        pipe.write(data.getvalue())
    with open(reading, "rb"):
        assert read(Path(f"/dev/fd/{reading}"))[0].completion == "x"


@pytest.mark.parametrize("save", ["to_csv", "to_parquet", "to_json"])
def test_memory_does_not_grow_with_the_file(save, registry, tmp_path):
    frame = pd.DataFrame({"task_id": SCRIPT, "completion": [f"{n:4000}" for n in range(2500)]})
    options = {"orient": "records", "lines": True} if save == "to_json" else {}
    getattr(frame, save)(path := tmp_path / "table", **options)
    next(read_answers(path, registry))
    tracemalloc.start()
    try:
        assert sum(len(answer.completion) for answer in read_answers(path, registry)) == 10_000_000
        assert tracemalloc.get_traced_memory()[1] < 4_000_000
    finally:
        tracemalloc.stop()
