"""The shipped key on t tests, ANOVA and chi-square, answered independently with SciPy."""

from functools import partial

import pandas as pd
from scipy import stats

import xlregress
from tests.support.handouts import data_of, edited, fill
from tests.support.keys import example_key
from tests.support.needs import ROOT

ROSTER = ROOT / "workbooks" / "data" / "roster.csv"


def answers_for(rows):
    data = pd.DataFrame(rows[1:], columns=rows[0])
    one = stats.ttest_1samp(data.Minutes, 40)
    two = stats.ttest_ind(*(group for _, group in data.groupby("Shift").Minutes), equal_var=False)
    anova = stats.f_oneway(*(group for _, group in data.groupby("Depot").Minutes))
    table = stats.chi2_contingency(pd.crosstab(data.Depot, data.Late))
    answers = [round(one.statistic, 2), round(one.confidence_interval().high, 2)]
    for test in (two, anova, table):
        decision = "Reject H0" if test.pvalue <= 0.05 else "Fail to reject H0"
        answers += [round(test.statistic, 2), f"{test.pvalue:.3g}", decision]
    return {str(number): answer for number, answer in enumerate(answers, 1)}


def test_right_answers_earn_every_point(tmp_path):
    key = example_key("comparisons_key.xlsx", tmp_path)
    xlregress.assign(key, roster=ROSTER, output=tmp_path / "out")
    for path in (tmp_path / "out").glob("*.xlsx"):
        answers = answers_for(data_of(path.read_bytes()))
        path.write_bytes(edited(path.read_bytes(), partial(fill, answers=answers)))
    report = xlregress.grade(key, tmp_path / "out", roster=ROSTER, output=tmp_path / "grades")
    assert report.table("Totals").Total.tolist() == [14, 14, 14]
