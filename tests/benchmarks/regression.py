"""`regress` with all its diagnostics, against statsmodels and R.

All three give coefficients, standard errors, p-values, intervals, R², the F test, VIF, leverage,
standardized and deleted residuals, Cook's D and DFFITS. The peers take their quick routes: deleted
residuals in closed form, and VIF from the inverse of the correlation matrix.
"""

import subprocess
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import statsmodels.api as sm

import xlregress
from tests.benchmarks.timing import Scorecard, best_times, duration

SIZES = [(20, 1), (50, 12), (1_000, 5), (100_000, 10), (1_000_000, 10)]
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
    return [getattr(fit, name) for name in DIAGNOSTICS], fit.confidence_interval(0.95)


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


def time_in_r(y, x):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "data.bin"
        np.vstack([y, x.T]).tofile(path)
        command = ["Rscript", Path(__file__).with_suffix(".R"), path, *map(str, x.shape)]
        return float(subprocess.run(command, capture_output=True, check=True).stdout)


def sample(rows, count, kind="ordinary"):
    """Correlated predictors in mixed units, drawn afresh for every run."""
    random = np.random.default_rng()
    shared = 30 if kind == "collinear" else 0.7
    standard = random.normal(size=(rows, count)) + shared * random.normal(size=(rows, 1))
    x = (standard + 3) * 10.0 ** random.integers(-2, 5, count)
    if kind == "with years":
        x[:, 0] = random.integers(1990, 2027, rows)
    return standard @ random.normal(size=count) + random.normal(50, 2, rows), x


def main():
    card = Scorecard("Data", "xlregress", "statsmodels", "R", "Faster peer / ours", "Target")
    cases = [(size, "ordinary") for size in SIZES]
    cases += [(size, kind) for kind in ("with years", "collinear") for size in SIZES[1:4]]
    for (rows, count), kind in cases:
        y, x = sample(rows, count, kind)
        mine, python = best_times(partial(ours, y, x), partial(with_statsmodels, y, x))
        r = time_in_r(y, x)
        ratio, held = min(python, r) / mine, kind == "ordinary"
        times = map(duration, (mine, python, r))
        name, met = f"{rows:,} x {count}, {kind}", ratio >= 3 if held else None
        card.row(name, *times, f"{ratio:.1f}x", "3x" * held, met=met)
    y, x = sample(*SIZES[-1])
    tracemalloc.start()
    ours(y, x)
    share = tracemalloc.get_traced_memory()[1] / (y.nbytes + x.nbytes)
    card.row(
        "Peak memory / data, at the largest", f"{share:.1f}x", "", "", "", "4x", met=share <= 4
    )
    card.finish()


if __name__ == "__main__":
    main()
