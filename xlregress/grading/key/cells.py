"""A key's cells, read as what their headings say they are. A bad one is refused by name."""

from contextlib import suppress
from enum import StrEnum
from typing import NoReturn, TypeVar

from xlregress.data.cells import Cell
from xlregress.data.scalars import read_number
from xlregress.data.tokens import cell_text, folded, quoted
from xlregress.errors import ExcelError, InputError
from xlregress.grading.engine.book import Place
from xlregress.grading.engine.calculator import Calculator

_Word = TypeVar("_Word", bound=StrEnum)


class KeyCells:
    """None stands for a cell of a column that the key lacks."""

    def __init__(self, calculator: Calculator) -> None:
        self.calculator = calculator

    def value(self, place: Place | None) -> Cell:
        if place is None:
            return None
        if place in self.calculator.refusals:
            raise InputError(self.calculator.refusals[place])
        if isinstance(value := self.calculator.value(place), ExcelError):
            raise InputError(self.calculator.why(place))
        return value

    def text(self, place: Place | None) -> str:
        value = self.value(place)
        return value.strip() if isinstance(value, str) else cell_text(value)

    def items(self, place: Place | None) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.text(place).split(";"))))

    def refuse(self, place: Place | None, rule: str) -> NoReturn:
        held = f"holds {quoted(self.value(place))}" if self.text(place) else "is blank"
        raise InputError(f"{place} {held}. {rule}")

    def number(self, place: Place | None, default: float, rule: str, most: float = 1e6) -> float:
        if not self.text(place):
            return default
        value, number = self.value(place), -1.0
        with suppress(InputError):
            number = read_number(value)
        if isinstance(value, bool) or not 0 <= number <= most:
            self.refuse(place, rule)
        return number

    def credit(self, place: Place | None, default: float) -> float:
        return self.number(place, default, "Credit is a share of the points, from 0 to 1.", most=1)

    def word(self, place: Place | None, words: type[_Word]) -> _Word | None:
        text = folded(self.text(place))
        if text and text not in list(words):
            self.refuse(place, f"It must be one of: {', '.join(words)}.")
        return words(text) if text else None
