"""Clicking the ribbon in the headless Excel, and reading what that left."""

import json
import time

import pytest
from pyopenvba.apps.excel import Application
from pyopenvba.interpreter._objects import VBAObject, member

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
