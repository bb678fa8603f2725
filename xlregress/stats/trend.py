"""Linear, exponential and polynomial trends in time."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import Floats, is_constant
from xlregress.stats.regression.factorize import factorize
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.prediction import predict


class Shape(StrEnum):
    LINEAR = "linear"
    EXPONENTIAL = "exponential"
    POLYNOMIAL = "polynomial"


def fewest_values(shape: Shape, degree: int) -> int:
    """One more than the coefficients, so that the error can be estimated."""
    return degree + 2 if shape is Shape.POLYNOMIAL else 3


@dataclass(frozen=True)
class Trend:
    """An exponential trend's `fit` is of ln(y)."""

    shape: Shape
    fit: Fit

    @classmethod
    def of(
        cls, values: Floats, shape: Shape, degree: int = 2, first: int = 1, name: str = "y"
    ) -> Self:
        """Time is `first` at the oldest value, and rises by 1 each period."""
        if len(values) < (fewest := fewest_values(shape, degree)):
            raise InputError(f"This trend needs at least {fewest} values.", ExcelError.NUM)
        if is_constant(values):
            raise InputError(f"{name} never changes, so it has no trend to fit.", ExcelError.NUM)
        if shape is Shape.EXPONENTIAL:
            require_positive(values, name, "An exponential trend", "a linear one")
            values, name = np.log(values), f"ln({name})"
        t = np.arange(first, first + len(values), dtype=np.float64)
        design = factorize(t[:, None], ["t"], degrees=[degree if shape is Shape.POLYNOMIAL else 1])
        return cls(shape, Fit(design, values, name))

    @property
    def fitted(self) -> Floats:
        return self._in_units(self.fit.fitted)

    def forecast(self, count: int) -> Floats:
        return np.asarray(self.intervals(count, 0.5)[0])

    def intervals(self, count: int, level: float) -> Floats:
        """Three rows for the next `count` periods: forecasts, lower and upper prediction limits."""
        if not count:
            return np.empty((3, 0))
        t = self.fit.design.x[-1, 0] + np.arange(1.0, count + 1)
        found = predict(self.fit, t[:, None], level)
        return self._in_units(np.array([found.predicted, found.pi_lower, found.pi_upper]))

    @np.errstate(over="ignore")
    def _in_units(self, values: Floats) -> Floats:
        result = np.exp(values) if self.shape is Shape.EXPONENTIAL else values
        if not np.isfinite(result).all():
            raise InputError("The forecasts grow too large. Ask for fewer periods.", ExcelError.NUM)
        return result


def require_positive(values: Floats, name: str, method: str, instead: str) -> None:
    if (unfit := values <= 0).any():
        at = int(unfit.argmax())
        raise InputError(
            f"{method} needs values above zero, but {name} is {values[at]:.15g} in period "
            f"{at + 1:,}. Use {instead}.",
            ExcelError.NUM,
            "model",
        )
