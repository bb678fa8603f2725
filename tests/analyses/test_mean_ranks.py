"""Kruskal-Wallis, Friedman, Kendall's W and Spearman, against R and against every shuffle."""

from itertools import permutations, product
from math import factorial

import numpy as np
import pytest
from scipy import stats

from tests.support.oracles import needs_r, printed, run_r
from tests.support.reports import column, words
from xlregress import InputError, functions
from xlregress.analyses.nonparametric.concordance import concordance
from xlregress.analyses.nonparametric.friedman import friedman
from xlregress.analyses.nonparametric.kruskal_wallis import kruskal_wallis
from xlregress.analyses.nonparametric.spearman import spearman
from xlregress.report.blocks import Summary
from xlregress.stats.mean_ranks import rank_blocks, rank_groups
from xlregress.stats.rank_correlation import correlate_ranks

SCORES = np.random.default_rng(7).integers(10, 19, (40, 5)) + np.array([0.0, 0, 1, 2, 4])
TABLE = dict(zip("VWXYZ", SCORES.T.tolist(), strict=True))


def figures(report):
    summaries = [block for block in report.blocks if isinstance(block, Summary)]
    return {f.label: f.value for block in summaries for stack in block.stacks for f in stack}


@needs_r
def test_kruskal_wallis_and_dunn_match_r():
    y, group = SCORES.ravel()[:-3], np.tile(list("VWXYZ"), 40)[:-3].tolist()
    h, p, z, adjusted = run_r(
        """test <- kruskal.test(y, factor(g)); N <- length(y); t <- table(y); n <- table(g)
        m <- tapply(rank(y), g, mean); v <- N * (N + 1) / 12 - sum(t^3 - t) / (12 * (N - 1))
        z <- c(combn(5, 2, function(i) -diff(m[i]) / sqrt(v * sum(1 / n[i]))))
        list(test$statistic, test$p.value, z, p.adjust(2 * pnorm(-abs(z)), "bonferroni"))""",
        y=y,
        g=group,
    )
    report = kruskal_wallis({"Score": y.tolist(), "Group": group}, ranks=True)
    assert [figures(report)[name] for name in ("H", "p-value")] == pytest.approx([h, p], 1e-9, 0)
    assert column(report, "Pairwise", "z") == pytest.approx(z)
    assert column(report, "Pairwise", "adj. p-value") == pytest.approx(adjusted)
    assert sum(column(report, "Ranked", "rank")) == 197 * 198 / 2


@needs_r
def test_friedman_and_concordance_match_r():
    chi, p, w, mean_r = run_r(
        """test <- friedman.test(y); r <- cor(t(y), method = "spearman")
        ties <- sum(apply(y, 1, function(row) sum(table(row)^3 - table(row))))
        s <- sum((rowSums(apply(y, 1, rank)) - 120)^2)
        list(test$statistic, test$p.value, 12 * s / (1600 * 120 - 40 * ties),
             mean(r[upper.tri(r)]))""",
        y=SCORES,
    )
    test, agreement = figures(friedman(TABLE)), figures(concordance(TABLE))
    assert [test["χ²"], test["p-value"]] == pytest.approx([chi, p], 1e-9, 0)
    assert [agreement["Kendall's W"], agreement["Mean Spearman r"]] == pytest.approx([w, mean_r])
    assert functions.FRIEDMAN_TEST(SCORES.tolist(), "chi_square") == pytest.approx(chi)
    assert functions.CONCORDANCE_TEST(SCORES.T.tolist(), "w", True) == pytest.approx(w)


@needs_r
def test_spearman_matches_r_with_ties_gaps_and_exactly():
    x, y = [44, 45, 41, 53, 46, 47, 50, 42, 60], [2.6, 3.1, 2.5, 5.0, 3.6, 4.0, 5.2, 2.8, 3.8]
    tied, exact, matrix = run_r(
        """test <- cor.test(s[, 1], s[, 2], method = "spearman", exact = FALSE); s[1:3, 1] <- NA
        p <- sapply(c("two.sided", "less", "greater"), function(side)
            cor.test(x, y, method = "spearman", alternative = side)$p.value)
        list(c(test$estimate, test$p.value), p, cor(s, method = "spearman", use = "pairwise"))""",
        s=SCORES,
        x=x,
        y=y,
    )
    found = figures(spearman(TABLE, columns=["V", "W"]))
    assert [found["Spearman's r"], found["p-value"]] == pytest.approx(tied)
    sides = ("two-sided", "less", "greater")
    assert [functions.SPEARMAN_TEST(x, y, "p", side) for side in sides] == pytest.approx(exact)
    report = spearman(TABLE | {"V": [None] * 3 + TABLE["V"][3:]}, ranks=True)
    assert column(report, "Rank correlation matrix", "V") == pytest.approx(matrix[0])


@pytest.mark.parametrize("seed", range(4))
def test_exact_p_values_with_ties_equal_a_count_of_every_shuffle(seed):
    random = np.random.default_rng(seed)
    test = rank_groups(np.split(random.integers(0, 5, 7).astype(float), [2, 5]))
    dealt = np.array(list(permutations(np.concatenate(test.ranks))))
    spread = (np.add.reduceat(dealt, [0, 2, 5], axis=1) ** 2 / [2, 3, 2]).sum(axis=1)
    assert test.exact_p == pytest.approx(np.mean(spread >= spread[0] - 1e-9))

    test = rank_blocks(random.integers(0, 4, (3, 4)).astype(float))
    spread = (np.array(list(product(*map(permutations, test.ranks)))).sum(axis=1) ** 2).sum(axis=1)
    assert test.exact_p == pytest.approx(np.mean(spread >= spread[0]))

    first, second = stats.rankdata(random.integers(0, 5, (2, 7)), axis=1)
    sums = np.array(list(permutations(first))) @ second
    tails = np.mean(sums <= sums[0]), np.mean(sums >= sums[0])
    assert correlate_ranks(first, second, ("x", "y")).tails == pytest.approx(tails)


def test_hollander_and_wolfes_clearance_data():
    rows = [[2.9, 3.8, 2.8], [3.0, 2.7, 3.4], [2.5, 4.0, 3.7], [2.6, 2.4, 2.2], [3.2, None, 2.0]]
    found = dict(functions.KRUSKAL_TEST(rows))
    assert [found["h"], found["p_approx"]] == [printed("0.77143"), printed("0.68")]


def test_without_ties_the_textbook_formulas_hold():
    rows = [[11, 12, 13]] * 4 + [[12, 11, 13]]
    assert functions.FRIEDMAN_PAIRS(rows)[2][3] == pytest.approx((6 - 15) / (5 * 3 * 4 / 6) ** 0.5)
    found = dict(functions.FRIEDMAN_TEST(rows))
    assert found["uncorrected"] == pytest.approx(12 / 60 * (36 + 81 + 225) - 60)


def test_the_exact_test_decides_and_a_disagreement_is_said():
    report = kruskal_wallis({"A": [11, 12.5], "B": [13, 14.5], "C": [15, 16.5]}, alpha=0.1)
    assert figures(report)["Exact p-value"] == pytest.approx(6 / 90)
    assert "there is evidence" in words(report)
    assert "would decide otherwise" in words(report)


def test_a_perfect_rank_correlation_has_its_exact_p_value():
    x = np.arange(20) * 1.5
    found = figures(spearman({"x": x, "y": np.exp(-x)}))
    assert found["Spearman's r"] == -1
    assert found["Exact p-value"] == pytest.approx(2 / factorial(20), 1e-9, 0)


def test_judges_in_columns_are_found_even_if_one_ranks_in_row_order():
    ranks = {"Ann": [1, 2, 3, 4, 5, 6], "Bo": [2, 1, 4, 3, 6, 5], "Cy": [1, 3, 2, 5, 4, 6]}
    table = {"Wine": list("ABCDEF"), **ranks}
    found = figures(concordance(table, ranks=True))
    assert [found["Judges"], found["Items"]] == [3, 6]
    assert found["Kendall's W"] == pytest.approx(12 * 129.5 / (9 * 210))
    assert column(spearman(table), "Rank correlation matrix", "variable") == list(ranks)


@pytest.mark.parametrize(
    ("run", "data", "message"),
    [
        (kruskal_wallis, {"A": [5, 5, 5], "B": [5, 5, 5]}, "All the values are equal"),
        (kruskal_wallis, {"A": [5, 7, 4]}, "at least 2 groups"),
        (friedman, {"A": [5, 9, 7], "B": [5, 9, 7]}, "nothing to rank"),
        (spearman, {"A": [5, 9, 7], "B": [4, 4, 4]}, "B is constant"),
        (spearman, {"A": [5, 9, 7], "B": [4, None, 8]}, "at least 3 complete pairs"),
    ],
)
def test_degenerate_data_get_a_message(run, data, message):
    with pytest.raises(InputError, match=message):
        run(data, columns=list(data))
