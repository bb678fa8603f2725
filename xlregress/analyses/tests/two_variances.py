"""The F test of two variances."""

from math import sqrt
from typing import Annotated

from xlregress.analyses.columns import limit_figures
from xlregress.analyses.significance import significance, tail_chart
from xlregress.analyses.tests.parts.sample_blocks import (
    compared,
    estimate_text,
    opening,
    samples_table,
)
from xlregress.analyses.tests.parts.sample_checks import variance_conditions
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Number
from xlregress.declare.inputs.summarized import TwoVariances
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.report.blocks import Figure, Summary
from xlregress.report.formats import P_VALUE, fixed
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative
from xlregress.stats.one_way import levene
from xlregress.stats.variance_tests import variance_ratio

_TITLE = "Compare Two Variances"


@analysis(
    menu=Menu.TESTS,
    title=_TITLE,
    position=7,
    megastat="Compare Two Independent Groups (test for equality of variances)",
    example=Example("means", "Deliveries", {"y": "Minutes", "group": "Courier"}),
)
def two_variances(
    data: TwoVariances,
    ratio: Annotated[
        float,
        Number(
            "Hypothesized ratio", "The first variance over the second, under the null.", above=0
        ),
    ] = 1.0,
    alternative: Tail = Alternative.TWO_SIDED,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
) -> Report:
    """Compare the variances of two independent groups with the F test.

    F is the first variance over the second, whichever is larger, and a two-sided p-value is twice
    the smaller tail. With data, Levene's test about the medians (Brown-Forsythe) is also given:
    it is two-sided, and does not need normal populations.
    """
    spread, (first, second) = variance_ratio(data.names, data.samples), data.names
    test = (spread.distribution, spread.statistic(ratio), alternative, alpha)
    interval = spread.interval(level)
    roots = limit_figures([sqrt(end) for end in interval], level, "Std. dev. ratio")
    blocks = [
        *opening(
            f"variance of {first} / variance of {second}",
            ratio,
            alternative,
            spread.p_value(ratio, alternative),
            alpha,
            estimate_text(
                f"ratio of variances, {first} / {second},", spread.value, interval, level
            ),
            claim=compared("variance", data.subjects, alternative) if ratio == 1 else "",
        ),
        samples_table(data.names, data.samples),
        significance("F test of the variances", *test),
        Summary(
            "Interval and effect size",
            [
                [Figure("Variance ratio", spread.value), *limit_figures(interval, level)],
                [Figure("Std. dev. ratio", sqrt(spread.value)), *roots],
            ],
        ),
    ]
    if data.data and ratio == 1:
        distances = levene(data.data.values)
        f, p_value = distances.f, distances.p_value
        figures = [Figure("Levene's F", f, fixed(3)), Figure("Levene's p-value", p_value, P_VALUE)]
        blocks.append(Summary("Without assuming normality (two-sided)", [figures]))
    return Report(
        _TITLE, [*blocks, variance_conditions(data.names, data.values), tail_chart(*test)]
    )
