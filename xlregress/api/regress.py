"""`xlregress.regress`: the regression engine on arrays, lists, Series and DataFrames."""

from collections.abc import Sequence
from math import isfinite
from typing import TYPE_CHECKING, Any

import numpy as np

from xlregress.api.arrays import is_named, labelled
from xlregress.data.cases import matching_columns
from xlregress.data.series import default_names
from xlregress.declare.fields import ConfidenceLevel, Flag, Whole
from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import Floats, Mask, row_blocks
from xlregress.stats.regression.design import Design
from xlregress.stats.regression.factorize import factorize
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.prediction import Prediction, predict

if TYPE_CHECKING:
    import pandas as pd

_LEVEL = ConfidenceLevel("level", "The confidence level.", name="level")
_INTERCEPT = Flag("intercept", "Fit an intercept.", name="intercept", default=True)
_DEGREE = Whole("degree", "The highest power of a predictor.", name="degree", at_least=1)


class Regression(Fit):
    """A fit with names. Arrays by row cover the rows used, which `used` marks among those given."""

    def __init__(self, design: Design, y: Floats, response: str, used: Mask, index: Any) -> None:
        super().__init__(design, y, response)
        self.used, self._index = used, index

    def __repr__(self) -> str:
        terms = ", ".join(self.names)
        return f"<Regression of {self.response} on {terms}: n={self.n}, R²={self.r_squared:.4f}>"

    def confidence_interval(self, level: float = 0.95) -> Floats:
        return super().confidence_interval(_LEVEL.value(level))

    def predict(self, new_x: Any, level: float = 0.95) -> Prediction:
        """Predictions with both intervals. Named columns are matched to the predictors by name."""
        predictors = self.design.predictors
        if is_named(new_x, predictors):
            keys = list(new_x.keys())
            order = matching_columns([str(key) for key in keys], predictors)
            new_x = {keys[at]: new_x[keys[at]] for at in order}
        cases = labelled(new_x, "new_x").values
        if cases.shape == (len(predictors), 1):
            cases = cases.T
        if cases.shape[1] != len(predictors) or not np.isfinite(cases).all():
            raise InputError(
                f"Each case in new_x needs a number for each of {', '.join(predictors)}."
            )
        return predict(self, cases, _LEVEL.value(level))

    def term_table(self, level: float = 0.95) -> "pd.DataFrame":
        """A row per term."""
        lower, upper = self.confidence_interval(level).T
        beside_intercept = [np.nan] * self.intercept
        columns = {
            "coef": self.coef,
            "std_err": self.std_err,
            "t": self.t_values,
            "p": self.p_values,
            "lower": lower,
            "upper": upper,
            "standardized_coef": [*beside_intercept, *self.standardized_coef],
            "vif": [*beside_intercept, *self.vif],
        }
        return _frame(columns, self.names)

    def model_table(self) -> "pd.DataFrame":
        """One row, for the whole model."""
        names = (
            "n k r_squared adjusted_r_squared residual_std_err f_statistic f_p_value df_residual "
            "ss_regression ss_residual ss_total press aic bic"
        )
        return _frame({name: getattr(self, name) for name in names.split()}, [self.response])

    def observation_table(self) -> "pd.DataFrame":
        """A row per row used, under the index that it came with."""
        names = (
            "y fitted residuals leverage standardized_residuals deleted_residuals cooks_distance "
            "dffits"
        )
        index = np.flatnonzero(self.used) if self._index is None else self._index[self.used]
        return _frame({name: getattr(self, name) for name in names.split()}, index)


def _frame(columns: dict[str, Any], index: Any) -> "pd.DataFrame":
    import pandas as pd  # slow to import

    return pd.DataFrame(columns, index=index)


def _by_columns(values: Floats) -> Floats:
    """A copy laid out as the fit reads it. Turning a block at a time stays within the cache."""
    copy = np.empty(values.shape, order="F")
    for rows in row_blocks(len(values)):
        copy[rows] = values[rows]
    return copy


def regress(
    y: Any, x: Any, intercept: bool = True, *, degree: int | Sequence[int] = 1
) -> Regression:
    """Fit y on x by least squares. Rows with a missing value are left out.

    `degree` adds powers: of every predictor, or with a list, of each in turn.
    """
    response, predictors = labelled(y, "y"), labelled(x, "x")
    rows, count = predictors.values.shape
    if response.values.shape[1] != 1:
        raise InputError(f"y must be one column, not {response.values.shape[1]}.")
    if len(response.values) != rows:
        raise InputError(f"y has {len(response.values):,} rows and x has {rows:,}.", ExcelError.NA)
    indexes = [given.index for given in (response, predictors) if given.index is not None]
    if len(indexes) == 2 and not indexes[0].equals(indexes[1]):
        raise InputError("y and x have different indexes, so their rows may not belong together.")
    degrees = None
    if degree != 1:
        each = degree if isinstance(degree, Sequence) else [degree] * count
        if len(degrees := [_DEGREE.value(power) for power in each]) != count:
            raise InputError(f"degree needs one entry for each of the {count} predictors.")
    # Copies, since statistics are worked out later, when the caller's arrays may have changed.
    y_values, x_values = response.values[:, 0].copy(), _by_columns(predictors.values)
    used = ~np.isnan(y_values)
    if not isfinite(np.vdot(flat := x_values.ravel("K"), flat) + np.vdot(y_values, y_values)):
        used &= ~np.isnan(x_values).any(axis=1)
        y_values, x_values = y_values[used], x_values[used]
    names = predictors.names or default_names("x", count)
    has_intercept = intercept is True or _INTERCEPT.value(intercept)
    design = factorize(x_values, names, intercept=has_intercept, degrees=degrees)
    index = indexes[0] if indexes else None
    return Regression(design, y_values, (response.names or ("y",))[0], used, index)
