from itertools import permutations
from math import factorial

import numpy as np
import pytest
from scipy.stats import rankdata

from xlregress.stats.rank_shuffles import MOST_PAIRS, pairs_tails


@pytest.mark.parametrize("levels", [2, 4, 100])
def test_tails_are_the_shares_of_all_pairings(levels):
    for first, second in rankdata(np.random.default_rng(1).integers(0, levels, (5, 2, 7)), axis=2):
        sums = np.array(list(permutations(second))) @ first
        expected = np.mean(sums <= sums[0]), np.mean(sums >= sums[0])
        assert pairs_tails(first, second) == pytest.approx(expected, rel=1e-12)


def test_no_count_overflows_with_the_most_pairs():
    ranks = np.arange(1.0, MOST_PAIRS + 1)
    assert pairs_tails(ranks, ranks) == (1, 1 / factorial(MOST_PAIRS))
    assert pairs_tails(rankdata(ranks == MOST_PAIRS), ranks) == (1, 1 / MOST_PAIRS)
