"""A fitted regression. Each costly statistic is worked out on first use."""

from functools import cached_property
from math import copysign, nan, sqrt

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import Floats, without_noise
from xlregress.stats.distributions import t_critical, tail_of, two_sided_t_p_values
from xlregress.stats.regression.anova import Anova
from xlregress.stats.regression.design import Design
from xlregress.stats.regression.influence import Influence, influence
from xlregress.stats.regression.solve import Solution


class Fit(Anova):
    """Arrays by term start with the intercept, except `vif` and `standardized_coef`."""

    def __init__(self, design: Design, y: Floats, response: str = "y") -> None:
        self.design, self.y, self.response = design, y, response
        self.solution = solution = Solution(design, y, response)
        if solution.ss_residual == 0:
            self._refuse_response_as_predictor()
        slopes = len(solution.coefficients) - design.intercept
        super().__init__(
            len(y), slopes, design.intercept, solution.ss_regression, solution.ss_residual
        )
        self.coef = solution.coefficients
        self.std_err: Floats = np.sqrt(design.unscaled_variances * self.ms_residual)

    def _refuse_response_as_predictor(self) -> None:
        """With one predictor, y = x is simply a line."""
        copies = (self.design.x == self.y[:, None]).all(axis=0)
        if len(copies) > 1 and copies.any():
            name = self.design.predictors[int(copies.argmax())]
            raise InputError(
                f"The response, {self.response}, is also among the predictors, as {name}.",
                ExcelError.NUM,
            )

    @property
    def names(self) -> tuple[str, ...]:
        return self.design.names

    @property
    def t_values(self) -> Floats:
        return self.coef / (nan if self.is_perfect else self.std_err)

    @cached_property
    def p_values(self) -> Floats:
        return two_sided_t_p_values(self.t_values, float(self.df_residual))

    def t_multiplier(self, level: float) -> float:
        return t_critical(tail_of(level), float(self.df_residual))

    def confidence_interval(self, level: float = 0.95) -> Floats:
        """A row per term: lower, upper."""
        margin = self.t_multiplier(level) * self.std_err
        return np.array((self.coef - margin, self.coef + margin)).T

    @property
    def standardized_coef(self) -> Floats:
        return (self.coef * np.sqrt(self.design.term_squares / self.ss_total))[self.intercept :]

    @property
    def vif(self) -> Floats:
        return self.design.vif

    @property
    def r(self) -> float:
        """Signed with one predictor; otherwise the multiple correlation."""
        return copysign(sqrt(self.r_squared), self.coef[-1] if self.k == 1 else 1)

    @property
    def residuals(self) -> Floats:
        return self.solution.residuals

    @cached_property
    def fitted(self) -> Floats:
        return without_noise(self.y - self.residuals, np.abs(self.y))

    @property
    def leverage(self) -> Floats:
        return self.design.leverage

    @cached_property
    def _influence(self) -> Influence:
        return influence(self.design, self.solution)

    @property
    def standardized_residuals(self) -> Floats:
        return self._influence.standardized

    @property
    def deleted_residuals(self) -> Floats:
        return self._influence.deleted

    @property
    def cooks_distance(self) -> Floats:
        return self._influence.cooks_distance

    @property
    def dffits(self) -> Floats:
        return self._influence.dffits

    @property
    def left_out_residuals(self) -> Floats:
        """Each row's error when it is predicted from the others."""
        return self._influence.left_out

    @property
    def press(self) -> float:
        return float(self.left_out_residuals @ self.left_out_residuals)
