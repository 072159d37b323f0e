"""Changing the scores of some products, and of no others."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit


def scored_products(rng):
    """A product may have two rows, and a listed one none. Some product is never listed."""
    for case, (rows, listed) in enumerate(
        [(4, 2), (5, 3), (6, 2), (7, 4), (8, 5), (9, 3), (10, 6), (12, 4)]
    ):
        ids = rng.choice(200_000, rows + 1, replace=False) + 1_000_000
        products = ids[:listed].tolist() + ids[rows:].tolist() * (case % 2)
        ids[rows - 2] = ids[0] if case > 4 else ids[rows - 2]
        scores = rng.choice(999_999, rows, replace=False) / 1e6 + 1e-6
        yield pd.DataFrame({"product": rng.permutation(ids[:rows]), "score": scores}), products


def with_shorter_lists(rng):
    yield from scored_products(rng)
    df, products = next(scored_products(rng))
    yield df, products[:1]
    yield df, df["product"].tolist()


@audit(16)
class ListedTimesTen:
    """Products with scores, and a list of distinct products, which need not be in the frame."""

    def cases(rng):
        yield from with_shorter_lists(rng)

    def also_with_a_factor_for_each_row(df, products):
        return df.assign(score=df["score"] * [10 if p in products else 1 for p in df["product"]])


@audit(17)
class UnlistedTimesTen:
    """Products with scores, and a list of distinct products, which need not be in the frame."""

    def cases(rng):
        yield from with_shorter_lists(rng)

    def also_with_a_factor_for_each_row(df, products):
        return df.assign(score=df["score"] * [1 if p in products else 10 for p in df["product"]])


@audit(18)
class RangesTimesTen:
    """Products with scores, and one or more ranges that include their ends and do not overlap."""

    def cases(rng):
        for count, width in [(1, 2), (2, 2), (2, 40), (3, 6), (1, 0), (4, 1), (2, 900), (3, 4)]:
            lows = rng.choice(100, count, replace=False) * 2000 + 1_000_000
            near = np.unique([-1, 0, width // 2, width, width + 1])
            ids = np.append(lows[0] + near, lows[1:, None] + [0, width])
            df = pd.DataFrame({"product": rng.permutation(ids), "score": rng.random(len(ids))})
            yield df, [[low, low + width] for low in lows.tolist()]

    def also_row_by_row(df, products):
        inside = [any(low <= p <= high for low, high in products) for p in df["product"]]
        return df.assign(score=df["score"] * np.where(inside, 10, 1))


@audit(19)
class ListedNormalised:
    """Products with scores, and a list of products, at least two of which differ in score."""

    def cases(rng):
        yield from scored_products(rng)

    def also_by_updating(df, products):
        scores = df.query("product in @products")["score"]
        df.update((scores - scores.min()) / np.ptp(scores.to_numpy()))
        return df
