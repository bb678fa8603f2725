"""Predictions for new cases, their intervals, and whether they reach beyond the data."""

from dataclasses import dataclass

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import Floats, Mask, without_noise
from xlregress.stats.regression.design import Design
from xlregress.stats.regression.factorize import factorize
from xlregress.stats.regression.fit import Fit


@dataclass(frozen=True, eq=False)
class Prediction:
    """An entry per case. `ci` is for the mean of Y, and `pi` for one new Y."""

    predicted: Floats
    ci_lower: Floats
    ci_upper: Floats
    pi_lower: Floats
    pi_upper: Floats
    leverage: Floats


@dataclass(frozen=True, eq=False)
class Extrapolation:
    """`outside` has a row per case and a column per predictor.

    A `hidden` case has each X in range, but in a combination that lies beyond the data.
    """

    outside: Mask
    hidden: Mask

    @property
    def any(self) -> Mask:
        return np.asarray(self.outside.any(axis=1) | self.hidden)


@np.errstate(over="ignore", invalid="ignore")
def predict(fit: Fit, cases: Floats, level: float) -> Prediction:
    basis = fit.design.basis_at(cases)
    offset = fit.solution.offset
    predicted = without_noise(offset + basis @ fit.solution.weights, abs(offset))
    leverage = fit.design.leverage_of(basis)
    margin = fit.t_multiplier(level) * fit.residual_std_err
    for_mean, for_one = margin * np.sqrt(leverage), margin * np.sqrt(1 + leverage)
    if not np.isfinite(for_one).all():
        raise InputError("A case to predict is too far from the data to work out.", ExcelError.NUM)
    return Prediction(
        predicted,
        predicted - for_mean,
        predicted + for_mean,
        predicted - for_one,
        predicted + for_one,
        leverage,
    )


def extrapolation(design: Design, cases: Floats) -> Extrapolation:
    """A combination is beyond the data when its leverage exceeds that of every row."""
    outside = (cases < design.x.min(axis=0)) | (cases > design.x.max(axis=0))
    hidden = np.zeros(len(cases), dtype=bool)
    if design.x.shape[1] > 1:
        cloud = _about_the_mean(design)
        hidden = cloud.leverage_of(cloud.basis_at(cases)) > cloud.leverage.max() * (1 + 1e-9)
        for redundancy in cloud.redundant:
            hidden |= redundancy.broken_by(cases)
    return Extrapolation(outside, hidden & ~outside.any(axis=1))


def _about_the_mean(design: Design) -> Design:
    """Leverage through the origin measures distance from zero, not from the data."""
    if design.intercept:
        return design
    try:
        return factorize(design.x, design.predictors, omit_redundant=True)
    except InputError:
        return design
