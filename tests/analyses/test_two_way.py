from fractions import Fraction

import numpy as np
import openpyxl
import pandas as pd
import pytest

from tests.support.oracles import correct_digits, needs_r, run_r
from tests.support.reports import by_row, column, words
from xlregress import InputError, blocks, two_factor
from xlregress.functions import BLOCKS_TEST, TWO_FACTOR_TEST
from xlregress.report.wording import number, p_text
from xlregress.stats.two_way import blocks_anova, two_way_anova

BLOCKS = [
    ["Driver", "A", "B", "C"],
    ["Ann", 31.5, 35.1, 30.2],
    ["Bo", 28.0, 33.4, 29.9],
    ["Cy", 35.2, 41.0, 33.1],
    ["Di", 25.9, 27.2, 26.4],
]
GRID = [
    ["Size", "X", "Y", "Z"],
    ["Small", 12, 19, 14],
    [None, 15, 17, 11],
    ["Large", 21, 33, 16],
    [None, 18, 29, 20],
]


def anova(report, heading):
    return [value for value in column(report, "ANOVA", heading) if value is not None]


def stacked(rows):
    head, *body = rows
    cells = [
        [row[0], name, value] for row in body for name, value in zip(head[1:], row[1:], strict=True)
    ]
    return [[head[0], "Route", "Time"], *cells[::-1]]


@needs_r
def test_blocks_agree_with_r():
    expected = run_r(
        """
        y <- c(y); t <- gl(3, 4); b <- gl(4, 1, 12)
        fit <- aov(y ~ t + b); table <- anova(fit); square <- fitted(fit)^2
        means <- confint(lm(y ~ 0 + t + b, contrasts = list(b = "contr.sum")), level = 0.9)
        list(ss = table[, 2], f = table[1:2, 4], p = table[1:2, 5], lower = unname(means[1:3, 1]),
             tukey = unname(TukeyHSD(fit)$t[, 4]), critical = qf(0.95, 2:3, 6),
             additive = as.numeric(anova(lm(y ~ t + b + square))[3, 4:5]))
        """,
        y=[row[1:] for row in BLOCKS[1:]],
    )
    report = blocks(BLOCKS, level=90)
    assert anova(report, "SS") == pytest.approx([*expected["ss"], sum(expected["ss"])])
    for heading, name in (("F", "f"), ("p-value", "p"), ("critical", "critical")):
        assert anova(report, heading) == pytest.approx(expected[name])
    assert column(report, "Treatment means", "90% lower") == pytest.approx(expected["lower"])
    assert column(report, "Tukey-Kramer", "adj") == pytest.approx(expected["tukey"], rel=1e-5)
    f, p_value = expected["additive"]
    assert f"F(1, 5) = {number(f)}, {p_text(p_value)}" in column(report, "Cond", "detail")[1]
    assert BLOCKS_TEST(BLOCKS, "p") == pytest.approx(expected["p"][0])
    bare = [row[1:] for row in BLOCKS[1:]]
    assert dict(BLOCKS_TEST(bare, None, "blocks"))["f"] == pytest.approx(expected["f"][1])


@pytest.mark.parametrize(
    "rows",
    [
        stacked(BLOCKS),
        [*stacked(BLOCKS), ["Ed", "A", 50.5]],
        [*BLOCKS, ["Ed", 50.5, None, 12.0]],
        [[at or None, *row[1:]] for at, row in enumerate(BLOCKS)],
        [[at or "Car", *row[1:]] for at, row in enumerate(BLOCKS)],
        [[*BLOCKS[0], "Mean"], *([*row, sum(row[1:]) / 3] for row in BLOCKS[1:])],
        [*BLOCKS, ["Total", 120.6, 136.7, 119.6]],
        [row[1:] for row in BLOCKS],
    ],
)
def test_every_layout_of_blocks_gives_the_same_result(rows):
    assert anova(blocks(rows), "F") == pytest.approx(anova(blocks(BLOCKS), "F"))


@pytest.mark.parametrize(
    "rows",
    [
        stacked([[row[0] or GRID[at - 1][0], *row[1:]] for at, row in enumerate(GRID)]),
        [[row[0] or GRID[at - 1][0].upper(), *row[1:]] for at, row in enumerate(GRID)],
        [[{"Small": 15, "Large": 70}.get(row[0], row[0]), *row[1:]] for row in GRID],
        [*GRID[:3], [None] * 4, *GRID[3:]],
    ],
)
def test_every_layout_of_two_factors_gives_the_same_result(rows):
    assert anova(two_factor(rows), "F") == pytest.approx(anova(two_factor(GRID), "F"))


def test_numbers_may_head_the_columns_but_are_never_taken_for_data():
    rows = [["Size", 15, 70, 125], *GRID[1:]]
    with pytest.raises(InputError, match="headings or data"):
        two_factor(rows)
    assert anova(two_factor(rows, header="yes"), "F") == anova(two_factor(GRID), "F")
    assert anova(blocks([["Driver", 1, 2, 3], *BLOCKS[1:]]), "F") == anova(blocks(BLOCKS), "F")


def test_a_first_ranking_in_order_is_not_taken_for_labels():
    ranks = {"A": [1, 2, 3, 4, 5, 6], "B": [2, 1, 3, 6, 4, 5], "C": [1, 3, 2, 4, 6, 5]}
    assert column(blocks(ranks), "Treatment means", "treatment") == list(ranks)


def test_a_bare_grid_needs_its_rows_per_sample():
    bare = [row[1:] for row in GRID[1:]]
    expected = anova(two_factor(GRID), "F")
    assert anova(two_factor(bare, replicates=2), "F") == pytest.approx(expected)
    assert TWO_FACTOR_TEST(bare, "columns", "f", 2) == pytest.approx(expected[1])
    with pytest.raises(InputError, match="rows per sample"):
        two_factor(bare)


def test_one_value_in_each_cell_is_the_analysis_of_blocks():
    report = two_factor(BLOCKS)
    assert anova(report, "F") == pytest.approx(anova(blocks(BLOCKS), "F")[::-1])
    assert "interaction cannot be tested" in words(report)


def test_reproduces_the_toolpak(shared_data):
    path = shared_data / "workbooks" / "tp_anova_twoway_replication.xlsx"
    rows = list(openpyxl.load_workbook(path, data_only=True)["analysis"].values)
    report = two_factor([row[:6] for row in rows[:5]])
    start = [row[0] for row in rows].index("Sample")
    for at, heading in enumerate(["SS", "df", "MS", "F", "p-value", "critical"], 1):
        expected = [row[at] for row in rows[start:] if row[at] is not None]
        assert anova(report, heading) == pytest.approx(expected, rel=1e-9)


@needs_r
@pytest.mark.parametrize(
    ("name", "dropped"), [("toothgrowth", []), ("warpbreaks", [0, 1, 2, 3, 20, 40, 41])]
)
def test_two_factors_agree_with_r(shared_data, name, dropped):
    frame = pd.read_csv(shared_data / "classroom" / f"{name}.csv").drop(dropped)
    y, a, b = (frame[heading] for heading in frame)
    expected = run_r(
        """
        options(contrasts = c("contr.sum", "contr.poly"))
        a <- factor(a, unique(a)); b <- factor(b, unique(b)); fit <- lm(y ~ a * b)
        three <- drop1(fit, ~ ., test = "F"); one <- anova(fit); cell <- interaction(b, a)
        cells <- lm(y ~ 0 + cell); weights <- cbind(diag(3), diag(3)) / 2
        gap <- abs(y - ave(y, cell, FUN = median))
        list(III = three[-1, 2], p = three[-1, 6], I = one[1:3, 2],
             II = c(anova(lm(y ~ b + a))[2, 2], one[2:3, 2]),
             means = c(weights %*% coef(cells)), upper = unname(confint(cells)[, 2]),
             errors = sqrt(diag(weights %*% vcov(cells) %*% t(weights))),
             sd = as.numeric(tapply(y, cell, sd)), levene = anova(lm(gap ~ cell))[1, 5],
             normal = shapiro.test(resid(fit))$p.value, error = one[4, 2],
             tukey = unname(TukeyHSD(aov(y ~ a * b))$b[, 4]),
             pairs = sort(unname(TukeyHSD(aov(y ~ cell))$cell[, 4])))
        """,
        y=y,
        a=a,
        b=b,
    )
    for kind in ("I", "II", "III"):
        report = two_factor(frame, ss_type=kind, compare_cells=True)
        assert anova(report, "SS")[:4] == pytest.approx([*expected[kind], expected["error"]])
        assert (f"are Type {kind}:" in words(report)) == bool(dropped)
    assert anova(report, "p-value") == pytest.approx(expected["p"], rel=1e-9, abs=0)
    assert TWO_FACTOR_TEST(frame, "interaction", "p") == pytest.approx(expected["p"][2])
    assert column(report, f"Means by {b.name}", "mean") == pytest.approx(expected["means"])
    assert column(report, f"Means by {b.name}", "std. error") == pytest.approx(expected["errors"])
    assert column(report, "Cell means", "95% upper") == pytest.approx(expected["upper"])
    assert column(report, "Cell means", "std. dev.") == pytest.approx(expected["sd"])
    shares = [ss / (ss + expected["error"]) for ss in expected["III"]]
    assert column(report, "Effect sizes", "partial η²") == pytest.approx(shares)
    checks = by_row(report, "Conditions", "detail")
    assert p_text(expected["levene"]) in checks["Equal variances"]
    assert p_text(expected["normal"]) in checks["Normal residuals"]
    pairs = column(report, "Tukey-Kramer comparisons: the cells", "adj")
    assert sorted(pairs) == pytest.approx(expected["pairs"], abs=1e-6)
    if not dropped:
        tukey = column(report, f"Tukey-Kramer comparisons: {b.name}", "adj")
        assert tukey == pytest.approx(expected["tukey"], abs=1e-6)


def test_effect_sizes_follow_from_the_textbook_formulas():
    report = two_factor(GRID)
    ss, df, f = (anova(report, heading) for heading in ("SS", "df", "F"))
    values = np.array([row[1:] for row in GRID[1:]])
    shares = [own / (values.size * values.var()) for own in ss[:3]]
    assert column(report, "Effect sizes", "η²") == pytest.approx(shares)
    excess = [df[at] * (f[at] - 1) for at in range(3)]
    omegas = [own / (own + values.size) for own in excess]
    assert column(report, "Effect sizes", "partial ω²") == pytest.approx(omegas)
    flat = [["Size", "X", "Y"], ["S", 1.5, 2.5], [None, 9, 8], ["L", 2, 1], [None, 8, 9.5]]
    assert column(two_factor(flat), "Effect sizes", "partial ω²") == [0, 0, 0]


def test_a_large_offset_costs_no_digits():
    values = np.random.default_rng(3).integers(0, 99, (6, 4))
    exact = np.vectorize(Fraction)(values.astype(object))
    left = exact - exact.sum(axis=0) / 6 - exact.sum(axis=1)[:, None] / 4 + exact.sum() / 24
    assert correct_digits(blocks_anova(values + 1e12).error_ss, (left * left).sum()) > 13


def test_the_order_of_rows_and_factors_does_not_matter():
    random = np.random.default_rng(4)
    values, (a, b) = random.normal(size=90), random.integers(0, [[3], [4]], (2, 90))
    order = random.permutation(90)
    one, other = two_way_anova(values, a, b), two_way_anova(values[order], b[order], a[order])
    assert [*one.first, *one.interaction] == pytest.approx([*other.second, *other.interaction])


@pytest.mark.parametrize(
    ("run", "rows", "message"),
    [
        (two_factor, [*GRID[:3], ["Large", 21, None, 16], [None, 9, None, 7]], '"Large" with "Y"'),
        (two_factor, GRID[:3], "Size must have from 2"),
        (two_factor, [GRID[0], GRID[1], GRID[1], GRID[3], GRID[3]], "do not vary within"),
        (two_factor, [*GRID, [None, 3, "1o", 4]], "is not a number"),
        (blocks, [["A", "B"], [0.1, 0.3], [0.3, 0.5], [0.9, 1.1]], "same amounts"),
        (blocks, [["A", "B"], [1.5, 2], [3.5, None]], "At least 2 blocks"),
        (blocks, [*stacked(BLOCKS), ["Bo", "A", 1.5]], "second value for A"),
        (blocks, [[*row, at * at or "Age"] for at, row in enumerate(stacked(BLOCKS))], "stacked"),
        (blocks, [list("ABC"), [10, 9, 7], [12, 8, 15], [14, 11, 9], [16, 7, 8]], "or values"),
        (blocks, [["Lo", "Mid", "Hi"], [1, 5, 2], [2, 4, 4], [3, 5, 1]], "labels or values"),
        (blocks, GRID, "Two-Factor ANOVA"),
    ],
)
def test_refuses_with_the_cause(run, rows, message):
    with pytest.raises(InputError, match=message):
        run(rows)
