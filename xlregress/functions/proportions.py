"""PROP_TEST and the other functions of one or two proportions."""

import math
from enum import StrEnum
from typing import Annotated

from xlregress.declare.fields import Choice, Number, Whole
from xlregress.declare.function import Result, worksheet_function
from xlregress.declare.options import Level, Tail
from xlregress.functions.results import one_or_all, stat_choice
from xlregress.stats.alternative import Alternative
from xlregress.stats.fisher import odds_ratio, relative_risk
from xlregress.stats.proportions import LARGEST_N, Difference, Proportion, cohens_h

_COUNT = "A count of successes, such as COUNTIF gives. A number below 1 is read as a proportion."
Successes = Annotated[float, Number("successes", _COUNT, at_least=0)]
Size = Annotated[int, Whole("n", "The sample size.", at_least=1, at_most=LARGEST_N)]
First = Annotated[float, Number("first", _COUNT, at_least=0)]
FirstSize = Annotated[int, Whole("first_n", "Its sample size.", at_least=1, at_most=LARGEST_N)]
Second = Annotated[float, Number("second", _COUNT, at_least=0)]
SecondSize = Annotated[int, Whole("second_n", "Its sample size.", at_least=1, at_most=LARGEST_N)]


class OneStat(StrEnum):
    PROPORTION = "proportion"
    SE = "se"
    Z = "z"
    P = "p"
    EXACT_P = "exact_p"
    H = "h"


class TwoStat(StrEnum):
    DIFFERENCE = "difference"
    POOLED = "pooled"
    SE = "se"
    Z = "z"
    P = "p"
    EXACT_P = "exact_p"
    SCORE_P = "score_p"
    H = "h"


class OneMethod(StrEnum):
    NORMAL = "normal"
    WILSON = "wilson"
    EXACT = "exact"


class TwoMethod(StrEnum):
    NORMAL = "normal"
    NEWCOMBE = "newcombe"
    RELATIVE_RISK = "relative_risk"
    ODDS_RATIO = "odds_ratio"


@worksheet_function(example="58, 100, 0.5")
def prop_test(
    successes: Successes,
    n: Size,
    hypothesized: Annotated[
        float, Number("hypothesized", "The proportion under the null hypothesis.", above=0, below=1)
    ],
    stat: Annotated[OneStat | None, stat_choice(OneStat)] = None,
    alternative: Tail = Alternative.TWO_SIDED,
) -> Result:
    """The z test and the exact binomial test of one proportion."""
    sample = Proportion.stated(successes, n)
    test = sample.z_test(hypothesized, alternative)
    return one_or_all(
        stat,
        {
            OneStat.PROPORTION: lambda: sample.share,
            OneStat.SE: lambda: sample.std_err_at(hypothesized),
            OneStat.Z: lambda: test.statistic,
            OneStat.P: lambda: test.p_value,
            OneStat.EXACT_P: lambda: sample.exact_p(hypothesized, alternative),
            OneStat.H: lambda: cohens_h(sample.share, hypothesized),
        },
    )


@worksheet_function(example="58, 100")
def prop_ci(
    successes: Successes,
    n: Size,
    level: Level = 0.95,
    method: Annotated[
        OneMethod,
        Choice("method", "normal (the textbook's, and the default), wilson or exact.", OneMethod),
    ] = OneMethod.NORMAL,
) -> Result:
    """The confidence limits for a proportion, lower and upper."""
    sample = Proportion.stated(successes, n)
    interval = {
        OneMethod.NORMAL: sample.normal_interval,
        OneMethod.WILSON: sample.wilson_interval,
        OneMethod.EXACT: sample.exact_interval,
    }[method]
    return [list(interval(level))]


@worksheet_function(example="58, 100, 54, 120")
def two_props_test(
    first: First,
    first_n: FirstSize,
    second: Second,
    second_n: SecondSize,
    stat: Annotated[TwoStat | None, stat_choice(TwoStat)] = None,
    alternative: Tail = Alternative.TWO_SIDED,
    difference: Annotated[
        float,
        Number("difference", "The hypothesized difference. exact_p needs 0.", above=-1, below=1),
    ] = 0.0,
) -> Result:
    """The z test, Fisher's exact test and the score test of two independent proportions."""
    samples = Difference(Proportion.stated(first, first_n), Proportion.stated(second, second_n))
    test = samples.z_test(difference, alternative)
    return one_or_all(
        stat,
        {
            TwoStat.DIFFERENCE: lambda: samples.estimate,
            TwoStat.POOLED: lambda: samples.pooled.share,
            TwoStat.SE: lambda: samples.test_std_err(difference),
            TwoStat.Z: lambda: test.statistic,
            TwoStat.P: lambda: test.p_value,
            TwoStat.EXACT_P: lambda: math.nan if difference else samples.exact_p(alternative),
            TwoStat.SCORE_P: lambda: samples.score_test(difference, alternative).p_value,
            TwoStat.H: lambda: cohens_h(samples.first.share, samples.second.share),
        },
    )


@worksheet_function(example="58, 100, 54, 120")
def two_props_ci(
    first: First,
    first_n: FirstSize,
    second: Second,
    second_n: SecondSize,
    level: Level = 0.95,
    method: Annotated[
        TwoMethod,
        Choice(
            "method",
            "normal (the default) or newcombe for the difference; or relative_risk or odds_ratio.",
            TwoMethod,
        ),
    ] = TwoMethod.NORMAL,
) -> Result:
    """The confidence limits, lower and upper, for the first proportion against the second."""
    samples = Difference(Proportion.stated(first, first_n), Proportion.stated(second, second_n))
    limits = {
        TwoMethod.NORMAL: samples.normal_interval(level),
        TwoMethod.NEWCOMBE: samples.newcombe_interval(level),
        TwoMethod.RELATIVE_RISK: relative_risk(samples.table, level)[1:],
        TwoMethod.ODDS_RATIO: odds_ratio(samples.table, level)[1:],
    }[method]
    return [list(limits)]
