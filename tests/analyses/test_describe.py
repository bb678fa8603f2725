import json

import numpy as np
import pytest

from tests.support.oracles import all_printed, correct_digits, needs_r, run_r
from tests.support.reports import by_row, charts, column, words
from xlregress import InputError
from xlregress.analyses.describe.describe import describe
from xlregress.analyses.distribution_charts import box_plot, dot_plot
from xlregress.functions import DESCRIBE, NORMALITY_TEST, OUTLIER_FLAGS, OUTLIERS
from xlregress.report.blocks import Summary

EVERYTHING = dict.fromkeys(
    ["dot_plot", "stem_and_leaf", "probability_plot", "empirical_rule", "normality"], True
)
SKEWED = np.random.default_rng(4).lognormal(3, 0.9, 83).round(1).tolist()


def figures(report):
    summaries = [block for block in report.blocks if isinstance(block, Summary)]
    return {f.label: f.value for block in summaries for stack in block.stacks for f in stack}


def stems(values):
    report = describe({"x": values}, stem_and_leaf=True)
    parts = (column(report, "Stem and leaf", heading) for heading in ("stem", "leaves"))
    return [f"{stem:>2} {leaves}" for stem, leaves in zip(*parts, strict=True)]


@needs_r
def test_every_figure_agrees_with_r():
    expected = run_r(
        """n <- length(x); d <- x - mean(x); m <- function(k) mean(d^k); q <- unname(quantile(x))
        ci <- t.test(x, conf.level = 0.9)$conf.int; i <- IQR(x); w <- shapiro.test(x)
        beyond <- function(k) sum(x < q[2] - k * i | x > q[4] + k * i)
        fit <- chisq.test(tabulate(1 + floor(7 * pnorm(x, mean(x), sd(x))), 7))$statistic[[1]]
        list(describe = list(n = n, mean = mean(x), sd = sd(x), variance = var(x),
          se = sd(x) / sqrt(n), lower = ci[1], upper = ci[2], min = q[1], q1 = q[2],
          median = q[3], q3 = q[4], max = q[5], range = q[5] - q[1], iqr = i,
          mode = x[which.max(ave(x, x, FUN = length))],
          skewness = m(3) / m(2)^1.5 * sqrt(n * (n - 1)) / (n - 2),
          kurtosis = ((n + 1) * (m(4) / m(2)^2 - 3) + 6) * (n - 1) / (n - 2) / (n - 3),
          cv = sd(x) / mean(x), sum = sum(x), sumsq = sum(x^2), ssx = sum(d^2),
          pop_sd = sqrt(m(2)), pop_variance = m(2), within_1 = mean(abs(d) <= sd(x)),
          within_2 = mean(abs(d) <= 2 * sd(x)), within_3 = mean(abs(d) <= 3 * sd(x))),
        outliers = list(count = beyond(1.5), mild = beyond(1.5) - beyond(3), extreme = beyond(3),
          lower_outer = q[2] - 3 * i, lower_inner = q[2] - 1.5 * i,
          upper_inner = q[4] + 1.5 * i, upper_outer = q[4] + 3 * i),
        statistics = c(w$statistic[[1]], fit), p = c(w$p.value, pchisq(fit, 4, lower.tail = FALSE)),
        jb = n / 6 * (m(3)^2 / m(2)^3 + (m(4) / m(2)^2 - 3)^2 / 4))""",
        x=SKEWED,
    )
    assert dict(DESCRIBE(SKEWED, None, 0.9)) == pytest.approx(expected["describe"], rel=1e-11)
    assert dict(OUTLIERS(SKEWED)) == pytest.approx(expected["outliers"])
    report = describe({"x": SKEWED}, normality=True)
    assert column(report, "Tests", "statistic") == pytest.approx(expected["statistics"])
    assert column(report, "Tests", "p-value") == pytest.approx(expected["p"], rel=1e-4, abs=0)
    found = [NORMALITY_TEST(SKEWED, "p", method) for method in (None, "chi-square")]
    assert found == pytest.approx(expected["p"], rel=1e-4, abs=0)
    assert NORMALITY_TEST(SKEWED, "statistic", "jarque-bera") == pytest.approx(expected["jb"])


def test_nist_summary_sets(shared_data):
    every = json.loads((shared_data / "nist_strd.json").read_text()).values()
    sets = [case for case in every if case["kind"] == "univariate"]
    assert len(sets) == 9
    for case in sets:
        found = figures(describe({"y": [float(value) for value in case["data"]["y"]]}))
        for stat, label in (("mean", "mean"), ("sd", "sample std. dev.")):
            digits = correct_digits(found[label], case["certified"][stat])
            assert digits >= case["best_digits"][stat] - 1


def test_the_toolpak_workbook(shared_data):
    found = figures(describe(shared_data / "workbooks" / "tp_descriptive.xlsx"))
    labels = "mean|std. error|median|mode|sample variance|kurtosis|skewness|range|sum|count"
    assert [found[label] for label in labels.split("|")] == all_printed(
        "81.2142857143 4.04531824286 85 93 229.104395604 -1.4260535063 -0.402108003879 42 1137 14"
    )


@pytest.mark.parametrize(
    ("last", "expected"), [(12, "20.0 0.447 11.553 0"), (120, "2676.8 -36.641 91.841 1")]
)
def test_one_bad_value(last, expected):
    found = figures(describe({"x": [1, 3, 5, 9, last]}))
    labels = ["sample variance", "95% lower", "95% upper", "high extreme"]
    assert [found[label] for label in labels] == all_printed(expected)


def test_outliers_are_named_in_the_table_and_the_box_plot():
    report = describe({"Shop": list("ABCDEFGHI"), "x": [10, 2, 11, 12, 13, 14, 12, 40, 9]})
    assert column(report, "Outliers", "Shop") == ["B", "H"]
    assert column(report, "Outliers", "outlier") == ["low, mild", "high, extreme"]
    box, mild, extreme = charts(report)["Box plot of x"].series[:3]
    assert sorted(set(box.y)) == [9, 10, 12, 13, 14]
    assert (mild.labels, extreme.labels) == (["B"], ["H"])


def test_a_value_on_a_fence_is_inside_it():
    for shift in range(200):
        values = [round(shift / 10 + value, 1) for value in (0.4, 0.0, 0.9, 0.3, 0.5, 0.2, 0.1)]
        assert OUTLIER_FLAGS(values) == [[""]] * 7
    assert OUTLIER_FLAGS([0.4, 0.0, 0.91, 0.3, 0.5, 0.2, 0.1])[2] == ["high, mild"]


def test_several_columns_split_by_group():
    data = {"g": [*"abab", None], "x": [4, 8, 6, None, 50], "y": [7, 2, 1, 6, 50]}
    means = by_row(describe(data, group="g"), "Mean", "mean")
    assert means == {"x: a": 5, "x: b": 8, "y: a": 4, "y: b": 4}


def test_columns_in_different_units_get_their_own_box_plots():
    report = describe({"Revenue": [9e6, 2e6, 5e6], "ROI": [0.03, 0.01, 0.07]})
    assert list(charts(report)) == ["Box plot of Revenue", "Box plot of ROI"]


def test_stems():
    assert stems([58, 100, 61, 69, 93, 59.9, 82]) == [
        " 5 | 8 9", " 6 | 1 9", " 7 |", " 8 | 2", " 9 | 3", "10 | 0",
    ]  # fmt: skip
    assert stems([0.29, -0.03, -0.12, 0.0, 0.07, 0.1]) == [
        "-1 | 2", "-0 | 3", " 0 | 0 7", " 1 | 0", " 2 | 9",
    ]  # fmt: skip


def test_a_dot_plot_has_a_dot_for_each_value():
    [dots] = dot_plot(["x"], [np.array([3.0, 7, 3, 3, 50])]).series
    assert dots.x == pytest.approx([3, 3, 3, 7, 50])
    assert dots.y[0] == dots.y[3] < dots.y[1] < dots.y[2]


def test_many_boxes_lie_on_their_sides_beside_their_names():
    chart = box_plot(list("abcdefg"), [np.arange(5.0) + 10 * at for at in range(7)])
    assert chart.y_names[round(chart.series[0].y.mean()) - 1] == "a"
    assert chart.series[0].x.max() == 4


@pytest.mark.parametrize(
    "values",
    [
        [7],
        [4, 9],
        [0] * 12,
        [0.3] * 11 + [0.1 + 0.2],
        [5] * 11 + [6],
        [value * 1e60 for value in SKEWED],
        [value * 1e-60 for value in SKEWED],
        [value + 1e13 for value in SKEWED],
    ],
)
def test_degenerate_samples(values, tmp_path):
    report = describe({"x": values}, **EVERYTHING)
    report.save(tmp_path / "report.xlsx")
    assert figures(report)["count"] == len(values)
    assert not {"nan", "inf"} & set(words(report).lower().split())


def test_undefined_figures_are_errors_in_a_cell():
    assert DESCRIBE([0.1, 0.2, -0.3], "mean") == 0
    with pytest.raises(InputError):
        DESCRIBE([0.1, 0.2, -0.3], "cv")
    with pytest.raises(InputError, match="not all equal"):
        NORMALITY_TEST([4, 4, 4, 4])


def test_in_a_crowd_of_outliers_only_the_farthest_are_named():
    values = np.r_[np.linspace(0, 1, 1000), np.linspace(5, 15, 100), 20]
    chart = box_plot(["A"], [values], labels=[{at: f"row {at}" for at in range(1000, 1101)}])
    assert [text for own in chart.series for text in own.labels if text] == ["row 1099", "row 1100"]
