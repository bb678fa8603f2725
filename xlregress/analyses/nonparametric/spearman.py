"""Spearman's rank correlation, of one pair of columns or of every pair."""

from xlregress.analyses.nonparametric.parts.rank_matrix import every_pair
from xlregress.analyses.nonparametric.parts.rank_pair import one_pair
from xlregress.analyses.nonparametric.parts.ranked import ShowRanks, ranks_table
from xlregress.analyses.regression.parts.correlation_pair import Question
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.related import Rankable
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.errors import InputError
from xlregress.report.blocks import ResultColumn
from xlregress.report.formats import AS_TYPED
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative
from xlregress.stats.correlation import MOST_VARIABLES
from xlregress.stats.rank_correlation import column_ranks

_TITLE = "Spearman Rank Correlation"


@analysis(
    menu=Menu.NONPARAMETRIC,
    title=_TITLE,
    position=8,
    megastat="Spearman Coefficient of Rank Correlation",
    example=Example("rankings", "Sales staff"),
)
def spearman(
    data: Rankable,
    alternative: Tail = Alternative.TWO_SIDED,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
    ranks: ShowRanks = False,
) -> Report:
    """Correlate the ranks of two or more columns, to measure any steady rise or fall.

    r is Pearson's correlation of the ranks, which is right with ties too; the textbook's formula
    from squared differences is shown beside it. The p-value is exact for up to 12 pairs (in a
    matrix, of up to 10 columns) and for a perfect correlation; two-sided, it is twice the smaller
    tail. Otherwise it is from t with n − 2 df. The interval is Bonett and Wright's. In a matrix,
    each pair is ranked over the rows that have both values. Up to 250 columns.
    """
    names, values = data.columns.names, data.columns.values
    if len(names) > MOST_VARIABLES:
        raise InputError(
            f"A matrix can have {MOST_VARIABLES} columns, and there are {len(names):,}.",
            field="columns",
        )
    ranked, question = column_ranks(values), Question(None, alternative, level, alpha)
    blocks = (one_pair if len(names) == 2 else every_pair)(names, ranked, question)
    if ranks:
        columns = [
            ResultColumn(name, [rank if rank > 0 else None for rank in own], AS_TYPED, "rank")
            for name, own in zip(names, ranked.T.tolist(), strict=True)
        ]
        if len(names) == 2:
            d = ranked[:, 0] - ranked[:, 1]
            columns += [ResultColumn("d", d, AS_TYPED), ResultColumn("d²", d * d, AS_TYPED)]
        blocks.append(ranks_table([data.labels.column(data.rows.used), *columns]))
    return Report(_TITLE, blocks)
