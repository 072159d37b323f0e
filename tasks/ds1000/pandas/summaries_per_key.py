"""One row for each key: a count under a condition, a minimum, a mean, or counts by bin."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

GROUP_ORDER = "the checker demands sorted groups, which the question does not"


def keyed_words(rng):
    """The last key of each case has no word that counts, and one key has many."""
    words = ["one", "two", "three", "none", "ones", "twofold", "network", "ten", "e", "bee"]
    for rows in [0, 2, 3, 4, 5, 6, 7, 7]:
        *keys, idle = rng.permutation(list("abcdk"))[:4].tolist()
        pairs = [(str(rng.choice(keys)), str(rng.choice(words))) for _ in range(rows)]
        pairs += [(keys[0], "one"), (keys[0], "two"), (keys[rows % 2], "two"), (keys[0], "one")]
        pairs.append((idle, ["ones", "twofold", "network", "ten"][rows % 4]))
        yield pd.DataFrame(rng.permutation(pairs).tolist(), columns=["key1", "key2"])


def counted(df, counts):
    rows = [(key, sum(map(counts, words))) for key, words in df.groupby("key1")["key2"]]
    return pd.DataFrame(rows, columns=["key1", "count"])


@audit(212, ignore=["order"], reason=GROUP_ORDER)
class CountOfOne:
    """Keys and words in any order. A key may lack the word, or have it within a longer one."""

    def cases(rng):
        yield from keyed_words(rng)

    def also_key_by_key(df):
        return counted(df, lambda word: word == "one")


@audit(
    213,
    ignore=["order"],
    reason=f"{GROUP_ORDER}, and the question does not say whether a key with a count of 0 stays",
)
class CountOfTwo:
    """Keys and words in any order. A key may lack the word, or have it within a longer one."""

    def cases(rng):
        yield from keyed_words(rng)

    def also_key_by_key(df):
        return counted(df, lambda word: word == "two")

    def sound_only_keys_with_the_word(df):
        return df[df["key2"] == "two"].groupby("key1").size().reset_index(name="count")


@audit(214, ignore=["order"], reason=GROUP_ORDER)
class CountOfFinalE:
    """Keys and words in any order. A word may also have an e at its start or in its middle."""

    def cases(rng):
        yield from keyed_words(rng)

    def also_key_by_key(df):
        return counted(df, lambda word: word[-1] == "e")


@audit(
    219,
    ignore=["index", "order"],
    reason="the checker demands the old index, although the question shows a new one",
)
class RowOfEachMinimum:
    """Items in any order, each with a single least `diff`. Other items may have that value too."""

    def cases(rng):
        for i, sizes in enumerate([[4], [1, 1, 1], [3, 3], [2, 4, 1], *rng.integers(2, 5, (4, 3))]):
            items = np.sort(rng.choice(12, len(sizes), replace=False)).repeat(sizes)
            diffs = np.concatenate([rng.choice(7, size, replace=False) - 3 for size in sizes])
            others = rng.integers(0, 10, len(items))
            df = pd.DataFrame({"item": items, "diff": diffs, "otherstuff": others})
            yield df.take(rng.permutation(len(df))).reset_index(drop=True) if i % 2 else df

    def also_by_sorting(df):
        return df.sort_values("diff").drop_duplicates("item")

    def mistake_takes_each_columns_minimum(df):
        return df.groupby("item", as_index=False).min()


@audit(
    229,
    230,
    231,
    reason="on pandas 3 the reference gives NaN for a count of 0, and the checker demands "
    "categorical labels",
    note="A user without a post in a bin has the count 0 there.",
)
class ViewsByUserAndBin:
    """Rising edges, and views on, between and beyond them. Each user and each bin has a post."""

    def cases(rng):
        for i in range(8):
            inner = np.sort(rng.choice(np.arange(5, 200, 5), 2 + i % 3, replace=False))
            bins = [1, 10, 25, 50, 100] if i < 3 else [2, *inner.tolist()]
            users = rng.permutation(["john", "jane", "tom", "jack", "amy"])[: 2 + i % 2].tolist()
            posts = [(users[n % len(users)], edge) for n, edge in enumerate(bins[1:])]
            posts += [(user, rng.integers(bins[0] + 1, bins[-1])) for user in users]
            posts += [(users[0], bins[1] - 1), (users[1], bins[0]), (users[0], bins[-1] + 1)]
            df = pd.DataFrame([posts[n] for n in rng.permutation(len(posts))])
            ids = rng.permutation(40)[: len(df)]
            yield pd.DataFrame({"username": df[0], "post_id": ids, "views": df[1]}), bins

    def reference(df, bins):
        counts = pd.crosstab(df["username"], pd.cut(df["views"], bins))
        return counts.set_axis(pd.IntervalIndex.from_breaks(bins), axis=1)

    def also_bin_by_bin(df, bins):
        intervals = pd.IntervalIndex.from_breaks(bins)
        inside = {b: df["views"].between(b.left, b.right, inclusive="right") for b in intervals}
        return pd.DataFrame(inside).groupby(df["username"]).sum()

    def sound_labels_as_text(df, bins):
        return pd.crosstab(df["username"], pd.cut(df["views"], bins)).rename(columns=str)


def with_nulls(rng):
    """Every other case has a group of nothing but NULL."""
    for i, rows in enumerate([3, 5, 6, 8, 9, 10, 11, 12]):
        ids = rng.integers(1, 3, (rows, 2))
        bar = [int(n) if rng.random() < 0.7 else "NULL" for n in rng.integers(-3, 10, rows)]
        bar[:3] = [0, "NULL", 2.5 if i % 3 == 2 else 7]
        ids[:3] = ids[0]
        if i % 2:
            ids[-1], bar[-1] = (3, 1), "NULL"
        foo = rng.integers(0, 20, rows)
        df = pd.DataFrame({"foo": foo, "id1": ids[:, 0], "bar": bar, "id2": ids[:, 1]})
        yield df.take(rng.permutation(rows)).reset_index(drop=True)


@audit(287, ignore=["order"], reason=GROUP_ORDER)
class MeanWithoutNulls:
    """Pairs of ids in any order. `bar` holds numbers and the text NULL, which may fill a group."""

    def cases(rng):
        yield from with_nulls(rng)

    def also_value_by_value(df):
        df["bar"] = [np.nan if value == "NULL" else value for value in df["bar"]]
        return df.groupby(["id1", "id2"]).mean()


@audit(288, ignore=["order"], reason=GROUP_ORDER)
class MeanWithNullsAsZero:
    """Pairs of ids in any order. `bar` holds numbers and the text NULL, which may fill a group."""

    def cases(rng):
        yield from with_nulls(rng)

    def also_by_coercing(df):
        df["bar"] = pd.to_numeric(df["bar"], errors="coerce").fillna(0)
        return df.groupby(["id1", "id2"]).mean()
