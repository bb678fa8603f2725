"""The blocks that test a mean or a difference of means."""

from dataclasses import replace

from xlregress.analyses.columns import limit_figures
from xlregress.analyses.significance import significance, tail_chart
from xlregress.report.blocks import Figure, Scatter, Summary
from xlregress.report.formats import fixed
from xlregress.stats.alternative import Alternative
from xlregress.stats.mean_tests import Estimate


def mean_test(
    title: str,
    estimate: Estimate,
    hypothesized: float,
    alternative: Alternative,
    alpha: float,
    of: str = "",
) -> tuple[Summary, Scatter]:
    """`of` ends the titles, where a report has several tests."""
    test = (estimate.distribution, estimate.statistic(hypothesized), alternative, alpha)
    chart = tail_chart(*test)
    return significance(title + of, *test), replace(chart, title=chart.title + of)


def interval_and_effect(
    label: str, estimate: Estimate, hypothesized: float, std_dev: float, level: float, of: str = ""
) -> Summary:
    """Cohen's d is the distance from the hypothesized value, in units of `std_dev`."""
    return Summary(
        f"Interval and effect size{of}",
        [
            [
                Figure(label, estimate.value),
                Figure("Std. error", estimate.std_err),
                Figure("Cohen's d", (estimate.value - hypothesized) / std_dev, fixed(3)),
            ],
            [
                *limit_figures(estimate.interval(level), level),
                Figure("Margin of error", estimate.margin(level)),
            ],
        ],
    )
