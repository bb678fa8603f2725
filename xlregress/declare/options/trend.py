"""Options that the trend and seasonal analyses share with their worksheet functions."""

from typing import Annotated

from xlregress.declare.fields import Choice, Whole
from xlregress.stats.seasonal import Pattern
from xlregress.stats.trend import Shape

TrendShape = Annotated[
    Shape,
    Choice(
        "Model",
        'The trend: "linear", "exponential" or "polynomial".',
        Shape,
    ),
]
Degree = Annotated[
    int | None,
    Whole("Degree", "A polynomial's highest power of t; by default 2.", at_least=2, at_most=6),
]
SeasonalPattern = Annotated[
    Pattern,
    Choice(
        "Model",
        '"multiplicative" if the swings grow with the level; "additive" if they stay the same.',
        Pattern,
    ),
]
Start = Annotated[
    int | None,
    Whole(
        "First season",
        "The oldest value's season, such as 3 for a third quarter. By default 1, or from dates.",
        at_least=1,
    ),
]
