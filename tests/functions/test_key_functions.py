import datetime
import math
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.addin import score_rows
from xlregress import InputError
from xlregress.functions import DECIDE, GRADE, PICK_COLUMNS, REG_STAT, REG_UNUSUAL

R2, TINY_P = 0.683836, 6.92538e-06


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        (
            R2,
            [0.684, "68.4%", "68,4 %", "R² = .684", "0,684", "68.4 percent"],
            [0.68, 68.4, ".684%"],
        ),
        (68.3836, ["68.4%", 68.4], [0.684]),
        (0.06583, [".0658", "p = .0658", "p-value: 0.0658", " 0.0658. "], ["<.1", "p > .05", 0]),
        (
            TINY_P,
            ["<.0001", "p < 0.001", "p<=,001", "less than .001", "6.93E-06", ".0000", "6,93e-6"],
            ["<.05", "<.000001", ">.0001", 0, "-6.93E-06", "0.00"],
        ),
        (TINY_P, ["6.93 x 10^-6", "6.93×10⁻⁶", "6.93*10^(-6)", "6.93 E -06"], ["6.93 x 10^6"]),
        (0.0003, [0.0003, "3e-4"], [0, "0", ".000", ".0000", None, "", " ", False]),
        (1234.2, ["1,234", "$1,234", "1 234", "1.234,2", "1234 dollars", "1.234k"], ["1.234"]),
        (1.234, ["1,234", "1.234 m²", "about 1.23", "1.23 (points)", "1.23/day"], ["$1,234"]),
        (
            -2.351,
            ["−2.35", "t = -2.35", "t(18) = – 2.35", "(2.35)", "-$2.35"],
            [2.35, "-2.35 or 3"],
        ),
        (2.101, ["±2.101", "t is 2.10"], ["2.1 to 2.2", "2.1O1", datetime.date(1900, 1, 2)]),
        (0.0, [0, "0.00"], [None, "", 0.001, False]),
        (3e-15, [0], [0.001]),
        (1.0, [1, "1."], [True, "TRUE"]),
        (
            "Reject H0",
            ["reject ho", "REJECT  H₀.", "Reject H 0", "reject", "We reject the null hypothesis"],
            ["Fail to reject H0", "do not reject", "Reject H1", "Accept H0", None],
        ),
        ("Fail to reject H0", ["Do not reject Ho", "don’t reject the null"], ["Reject H0"]),
        ("ρ ≠ 0", ["ρ<>0", "ρ != 0"], ["ρ = 0", "ρ > 0"]),
        ("Two-sided", ["two sided", "twosided"], ["one-sided"]),
        ("A+", ["a+"], ["A-", "A"]),
        (True, ["true", "Yes", True], [False, "no"]),
        (
            "Alaska, Utah",
            [
                "utah and ALASKA",
                "Utah; Alaska.",
                "Alaska & Utah",
                "Utah\nAlaska",
                "Utah, and Alaska",
            ],
            ["Alaska", "Alaska, Utah, Ohio", "none", "Alaska or Utah"],
        ),
        ("Virginia, West Virginia", ["west virginia, virginia"], ["West Virginia", "Virginia"]),
        ("Lee, Ann; Roy, Bo", ["Roy, Bo, Lee, Ann"], ["Lee, Bo; Roy, Ann"]),
        ("Washington, D.C.; Québec", ["quebec and Washington DC"], ["Washington, Quebec"]),
        ("10, 20", ["20 and 10", "Students 10,20", "#10 #20", 10.2], [10, "1020", "10-20"]),
        ("1250", [1250, "row 1250"], [1251, "12, 50"]),
        ("none", ["None.", "no outliers", "there are none", 0], [None, "Utah", "North Dakota"]),
    ],
)
def test_answers_as_students_type_them(key, right, wrong):
    assert [answer for answer in right if GRADE(answer, key) != 1] == []
    assert [answer for answer in wrong if GRADE(answer, key) != 0] == []


@pytest.mark.parametrize(
    ("tolerance", "inside", "outside"),
    [
        (None, 12.395, 12.396),
        (0.1, 12.445, 12.446),
        ("±0,1", 12.245, 12.244),
        ("1%", 12.46845, 12.4685),
        ("2 dp", 12.35, 12.351),
        ("2 s.f.", 12.845, 12.846),
        (0, 12.345, 12.3450001),
    ],
)
def test_tolerances(tolerance, inside, outside):
    assert GRADE(inside, 12.345, tolerance, 2.5) == 2.5
    assert GRADE(outside, 12.345, tolerance, 2.5) == 0


@given(
    st.integers(-(10**7), 10**7), st.integers(1, 999), st.integers(-9, 3), st.sampled_from([-1, 1])
)
def test_the_limit_itself_passes_and_no_more(key, width, power, side):
    def scaled(value):
        return float(Decimal(value).scaleb(power))

    assert GRADE(scaled(key + side * width), scaled(key), scaled(width)) == 1
    assert GRADE(scaled(key + side * (width + 1)), scaled(key), scaled(width)) == 0


@given(st.text("0123456789.,-+eE%<>=$() xk^²/", max_size=12), st.sampled_from([R2, "1, 2", "A"]))
def test_any_text_gets_a_mark(text, key):
    assert GRADE(text, key) in (0, 1)


@pytest.mark.parametrize(
    "arguments",
    [(1, None), (1, 1, "close"), (1, 1, -1), (1, 1, "0 sf"), ("#NAME?", 1), (1, "#N/A")],
)
def test_grade_refuses(arguments):
    with pytest.raises(InputError):
        GRADE(*arguments)


def test_decide():
    assert [DECIDE(0.05), DECIDE(0.051), DECIDE(0.02, 0.01)] == [
        "Reject H0",
        *["Fail to reject H0"] * 2,
    ]


def test_unusual_scores_are_the_published_ones():
    student, quant, verbal = zip(*score_rows(), strict=True)
    found = [
        REG_UNUSUAL(verbal, quant, student, kind)
        for kind in (None, "residual", "leverage", "outlier")
    ]
    assert found == ["10, 20", "10", "20", "none"]
    assert REG_UNUSUAL(verbal, quant, student, "leverage", None, 1.06) == "none"  # h is 0.2101
    names = [f"Row, {label}" for label in range(21)]
    assert REG_UNUSUAL([*verbal, 1], [*quant, None], [*names, "x"]) == "Row, 10; Row, 20"
    with pytest.raises(InputError, match="as long as y"):
        REG_UNUSUAL(verbal, quant, student[1:])


TABLE = [["State", "Pay, net", "Tax"], ["A", 2.0, 1.0], ["B", None, 4.0], ["C", 8.0, 9.0]]


@pytest.mark.parametrize("names", ["tax, PAY, NET", "Tax;Pay, net;", [["Tax", None, "pay, net"]]])
def test_columns_are_picked_by_name(names):
    assert PICK_COLUMNS(TABLE, names) == [["Tax", "Pay, net"], [1, 2], [4, ""], [9, 8]]


def test_terms_are_picked():
    assert PICK_COLUMNS(TABLE, "ln(Pay, net), lag(Tax, 2)") == [
        ["ln(Pay, net)", "lag(Tax, 2)"],
        [pytest.approx(math.log(2)), ""],
        ["", ""],
        [pytest.approx(math.log(8)), 1],
    ]
    y, x = (PICK_COLUMNS(score_rows(), name) for name in ("verbal", "quant"))
    assert REG_STAT(y, x, "r2") == pytest.approx(R2, abs=1e-6)


@pytest.mark.parametrize(("names", "cause"), [("Taxx", 'mean "Tax"'), ("Tax, tax", "twice")])
def test_bad_names_are_explained(names, cause):
    with pytest.raises(InputError, match=cause):
        PICK_COLUMNS(TABLE, names)
