"""A class that answers its handouts, and the marks that it should get.

The right and the mistaken answers come from statsmodels and SciPy, on the data that openpyxl reads
from each handout. Nothing here uses xlregress but to write the key and the handouts.
"""

import csv
import math
from dataclasses import dataclass

import numpy as np
import openpyxl
import statsmodels.api as sm
from scipy import stats

from tests.support.handouts import edited, fill
from tests.support.keys import key_file
from xlregress.grading.assign import assign_report

Y, X = "Data!C:C", "Data!B:B"
TOLERANCE = 0.001  # relative
# Each has its row of the key: the first is on row 4.
QUESTIONS = [
    ("slope", "The slope, with Verbal as Y.", f"=INDEX(REG_COEF({Y},{X}),3,2)", 2),
    ("intercept", "The intercept.", f"=INDEX(REG_COEF({Y},{X}),2,2)", 1),
    ("predict", "Predict Verbal for a Quant of 600.", "=C5+C4*600", 1),
    ("r", "The correlation.", f"=CORREL({Y},{X})", 1),
    ("r2", "R².", f'=REG_STAT({Y},{X},"r2")', 1),
    ("adjusted", "Adjusted R².", f'=REG_STAT({Y},{X},"adj_r2")', 1),
    ("t", "The t statistic for zero correlation.", f'=CORR_TTEST({Y},{X},"t")', 1),
    ("p", "Its two-sided p-value.", f'=CORR_TTEST({Y},{X},"p")', 1),
    ("critical", "The critical t at the 5% level.", f"=T.INV.2T(0.05,COUNT({X})-2)", 1),
    ("se", "The standard error of the estimate.", f'=REG_STAT({Y},{X},"se")', 1),
    ("sse", "The residual sum of squares.", f'=REG_STAT({Y},{X},"sse")', 1),
    ("f", "The F statistic.", f'=REG_STAT({Y},{X},"f")', 1),
    ("slope se", "The slope's standard error.", f"=INDEX(REG_COEF({Y},{X}),3,3)", 1),
    ("pi low", "Lower 95% prediction limit at 600.", f"=INDEX(REG_PI({Y},{X},600),1,1)", 1),
    ("pi high", "Upper 95% prediction limit at 600.", f"=INDEX(REG_PI({Y},{X},600),1,2)", 2),
    ("ci high", "Upper 95% limit for the mean at 600.", f"=INDEX(REG_CI({Y},{X},600),1,2)", 1),
    ("residual", "Standardized residual 2.", f'=INDEX(REG_RESID({Y},{X},"standardized"),3)', 1),
    ("leverage", "Student 3's leverage.", f"=INDEX(LEVERAGE({X}),4)", 1),
    ("mean", "The mean of Verbal.", f"=AVERAGE({Y})", 1),
    ("decision", "Decide at the 5% level.", '=IF(C11<0.05,"Reject H0","Do not reject H0")', 1),
]  # fmt: skip
POINTS = {id: points for id, _, _, points in QUESTIONS}
SLIPS = {
    "swapped": "slope",
    "wrong interval": "pi high",
    "one tail": "p",
    "z for t": "critical",
    "r for R²": "r2",
    "ToolPak": "residual",
}
KINDS = ["right", "rounded", "typed", *SLIPS, "followed", "wrong", "blank"]
_FIRST = ["Ana", "Bo", "Chloé", "Dev", "Emil", "Fatima", "Gus", "Hana", "Ivo", "Jun", "Kofi"]
_LAST = ["Abara", "Brandt", "Costa", "Dang", "Eze", "Flores", "Gill", "Haas", "Ito", "Jovic"]


def class_key(folder, extra=(), **settings):
    questions = [
        (id, prompt, answer, None, points, "choice", "Reject H0; Do not reject H0")
        if id == "decision"
        else (id, prompt, answer, f"{TOLERANCE:.1%}", points)
        for id, prompt, answer, points in QUESTIONS
    ]
    settings = {"Title": "Homework 4", "Data": "perturb", "Secret": "pear tree", **settings}
    return key_file(folder, [*questions, *extra], settings=settings)


def people(count):
    """Ids, which start with zeros, and names."""
    return {
        f"{7001 + at:06}": f"{_FIRST[at % 11]} {_LAST[at % 10]}{'son' * (at // 110)}"
        for at in range(count)
    }


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def hand_out(key, roster, folder):
    """Each student's handout, by id."""
    table = assign_report(key, roster, folder).table("Handouts")
    return {id: folder / row.File for row in table.itertuples() for id in row.Id.split(", ")}


def worked(handout):
    """The right answers, and each slip's answer, for a handout's data."""
    header, *rows = openpyxl.load_workbook(handout)["Data"].values
    x, y = (
        np.array([row[header.index(name)] for row in rows], float) for name in ("Quant", "Verbal")
    )
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    at_600 = fit.get_prediction([1, 600]).summary_frame().iloc[0]
    influence, r = fit.get_influence(), np.corrcoef(x, y)[0, 1]
    numbers = [
        *(fit.params[1], fit.params[0], at_600["mean"], r, fit.rsquared, fit.rsquared_adj),
        *(fit.tvalues[1], fit.pvalues[1], stats.t.ppf(0.975, fit.df_resid), math.sqrt(fit.scale)),
        *(fit.ssr, fit.fvalue, fit.bse[1], at_600.obs_ci_lower, at_600.obs_ci_upper),
        *(at_600.mean_ci_upper, influence.resid_studentized_internal[1]),
        *(influence.hat_matrix_diag[2], y.mean()),
    ]
    decision = "Reject H0" if fit.pvalues[1] < 0.05 else "Do not reject H0"
    slips = [
        *(np.polyfit(y, x, 1)[0], at_600.mean_ci_upper, fit.pvalues[1] / 2, 1.96, r),
        fit.resid[1] / fit.resid.std(ddof=1),
    ]
    right = dict(zip(POINTS, [*map(float, numbers), decision], strict=True))
    return right, dict(zip(SLIPS, map(float, slips), strict=True))


@dataclass
class Work:
    answers: dict
    marks: dict


def work(kind, handout):
    """What a student of this kind answers, and earns."""
    right, slips = worked(handout)
    answers, marks = dict(right), dict(POINTS)
    numbers = {id: value for id, value in right.items() if id != "decision"}
    if kind == "rounded":
        answers |= {id: float(f"{value:.4g}") for id, value in numbers.items()}
    elif kind == "typed":
        answers["r2"] = f"{right['r2']:.2%}"
        answers["leverage"] = f"{right['leverage']:.5f}".lstrip("0")
        answers["r"] = f"{right['r']:.4f}".replace(".", ",")
        answers["decision"] = right["decision"].lower()
    elif kind in SLIPS:
        id = SLIPS[kind]
        answers[id] = slips[kind]
        if not math.isclose(slips[kind], right[id], rel_tol=TOLERANCE):
            marks[id] /= 2
    elif kind == "followed":
        answers["slope"], marks["slope"] = right["slope"] + 3, 0
        answers["predict"] = right["intercept"] + 600 * answers["slope"]
    elif kind == "wrong":
        for id in ("r", "se", "f", "leverage", "mean"):
            answers[id], marks[id] = float(f"{right[id] * 0.37:.3g}"), 0
    elif kind == "blank":
        answers, marks = {}, dict.fromkeys(POINTS, 0)
    return Work(answers, marks)


def hand_in(handout, answers, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(edited(handout.read_bytes(), lambda sheet: fill(sheet, answers)))
    return path


def totals(report):
    return dict(report.table("Totals").dropna()[["Id", "Total"]].values)


def listed(report):
    if "Attention" not in [getattr(block, "title", "") for block in report.blocks]:
        return set()
    return {(row.What, row.Id) for row in report.table("Attention").itertuples()}
