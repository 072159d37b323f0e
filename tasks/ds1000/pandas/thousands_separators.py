"""Amounts with commas between the thousands, which are to become floats."""

import pandas as pd

from arraygym.suites.ds1000.audit import audit


@audit(156, typed=True, reason="the checker accepts any dtype, although floats are asked for")
class AmountsAsFloats:
    """A Series of amounts of either sign as text, some of it empty. Dates may repeat as labels."""

    def cases(rng):
        for blanks in [0, 1, 2, 0, 1, 3, 1, 2]:
            amounts = rng.uniform(1, 9, 4) * [0.1, 100, 1000, 1e6] * rng.permutation([1, 1, -1, -1])
            texts = [f"{amount:,.2f}" for amount in amounts] + [""] * blanks
            texts += ["0", f"{rng.integers(10, 9000):,}"]
            dates = [f"{year}-12-31" for year in rng.integers(2010, 2017, len(texts))]
            yield pd.Series(rng.permutation(texts), index=dates)

    def also_value_by_value(s):
        return s.map(lambda text: float(text.replace(",", "") or "nan"))
