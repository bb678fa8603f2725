"""How far from the key a number may be."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from xlregress.data.cells import Cell
from xlregress.data.numerals import read_numeral
from xlregress.data.tokens import cell_text, quoted
from xlregress.errors import ExcelError, InputError

# A value exactly on the limit must not be decided by its last bits.
_TIE = 1e-13
_DIGITS = re.compile(
    r"(?P<count>\d{1,2}) ?(?:(?P<places>d\.? ?p\.?|decimals?(?: places?)?)"
    r"|s\.? ?f\.?|sig(?:nificant|\.)? ?(?:fig(?:ure)?s?\.?|digits?))"
)


class Measure(Enum):
    ABSOLUTE = auto()
    RELATIVE = auto()
    PLACES = auto()
    DIGITS = auto()


class Tolerance(NamedTuple):
    measure: Measure = Measure.DIGITS
    amount: float = 3
    stated: bool = False

    def width(self, key: float) -> float:
        match self.measure:
            case Measure.ABSOLUTE:
                return self.amount
            case Measure.RELATIVE:
                return self.amount * abs(key)
            case Measure.PLACES:
                return float(0.5 * 10.0**-self.amount)
            case Measure.DIGITS:
                exponent = int(f"{key:.14e}".partition("e")[2])
                return float(0.5 * 10.0 ** (exponent + 1 - self.amount)) if key else 0.0

    def allows(self, value: float, key: float) -> bool:
        return abs(value - key) <= self.width(key) + _TIE * max(abs(key), abs(value))

    def text(self, key: float) -> str:
        if not (width := self.width(key)):
            return "exact"
        return f"±{width:,.6g}{_basis(self.measure, self.amount)}"


@lru_cache(maxsize=256)
def _basis(measure: Measure, amount: float) -> str:
    plural = "s" * (amount != 1)
    return {
        Measure.ABSOLUTE: "",
        Measure.RELATIVE: f" ({100 * amount:.6g}%)",
        Measure.PLACES: f" ({amount:g} decimal place{plural})",
        Measure.DIGITS: f" ({amount:g} significant digit{plural})",
    }[measure]


@lru_cache(maxsize=256, typed=True)
def read_tolerance(cell: Cell) -> Tolerance:
    """A blank, a number, or text such as "1%", "2 dp" or "3 sf"."""
    text = re.sub(r"^(?:±|\+/?-) ?", "", cell_text(cell).lower())
    if not text:
        return Tolerance()
    if text == "exact":
        return Tolerance(Measure.ABSOLUTE, 0.0, True)
    if (found := _DIGITS.fullmatch(text)) and (found["places"] or int(found["count"])):
        measure = Measure.PLACES if found["places"] else Measure.DIGITS
        return Tolerance(measure, int(found["count"]), True)
    amount = next((value for value in read_numeral(text) if value is not None), None)
    if text.startswith("="):
        raise InputError(f"{quoted(cell)} is text. Format its cell as General, and enter it again.")
    if amount is None:
        raise InputError(
            f"{quoted(cell)} is not a tolerance. Use a number, or text such as 1%, 2 dp or 3 sf."
        )
    if amount < 0:
        raise InputError(f"A tolerance cannot be negative, as {quoted(cell)} is.", ExcelError.NUM)
    return Tolerance(Measure.RELATIVE if "%" in text else Measure.ABSOLUTE, amount, True)
