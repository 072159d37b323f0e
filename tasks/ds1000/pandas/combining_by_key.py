"""Two frames with a common key: stacking them, overwriting one, or adding a column to one."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

SORTS = "the reference sorts by A, although the order of the rows must stay"
IDS_ASCEND = "The ids ascend, as shown."


def places_and_later_values(rng):
    """Either frame may have the earlier date, and the dates' text sorts otherwise than they do."""
    dates = ["2018/12/30", "2019/1/1", "2019/2/1", "2019/2/9", "2019/2/10", "2019/10/3", "2020/4/2"]
    places = np.array([("bj", "ft"), ("bj", "cy"), ("sh", "hp"), ("sh", "pd"), ("gz", "th")])
    picks = [[0, 1, 2], [4, 5], [2, 5, 0], [1, 1, 6], [3, 6, 6, 0], [0], [5, 3, 2, 1], [2, 0, 2, 4]]
    for i, pick in enumerate(picks):
        ids = rng.choice(np.arange(1, 15), 7, replace=False)
        days = rng.permutation(dates).tolist()
        if i == 0:
            days[:4] = ["2019/10/3", "2019/2/1", "2019/2/9", "2019/2/10"]
        city, district = places[rng.integers(0, 5, 4)].T.tolist()
        df1 = pd.DataFrame({"id": ids[:4], "city": city, "district": district, "date": days[0]})
        df2 = pd.DataFrame({"id": ids[pick], "date": days[1 : len(pick) + 1]})
        yield tuple(df.assign(value=rng.integers(0, 30, len(df))) for df in (df1, df2))


def stacked_and_filled(df1, df2):
    both, known = pd.concat([df1, df2], ignore_index=True), df1.set_index("id")
    return both.assign(**{name: both["id"].map(known[name]) for name in ["city", "district"]})


def by_id_and_time(df):
    order = df.assign(date=pd.to_datetime(df["date"])).sort_values(["id", "date"]).index
    return df.loc[order].reset_index(drop=True)


def with_named_months(df):
    return df.assign(date=pd.to_datetime(df["date"]).dt.strftime("%d-%b-%Y"))


@audit(237)
class StackedWithPlaces:
    """Ids in any order, which are distinct in `df1`. Those of `df2` may repeat or be unknown."""

    def cases(rng):
        yield from places_and_later_values(rng)

    def also_by_mapping(df1, df2):
        return stacked_and_filled(df1, df2)


@audit(
    238,
    reason="the question asks for the earlier date first, and shows the dates sorted as text",
    note=IDS_ASCEND,
)
class StackedSortedAndFormatted:
    """Ids in any order, which are distinct in `df1`. The dates of one id are distinct."""

    def cases(rng):
        yield from places_and_later_values(rng)

    def also_by_mapping(df1, df2):
        both = with_named_months(stacked_and_filled(df1, df2))
        return both.sort_values(["id", "date"], ignore_index=True)

    def sound_earlier_date_first(df1, df2):
        return with_named_months(by_id_and_time(stacked_and_filled(df1, df2)))


@audit(239, reason="the reference sorts dates as text, so October precedes May", note=IDS_ASCEND)
class StackedAndSorted:
    """Ids in any order, which are distinct in `df1`. The dates of one id are distinct."""

    def cases(rng):
        yield from places_and_later_values(rng)

    def reference(df1, df2):
        filled = df2.merge(df1[["id", "city", "district"]], on="id", how="left")
        return by_id_and_time(pd.concat([df1, filled], ignore_index=True))

    def also_by_mapping(df1, df2):
        both = stacked_and_filled(df1, df2)
        days = both["date"].map(lambda text: tuple(map(int, text.split("/"))))
        order = sorted(both.index, key=lambda row: (both["id"][row], days[row]))
        return both.loc[order].reset_index(drop=True)

    def mistake_sorts_the_text(df1, df2):
        return stacked_and_filled(df1, df2).sort_values(["id", "date"], ignore_index=True)


def overlapping_keys(rng):
    """`D` shares all, some or none of the four keys of `C`, and at times a whole row."""
    picks = [[1, 4], [5, 4, 6], [3, 2, 1, 0], [0], [6, 2, 4, 0], [2, 5], [4, 3, 1, 5, 6], [1, 0]]
    for i, pick in enumerate(picks):
        keys = rng.permutation(["AB", "CD", "EF", "GH", "IJ", "KL", "MN"])
        old, new = rng.integers(-3, 10, (2, 7))
        if i % 2:
            new[2] = old[2]
        C = pd.DataFrame({"A": keys[:4].tolist(), "B": old[:4]})
        yield C, pd.DataFrame({"A": keys[pick].tolist(), "B": new[pick]})


def overwritten(C, D):
    return pd.DataFrame(dict([*C.to_numpy(), *D.to_numpy()]).items(), columns=["A", "B"])


@audit(240, reason=SORTS)
class RightValuesWin:
    """Each frame has distinct keys in any order. New keys follow in the order of `D`."""

    def cases(rng):
        yield from overlapping_keys(rng)

    def reference(C, D):
        return pd.concat([C, D]).groupby("A", sort=False)["B"].last().reset_index()

    def also_through_a_dict(C, D):
        return overwritten(C, D)

    def mistake_moves_the_row(C, D):
        return pd.concat([C, D]).drop_duplicates("A", keep="last", ignore_index=True)


@audit(241, reason=SORTS)
class LeftValuesWin:
    """Each frame has distinct keys in any order. New keys follow in the order of `D`."""

    def cases(rng):
        yield from overlapping_keys(rng)

    def reference(C, D):
        return pd.concat([C, D]).drop_duplicates("A", ignore_index=True)

    def also_by_adding_new_keys(C, D):
        return pd.concat([C, D[~D["A"].isin(C["A"])]], ignore_index=True)


@audit(242, reason=SORTS)
class RightValuesWinAndAreMarked:
    """Each frame has distinct keys in any order. New keys follow in the order of `D`."""

    def cases(rng):
        yield from overlapping_keys(rng)

    def reference(C, D):
        values = pd.concat([C, D]).groupby("A", sort=False)["B"]
        return pd.DataFrame({"B": values.last(), "dulplicated": values.size() > 1}).reset_index()

    def also_through_a_dict(C, D):
        both = overwritten(C, D)
        return both.assign(dulplicated=both["A"].isin(set(C["A"]) & set(D["A"])))


def entities(rng):
    """`df_b` has five entities. `df_a` may repeat or lack some, and may have others."""
    picks = [[0, 1, 2, 3, 4], [4, 2, 0, 1, 3], [2, 5, 0], [1, 1, 3], [6, 4, 5, 4], [3], [5, 0, 1]]
    for pick in [*picks, rng.integers(0, 7, 8)]:
        numbers = (100_100 + rng.choice(400, 7, replace=False)) / 100
        df_a = pd.DataFrame({"EntityNum": numbers[pick], "foo": rng.integers(1, 300, len(pick))})
        names = rng.choice(["alice", "bob", "eve", "404", "kim"], 5).tolist()
        columns = {"EntityNum": numbers[:5], "a_col": names, "b_col": rng.integers(0, 20, 5)}
        yield df_a, pd.DataFrame(columns)


@audit(289)
class LeftJoinOfText:
    """Keys in any order, distinct in `df_b`. As in the asker's SQL, each row of `df_a` stays."""

    def cases(rng):
        yield from entities(rng)

    def also_by_mapping(df_a, df_b):
        return df_a.assign(a_col=df_a["EntityNum"].map(df_b.set_index("EntityNum")["a_col"]))

    def mistake_joins_inner(df_a, df_b):
        return df_a.merge(df_b.drop(columns="b_col"))


@audit(290)
class LeftJoinOfNumbers:
    """Keys in any order, distinct in `df_b`. As in the asker's SQL, each row of `df_a` stays."""

    def cases(rng):
        yield from entities(rng)

    def also_by_mapping(df_a, df_b):
        return df_a.assign(b_col=df_a["EntityNum"].map(df_b.set_index("EntityNum")["b_col"]))

    def mistake_joins_inner(df_a, df_b):
        return df_a.merge(df_b.drop(columns="a_col"))
