from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import rankdata
from statsmodels.sandbox.stats.runs import Runs

from tests.support.oracles import needs_r, printed, run_r
from tests.support.reports import by_row, column, words
from xlregress import InputError
from xlregress import functions as f
from xlregress.analyses.nonparametric.fisher_exact import fisher_exact
from xlregress.analyses.nonparametric.mann_whitney import mann_whitney
from xlregress.analyses.nonparametric.runs import runs
from xlregress.analyses.nonparametric.sign import sign
from xlregress.analyses.nonparametric.signed_rank import signed_rank
from xlregress.stats.ranks import midranks, tie_sizes

TAILS = ["two-sided", "less", "greater"]


def frame(**columns):
    return pd.DataFrame({name: pd.Series(list(values)) for name, values in columns.items()})


def p_values(report):
    return by_row(report, "Tests compared", "p-value")


def tails(every, observed):
    below, above = np.mean(np.array(every) <= observed), np.mean(np.array(every) >= observed)
    return pytest.approx([min(1, 2 * below, 2 * above), below, above], rel=1e-12)


def test_midranks():
    values = np.random.default_rng(1).integers(-3, 4, (20, 6)).astype(float)
    assert (midranks(values) == rankdata(values, axis=1)).all()
    assert midranks(np.array([0.3 - 0.1, 0.5 - 0.3, 1, 100.3 - 100.1])).tolist() == [2, 2, 4, 2]
    assert midranks(1e12 + np.array([0.3, 0.1, 0.2])).tolist() == [3, 1, 2]
    assert tie_sizes(midranks(np.array([[1.0, 1, 2], [5, 5, 5]]))).tolist() == [2, 3]


@needs_r
def test_against_r():
    random = np.random.default_rng(2)
    x, y, z = random.normal(0.4, 1, 40), random.normal(0, 1, 40), random.normal(0, 1, 23)
    u, v = random.integers(0, 9, (2, 700))
    expected = run_r(
        """sapply(c("two.sided", "less", "greater"), function(a) {
            w <- function(...) wilcox.test(..., alternative = a)$p.value
            c(w(x, z), w(x, z, exact = FALSE, correct = FALSE), w(x, z, exact = FALSE),
              w(x, y, paired = TRUE), w(x, y, paired = TRUE, exact = FALSE), w(x, mu = 0.2),
              w(u, v, exact = FALSE), w(u, v, paired = TRUE, exact = FALSE),
              binom.test(sum(u > v), sum(u != v), alternative = a)$p.value,
              fisher.test(matrix(c(9, 4, 3, 10), 2), alternative = a)$p.value)
        })""",
        x=x, y=y, z=z, u=u, v=v,
    )  # fmt: skip
    for tail, own in zip(TAILS, np.transpose(expected), strict=True):
        paired = p_values(signed_rank(frame(X=x, Y=y), alternative=tail))
        found = [
            *p_values(mann_whitney(frame(X=x, Z=z), alternative=tail)).values(),
            paired["Exact"],
            paired["Normal, continuity corrected"],
            f.SIGNED_RANK_TEST(x, None, "p", tail, 0.2),
            f.MANN_WHITNEY_TEST(u, v, "p", tail),
            signed_rank(frame(U=u, V=v), alternative=tail).figure("p-value"),
            sign(frame(U=u, V=v), alternative=tail).figure("p-value"),
            fisher_exact(counts=[[9, 3], [4, 10]], alternative=tail).figure("p-value"),
        ]
        assert found == pytest.approx(own, rel=1e-10)


@pytest.mark.parametrize("seed", range(6))
def test_exact_with_ties_against_enumeration(seed):
    values = np.random.default_rng(seed).integers(-3, 5, 11)
    ranks, n = rankdata(values), 2 + seed
    found = [f.MANN_WHITNEY_TEST(values[:n], values[n:], "p", tail) for tail in TAILS]
    assert found == tails([sum(own) for own in combinations(ranks, n)], ranks[:n].sum())
    kept = values[values != 0]
    ranks = rankdata(abs(kept))
    every = np.array(list(product((0, 1), repeat=len(kept))))
    found = [f.SIGNED_RANK_TEST(values, None, "p", tail) for tail in TAILS]
    assert found == tails(every @ ranks, ranks[kept > 0].sum())
    found = [f.SIGN_TEST(values, None, "p", tail) for tail in TAILS]
    assert found == tails(every.sum(axis=1), (kept > 0).sum())
    orders = every[every.sum(axis=1) == (kept > 0).sum()]
    found = [f.RUNS_TEST(values, "p", tail, 0) for tail in TAILS]
    assert found == tails(abs(np.diff(orders)).sum(axis=1), np.diff(kept > 0).sum())


def test_critical_values_match_the_printed_tables():
    def limits(report):
        return [report.figure(f"Reject at or {side}") for side in ("below", "above")]

    assert limits(signed_rank(frame(X=np.arange(10) + 0.5))) == [8, 47]
    assert limits(mann_whitney(frame(A=np.arange(10) + 0.5, B=np.arange(10) + 0.2))) == [23, 77]
    assert limits(runs(frame(Toss="HT" * 10))) == [6, 16]
    assert limits(sign(above=15, below=5)) == [5, 15]
    assert sign(above=15, below=5).figure("p-value") == printed(".0414")
    assert "no result could be significant" in words(sign(above=4, below=0))


def test_decimal_ties_and_zeros():
    data = frame(A=[0.3, 0.3, 1000.3, 0.1 + 0.2, 5, None], B=[0.1, 0.5, 1000.1, 0.3, 4, 2])
    report = signed_rank(data, ranks=True)
    assert column(report, "Ranked data", "signed rank") == [2, -2, 2, None, 4]
    assert "1 difference equal to 0, so n = 4" in words(report)
    assert "3 values are tied" in words(report)
    assert sign(data, median=0.2).figure("Zeros, left out") == 2


def test_rank_sums_and_the_uncorrected_z():
    report = mann_whitney(frame(A=[3, 5, 5, 9], B=[2, 5, 4]), ranks=True)
    assert column(report, "Rank sums", "sum of ranks") == [19, 9]
    assert column(report, "Ranked data", "rank") == [2, 5, 5, 7, 1, 5, 3]
    z = by_row(report, "Tests compared", "z")["Normal, not corrected for ties"]
    assert z == pytest.approx((19 - 16) / np.sqrt(4 * 3 * 8 / 12))


def test_stacked_pairs_are_matched_by_subject():
    data = frame(Who="abccab", When=["pre"] * 3 + ["post"] * 3, Score=[5, 7, 9, 3, 6, 5])
    report = signed_rank(data, y="Score", group="When", subject="Who", ranks=True)
    assert by_row(report, "Ranked data", "signed rank") == {"a": -1, "b": 2, "c": 3}


def test_runs_of_words_codes_and_numbers():
    tosses = list("HHTHHHTTHHHTH")
    codes = [int(toss == "H") for toss in tosses]
    peer = pytest.approx(Runs(np.array(codes)).runs_test(False)[0])
    for values in (tosses, codes):
        assert by_row(runs(frame(Toss=values)), "Tests compared", "z")["Normal"] == peer
        assert [f.RUNS_TEST(own, "z") for own in (values, [values], ["Toss", *values])] == [
            peer
        ] * 3
    numbers = frame(X=[4, 9, 5, 8, 2, 5, 3])
    found = [runs(numbers, equal=equal).figure("Runs") for equal in ("omit", "below", "above")]
    assert found == [3, 5, 5]


def test_the_tea_tasting_table():
    assert f.FISHER_EXACT_TEST([[3, 1], [1, 3]], "p", "greater") == pytest.approx(17 / 70)


@pytest.mark.parametrize(
    ("run", "message"),
    [
        (lambda: sign(frame(X=[5, 5, 5]), median=5), "nothing to test"),
        (lambda: signed_rank(frame(A=[4, 6], B=[4, 6])), "nothing to test"),
        (lambda: signed_rank(frame(A=[4, None], B=[None, 6])), "No pair"),
        (lambda: mann_whitney(frame(A=[4, 4], B=[4, 4])), "nothing to test"),
        (lambda: runs(frame(Toss="HTHXT")), "third is in"),
        (lambda: runs(frame(X=[4, 4, 4])), "X is 4 in every row"),
        (lambda: runs(frame(X=[4, 5])), "at least 3 values"),
        (lambda: fisher_exact(counts=[[1, 2, 4], [4, 5, 6]]), "not 2 by 3"),
        (lambda: f.SIGN_TEST([4, 9, 2], None, "u"), "has no u"),
    ],
)
def test_refusals(run, message):
    with pytest.raises(InputError, match=message):
        run()
