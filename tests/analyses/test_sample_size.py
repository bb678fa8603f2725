import itertools
import math

import pytest

from tests.support.oracles import needs_r, run_r
from tests.support.reports import by_row, words
from xlregress import InputError, functions, sample_size


def test_the_familiar_poll_sizes():
    assert [functions.SAMPLE_SIZE_PROP(margin) for margin in (0.05, 0.03, 0.01)] == [
        385,
        1068,
        9604,
    ]
    # Krejcie and Morgan (1970) list 80, 278 and 370.
    sizes = [functions.SAMPLE_SIZE_PROP(0.05, population=size) for size in (100, 1000, 10_000)]
    assert sizes == [80, 278, 370]
    assert "n = 1,068" in words(sample_size(parameter="proportion", margin="3%"))


@needs_r
@pytest.mark.parametrize("population", [None, 120])
def test_a_margin_takes_the_first_size_that_r_finds_enough(population):
    theirs = run_r(
        """n <- 2:119; se <- 15 / sqrt(n) * if (size) sqrt((size - n) / (size - 1)) else 1
        c(n[qnorm(0.975) * se <= 3][1], n[qt(0.975, n - 1) * se <= 3][1])""",
        size=population or 0,
    )
    report = sample_size(sd=15, margin=3, population=population)
    assert list(by_row(report, "Sample size", "n").values()) == theirs
    assert [functions.SAMPLE_SIZE_MEAN(3, 15, 95, population, by) for by in "zt"] == theirs


@needs_r
def test_power_for_a_mean_matches_r():
    cases = list(itertools.product([0.02, 0.5, 2], [0.05, 0.001], [0.2, 0.01], [1, 2]))
    theirs = run_r(
        """apply(cases, 1, function(k) {
            test <- function(...) power.t.test(delta = k[1], sig.level = k[2], strict = TRUE, ...,
                type = "one.sample", alternative = c("one.sided", "two.sided")[k[4]], tol = 1e-9)
            n <- ceiling(test(power = 1 - k[3])$n)
            c(ceiling(((qnorm(k[2] / k[4]) + qnorm(k[3])) / k[1])^2), n, test(n = n)$power)
        })""",
        cases=cases,
    )
    for (shift, alpha, beta, tails), z, t, power in zip(cases, *theirs, strict=True):
        side = ["less", "two-sided"][tails - 1]
        sizes = [functions.POWER_SIZE_MEAN(shift, 1, alpha, beta, side, None, by) for by in "zt"]
        assert sizes == [z, t]
        report = sample_size(sd=1, difference=shift, alpha=alpha, beta=beta, alternative=side)
        assert by_row(report, "Sample size", "power")["t (exact)"] == pytest.approx(power)


@needs_r
def test_power_for_a_proportion_is_reached_first_at_that_size():
    theirs = run_r(
        """n <- 1:999; se <- function(p) sqrt(p * (1 - p) / n * (1000 - n) / 999)
        power <- pnorm(0.3 - qnorm(0.95) * se(0.3), 0.2, se(0.2))
        c(n[power >= 0.9][1], power[power >= 0.9][1])"""
    )
    test = {"proportion": 0.3, "beta": 0.1, "alternative": "less", "population": 1000}
    for difference in (0.1, -0.1):
        report = sample_size(parameter="proportion", difference=difference, **test)
        ours = [by_row(report, "Sample size", name)["z (textbook)"] for name in ("n", "power")]
        assert ours == pytest.approx(theirs)
        assert functions.POWER_SIZE_PROP(difference, **test) == theirs[0]


def test_extreme_plans_stay_within_the_population():
    for gap, size in itertools.product([1e-9, 1, 50, 1e9], [2, 3, 500]):
        report = sample_size(sd=1, margin=gap, difference=gap, population=size)
        for goal in ("margin of error", "power"):
            title = f"Sample size for the {goal}"
            assert all(1 <= n <= size for n in by_row(report, title, "n").values())
            assert all(map(math.isfinite, by_row(report, title, goal).values()))


def test_a_vast_difference_can_still_fall_short_of_a_vaster_critical_value():
    # With 1 df the critical t is 6.4e7, and the shift is only 1.4e6. With 2 df it is 1e4.
    assert functions.POWER_SIZE_MEAN(1e6, 1, alpha=1e-8, method="t") == 3


def test_unused_entries_and_thin_samples_are_noted():
    text = words(sample_size(parameter="proportion", proportion=0.02, margin=0.05, sd=4, beta=0.1))
    assert "Standard deviation = 4 and Beta (1 - power) = 0.1." in text
    assert "approximation is doubtful" in text
    assert "Alternative = less." in words(sample_size(sd=15, margin=3, alternative="less"))
    assert "Not used" not in words(sample_size(sd=15, margin=3))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sd": 1}, "Margin of error, or a Difference"),
        ({"margin": 0.03, "proportion": 0.4}, 'choose "proportion"'),
        ({"parameter": "proportion", "margin": 3}, "0.03 or 3%"),
        ({"parameter": "proportion", "difference": 0.1}, "hypothesized"),
        ({"parameter": "proportion", "proportion": 0.7, "difference": 0.3}, "true proportion 1,"),
        ({"sd": 1, "difference": 0}, "cannot be 0"),
        ({"sd": 1, "difference": 1, "beta": 0.8}, "at most 0.5"),
        ({"sd": 1e300, "margin": 1e-300}, "more than 1,000,000,000"),
    ],
)
def test_bad_input_is_explained(options, message):
    with pytest.raises(InputError, match=message):
        sample_size(**options)
