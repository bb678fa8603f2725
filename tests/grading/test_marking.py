"""Wrong answers are worked out here with statsmodels and SciPy, never from the key."""

import datetime

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, stats

from tests.support.addin import score_rows
from tests.support.keys import key_file
from xlregress.data.answers.words import same_choice
from xlregress.grading.key.reading import read_key
from xlregress.grading.key.solver import Solver
from xlregress.grading.marking.answers import matches
from xlregress.grading.marking.fairness import borderline, wide_tolerances
from xlregress.grading.marking.marker import Marker
from xlregress.grading.model import Given, Mistake, Outcome

YX, FIXED = "Data!C:C,Data!B:B", "Data!C2:C21,Data!B2:B21"
HEADER, *ROWS = score_rows()
# A student's version, weak enough that one tail and z make a difference.
DATA = [HEADER, *([s, q, v + 170 * (-1) ** at - 0.6 * q] for at, (s, q, v) in enumerate(ROWS))]
_, X, Y = np.array(DATA[1:], dtype=float).T
FIT, SWAPPED = sm.OLS(Y, sm.add_constant(X)).fit(), sm.OLS(X, sm.add_constant(Y)).fit()
AT_500 = FIT.get_prediction([1, 500]).summary_frame().iloc[0]
T, P, R = FIT.tvalues[1], FIT.pvalues[1], np.corrcoef(X, Y)[0, 1]
Z, TOOLPAK = stats.norm.ppf(0.975), FIT.resid / np.sqrt(FIT.ssr / 19)


def opened(folder, questions, **more):
    key = read_key(key_file(folder, questions, **more))
    return key, Solver(key)


def marking(folder, questions, **more):
    key, solver = opened(folder, questions, **more)
    marker = Marker(key, solver)

    def mark(*answers, data=key.data):
        given = (answer if isinstance(answer, Given) else Given(answer) for answer in answers)
        return marker.mark(data, dict(zip([row[0] for row in questions], given, strict=False)))

    return mark


def results(marks):
    return [(mark.outcome, mark.earned) for mark in marks]


CLASSICS = {
    Mistake.SWAPPED: [
        (f"INDEX(REG_COEF({YX}),3,2)", SWAPPED.params[1]),
        (f"SLOPE({FIXED})", SWAPPED.params[1]),
        (f"intercept( {FIXED} )", SWAPPED.params[0]),
        (f"FORECAST(500,{FIXED})", SWAPPED.predict([1, 500])[0]),
        (f"STEYX({FIXED})", np.sqrt(SWAPPED.scale)),
        (f"INDEX(LINEST({FIXED},TRUE,TRUE),2,1)", SWAPPED.bse[1]),
    ],
    Mistake.WRONG_INTERVAL: [
        (f"INDEX(REG_PI({YX},500),1,2)", AT_500.mean_ci_upper),
        (f"INDEX(REG_CI({YX},500),1,1)", AT_500.obs_ci_lower),
    ],
    Mistake.ONE_TAIL: [
        (f'CORR_TTEST({YX},"p")', P / 2),
        (f'CORR_TTEST({YX},"p","greater")', P),
        (f"INDEX(CORR_TTEST({YX}),4,2)", P / 2),
        (f"INDEX(REG_COEF({YX}),3,5)", P / 2),
        (f'REG_STAT({YX},"p")', P / 2),
        (f"INDEX(REG_COEF({YX},95),3,7)", FIT.conf_int(0.1)[1, 1]),
        ("T.INV.2T(0.05,18)", stats.t.ppf(0.95, 18)),
        ("T.INV(0.975,18)", stats.t.ppf(0.95, 18)),
        ("T.INV(0.05,18)", stats.t.ppf(0.025, 18)),
        ("T.DIST.2T(1.5,18)", stats.t.sf(1.5, 18)),
        ("T.DIST.RT(1.5,18)", 2 * stats.t.sf(1.5, 18)),
        ("2 * (1-T.DIST(1.5,18,TRUE))", stats.t.sf(1.5, 18)),
        ("CORR_CRIT(20)", 0.3783),
    ],
    Mistake.Z_FOR_T: [
        ("T.INV.2T(0.05,18)", 1.96),
        ("T.DIST.2T(1.5,18)", 2 * stats.norm.sf(1.5)),
        (f"INDEX(REG_COEF({YX}),3,6)", FIT.params[1] - Z * FIT.bse[1]),
        (f"INDEX(REG_COEF({YX}),3,5)", 2 * stats.norm.sf(T)),
        (f'CORR_TTEST({YX},"p","greater")', stats.norm.sf(T)),
        (f"INDEX(REG_CI({YX},500),1,2)", AT_500["mean"] + Z * AT_500.mean_se),
    ],
    Mistake.R_FOR_R2: [
        (f'REG_STAT({YX},"R2")', R),
        (f"RSQ({FIXED})", R),
        (f"CORREL({FIXED})^2", R),
        (f"CORREL({FIXED})", R**2),
        (f"INDEX(LINEST({FIXED},TRUE,TRUE),3,1)", R),
    ],
    Mistake.TOOLPAK_RESIDUAL: [
        (f'INDEX(REG_RESID({YX},"standardized"),21)', TOOLPAK[19]),
        (f'MIN(REG_RESID({YX},"standardized"))', TOOLPAK.min()),
    ],
}


@pytest.mark.parametrize(
    ("mistake", "formula", "wrong"),
    [(mistake, *case) for mistake, cases in CLASSICS.items() for case in cases],
)
def test_classic_mistakes(tmp_path, mistake, formula, wrong):
    settings = {f"Credit for {mistake}": 0.25}
    mark = marking(
        tmp_path,
        [("a", "?", f"={formula}", "4 sf" if wrong != 1.96 else None, 2)],
        settings=settings,
    )
    (found,) = mark(float(f"{wrong:.4g}"), data=DATA)
    assert (found.outcome, found.mistake, found.earned) == (Outcome.MISTAKE, mistake, 0.5)
    assert results(mark(wrong * 1.37, data=DATA)) == [(Outcome.WRONG, 0)]


@pytest.mark.parametrize(("kind", "also"), [("residual", []), ("any", [20])])
def test_rows_named_by_the_toolpak_residual(tmp_path, kind, also):
    data = [HEADER, *([s, q, v + 330 * (s == 20)] for s, q, v in ROWS)]
    for shift in range(400):  # until the two kinds of residual disagree about some row
        data[1][2] = ROWS[0][2] + shift
        fit = sm.OLS([row[2] for row in data[1:]], sm.add_constant(X)).fit()
        toolpak, proper = (
            {*(np.flatnonzero(abs(values) >= 2) + 1).tolist(), *also}
            for values in (
                fit.resid / np.sqrt(fit.ssr / 19),
                fit.get_influence().resid_studentized_internal,
            )
        )
        if toolpak and toolpak != proper:
            break
    formula = f'=REG_UNUSUAL({YX},Data!A:A,"{kind}")'
    mark = marking(tmp_path, [("a", "?", formula, None, 1, "labels")])
    assert mark(" and ".join(map(str, proper)), data=data)[0].outcome is Outcome.RIGHT
    assert mark(" and ".join(map(str, toolpak)), data=data)[0].mistake == Mistake.TOOLPAK_RESIDUAL


RIGHT, WRONG, BLANK = (Outcome.RIGHT, 1), (Outcome.WRONG, 0), (Outcome.BLANK, 0)
ATTENTION = (Outcome.ATTENTION, None)
BROKEN = ["#NAME?", Given(None, uncalculated=True), datetime.date(2027, 1, 2)]


@pytest.mark.parametrize(
    ("question", "cases"),
    [
        (
            ("What percentage of the variation is explained?", 0.683836),
            {RIGHT: [68.4, 0.684, "68.4%"], WRONG: [6.84, 68], ATTENTION: [".684%"]},
        ),
        (("R²", 0.683836), {RIGHT: ["68,4 Prozent", "68,4 pour cent", "r2: 0.684"]}),
        (("Mean", 1234.56), {RIGHT: ["1.234,56 €", "1234.56 KG"], ATTENTION: ["1.235"]}),
        (("Mean", 30.0), {ATTENTION: ["2:30", "30½", "30 or more", "30-May"]}),
        (("R², as a percent", 68.3836), {RIGHT: [68.4, 0.684, "68.4 %"], WRONG: [6840]}),
        (("Slope of the percentage in poverty", 0.5), {RIGHT: [0.5], WRONG: [50]}),
        (("Give the percentage explained", 0.5), {RIGHT: [0.5, 50]}),
        (("Lower end of the 95% interval", 0.683498), {RIGHT: [0.683], WRONG: [68.3]}),
        (
            ("The slope", 0.00003),
            {
                WRONG: [0, ".0000", "<.001"],
                BLANK: [None, " "],
                ATTENTION: [*BROKEN, "see graph", "1 or 2", True],
            },
        ),
        (("The slope's p-value", 6.9e-6), {RIGHT: [0, ".0000", "<.0001"], WRONG: ["<.05", 0.0001]}),
        (("The p-value", 0.005234), {RIGHT: [0.0052, 0.00523], WRONG: [0, 0.005, "<.001"]}),
        (
            ("Decide", "=DECIDE(0.01)"),
            {RIGHT: ["reject Ho"], WRONG: ["do not reject"], ATTENTION: [*BROKEN, "yes"]},
        ),
        (
            ("Rank them", "A, B", None, 1, "choice", "A, B; B, A"),
            {RIGHT: ["a,b"], WRONG: ["B, A"], ATTENTION: ["C"]},
        ),
        (
            ("Which?", "Alaska, Utah", None, 1, "labels"),
            {
                RIGHT: ["Utah and alaska"],
                WRONG: ["Utah", "Utah, Ohio, Alaska", "none"],
                ATTENTION: ["Utah and Alaska are unusual"],
            },
        ),
        (("Explain", None), {(Outcome.BY_HAND, None): ["Because."], BLANK: [None]}),
    ],
)
def test_outcomes(tmp_path, question, cases):
    mark = marking(tmp_path, [("a", *question)])
    for result, answers in cases.items():
        assert [answer for answer in answers if results(mark(answer)) != [result]] == []


CHAIN = [
    ("b1", "Slope", f"=SLOPE({FIXED})"),
    ("b0", "Intercept", f"=INTERCEPT({FIXED})"),
    ("y", "Predict", "=C5+C4*500", 0.01),
    ("e", "Residual of 600", "=600-C6", 0.01),
]


def test_follow_through(tmp_path):
    mark = marking(tmp_path, CHAIN, settings={"Credit for a follow-through": 0.75})
    followed = (Outcome.FOLLOWED, 0.75)
    assert results(mark(2, 19.6, 1019.6, -419.6)) == [WRONG, RIGHT, followed, followed]
    assert results(mark(2, 19.6, 1019.59, 65.176)) == [WRONG, RIGHT, followed, RIGHT]
    assert results(mark(2, 19.6, None, -419.6)) == [WRONG, RIGHT, BLANK, followed]
    assert results(mark(1.03, 19.6, 534.6, 65.4)) == [RIGHT] * 4
    assert results(mark(1.03, 19.6, 534.7)) == [RIGHT, RIGHT, WRONG, BLANK]
    assert results(mark(0, 0, 0)) == [WRONG, WRONG, WRONG, BLANK]
    assert results(mark(None, None, 0)) == [BLANK, BLANK, WRONG, BLANK]
    third = mark(2, 19.6, 1019.6)[2]
    assert (third.expected, third.tolerance) == (pytest.approx(534.824), "±0.01")
    assert third.rule == "This follows from your answer to b1, which gives 1,019.6."


def test_a_decision_follows_the_p_value_but_a_guess_earns_nothing(tmp_path):
    mark = marking(tmp_path, [("p", "p-value", "=T.DIST.2T(1.9,18)"), ("d", "?", "=DECIDE(C4)")])
    assert results(mark(0.0368, "Reject H0")) == [(Outcome.MISTAKE, 0.5), (Outcome.FOLLOWED, 1)]
    assert results(mark(None, "Reject H0")) == [BLANK, WRONG]


def test_a_mistake_that_gives_zero_or_none_earns_nothing(tmp_path):
    questions = [
        ("a", "?", f"=MAX(0,SLOPE({FIXED})-1)"),
        ("b", "?", f'=IF(SLOPE({FIXED})>1,"Utah","none")', None, 1, "labels"),
    ]
    assert results(marking(tmp_path, questions)(0, "none")) == [WRONG] * 2


def test_own_mistakes(tmp_path):
    mistakes = [("sd", "=STDEV.P(Data!B2:B21)", "Divide by n - 1.", 0.8)]
    mark = marking(tmp_path, [("sd", "?", "=STDEV.S(Data!B2:B21)")], mistakes=mistakes)
    (found,) = mark(round(X.std(), 1))
    assert (found.outcome, found.earned, found.rule) == (Outcome.MISTAKE, 0.8, "Divide by n - 1.")


def test_an_open_project(tmp_path):
    picked = "PICK_COLUMNS(Data!A1:C21,C4),PICK_COLUMNS(Data!A1:C21,C5)"
    questions = [
        ("y", "Your Y", "Verbal", None, 1, "input"),
        ("x", "Your X's", "Quant", None, 1, "input"),
        ("se", "Standard error", f'=REG_STAT({picked},"se")'),
    ]
    mark = marking(tmp_path, questions)
    student, quant, verbal = np.array(ROWS, dtype=float).T
    se = np.sqrt(sm.OLS(quant, sm.add_constant(np.c_[np.log(verbal), student])).fit().scale)
    assert results(mark("quant", "ln(Verbal); student", round(se, 1))) == [RIGHT] * 3
    assert results(mark("quant", "ln(Verbal); student", 99.8)) == [RIGHT, RIGHT, WRONG]
    assert results(mark("Verbal", None, 99.8)) == [RIGHT, BLANK, ATTENTION]
    *_, x, last = mark("Verbal", "Maths", 99.8)
    assert results([x, last]) == [ATTENTION] * 2
    assert "Maths" in x.rule


def test_matches_tells_whose_data_an_answer_fits(tmp_path):
    key, solver = opened(tmp_path, CHAIN[:1])
    found = [matches(*key.questions, Given(1.03), solver.solve(data)) for data in (key.data, DATA)]
    assert found == [True, False]


def test_wide_tolerances(tmp_path):
    key, solver = opened(
        tmp_path,
        [
            ("t", "?", "=T.INV.2T(0.05,18)", 0.2),
            ("small", "Slope", 0.0003, "2 dp"),
            ("p", "p-value", f'=CORR_TTEST({YX},"p")', 0.0001),
            *CHAIN[:2],
        ],
    )
    assert wide_tolerances(key, solver, key.data) == [
        'Question t (Key!C4): the tolerance, ±0.2, is so wide that the mistake "z for t" '
        "(1.960 for 2.101) would be marked right.",
        "Question small (Key!C5): the tolerance, ±0.005 (2 decimal places), is so wide that "
        "0 (for 0.0003) would be marked right.",
    ]


@pytest.mark.parametrize(
    ("formula", "near", "clear"),
    [
        ("=DECIDE(Data!B2)", [0.0496, 0.0504], [0.045, 0.055, 1]),
        ('=IF(ABS(Data!B2) > 1+1,"Yes","No")', [1.998, -2.002], [1.9, 2]),
        ('=IF(COUNT(Data!B2:B21)>=20,"Yes","No")', [], [1]),
        ("=1/Data!B2", [0], [1]),
    ],
)
def test_borderline(tmp_path, formula, near, clear):
    data = [HEADER, [1, 0.5, 1], *ROWS[1:]]
    key, solver = opened(tmp_path, [("a", "?", formula)], data=data)
    for value in near + clear:
        why = borderline(key, solver, [HEADER, [1, value, 1], *ROWS[1:]])
        assert (why is not None) == (value in near), value


@pytest.mark.parametrize(("size", "is_near"), [(1.998, True), (2.002, True), (1.98, False)])
def test_a_residual_on_the_limit_is_borderline(tmp_path, size, is_near):
    def scores(verbal):
        return [HEADER, *([s, q, verbal if s == 10 else v] for s, q, v in ROWS)]

    def excess(verbal):
        fit = sm.OLS([row[2] for row in scores(verbal)[1:]], sm.add_constant(X)).fit()
        return fit.get_influence().resid_studentized_internal[9] - size

    question = ("a", "?", f"=REG_UNUSUAL({YX},Data!A:A)", None, 1, "labels")
    why = borderline(*opened(tmp_path, [question]), scores(optimize.brentq(excess, 0, 2000)))
    assert (why is not None) == is_near


def test_choices_that_differ_in_a_vowel_sign_are_not_the_same():
    assert same_choice("कम", " कम.")
    assert not same_choice("कम", "काम")
    assert not same_choice("かく", "がく")
