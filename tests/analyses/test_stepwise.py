import json

import numpy as np
import pandas as pd
import pytest

from tests.support.needs import ROOT
from tests.support.oracles import needs_r, run_r
from tests.support.reports import column, words
from xlregress import InputError
from xlregress.analyses.regression.stepwise import stepwise
from xlregress.declare.recipe import Recipe

WIDE = ROOT / "workbooks" / "synthetic_50_by_170.xlsx"
IN_R = """
    d <- as.data.frame(d); all <- setdiff(names(d), "Sales")
    kept <- if (method == "backward") all else character(); steps <- list()
    repeat {
      fit <- lm(reformulate(c("1", kept), "Sales"), d); move <- NULL
      if (method != "forward" && length(kept)) {
        tests <- drop1(fit, test = "F")[-1, ]; row <- tests[which.max(tests[[6]]), ]
        if (row[[6]] > alpha) { move <- "Remove"; kept <- setdiff(kept, rownames(row)) }
      }
      if (is.null(move) && method != "backward" && length(kept) < length(all)) {
        tests <- add1(fit, reformulate(all), test = "F")[-1, ]
        row <- tests[which.min(tests[[6]]), ]
        if (row[[6]] <= alpha) { move <- "Add"; kept <- c(kept, rownames(row)) }
      }
      if (is.null(move) || length(kept) > most) break
      after <- lm(reformulate(c("1", kept), "Sales"), d)
      step <- list(paste(move, rownames(row)), row[[1]], row[[5]], row[[6]], BIC(after))
      steps <- c(steps, list(step))
    }
    steps
"""


@pytest.fixture
def data():
    """Proxy enters first, and is no longer needed once Ads and Price are in."""
    random = np.random.default_rng(4)
    frame = pd.DataFrame(random.normal(size=(60, 3)), columns=["Ads", "Price", "Rain"])
    frame["Proxy"] = frame.Ads - frame.Price + random.normal(0, 0.6, 60)
    frame["Year"] = np.arange(1960.0, 2020)
    frame["Revenue"] = random.normal(139e6, 2e7, 60).round()
    frame["Region"] = random.choice(["East", "North", "South", "West"], 60)
    frame["Shift"] = random.choice(["Day", "Evening", "Night"], 60)
    frame["Sales"] = (
        2 * (frame.Ads - frame.Price)
        + 1.5 * (frame.Region == "West")
        + frame.Year / 40
        + random.normal(0, 0.7, 60)
    )
    return frame


def run(frame, **options):
    return stepwise(frame, y="Sales", x=[name for name in frame if name != "Sales"], **options)


def final(report):
    offered = Recipe.from_json(json.dumps(report.recipe)).offered
    return set(offered.predictors(offered.default))


def assert_steps_match_r(frame, method, most=20):
    table = run(frame, method=method, most=most).table("Steps").dropna(subset="df")
    expected = run_r(IN_R, d=frame.to_dict("list"), method=method, alpha=0.05, most=most)
    assert table.step.tolist() == [step[0] for step in expected]
    figures = table[["df", "F", "p-value", "BIC"]].to_numpy(float)
    np.testing.assert_allclose(figures, [step[1:] for step in expected], rtol=1e-7)


@needs_r
@pytest.mark.parametrize("method", ["forward", "backward", "both"])
def test_steps_are_those_of_add1_and_drop1(data, method):
    assert_steps_match_r(data, method)


@needs_r
def test_more_candidates_than_rows():
    values = np.random.default_rng(1).normal(size=(50, 169))
    frame = pd.DataFrame(values, columns=[f"Var{at}" for at in range(169)])
    assert_steps_match_r(frame.assign(Sales=values[:, :40].sum(axis=1)), "forward")


def test_both_removes_what_forward_keeps(data):
    both = run(data)
    assert "Remove Proxy" in column(both, "Steps", "step")
    assert (
        final(both)
        == final(run(data, method="forward")) - {"Proxy"}
        == {"Ads", "Price", "Region", "Shift", "Year"}
    )
    assert both.figure("k") == 8
    assert "Proxy" in final(run(data, alpha_to_remove=0.999))


@pytest.mark.parametrize("method", ["forward", "backward", "both"])
def test_awkward_candidates(data, method):
    plain = run(data, method=method)
    awkward = data.assign(Copy=100 - data.Ads, Fee=0.1, Area=data.Region)
    assert final(run(awkward, method=method)) == final(plain)
    assert len(final(run(data, method=method, most=2))) == 2


@pytest.mark.parametrize("method", ["backward", "both"])
def test_a_perfect_fit_keeps_only_what_it_needs(data, method):
    report = run(data.assign(Sales=data.Ads - data.Price), method=method)
    assert final(report) == {"Ads", "Price"}
    assert "gives Sales exactly" in words(report)


def test_too_many_candidates_for_the_rows_stop_at_a_tenth_of_the_rows():
    report = stepwise(WIDE, y="Outcome")
    assert report.figure("k") == 5
    assert "stopped at the limit of 5 predictors" in words(report)


def test_a_loose_alpha_stops_with_one_df_left():
    report = stepwise(WIDE, y="Outcome", method="forward", alpha=0.9, most=100)
    assert report.figure("k") == 48
    assert column(report, "Steps", "R²")[-1] == pytest.approx(report.figure("R²"))
    assert "by chance alone" in words(report)


@pytest.mark.parametrize("method", ["forward", "backward"])
def test_nothing_selected(data, method, tmp_path):
    report = run(data[["Rain", "Sales"]], method=method, alpha=0.001)
    assert "No predictor of Sales was selected" in words(report)
    assert column(report, "Left out", "predictor") == ["Rain"]
    report.save(tmp_path / "none.xlsx")


def test_refusals(data):
    with pytest.raises(InputError, match="at least 171 complete rows, not 50"):
        stepwise(WIDE, y="Outcome", method="backward")
    with pytest.raises(InputError, match="must be at least alpha"):
        run(data, alpha_to_remove=0.01)
