"""An analysis's dialog: its entries, what each action does to them, and how they are shown."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from xlregress.data.cells import Range
from xlregress.data.table import Table
from xlregress.declare.analysis import Analysis
from xlregress.declare.fields import Choice, Field, Flag, ManyColumns, OneColumn
from xlregress.declare.source import Header
from xlregress.errors import InputError
from xlregress.excel.dialog.controls import Control, description
from xlregress.excel.dialog.layout import PAGE, Layout, lay_out
from xlregress.excel.dialog.widgets import Widget, starting_entry, widget

_REREAD = "reread"


class Dialog:
    """`entries` hold what the user entered, unchecked, for the fields of every page."""

    def __init__(self, analysis: Analysis, decimal: str) -> None:
        self.analysis = analysis
        self.decimal = decimal
        self.source: Range = ()
        self.entries: dict[str, object] = {}
        self._table: Table | None = None
        self._page = ""
        self._shown: Sequence[Control] = ()
        self.enter({field.name: field.default for field in analysis.fields})

    def enter(self, values: Mapping[str, object]) -> None:
        """Fills in fields from their values, such as defaults, suggestions or a recipe's."""
        for field in self.analysis.fields:
            if field.name in values:
                self.entries[field.name] = starting_entry(field, values[field.name], self.decimal)

    def start_from(self, source: Range) -> None:
        self._table = self.analysis.table(source, self.entries)
        self.source = source
        if self.analysis.input_kind:
            self.enter(self.analysis.input_kind.suggest(self._table))

    def take(self, values: Sequence[object]) -> None:
        """`values` has one for each control of the last description."""
        for control, value in zip(self._shown, values, strict=True):
            if control.field:
                self.entries[control.field] = control.read(value)

    def act(self, action: str) -> None:
        if action == _REREAD:
            self._reread()
        elif action.startswith(PAGE):
            self._page = action.removeprefix(PAGE)

    def check(self) -> None:
        self.analysis.check(self.entries, self.decimal)

    def describe(self, problem: InputError | None = None) -> list[list[object]]:
        layout = self._layout()
        focus = (problem.field or "") if problem else ""
        self._page = layout.page_of(focus) or self._page
        hints = [self.analysis.summary, *self._data_hints()]
        window = layout.window(self.analysis.title, hints, self._page, str(problem or ""))
        if not self._shown:
            focus = next(control.field for control in window.controls if control.field)
        self._shown = window.controls
        return description(replace(window, focus=focus))

    def _reread(self) -> None:
        """The chosen columns stay chosen, under whatever names they now have."""
        before = self._table.columns if self._table else ()
        self._table = self.analysis.table(self.source, self.entries)
        now = {column.letter: column.name for column in self._table.columns}
        renamed = {column.name: now[column.letter] for column in before if column.letter in now}
        for field in filter(_names_columns, self.analysis.fields):
            entry = self.entries[field.name]
            if isinstance(entry, tuple):
                self.entries[field.name] = tuple(renamed[name] for name in entry if name in renamed)
            else:
                self.entries[field.name] = renamed.get(str(entry)) if entry else None

    def _layout(self) -> Layout:
        columns = self._column_captions()
        data: list[Widget] = []
        sections: dict[str, list[Widget]] = {}
        for field in self.analysis.fields:
            rereads = field in self.analysis.source_fields
            made = widget(field, self.entries[field.name], columns, _REREAD if rereads else "")
            if self._table and isinstance(field, Choice) and field.among is Header:
                made = self._header_widget(field, self._table.has_header)
            if not field.section and (rereads or _names_columns(field)):
                data.append(made)
            else:
                sections.setdefault(field.section or "Options", []).append(made)
        return lay_out(data, sections)

    def _header_widget(self, field: Field, has_header: bool) -> Widget:
        """A check box that shows how the row was read. The choice stays "auto" until it is used."""
        flag = Flag(field.label, field.help, name=field.name)
        [box] = widget(flag, has_header, {}, _REREAD).controls
        choices = {True: Header.YES, False: Header.NO, has_header: self.entries[field.name]}
        return Widget(field, [replace(box, read=lambda ticked: choices[bool(ticked)])])

    def _column_captions(self) -> dict[str, str]:
        """The name comes first, so that typing its first letters finds a column."""
        columns = self._table.columns if self._table else ()
        return {column.name: f"{column.name} ({column.letter})" for column in columns}

    def _data_hints(self) -> list[str]:
        if self._table is None:
            return []
        hint = f"Range: {self._table.source}, with {self._table.row_count:,} rows of data."
        if self._table.header_in_doubt:
            hint += " Please check whether its first row holds labels."
        return [hint]


def _names_columns(field: Field) -> bool:
    return isinstance(field, OneColumn | ManyColumns)
