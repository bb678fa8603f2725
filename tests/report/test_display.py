import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xlregress.report.blocks import ResultColumn
from xlregress.report.display import Shade, ShownColumn
from xlregress.report.formats import AS_TYPED, COUNT, DATE, P_VALUE, TEXT, fixed, percent, scaled

FORMATS = [scaled(), fixed(3), percent(), AS_TYPED, COUNT, DATE, TEXT]


def cells(values, format, per_row=False):
    return ShownColumn(ResultColumn("", values, format), per_row).cells(np.arange(len(values)))


@pytest.mark.parametrize(
    ("format", "values", "texts"),
    [
        (scaled(), [0.7, 1.3, 0.0], ["0.7000", "1.3000", "0.0000"]),
        (scaled(), [12.5, 3.2e-7], ["12.5000", "3.200E-07"]),
        (scaled(), [12.5, 0.00123], ["12.50000", "0.00123"]),
        (scaled(), [1.4e13 + 0.25, 3.19626], ["14,000,000,000,000", "3.1963"]),
        (scaled(), [2.5e20, -0.0], ["2.500E+20", "0.0000"]),
        (scaled(), [math.nan, -math.inf, None, "n/a"], ["undefined", "undefined", "", "n/a"]),
        (fixed(2), [8.625, -8.625, -1e-17, 1e30], ["8.63", "-8.63", "0.00", "1.000E+30"]),
        (percent(), [0.1225], ["12.3%"]),
        (COUNT, [1200, np.int64(3), 2**70], ["1,200", "3", "1,180,591,620,717,411,303,424"]),
        (AS_TYPED, [1999.0, 2024.0], ["1999", "2024"]),
        (AS_TYPED, [1348.9, 0.1 + 0.2], ["1,348.9", "0.3"]),
        (AS_TYPED, [1 / 3], ["0.3333"]),
        (DATE, [45000.0], ["2023-03-15"]),
        (DATE, [45000.75], ["2023-03-15 18:00"]),
        (DATE, [-5.0], ["-5.0000"]),
        (P_VALUE, [0.0658, 6.93e-6, 0.0, 1.0], [".0658", "6.93E-06", "<1E-300", "1.0000"]),
    ],
)
def test_a_short_column(format, values, texts):
    assert [cell.text for cell in cells(values, format)] == texts


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([25.5, -3e-15, 0.0004, -12.0], ["25.5000", "0.0000", "0.0004", "-12.0000"]),
        ([1e9 + 0.25, 1e9 + 2], ["1,000,000,000.25", "1,000,000,002.00"]),
        ([3.2e-7, -1e-8], ["3.200E-07", "-1.000E-08"]),
    ],
)
def test_a_per_row_column_keeps_one_style(values, texts):
    assert [cell.text for cell in cells(values, scaled(), per_row=True)] == texts


def test_negative_noise_gets_a_format_with_no_sign():
    assert [cell.style.code for cell in cells([-1e-9, -1.0], fixed(1))] == [
        "#,##0.0;#,##0.0",
        "#,##0.0",
    ]


def test_the_two_yellows_include_their_limits():
    shades = [cell.shade for cell in cells([0.0501, 0.05, 0.0101, 0.01, math.nan], P_VALUE)]
    assert shades == [0, Shade.SIGNIFICANT, Shade.SIGNIFICANT, Shade.HIGHLY_SIGNIFICANT, 0]


@given(st.lists(st.floats(-1e300, 1e300, allow_subnormal=False), min_size=1, max_size=6))
def test_every_scaled_result_keeps_three_digits(values):
    for value, cell in zip(values, cells(values, scaled()), strict=True):
        assert float(cell.text.replace(",", "")) == pytest.approx(value, rel=5.1e-3, abs=0)


@pytest.mark.parametrize("format", [*FORMATS, P_VALUE])
@given(values=st.lists(st.floats() | st.floats(-1, 1), min_size=1, max_size=8))
def test_a_list_shows_as_an_array_does(format, values):
    assert cells(values, format, per_row=True) == cells(np.array(values), format, per_row=True)


@pytest.mark.parametrize(("format", "half"), [(fixed(0), 0.5), (fixed(3), 5e-4), (percent(), 5e-4)])
@pytest.mark.parametrize("share", [1e-9, 1 - 1e-14, 1 - 4e-16, 1, 1 + 1e-14, 1.9])
def test_only_a_number_that_shows_as_zero_loses_its_sign(format, half, share):
    [cell] = cells([-half * share], format)
    assert cell.style.unsigned == ("1" not in cell.text) == (share < 1 - 1e-15)
