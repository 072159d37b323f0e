"""Building the columns of a data frame, and computing with them."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit


def three_grids(rng):
    for shape in [(2, 5), (4, 2), (1, 4), (5, 1), (1, 1), (4, 4)]:
        yield tuple(rng.integers(-90, 90, (3, *shape)))
    yield tuple(rng.normal(0, 40, (3, 3, 6)))
    yield tuple(-1 - rng.random((3, 2, 3)))
    yield rng.integers(-90, 90, (3, 2)), rng.uniform(-180, 180, (3, 2)), rng.normal(0, 1e6, (3, 2))
    # Each grid holds the largest value of one row.
    yield tuple((rng.random((3, 3)) + 2 * np.eye(3))[:, None])


@audit(
    464, 465, as_published=True, container="DataFrame", reason="the question asks for a DataFrame"
)
class GridsAsColumns:
    """Three integer or float matrices of one shape."""

    def cases(rng):
        yield from three_grids(rng)

    def also_row_by_row(lat, lon, val):
        rows = [(lat[at], lon[at], val[at]) for at in np.ndindex(lat.shape)]
        return pd.DataFrame(rows, columns=["lat", "lon", "val"])


@audit(466, as_published=True, container="DataFrame", reason="the question asks for a DataFrame")
class GridsAsColumnsWithMaximum:
    """Three integer or float matrices of one shape, any of which may hold a row's maximum."""

    def cases(rng):
        yield from three_grids(rng)

    def also_row_by_row(lat, lon, val):
        rows = [(lat[at], lon[at], val[at]) for at in np.ndindex(lat.shape)]
        columns = ["lat", "lon", "val", "maximum"]
        return pd.DataFrame([(*row, max(row)) for row in rows], columns=columns)


@audit(476, as_published=True)
class RunningSumByGroup:
    """Years `D` in any order, as many integers or floats `Q`, and a name for the new column."""

    def cases(rng):
        years = rng.choice(np.arange(1980, 2030), 4, replace=False)
        mixed = rng.permutation(years.repeat(3))
        ordered = np.sort(years).repeat(rng.integers(1, 5, 4))
        for keys in [ordered, ordered[::-1], mixed, years[[0, 1, 0, 0, 2, 1]]]:
            yield {"D": keys.tolist(), "Q": rng.integers(-20, 20, len(keys))}, "Q_cum"
        for keys, name in [(years, "total"), (years[:1], "Q_sum"), (years[[0] * 5], "running")]:
            yield {"D": keys.tolist(), "Q": rng.integers(1, 10**6, len(keys))}, name
        yield {"D": mixed.tolist(), "Q": rng.normal(size=len(mixed))}, "so far"

    def also_with_a_total_for_each_year(data, name):
        totals, sums = {}, []
        for year, amount in zip(data["D"], data["Q"], strict=True):
            totals[year] = totals.get(year, 0) + amount
            sums.append(totals[year])
        return pd.DataFrame({**data, name: sums})


@audit(484, as_published=True)
class SubtractFromEachRow:
    """A numeric frame of any shape with the default index, and one number for each of its rows."""

    def cases(rng):
        for rows, columns in [(3, 3), (2, 5), (6, 2), (1, 4), (5, 1)]:
            yield rng.integers(-9, 10, rows), pd.DataFrame(rng.integers(-50, 50, (rows, columns)))
        yield rng.normal(size=4), pd.DataFrame(rng.integers(0, 9, (4, 4)))
        yield rng.integers(1, 9, 5), pd.DataFrame(rng.normal(size=(5, 3)), columns=list("zxy"))
        yield rng.normal(size=7), pd.DataFrame(rng.normal(size=(7, 2)))

    def also_along_the_index(a, df):
        return df.sub(a, axis="index")


@audit(506, as_published=True)
class ValuesWhereInRange:
    """A frame of numeric columns `a` and `b`, and its dict. `a` is unsorted, bounds included."""

    def cases(rng):
        columns = [rng.permutation(np.arange(-5, 8)), rng.integers(0, 7, 9), rng.uniform(-1, 6, 20)]
        columns += [rng.permutation([1, 4, 1 + 1e-9, 4 + 1e-9, 1 - 1e-9, 4 - 1e-9, 1.5, 4.5])]
        columns += [rng.integers(2, 5, 4), rng.integers(5, 99, 3), np.array([4]), np.array([1, 2])]
        for i, a in enumerate(columns):
            b = rng.normal(0, 30, len(a)) if i % 2 else rng.integers(-99, 99, len(a))
            data = {"a": a.tolist(), "b": b.tolist()}
            yield data, pd.DataFrame(data)

    def also_with_an_interval(df):
        return df["b"].where(df["a"].between(1, 4, inclusive="right")).to_numpy()
