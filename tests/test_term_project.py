"""Each claim in docs/term-project.md, with statsmodels as the witness."""

import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.stats import shapiro

import xlregress
from tests.support.needs import ROOT
from tests.support.oracles import printed
from tests.support.reports import by_row, charts

STATES = ROOT / "workbooks" / "us_states.xlsx"
CANDIDATES = ["Poverty", "HighSchool", "SingleParent", "White", "Urban"]
CITY = "District of Columbia"


def test_from_first_guess_to_defended_model():
    ranking = by_row(xlregress.correlation(STATES, y="Murder"), "Correlations with", "r")
    assert list(ranking)[:2] == ["SingleParent", "Violent"]
    assert ranking["SingleParent"] == printed("0.877")

    subsets = xlregress.best_subsets(STATES, y="Murder", x=CANDIDATES)
    assert subsets.blocks[0].text.endswith("Poverty, HighSchool and SingleParent")

    first = xlregress.regression(STATES, y="Murder", x=CANDIDATES[:3])
    assert by_row(first, "Regression output", "coef")["HighSchool"] > 0 > ranking["HighSchool"]
    assert "high leverage" in by_row(first, "Unusual", "Why")[CITY]
    second = xlregress.regression(STATES, y="Murder", x=CANDIDATES[:3], leave_out=CITY)
    p_values = [by_row(r, "Regression output", "p-value")["HighSchool"] for r in (first, second)]
    assert p_values == [printed(".0144"), printed(".8178")]

    steps = xlregress.stepwise(STATES, y="Murder", x=CANDIDATES, leave_out=CITY)
    assert list(by_row(steps, "Steps", "step").values()) == ["Add SingleParent", "Add Poverty"]

    final = xlregress.regression(
        STATES, y="Murder", x=["Poverty", "SingleParent"], leave_out=CITY, robust=True
    )
    verdicts = by_row(final, "Assumption", "verdict")
    assert verdicts["Constant variance: Breusch-Pagan"] == "Evidence of unequal variance."
    assert {"Histogram of residuals", "Normal probability plot of residuals"} <= set(charts(final))
    rows = pd.read_excel(STATES, engine="openpyxl").query("State != @CITY")
    witness = smf.ols("Murder ~ Poverty + SingleParent", rows).fit(cov_type="HC3")
    assert by_row(final, "Robust", "std. error") == pytest.approx(witness.bse.to_dict())
    normality = by_row(final, "Assumption", "p-value")["Normality: Shapiro-Wilk W"]
    assert normality == printed(".0308") == shapiro(witness.resid).pvalue

    models = [
        f"Murder ~ Poverty + SingleParent{more} without {CITY}" for more in ("", " + HighSchool")
    ]
    compared = xlregress.compare_models(STATES, model=models)
    assert list(by_row(compared, "Partial F", "p-value").values()) == [printed(".8178")]
