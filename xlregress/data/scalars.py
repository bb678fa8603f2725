"""One option's value. Messages are clauses, for the caller to put a label before."""

from xlregress.data.cells import Cell, cell_error
from xlregress.data.frames import plain_cell
from xlregress.data.tokens import Sort, cell_text, quoted, read_cell
from xlregress.errors import ExcelError, InputError

_FLAG_WORDS = {"yes": True, "no": False}


def _without_error(raw: object) -> Cell:
    cell = plain_cell(raw)
    if error := cell_error(cell):
        raise InputError(f"it holds the error {error}.", error)
    return cell


def read_number(raw: object, decimal: str = ".") -> float:
    """A finite number, from a number, a date, or text with the given decimal separator."""
    cell = _without_error(raw)
    sort, us, european = read_cell(cell)
    if sort is Sort.DATE and None not in (us, european) and us != european:
        raise InputError(f"{quoted(cell)} could be either of two dates. Write it like 2024-12-31.")
    if sort is Sort.DATE:
        us = european = european if us is None else us
    number = european if decimal == "," else us
    if number is not None:
        return number
    if sort is Sort.NUMBER:
        mark = "comma" if decimal == "," else "point"
        raise InputError(f"{quoted(cell)} is not a number here. Use a decimal {mark}.")
    if sort is Sort.ERROR or isinstance(cell, float):
        raise InputError("it must be a finite number.", ExcelError.NUM)
    raise InputError(f"{quoted(cell)} is not a number.")


def read_flag(raw: object) -> bool:
    cell = _without_error(raw)
    sort, us, european = read_cell(cell)
    if sort is Sort.NUMBER:
        return bool(us or european)
    flag = _FLAG_WORDS.get(cell_text(cell).lower())
    if flag is None:
        raise InputError(f"it must be TRUE or FALSE, not {quoted(cell)}.")
    return flag
