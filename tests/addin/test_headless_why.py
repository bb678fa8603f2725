"""XLR_WHY. The model runs no VBA inside a formula, so `Sheet` does Excel's part in that."""

import re

import pytest
from pyopenvba.apps.excel import Application, Range, Worksheet
from pyopenvba.interpreter._values import VBAErrorValue, error

TYPO = '"4O0" in Data!B5 is not a number.'
_EXCELS_OWN = """
Function IFERROR(value, fallback)
    If IsError(value) Then IFERROR = fallback Else IFERROR = value
End Function
Function INDEX(grid, r, c)
    If IsError(grid) Then INDEX = grid Else INDEX = grid(r - 1, c - 1)
End Function
"""


class Sheet:
    """E1 holds the formula."""

    def __init__(self, excel):
        self.excel = excel
        excel.do('Range("E1").Formula = "=1"')
        excel.add_module(_EXCELS_OWN, name="ExcelsOwn")
        excel.add(Worksheet, "Evaluate", self.evaluate, "Name")

    def evaluate(self, _, formula):
        assert len(formula) <= 255
        return self.calculate(formula)

    def calculate(self, formula):
        if re.search(r"REG_PIE|xlam|1/0", formula):
            return VBAErrorValue(2007 if "1/0" in formula else 2029)
        code = re.sub(r"[A-Z]\d+(:[A-Z]\d+)?", r'Range("\g<0>")', formula[1:])
        self.excel.add_module(f"Function Run1()\nRun1 = {code}\nEnd Function", name="Cell")
        return self.excel.interpreter.run("Run1", [])

    def enter(self, formula, shows=None):
        excel = self.excel
        cell = excel.sheet().sheet.cell(1, 5)
        excel.add(Range, "Formula", lambda _: formula)
        excel.add(Application, "Caller", lambda _: excel.sheet().sheet.vba_get("Range", ["E1"]))
        result = self.calculate(formula) if shows is None else VBAErrorValue(shows)
        cell.value, cell.stale = result if isinstance(result, VBAErrorValue) else 1.0, False

    def why(self, address="E1"):
        return self.excel.evaluate(f'XLR_WHY(Range("{address}"))')


@pytest.fixture
def sheet(excel):
    return Sheet(excel)


@pytest.mark.parametrize(
    ("formula", "opening"),
    [
        ("=REG_PI(C1:C21,B1:B21,500)", ""),
        ("=INDEX(REG_PI(C1:C21,B1:B21,500),1,2)", ""),
        ("=CORR_CRIT(REG_PREDICT(C1:C21,B1:B21,500))", ""),
        ("=IFERROR(LEVERAGE(B1:B21),0)", "E1 shows no error. Its formula hides one: "),
        (f"=REG_PI(C1:C21,B1:B21,500{'+0' * 130})", ""),
    ],
)
def test_the_message_is_the_bridges(sheet, formula, opening):
    sheet.excel.do('Range("B5").Value = "4O0"')
    sheet.enter(formula)
    assert sheet.why() == opening + TYPO


def test_a_long_formula_that_was_put_right_has_no_error(sheet):
    formula = f"=REG_PREDICT(C1:C21,B1:B21,500{'+0' * 130})"
    for entry, answer in [('"4O0"', TYPO), ("400", "E1 shows no error.")]:
        sheet.excel.do(f'Range("B5").Value = {entry}')
        sheet.enter(formula)
        assert sheet.why() == answer


@pytest.mark.parametrize(
    ("formula", "shows", "advice"),
    [
        ("=LEVERAGE(B1:B21)", 2045, "needs several cells"),
        ("=REG_PIE(C1:C21,B1:B21,500)", None, "Check the spelling"),
        (r"='C:\Users\Pat\xlregress.xlam'!LEVERAGE(B1:B21)", None, "another computer's copy"),
        ("=1/0", None, "not from an xlregress function"),
        ("=CORR_CRIT(20)", None, "E1 shows no error."),
        ("=CORR_CRIT(20)", 2015, "works when run again"),
        ("=CORR_CRIT([@n])", 2015, "press F2"),
        ("=XLR_WHY(E1)", 2015, "works when run again"),
    ],
)
def test_other_cases_get_advice(sheet, formula, shows, advice):
    sheet.enter(formula, shows)
    assert advice in sheet.why()


def test_cells_with_no_formula(sheet):
    sheet.excel.do('Range("G1").Value = CVErr(2042)')
    assert sheet.why("B2:B9") == "B2 has no formula."
    assert sheet.why("G1") == "G1 has no formula. Its error was typed or pasted in."
    assert sheet.excel.evaluate('XLR_WHY("E1")').startswith("Give XLR_WHY one cell")


def test_a_spilled_cell_is_explained_by_its_formula(sheet):
    sheet.excel.do('Range("G1").Formula2 = "=1/0*B2:B4"')
    assert sheet.why("G3").startswith("The error in G1 ")


def test_python_out_of_reach(sheet):
    sheet.excel.outside.start_failure = "Python process exited."
    sheet.enter("=CORR_CRIT(20)")
    assert sheet.why().startswith("Python could not be started.")


def test_a_refusal_by_excel_does_not_silence_later_answers(sheet):
    def refuse(*_):
        raise error(1004)

    sheet.enter("=CORR_CRIT(1)")
    answer = sheet.why()
    sheet.excel.add(Worksheet, "Evaluate", refuse, "Name")
    assert "unprotect" in sheet.why()
    sheet.excel.add(Worksheet, "Evaluate", sheet.evaluate, "Name")
    assert sheet.why() == answer != ""
