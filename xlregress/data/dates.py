"""Dates as Excel's day numbers, and dates written as text."""

import datetime
import re

# A date's number in a workbook that counts from 1904 is this much smaller.
SHIFT_1904 = 1462

_DAY_ZERO = datetime.datetime(1899, 12, 30)
_DAY = datetime.timedelta(days=1)
# Excel counts a 29 February 1900 that never was, so the two months before it are one day off.
_FIRST_OF_MARCH_1900 = 61

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for length in (3, 4, None)
}
_TIME = re.compile(r"(?:t|,? )(\d\d?):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?([ap]m)?(?:z|\+00:?00)?$")
_YEAR = r"(?P<year>\d{4}|\d\d)"
_DAY_FIRST = re.compile(rf"(?P<day>\d\d?)(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark){_YEAR}")
_MONTH_FIRST = re.compile(rf"(?P<month>\d\d?)(?P<mark>[-/])(?P<day>\d\d?)(?P=mark){_YEAR}")
_BEYOND_DOUBT = [
    re.compile(pattern)
    for pattern in (
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<year>\d{4})-(?P<month>\d\d)",
        rf"(?P<day>\d\d?)\.?[- ](?P<month>[a-z]+)\.?[- ]{_YEAR}",
        r"(?P<month>[a-z]+)\.?[- ](?:(?P<day>\d\d?),? )?(?P<year>\d{4})",
    )
]


def day_number(moment: datetime.date | datetime.time) -> float:
    if isinstance(moment, datetime.time):
        return day_number(datetime.datetime.combine(_DAY_ZERO, moment))
    if not isinstance(moment, datetime.datetime):
        moment = datetime.datetime.combine(moment, datetime.time())
    days = (datetime.datetime.combine(moment.date(), moment.time()) - _DAY_ZERO) / _DAY
    return days - 1 if 2 <= days < _FIRST_OF_MARCH_1900 else days


def date_text(days: float) -> str:
    """ISO text for a day number, with the time of day if it has one."""
    try:
        shifted = days + 1 if 1 <= days < _FIRST_OF_MARCH_1900 - 1 else days
        moment = _DAY_ZERO + datetime.timedelta(seconds=round(shifted * 86400))
    except OverflowError:
        return f"{days:.15g}"
    if 0 <= days < 1:
        return moment.time().isoformat()
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def read_date(text: str) -> tuple[float | None, float | None]:
    """The day number if the month comes before the day, and the number if it comes after."""
    text = " ".join(text.lower().split())
    seconds = 0.0
    if time := _TIME.search(text):
        hour = int(time[1]) % 12 + 12 * (time[4] == "pm") if time[4] else int(time[1])
        seconds = hour * 3600 + int(time[2]) * 60 + float(time[3] or 0)
        text = text[: time.start()]
    for pattern in _BEYOND_DOUBT:
        if (days := _days(pattern.fullmatch(text), seconds)) is not None:
            return days, days
    return _days(_MONTH_FIRST.fullmatch(text), seconds), _days(_DAY_FIRST.fullmatch(text), seconds)


def _days(found: re.Match[str] | None, seconds: float) -> float | None:
    if not found:
        return None
    year = int(found["year"])
    if len(found["year"]) == 2:
        year += 2000 if year < 30 else 1900  # Excel's rule
    try:
        month = _MONTHS.get(found["month"]) or int(found["month"])
        day = datetime.datetime(year, month, int(found.groupdict().get("day") or 1))
        return day_number(day + datetime.timedelta(seconds=seconds))
    except (ValueError, OverflowError):
        return None
