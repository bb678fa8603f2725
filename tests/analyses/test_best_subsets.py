import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from tests.support.needs import ROOT
from tests.support.reports import charts, column, words
from xlregress import InputError
from xlregress.analyses.regression.best_subsets import best_subsets
from xlregress.analyses.regression.regression import regression
from xlregress.declare.recipe import Recipe

ALL = "All possible regressions"


@pytest.fixture
def data():
    random = np.random.default_rng(1)
    frame = pd.DataFrame(random.normal(size=(40, 4)), columns=["Ads", "Price", "Rain", "Staff"])
    frame["Sales"] = 2 * frame.Ads - frame.Price + random.normal(size=40)
    return frame


def wide(rows, count):
    values = np.random.default_rng(2).normal(size=(rows, count + 1))
    return pd.DataFrame(values, columns=["Sales", *(f"Var{at}" for at in range(count))])


def test_the_table_is_megastats_with_the_best_model_first(data):
    report = best_subsets(data, y="Sales")
    table = report.table(ALL)
    assert list(table) == [
        "Model",
        "Nvar",
        *data.columns[:4],
        "s",
        "Adj R²",
        "R²",
        "Cp",
        "p-value",
        "BIC",
        "Pred R²",
    ]
    assert table.Model.tolist() == list(range(1, 16))
    assert table.BIC.is_monotonic_increasing
    fit = sm.OLS(data.Sales, sm.add_constant(data[["Ads", "Price"]])).fit()
    assert table.loc[0, ["Ads", "Price", "Adj R²"]].tolist() == pytest.approx(
        [*fit.pvalues[1:], fit.rsquared_adj], rel=1e-9, abs=0
    )
    assert "Best model for Sales (lowest BIC): Ads and Price" in words(report)
    assert "optimistic" in words(report)
    assert len(charts(report)) == 2


@pytest.mark.parametrize(
    ("criterion", "heading", "sign"),
    [("adj_r2", "Adj R²", -1), ("cp", "Cp", 1), ("pred_r2", "Pred R²", -1)],
)
def test_other_rankings(data, criterion, heading, sign):
    table = best_subsets(data, y="Sales", criterion=criterion).table(ALL)
    assert (sign * table[heading]).is_monotonic_increasing


def test_each_numbered_model_reruns_to_its_own_figures():
    path = ROOT / "workbooks" / "us_states.xlsx"
    report = best_subsets(path, y="Murder", x=["Poverty", "Urban", "ln(Violent)"])
    offered = Recipe.from_json(json.dumps(report.recipe)).offered
    for number, s in zip(column(report, ALL, "Model"), column(report, ALL, "s"), strict=True):
        rerun = regression(path, y="Murder", x=offered.predictors(number))
        assert rerun.figure("Std. Error") == pytest.approx(s)


def test_all_models_share_their_rows(data):
    gappy = data.assign(Rain=data.Rain.mask(data.index < 3))
    pd.testing.assert_frame_equal(
        best_subsets(gappy, y="Sales").table(ALL), best_subsets(data[3:], y="Sales").table(ALL)
    )


def test_dummies_are_separate_candidates(data):
    data["Region"] = ["East", "West", "West"] * 13 + ["North"]
    report = best_subsets(data, y="Sales", x=["Ads", "Region"])
    table = report.table(ALL)
    assert len(table) == 7
    assert table["Pred R²"].isna().sum() == 4
    assert "Each dummy of Region is a candidate by itself" in words(report)


def test_redundant_and_constant_candidates(data):
    report = best_subsets(
        data.assign(Gap=data.Ads + data.Price, Fee=3),
        y="Sales",
        x=["Ads", "Price", "Gap", "Fee"],
    )
    assert column(report, ALL, "Nvar") == [2, 2, 2, 1, 1, 1]
    assert "(lowest BIC): Ads and Price" in words(report)
    assert "Gap can be worked out exactly" in words(report)
    assert "in no model: Fee" in words(report)


def test_a_perfect_fit(data, tmp_path):
    report = best_subsets(data.assign(Sales=data.Ads + data.Rain), y="Sales")
    assert "(smallest perfect fit): Ads and Rain" in words(report)
    report.save(tmp_path / "perfect.xlsx")


def test_over_twelve_candidates_get_the_best_five_of_each_size():
    assert len(best_subsets(wide(40, 12), y="Sales").table(ALL)) == 4095
    assert len(best_subsets(wide(40, 13), y="Sales").table("The best 5 of each size")) == 61


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (wide(50, 31), "up to 30 .* Correlation.* Stepwise"),
        (wide(9, 8), "at least 10 complete rows, not 9"),
        (wide(9, 2).assign(Sales=1.5), "Sales is constant"),
    ],
)
def test_refusals(frame, message):
    with pytest.raises(InputError, match=message):
        best_subsets(frame, y="Sales")
