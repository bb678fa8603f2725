"""Reading when each row was: dates, numbers, "2024 Q1", or a year beside a month or quarter."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.table import Table
from xlregress.declare.inputs.parts.columns import finest, latest
from xlregress.declare.inputs.parts.periods import holds_dates
from xlregress.declare.inputs.parts.timeline import (
    MONTHS,
    Monthly,
    Named,
    Numbered,
    Timeline,
    of_dates,
)
from xlregress.stats.arrays import Floats

_YEARS = {"year", "yr", "fiscal year"}
_MONTHS_LONG = {"month": 1, "mo": 1, "quarter": 3, "qtr": 3}
_COUNTS = {"t", "time", "period", "week", "day", "date", "season"}
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_SHORT_YEAR = re.compile(r"'?(?<!\d)(\d\d)$")
_QUARTER = re.compile(r"(?:q|qtr\.?|quarter) ?([1-4])|([1-4])q")
_MONTH_STARTS = {name.lower(): at for at, name in enumerate(MONTHS)}
_ROMAN = {"i": 0, "ii": 3, "iii": 6, "iv": 9}


@dataclass(frozen=True)
class Times:
    """`keys` has a number for each row, or NaN. `timeline` takes rising keys."""

    column: Column
    keys: Floats
    timeline: Callable[[Floats], Timeline]


def names_time(column: Column) -> bool:
    return column.name.casefold() in {*_YEARS, *_MONTHS_LONG, *_COUNTS} or holds_dates(column)


def season_length(column: Column) -> int | None:
    """In months, if its header calls it months or quarters."""
    return _MONTHS_LONG.get(column.name.casefold())


def guessed_times(table: Table, measured: str) -> Times | None:
    others = [column for column in table.columns if column.name != measured]
    dated = next((column for column in others if holds_dates(column)), None)
    if times := times_in(table, dated) if dated else _year_and_season(table):
        return times
    # Years come first, since they show a gap that a counter beside them would hide.
    candidates = [*filter(holds_years, others[:2]), *filter(names_time, others)]
    if (label := table.label_column([measured])) and label.kind is ColumnKind.TEXT:
        candidates.append(label)
    return times_in(table, clock) if (clock := finest(candidates)) else None


def times_in(table: Table, column: Column) -> Times:
    if holds_dates(column):
        return Times(column, column.numbers(), of_dates)
    if column.name.casefold() in {*_YEARS, *_MONTHS_LONG} and (both := _year_and_season(table)):
        return both
    if column.kind is ColumnKind.NUMBER and not _goes_round(numbers := column.numbers()):
        year, month = np.divmod(numbers, 100)
        is_month = (year >= 1800) & (year < 2200) & np.isin(month, range(1, 13))
        if (is_month | np.isnan(numbers)).all():  # such as 202401
            return Times(column, 12 * year + month - 1, Monthly)
        return Times(column, numbers, Numbered)
    labels = column.labels()
    months = np.array([_year_with_season(label) for label in labels])
    if 2 * np.isfinite(months).sum() > len(months):
        return Times(column, months, Monthly)
    # "Jan-23" could be a day, so it is a month only among the months or quarters beside it.
    months = np.array([_year_with_season(_SHORT_YEAR.sub(_in_full, label)) for label in labels])
    if 2 * np.isin(np.abs(np.diff(months)), (1, 3)).sum() > len(months):
        return Times(column, months, Monthly)
    return Times(column, np.arange(len(labels), dtype=np.float64), lambda at: _named(labels, at))


def holds_years(column: Column) -> bool:
    """Whatever its header: whole numbers like years, of which most are one apart."""
    labels = [label for label in column.labels() if label]
    if len(labels) < 2 or not all(map(_YEAR.fullmatch, labels)):
        return False
    return bool(np.median(np.abs(np.diff(list(map(int, labels))))) == 1)


def _named(labels: list[str], rows: Floats) -> Named:
    return Named(np.arange(1.0, len(rows) + 1), tuple(labels[int(row)] for row in rows))


def _goes_round(numbers: Floats) -> bool:
    """As quarters 1, 2, 3, 4, 1, 2, ... do: such numbers name the rows but cannot order them."""
    present = numbers[~np.isnan(numbers)]
    restarts = present[1:][np.diff(present) <= 0]
    if 0 < 2 * len(restarts) < len(present) - 1 and (restarts == 1).all() and present[1] != 1:
        return True
    return len(present) - len(np.unique(present)) > max(1, len(present) // 4)


def _year_and_season(table: Table) -> Times | None:
    """A year that is typed only once holds for the rows below it."""
    year = next((c for c in table.columns if c.name.casefold() in _YEARS), None)
    parts = list(filter(season_length, table.columns))
    if not year or not parts or year.kind is not ColumnKind.NUMBER:
        return None
    season = min(parts, key=lambda column: _MONTHS_LONG[column.name.casefold()])
    length, years = _MONTHS_LONG[season.name.casefold()], year.numbers()
    months = np.array([first_month(label, length) for label in season.labels()])
    if 2 * np.isfinite(months).sum() <= len(months):
        return None
    keys = 12 * years[latest(~np.isnan(years))] + months
    # In a fiscal year that runs from July, January follows December with no change of year.
    steps = np.diff(keys)
    if (steps == length - 12).any() and (steps[~np.isnan(steps)] % 12 == length).all():
        return None
    return Times(season, keys, Monthly)


def first_month(text: str, length: int = 0) -> float:
    """From 0, or NaN. A bare number counts seasons that are `length` months long."""
    text = text.casefold().strip(" -_:/,.")
    if quarter := _QUARTER.fullmatch(text):
        return 3 * (int(quarter[1] or quarter[2]) - 1)
    if text[:1] == "m" and text[1:].isdecimal():  # as in 2024M01
        text, length = text[1:], 1
    if length and text.isdecimal() and 1 <= int(text) <= 12 // length:
        return length * (int(text) - 1)
    return _ROMAN.get(text, _MONTH_STARTS.get(text[:3], np.nan))


def _in_full(short_year: re.Match[str]) -> str:
    return f" {20 if int(short_year[1]) < 50 else 19}{short_year[1]}"


def _year_with_season(text: str) -> float:
    year = _YEAR.search(text)
    return 12 * int(year[0]) + first_month(text.replace(year[0], "")) if year else np.nan
