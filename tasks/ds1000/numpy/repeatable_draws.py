"""Random arrays that come out the same each time."""

import numpy as np

from arraygym.suites.ds1000.audit import audit


@audit(
    308,
    reason="the checker accepts any two equal objects, also a draw that changes on every run, "
    "and cannot see identity in plain data",
    note="The two arrays must also come out the same each time the program runs.",
    # The seed stands for the state in which a process happens to start. The checker repeats it.
    before="import numpy as np\nnp.random.seed(3_141_002_718)",
    after="kept = np.array(r_old)\nnp.asarray(r_old)[...] = 9\nresult = [kept, r_new]",
)
class SameDrawTwice:
    """No input: two separate, equal and repeatable draws of -1, 0 and 1, of shape (100, 2000)."""

    def checker(result, expected):
        old, new = map(np.asarray, result)
        assert old.shape == (100, 2000), f"shape {old.shape}, expected (100, 2000)"
        assert np.array_equal(old, new), "the two arrays differ, or are one and the same"
        assert np.isin(old, [-1, 0, 1]).all(), "values other than -1, 0 and 1"
        unseeded = np.random.RandomState(3_141_002_718).randint(-1, 2, 2000)
        assert not np.array_equal(old[0], unseeded), "the arrays would change from run to run"
        for earlier, later in [(old[:-1], old[1:]), (old[:, :-1], old[:, 1:])]:
            pairs = (3 * earlier + later + 4).astype(int).ravel()
            shares = np.bincount(pairs, minlength=9) / pairs.size
            assert np.abs(shares - 1 / 9).max() < 0.01, "the values are not drawn evenly at random"
        return True

    def also_with_generators_of_their_own():
        r_old = np.random.RandomState(7).randint(-1, 2, (100, 2000))
        r_new = np.random.RandomState(7).randint(-1, 2, (100, 2000))
        return r_old, r_new

    def mistake_one_array_under_two_names():
        r_old = r_new = np.random.RandomState(7).randint(-1, 2, (100, 2000))
        return r_old, r_new

    def mistake_copies_an_unseeded_draw():
        r_old = np.random.randint(-1, 2, (100, 2000))
        r_new = r_old.copy()
        return r_old, r_new
