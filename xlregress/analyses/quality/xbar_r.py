"""Control charts for the mean, range and standard deviation of subgroups."""

from typing import Annotated

import numpy as np

from xlregress.analyses.quality.parts.baseline import Baseline, Exclude, First
from xlregress.analyses.quality.parts.control_chart import ControlChart
from xlregress.analyses.quality.parts.layout import RunRules, control_report
from xlregress.analyses.quality.parts.measured import Lsl, Mean, Sigma, Usl, capability_blocks
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Choice
from xlregress.declare.inputs.process import Subgrouped
from xlregress.declare.menu import Menu
from xlregress.report.blocks import Block, Figure, ResultColumn, ResultTable, Summary
from xlregress.report.formats import COUNT, fixed
from xlregress.report.report import Report
from xlregress.stats.arrays import Floats
from xlregress.stats.quality.constants import factors
from xlregress.stats.quality.limits import mean_limits, range_limits, std_dev_limits
from xlregress.stats.quality.measured import Capability, Spread, Subgroups

_TITLE = "X-bar, R and S Charts"


@analysis(
    menu=Menu.QUALITY,
    title=_TITLE,
    position=1,
    megastat="Control chart for variables (Xbar and R chart)",
    example=Example("quality", "Bottles", {"baseline": 20, "lsl": 494, "usl": 506}),
)
def xbar_r(
    data: Subgrouped,
    spread: Annotated[
        Spread,
        Choice("Sigma from", 'For X-bar and capability: "range" or "stdev".', Spread),
    ] = Spread.RANGE,
    run_rules: RunRules = True,
    baseline: First = None,
    exclude: Exclude = (),
    mean: Mean = None,
    sigma: Sigma = None,
    lsl: Lsl = None,
    usl: Usl = None,
) -> Report:
    """Chart the means, ranges and standard deviations of subgroups, with process capability.

    Limits are at three sigma, and those of R and S stop at zero. Sigma is R-bar / d2 or
    S-bar / c4, averaged over the subgroups if their sizes vary. The constants are computed, so
    the last digit can differ from work with a rounded table. X-bar gets the Western Electric
    rules: (1) a point beyond a limit, and on one side (2) 2 of 3 beyond 2 sigma, (3) 4 of 5 beyond
    1 sigma, (4) 8 in a row. R and S get rule 1. Cp and Cpk use the chart's center and sigma;
    Pp and Ppk use the mean and standard deviation of the baseline's values.
    """
    groups, period = data.subgroups, Baseline.of(data, baseline, exclude)
    note, sizes = period.note(mean=mean, sigma=sigma), groups.sizes
    values = groups.values_in(period.chosen)
    center = float(values.mean()) if mean is None else mean
    sigmas = {kind: sigma or groups.sigma(kind, period.chosen) for kind in Spread}
    of_ranges, of_std_devs = sigmas.values()
    of_means = mean_limits(center, sigmas[spread], sizes)
    charts = [
        ControlChart("X-bar", "Subgroup mean", groups.means, of_means, run_rules),
        ControlChart("R", "Subgroup range", groups.ranges, range_limits(of_ranges, sizes)),
        ControlChart(
            "S", "Subgroup std. dev.", groups.std_devs, std_dev_limits(of_std_devs, sizes)
        ),
    ]
    figures: list[Block] = [_process(groups, period, None if sigma else sigmas)]
    if lsl is not None or usl is not None:
        figures += capability_blocks(Capability(center, sigmas[spread], lsl, usl), values, charts)
    figures.append(_constants(sizes, None if sigma else spread))
    columns = [ResultColumn("n", sizes, COUNT)]
    return control_report(_TITLE, data, charts, baseline, [note], figures, columns)


def _process(groups: Subgroups, period: Baseline, sigmas: dict[Spread, float] | None) -> Summary:
    chosen = period.chosen
    observed = {"Grand mean": float(groups.values_in(chosen).mean())}
    if (varied := chosen & (groups.sizes > 1)).any():
        observed["Mean range"] = float(groups.ranges[varied].mean())
        observed["Mean std. dev."] = float(groups.std_devs[varied].mean())
    estimates = [Figure("Subgroups", int(chosen.sum()), COUNT)]
    if sigmas:
        estimates += map(Figure, ("Sigma from R", "Sigma from S"), sigmas.values())
    stack = [Figure(name, value) for name, value in observed.items()]
    return Summary(period.title, [stack, estimates])


def _constants(sizes: Floats, spread: Spread | None) -> ResultTable:
    distinct = np.unique(sizes[sizes > 1])
    rows = [factors(int(n)) for n in distinct]
    reach = "3 × sigma / √n."
    if spread and not np.ptp(sizes):
        reach = "A2 × R-bar." if spread is Spread.RANGE else "A3 × S-bar."
        reach += " R limits: D3 and D4 × R-bar. S limits: B3 and B4 × S-bar."
    return ResultTable(
        "Constants",
        [
            ResultColumn("n", distinct, COUNT),
            *(
                ResultColumn(name, [row[name] for row in rows], fixed(3))
                for name in ("A2", "D3", "D4", "d2", "A3", "B3", "B4", "c4")
            ),
        ],
        [f"X-bar limits: center ± {reach}"],
    )
