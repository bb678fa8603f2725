"""Sheets as people keep them, as the VBA sends them on each system."""

import pytest
from pyopenvba.apps.excel import Range
from pyopenvba.interpreter._values import VBAErrorValue

from tests.support.ribbon import (
    TABLE,
    active_cells,
    assert_scores_report,
    command,
    dialogs_seen,
    ok,
    range_box,
    recipe,
    sent_areas,
)
from xlregress.errors import ExcelError

# For what is settled before a request leaves VBA, or after it has reached Python.
one_system = pytest.mark.parametrize("excel", ["windows"], indirect=True)


def run(excel, select, analysis="regression"):
    """Unlike `click`, this does not walk the used range."""
    excel.do("Sheets(1).Activate", f'Range("{select}").Select')
    excel.run("XlregressRun", analysis)


def report_text(excel):
    return "\n".join(cell for cell in active_cells(excel) if isinstance(cell, str))


@pytest.mark.parametrize(
    ("strays", "select", "note"),
    [
        ("XFD1048576", "A:XFD", "1 cell beyond Data!A1:C21"),
        ("XFD1,B1048576,A19000", "A:XFD", "3 cells beyond Data!A1:C21"),
    ],
)
def test_stray_cells_are_not_read_and_the_report_says_so(excel, strays, select, note):
    excel.do(*(f'Range("{stray}").Value = 1' for stray in strays.split(",")))
    run(excel, select)
    assert sent_areas(excel) == [(1, 1, 21, 3)]
    assert_scores_report(excel)
    assert note in report_text(excel)


@one_system
def test_far_cells_are_no_strays_when_they_are_many(excel):
    excel.fill([[500.0] * 11], left=300)
    dialogs_seen(excel)
    run(excel, "1:21")
    assert sent_areas(excel) == [(1, 1, 21, 310)]


@one_system
def test_a_stray_cell_costs_whole_columns_nothing(excel):
    excel.do('Range("XFD1048576").Value = 1')
    assert len(excel.evaluate('LEVERAGE(Range("B:B"))')) == 21
    dialogs_seen(excel)
    run(excel, "A:C")
    assert sent_areas(excel) == [(1, 1, 21, 3)]


@one_system
def test_no_area_is_read_when_together_they_pass_the_limit(excel):
    read = []
    excel.add(Range, "Value2", lambda cells: read.append(cells.vba_get("Address")))
    prompts = range_box(excel, None)
    run(excel, "A1:K1000000,M1:Z1000000")
    assert "M1:Z1000000 the range has more than 20,000,000 cells" in prompts[0]
    assert excel.evaluate('REG_ANOVA(Range("A1:A1000000"), Range("B1:Z1000000"))').number == 2015
    assert set(read) <= {"$A$1"}  # where a report has its mark


@one_system
@pytest.mark.parametrize("select", ["B:C", "B1:C30"])
def test_a_totals_row_is_left_out_wherever_the_selection_starts(excel, select):
    excel.do(TABLE, 'Range("A22:B22").Formula = "=800"', 'Range("C22").Formula = "=9"')
    excel.do("Rows(1).Insert", 'Range("B1").Value = "Test scores"')
    run(excel, select)
    assert_scores_report(excel)
    assert excel.evaluate('Sheets(1).Range("B23").Value') == 800


@one_system
def test_filtered_rows_are_used_unless_the_user_says_otherwise(excel):
    excel.fill([[21.0, 800.0, 200.0]], top=22)
    excel.do('Range("A1:C22").AutoFilter 1, "<21"')
    run(excel, "B2")
    assert "hidden or filtered (1 in all): row 22" in report_text(excel)
    dialogs_seen(excel, lambda shown: shown.enter("Visible rows only", True).use("OK"))
    run(excel, "B2")
    assert_scores_report(excel)


@one_system
def test_a_merged_heading_stands_for_the_table_under_it(excel):
    excel.do("Rows(1).Insert", 'Range("B1").Value = "Score"', 'Range("B1:C1").Merge')
    run(excel, "B1:C1")
    assert sent_areas(excel) == [(1, 1, 22, 3)]
    assert_scores_report(excel)


def test_every_error_value_is_passed_on_by_a_function_and_named_by_a_report(excel):
    for error in ExcelError:
        excel.fill([[VBAErrorValue(error.code)]], top=7, left=2)
        assert excel.evaluate('LEVERAGE(Range("B1:B21"))').number == error.code
    for error in (ExcelError.DIV0, ExcelError.SPILL):
        excel.fill([[VBAErrorValue(error.code)]], top=7, left=2)
        seen = dialogs_seen(excel, ok)
        run(excel, "B2")
        assert "B7" in seen[1].problem
        assert error in seen[1].problem


def test_headers_stay_text_through_the_dialog_the_copy_and_refresh(excel):
    x, y = '=1+1, "売上" <b>&', "'الدخل 😀 $(x)"
    excel.fill([["'" + x, "'" + y]], left=2)
    run(excel, "B2")
    command(excel, "refresh")
    assert (len(excel.sheets()), excel.messages) == (3, [])
    assert [recipe(excel)["options"][axis] for axis in "xy"] == [[x], y]
    assert x in active_cells(excel)
    assert y in report_text(excel)
    assert_scores_report(excel)


@one_system
def test_refresh_asks_before_it_leaves_out_a_row_whose_number_has_moved(excel):
    dialogs_seen(excel, lambda shown: shown.enter("Leave out", "row 7").use("OK"))
    run(excel, "B2")
    seen = dialogs_seen(excel)
    excel.do("Sheets(1).Rows(3).Insert")
    command(excel, "refresh")
    assert seen[0].problem.startswith("Leave out: the data's rows have changed")
    assert len(excel.sheets()) == 2


@one_system
@pytest.mark.parametrize("select", ["B3", "B12", "B20"])
def test_one_cell_means_the_rows_on_both_sides_of_a_blank_row(excel, select):
    excel.do("Sheets(1).Rows(8).Insert", "Sheets(1).Rows(16).Insert")
    run(excel, select)
    assert sent_areas(excel) == [(1, 1, 23, 3)]
    command(excel, "refresh")
    assert (excel.messages, len(excel.sheets())) == ([], 3)
    assert_scores_report(excel)


@one_system
def test_results_under_a_blank_row_are_not_taken_in(excel):
    excel.do('Range("A23:C23").Formula = "=MAX(A2:A21)"')
    run(excel, "B3")
    assert sent_areas(excel) == [(1, 1, 21, 3)]


@one_system
@pytest.mark.parametrize("header", [["Shop", "Ads", "Sales"], ["Shop", 2019.0, 2020.0]])
def test_a_second_table_is_not_taken_for_the_first_nor_mixed_with_it(excel, header):
    excel.fill([header, ["a", 1.0, 5.0], ["b", 2.0, 4.0], ["c", 4.0, 9.0]], top=23)
    run(excel, "B3")
    assert_scores_report(excel)
    dialogs_seen(excel)
    run(excel, "B25")
    assert excel.sent("take_source")[0][0][2] == 23
