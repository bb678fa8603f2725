"""Cells as they arrive, with their place on the sheet."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

# None is a blank. An error is an ExcelError, which is a str, or the int that COM makes of it.
Cell: TypeAlias = float | int | bool | str | datetime.date | datetime.time | None


@dataclass(frozen=True, eq=False)
class Area:
    """One rectangle of cells, never changed once made.

    `top` and `left` count from 1, as do the sheet's `date_columns` and `hidden_rows`.
    Values that are on no sheet, such as an array constant, have `on_sheet` false.
    """

    rows: Sequence[Sequence[Cell]]
    sheet: str = ""
    top: int = 1
    left: int = 1
    date_columns: frozenset[int] = frozenset()
    hidden_rows: frozenset[int] = frozenset()
    on_sheet: bool = True


# A selection or a function's argument: usually one area, several for a union.
Range: TypeAlias = tuple[Area, ...]
