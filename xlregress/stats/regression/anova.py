"""What follows from a regression's sums of squares alone."""

from dataclasses import dataclass
from math import log, nan, pi, sqrt

from xlregress.stats.distributions import f_p_value


@dataclass(eq=False)
class Anova:
    """The analysis of variance, and the summary figures that follow from it.

    Without an intercept the sums of squares are about zero, so R² is the uncentred one.
    """

    n: int
    k: int
    intercept: bool
    ss_regression: float
    ss_residual: float

    @property
    def df_residual(self) -> int:
        return self.df_total - self.k

    @property
    def df_total(self) -> int:
        return self.n - self.intercept

    @property
    def ss_total(self) -> float:
        return self.ss_regression + self.ss_residual

    @property
    def ms_regression(self) -> float:
        return self.ss_regression / self.k

    @property
    def ms_residual(self) -> float:
        return self.ss_residual / self.df_residual

    @property
    def is_perfect(self) -> bool:
        """A perfect fit has no error to test against, so its tests are NaN."""
        return self.ss_residual == 0

    @property
    def r_squared(self) -> float:
        return self.ss_regression / self.ss_total

    @property
    def adjusted_r_squared(self) -> float:
        return 1 - self.ms_residual / (self.ss_total / self.df_total)

    @property
    def residual_std_err(self) -> float:
        return sqrt(self.ms_residual)

    @property
    def sigma_mle(self) -> float:
        return sqrt(self.ss_residual / self.n)

    @property
    def f_statistic(self) -> float:
        return nan if self.is_perfect else self.ms_regression / self.ms_residual

    @property
    def f_p_value(self) -> float:
        return f_p_value(self.f_statistic, self.k, self.df_residual)

    @property
    def aic(self) -> float:
        return self._information_criterion(2)

    @property
    def bic(self) -> float:
        return self._information_criterion(log(self.n))

    def _information_criterion(self, penalty: float) -> float:
        """As in R, the error variance counts as a parameter."""
        if self.is_perfect:
            return nan
        deviance = self.n * (log(2 * pi * self.ss_residual / self.n) + 1)
        return deviance + penalty * (self.k + self.intercept + 1)
