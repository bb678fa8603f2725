"""Best subsets against R's leaps, and all possible regressions against a loop over statsmodels.

Our time includes every model's p-values and PRESS. leaps gives neither; the loop gives both.
"""

import subprocess
import tempfile
import tracemalloc
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
import statsmodels.api as sm

from tests.benchmarks.timing import Scorecard, best_times, duration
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


def with_leaps(y, x):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "data.bin"
        np.vstack([y, x.T]).tofile(path)
        command = ["Rscript", Path(__file__).with_suffix(".R"), path, *map(str, x.shape)]
        seconds, *sums = map(float, subprocess.check_output(command, text=True).split())
    return seconds, sums


def main():
    card = Scorecard("Work", "xlregress", "Peak memory", "Peer", "Speed", "Target")

    def compare(work, run, seconds, peer, peer_seconds, target):
        tracemalloc.start()
        run()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        speed = peer_seconds / seconds
        cells = [duration(seconds), f"{peak / 1e6:.0f} MB", f"{peer} {duration(peer_seconds)}"]
        card.row(work, *cells, f"{speed:.1f}x", f"{target:g}x", met=speed >= target and peak < 1e9)

    for regime, matter, target in REGIMES:
        for seed in SEEDS:
            y, x = sample(seed, 200, 30, matter)
            run = partial(ours, y, x, 5)
            peer_seconds, sums = with_leaps(y, x)
            np.testing.assert_allclose(np.sort(run()[0]), np.sort(sums), rtol=1e-9)
            [seconds] = best_times(run, seconds=0.5)
            work = f"Best 5 of each size, 200 × 30, {regime}, seed {seed}"
            compare(work, run, seconds, "leaps", peer_seconds, target)
    y, x = sample(1, 50, 12, 4)
    run = partial(ours, y, x)
    seconds, peer_seconds = best_times(run, partial(with_statsmodels, y, x))
    compare("All 4,095 models, 50 × 12", run, seconds, "statsmodels", peer_seconds, 50)
    card.finish()


if __name__ == "__main__":
    main()
