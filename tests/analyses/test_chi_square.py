import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.contingency_tables import Table2x2

from tests.support.oracles import all_printed, needs_r, printed, run_r
from tests.support.reports import by_row, column, words
from xlregress import InputError
from xlregress.analyses.chi_square.contingency import contingency
from xlregress.analyses.chi_square.crosstab import crosstab
from xlregress.analyses.chi_square.goodness_of_fit import goodness_of_fit

STOP_SIGNS = Path(__file__).parents[2] / "workbooks" / "data" / "stop_signs.csv"


def line(report, figure):
    """One kind of figure for every cell, with the totals."""
    table = report.table("Counts")
    return table[table["figure"] == figure].iloc[:, 2:].to_numpy(float)


def case(shared_data, name):
    cases = json.loads((shared_data / "megastat_cases.json").read_text())
    [found] = [c for c in (cases["cases"] if isinstance(cases, dict) else cases) if c["id"] == name]
    return found["input"], found["printed"]


def assert_printed(report, shown):
    found = [report.figure(label) for label in ("χ²", "df", "p-value")]
    assert found == all_printed([shown["chi_square"], shown["df"], shown["p"]])


def test_stop_signs():
    report = contingency(STOP_SIGNS)
    assert_printed(report, {"chi_square": "12.431216", "df": "4", "p": ".014417"})
    assert report.figure("Critical value") == printed("9.488")
    assert "Complete stop, Pickup: 14 observed, against 25.1" in words(report)


def test_choosing_every_column_changes_nothing():
    report = contingency(STOP_SIGNS, columns=list("ABCD"))
    assert report.figure("χ²") == printed("12.431216")


def test_megastat_table(shared_data):
    given, shown = case(shared_data, "chisq_contingency_3x3")
    report = contingency(pd.DataFrame(given["observed"], given["rows"], given["columns"]))
    assert_printed(report, shown)
    for figure, key in {
        "Expected": "expected",
        "O − E": "o_minus_e",
        "(O − E)² / E": "contribution",
    }.items():
        assert line(report, figure)[:3, :3].tolist() == [all_printed(row) for row in shown[key]]
    parts = line(report, "(O − E)² / E")
    assert parts[:3, 3].tolist() == all_printed(shown["row_contribution"])
    assert parts[3, :3].tolist() == all_printed(shown["column_contribution"])
    assert all(text in words(report) for text in ("8.63", "-5.63", "7.13", "10-59"))


def test_megastat_die(shared_data):
    given, shown = case(shared_data, "gof_die_120")
    for report in (goodness_of_fit(given), goodness_of_fit(counts=[given["observed"]])):
        assert_printed(report, shown)
        assert column(report, "Counts", "O − E")[:-1] == all_printed(shown["o_minus_e"])
        assert column(report, "Counts", "(O − E)²")[:-1] == all_printed(shown["contribution"])


@needs_r
def test_tables_against_r():
    random = np.random.default_rng(6)
    tables = [random.integers(1, 60, shape) for shape in [(2, 2), (2, 5), (4, 3)]]
    tables += [np.array([[900, 3], [5, 700]]), np.array([[10, 10], [10, 11]])]
    answers = run_r(
        """lapply(tables, function(x) suppressWarnings({
            t <- chisq.test(x, correct = FALSE); y <- chisq.test(x); s <- unname(t$statistic)
            list(figures = c(s, t$p.value, sqrt(s / sum(x)), sqrt(s / (s + sum(x))),
                             sqrt(s / sum(x) / (min(dim(x)) - 1))),
                 small = if (length(x) == 4) c(y$statistic, y$p.value, fisher.test(x)$p.value),
                 expected = t$expected, residuals = t$stdres, parts = t$residuals^2 / s,
                 row = prop.table(x, 1), column = prop.table(x, 2), total = prop.table(x))}))""",
        tables=tables,
    )
    every = {f"{kind}_percents": True for kind in ("row", "column", "total", "chi_square")}
    for table, r in zip(tables, answers, strict=True):
        report = contingency(table, **every)
        labels = ["χ²", "p-value", "Phi", "Contingency coefficient", "Cramér's V"]
        np.testing.assert_allclose([report.figure(label) for label in labels], r["figures"], 1e-9)
        np.testing.assert_allclose(line(report, "Expected")[:-1, :-1], r["expected"])
        np.testing.assert_allclose(report.table("Adjusted residuals").iloc[:, 1:], r["residuals"])
        for name, key in {
            "row": "row",
            "column": "column",
            "total": "total",
            "chi-square": "parts",
        }.items():
            np.testing.assert_allclose(line(report, f"% of {name}")[:-1, :-1] / 100, r[key])
        if table.size == 4:
            labels = ["χ² with Yates' correction", "p with Yates' correction", "Fisher's exact p"]
            found = [report.figure(label) for label in labels]
            np.testing.assert_allclose(found, r["small"], 1e-8, 1e-20 * (r["small"][0] < 1e-9))


def test_ratios_against_statsmodels():
    counts = np.array([[189, 10845], [104, 10933]])
    report = contingency(pd.DataFrame(counts, ["Placebo", "Aspirin"], ["Ill", "Well"]), level=0.9)
    for outcome, peer in {"Ill": Table2x2(counts), "Well": Table2x2(counts[:, ::-1])}.items():
        for measure, wanted in {
            "Odds ratio": [peer.oddsratio, *peer.oddsratio_confint(0.1)],
            "Relative risk": [peer.riskratio, *peer.riskratio_confint(0.1)],
        }.items():
            columns = (by_row(report, "Odds", at) for at in ("estimate", "90% lower", "90% upper"))
            assert [found[f"{measure} of {outcome}"] for found in columns] == pytest.approx(wanted)


@needs_r
def test_fit_against_r():
    peas = [315, 108, 101, 32]
    r = run_r(
        """t <- chisq.test(x, p = c(9, 3, 3, 1) / 16)
        list(test = c(t$statistic, t$p.value), residuals = t$stdres,
             fewer = pchisq(unname(t$statistic), 2, lower.tail = FALSE))""",
        x=peas,
    )
    for scale in (1, 1 / 16, 100 / 16, 556 / 16):
        report = goodness_of_fit({"Seen": peas, "Expected": np.array([9, 3, 3, 1]) * scale})
        assert [report.figure("χ²"), report.figure("p-value")] == pytest.approx(r["test"])
        assert column(report, "Counts", "adjusted")[:-1] == pytest.approx(r["residuals"])
        assert ("were scaled" in words(report)) == (scale == 1)
    report = goodness_of_fit(counts=[peas], shares="9/16, 3/16, 3/16, 1/16", estimated=1)
    assert report.figure("p-value") == pytest.approx(r["fewer"])


def test_crosstab_counts_as_pandas_does():
    random = np.random.default_rng(1)
    data = pd.DataFrame(
        {"Size": random.choice([10, 2, 1], 90), "Pet": random.choice(["dog", "cat"], 90)}
    )
    wanted = pd.crosstab(data.Size, data.Pet).to_numpy().tolist()
    messy = data.assign(
        Pet=[pet.upper() + " " if at % 7 == 6 else pet for at, pet in enumerate(data.Pet)]
    )
    messy.loc[90] = [2, None]
    report = crosstab(messy)
    assert line(report, "Observed")[:-1, :-1].tolist() == wanted
    assert "Pet is missing: row 91" in words(report)
    stacked = data.value_counts().reset_index()
    report = crosstab(stacked, frequency="count")
    assert line(report, "Observed")[:-1, :-1].tolist() == wanted
    unnamed = crosstab(stacked, columns=["Size", "Pet"])
    assert line(unnamed, "Observed")[:-1, :-1].tolist() == wanted


def test_small_expected_counts_are_pointed_out():
    small = words(contingency(counts="3, 1\n0, 4"))  # chi-square has p = .0285, and Fisher 1/7
    assert "rely on Fisher's exact test, which does not reject H₀ (p = .1429)" in small
    assert "only rough" in words(contingency(counts="3, 1, 2\n0, 4, 2"))
    assert "rely on" not in words(contingency(counts="5, 5\n5, 5"))


@pytest.mark.parametrize(
    ("run", "message"),
    [
        (
            lambda: contingency([["", "A", "B"], ["x", 0, 0], ["y", 3, 4]]),
            'Every count for "x" is 0',
        ),
        (
            lambda: contingency([["", "A", "B"], ["x", 5, None], ["y", 3, 4]]),
            "no count in row 2 of B",
        ),
        (lambda: contingency([[0.2, 0.8], [0.5, 0.5]]), "0.2 in .* is not a count"),
        (lambda: contingency([[-2, 8], [5, 5]]), "-2 in .* is not a count"),
        (lambda: contingency({"A": [12, "1O", 7], "B": [3, 9, 4], "C": [5, 5, 9]}), '"1O" in'),
        (lambda: contingency(counts="4, 5, 6"), "use Goodness of Fit"),
        (lambda: contingency(counts="4, 5, 6\n7, 8"), "no count"),
        (lambda: contingency({"A": list("xyxy"), "B": list("uuvv")}), "use Crosstab"),
        (lambda: contingency(np.ones((300, 2))), "at most 200"),
        (lambda: crosstab(STOP_SIGNS), "use Contingency Table"),
        (lambda: crosstab({"A": list("xxxx"), "B": list("uuvv")}), "A needs at least 2"),
        (lambda: goodness_of_fit(counts="4, 5", shares="1, 0"), "must be more than 0"),
        (lambda: goodness_of_fit(counts="4, 5", shares=".5, .4"), "add up to 0.9"),
        (lambda: goodness_of_fit(counts="4, 5", shares="1, 2, 3"), "2 observed counts but 3"),
        (lambda: goodness_of_fit(counts="4, 5", estimated=1), "at least 3 categories"),
        (lambda: goodness_of_fit({"Roll": [1, 2, 2, 5] * 9}), "Count the values"),
        (lambda: goodness_of_fit(counts="0, 0"), "Every observed count is 0"),
    ],
)
def test_refusals(run, message):
    with pytest.raises(InputError, match=message):
        run()


def test_a_row_that_is_counted_is_not_also_said_to_be_left_out():
    rows = [["Build", "M", "F"], ["Slim", 20, 30], ["Heavy", 12, 9], ["Average", 15, 22]]
    assert "Left out" not in words(contingency(rows))
    text = words(contingency([*rows, ["Total", 47, 61]]))
    assert text.count("Left out") == 1
    assert "summaries: row 5." in text


def test_sample_sizes_are_not_taken_for_a_category():
    counts = [["Men", 20, 50], ["Women", 35, 60]]
    with pytest.raises(InputError, match="n looks like the sample sizes"):
        contingency([["Sex", "Bought", "n"], *counts])
    assert line(contingency([["Sex", "Y", "N"], *counts]), "Observed")[0, 1] == 50


def test_a_typed_thousands_separator_does_not_split_a_count():
    with pytest.raises(InputError, match="1,200 could be one number or several"):
        contingency(counts="1,200, 300\n2,100, 500")
    assert line(contingency(counts="100,200\n300,400"), "Observed")[0, 1] == 200
