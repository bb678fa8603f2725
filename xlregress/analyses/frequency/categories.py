"""The frequency distribution of categories."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import numpy as np

from xlregress.analyses.frequency.parts.tables import (
    comparison,
    count_columns,
    cumulative_columns,
    name_column,
)
from xlregress.data.tallies import CategoryCounts
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Flag
from xlregress.declare.inputs.tallied import Tallied
from xlregress.declare.menu import Menu
from xlregress.report.blocks import Bars, Block, Note, ResultTable, Sentences
from xlregress.report.groups import GROUP_LOOKS
from xlregress.report.report import Report
from xlregress.report.wording import listed, number, percentage
from xlregress.stats.frequencies import Frequencies

_VITAL_SHARE = 0.8
_MOST_BARS_IN_HALF_A_PAGE = 6
_LEFTOVERS = {"other", "others", "all other", "all others", "misc", "miscellaneous"}


@analysis(
    menu=Menu.FREQUENCY,
    title="Qualitative",
    position=2,
    megastat="Qualitative",
    example=Example("frequencies", "Orders", {"columns": ["Payment"], "group": "Channel"}),
)
def categories(
    data: Tallied,
    bar_chart: Annotated[
        bool, Flag("Bar chart", "Draw a bar for each category.", habit=True)
    ] = True,
    pareto: Annotated[
        bool, Flag("Pareto chart", "Rank the categories, with cumulative percents.", habit=True)
    ] = True,
) -> Report:
    """Count each category, with percents, a bar chart and a Pareto chart.

    Letter case and stray spaces do not make a new category, and blanks are left out of the
    percents. The counts may also be amounts, such as costs. The Pareto ranking keeps a category
    called Other last. The limit is 200 categories.
    """
    blocks: list[Block] = []
    for tally in data.tallies:
        whole = Frequencies(tally.counts.sum(axis=1))
        groups = dict(zip(tally.groups, map(Frequencies, tally.counts.T), strict=False))
        labels, ranked = _ranked(tally.labels, whole)
        lines = [_commonest(tally.name, tally.labels, whole)]
        if len(groups) <= len(GROUP_LOOKS):
            lines += [
                _commonest(f"{tally.name} where {data.group} is {name}", tally.labels, own)
                for name, own in groups.items()
                if own.total
            ]
        blocks.append(Sentences(lines + _vital_few(labels, ranked) * pareto))
        blocks.append(_table(tally.name, tally.name, tally.labels, whole))
        if groups:
            names = name_column(tally.name, tally.labels)
            blocks.append(comparison(f"{tally.name} by {data.group}", names, groups))
        if bar_chart and len(groups) > len(GROUP_LOOKS):
            blocks.append(Note(f"The chart pools the groups, as they exceed {len(GROUP_LOOKS)}."))
            groups = {}
        wide = len(labels) > _MOST_BARS_IN_HALF_A_PAGE or len(groups) > 3 or bar_chart != pareto
        unit = data.counts or "Frequency"
        if bar_chart:
            blocks.append(_bars(tally, whole, groups, data.group, unit, wide))
        if pareto:
            blocks += _pareto(tally.name, labels, ranked, unit, wide)
    return Report("Category Counts", blocks)


def _ranked(labels: Sequence[str], found: Frequencies) -> tuple[list[str], Frequencies]:
    order = sorted(
        range(len(labels)), key=lambda at: (labels[at].casefold() in _LEFTOVERS, -found.counts[at])
    )
    return [labels[at] for at in order], Frequencies(found.counts[order])


def _commonest(name: str, labels: Sequence[str], found: Frequencies) -> str:
    most = float(found.counts.max())
    top = [labels[at] for at in np.flatnonzero(found.counts == most).tolist()]
    which = "the largest category is" if len(top) == 1 else "the largest categories are"
    return (
        f"For {name}, {which} {listed(top, 4)}, {'each ' * (len(top) > 1)}with "
        f"{number(most)} of {number(found.total)} ({percentage(most / found.total)})."
    )


def _vital_few(labels: Sequence[str], ranked: Frequencies) -> list[str]:
    shares = ranked.cumulative_shares
    few = int(np.searchsorted(shares, _VITAL_SHARE - 1e-12)) + 1
    if not 1 < few < len(labels):
        return []
    return [
        f"{few} of the {len(labels)} categories make up {percentage(shares[few - 1])} of the "
        f"total: {listed(labels[:few])}."
    ]


def _table(title: str, name: str, labels: Sequence[str], found: Frequencies) -> ResultTable:
    columns = [name_column(name, labels), *count_columns(found), *cumulative_columns(found)]
    return ResultTable(title, columns, has_total=True)


def _bars(
    tally: CategoryCounts,
    whole: Frequencies,
    groups: Mapping[str, Frequencies],
    group: str,
    unit: str,
    wide: bool,
) -> Bars:
    """Groups are compared by percents, as their sizes differ."""
    title, heights = f"Bar chart of {tally.name}", {unit: whole.counts}
    if groups:
        title, unit = f"{tally.name} by {group}", "Percent of group"
        heights = {name: 100 * own.shares for name, own in groups.items() if own.total}
    about = f"A bar for each category of {tally.name}."
    return Bars(title, tally.name, unit, about, tally.labels, heights, wide=wide)


def _pareto(
    name: str, labels: Sequence[str], ranked: Frequencies, unit: str, wide: bool
) -> list[Block]:
    chart = Bars(
        f"Pareto chart of {name}",
        name,
        unit,
        f"The categories of {name} from the largest down, with their cumulative percent.",
        labels,
        {unit: ranked.counts},
        cumulative=ranked.cumulative_shares,
        wide=wide,
    )
    return [chart, _table(f"Pareto ranking of {name}", name, labels, ranked)]
