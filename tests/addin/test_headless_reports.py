"""The add-in's VBA takes a selection through Python to a new sheet."""

import threading
import time

import pytest
from pyopenvba.apps.excel import Application, Worksheet
from pyopenvba.interpreter._objects import MemberSpec
from pyopenvba.interpreter._values import VBAArray, error

from tests.support.addin import score_rows
from tests.support.ribbon import (
    TABLE,
    active_cells,
    assert_scores_report,
    click,
    dialogs_seen,
    ok,
    range_box,
    recipe,
    sent_areas,
    source_of,
)
from xlregress import progress
from xlregress.declare.analysis import Analysis
from xlregress.excel import conversation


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
        (TABLE, "B:C", [(1, 2, 22, 2)]),
    ],
)
def test_what_a_selection_stands_for(excel, prepare, select, areas):
    excel.do(prepare, "Application.Calculate")
    click(excel, select=select)
    assert sent_areas(excel) == areas
    assert_scores_report(excel)


def test_dates_and_hidden_rows_are_told_to_python(excel):
    excel.do('Range("A2:A21").NumberFormat = "yyyy-mm-dd"', "Rows(3).Hidden = True")
    click(excel, select="A2:C21")
    assert excel.messages == []
    [[area]] = excel.sent("take_source")
    assert area[4:6] == ("100", "01" + "0" * 18)


def test_the_decimal_separator_is_the_users(excel):
    excel.decimal = ","
    excel.outside.user = lambda shown: shown.enter("Predict at", "500,0").use("OK")
    click(excel)
    assert pytest.approx(750.8477, abs=5e-5) in active_cells(excel)


def test_excels_own_separator_counts_where_it_has_one(excel):
    def refuse(_):
        raise error(1004)

    dialogs_seen(excel)
    excel.do("Application.UseSystemSeparators = False", 'Application.DecimalSeparator = ","')
    click(excel)
    assert excel.sent("begin")[1] == ","
    excel.add(Application, "UseSystemSeparators", refuse)
    click(excel)
    assert (excel.sent("begin")[1], excel.messages) == (".", [])


def test_cancel_adds_nothing(excel):
    excel.outside.user = lambda shown: shown.use("Cancel")
    click(excel)
    assert (len(excel.sheets()), excel.messages) == (1, [])


def test_an_empty_selection_gets_a_range_box_which_can_be_cancelled(excel):
    prompts = range_box(excel, None)
    click(excel, select="H40")
    assert prompts[0].startswith("Data!H40 is empty.")
    assert (len(excel.sheets()), excel.messages) == (1, [])


def test_a_protected_sheet_needs_its_data_selected(excel):
    excel.do("ActiveSheet.Protect")
    prompts = range_box(excel, "A1:C21")
    click(excel)
    [message] = prompts
    assert "Select all of the data" in message
    assert_scores_report(excel)


def test_a_selection_past_the_limit_is_refused_before_it_is_read(excel):
    prompts = range_box(excel, None)
    click(excel, select="A1:Z1000000")
    assert "20,000,000 cells" in prompts[0]


@pytest.mark.parametrize("reason", ["is protected", ".xls format", "text file"])
def test_a_workbook_that_cannot_take_the_sheet_gets_it_beside(excel, reason):
    if reason == "is protected":
        excel.do("ActiveWorkbook.Protect Structure:=True")
    elif reason == "text file":
        excel.book.name = "Scores.CSV"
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


def test_change_range_keeps_the_entries_and_asks_until_it_has_data(excel):
    excel.fill([row[1:] for row in score_rows()[:11]], left=6)
    prompts = range_box(excel, "K50", "F3", "K50", None)

    def change(shown):
        return shown.enter("Alpha", "0.01").use("Change range...")

    dialogs_seen(excel, change, change, ok)
    click(excel)
    assert len(prompts) == 4
    assert (source_of(excel), recipe(excel)["options"]["alpha"]) == (["Data!F1:G11"], 0.01)
    assert excel.evaluate('Sheets(2).Names("xlregress_source_1").RefersTo').endswith("$F$1:$G$11")


def test_numbers_come_from_cells(excel):
    excel.fill([[0.9, None, "Quant"], [0.01, None, 500.0], [2.0, None, 612.5]], left=6)
    excel.do('ActiveWorkbook.Names.Add "Degree", "=Data!$F$3"', "Sheets.Add , Sheets(1)")
    excel.do('Sheets(2).Name = "Kim\'s sheet"', 'Sheets(2).Range("A1").Value = 700')

    def refer(shown):
        shown.enter("Confidence level", "=$F$1").enter("Alpha", "Data!f2")
        shown.enter("Predict at", "H1:H3\n'Kim''s sheet'!A1\n450")
        return shown.enter("Polynomial degree", "Degree").use("OK")

    dialogs_seen(excel, refer)
    click(excel)
    options = recipe(excel)["options"]
    assert [options[name] for name in ("level", "alpha", "degree")] == [0.9, 0.01, 2]
    assert options["predict"] == [[500], [612.5], [700], [450]]


def test_a_bad_reference_comes_back_to_its_box(excel):
    faults = {
        "H9": "Data!H9 is empty",
        "B1": 'in Data!B1, "Quant" is not a number',
        "B2:B3": "is several cells",
        "Nowhere!B2": "nor a cell or name",
        "rate": "nor a cell or name",
    }
    steps = [lambda shown, text=text: shown.enter("Alpha", text).use("OK") for text in faults]
    seen = dialogs_seen(excel, *steps)
    click(excel)
    for shown, words in zip(seen[1:], faults.values(), strict=True):
        assert words in shown.problem
        assert shown.focus is shown["Alpha"]
    assert seen[-1]["Alpha"]["value"] == "rate"
