"""The Wilcoxon rank-sum or Mann-Whitney test."""

import numpy as np

from xlregress.analyses.conclusions import evidence
from xlregress.analyses.distribution_charts import box_plot
from xlregress.analyses.nonparametric.parts.exact_test import exact_test, null_chart, too_few
from xlregress.analyses.nonparametric.parts.ranked import (
    ShowRanks,
    rank_sums,
    ranked_samples,
    ties_text,
)
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.summarized import TwoSamples
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Tail
from xlregress.report.blocks import Figure, Headline, Sentences
from xlregress.report.formats import AS_TYPED, fixed
from xlregress.report.report import Report
from xlregress.report.wording import percentage
from xlregress.stats.alternative import Alternative
from xlregress.stats.rank_tests import joint_ranks, mann_whitney_test
from xlregress.stats.ranks import tie_sizes

_TITLE = "Wilcoxon-Mann-Whitney Test"
_TENDENCY = {
    Alternative.TWO_SIDED: "higher or lower",
    Alternative.LESS: "lower",
    Alternative.GREATER: "higher",
}


@analysis(
    menu=Menu.NONPARAMETRIC,
    title=_TITLE,
    position=3,
    megastat="Wilcoxon - Mann/Whitney Test",
    example=Example("signs_and_ranks", "Waits", {"y": "Minutes", "group": "Branch"}),
)
def mann_whitney(
    data: TwoSamples,
    alternative: Tail = Alternative.TWO_SIDED,
    alpha: Alpha = 0.05,
    ranks: ShowRanks = False,
) -> Report:
    """Compare two independent groups by their ranks: the Wilcoxon rank-sum or Mann-Whitney test.

    U is the first sample's rank sum less n(n + 1)/2, which R calls W; many tables use the smaller
    U. The p-value is exact, ties included, while the smaller size times the total size is at most
    20,000, as with 100 in each. Two-sided, it is twice the smaller tail. Beyond that size it is
    the normal one, corrected for ties and continuity. It compares medians only if the two
    populations have the same shape.
    """
    samples, (first, second) = data.data, data.names
    assert samples
    ranked = joint_ranks(*samples.values)
    test = mann_whitney_test(*ranked)
    pairs, first_sum = 2 * test.expected, float(ranked[0].sum())
    more = [
        Figure("U of the second", pairs - test.value, AS_TYPED),
        Figure("W, the first's rank sum", first_sum, AS_TYPED),
        Figure("Expected W", first_sum - test.value + test.expected, fixed(2)),
        Figure("Rank-biserial r", 2 * test.value / pairs - 1, fixed(3)),
    ]
    ties = ties_text(tie_sizes(np.concatenate(ranked)))
    tendency = f"tends to be {_TENDENCY[alternative]}"
    claim = f"that {data.subjects[0]} {tendency} than {data.subjects[1]}"
    return Report(
        _TITLE,
        [
            Headline(
                f"H₀: {first} and {second} have the same distribution, "
                f"against H₁: {first} {tendency}"
            ),
            Sentences(
                [
                    evidence(claim, test.p_value(alternative), alpha),
                    f"Of all pairs of one value from each sample, {first} has the higher in "
                    f"{percentage(test.value / pairs)}, counting a tie as half.",
                    *too_few(test, alternative, alpha),
                ]
            ),
            rank_sums(samples.group or "sample", samples.names, samples.values, ranked, ties),
            *exact_test("U", test, alternative, alpha, more),
            box_plot(samples.names, samples.values, samples.variable),
            null_chart("U", test, alternative, alpha),
            *([ranked_samples(samples, ranked)] if ranks else []),
        ],
    )
