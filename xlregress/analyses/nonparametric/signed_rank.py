"""Wilcoxon's signed-rank test."""

import numpy as np

from xlregress.analyses.conclusions import typed
from xlregress.analyses.distribution_charts import dot_plot
from xlregress.analyses.nonparametric.parts.exact_test import exact_test, null_chart
from xlregress.analyses.nonparametric.parts.medians import Median, median_opening
from xlregress.analyses.nonparametric.parts.ranked import ShowRanks, ranks_table, ties_text
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.signs import OneOrPaired
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Tail
from xlregress.report.blocks import Figure, ResultColumn, ResultTable
from xlregress.report.formats import AS_TYPED, COUNT, TEXT, fixed
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative
from xlregress.stats.rank_tests import Signed
from xlregress.stats.ranks import tie_sizes

_TITLE = "Wilcoxon Signed-Rank Test"


@analysis(
    menu=Menu.NONPARAMETRIC,
    title=_TITLE,
    position=4,
    megastat="Wilcoxon Signed Ranks Test",
    example=Example("signs_and_ranks", "Assembly", {"columns": ["Old", "New"], "ranks": True}),
)
def signed_rank(
    data: OneOrPaired,
    median: Median = 0.0,
    alternative: Tail = Alternative.TWO_SIDED,
    alpha: Alpha = 0.05,
    ranks: ShowRanks = False,
) -> Report:
    """Test a median, or the median difference within pairs, by ranking the distances from it.

    It assumes a symmetric population. Zeros are left out, and ties share the mean of their ranks.
    W+ is the sum of the positive ranks, which R calls V; many tables use the smaller sum, T.
    The p-value is exact, ties included, for up to 500 ranks. Beyond that it is the normal one,
    corrected for ties and continuity.
    """
    signed = Signed(data.first, data.second, median)
    test = signed.signed_rank_test()
    positive, negative = signed.rank_sums
    more = [
        Figure("n", len(signed.ranks), COUNT),
        Figure("T, the smaller sum", min(positive, negative), AS_TYPED),
        Figure("Rank-biserial r", (positive - negative) / (positive + negative), fixed(3)),
    ]
    return Report(
        _TITLE,
        [
            *median_opening(data, signed, test, alternative, alpha),
            _rank_sums(signed),
            *exact_test("W+", test, alternative, alpha, more),
            dot_plot([data.name], [signed.values], data.name, wide=False),
            null_chart("W+", test, alternative, alpha),
            *([_ranked(data, signed)] if ranks else []),
        ],
    )


def _rank_sums(signed: Signed) -> ResultTable:
    counts, sums = signed.counts[:2], signed.rank_sums
    return ResultTable(
        "Rank sums",
        [
            ResultColumn("sign", ["Positive (W+)", "Negative (W−)", "Total"], TEXT),
            ResultColumn("n", [*counts, sum(counts)], COUNT),
            ResultColumn("sum of ranks", [*sums, sum(sums)], fixed(1)),
        ],
        [
            ties_text(tie_sizes(signed.ranks)),
            "The test assumes a roughly symmetric population. The sign test does not.",
        ],
        has_total=True,
    )


def _ranked(data: OneOrPaired, signed: Signed) -> ResultTable:
    columns = [data.labels.column(data.rows.used)] if data.labels else []
    columns.append(ResultColumn(data.names[0], data.first, AS_TYPED))
    if data.second is not None:
        columns.append(ResultColumn(data.names[1], data.second, AS_TYPED))
        columns.append(ResultColumn("difference", signed.values, AS_TYPED))
    if signed.median:
        columns.append(ResultColumn(f"minus {typed(signed.median)}", signed.deviations, AS_TYPED))
    ranks = signed.signed_ranks
    for heading, own in {"rank": np.abs(ranks), "signed rank": ranks}.items():
        columns.append(ResultColumn(heading, [rank or None for rank in own.tolist()], AS_TYPED))
    return ranks_table(
        columns,
        "The smallest distance has rank 1. Ties share the mean of their ranks; a zero has none.",
    )
