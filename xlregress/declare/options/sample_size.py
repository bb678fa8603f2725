"""The options that the sample size report and its worksheet functions share."""

from typing import Annotated

from xlregress.declare.fields import Number, Whole

POWER = "Power of a test"

SD = Number("Standard deviation", "The population's, or your best guess at it.", above=0)
MARGIN = Number(
    "Margin of error",
    "Half the interval's width. For a proportion, such as 0.03 or 3%.",
    above=0,
)
PROPORTION = Number(
    "Proportion",
    "For a margin, your best guess; blank means 0.5. For a test, the hypothesized one.",
    above=0,
    below=1,
)
DIFFERENCE = Number(
    "Difference to detect", "The true value minus the hypothesized one.", section=POWER
)
Population = Annotated[
    int | None,
    Whole(
        "Population size",
        "For the finite-population correction. Leave it blank for a very large one.",
        at_least=2,
        at_most=1e15,
    ),
]
Beta = Annotated[
    float,
    Number(
        "Beta (1 - power)",
        "The chance of missing that difference. For 80% power it is 0.2.",
        above=0,
        at_most=0.5,
        section=POWER,
    ),
]
