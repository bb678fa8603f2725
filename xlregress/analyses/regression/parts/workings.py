"""The sums, critical values and matrices of a solution by hand."""

import numpy as np

from xlregress.analyses.conclusions import alpha_text
from xlregress.declare.inputs.model import Model
from xlregress.report.blocks import Block, Figure, ResultColumn, ResultTable, Summary
from xlregress.report.formats import TEXT, fixed
from xlregress.stats.arrays import Floats, centred, without_noise
from xlregress.stats.distributions import f_critical, t_critical
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.inference import inverse_cross_products


def _term_columns(fit: Fit) -> Floats:
    terms = fit.design.expansion.terms[fit.intercept :]
    return np.column_stack([fit.design.x[:, at] ** power for at, power in terms])


def _sums(values: Floats) -> Floats:
    return without_noise(values.sum(axis=0), np.abs(values).sum(axis=0))


def worked_sums(fit: Fit, alpha: float) -> list[Block]:
    values = np.column_stack([_term_columns(fit), fit.y])
    deviations = centred(values)
    products = _sums(deviations[:, -1:] * deviations)
    columns = [
        ResultColumn("variable", [*fit.names[fit.intercept :], fit.response], TEXT),
        ResultColumn("Σx", _sums(values)),
        ResultColumn("mean", _sums(values) / fit.n),
        ResultColumn("Σx²", (values**2).sum(axis=0)),
        ResultColumn("Σxy", _sums(fit.y[:, None] * values)),
        ResultColumn("SSxx", (deviations**2).sum(axis=0)),
        ResultColumn("SSxy", products),
        ResultColumn("covariance", products / (fit.n - 1)),
    ]
    notes = [
        f"x is the row's variable and y is {fit.response}. SSxx = Σ(x − mean of x)², "
        "SSxy = Σ(x − mean of x)(y − mean of y), and the covariance is SSxy / (n − 1)."
    ]
    if fit.k == 1:
        line = "SSxy / SSxx, and the intercept is the mean of y − slope × the mean of x"
        notes.append(f"The slope is {line if fit.intercept else 'Σxy / Σx²'}.")
    df = fit.df_residual
    critical = [
        Figure(f"Two-tailed t (df={df})", t_critical(alpha / 2, df), fixed(3)),
        Figure(f"One-tailed t (df={df})", t_critical(alpha, df), fixed(3)),
        Figure(f"F (df={fit.k}, {df})", f_critical(alpha, fit.k, df), fixed(3)),
    ]
    return [
        ResultTable("Worked sums", columns, notes),
        Summary(f"Critical values at the {alpha_text(alpha)} level", [critical]),
    ]


def worked_rows(model: Model, fit: Fit) -> list[Block]:
    """The table that a textbook fills in for one predictor."""
    if fit.k > 1:
        return []
    x, y = _term_columns(fit)[:, 0], fit.y
    dx, dy = centred(x), centred(y)
    worked = {"x": x, "y": y, "x − mean": dx, "y − mean": dy}
    worked |= {"(x − mean)²": dx * dx, "(y − mean)²": dy * dy, "product": dx * dy}
    columns = [ResultColumn(heading, values) for heading, values in worked.items()]
    labels = model.labels.column(model.rows.used)
    return [
        ResultTable("Worked sums, row by row", [labels, *columns], essential=np.zeros(fit.n, bool))
    ]


def matrices(fit: Fit) -> list[Block]:
    inverse = inverse_cross_products(fit)
    both = {"(X'X)⁻¹": inverse, "Covariance of the coefficients": inverse * fit.ms_residual}
    return [
        ResultTable(
            title,
            [ResultColumn("term", fit.names, TEXT), *map(ResultColumn, fit.names, matrix)],
        )
        for title, matrix in both.items()
    ]
