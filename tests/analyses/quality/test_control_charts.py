import numpy as np
import pandas as pd
import pytest

from tests.support.oracles import all_printed, needs_r, printed, run_r
from tests.support.reports import charts, column, words
from xlregress import InputError, functions
from xlregress.analyses.quality.c_chart import c_chart
from xlregress.analyses.quality.individuals import individuals
from xlregress.analyses.quality.p_chart import p_chart
from xlregress.analyses.quality.xbar_r import xbar_r
from xlregress.report.blocks import Mark
from xlregress.stats.quality.constants import d2, d3, factors


def limits(report, chart):
    return report.table("Control limits").set_index("chart").loc[chart].tolist()


def signals(report, chart, rule):
    found = report.table("Signals")
    return (
        found[(found.chart == chart) & found.rule.str.contains(f"Rule {rule}")].iloc[:, 0].tolist()
    )


def spilled(table):
    return pytest.approx([value for _, value in table])


# Montgomery, Introduction to Statistical Quality Control, appendix VI.
@pytest.mark.parametrize(
    ("n", "row"),
    [
        (2, "1.880 0 3.267 1.128 0.853 2.659 0 3.267 0.7979"),
        (5, "0.577 0 2.114 2.326 0.864 1.427 0 2.089 0.9400"),
        (10, "0.308 0.223 1.777 3.078 0.797 0.975 0.284 1.716 0.9727"),
        (25, "0.153 0.459 1.541 3.931 0.708 0.606 0.565 1.435 0.9896"),
    ],
)
def test_constants_match_the_published_table(n, row):
    assert [value for _, value in functions.CONTROL_CONSTANTS(n)] == all_printed(row)


def test_constants_match_their_closed_forms():
    assert d2(2) == pytest.approx(2 / np.sqrt(np.pi), rel=1e-11)
    assert d3(3) == pytest.approx(np.sqrt(2 + (3 * np.sqrt(3) - 9) / np.pi), rel=1e-11)
    assert factors(6)["D3"] == factors(5)["B3"] == 0


def test_piston_rings(shared_data):
    report = xbar_r(shared_data / "classroom/pistonrings.csv", baseline=25, lsl=73.95, usl=74.05)
    assert report.figure("Grand mean") == printed("74.001176")
    assert report.figure("Mean range") == printed("0.02276")
    assert limits(report, "X-bar") == all_printed("73.98805 74.00118 74.01430")
    assert limits(report, "R") == all_printed("0.000 0.02276 0.048")
    assert signals(report, "X-bar", 1) == [37, 38, 39]
    assert [report.figure("Cp"), report.figure("Cpk")] == all_printed("1.703 1.663")


def test_orange_juice(shared_data):
    path = shared_data / "classroom/orangejuice.csv"
    report = p_chart(path, baseline=30)
    assert limits(report, "p") == all_printed("0.0524 0.231333 0.4102")
    assert signals(report, "p", 1) == [15, 23, 41]
    revised = p_chart(path, baseline=30, exclude="15, 23")
    assert limits(revised, "p") == all_printed("0.0407 0.2150 0.3893")


@needs_r
def test_unequal_subgroups_match_r_in_either_layout():
    grid = np.random.default_rng(1).normal(50, 2, (12, 8)).round(2)
    grid[3, 5:] = grid[7, 1:] = np.nan
    rows = np.nonzero(~np.isnan(grid))[0]
    values = grid[~np.isnan(grid)]
    expected = run_r(
        """
        moment <- function(n, k) integrate(function(w) k * w^(k - 1) * (1 - ptukey(w, n, Inf)),
                                           0, Inf, rel.tol = 1e-9)$value
        c4 <- function(n) sqrt(2 / (n - 1)) * gamma(n / 2) / gamma((n - 1) / 2)
        parts <- Filter(function(v) length(v) > 1, split(y, g))
        r <- mean(sapply(parts, function(v) diff(range(v)) / moment(length(v), 1)))
        s <- mean(sapply(parts, function(v) sd(v) / c4(length(v))))
        list(x = mean(y) + c(-3, 0, 3) * r / sqrt(8), xs = mean(y) + c(-3, 0, 3) * s / sqrt(8),
             r = r * (moment(8, 1) + c(-3, 0, 3) * sqrt(moment(8, 2) - moment(8, 1)^2)),
             s = s * (c4(8) + c(-3, 0, 3) * sqrt(1 - c4(8)^2)),
             cap = c(14 / 6 / r, (56 - mean(y)) / 3 / r, (mean(y) - 42) / 3 / r,
                     (56 - mean(y)) / 3 / r, 14 / 6 / sd(y), (56 - mean(y)) / 3 / sd(y), r,
                     pnorm(42, mean(y), r) + pnorm(56, mean(y), r, FALSE)))
        """,
        y=values,
        g=rows,
    )
    wide = pd.DataFrame(grid).add_prefix("Piece ")
    for data in (wide, {"Lot": [f"L{row}" for row in rows], "Length": values}):
        report = xbar_r(data)
        for chart, key in (("X-bar", "x"), ("R", "r"), ("S", "s")):
            assert limits(report, f"{chart}, narrowest") == pytest.approx(expected[key])
    cells = wide.astype(object).where(wide.notna(), None).to_numpy().tolist()
    assert expected["x"] == spilled(functions.XBAR_LIMITS(cells, n=8))
    assert expected["xs"] == spilled(functions.XBAR_LIMITS(cells, None, "stdev", 8))
    assert limits(xbar_r(wide, spread="stdev"), "X-bar, narrowest") == pytest.approx(expected["xs"])
    assert expected["r"] == spilled(functions.RANGE_LIMITS(cells, n=8))
    assert expected["s"] == spilled(functions.STDEV_LIMITS(cells, n=8))
    assert [v for _, v in functions.CAPABILITY(cells, 42, 56)] == pytest.approx(
        expected["cap"], rel=1e-5
    )
    with pytest.raises(InputError, match="sizes vary"):
        functions.XBAR_LIMITS(cells)


def test_individuals_match_the_nist_handbook():
    flow = [49.6, 47.6, 49.9, 51.3, 47.8, 51.2, 52.6, 52.4, 53.6, 52.1]
    report = individuals({"Flow": flow}, usl=60)
    assert limits(report, "Individuals") == all_printed("45.82 50.81 55.80")
    assert limits(report, "Moving range") == all_printed("0.000 1.8778 6.13")
    assert limits(report, "Individuals") == spilled(functions.INDIV_LIMITS(flow))
    assert limits(report, "Moving range") == spilled(functions.MR_LIMITS(flow))
    assert report.figure("Cpk") == functions.CAPABILITY(flow, None, 60, "cpk") == printed("1.84")


def test_moving_ranges_skip_gaps_and_excluded_values():
    report = individuals({"Value": [5, 6, None, 9, 90, 21, 23], "Batch": range(1, 8)}, exclude="5")
    assert limits(report, "Moving range")[1] == pytest.approx(2)


def test_rules_match_a_plain_search():
    z = np.random.default_rng(2).normal(np.repeat([0, 1, -1], 100)).round(1)
    report = individuals({"Value": z}, mean=0, sigma=1)
    marked = set()
    for rule, (needed, window, line) in enumerate([(1, 1, 3), (2, 3, 2), (4, 5, 1), (8, 8, 0)], 1):
        expected = [
            at + 1
            for at, last in enumerate(z)
            if abs(last) > line
            and sum(z[max(0, at - window + 1) : at + 1] * np.sign(last) > line) >= needed
        ]
        assert expected
        assert signals(report, "Individuals", rule) == expected
        marked |= set(expected)
    [drawn] = [
        s
        for s in charts(report)["Individuals chart of Value"].series
        if s.mark is Mark.UNUSUAL_POINTS
    ]
    assert set(drawn.x) == marked
    assert not signals(
        individuals({"Value": z}, mean=0, sigma=1, run_rules=False), "Individuals", 4
    )


def test_a_point_on_a_limit_is_no_signal():
    report = p_chart({"Bad": [32, 20, 8, 20, 33]}, n=100, proportion=0.2, run_rules=False)
    assert signals(report, "p", 1) == [5]


def test_varying_sizes_pool_and_stop_at_the_bounds():
    counts, sizes = [1, 30, 19], [2, 64, 34]
    report = p_chart({"Bad": counts, "Size": sizes})
    assert column(report, "Samples", "p LCL")[:2] == pytest.approx([0, 0.3125])
    assert column(report, "Samples", "np UCL")[:2] == pytest.approx([2, 44])
    assert functions.P_LIMITS(counts, sizes, "ucl", 64) == pytest.approx(0.6875)
    assert functions.NP_LIMITS(counts, sizes, "lcl", 64) == pytest.approx(20)
    assert functions.P_LIMITS([0.1, 0.3], 100, "ucl") == pytest.approx(0.32)


def test_c_and_u_charts():
    assert limits(c_chart({"Flaws": [14, 19, 15]}), "c") == pytest.approx([4, 16, 28])
    assert limits(c_chart({"Flaws": [14, 19, 15]}, rate=4), "c") == pytest.approx([0, 4, 10])
    assert spilled(functions.C_LIMITS([14, 19, 15])) == [4, 16, 28]
    report = c_chart({"Flaws": [14, 5, 7], "Units": [4, 1, 1.5]})
    assert column(report, "Samples", "u UCL")[:2] == pytest.approx([7, 10])
    assert spilled(functions.U_LIMITS([14, 5, 7], [4, 1, 1.5], None, 4)) == [1, 4, 7]


def test_guesses_pass_over_labels_and_summaries_and_put_dates_in_order():
    data = {"Hour": [8, 9, 10], "A": [5, 7, 4], "B": [6, 9, 8], "Range": [1, 2, 4]}
    assert xbar_r(data).figure("Grand mean") == 6.5
    days = pd.date_range("2026-03-01", periods=4)[::-1]
    report = individuals({"Date": days, "Value": [9, 7, 4, 2]}, baseline=2)
    assert report.figure("Mean") == 3
    assert "newest first" in words(report)


def test_stacked_subgroups_are_not_limited_like_categories():
    data = {"Sample": np.repeat(np.arange(1, 301), 2), "Width": np.tile([4.0, 5.5], 300)}
    assert xbar_r(data).figure("Subgroups") == 300


@pytest.mark.parametrize(
    ("analysis", "data", "options", "message"),
    [
        (xbar_r, {"A": [4, 7, 5]}, {}, "individuals chart"),
        (xbar_r, {"A": [4, 7, 5], "B": [4, 7, 5]}, {}, "do not vary"),
        (individuals, {"A": [4, 4, 4]}, {}, "do not vary"),
        (individuals, {"A": [4]}, {}, "At least 2"),
        (individuals, {"A": [4, 7, 5]}, {"baseline": 9}, "only 3"),
        (individuals, {"A": [4, 7, 5]}, {"exclude": "9"}, "No sample"),
        (individuals, {"A": [4, 7, 5]}, {"lsl": 9, "usl": 1}, "below the upper"),
        (p_chart, {"A": [4, 7, 5]}, {}, "sample size"),
        (p_chart, {"A": [4, 7, 5]}, {"n": 6}, "7 in .* is more than"),
        (p_chart, {"A": [0, 0, 0]}, {"n": 6}, "no width"),
        (c_chart, {"A": [4, 7.5, 5]}, {}, "7.5 in .* is not a count"),
        (c_chart, {"A": [4, 7, 5], "Units": [2, 0, 2]}, {}, "not a sample size"),
    ],
)
def test_bad_input_is_explained(analysis, data, options, message):
    with pytest.raises(InputError, match=message):
        analysis(data, **options)
