import json

import numpy as np
import pandas as pd
import pytest

from tests.support.needs import ROOT
from tests.support.oracles import all_printed, needs_r, run_r
from tests.support.reports import by_row, column, words
from xlregress import InputError, correlation
from xlregress import functions as fn
from xlregress.data.frames import range_from_python
from xlregress.declare.inputs.related import Correlated
from xlregress.report.blocks import ResultTable
from xlregress.report.tables import ShownTable

WIDE = ROOT / "workbooks" / "synthetic_50_by_170.xlsx"
A, B = [3, 5.5, 4, 9, 8.5, 12, 10, 2.5], [4, 1, 7, 2, 6, 3, 5, 9]
GAPS = {"a": A, "b": [None, *B[1:]], "c": [2, 6, None, 8, None, 13, 9, 4]}


def block(report, title):
    return next(b for b in report.blocks if isinstance(b, ResultTable) and b.title == title)


def shades(report):
    matrix = ShownTable.of(block(report, "Correlation matrix"), 100, "")
    return [[cell.shade for cell in c.cells(matrix.rows)] for c in matrix.columns[1:]]


def test_the_course_figures():
    report = correlation(ROOT / "workbooks" / "scores.xlsx")
    labels = ["r", "t", "p-value", "95% lower", "95% upper"]
    labels += ["critical r at .05", "critical r at .01"]
    assert [report.figure(label) for label in labels] == all_printed(
        "0.826944 6.239591 6.92538E-06 0.606288 0.929371 0.443763 0.561435"
    )
    assert "Passed over: Student (row numbers or ids)" in words(report)
    first, second = correlation(r=0.7, n=15), correlation(r=0.7151, n=10)
    found = [first.figure("t"), first.figure("critical t at .01"), second.figure("t")]
    assert found == all_printed("3.534 3.012 2.893")


@needs_r
@pytest.mark.parametrize("alternative", ["two-sided", "less", "greater"])
def test_pairs_with_gaps_agree_with_r(alternative):
    expected = run_r(
        """
        lapply(list(cbind(a, c), cbind(a, b), cbind(b, c)), function(pair) {
            test <- cor.test(pair[, 1], pair[, 2], alternative = side)
            n <- test$parameter + 2
            z <- (atanh(test$estimate) - atanh(0.4)) * sqrt(n - 3)
            p <- switch(side, less = pnorm(z), greater = pnorm(-z), 2 * pnorm(-abs(z)))
            t <- qt(switch(side, less = 0.1, greater = 0.9, 0.95), n - 2)
            limits <- cor.test(pair[, 1], pair[, 2], conf.level = 0.9)$conf.int
            as.numeric(c(test$estimate, n, test$statistic, test$p.value, limits, z, p,
                         t / sqrt(t^2 + n - 2)))
        })
        """,
        side=alternative.replace("-", "."),
        **GAPS,
    )
    options = {"rho0": 0.4, "alternative": alternative, "level": 90, "alpha": 0.1}
    report = correlation(GAPS, **options)
    table = report.table("Pairs, strongest first").set_index(["variable", "with"])
    assert list(table.r.abs()) == sorted(table.r.abs(), reverse=True)
    matrices = {stat: fn.CORR_MATRIX(pd.DataFrame(GAPS), stat, alternative) for stat in "rnp"}
    for (first, second), row in zip(["ac", "ab", "bc"], expected, strict=True):
        assert list(table.loc[first, second]) == pytest.approx(row[:-1], rel=1e-11)
        assert by_row(report, "Critical r", "at .10")[row[1]] == pytest.approx(row[-1])
        titles = ["Correlation matrix", "n for each pair", "p-values"]
        for title, stat, at in zip(titles, "rnp", [0, 1, 3], strict=True):
            assert by_row(report, title, first)[second] == pytest.approx(row[at])
            cell = matrices[stat][" abc".index(first)][" abc".index(second)]
            assert cell == pytest.approx(row[at])
        stated = correlation(r=row[0], n=row[1], **options)
        assert [stated.figure("z"), stated.figure("p-value of z")] == pytest.approx(row[6:8])


def test_each_r_is_shaded_for_its_own_n():
    x, y = [1.5, 2.5, 3.5, 4.5, 5.5], [2, 1, 4, 3, 5]  # r is 0.8
    data = {"x": x * 4, "few": y + [None] * 15, "some": y * 2 + [None] * 10}
    report = correlation(data)
    assert column(report, "Correlation matrix", "x") == pytest.approx([1, 0.8, 0.8])
    assert shades(report) == [[0, 0, 2], [0, 0, 2], [0, 0, 0]]
    assert set(column(correlation(data, complete_rows=True), "Pairs", "n")) == {5}


def test_one_y_is_ranked_against_170_columns():
    report = correlation(WIDE, y="Outcome")
    frame = pd.read_excel(WIDE, index_col=0)
    expected = frame.corr()["Outcome"].drop("Outcome").sort_values(key=abs, ascending=False)
    assert column(report, "Correlations with", "variable") == list(expected.index)
    assert column(report, "Correlations with", "r") == pytest.approx(list(expected))
    assert f"for {(expected.abs() > 0.278711).sum()} of the 169 variables" in words(report)
    assert "about 8.5 would be significant by chance" in words(report)


def test_a_wide_matrix_lists_the_strongest_and_splits_without_empty_rows():
    data = {f"v{at}": v for at, v in enumerate(np.random.default_rng(1).normal(size=(20, 9)))}
    report = correlation(data)
    assert len(column(report, "Pairs", "r")) == 25
    assert len(column(correlation(data, every_pair=True), "Pairs", "r")) == 190
    panels = ShownTable.of(block(report, "Correlation matrix"), 100, "").panels([1] * 21, 11)
    assert [panel.rows.tolist() for panel in panels] == [list(range(20)), list(range(10, 20))]


def test_terms_are_correlated():
    report = correlation(GAPS, y="ln(a)", columns=["b"])
    assert report.figure("r") == pytest.approx(np.corrcoef(np.log(A[1:]), B[1:])[0, 1])


def test_degenerate_pairs_are_explained_and_the_rest_stand(tmp_path):
    data = {
        "a": A,
        "b": B,
        "flat": [7] * 8,
        "double": [2 * a + 0.1 for a in A],
        "early": [1, 1, 1, 5, None, None, None, None],
        "part": [3, 4, 9, None, None, None, None, 2],
        "two": [None] * 5 + [5, 6, None],
    }
    report = correlation(data, columns=list(data), rho0=0.2)
    for phrase in [
        "has no correlation: flat.",
        "have fewer: a with two",
        "rows they share: early with part.",
        "no test or interval: a with double.",
    ]:
        assert phrase in words(report)
    assert by_row(report, "Correlation matrix", "a")["b"] == pytest.approx(np.corrcoef(A, B)[0, 1])
    assert "nan" not in words(report).lower().split()
    assert json.loads(report.json())
    report.save(tmp_path / "report.xlsx")
    assert "flat (constant or empty)" in words(correlation(data))
    assert "is perfect" in words(correlation(r=-1, n=9))
    assert "need at least 4 pairs" in words(correlation(r=0.5, n=3, rho0=0.2))


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (None, {"r": 0.5}, "both r and n"),
        (None, {"r": 1.5, "n": 9}, "at most 1"),
        ({"a": A, "k": [7] * 8}, {}, r"too few columns.*k \(constant"),
        ({"a": A, "k": [7] * 8}, {"columns": ["a", "k"]}, "constant in the rows used.*: k"),
        ({"a": A, "b": B, "k": [7] * 8}, {"y": "k"}, "constant in the rows used.*: k"),
        ({"a": A[:2], "b": B[:2]}, {}, "at least 3 complete pairs"),
        ({"a": A, "b": B}, {"columns": ["a", "a"]}, "two different"),
        ({"a": A, "t": list("uvuvuvuv")}, {"columns": ["a", "t"]}, "t holds text"),
        ({"a": A, "b": B, "c": [*B[:7], "1O2"]}, {}, "1O2"),
        ({f"v{at}": A for at in range(251)}, {}, "250 columns"),
    ],
)
def test_bad_input_is_explained(data, options, message):
    with pytest.raises(InputError, match=message):
        correlation(data, **options)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[a] for a in A], "from 2 to"),
        ([["a", "b"]], "header|No two|text"),
        ([[a, 7] for a in A], "No two columns"),
        ([*map(list, zip(A, B, strict=True)), [sum(A), sum(B)]], "sum or the mean"),
    ],
)
def test_corr_matrix_refuses(rows, message):
    with pytest.raises(InputError, match=message):
        fn.CORR_MATRIX(rows)


def test_numeric_columns_keep_their_own_gaps():
    table = correlation.table(range_from_python(GAPS), {})
    named, default = Correlated.read(table, ["c", "b", "a"]).source, Correlated.read(table).source
    assert (named.names, default.names) == (["c", "b", "a"], ["a", "b", "c"])
    np.testing.assert_equal(named.values.T, np.array([GAPS[name] for name in "cba"], dtype=float))


def test_a_row_with_no_values_is_not_counted_as_used():
    data = {name: [*values[:4], "NA", *values[4:]] for name, values in GAPS.items()}
    assert "8 rows used, 1 left out" in words(correlation(data))
