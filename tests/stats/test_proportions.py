import numpy as np
import pytest

from tests.support.oracles import all_printed, needs_r, run_r
from xlregress.stats.alternative import Alternative
from xlregress.stats.proportions import Difference, Proportion

SIDES = [Alternative.TWO_SIDED, Alternative.LESS, Alternative.GREATER]


@needs_r
def test_one_proportion_agrees_with_r():
    cases = [[0, 12, 0.2], [12, 12, 0.7], [7, 20, 0.5], [3, 40, 0.2], [900, 1000, 0.5]]
    cases += [[20, 153348, 0.0001], [501200, 1000000, 0.5], [1, 1, 0.3]]
    expected = run_r(
        """t(apply(cases, 1, function(v) { x <- v[1]; n <- v[2]; p <- v[3]
            c(sapply(c("two.sided", "less", "greater"), function(side) c(
                prop.test(x, n, p, side, correct = FALSE)$p.value,
                binom.test(x, n, p, side)$p.value)),
              prop.test(x, n, p)$p.value,
              prop.test(x, n, p, if (x > n * p) "greater" else "less")$p.value,
              prop.test(x, n, conf.level = 0.9, correct = FALSE)$conf.int,
              binom.test(x, n, conf.level = 0.9)$conf.int) }))""",
        cases=cases,
    )
    for (x, n, p0), figures in zip(cases, expected, strict=True):
        one = Proportion(x, n)
        found = [p for side in SIDES for p in (one.z_test(p0, side).p_value, one.exact_p(p0, side))]
        found += [
            one.z_test(p0, side, True).p_value for side in (SIDES[0], SIDES[1 + (x > n * p0)])
        ]
        found += [*one.wilson_interval(0.9), *one.exact_interval(0.9)]
        assert found == pytest.approx(figures, rel=1e-8, abs=1e-300)


@needs_r
def test_two_proportions_agree_with_r():
    cases = [[56, 70, 48, 80], [9, 10, 3, 10], [20, 153348, 4, 135035], [5, 56, 0, 29]]
    expected = run_r(
        """t(apply(cases, 1, function(v) { x <- v[c(1, 3)]; n <- v[c(2, 4)]; d <- 0.05
            p <- optimize(function(p) sum(dbinom(x, n, c(p + d, p), log = TRUE)), c(0, 1 - d),
                          maximum = TRUE, tol = 1e-12)$maximum + c(d, 0)
            c(sapply(c("two.sided", "less", "greater"), function(side)
                prop.test(x, n, alternative = side, correct = FALSE)$p.value),
              prop.test(x, n)$p.value, prop.test(x, n, correct = FALSE)$conf.int,
              (-diff(x / n) - d) / sqrt(sum(p * (1 - p) / n))) }))""",
        cases=cases,
    )
    for case, figures in zip(cases, expected, strict=True):
        two = Difference(Proportion(*case[:2]), Proportion(*case[2:]))
        found = [two.z_test(0, side).p_value for side in SIDES]
        found += [two.z_test(0, SIDES[0], True).p_value, *two.normal_interval(0.95)]
        assert [*found, two.score_test(0.05, SIDES[0]).statistic] == pytest.approx(figures)


@pytest.mark.parametrize(
    ("counts", "limits"),
    [
        ((56, 70, 48, 80), "0.0524 0.3339"),
        ((9, 10, 3, 10), "0.1705 0.8090"),
        ((5, 56, 0, 29), "-0.0381 0.1926"),
        ((0, 10, 0, 20), "-0.1611 0.2775"),
        ((10, 10, 0, 20), "0.6791 1.0000"),
    ],
)
def test_newcombes_published_intervals(counts, limits):
    """Statistics in Medicine 17 (1998), 873-890, Table II, method 10."""
    two = Difference(Proportion(*counts[:2]), Proportion(*counts[2:]))
    assert list(two.newcombe_interval(0.95)) == all_printed(limits)


def test_swapping_the_samples_mirrors_everything():
    random = np.random.default_rng(2)
    for _ in range(200):
        first, second = (Proportion(int(random.integers(n + 1)), n) for n in (4, 9))
        forth, back, gap = (
            Difference(first, second),
            Difference(second, first),
            random.uniform(-1, 1),
        )
        assert forth.score_test(gap, SIDES[1]).p_value == pytest.approx(
            back.score_test(-gap, SIDES[2]).p_value
        )
        assert forth.exact_p(SIDES[1]) == pytest.approx(back.exact_p(SIDES[2]))
        assert forth.newcombe_interval(0.9)[0] == pytest.approx(-back.newcombe_interval(0.9)[1])
