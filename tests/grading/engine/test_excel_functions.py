"""Every Excel function that the engine offers, against LibreOffice on ranges with gaps."""

import re
from io import BytesIO

import numpy as np
import openpyxl
import pytest
from scipy import stats

from tests.support.books import calculated, saved_by_libreoffice, workbook
from tests.support.needs import needs
from xlregress.errors import ExcelError
from xlregress.grading.engine.standins import STAND_INS
from xlregress.grading.engine.vocabulary import PATTERNS

RANDOM = np.random.default_rng(5)
X = RANDOM.normal(50, 9, 14).round(1)
Y = (3 * X + RANDOM.normal(0, 6, 14)).round(2)
DATA = [["Name", "X", "Y", "Gappy", "Group", "Far"]] + [
    [f"n{at}", x, y, None if at in (2, 9) else x + at % 5, "ab"[at % 2], 1e8 + x]
    for at, (x, y) in enumerate(zip(X.tolist(), Y.tolist(), strict=True))
]
# The first four have a header, and blanks beneath.
RANGES = {
    **{"X": "B1:B18", "Y": "C1:C18", "G": "D1:D18", "K": "E1:E18", "F": "F2:F15"},
    **{"x": "B2:B15", "y": "C2:C15", "n": "A2:A15", "xg": "B2:C15", "all": "A1:C15"},
}
OF_ONE = """AVEDEV AVERAGE COUNT COUNTA COUNTBLANK DEVSQ GEOMEAN HARMEAN KURT MAX MEDIAN MIN PRODUCT
    SKEW STDEV STDEV.P STDEV.S STDEVP SUM SUMSQ VAR VAR.P VAR.S VARP ROWS COLUMNS"""
OF_TWO = "CORREL COVAR COVARIANCE.P COVARIANCE.S INTERCEPT PEARSON RSQ SLOPE STEYX"
OF_A_NUMBER = """ABS ACOS ASIN ATAN ATANH COS EVEN EXP FISHER FISHERINV GAMMALN INT LN LOG LOG10 ODD
    SIGN SIN SQRT TAN TANH TRUNC NORMSDIST NORMSINV NORM.S.INV ISNUMBER ISTEXT ISBLANK ISLOGICAL
    ISERR ISERROR ISNA NOT"""
OTHERS = """
    LARGE(~G,2) | SMALL(~G,2) | SUM(SMALL(~G,{1,2})) | TRIMMEAN(~G,0.2) | PERCENTILE(~G,0.3)
    PERCENTILE.INC(~G,0.3) | PERCENTILE.EXC(~G,0.3) | QUARTILE(~G,1) | QUARTILE.INC(~G,3)
    QUARTILE.EXC(~G,1) | MODE({1,2,2}) | MODE.SNGL({1,2,2}) | RANK(Data!D3,~G)
    RANK.EQ(Data!D3,~G,1) | RANK.AVG(Data!D3,~G) | SUM(RANK.AVG(~x,~x)*~y)
    FORECAST(40,~Y,~G) | FORECAST.LINEAR(40,~Y,~G) | TREND(~y,~x,40) | STANDARDIZE(3,1,4)
    T.TEST(~X,~G,2,1) | T.TEST(~X,~G,1,2) | TTEST(~X,~G,2,3) | T.TEST(~X,~Y,2,2)*1E12
    F.TEST(~G,~Y) | FTEST(~Y,~G) | Z.TEST(~G,50) | Z.TEST(~G,50,4)
    CHISQ.TEST({10,20;30,25},{14,16;26,29}) | CHITEST({10,20,30},{20,20,20})
    SUM(LINEST(~y,~x)) | INDEX(LINEST(~y,~x,TRUE,TRUE),2,2) | INDEX(LINEST(~y,~x,,TRUE),3,1)
    INDEX(LINEST(~y,~x,FALSE,TRUE),3,1) | INDEX(LINEST(~y,~x^{1,2},TRUE,TRUE),4,1)
    INDEX(LINEST(~y,~x^{1,2},TRUE,TRUE),2,1) | INDEX(LINEST(~y,~x,TRUE,TRUE),5,2)
    INDEX(LINEST(~y,~F),1,1) | SUM(TREND(~y,~x)) | TREND(~y,~x^{1,2},{40,1600})
    IFERROR(INDEX(LINEST(~Y,~G),1,1),"error") | IFERROR(TREND(~Y,~G,40),"error")
    IFERROR(CORREL(~x,~Y),"error") | STDEV.S(~F) | CORREL(~F,~y) | SLOPE(~y,~F) | STEYX(~y,~F)
    T.DIST(-1.3,7,TRUE) | T.DIST(1.3,7,FALSE) | T.DIST.RT(1.3,7) | T.DIST.2T(1.3,7.9)
    TDIST(1.3,7,1) | T.INV(0.03,7) | T.INV.2T(0.03,7) | TINV(0.03,7) | NORM.DIST(3,1,2,TRUE)
    NORMDIST(3,1,2,FALSE) | NORM.S.DIST(-1,TRUE) | NORM.INV(0.2,1,2) | NORMINV(0.2,1,2)
    CHISQ.DIST(3,4,TRUE) | CHISQ.DIST(3,5,FALSE) | CHISQ.DIST.RT(3,4) | CHIDIST(3,4)
    CHISQ.INV(0.2,4) | CHISQ.INV.RT(0.2,4) | CHIINV(0.2,4) | F.DIST(2,3,9,TRUE)
    F.DIST(2,3,9,FALSE) | F.DIST.RT(2,3,9) | FDIST(2,3,9) | F.INV(0.2,3,9) | F.INV.RT(0.2,3,9)
    FINV(0.2,3,9) | BINOM.DIST(3,9,0.4,TRUE) | BINOMDIST(3,9,0.4,FALSE) | POISSON(3,2.5,TRUE)
    POISSON.DIST(3,2.5,FALSE) | EXPON.DIST(1,2,TRUE) | EXPONDIST(1,2,FALSE) | CONFIDENCE(0.1,2,9)
    CONFIDENCE.NORM(0.1,2,9) | CONFIDENCE.T(0.1,2,9) | IFERROR(T.DIST.2T(-1,5),"error")
    ROUND(2.675,2) | ROUND(-2.5,0) | ROUND(1250,-2) | SUM(ROUND(~x,0)) | ROUNDUP(0.1+0.2,1)
    ROUNDDOWN(4.35,2) | CEILING(2.1,0.5) | CEILING.MATH(2.1) | FLOOR(2.7,0.5) | FLOOR.MATH(-2.1)
    MROUND(7,3) | MOD(-7,3) | QUOTIENT(7,2) | POWER(2,0.5) | PI() | FACT(6) | COMBIN(9,4)
    PERMUT(9,4) | ISEVEN(4) | ISODD(4) | N(3) | IFNA(NA(),2) | -2^2 | 2^3^2 | 50%*3 | 0.1+0.2=0.3
    AND(~x>0,TRUE()) | OR(~x>99,FALSE()) | XOR(TRUE,TRUE) | IFS(1>2,1,2>1,5) | CHOOSE(2,7,8)
    SWITCH("b","a",1,"b",2) | SUM(IF(ISNUMBER(~G),~G,0)) | SUM(--ISBLANK(~G)) | SUM(--ISTEXT(~G))
    SUM(--ISERROR(1/(~x>50))) | SUMPRODUCT(~x,~y) | SUMPRODUCT((~K="A")*1) | MAX(ABS(~x-50))
    COUNTIF(~G,">50") | SUM(COUNTIF(~K,{"a","b"})) | COUNTIFS(~K,"a",~G,"<"&55) | SUMIF(~K,"a",~G)
    SUMIFS(~G,~K,"a",~X,">45") | AVERAGEIF(~K,"a",~G) | AVERAGEIFS(~G,~K,"a") | MAXIFS(~G,~K,"b")
    MINIFS(~G,~K,"a") | STDEV.S(IF(~K="a",~X)) | INDEX(FREQUENCY(~G,{45,55}),2)
    INDEX(~n,MATCH(MAX(~y),~y,0)) | MATCH(2.5,{1,2,3}) | VLOOKUP("N3",~all,3,FALSE)
    HLOOKUP("Y",~all,3,FALSE) | LOOKUP(2.5,{1,2,3},{"a","b","c"}) | SUM(INDEX(~xg,0,2))
    SUM(INDEX(~xg,2,)) | SUM(ROW(~x)) | COLUMN(~y) | SUM(MMULT(TRANSPOSE(~xg),~x))
    SUM(MINVERSE({2,1;1,4})) | TEXTJOIN(", ",TRUE,IF(~x>50,~n,"")) | CONCAT(~n)
    CONCATENATE("a",1) | LEFT("abc",2) | RIGHT("abc") | MID("abcd",2,2) | SUM(LEN(~n))
    UPPER("a") | LOWER("A") | PROPER("ab cd") | TRIM(" a  b ") | EXACT("a","A") | FIND("b","abc")
    SEARCH("B","abc") | SUBSTITUTE("aba","a","c") | REPLACE("abc",2,1,"z") | REPT("a",3)
    CHAR(65) | CODE("A") | VALUE("1.5") | TEXT(0.12345,"0.0%") | FIXED(1234.567,1)
    DATE(2024,2,29)+0 | YEAR(45351) | MONTH(45351) | DAY(45351) | WEEKDAY(45351)
    SUM((~x,~y)) | SUM(Data!B2:INDEX(~X,4)) | IFERROR(SUM(1/(~x>50)),"error")
    IFERROR(MAX(1/(~x>50)),"error") | IFERROR(STDEV.S(1/(~x>50)),"error")
    IFERROR(MEDIAN(1/(~x>50)),"error") | IFERROR(CORREL(1/(~x>50),~y),"error")
    IFERROR(LARGE(1/(~x>50),1),"error") | IFERROR(SUMPRODUCT(1/(~x>50)),"error")
    IFERROR(QUARTILE(1/(~x>50),1),"error") | IFERROR(AVERAGE(1/(~x>50)),"error")
    IFERROR(DEVSQ(1/(~x>50)),"error") | IFERROR(SUMSQ(1/(~x>50)),"error")
    IFERROR(TEXTJOIN(",",TRUE,1/(~x>50)),"error") | IFERROR(SUM(IF(1/(~x>50)>0,1,0)),"error")
"""
FORMULAS = [
    *(f"{name}(~G)" for name in OF_ONE.split()),
    *(f"{name}(~Y,~G)" for name in OF_TWO.split()),
    *(f"{name}(0.3)" for name in OF_A_NUMBER.split()),
    *(formula.strip() for formula in re.split(r"[|\n]", OTHERS.strip())),
]
# Not every LibreOffice has these.
NEWER = {
    'TEXTJOIN(",",TRUE,FILTER(~n,~x>=LARGE(~x,1)))': f"n{X.argmax()}",
    'FILTER(~n,~x>999,"none")': "none",
    'IFERROR(FILTER(~n,1/(~x>50)),"error")': "error",
    "ROWS(FILTER(~G,ISNUMBER(~G)))": 12,
    "INDEX(SORT(~x,1,-1),2)": np.sort(X)[-2],
    "INDEX(SORT(~xg,,-1),1,2)": Y[X.argmax()],
    "INDEX(SORTBY(~n,~y,-1),1)": f"n{Y.argmax()}",
    "ROWS(UNIQUE({1;2;1}))": 2,
    "SUM(SEQUENCE(3,2))": 21,
    "SUM(TAKE(~x,2),DROP(~y,12))": X[:2].sum() + Y[12:].sum(),
    "SUM(TAKE(~xg,,-1))": Y.sum(),
    "INDEX(HSTACK(~x,~y),2,2)+INDEX(VSTACK(~x,~y),15)": Y[1] + Y[0],
    "INDEX(TOCOL(~xg),2)+INDEX(TOROW(~xg),3)": Y[0] + X[1],
    "SUM(CHOOSECOLS(~all,{2,-1}))": X.sum() + Y.sum(),
    "SUM(CHOOSEROWS(~xg,2))": X[1] + Y[1],
    'XLOOKUP("n3",~n,~y)': Y[3],
    'SUM(XLOOKUP("Y",Data!A1:C1,~all))': Y.sum(),
    'XLOOKUP("zz",~n,~y,"none")': "none",
    'SUM(XMATCH(TEXTSPLIT("X, Y",", "),Data!A1:C1))': 5,
    'IFNA(XLOOKUP("zz",~n,~y,,0),"absent")': "absent",
    'XLOOKUP("n3",~n,~y,,0)': Y[3],
    "SUM(FILTER(~xg,{0,1}))": Y.sum(),
    "LET(a,~x,b,AVERAGE(a),MAX(a-b))": X.max() - X.mean(),
    "SUM(CHOOSE({1,2},~x,~y))": X.sum() + Y.sum(),
    '"r is "&1/3': "r is 0.333333333333333",
    '"p is "&0.1+0.2': "p is 0.3",
}


def written(formula):
    return "=" + re.sub(r"~(\w+)", lambda found: f"Data!{RANGES[found[1]]}", formula)


def disagreements(formulas, expected):
    ours = calculated(workbook(DATA, map(written, formulas)), len(formulas))
    return [
        (formula, got, wanted)
        for formula, got, wanted in zip(formulas, ours, expected, strict=True)
        if got != wanted
        and (isinstance(wanted, str | bool) or got != pytest.approx(wanted, rel=1e-8, abs=0))
    ]


@needs("soffice")
def test_functions_agree_with_libreoffice():
    saved = saved_by_libreoffice(workbook(DATA, map(written, FORMULAS), arrays=True))
    sheet = openpyxl.load_workbook(BytesIO(saved), data_only=True)["Work"]
    assert disagreements(FORMULAS, [cell.value for cell in sheet["A"]]) == []


def test_newer_functions_agree_with_numpy():
    assert disagreements(list(NEWER), NEWER.values()) == []


def test_no_function_is_offered_untested():
    tested = set(re.findall(r"([A-Z][A-Z0-9.]*)\(", " ".join([*FORMULAS, *NEWER])))
    assert {name for name in {*PATTERNS, *STAND_INS} - tested if "XLR." not in name} == set()


def test_tails_keep_their_digits():
    tails = {
        "T.DIST.2T(40,18)": 2 * stats.t.sf(40, 18),
        "NORM.S.DIST(-20,TRUE)": stats.norm.cdf(-20),
        "F.DIST.RT(900,2,40)": stats.f.sf(900, 2, 40),
        "F.INV.RT(1E-20,2,40)": 20 * (1e-20 ** (-1 / 20) - 1),
        "CHISQ.DIST.RT(200,3)": stats.chi2.sf(200, 3),
        "T.TEST(~X,~Y,2,2)": stats.ttest_ind(X, Y).pvalue,
        "T.TEST(~X,~Y,2,1)": stats.ttest_rel(X, Y).pvalue,
        "CHISQ.TEST({200,0},{100,100})": stats.chi2.sf(200, 1),
    }
    assert disagreements(list(tails), tails.values()) == []


def test_bad_arguments_are_errors():
    formulas = ["=T.INV(2,5)", '=SQRT("a")', "=LN(0)", "=ABS(1/0)", "=1/0>2"]
    errors = [ExcelError.NUM, ExcelError.VALUE, ExcelError.NUM, ExcelError.DIV0, ExcelError.DIV0]
    assert calculated(workbook(DATA, formulas), 5) == errors
