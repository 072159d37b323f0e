"""DataFrames from a Bunch, and from a sparse matrix beside other columns."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from sklearn.utils import Bunch

from arraygym.suites.ds1000.audit import audit

from .samples import WORDS, classified

TARGET_IS_OPEN = "the checker demands a column `target`, which the question does not name"
NUMBERED = "the checker demands that the new columns are numbered, which is not asked for"


def bunch(rng, rows, features):
    data, target = classified(rng, rows, features, classes=3)
    names = rng.choice(WORDS, features + 3, replace=False).tolist()
    return Bunch(
        data=data, target=target, feature_names=names[3:], target_names=np.array(names[:3])
    )


def regression_bunch(rng, rows, features):
    made = bunch(rng, rows, features)
    made.update(target=rng.uniform(0.5, 5, rows).round(3), target_names=["MedHouseVal"])
    return made


def holds_the_bunch(result, data, forms_of_target):
    assert isinstance(result, pd.DataFrame), "not a DataFrame"
    assert set(data.feature_names) <= set(result.columns), "a feature has no column of its name"
    features = result[data.feature_names].to_numpy(dtype=float)
    assert features.shape == data.data.shape and np.allclose(features, data.data), "other values"
    for name, column in result.drop(columns=data.feature_names).items():
        assert column.tolist() in forms_of_target, f"column {name!r} is not the target"
    return True


@audit(817, 818, 820, reason=TARGET_IS_OPEN, more_setup="data = load_iris()")
class BunchOfClasses:
    """A Bunch with named features and named classes. The frame may hold the target, or not."""

    def cases(rng):
        for rows in range(4, 12):
            yield bunch(rng, rows, 2 + rows % 4)

    def checker(result, expected, data):
        names = data.target_names[data.target]
        return holds_the_bunch(result, data, [data.target.tolist(), names.tolist()])

    def also_column_by_column(data):
        return pd.DataFrame(dict(zip(data.feature_names, data.data.T, strict=True)))

    def mistake_leaves_out_the_names(data):
        return pd.DataFrame(data.data)


@audit(
    819,
    reason=f"its input is a download, and {TARGET_IS_OPEN}",
    patch=[("fetch_california_housing()", "None")],
)
class BunchOfPrices:
    """A Bunch with named features and a numeric target. The frame may hold the target, or not."""

    def published(test_input):
        return regression_bunch(np.random.default_rng(819), 12, 8)

    def cases(rng):
        for rows in range(4, 12):
            yield regression_bunch(rng, rows, 5 + rows % 4)

    def checker(result, expected, data):
        return holds_the_bunch(result, data, [data.target.tolist()])

    def also_column_by_column(data):
        return pd.DataFrame(dict(zip(data.feature_names, data.data.T, strict=True)))


def frames_and_codes(rng):
    for rows in range(3, 11):
        frame = pd.DataFrame({"A": rng.integers(0, 9, rows), "B": rng.normal(size=rows).round(2)})
        if rows % 2:
            frame["C"] = rng.choice(WORDS, rows)
        if rows > 8:
            frame.loc[1, "B"] = np.nan
        width = 2 + rows % 3
        codes = np.eye(width)[rng.integers(0, width, rows)]
        yield frame, csr_matrix(codes if rows % 3 else codes * rng.integers(2, 9, codes.shape))


def old_and_new_columns(merged, df_origin):
    added = merged.drop(columns=df_origin.columns)
    return merged[df_origin.columns], np.asarray(added, dtype=float)


@audit(828, 829, reason=NUMBERED)
class MergedWithSparse:
    """A frame with named columns and the default index, and a CSR matrix with as many rows."""

    def cases(rng):
        yield from frames_and_codes(rng)

    def probe(result, df_origin):
        return old_and_new_columns(result, df_origin)

    def also_by_a_join(df_origin, transform_output):
        return df_origin.join(pd.DataFrame(transform_output.todense()).add_prefix("code_"))


@audit(830, reason=NUMBERED)
class MergedWithSparseInAFunction:
    """A frame with named columns and the default index, and a CSR matrix with as many rows."""

    def cases(rng):
        yield from frames_and_codes(rng)

    def probe(result, df_origin):
        return old_and_new_columns(result, df_origin)

    def also_by_a_join(df, transform_output):
        return df.join(pd.DataFrame(transform_output.todense()).add_prefix("code_"))
