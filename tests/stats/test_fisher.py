import math

import numpy as np
import pytest

from tests.support.oracles import needs_r, run_r
from xlregress.stats.alternative import Alternative
from xlregress.stats.fisher import fisher_exact, odds_ratio, relative_risk


@needs_r
def test_fisher_agrees_with_r():
    random = np.random.default_rng(1)
    tables = [
        *random.integers(0, 9, (40, 4)).tolist(),
        [5, 5, 5, 5],
        [0, 0, 3, 4],
        [300, 2, 1, 400],
        [20, 153328, 4, 135031],
        [50400, 49600, 49700, 50300],
    ]
    expected = run_r(
        """t(apply(tables, 1, function(x) sapply(c("two.sided", "less", "greater"), function(side)
            fisher.test(matrix(x, 2, byrow = TRUE), alternative = side, conf.int = FALSE)$p.value)))
        """,
        tables=tables,
    )
    sides = [Alternative.TWO_SIDED, Alternative.LESS, Alternative.GREATER]
    found = [[fisher_exact(table, side) for side in sides] for table in tables]
    np.testing.assert_allclose(found, expected, rtol=1e-9)


@needs_r
def test_ratios_agree_with_binomial_regression():
    expected = run_r(
        """lapply(c("logit", "log"), function(link) {
            fit <- glm(cbind(c(189, 104), c(10845, 10933)) ~ c(1, 0), binomial(link),
                       control = list(epsilon = 1e-12))
            unname(exp(c(coef(fit)[2], confint.default(fit, level = 0.9)[2, ])))})"""
    )
    table = [[189, 10845], [104, 10933]]
    assert odds_ratio(table, 0.9) == pytest.approx(expected[0])
    assert relative_risk(table, 0.9) == pytest.approx(expected[1])


@pytest.mark.parametrize("ratio", [odds_ratio, relative_risk])
def test_an_empty_cell_leaves_no_limits(ratio):
    assert ratio([[0, 5], [3, 4]]) == pytest.approx((0, math.nan, math.nan), nan_ok=True)
    assert ratio([[3, 4], [0, 5]]) == pytest.approx((math.inf, math.nan, math.nan), nan_ok=True)
