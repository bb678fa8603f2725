"""A stock's returns against the market's."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats
from xlregress.stats.outcome import Outcome
from xlregress.stats.regression.factorize import factorize
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.inference import coefficient_test

# A price mostly moves by less than this share of itself. A return mostly moves by more.
_SMALL_STEP = 0.25
# A few steady values below these could be a good run of returns, in percent.
_SURE_LEVEL, _SURE_COUNT = 50, 20
# Percentages beside fractions differ in spread by about a hundred times the usual.
_MOST_SPREAD_RATIO = 25


def _is_steady(values: Floats) -> bool:
    return bool(np.median(np.abs(np.diff(values))) < _SMALL_STEP * np.median(values))


def look_like_prices(stock: Floats, market: Floats) -> bool:
    """Both in time order. Values all near 1 could as well be 1 + the return."""
    levels = np.median(stock), np.median(market)
    is_sure = max(levels) > _SURE_LEVEL or (len(market) >= _SURE_COUNT and max(levels) > 2)
    return bool(is_sure and _is_steady(stock) and _is_steady(market))


def look_like_returns(values: Floats) -> bool:
    if values.min() < 0:
        return not (_is_steady(values) and np.median(values) > _SURE_LEVEL)
    return bool(values.max() < 1 and (len(values) < _SURE_COUNT or not _is_steady(values)))


def could_be_returns(values: Floats) -> bool:
    is_sure = np.median(values) > _SURE_LEVEL or len(values) >= _SURE_COUNT
    return look_like_returns(values) or not is_sure


def differ_in_units(stock: Floats, market: Floats) -> bool:
    smaller, larger = sorted((stock.std(), market.std()))
    return bool(np.ptp(stock) and np.ptp(market) and larger > _MOST_SPREAD_RATIO * smaller)


@dataclass(frozen=True)
class MarketModel:
    """The variances are sample variances, so the market's and the specific add up to the total."""

    fit: Fit

    @classmethod
    def of(cls, stock: Floats, market: Floats, names: tuple[str, str]) -> Self:
        return cls(Fit(factorize(market[:, None], names[1:]), stock, names[0]))

    @property
    def alpha(self) -> float:
        return float(self.fit.coef[0])

    @property
    def beta(self) -> float:
        return float(self.fit.coef[1])

    def beta_test(self, value: float, alternative: Alternative) -> Outcome:
        return coefficient_test(self.fit, 1, value, alternative)

    @property
    def variances(self) -> Floats:
        """Market, specific and total."""
        fit = self.fit
        sums = [fit.ss_regression, fit.ss_residual, fit.ss_total]
        return np.array([squares / fit.df_total for squares in sums])
