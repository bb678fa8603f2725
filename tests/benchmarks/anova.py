"""One-factor ANOVA with Tukey on 20 groups, against `scipy.stats.tukey_hsd`.

Our time is the whole report's, from an empty cache. SciPy's is its p-values and intervals alone.
"""

import numpy as np
from scipy import stats

from tests.benchmarks.timing import CLOCK, Target, best_times, report
from tests.support.reports import column
from xlregress import anova
from xlregress.stats import studentized_range

GROUPS, SIZE = 20, 30


def targets():
    groups = np.random.default_rng(1).normal(np.linspace(0, 1, GROUPS), size=(SIZE, GROUPS)).T

    def ours():
        studentized_range._pieces.cache_clear()
        return anova({f"G{at}": values for at, values in enumerate(groups)})

    started = CLOCK()
    peer = stats.tukey_hsd(*groups)
    p_values, upper = peer.pvalue, peer.confidence_interval().high
    peer_seconds = CLOCK() - started
    result, pairs = ours(), np.triu_indices(GROUPS, 1)
    for heading, expected in ("adj. p-value", p_values), ("95% upper", upper):
        found = column(result, "Tukey-Kramer", heading)
        np.testing.assert_allclose(found, expected[pairs], atol=1e-9)
    work = f"ANOVA with Tukey, {GROUPS} groups of {SIZE}"
    yield Target(work, *best_times(ours), peer_seconds, "tukey_hsd", at_least=2)


if __name__ == "__main__":
    report(targets())
