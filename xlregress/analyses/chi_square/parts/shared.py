"""What a test of a table and a test of one row say alike."""

from collections.abc import Sequence

import numpy as np

from xlregress.analyses.conditions import Condition, conditions
from xlregress.analyses.significance import significance, tail_chart
from xlregress.report.blocks import Figure, ResultTable, Scatter, Summary
from xlregress.report.wording import number
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Mask
from xlregress.stats.chi_square import CountTest
from xlregress.stats.reference import ChiSquare

MOST_BARS = 30
_NOTABLE = 2
NOTABLE_RESIDUALS = (
    f"An adjusted residual is O − E over its standard error. Those beyond ±{_NOTABLE} are shaded."
)


def notable(test: CountTest) -> Mask:
    return np.abs(test.adjusted_residuals) > _NOTABLE


def chi_square_test(test: CountTest, alpha: float, effects: Sequence[Figure]) -> Summary:
    curve = ChiSquare(test.df)
    return significance(
        "Chi-square test", curve, test.statistic, Alternative.GREATER, alpha, effects
    )


def chi_square_curve(test: CountTest, alpha: float) -> Scatter:
    return tail_chart(ChiSquare(test.df), test.statistic, Alternative.GREATER, alpha)


def farthest(test: CountTest, cell_names: Sequence[str], alpha: float) -> list[str]:
    """`cell_names` run row by row. With no evidence of a pattern, no cell is singled out."""
    if test.p_value > alpha:
        return []
    at = int(np.abs(test.adjusted_residuals).round(9).argmax())
    return [
        f"The count furthest from what H₀ expects is {cell_names[at]}: "
        f"{test.observed.flat[at]:,.0f} observed, against {number(test.expected.flat[at])}."
    ]


def count_below(test: CountTest, limit: int) -> int:
    return int((test.expected.round(9) < limit).sum())


def caution(test: CountTest) -> list[str]:
    if not count_below(test, 5):
        return []
    return [
        "Some expected counts are below 5, so the p-value is only rough. Combine some categories."
    ]


def expected_counts(test: CountTest) -> ResultTable:
    small, cells = count_below(test, 5), test.expected.size
    detail = f"The smallest is {number(float(test.expected.min()), 3)}."
    checks = [Condition("Every expected count is 5 or more", not small, detail)]
    if small:
        tiny = count_below(test, 1)
        checks.append(
            Condition(
                "At most 20% below 5, and none below 1",
                5 * small <= cells and not tiny,
                f"Cochran's looser rule: {small:,} of {cells:,} below 5, and {tiny:,} below 1.",
            )
        )
    return conditions(*checks)
