import math

import numpy as np
import pytest

from tests.support.oracles import all_printed, needs_r, run_r
from tests.support.reports import by_row, words
from xlregress import InputError, interval_mean, one_mean, one_variance, two_means, two_variances
from xlregress import functions as fn

A = [12.1, 9.8, 14.0, 11.2, 10.5, 17.9, 13.3]
B = [10.9, 9.9, 8.0, 12.2, 9.1]
SIDE_BY_SIDE = {"A": A, "B": [B[0], None, *B[1:], None]}
STACKED = {"Shop": ["A"] * 7 + ["B"] * 5, "Sales": A + B}
SIDES = ["two-sided", "less", "greater"]


def figures(report, *labels):
    return [report.figure(label) for label in labels]


def summary_of(values, suffix=""):
    stated = {"mean": np.mean(values), "sd": np.std(values, ddof=1), "n": len(values)}
    return {name + suffix: float(value) for name, value in stated.items()}


def version(report, name):
    headings = ["statistic", "df", "p-value", "90% lower", "90% upper"]
    return [by_row(report, "Tests compared", heading)[name] for heading in headings]


@pytest.fixture(scope="module")
def r():
    return run_r(
        """
        sapply(c("two-sided", "less", "greater"), simplify = FALSE, function(name) {
          side <- sub("-", ".", name)
          all <- function(test, ...) as.numeric(c(
            test(..., alternative = side)[c("statistic", "parameter", "p.value")],
            test(..., conf.level = 0.9)$conf.int, recursive = TRUE))
          tail <- function(below) switch(name, less = below, greater = 1 - below,
                                         2 * min(below, 1 - below))
          welch <- all(t.test, a, b, mu = 1); df <- floor(welch[2]); gap <- mean(a) - mean(b)
          se <- sqrt(4 / 7 + 9 / 5); chi <- 6 * var(a) / 4
          far <- c(abs(a - median(a)), abs(b - median(b)))
          list(one = all(t.test, a, mu = 11), welch = welch,
            pooled = all(t.test, a, b, mu = 1, var.equal = TRUE),
            whole = c(welch[1], df, tail(pt(welch[1], df)),
                      gap + qt(c(.05, .95), df) * t.test(a, b)$stderr),
            z = c((gap - 1) / se, tail(pnorm(gap, 1, se)), qnorm(c(.05, .95), gap, se)),
            logs = all(t.test, log(a), log(b), mu = log(1.1)), f = all(var.test, a, b),
            f2 = all(var.test, a, b, ratio = 2),
            chi = c(chi, 6, tail(pchisq(chi, 6)), 6 * var(a) / qchisq(c(.95, .05), 6)),
            d = (gap - 1) / sigma(lm(c(a, b) ~ rep(0:1, c(7, 5)))),
            levene = as.numeric(anova(lm(far ~ rep(0:1, c(7, 5))))[1, 4:5]))
        })
        """,
        a=A,
        b=B,
    )


def spilled(table, *names):
    return [dict(table)[name] for name in (*names, "p", "lower", "upper")]


@needs_r
@pytest.mark.parametrize("side", SIDES)
def test_one_sample_agrees_with_r(r, side):
    one, chi = pytest.approx(r[side]["one"]), pytest.approx(r[side]["chi"])
    rest, options = ["df", "p-value", "90% lower", "90% upper"], {"alternative": side, "level": 90}
    for data, stated in [({"A": A}, {}), (None, summary_of(A))]:
        assert figures(one_mean(data, hypothesized=11, **stated, **options), "t", *rest) == one
        ends = figures(interval_mean(data, level=90, **stated), *rest[2:])
        assert ends == pytest.approx(r[side]["one"][3:])
    for data, given in [
        ({"A": A}, {"hypothesized": 4}),
        (None, {"sigma": 2, "variance": float(np.var(A, ddof=1)), "n": 7}),
    ]:
        assert figures(one_variance(data, **given, **options), "χ²", *rest) == chi
    assert spilled(fn.MEAN_TEST(["A", *A], 11, **options), "t", "df") == one
    assert spilled(fn.MEAN_TEST_SUMMARY(*summary_of(A).values(), 11, **options), "t", "df") == one
    assert spilled(fn.VARIANCE_TEST(A, 4, **options), "chisq", "df") == chi
    assert fn.MEAN_CI(A, 90)[0] == pytest.approx(r[side]["one"][3:])


@needs_r
@pytest.mark.parametrize("side", SIDES)
def test_two_means_agree_with_r(r, side):
    right = {name: pytest.approx(value) for name, value in r[side].items()}
    options = {"alternative": side, "level": 90, "difference": 1}
    summary = summary_of(A, "1") | summary_of(B, "2")
    ends = ["p-value", "90% lower", "90% upper"]
    for data, stated in [(SIDE_BY_SIDE, {}), (STACKED, {}), (None, summary)]:
        report = two_means(data, **stated, **options)
        assert figures(report, "t", "df", *ends) == right["welch"]
        assert version(report, "Pooled t") == right["pooled"]
        assert version(report, "Welch t, whole df") == right["whole"]
        assert report.figure("Cohen's d") == right["d"]
        assert report.figure("p-value of F") == pytest.approx(r["two-sided"]["f"][3])
        known = two_means(data, sigma1=2, sigma2=3, **stated, **options)
        assert figures(known, "z", *ends) == right["z"]
    for method, name in [("welch", "welch"), ("pooled", "pooled"), ("whole_df", "whole")]:
        table = fn.TWO_MEANS_TEST(A, SIDE_BY_SIDE["B"], method=method, **options)
        assert spilled(table, "t", "df") == right[name]
    table = fn.TWO_MEANS_TEST_SUMMARY(sum(A) / 7, 2, 7, sum(B) / 5, 3, 5, method="z", **options)
    assert spilled(table, "z") == right["z"]
    logs = two_means(STACKED, log=True, ratio=1.1, alternative=side, level=90)
    ratios = figures(logs, "Ratio 90% lower", "Ratio 90% upper")
    assert [*figures(logs, "t", "df", "p-value"), *np.log(ratios)] == right["logs"]


@needs_r
@pytest.mark.parametrize("side", SIDES)
def test_two_variances_agree_with_r(r, side):
    labels = ["F", "df1", "df2", "p-value", "90% lower", "90% upper"]
    options = {"alternative": side, "level": 90}
    report = two_variances(STACKED, **options)
    assert figures(report, *labels) == pytest.approx(r[side]["f"])
    assert figures(report, "Levene's F", "Levene's p-value") == pytest.approx(r[side]["levene"])
    stated = {"sd1": summary_of(A)["sd"], "n1": 7, "variance2": float(np.var(B, ddof=1)), "n2": 5}
    report = two_variances(ratio=2, **stated, **options)
    assert figures(report, *labels) == pytest.approx(r[side]["f2"])
    table = fn.TWO_VARIANCES_TEST(A, B, **options)
    assert spilled(table, "f", "df1", "df2") == pytest.approx(r[side]["f"])


def test_z_intervals_and_the_finite_population_correction():
    # 1.959964 × 10 / √25, and that times √(75 / 99)
    assert [interval_mean(mean=50, n=25, sigma=10).figure("Margin of error")] == all_printed(
        "3.91993"
    )
    corrected = interval_mean(mean=50, sd=10, n=25, z=True, population=100)
    assert figures(corrected, "95% lower", "95% upper") == all_printed("46.5881 53.4119")


def test_equal_groups_lose_no_degree_of_freedom_to_rounding():
    for n in range(2, 120):
        assert fn.TWO_MEANS_TEST_SUMMARY(1, 0.7, n, 2, 0.7, n, "df", None, "whole_df") == 2 * n - 2


@pytest.mark.parametrize("scale", [1e-60, 3.7, 1e60])
def test_units_and_order_change_nothing_but_the_sign(scale):
    a, b = np.random.default_rng(6).normal(5, [[1], [3]], (2, 9))
    plain, swapped = two_means({"a": a, "b": b}), two_means({"b": b * scale, "a": a * scale})
    t, df, f = figures(plain, "t", "df", "F")
    assert figures(swapped, "t", "df", "F") == pytest.approx([-t, df, 1 / f])


def test_two_of_several_groups_can_be_named():
    data = {"Shop": STACKED["Shop"] + ["C"] * 2, "Sales": [*A, *B, 1.5, 2.5]}
    report = two_means(data, first="b", second="A")
    assert report.figure("t") == pytest.approx(-two_means(STACKED).figure("t"))
    assert "Not compared: C" in words(report)
    assert two_means(STACKED, first="B").figure("t") == report.figure("t")
    with pytest.raises(InputError, match="Name the first and the second group"):
        two_means(data)


def test_each_group_gets_its_own_test():
    text = words(one_mean(STACKED, hypothesized=10))
    assert "mean of Sales for A = 10" in text
    assert "mean of Sales for B = 10" in text


def test_one_constant_group_still_has_a_welch_test():
    report = two_means({"A": A, "B": [3.5] * 7})
    assert figures(report, "t", "df") == pytest.approx(
        figures(one_mean({"A": A}, hypothesized=3.5), "t", "df")
    )


def test_a_tiny_p_value_is_not_zero():
    p_value = one_mean(mean=20, sigma=1, n=1, hypothesized=0).figure("p-value")
    assert p_value == pytest.approx(math.erfc(20 / 2**0.5), rel=1e-9, abs=0)


def test_skew_is_doubted_only_in_a_small_sample():
    values = np.random.default_rng(1).exponential(size=2000)
    for sample, met in [(values, "yes"), ([1, 3, 5, 9, 120], "doubtful"), (B, "yes")]:
        assert [*by_row(interval_mean({"x": sample}), "Conditions", "met").values()] == [met]


@pytest.mark.parametrize(
    ("analysis", "data", "options", "message"),
    [
        (interval_mean, {"x": [0.1 + 0.2, 0.3, 0.3]}, {}, "no variation within x"),
        (interval_mean, {"x": [4.5]}, {}, "only 1 value"),
        (interval_mean, None, {"mean": 3, "n": 9}, "Give the standard deviation"),
        (interval_mean, None, {"sd": 3, "n": 9}, "Mean is needed"),
        (interval_mean, {"x": A}, {"population": 5}, "cannot come from"),
        (two_means, {"a": [2.5] * 3, "b": [3.5] * 3}, {}, "no variation within a or b"),
        (two_means, {"a": A}, {}, "Two samples are needed, not 1"),
        (two_means, {"Smoker": [0, 1, 0, 1, 1], "b": [4, 1, 7, 3, 9]}, {}, "group codes"),
        (two_means, {"a": [4, 0, 7.5], "b": B[:3]}, {"log": True}, "a is zero or less in row"),
        (two_means, STACKED, {"log": True, "difference": 2}, "ratio, not a difference"),
        (two_means, STACKED, {"ratio": 2}, "needs the log scale"),
        (two_means, STACKED, {"sigma1": 2}, "both sigmas"),
        (two_means, STACKED, {"first": "Z"}, 'no group "Z"'),
        (one_variance, {"x": A}, {}, "either the hypothesized variance"),
        (one_variance, None, {"sd": 2, "variance": 4, "n": 5, "sigma": 1}, "not both"),
        (one_variance, None, {"sd": 1e200, "n": 5, "sigma": 1}, "too large to work with"),
        (two_variances, {"a": B, "b": [3.5] * 5}, {}, "no variation within b"),
    ],
)
def test_degenerate_input_is_explained(analysis, data, options, message):
    with pytest.raises(InputError, match=message):
        analysis(data, **options)


def test_functions_refuse_what_they_cannot_answer():
    with pytest.raises(InputError, match="z test, which has no df"):
        fn.MEAN_TEST(A, 11, "df", None, 2)
    with pytest.raises(InputError, match="single column"):
        fn.MEAN_CI([[1.5, 2], [3, 7], [4, 4]])


def test_a_log_of_zero_names_the_cells(tmp_path):
    path = tmp_path / "pay.csv"
    path.write_text("Shop,Pay\nx,4\ny,2\nx,0\ny,3\nx,-1\ny,5\n")
    with pytest.raises(InputError, match="Pay for x is zero or less in B4, B6,"):
        two_means(path, log=True)
