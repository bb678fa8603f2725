"""One-factor ANOVA with Tukey on 20 groups, against `scipy.stats.tukey_hsd`.

Our time is the whole report's, from an empty cache. SciPy's is its p-values and intervals alone.
"""

import time

import numpy as np
from scipy import stats

from tests.benchmarks.timing import Scorecard, best_times, duration
from tests.support.reports import column
from xlregress import anova
from xlregress.stats import studentized_range

GROUPS, SIZE, TARGET = 20, 30, 2


def main():
    card = Scorecard("Work", "xlregress", "Peer", "Speed", "Target")
    groups = np.random.default_rng(1).normal(np.linspace(0, 1, GROUPS), size=(SIZE, GROUPS)).T

    def ours():
        studentized_range._pieces.cache_clear()
        return anova({f"G{at}": values for at, values in enumerate(groups)})

    started = time.perf_counter()
    peer = stats.tukey_hsd(*groups)
    p_values, upper = peer.pvalue, peer.confidence_interval().high
    peer_seconds = time.perf_counter() - started
    report, pairs = ours(), np.triu_indices(GROUPS, 1)
    for heading, expected in ("adj. p-value", p_values), ("95% upper", upper):
        found = column(report, "Tukey-Kramer", heading)
        np.testing.assert_allclose(found, expected[pairs], atol=1e-9)
    [seconds] = best_times(ours)
    speed = peer_seconds / seconds
    work = f"ANOVA with Tukey, {GROUPS} groups of {SIZE}"
    cells = [duration(seconds), f"tukey_hsd {duration(peer_seconds)}", f"{speed:.0f}x"]
    card.row(work, *cells, f"{TARGET}x", met=speed >= TARGET)
    card.finish()


if __name__ == "__main__":
    main()
