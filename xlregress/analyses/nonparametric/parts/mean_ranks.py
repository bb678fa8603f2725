"""The blocks of a test of several mean ranks."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlregress.analyses.conclusions import alpha_text, evidence
from xlregress.analyses.conditions import Condition, conditions
from xlregress.analyses.nonparametric.parts.ranked import ties_text
from xlregress.analyses.significance import decision, significance
from xlregress.report.blocks import Bars, Block, Figure, ResultColumn, ResultTable, Summary
from xlregress.report.formats import P_VALUE, TEXT, fixed
from xlregress.report.wording import listed, number, p_text
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats
from xlregress.stats.mean_ranks import MeanRanks
from xlregress.stats.ranks import tie_sizes


def ties_note(ranks: Floats) -> str:
    sizes = tie_sizes(ranks)
    return ties_text(sizes) + " The results allow for this." * bool(sizes.size)


def verdict(test: MeanRanks, claim: str, alpha: float) -> list[str]:
    lines = [evidence(claim, test.p_value, alpha)]
    if (test.p_value <= alpha) != (test.approximate_p <= alpha):
        lines.append(
            f"That p-value is exact. The chi-square approximation ({p_text(test.approximate_p)}), "
            "which textbooks use, would decide otherwise."
        )
    return lines


def extremes(test: MeanRanks, names: Sequence[str]) -> str:
    highest, lowest = test.means.max(), test.means.min()
    if highest == lowest:
        return "The mean ranks are all equal."
    top, bottom = (
        f"{listed((names[int(at)] for at in np.flatnonzero(test.means == end)), 3)} ({number(end)})"
        for end in (highest, lowest)
    )
    return f"The mean rank is highest for {top} and lowest for {bottom}."


def differing(test: MeanRanks, names: Sequence[str], alpha: float) -> list[str]:
    """Which pairs lie behind a significant result."""
    if len(names) < 3 or test.p_value > alpha:
        return []
    pairs = test.pairs()
    found = [
        f"{names[pairs.first[at]]} ranks {'above' if pairs.z[at] > 0 else 'below'} "
        f"{names[pairs.second[at]]}"
        for at in np.argsort(pairs.p_value, kind="stable")
        if pairs.adjusted[at] <= alpha
    ]
    result = listed(found) or "no one pair differs significantly"
    return [f"Allowing for {len(pairs.z):,} comparisons, {result}."]


def chi_square_blocks(
    test: MeanRanks, title: str, symbol: str, alpha: float, *effect: Figure
) -> list[Block]:
    """The exact test, if there is one, stands first, as it decides."""
    figures = [Figure(symbol, test.statistic, fixed(3))] * (symbol != test.distribution.symbol)
    figures += effect
    if test.has_ties:
        figures += [
            Figure(f"{symbol} ignoring ties", test.uncorrected, fixed(3)),
            Figure("p ignoring ties", test.distribution.above(test.uncorrected), P_VALUE),
        ]
    approximation = significance(
        f"{title}: chi-square approximation",
        test.distribution,
        test.statistic,
        Alternative.GREATER,
        alpha,
        *filter(None, [figures]),
    )
    if test.exact_p is None:
        return [approximation]
    return [exact_test(f"{title}: exact", test.exact_p, alpha), approximation]


def exact_test(title: str, p_value: float, alpha: float) -> Summary:
    exact = replace(decision(p_value, alpha), label="Exact decision")
    return Summary(title, [[Figure("Exact p-value", p_value, P_VALUE)], [exact]])


def pairwise(test: MeanRanks, names: Sequence[str], alpha: float) -> list[Block]:
    if len(names) < 3:
        return []
    pairs = test.pairs()
    notes = [
        f"Two-sided, and corrected for ties. The adjusted p-value is Bonferroni's, for all "
        f"{len(pairs.z):,} comparisons."
    ]
    if test.p_value > alpha:
        notes.append(
            f"The overall test is not significant at {alpha_text(alpha)}, so read these with care."
        )
    columns = [
        ResultColumn("first", [names[at] for at in pairs.first], TEXT),
        ResultColumn("second", [names[at] for at in pairs.second], TEXT),
        ResultColumn("mean rank difference", pairs.difference, fixed(2)),
        ResultColumn("z", pairs.z, fixed(3)),
        ResultColumn("p-value", pairs.p_value, P_VALUE),
        ResultColumn("adj. p-value", pairs.adjusted, P_VALUE),
    ]
    title = "Pairwise comparisons (Dunn's test)"
    return [ResultTable(title, columns, notes, essential=pairs.adjusted <= alpha)]


def enough_data(test: MeanRanks, is_large: bool, detail: str) -> ResultTable:
    if test.exact_p is not None:
        is_large, detail = True, "The p-value is exact."
    return conditions(Condition("Exact, or enough data", is_large, detail))


def mean_rank_chart(test: MeanRanks, names: Sequence[str], kind: str) -> Bars:
    return Bars(
        "Mean ranks",
        kind,
        "Mean rank",
        f"Under H₀ each mean rank would be near {number(test.expected)}.",
        names,
        {"Mean rank": test.means},
    )
