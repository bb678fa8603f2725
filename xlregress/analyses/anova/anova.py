"""One-factor analysis of variance."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from math import isnan
from typing import Annotated

import numpy as np

from xlregress.analyses.anova.parts.contrasts import Contrasts, contrast_tables
from xlregress.analyses.anova.parts.one_factor_charts import comparison_chart
from xlregress.analyses.anova.parts.one_factor_checks import (
    equal_spreads,
    games_howell_blocks,
    normal_errors,
    spread_tests,
)
from xlregress.analyses.anova.parts.post_hoc import post_hoc
from xlregress.analyses.columns import anova_columns, limit_columns
from xlregress.analyses.conclusions import evidence
from xlregress.analyses.conditions import conditions
from xlregress.analyses.distribution_charts import box_plot, residual_plots
from xlregress.analyses.significance import significance, tail_chart
from xlregress.data.cells import Cell
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Choice, Flag
from xlregress.declare.inputs.one_factor import OneFactor
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level
from xlregress.errors import ExcelError, InputError
from xlregress.report.blocks import (
    Block,
    Figure,
    Headline,
    Note,
    ResultColumn,
    ResultTable,
    Sentences,
)
from xlregress.report.formats import COUNT, TEXT, fixed
from xlregress.report.report import Report
from xlregress.report.wording import listed, percentage
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats, centred
from xlregress.stats.distributions import t_critical, tail_of
from xlregress.stats.one_way import Center, OneWay, levene
from xlregress.stats.pairwise_means import MOST_COMPARED
from xlregress.stats.reference import FisherF

_TITLE = "One-Factor ANOVA"
_FOLLOW_UP = "Follow-up"


class When(StrEnum):
    ALWAYS = "always"
    IF_SIGNIFICANT = "if significant"
    NEVER = "never"


@analysis(
    menu=Menu.ANOVA,
    title=_TITLE,
    position=1,
    megastat=_TITLE,
    example=Example("one_factor", "Displays", {"contrasts": ["Shelf vs Aisle end, Checkout"]}),
)
def anova(
    data: OneFactor,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
    plots: Annotated[bool, Flag("Charts", "Draw the data, the means and the residuals.")] = True,
    pairs: Annotated[
        When,
        Choice("Post hoc tables", "When to compare each pair of means.", When, section=_FOLLOW_UP),
    ] = When.ALWAYS,
    games_howell: Annotated[
        bool,
        Flag("Games-Howell", "Show it even if the variances look equal.", section=_FOLLOW_UP),
    ] = False,
    center: Annotated[
        Center,
        Choice("Levene's center", "What distances are measured from.", Center, section=_FOLLOW_UP),
    ] = Center.MEDIAN,
    contrasts: Annotated[
        Sequence[Sequence[Cell]],
        Contrasts(
            "Planned contrasts",
            'One to a line: "A vs B, C", or a weight for each group, as 1, -1/2, -1/2.',
            section=_FOLLOW_UP,
        ),
    ] = (),
) -> Report:
    """Test whether the means of independent groups are equal, and find which of them differ.

    The conclusion is the ordinary F test's. Intervals, t tests and contrasts use the mean square
    error. If the variances look unequal, Welch's conclusion and Games-Howell are added.
    Levene's test is about the medians, as in R and Minitab; SPSS leads with the means.
    "A vs B, C" compares A with the plain average of the other two means.
    A negative ω² is shown as 0.
    A sheet with a row per group, headed Mean, SD and n, is read as summary figures.
    Up to 200 groups are tested, and up to 50 compared in pairs and plotted.
    """
    fit, samples = data.fit, data.data
    if not 1e-150 < fit.std_dev <= fit.overall.std_dev * fit.n < 1e150:
        raise InputError(
            "The values are too large or too small to square. Change their units.", ExcelError.NUM
        )
    values, variable, factor = (
        (samples.values, samples.variable, samples.group) if samples else ((), "", "")
    )
    residuals = np.concatenate([centred(own) for own in values]) if values else None
    spread_test = levene(values, center) if values else None
    spreads = equal_spreads(fit, spread_test)
    needs_welch = not (spreads.is_met or fit.without_spread)
    margins = t_critical(tail_of(level), fit.df_within) * fit.std_dev / np.sqrt(fit.counts)
    reference, test = FisherF(fit.df_between, fit.df_within), fit.test
    effect_sizes = [
        Figure("η² (R²)", fit.eta_squared, fixed(3)),
        Figure("ω²", fit.omega_squared, fixed(3)),
        Figure("Cohen's f", fit.cohens_f, fixed(3)),
        Figure("Pooled std. dev.", fit.std_dev),
    ]
    blocks: list[Block] = [
        Headline("H₀: all the group means are equal, against H₁: at least one differs"),
        _conclusion(fit, variable, alpha, needs_welch),
        _means_table(fit, factor, margins, level),
        _anova_table(fit),
        significance(
            "F test and effect size", reference, test.f, Alternative.GREATER, alpha, effect_sizes
        ),
    ]
    if contrasts:
        blocks += contrast_tables(fit, factor, contrasts, level)
    is_optional = pairs is When.IF_SIGNIFICANT
    is_compared = pairs is When.ALWAYS or (is_optional and test.p_value <= alpha)
    by_welch = needs_welch and (is_compared or (is_optional and fit.welch().p_value <= alpha))
    if is_compared:
        blocks += post_hoc(
            "", fit.names, fit.means, fit.counts, fit.ms_within, fit.df_within, level, alpha
        )
    elif is_optional and not by_welch:
        blocks.append(Note("The F test is not significant, so pairs are not compared."))
    blocks += spread_tests(fit, spread_test, center)
    is_few = len(fit.names) <= MOST_COMPARED
    if is_few and not fit.without_spread and (games_howell or by_welch):
        blocks += games_howell_blocks(fit, level, alpha)
    blocks.append(conditions(spreads, normal_errors(fit, residuals)))
    if plots:
        if is_few:
            blocks.append(comparison_chart(fit, values, variable, margins, level))
        if is_few and values:
            blocks.append(box_plot(fit.names, values, variable))
        if residuals is not None:
            predicted = np.repeat(fit.means, fit.counts.astype(int))
            blocks += residual_plots(variable, predicted, residuals)
        blocks.append(tail_chart(reference, test.f, Alternative.GREATER, alpha))
    return Report(_TITLE, blocks)


def _conclusion(fit: OneWay, variable: str, alpha: float, needs_welch: bool) -> Sentences:
    subject = f"the mean of {variable} is" if variable else "the mean is"
    lines = [
        evidence(f"that {subject} not the same for {listed(fit.names)}", fit.test.p_value, alpha),
        f"The groups account for {percentage(fit.eta_squared)} of the variation in this sample.",
    ]
    if needs_welch:
        welch = evidence("of a difference by that test", fit.welch().p_value, alpha)
        lines.append(f"The variances look unequal, so Welch's ANOVA is safer. {welch}")
    return Sentences(lines)


def _means_table(fit: OneWay, factor: str, margins: Floats, level: float) -> ResultTable:
    samples = [*fit.samples, fit.overall]
    spreads = [None if isnan(own.std_dev) else own.std_dev for own in samples]
    limits = limit_columns(fit.means - margins, fit.means + margins, level, "confidence interval")
    return ResultTable(
        "Group means",
        [
            ResultColumn(factor or "group", [*fit.names, "Total"], TEXT),
            ResultColumn("n", [own.n for own in samples], COUNT),
            ResultColumn("mean", [own.mean for own in samples]),
            ResultColumn("std. dev.", spreads),
            ResultColumn("variance", [own and own * own for own in spreads]),
            *(replace(own, values=[*own.values, None]) for own in limits),
        ],
        ["The intervals use the pooled standard deviation."],
        has_total=True,
    )


def _anova_table(fit: OneWay) -> ResultTable:
    return ResultTable(
        "ANOVA table",
        anova_columns(
            ["Treatment", "Error", "Total"],
            [fit.ss_between, fit.ss_within, fit.ss_between + fit.ss_within],
            [fit.df_between, fit.df_within, fit.n - 1],
            [fit.ms_between, fit.ms_within],
            [fit.test.f],
            [fit.test.p_value],
        ),
        ["Treatment is between the groups, and Error is within them."],
        has_total=True,
    )
