"""Small data sets that several topics draw."""

import numpy as np

WORDS = """river stone cloud garden window paper music winter bridge candle market forest letter
engine harbour meadow""".split()


def classified(rng, rows, features, classes=2, apart=1.0):
    """Classes of equal size that overlap, in any order."""
    y = rng.permutation(np.arange(rows) % classes)
    centres = apart * rng.normal(size=(classes, features))
    return (centres[y] + rng.normal(size=(rows, features))).round(3), y


def linear(rng, rows, features):
    """A noisy linear target, from features whose mean is not 0 and whose variance is not 1."""
    X = rng.normal(1, rng.uniform(1.5, 3), (rows, features)).round(2)
    return X, (X @ rng.normal(0, 2, features) + rng.normal(3, 1, rows)).round(2)


def sentences(rng, count, pool=8):
    """They share some words, and repeat others. Each begins with a capital."""
    words = rng.choice(WORDS, pool, replace=False)
    return [" ".join(rng.choice(words, rng.integers(2, 7))).capitalize() for _ in range(count)]
