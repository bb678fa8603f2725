"""Control charts for single measurements and their moving ranges."""

import numpy as np

from xlregress.analyses.quality.parts.baseline import Baseline, Exclude, First
from xlregress.analyses.quality.parts.control_chart import ControlChart
from xlregress.analyses.quality.parts.layout import RunRules, control_report
from xlregress.analyses.quality.parts.measured import Lsl, Mean, Sigma, Usl, capability_blocks
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.process import Readings
from xlregress.declare.menu import Menu
from xlregress.report.blocks import Block, Figure, Summary
from xlregress.report.formats import COUNT, fixed
from xlregress.report.report import Report
from xlregress.stats.quality.constants import d2, factors
from xlregress.stats.quality.limits import mean_limits, range_limits
from xlregress.stats.quality.measured import Capability, moving_ranges, moving_sigma

_TITLE = "Individuals and Moving Range Charts"


@analysis(menu=Menu.QUALITY, title=_TITLE, position=2, example=Example("quality", "Batches"))
def individuals(
    data: Readings,
    run_rules: RunRules = True,
    baseline: First = None,
    exclude: Exclude = (),
    mean: Mean = None,
    sigma: Sigma = None,
    lsl: Lsl = None,
    usl: Usl = None,
) -> Report:
    """Chart measurements taken one at a time, and their moving ranges, with process capability.

    Sigma is the mean moving range over d2, which is 1.1284 where tables print 1.128. Missing
    values are skipped. No moving range that touches an excluded value helps to set the limits.
    The values get the four Western Electric rules, as on the X-bar chart; moving ranges get only
    the first. Pp and Ppk use the mean and standard deviation of the baseline's values.
    """
    period = Baseline.of(data, baseline, exclude)
    note = period.note(mean=mean, sigma=sigma)
    values, ones = data.values[period.chosen], np.ones(data.values.size)
    ranges = moving_ranges(data.values)
    center = float(values.mean()) if mean is None else mean
    spread = sigma or moving_sigma(data.values, period.chosen)
    of_values = mean_limits(center, spread, ones)
    charts = [
        ControlChart("Individuals", data.variable, data.values, of_values, run_rules),
        ControlChart("Moving range", "Moving range", ranges, range_limits(spread, 2 * ones)),
    ]
    process = [
        Figure("Values", values.size, COUNT),
        Figure("Mean", float(values.mean())),
        Figure("Sigma", spread),
    ]
    constants = [Figure("d2", d2(2), fixed(3)), Figure("D4", factors(2)["D4"], fixed(3))]
    figures: list[Block] = [Summary(period.title, [process, constants])]
    if lsl is not None or usl is not None:
        figures += capability_blocks(Capability(center, spread, lsl, usl), values, charts)
    return control_report(_TITLE, data, charts, baseline, [note], figures)
