"""Dates as Excel's day numbers, and dates written as text."""

import datetime
import re

from xlregress.data.numerals import plain_marks

# A date's number in a workbook that counts from 1904 is this much smaller.
SHIFT_1904 = 1462
PERIODS = ("year", "quarter", "month", "week", "day", "period")

_DAY_ZERO = datetime.datetime(1899, 12, 30)
_DAY = datetime.timedelta(days=1)
# Excel counts a 29 February 1900 that never was, so the two months before it are one day off.
_FIRST_OF_MARCH_1900 = 61

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for length in (3, 4, None)
}
_TIME = re.compile(
    r"(?:^|t|,? )(\d\d?):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?(?:([ap])\.?m\.?)?(?:z|\+00:?00)?$"
)
_WEEKDAY = re.compile(r"^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? ")
_YEAR = r"(?P<year>\d{4}|\d\d)"
_NTH = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_DAY_FIRST = re.compile(rf"(?P<day>\d\d?)(?P<mark>[-/]|\. ?)(?P<month>\d\d?)(?P=mark){_YEAR}")
_MONTH_FIRST = re.compile(rf"(?P<month>\d\d?)(?P<mark>[-/])(?P<day>\d\d?)(?P=mark){_YEAR}")
_BEYOND_DOUBT = [
    re.compile(pattern)
    for pattern in (
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?|[a-z]+)(?P=mark)(?P<day>\d\d?)",
        r"(?P<year>\d{4})(?:-| (?=[a-z]))(?P<month>\d\d|[a-z]+)",
        r"(?P<year>\d{4}) ?[年년] ?(?P<month>\d\d?) ?[月월](?: ?(?P<day>\d\d?) ?[日일])?",
        rf"{_NTH}\.?[-/ ]?(?P<month>[a-z]{{3,9}})[.,]?[-/ ]?{_YEAR}",
        rf"(?P<month>[a-z]+)\.?[-/ ](?:{_NTH}(?:, ?|[-/ ]))?(?P<year>\d{{4}})",
    )
]
_YEAR_SPAN = re.compile(r"\d\d(\d\d)-(\d\d)")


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
    text = _WEEKDAY.sub("", plain_marks(text).lower())
    seconds = 0.0
    if time := _TIME.search(text):
        if int(time[1]) > (12 if time[4] else 23):
            return None, None
        hour = int(time[1]) % 12 + 12 * (time[4] == "p") if time[4] else int(time[1])
        seconds = hour * 3600 + int(time[2]) * 60 + float(time[3] or 0)
        text = text[: time.start()]
        if time[0][0].isdecimal():
            return seconds / 86400, seconds / 86400
    for pattern in _BEYOND_DOUBT:
        if (days := _days(pattern.fullmatch(text), seconds)) is not None:
            return days, days
    return _days(_MONTH_FIRST.fullmatch(text), seconds), _days(_DAY_FIRST.fullmatch(text), seconds)


def is_year_span(text: str) -> bool:
    """Whether text such as "2010-11" may be a fiscal or school year instead of a month."""
    found = _YEAR_SPAN.fullmatch(plain_marks(text))
    return bool(found and (int(found[1]) + 1) % 100 == int(found[2]))


def _days(found: re.Match[str] | None, seconds: float) -> float | None:
    if not found:
        return None
    year = int(found["year"])
    if len(found["year"]) == 2:
        year += 2000 if year < 30 else 1900  # Excel's rule
    try:
        month = MONTHS.get(found["month"]) or int(found["month"])
        day = datetime.datetime(year, month, int(found.groupdict().get("day") or 1))
        return day_number(day + datetime.timedelta(seconds=seconds))
    except (ValueError, OverflowError):
        return None
