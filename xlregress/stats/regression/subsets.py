"""Many regressions on subsets of the same candidates, with the figures that compare them."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import log, pi

import numpy as np
from scipy import special

from xlregress.errors import ExcelError, InputError
from xlregress.progress import advance
from xlregress.stats.arrays import Floats, Indexes, Mask
from xlregress.stats.distributions import two_sided_t_p_values
from xlregress.stats.regression.candidates import Candidates, Solved
from xlregress.stats.regression.subset_search import search

MOST_CANDIDATES = 30
MOST_FOR_ALL = 12
_BLOCK_CELLS = 100_000


class Criterion(StrEnum):
    BIC = "bic"
    ADJ_R2 = "adj_r2"
    CP = "cp"
    PRED_R2 = "pred_r2"


@dataclass(frozen=True)
class Subsets:
    """A row per model. `members` and `p_values` have a column per candidate.

    `unexplained` and `press` are shares of Y's total sum of squares. NaN marks what is undefined.
    """

    candidates: Candidates
    members: Mask
    p_values: Floats
    unexplained: Floats
    press: Floats

    @cached_property
    def sizes(self) -> Indexes:
        return np.asarray(self.members.sum(axis=1))

    @property
    def df_residual(self) -> Indexes:
        return self.candidates.n - 1 - self.sizes

    @property
    def r_squared(self) -> Floats:
        return np.maximum(1 - self.unexplained, 0.0)

    @property
    def adjusted_r_squared(self) -> Floats:
        return 1 - self.unexplained * (self.candidates.n - 1) / self.df_residual

    @property
    def predicted_r_squared(self) -> Floats:
        return 1 - self.press

    @property
    def residual_std_err(self) -> Floats:
        return np.sqrt(self.candidates.ss_total * self.unexplained / self.df_residual)

    @property
    def f_p_value(self) -> Floats:
        f = self.r_squared / self.sizes / (_unless_perfect(self.unexplained) / self.df_residual)
        return np.asarray(special.fdtrc(self.sizes, self.df_residual, f))

    @property
    def cp(self) -> Floats:
        """Mallows' Cp, with the error variance of the model that has every candidate."""
        n, full = self.candidates.n, self.candidates.full
        variance = (full.unexplained or np.nan) / (n - 1 - len(full.columns))
        return np.asarray(self.unexplained / variance - n + 2 * (self.sizes + 1))

    @property
    def bic(self) -> Floats:
        n, sse = self.candidates.n, self.candidates.ss_total * _unless_perfect(self.unexplained)
        return np.asarray(n * (np.log(2 * pi * sse / n) + 1) + log(n) * (self.sizes + 2))

    def figures(self, criterion: Criterion) -> Floats:
        return {
            Criterion.BIC: self.bic,
            Criterion.ADJ_R2: self.adjusted_r_squared,
            Criterion.CP: self.cp,
            Criterion.PRED_R2: self.predicted_r_squared,
        }[criterion]

    def order(self, criterion: Criterion) -> Indexes:
        """Best first. Perfect fits lead, and BIC stands in where the criterion is undefined.

        A tie goes to the smaller model, and then to the earlier columns.
        """
        sign = 1 if criterion in (Criterion.BIC, Criterion.CP) else -1
        scores = [self.bic, sign * self.figures(criterion)]
        imperfect = self.unexplained > 0
        keys = [np.where(imperfect, _rounded(score), 0.0) for score in scores]
        return np.lexsort((*~self.members.T[::-1], self.sizes, *keys, imperfect))

    def pick(self, rows: Indexes) -> "Subsets":
        parts = (self.p_values, self.unexplained, self.press)
        return Subsets(self.candidates, self.members[rows], *(part[rows] for part in parts))


def _unless_perfect(unexplained: Floats) -> Floats:
    return np.where(unexplained > 0, unexplained, np.nan)


def _rounded(scores: Floats) -> Floats:
    """To 12 digits, so that equivalent models tie."""
    fractions, exponents = np.frexp(scores)
    return np.asarray(np.ldexp(np.round(fractions, 12), exponents))


def check_size(rows: int, count: int) -> None:
    if count > MOST_CANDIDATES:
        raise InputError(
            f"Best subsets takes up to {MOST_CANDIDATES} candidate predictors, and there are "
            f"{count:,}. Narrow them down with Correlation, which ranks every column against Y, "
            "or use Stepwise, which takes many more.",
            ExcelError.NUM,
            "x",
        )
    if rows < count + 2:
        raise InputError(
            f"Best subsets of {count} candidate{'s' * (count > 1)} needs at least {count + 2} "
            f"complete rows, not {rows}. Choose fewer predictors, or use Stepwise, which can "
            "have more candidates than rows.",
            ExcelError.NUM,
            "x",
        )


def compare_subsets(candidates: Candidates, best: int | None = None) -> Subsets:
    """The `best` subsets of each size, or all. None has a predictor that is redundant in it."""
    if not candidates.full.columns:
        raise InputError("Every predictor is constant in the rows used.", ExcelError.DIV0, "x")
    if best is not None:
        return fit_subsets(candidates, search(candidates, best))
    bits = np.arange(1, 2**candidates.count)[:, None] >> np.arange(candidates.count)
    return fit_subsets(candidates, (bits & 1).astype(bool))


def fit_subsets(candidates: Candidates, members: Mask) -> Subsets:
    """Fits the models that the rows of `members` mark, but for those with a redundant column."""
    sizes = members.sum(axis=1)
    p_values = np.full(members.shape, np.nan)
    unexplained, press = np.full((2, len(members)), np.nan)
    for size in np.unique(sizes).tolist():
        rows = np.flatnonzero(sizes == size)
        columns = members[rows].nonzero()[1].reshape(-1, size)
        solved = candidates.solve(columns)
        sound = (solved.doubt < 1).all(axis=1)
        if not sound.any():
            continue
        rows, columns, solved = rows[sound], columns[sound], Solved(*(a[sound] for a in solved))
        df = candidates.n - 1 - size
        variances = _unless_perfect(solved.unexplained)[:, None] / df
        t = solved.weights / np.sqrt(variances * np.vecdot(solved.inverses, solved.inverses))
        p_values[rows[:, None], columns] = two_sided_t_p_values(t, df)
        unexplained[rows] = solved.unexplained
        press[rows] = _press(candidates, columns, solved, float((sizes < size).mean()))
    fitted = Subsets(candidates, members, p_values, unexplained, press)
    return fitted.pick(np.flatnonzero(~np.isnan(unexplained)))


def _press(candidates: Candidates, columns: Indexes, solved: Solved, done: float) -> Floats:
    """NaN for a model in which some row has leverage 1, and so cannot be predicted without it."""
    models, size = columns.shape
    # Times the data, these give every model's orthonormal columns and its residuals. They stay a
    # stack, since one large product would start threads, which stall on a busy machine.
    recipes = np.zeros((size + 1, models, candidates.count + 1))
    each = np.arange(models)[:, None]
    recipes[:-1, each, columns] = solved.inverses.transpose(2, 0, 1)
    recipes[-1, each, columns] = -solved.weights
    recipes[-1, :, -1] = 1.0
    press = np.zeros(models)
    least_slack = np.minimum(solved.doubt.max(axis=1, keepdims=True), 1e-6)
    step = max(_BLOCK_CELLS // (models * (size + 1)), 16)
    for start in range(0, candidates.n, step):
        advance("Fitting the models", done)
        parts = recipes @ candidates.standard[start : start + step].T
        slack = 1 - 1 / candidates.n - np.einsum("kmr,kmr->mr", parts[:-1], parts[:-1])
        left_out = parts[-1] / np.where(slack > least_slack, slack, np.nan)
        press += np.vecdot(left_out, left_out)
    return press
