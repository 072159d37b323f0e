"""Training and test sets, at random and by date."""

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from arraygym.suites.ds1000.audit import audit

from .samples import WORDS

ONE_SPLIT = "the checker demands pandas objects, and one of several splits that the seed can give"
UNEVEN = (
    "the checker demands the old index, dates as text, and one way of rounding a fifth of 31 rows"
)


def images(rng, named=False):
    for rows in [10, 20, 10, 25] * 2:
        pixels = rng.integers(0, 256, (rows, int(rng.integers(2, 6))))
        table = pd.DataFrame(np.c_[pixels, rng.permutation(rows) % 2])
        yield table.set_axis(rng.permutation(WORDS)[: table.shape[1]], axis=1) if named else table


def rows_of_each_set(x_train, x_test, y_train, y_test):
    """Sorted, since only the set that a row is in counts, and that it keeps its target."""
    return [
        np.array(sorted(np.column_stack([x, np.reshape(np.asarray(y), len(x))]).tolist()))
        for x, y in [(x_train, y_train), (x_test, y_test)]
    ]


def parted(train, test):
    return train.iloc[:, :-1], test.iloc[:, :-1], train.iloc[:, -1], test.iloc[:, -1]


@audit(893, reason=ONE_SPLIT)
class FourToOne:
    """Numbered columns with the class last, and a number of rows that five divides."""

    def cases(rng):
        yield from images(rng)

    def probe(result):
        return rows_of_each_set(*result)

    def also_by_sampling_the_test_set(dataset):
        test = dataset.sample(frac=0.2, random_state=42)
        x_train, x_test, y_train, y_test = parted(dataset.drop(test.index), test)
        return x_train, x_test, y_train, y_test

    def sound_by_sampling_the_training_set(dataset):
        train = dataset.sample(frac=0.8, random_state=42)
        x_train, x_test, y_train, y_test = parted(train, dataset.drop(train.index))
        return x_train, x_test, y_train, y_test

    def sound_stratified(dataset):
        y = dataset.iloc[:, -1]
        sets = train_test_split(dataset, test_size=0.2, random_state=42, stratify=y)
        x_train, x_test, y_train, y_test = parted(*sets)
        return x_train, x_test, y_train, y_test


@audit(894, reason=ONE_SPLIT)
class FourToOneWithNames:
    """Named columns with the class last, and a number of rows that five divides."""

    def cases(rng):
        yield from images(rng, named=True)

    def probe(result):
        return rows_of_each_set(*result)

    def also_by_sampling_the_test_set(data):
        test = data.sample(frac=0.2, random_state=42)
        x_train, x_test, y_train, y_test = parted(data.drop(test.index), test)
        return x_train, x_test, y_train, y_test

    def sound_by_sampling_the_training_set(data):
        train = data.sample(frac=0.8, random_state=42)
        x_train, x_test, y_train, y_test = parted(train, data.drop(train.index))
        return x_train, x_test, y_train, y_test

    def sound_stratified(data):
        sets = train_test_split(data, test_size=0.2, random_state=42, stratify=data.iloc[:, -1])
        x_train, x_test, y_train, y_test = parted(*sets)
        return x_train, x_test, y_train, y_test


@audit(895, reason=ONE_SPLIT)
class ThreeToTwo:
    """Numbered columns with the class last, and a number of rows that five divides."""

    def cases(rng):
        yield from images(rng)

    def probe(result):
        return rows_of_each_set(*result)

    def also_by_sampling_the_test_set(dataset):
        test = dataset.sample(frac=0.4, random_state=42)
        x_train, x_test, y_train, y_test = parted(dataset.drop(test.index), test)
        return x_train, x_test, y_train, y_test

    def sound_by_sampling_the_training_set(dataset):
        train = dataset.sample(frac=0.6, random_state=42)
        x_train, x_test, y_train, y_test = parted(train, dataset.drop(train.index))
        return x_train, x_test, y_train, y_test

    def sound_stratified(dataset):
        y = dataset.iloc[:, -1]
        sets = train_test_split(dataset, test_size=0.4, random_state=42, stratify=y)
        x_train, x_test, y_train, y_test = parted(*sets)
        return x_train, x_test, y_train, y_test


@audit(896, reason=ONE_SPLIT)
class FourToOneInAFunction:
    """Numbered columns with the class last, and a number of rows that five divides."""

    def cases(rng):
        yield from images(rng)

    def probe(result):
        return rows_of_each_set(*result)

    def also_by_sampling_the_test_set(data):
        test = data.sample(frac=0.2, random_state=42)
        x_train, x_test, y_train, y_test = parted(data.drop(test.index), test)
        return x_train, y_train, x_test, y_test

    def sound_by_sampling_the_training_set(data):
        train = data.sample(frac=0.8, random_state=42)
        x_train, x_test, y_train, y_test = parted(train, data.drop(train.index))
        return x_train, y_train, x_test, y_test

    def sound_stratified(data):
        sets = train_test_split(data, test_size=0.2, random_state=42, stratify=data.iloc[:, -1])
        x_train, x_test, y_train, y_test = parted(*sets)
        return x_train, y_train, x_test, y_test


def in_fifths(table):
    return table.assign(date=pd.to_datetime(table["date"])).head(len(table) // 5 * 5)


def days(rng):
    for number, rows in enumerate([5, 10, 20, 25] * 2):
        steps = pd.to_timedelta(np.cumsum(rng.integers(1, 40, rows)), unit="D")
        columns = {"date": pd.Timestamp("2019-10-01") + steps, "sales": rng.integers(0, 9, rows)}
        yield pd.DataFrame(columns, index=np.arange(rows) + (101 if number > 5 else 0))


@audit(921, 923, ignore=["index"], reason=UNEVEN)
class OldestFifthForTraining:
    """Distinct dates in rising order beside other columns. Five divides the number of rows."""

    def published(test_input):
        return in_fifths(test_input)

    def cases(rng):
        yield from days(rng)

    def also_without_shuffling(features_dataframe):
        sets = train_test_split(features_dataframe, train_size=0.2, shuffle=False)
        train_dataframe, test_dataframe = sets
        return train_dataframe, test_dataframe


@audit(922, ignore=["index"], reason=f"the reference tests on 20.5% of the rows, and {UNEVEN}")
class OldestFifthForTesting:
    """Distinct dates in rising order beside other columns. Five divides the number of rows."""

    def published(test_input):
        return in_fifths(test_input)

    def cases(rng):
        yield from days(rng)

    def reference(features_dataframe):
        fifth = len(features_dataframe) // 5
        train_dataframe = features_dataframe.iloc[fifth:]
        test_dataframe = features_dataframe.iloc[:fifth]
        return train_dataframe, test_dataframe

    def also_without_shuffling(features_dataframe):
        sets = train_test_split(features_dataframe, train_size=0.2, shuffle=False)
        test_dataframe, train_dataframe = sets
        return train_dataframe, test_dataframe
