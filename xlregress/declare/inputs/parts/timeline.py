"""Evenly spaced times: how they are named and drawn, and which ones come next."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from xlregress.data.dates import date_text
from xlregress.stats.arrays import Floats, Mask

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_DAY_ZERO = np.datetime64("1899-12-30")
LONGEST_CLOSING = 5  # in days: a weekend and its holidays
_SHORTEST_MONTH = 28


@dataclass(frozen=True)
class Timeline(ABC):
    """`ticks` rise, in whatever unit makes the periods equally long."""

    ticks: Floats

    @property
    def step(self) -> float:
        return float(np.quantile(np.diff(self.ticks), 0.5, method="lower"))

    @property
    def is_dated(self) -> bool:
        return False

    @property
    def seasons(self) -> tuple[str, ...]:
        """Such as the months or quarters, if the times have any."""
        return ()

    @property
    def first_season(self) -> int:
        return 1

    def uneven(self) -> Mask:
        """Whether each step is anything but one period."""
        return np.asarray(np.abs(np.diff(self.ticks) / self.step - 1) > 0.1)

    def closings(self) -> Mask:
        """The uneven steps that are only holidays."""
        return np.zeros(len(self.ticks) - 1, np.bool_)

    def after(self, count: int) -> Floats:
        return np.asarray(self.ticks[-1] + self.step * np.arange(1, count + 1))

    def axis(self, ticks: Floats) -> Floats:
        return ticks

    @abstractmethod
    def labels(self, ticks: Floats) -> list[str]: ...


class Numbered(Timeline):
    def labels(self, ticks: Floats) -> list[str]:
        return [f"{tick:.12g}" for tick in ticks.tolist()]


@dataclass(frozen=True)
class Named(Timeline):
    """The user's own words for periods 1, 2, ..."""

    names: tuple[str, ...]

    @cached_property
    def seasons(self) -> tuple[str, ...]:
        """Names that keep coming round, such as the days of the week."""
        distinct = tuple(dict.fromkeys(self.names))
        repeats = len(self.names) > 1.3 * len(distinct) and "" not in distinct
        return distinct if repeats and all(a != b for a, b in pairwise(self.names)) else ()

    def uneven(self) -> Mask:
        if not self.seasons:
            return super().uneven()
        usual_next = dict(pair for pair, _ in Counter(pairwise(self.names)).most_common()[::-1])
        return np.array([usual_next[name] != after for name, after in pairwise(self.names)])

    def labels(self, ticks: Floats) -> list[str]:
        last, cycle = len(self.names), self.seasons
        if cycle:
            return [
                self.names[t - 1] if t <= last else cycle[(t - 1) % len(cycle)]
                for t in map(int, ticks)
            ]
        return [self.names[t - 1] if t <= last else f"Next {t - last}" for t in map(int, ticks)]


class Monthly(Timeline):
    """Ticks are 12 × the year + the month, from 0. Quarters and years step by 3 and 12."""

    @property
    def is_dated(self) -> bool:
        # Excel has no dates before 1900.
        return self.step < 12 and bool(self.ticks[0] >= 12 * 1901)

    @property
    def seasons(self) -> tuple[str, ...]:
        return {1: MONTHS, 3: ("Q1", "Q2", "Q3", "Q4"), 6: ("H1", "H2")}.get(int(self.step), ())

    @property
    def first_season(self) -> int:
        return int(self.ticks[0] % 12 // self.step) + 1

    def axis(self, ticks: Floats) -> Floats:
        if not self.is_dated:
            return ticks / 12 if self.step < 12 else ticks // 12
        months = (ticks - 12 * 1970).astype(np.int64).astype("datetime64[M]")
        return np.asarray((months.astype("datetime64[D]") - _DAY_ZERO).astype(np.float64))

    def labels(self, ticks: Floats) -> list[str]:
        if self.step % 12 == 0:
            return [str(tick // 12) for tick in map(int, ticks)]
        names = self.seasons or MONTHS
        word = "year " if self.ticks[0] < 12 * 100 else ""
        return [f"{names[t % 12 * len(names) // 12]} {word}{t // 12}" for t in map(int, ticks)]


class Dated(Timeline):
    """Ticks are Excel's day numbers."""

    @property
    def is_dated(self) -> bool:
        return True

    def after(self, count: int) -> Floats:
        # The mean step, since an hour is no exact fraction of a day.
        return np.asarray(self.ticks[-1] + np.diff(self.ticks).mean() * np.arange(1, count + 1))

    def labels(self, ticks: Floats) -> list[str]:
        return [date_text(day) for day in self.axis(ticks).tolist()]


@dataclass(frozen=True)
class WorkingDays(Dated):
    """Ticks count only the days of the week that are `open_days`, which start with Monday."""

    open_days: tuple[bool, ...]

    def closings(self) -> Mask:
        return self.uneven() & (np.diff(self.axis(self.ticks)) <= LONGEST_CLOSING)

    def after(self, count: int) -> Floats:
        return Timeline.after(self, count)

    def axis(self, ticks: Floats) -> Floats:
        days = np.busday_offset(_DAY_ZERO, ticks.astype(np.int64), "forward", self.open_days)
        return np.asarray((days - _DAY_ZERO).astype(np.float64))


def of_dates(days: Floats) -> Timeline:
    """From two or more rising day numbers."""
    dates: NDArray[np.datetime64] = _DAY_ZERO + days.astype(np.int64)
    plain = Dated(days)
    months = Monthly(dates.astype("datetime64[M]").astype(np.float64) + 12 * 1970)
    # Periods of exactly four weeks are no months.
    is_monthly = plain.step >= _SHORTEST_MONTH and (np.diff(days) != _SHORTEST_MONTH).any()
    if is_monthly and months.step and (plain.uneven().any() or not months.uneven().any()):
        return months
    if plain.step == 1 and plain.uneven().any() and not (days % 1).any():
        open_days = tuple(np.isin(range(7), (days.astype(np.int64) - 2) % 7).tolist())
        if not all(open_days[5:]) or (not all(open_days) and plain.uneven().sum() > 1):
            counted = np.busday_count(_DAY_ZERO, dates, open_days)
            return WorkingDays(counted.astype(np.float64), open_days)
    return plain
