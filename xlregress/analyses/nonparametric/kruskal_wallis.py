"""The Kruskal-Wallis test of several independent groups."""

import numpy as np

from xlregress.analyses.distribution_charts import box_plot
from xlregress.analyses.nonparametric.parts import mean_ranks
from xlregress.analyses.nonparametric.parts.ranked import ShowRanks, rank_sums, ranked_samples
from xlregress.analyses.significance import tail_chart
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.samples import Samples
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha
from xlregress.report.blocks import Block, Figure, Headline, Sentences
from xlregress.report.formats import fixed
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative
from xlregress.stats.mean_ranks import rank_groups

_TITLE = "Kruskal-Wallis Test"
_FEWEST_IN_GROUP = 5


@analysis(
    menu=Menu.NONPARAMETRIC,
    title=_TITLE,
    position=5,
    megastat=_TITLE,
    example=Example("rankings", "Waiting times"),
)
def kruskal_wallis(data: Samples, alpha: Alpha = 0.05, ranks: ShowRanks = False) -> Report:
    """Compare several independent groups by their ranks, without assuming normal data.

    H is corrected for ties, as in R; the uncorrected H is shown too. The conclusion uses the exact
    p-value where it is quick to count (about three groups of 8, or four of 4), with or without
    ties, and otherwise chi-square. Pairs get Dunn's z test, plain and with Bonferroni's
    adjustment. Epsilon squared is H / (n − 1). Up to 200 groups.
    """
    test, names = rank_groups(data.values), data.names
    subject = f"{data.variable or 'the values'} tend{'s' * bool(data.variable)}"
    smallest, ties = int(test.sizes.min()), mean_ranks.ties_note(np.concatenate(test.ranks))
    blocks: list[Block] = [
        Headline("H₀: all groups have the same distribution, against H₁: some tend to be higher"),
        Sentences(
            [
                *mean_ranks.verdict(test, f"that {subject} to be higher in some groups", alpha),
                mean_ranks.extremes(test, names),
                *mean_ranks.differing(test, names, alpha),
                "This is a test of medians only if the groups have a similar shape and spread.",
            ]
        ),
        rank_sums(data.group or "sample", names, data.values, test.ranks, ties),
        *mean_ranks.chi_square_blocks(
            test, "Kruskal-Wallis", "H", alpha, Figure("Epsilon²", test.epsilon_squared, fixed(3))
        ),
        *mean_ranks.pairwise(test, names, alpha),
        mean_ranks.enough_data(
            test,
            smallest >= _FEWEST_IN_GROUP,
            f"The smallest group has n = {smallest:,}; chi-square needs {_FEWEST_IN_GROUP}.",
        ),
        box_plot(names, data.values, data.variable),
        mean_ranks.mean_rank_chart(test, names, data.group or "Group"),
        tail_chart(test.distribution, test.statistic, Alternative.GREATER, alpha),
    ]
    if ranks:
        blocks.append(ranked_samples(data, test.ranks))
    return Report(_TITLE, blocks)
