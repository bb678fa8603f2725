"""Compares a report's sheet with the same report made afresh.

Rows are paired by their content, since rows get inserted, sorted and left out.
"""

import math
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from xlregress.data.cells import Cell
from xlregress.data.tokens import cell_text
from xlregress.grading.engine.book import Place, Sheet
from xlregress.report.blocks import Value
from xlregress.report.stamp import MARKER

_NUMBER = re.compile(r"[-−]?\d[\d,]*(?:\.\d+)?")
# The quiet line under the title has the date, the version and the data's address.
_FACTS = re.compile(r"\d{4}-\d\d-\d\d.*xlregress \S+\s*$")
_MISSING = "(none)"
# Machines differ in the last digits.
_ROUNDING = 1e-7

_Entry: TypeAlias = tuple[int, Cell]


class Change(NamedTuple):
    sheet: str
    where: str
    label: str
    shown: Value
    due: Value


class _Line(NamedTuple):
    """A row's filled cells, each with its column."""

    row: int
    cells: list[_Entry]

    @property
    def content(self) -> tuple[str, ...]:
        return tuple(f"{x:.9g}" if isinstance(x, float) else cell_text(x) for _, x in self.cells)

    @property
    def label(self) -> str:
        return cell_text(self.cells[0][1]) if len(self.cells) > 1 else ""

    @property
    def shape(self) -> str:
        """What stays the same when the numbers change, or a label's capitals do."""
        return (self.label or _NUMBER.sub("#", cell_text(self.cells[0][1]))).casefold()


def changes(sheet: Sheet, fresh: Sheet) -> list[Change]:
    shown, due = _lines(sheet), _lines(fresh)
    return [change for pair in _paired(shown, due) for change in _differences(sheet.name, *pair)]


def _lines(sheet: Sheet) -> list[_Line]:
    """The last run of hidden columns holds the charts' data. A formula counts as its text."""
    end = max(sheet.hidden_columns, default=sheet.width + 1)
    while end - 1 in sheet.hidden_columns:
        end -= 1
    formulas: dict[tuple[int, int], Cell] = {at: item.text for at, item in sheet.formulas.items()}
    rows: dict[int, list[_Entry]] = defaultdict(list)
    for (row, column), value in sorted((sheet.values | formulas).items()):
        if column < end:
            rows[row].append((column, value))
    return [
        _Line(row, entries)
        for row, entries in rows.items()
        if entries[0][1] != MARKER and not _FACTS.search(cell_text(entries[0][1]))
    ]


def _paired(shown: list[_Line], due: list[_Line]) -> Iterator[tuple[_Line | None, _Line | None]]:
    """A row that is on both sheets is no change, wherever it is. The rest pair up by label."""
    waiting: dict[tuple[str, ...], deque[_Line]] = defaultdict(deque)
    for line in due:
        waiting[line.content].append(line)
    shown = [x for x in shown if not (waiting[x.content] and waiting[x.content].popleft())]
    due = sorted((line for lines in waiting.values() for line in lines), key=lambda x: x.row)
    shapes = [line.shape for line in shown], [line.shape for line in due]
    for _, start, stop, due_start, due_stop in SequenceMatcher(None, *shapes).get_opcodes():
        yield from zip_longest(shown[start:stop], due[due_start:due_stop])


def _differences(sheet: str, shown: _Line | None, due: _Line | None) -> Iterator[Change]:
    """Words may be changed, notes added and sentences deleted. Numbers may not."""
    has_figures = any(isinstance(x, float) for line in (shown, due) if line for _, x in line.cells)
    if not (shown and due) and not has_figures:
        return
    label = next(line.label for line in (shown, due) if line)
    for (column, old), (_, new) in _aligned(shown.cells if shown else [], due.cells if due else []):
        if not _agree(old, new):
            where = str(Place(sheet, shown.row, column)) if shown and column else f"Not on {sheet}"
            yield Change(sheet, where, label, _value(old), _value(new))


def _aligned(shown: list[_Entry], due: list[_Entry]) -> Iterator[tuple[_Entry, _Entry]]:
    """Cell for cell, unless one has been emptied or added."""
    if len(shown) == len(due):
        yield from zip(shown, due, strict=True)
        return
    matcher = SequenceMatcher(None, _Line(0, shown).content, _Line(0, due).content)
    for _, start, stop, due_start, due_stop in matcher.get_opcodes():
        yield from zip_longest(shown[start:stop], due[due_start:due_stop], fillvalue=(0, None))


def _agree(old: Cell, new: Cell) -> bool:
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, rel_tol=_ROUNDING)
    if isinstance(old, float) or isinstance(new, float):
        return False
    return new is None or _NUMBER.findall(cell_text(old)) == _NUMBER.findall(cell_text(new))


def _value(cell: Cell) -> Value:
    return cell if isinstance(cell, float) else cell_text(cell) or _MISSING
