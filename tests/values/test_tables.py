"""The comparison of tables, on values that have gone through the encoding as a result does."""

import datetime as dt
import itertools
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from arraygym.core.task import Comparison
from arraygym.values import decode, encode
from arraygym.values.compare import difference
from arraygym.values.show import is_showable, show

DAY = pd.Timestamp("2024-03-30")
COLUMNS = {
    "int": lambda codes: pd.array([10**9 + (c or 0) * 2 + (c is None) for c in codes], "int64"),
    "nullable": lambda codes: pd.array(codes, "Int64"),
    "float": lambda codes: np.array([np.nan if c is None else 0.1 + c / 3 for c in codes]),
    "text": lambda codes: pd.array([None if c is None else f"t{c}" for c in codes], "str"),
    "date": lambda codes: DAY + pd.to_timedelta(pd.array(codes, "float64"), "D").array,
    "zoned": lambda codes: COLUMNS["date"](codes).tz_localize("Europe/Berlin"),
    "span": lambda codes: pd.to_timedelta(pd.array(codes, "float64"), "h").array,
    "category": lambda codes: pd.Categorical(codes, [3, 1, 0, 2], ordered=True),
    "lists": lambda codes: pd.Series([None if c is None else [c, "x"] for c in codes]).array,
}
CODE = st.none() | st.integers(0, 3)
IGNORED = [
    ignore
    for size in range(4)
    for ignore in itertools.combinations(("order", "index", "column_order"), size)
]


@st.composite
def tables(draw):
    """The kinds of the columns, and rows of few different values, so that ties are common."""
    kinds = draw(st.lists(st.sampled_from(list(COLUMNS)), min_size=1, max_size=4, unique=True))
    return kinds, draw(st.lists(st.tuples(*[CODE] * len(kinds)), min_size=1, max_size=7))


def frame(kinds, rows):
    columns = {kind: COLUMNS[kind]([row[i] for row in rows]) for i, kind in enumerate(kinds)}
    return pd.DataFrame(columns, index=[f"r{i}" for i in range(len(rows))])


def wrong(result, expected, **how):
    limits = {"max_bytes": 1 << 24, "max_depth": 16}
    result, expected = (decode(encode(v, **limits), **limits) for v in (result, expected))
    return difference(result, expected, Comparison(**how))


@settings(max_examples=120)
@given(tables(), st.sampled_from(IGNORED), st.data())
def test_a_permutation_passes_just_where_order_is_ignored(table, ignore, data):
    kinds, rows = table
    expected = frame(kinds, rows)
    order = data.draw(st.permutations(range(len(rows))))
    moved = [rows[i] for i in order]
    unnoticed = moved == rows if "index" in ignore else order == sorted(order)
    result = expected.iloc[order]
    if "float" in kinds:
        result = result.assign(float=result["float"] * (1 + 1e-9 * np.array(order)))
    assert (not wrong(result, expected, ignore=ignore)) == ("order" in ignore or unnoticed)
    relabelled = wrong(frame(kinds, moved), expected, ignore=ignore)
    assert (not relabelled) == (moved == rows or {"order", "index"} <= set(ignore))
    columns = data.draw(st.permutations(kinds))
    swapped = wrong(expected[columns], expected, ignore=ignore)
    assert (not swapped) == ("column_order" in ignore or columns == kinds)


@settings(max_examples=120)
@given(tables(), st.sampled_from(IGNORED), st.data())
def test_a_changed_cell_never_passes(table, ignore, data):
    kinds, rows = table
    row, column = (data.draw(st.integers(0, len(each) - 1)) for each in (rows, kinds))
    changed = [list(each) for each in rows]
    changed[row][column] = data.draw(CODE)
    assume(changed[row][column] != rows[row][column])
    order = data.draw(st.permutations(range(len(rows))))
    for result in (frame(kinds, changed), frame(kinds, changed).iloc[order]):
        assert wrong(result, frame(kinds, rows), ignore=ignore)


@settings(max_examples=40)
@given(tables())
def test_a_table_is_shown_as_code_that_rebuilds_it(table):
    made = frame(*table)
    assert is_showable(made), show(made)
    for text in (show(made), show(made, one_line=True)):
        assert not wrong(eval(text), made, typed=True)


DATES = pd.Series(pd.to_datetime(["2024-01-01", None, "2024-07-01"]))
NEW_YORK = DATES.dt.tz_localize("America/New_York")
SIZES = pd.Series(pd.Categorical(["M", "S"], ["S", "M", "L"], ordered=True))
COUNTS = pd.Series([2, 1], index=pd.MultiIndex.from_tuples([("a", 1), ("b", 2)]))


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (pd.Series([1, None], dtype="Int64"), pd.Series([1.0, np.nan])),
        (pd.Series([1.0, np.nan]), pd.Series([1, None], dtype="Int8")),
        (pd.Series([1, None], dtype=object), pd.Series([1.0, np.nan])),
        (pd.Series([1, None], dtype="int64[pyarrow]"), pd.Series([1.0, np.nan])),
        ([1, None], pd.Series([1.0, np.nan])),
        (pd.Series([None, None]), pd.Series([pd.NaT, pd.NaT])),
        (DATES.dt.as_unit("s"), DATES),
        (DATES.dt.date, DATES),
        (DATES, DATES.dt.date),
        (DATES.to_numpy(), DATES),
        (list(DATES), pd.DatetimeIndex(DATES)),
        (DATES.dt.tz_localize("US/Eastern"), NEW_YORK),
        (DATES.dt.tz_localize("dateutil/America/New_York"), NEW_YORK),
        (DATES.dt.tz_localize("Etc/UTC"), DATES.dt.tz_localize(dt.UTC)),
        (dt.datetime(2024, 1, 1, tzinfo=ZoneInfo("America/New_York")), NEW_YORK[0]),
        (dt.timedelta(hours=36), pd.Timedelta("1.5 days")),
        (
            pd.bdate_range(DAY, periods=2, freq="C", weekmask="Sat"),
            pd.date_range(DAY, None, 2, "7D"),
        ),
        (SIZES, pd.Series(["M", "S"])),
        (pd.Series(["M", "S"]), pd.Series(["M", "S"], dtype="category")),
        (COUNTS.set_axis(COUNTS.index.to_flat_index()), COUNTS),
        (pd.Series([1.5, 0]).astype("Sparse[float]"), pd.Series([1.5, 0])),
        (pd.DataFrame({"a": []}), pd.DataFrame({"a": ["x"]}).iloc[:0]),
    ],
)
def test_width_and_container_do_not_count(result, expected):
    assert wrong(result, expected) is None


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (DATES.dt.strftime("%Y-%m-%d"), DATES),
        (DATES, DATES.dt.strftime("%Y-%m-%d")),
        (DATES.dt.strftime("%Y-%m"), DATES.dt.to_period("M")),
        (pd.Series(["1 days"]), pd.Series([pd.Timedelta("1D")])),
        (pd.Series([86_400 * 10**9]), pd.Series([pd.Timedelta("1D")])),
        (pd.Series(["1"]), pd.Series([1])),
        (pd.Series([1]), pd.Series(["1"])),
        (pd.Series(["nan"]), pd.Series([np.nan])),
        (NEW_YORK.dt.tz_convert("UTC"), NEW_YORK),
        (NEW_YORK.dt.tz_convert("America/Toronto"), NEW_YORK),
        (NEW_YORK.dt.tz_convert(None), NEW_YORK),
        (DATES.dt.tz_localize("UTC"), DATES),
        (NEW_YORK[0].tz_convert("UTC"), NEW_YORK[0]),
        (pd.Series(1, pd.DatetimeIndex(NEW_YORK).tz_convert("UTC")), pd.Series(1, NEW_YORK)),
        (pd.Series([1], ["2024-01-01"]), pd.Series([1], DATES[:1])),
        (SIZES.cat.as_unordered(), SIZES),
        (SIZES.cat.reorder_categories(["L", "M", "S"]), SIZES),
        (SIZES.array.reorder_categories(["L", "M", "S"]), SIZES.array),
        (COUNTS.swaplevel(), COUNTS),
        (pd.DataFrame({"0": [1]}), pd.DataFrame({0: [1]})),
        (pd.Series([10**15 + 1], dtype="Int64"), pd.Series([10**15], dtype="Int64")),
    ],
)
def test_the_kind_of_a_value_counts(result, expected):
    assert "expected" in wrong(result, expected)


@pytest.mark.parametrize("dtype", ["int32", "Int64", "float64", "category", "int64[pyarrow]"])
def test_exact_dtypes_count_on_request(dtype):
    table = pd.DataFrame({"a": [1, 2]})
    assert not wrong(table.astype(dtype), table) and not wrong(table, table.astype(dtype))
    assert "dtype" in wrong(table, table.astype(dtype), typed=True)
    assert not wrong(table.astype(dtype), table.astype(dtype), typed=True)


@pytest.mark.parametrize(
    ("result", "expected", "right"),
    [
        ([3, 1, 1], np.array([1, 1, 3]), True),
        ([3, 3, 1], np.array([1, 1, 3]), False),
        ({"b", "a"}, ["a", "b"], True),
        (["b", "a"], {"a", "b"}, True),
        ([[3, 4], [1, 2]], np.array([[1, 2], [3, 4]]), True),
        ([[2, 1], [4, 3]], np.array([[1, 2], [3, 4]]), False),
        ([{"k": 2.0}, {"k": 1}], [{"k": 1.0}, {"k": 2.0}], True),
        ({"k": [2, 1]}, {"k": [1, 2]}, True),
        (([8, 7], [2, 1]), (np.array([7, 8]), np.array([1, 2])), True),
        (([8, 7], [1, 2]), (np.array([7, 8]), np.array([1, 2])), False),
        (pd.Series([2, 1]), pd.Series([1, 2]), True),
        (pd.Series([2, 1], [5, 6]), pd.Series([1, 2]), False),
        (pd.Series([2, 1]), pd.Series([1, 2]).rename_axis("group"), False),
        (pd.Index(["b", "a"]), pd.Index(["a", "b"]), True),
    ],
)
def test_order_is_ignored_in_any_container(result, expected, right):
    assert (wrong(result, expected, ignore=("order",)) is None) == right


def test_rows_within_the_tolerance_of_each_other_find_their_partners():
    expected = np.array([[1.0, 1.0], [1.05, 1.16], [1.1, 1.08]])
    result = np.array([[1.0, 1.17], [1.06, 0.99], [1.12, 1.08]])
    assert wrong(result, expected, ignore=("order",), atol=0.09) is None
    assert wrong(result, expected, ignore=("order",), atol=0.03)


@pytest.mark.parametrize(
    ("got", "want"),
    [
        (np.array([1, 2]), np.array([1, 2], "datetime64[ns]")),
        (np.array([1, 2], "datetime64[s]"), np.array([1, 2], "datetime64[ns]")),
        (np.array([1, 2], "timedelta64[s]"), np.array([1, 2], "datetime64[s]")),
        (np.array([-1, 2]).view("uint64"), np.array([-1, 2])),
        (np.array([1.0, 2.0]).view("int64"), np.array([1.0, 2.0])),
    ],
)
def test_equal_bytes_of_another_dtype_are_not_the_same_column(got, want):
    assert wrong(pd.DataFrame({"a": got}), pd.DataFrame({"a": want})).startswith("column 'a'")


def test_a_pandas_without_the_quick_way_to_columns_gives_the_same(monkeypatch):
    kinds = list(COLUMNS)
    table, other = (frame(kinds, [[1] * len(kinds), [code] * len(kinds)]) for code in (None, 2))

    def outcomes():
        pairs = [(table[[kind]], other[[kind]]) for kind in kinds] + [(table, table)]
        return encode(table, max_bytes=1 << 20, max_depth=16), [wrong(*pair) for pair in pairs]

    quick = outcomes()
    monkeypatch.delattr(pd.DataFrame, "_iter_column_arrays")
    assert outcomes() == quick and all(quick[1][:-1]) and quick[1][-1] is None
