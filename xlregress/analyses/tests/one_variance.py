"""The chi-square test of one variance."""

from dataclasses import replace
from math import sqrt
from typing import Annotated

from xlregress.analyses.columns import limit_figures
from xlregress.analyses.significance import significance, tail_chart
from xlregress.analyses.tests.parts.sample_blocks import (
    estimate_text,
    opening,
    samples_table,
)
from xlregress.analyses.tests.parts.sample_checks import variance_conditions
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Number
from xlregress.declare.inputs.summarized import EachVariance
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.errors import InputError
from xlregress.report.blocks import Block, Figure, Summary
from xlregress.report.formats import fixed
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative
from xlregress.stats.variance_tests import variance_of

_TITLE = "Chi-Square Variance Test"


@analysis(
    menu=Menu.TESTS,
    title=_TITLE,
    position=6,
    megastat=_TITLE,
    example=Example(
        "means", "Fills", {"columns": ["Grams"], "hypothesized": 9, "alternative": "greater"}
    ),
)
def one_variance(
    data: EachVariance,
    hypothesized: Annotated[
        float | None,
        Number("Hypothesized variance", "The variance under the null hypothesis.", above=0),
    ] = None,
    sigma: Annotated[
        float | None,
        Number("Or hypothesized std. dev.", "In place of the variance.", above=1e-150, below=1e150),
    ] = None,
    alternative: Tail = Alternative.TWO_SIDED,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
) -> Report:
    """Test a variance or a standard deviation against a stated value.

    A two-sided p-value is twice the smaller tail. Intervals have equal tails whatever the
    alternative. The population must be normal, however large the sample.
    """
    stated = sigma * sigma if sigma else hypothesized
    if stated is None or (sigma and hypothesized):
        raise InputError(
            "Give either the hypothesized variance or the hypothesized standard deviation.",
            field="hypothesized",
        )
    blocks: list[Block] = []
    charts = []
    for name, subject, sample in zip(data.names, data.subjects, data.samples, strict=True):
        spread = variance_of(name, sample)
        of = f": {name}" if len(data.names) > 1 else ""
        test = (spread.distribution, spread.statistic(stated), alternative, alpha)
        interval = spread.interval(level)
        roots = [sqrt(end) for end in interval]
        variances = [
            Figure("Variance", spread.value),
            *limit_figures(interval, level),
            Figure("Variance / hypothesized", spread.value / stated, fixed(3)),
        ]
        std_devs = [Figure("Std. dev.", sample.std_dev), *limit_figures(roots, level, "Std. dev.")]
        blocks += [
            *opening(
                f"{'standard deviation' if sigma else 'variance'} of {subject}",
                sigma or stated,
                alternative,
                spread.p_value(stated, alternative),
                alpha,
                estimate_text("sample variance", spread.value, interval, level),
                estimate_text("sample standard deviation", sample.std_dev, roots, level),
            ),
            samples_table([name], [sample], of),
            significance(f"Chi-square test of the variance{of}", *test),
            Summary(f"Interval and effect size{of}", [variances, std_devs]),
        ]
        chart = tail_chart(*test)
        charts.append(replace(chart, title=chart.title + of))
    return Report(_TITLE, [*blocks, variance_conditions(data.names, data.values), *charts])
