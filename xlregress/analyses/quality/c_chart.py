"""Control charts for the number of defects, and for defects per unit."""

from typing import Annotated

from xlregress.analyses.quality.parts.baseline import LIMITS, Baseline, Exclude, First
from xlregress.analyses.quality.parts.control_chart import ControlChart
from xlregress.analyses.quality.parts.counted import small_count_notes
from xlregress.analyses.quality.parts.layout import RunRules, control_report
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Number
from xlregress.declare.inputs.inspections import Defects
from xlregress.declare.menu import Menu
from xlregress.report.blocks import Figure, ResultColumn, Summary
from xlregress.report.formats import AS_TYPED, COUNT
from xlregress.report.report import Report
from xlregress.stats.quality.counted import pooled_rate
from xlregress.stats.quality.limits import rate_limits

_TITLE = "c and u Charts"


@analysis(
    menu=Menu.QUALITY,
    title=_TITLE,
    position=4,
    megastat="Control chart for number of defects per sample (c chart)",
    example=Example("quality", "Fabric", {"y": "Flaws"}),
)
def c_chart(
    data: Defects,
    run_rules: RunRules = True,
    baseline: First = None,
    exclude: Exclude = (),
    rate: Annotated[
        float | None,
        Number(
            "Given defects per unit",
            "A standard for the center. Without sizes, each sample is one unit.",
            above=0,
            section=LIMITS,
        ),
    ] = None,
) -> Report:
    """Chart the number of defects in each sample and, given its size, the defects per unit.

    The c chart's limits are c-bar ± 3 √c-bar. With sizes, u-bar is all defects over all units, each
    sample's limits are u-bar ± 3 √(u-bar / n), and the c chart is the same times n. Lower limits
    stop at zero. Signals follow the four Western Electric rules, as on the X-bar chart.
    """
    period = Baseline.of(data, baseline, exclude)
    note = period.note(rate=rate)
    counts, sizes = data.counts[period.chosen], data.sizes[period.chosen]
    limits = rate_limits(rate or pooled_rate(counts, sizes), data.sizes)
    of_counts = limits.times(data.sizes)
    charts = [ControlChart("c", "Defects", data.counts, of_counts, run_rules, AS_TYPED)]
    rates = [Figure("Samples", counts.size, COUNT), Figure("c-bar", float(counts.mean()))]
    totals, columns = [Figure("Defects", float(counts.sum()), COUNT)], []
    if (data.sizes != 1).any():
        per_unit = data.counts / data.sizes
        charts.insert(0, ControlChart("u", "Defects per unit", per_unit, limits, run_rules))
        rates.append(Figure("u-bar", counts.sum() / sizes.sum()))
        totals.append(Figure("Units inspected", float(sizes.sum()), AS_TYPED))
        columns.append(ResultColumn("units", data.sizes, AS_TYPED))
    return control_report(
        _TITLE if columns else "c Chart",
        data,
        charts[:1],
        baseline,
        [note, *small_count_notes(of_counts.center)],
        [Summary(period.title, [rates, totals])],
        columns,
        twins=charts[1:],
    )
