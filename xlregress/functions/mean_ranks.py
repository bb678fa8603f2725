"""KRUSKAL_TEST, FRIEDMAN_TEST and the other functions of several sets of ranks."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

from xlregress.data.arguments import read_variables
from xlregress.data.cells import Range
from xlregress.declare.fields import Flag
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.inputs.parts.mistaken import read_uncoded_groups
from xlregress.functions.results import all_shown, one_or_all, stat_choice
from xlregress.stats.arrays import Floats
from xlregress.stats.mean_ranks import MeanRanks, rank_blocks, rank_groups, ranks_run_down

Groups = Annotated[Range, Cells("data", "A column for each group, of any lengths.")]
Grid = Annotated[Range, Cells("data", "A column for each treatment, and a row for each block.")]


class KruskalStat(StrEnum):
    H = "h"
    DF = "df"
    P = "p"
    P_APPROX = "p_approx"
    UNCORRECTED = "uncorrected"
    EPSILON2 = "epsilon2"
    N = "n"


class FriedmanStat(StrEnum):
    CHI_SQUARE = "chi_square"
    DF = "df"
    P = "p"
    P_APPROX = "p_approx"
    UNCORRECTED = "uncorrected"
    W = "w"
    N = "n"


class ConcordanceStat(StrEnum):
    W = "w"
    CHI_SQUARE = "chi_square"
    DF = "df"
    P = "p"
    P_APPROX = "p_approx"
    MEAN_R = "mean_r"


@worksheet_function(example="Treatments")
def kruskal_test(
    data: Groups,
    stat: Annotated[KruskalStat | None, stat_choice(KruskalStat)] = None,
) -> Result:
    """The Kruskal-Wallis test. p is exact in small samples; p_approx is from chi-square."""
    test = rank_groups(read_uncoded_groups(data)[1])
    return one_or_all(
        stat,
        {
            KruskalStat.H: lambda: test.statistic,
            KruskalStat.DF: lambda: test.distribution.degrees,
            KruskalStat.P: lambda: test.p_value,
            KruskalStat.P_APPROX: lambda: test.approximate_p,
            KruskalStat.UNCORRECTED: lambda: test.uncorrected,
            KruskalStat.EPSILON2: lambda: test.epsilon_squared,
            KruskalStat.N: lambda: test.n,
        },
    )


@worksheet_function(example="Treatments")
def kruskal_pairs(data: Groups) -> Result:
    """Dunn's test of each pair of independent groups, with Bonferroni's p-value."""
    names, groups = read_uncoded_groups(data)
    return _pairs(rank_groups(groups), names)


@worksheet_function(example="Treatments")
def friedman_test(
    data: Grid,
    stat: Annotated[FriedmanStat | None, stat_choice(FriedmanStat)] = None,
) -> Result:
    """Friedman's test. p is exact in small samples; p_approx is from chi-square."""
    test = rank_blocks(_grid(data)[1])
    return one_or_all(
        stat,
        {
            FriedmanStat.CHI_SQUARE: lambda: test.statistic,
            FriedmanStat.DF: lambda: test.distribution.degrees,
            FriedmanStat.P: lambda: test.p_value,
            FriedmanStat.P_APPROX: lambda: test.approximate_p,
            FriedmanStat.UNCORRECTED: lambda: test.uncorrected,
            FriedmanStat.W: lambda: test.kendalls_w,
            FriedmanStat.N: lambda: len(test.ranks),
        },
    )


@worksheet_function(example="Treatments")
def friedman_pairs(data: Grid) -> Result:
    """Dunn's test of each pair of treatments in blocks, with Bonferroni's p-value."""
    names, values = _grid(data)
    return _pairs(rank_blocks(values), names)


@worksheet_function(example="Treatments")
def concordance_test(
    data: Annotated[Range, Cells("data", "Ranks or scores: a row for each judge.")],
    stat: Annotated[ConcordanceStat | None, stat_choice(ConcordanceStat)] = None,
    judges_in_columns: Annotated[
        bool, Flag("judges_in_columns", "TRUE if each column is a judge.")
    ] = False,
) -> Result:
    """Kendall's W and its test. p is exact in small samples; p_approx is from chi-square."""
    values = _grid(data)[1]
    is_turned = judges_in_columns or ranks_run_down(values)
    test = rank_blocks(values.T if is_turned else values, "judge", "item")
    return one_or_all(
        stat,
        {
            ConcordanceStat.W: lambda: test.kendalls_w,
            ConcordanceStat.CHI_SQUARE: lambda: test.statistic,
            ConcordanceStat.DF: lambda: test.distribution.degrees,
            ConcordanceStat.P: lambda: test.p_value,
            ConcordanceStat.P_APPROX: lambda: test.approximate_p,
            ConcordanceStat.MEAN_R: lambda: test.mean_correlation,
        },
    )


def _grid(data: Range) -> tuple[Sequence[str], Floats]:
    grid = read_variables({"data": data}, vectors=[])
    return grid.names["data"], grid.values["data"]


def _pairs(test: MeanRanks, names: Sequence[str]) -> Result:
    return [
        ["first", "second", "difference", "z", "p", "bonferroni_p"],
        *(
            [names[first], names[second], *all_shown(figures)]
            for first, second, *figures in zip(*test.pairs(), strict=True)
        ),
    ]
