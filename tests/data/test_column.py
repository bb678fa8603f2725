import datetime
from math import nan

import pytest
from numpy.testing import assert_array_equal

from xlregress.data.cells import Area
from xlregress.data.column import ColumnKind
from xlregress.data.layout import read_table
from xlregress.errors import ExcelError, InputError


def column(*cells, name="v", **area):
    rows = [[name, "key"], *([cell, 1.0] for cell in cells)]
    return read_table((Area(rows, "Data", **area),), header=True).column(name)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([1.0, None, "", " ", "NA", "n/a", ".", "..", "-", "#N/A", nan], [1] + [nan] * 10),
        ([" 12.5", "1,234.5", "$5", "12%", "(300)", "−4"], [12.5, 1234.5, 5, 0.12, -300, -4]),
        (["1.234,5", "2.500", "7"], [1234.5, 2500, 7]),
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "2.5"], [1234, 2.5]),
        ([950.0, "1,234"], [950, 1234]),
        (["74.030", "74.002", "73.99"], [74.03, 74.002, 73.99]),
        ([74.1, "74.002"], [74.1, 74.002]),
        (["$1,234", "$ -"], [1234, 0]),
        ([True, False, "TRUE"], [1, 0, 1]),
        (["１２．５", "－４", "٣٤٫٥", "١٬٢٣٤", "۱۲٪"], [12.5, -4, 34.5, 1234, 0.12]),
        (["1\xa0234,5", "1\u2009234", "\u200e7", "12,5-"], [1234.5, 1234, 7, -12.5]),
        (["12.5*", "3†", "4[1]", "A$5", "Rs. 6", "-----"], [12.5, 3, 4, 5, 6, nan]),
        (
            ["Fri, March 1st, 2024", "01MAR2024", "1. 3. 2024", "2024年3月1日", "2024 Mar"],
            [45352] * 5,
        ),
        (["6:00", "6:00 PM", "12:00:00 a.m."], [0.25, 0.75, 0]),
        (["2010-10", "2010-11"], [40452, 40483]),
        (["01/02/2024", "13/02/2024"], [45323, 45335]),
        (["01/02/2024", "01/13/2024"], [45293, 45304]),
        (["01.02.2024", "Feb 2, 2024", "3-Feb-24"], [45323, 45324, 45325]),
    ],
)
def test_numbers(cells, expected):
    assert_array_equal(column(*cells).numbers(), expected)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([1.0, "44. 33", 3.0], '"44. 33" in Data!A3 is not a number'),
        (["1O2", 2.0, 3.0], '"1O2" in Data!A2 is not a number'),
        (["189.98M", "291.60M"], '"189.98M" in Data!A2 is not a number'),
        ([1.5, 2.5, *["absent"] * 5], "Data!A4 is not a number. The same goes for 4 more"),
        (["1,234", "2,345"], "Data!A2 could mean 1234 or 1.234"),
        (["1.267", "2.345"], "Data!A2 could mean 1.267 or 1267"),
        (["12", "7", "1,200"], "Data!A4 could mean 1200 or 1.2"),
        (["950", "1.234"], "Data!A3 could mean"),
        (["1.5", "2.5", "3,5"], '"3,5" in Data!A4 and "1.5" in Data!A2'),
        (["$5", "-", "$7"], "dash in Data!A3"),
        ([1.0, 2.0, "1.2.24"], "Data!A4 is not a number"),
        ([11.0, "12%", 13.0], '"12%" in Data!A3 has a percent sign'),
        ([1.0, "12²", 3.0], "Data!A3 is not a number"),
        ([1.0, "10-", 3.0], "Data!A3 is not a number"),
        ([1.0, "#SPILL!"], "#SPILL! error in Data!A3"),
        ([1.0, float("inf")], "Data!A3 is too large"),
    ],
)
def test_a_column_of_numbers_names_its_bad_cell(cells, message):
    found = column(*cells)
    assert found.kind is ColumnKind.NUMBER
    with pytest.raises(InputError, match=message):
        found.numbers()


def test_other_columns_show_the_decimal_separator():
    table = read_table((Area([["a", "b"], ["12", "1,5"], ["1.200", "2,5"]]),))
    assert table.column("a").numbers().tolist() == [12, 1200]


def test_dates_that_could_be_either_way_round():
    with pytest.raises(InputError, match="day or the month first"):
        column("01/02/2024", "03/04/2024").numbers()


@pytest.mark.parametrize("form", ["%m/%d/%Y", "%d/%m/%Y"])
def test_months_over_several_years_show_which_way_round_they_are(form):
    months = [datetime.date(2021 + at // 12, at % 12 + 1, 1) for at in range(15)]
    texts = [month.strftime(form) for month in months]
    assert_array_equal(column(*texts).numbers(), column(*months).numbers())
    with pytest.raises(InputError, match="day or the month first"):
        column(*texts[:12]).numbers()  # or the first twelve days of January


def test_com_error_is_an_error_but_the_same_float_is_a_number():
    with pytest.raises(InputError) as caught:
        column(1.0, -2146828288 + 2007).numbers()
    assert caught.value.excel_error is ExcelError.DIV0
    assert column(1.0, -2146826281.0).numbers()[1] == -2146826281


@pytest.mark.parametrize(
    "cells",
    [
        ["Up", "1917", "Cars"],
        ["10-59", "60-99"],
        ["1st", "2nd"],
        ["5 mg", "10 mg"] * 2,
        ["=1+1"],
        ["2009-10", "2010-11"],
        ["Jan-24", "Feb-24"],
    ],
)
def test_text_stays_text(cells):
    found = column(*cells)
    assert (found.kind, found.labels()) == (ColumnKind.TEXT, cells)
    with pytest.raises(InputError, match="v holds text"):
        found.numbers()


def test_numbers_are_cached_and_read_only():
    found = column(1.0, 2.0)
    assert found.numbers() is found.numbers()
    assert not found.numbers().flags.writeable


def test_labels():
    cells = [10.0, 0.1 + 0.2, None, True, datetime.datetime(2024, 1, 2, 3, 4), " a  b "]
    assert column(*cells).labels() == ["10", "0.3", "", "TRUE", "2024-01-02 03:04:00", "a b"]


def test_day_numbers_in_a_date_column():
    found = column(45292.0, 45293.0, date_columns=frozenset({1}))
    assert (found.kind, found.labels()) == (ColumnKind.DATE, ["2024-01-01", "2024-01-02"])


def test_a_time_of_day_is_the_same_in_a_1904_workbook():
    assert column("6:00", "18:00", date_shift=1462).numbers().tolist() == [0.25, 0.75]


def test_categories():
    codes, names = column("North", "NA", "north ", None, "NORTH", "None", "#N/A").categories()
    assert (codes.tolist(), names) == ([0, 1, 0, -1, 0, 2, -1], ("North", "NA", "None"))
    codes, names = column(4.0, 6.0, "4", "NA").categories()
    assert (codes.tolist(), names) == ([0, 1, 0, -1], ("4", "6"))


def test_categories_refuse_typos_and_too_many():
    with pytest.raises(InputError, match="Data!A4"):
        column(10.0, 20.0, "1O").categories()
    with pytest.raises(InputError, match="limit is 200"):
        column(*[f"name {at}" for at in range(201)]).categories()


def test_identifiers():
    assert column(1.0, 2.0, 3.0).is_identifier
    assert all(column(7.0, 3.0, name=name).is_identifier for name in ("ID", "user_id", "CaseID"))
    assert not any(column(1.0, 2.0, 4.0, name=name).is_identifier for name in ("Paid", "PAID"))


def test_equal_cells_of_different_kinds_keep_their_own_labels():
    table = read_table((Area([["a"], [1.0], [True], [1.0], [False], [0.0]]),))
    assert table.column("a").labels() == ["1", "TRUE", "1", "FALSE", "0"]
