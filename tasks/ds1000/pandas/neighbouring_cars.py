"""For each car and time, the nearest or the farthest other car."""

import itertools

import numpy as np
import pandas as pd

from arraygym.suites.ds1000.audit import audit


def untied_points(rng, count, extent):
    while True:
        points = rng.integers(0, extent, (count, 2))
        squares = [((a - b) ** 2).sum() for a, b in itertools.combinations(points, 2)]
        if 0 not in squares and len(set(squares)) == len(squares):
            return points


def traffic(rng):
    """Cars at different times share one area, so that they would be taken for neighbours."""
    for case, sizes in enumerate([[2, 2], [4], [3, 2], [4, 3], [2, 5], [3, 3, 2], [5, 4], [4, 4]]):
        rows = []
        for time, size in enumerate(sizes, case % 3):
            cars = np.sort(rng.choice(np.arange(1, 8), size, replace=False))
            points = untied_points(rng, size, 200 if case % 2 else 12)
            if case == 2:
                points[:2] = [[40, 40], [41, 40]]
                points[2:] = [60, 75]
            rows += [[time, *point, car] for point, car in zip(points, cars, strict=True)]
        yield pd.DataFrame(rows, columns=["time", "x", "y", "car"])


def pairs_of_cars(df):
    pairs = df.merge(df, on="time", suffixes=("", "_other")).query("car != car_other")
    distances = np.hypot(pairs["x"] - pairs["x_other"], pairs["y"] - pairs["y_other"])
    return pairs[["time", "car", "car_other"]].assign(euclidean_distance=distances)


def nearest_cars(df):
    pairs = pairs_of_cars(df).rename(columns={"car_other": "nearest_neighbour"})
    return pairs.loc[pairs.groupby(["time", "car"])["euclidean_distance"].idxmin()]


@audit(
    121,
    atol=0.005,
    reason="the question shows the times as the index, and the checker demands them as a column",
)
class Nearest:
    """Rows in order of time and car. Each time has two or more cars, and no two equal distances."""

    def cases(rng):
        yield from traffic(rng)

    def also_by_a_join(df):
        return nearest_cars(df).reset_index(drop=True)

    def sound_times_as_the_index(df):
        return nearest_cars(df).set_index("time")


@audit(122)
class Farthest:
    """Rows in order of time and car. Each time has two or more cars, and no two equal distances."""

    def cases(rng):
        yield from traffic(rng)

    def also_by_a_join(df):
        pairs = pairs_of_cars(df).rename(columns={"car_other": "farmost_neighbour"})
        farthest = pairs.groupby(["time", "car"])["euclidean_distance"].idxmax()
        return pairs.loc[farthest].reset_index(drop=True)
