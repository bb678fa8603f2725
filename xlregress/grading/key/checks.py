"""Faults of a key that show only once its formulas are followed and worked out."""

import math
from collections.abc import Mapping, Sequence

from xlregress.data.answers.tolerance import read_tolerance
from xlregress.data.cells import Cell
from xlregress.errors import InputError
from xlregress.grading.engine.book import Place
from xlregress.grading.key.cells import KeyCells
from xlregress.grading.key.solver import Solver
from xlregress.grading.key.tables import DATA_SHEET
from xlregress.grading.model import AnswerType, Key, Variation


def check_key(key: Key, cells: KeyCells, rows: Sequence[Mapping[str, Place]]) -> None:
    solver = Solver(key)
    solution = solver.solve(key.data)
    for fault in solution.faults.values():
        raise InputError(fault)
    for question, row in zip(key.questions, rows, strict=True):
        if question.type is AnswerType.CHOICE and not cells.text(row["Answer"]):
            cells.refuse(row["Answer"], "A choice needs an answer.")
        _check_tolerance(row.get("Tolerance"), solution.tolerances[question.id])
        _check_percent_format(cells, row.get("Tolerance"), solution.tolerances[question.id])
        _check_ranges(key, cells, row["Answer"])
        if key.settings.variation is not Variation.SAME:
            for heading in row.keys() & {"Prompt", "Choices", "Points"}:
                _check_same_for_all(cells, row[heading])
    if key.settings.sample_rows:
        _check_blank_rows(key, solver, key.settings.sample_rows + 1)


def _check_tolerance(place: Place | None, tolerance: Cell) -> None:
    try:
        read_tolerance(tolerance)
    except InputError as problem:
        raise InputError(f"{place}: {problem}") from None


def _check_percent_format(cells: KeyCells, place: Place | None, tolerance: Cell) -> None:
    """The grader takes a cell that shows 1% at its word. GRADE is handed only the 0.01."""
    if place is None or not (value := cells.value(place)) or value == tolerance:
        return
    calculator = cells.calculator
    for at, formula in calculator.formulas.items():
        is_grade = any(call.function == "GRADE" for call in formula.calls)
        if is_grade and calculator.precedents.used_by(at, [place]):
            raise InputError(
                f"{place} shows {tolerance}, but GRADE in {at} cannot see a format, and would "
                f"allow ±{value:g}. Type '{tolerance} with the apostrophe, or, for ±{value:g}, "
                "format the cell as a number."
            )


def _check_ranges(key: Key, cells: KeyCells, answer: Place) -> None:
    """A range that stops short of the last row is most often left from before rows were added.

    Ranges on part of the rows are meant, where another range of the key takes up the rest.
    """
    precedents, last = cells.calculator.precedents, len(key.data)
    book = cells.calculator.book
    data = book.sheet(DATA_SHEET).name
    for source, (sheet, bounds) in precedents.reads(answer):
        if sheet != data or not bounds.top <= 2 < bounds.bottom < last:
            continue
        if not any(
            other.sheet == data and other.bounds.top > 2 and other.bounds.bottom > bounds.bottom
            for formula in cells.calculator.formulas.values()
            for other in formula.reads
        ):
            raise InputError(
                f"{source} reads Data down to row {bounds.bottom}, but the data run to row {last}. "
                "Use whole columns, such as Data!B:B. If you mean only the first rows, write "
                f"TAKE(Data!B:B,{bounds.bottom})."
            )


def _check_same_for_all(cells: KeyCells, place: Place) -> None:
    for _, (sheet, bounds) in cells.calculator.precedents.reads(place):
        if sheet.lower() == DATA_SHEET.lower() and bounds.bottom > 1:
            raise InputError(
                f"{place} depends on the data, which differ from student to student. "
                "Only an Answer or a Tolerance may."
            )


def _check_blank_rows(key: Key, solver: Solver, last_row: int) -> None:
    """A sample leaves blank rows, which ROWS counts and arithmetic takes for zeros."""
    sample = key.data[:last_row]
    with_blanks = solver.solve(sample).answers
    without = Solver(key, last_row=last_row).solve(sample).answers
    for question in key.questions:
        if question.id in without and not _agree(
            with_blanks.get(question.id), without[question.id]
        ):
            raise InputError(
                f"{question.cell} would be wrong on a sample, because it counts the blank rows "
                "beneath it. Use functions that skip blanks, such as COUNT, DEVSQ and FILTER."
            )


def _agree(first: Cell, second: Cell) -> bool:
    if isinstance(first, float) and isinstance(second, float):
        return math.isclose(first, second, rel_tol=1e-9, abs_tol=1e-12)
    return first == second
