"""Best subsets against R's leaps, and all possible regressions against a loop over statsmodels.

Our time includes every model's p-values and PRESS. leaps gives neither; the loop gives both.
"""

import tracemalloc
from functools import partial
from itertools import combinations, product
from pathlib import Path

import numpy as np
import statsmodels.api as sm

from tests.benchmarks.regression import run_in_r
from tests.benchmarks.timing import Target, best_times, report
from xlregress.stats.regression.candidates import Candidates
from xlregress.stats.regression.subsets import compare_subsets

# How many of 30 predictors matter, and the least speed relative to leaps.
REGIMES = [("5 matter", 5, 2.0), ("all matter equally", 30, 0.5)]
SEEDS = [1, 2, 3]


def sample(seed, rows, count, matter):
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, count))
    return x[:, random.permutation(count)[:matter]].sum(axis=1) + random.normal(size=rows), x


def ours(y, x, best=None):
    found = compare_subsets(Candidates.of(y, x, "y", ["x"] * x.shape[1]), best)
    figures = [found.residual_std_err, found.adjusted_r_squared, found.cp, found.bic]
    return found.unexplained * found.candidates.ss_total, figures, found.f_p_value


def with_statsmodels(y, x):
    design, rows = sm.add_constant(x), []
    for size in range(1, x.shape[1] + 1):
        for columns in combinations(range(1, x.shape[1] + 1), size):
            chosen = design[:, [0, *columns]]
            fit = sm.OLS(y, chosen, hasconst=True).fit()
            left_out = fit.resid / (1 - np.einsum("ij,ji->i", chosen, fit.model.pinv_wexog))
            rows.append((fit.pvalues, fit.rsquared_adj, fit.bic, fit.f_pvalue, left_out @ left_out))
    return rows


def targets():
    for (regime, matter, target), seed in product(REGIMES, SEEDS):
        y, x = sample(seed, 200, 30, matter)
        run = partial(ours, y, x, 5)
        peer, *sums = run_in_r(Path(__file__).with_suffix(".R"), y, x)
        tracemalloc.start()
        found, peak = run()[0], tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 1e9
        np.testing.assert_allclose(np.sort(found), np.sort(sums), rtol=1e-9)
        work = f"Best 5 subsets of each size, 200 x 30, {regime}, seed {seed}"
        yield Target(work, *best_times(run, seconds=0.5, fewest=1), peer, "leaps", at_least=target)
    y, x = sample(1, 50, 12, 4)
    times = best_times(partial(ours, y, x), partial(with_statsmodels, y, x))
    yield Target("All 4,095 models, 50 x 12", *times, "statsmodels", at_least=50)


if __name__ == "__main__":
    report(targets())
