"""The picture of the fit, and the residual plots."""

import numpy as np

from xlregress.declare.inputs.model import Model
from xlregress.report.blocks import Chart, Histogram, Mark, Scatter, Series
from xlregress.report.charts import histogram_counts, round_edges
from xlregress.report.wording import level_text
from xlregress.stats.arrays import Floats, Mask
from xlregress.stats.normality import normal_scores, probability_band
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.prediction import predict

_CURVE_POINTS = 61


def regression_charts(model: Model, fit: Fit, unusual: Mask, level: float) -> list[Chart]:
    one_predictor = len(model.predictors) == 1
    picture = _fitted_line(model, fit, unusual, level) if one_predictor else _actual(fit, unusual)
    if fit.is_perfect:
        return [picture]
    edges = round_edges(fit.residuals)
    return [
        picture,
        _residuals_against(f"Predicted {fit.response}", fit.fitted, fit, unusual),
        *(
            _residuals_against(name, values, fit, unusual, name in model.dates)
            for name, values in zip(model.predictors, model.x.T, strict=True)
        ),
        _in_order(model, fit),
        Histogram(
            "Histogram of residuals",
            "Residual",
            "Frequency",
            "How many residuals fall in each class. Normal errors give a bell shape.",
            edges,
            histogram_counts(fit.residuals, edges),
        ),
        _probability_plot(fit.residuals),
    ]


def _points(x: Floats, y: Floats, unusual: Mask, named: bool = False) -> list[Series]:
    """Naming the series puts them in a legend, which one chart shows for all."""
    series = [Series(Mark.POINTS, x[~unusual], y[~unusual], "Observed" * named)]
    if unusual.any():
        series.append(Series(Mark.UNUSUAL_POINTS, x[unusual], y[unusual], "Unusual" * named))
    return series


def _ends(values: Floats) -> Floats:
    return np.array([values.min(), values.max()])


def _fitted_line(model: Model, fit: Fit, unusual: Mask, level: float) -> Scatter:
    name, x = model.predictors[0], model.x[:, 0]
    grid = np.linspace(x.min(), x.max(), _CURVE_POINTS)
    curve, percent = predict(fit, grid[:, None], level), level_text(level)
    bands = [
        Series(Mark.INNER_BAND, grid, curve.ci_lower, f"{percent} confidence band"),
        Series(Mark.INNER_BAND, grid, curve.ci_upper),
        Series(Mark.OUTER_BAND, grid, curve.pi_lower, f"{percent} prediction band"),
        Series(Mark.OUTER_BAND, grid, curve.pi_upper),
    ]
    return Scatter(
        f"{fit.response} against {name}",
        name,
        fit.response,
        f"Scatter plot of {fit.response} against {name}, with the fitted line and its bands.",
        [
            *_points(x, fit.y, unusual, named=True),
            Series(Mark.LINE, grid, curve.predicted, "Fitted"),
            *(() if fit.is_perfect else bands),
        ],
        x_is_date=name in model.dates,
        wide=True,
    )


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


def _zero_line(x: Floats) -> Series:
    return Series(Mark.REFERENCE, _ends(x), np.zeros(2))


def _residuals_against(
    name: str, x: Floats, fit: Fit, unusual: Mask, is_date: bool = False
) -> Scatter:
    return Scatter(
        f"Residuals against {name}",
        name,
        "Residual",
        f"Residuals against {name}. A good model leaves an even band about zero.",
        [_zero_line(x), *_points(x, fit.residuals, unusual)],
        x_is_date=is_date,
    )


def _in_order(model: Model, fit: Fit) -> Scatter:
    order = model.rows.used.astype(np.float64) + 1
    return Scatter(
        "Residuals in order",
        "Observation",
        "Residual",
        "Residuals in the order of the rows. Long waves suggest autocorrelation.",
        [_zero_line(order), Series(Mark.JOINED_POINTS, order, fit.residuals)],
    )


def _probability_plot(residuals: Floats) -> Scatter:
    ordered = np.sort(residuals)
    centre, spread = residuals.mean(), residuals.std(ddof=1)
    scores, lower, upper = probability_band(len(residuals))
    return Scatter(
        "Normal probability plot of residuals",
        "Normal score",
        "Residual",
        "Sorted residuals against normal scores. Normal errors follow the line, inside the band.",
        [
            Series(Mark.POINTS, normal_scores(ordered), ordered),
            Series(Mark.LINE, _ends(scores), centre + spread * _ends(scores), "Normal"),
            Series(Mark.INNER_BAND, scores, centre + spread * lower, "95% band"),
            Series(Mark.INNER_BAND, scores, centre + spread * upper),
        ],
    )
