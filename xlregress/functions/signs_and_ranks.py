"""SIGN_TEST, SIGNED_RANK_TEST, MANN_WHITNEY_TEST, RUNS_TEST and FISHER_EXACT_TEST."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Annotated

import numpy as np

from xlregress.data.cells import Range
from xlregress.data.column import Column, ColumnKind
from xlregress.data.counts.margins import Totals
from xlregress.data.series import pass_errors_on
from xlregress.data.strips import is_filled, strips_of
from xlregress.declare.fields import Choice, Number
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.inputs.sequence import sequence_of
from xlregress.declare.options import Tail
from xlregress.errors import InputError
from xlregress.functions.chi_square import Counts, read_table_test, read_two_by_two
from xlregress.functions.results import one_or_all, stat_choice
from xlregress.functions.samples import First, Second, read_paired, read_values
from xlregress.stats import fisher, rank_tests
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats
from xlregress.stats.null_distributions import Statistic
from xlregress.stats.reference import Normal


class RankStat(StrEnum):
    PLUS = "plus"
    MINUS = "minus"
    W_PLUS = "w_plus"
    W_MINUS = "w_minus"
    T = "t"
    U = "u"
    U2 = "u2"
    W = "w"
    W2 = "w2"
    RUNS = "runs"
    N = "n"
    EXPECTED = "expected"
    SD = "sd"
    Z = "z"
    P_APPROX = "p_approx"
    P = "p"


class FisherStat(StrEnum):
    N = "n"
    ODDS_RATIO = "odds_ratio"
    P = "p"


def _stat(own: str) -> Choice:
    return Choice("stat", f"{own}, expected, sd, z, p_approx or p. Leave it out for all.", RankStat)


Values = Annotated[Range, Cells("first", "One column or row of numbers.")]
Paired = Annotated[
    Range | None, Cells("second", "The values paired with them. Leave it out for one sample.")
]
Median = Annotated[
    float, Number("median", "The median under the null, or that of first minus second; 0 if blank.")
]


def _results(
    test: Statistic, own: Mapping[RankStat, float], stat: RankStat | None, alternative: Alternative
) -> Result:
    figures = {
        **own,
        RankStat.EXPECTED: test.expected,
        RankStat.SD: test.std_dev,
        RankStat.Z: test.z,
        RankStat.P_APPROX: Normal().p_value(test.z, alternative),
        RankStat.P: test.p_value(alternative),
    }
    if stat and stat not in figures:
        raise InputError(f"This test has no {stat}, only {', '.join(figures)}.")
    return one_or_all(stat, {name: value.__float__ for name, value in figures.items()})


def _signed(first: Range, second: Range | None, median: float) -> rank_tests.Signed:
    if second is None:
        return rank_tests.Signed(read_values(first, "first"), None, median)
    firsts, seconds, _ = read_paired(first=first, second=second)
    return rank_tests.Signed(firsts, seconds, median)


@worksheet_function(example="After, Before")
def sign_test(
    first: Values,
    second: Paired = None,
    stat: Annotated[RankStat | None, _stat("plus, minus, n")] = None,
    alternative: Tail = Alternative.TWO_SIDED,
    median: Median = 0.0,
) -> Result:
    """The exact sign test of a median, or of pairs. Zeros are left out."""
    above, below, _ = _signed(first, second, median).counts
    own = {RankStat.PLUS: above, RankStat.MINUS: below, RankStat.N: above + below}
    return _results(rank_tests.sign_test(above, below), own, stat, alternative)


@worksheet_function(example="After, Before")
def signed_rank_test(
    first: Values,
    second: Paired = None,
    stat: Annotated[RankStat | None, _stat("w_plus, w_minus, t (the smaller), n")] = None,
    alternative: Tail = Alternative.TWO_SIDED,
    median: Median = 0.0,
) -> Result:
    """Wilcoxon's signed-rank test of a median, or of pairs. p is exact for up to 500 ranks."""
    signed = _signed(first, second, median)
    own = {
        RankStat.W_PLUS: signed.rank_sums[0],
        RankStat.W_MINUS: signed.rank_sums[1],
        RankStat.T: min(signed.rank_sums),
        RankStat.N: len(signed.ranks),
    }
    return _results(signed.signed_rank_test(), own, stat, alternative)


@worksheet_function(example="East, West")
def mann_whitney_test(
    first: First,
    second: Second,
    stat: Annotated[RankStat | None, _stat("u, u2, w, w2 (each sample's U and rank sum)")] = None,
    alternative: Tail = Alternative.TWO_SIDED,
) -> Result:
    """The rank-sum test of two independent samples. p is exact for up to 100 in each."""
    ranks = rank_tests.joint_ranks(read_values(first, "first"), read_values(second, "second"))
    test = rank_tests.mann_whitney_test(*ranks)
    own = {
        RankStat.U: test.value,
        RankStat.U2: 2 * test.expected - test.value,
        RankStat.W: float(ranks[0].sum()),
        RankStat.W2: float(ranks[1].sum()),
    }
    return _results(test, own, stat, alternative)


def _sequence(source: Range) -> tuple[Floats, tuple[str, ...]]:
    strips = [strip for area in source for strip in strips_of(area, across=area.height == 1)]
    if len(strips) != 1:
        raise InputError("values must be a single column or a single row.")
    pass_errors_on({"values": strips})
    filled = np.flatnonzero(is_filled(strips[0].sorts))
    column, rest = (Column("values", strips[0], filled[start:]) for start in (0, 1))
    if rest.kind is not ColumnKind.TEXT:
        return read_values(source, "values"), ()
    # A heading stands above two categories that are not it.
    if (len(rest.categories()[1]), len(column.categories()[1])) == (2, 3):
        column = rest
    values, categories = sequence_of(column)
    return values[~np.isnan(values)], categories


@worksheet_function(example="Sales")
def runs_test(
    values: Annotated[Range, Cells("values", "One column or row: two categories, or numbers.")],
    stat: Annotated[RankStat | None, _stat("runs, n")] = None,
    alternative: Tail = Alternative.TWO_SIDED,
    cutoff: Annotated[
        float | None, Number("cutoff", "Where to split numbers; by default at their median.")
    ] = None,
    equal: Annotated[
        rank_tests.AtCutoff,
        Choice("equal", "Values at the cut-off: omit, below or above.", rank_tests.AtCutoff),
    ] = rank_tests.AtCutoff.OMIT,
) -> Result:
    """The exact runs test of a random order. The alternative "less" means too few runs."""
    sequence, categories = _sequence(values)
    if categories or cutoff is None:
        cutoff = rank_tests.usual_cutoff(sequence)
    sides = equal.sides(sequence, cutoff)
    test = rank_tests.number_of_runs(sides[sides != 0] > 0)
    own = {RankStat.RUNS: test.value, RankStat.N: int(np.count_nonzero(sides))}
    return _results(test, own, stat, alternative)


@worksheet_function(example="TwoByTwo")
def fisher_exact_test(
    counts: Counts,
    stat: Annotated[FisherStat | None, stat_choice(FisherStat)] = None,
    alternative: Tail = Alternative.TWO_SIDED,
) -> Result:
    """Fisher's exact test of a 2 by 2 table. "greater" means an odds ratio above 1."""
    test = read_two_by_two(read_table_test(counts, Totals.YES), "Fisher's exact test")
    figures: dict[FisherStat, Callable[[], float]] = {
        FisherStat.N: lambda: test.n,
        FisherStat.ODDS_RATIO: lambda: fisher.odds_ratio(test.observed)[0],
        FisherStat.P: lambda: fisher.fisher_exact(test.observed, alternative),
    }
    return one_or_all(stat, figures)
