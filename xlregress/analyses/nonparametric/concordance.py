"""Kendall's W: how far several judges agree."""

from typing import Annotated

from xlregress.analyses.nonparametric.parts import mean_ranks
from xlregress.analyses.nonparametric.parts.ranked import ShowRanks
from xlregress.analyses.nonparametric.parts.within_blocks import (
    block_rank_sums,
    enough_blocks,
    ranked_grid,
)
from xlregress.analyses.significance import tail_chart
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Flag
from xlregress.declare.inputs.blocked import Blocked
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha
from xlregress.report.blocks import Block, Figure, Headline, Note, Sentences, Summary
from xlregress.report.formats import COUNT, fixed
from xlregress.report.report import Report
from xlregress.report.wording import listed
from xlregress.stats.alternative import Alternative
from xlregress.stats.mean_ranks import MOST_COMPARED, Friedman, rank_blocks, ranks_run_down

_TITLE = "Kendall Coefficient of Concordance"
_IN_COLUMNS = "Judges in columns"


@analysis(
    menu=Menu.NONPARAMETRIC,
    title=_TITLE,
    position=7,
    megastat=_TITLE,
    example=Example("rankings", "Proposals"),
)
def concordance(
    data: Blocked,
    judges_in_columns: Annotated[
        bool, Flag(_IN_COLUMNS, "Each column is a judge. Otherwise each row, or block, is one.")
    ] = False,
    alpha: Alpha = 0.05,
    ranks: ShowRanks = False,
) -> Report:
    """Measure with Kendall's W how far judges (blocks) agree in ranking items (treatments).

    Each row is a judge, unless you say otherwise or the columns alone hold ranks from 1 up. Scores
    are turned into ranks. W is corrected for ties, and its test is Friedman's: exact where that is
    quick, and otherwise chi-square. The mean Spearman correlation is over all pairs of judges.
    """
    is_turned = judges_in_columns or ranks_run_down(data.values)
    values, items, judges = data.values, list(data.treatments), [str(row) for row in data.blocks]
    if is_turned:
        values, items, judges = values.T, judges, items
    test = rank_blocks(values, "judge", "item")
    roles = f"The judges are {listed(judges, 4)}. The items are {listed(items, 4)}."
    if not is_turned:
        roles += f' If it is the other way round, choose "{_IN_COLUMNS}".'
    elif not judges_in_columns:
        roles = f"Each column holds ranks, so it was read as a judge. {roles}"
    blocks: list[Block] = [
        Headline("H₀: the judges rank at random, against H₁: they tend to agree"),
        Sentences(
            [
                f"W = {test.kendalls_w:.3f}, on a scale from 0 (no agreement) to 1 (full "
                "agreement).",
                *mean_ranks.verdict(test, "that the judges tend to agree", alpha),
                mean_ranks.extremes(test, items),
            ]
        ),
        Note(roles),
        block_rank_sums(test, items, values, "judge", "item"),
        _agreement(test),
        *mean_ranks.chi_square_blocks(test, "Test of W", "χ²", alpha),
        enough_blocks(test),
        *[mean_ranks.mean_rank_chart(test, items, "Item")] * (len(items) <= MOST_COMPARED),
        tail_chart(test.distribution, test.statistic, Alternative.GREATER, alpha),
    ]
    if ranks and is_turned:
        blocks.append(ranked_grid("item", data.blocks, data.treatments, test.ranks.T))
    elif ranks:
        blocks.append(ranked_grid("judge", data.blocks, data.treatments, test.ranks))
    return Report(_TITLE, blocks)


def _agreement(test: Friedman) -> Summary:
    judges, items = test.ranks.shape
    figures = [
        Figure("Kendall's W", test.kendalls_w, fixed(3)),
        *[Figure("W ignoring ties", test.uncorrected / test.most, fixed(3))] * test.has_ties,
        Figure("Mean Spearman r", test.mean_correlation, fixed(3)),
    ]
    return Summary(
        "Agreement", [figures, [Figure("Judges", judges, COUNT), Figure("Items", items, COUNT)]]
    )
