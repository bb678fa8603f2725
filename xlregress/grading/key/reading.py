"""Reads a key workbook, and refuses a faulty one with its cell named."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from xlregress.data.tokens import cell_text, folded
from xlregress.errors import ExcelError, InputError
from xlregress.grading.engine.book import Book, Place, file_content, read_book
from xlregress.grading.engine.calculator import Calculator
from xlregress.grading.key.cells import KeyCells
from xlregress.grading.key.checks import check_key
from xlregress.grading.key.settings import check_format, read_settings
from xlregress.grading.key.tables import DATA_SHEET, headed_rows, question_rows, sheet_called
from xlregress.grading.model import AnswerType, Grid, Key, OwnMistake, Question

_USUAL_CREDIT = 0.5
_Row = Mapping[str, Place]


def read_key(path: str | os.PathLike[str]) -> Key:
    path = Path(path)
    content = file_content(path)
    book = read_book(content, path.name)
    check_format(book)
    rows = question_rows(book)
    if not rows:
        raise InputError("Sheet Key has no questions yet. Write one in each row.")
    data, date_columns = _read_data(book)
    calculator = Calculator(book)
    calculator.calculate_all()
    cells = KeyCells(calculator)
    key = Key(content, read_settings(cells, data), data, _questions(cells, rows), date_columns)
    check_key(key, cells, rows)
    return key


def _read_data(book: Book) -> tuple[Grid, frozenset[int]]:
    sheet = sheet_called(book, DATA_SHEET)
    for at in sheet.formulas:
        raise InputError(
            f"{Place(sheet.name, *at)} holds a formula, but Data is for values alone. "
            "Paste it as values, or move it to another sheet."
        )
    filled = {at: value for at, value in sheet.values.items() if cell_text(value)}
    strays = {at for at in sheet.strays if filled.pop(at, None) is not None}
    height, width = (max((at[axis] for at in filled), default=0) for axis in (0, 1))
    for at in sorted(at for at in strays if at[1] <= width):
        raise InputError(f"{Place(sheet.name, *at)} is far below the data. Clear that cell.")
    if height < 2:
        raise InputError("Sheet Data has no data. Put a table there, its headers in row 1 from A1.")
    headers = set()
    for column in range(1, width + 1):
        header = folded(cell_text(filled.get((1, column))))
        if not header or header in headers:
            raise InputError(
                f"{Place(sheet.name, 1, column)} needs a header of its own. "
                "Data holds one table and nothing else, its headers in row 1 from A1."
            )
        headers.add(header)
    for at, value in filled.items():
        if isinstance(value, ExcelError):
            raise InputError(f"{Place(sheet.name, *at)} holds the error {value}.")
    dates = sorted(at for at in sheet.dates if isinstance(filled.get(at), float) and at[0] > 1)
    if dates and book.counts_from_1904:
        raise InputError(
            f"{Place(sheet.name, *dates[0])} is a date counted from 1904, which handouts do not "
            "use. Copy the key into a new workbook."
        )
    grid = [
        [sheet.values.get((row, column)) for column in range(1, width + 1)]
        for row in range(1, height + 1)
    ]
    return grid, frozenset(column - 1 for _, column in dates)


def _questions(cells: KeyCells, rows: Sequence[_Row]) -> tuple[Question, ...]:
    ids: dict[Place, str] = {}
    for row in rows:
        cells.value(row["Answer"])
        name = cells.text(row["Question"])
        if not name or folded(name) in map(folded, ids.values()):
            cells.refuse(row["Question"], "Each question needs an id of its own, such as 1a.")
        ids[row["Answer"]] = name
    mistakes = _mistakes(cells, list(ids.values()))
    return tuple(
        Question(
            id=ids[row["Answer"]],
            prompt=cells.text(row.get("Prompt")),
            cell=str(row["Answer"]),
            type=_type(cells, row),
            points=cells.number(row.get("Points"), 1.0, "Points must be a number, 0 or more."),
            choices=cells.items(row.get("Choices")),
            follows=tuple(
                ids[at] for at in cells.calculator.precedents.used_by(row["Answer"], ids)
            ),
            mistakes=tuple(mistakes[folded(ids[row["Answer"]])]),
        )
        for row in rows
    )


def _type(cells: KeyCells, row: _Row) -> AnswerType:
    if stated := cells.word(row.get("Type"), AnswerType):
        return stated
    if (answer := cells.value(row["Answer"])) is None:
        return AnswerType.PROSE
    is_number = isinstance(answer, float) and not cells.items(row.get("Choices"))
    return AnswerType.NUMBER if is_number else AnswerType.CHOICE


def _mistakes(cells: KeyCells, ids: Sequence[str]) -> dict[str, list[OwnMistake]]:
    mistakes: dict[str, list[OwnMistake]] = {folded(name): [] for name in ids}
    sheet = cells.calculator.book.sheets.get("mistakes")
    if not sheet or not sheet.values:
        return mistakes
    for row in headed_rows(sheet, ("Question", "Wrong answer"), ("Feedback", "Credit")):
        wrong = row["Wrong answer"]
        if (name := folded(cells.text(row["Question"]))) not in mistakes:
            cells.refuse(row["Question"], "It must be the id of a question on sheet Key.")
        if cells.value(wrong) is None:
            cells.refuse(wrong, "It needs the wrong answer, as a formula or a value.")
        if len(cells.calculator.results(wrong)) > 1:
            raise InputError(f"{wrong} gives several values. Pick one with INDEX.")
        credit = cells.credit(row.get("Credit"), _USUAL_CREDIT)
        mistakes[name].append(OwnMistake(str(wrong), cells.text(row.get("Feedback")), credit))
    return mistakes
