"""Duplicate rows, and the one of them that is kept."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

COUNTED_FROM_ZERO = "the reference works only on an index that counts the rows from 0"


def repeated_rows(rng, names):
    """Beside the copies are rows that differ from them in one column only."""
    for case, copies in enumerate([(1, 2), (2, 1), (3, 1), (2, 2), (3, 2), (4, 2), (2, 3), (3, 3)]):
        first = rng.choice(np.arange(1, 9), len(names), replace=False)
        near = first + np.eye(len(names), dtype=int) * rng.choice([-1, 9], len(names))
        rows = [*[first] * copies[0], *[first[::-1]] * copies[1], *near, *near[: case // 6]]
        df = pd.DataFrame(rng.permutation(rows), columns=names)
        yield df.set_axis(np.cumsum(rng.integers(1, 4, len(df)))) if case % 3 == 2 else df


def repeated_rows_with_values(rng):
    for df in repeated_rows(rng, ["col1", "col2", "3col"]):
        df.insert(0, "val", rng.integers(1, 6, len(df)))
        yield df


def with_the_original(df, keys, keep):
    labels = df.index.to_series().groupby([df[key] for key in keys]).transform(keep)
    return df.assign(index_original=labels)[labels != df.index]


@audit(130, 132)
class IndexOfTheFirst:
    """Two columns of whole numbers under rising labels. Rows may repeat any number of times."""

    def cases(rng):
        yield from repeated_rows(rng, ["col1", "col2"])

    def also_by_grouping_the_labels(df):
        return with_the_original(df, ["col1", "col2"], "first")


@audit(131, reason=COUNTED_FROM_ZERO)
class IndexOfTheLast:
    """Two columns of whole numbers under rising labels. Rows may repeat any number of times."""

    def cases(rng):
        yield from repeated_rows(rng, ["col1", "col2"])

    def reference(df):
        return with_the_original(df, ["col1", "col2"], "last")

    def also_by_a_lookup(df):
        last = {(a, b): label for label, a, b in df.itertuples()}
        copies = df[df.duplicated(keep="last")]
        return copies.assign(index_original=[last[a, b] for a, b in copies.to_numpy()])


@audit(133)
class IndexOfTheFirstByThreeColumns:
    """The four columns of whole numbers under rising labels. Duplicates may differ in `val`."""

    def cases(rng):
        yield from repeated_rows_with_values(rng)

    def also_by_grouping_the_labels(df):
        return with_the_original(df, ["col1", "col2", "3col"], "first")


@audit(
    134,
    reason="the question's own code compares two columns and the reference three, and "
    + COUNTED_FROM_ZERO,
)
class IndexOfTheLastByColumns:
    """The four columns of whole numbers under rising labels. Duplicates may differ in `val`."""

    def cases(rng):
        yield from repeated_rows_with_values(rng)

    def reference(df):
        return with_the_original(df, ["col1", "col2"], "last")

    def also_by_a_lookup(df):
        last = {(a, b): label for label, a, b in df[["col1", "col2"]].itertuples()}
        df["index_original"] = [last[a, b] for a, b in df[["col1", "col2"]].to_numpy()]
        return df[df.duplicated(["col1", "col2"], keep="last")]

    def sound_by_three_columns(df):
        return with_the_original(df, ["col1", "col2", "3col"], "last")


@audit(
    155,
    ignore=["order"],
    reason="the reference calls applymap, which pandas 3 removed, and the checker demands the "
    "order of the bank accounts, which is not asked for",
)
class TheOneWithABankAccount:
    """A person's records differ only in case and spaces, and one of them has an account. A person
    with a single record need not have one."""

    def cases(rng):
        spellings = [str.lower, str.upper, lambda text: text.replace(" ", ""), " {} ".format]
        for case in range(8):
            first = rng.permutation(["Mary Ann", "Li Wei", "Jo Beth"]).tolist()
            last = rng.permutation(["De Wit", "Van Dam", "Le Roy"]).tolist()
            mail = rng.permutation(["Home @org", "Work @org", "Shop @org"]).tolist()
            accounts = [f"{letter}{rng.integers(99)}" for letter in rng.permutation(list("akz"))]
            person, other = [first[0], last[0], mail[0]], [first[1], last[1], mail[1]]
            alike = [*person]
            alike[case % 3] = [first, last, mail][case % 3][2]
            rows = [
                [*person, accounts[0]],
                [*map(spellings[case % 4], person), np.nan],
                [*alike, accounts[1] if case > 5 else np.nan],
                [*other, accounts[2]],
                *[[*other, np.nan]] * (case % 3),
            ]
            rows = [rows[i] for i in rng.permutation(len(rows))]
            yield pd.DataFrame(rows, columns=["firstname", "lastname", "email", "bank"])

    def reference(df):
        people = df.sort_values("bank")[["firstname", "lastname", "email"]]
        people = people.apply(lambda column: column.str.lower().str.replace(" ", ""))
        return df.loc[people.drop_duplicates().index]

    def also_by_counting(df):
        people = [
            tuple("".join(text.split()).casefold() for text in row)
            for row in df.drop(columns="bank").to_numpy()
        ]
        return df[df["bank"].notna() | np.array([people.count(each) == 1 for each in people])]

    def mistake_drops_all_without_an_account(df):
        return df.dropna(subset=["bank"])
