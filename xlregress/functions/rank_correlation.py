"""SPEARMAN_TEST."""

from enum import StrEnum
from typing import Annotated

from xlregress.data.cells import Range
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.options import Tail
from xlregress.functions.results import one_or_all, stat_choice
from xlregress.functions.samples import read_paired
from xlregress.stats.alternative import Alternative
from xlregress.stats.rank_correlation import correlate_ranks
from xlregress.stats.ranks import midranks


class SpearmanStat(StrEnum):
    R = "r"
    T = "t"
    DF = "df"
    P = "p"
    P_APPROX = "p_approx"
    Z = "z"
    SUM_D2 = "sum_d2"
    N = "n"


@worksheet_function(example="Sales, Ads")
def spearman_test(
    first: Annotated[Range, Cells("first", "One column or row of numbers or ranks.")],
    second: Annotated[Range, Cells("second", "The numbers or ranks paired with them.")],
    stat: Annotated[SpearmanStat | None, stat_choice(SpearmanStat)] = None,
    alternative: Tail = Alternative.TWO_SIDED,
) -> Result:
    """Spearman's rank correlation. p is exact for up to 12 pairs; p_approx is from t."""
    firsts, seconds, names = read_paired(first=first, second=second)
    pair = correlate_ranks(midranks(firsts), midranks(seconds), names)
    return one_or_all(
        stat,
        {
            SpearmanStat.R: lambda: pair.r,
            SpearmanStat.T: lambda: pair.t,
            SpearmanStat.DF: lambda: pair.n - 2,
            SpearmanStat.P: lambda: pair.p_value(alternative),
            SpearmanStat.P_APPROX: lambda: pair.t_p(alternative),
            SpearmanStat.Z: lambda: pair.z,
            SpearmanStat.SUM_D2: lambda: pair.squared_differences,
            SpearmanStat.N: lambda: pair.n,
        },
    )
