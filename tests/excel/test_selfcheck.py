import re

import openpyxl
import pytest
from openxml_audit import OpenXmlValidator

from tests.support.reports import by_row
from xlregress import ExcelError, InputError, functions
from xlregress.excel.selfcheck.cases import CASES, scratch_workbook
from xlregress.excel.selfcheck.verdicts import check_report

FACTS = {
    "excel": "16.0",
    "restart": 2.0,
    "insertion": "",
    "controls": 90.0,
    "charts": 6.0,
    "series": "=SERIES(,'Regression Analysis'!$L$2:$L$6,'Regression Analysis'!$M$2:$M$6,1)",
    "links": r"C:\Users\me\XLSTART\xlregress.xlam",
    "breaks": 2.0,
}


@pytest.fixture
def workbook(tmp_path):
    path = tmp_path / "scratch.xlsx"
    path.write_bytes(scratch_workbook())
    return path


@pytest.fixture
def results(workbook):
    """What a working Excel would give, from the real functions on the workbook's real cells."""
    sheet = openpyxl.load_workbook(workbook, data_only=True).active
    messages = []

    def cells(address):
        found = sheet[address] if ":" in address and address[1] != ":" else zip(sheet[address[0]])
        return [[cell.value for cell in row] for row in found]

    def value(formula):
        code = re.sub(r"[A-D]\d*:[A-D]\d*", r'cells("\g<0>")', formula[1:].removeprefix("[1]!"))
        names = {name: getattr(functions, name) for name in dir(functions)}
        names |= {"cells": cells, "INDEX": lambda grid, r, c: grid[r - 1][c - 1], "E3": None}
        try:
            result = eval(code, names | {"XLR_WHY": lambda _: messages[0]})
        except InputError as problem:
            messages.append(str(problem))
            result = -2146828288 + problem.excel_error.code
        return result[0] if isinstance(result, list) else [result, None]

    return [value(case.formula) for case in CASES]


def failures(results, **facts):
    verdicts = by_row(check_report(results, FACTS | facts, 6), "Checks", "Result")
    return [name for name, verdict in verdicts.items() if verdict != "pass"]


def test_a_working_excel_passes_everything(results):
    assert failures(results) == []


def test_each_formula_can_fail():
    assert failures([[ExcelError.NAME, None]] * len(CASES)) == [case.name for case in CASES]


@pytest.mark.parametrize(
    ("fact", "seen", "check"),
    [
        ("restart", 120.0, "Python restarts after a crash"),
        ("controls", "Could not load an object", "The dialog loads"),
        ("insertion", "Excel could not add the report.", "A report arrives"),
        ("charts", 0.0, "Its charts are there"),
        ("series", "=SERIES(,{1,2},{3,4},1)", "They use their own sheet"),
        ("series", "=SERIES(,'[t.xlsx]R'!$L$2:$L$6,,1)", "They use their own sheet"),
        ("links", "t.xlsx", "It links to no other file"),
        ("breaks", 0.0, "It keeps its page breaks"),
    ],
)
def test_each_fact_can_fail(results, fact, seen, check):
    assert failures(results, **{fact: seen}) == [check]


def test_the_scratch_workbook_is_valid_and_linked_through_the_startup_folder(workbook):
    assert [error.description for error in OpenXmlValidator().validate(workbook).errors] == []
    [link] = openpyxl.load_workbook(workbook)._external_links
    assert link.file_link.Target == "xlregress.xlam"
    assert link.file_link.Type.endswith("xlExternalLinkPath/xlStartup")
