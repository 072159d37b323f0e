"""Tiny tables for the short questions, and the settings that name their columns.

A setting has four parts: a `name` for each row, a `group` that repeats, and the numbers `value`
and `other`. A family takes the knob `t` from `TABLES`, and says which parts it wants, as in
`tables(rng, t, "name value")`. Each generator starts with a table that is small enough to show.
"""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import Code

NAMES = {"df": ["data", "frame", "records"]}
STATISTICS = {"sum": "sum", "mean": "mean", "max": "maximum", "min": "minimum", "median": "median"}
COMPARISONS = {">": "greater than", ">=": "at least", "<": "less than", "<=": "at most"}

PEOPLE = "Ana Ben Cleo Dev Eva Finn Gus Hana Ivo Jade Kim Leo"
# The last label of a group holds the first, so that searching in the text is no test of equality.
SETTINGS = {
    "player team points minutes": (PEOPLE, "Lions,Owls,Bears,Sea Lions"),
    "product shop price stock": (
        "lamp mug desk rug vase fan stool clock shelf pan bowl towel",
        "north,west,south,northeast",
    ),
    "name city age visits": (PEOPLE, "York,Leeds,Bath,New York"),
    "student school math english": (PEOPLE, "Park,Hill,Lake,Parkside"),
    "employee dept hours bonus": (PEOPLE, "sales,legal,design,presales"),
    "dish cafe orders tips": (
        "soup salad curry pizza taco ramen pie stew wrap toast pasta sushi",
        "Mill,Dock,Plaza,Old Mill",
    ),
    "driver depot trips parcels": (PEOPLE, "east,north,west,southeast"),
    "plant bed height width": (
        "rose fern mint sage iris lily aster poppy tulip basil thyme daisy",
        "front,back,side,lakefront",
    ),
    "guest hotel bill points": (PEOPLE, "Royal,Astor,Savoy,Royal Oak"),
    "book genre copies loans": (
        "Ash Tide Moth Salt Echo Dusk Flint Ember Nest Rain Vow Wren",
        "crime,travel,poetry,true crime",
    ),
}
PARTS = ("name", "group", "value", "other")
TABLES = [
    Code(
        repr(key),
        names=names.split(),
        labels=labels.split(","),
        **dict(zip(PARTS, key.split(), strict=True)),
    )
    for key, (names, labels) in SETTINGS.items()
]
SIZES = (5, 2, 4, 7, 9, 12)


def built(setting, parts, **columns):
    """A `name` or a `group` is given by its position among those of the setting."""
    names, labels = SETTINGS[setting]
    texts = {"name": names.split(), "group": labels.split(",")}
    titles = dict(zip(PARTS, setting.split(), strict=True))
    return pd.DataFrame(
        {
            titles[part]: [texts[part][i] for i in columns[part]]
            if part in texts
            else columns[part]
            for part in parts.split()
        }
    )


def sample(setting, parts, **columns):
    """The table of a fixed task."""
    usual = {
        "name": [3, 0, 4, 1, 2],
        "group": [1, 0, 1, 2, 0],
        "value": [50, 72, 35, 64, 28],
        "other": [31, 18, 46, 25, 57],
    }
    return built(setting, parts, **(usual | columns))


def numbers(rng, rows, ties=False):
    """All different, unless there are to be `ties`. A long column also has one and three digits."""
    values = rng.choice(np.arange(18, 90), rows, replace=False)
    if rows > 8:
        values[:2] = rng.integers(2, 10), rng.integers(100, 110)
    if ties:
        values = values[[0, 1, 2, 3, 1, 4, 2, 5, 2, 6, 0, 7][:rows]]
    return rng.permutation(values)


def groups(rng, rows):
    """Of unequal sizes. Five rows hold the first three labels, and seven hold all four."""
    labels = rng.permutation(4 if rows > 6 else 3)
    return rng.permutation(labels[[0, 1, 0, 2, 1, 0, 3, 0, 1, 2, 0, 1][:rows]])


def drawn(rng, setting, parts, rows, ties=False, **columns):
    usual = {
        "name": rng.permutation(12)[:rows],
        "group": groups(rng, rows),
        "value": numbers(rng, rows, ties),
        "other": numbers(rng, rows),
    }
    return built(setting, parts, **(usual | columns))


def tables(rng, setting, parts, least=1, ties=False):
    for rows in SIZES:
        yield drawn(rng, setting, parts, max(rows, least), ties)


def with_lookalike(df, setting, group):
    """The last label is changed to hold that of `group`, where it held the first."""
    column, labels = setting.split()[1], SETTINGS[setting][1].split(",")
    return df.replace({column: {labels[3]: labels[3].replace(labels[0], labels[group])}})


def tables_around(rng, setting, parts, low, high):
    """Their `value` lies below, at and above each of two limits, which may be the same."""
    step = rng.integers(2, 9, 4)
    shown = [low - step[0], low, high + step[1], high + 9 + step[2], low - 7 - step[3]]
    shown[3] = shown[3] if low == high else (low + high) // 2
    yield drawn(rng, setting, parts, 5, value=rng.permutation(shown))
    edges = np.add.outer([low, high], [-1, 0, 1]).ravel()
    yield drawn(rng, setting, parts, 8, value=rng.permutation([*edges, 0, 105]))
    yield drawn(rng, setting, parts, 3, value=high + numbers(rng, 3))
    for rows in (2, 7, 12):
        yield drawn(rng, setting, parts, rows, ties=True)


def tables_with_gaps(rng, setting):
    """Gaps in `value`, `other`, both, or `name`. A zero is no gap, and one table has none."""
    for kinds in ("..vob", "..v", "...", ".ovo.v.", "b..vv.o.v", ".bv.onob.v.o"):
        rows, kinds = len(kinds), np.array(list(kinds))
        value, other = numbers(rng, rows).astype(float), numbers(rng, rows).astype(float)
        if rows > 8:
            value[kinds.tolist().index(".")] = 0
        value[np.isin(kinds, ["v", "b"])] = np.nan
        other[np.isin(kinds, ["o", "b"])] = np.nan
        order = rng.permutation(rows)
        df = drawn(rng, setting, "name value other", rows, value=value[order], other=other[order])
        df.iloc[kinds[order] == "n", 0] = np.nan
        yield df


def yearly(setting, pairs, values):
    """Each of `pairs` is a group's position, and a year."""
    df = built(setting, "group value", group=[group for group, _ in pairs], value=values)
    df.insert(1, "year", [year for _, year in pairs])
    return df


def yearly_sample(setting):
    pairs = [(0, 2022), (0, 2023), (1, 2022), (1, 2023), (2, 2023)]
    return yearly(setting, pairs, [50, 72, 35, 64, 28])


def yearly_tables(rng, setting):
    """At most one row for each group and year. The first three groups, 2022 and 2023 all occur."""
    for count, years, lacking in [(3, 2, 1), (3, 2, 0), (4, 2, 1), (3, 3, 1), (4, 3, 2), (3, 4, 0)]:
        pairs = [(group, 2022 + year) for group in rng.permutation(count) for year in range(years)]
        kept = np.sort(rng.permutation(len(pairs))[lacking:])
        yield yearly(setting, [pairs[i] for i in kept], numbers(rng, len(kept)))


MEASURES = ["sales", "visitors", "orders", "calls", "rain", "tickets", "downloads", "signups"]


def by_day(column, values):
    return pd.DataFrame({"day": np.arange(1, len(values) + 1), column: values})


def daily_tables(rng, column):
    for rows in (6, 2, 4, 7, 9, 12):
        yield by_day(column, numbers(rng, rows, ties=rows > 6))


def with_ids(column, values):
    return pd.DataFrame({"id": np.arange(1, len(values) + 1), column: values})


def moments(rng, rows):
    """Times of several years, in the daytime, when no clock is put forward or back."""
    days = pd.Timestamp("2021-01-01") + pd.to_timedelta(rng.integers(0, 1460, rows), "D")
    return days + pd.to_timedelta(rng.integers(6 * 60, 23 * 60, rows), "min")
