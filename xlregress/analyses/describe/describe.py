"""Descriptive statistics, for columns or for groups."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from xlregress.analyses import distribution_charts
from xlregress.analyses.describe.parts.figures import empirical_rule_table, figures
from xlregress.analyses.describe.parts.normality import normality_blocks
from xlregress.analyses.describe.parts.outliers import (
    Outlier,
    find_outliers,
    outlier_sentence,
    outlier_table,
)
from xlregress.analyses.describe.parts.stems import stem_and_leaf_table
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Flag
from xlregress.declare.inputs.described import Described
from xlregress.declare.inputs.samples import Samples
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level
from xlregress.report.blocks import Block, Scatter, Sentences
from xlregress.report.report import Report
from xlregress.report.styles import exponent
from xlregress.report.tables import distinct
from xlregress.report.wording import level_text, number
from xlregress.stats.description import Description

_MOST_IN_WORDS = 4
_MOST_IN_A_CHART = 12
_WIDEST_AXIS = 6  # times a column's own range, for it to share the axis with others


@analysis(
    menu=Menu.DESCRIBE,
    title="Descriptive Statistics",
    megastat="Descriptive Statistics",
    example=Example(
        "describing",
        "Deliveries",
        {"y": "Minutes", "group": "Depot", "dot_plot": True, "normality": True},
    ),
)
def describe(
    data: Described,
    box_plot: Annotated[
        bool, Flag("Box plot", "Draw box plots, with their outliers named.", habit=True)
    ] = True,
    dot_plot: Annotated[bool, Flag("Dot plot", "Draw a dot for each value.", habit=True)] = False,
    stem_and_leaf: Annotated[
        bool, Flag("Stem and leaf", "List the values' leading digits.", habit=True)
    ] = False,
    probability_plot: Annotated[
        bool,
        Flag("Normal probability plot", "Plot sorted values against normal scores.", habit=True),
    ] = False,
    empirical_rule: Annotated[
        bool,
        Flag("Empirical rule", "The shares within 1, 2 and 3 standard deviations.", habit=True),
    ] = False,
    normality: Annotated[
        bool,
        Flag("Tests of normality", "Shapiro-Wilk, and the normal goodness of fit.", habit=True),
    ] = False,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
) -> Report:
    """Summarize the center, spread, shape and outliers of each column or group.

    Quartiles, skewness, kurtosis and the mode are those of Excel's QUARTILE.INC, SKEW, KURT and
    MODE. SSX is the sum of squared deviations from the mean, and the mean's interval uses t.
    A mild outlier is more than 1.5 IQR beyond a quartile, and an extreme one more than 3.
    The goodness of fit uses equally likely classes, as many as Sturges' rule gives while each
    expects 5 values, and at least 4. Above 5,000 values, Jarque-Bera replaces Shapiro-Wilk.
    Choose several columns and a grouping column to split each of them.
    """
    every: dict[str, Description] = {}
    outliers: list[Outlier] = []
    charts: list[Scatter] = []
    for samples in data.sets:
        titles = distinct([*every, *data.titles(samples)])[len(every) :]
        described = [Description(values) for values in samples.values]
        every |= zip(titles, described, strict=True)
        found = list(find_outliers(samples, titles, described))
        outliers += found
        names: dict[str, dict[int, str]] = {title: {} for title in titles}
        for outlier in found:
            names[outlier.sample][outlier.position] = outlier.name
        for part in _sharing_an_axis(samples, described):
            variable = samples.variable or (titles[part.start] if len(titles[part]) == 1 else "")
            shown = (samples.names[part], samples.values[part], variable)
            if box_plot:
                charts.append(distribution_charts.box_plot(*shown, list(names.values())[part]))
            if dot_plot:
                charts.append(distribution_charts.dot_plot(*shown))
    first = data.sets[0]
    heading = first.group or "variable"
    subject = f"{first.variable} for " if first.variable and len(data.sets) == 1 else ""
    in_full = {subject + name: own for name, own in every.items()}
    blocks: list[Block] = [
        Sentences([*_in_words(in_full, level), outlier_sentence(outliers)]),
        *figures(every, heading, level),
    ]
    if empirical_rule:
        blocks.append(empirical_rule_table(every, heading))
    if normality:
        blocks += normality_blocks(in_full, "variable", alpha)
    if stem_and_leaf:
        blocks += [stem_and_leaf_table(name, own) for name, own in in_full.items()]
    if probability_plot:
        charts += [
            distribution_charts.probability_plot(own.values, name, name)
            for name, own in in_full.items()
            if own.varies
        ]
    blocks += sorted(charts, key=lambda chart: not chart.wide)
    if outliers:
        blocks.append(outlier_table(outliers, heading, first.labels.heading))
    by_group = f": {first.variable} by {first.group}" if subject else ""
    return Report(f"Descriptive Statistics{by_group}", blocks)


def _sharing_an_axis(samples: Samples, described: Sequence[Description]) -> list[slice]:
    """Groups share a chart. Columns do so only if none would be squeezed flat."""
    span = max(own.maximum for own in described) - min(own.minimum for own in described)
    is_alike = all(span <= _WIDEST_AXIS * own.range for own in described)
    size = _MOST_IN_A_CHART if samples.group or is_alike else 1
    return [slice(start, start + size) for start in range(0, len(described), size)]


def _in_words(samples: Mapping[str, Description], level: float) -> Iterator[str]:
    for name, data in samples.items() if len(samples) <= _MOST_IN_WORDS else ():
        if not data.varies:
            which = "The only value" if data.n == 1 else "Every value"
            yield f"{which} of {name} is {number(data.minimum, 10)}, so its shape is undefined."
            continue
        # Enough digits to tell the limits apart, where the spread is tiny beside the mean.
        digits = min(15, max(4, exponent(data.sample.mean) - exponent(data.sample.std_err) + 2))
        mean, lower, upper, median = (
            number(value, digits)
            for value in (data.sample.mean, *data.interval(level), data.quartiles[1])
        )
        yield (
            f"{name} has a mean of {mean} ({level_text(level)} confidence interval {lower} to "
            f"{upper}), a median of {median} and a standard deviation of "
            f"{number(data.sample.std_dev)}."
        )
