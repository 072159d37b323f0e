"""Scaling, its inverse, and power transforms."""

import numpy as np
import pandas as pd
from scipy import stats
from sklearn import preprocessing

from arraygym.suites.ds1000.audit import audit

from .samples import WORDS

UNSCALED = "the problem accepts the transformed data both standardised and not"
GROUP_KEYS = "the reference no longer runs, since `apply` puts the month into the index"


@audit(
    841,
    842,
    reason="the right answer is the input, so no result shows the work",
    note="`scaled` may also hold other rows on the scale of `scaler`, such as predictions.",
    before="import numpy as np\nimport pandas as pd\n"
    "from sklearn.preprocessing import StandardScaler\n"
    "data, scaled = test_input\nscaler = StandardScaler()\nscaler.fit(data)",
)
class BackToRealValues:
    """Numeric columns on which the scaler is fitted, and as many rows on its scale."""

    def published(test_input):
        return test_input, preprocessing.scale(test_input)

    def cases(rng):
        for rows in range(3, 11):
            data = rng.normal(40, 15, (rows, 1 + rows % 3)).round(1)
            yield data, preprocessing.scale(data) + rng.normal(0, 0.3, data.shape)

    def also_by_arithmetic(scaler, scaled):
        return scaled * scaler.scale_ + scaler.mean_

    def mistake_returns_the_data(data):
        return data


@audit(854, 855)
class ScaledWithLabels:
    """Named columns of integers or floats, of which one may be constant, under any index."""

    def cases(rng):
        for rows in range(3, 11):
            names = rng.choice(WORDS, 2 + rows % 3, replace=False)
            data = pd.DataFrame(rng.normal(5, 9, (rows, len(names))).round(2), columns=names)
            data["count"] = rng.permutation(30)[:rows] if rows % 4 else 7
            labels = rng.permutation(WORDS) if rows % 2 else rng.permutation(50)
            yield data.set_axis(labels[:rows])

    def also_column_by_column(data):
        return data.apply(preprocessing.scale)

    def mistake_takes_the_sample_deviation(data):
        return (data - data.mean()) / data.std()


def skewed(rng, shift=0.0):
    for rows in [8, 9, 10, 12] * 2:
        yield rng.lognormal(1, 0.8, (rows, 1 + rows % 3)).round(2) + 0.1 + shift


@audit(
    886,
    887,
    atol=1e-4,
    reason="the question also reads as asking for a power transform, and its second case has one "
    "axis, which nothing announces",
)
class CentredAndScaled:
    """Rows of one or more positive, skewed features."""

    def published(test_input):
        return test_input.reshape(len(test_input), -1)

    def cases(rng):
        yield from skewed(rng)

    def also_by_a_scaler(data):
        return preprocessing.StandardScaler().fit_transform(data)

    def sound_after_box_cox(data):
        return preprocessing.power_transform(data, method="box-cox")

    def sound_after_yeo_johnson(data):
        return preprocessing.power_transform(data)


@audit(888, 889, rtol=1e-4, atol=1e-4, reason=UNSCALED)
class BoxCox:
    """Rows of one or more positive, skewed features."""

    def cases(rng):
        yield from skewed(rng)

    def also_through_scipy(data):
        return preprocessing.scale(np.transpose([stats.boxcox(column)[0] for column in data.T]))

    def sound_not_standardised(data):
        return preprocessing.power_transform(data, method="box-cox", standardize=False)


@audit(890, 891, rtol=1e-4, atol=1e-4, reason=UNSCALED)
class YeoJohnson:
    """Rows of one or more skewed features, with values of either sign."""

    def cases(rng):
        yield from skewed(rng, shift=-2)

    def also_through_scipy(data):
        return preprocessing.scale(np.transpose([stats.yeojohnson(column)[0] for column in data.T]))

    def sound_not_standardised(data):
        return preprocessing.power_transform(data, standardize=False)


def squares(rng, side):
    for low in [-20, 3, -50, 0]:
        yield rng.uniform(low, low + 30, (side, side)).round(2)
        yield low + rng.permutation(30)[: side * side].reshape(side, side)


@audit(912)
class TwoByTwoScaledAsAWhole:
    """A 2 by 2 array of integers or floats that are not all equal."""

    def cases(rng):
        yield from squares(rng, 2)

    def also_by_arithmetic(np_array):
        return (np_array - np_array.min()) / np.ptp(np_array)


@audit(913)
class ThreeByThreeScaledAsAWhole:
    """A 3 by 3 array of integers or floats that are not all equal."""

    def cases(rng):
        yield from squares(rng, 3)

    def also_by_arithmetic(np_array):
        return (np_array - np_array.min()) / np.ptp(np_array)


@audit(914)
class ScaledAsAWholeInAFunction:
    """A 2 by 2 array of integers or floats that are not all equal."""

    def cases(rng):
        yield from squares(rng, 2)

    def also_by_arithmetic(a):
        return (a - a.min()) / np.ptp(a)


def months(rng, names):
    """Sorted at first, then mixed. The last ones have a month of a single row."""
    for rows in range(5, 13):
        month = rng.choice(12, 3, replace=False)[np.arange(rows) % (2 if rows < 9 else 3)] + 1
        month = np.sort(month) if rows < 8 else rng.permutation(month)
        if rows > 10:
            month[2] = min(set(range(1, 13)) - set(month))
        values = {name: rng.permutation(99)[:rows] for name in names}
        yield pd.DataFrame({"Month": month, **values}), preprocessing.MinMaxScaler()


@audit(924, reason=GROUP_KEYS)
class ScaledWithinMonths:
    """The example's integer columns and the default index, with the months in any order."""

    def cases(rng):
        yield from months(rng, ["X1", "X2", "X3"])

    def reference(df):
        for name in ["X2", "X3"]:
            df[f"{name}_scale"] = df.groupby("Month")[name].transform(preprocessing.minmax_scale)
        return df

    def also_month_by_month(df, scaler):
        for _, rows in df.groupby("Month"):
            df.loc[rows.index, ["X2_scale", "X3_scale"]] = scaler.fit_transform(rows[["X2", "X3"]])
        return df


@audit(925, reason=GROUP_KEYS)
class ScaledWithinMonthsUnderOtherNames:
    """The example's integer columns and the default index, with the months in any order."""

    def cases(rng):
        yield from months(rng, ["A1", "A2", "A3", "A4"])

    def reference(myData):
        groups = myData.groupby("Month")
        for name in ["A2", "A3"]:
            myData[f"new_{name}"] = groups[name].transform(preprocessing.minmax_scale)
        return myData

    def also_month_by_month(myData, scaler):
        for _, rows in myData.groupby("Month"):
            myData.loc[rows.index, ["new_A2", "new_A3"]] = scaler.fit_transform(rows[["A2", "A3"]])
        return myData
