"""Control charts for the proportion and the number of defective items."""

from typing import Annotated

from xlregress.analyses.quality.parts.baseline import LIMITS, Baseline, Exclude, First
from xlregress.analyses.quality.parts.control_chart import ControlChart
from xlregress.analyses.quality.parts.counted import small_count_notes
from xlregress.analyses.quality.parts.layout import RunRules, control_report
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Number
from xlregress.declare.inputs.inspections import Defectives
from xlregress.declare.menu import Menu
from xlregress.report.blocks import Figure, ResultColumn, Summary
from xlregress.report.formats import AS_TYPED, COUNT
from xlregress.report.report import Report
from xlregress.stats.quality.counted import pooled_share
from xlregress.stats.quality.limits import proportion_limits

_TITLE = "p and np Charts"


@analysis(
    menu=Menu.QUALITY,
    title=_TITLE,
    position=3,
    megastat="Control chart for proportion nonconforming (p chart)",
    example=Example("quality", "Invoices", {"y": "Wrong", "sizes": "Checked"}),
)
def p_chart(
    data: Defectives,
    run_rules: RunRules = True,
    baseline: First = None,
    exclude: Exclude = (),
    proportion: Annotated[
        float | None,
        Number("Given proportion", "A standard for the center.", above=0, below=1, section=LIMITS),
    ] = None,
) -> Report:
    """Chart the proportion and the number of defective items in samples of any sizes.

    The center, p-bar, is all defectives over all items. Each sample's limits are
    p-bar ± 3 √(p-bar (1 − p-bar) / n) for its own n, kept between 0 and 1. The np chart is the
    same times n, with the same signals: the four Western Electric rules, as on the X-bar chart.
    """
    period = Baseline.of(data, baseline, exclude)
    note = period.note(proportion=proportion)
    counts, sizes = data.counts[period.chosen], data.sizes[period.chosen]
    share = proportion or pooled_share(counts, sizes)
    limits = proportion_limits(share, data.sizes)
    totals = [
        Figure("Defectives", float(counts.sum()), AS_TYPED),
        Figure("Items inspected", float(sizes.sum()), COUNT),
    ]
    rates = [Figure("Samples", counts.size, COUNT), Figure("p-bar", counts.sum() / sizes.sum())]
    return control_report(
        _TITLE,
        data,
        [ControlChart("p", "Proportion defective", data.counts / data.sizes, limits, run_rules)],
        baseline,
        [note, *small_count_notes(min(share, 1 - share) * data.sizes)],
        [Summary(period.title, [rates, totals])],
        [ResultColumn("n", data.sizes, COUNT)],
        [
            ControlChart(
                "np", "Defectives", data.counts, limits.times(data.sizes), run_rules, AS_TYPED
            )
        ],
    )
