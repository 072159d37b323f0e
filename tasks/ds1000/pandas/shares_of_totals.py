"""Each value as a share of its row's or its column's total."""

import pandas as pd

from arraygym.suites.ds1000.audit import audit


def counts_by_category(rng):
    for rows in [2, 3, 3, 4, 4, 5, 6, 7]:
        values = rng.integers(1, 40, (rows, 4))
        values[rng.integers(rows), rng.integers(4)] = 0
        df = pd.DataFrame(values, columns=["val1", "val2", "val3", "val4"])
        df.insert(0, "cat", rng.permutation(list("ABCDEFG"))[:rows])
        yield df


def shares_of_rows(df):
    values = df.drop(columns="cat")
    return df[["cat"]].join(values.apply(lambda row: row / row.sum(), axis=1))


@audit(
    115,
    reason="the question shows three decimals and no row numbers, so the shares may be rounded "
    "and the categories may be the index",
)
class OfTheRow:
    """Distinct categories in any order, and four columns of counts. No total is zero."""

    def cases(rng):
        yield from counts_by_category(rng)

    def also_row_by_row(df):
        return shares_of_rows(df)

    def sound_rounded_as_shown(df):
        return shares_of_rows(df).round(3)

    def sound_categories_as_the_index(df):
        return shares_of_rows(df).set_index("cat")

    def sound_rounded_under_the_categories(df):
        return shares_of_rows(df).set_index("cat").round(3)


@audit(116)
class OfTheColumn:
    """Distinct categories in any order, and four columns of counts. No total is zero."""

    def cases(rng):
        yield from counts_by_category(rng)

    def also_column_by_column(df):
        return df.assign(**{name: df[name] / sum(df[name]) for name in df.columns.drop("cat")})
