"""MEAN_TEST and the other functions of one mean, two means or pairs."""

from enum import StrEnum
from typing import Annotated

from xlregress.declare.fields import Choice, Number, Whole
from xlregress.declare.function import Result, worksheet_function
from xlregress.declare.options import Level, Tail
from xlregress.errors import InputError
from xlregress.functions.results import one_or_all, stat_choice
from xlregress.functions.samples import First, Second, Values, read_paired, read_sample
from xlregress.stats.alternative import Alternative
from xlregress.stats.mean_tests import (
    Estimate,
    known_sigmas,
    mean_of,
    paired_differences,
    pooled,
    require_spread,
    summarized,
    welch,
    welch_whole_df,
)
from xlregress.stats.means import Sample


class MeanStat(StrEnum):
    ESTIMATE = "estimate"
    SE = "se"
    T = "t"
    Z = "z"
    DF = "df"
    P = "p"
    LOWER = "lower"
    UPPER = "upper"


class Method(StrEnum):
    WELCH = "welch"
    POOLED = "pooled"
    WHOLE_DF = "whole_df"
    Z = "z"


_METHODS = {
    Method.WELCH: welch,
    Method.POOLED: pooled,
    Method.WHOLE_DF: welch_whole_df,
    Method.Z: known_sigmas,
}

Stat = Annotated[MeanStat | None, stat_choice(MeanStat)]
Hypothesized = Annotated[float, Number("hypothesized", "The mean under the null hypothesis.")]
Difference = Annotated[
    float, Number("difference", "First minus second under the null; 0 if blank.")
]
Sigma = Annotated[
    float | None, Number("sigma", "The population's standard deviation, for z.", above=0)
]
Version = Annotated[
    Method,
    Choice("method", "welch, pooled, whole_df (Welch's, with df rounded down) or z.", Method),
]
Mean = Annotated[float, Number("mean", "The sample's mean.")]
StdDev = Annotated[float, Number("std. dev.", "The sample's standard deviation.", at_least=0)]
Size = Annotated[int, Whole("n", "The sample's size.", at_least=2)]


def _results(
    estimate: Estimate, null: float, stat: MeanStat | None, alternative: Alternative, level: float
) -> Result:
    symbol = MeanStat(estimate.distribution.symbol)
    figures = {
        MeanStat.ESTIMATE: lambda: estimate.value,
        MeanStat.SE: lambda: estimate.std_err,
        symbol: lambda: estimate.statistic(null),
        **({MeanStat.DF: lambda: estimate.df} if symbol is MeanStat.T else {}),
        MeanStat.P: lambda: estimate.p_value(null, alternative),
        MeanStat.LOWER: lambda: estimate.interval(level)[0],
        MeanStat.UPPER: lambda: estimate.interval(level)[1],
    }
    if stat and stat not in figures:
        raise InputError(f"This is a {symbol} test, which has no {stat}.")
    return one_or_all(stat, figures)


def _difference(first: Sample, second: Sample, method: Method) -> Estimate:
    require_spread(["first", "second"], [first, second])
    return _METHODS[method](first, second)


@worksheet_function(example="Sales")
def mean_ci(values: Values, level: Level = 0.95, sigma: Sigma = None) -> Result:
    """The confidence limits for a mean, lower and upper: by t, or by z if sigma is given."""
    return [list(mean_of("values", read_sample(values, "values"), sigma).interval(level))]


@worksheet_function(example="Before, 50")
def mean_test(
    values: Values,
    hypothesized: Hypothesized,
    stat: Stat = None,
    alternative: Tail = Alternative.TWO_SIDED,
    sigma: Sigma = None,
    level: Level = 0.95,
) -> Result:
    """The t test of a mean, or the z test if sigma is given."""
    estimate = mean_of("values", read_sample(values, "values"), sigma)
    return _results(estimate, hypothesized, stat, alternative, level)


@worksheet_function(example="52.1, 6.4, 25, 50")
def mean_test_summary(
    mean: Mean,
    std_dev: StdDev,
    n: Size,
    hypothesized: Hypothesized,
    stat: Stat = None,
    alternative: Tail = Alternative.TWO_SIDED,
    sigma: Sigma = None,
    level: Level = 0.95,
) -> Result:
    """MEAN_TEST from a sample's mean, standard deviation and size."""
    estimate = mean_of("the sample", Sample(n, mean, std_dev), sigma)
    return _results(estimate, hypothesized, stat, alternative, level)


@worksheet_function(example="East, West")
def two_means_test(
    first: First,
    second: Second,
    stat: Stat = None,
    alternative: Tail = Alternative.TWO_SIDED,
    method: Version = Method.WELCH,
    difference: Difference = 0.0,
    level: Level = 0.95,
) -> Result:
    """The test of two independent means, Welch's by default. The lengths may differ."""
    estimate = _difference(read_sample(first, "first"), read_sample(second, "second"), method)
    return _results(estimate, difference, stat, alternative, level)


@worksheet_function(example="52.1, 6.4, 25, 48.7, 5.9, 30")
def two_means_test_summary(
    first_mean: Mean,
    first_sd: StdDev,
    first_n: Size,
    second_mean: Mean,
    second_sd: StdDev,
    second_n: Size,
    stat: Stat = None,
    alternative: Tail = Alternative.TWO_SIDED,
    method: Version = Method.WELCH,
    difference: Difference = 0.0,
    level: Level = 0.95,
) -> Result:
    """TWO_MEANS_TEST from summary figures. With method z, give the known sigmas as the sds."""
    samples = Sample(first_n, first_mean, first_sd), Sample(second_n, second_mean, second_sd)
    return _results(_difference(*samples, method), difference, stat, alternative, level)


@worksheet_function(example="After, Before")
def paired_test(
    first: First,
    second: Second,
    stat: Stat = None,
    alternative: Tail = Alternative.TWO_SIDED,
    difference: Difference = 0.0,
    level: Level = 0.95,
) -> Result:
    """The paired t test of first minus second. A pair with a blank is left out."""
    firsts, seconds, _ = read_paired(first=first, second=second)
    values = paired_differences("first − second", firsts, seconds)
    estimate = mean_of("the differences", summarized(values))
    return _results(estimate, difference, stat, alternative, level)
