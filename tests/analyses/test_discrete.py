import math
from fractions import Fraction

import pytest

from tests.support.oracles import needs_r, run_r
from tests.support.reports import by_row, column, words
from xlregress import InputError, discrete, functions
from xlregress.report.blocks import Bars, Note
from xlregress.stats.discrete import Binomial, Geometric, Hypergeometric, Poisson

IN_R = {
    "binom(#, 12, 0.3": Binomial(12, 0.3),
    "binom(#, 1e9, 0.37": Binomial(10**9, 0.37),
    "binom(#, 1e6, 1e-7": Binomial(10**6, 1e-7),
    "pois(#, 3.2": Poisson(3.2),
    "pois(#, 1e7": Poisson(1e7),
    "hyper(#, 30, 20, 25": Hypergeometric(50, 30, 25),
    "hyper(#, 4e5, 6e5, 5000": Hypergeometric(10**6, 400_000, 5000),
    "geom(#, 0.2": Geometric(0.2, count_failures=True),
    "geom(#, 1e-8": Geometric(1e-8, count_failures=True),
}


@needs_r
def test_probabilities_inverses_and_far_tails_match_r():
    calls, ours = [], []
    for call, counts in IN_R.items():
        for share in (1e-200, 1e-9, 0.3, 0.95):
            for x in (counts.inverse_at_most(share), counts.inverse_at_least(share)):
                at, before = call.replace("#", str(x)), call.replace("#", str(x - 1))
                calls += [f"d{at})", f"p{at})", f"p{before}, lower.tail = FALSE)"]
                ours += [counts.exactly(x), counts.at_most(x), counts.at_least(x)]
        calls += [f"q{call.replace('#', '0.9')})", f"q{call.replace('#', '0.7')})"]
        ours += [counts.inverse_at_most(0.9), counts.inverse_at_least(0.3)]
    theirs = run_r("c(" + ",\n".join(calls) + ")")
    assert ours == pytest.approx(theirs, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("exactly", [4]),
        ("less than", range(4)),
        ("at most", range(5)),
        ("at least", range(4, 11)),
        ("more than", range(5, 11)),
        ("between", range(4, 8)),
    ],
)
def test_each_question_sums_and_highlights_its_own_values(question, values):
    report = discrete(n=10, p=0.25, question=question, x=4, upper=7)
    exact = sum(Fraction(math.comb(10, x) * 3 ** (10 - x), 4**10) for x in values)
    assert column(report, "Probabilities", "probability")[0] == pytest.approx(exact, rel=1e-14)
    [chart] = [block for block in report.blocks if isinstance(block, Bars)]
    assert [x for x, is_lit in enumerate(chart.highlighted) if is_lit] == list(values)


def test_between_gives_every_choice_of_ends():
    report = discrete(n=4, p=0.5, question="between", x=1, upper=3)
    sixteenths = {"P(1 ≤ X ≤ 3)": 14, "P(1 ≤ X < 3)": 10, "P(1 < X ≤ 3)": 10, "P(1 < X < 3)": 6}
    expected = {name: count / 16 for name, count in sixteenths.items()}
    assert by_row(report, "Probabilities", "probability") == pytest.approx(expected)


@pytest.mark.parametrize(
    "options",
    [
        {"n": 30, "p": 0.2},
        {"n": 5, "p": 0},
        {"n": 5, "p": 1},
        {"distribution": "poisson", "mean": 2.5},
        {"distribution": "hypergeometric", "population": 20, "successes": 15, "draws": 8},
        {"distribution": "hypergeometric", "population": 1, "successes": 1, "draws": 1},
        {"distribution": "geometric", "p": 0.4},
        {"distribution": "geometric", "p": 0.4, "count_failures": True},
        {"distribution": "geometric", "p": 1},
    ],
)
def test_the_mean_and_variance_are_those_of_the_table(options):
    report = discrete(**options)
    table = by_row(report, "Distribution", "P(X = x)")
    mean = sum(x * p for x, p in table.items())
    assert sum(table.values()) == pytest.approx(1, abs=2e-6)
    assert report.figure("Mean") == pytest.approx(mean, rel=1e-4)
    variance = sum((x - mean) ** 2 * p for x, p in table.items())
    assert report.figure("Variance") == pytest.approx(variance, rel=1e-3)


def test_an_inverse_that_lands_on_a_step_takes_that_step():
    for n in range(1, 60, 2):
        assert Binomial(n, 0.5).inverse_at_most(0.5) == n // 2
        assert Binomial(n, 0.5).inverse_at_least(0.5) == n // 2 + 1
    assert [Geometric(0.9).inverse_at_most(1 - 0.1**x) for x in range(1, 16)] == [*range(1, 16)]
    assert Geometric(0.5).inverse_at_most(1 - 1e-15) == 50  # 2⁻⁵⁰ is the first power below 1e-15
    report = discrete(distribution="geometric", p=0.1, question="inverse", probability=0.19)
    assert "x = 2, where P(X ≤ 2) = 0.19" in words(report)


def test_the_unlikely_is_not_called_impossible():
    assert "P(X = 0) < 1E-300" in words(discrete(n=5000, p=0.5, x=0))
    assert "P(X = 6) = 0 " in words(discrete(n=5, p=0.5, x=6))


def test_an_unused_entry_is_named_even_if_it_is_zero():
    report = discrete(distribution="poisson", mean=2, n=10, p=0, x=1, upper=3, sentences=False)
    [note] = [block.text for block in report.blocks if isinstance(block, Note)]
    assert "(for between) = 3, Trials (n) = 10 and Chance of success (p) = 0." in note
    assert "Not used" not in words(discrete(n=10, p=0.5, x=1))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mean": 3}, "Trials .* needed for the binomial"),
        ({"n": 5, "p": 0.5, "x": 2.5}, "whole number"),
        ({"n": 5, "p": 0.5, "probability": 0.5}, "Value .* needed"),
        ({"n": 5, "p": 0.5, "question": "between", "x": 3, "upper": 2}, "below x"),
        ({"distribution": "geometric", "p": 0}, "at least"),
        ({"distribution": "hypergeometric", "population": 5, "successes": 6, "draws": 2}, "small"),
    ],
)
def test_bad_input_is_explained(options, message):
    with pytest.raises(InputError, match=message):
        discrete(**options)


def test_worksheet_functions():
    assert functions.GEOM_DIST(3, 0.2) == pytest.approx(0.8 * 0.8 * 0.2)
    assert functions.GEOM_DIST(3, 0.2, True) == pytest.approx(1 - 0.8**3)
    assert functions.GEOM_DIST(0, 0.2) == 0
    assert functions.GEOM_INV(0.5, 1 / 6) == 4
    assert functions.POISSON_INV(0.95, 2) == 5  # tables: .9473 at 4 and .9834 at 5
    assert functions.HYPGEOM_INV(0.9, 5, 4, 52) == 1  # aces in a hand: .6588, then .9583
    assert functions.EXPON_INV(0.5, 4) == pytest.approx(math.log(2) / 4, rel=1e-14)
