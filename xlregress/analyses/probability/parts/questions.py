"""The figures that a question about a distribution is asked and answered in."""

from typing import Annotated

from xlregress.analyses.conclusions import typed
from xlregress.analyses.entries import Entries
from xlregress.declare.fields import Number
from xlregress.errors import ExcelError, InputError
from xlregress.report.styles import SMALLEST_P
from xlregress.report.wording import number

Probability = Annotated[
    float | None,
    Number(
        "Probability (for inverse)",
        "The probability that an inverse question starts from, as 0.95 or 95%.",
        above=0,
        below=1,
    ),
]


def ends(entries: Entries, purpose: str) -> tuple[float, float]:
    low, high = entries.needed("x", purpose), entries.needed("upper", purpose)
    if high < low:
        raise InputError(
            f"The upper value, {typed(high)}, is below x, {typed(low)}.", ExcelError.NUM, "upper"
        )
    return low, high


def equals(probability: float, is_possible: bool) -> str:
    """Such as "= 0.2503". What is merely very unlikely is never called impossible."""
    if is_possible and probability < SMALLEST_P:
        return f"< {SMALLEST_P:.0E}"
    digits = next((count for count in range(4, 12) if round(probability, count) < 1), 4)
    return f"= {number(probability, digits)}"


def spoken(figure: str) -> str:
    """What `equals` gave, to follow "is" in a sentence."""
    return figure.removeprefix("= ").replace("<", "less than")
