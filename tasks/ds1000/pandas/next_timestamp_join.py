"""Each row of one table gets the value of the other's next row in time."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit


def two_logs(rng):
    """Either may start first or end last, and both have some of the same times."""
    for case in range(8):
        start = pd.Timestamp("2019-04-02 11:00") + pd.Timedelta(days=int(rng.integers(300)))
        seconds = np.cumsum(rng.integers(1, 900 if case % 3 else 20, 11))
        owners = [case % 2, *rng.permutation([0, 0, 0, 1, 1, 1, 2, 2]), *[case // 2 % 3] * 2]
        logs = []
        for other, name in [(1, "data"), (0, "stuff")]:
            times = start + pd.to_timedelta(seconds[np.array(owners) != other], unit="s")
            logs.append(pd.DataFrame({"Timestamp": times, name: rng.integers(0, 999, len(times))}))
        yield tuple(logs)


@audit(108)
class DataForTheSecondTable:
    """Two tables without gaps, each with rising times that need not occur in the other."""

    def cases(rng):
        yield from two_logs(rng)

    def also_by_reindexing(df1, df2):
        following = df1.set_index("Timestamp").reindex(df2["Timestamp"], method="bfill")
        return df2.join(following, on="Timestamp")


@audit(109)
class StuffForTheFirstTable:
    """Two tables without gaps, each with rising times that need not occur in the other."""

    def cases(rng):
        yield from two_logs(rng)

    def also_by_reindexing(df1, df2):
        following = df2.set_index("Timestamp").reindex(df1["Timestamp"], method="bfill")
        return df1.join(following, on="Timestamp")
