"""An analysis's dialog: its entries, what each action does to them, and how they are shown."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from textwrap import shorten
from typing import Any

from xlregress.data.cells import Range
from xlregress.data.table import Table
from xlregress.declare.analysis import Analysis
from xlregress.declare.fields import Field
from xlregress.errors import InputError
from xlregress.excel.dialog.column_editors import SEARCH, ColumnEditor
from xlregress.excel.dialog.controls import RESET, Control, description
from xlregress.excel.dialog.editor import Shared
from xlregress.excel.dialog.editors import editor_for
from xlregress.excel.dialog.layout import PAGE, Layout, lay_out
from xlregress.excel.dialog.references import Found, Reference, reference_in
from xlregress.excel.dialog.widgets import Widget

_REREAD = "reread"
_HINT_LENGTH = 170


class Dialog:
    """It holds what the user entered, unchecked, for the fields of every page."""

    def __init__(self, analysis: Analysis, decimal: str) -> None:
        self.analysis = analysis
        self.decimal = decimal
        self.source: Range = ()
        self._shared = Shared(decimal)
        self.editors = self._shared.editors = {
            field.name: editor_for(
                field, self._shared, _REREAD if field in analysis.source_fields else ""
            )
            for field in analysis.fields
        }
        self._page = ""
        self._shown: Sequence[Control] = ()
        self._recalled: list[str] = []
        self._clear(analysis.fields)

    @property
    def table(self) -> Table | None:
        return self._shared.table

    @property
    def column_editors(self) -> list[ColumnEditor[Any]]:
        return [editor for editor in self.editors.values() if isinstance(editor, ColumnEditor)]

    def start_from(self, source: Range, table: Table) -> None:
        """`table` is the source as it reads by default. Options stay as they are."""
        chosen = {name for editor in self.column_editors for name in editor.names}
        self.source, self._shared.table = source, table
        self._clear(self.analysis.source_fields)
        for key in [key for key in self._shared.entries if key.startswith(f"{SEARCH}:")]:
            del self._shared.entries[key]
        if not (chosen and self.has_columns(chosen)):
            self._clear([item.field for item in self.editors.values() if item.follows_columns])
            if self.analysis.input_kind:
                self.enter(self.analysis.input_kind.suggest(table))

    def has_columns(self, names: set[str]) -> bool:
        """Whether choices made on other data apply. Mere letters, or a Ctrl-selection, say no."""
        if self.table is None or not self.table.has_header or len(self.source) > 1:
            return False
        return names <= {column.name for column in self.table.columns}

    def enter(self, values: Mapping[str, object]) -> list[InputError]:
        """Fills in fields from stored values. One that does not fit is cleared, with a problem."""
        problems = []
        for field in sorted(self.analysis.fields, key=lambda item: item.name not in self._rereads):
            if field.name not in values:
                continue
            editor = self.editors[field.name]
            try:
                value, before = field.value(values[field.name]), editor.entry
                with _blamed_on(field):
                    editor.entry = editor.entry_for(value)
                if field.name in self._rereads and editor.entry != before:
                    self._reread()
            except InputError as problem:
                self._clear([field])
                problems.append(problem)
        return problems

    def recall(self, values: Mapping[str, object]) -> None:
        """As `enter`, and the dialog says which entries that changed."""
        before = dict(self._shared.entries)
        self.enter(values)
        now = self._shared.entries
        self._recalled = [name for name in self.editors if now[name] != before[name]]

    def take(self, values: Sequence[object]) -> None:
        """`values` has one for each control of the last description."""
        for control, value in zip(self._shown, values, strict=True):
            if control.field:
                self._shared.entries[control.field] = control.read(value)

    def act(self, action: str) -> None:
        if action == _REREAD:
            self._reread()
        elif action == RESET:
            self._clear(self.analysis.fields)
            self._recalled = []
            if self.source:
                self.start_from(self.source, self.analysis.table(self.source, {}))
        elif action.startswith(PAGE):
            self._page = action.removeprefix(PAGE)
        else:
            verb, _, name = action.partition(":")
            self.editors[name].act(verb)

    def references(self) -> list[Reference]:
        texts = (text for editor in self.editors.values() for text in editor.reference_texts())
        found = (reference_in(text, self.decimal) for text in texts)
        return list(dict.fromkeys(filter(None, found)))

    def values(self, found: Found) -> dict[str, Any]:
        """Every field's checked value, given the cells of `references`."""
        answers = {}
        for name, editor in self.editors.items():
            with _blamed_on(editor.field):
                answers[name] = editor.answer(found)
        return self.analysis.check(answers, self.decimal)

    def describe(self, problem: InputError | None = None) -> list[list[object]]:
        layout = self._layout()
        focus = (problem.field or "") if problem else ""
        self._page = layout.page_of(focus) or self._page
        window = layout.window(self.analysis.title, self._hints(), self._page, str(problem or ""))
        if not self._shown and not focus:
            focus = next(control.field for control in window.controls if control.field)
        self._shown = window.controls
        return description(replace(window, focus=focus))

    @property
    def _rereads(self) -> list[str]:
        return [field.name for field in self.analysis.source_fields]

    def _clear(self, fields: Sequence[Field]) -> None:
        for field in fields:
            editor = self.editors[field.name]
            editor.entry = editor.entry_for(field.default)

    def _reread(self) -> None:
        """The chosen columns stay chosen, under whatever names they now have."""
        before = self.table.columns if self.table else ()
        self._shared.table = table = self.analysis.table(self.source, self._shared.entries)
        now = {column.letter: column.name for column in table.columns}
        renamed = {column.name: now[column.letter] for column in before if column.letter in now}
        for editor in self.column_editors:
            editor.rename(renamed)

    def _layout(self) -> Layout:
        data: list[Widget] = []
        sections: dict[str, list[Widget]] = {}
        for name, editor in self.editors.items():
            section = editor.field.section
            if not section and (name in self._rereads or isinstance(editor, ColumnEditor)):
                data.append(editor.widget())
            else:
                sections.setdefault(section or "Options", []).append(editor.widget())
        return lay_out(data, sections)

    def _hints(self) -> list[str]:
        hints = [self.analysis.summary]
        if self.table:
            where = shorten(self.table.source, _HINT_LENGTH // 2, placeholder=" ...")
            hints.append(f"Range: {where}, with {self.table.row_count:,} rows of data.")
            if self.table.header_in_doubt:
                hints[-1] += " Please check whether its first row holds labels."
        # The line stays while the dialog is open, so that no control moves under the mouse.
        if labels := [self.editors[name].field.label for name in self._recalled]:
            hint = f"Filled in from last time: {', '.join(labels)}."
            hints.append(shorten(hint, _HINT_LENGTH, placeholder=" and more."))
        return hints


@contextmanager
def _blamed_on(field: Field) -> Iterator[None]:
    try:
        yield
    except InputError as problem:
        raise InputError(f"{field.label}: {problem}", field=field.name) from None
