"""VARIANCE_TEST and TWO_VARIANCES_TEST."""

from enum import StrEnum
from typing import Annotated

from xlregress.declare.fields import Number
from xlregress.declare.function import Result, worksheet_function
from xlregress.declare.options import Level, Tail
from xlregress.functions.results import one_or_all, stat_choice
from xlregress.functions.samples import First, Second, Values, read_sample
from xlregress.stats.alternative import Alternative
from xlregress.stats.variance_tests import variance_of, variance_ratio


class VarianceStat(StrEnum):
    VARIANCE = "variance"
    CHISQ = "chisq"
    DF = "df"
    P = "p"
    LOWER = "lower"
    UPPER = "upper"


class RatioStat(StrEnum):
    F = "f"
    DF1 = "df1"
    DF2 = "df2"
    P = "p"
    LOWER = "lower"
    UPPER = "upper"


@worksheet_function(example="Before, 25")
def variance_test(
    values: Values,
    hypothesized: Annotated[
        float, Number("hypothesized", "The variance under the null hypothesis.", above=0)
    ],
    stat: Annotated[VarianceStat | None, stat_choice(VarianceStat)] = None,
    alternative: Tail = Alternative.TWO_SIDED,
    level: Level = 0.95,
) -> Result:
    """The chi-square test of a variance, with its confidence limits."""
    spread = variance_of("values", read_sample(values, "values"))
    return one_or_all(
        stat,
        {
            VarianceStat.VARIANCE: lambda: spread.value,
            VarianceStat.CHISQ: lambda: spread.statistic(hypothesized),
            VarianceStat.DF: lambda: spread.distribution.df[0],
            VarianceStat.P: lambda: spread.p_value(hypothesized, alternative),
            VarianceStat.LOWER: lambda: spread.interval(level)[0],
            VarianceStat.UPPER: lambda: spread.interval(level)[1],
        },
    )


@worksheet_function(example="East, West")
def two_variances_test(
    first: First,
    second: Second,
    stat: Annotated[RatioStat | None, stat_choice(RatioStat)] = None,
    alternative: Tail = Alternative.TWO_SIDED,
    level: Level = 0.95,
) -> Result:
    """The F test of the first variance over the second, with confidence limits for the ratio."""
    samples = [read_sample(first, "first"), read_sample(second, "second")]
    spread = variance_ratio(["first", "second"], samples)
    return one_or_all(
        stat,
        {
            RatioStat.F: lambda: spread.value,
            RatioStat.DF1: lambda: spread.distribution.df[0],
            RatioStat.DF2: lambda: spread.distribution.df[1],
            RatioStat.P: lambda: spread.p_value(1, alternative),
            RatioStat.LOWER: lambda: spread.interval(level)[0],
            RatioStat.UPPER: lambda: spread.interval(level)[1],
        },
    )
