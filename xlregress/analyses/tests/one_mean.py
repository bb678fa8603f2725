"""The t or z test of one mean."""

from typing import Annotated

from xlregress.analyses.tests.parts.mean_test import interval_and_effect, mean_test
from xlregress.analyses.tests.parts.sample_blocks import (
    Sigma,
    UseZ,
    estimate_text,
    opening,
    samples_table,
)
from xlregress.analyses.tests.parts.sample_checks import mean_conditions
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Number
from xlregress.declare.inputs.summarized import EachMean
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.report.blocks import Block
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative
from xlregress.stats.mean_tests import mean_of

_TITLE = "Mean vs. Hypothesized Value"


@analysis(
    menu=Menu.TESTS,
    title=_TITLE,
    position=1,
    megastat=_TITLE,
    example=Example("means", "Fills", {"columns": ["Grams"], "hypothesized": 500}),
)
def one_mean(
    data: EachMean,
    hypothesized: Annotated[
        float, Number("Hypothesized mean", "The population's mean under the null hypothesis.")
    ],
    alternative: Tail = Alternative.TWO_SIDED,
    sigma: Sigma = None,
    z: UseZ = False,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
) -> Report:
    """Test a mean against a stated value, with t or z.

    The test is t unless sigma is given or z is asked for. The interval is two-sided whatever the
    alternative. Cohen's d is the mean's distance from the stated value, in standard deviations.
    """
    blocks: list[Block] = []
    charts = []
    for name, subject, sample in zip(data.names, data.subjects, data.samples, strict=True):
        estimate = mean_of(name, sample, sigma, z)
        of = f": {name}" if len(data.names) > 1 else ""
        title = f"{estimate.distribution.symbol} test of the mean"
        test, chart = mean_test(title, estimate, hypothesized, alternative, alpha, of)
        blocks += [
            *opening(
                f"mean of {subject}",
                hypothesized,
                alternative,
                estimate.p_value(hypothesized, alternative),
                alpha,
                estimate_text("sample mean", estimate.value, estimate.interval(level), level),
            ),
            samples_table([name], [sample], of),
            test,
            interval_and_effect("Mean", estimate, hypothesized, sigma or sample.std_dev, level, of),
        ]
        charts.append(chart)
    return Report(
        _TITLE, [*blocks, mean_conditions(data.names, data.samples, data.values), *charts]
    )
