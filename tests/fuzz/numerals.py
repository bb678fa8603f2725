"""Fuzzes the readers of numbers and dates in text: python -m tests.fuzz.numerals [EXAMPLES]."""

import datetime
import itertools
import math
import sys
import time
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from xlregress.data.cells import Area
from xlregress.data.dates import read_date
from xlregress.data.numerals import read_numeral
from xlregress.data.strips import strips_of
from xlregress.data.tokens import Sort, read_cell, trimmed

PIECES = [
    *"0019.,,' -+()%$€eE:/*tz\xa0\u2009\u200b\n−٣٫１²年月",
    *["000", "2024", "12", "999", "Jan", "may", "pm", "st", "USD", "Mon", "NA", "true", "[1]"],
]
TEXTS = st.one_of(st.text(max_size=20), st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
# The grouping mark, the decimal separator and the zero of the digits.
LOCALES = [",.0", ".,0", " ,0", "\xa0,0", "\u202f,0", "\u2009.0", "'.0", "’.0", "，．０", "٬٫٠"]
POSITIVE = ["{}", " {} ", "+{}", "{} €", "€{}", "CHF {}", "R$ {}", "{}*"]
NEGATIVE = ["-{}", "−{}", "({})", "-€{}", "€ -{}", "({} €)", "\u200e-{}"]
MONTH_FIRST = ["%m/%d/%Y", "%m-%d-%y", "%m/%d/%Y %I:%M:%S %p"]
DAY_FIRST = ["%d/%m/%Y", "%d.%m.%Y", "%d. %m. %Y", "%d.%m.%y %H:%M:%S"]
EITHER = ["%Y-%m-%d", "%Y-%m-%dT%H:%M:%SZ", "%d %B %Y", "%d-%b-%y", "%d%b%Y", "%A, %B %d, %Y"]


@given(TEXTS)
def any_text_is_read_finitely(text):
    sort, *readings = read_cell(text)
    assert (sort <= Sort.DATE) == (readings != [None, None])
    for value in (*readings, *read_numeral(text), *read_date(text)):
        assert value is None or math.isfinite(value)


@given(TEXTS)
def the_shortcuts_for_words_miss_no_value(text):
    [strip] = strips_of(Area([[text]]))
    assert strip.sorts[0] == read_cell(text).sort
    plain = trimmed(text)
    if read_numeral(plain) != (None, None) or read_date(plain) != (None, None):
        assert strip.sorts[0] <= Sort.DATE or "000" in plain  # "($000)" is a unit


@given(st.floats(allow_nan=False, allow_infinity=False), st.sampled_from(["{!r}", "{:.16E}"]))
def floats_come_back_exactly(number, form):
    assert read_cell(form.format(number)).us == number


@given(
    st.integers(1, 10**14),
    st.integers(0, 4),
    st.sampled_from(LOCALES),
    st.booleans(),
    st.sampled_from(POSITIVE + NEGATIVE),
)
def formatted_numbers_come_back(digits, places, locale, is_grouped, form):
    number, (group, point, zero) = Decimal(digits).scaleb(-places), locale
    script = "".join(chr(ord(zero) + digit) for digit in range(10))
    marks = str.maketrans(",.0123456789", group + point + script)
    token = read_cell(form.format(format(number, ",f" if is_grouped else "f").translate(marks)))
    expected = float(-number if form in NEGATIVE else number)
    assert (token.european if point == "," else token.us) == expected


@given(
    st.datetimes(datetime.datetime(1930, 1, 1), datetime.datetime(2029, 12, 31)),
    st.sampled_from(MONTH_FIRST + DAY_FIRST + EITHER),
    st.sampled_from([str, str.upper, str.lower]),
)
def formatted_dates_come_back(moment, form, case):
    text = moment.strftime(form)
    # Python starts its two-digit years in 1969, and Excel in 1930.
    since = datetime.datetime.strptime(text, form).replace(year=moment.year) - datetime.datetime(
        1899, 12, 30
    )
    token = read_cell(case(text))
    assert token.sort is Sort.DATE
    assert form in DAY_FIRST or token.us == since / datetime.timedelta(days=1)
    assert form in MONTH_FIRST or token.european == since / datetime.timedelta(days=1)


def the_longest_cells_are_quick():
    for first, second in itertools.product(PIECES, repeat=2):
        for length in (60, 32_000):
            text = f"1{(first + second) * (length // len(first + second))}!"
            start = time.process_time()
            read_cell(text), read_numeral(text), read_date(text)
            assert time.process_time() - start < 0.25, (first, second, length)


if __name__ == "__main__":
    examples = int(sys.argv[1]) if len(sys.argv) > 1 else 5000
    for check in (
        any_text_is_read_finitely,
        the_shortcuts_for_words_miss_no_value,
        floats_come_back_exactly,
        formatted_numbers_come_back,
        formatted_dates_come_back,
    ):
        settings(max_examples=examples, deadline=None, database=None)(check)()
        print("passed:", check.__name__, flush=True)
    the_longest_cells_are_quick()
    print("passed:", the_longest_cells_are_quick.__name__)
