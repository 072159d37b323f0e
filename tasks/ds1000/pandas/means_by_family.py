"""Means within groups that conditions on two columns define."""

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit

EMPTY_GROUP = "a published case has an empty group, which may be left out or have a missing mean"
FAMILIES = {(1, 1): "Has Family", (0, 1): "New Family", (0, 0): "No Family", (1, 0): "Old Family"}


def passengers(rng, most):
    """Each of the four pairs of some and no relatives occurs, with and without survivors."""
    for case in range(8):
        pairs = [*FAMILIES, *[(0, 0)] * 2, *rng.integers(0, 2, (case % 5 + 1, 2))]
        relatives = np.array(pairs) * rng.integers(
            1, (most if case % 2 else 1) + 1, (len(pairs), 2)
        )
        survived = rng.integers(0, 2, len(pairs))
        survived[4:6] = 0, 1
        df = pd.DataFrame({"Survived": survived, "SibSp": relatives.T[0], "Parch": relatives.T[1]})
        # The first row has a family, so that the groups also appear in the order that is shown.
        yield df.take([0, *rng.permutation(len(df) - 1) + 1]).reset_index(drop=True)


def two_means(df, condition, column):
    family = (df[condition] > 0) | (df["Parch"] > 0)
    means = {"Has Family": df[column][family].mean(), "No Family": df[column][~family].mean()}
    return pd.Series(means)


def four_means(df):
    means = {
        name: df["Survived"][(df["SibSp"] == siblings) & (df["Parch"] == parents)].mean()
        for (siblings, parents), name in FAMILIES.items()
    }
    return pd.Series(means)


@audit(157, reason=EMPTY_GROUP)
class SurvivalByRelatives:
    """Whether each passenger survived, and two counts of relatives."""

    def cases(rng):
        yield from passengers(rng, 3)

    def also_by_masks(df):
        return two_means(df, "SibSp", "Survived").dropna()

    def sound_empty_groups_stay(df):
        return two_means(df, "SibSp", "Survived")


@audit(158, reason=EMPTY_GROUP)
class SiblingsBySurvivalOrParents:
    """Whether each passenger survived, and two counts of relatives."""

    def cases(rng):
        yield from passengers(rng, 3)

    def also_by_masks(df):
        return two_means(df, "Survived", "SibSp").dropna()

    def sound_empty_groups_stay(df):
        return two_means(df, "Survived", "SibSp")


@audit(159, reason=EMPTY_GROUP)
class SurvivalInFourGroups:
    """Three columns of zeros and ones, since the conditions cover no other counts."""

    def cases(rng):
        yield from passengers(rng, 1)

    def also_by_masks(df):
        return four_means(df).dropna()

    def sound_empty_groups_stay(df):
        return four_means(df)
