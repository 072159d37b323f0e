import math
import random

import pytest
from scipy.stats import binomtest

from arraygym.report.intervals import mean_difference, mean_score


@pytest.mark.parametrize("passed, tasks", [(0, 1), (1, 1), (0, 20), (7, 20), (220, 220)])
def test_one_sample_a_task_gives_wilsons_interval(passed, tasks):
    score = mean_score([1] * passed + [0] * (tasks - passed))
    wanted = binomtest(passed, tasks).proportion_ci(method="wilson")
    assert score == pytest.approx((passed / tasks, wanted.low, wanted.high), abs=1e-6)
    assert score.low < score.high


def test_independent_pairs_give_the_interval_of_bonett_and_price():
    up, down = (12 + 1) / 52, (3 + 1) / 52
    reach = 1.959964 * math.sqrt((up + down - (up - down) ** 2) / 52)
    gap = mean_difference([[1]] * 12 + [[-1]] * 3 + [[0]] * 35)
    assert gap == pytest.approx((9 / 50, up - down - reach, up - down + reach), abs=1e-6)


@pytest.mark.parametrize("difference", [-1, 0, 1])
@pytest.mark.parametrize("pairs", [1, 500])
def test_pairs_that_all_agree_still_have_an_interval(difference, pairs):
    gap = mean_difference([[difference]] * pairs)
    assert -1 <= gap.low <= gap.value == difference <= gap.high <= 1
    assert gap.low < gap.high


def test_intervals_cover_the_truth_when_samples_and_forms_move_together():
    rng = random.Random(0)
    scores = gaps = 0

    def rate(chance):
        return sum(rng.random() < chance for _ in range(8)) / 8

    for _ in range(500):
        chances = [rng.betavariate(0.3, 0.2) for _ in range(30)]
        score = mean_score([rate(chance) for chance in chances])
        scores += score.low <= 0.6 <= score.high
        origins = map(rate, chances)
        gap = mean_difference([origin - rate(0.4) for _ in range(4)] for origin in origins)
        gaps += gap.low <= 0.2 <= gap.high
    assert min(scores, gaps) >= 0.92 * 500
