"""Workbooks that count their days from 1904."""

import pytest

from xlregress.declare.source import read_source
from xlregress.excel.protocol import unpack_range

NEW_YEAR_2024 = {False: 45292.0, True: 43830.0}


@pytest.fixture(params=[False, True], ids=["1900", "1904"])
def first_day(request, excel):
    """In E1:F7, sales of 10 on 1 January 2024 that rise by 2 a day."""
    excel.book.in_1904 = request.param
    day = NEW_YEAR_2024[request.param]
    excel.fill([["Day", "Sales"], *([day + at, 10.0 + 2 * at] for at in range(6))], left=5)
    excel.do('Range("E2:E7").NumberFormat = "yyyy-mm-dd"')
    return day


def test_a_formula_takes_a_date_as_a_number_or_as_text(excel, first_day):
    for new_x in (first_day + 10, '"2024-01-11"', 'Array("2024-01-11")'):
        call = f'REG_PREDICT(Range("F1:F7"), Range("E1:E7"), {new_x})'
        assert excel.evaluate(call) == pytest.approx(30)


def test_a_formula_counts_a_column_of_text_dates_as_the_workbook_does(excel, first_day):
    excel.fill([[f"'2024-01-0{day}"] for day in range(1, 7)], top=2, left=5)
    call = f'REG_PREDICT(Range("F1:F7"), Range("E1:E7"), {first_day + 10})'
    assert excel.evaluate(call) == pytest.approx(30)


def test_a_report_reads_the_days_that_the_sheet_shows(excel, first_day):
    excel.do('Range("E3").Value = "\'2024-01-02"', 'Range("E1:F7").Select')
    excel.outside.user = lambda shown: shown.use("Cancel")
    excel.run("XlregressRun", "regression")
    days = read_source(unpack_range(excel.sent("take_source")[0])).columns[0]
    assert days.numbers().tolist() == [first_day + at for at in range(6)]
    assert [days.strip.text(at) for at in (1, 2)] == ["2024-01-01", "2024-01-02"]
