"""A worksheet function's arguments as ranges or single cells."""

from xlregress.data.addresses import cell_name
from xlregress.data.cases import Cases, read_cases
from xlregress.data.cells import Area, Cell, Range, cell_error
from xlregress.data.frames import area_of_values
from xlregress.data.variables import Variables, read_variables
from xlregress.errors import InputError

__all__ = [
    "Cases",
    "Variables",
    "as_range",
    "is_single",
    "read_cases",
    "read_variables",
    "single_cell",
]


def as_range(raw: object) -> Range:
    """Areas pass through. Anything else is copied, and a flat list becomes a column."""
    if isinstance(raw, Area):
        return (raw,)
    if isinstance(raw, tuple) and raw and all(isinstance(area, Area) for area in raw):
        return raw
    return (area_of_values(raw),)


def is_single(source: Range) -> bool:
    return len(source) == 1 and source[0].height == source[0].width == 1


def single_cell(raw: object, name: str) -> Cell:
    if raw is None or type(raw) is float:
        return raw
    source = as_range(raw)
    if not is_single(source):
        raise InputError(f"{name} must be a single value.")
    cell = source[0].rows[0][0]
    if error := cell_error(cell):
        raise InputError(f"There is a {error} error in {cell_name(source[0], 0, 0, name)}.", error)
    return cell
