"""Tables whose samples or variables run along rows, read as if they ran down columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar

import numpy as np

from xlregress.data.addresses import column_letter, range_address, row_list
from xlregress.data.cells import Area, Cell, Range
from xlregress.data.column import Column, ColumnKind
from xlregress.data.dates import MONTHS, PERIODS
from xlregress.data.layout import FoundTable, fate_of_hidden, read_table
from xlregress.data.strips import Indices, Mask, is_filled, is_value
from xlregress.data.table import Table
from xlregress.data.tokens import cell_text, folded
from xlregress.errors import InputError

OPTION = "Samples or variables in"

_FEWEST_VALUES = 3
_MOST_ROWS_IN_DOUBT = 8
_ROW_LIST = re.compile(r"\b([Rr])ow(s?) (\d+(?:(?:-|, )\d+)*)")
_TIME = re.compile(f"({'|'.join(PERIODS)}|date|time)s?|t")
_PERIOD = re.compile(rf".*\d.*|i+|iv|{'|'.join(MONTHS)}|(mon|tue|wed|thu|fri|sat|sun)([a-z]*day)?")
_NUMBERED = re.compile(r"([a-z]{3,}) ?\d{1,2}")
_REPLICATE = re.compile(r"(obs|observation|rep|replicate|reading|measurement|value)[ ._#]*\d+")


class StatedColumns(FoundTable):
    """The user has said that the data run down columns."""


class _Row(Column):
    @property
    def letter(self) -> str:
        return f"row {self.strip.area.top + self.strip.offset}"


@dataclass(frozen=True, eq=False)
class TurnedTable(FoundTable):
    """Its columns are the sheet's rows, so `row_numbers` count the sheet's columns.

    `upright` is the usual reading, if this one is only a guess.
    """

    line: ClassVar[str] = "column"
    upright: FoundTable | None

    def places(self, rows: Indices | Mask) -> str:
        return _as_columns(row_list(self.row_numbers[rows].tolist()))


def read_down_columns(source: Range, header: bool | None, visible_only: bool) -> FoundTable:
    return StatedColumns(**_fields(read_table(source, header=header, visible_only=visible_only)))


def read_either_way(source: Range, header: bool | None, visible_only: bool) -> FoundTable:
    """Down columns, unless the sheet leaves no doubt."""
    try:
        upright = read_table(source, header=header, visible_only=visible_only)
    except InputError:
        # A lone row of words is a header with no data, unless they repeat, as outcomes do.
        words = [cell for area in source if area.height == 1 for cell in area.rows[0] if cell]
        if len(set(words)) == len(words):
            raise
        return read_along_rows(source, header, visible_only)
    if not _runs_along_rows(upright):
        return upright
    first = upright.head.start if upright.head.main is None else upright.head.main
    turned = read_along_rows(source, None, visible_only, first)
    note = f'The data were read along rows. "{OPTION}" changes that.'
    return replace(turned, notes=(note, *turned.notes), upright=upright)


def read_along_rows(
    source: Range, header: bool | None, visible_only: bool, first: int = 0
) -> TurnedTable:
    """`header` is about the first column. Rows above `first`, counted from 0, are titles."""
    origins: dict[Area, tuple[Area, list[int]]] = {}
    hidden: list[int] = []
    for area in source:
        kept = [at for at in range(first, area.height) if not _is_title(area.rows[at])]
        hidden += [area.top + at for at in kept if area.top + at in area.hidden_rows]
        kept = [at for at in kept if not (visible_only and area.top + at in area.hidden_rows)]
        cells = list(zip(*(area.rows[at] for at in kept), strict=True))
        turned = Area(cells, top=area.left, decimal=area.decimal, date_shift=area.date_shift)
        origins[replace(turned, on_sheet=False)] = area, kept
    if len({area.left for area in source}) > 1:
        raise InputError(f"Select the same columns in each part of {range_address(source)}.")
    table = read_table(tuple(origins), header=header)
    columns = []
    for column in table.columns:
        area, kept = origins[column.strip.area]
        strip = replace(column.strip, area=area, offset=kept[column.strip.offset], across=True)
        row = _Row(**_fields(replace(column, strip=strip)))
        columns.append(row if row.other_names else replace(row, name=row.letter.capitalize()))
    notes = list(map(_as_columns, table.notes))
    if hidden:
        notes.append(f"{fate_of_hidden(visible_only)}: {row_list(hidden)}.")
    table = replace(table, columns=tuple(columns), source=range_address(source), notes=tuple(notes))
    return TurnedTable(**_fields(table), upright=None)


def may_run_along_rows(table: Table) -> bool:
    """Whether a few rows with names, or a few long ones, stand under no names for the columns."""
    if type(table) is not FoundTable or table.row_count > _MOST_ROWS_IN_DOUBT:
        return False
    if figures := _beside_names(table):
        headings = _headings(figures)
        numbers = [str(at + 1) for at in range(len(figures))]
        return not any(headings) or headings == numbers or all(map(_REPLICATE.fullmatch, headings))
    return not table.has_header and len(table.columns) >= 2 * max(table.row_count, _FEWEST_VALUES)


def _runs_along_rows(table: Table) -> bool:
    if table.row_count > len(table.columns):
        return False
    figures = _beside_names(table)
    if table.row_count == 1:
        headings = _headings(figures or table.columns)
        are_alike = not any(headings) or all(map(_PERIOD.fullmatch, headings))
        return are_alike and _are_figures(figures or table.columns)
    if not figures:
        return False
    headings, first = _headings(figures), table.columns[0]
    if _TIME.fullmatch(folded(first.name)) and all(map(_names_period, headings)):
        # "Month" heads the row of headings only if it does not head months.
        return not any(_PERIOD.fullmatch(folded(label)) for label in first.labels())
    is_unnamed = not any(headings) or all(map(_REPLICATE.fullmatch, headings))
    return is_unnamed and len(figures) > table.row_count


def _names_period(heading: str) -> bool:
    """As "Week 2" and "Jan 24" do, but not "Machine 2"."""
    if numbered := _NUMBERED.fullmatch(heading):
        word = numbered[1]
        return bool(word == "qtr" or _TIME.fullmatch(word) or _PERIOD.fullmatch(word))
    return _PERIOD.fullmatch(heading) is not None


def _beside_names(table: Table) -> Sequence[Column]:
    """The other columns, if they hold numbers and the first has a name for each row."""
    first, *others = table.columns
    if first.kind is not ColumnKind.TEXT or not _are_figures(others):
        return ()
    return others if len(set(first.labels()) - {""}) == table.row_count else ()


def _are_figures(columns: Sequence[Column]) -> bool:
    """Judged together, since one typo can make a short column look like text."""
    if len(columns) < _FEWEST_VALUES:
        return False
    sorts = np.array([column.strip.sorts[column.positions] for column in columns])
    return bool(is_value(sorts).sum() >= 0.75 * is_filled(sorts).sum())


def _headings(columns: Sequence[Column]) -> list[str]:
    return [folded(own.name) if own.other_names else "" for own in columns if not own.is_summary]


def _is_title(row: Sequence[Cell]) -> bool:
    """Or a footnote, or a blank row."""
    filled = [cell for cell in row if cell_text(cell)]
    return len(filled) < 2 and all(isinstance(cell, str) for cell in filled)


def _as_columns(text: str) -> str:
    """Puts "columns C, E-G" for "rows 3, 5-7"."""

    def lettered(found: re.Match[str]) -> str:
        letters = re.sub(r"\d+", lambda number: column_letter(int(number[0])), found[3])
        return f"{'C' if found[1] == 'R' else 'c'}olumn{found[2]} {letters}"

    return _ROW_LIST.sub(lettered, text)


def _fields(record: Column | Table) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}
