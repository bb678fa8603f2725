"""The add-in's worksheet functions, from their VBA wrappers to Python and back."""

import pytest
from pyopenvba.apps.excel import Application
from pyopenvba.interpreter._values import EMPTY, MISSING, error

from tests.support.addin import score_column
from xlregress.declare.catalogue import worksheet_functions
from xlregress.errors import ExcelError
from xlregress.excel.protocol import Status, reply

AT_500 = [pytest.approx([318.8004, 750.8477], abs=5e-5)]
Y, X = 'Range("C1:C21")', 'Range("B1:B21")'


@pytest.mark.parametrize(
    "arguments",
    [
        f"{Y}, {X}, 500",
        'Range("C2:C21"), Range("B2:B21"), 500, 95',
        'Range("C:C"), Range("B:B"), Range("E1")',
        f'{Y}, {X}, Array(500), Range("E2"), True',
        f"{Y}, {X}, 500, , True",
    ],
)
def test_reg_pi(excel, arguments):
    excel.fill([[500.0]], left=5)
    assert excel.evaluate(f"REG_PI({arguments})") == AT_500


def test_one_number_comes_back_as_a_scalar(excel):
    assert excel.evaluate('CORR_TTEST(0.7, 15, "t")') == pytest.approx(3.534, abs=5e-4)


def test_a_result_per_row_lines_up_with_a_whole_column(excel):
    excel.do('Range("E60").Value = "the end of a spill"', "Rows(21).Hidden = True")
    leverage = excel.evaluate('LEVERAGE(Range("B:B"))')
    assert len(leverage) == 21
    assert leverage[20] == pytest.approx([0.2101], abs=5e-5)


def test_a_union_sends_each_area_with_its_place(excel):
    excel.evaluate('LEVERAGE(Range("A1:A21,C1:C21"))')
    places = [area[1:4] for area in excel.sent("LEVERAGE")[0]]
    assert places == [("Data", 1, 1), ("Data", 1, 3)]


def test_whole_columns_on_different_sheets_stay_aligned(excel):
    excel.do('Worksheets.Add(After:=Worksheets(1)).Name = "Other"', 'Range("A40").Value = 300')
    excel.fill(score_column("Quant"), sheet="Other")
    call = 'REG_PI(Sheets("Data").Range("C:C"), Sheets("Other").Range("A:A"), 500)'
    assert excel.evaluate(call) == AT_500


def test_trimming_never_makes_unequal_ranges_equal(excel):
    result = excel.evaluate('REG_PI(Range("C2:C1048576"), Range("B3:B1048576"), 500)')
    assert result.number == 2015


def test_whole_rows_are_trimmed(excel):
    excel.do("Worksheets.Add")
    excel.fill(zip(*score_column("Verbal"), strict=True), top=1)
    excel.fill(zip(*score_column("Quant"), strict=True), top=2)
    assert excel.evaluate('REG_PI(Range("1:1"), Range("2:2"), 500)') == AT_500
    assert len(excel.sent("REG_PI")[0][0][0][0]) == 21


@pytest.mark.parametrize(
    ("change", "arguments", "number"),
    [
        ('Range("B5").Formula = "=1/0"', f"{Y}, {X}, 500", 2007),
        ('Range("B5").Formula = "=NA()"', f"{Y}, {X}, 500", 2042),
        ('Range("B5").Value = "4O0"', f"{Y}, {X}, 500", 2015),
        ("", f"{Y}, {X}, CVErr(2023)", 2023),
        ("", f"{Y}, {X}, 500, 0.05", 2036),
        ("", f'{Y}, Range("B1:B20"), 500', 2015),
        ("", f'Range("A1:Z1000000"), {X}, 500', 2015),
    ],
)
def test_a_failure_is_a_real_excel_error(excel, change, arguments, number):
    excel.do(change)
    assert excel.evaluate(f"REG_PI({arguments})").number == number


def test_currency_cells_keep_every_digit(excel):
    excel.do('Range("B2").Value = 520.123456789', 'Range("B2").NumberFormat = "$#,##0.00"')
    excel.evaluate(f"LEVERAGE({X})")
    assert excel.sent("LEVERAGE")[0][0][0][1] == (520.123456789,)


def test_an_uncalculated_input_is_not_taken_for_a_blank(excel):
    excel.do('Range("B5").Formula = "=424"', 'Range("B6").ClearContents')
    assert len(excel.evaluate(f"LEVERAGE({X})")) == 21
    cell = excel.sheet().sheet.cell(5, 2)
    cell.value, cell.stale = EMPTY, False
    excel.outside.requests.clear()
    assert excel.evaluate(f"LEVERAGE({X})").number == 2015
    assert excel.outside.requests == []


def test_a_failed_start_is_tried_once_until_the_next_click(excel):
    excel.outside.start_failure = "Python process exited.\nCommand: python.exe"
    assert [excel.evaluate("CORR_CRIT(20)").number for _ in range(3)] == [2015] * 3
    assert excel.outside.starts == 1
    excel.run("XlregressRun", "counting")
    [message] = excel.messages
    assert "Python could not be started. Python process exited.\n\nThe log is " in message
    excel.outside.start_failure = ""
    excel.run("XlregressRun", "regression")
    assert excel.evaluate("CORR_CRIT(20)") == pytest.approx(0.443763, abs=5e-7)


def test_an_error_inside_a_result_is_a_real_error(excel):
    excel.outside.bridge.requests["LEVERAGE"] = lambda *_: reply(
        Status.DONE, [[2036, "#N/A"], [ExcelError.NUM, None]]
    )
    first, (failure, blank) = excel.evaluate(f"LEVERAGE({X})")
    assert (first, failure.number, blank) == ([2036.0, "#N/A"], 2036, "")


def test_loading_describes_every_function_to_the_wizard(excel):
    excel.run("ThisWorkbook.Workbook_Open")
    for name, function in worksheet_functions().items():
        summary, category, helps = excel.wizard[f"'xlregress.xlam'!{name}"]
        assert (summary, category) == (function.summary, "xlregress")
        assert len(helps) == len(function.arguments)
        assert all(0 < len(text) <= 255 for text in (summary, *helps))
    assert excel.evaluate("ThisWorkbook.IsAddin And ThisWorkbook.Saved")
    assert len(excel.wizard["'xlregress.xlam'!XLR_WHY"][2]) == 1


@pytest.mark.parametrize("refuses_all", [False, True])
def test_a_wizard_that_refuses_text_leaves_the_add_in_hidden_and_saved(excel, refuses_all):
    described = []

    def describe(_, macro, summary, category, helps=MISSING):
        if refuses_all or helps is not MISSING:
            raise error(448)
        described.append(macro)

    options = ("Macro", "Description", "Category", "ArgumentDescriptions")
    excel.add(Application, "MacroOptions", describe, *options)
    excel.run("ThisWorkbook.Workbook_Open")
    assert len(described) == (0 if refuses_all else len(worksheet_functions()) + 1)
    assert excel.evaluate("ThisWorkbook.IsAddin And ThisWorkbook.Saved")
    assert excel.evaluate("Application.ScreenUpdating")
