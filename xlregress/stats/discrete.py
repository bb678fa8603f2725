"""Distributions of counts. Every tail is summed from its own end, so a tiny one stays accurate."""

import math
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats

MOST_TRIALS = 1e9
LEAST_GEOMETRIC_P = 1e-9
# A probability that equals its target but for rounding has reached it.
_ROUNDING = 1e-14
_TIE = 1e-7  # in a two-sided test, probabilities this close are equal, as in R
_MOST_VARIANCE = 1e10


def _reaches(tail: float, rest: float, target: float) -> bool:
    """Near 1, only the rest of the distribution has the digits to tell."""
    if target <= 0.5:
        return tail >= target * (1 - _ROUNDING)
    return rest <= (1 - target) * (1 + _ROUNDING) + math.ulp(target) / 2


class Discrete(ABC):
    """`lowest` and `highest` are the possible values' ends, and the latter may be infinite."""

    lowest: int
    highest: float
    mean: float
    variance: float

    @property
    @abstractmethod
    def _span(self) -> range:
        """The values whose probabilities a float can hold."""

    @abstractmethod
    def within(self, low: float, high: float) -> float:
        """P(low ≤ X ≤ high). Each end is whole or infinite."""

    def exactly(self, x: int) -> float:
        return self.within(x, x)

    def at_most(self, x: int) -> float:
        return self.within(-math.inf, x)

    def at_least(self, x: int) -> float:
        return self.within(x, math.inf)

    def inverse_at_most(self, probability: float) -> int:
        """The smallest x with P(X ≤ x) ≥ probability."""
        return self._first(lambda x: _reaches(self.at_most(x), self.at_least(x + 1), probability))

    def inverse_at_least(self, probability: float) -> int:
        """The largest x with P(X ≥ x) ≥ probability."""
        return (
            self._first(lambda x: not _reaches(self.at_least(x), self.at_most(x - 1), probability))
            - 1
        )

    def _first(self, holds: Callable[[int], bool]) -> int:
        return self._span.start + bisect_left(self._span, True, key=holds)


class _Tabulated(Discrete):
    """Built outward from the mode by ratios of neighbours, which needs no huge factorials."""

    @abstractmethod
    def _ratio(self, x: Floats) -> Floats:
        """P(x + 1) / P(x)."""

    @cached_property
    def _span(self) -> range:
        if not self.variance:
            return range(self.lowest, self.lowest + 1)
        reach = 39 * math.sqrt(self.variance) + 500  # by Bernstein's inequality
        first, last = max(self.lowest, self.mean - reach), min(self.highest, self.mean + reach)
        return range(int(first), int(last) + 1)

    @cached_property
    def _each(self) -> Floats:
        ratios = self._ratio(np.arange(self._span.start, self._span[-1], dtype=float))
        mode = int(np.count_nonzero(ratios > 1))
        falling_left = np.cumprod(1 / ratios[:mode][::-1])
        weights = np.concatenate([falling_left[::-1], [1.0], np.cumprod(ratios[mode:])])
        return np.asarray(weights / weights.sum())

    @cached_property
    def _tails(self) -> tuple[Floats, Floats]:
        below, above = self._each.cumsum(), self._each[::-1].cumsum()[::-1]
        return below / below[-1], above / above[0]

    def within(self, low: float, high: float) -> float:
        start, end = self._span.start, len(self._span) - 1
        first, last = int(max(low - start, 0)), int(min(high - start, end))
        if first > last:
            return 0.0
        if first == 0:
            return float(self._tails[0][last])
        if last == end:
            return float(self._tails[1][first])
        return min(1.0, float(self._each[first : last + 1].sum()))

    def p_value(self, observed: int, alternative: Alternative) -> float:
        """Two-sided, it adds up every count that is no likelier than `observed`."""
        if self.variance > _MOST_VARIANCE:
            raise InputError("An exact test takes counts of up to 10 billion.", ExcelError.NUM)
        if alternative is not Alternative.TWO_SIDED:
            return alternative.p_value(self.at_most(observed), self.at_least(observed))
        is_extreme = self._each <= self.exactly(observed) * (1 + _TIE)
        return min(1.0, float(self._each[is_extreme].sum() / self._each.sum()))


class Binomial(_Tabulated):
    def __init__(self, n: int, p: float) -> None:
        self._n, self._p = n, p
        self.lowest, self.highest = n if p == 1 else 0, n if p else 0
        self.mean, self.variance = n * p, n * p * (1 - p)

    def _ratio(self, x: Floats) -> Floats:
        return (self._n - x) * self._p / ((x + 1) * (1 - self._p))


class Poisson(_Tabulated):
    def __init__(self, mean: float) -> None:
        self.lowest, self.highest = 0, math.inf
        self.mean = self.variance = mean

    def _ratio(self, x: Floats) -> Floats:
        return self.mean / (x + 1)


class Hypergeometric(_Tabulated):
    def __init__(self, population: int, successes: int, draws: int) -> None:
        for name, count in {"successes": successes, "draws": draws}.items():
            if count > population:
                raise InputError(
                    f"A population of {population:,} is too small for {count:,} {name}.",
                    ExcelError.NUM,
                    name,
                )
        failures = population - successes
        self._counts = successes, failures, draws
        self.lowest, self.highest = max(0, draws - failures), min(draws, successes)
        self.mean = draws * successes / population
        spread = draws * successes * failures * (population - draws)
        self.variance = spread / (population**2 * (population - 1)) if spread else 0.0

    def _ratio(self, x: Floats) -> Floats:
        successes, failures, draws = self._counts
        return (successes - x) * (draws - x) / ((x + 1) * (failures - draws + x + 1))


class Geometric(Discrete):
    """The trial of the first success, or else the number of failures before it."""

    def __init__(self, p: float, count_failures: bool = False) -> None:
        if p < LEAST_GEOMETRIC_P:
            raise InputError(
                f"The geometric distribution needs a p of at least {LEAST_GEOMETRIC_P:.9f}.",
                ExcelError.NUM,
                "p",
            )
        self._log_failure = math.log1p(-p) if p < 1 else -math.inf
        self.lowest = 0 if count_failures else 1
        self.highest = math.inf if p < 1 else self.lowest
        self.mean, self.variance = self.lowest + (1 - p) / p, (1 - p) / p**2

    @property
    def _span(self) -> range:
        return range(self.lowest, self.lowest + int(-750 / self._log_failure) + 1)

    def within(self, low: float, high: float) -> float:
        low = max(low, self.lowest)
        if low > high:
            return 0.0
        reached = math.exp((low - self.lowest) * self._log_failure) if low > self.lowest else 1.0
        return -reached * math.expm1((high - low + 1) * self._log_failure)
