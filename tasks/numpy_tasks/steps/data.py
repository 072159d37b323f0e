"""Draw the inputs of composed problems, as lists.

Only `Random.random` is used, whose stream Python keeps the same in every version. Released ids
depend on `ordinary`, which gives their examples and decides which draws are accepted. The
others give only hidden cases, and may change.
"""

from itertools import accumulate
from random import Random

import numpy as np


def below(random, limit, n):
    return [int(random() * limit) for _ in range(n)]


def one_of(random, options):
    return options[int(random() * len(options))]


def ordinary(kind, seed, lengths):
    """An input of each length, such as a person might have."""
    random = Random(seed).random
    return [ordinary_input(kind, random, n) for n in lengths]


def ordinary_input(kind, random, n):
    if kind == "mask":
        return [random() < 0.45 for _ in range(n)]
    if kind == "labels":
        numbers = one_of(random, [(0, 1, 2), (0, 2, 3), (1, 2, 4)])
        return [one_of(random, numbers) for _ in range(n)]
    if kind == "times":
        return list(accumulate(one_of(random, (1, 1, 2, 3, 4, 6)) for _ in range(n)))
    if kind == "table":
        return [below(random, 6, 3) for _ in range(n)]
    values = below(random, one_of(random, (6, 8, 10)), n)
    return values if kind == "count" else [value - 3 for value in values]


def varied(kinds, seed, lengths):
    """Inputs of each length, rich in ties, runs, extremes and empty selections."""
    random = Random(seed).random
    for n in lengths:
        yield [varied_input(kind, random, n) for kind in kinds]


def varied_input(kind, random, n):
    if kind == "mask":
        share = one_of(random, (0, 0.2, 0.35, 0.5, 0.5, 0.65, 0.8, 1))
        return [random() < share for _ in range(n)]
    if kind == "labels":
        numbers = below(random, 7, one_of(random, (2, 3, 4, 6)))
        return [one_of(random, numbers) for _ in range(n)]
    if kind == "times":
        gaps = below(random, one_of(random, (2, 4, 7, 12)), n)
        return list(accumulate(gap + 1 for gap in gaps))
    limit = one_of(random, (2, 3, 4, 6, 8, 10, 10, 16, 40))
    if kind == "table":
        width = one_of(random, (2, 3, 4, 5))
        return [below(random, limit, width) for _ in range(n)]
    values = below(random, limit, n)
    style = random()
    if style < 0.15:
        values.sort(reverse=style < 0.075)
    elif style < 0.3:
        values = list(accumulate(values, lambda old, new: old if random() < 0.4 else new))
    shift = one_of(random, (0, 0, 0, 1, 3) if kind == "count" else (0, -1, -limit // 2, -3, -limit))
    return [value + shift for value in values]


def in_bursts(kinds, seed, lengths):
    """Mostly zeros, so that a value that carries over keeps filling up and running empty."""
    random = Random(seed).random
    for inputs in varied(kinds, seed + 1, lengths):
        yield [
            [int(random() * 8) * (random() < 0.4) for _ in values]
            if kind in ("count", "series")
            else values
            for kind, values in zip(kinds, inputs, strict=True)
        ]


def at_extremes(kinds, seed, lengths):
    """Each input is of one rare sort: nearly constant, all different, all 0 or 1, or large."""
    random = Random(seed).random
    for n in lengths:
        yield [extreme_input(kind, random, n) for kind in kinds]


def extreme_input(kind, random, n):
    if kind == "mask":
        share = one_of(random, (0, 0, 0.1, 0.9, 1, 1))
        return [random() < share for _ in range(n)]
    if kind == "labels":
        numbers, style = sorted(range(7), key=lambda _: random()), random()
        if style < 0.4:
            return [numbers[i % 7] for i in range(n)]
        return [numbers[int(3 * random() ** 3)] for _ in range(n)]
    if kind == "times":
        return list(accumulate(gap + 1 for gap in below(random, one_of(random, (1, 2, 12)), n)))
    limit = one_of(random, (2, 2, 6, 40))
    if kind == "table":
        width = one_of(random, (2, 5))
        return [below(random, limit, width) for _ in range(n)]
    shift = 0 if kind == "count" else one_of(random, (0, -limit // 2, -limit))
    return [value + shift for value in below(random, limit, n)]


SIZES = (1, 2, 2, 3, 3, 4, 5, 6, 8, 10, 13, 17, 24, 32, 40, 48)


def as_inputs(drawn):
    for lists in drawn:
        arrays = tuple(map(np.array, lists))
        yield arrays if len(arrays) > 1 else arrays[0]


def graded(kinds, seeds, lengths, seed):
    probes = zip(*map(ordinary, kinds, seeds, [lengths] * len(kinds)), strict=True)
    return as_inputs([*probes, *varied(kinds, seed, (1, *SIZES))])


def spare(kinds, seed, batch):
    sources = [
        (varied, 1, (2, 3, 4, 6, 9, 14, 24, 40, 56, 64) * 24),
        (in_bursts, 10_000, (24, 64) * 10),
        (at_extremes, 20_000, (2, 2, 3, 4, 5, 9, 16, 40) * 20 + (96,) * 30),
        (varied, 30_000, (4, 5, 6, 8, 12) * 50),
    ]
    for source, offset, lengths in sources[batch : batch + 1]:
        yield from as_inputs(source(kinds, seed + offset, lengths))
