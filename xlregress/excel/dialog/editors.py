"""The editor for each kind of field. A new kind needs a class, and a line in `_EDITORS`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from xlregress.data.terms import Category, Term
from xlregress.declare.fields import (
    Cases,
    Choice,
    Field,
    Flag,
    Lines,
    Location,
    ManyColumns,
    Number,
    OneColumn,
)
from xlregress.declare.source import Header
from xlregress.excel.dialog.column_editors import ManyColumnsEditor, OneColumnEditor
from xlregress.excel.dialog.controls import Pool
from xlregress.excel.dialog.editor import Editor, Shared
from xlregress.excel.dialog.location_editor import LocationEditor
from xlregress.excel.dialog.references import Found, cases_at, is_level, number_at
from xlregress.excel.dialog.widgets import (
    BESIDE,
    CHARACTER,
    WIDE,
    WIDTH,
    Widget,
    box_for,
    drop_down,
    label_above,
    label_beside,
    text_height,
)

# Choices are words for the command line, and these would look wrong with just a capital.
_SPELLINGS = {
    "bic": "BIC",
    "cp": "Mallows' Cp",
    "adj_r2": "Adjusted R²",
    "pred_r2": "Predicted R²",
    "two-sided": "Two-sided",
    "chi-square": "Chi-square",
}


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
        words = {word: _caption(word) for word in self.field.among}
        roomy = max(map(len, words.values())) * CHARACTER > BESIDE - 22
        box = drop_down(box_for(self.field, self.action), words, self.entry)
        return (label_above if roomy else label_beside)(self.field, box)

    def _header_box(self, has_header: bool) -> Widget:
        """A check box that shows how the row was read. The choice stays "auto" until it is used."""
        [box] = _check_box(self.field, has_header, self.action).controls
        choices = {True: Header.YES, False: Header.NO, has_header: self.entry}
        return Widget(self.field, [replace(box, read=lambda ticked: choices[bool(ticked)])])


class _LinesEditor(Editor[Lines]):
    """Rows to leave out have short names. Other lines, such as models, need room."""

    follows_columns = follows_rows = True

    def widget(self) -> Widget:
        wide = self.field.name != "leave_out"
        tip = f"{self.field.help} Enter starts a new line."
        box = replace(box_for(self.field), pool=Pool.LINES, height=32, value=self.entry, tip=tip)
        if not wide:
            return label_above(self.field, box)
        widget = label_above(self.field, replace(box, width=WIDE, height=96))
        return replace(widget, wide=True).with_hint(self.field.help, lines=2)


class _CasesEditor(Editor[Cases]):
    """Its values are for the columns behind the dialog's first list."""

    follows_columns = True

    def entry_for(self, value: Any) -> object:
        cases = value if isinstance(value, tuple) else ()
        return super().entry_for([map(_quoted_if_need_be, case) for case in cases])

    def widget(self) -> Widget:
        tip = (
            f"{self.field.help} Type a case on each line, or a range such as E2:F5. "
            "Put quotes around a name that has a comma."
        )
        box = replace(box_for(self.field), pool=Pool.LINES, height=32, value=self.entry, tip=tip)
        order = ("; " if self.shared.decimal == "," else ", ").join(self._inputs())
        return label_above(self.field, box).with_hint(
            f"On each line: {order or 'a value for each predictor'}", lines=2
        )

    def reference_texts(self) -> Sequence[str]:
        categories = self._categories()
        lines = Cases.split(self.entry, self.shared.decimal)
        return [
            part
            for line in lines
            for at, part in enumerate(line)
            if not is_level(part, categories.get(at))
        ]

    def answer(self, found: Found) -> object:
        decimal, names, categories = self.shared.decimal, list(self._inputs()), self._categories()
        lines = Cases.split(self.entry, decimal)
        return [
            case for line in lines for case in cases_at(line, names, categories, decimal, found)
        ]

    def _inputs(self) -> dict[str, Term]:
        """A case gives Income, not ln(Income), and gives it once however many terms use it."""
        lists = (
            item for item in self.shared.editors.values() if isinstance(item, ManyColumnsEditor)
        )
        terms = next((editor.terms for editor in lists), [])
        inputs = (part for term in terms for part in term.inputs())
        return {
            part.column.name if isinstance(part, Category) else part.name: part for part in inputs
        }

    def _categories(self) -> dict[int, Category]:
        """By their place in a case."""
        places = enumerate(self._inputs().values())
        return {at: term for at, term in places if isinstance(term, Category)}


def _quoted_if_need_be(part: float | str) -> float | str:
    if isinstance(part, str) and (not part or set(part) & set(',;"')):
        return '"{}"'.format(part.replace('"', '""'))
    return part


def _caption(word: str) -> str:
    return _SPELLINGS.get(word) or word[:1].upper() + word[1:].replace("_", " ").replace("-", " ")


def _check_box(field: Field, ticked: bool, action: str) -> Widget:
    height = text_height(field.label, WIDTH - 18) + 3
    box = replace(box_for(field, action), pool=Pool.CHECK, height=height)
    return Widget(field, [replace(box, caption=field.label, value=ticked)])


_EDITORS: dict[type, type[Editor[Any]]] = {
    Field: Editor,
    Number: _NumberEditor,
    Flag: _FlagEditor,
    Choice: _ChoiceEditor,
    Lines: _LinesEditor,
    Location: LocationEditor,
    Cases: _CasesEditor,
    OneColumn: OneColumnEditor,
    ManyColumns: ManyColumnsEditor,
}


def editor_for(field: Field, shared: Shared, action: str = "") -> Editor[Any]:
    kind = next(kind for kind in type(field).__mro__ if kind in _EDITORS)
    return _EDITORS[kind](field, shared, action)
