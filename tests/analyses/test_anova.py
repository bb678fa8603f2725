import numpy as np
import pytest
from statsmodels.stats.oneway import anova_oneway

from tests.support.oracles import needs_r, run_r
from tests.support.reports import by_row, charts, column, words
from xlregress import InputError, anova
from xlregress import functions as fn
from xlregress.analyses.anova.parts.contrasts import Contrasts
from xlregress.data.frames import range_from_python
from xlregress.data.layout import read_table
from xlregress.declare.inputs.one_factor import OneFactor

GROUPS = {
    "A": [12.1, 9.8, 14.0, 11.2, 10.5, 17.9, 13.3],
    "B": [10.9, 9.9, 10.0, 10.2, 9.6],
    "C": [25.0, 9.5, 31.2, 18.8, 14.1, 22.7],
    "D": [13.0, 15.5, 14.2, 16.1],
}
SIDE_BY_SIDE = {name: own + [None] * (7 - len(own)) for name, own in GROUPS.items()}
Y = [value for own in GROUPS.values() for value in own]
G = [name for name, own in GROUPS.items() for _ in own]
STACKED = {"Shop": G, "Sales": Y}
GRID = [list(SIDE_BY_SIDE), *map(list, zip(*SIDE_BY_SIDE.values(), strict=True))]
FIGURES = [[name, np.mean(own), np.std(own, ddof=1), len(own)] for name, own in GROUPS.items()]


def close(expected, rel=1e-10):
    return pytest.approx(expected, rel=rel, abs=0)


@needs_r
def test_every_table_against_r():
    r = run_r(
        """g <- factor(g); fit <- aov(y ~ g); table <- anova(fit); cells <- lm(y ~ 0 + g)
        tukey <- unname(TukeyHSD(fit, conf.level = 0.9)$g); welch <- oneway.test(y ~ g)
        low <- function(m) m[lower.tri(m, diag = TRUE)]
        levene <- function(f) anova(lm(abs(y - ave(y, g, FUN = f)) ~ g))[1, 5]
        each <- combn(4, 2, function(at) { x <- split(y, g); t <- t.test(x[[at[1]]], x[[at[2]]])
            c(ptukey(abs(t$statistic) * sqrt(2), 4, t$parameter, lower.tail = FALSE),
              -diff(t$estimate) + qtukey(0.9, 4, t$parameter) * t$stderr / sqrt(2)) })
        full <- lm(y ~ C(g, cbind(c(3, -1, -1, -1)), 3))
        list(ss = table[, 2], f = table[1, 4], p = table[1, 5], tukey = t(tukey),
             r2 = summary.lm(fit)$r.squared, upper = unname(confint(cells, level = 0.9)[, 2]),
             plain = low(pairwise.t.test(y, g, "none")$p.value),
             bonferroni = low(pairwise.t.test(y, g, "bonferroni")$p.value),
             welch = unname(c(welch$statistic, welch$parameter, welch$p.value)),
             median = levene(median), mean = levene(mean), games = unname(each),
             contrast = unname(coef(summary(full))[2, 3:4]))""",
        y=Y,
        g=G,
    )
    options = {"level": 0.9, "games_howell": True, "contrasts": ["A vs B, C, D", "0, 1, -1, 0"]}
    reports = [anova(SIDE_BY_SIDE, **options), anova(STACKED, **options)]
    for report in [*reports, anova(groups=FIGURES, **options)]:
        assert column(report, "ANOVA", "SS") == close([*r["ss"], sum(r["ss"])])
        found = [report.figure(label) for label in ("F", "p-value", "η² (R²)")]
        assert found == close([r["f"], r["p"], r["r2"]])
        mse = r["ss"][1] / 18
        assert report.figure("ω²") == close((r["ss"][0] - 3 * mse) / (sum(r["ss"]) + mse))
        assert report.figure("Cohen's f") ** 2 == close(r["r2"] / (1 - r["r2"]))
        assert column(report, "Group means", "90% upper")[:4] == close(r["upper"])
        assert column(report, "Group means", "mean")[4] == close(np.mean(Y))
        assert column(report, "Group means", "std. dev.")[4] == close(np.std(Y, ddof=1))
        assert column(report, "Tukey-Kramer", "difference") == close(-np.array(r["tukey"][0]))
        assert column(report, "Tukey-Kramer", "90% upper") == close(-np.array(r["tukey"][1]), 1e-5)
        assert column(report, "Tukey-Kramer", "adj.") == close(r["tukey"][3], 1e-6)
        assert column(report, "Pairwise", "p-value") == close(r["plain"])
        assert column(report, "Pairwise", "adj.") == close(r["bonferroni"])
        assert by_row(report, "Allowing", "p-value")["Welch's ANOVA"] == close(r["welch"][3])
        assert column(report, "Games", "adj.") == close(r["games"][0], 1e-3)
        assert column(report, "Games", "90% upper") == close(r["games"][1], 1e-3)
        assert column(report, "Tests of the", "t (")[0] == close(r["contrast"][0])
        assert column(report, "Tests of the", "adj.")[1] == close(2 * r["plain"][3])
    assert by_row(reports[0], "Allowing", "p-value")["Levene's test"] == close(r["median"])
    stacked = [[value] for value in Y], [[name] for name in G]
    headed = [["Sales"], *stacked[0]], [["Shop"], *stacked[1]]
    for data, groups in [(GRID, None), stacked, headed]:
        assert fn.ANOVA_TEST(data, "p", groups) == close(r["p"])
        assert list(dict(fn.WELCH_ANOVA_TEST(data, None, groups)).values()) == close(r["welch"])
        assert fn.LEVENE_TEST(data, "p", groups, "mean") == close(r["mean"])
        assert np.ravel(fn.TUKEY_TEST(data, "p", groups)) == close(r["tukey"][3], 1e-6)
        assert np.ravel(fn.GAMES_HOWELL_TEST(data, "p", groups)) == close(r["games"][0], 1e-3)
        assert np.ravel(fn.PAIRWISE_TTEST(data, "bonferroni", groups)) == close(r["bonferroni"])
        assert fn.CONTRAST_TEST(data, [[3, -1, -1, -1]], "p", groups) == close(r["contrast"][1])


def test_t_scale_table_is_in_order_of_the_means():
    report = anova(SIDE_BY_SIDE)
    t = by_row(report, "Pairwise", "t (")
    assert [name[0] for name in column(report, "Tukey simul", "group")] == list("BADC")
    assert column(report, "Tukey simul", "B") == [None, t["A − B"], -t["B − D"], -t["B − C"]]
    assert "2.83 at .05 and 3.60 at .01" in words(report)  # tables give q = 4.00 and 5.09
    assert "C is above B" in words(report)


def test_unequal_spreads_bring_welch_and_games_howell():
    assert "Welch's ANOVA is safer" in words(anova(SIDE_BY_SIDE))
    assert column(anova(SIDE_BY_SIDE), "Games", "pair")[0] == "A − B"
    alike = words(anova(SIDE_BY_SIDE, columns=["A", "D"], pairs="if significant"))
    assert "Games-Howell" not in alike
    assert "pairs are not compared" in alike


def test_figures_on_a_sheet_are_not_taken_for_groups():
    sheet = [["Shop", "Mean", "Std. Dev.", "n"], *FIGURES]
    report = anova(sheet)
    assert report.figure("F") == close(anova(STACKED).figure("F"))
    assert column(report, "Group means", "group") == [*GROUPS, "Total"]


@pytest.mark.parametrize("scale", [1e-60, 1, 1e60])
def test_random_layouts_at_any_scale(scale):
    random = np.random.default_rng(7)
    for _ in range(5):
        groups = [random.normal(size=n) for n in random.integers(3, 12, random.integers(2, 9))]
        data = [[value * scale] for own in groups for value in own]
        names = [[f"G{at}"] for at, own in enumerate(groups) for _ in own]
        for function, kind in (fn.ANOVA_TEST, "equal"), (fn.WELCH_ANOVA_TEST, "unequal"):
            assert function(data, "p", names) == close(anova_oneway(groups, use_var=kind).pvalue)


def test_thin_groups_and_equal_means():
    lone = anova({"A": [1.5, 2, 4], "B": [7, None, None], "C": [3, 3, 3]})
    assert "need variation within B and C" in words(lone)
    assert "undefined" not in words(lone)
    level = anova({"A": [0.1, 0.2, 0.6], "B": [0.3, 0.2, 0.4]})
    assert (level.figure("F"), level.figure("p-value")) == (0, 1)
    assert "Levene's test" not in words(anova({"A": [0.1, 0.4], "B": [1.3, 2.9]}))
    assert not charts(anova(SIDE_BY_SIDE, plots=False))


def test_many_groups_are_tested_but_not_paired():
    values = np.random.default_rng(1).normal(size=180)
    report = anova({"Shop": [f"S{at % 60}" for at in range(180)], "Sales": values})
    assert "at most 50 groups" in words(report)


def test_numbered_groups_are_not_taken_for_a_sample():
    rows = [[10 * "ABCD".index(name) + 100, value] for name, value in zip(G, Y, strict=True)]
    with pytest.raises(InputError, match="Dose looks like group codes"):
        anova([["Dose", "Yield"], *rows])
    with pytest.raises(InputError, match="looks like group codes"):
        fn.ANOVA_TEST(rows, "p")
    table = read_table(range_from_python([["Dose", "Yield"], *rows]))
    report = anova([["Dose", "Yield"], *rows], **OneFactor.suggest(table), contrasts="100 vs 110")
    expected = anova(STACKED, contrasts=[1, -1, 0, 0])
    assert column(report, "Planned", "SS") == column(expected, "Planned", "SS")


def test_contrasts_survive_a_dialog():
    field = Contrasts("Contrasts", "")
    read = field.parse("A vs B; C\n0,5; 1/2; -1; 0", ",")
    assert read == (("A vs B; C",), (0.5, "1/2", -1, 0))
    assert field.parse(field.text(read), ".") == field.parse(list(map(list, read)), ".") == read


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ({"A": [1.5, 2, 4]}, {}, "At least 2 groups"),
        ({"A": [2.5] * 3, "B": [0.3, 0.1 + 0.2, 0.3]}, {"columns": ["A", "B"]}, "no variation"),
        (None, {"groups": "A, 0, 1e-200, 5\nB, 0, 1e-200, 5"}, "too small"),
        (None, {"groups": "A, 1, 0, 1\nB, 2, 0, 1"}, "only 1 value"),
        (None, {"groups": "A, 1, 250, 30, 12\nB, 900, 20, 9"}, "Line 1 needs"),
        (None, {"groups": "A, 1, -2, 5\nB, 2, 1, 5"}, "negative"),
        (None, {"groups": "A, 1, 5, 2.5\nB, 2, 1, 5"}, "whole number"),
        (STACKED, {"contrasts": ["1, -1"]}, "needs 4 weights"),
        (STACKED, {"contrasts": ["1, -.33, -.33, -.33"]}, "add up to 0"),
        (STACKED, {"contrasts": ["1, 1/0, 0, 0"]}, "not a weight"),
        (STACKED, {"contrasts": ["A vs E"]}, 'no group "E"'),
        (STACKED, {"contrasts": ["A vs A, B"]}, "both sides"),
    ],
)
def test_refusals(data, options, message):
    with pytest.raises(InputError, match=message):
        anova(data, **options)
