"""The blocks that every significance test shares, so that all of them read alike."""

from collections.abc import Mapping, Sequence

import numpy as np

from xlregress.analyses.conclusions import alpha_text
from xlregress.report.blocks import (
    Figure,
    Mark,
    ResultColumn,
    ResultTable,
    Scatter,
    Series,
    Summary,
)
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed
from xlregress.report.wording import number, p_text
from xlregress.stats.alternative import Alternative
from xlregress.stats.reference import Reference

_CURVE_POINTS = 161
_DRAWN_TAIL = 0.001


def significance(
    title: str,
    distribution: Reference,
    statistic: float,
    alternative: Alternative,
    alpha: float,
    *more_stacks: Sequence[Figure],
    p_value: float | None = None,
) -> Summary:
    """`p_value` is for a test whose p-value is not simply the distribution's."""
    if p_value is None:
        p_value = distribution.p_value(statistic, alternative)
    names = ["df"] if len(distribution.df) == 1 else ["df1", "df2"]
    degrees = [
        Figure(name, df, COUNT if df == round(df) else fixed(2))
        for name, df in zip(names, distribution.df, strict=False)
    ]
    *lower, upper = distribution.critical(alpha, alternative)
    critical = [Figure("Critical value", upper, fixed(3))]
    if lower and lower[0] == -upper:
        critical = [Figure("Critical value (±)", upper, fixed(3))]
    elif lower:
        critical = [
            Figure("Lower critical value", lower[0], fixed(3)),
            Figure("Upper critical value", upper, fixed(3)),
        ]
    result = [
        Figure(distribution.symbol, statistic, fixed(3)),
        *degrees,
        Figure("p-value", p_value, P_VALUE),
    ]
    level = Figure("Alpha", alpha_text(alpha), TEXT)
    return Summary(title, [result, [level, *critical, decision(p_value, alpha)], *more_stacks])


def decision(p_value: float, alpha: float) -> Figure:
    return Figure("Decision", "Reject H₀" if p_value <= alpha else "Fail to reject H₀", TEXT)


def tail_chart(
    distribution: Reference, statistic: float, alternative: Alternative, alpha: float
) -> Scatter:
    """The distribution under H₀, its rejection region shaded, with the statistic marked."""
    critical = distribution.critical(alpha, alternative)
    tail = min(_DRAWN_TAIL, alpha / 8)
    start, end = distribution.with_below(tail), distribution.with_above(tail)
    # Heavy tails would squeeze the curve, and so would a statistic far out in them.
    middle = distribution.with_above(0.5)
    reach = 1.6 * max(abs(value - middle) for value in (*critical, distribution.with_above(0.025)))
    start, end = max(start, middle - reach), min(end, middle + reach)
    is_near = middle - 2 * (middle - start) - reach / 4 <= statistic <= middle + 2 * (end - middle)
    if is_near:
        start, end = min(start, statistic), max(end, statistic)
    if np.isfinite(distribution.lowest):  # the density may be infinite there
        start = max(start, min(end / 60, *critical))
    x = np.linspace(start, end, _CURVE_POINTS)
    height = distribution.density(x)
    regions = []
    if alternative is not Alternative.GREATER:
        regions.append((start, critical[0]))
    if alternative is not Alternative.LESS:
        regions.append((critical[-1], end))
    series: list[Series] = []
    for low, high in regions:
        inside = np.linspace(low, high, 2 + round(_CURVE_POINTS * (high - low) / (end - start)))
        name = "" if series else f"Reject H₀ at {alpha_text(alpha)}"
        series.append(Series(Mark.AREA, inside, distribution.density(inside), name))
    series.append(Series(Mark.LINE, x, height))
    symbol = distribution.symbol
    observed = f"{symbol} = {number(statistic)}"
    place, top = np.clip(statistic, start, end), height.max() / 3
    label = observed if is_near else f"{observed}, beyond the edge"
    series.append(Series(Mark.OUTLINE, np.array([place, place]), np.array([0, top])))
    series.append(Series(Mark.UNUSUAL_POINTS, np.array([place]), np.array([top]), label))
    return Scatter(
        f"The {symbol} distribution under H₀",
        symbol,
        "Density",
        f"The rejection region is shaded. The data give {observed}, "
        f"{p_text(distribution.p_value(statistic, alternative))}.",
        series,
    )


def tests_compared(
    symbol: str, tests: Mapping[str, tuple[float | None, float]], *footnotes: str
) -> ResultTable:
    """Each method's statistic and p-value. An exact test has no statistic."""
    statistics, p_values = zip(*tests.values(), strict=True)
    return ResultTable(
        "Tests compared",
        [
            ResultColumn("method", list(tests), TEXT),
            ResultColumn(symbol, statistics, fixed(3)),
            ResultColumn("p-value", p_values, P_VALUE),
        ],
        footnotes,
    )
