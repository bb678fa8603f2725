"""Cell references typed in place of numbers. They are matched by pattern, and never evaluated."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from xlregress.data.addresses import cell_name, parse_address
from xlregress.data.cases import read_cases
from xlregress.data.cells import Range
from xlregress.data.scalars import read_number
from xlregress.declare.fields import is_blank
from xlregress.errors import InputError

_REFERENCE = re.compile(
    r"=? *(?:(?:'(?P<quoted>(?:[^']|'')+)'|(?P<sheet>[^'!\[\]=]+))!)?"
    r"(?P<cells>(?:[^\W\d]|\$)[\w.$:]*)"
)


class Reference(NamedTuple):
    """It has an address or a defined name. With no sheet, it is on the data's."""

    sheet: str
    address: str
    name: str


# The cells of each reference; no areas where the workbook has none.
Found = Mapping[Reference, Range]


def reference_in(text: str, decimal: str) -> Reference | None:
    found = _REFERENCE.fullmatch(text.strip())
    if not found or _is_number(text, decimal):
        return None
    sheet = (found["quoted"] or "").replace("''", "'") or found["sheet"] or ""
    try:
        parse_address(found["cells"])
    except InputError:
        return Reference(sheet, "", found["cells"])
    return Reference(sheet, found["cells"], "")


def _is_number(text: str, decimal: str) -> bool:
    try:
        read_number(text, decimal)
    except InputError:
        return False
    return True


def number_at(text: str, decimal: str, found: Found) -> float | str:
    """The number in the cell that the text refers to. Other text comes back as it is."""
    reference = reference_in(text, decimal)
    if reference is None:
        return text
    area, *others = _cells(text, reference, found)
    if others or area.height * area.width > 1:
        raise InputError(f"{text.strip()} is several cells. Give one.")
    cell, place = area.rows[0][0], cell_name(area, 0, 0, text)
    if is_blank(cell):
        raise InputError(f"{place} is empty.")
    try:
        return read_number(cell, decimal)
    except InputError as problem:
        raise InputError(f"in {place}, {problem}") from None


def cases_at(
    parts: Sequence[str], predictors: Sequence[str], decimal: str, found: Found
) -> list[Sequence[float | str]]:
    """The cases of one typed line: a value or a cell for each predictor, or else one range."""
    reference = reference_in(parts[0], decimal) if len(parts) == 1 else None
    cells = _cells(parts[0], reference, found) if reference else ()
    if sum(area.height * area.width for area in cells) <= 1:
        return [[number_at(part, decimal, found) for part in parts]]
    try:
        return list(read_cases(cells, predictors).values.tolist())
    except InputError as problem:
        # The reader is the worksheet functions', and speaks of their argument.
        raise InputError(str(problem).replace("new_x", parts[0])) from None


def _cells(text: str, reference: Reference, found: Found) -> Range:
    if not found[reference]:
        raise InputError(f'"{text.strip()}" is not a number, nor a cell or name in this workbook.')
    return found[reference]
