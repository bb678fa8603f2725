"""Options that many analyses and functions share, so that each is worded and checked once."""

from typing import Annotated

from xlregress.declare.fields import Choice, ConfidenceLevel, Flag, Number
from xlregress.stats.alternative import Alternative

Level = Annotated[
    float,
    ConfidenceLevel("Confidence level", "The level of the intervals, as 0.95 or 95.", habit=True),
]
Alpha = Annotated[
    float,
    Number(
        "Alpha",
        "The significance level for conclusions and critical values.",
        above=0,
        at_most=0.5,
        habit=True,
    ),
]
Tail = Annotated[
    Alternative,
    Choice(
        "Alternative",
        'The alternative hypothesis: "two-sided", "less" or "greater".',
        Alternative,
    ),
]
Intercept = Annotated[
    bool, Flag("Intercept", "Fit an intercept. Without one, the line goes through the origin.")
]
