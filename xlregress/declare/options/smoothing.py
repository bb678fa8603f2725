"""The options that the smoothing commands share with their worksheet functions."""

from typing import Annotated

from xlregress.declare.fields import Choice, Number, Whole
from xlregress.stats.smoothing import Method, Start

_STARTS = "Starting values"


def _constant(label: str, smoothed: str) -> Number:
    help_text = f"The smoothing constant of the {smoothed}, from 0 to 1. Left blank, it is fitted."
    return Number(label, help_text, at_least=0, at_most=1)


Terms = Annotated[int, Whole("Terms", "How many periods each average covers.", at_least=1)]
SmoothingMethod = Annotated[
    Method,
    Choice(
        "Method",
        '"simple", "Holt" (with a trend), or with seasons too, "Winters additive" or '
        '"Winters multiplicative".',
        Method,
        also=(
            ("two-factor", Method.HOLT),
            ("double", Method.HOLT),
            ("additive", Method.ADDITIVE),
            ("multiplicative", Method.MULTIPLICATIVE),
            ("Holt-Winters additive", Method.ADDITIVE),
            ("Holt-Winters multiplicative", Method.MULTIPLICATIVE),
        ),
    ),
]
LevelConstant = Annotated[float | None, _constant("Alpha (level)", "level")]
TrendConstant = Annotated[float | None, _constant("Beta (trend)", "trend")]
SeasonConstant = Annotated[float | None, _constant("Gamma (seasons)", "seasons")]
Period = Annotated[
    int | None,
    Whole("Seasons in a cycle", "For Winters: 4 for quarters, 12 for months.", at_least=2),
]
StartRule = Annotated[
    Start,
    Choice(
        "Start from",
        '"averaged" uses the first six values, or two cycles of seasons. "first values" starts '
        "at the first value, as most textbooks do.",
        Start,
        also=(("first", Start.FIRST), ("first value", Start.FIRST)),
        section=_STARTS,
    ),
]
StartLevel = Annotated[
    float | None, Number("Starting level", "Your own level to start from.", section=_STARTS)
]
StartTrend = Annotated[
    float | None, Number("Starting trend", "Your own trend to start from.", section=_STARTS)
]
