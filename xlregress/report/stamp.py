"""The mark by which a sheet is known as a report, and the recipe that goes with it.

Row 1 of every report is hidden. A1 holds `MARKER`. The recipe, as ASCII JSON, runs from B1 to the
right in pieces that each fit a cell: join them, up to the first empty cell.
"""

import json
from collections.abc import Mapping
from itertools import takewhile
from pathlib import Path

MARKER = "xlregress report"
MARKER_CELL = "A1"
# Counted from 1, as VBA's Cells(row, column) does.
STAMP_ROW = 1
FIRST_PIECE_COLUMN = 2
PIECE_LENGTH = 32_000


def stamp_cells(recipe: Mapping[str, object]) -> list[str]:
    """The hidden row's cells, from column A."""
    text = json.dumps(dict(recipe), separators=(",", ":"), allow_nan=False)
    return [MARKER, *(text[at : at + PIECE_LENGTH] for at in range(0, len(text), PIECE_LENGTH))]


def read_recipe_text(path: str | Path) -> str | None:
    """The recipe of a workbook's first report. None if the file holds no report."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_path(str(path)) as book:
            for name in book.sheet_names:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                for marker, *pieces in sheet.to_python(skip_empty_area=False, nrows=STAMP_ROW):
                    if marker == MARKER:
                        return "".join(map(str, takewhile(bool, pieces)))
    except (CalamineError, OSError):
        return None
    return None
