"""Moving the columns or the matrices of an array to given places."""

import numpy as np

from arraygym.suites.ds1000.audit import audit

from .assorted import assorted_matrices, assorted_values

LIST_AS_SHOWN = "a published case gives the permutation as an array, where the question has a list"


def single_cycle(rng, size):
    """From three places up, such a permutation differs from its inverse."""
    order = rng.permutation(size)
    return np.roll(order, 1)[np.argsort(order)].tolist()


@audit(318, reason=LIST_AS_SHOWN, as_published=True)
class MoveColumns:
    """A matrix of numbers, and a list that gives each column's new place."""

    def published(test_input):
        return test_input[0], np.asarray(test_input[1]).tolist()

    def cases(rng):
        for a in assorted_matrices(rng):
            yield a, single_cycle(rng, a.shape[1])
        yield rng.normal(size=(3, 4)), [0, 1, 2, 3]
        yield rng.normal(size=(2, 7)), rng.permutation(7).tolist()

    def also_by_looking_up_each_place(a, permutation):
        return a.take(list(map(permutation.index, range(a.shape[1]))), axis=1)


@audit(319, reason=LIST_AS_SHOWN, as_published=True)
class MoveMatrices:
    """A 3D array of numbers, and a list that gives the new place of each matrix in it."""

    def published(test_input):
        return test_input[0], np.asarray(test_input[1]).tolist()

    def cases(rng):
        for turn, count in enumerate([3, 4, 1, 2, 12, *rng.integers(3, 8, 2)]):
            shape = (count, *rng.integers(1, 5, 2))
            yield assorted_values(rng, shape, turn), single_cycle(rng, count)
        yield rng.normal(size=(3, 3, 3)), single_cycle(rng, 3)
        yield rng.normal(size=(4, 1, 2)), [0, 1, 2, 3]
        yield rng.normal(size=(7, 2, 1)), rng.permutation(7).tolist()

    def also_by_looking_up_each_place(a, permutation):
        return a.take(list(map(permutation.index, range(len(a)))), axis=0)
