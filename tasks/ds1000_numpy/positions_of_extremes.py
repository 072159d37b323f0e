"""Where the smallest or largest values of an array lie."""

import numpy as np

from arraygym.suites.ds1000.audit import audit


@audit(311, reason="the reference gives a position that does not hold the maximum")
class LargestInFortranOrder:
    """An integer or float array of two or more dimensions, whose largest value occurs once."""

    def cases(rng):
        for shape in [(2, 3), (5, 2), (1, 6), (6, 1), (4, 4), (2, 3, 4), (3, 1, 2, 2)]:
            yield rng.permutation(np.prod(shape)).reshape(shape) - rng.integers(0, 30)
        yield rng.normal(size=(7, 3))
        yield -rng.random((3, 8)) - 1

    def reference(a):
        return np.unravel_index(a.ravel(order="F").argmax(), a.shape, order="F")

    def also_by_comparing_with_the_maximum(a):
        return tuple(np.argwhere(a == a.max())[0])

    def mistake_unravels_a_c_order_index(a):
        return np.unravel_index(a.argmax(), a.shape, order="F")
