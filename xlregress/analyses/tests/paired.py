"""The paired t test."""

from typing import Annotated

from xlregress.analyses.tests.parts.mean_test import interval_and_effect, mean_test
from xlregress.analyses.tests.parts.sample_blocks import (
    UseZ,
    estimate_text,
    opening,
    samples_table,
)
from xlregress.analyses.tests.parts.sample_checks import mean_conditions
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Number
from xlregress.declare.inputs.pairs import Differences
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative
from xlregress.stats.mean_tests import mean_of, paired_differences, summarized
from xlregress.stats.means import Sample

_TITLE = "Paired Observations"


@analysis(
    menu=Menu.TESTS,
    title=_TITLE,
    position=3,
    megastat=_TITLE,
    example=Example("means", "Training", {"columns": ["After", "Before"]}),
)
def paired(
    data: Differences,
    difference: Annotated[
        float, Number("Hypothesized difference", "The mean difference under the null hypothesis.")
    ] = 0.0,
    alternative: Tail = Alternative.TWO_SIDED,
    z: UseZ = False,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
) -> Report:
    """Test the mean difference between two measurements of the same subjects.

    A pair with a blank is left out. Stacked values are paired by subject, never by their order.
    The interval is two-sided whatever the alternative. Cohen's d uses the standard deviation of
    the differences.
    """
    if isinstance(pairs := data.source, Sample):
        parameter, values, names, samples = "mean difference", None, [], [pairs]
    else:
        name = " − ".join(pairs.names)
        parameter, names = f"mean of {name}", list(pairs.names)
        values = paired_differences(name, pairs.first, pairs.second)
        samples = [summarized(own) for own in (pairs.first, pairs.second, values)]
    differences = samples[-1]
    estimate = mean_of("the differences", differences, z=z)
    title = f"{estimate.distribution.symbol} test of the mean difference"
    test, chart = mean_test(title, estimate, difference, alternative, alpha)
    return Report(
        _TITLE,
        [
            *opening(
                parameter,
                difference,
                alternative,
                estimate.p_value(difference, alternative),
                alpha,
                estimate_text("mean difference", estimate.value, estimate.interval(level), level),
            ),
            samples_table([*names, "difference"], samples),
            test,
            interval_and_effect(
                "Mean difference", estimate, difference, differences.std_dev, level
            ),
            mean_conditions(["Differences"], [differences], [values]),
            chart,
        ],
    )
