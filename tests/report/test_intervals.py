import math

import numpy as np
import pytest
from scipy.stats import binomtest

from arraygym.report.intervals import mean_difference, mean_score


def apart(values):
    return list(enumerate(values))


@pytest.mark.parametrize("passed, tasks", [(0, 1), (1, 1), (0, 20), (7, 20), (220, 220)])
def test_one_sample_a_task_gives_wilsons_interval(passed, tasks):
    score = mean_score(apart([1] * passed + [0] * (tasks - passed)))
    wanted = binomtest(passed, tasks).proportion_ci(method="wilson")
    assert score[:3] == pytest.approx((passed / tasks, wanted.low, wanted.high), abs=1e-6)
    assert score.low < score.high


def test_independent_pairs_give_the_interval_of_bonett_and_price():
    up, down = (12 + 1) / 52, (3 + 1) / 52
    reach = 1.959964 * math.sqrt((up + down - (up - down) ** 2) / 52)
    gap = mean_difference(apart([1] * 12 + [-1] * 3 + [0] * 35))
    assert gap[:3] == pytest.approx((9 / 50, up - down - reach, up - down + reach), abs=1e-6)


@pytest.mark.parametrize("difference", [-1, 0, 1])
@pytest.mark.parametrize("pairs", [1, 500])
def test_pairs_that_all_agree_still_have_an_interval(difference, pairs):
    gap = mean_difference(apart([difference] * pairs))
    assert -1 <= gap.low <= gap.value == difference <= gap.high <= 1
    assert gap.low < gap.high


@pytest.mark.parametrize("estimate", [mean_score, mean_difference])
def test_copies_of_a_family_add_nothing(estimate):
    two = [("right", 1), ("wrong", 0)]
    assert estimate(two * 30) == (*estimate(two)[:3], 60, 2)


@pytest.mark.parametrize("together", [0.01, 0.5], ids=["wholly", "mostly"])
@pytest.mark.parametrize("truth", [0.15, 0.6])
@pytest.mark.parametrize(
    "sizes", [[3] * 100, [30] * 10, [1] * 20 + [4] * 15 + [40] * 5], ids=["forms", "few", "uneven"]
)
def test_intervals_cover_the_truth_when_forms_and_variants_move_together(sizes, truth, together):
    rng = np.random.default_rng(0)
    families = np.repeat(range(len(sizes)), sizes).tolist()

    def run(mean):
        chances = rng.beta(together * mean, together * (1 - mean), len(sizes))
        return rng.binomial(1, chances[families])

    scores = gaps = 0
    for _ in range(1000):
        one, other = run(truth), run(0.4)
        score = mean_score(zip(families, one.tolist(), strict=True))
        scores += score.low <= truth <= score.high
        gap = mean_difference(zip(families, (one - other).tolist(), strict=True))
        gaps += gap.low <= truth - 0.4 <= gap.high
    assert min(scores, gaps) >= 930
