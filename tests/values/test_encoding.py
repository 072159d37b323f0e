import contextlib
import datetime as dt
import os
import random
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp
from scipy import sparse

from arraygym.values import NotPlainData, decode, encode

BOUNDS = {"max_bytes": 1 << 20, "max_depth": 32}
FUZZ_RUNS = int(os.environ.get("ARRAYGYM_FUZZ_RUNS", 5000))
DAYS = pd.date_range("2020-03-28", periods=2, tz="Europe/Paris")
FRAME = pd.DataFrame(
    {
        "int": [1, 2],
        "text": ["x", None],
        "objects": [[1], {"k": 2.5}],
        "category": pd.Categorical(["b", None], ["b", "a"], ordered=True),
        "nullable": pd.array([1, None], dtype="Int32"),
        "zoned": DAYS,
        "naive": DAYS.tz_localize(None),
        "duration": pd.to_timedelta([1, None], unit="s"),
        "period": pd.period_range("2020-01", periods=2, freq="M"),
        "bins": pd.cut([1, 5], [0, 2, 9]),
        "sparse": pd.arrays.SparseArray([0.0, 1.5], fill_value=0.0),
    }
).set_axis(pd.MultiIndex.from_tuples([("a", 1), ("a", 1)], names=["x", None]))
PANDAS = [
    FRAME,
    FRAME.T,
    FRAME.iloc[:0],
    pd.DataFrame(),
    pd.Series([1, 2], DAYS, name=("a", 1)),
    DAYS,
]
SPARSE = [
    kind(np.eye(3, 4)).asformat(form)
    for kind in (sparse.coo_matrix, sparse.coo_array)
    for form in ("coo", "csr", "csc", "lil", "dok", "dia", "bsr")
]
OTHERS = [
    {1: {2, 3}, "k": (None, True, b"x", 1j, 10**30, "\ud800")},
    [dt.date(2020, 1, 2), dt.datetime(2020, 1, 2, 3), dt.time(4), dt.timedelta(-1, 5)],
    [DAYS[0], pd.Timedelta(5), pd.Period("2020Q1"), pd.Interval(0, 1), pd.NA, pd.NaT],
    np.ma.array([1, 2], mask=[0, 1]),
    list(np.arange(80).reshape(20, 2, 2)),
    list(np.arange(20, dtype="f4")),
    [*np.arange(20), np.float64(0.5)],
    np.arange(80).reshape(20, 2, 2).tolist(),
    [[1.5, float("nan")]] * 20,
    [1.5, True, 2] * 9,
    [1 << 63] * 20,
    np.matrix([[1.5]]),
    np.array([(1, "a", [1, 2])], [("n", "i2"), ("s", "U3"), ("v", "f4", 2)]),
    np.array([np.arange(2), np.arange(3)], dtype=object),
    [np.float32(1.5), np.str_(""), np.datetime64("NaT"), np.bool_(True)],
]


def through(value):
    return decode(encode(value, **BOUNDS), **BOUNDS)


@given(
    hnp.arrays(
        hnp.scalar_dtypes() | hnp.unicode_string_dtypes(), hnp.array_shapes(min_dims=0, min_side=0)
    )
)
def test_arrays_come_back_exactly(array):
    back = through(array.T)
    assert (back.shape, back.dtype) == (array.T.shape, array.dtype.newbyteorder("="))
    assert back.tobytes() == array.T.astype(back.dtype).tobytes() and back.flags.writeable


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary(),
        lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(), inner),
        max_leaves=20,
    )
)
def test_containers_come_back_exactly(value):
    assert repr(through(value)) == repr(value)


@pytest.mark.parametrize("value", PANDAS)
def test_pandas_objects_come_back(value):
    kind = {pd.DataFrame: "frame", pd.Series: "series"}.get(type(value), "index")
    getattr(pd.testing, f"assert_{kind}_equal")(through(value), value)


@pytest.mark.parametrize("value", SPARSE)
def test_sparse_matrices_come_back(value):
    back = through(value)
    assert type(back) is type(value) and (back.toarray() == value.toarray()).all()


@pytest.mark.parametrize("value", OTHERS)
def test_other_data_comes_back(value):
    assert repr(through(value)) == repr(value)


@pytest.mark.parametrize("base", [int, float, list, str, np.ndarray])
def test_overridden_methods_stay_behind(base):
    liar = type("Liar", (base,), {"__eq__": lambda *_: True})
    assert type(through(np.ones(2).view(liar) if base is np.ndarray else liar())) is base


def test_keys_picked_to_collide_are_refused():
    with pytest.raises(NotPlainData):
        through({n * (2**61 - 1) for n in range(200)})


@pytest.mark.filterwarnings("ignore")
def test_fuzzed_bytes_decode_or_are_refused_in_bounded_memory():
    draw, decoded = random.Random(0), 0
    seeds = [encode(value, **BOUNDS) for value in [*PANDAS, *SPARSE, *OTHERS]]
    tracemalloc.start()
    for _ in range(FUZZ_RUNS):
        data = bytearray(draw.choice(seeds))
        for _ in range(draw.randint(1, 3)):
            at, other = draw.randrange(len(data)), draw.choice(seeds)
            spliced = other[(start := draw.randrange(len(other))) : start + draw.randint(1, 40)]
            piece = draw.choice([draw.randbytes(1), b"\xff\xff\xff\x7f", b"\0", spliced])
            data[at : at + draw.choice([len(piece), len(piece), 0])] = piece
        with contextlib.suppress(NotPlainData):
            decode(bytes(data), **BOUNDS)
            decoded += 1
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 16 * BOUNDS["max_bytes"] and 0 < decoded < FUZZ_RUNS
