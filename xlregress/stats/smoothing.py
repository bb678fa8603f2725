"""Exponential smoothing: simple, Holt's and Holt-Winters. Its constants may be fitted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import product
from math import inf, log
from typing import NamedTuple

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.progress import advance
from xlregress.stats.arrays import Floats, is_constant
from xlregress.stats.moving_average import centred_average

AVERAGED_VALUES = 6
# Up to here a plain loop takes less time than importing scipy.signal.
_SHORT = 2000
_GRID = 0.02, 0.15, 0.4, 0.7, 0.95
_TRIES = 4
_EXPLODED = 1e30


class Method(StrEnum):
    SIMPLE = "simple"
    HOLT = "Holt"
    ADDITIVE = "Winters additive"
    MULTIPLICATIVE = "Winters multiplicative"

    @property
    def has_trend(self) -> bool:
        return self is not Method.SIMPLE

    @property
    def has_seasons(self) -> bool:
        return self in (Method.ADDITIVE, Method.MULTIPLICATIVE)

    @property
    def parts(self) -> int:
        """How many of the level, the trend and the seasons it smooths."""
        return 1 + self.has_trend + self.has_seasons


class Start(StrEnum):
    AVERAGED = "averaged"
    FIRST = "first values"


class Constants(NamedTuple):
    alpha: float
    beta: float
    gamma: float


@dataclass(frozen=True)
class State:
    """What is known after `periods` values. `seasons` begins with the next period's."""

    periods: int
    level: float
    trend: float = 0.0
    seasons: tuple[float, ...] = (0.0,)
    is_multiplicative: bool = False

    def ahead(self, count: int) -> Floats:
        line = self.level + self.trend * np.arange(1.0, count + 1)
        seasons = np.array(self.seasons)[np.arange(count) % len(self.seasons)]
        return np.asarray(line * seasons if self.is_multiplicative else line + seasons)


@dataclass(frozen=True)
class Smoothed:
    """Each array has an entry per value, NaN before the start. `fitted` looks one period ahead."""

    constants: Constants
    start: State
    end: State
    fitted: Floats
    levels: Floats
    trends: Floats
    seasons: Floats


@dataclass(frozen=True)
class Smoother:
    """What a user asked for. A constant that is None is fitted by least squared error."""

    method: Method
    alpha: float | None = None
    beta: float | None = None
    gamma: float | None = None
    period: int | None = None
    start: Start = Start.AVERAGED
    start_level: float | None = None
    start_trend: float | None = None

    def __post_init__(self) -> None:
        if not self.method.has_trend:
            self._refuse(("beta", "start_trend"), "a trend: Holt or Winters")
        if not self.method.has_seasons:
            self._refuse(("gamma", "period"), "seasons: Winters additive or multiplicative")
        elif self.period is None:
            raise InputError(
                "Holt-Winters needs the seasons in a cycle: 4 for quarters, 12 for months.",
                field="period",
            )

    def _refuse(self, names: Sequence[str], needed: str) -> None:
        for name in names:
            if getattr(self, name) is not None:
                label = name.replace("start_", "starting ").capitalize()
                raise InputError(
                    f"{label} needs a method with {needed}. Change the method, or leave it blank.",
                    field=name,
                )

    @property
    def given(self) -> dict[str, float | None]:
        """The constants that the method has."""
        return {name: getattr(self, name) for name in Constants._fields[: self.method.parts]}

    @property
    def fewest(self) -> int:
        return 2 * self.period if self.period else 3 + self.method.has_trend

    def smooth(self, values: Floats) -> Smoothed:
        start = self._starting_state(values)
        later = values[start.periods :]
        constants = _best_constants(later, start, self.given)
        lists = _recur(later.tolist(), start, constants)
        fitted, levels, trends, seasons = (_padded(part, len(values)) for part in lists)
        if not np.isfinite([part[-1] for part in (fitted, levels, trends, seasons)]).all():
            raise InputError(
                "The smoothing breaks down on these data. Try smaller constants, another start or "
                "another method.",
                ExcelError.NUM,
            )
        end = replace(
            start,
            periods=len(values),
            level=float(levels[-1]),
            trend=float(trends[-1]),
            seasons=tuple(seasons[-len(start.seasons) :].tolist()),
        )
        return Smoothed(constants, start, end, fitted, levels, trends, seasons)

    def _starting_state(self, values: Floats) -> State:
        if len(values) < self.fewest:
            raise InputError(
                f"This smoothing needs at least {self.fewest:,} values"
                f"{' (two full cycles)' * bool(self.period)}, and has {len(values):,}.",
                ExcelError.NUM,
            )
        is_multiplicative = self.method is Method.MULTIPLICATIVE
        if is_multiplicative and values.min() <= 0:
            raise InputError(
                "Multiplicative seasons need values above zero, but period "
                f"{values.argmin() + 1:,} has {values.min():g}. Use additive seasons.",
                ExcelError.NUM,
                "method",
            )
        if self.period:
            state = _seasonal_start(values[: self.fewest], self.start, is_multiplicative)
        else:
            state = _plain_start(values, self.start, self.method.has_trend)
        return replace(
            state,
            level=state.level if self.start_level is None else self.start_level,
            trend=state.trend if self.start_trend is None else self.start_trend,
        )


def _padded(values: Sequence[float], count: int) -> Floats:
    return np.concatenate([np.full(count, np.nan), values])[-count:]


def _line(values: Floats) -> tuple[float, float]:
    """The intercept and slope through values at 1, 2, ..."""
    middle = (len(values) + 1) / 2
    times = np.arange(1, len(values) + 1) - middle
    slope = float(times @ (values - values[0]) / (times @ times))
    return float(values.mean()) - slope * middle, slope


def _plain_start(values: Floats, start: Start, has_trend: bool) -> State:
    if start is Start.FIRST:
        first, second = values[:2].tolist()
        return State(2, second, second - first) if has_trend else State(1, first)
    early = values[:AVERAGED_VALUES]
    return State(0, *_line(early)) if has_trend else State(0, float(early.mean()))


def _seasonal_start(two_cycles: Floats, start: Start, is_multiplicative: bool) -> State:
    period = len(two_cycles) // 2
    remove = np.divide if is_multiplicative else np.subtract
    if start is Start.FIRST:
        level, second = two_cycles.reshape(2, period).mean(axis=1).tolist()
        trend, seasons = (second - level) / period, remove(two_cycles[:period], level)
    else:
        averages = centred_average(two_cycles, period)
        level, trend = _line(averages[~np.isnan(averages)])
        seasons = np.nanmean(remove(two_cycles, averages).reshape(2, period), axis=0)
        seasons = remove(seasons, seasons.mean())
    return State(period, level, trend, tuple(seasons.tolist()), is_multiplicative)


def _recur(
    values: Sequence[float], start: State, constants: Constants
) -> tuple[list[float], list[float], list[float], list[float]]:
    """The forecasts, then the levels, trends and seasons, each led by its starting values."""
    alpha, beta, gamma = constants
    level, trend, is_multiplicative = start.level, start.trend, start.is_multiplicative
    fitted, levels, trends, seasons = [], [level], [trend], list(start.seasons)
    try:
        # The list of seasons grows as it is read, a cycle ahead.
        for value, season in zip(values, seasons, strict=False):
            expected = level + trend
            if is_multiplicative:
                fitted.append(expected * season)
                level = expected + alpha * (value / season - expected)
                seasons.append(season + gamma * (value / level - season))
            else:
                fitted.append(expected + season)
                level = expected + alpha * (value - season - expected)
                seasons.append(season + gamma * (value - level - season))
            trend += beta * (level - expected)
            levels.append(level)
            trends.append(trend)
    except ZeroDivisionError:
        return [inf] * len(values), levels, trends, seasons
    return fitted, levels, trends, seasons


def _errors_of(values: Floats, start: State) -> Callable[[Constants], Floats]:
    """The one-step errors, as a function of the constants."""
    if start.is_multiplicative or len(values) <= _SHORT:
        listed = values.tolist()
        return lambda constants: values - np.array(_recur(listed, start, constants)[0])
    from scipy.signal import lfilter

    # Once the start's own forecasts are taken off, the differenced values are a moving sum of
    # the errors (the model's ARIMA form), which a linear filter undoes.
    period = len(start.seasons)
    differencing = np.convolve([1.0, -1.0], np.r_[1.0, np.zeros(period - 1), -1.0])
    differences = np.convolve(values - start.ahead(len(values)), differencing)[: len(values)]
    lags = np.arange(1, period + 2)

    def errors(constants: Constants) -> Floats:
        alpha, beta, gamma = constants
        effects = alpha * (1 + beta * lags) + gamma * (1 - alpha) * (lags % period == 0)
        weights = np.convolve(differencing, np.r_[1.0, effects])[: period + 2]
        return np.asarray(lfilter([1.0], weights, differences))

    return errors


def _best_constants(values: Floats, start: State, given: dict[str, float | None]) -> Constants:
    free = [name for name, value in given.items() if value is None]
    known = Constants(*(given.get(name) or 0.0 for name in Constants._fields))
    if not free or is_constant(np.r_[values, start.level, start.level + start.trend]):
        return known
    from scipy.optimize import least_squares, minimize

    def filled(trial: Floats) -> Constants:
        return known._replace(**dict(zip(free, trial.tolist(), strict=True)))

    def scaled_errors(part: Floats) -> Callable[[Floats], Floats]:
        errors_at, scale = _errors_of(part, start), float(np.ptp(part)) or 1.0

        def errors(trial: Floats) -> Floats:
            advance("Fitting the smoothing constants")
            # Some constants make the recursion explode.
            found = np.clip(errors_at(filled(trial)), -_EXPLODED * scale, _EXPLODED * scale) / scale
            return np.where(np.isnan(found), _EXPLODED, found)

        return errors

    early = values[: max(_SHORT, 5 * len(start.seasons))] if start.is_multiplicative else values
    early_errors = scaled_errors(early)

    def loss(trial: Floats) -> float:
        return log(np.square(early_errors(trial)).mean() + 1e-30)

    # The squared error can have several dips, so the search sets out from several places.
    trials = sorted(np.array(list(product(_GRID, repeat=len(free)))), key=loss)[:_TRIES]
    bounds = [(0, 1)] * len(free)
    ends = [minimize(loss, trial, method="SLSQP", bounds=bounds, tol=1e-12) for trial in trials]
    best = np.clip(min(ends, key=lambda end: end.fun).x, 0, 1)
    if len(early) < len(values):
        # No filter does the multiplicative recursion, so all the values get only a few passes.
        best = least_squares(
            scaled_errors(values), best, bounds=(0, 1), method="dogbox", x_scale="jac", gtol=None
        ).x
    return filled(best.round(10))
