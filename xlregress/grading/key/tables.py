"""The key's tables: its data, and those that are found by their headings."""

import re
from collections.abc import Sequence

from xlregress.data.cells import Cell
from xlregress.data.tokens import cell_text, folded
from xlregress.errors import InputError
from xlregress.grading.engine.book import Book, Place, Sheet
from xlregress.grading.model import Grid, Key

DATA_SHEET = "Data"
_TOTAL = re.compile(r"(grand )?totals?( points)?:?")
_OPTIONAL = ("Prompt", "Tolerance", "Points", "Type", "Choices", "Earned")


def sheet_called(book: Book, name: str) -> Sheet:
    if name.lower() not in book.sheets:
        names = ", ".join(sheet.name for sheet in book.sheets.values())
        raise InputError(f'A key needs a sheet called "{name}". This workbook has: {names}.')
    return book.sheet(name)


def data_body(key: Key, data: Grid) -> list[list[Cell]]:
    """What takes the place of the key's own rows of data: a sample is filled out with blanks."""
    height, width = len(key.data), len(key.data[0])
    if len(data) > height:
        raise InputError(f"The data have more rows than the key's {height - 1}.")
    rows = [*data[1:], *[()] * (height - len(data))]
    return [[*row, *[None] * (width - len(row))] for row in rows]


def question_rows(book: Book) -> list[dict[str, Place]]:
    """A row that only adds up the points is no question."""
    sheet = sheet_called(book, "Key")

    def text(place: Place | None) -> str:
        return folded(cell_text(sheet.values.get(place[1:]))) if place else ""

    return [
        row
        for row in headed_rows(sheet, ("Question", "Answer"), _OPTIONAL)
        if text(row.get("Prompt")) or not _TOTAL.fullmatch(text(row["Question"]))
    ]


def headed_rows(
    sheet: Sheet, needed: Sequence[str], optional: Sequence[str]
) -> list[dict[str, Place]]:
    """Each row's cells by heading. A row with none of the `needed` cells filled is passed over."""
    known = {folded(heading): heading for heading in (*needed, *optional)}
    candidates: dict[int, list[tuple[str, int]]] = {}
    for (row, column), value in sorted(sheet.values.items()):
        if isinstance(value, str) and folded(value) in known:
            candidates.setdefault(row, []).append((known[folded(value)], column))
    top = next((row for row, found in candidates.items() if {*needed} <= dict(found).keys()), None)
    if top is None:
        raise InputError(
            f"Sheet {sheet.name} needs a row with the headings {' and '.join(needed)}."
        )
    columns = dict(candidates[top])
    for heading, column in candidates[top]:
        if columns[heading] != column:
            place = Place(sheet.name, top, columns[heading])
            raise InputError(f'{place} repeats the heading "{heading}".')
    filled = sheet.values.keys() | sheet.formulas.keys()
    return [
        {heading: Place(sheet.name, row, column) for heading, column in columns.items()}
        for row in sorted({row for row, _ in filled if row > top})
        if any((row, columns[heading]) in filled for heading in needed)
    ]
