"""The frequency distribution of a measurement."""

from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise
from math import isfinite, isinf
from typing import Annotated

import numpy as np

from xlregress.analyses.frequency.parts.pictures import histogram_of, ogive_of, polygon_of
from xlregress.analyses.frequency.parts.tables import (
    comparison,
    count_columns,
    cumulative_columns,
    name_column,
)
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Flag
from xlregress.declare.inputs.described import RawSamples
from xlregress.declare.menu import Menu
from xlregress.declare.options.classes import (
    ClassCount,
    ClassRule,
    ClassWidth,
    CustomLimits,
    FirstLimit,
)
from xlregress.report.blocks import Block, Note, ResultColumn, ResultTable, Sentences, Value
from xlregress.report.formats import AS_TYPED
from xlregress.report.groups import GROUP_LOOKS
from xlregress.report.report import Report
from xlregress.report.wording import listed, percentage
from xlregress.stats.arrays import Floats
from xlregress.stats.frequencies import Classes, Frequencies

_MOST_GROUPS_DRAWN = len(GROUP_LOOKS)


@analysis(
    menu=Menu.FREQUENCY,
    title="Quantitative",
    position=1,
    megastat="Quantitative",
    example=Example("frequencies", "Orders", {"y": "Amount", "group": "Channel"}),
)
def frequency(
    samples: RawSamples,
    width: ClassWidth = None,
    start: FirstLimit = None,
    classes: ClassCount = None,
    limits: CustomLimits = (),
    compare: Annotated[
        bool,
        Flag("Compare the columns", "Treat side-by-side columns as groups, on the same classes."),
    ] = False,
    histogram: Annotated[bool, Flag("Histogram", "Draw a bar for each class.", habit=True)] = True,
    polygon: Annotated[
        bool, Flag("Polygon", "Join the classes' percents at their midpoints.", habit=True)
    ] = True,
    ogive: Annotated[bool, Flag("Ogive", "Draw the cumulative percents.", habit=True)] = True,
) -> Report:
    """Count a measurement's values in classes, with a histogram, polygon and ogive.

    A class includes its lower limit but not its upper; Excel's FREQUENCY does the opposite. By
    default the limits are round, and about as many as Sturges' rule gives. Values outside your
    limits are counted in an open class at that end. Unequal classes are drawn by density.
    Groups share their classes. The limit is 200 classes.
    """
    rule = ClassRule(width, start, classes, limits)
    named = dict(zip(samples.names, samples.values, strict=True))
    sets = [(name, {name: values}) for name, values in named.items()]
    if samples.group or (compare and len(named) > 1):
        sets = [(samples.variable or "Value", named)]
    blocks: list[Block] = []
    for variable, members in sets:
        shared, counted = rule.distribute(list(members.values()))
        groups = dict(zip(members, counted, strict=True))
        whole = Frequencies(np.sum([own.counts for own in counted], axis=0))
        blocks += _findings(variable, shared, whole, groups)
        drawn = groups
        if len(groups) > _MOST_GROUPS_DRAWN and (histogram or polygon or ogive):
            blocks.append(Note(f"The charts pool the groups, as they exceed {_MOST_GROUPS_DRAWN}."))
            drawn = {variable: whole}
        wide = len(drawn) == 1 and polygon == ogive
        prefix = f"{samples.variable}: " * (len(drawn) > 1 and bool(samples.variable))
        bars = [
            histogram_of(prefix + name, variable, shared, own, wide) for name, own in drawn.items()
        ]
        lines = [polygon_of(variable, shared, drawn)] * polygon
        lines += [ogive_of(variable, shared, drawn)] * ogive
        if len(drawn) == 1:
            blocks += [*bars * histogram, *lines]
        else:
            blocks += [*lines, *bars * histogram]
            blocks += [_table(f"{variable}: {name}", shared, own) for name, own in drawn.items()]
    return Report("Frequency Distribution", blocks)


def _findings(
    variable: str, classes: Classes, whole: Frequencies, groups: Mapping[str, Frequencies]
) -> list[Block]:
    blocks: list[Block] = []
    if outside := int(whole.total - whole.counts[classes.closed].sum()):
        blocks.append(
            Note(
                f"{variable} has {outside:,} value{'s' * (outside > 1)} outside the class limits, "
                "counted in an open class. The percents include open classes; the bars do not."
            )
        )
    described = groups if len(groups) <= _MOST_GROUPS_DRAWN else {variable: whole}
    blocks.append(Sentences([_fullest(name, classes, own) for name, own in described.items()]))
    rule = "A class includes its lower limit but not its upper."
    if len(groups) == 1:
        return [*blocks, _table(variable, classes, whole, rule)]
    names = name_column("class", _class_names(classes))
    return [
        *blocks,
        _table(f"{variable}: all groups", classes, whole, rule),
        comparison(f"{variable} by group", names, groups),
    ]


def _limit_text(limit: float) -> str:
    size = abs(limit)
    text = f"{Decimal(repr(size)).normalize():,f}" if 1e-9 < size < 1e15 else f"{size:.15g}"
    return "−" * (limit < 0) + text


def _class_names(classes: Classes, joint: str = "to <") -> list[str]:
    def name(lower: float, upper: float) -> str:
        if isinf(lower):
            return f"under {_limit_text(upper)}"
        if isinf(upper):
            return f"{_limit_text(lower)} or more"
        return f"{_limit_text(lower)} {joint} {_limit_text(upper)}"

    return [name(lower, upper) for lower, upper in pairwise(classes.edges.tolist())]


def _fullest(name: str, classes: Classes, found: Frequencies) -> str:
    most, names = found.counts.max(), _class_names(classes, "to under")
    fullest = [names[at] for at in np.flatnonzero(found.counts == most)]
    which = "the fullest class is" if len(fullest) == 1 else "the fullest classes are"
    return (
        f"For {name}, {which} {listed(fullest, 4)}, {'each ' * (len(fullest) > 1)}with "
        f"{most:,} of {found.total:,.0f} values ({percentage(most / found.total)})."
    )


def _where_closed(values: Floats) -> list[Value]:
    return [*(value if isfinite(value) else None for value in values.tolist()), None]


def _table(title: str, classes: Classes, found: Frequencies, *footnotes: str) -> ResultTable:
    columns = [
        name_column("class", _class_names(classes)),
        ResultColumn("midpoint", _where_closed(classes.midpoints), AS_TYPED),
        ResultColumn("width", _where_closed(classes.widths), AS_TYPED),
        *count_columns(found),
        *cumulative_columns(found),
    ]
    if not classes.is_even:
        density = np.where(np.isinf(classes.widths), np.nan, 100 * found.shares / classes.widths)
        columns.append(ResultColumn("percent per unit", _where_closed(density)))
    return ResultTable(title, columns, footnotes, has_total=True, keep_whole=True)
