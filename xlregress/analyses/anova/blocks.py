"""The analysis of variance for randomized blocks."""

import numpy as np

from xlregress.analyses.anova.parts.post_hoc import post_hoc
from xlregress.analyses.anova.parts.two_way_charts import data_plot, interaction_plot
from xlregress.analyses.anova.parts.two_way_tables import (
    additivity,
    anova_table,
    effect_sizes,
    interval_columns,
    normal_residuals,
    pooled_note,
)
from xlregress.analyses.conclusions import evidence
from xlregress.analyses.conditions import conditions
from xlregress.analyses.distribution_charts import residual_plots
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.blocked import Blocked
from xlregress.declare.inputs.parts.two_way import Factor
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level
from xlregress.report.blocks import Block, Headline, Note, ResultColumn, ResultTable, Sentences
from xlregress.report.formats import COUNT, TEXT
from xlregress.report.report import Report
from xlregress.stats.two_way import TwoWayAnova, blocks_anova

_TITLE = "Randomized Blocks ANOVA"
_MOST_BLOCKS_LISTED = 200


@analysis(
    menu=Menu.ANOVA,
    title=_TITLE,
    position=2,
    megastat=_TITLE,
    example=Example("designs", "Routes", {"columns": ["Highway", "Downtown", "Riverside"]}),
)
def blocks(data: Blocked, level: Level = 0.95, alpha: Alpha = 0.05) -> Report:
    """Compare the means of treatments that were each measured once in every block.

    Give a column for each treatment and a row for each block, or stacked values with their
    treatments and blocks. A block that lacks a value is left out whole. This is the ToolPak's
    two-factor ANOVA without replication. Intervals and comparisons use the mean square error.
    Tukey's one-degree-of-freedom test checks that treatments and blocks do not interact.
    """
    fit = blocks_anova(data.values)
    effects = [("Treatments", fit.second), ("Blocks", fit.first)]
    means, sizes = fit.level_means(1)
    of = f" of {data.variable}" if data.variable else ""
    codes = np.tile(np.arange(len(means)), len(data.blocks))
    treatments = Factor(data.treatment_name or "Treatment", data.treatments, codes)
    return Report(
        _TITLE,
        [
            Headline(
                f"H₀: all the treatment means{of} are equal, against H₁: at least one differs"
            ),
            Sentences(
                [
                    evidence("that the treatments' means differ", fit.second.p_value, alpha),
                    evidence("that the blocks' means differ", fit.first.p_value, alpha),
                ]
            ),
            _means("Treatment", data.treatment_name, data.treatments, data, fit, level),
            anova_table(fit, effects, alpha),
            effect_sizes(fit, effects),
            *post_hoc("", data.treatments, means, sizes, fit.mse, fit.error_df, level, alpha),
            conditions(normal_residuals(fit), additivity(fit)),
            *data_plot(data.values.ravel(), treatments, means, data.variable),
            *interaction_plot(
                "A line for each block",
                data.values,
                data.blocks,
                treatments,
                data.variable or "Value",
            ),
            *residual_plots(data.variable, fit.fitted, fit.residuals),
            _means("Block", data.block_name, data.blocks, data, fit, level),
        ],
    )


def _means(
    role: str, heading: str, names: tuple[str, ...], data: Blocked, fit: TwoWayAnova, level: float
) -> Block:
    factor = int(role == "Treatment")
    if not factor and len(names) > _MOST_BLOCKS_LISTED:
        return Note(f"Block means are listed for up to {_MOST_BLOCKS_LISTED} blocks.")
    means, sizes = fit.level_means(factor)
    return ResultTable(
        f"{role} means",
        [
            ResultColumn(heading or role.lower(), names, TEXT),
            ResultColumn("n", fit.counts.sum(axis=1 - factor), COUNT),
            ResultColumn("mean", means),
            ResultColumn("std. dev.", data.values.std(axis=1 - factor, ddof=1)),
            *interval_columns(fit, means, sizes, level),
        ],
        [pooled_note(fit)],
    )
