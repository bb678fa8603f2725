"""Which means differ: the tables that follow an analysis of variance."""

from collections.abc import Sequence
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from xlregress.analyses.columns import limit_columns
from xlregress.analyses.conclusions import alpha_text
from xlregress.report.blocks import Block, Note, ResultColumn, ResultTable, Sentences
from xlregress.report.formats import P_VALUE, TEXT, fixed
from xlregress.report.wording import listed, number
from xlregress.stats.arrays import Floats
from xlregress.stats.distributions import t_critical, t_p_value, tail_of
from xlregress.stats.pairwise_means import MOST_COMPARED, MeanPairs, bonferroni


def post_hoc(
    factor: str,
    names: Sequence[str],
    means: ArrayLike,
    counts: ArrayLike,
    mse: float,
    df: float,
    level: float,
    alpha: float,
) -> list[Block]:
    """`factor`, which may be empty, ends the titles. `mse` must be above zero."""
    if len(names) > MOST_COMPARED:
        return [
            Note(
                f"Pairs are compared for at most {MOST_COMPARED} groups, "
                f"and {factor or 'this analysis'} has {len(names):,}."
            )
        ]
    pairs, of = MeanPairs.pooled(means, counts, sqrt(mse), df), f": {factor}" if factor else ""
    method = f"Tukey's method for {factor}" if factor else "Tukey's method"
    tukey = ResultTable(
        f"Tukey-Kramer comparisons{of}",
        range_columns(names, pairs, level),
        [
            f"The p-values and intervals allow for all the pairs at once. The intervals use "
            f"q = {float(pairs.critical_q(1 - level)):.3f}, for {len(names)} groups and {df:,g} df."
        ],
    )
    return [
        Sentences([differing(method, names, pairs, alpha)]),
        tukey,
        _t_scale(f"Tukey simultaneous t-values{of}", names, np.asarray(means, float), pairs, alpha),
        _t_tests(f"Pairwise t tests{of}", names, pairs, level),
    ]


def differing(method: str, names: Sequence[str], pairs: MeanPairs, alpha: float) -> str:
    """Names the pairs that differ, the clearest first."""
    found = []
    for at in np.argsort(pairs.range_p_values, kind="stable"):
        if pairs.range_p_values[at] <= alpha:
            ends = names[pairs.first[at]], names[pairs.second[at]]
            high, low = ends if pairs.differences[at] > 0 else ends[::-1]
            found.append(f"{high} is above {low}")
    start = f"At the {alpha_text(alpha)} level, {method} finds"
    if not found:
        return f"{start} no pair of means that differ."
    return f"{start} that {listed(found)}{' pairs differ' * (len(found) > 6)}."


def range_columns(names: Sequence[str], pairs: MeanPairs, level: float) -> list[ResultColumn]:
    lower, upper = pairs.range_limits(level)
    return [
        ResultColumn("pair", pairs.labels(names), TEXT),
        ResultColumn("difference", pairs.differences),
        ResultColumn("std. error", pairs.std_errs),
        ResultColumn("q", pairs.q, fixed(3)),
        *([ResultColumn("df", pairs.df, fixed(2))] if pairs.df.ndim else []),
        ResultColumn("adj. p-value", pairs.range_p_values, P_VALUE),
        *limit_columns(lower, upper, level, "simultaneous interval"),
    ]


def t_columns(values: Floats, std_errs: Floats, df: float, level: float) -> list[ResultColumn]:
    """t tests against zero, each alone and then as one family."""
    t = values / std_errs
    p_values = np.array([t_p_value(own, df) for own in t])
    margins = t_critical(tail_of(level), df) * std_errs
    wider = t_critical(tail_of(level) / len(t), df) * std_errs
    return [
        ResultColumn(f"t (df={df:,g})", t, fixed(3)),
        ResultColumn("p-value", p_values, P_VALUE, "unadjusted"),
        *limit_columns(values - margins, values + margins, level, "unadjusted"),
        ResultColumn("adj. p-value", bonferroni(p_values), P_VALUE, "Bonferroni"),
        *limit_columns(values - wider, values + wider, level, "Bonferroni"),
    ]


def _t_tests(title: str, names: Sequence[str], pairs: MeanPairs, level: float) -> ResultTable:
    return ResultTable(
        title,
        [
            ResultColumn("pair", pairs.labels(names), TEXT),
            *t_columns(pairs.differences, pairs.std_errs, float(pairs.df), level),
        ],
        [
            "Two-sided, with the mean square error as the variance. Unadjusted, they are Fisher's "
            f"LSD. Bonferroni multiplies each p-value by the number of pairs, {len(pairs.t):,}."
        ],
    )


def _t_scale(
    title: str, names: Sequence[str], means: Floats, pairs: MeanPairs, alpha: float
) -> ResultTable:
    """MegaStat's triangle, with the groups in order of their means."""
    order = np.argsort(means, kind="stable")

    def square(values: Floats, diagonal: float) -> Floats:
        cells = np.full((len(names), len(names)), diagonal)
        cells[pairs.first, pairs.second] = cells[pairs.second, pairs.first] = values
        return cells[np.ix_(order, order)]

    t, p_values = square(np.abs(pairs.t), 0.0), square(pairs.range_p_values, 1.0)
    p_values[np.triu_indices(len(names))] = 1.0
    critical = [
        f"{float(pairs.critical_q(own)) / sqrt(2):.2f} at {alpha_text(own)}"
        for own in sorted({0.05, 0.01, alpha}, reverse=True)
    ]
    return ResultTable(
        title,
        [
            ResultColumn(
                "group (mean)", [f"{names[at]} ({number(means[at])})" for at in order], TEXT
            ),
            *(
                ResultColumn(
                    names[group],
                    [*[None] * (at + 1), *t[at + 1 :, at].tolist()],
                    fixed(2),
                    shaded_by=p_values[:, at],
                )
                for at, group in enumerate(order[:-1])
            ),
        ],
        [f"Critical values for the experimentwise error rate, q/√2: {listed(critical)}."],
        triangular=True,
    )
