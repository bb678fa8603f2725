"""The columns that all of a sheet's blocks share, and which of them each block's cells take.

Numbers widen their column. Text takes several columns instead where it can, so that one table's
long words do not spread out the numbers of every other.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from xlregress.report.blocks import Figure, Summary
from xlregress.report.display import ShownColumn, show_figure
from xlregress.report.sheet.looks import BODY, HEADING, Look
from xlregress.report.sheet.measure import cell_width
from xlregress.report.tables import ShownTable
from xlregress.report.wording import printable

PAGE_COLUMNS = 11  # a table with more is split, unless it has a row per observation
_NARROWEST_PAGE = 720
_FIRST_COLUMN = 104
_COLUMN = 78
_WIDEST_LABELS = 220
_WIDEST_COLUMN = 180
_WIDEST_HEADING = 130
_HEADING_LINES = 3
_ROOM_FOR_SENTENCES = 340
_NUMBER_GAP = 8


class StackPlace(NamedTuple):
    """The columns of a stack's labels, of its values, and of text too long for those."""

    label: range
    value: range
    long_text: range


def column_look(table: ShownTable, at: int) -> Look:
    if not at:
        return BODY
    return BODY._replace(indent=1) if table.columns[at].is_text else BODY._replace(align="right")


def label_look(stack: int) -> Look:
    return BODY._replace(indent=3 if stack else 0)


LONG_TEXT = BODY._replace(indent=1)


def _widest(texts: Iterable[str], look: Look) -> int:
    return max((cell_width(text, look) for text in texts), default=0)


def _needed(table: ShownTable, column: ShownColumn, look: Look) -> int:
    """The width for a column's cells on one line, and for its heading on a few."""
    heading = HEADING._replace(indent=look.indent)
    heading_width = max(
        _widest(column.heading.split(), heading),
        math.ceil(cell_width(column.heading, heading) / _HEADING_LINES * 1.2),
    )
    cells = _widest(column.longest_texts(table.rows), look) + _NUMBER_GAP
    return max(cells, min(heading_width, _WIDEST_HEADING))


def _labels_width(stack: Sequence[Figure], at: int) -> int:
    return _widest((printable(figure.label) for figure in stack), label_look(at))


class Grid:
    """Place every table and summary first. Only then are the widths final."""

    def __init__(self) -> None:
        self.widths = [_FIRST_COLUMN]

    def width(self, columns: range) -> int:
        return sum(self.widths[columns.start : columns.stop])

    @property
    def page(self) -> range:
        """The columns that titles, sentences and charts run across."""
        return range(min(len(self.widths), PAGE_COLUMNS + 1))

    def fill_page(self) -> None:
        self._spanned(0, _NARROWEST_PAGE)

    def place_table(self, table: ShownTable) -> list[range]:
        places: list[range] = []
        for at, column in enumerate(table.columns):
            needed = _needed(table, column, column_look(table, at))
            start = places[-1].stop if places else 0
            if not at:
                places.append(self._widened(0, min(needed, _WIDEST_LABELS)))
            elif table.per_row or not column.is_text:
                # Merged cells would stop users from sorting the observations.
                places.append(self._widened(start, min(needed, _WIDEST_COLUMN)))
            elif column is table.columns[-1]:
                places.append(self._to_page_end(start, needed))
            else:
                places.append(self._spanned(start, min(needed, _WIDEST_LABELS)))
        return places

    def place_summary(self, summary: Summary) -> list[StackPlace]:
        places: list[StackPlace] = []
        for at, stack in enumerate(summary.stacks):
            labels = _labels_width(stack, at)
            if not at and labels <= _WIDEST_LABELS:
                label = self._widened(0, labels)
            else:
                start = places[-1].long_text.stop if places else 0
                label = self._spanned(start, min(labels, _ROOM_FOR_SENTENCES))
            cells = [show_figure(figure) for figure in stack]
            numbers = _widest((cell.text for cell in cells if cell.style), BODY)
            words = _widest((cell.text for cell in cells if not cell.style), LONG_TEXT)
            value = self._widened(label.stop, numbers + _NUMBER_GAP)
            if at == len(summary.stacks) - 1:
                long_text = self._to_page_end(value.start, words)
            else:
                long_text = self._spanned(value.start, min(words, _WIDEST_COLUMN))
            places.append(StackPlace(label, value, long_text))
        return places

    def _widened(self, column: int, width: int) -> range:
        self.widths += [_COLUMN] * (column + 1 - len(self.widths))
        self.widths[column] = max(self.widths[column], width)
        return range(column, column + 1)

    def _spanned(self, start: int, width: int) -> range:
        """As many columns as it takes to make up the width, adding columns if need be."""
        columns = self._widened(start, 0)
        while self.width(columns) < width:
            columns = range(start, self._widened(columns.stop, 0).stop)
        return columns

    def _to_page_end(self, start: int, width: int) -> range:
        """Room for text that wraps at the page's edge, which moves out if it is too near."""
        self.fill_page()
        rest = self.width(range(start, self.page.stop))
        return self._spanned(start, min(width, max(rest, _ROOM_FOR_SENTENCES)))
