"""Vectors and matrices of assorted sizes, types and magnitudes, for the generators to share."""


def assorted_values(rng, shape, turn):
    """Successive turns give small integers, floats, large integers, tiny and negative floats."""
    return [
        rng.integers(-9, 10, shape),
        rng.normal(size=shape) * 10,
        rng.integers(-(10**12), 10**12, shape),
        rng.normal(size=shape) * 1e-12,
        -(rng.random(shape) + 1) * 1e6,
    ][turn % 5]


def assorted_shapes(rng):
    """Ten shapes: wide, tall, square, a single row or column, and one with over 100 cells."""
    few, more, many = (int(rng.integers(low, low + 3)) for low in (2, 5, 11))
    wide_and_tall = [(few, more), (more, few), (few, few + 1), (more + 1, more), (2, many)]
    return [*wide_and_tall, (many, many - 1), (1, more), (more, 1), (more, more), (2, 2)]


def assorted_matrices(rng):
    for turn, shape in enumerate(assorted_shapes(rng)):
        yield assorted_values(rng, shape, turn)
