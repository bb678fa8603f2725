"""The add-in's VBA takes a selection through Python to a new sheet."""

import json
import threading
import time

import pytest
from pyopenvba.apps.excel import Application, Worksheet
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


def range_box(excel, *addresses):
    """The user answers Excel's range box with each address in turn; None is Cancel."""
    prompts, answers = [], iter(addresses)

    def ask(_, prompt, title, kind):
        assert len(prompt) <= 255
        assert int(kind) == 8
        prompts.append(prompt)
        address = next(answers)
        return excel.sheet(1).sheet.vba_get("Range", [address]) if address else False

    excel.add(Application, "InputBox", ask, "Prompt", "Title", "Type")
    return prompts


def dialogs_seen(excel, *steps):
    """The user takes each step in turn, and then cancels."""
    seen, remaining = [], iter(steps)

    def user(shown):
        seen.append(shown)
        return next(remaining, lambda _: shown.use("Cancel"))(shown)

    excel.outside.user = user
    return seen


def ok(shown):
    return shown.use("OK")


def command(excel, name, sheet=2):
    excel.do(f"Sheets({sheet}).Activate", 'Range("B5").MergeArea.Select')
    excel.run("XlregressRun", name)


def recipe(excel):
    return json.loads(excel.evaluate('ActiveSheet.Range("B1").Value'))


def source_of(excel):
    return [f"{area['sheet']}!{area['range']}" for area in recipe(excel)["source"]]


def active_cells(excel):
    return [cell for row in excel.sheet(excel.evaluate("ActiveSheet.Name")).rows() for cell in row]


def assert_scores_report(excel):
    numbers = [cell for cell in active_cells(excel) if isinstance(cell, float)]
    for figure in (19.592474, 1.030463, 0.683836, 99.800262):
        assert pytest.approx(figure, abs=5e-7) in numbers


def sent_areas(excel):
    """Each as top, left, rows and columns."""
    [areas] = excel.sent("take_source")
    return [(top, left, len(rows), len(rows[0])) for rows, _, top, left, *_ in areas]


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


@pytest.mark.parametrize(("select", "now"), [("B2", "A2:C23"), ("A1:C11", "A2:C12")])
def test_refresh_follows_the_data_and_grows_only_a_whole_table(excel, select, now):
    dialogs_seen(excel, lambda shown: shown.enter("Predict at", "500").use("OK"))
    click(excel, select=select)
    excel.do("Sheets(1).Rows(1).Insert", 'Sheets(1).Name = "Marks"')
    name = 'Sheets(2).Names("xlregress_source_1").RefersTo'
    excel.do(f'{name} = Replace({name}, "Data", "Marks")')  # Excel does this; the model does not.
    excel.fill([[21.0, 400.0, 410.0], [], [1.0, 2.0, 3.0]], top=23)
    seen = dialogs_seen(excel)
    command(excel, "refresh")
    assert (seen, excel.messages, len(excel.sheets())) == ([], [], 3)
    assert (source_of(excel), recipe(excel)["options"]["predict"]) == ([f"Marks!{now}"], [[500]])


def test_refresh_follows_unlabelled_columns_that_moved(excel):
    click(excel, select="B2:C21")
    excel.do("Sheets(1).Columns(1).Insert")
    command(excel, "refresh")
    assert source_of(excel) == ["Data!C2:D21"]
    assert_scores_report(excel)


def test_refresh_opens_the_dialog_for_a_renamed_column(excel):
    click(excel)
    excel.fill([["Maths"]], left=2)
    seen = dialogs_seen(excel)
    command(excel, "refresh")
    assert 'no column "Quant"' in seen[0].problem
    assert len(excel.sheets()) == 2


@pytest.mark.parametrize(
    "loss", ['Sheets(1).Columns("A:C").Delete', 'Sheets(2).Names("xlregress_source_1").Delete']
)
def test_refresh_asks_for_data_that_it_cannot_find(excel, loss):
    dialogs_seen(excel, lambda shown: shown.enter("Alpha", "0.01").use("OK"))
    click(excel)
    excel.do(loss)
    excel.fill(score_rows(), left=8)
    prompts, seen = range_box(excel, "H2"), dialogs_seen(excel, ok)
    command(excel, "refresh")
    assert "They were in Data!A1:C21" in prompts[0]
    assert seen[0]["Alpha"]["value"] == "0.01"
    assert source_of(excel) == ["Data!H1:J21"]


def test_edit_and_rerun_starts_from_the_active_report_not_the_last(excel):
    for level in ("90", "99"):
        dialogs_seen(excel, lambda shown, to=level: shown.enter("Confidence level", to).use("OK"))
        click(excel)
    dialogs_seen(excel, lambda shown: shown.enter("Predict at", "500").use("OK"))
    command(excel, "edit-and-rerun")
    assert (recipe(excel)["options"]["level"], len(excel.sheets())) == (0.9, 4)
    assert_scores_report(excel)


def test_a_report_without_data_is_refreshed(excel):
    dialogs_seen(excel, lambda shown: shown.enter("Items (n)", "A6").use("OK"))
    click(excel, "counting")
    command(excel, "refresh")
    assert len(excel.sheets()) == 3
    assert 120 in active_cells(excel)


def test_commands_with_nothing_to_work_on_say_so(excel):
    for name in ("repeat-last", "refresh", "edit-and-rerun"):
        command(excel, name, sheet=1)
    assert [message[:12] for message in excel.messages] == ["There is not", *["Go to the sh"] * 2]


def test_repeat_last_uses_the_last_range_unless_another_table_is_selected(excel):
    excel.fill([row[1:] for row in score_rows()[:6]], left=6)
    dialogs_seen(excel, lambda shown: shown.enter("Intercept", False).use("OK"))
    click(excel, select="A1:C11")
    seen = dialogs_seen(excel)
    command(excel, "repeat-last")
    for select in ("K40", "B3", "F2"):
        click(excel, "repeat-last", select)
    ranges = [shown.hints[1].split()[1] for shown in seen]
    assert ranges == [*["Data!A1:C11,"] * 3, "Data!F1:G6,"]
    assert [shown["Intercept"]["value"] for shown in seen] == [False] * 4


def test_an_analysis_clicked_on_a_report_takes_that_reports_data(excel):
    click(excel)
    command(excel, "paired")
    assert (recipe(excel)["analysis"], source_of(excel)) == ("paired", ["Data!A1:C21"])
