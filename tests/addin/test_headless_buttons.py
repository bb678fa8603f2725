"""Help, Examples, Delete Reports and Check Installation, from the click on."""

import os
import re
import webbrowser
from pathlib import Path

import pytest
from pyopenvba.apps.excel import Application, Range, Worksheet, _model
from pyopenvba.interpreter._objects import VBAObject, member
from pyopenvba.interpreter._values import VBAInt

from xlregress.declare.catalogue import worksheet_functions
from xlregress.excel.examples import EXAMPLES

YES, NO = 6, 7


class Button(VBAObject):
    def __init__(self, tag="all"):
        self.tag = tag

    @member
    def Tag(self):
        return self.tag


def sheet_names(excel):
    count = int(excel.evaluate("ActiveWorkbook.Sheets.Count"))
    return [excel.evaluate(f"ActiveWorkbook.Sheets({at + 1}).Name") for at in range(count)]


def test_help_opens_its_topic_and_on_a_report_the_reports_analysis(excel, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    excel.run("XlregressHelpHere", Button("regression"))
    excel.do('Range("B2").Select')
    excel.run("XlregressRibbonClick", Button("correlation"))
    excel.run("XlregressHelpHere", Button("regression"))
    excel.run("XlregressHelp", Button("formulas"))
    pages = ("regression", "analysis-correlation", "formulas")
    assert opened == [(tmp_path / "manual" / f"{page}.html").as_uri() for page in pages]
    assert excel.messages == []


def test_with_no_browser_help_says_where_the_page_is(excel, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda _: False)
    excel.run("XlregressHelp", Button("formulas"))
    [message] = excel.messages
    assert "formulas.html" in str(message)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_used_as_a_template(excel, name):
    seen = []
    excel.add(_model.Workbooks, "Add", lambda _, path: seen.append(Path(path).read_bytes()), "T")
    excel.run("XlregressExample", Button(name))
    assert seen == [(Path(__file__).parents[2] / "workbooks" / f"{name}.xlsx").read_bytes()]
    assert excel.messages == []


@pytest.mark.parametrize(("answer", "left"), [(YES, ["Data", "Regression notes"]), (NO, None)])
def test_only_our_reports_are_deleted_and_only_after_a_yes(excel, answer, left):
    excel.do('Range("B2").Select')
    excel.run("XlregressRibbonClick", Button("regression"))
    excel.do('Sheets.Add(After:=Sheets(2)).Name = "Regression notes"')
    before = sheet_names(excel)
    excel.interpreter.answers.append(VBAInt(answer))
    excel.run("XlregressDeleteReports", Button())
    assert "Regression Analysis" in excel.messages[-1]
    assert sheet_names(excel) == (left or before)
    assert excel.evaluate("Application.DisplayAlerts") is True


@pytest.mark.parametrize("button", ["Example", "Check", "DeleteReports", "RibbonClick"])
def test_a_click_during_long_work_leaves_it_alone(excel, monkeypatch, button):
    monkeypatch.setattr(os, "_exit", lambda _: 1 / 0)
    excel.run("ShowProgress", "Fitting")
    excel.run(f"Xlregress{button}", Button())
    assert (excel.outside.requests, excel.messages) == ([], [])


def test_the_ribbon_comes_back_after_a_halted_macro(excel):
    excel.run("ShowProgress", "Fitting")
    excel.add_module("Function Now()\nNow = #1/1/2999#\nEnd Function", name="Later")
    excel.run("XlregressDeleteReports", Button())
    assert excel.messages == ["This workbook has no xlregress reports."]


def test_with_no_reports_nothing_is_asked(excel):
    excel.run("XlregressDeleteReports", Button())
    assert excel.messages == ["This workbook has no xlregress reports."]


@pytest.fixture
def checked(excel, monkeypatch):
    """Runs the check. The model has no add-in formulas in cells, so they are run as VBA calls."""
    crashes = []
    monkeypatch.setattr(os, "_exit", lambda status: crashes.append(status) or 1 / 0)
    excel.stored(Application, "OperatingSystem", "a model")
    typed = {}

    def keep(cell, formula):
        typed[cell.vba_get("Address", [])] = formula

    def calculate(_):
        for address, formula in typed.items():
            name, _, arguments = formula[1:].partition("(")
            if name in worksheet_functions() and name != "REG_CI":
                ranges = re.sub(r"[A-D]\d*:[A-D]\d*", r'Range("\g<0>")', arguments)
                excel.do(f'Range("{address}").Value = {name}({ranges}')

    excel.add(Range, "Formula2", lambda _: "", setter=keep)
    excel.add(Range, "Calculate", calculate)
    for missing in ("HPageBreaks", "ChartObjects"):
        excel.add(Worksheet, missing, lambda *_: VBAInt(0), "Index")
    del excel.interpreter.module("SelfCheck").procedures["controlcount"]  # It has no forms either.
    excel.add_module("Function ControlCount()\nErr.Raise 424\nEnd Function", name="NoForm")
    excel.run("XlregressCheck", Button())
    assert crashes == [1]
    rows = excel.sheet(excel.evaluate("ActiveSheet.Name")).rows()
    filled = [[cell for cell in row if cell] for row in rows]
    return {row[0]: row[1] for row in filled if len(row) == 3}


def test_the_check_lists_what_passes_and_what_the_model_lacks(excel, checked):
    assert excel.messages == []
    for name in ["A function", "Whole columns", "An error value", "An error in the data"]:
        assert checked[name] == "pass"
    assert checked["A report arrives"] == checked["Python restarts after a crash"] == "pass"
    assert checked["Its charts are there"] == checked["The dialog loads"] == "FAIL"
    assert not [book for book in excel.workbooks() if book.name.startswith("xlregress-")]
    assert excel.evaluate("Application.EnableEvents") is True
    assert not list(excel.scratch.iterdir())


def test_the_check_says_so_if_python_cannot_start(excel):
    excel.outside.start_failure = "Access is denied."
    excel.run("XlregressCheck", Button())
    [message] = excel.messages
    assert "Access is denied" in message
    assert "The log is" in message
