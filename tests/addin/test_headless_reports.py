"""The add-in's VBA takes a selection through Python to a new sheet."""

import threading
import time

import pytest
from pyopenvba.apps.excel import Worksheet
from pyopenvba.interpreter._objects import MemberSpec, VBAObject, member
from pyopenvba.interpreter._values import VBAArray, error

from tests.support.addin import score_rows
from xlregress import progress
from xlregress.declare.analysis import Analysis
from xlregress.excel import conversation

SETTINGS = ("ScreenUpdating", "EnableEvents", "DisplayAlerts", "StatusBar", "Calculation")
SETTINGS += ("EnableCancelKey",)
TABLE = 'ActiveSheet.ListObjects.Add(xlSrcRange, Range("A1:C21"), , xlYes).ShowTotals = True'


class RibbonButton(VBAObject):
    def __init__(self, tag):
        self.tag = tag

    @member
    def Tag(self):
        return self.tag


def click(excel, analysis="regression", select="B2"):
    """Whatever the outcome, the user's cells and settings stay as they were and no file is left."""

    def state():
        settings = [excel.evaluate(f"Application.{name}") for name in SETTINGS]
        return settings, excel.sheet(1, workbook=excel.book).rows()

    excel.do("Sheets(1).Activate", f'Range("{select}").Select')
    before = state()
    excel.run("XlregressRibbonClick", RibbonButton(analysis))
    assert state() == before
    assert not [book for book in excel.workbooks() if book.name.startswith("xlregress-")]
    deadline = time.monotonic() + 10  # cancelled work deletes its folder as it stops
    while list(excel.scratch.iterdir()) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not list(excel.scratch.iterdir())


def active_cells(excel):
    return [cell for row in excel.sheet(excel.evaluate("ActiveSheet.Name")).rows() for cell in row]


def assert_scores_report(excel):
    numbers = [cell for cell in active_cells(excel) if isinstance(cell, float)]
    for figure in (19.592474, 1.030463, 0.683836, 99.800262):
        assert pytest.approx(figure, abs=5e-7) in numbers


def sent_areas(excel):
    """Each as top, left, rows and columns."""
    [areas] = excel.sent("take_source")
    return [(top, left, len(rows), len(rows[0])) for rows, _, top, left, _, _ in areas]


def test_a_click_adds_the_report_as_a_new_sheet(excel):
    excel.outside.user = lambda shown: shown.enter("Predict at", "500").use("OK")
    click(excel)
    assert excel.messages == []
    assert len(excel.sheets()) == 2
    assert_scores_report(excel)
    assert pytest.approx(750.8477, abs=5e-5) in active_cells(excel)
    assert excel.chart_count >= 5


def test_unusual_settings_are_restored_too(excel):
    excel.do(
        "Application.EnableEvents = False",
        "Application.Calculation = xlCalculationManual",
        'Application.StatusBar = "Another add-in"',
    )
    click(excel)
    assert_scores_report(excel)


def test_a_second_report_gets_a_name_of_its_own(excel):
    click(excel)
    click(excel)
    _, first, second = (sheet.name for sheet in excel.sheets())
    assert second == f"{first} (2)"


def test_hidden_names_follow_the_source(excel):
    excel.do('ActiveSheet.Name = "Kim\'s"')
    click(excel, select="B1:B21,C1:C21")
    excel.do("Sheets(1).Rows(1).Insert")
    name = 'Sheets(2).Names("xlregress_source_2")'
    assert excel.evaluate(f"{name}.RefersTo") == "='Kim''s'!$C$2:$C$22"
    assert excel.evaluate(f"{name}.Visible") is False


@pytest.mark.parametrize(
    ("prepare", "select", "areas"),
    [
        ("", "C7", [(1, 1, 21, 3)]),
        ("", "B1:C21", [(1, 2, 21, 2)]),
        ("", "B:C", [(1, 2, 21, 2)]),
        ("", "A:XFD", [(1, 1, 21, 3)]),
        ("", "B1:B21,C1:C21", [(1, 2, 21, 1), (1, 3, 21, 1)]),
        (TABLE, "B5", [(1, 1, 21, 3)]),
        (TABLE, "A1:C22", [(1, 1, 21, 3)]),
        (TABLE, "B2:C21", [(1, 2, 21, 2)]),
        (TABLE, "B:C", [(1, 2, 21, 2)]),
    ],
)
def test_what_a_selection_stands_for(excel, prepare, select, areas):
    excel.do(prepare)
    click(excel, select=select)
    assert sent_areas(excel) == areas
    assert_scores_report(excel)


def test_dates_and_hidden_rows_are_told_to_python(excel):
    excel.do('Range("A2:A21").NumberFormat = "yyyy-mm-dd"', "Rows(3).Hidden = True")
    click(excel, select="A2:C21")
    assert excel.messages == []
    [[area]] = excel.sent("take_source")
    assert area[4:] == ("100", "01" + "0" * 18)


def test_the_decimal_separator_is_the_users(excel):
    excel.decimal = ","
    excel.outside.user = lambda shown: shown.enter("Predict at", "500,0").use("OK")
    click(excel)
    assert pytest.approx(750.8477, abs=5e-5) in active_cells(excel)


def test_cancel_adds_nothing(excel):
    excel.outside.user = lambda shown: shown.use("Cancel")
    click(excel)
    assert (len(excel.sheets()), excel.messages) == (1, [])


def test_an_empty_selection_gets_a_message(excel):
    click(excel, select="H40")
    assert len(excel.messages) == len(excel.sheets()) == 1


def test_a_protected_sheet_needs_its_data_selected(excel):
    excel.do("ActiveSheet.Protect")
    click(excel)
    click(excel, select="A1:C21")
    [message] = excel.messages
    assert "Select all of the data" in message
    assert_scores_report(excel)


def test_a_selection_past_the_limit_is_refused_before_it_is_read(excel):
    click(excel, select="A1:Z1000000")
    assert "20,000,000 cells" in excel.messages[0]


@pytest.mark.parametrize("reason", ["is protected", ".xls format"])
def test_a_workbook_that_cannot_take_the_sheet_gets_it_beside(excel, reason):
    if reason == "is protected":
        excel.do("ActiveWorkbook.Protect Structure:=True")
    else:
        excel.old_format = True
    click(excel)
    assert reason in excel.messages[0]
    assert excel.workbook is not excel.book
    assert_scores_report(excel)


def test_with_no_workbook(excel):
    excel.application.active_book = None
    excel.run("XlregressRun", "regression")
    assert "Select your data" in excel.messages[0]
    excel.outside.user = lambda shown: shown.enter("Items (n)", "5").use("OK")
    excel.run("XlregressRun", "counting")
    assert len(excel.messages) == 1
    assert 120 in active_cells(excel)


def test_a_failed_copy_is_reported_and_tidied_up(excel, monkeypatch):
    def refuse(*_):
        raise error(1004, "Copy method of Worksheet class failed")

    copy = MemberSpec("Copy", "method", refuse, parameters=("Before", "After"))
    monkeypatch.setitem(Worksheet._vba_members, "copy", copy)
    click(excel)
    assert excel.messages == [
        "Excel could not add the report. Copy method of Worksheet class failed"
    ]


def test_only_a_link_to_the_temporary_file_is_broken(excel):
    excel.links = lambda: VBAArray([(1, 2)], items=["C:\\budget.xlsx", str(excel.opened)])
    click(excel)
    assert excel.broken_links == [str(excel.opened)]


def test_a_lost_server_gets_a_message_and_no_traceback(excel):
    excel.outside.raising["take_source"] = 462
    click(excel)
    [message] = excel.messages
    assert message.startswith("Python stopped answering")
    assert "Traceback" not in message


def test_long_work_shows_progress_and_esc_stops_it(excel, monkeypatch):
    stopped, bar = threading.Event(), []

    def endless(*_):
        try:
            while True:
                progress.advance("Fitting", 0.25)
                bar.append(excel.application.vba_get("StatusBar"))
                if "25%" in str(bar[-1]):
                    excel.outside.raising["poll"] = 18
                time.sleep(0.01)
        finally:
            stopped.set()

    monkeypatch.setattr(Analysis, "run", endless)
    monkeypatch.setattr(conversation, "_FIRST_WAIT_SECONDS", 0)
    click(excel)
    assert "xlregress: Fitting 25%... (Esc cancels)" in bar
    assert stopped.wait(10)
    assert (len(excel.sheets()), excel.messages) == (1, [])
    assert excel.sheet().rows() == score_rows()
