"""Seasonal indexes from a centred moving average, and forecasts that use them."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import Floats, Indexes, is_constant, without_noise
from xlregress.stats.moving_average import centred_average
from xlregress.stats.trend import Shape, Trend, require_positive


class Pattern(StrEnum):
    MULTIPLICATIVE = "multiplicative"
    ADDITIVE = "additive"


def fewest_for_indexes(period: int) -> int:
    """Enough that each season has a centred average."""
    return period + period // 2 * 2


def rescaled(means: Floats, pattern: Pattern) -> Floats:
    """To average 1, or if additive 0."""
    return np.asarray(means - means.mean() if pattern is Pattern.ADDITIVE else means / means.mean())


@dataclass(frozen=True)
class Seasonal:
    """`start` is the oldest value's season, from 1. Arrays by season begin with season 1."""

    values: Floats
    period: int
    pattern: Pattern = Pattern.MULTIPLICATIVE
    start: int = 1
    name: str = "y"

    def __post_init__(self) -> None:
        if self.start > self.period:
            raise InputError(
                f"The first season must be from 1 to {self.period}.", ExcelError.NUM, "start"
            )
        if len(self.values) < (fewest := fewest_for_indexes(self.period)):
            raise InputError(
                f"{self.period:,} seasons need at least {fewest:,} values, and {self.name} has "
                f"{len(self.values):,}.",
                ExcelError.NUM,
                "period",
            )
        if self.pattern is Pattern.MULTIPLICATIVE:
            require_positive(self.values, self.name, "A multiplicative model", "the additive one")

    def seasons(self, ahead: int = 0) -> Indexes:
        """From 0, for each value and then for `ahead` more periods."""
        return (np.arange(len(self.values) + ahead) + self.start - 1) % self.period

    @cached_property
    def average(self) -> Floats:
        return centred_average(self.values, self.period)

    @cached_property
    def ratios(self) -> Floats:
        """Each value against its centred average: a difference, if additive. NaN at the ends."""
        return self._without(self.average)

    @cached_property
    def counts(self) -> Indexes:
        return np.bincount(self.seasons()[~np.isnan(self.ratios)])

    @cached_property
    def means(self) -> Floats:
        return np.asarray(np.bincount(self.seasons(), np.nan_to_num(self.ratios)) / self.counts)

    @cached_property
    def indexes(self) -> Floats:
        return rescaled(self.means, self.pattern)

    @cached_property
    def adjusted(self) -> Floats:
        return self._without(self.indexes[self.seasons()])

    @cached_property
    def trend(self) -> Trend | None:
        """The line through the adjusted values, unless they are level."""
        if is_constant(self.adjusted):
            return None
        return Trend.of(self.adjusted, Shape.LINEAR, name=f"deseasonalized {self.name}")

    def line(self, ahead: int = 0) -> Floats:
        """The trend at each value and then for `ahead` more periods."""
        if not self.trend:
            return np.full(len(self.values) + ahead, self.adjusted.mean())
        return np.concatenate([self.trend.fitted, self.trend.forecast(ahead)])

    def path(self, ahead: int = 0) -> Floats:
        """The fitted values and then `ahead` forecasts: the trend with the seasons put back."""
        line, indexes = self.line(ahead), self.indexes[self.seasons(ahead)]
        return line + indexes if self.pattern is Pattern.ADDITIVE else line * indexes

    def _without(self, part: Floats) -> Floats:
        if self.pattern is Pattern.ADDITIVE:
            return without_noise(self.values - part, np.abs(self.values).max())
        return self.values / part
