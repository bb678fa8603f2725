"""The report of one rank correlation."""

from collections.abc import Sequence

from xlregress.analyses.columns import limit_figures
from xlregress.analyses.conclusions import alpha_text, evidence, hypotheses
from xlregress.analyses.nonparametric.parts.mean_ranks import exact_test
from xlregress.analyses.nonparametric.parts.ranked import ties_text
from xlregress.analyses.regression.parts.correlation_pair import Question, r_text
from xlregress.analyses.significance import significance
from xlregress.report.blocks import (
    Block,
    Figure,
    Headline,
    Mark,
    Note,
    Scatter,
    Sentences,
    Series,
    Summary,
)
from xlregress.report.formats import AS_TYPED, COUNT, P_VALUE, fixed
from xlregress.report.wording import p_text
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats
from xlregress.stats.correlation import FISHER_PAIRS
from xlregress.stats.rank_correlation import RankCorrelation, correlate_ranks
from xlregress.stats.ranks import tie_sizes
from xlregress.stats.reference import StudentT

_DIRECTION = {
    Alternative.TWO_SIDED: "a",
    Alternative.LESS: "a negative",
    Alternative.GREATER: "a positive",
}


def one_pair(names: Sequence[str], ranks: Floats, question: Question) -> list[Block]:
    first, second = ranks.T
    pair = correlate_ranks(first, second, (names[0], names[1]))
    ties = tie_sizes(ranks.T)
    chart = Scatter(
        f"Ranks of {names[1]} against {names[0]}",
        f"Rank of {names[0]}",
        f"Rank of {names[1]}",
        f"A point for each pair of ranks. Their correlation is {r_text(pair.r)}.",
        [Series(Mark.POINTS, first, second)],
    )
    return [
        Headline(hypotheses("rank correlation", "0", question.alternative)),
        _meaning(pair, names, question),
        _coefficient(pair, question.level, bool(ties.size)),
        Note(ties_text(ties) + " Spearman's r allows for this." * bool(ties.size)),
        *_tests(pair, question),
        chart,
    ]


def _meaning(pair: RankCorrelation, names: Sequence[str], question: Question) -> Sentences:
    alternative, alpha = question.alternative, question.alpha
    p_value, approximate = pair.p_value(alternative), pair.t_p(alternative)
    trend = f"tends to {'rise' if pair.r > 0 else 'fall'}" if pair.r else "has no steady trend"
    lines = [
        f"Spearman's r is {r_text(pair.r)}: in this sample {names[1]} {trend} as {names[0]} rises.",
        evidence(f"of {_DIRECTION[alternative]} rank correlation", p_value, alpha),
    ]
    if abs(pair.r) < 1 and (p_value <= alpha) != (approximate <= alpha):
        lines.append(
            f"That p-value is exact. The t approximation ({p_text(approximate)}), which textbooks "
            "use, would decide otherwise."
        )
    return Sentences([*lines, "A correlation does not show cause."])


def _coefficient(pair: RankCorrelation, level: float, has_ties: bool) -> Summary:
    stacks = [
        [Figure("Spearman's r", pair.r, fixed(3)), Figure("n", pair.n, COUNT)],
        [
            Figure("Sum of d²", pair.squared_differences, AS_TYPED),
            *[Figure("r ignoring ties", pair.shortcut, fixed(3))] * has_ties,
        ],
    ]
    if pair.n >= FISHER_PAIRS and abs(pair.r) < 1:
        stacks.append(limit_figures(pair.interval(level), level, format=fixed(3)))
    return Summary("Rank correlation", stacks)


def _tests(pair: RankCorrelation, question: Question) -> list[Block]:
    alternative, alpha = question.alternative, question.alpha
    blocks: list[Block] = []
    if pair.tails:
        blocks.append(exact_test("Exact test", pair.p_value(alternative), alpha))
    if abs(pair.r) < 1:
        sign = " (±)" * (alternative is Alternative.TWO_SIDED)
        critical = [
            Figure(f"Critical r at {alpha_text(a)}{sign}", question.critical_r(pair.n, a), fixed(3))
            for a in question.alphas
        ]
        blocks.append(
            significance(
                "t approximation", StudentT(pair.n - 2), pair.t, alternative, alpha, critical
            )
        )
    normal = [
        [Figure("z", pair.z, fixed(3))],
        [Figure("p-value of z", pair.z_p(alternative), P_VALUE)],
    ]
    return [*blocks, Summary("Normal approximation", normal)]
