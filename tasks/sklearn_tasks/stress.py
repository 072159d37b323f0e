"""Data of the usual kinds, on which a small change to a model shows in a coarse result.

Each function takes a generator and a data function, and keeps the columns and the classes.
"""

import numpy as np


def drawn(rng, data, fewest, most):
    return data(int(rng.integers(fewest, most)), int(rng.integers(2**31)))


def relabelled(rng, labels, share):
    """This share of the rows swap their labels among themselves, so the classes overlap."""
    rows = np.flatnonzero(rng.random(len(labels)) < share)
    labels[rows] = rng.permutation(labels[rows])
    return labels


def faint(rng, data):
    """Small features need large coefficients, so the strength of a penalty matters."""
    table, labels = drawn(rng, data, 700, 1000)
    return table * np.exp(rng.uniform(-3, -1, table.shape[1])), labels


def noisy(rng, data, fewest=300, most=500, share=0.7):
    """Many rows lie near a boundary, and a tree grows as deep as it may."""
    table, labels = drawn(rng, data, fewest, most)
    return table, relabelled(rng, labels, share)


def tied(rng, data, fewest=60, most=120):
    """Columns that nearly repeat one another offer a tree equal splits, and its seed picks one."""
    table, labels = noisy(rng, data, fewest, most, share=0.5)
    originals = table[:, np.arange(table.shape[1]) % 2]
    return originals + rng.normal(scale=0.05, size=table.shape), labels


def repeated(rng, data):
    """A tree's seed decides which of two equal columns gets the credit for a split."""
    table, labels = noisy(rng, data)
    return table[:, np.arange(table.shape[1]) % 4], labels


def shapeless(rng, data):
    """Without clear clusters, every start of k-means ends somewhere else."""
    table, labels = drawn(rng, data, 50, 100)
    return rng.normal(size=table.shape), labels


def with_signal(rng, table, strength):
    """A target with noise of size 1. The weaker its signal, the stronger the best penalty."""
    scores = (table[:, :4] - table[:, :4].mean(axis=0)) / table[:, :4].std(axis=0)
    return strength * scores.sum(axis=1) / 2 + rng.normal(size=len(table))
