"""The mark by which a sheet is known as a report, and the recipe that goes with it.

Row 1 of every report is hidden. A1 holds `MARKER`. The recipe, as ASCII JSON, runs from B1 to the
right in pieces that each fit a cell: join them, up to the first empty cell.
"""

import json
from collections.abc import Mapping

MARKER = "xlregress report"
# Counted from 1, as VBA's Cells(row, column) does.
STAMP_ROW = 1
FIRST_PIECE_COLUMN = 2
PIECE_LENGTH = 32_000


def stamp_cells(recipe: Mapping[str, object]) -> list[str]:
    """The hidden row's cells, from column A."""
    text = json.dumps(dict(recipe), separators=(",", ":"), allow_nan=False)
    return [MARKER, *(text[at : at + PIECE_LENGTH] for at in range(0, len(text), PIECE_LENGTH))]
