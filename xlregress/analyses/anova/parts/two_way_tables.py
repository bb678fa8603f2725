"""What the reports on randomized blocks and on two factors share."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from xlregress.analyses.columns import anova_columns, limit_columns
from xlregress.analyses.conclusions import alpha_text
from xlregress.analyses.conditions import Condition, checked, checked_normal
from xlregress.report.blocks import ResultColumn, ResultTable
from xlregress.report.formats import COUNT, TEXT, fixed
from xlregress.report.wording import number, percentage
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats
from xlregress.stats.distributions import t_critical, tail_of
from xlregress.stats.two_way import Effect, TwoWayAnova

_FEWEST_DF = 3

Effects = Sequence[tuple[str, Effect]]


def anova_table(fit: TwoWayAnova, effects: Effects, alpha: float, *notes: str) -> ResultTable:
    names, tests = zip(*effects, strict=True)
    critical = [test.distribution.critical(alpha, Alternative.GREATER)[-1] for test in tests]
    columns = anova_columns(
        [*names, "Error", "Total"],
        [*(test.ss for test in tests), fit.error_ss, fit.total_ss],
        [*(test.df for test in tests), fit.error_df, fit.n - 1],
        [*(test.ms for test in tests), fit.mse],
        [test.f for test in tests],
        [test.p_value for test in tests],
    )
    return ResultTable(
        "ANOVA table",
        [*columns, ResultColumn("critical F", [*critical, None, None], fixed(3))],
        [*notes, f"Critical values are at the {alpha_text(alpha)} level."],
        has_total=True,
    )


def effect_sizes(fit: TwoWayAnova, effects: Effects) -> ResultTable:
    names, tests = zip(*effects, strict=True)
    return ResultTable(
        "Effect sizes",
        [
            ResultColumn("Source", names, TEXT),
            ResultColumn("η²", [test.ss / fit.total_ss for test in tests], fixed(3)),
            ResultColumn("partial η²", [test.partial_eta_squared for test in tests], fixed(3)),
            ResultColumn("partial ω²", [fit.omega_squared(test) for test in tests], fixed(3)),
        ],
        [
            "η² is SS over the total SS, and partial η² is SS over SS + error SS. The model "
            f"explains {percentage(fit.r_squared)} of the variation, and leaves a standard "
            f"deviation of {number(sqrt(fit.mse))}."
        ],
    )


def interval_columns(
    fit: TwoWayAnova, means: Floats, sizes: Floats, level: float
) -> list[ResultColumn]:
    std_errs = np.sqrt(fit.mse / sizes)
    margins = t_critical(tail_of(level), fit.error_df) * std_errs
    return [
        ResultColumn("std. error", std_errs),
        *limit_columns(means - margins, means + margins, level),
    ]


def pooled_note(fit: TwoWayAnova) -> str:
    return f"Standard errors and intervals use the mean square error, with {fit.error_df:,} df."


def level_means(
    fit: TwoWayAnova, factor: int, title: str, names: Sequence[str], level: float
) -> ResultTable:
    means, sizes = fit.level_means(factor)
    adjusted = "Each is the plain average of its cells' means (a least-squares mean). "
    return ResultTable(
        title,
        [
            ResultColumn("level", names, TEXT),
            ResultColumn("n", fit.counts.sum(axis=1 - factor), COUNT),
            ResultColumn("mean", means),
            *interval_columns(fit, means, sizes, level),
        ],
        [adjusted * (not fit.is_balanced) + pooled_note(fit)],
    )


def normal_residuals(fit: TwoWayAnova) -> Condition:
    if fit.error_df < _FEWEST_DF:
        return Condition("Normal residuals", False, "There are too few values to check this.")
    return checked_normal("Normal residuals", fit.residuals)


def additivity(fit: TwoWayAnova) -> Condition:
    if not (test := fit.nonadditivity()):
        return Condition("No interaction", False, "This cannot be checked with these data.")
    name = f"Tukey's test of additivity, F(1, {test.error_df:,}) = {number(test.f)},"
    return checked("No interaction", name, test.p_value, "of interaction")
