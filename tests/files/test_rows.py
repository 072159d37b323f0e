"""Streaming, the limit on a row, and files that break off."""

import gzip
import io
import json
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.problems import SCRIPT

from arraygym.core import json_rows
from arraygym.core.errors import InputError

ROW = {"task_id": SCRIPT, "completion": 'é "😀"\n', "more": [-1.5e-7, True, None, {}]}
LINE = json.dumps(ROW, ensure_ascii=False) + "\n"


@pytest.fixture
def small_limits(monkeypatch):
    for name, value in [("ROW_CHARS", 5000), ("ROW_LINES", 100), ("_PIECE_CHARS", 7)]:
        monkeypatch.setattr(json_rows, name, value)


def parquet(text):
    pq.write_table(pa.table({"task_id": [SCRIPT] * 2, "code": ["x", text]}), data := io.BytesIO())
    return data.getvalue()


def inspect_log(text):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("header.json", "{}")
        archive.writestr("samples/1.json", LINE)
        archive.writestr("samples/2.json", json.dumps({"output": text}))
    return data.getvalue()


LARGE = {
    "JSON Lines": LINE + json.dumps({"completion": "x" * 6000}),
    "an array": f"[{LINE}," + json.dumps({"completion": "x" * 6000}) + "]",
    "CSV": f'task_id,completion\n{SCRIPT},"' + ("x" * 99 + "\n") * 60 + '"\n',
    "empty rows": "task_id,completion\n" + "\n" * 200,
    "Parquet": parquet("x" * 6000),
    "Inspect": inspect_log("x" * 6000),
}


@pytest.mark.parametrize("form", LARGE)
def test_a_row_over_the_limit_is_refused(form, read, small_limits, monkeypatch):
    monkeypatch.setattr(json_rows, "_PIECE_CHARS", 50)
    with pytest.raises(InputError, match=":2: the row is too large. The limit is 5,000 char"):
        read(LARGE[form])


@pytest.mark.parametrize(
    ("start", "filling"), [(b'{"completion": "', b"x"), (b"[", b" "), (b"task_id,code\n", b"x")]
)
def test_a_gzip_file_that_expands_to_gigabytes_is_refused(start, filling, read):
    with pytest.raises(InputError, match="the row is too large"):
        read(gzip.compress(start) + gzip.compress(filling * 2**22) * 1024)


def test_endless_blank_lines_are_refused(read, small_limits):
    with pytest.raises(InputError, match="the row is too large"):
        read(LINE + "\n" * 1000)


@pytest.mark.parametrize("options", [{}, {"indent": 1}, {"ensure_ascii": False}], ids=str)
def test_the_limit_is_on_each_row_of_an_array(options, small_limits, tmp_path):
    rows = [{"padding": " " * n, **ROW} for n in range(300)]
    (path := tmp_path / "a").write_text(json.dumps(rows, **options), encoding="utf-8")
    assert [row for _, row in json_rows.read_rows(path)] == rows


def test_a_mistake_in_a_large_file_is_not_taken_for_a_large_row(read, small_limits):
    for mistake in ('{"a": "b\n', '{"a": 1\n', '{"a": 1,}\n'):
        with pytest.raises(InputError, match=":2: not valid JSON"):
            read(LINE + mistake + LINE * 200)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_at_any_byte_keeps_its_whole_rows(encoding, tmp_path):
    data, whole = (LINE * 2).encode(encoding), len(LINE.encode(encoding))
    for end in range(whole + 1, len(data) - 2):
        (path := tmp_path / "a").write_bytes(data[:end])
        warnings = []
        assert list(json_rows.read_rows(path, on_cut=warnings.append)) == [(1, ROW)]
        assert len(warnings) == 1 and ":2: the last row is cut short" in warnings[0]
        with pytest.raises(InputError, match=":2: "):
            list(json_rows.read_rows(path))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("encoding", "bad"), [("utf-8", b"\xe9 "), ("utf-16-le", b"\0\xdc")])
def test_bytes_that_are_no_text_are_refused_with_their_line(encoding, bad, end, read):
    good = LINE.replace("\n", end).encode(encoding)
    with pytest.raises(InputError, match=":501: the text is not UTF-8"):
        read(good * 500 + bad + good)
