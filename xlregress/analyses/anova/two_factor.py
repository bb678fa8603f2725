"""The analysis of variance for two crossed factors."""

from collections.abc import Sequence
from math import isnan
from typing import Annotated

import numpy as np

from xlregress.analyses.anova.parts.post_hoc import post_hoc
from xlregress.analyses.anova.parts.two_way_charts import data_plot, interaction_plot
from xlregress.analyses.anova.parts.two_way_tables import (
    additivity,
    anova_table,
    effect_sizes,
    interval_columns,
    level_means,
    normal_residuals,
    pooled_note,
)
from xlregress.analyses.conclusions import evidence
from xlregress.analyses.conditions import Condition, checked, conditions
from xlregress.analyses.distribution_charts import residual_plots
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Flag
from xlregress.declare.inputs.factorial import Factorial, SquaresType
from xlregress.declare.inputs.parts.two_way import Factor
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level
from xlregress.report.blocks import Block, Headline, Note, ResultColumn, ResultTable, Sentences
from xlregress.report.formats import COUNT, TEXT
from xlregress.report.report import Report
from xlregress.report.wording import number
from xlregress.stats.arrays import Floats
from xlregress.stats.one_way import levene
from xlregress.stats.two_way import SumsOfSquares, TwoWayAnova, two_way_anova

_TITLE = "Two-Factor ANOVA"
_FEWEST_FOR_LEVENE = 3  # two values are always equally far from their median
_UNNAMED = {"Columns": "the column variable"}  # a grid has no name for it
_ADJUSTED = {
    SumsOfSquares.TYPE_III: "each effect is adjusted for both others, as in Minitab and SPSS",
    SumsOfSquares.TYPE_II: "each factor is adjusted for the other, but not for the interaction",
    SumsOfSquares.TYPE_I: "each effect is adjusted for those above it, as in R's anova",
}


@analysis(
    menu=Menu.ANOVA,
    title=_TITLE,
    position=3,
    megastat=_TITLE,
    example=Example(
        "designs", "Shelves", {"columns": ["Bottom", "Middle", "Top"], "factor1": "Display"}
    ),
)
def two_factor(
    data: Factorial,
    ss_type: SquaresType = SumsOfSquares.TYPE_III,
    compare_cells: Annotated[
        bool, Flag("Compare the cells", "Post hoc tables for every pair of cells as well.")
    ] = False,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
) -> Report:
    """Test the effects of two factors, and whether they interact.

    Give the textbook grid, with a label on each sample's first row, or stacked values with their
    two factors. Cells may differ in size, but none may be empty. The sums of squares are then
    Type III unless you choose another, and a level's mean is the plain average of its cells' means.
    With one value in each cell the interaction cannot be tested, and serves as the error.
    Levene's test is about the cells' medians.
    """
    factors = first, second = data.first, data.second
    fit = two_way_anova(data.values, first.codes, second.codes, ss_type)
    effects = [(first.name, fit.first), (second.name, fit.second)]
    effects += [("Interaction", fit.interaction)] if fit.interaction else []
    of = f" on {data.variable}" if data.variable else ""
    across = _UNNAMED.get(second.name, second.name)
    blocks: list[Block] = [
        Headline(f"The effects of {first.name} and {across}{of}"),
        *_design(fit, ss_type),
        Sentences(_findings(fit, first.name, across, alpha)),
        anova_table(fit, effects, alpha),
        effect_sizes(fit, effects),
        _means_grid(fit, first, second),
    ]
    cells = [f"{row}, {column}" for row in first.levels for column in second.levels]
    tail = fit.mse, fit.error_df, level, alpha
    if fit.interaction:
        spreads = _by_cell(data, fit)
        blocks.append(_cell_means(fit, cells, spreads, level))
        checks = [normal_residuals(fit), _equal_spreads(spreads)]
    else:
        checks = [normal_residuals(fit), additivity(fit)]
    for at, factor in enumerate(factors):
        blocks.append(level_means(fit, at, f"Means by {factor.name}", factor.levels, level))
        pairs = post_hoc(factor.name, factor.levels, *fit.level_means(at), *tail)
        tables = [block for block in pairs if isinstance(block, ResultTable)]
        blocks += pairs if len(factor.levels) > 2 else tables[:1]  # for one pair, all agree
    if compare_cells and fit.interaction:
        blocks += post_hoc("the cells", cells, fit.cell_means.ravel(), fit.counts.ravel(), *tail)
    elif compare_cells:
        blocks.append(Note("Cells can be compared only if some have more than one value."))
    blocks.append(conditions(*checks))
    y_title = f"Mean of {data.variable}" if data.variable else "Cell mean"
    for lines, along, means in ((first, second, fit.cell_means), (second, first, fit.cell_means.T)):
        title = f"Interaction plot by {along.name}"
        blocks += interaction_plot(title, means, lines.levels, along, y_title)
    for at, factor in enumerate(factors):
        blocks += data_plot(data.values, factor, fit.level_means(at)[0], data.variable)
    return Report(_TITLE, [*blocks, *residual_plots(data.variable, fit.fitted, fit.residuals)])


def _design(fit: TwoWayAnova, kind: SumsOfSquares) -> list[Note]:
    if not fit.interaction:
        return [
            Note(
                "Each cell has one value, so the interaction cannot be tested. It is assumed to be "
                "absent, and serves as the error."
            )
        ]
    if fit.is_balanced:
        return []
    return [
        Note(
            f"The design is unbalanced: cells have from {fit.counts.min():,.0f} to "
            f"{fit.counts.max():,.0f} values. The sums of squares are Type {kind}: "
            f"{_ADJUSTED[kind]}."
            + " They need not add up to the total."
            * (kind is not SumsOfSquares.TYPE_I)
        )
    ]


def _findings(fit: TwoWayAnova, first: str, second: str, alpha: float) -> list[str]:
    lines = [
        evidence(f"that the means differ by {name}", effect.p_value, alpha)
        for name, effect in ((first, fit.first), (second, fit.second))
    ]
    if not fit.interaction:
        return lines
    crossing = evidence(f"that {first} and {second} interact", fit.interaction.p_value, alpha)
    if fit.interaction.p_value <= alpha:
        crossing += (
            " The effect of each depends on the other, so read the cells' means and the "
            "interaction plot before the main effects."
        )
    return [crossing, *lines]


def _means_grid(fit: TwoWayAnova, first: Factor, second: Factor) -> ResultTable:
    down, across = fit.level_means(0)[0], fit.level_means(1)[0]
    return ResultTable(
        "Table of means",
        [
            ResultColumn(first.name, [*first.levels, "All"], TEXT),
            *(
                ResultColumn(name, np.append(means, mean), spanner=second.name)
                for name, means, mean in zip(second.levels, fit.cell_means.T, across, strict=True)
            ),
            ResultColumn("All", np.append(down, down.mean())),
        ],
        [] if fit.is_balanced else ["The margins give every cell the same weight."],
        has_total=True,
    )


def _by_cell(data: Factorial, fit: TwoWayAnova) -> list[Floats]:
    order = np.lexsort((data.second.codes, data.first.codes))
    return np.split(fit.residuals[order], fit.counts.cumsum()[:-1].astype(np.intp))


def _cell_means(
    fit: TwoWayAnova, names: Sequence[str], residuals: Sequence[Floats], level: float
) -> ResultTable:
    means, counts = fit.cell_means.ravel(), fit.counts.ravel()
    std_devs = [float(own.std(ddof=1)) if len(own) > 1 else None for own in residuals]
    return ResultTable(
        "Cell means",
        [
            ResultColumn("cell", names, TEXT),
            ResultColumn("n", counts, COUNT),
            ResultColumn("mean", means),
            ResultColumn("std. dev.", std_devs),
            *interval_columns(fit, means, counts, level),
        ],
        [pooled_note(fit)],
    )


def _equal_spreads(residuals: Sequence[Floats]) -> Condition:
    name, cells = "Equal variances", [own for own in residuals if len(own) >= _FEWEST_FOR_LEVENE]
    if len(cells) < 2 or isnan((test := levene(cells)).f):
        return Condition(name, False, "The cells have too few different values for Levene's test.")
    where = f" on the cells of {_FEWEST_FOR_LEVENE} or more" * (len(cells) < len(residuals))
    df = f"{len(cells) - 1:,}, {sum(map(len, cells)) - len(cells):,}"
    method = f"Levene's test{where}, F({df}) = {number(test.f)},"
    return checked(name, method, test.p_value, "that the cells' variances differ")
