"""The picture of the fit, and the residual plots."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from xlregress.analyses.distribution_charts import (
    against_predicted,
    probability_plot,
    residual_plot,
)
from xlregress.analyses.regression.parts.predictions import in_original_units
from xlregress.data.terms import Category, Dummy, Plain, Term, Where
from xlregress.data.untransform import Untransform
from xlregress.declare.inputs.model import Model
from xlregress.errors import InputError
from xlregress.report.blocks import Chart, Histogram, Mark, Scatter, Series
from xlregress.report.charts import histogram_counts, round_edges
from xlregress.report.wording import level_text, listed
from xlregress.stats.arrays import Floats, Mask
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.inference import TheilSen
from xlregress.stats.regression.prediction import Prediction, predict

_CURVE_POINTS = 61


def regression_charts(
    model: Model, fit: Fit, unusual: Mask, level: float, resistant: TheilSen | None = None
) -> list[Chart]:
    pictures = [*_fitted_lines(model, fit, unusual, level, resistant)] or [_actual(fit, unusual)]
    if fit.is_perfect:
        return [*pictures]
    edges = round_edges(fit.residuals)
    return [
        *pictures,
        against_predicted(fit.response, *_points(fit.fitted, fit.residuals, unusual)),
        *_against_each_x(model, fit, unusual),
        _in_order(model, fit),
        Histogram(
            "Histogram of residuals",
            "Residual",
            "Frequency",
            "How many residuals fall in each class. Normal errors give a bell shape.",
            edges,
            histogram_counts(fit.residuals, edges),
        ),
        probability_plot(fit.residuals, "residuals", "Residual"),
    ]


def _points(x: Floats, y: Floats, unusual: Mask, named: bool = False) -> list[Series]:
    """Naming the series puts them in a legend, which one chart shows for all."""
    series = [Series(Mark.POINTS, x[~unusual], y[~unusual], "Observed" * named)]
    if unusual.any():
        series.append(Series(Mark.UNUSUAL_POINTS, x[unusual], y[unusual], "Unusual" * named))
    return series


def _ends(values: Floats) -> Floats:
    return np.array([values.min(), values.max()])


def _fitted_lines(
    model: Model, fit: Fit, unusual: Mask, level: float, resistant: TheilSen | None
) -> Iterator[Scatter]:
    """With one predictor, the line as fitted; with transforms, the curve in the data's units."""

    def chart(
        across: Term, x: Floats, name: str, y: Floats, grid: Floats, curve: Prediction
    ) -> Scatter:
        percent = level_text(level)
        bands = [
            Series(Mark.INNER_BAND, grid, curve.ci_lower, f"{percent} confidence band"),
            Series(Mark.INNER_BAND, grid, curve.ci_upper),
            Series(Mark.OUTER_BAND, grid, curve.pi_lower, f"{percent} prediction band"),
            Series(Mark.OUTER_BAND, grid, curve.pi_upper),
        ]
        series = [
            *_points(x, y, unusual, named=True),
            Series(Mark.LINE, grid, curve.predicted, "Fitted"),
            *(band for band in bands if not fit.is_perfect and np.isfinite(band.y).all()),
        ]
        description = f"Scatter plot of {name} against {across.name}, with the fit and its bands."
        title = f"{name} against {across.name}"
        return Scatter(title, across.name, name, description, series, across.is_date, wide=True)

    if len(model.terms) == 1:
        x = model.x[:, 0]
        grid = np.linspace(x.min(), x.max(), _CURVE_POINTS)
        line = chart(
            model.terms[0], x, fit.response, fit.y, grid, predict(fit, grid[:, None], level)
        )
        if resistant:
            ends = resistant.intercept + resistant.slope * _ends(x)
            line = replace(
                line, series=[*line.series, Series(Mark.REFERENCE, _ends(x), ends, "Theil-Sen")]
            )
        yield line
    used = Where(model.rows.used)
    undo, (variable, *others) = Untransform(model.outcome, used), model.inputs
    if (
        others
        or undo.needs
        or type(variable) is not Plain
        or not (undo or model.terms != (variable,))
    ):
        return
    x = variable.values(used)
    grid = np.linspace(x.min(), x.max(), _CURVE_POINTS)
    where = Where(given={variable.name: grid})
    try:
        cases = np.column_stack([term.values(where) for term in model.terms])
    except InputError:  # a reciprocal, say, can be undefined between the points
        return
    curve = in_original_units(predict(fit, cases, level), undo, where)
    if np.isfinite(curve.predicted).all():
        yield chart(variable, x, undo.original.name, undo.original.values(used), grid, curve)


def _against_each_x(model: Model, fit: Fit, unusual: Mask) -> Iterator[Scatter]:
    """A category gets one chart, not one for each dummy."""
    categories: dict[str, Category] = {}
    for term, values in zip(model.terms, model.x.T, strict=True):
        if isinstance(term, Dummy):
            categories[term.category.column.name] = term.category
        elif not any(isinstance(part, Category) for part in term.inputs()):
            yield _residuals_against(term.name, values, fit, unusual, term.is_date)
    for name, category in categories.items():
        present = category.present(model.rows.used)
        positions = np.zeros(len(category.levels))
        positions[present] = np.arange(1, len(present) + 1)
        x = positions[category.values(Where(model.rows.used)).astype(int)]
        key = listed(f"{at} = {category.levels[code]}" for at, code in enumerate(present, 1))
        yield replace(_residuals_against(name, x, fit, unusual), x_title=key)


def _actual(fit: Fit, unusual: Mask) -> Scatter:
    ends = _ends(fit.fitted)
    return Scatter(
        f"Actual against predicted {fit.response}",
        f"Predicted {fit.response}",
        f"Actual {fit.response}",
        "Each row's actual value against its prediction. Points on the line are predicted exactly.",
        [
            *_points(fit.fitted, fit.y, unusual, named=True),
            Series(Mark.LINE, ends, ends, "Actual = predicted"),
        ],
        wide=True,
    )


def _residuals_against(
    name: str, x: Floats, fit: Fit, unusual: Mask, is_date: bool = False
) -> Scatter:
    return replace(residual_plot(name, *_points(x, fit.residuals, unusual)), x_is_date=is_date)


def _in_order(model: Model, fit: Fit) -> Scatter:
    order = model.rows.used.astype(np.float64) + 1
    return replace(
        residual_plot("Observation", Series(Mark.JOINED_POINTS, order, fit.residuals)),
        title="Residuals in order",
        description="Residuals in the order of the rows. Long waves suggest autocorrelation.",
    )
