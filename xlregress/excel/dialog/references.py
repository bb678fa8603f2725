"""Cell references typed in place of numbers. They are matched by pattern, and never evaluated."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from xlregress.data.addresses import cell_name, parse_address
from xlregress.data.cases import read_cases
from xlregress.data.cells import Cell, Range
from xlregress.data.scalars import read_number
from xlregress.data.terms import Category
from xlregress.data.tokens import cell_text, folded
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
    cell, place = _one_cell(text, reference, found)
    try:
        return read_number(cell, decimal)
    except InputError as problem:
        raise InputError(f"in {place}, {problem}") from None


def is_level(text: str, category: Category | None) -> bool:
    """A level such as West or Q1 looks like a defined name or a cell, but is neither."""
    try:
        return category is not None and category.code_of(text.strip()) is not None
    except InputError:
        return False  # The analysis will say what is wrong with the column.


def cases_at(
    parts: Sequence[str],
    predictors: Sequence[str],
    categories: Mapping[int, Category],
    decimal: str,
    found: Found,
) -> list[Sequence[float | str]]:
    """The cases of one typed line: a value or a cell for each predictor, or else one range."""
    cells: Range = ()
    if len(parts) == 1 and not is_level(parts[0], categories.get(0)):
        cells = found[reference] if (reference := reference_in(parts[0], decimal)) else ()
    if sum(area.height * area.width for area in cells) <= 1:
        return [
            [
                _level_at(part, categories[at], decimal, found)
                if at in categories
                else number_at(part, decimal, found)
                for at, part in enumerate(parts)
            ]
        ]
    if categories:
        return _cases_with_words(cells, predictors)
    try:
        return list(read_cases(cells, predictors).values.tolist())
    except InputError as problem:
        # The reader is the worksheet functions', and speaks of their argument.
        raise InputError(str(problem).replace("new_x", parts[0])) from None


def _level_at(text: str, category: Category, decimal: str, found: Found) -> float | str:
    """An unknown word comes back as it is, for the analysis to list the levels."""
    reference = None if is_level(text, category) else reference_in(text, decimal)
    if not (reference and found[reference]):
        return text
    return _word_or_number(_one_cell(text, reference, found)[0])


def _cases_with_words(cells: Range, predictors: Sequence[str]) -> list[Sequence[float | str]]:
    if len(cells) > 1:
        raise InputError("with categories, the cases must be in one block of cells.")
    rows = [list(map(_word_or_number, row)) for row in cells[0].rows if not all(map(is_blank, row))]
    labels = [folded(str(cell)) for row in rows[:1] for cell in row]
    if set(labels) >= set(map(folded, predictors)):
        return [[row[labels.index(folded(name))] for name in predictors] for row in rows[1:]]
    return list(rows)


def _word_or_number(cell: Cell) -> float | str:
    return cell if isinstance(cell, float) else cell_text(cell)


def _one_cell(text: str, reference: Reference, found: Found) -> tuple[Cell, str]:
    """Its value and its name."""
    area, *others = _cells(text, reference, found)
    if others or area.height * area.width > 1:
        raise InputError(f"{text.strip()} is several cells. Give one.")
    cell, place = area.rows[0][0], cell_name(area, 0, 0, text)
    if is_blank(cell):
        raise InputError(f"{place} is empty.")
    return cell, place


def _cells(text: str, reference: Reference, found: Found) -> Range:
    if not found[reference]:
        raise InputError(f'"{text.strip()}" is not a number, nor a cell or name in this workbook.')
    return found[reference]
