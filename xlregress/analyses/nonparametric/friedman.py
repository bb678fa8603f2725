"""Friedman's test of several treatments in blocks."""

from xlregress.analyses.nonparametric.parts import mean_ranks
from xlregress.analyses.nonparametric.parts.ranked import ShowRanks
from xlregress.analyses.nonparametric.parts.within_blocks import (
    block_rank_sums,
    enough_blocks,
    ranked_grid,
)
from xlregress.analyses.significance import tail_chart
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.blocked import Blocked
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha
from xlregress.report.blocks import Block, Figure, Headline, Sentences
from xlregress.report.formats import fixed
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative
from xlregress.stats.mean_ranks import rank_blocks

_TITLE = "Friedman Test"


@analysis(
    menu=Menu.NONPARAMETRIC,
    title=_TITLE,
    position=6,
    megastat=_TITLE,
    example=Example("rankings", "Taste test"),
)
def friedman(data: Blocked, alpha: Alpha = 0.05, ranks: ShowRanks = False) -> Report:
    """Compare several treatments by their ranks within each block, such as each subject.

    The statistic is corrected for ties, as in R; the uncorrected one is shown too. The conclusion
    uses the exact p-value where it is quick to count (without ties, about 3 treatments in 100
    blocks, 4 in 20 or 5 in 8), and otherwise chi-square. Pairs get Dunn's z test of their mean
    ranks, plain and with Bonferroni's adjustment. Up to 200 treatments.
    """
    test, names = rank_blocks(data.values), data.treatments
    blocks: list[Block] = [
        Headline("H₀: the treatments do not differ, against H₁: some tend to be higher"),
        Sentences(
            [
                *mean_ranks.verdict(test, "that some treatments tend to give higher values", alpha),
                mean_ranks.extremes(test, names),
                *mean_ranks.differing(test, names, alpha),
            ]
        ),
        block_rank_sums(test, names, data.values, "block", "treatment"),
        *mean_ranks.chi_square_blocks(
            test, "Friedman", "χ²", alpha, Figure("Kendall's W", test.kendalls_w, fixed(3))
        ),
        *mean_ranks.pairwise(test, names, alpha),
        enough_blocks(test),
        mean_ranks.mean_rank_chart(test, names, data.treatment_name or "Treatment"),
        tail_chart(test.distribution, test.statistic, Alternative.GREATER, alpha),
    ]
    if ranks:
        blocks.append(ranked_grid(data.block_name or "block", data.blocks, names, test.ranks))
    return Report(_TITLE, blocks)
