"""`regress` with all its diagnostics, against statsmodels and R.

All three give coefficients, standard errors, p-values, intervals, R², the F test, VIF, leverage,
standardized and deleted residuals, Cook's D and DFFITS. The peers take their quick routes: deleted
residuals in closed form, and VIF from the inverse of the correlation matrix.
"""

import subprocess
import tempfile
import tracemalloc
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import statsmodels.api as sm

import xlregress
from tests.benchmarks.timing import Target, best_times, report

SIZES = [(20, 1), (50, 12), (1_000, 5), (100_000, 10), (1_000_000, 10)]
KINDS = ["ordinary", "with years", "R² of 0.9999", "collinear"]
DIAGNOSTICS = [
    "coef",
    "std_err",
    "p_values",
    "r_squared",
    "f_p_value",
    "vif",
    "leverage",
    "standardized_residuals",
    "deleted_residuals",
    "cooks_distance",
    "dffits",
]


def ours(y, x):
    fit = xlregress.regress(y, x)
    return {name: getattr(fit, name) for name in DIAGNOSTICS}, fit.confidence_interval(0.95)


def with_statsmodels(y, x):
    design = np.column_stack([np.ones(len(y)), x])
    fit = sm.OLS(y, design, hasconst=True).fit()
    h = np.einsum("ij,ji->i", design, fit.model.pinv_wexog)
    df = fit.df_resid
    standardized = fit.resid / np.sqrt(fit.scale * (1 - h))
    deleted = standardized * np.sqrt((df - 1) / (df - standardized**2))
    return (
        (fit.params, fit.bse, fit.pvalues, fit.rsquared, fit.f_pvalue, fit.conf_int()),
        np.diag(np.linalg.inv(np.atleast_2d(np.corrcoef(x, rowvar=False)))),
        standardized**2 * h / ((1 - h) * design.shape[1]),
        deleted * np.sqrt(h / (1 - h)),
    )


def run_in_r(script, y, x):
    """The numbers that the script prints, starting with its time."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "data.bin"
        np.vstack([y, x.T]).tofile(path)
        printed = subprocess.check_output(["Rscript", script, path, *map(str, x.shape)])
    return [float(number) for number in printed.split()]


def sample(rows, count, kind="ordinary"):
    """Correlated predictors in mixed units, drawn afresh for every run."""
    random = np.random.default_rng()
    shared = 30 if kind == "collinear" else 0.7
    standard = random.normal(size=(rows, count)) + shared * random.normal(size=(rows, 1))
    x = (standard + 3) * 10.0 ** random.integers(-2, 5, count)
    if kind == "with years":
        x[:, 0] = random.integers(1990, 2027, rows)
    line = standard @ random.normal(size=count)
    return line + random.normal(50, line.std() / 100 if kind == "R² of 0.9999" else 2, rows), x


def targets():
    for kind, (rows, count) in product(KINDS, SIZES):
        y, x = sample(rows, count, kind)
        mine, python = best_times(partial(ours, y, x), partial(with_statsmodels, y, x), seconds=0.5)
        r, r_largest = run_in_r(Path(__file__).with_suffix(".R"), y, x)
        largest = np.abs(ours(y, x)[0]["dffits"]).max()
        peers = [np.abs(with_statsmodels(y, x)[-1]).max(), r_largest]
        np.testing.assert_allclose(peers, largest, rtol=1e-5)
        peer = min((python, "statsmodels"), (r, "R"))
        yield Target(f"regress, {rows:,} x {count}, {kind}", mine, *peer, at_least=3)
    tracemalloc.start()
    ours(y, x)
    share = tracemalloc.get_traced_memory()[1] / (y.nbytes + x.nbytes)
    tracemalloc.stop()
    assert share <= 4, f"Peak memory is {share:.1f} times the data."


if __name__ == "__main__":
    report(targets())
