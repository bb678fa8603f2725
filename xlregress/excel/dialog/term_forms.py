"""What the term builder offers to make."""

from dataclasses import dataclass
from enum import Enum, auto


class Needs(Enum):
    """What a form asks for besides its column."""

    NOTHING = auto()
    FACTOR = auto()
    DIVISOR = auto()
    POWER = auto()
    PERIODS = auto()
    REFERENCE = auto()


@dataclass(frozen=True)
class Form:
    """`pattern` is the term as it would be typed, given the column and what else it needs."""

    pattern: str
    advice: str
    needs: Needs = Needs.NOTHING


_REPLACES = "It usually replaces its column."
_BESIDE = "Add it beside its column."
FORMS = {
    "Natural log (ln)": Form(
        "ln({0})", f"For skewed values, or effects that work in percent. {_REPLACES}"
    ),
    "Log to base 10": Form("log10({0})", f"Each step of 1 means ten times as much. {_REPLACES}"),
    "Square root": Form("sqrt({0})", f"Milder than a log, and allows zeros. {_REPLACES}"),
    "Reciprocal (1 divided by it)": Form("({0})^-1", f"For a curve that levels off. {_REPLACES}"),
    "Square": Form("({0})^2", f"Lets the fitted line bend once. {_BESIDE}"),
    "Cube": Form("({0})^3", "Lets the line bend twice. Add it beside its column and the square."),
    "Another power": Form(
        "({0})^{1}", f"Such as the power that Box-Cox suggests. {_REPLACES}", Needs.POWER
    ),
    "Interaction (one times another)": Form(
        "({0})*({1})",
        "Lets the effect of one column depend on another. Add it beside both.",
        Needs.FACTOR,
    ),
    "Per another column (a ratio)": Form(
        "({0})/({1})", f"Such as crimes per person, to allow for size. {_REPLACES}", Needs.DIVISOR
    ),
    "First difference (change)": Form(
        "diff({0})", f"The change since the period before, for rows in time order. {_REPLACES}"
    ),
    "Lag (an earlier value)": Form(
        "lag({0}, {1})", "The value some periods earlier, for rows in time order.", Needs.PERIODS
    ),
    "Categories (dummies)": Form(
        "category({0}, {1})",
        "Treats text or number codes as groups, and compares each with the reference.",
        Needs.REFERENCE,
    ),
}
