import datetime as dt

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from arraygym.core.task import Comparison
from arraygym.values.arrays import Mismatch
from arraygym.values.compare import difference
from arraygym.values.guard import conform

ARRAYS = hnp.arrays(float, hnp.array_shapes(max_dims=3), elements=st.floats(-1e6, 1e6))
TYPED = Comparison(typed=True)
DAYS = np.array(["2020-01-01", "NaT"], "M8[D]")
RECORDS = np.array([(1, "a")], [("n", "i4"), ("s", "U1")])


@given(ARRAYS)
def test_containers_and_last_digits_do_not_count(array):
    for same in (array.tolist(), tuple(array), np.ma.array(array), array * (1 + 1e-13)):
        assert difference(same, array) is None
        np.testing.assert_array_equal(conform(same, array, typed=False), array)


@given(ARRAYS, st.data())
def test_one_changed_value_is_found(array, data):
    changed = array.copy()
    at = data.draw(st.integers(0, array.size - 1))
    changed.flat[at] += data.draw(st.sampled_from([1e-4, np.nan, np.inf])) * (
        1 + abs(array.flat[at])
    )
    assert difference(changed, array).startswith(f"1 of {array.size} values differ")
    assert not np.array_equal(conform(changed, array, typed=False), array)


@given(hnp.array_shapes(min_dims=0, min_side=0), hnp.array_shapes())
def test_nothing_is_broadcast(shape, wanted):
    got, expected = np.ones(shape), np.ones(wanted)
    assume(got.squeeze().shape != expected.squeeze().shape)
    assert difference(got, expected) == f"shape {shape}, expected {wanted}"
    with pytest.raises(Mismatch):
        conform(got, expected, typed=False)


@given(ARRAYS)
def test_masked_entries_never_pass(array):
    for masked in (np.ma.array(array, mask=True), list(np.ma.array(array, mask=True))):
        assert "masked" in difference(masked, array)
        with pytest.raises(Mismatch):
            conform(masked, array, typed=False)


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ([1, 0], np.array([True, False])),
        ([np.nan, np.inf], np.array([np.nan, np.inf])),
        (np.float32(0.1), 0.1),
        ([], np.empty((0, 3))),
        ([dt.date(2020, 1, 1), None], DAYS),
        (DAYS.astype("M8[s]"), DAYS),
        ([(1, "a")], RECORDS),
        (["a", "bc"], np.array(["a", "bc"])),
        ([[1], [2, 3]], (np.array([1]), np.array([2, 3]))),
    ],
)
def test_right_in_another_form(result, expected):
    assert difference(result, expected) is None


@pytest.mark.parametrize(
    ("result", "expected", "words"),
    [
        (10**9 + 1.0, np.int64(10**9), "expected 1000000000"),
        (["1"], np.array([1]), "dtype"),
        ([18262, 0], DAYS, "dtype"),
        (["2020-01-01", "NaT"], DAYS, "'2020-01-01', expected 2020-01-01"),
        (np.array(["2020-01-01", "NaT"]), DAYS, "dtype"),
        ([np.timedelta64(1, "D")], np.array([1]), "dtype"),
        (np.datetime64("2020-01-01"), "2020-01-01", "expected '2020-01-01'"),
        ([[1], [2, 3]], np.ones((2, 2)), "uneven"),
        ([[1]], (np.ones(1), np.ones(2)), "expected 2 items"),
        (np.nan, None, "expected None"),
        (None, 1.5, "None, expected"),
        ([(1, "b")], RECORDS, "'b', expected 'a'"),
    ],
)
def test_wrong_with_the_reason(result, expected, words):
    assert words in difference(result, expected)


def test_a_sparse_matrix_that_is_a_dict_is_compared_by_its_values():
    from scipy import sparse

    expected = sparse.dok_matrix(np.eye(2))
    assert difference(expected.tocsr(), expected) is None
    assert "differ" in difference(expected.tocsr() * 2, expected)


def test_only_the_expected_value_loosens_the_tolerance():
    assert difference(np.float32(1.000005), 1.0)
    assert difference(1.000005, np.float32(1.0)) is None


def test_a_task_may_ask_for_a_type():
    wanted = np.array([1], np.uint8)
    assert difference(wanted.copy(), wanted, TYPED) is None
    assert difference(np.array([1]), wanted, TYPED) == "dtype int64, expected uint8"
    assert difference([1], wanted, TYPED).startswith("a list")
    assert conform([1], wanted, typed=True) == [1]


@pytest.mark.parametrize("empty", [np.array([]), np.ma.masked, []])
def test_only_text_reaches_a_checker_of_text(empty):
    with pytest.raises(Mismatch, match="expected a str"):
        conform(empty, "Ridge", typed=False)


def test_a_short_list_of_arrays_does_not_reach_a_zipping_checker():
    with pytest.raises(Mismatch, match="expected 2 items"):
        conform([np.ones(1)], [np.ones(1), np.ones(2)], typed=False)


def test_rounding_passes_the_value_and_the_rounded_value_and_nothing_between():
    def passes(result, expected):
        return difference(result, expected, Comparison(decimals=0)) is None

    assert passes(3.2, 3.2) and passes(3, 3.2) and passes(2, 2.5) and passes(3, 2.5)
    assert not (passes(3.6, 3.2) or passes(3.1, 3.2) or passes(4, 3.2) or passes(3.4, 3.0))
