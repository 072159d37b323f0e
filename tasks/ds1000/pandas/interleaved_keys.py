"""Keys of groups, for questions that do not say in which order the groups come."""

import numpy as np


def interleaved_keys(rng, labels, sizes):
    """Each label as often as its size says. The rows are mixed, but the labels first appear in the
    given order, so that a sorted result is also one in the order of appearance."""
    codes = rng.permutation(np.repeat(np.arange(len(sizes)), sizes)).tolist()
    appearing = list(dict.fromkeys(codes))
    return [labels[appearing.index(code)] for code in codes]
