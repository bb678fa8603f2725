"""The one comparison of an answer with its key."""

from xlregress.data.answers.numbers import Asked, read_typed
from xlregress.data.answers.tolerance import read_tolerance
from xlregress.data.answers.words import same_choice, same_labels
from xlregress.data.cells import Cell
from xlregress.data.tokens import cell_text

_UNKNOWN = Asked()


def key_number(key: Cell) -> float | None:
    """The key's value, if it is a number and not a choice or labels."""
    return float(key) if isinstance(key, float | int) and not isinstance(key, bool) else None


def agrees(given: Cell, key: Cell, tolerance: Cell = None, asked: Asked = _UNKNOWN) -> bool:
    if not cell_text(given):
        return False
    if (number := key_number(key)) is None:
        return same_choice(given, key) or same_labels(given, key)
    allowed, typed = read_tolerance(tolerance), read_typed(given)
    return typed is not None and typed.agrees(number, allowed, asked)
