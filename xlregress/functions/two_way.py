"""BLOCKS_TEST and TWO_FACTOR_TEST."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from typing import Annotated

from xlregress.data.arguments import read_figures
from xlregress.data.cells import Range
from xlregress.data.strips import is_value, strips_of
from xlregress.data.table import Table
from xlregress.declare.fields import Choice, Whole
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.inputs.blocked import Blocked
from xlregress.declare.inputs.factorial import Factorial, SquaresType
from xlregress.errors import ExcelError, InputError
from xlregress.functions.results import one_or_all, stat_choice
from xlregress.stats.two_way import Effect, SumsOfSquares, TwoWayAnova, blocks_anova, two_way_anova

_DIALOG_ADVICE = re.compile(r"\b[Cc]hoose (the|two) |First row holds labels|choose their ")


class Stat(StrEnum):
    F = "f"
    P = "p"
    SS = "ss"
    DF = "df"
    MS = "ms"
    PARTIAL_ETA2 = "partial_eta2"
    SSE = "sse"
    DF_ERROR = "df_error"
    MSE = "mse"
    SST = "sst"


class BlocksEffect(StrEnum):
    TREATMENTS = "treatments"
    BLOCKS = "blocks"


class FactorEffect(StrEnum):
    INTERACTION = "interaction"
    FIRST = "first"
    SECOND = "second"


WhichStat = Annotated[Stat | None, stat_choice(Stat)]


def _table(data: Range) -> tuple[Table, list[str] | None]:
    """A range of bare numbers is all values: a function has no note in which to own to a guess."""
    strips = [strip for area in data for strip in strips_of(area)]
    if strips and all(is_value(strip.sorts[:1]).all() for strip in strips):
        table = read_figures(data, "data", header=False)
        return table, [column.name for column in table.columns]
    return read_figures(data, "data"), None


@contextmanager
def _advising(layout: str) -> Iterator[None]:
    """The readers' advice names a dialog's options, which a formula does not have."""
    try:
        yield
    except InputError as problem:
        sentences = re.split(r"(?<=\.) ", str(problem))
        text = " ".join(layout if _DIALOG_ADVICE.search(line) else line for line in sentences)
        text = text.replace("the rows per sample", "the replicates argument")
        text = text.replace("Two-Factor ANOVA", "TWO_FACTOR_TEST")
        raise InputError(text, problem.excel_error, problem.field) from None


def _figures(fit: TwoWayAnova, effect: Effect) -> Mapping[Stat, Callable[[], float]]:
    return {
        Stat.F: lambda: effect.f,
        Stat.P: lambda: effect.p_value,
        Stat.SS: lambda: effect.ss,
        Stat.DF: lambda: effect.df,
        Stat.MS: lambda: effect.ms,
        Stat.PARTIAL_ETA2: lambda: effect.partial_eta_squared,
        Stat.SSE: lambda: fit.error_ss,
        Stat.DF_ERROR: lambda: fit.error_df,
        Stat.MSE: lambda: fit.mse,
        Stat.SST: lambda: fit.total_ss,
    }


@worksheet_function(example="Treatments")
def blocks_test(
    data: Annotated[Range, Cells("data", "A column for each treatment and a row for each block.")],
    stat: WhichStat = None,
    effect: Annotated[
        BlocksEffect, Choice("effect", "treatments (the default) or blocks.", BlocksEffect)
    ] = BlocksEffect.TREATMENTS,
) -> Result:
    """The ANOVA for randomized blocks. A block that lacks a value is left out whole."""
    with _advising("Give only the values: a column for each treatment, and a row for each block."):
        given = Blocked.read(*_table(data))
    fit = blocks_anova(given.values)
    return one_or_all(
        stat, _figures(fit, fit.first if effect is BlocksEffect.BLOCKS else fit.second)
    )


@worksheet_function(example='Experiment, "interaction"')
def two_factor_test(
    data: Annotated[
        Range, Cells("data", "The grid with its labels, or three stacked columns with headers.")
    ],
    effect: Annotated[
        FactorEffect,
        Choice(
            "effect",
            "first (a grid's rows), second (its columns) or interaction.",
            FactorEffect,
            also=(("rows", "first"), ("columns", "second"), ("1", "first"), ("2", "second")),
        ),
    ],
    stat: WhichStat = None,
    replicates: Annotated[
        int | None, Whole("replicates", "Rows per sample, for a grid with no labels.", at_least=1)
    ] = None,
    ss_type: SquaresType = SumsOfSquares.TYPE_III,
) -> Result:
    """One effect of the two-factor ANOVA. Unequal cells get Type III sums of squares by default."""
    with _advising("Give a grid labeled with words, or only the values and their two factors."):
        given = Factorial.read(*_table(data), replicates=replicates)
    fit = two_way_anova(given.values, given.first.codes, given.second.codes, ss_type)
    test = {
        FactorEffect.FIRST: fit.first,
        FactorEffect.SECOND: fit.second,
        FactorEffect.INTERACTION: fit.interaction,
    }[effect]
    if test is None:
        raise InputError(
            "Each cell has one value, so the interaction cannot be tested.", ExcelError.NUM
        )
    return one_or_all(stat, _figures(fit, test))
