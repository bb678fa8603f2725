import numpy as np
import pytest

from tests.support.addin import score_rows
from tests.support.books import calculated, edited, workbook
from workbooks.keys import with_values
from xlregress import functions
from xlregress.declare.catalogue import worksheet_functions
from xlregress.errors import ExcelError
from xlregress.grading.engine import calls

ROWS = score_rows()
STUDENT, QUANT, VERBAL = np.array(ROWS[1:]).T
R2 = pytest.approx(np.corrcoef(QUANT, VERBAL)[0, 1] ** 2)
WORK = "xl/worksheets/sheet2.xml"


def prepare(book, data, work):
    data.add_table("A1:C21", {"name": "Scores", "columns": [{"header": h} for h in ROWS[0]]})
    book.define_name("Y", "=Data!$C$2:$C$21")
    book.define_name("Work!Own", "=Data!$B$2:$B$21")
    book.define_name("Both", "=Data!$A:$A,Data!$B:$B")
    book.define_name("Fit", '=REG_STAT(Y,Work!Own,"r2")')
    book.define_name("Loop", "=Loop+1")


def results(*formulas, data=ROWS):
    return calculated(workbook(data, formulas, prepare), len(formulas))


@pytest.mark.parametrize(
    "formula",
    [
        '=reg_stat(Data!C:C,Data!B:B,"r2",)',
        '=_xludf.REG_STAT(Data!$C$1:$C$99,Data!B1:B99,"r2")',
        "='C:\\Users\\A B\\XLSTART\\xlregress.xlam'!REG_STAT(Y,Own,\"r2\")",
        '=xlregress.xlam!REG_STAT(Scores[Verbal],Scores[[#Data],[Quant]],"r2")',
        '=REG_STAT(Scores[[#All],[Verbal]],INDEX(Data!A:C,0,MATCH("Quant",Data!1:1,0)),"r2")',
        "=Fit",
        '=VLOOKUP("r2",REG_STAT(Y,Own),2,FALSE)',
        '=_xlfn.LET(_xlpm.x,Own,REG_STAT(Y,_xlpm.x,"r2",Z99))',
    ],
)
def test_ways_to_write_a_call(formula):
    assert results(formula) == [R2]


def test_a_call_through_the_link_that_excel_saves():
    content = with_values(workbook(ROWS, ["=Fit+0"], prepare))
    assert calculated(content, 1) == [R2]
    links = "xl/externalLinks/_rels/externalLink1.xml.rels"
    [refusal] = calculated(edited(content, links, "xlregress.xlam", "other.xlam"), 1)
    assert "another workbook or add-in" in refusal


def test_unions():
    design = np.column_stack([np.ones(20), STUDENT, QUANT])
    slope = pytest.approx(np.linalg.lstsq(design, VERBAL)[0][2])
    formulas = [f"=INDEX(REG_COEF(Data!C:C,{x}),4,2)" for x in ("(Data!A:A,Data!B:B)", "Both")]
    assert results(*formulas) == [slope, slope]


def test_spills_and_shared_formulas():
    def spill(book, data, work):
        work.write_dynamic_array_formula("D1", "=LEVERAGE(Data!B:B)")

    formulas = [
        "=SUM(D1#)",
        "=SUM(ANCHORARRAY(D1))",
        "=SUM(D:D)",
        "=D1",
        "=Data!B2+Data!$C$2",
        "=9",
    ]
    content = workbook(ROWS, formulas, spill)
    content = edited(content, WORK, "<f>Data!B2", '<f t="shared" si="0" ref="A5:A6">Data!B2')
    content = edited(content, WORK, "<f>9</f>", '<f t="shared" si="0"/>')
    two = pytest.approx(2)
    assert calculated(content, 6) == [two, two, two, "leverage", *(QUANT[:2] + VERBAL[0])]


def test_a_formula_saved_without_a_spill_takes_one_value():
    deviation = "=ABS(Data!B:B-AVERAGE(Data!B:B))"
    content = workbook(ROWS, ["=REG_PI(Data!C:C,Data!B:B,{500;600})", "=Data!B:B", deviation])
    content = edited(content, "xl/workbook.xml", ' fullCalcOnLoad="1"', "")
    lower = functions.REG_PI(list(VERBAL), list(QUANT), 500)[0][0]
    assert calculated(content, 3) == pytest.approx([lower, QUANT[0], abs(QUANT[1] - QUANT.mean())])


def test_blanks_and_errors_pass_both_ways():
    gappy = [*ROWS[:3], [3.0, None, 500.0], *ROWS[4:]]
    n, beside_gap, passed, caught = results(
        '=REG_STAT(Y,Own,"n")',
        "=INDEX(REG_RESID(Y,Own),3,1)",
        '=REG_STAT(Y,1/(Own-Own),"n")',
        "=IFERROR(CORR_CRIT(1),7)",
        data=gappy,
    )
    assert (n, beside_gap, passed, caught) == (19, "", ExcelError.DIV0, 7)


def test_every_function_is_known():
    found = results(*(f"={name}()" for name in worksheet_functions()))
    assert [value for value in found if type(value) is str] == []


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("=IFERROR(BESSELJ(1,2),0)", "uses BESSELJ, a function that xlregress cannot calculate"),
        ("=IF(TRUE,1,MyMacro())", "uses MYMACRO"),
        ("=RAND()", "keeps changing"),
        ('=INDIRECT("B1")', "Use INDEX"),
        ("=[2]Sheet1!A1", "another workbook"),
        ("=other.xlam!REG_PI(1,2,3)", "another workbook or add-in"),
        ("=IFERROR(Nowhere,1)", 'the name "Nowhere"'),
        ("=Loop", "defined by itself"),
        ("=SUM(Scores[Height])", 'the column "Height"'),
        ("=A2", "circular"),
        ("=SUM(1", "cannot read"),
    ],
)
def test_what_cannot_be_calculated_is_named_even_under_iferror(formula, cause):
    first, second, third = results(formula, "=IFERROR(A1,0)", "=1+1")
    assert first.startswith("Work!A1 ")
    assert cause in first
    assert cause in second
    assert third == 2


def test_a_bug_is_not_taken_for_an_error_value(monkeypatch):
    monkeypatch.setattr(calls, "_calculated", lambda *_: {}["bug"])
    with pytest.raises(KeyError, match="bug"):
        results("=IFERROR(CORR_CRIT(12345),0)")
