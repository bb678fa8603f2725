import pytest

from tests.support.oracles import needs_r, run_r
from xlregress import InputError
from xlregress import functions as fn

A = [3.0, 5.5, 4.0, 9.0, 8.5, 12.0, 10.0, 2.5]


@needs_r
@pytest.mark.parametrize("alternative", ["two-sided", "less", "greater"])
@pytest.mark.parametrize("b", [[4, 1, 7, 2, 6, 3, 5, 9], [-3, -5, -4, -9, -8, -12, -10, -2]])
def test_agrees_with_r(b, alternative):
    r = run_r(
        """
        test <- cor.test(a, b, alternative = side)
        z <- (atanh(cor(a, b)) - atanh(-0.3)) * sqrt(5)
        p <- switch(side, less = pnorm(z), greater = pnorm(-z), 2 * pnorm(-abs(z)))
        lapply(list(
            t = c(test$estimate, test$statistic, test$parameter, test$p.value, 8),
            z = c(test$estimate, z, p, 8),
            ci = cor.test(a, b, conf.level = 0.9)$conf.int
        ), as.numeric)
        """,
        a=A,
        b=b,
        side=alternative.replace("-", "."),
    )
    for first, second in [(A, b), (r["t"][0], 8)]:
        t_table = dict(fn.CORR_TTEST(first, second, None, alternative))
        assert t_table == pytest.approx(dict(zip(["r", "t", "df", "p", "n"], r["t"], strict=True)))
        z_table = dict(fn.CORR_ZTEST(first, second, -0.3, None, alternative))
        assert z_table == pytest.approx(dict(zip("rzpn", r["z"], strict=True)))
        assert fn.CORR_CI(first, second, 0.9) == [pytest.approx(r["ci"])]


def test_the_one_tailed_critical_r_has_that_p_value():
    assert fn.CORR_TTEST(fn.CORR_CRIT(12, 0.1, 1), 12, "p", "Greater") == pytest.approx(0.1)


def test_a_perfect_correlation_has_r_but_no_test():
    assert dict(fn.CORR_TTEST(A, A)) == {"r": 1, "t": "", "df": 6, "p": "", "n": 8}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fn.CORR_TTEST(1.2, 15), "at most 1"),
        (lambda: fn.CORR_TTEST(0.5, 7.5), "whole number"),
        (lambda: fn.CORR_TTEST(0.5, 15, "p", "both"), "two-sided"),
        (lambda: fn.CORR_TTEST(A, [1.0] * 8), "constant"),
        (lambda: fn.CORR_CI(0.5, 3), "at least 4"),
        (lambda: fn.CORR_CI(1, 10), "undefined"),
        (lambda: fn.CORR_ZTEST(0.5, 15, 1), "less than 1"),
        (lambda: fn.CORR_CRIT(20, 0.95), "at most 0.5"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
