"""The editor for each kind of field. A new kind needs a class, and a line in `_EDITORS`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from xlregress.data.scalars import read_number
from xlregress.data.tokens import Sort, read_cell
from xlregress.declare.fields import Cases, Choice, Field, Flag, ManyColumns, Number, OneColumn
from xlregress.declare.source import Header
from xlregress.excel.dialog.column_editors import ManyColumnsEditor, OneColumnEditor
from xlregress.excel.dialog.controls import Pool
from xlregress.excel.dialog.editor import Editor, Shared
from xlregress.excel.dialog.references import Found, cases_at, number_at
from xlregress.excel.dialog.widgets import (
    BESIDE,
    CHARACTER,
    WIDTH,
    Widget,
    box_for,
    drop_down,
    label_above,
    label_beside,
    text_height,
)


class _NumberEditor(Editor[Number]):
    def widget(self) -> Widget:
        tip = f"{self.field.help} Type a number, or a cell such as B2."
        return label_beside(self.field, replace(box_for(self.field), value=self.entry, tip=tip))

    def reference_texts(self) -> Sequence[str]:
        return [self.entry]

    def answer(self, found: Found) -> object:
        return number_at(self.entry, self.shared.decimal, found)


class _FlagEditor(Editor[Flag]):
    def entry_for(self, value: Any) -> object:
        return value is True

    def widget(self) -> Widget:
        return _check_box(self.field, self.entry, self.action)


class _ChoiceEditor(Editor[Choice]):
    def entry_for(self, value: Any) -> object:
        return value if isinstance(value, str) else next(iter(self.field.among))

    def widget(self) -> Widget:
        if self.field.among is Header and self.shared.table:
            return self._header_box(self.shared.table.has_header)
        words = {word: word[:1].upper() + word[1:].replace("_", " ") for word in self.field.among}
        roomy = max(map(len, words.values())) * CHARACTER > BESIDE - 22
        box = drop_down(box_for(self.field, self.action), words, self.entry)
        return (label_above if roomy else label_beside)(self.field, box)

    def _header_box(self, has_header: bool) -> Widget:
        """A check box that shows how the row was read. The choice stays "auto" until it is used."""
        [box] = _check_box(self.field, has_header, self.action).controls
        choices = {True: Header.YES, False: Header.NO, has_header: self.entry}
        return Widget(self.field, [replace(box, read=lambda ticked: choices[bool(ticked)])])


class _CasesEditor(Editor[Cases]):
    """Its values are for the dialog's first list of columns."""

    follows_columns = True

    def widget(self) -> Widget:
        tip = f"{self.field.help} Type a case on each line, or a range such as E2:F5."
        box = replace(box_for(self.field), pool=Pool.LINES, height=44, value=self.entry, tip=tip)
        return label_above(self.field, box)

    def reference_texts(self) -> Sequence[str]:
        return [part for line in Cases.split(self.entry, self.shared.decimal) for part in line]

    def answer(self, found: Found) -> object:
        decimal, entries = self.shared.decimal, self.shared.entries.values()
        predictors = next((entry for entry in entries if isinstance(entry, tuple)), ())
        lines = Cases.split(self.entry, decimal)
        cases = (case for line in lines for case in cases_at(line, predictors, decimal, found))
        return [list(map(self._on_the_datas_calendar, case)) for case in cases]

    def _on_the_datas_calendar(self, part: float | str) -> float | str:
        """A typed date counts its days from 1900, and the workbook's may count from 1904."""
        table = self.shared.table
        if table and isinstance(part, str) and read_cell(part)[0] is Sort.DATE:
            return read_number(part, self.shared.decimal) - table.columns[0].strip.area.date_shift
        return part


def _check_box(field: Field, ticked: bool, action: str) -> Widget:
    height = text_height(field.label, WIDTH - 18) + 3
    box = replace(box_for(field, action), pool=Pool.CHECK, height=height)
    return Widget(field, [replace(box, caption=field.label, value=ticked)])


_EDITORS: dict[type, type[Editor[Any]]] = {
    Field: Editor,
    Number: _NumberEditor,
    Flag: _FlagEditor,
    Choice: _ChoiceEditor,
    Cases: _CasesEditor,
    OneColumn: OneColumnEditor,
    ManyColumns: ManyColumnsEditor,
}


def editor_for(field: Field, shared: Shared, action: str = "") -> Editor[Any]:
    kind = next(kind for kind in type(field).__mro__ if kind in _EDITORS)
    return _EDITORS[kind](field, shared, action)
