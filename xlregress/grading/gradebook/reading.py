"""Reads back the marks and comments that the instructor typed in a gradebook."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from xlregress.data.addresses import cell_name
from xlregress.data.cells import UNCALCULATED, Area
from xlregress.data.files.workbook import Workbook
from xlregress.data.numerals import read_numeral
from xlregress.data.tokens import folded
from xlregress.errors import InputError
from xlregress.grading.gradebook import record as names
from xlregress.grading.gradebook.record import Record
from xlregress.grading.results.graded import (
    DECIMALS,
    TOTAL,
    Entry,
    Notice,
    added,
    first_mark,
    shown_text,
)
from xlregress.report.wording import printable


class _Row(NamedTuple):
    area: Area
    at: int
    columns: dict[str, int]

    def address(self, heading: str) -> str:
        return cell_name(self.area, self.at, self.columns[heading], "")

    def text(self, heading: str) -> str:
        cell = self.area.rows[self.at][self.columns[heading]]
        return "" if cell == UNCALCULATED else shown_text(cell)

    def mark(self, heading: str) -> float | None:
        if (text := self.text(heading)) in ("", names.UNMARKED):
            return None
        mark = first_mark(*read_numeral(text))
        if mark is None or "%" in text:
            raise InputError(f'{self.address(heading)} holds "{text}", which is not a mark.')
        return round(mark, DECIMALS)


def read_gradebook(path: Path) -> tuple[Record, list[Notice]]:
    """The record, brought up to date with the sheets, and notices of rows that are no one's."""
    with Workbook(path) as book:
        for name in (names.RECORD_SHEET, names.MARKS_SHEET, names.HAND_SHEET):
            if name not in book.names:
                raise InputError(f'It has no sheet "{name}".')
        edits = _Edits(_record(book.read(names.RECORD_SHEET)))
        edits.read_by_hand(book.read(names.HAND_SHEET))
        edits.read_marks(book.read(names.MARKS_SHEET))
    return replace(edits.record, entries=edits.entries), edits.notices


def _record(area: Area) -> Record:
    try:
        (marker, version, *_), *rows = area.rows
        if marker == names.MARKER and version == names.FORMAT:
            return Record.from_pieces([str(row[0]) for row in rows if row[0]])
    except (ValueError, TypeError, KeyError, zlib.error):
        marker = None
    if marker == names.MARKER:
        raise InputError(f"It has format {shown_text(version)}, which needs a newer xlregress.")
    raise InputError(f'Its hidden sheet "{names.RECORD_SHEET}" has been changed.')


def _plain(text: str) -> str:
    return " ".join(printable(text).split())


def _heading(text: str) -> str:
    return folded(printable(text))


def _rows(area: Area, headings: Sequence[str]) -> Iterator[_Row]:
    """The rows under the headings, wherever those now are."""
    for top, cells in enumerate(area.rows):
        found = [_heading(shown_text(cell)) for cell in cells]
        if _heading(names.ID) in found:
            if lost := [_plain(h) for h in headings if _heading(h) not in found]:
                raise InputError(f'Sheet {area.sheet} has lost its heading "{lost[0]}".')
            columns = {h: found.index(_heading(h)) for h in (names.ID, *headings)}
            return (_Row(area, at, columns) for at in range(top + 1, area.height))
    raise InputError(f'Sheet {area.sheet} has lost its heading "{names.ID}".')


class _Edits:
    """A row that was deleted leaves its entry as the record has it."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.entries = {owner: dict(entries) for owner, entries in record.entries.items()}
        self.notices: list[Notice] = []
        self._owners = {_plain(owner): owner for owner in record.earned}
        self._seen: dict[tuple[str, str], str] = {}

    def read_by_hand(self, area: Area) -> None:
        questions = {_plain(question): question for question in self.record.headings}
        for row in _rows(area, [names.QUESTION, names.YOUR_MARK, names.COMMENT]):
            owner = self._owners.get(_plain(row.text(names.ID)))
            question = questions.get(_plain(row.text(names.QUESTION)))
            if owner is None or question is None:
                self._pass_over(row, [names.YOUR_MARK, names.COMMENT])
            else:
                self._claim(row, owner, question)
                self._enter(owner, question, row.mark(names.YOUR_MARK), row.text(names.COMMENT))

    def read_marks(self, area: Area) -> None:
        headings = [names.SUM, names.YOUR_TOTAL, names.COMMENT, *self.record.headings.values()]
        for row in _rows(area, headings):
            if (owner := self._owners.get(_plain(row.text(names.ID)))) is None:
                self._pass_over(row, headings)
                continue
            self._claim(row, owner, TOTAL)
            written, shown = self.record.earned[owner], []
            for question, heading in self.record.headings.items():
                entry = self.entries[owner].get(question, Entry())
                live = first_mark(entry.mark, self.record.computed[owner][question])
                shown.append(mark := row.mark(heading))
                # A cell that was not typed over shows its formula's result, new or old.
                if mark not in (None, live, written[question]):
                    self._enter(owner, question, mark, entry.comment)
            total, own = row.mark(names.SUM), row.mark(names.YOUR_TOTAL)
            if total not in (None, first_mark(own, added(shown)), written[TOTAL]):
                own = total
            self._enter(owner, TOTAL, own, row.text(names.COMMENT))

    def _enter(self, owner: str, question: str, mark: float | None, comment: str) -> None:
        entries, recorded = self.entries[owner], self.record.entries[owner].get(question)
        if mark is None and not comment:
            entries.pop(question, None)
        elif recorded is None or (recorded.mark, recorded.comment) != (mark, comment):
            answer = self.record.fingerprints[owner].get(question, "")
            entries[question] = Entry(mark, comment, answer)

    def _claim(self, row: _Row, owner: str, question: str) -> None:
        address = row.address(names.ID)
        if (first := self._seen.setdefault((owner, question), address)) != address:
            raise InputError(f"{first} and {address} are two rows for the same mark.")

    def _pass_over(self, row: _Row, headings: Sequence[str]) -> None:
        if any(row.text(heading) for heading in headings):
            details = (
                f"The row of {row.address(names.ID)} in the last gradebook names no student's "
                "answer, so it was not carried over. The copy of that gradebook still has it."
            )
            self.notices.append(Notice("", "Row not carried over", details))
