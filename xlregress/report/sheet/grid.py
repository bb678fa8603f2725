"""The columns that all of a sheet's blocks share, and which of them each block's cells take.

Numbers widen their column. Text takes several columns instead where it can, so that one table's
long words do not spread out the numbers of every other.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from xlregress.report.blocks import Summary
from xlregress.report.display import ShownColumn, show_figure
from xlregress.report.sheet.looks import BODY, HEADING, Look
from xlregress.report.sheet.measure import cell_width
from xlregress.report.tables import ShownTable
from xlregress.report.wording import printable

PAGE_COLUMNS = 11  # a table with more is split
_FEW_COLUMNS = 6  # a table with no more has room to spread its labels over several
_NARROWEST_PAGE, _WIDEST_PAGE = 720, 1400
_FIRST_COLUMN = 100
_COLUMN = 68
_WIDEST_COLUMN = 190
_SHORT_HEADING, _WIDEST_HEADING = 84, 130
_SHORT_VALUE = 120  # words such as "Fail to reject H₀" widen their column, as numbers do
_WIDEST_SPAN = 270
_NARROWEST_SENTENCES = 130
_WRAPPED_LINES = 3  # what a heading or a sentence may wrap to before it is given more room
_NUMBER_GAP = 6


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
    whole = cell_width(column.heading, heading)
    wrapped = max(_widest(column.heading.split(), heading), whole * 1.2 / _WRAPPED_LINES)
    heading_width = whole if whole <= _SHORT_HEADING else math.ceil(wrapped)
    cells = _widest(column.longest_texts(table.rows), look) + _NUMBER_GAP
    return max(cells, min(heading_width, _WIDEST_HEADING))


def _ends_in_text(table: ShownTable) -> bool:
    return len(table.columns) > 1 and table.columns[-1].is_text


class Grid:
    """Place every table and summary first. Only then are the widths final."""

    def __init__(self) -> None:
        self.widths = [_FIRST_COLUMN]

    def width(self, columns: range) -> int:
        return sum(self.widths[columns.start : columns.stop])

    @property
    def page(self) -> range:
        """The columns that titles, sentences and charts run across."""
        return range(sum(edge <= _WIDEST_PAGE for edge in accumulate(self.widths)))

    def fill_page(self) -> None:
        self._spanned(0, _NARROWEST_PAGE)

    def place_table(self, table: ShownTable) -> list[range]:
        places: list[range] = []
        for at, column in enumerate(table.columns):
            needed = _needed(table, column, column_look(table, at))
            start = places[-1].stop if places else 0
            roomy = at > 0 or len(table.columns) <= _FEW_COLUMNS
            if _ends_in_text(table) and column is table.columns[-1]:
                wrapped = max(_NARROWEST_SENTENCES, needed // _WRAPPED_LINES)
                places.append(self._spanned(start, min(needed, wrapped, _WIDEST_SPAN)))
            elif column.is_text and roomy and not table.per_row and needed > _WIDEST_HEADING:
                places.append(self._spanned(start, min(needed, _WIDEST_SPAN)))
            else:
                places.append(self._widened(start, min(needed, _WIDEST_COLUMN)))
        for spanner, run in table.spanners():
            share = math.ceil(cell_width(spanner, HEADING) / len(run))
            for at in run:
                self._widened(places[at].start, min(share, _SHORT_HEADING))
        return places

    def stretched(self, table: ShownTable, places: Sequence[range]) -> list[range]:
        """Once the page is final, a last column of text runs to its edge."""
        last = places[-1]
        stop = max(last.stop, self.page.stop) if _ends_in_text(table) else last.stop
        return [*places[:-1], range(last.start, stop)]

    def place_summary(self, summary: Summary) -> list[StackPlace]:
        self.fill_page()
        places: list[StackPlace] = []
        for at, stack in enumerate(summary.stacks):
            labels = _widest((printable(figure.label) for figure in stack), label_look(at))
            start = places[-1].long_text.stop if places else 0
            if not at and labels <= _WIDEST_HEADING:
                self._widened(0, labels)
            label = self._spanned(start, min(labels, _WIDEST_SPAN))
            cells = [show_figure(figure) for figure in stack]
            numbers = _widest((cell.text for cell in cells if cell.style), BODY)
            texts = [cell.text for cell in cells if not cell.style]
            short = [text for text in texts if cell_width(text, BODY) <= _SHORT_VALUE]
            words = _widest((text for text in texts if text not in short), LONG_TEXT)
            value = self._widened(label.stop, max(numbers + _NUMBER_GAP, _widest(short, BODY)))
            is_last = at == len(summary.stacks) - 1
            rest = self.width(range(value.start, self.page.stop)) if is_last else 0
            long_text = self._spanned(value.start, min(words, max(rest, _WIDEST_COLUMN)))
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
