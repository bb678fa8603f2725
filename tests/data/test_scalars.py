import contextlib
import datetime
import math
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xlregress.data.scalars import read_flag, read_number
from xlregress.errors import ExcelError, InputError

NEW_YEAR_2024 = 45292  # =DATE(2024,1,1)


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        (np.float32(0.5), 0.5),
        (np.int64(3), 3),
        (Decimal("0.1"), 0.1),
        (True, 1),
        (" 12.5\xa0", 12.5),
        ("95%", 0.95),
        ("1.1%", 0.011),
        ("-$5", -5),
        ("($1,200.50)", -1200.5),
        ("−4", -4),
        ("1 234.5", 1234.5),
        ("12,34,567", 1234567),
        ("1E-3", 0.001),
        (".5", 0.5),
        ("$ -", 0),
        ("2024-01-01", NEW_YEAR_2024),
        ("1 Jan 2024 6:00 PM", NEW_YEAR_2024 + 0.75),
        (datetime.date(2024, 1, 1), NEW_YEAR_2024),
        (datetime.date(1900, 1, 1), 1),
        (datetime.time(6), 0.25),
        (np.datetime64("2024-01-01", "ns"), NEW_YEAR_2024),
        (pd.Timestamp("2024-01-01 12:00", tz="UTC"), NEW_YEAR_2024 + 0.5),
    ],
)
def test_numbers(raw, expected):
    assert read_number(raw) == expected


@pytest.mark.parametrize(
    "raw",
    [
        *["0,95", "0,950", "1,23", "44. 33", "1O2", "1_000", "--5", "(5", "5%%", "nan", "inf", ""],
        *["1e999", "01/02/2024", math.nan, math.inf, 10**400, None, [1, 2], 1j],
    ],
)
def test_refusals(raw):
    with pytest.raises(InputError):
        read_number(raw)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_float_reads_back_exactly(number):
    assert read_number(number) == number
    assert read_number(repr(number)) == number
    assert read_number(repr(number).replace(".", ","), ",") == number


@given(st.integers(-(10**12), 10**12))
def test_thousands_in_both_conventions(cents):
    text = f"{cents / 100:,.2f}"
    assert read_number(text) == cents / 100
    assert read_number(text.translate(str.maketrans(",.", ".,")), ",") == cents / 100


@given(st.text("0123456789.,-+()%$€eE/: '", max_size=12))
def test_any_text_is_finite_or_refused(text):
    with contextlib.suppress(InputError):
        assert math.isfinite(read_number(text))


@pytest.mark.parametrize("read", [read_number, read_flag])
@pytest.mark.parametrize("cell", [ExcelError.DIV0, "#DIV/0!", -2146828288 + 2007])
def test_errors_pass_on(read, cell):
    with pytest.raises(InputError) as caught:
        read(cell)
    assert caught.value.excel_error is ExcelError.DIV0


def test_flags():
    assert all(read_flag(raw) is True for raw in (True, np.True_, 1, 2.5, "TRUE", " Yes", "1"))
    assert all(read_flag(raw) is False for raw in (False, 0.0, "false", "NO", "0"))
    with pytest.raises(InputError, match='not "maybe"'):
        read_flag("maybe")
