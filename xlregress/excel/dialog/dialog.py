"""An analysis's dialog: its entries, what each action does to them, and how they are shown."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from textwrap import shorten
from typing import Any

from xlregress.data.cells import Range
from xlregress.data.table import Table
from xlregress.declare.analysis import SUMMARY, Analysis
from xlregress.declare.fields import Field
from xlregress.errors import InputError
from xlregress.excel.dialog.column_editors import SEARCH, ColumnEditor
from xlregress.excel.dialog.controls import RESET, Control, description
from xlregress.excel.dialog.editor import Editor, Shared
from xlregress.excel.dialog.editors import editor_for
from xlregress.excel.dialog.layout import PAGE, Layout, lay_out
from xlregress.excel.dialog.made_terms import moved_term, stored_term
from xlregress.excel.dialog.references import Found, Reference, reference_in
from xlregress.excel.dialog.term_builder import BUILD, TERMS_PAGE, TermBuilder
from xlregress.excel.dialog.widgets import Widget

_OPTIONS = "Options"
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
        targets = [editor for editor in self.column_editors if editor.takes_terms]
        self._builder = TermBuilder(self._shared, targets) if targets else None
        self._page = ""
        self._focus = ""
        self._shown: Sequence[Control] = ()
        self._recalled: list[str] = []
        self._clear(analysis.fields)

    @property
    def table(self) -> Table | None:
        return self._shared.table

    @property
    def column_editors(self) -> list[ColumnEditor[Any]]:
        return [editor for editor in self.editors.values() if isinstance(editor, ColumnEditor)]

    @property
    def is_summarized(self) -> bool:
        return self.analysis.is_summarized(self._shared.entries)

    def start_from(self, source: Range, table: Table) -> None:
        """`table` is the source as it reads by default. Options stay, but summary figures go."""
        chosen = {editor.field.name: editor.entry for editor in self.column_editors if editor.names}
        before = {column.name for column in self.table.columns} if self.table else None
        has_all = before is not None and before <= {column.name for column in table.columns}
        self.source, self._shared.table = source, table
        self._clear([*self.analysis.source_fields, *self.analysis.summary_fields])
        for key in [key for key in self._shared.entries if key.startswith(f"{SEARCH}:")]:
            del self._shared.entries[key]
        self._list_terms(list(self._shared.terms) if table.has_header else [])
        if (chosen or has_all) and self.has_columns(chosen):
            self.enter(chosen)
        else:
            self._clear([item.field for item in self.editors.values() if item.follows_columns])
            if self.analysis.input_kind:
                self.enter(self.analysis.input_kind.suggest(table))

    def has_columns(self, options: Mapping[str, object]) -> bool:
        """Whether choices made on other data apply. Mere letters, or a Ctrl-selection, say no."""
        if self.table is None or not self.table.has_header or len(self.source) > 1:
            return False
        return all(
            editor.can_take(name)
            for editor in self.column_editors
            for name in names_in(options.get(editor.field.name))
        )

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
            self._shared.terms.clear()
            self._shared.table = None
            if self.source:
                self.start_from(self.source, self.analysis.table(self.source, {}))
        elif action.startswith(PAGE):
            self._page = action.removeprefix(PAGE)
        elif self._builder and action.startswith(BUILD):
            self._focus = self._builder.act(action)
        else:
            verb, _, name = action.partition(":")
            choosers = self._builder.choosers if self._builder else {}
            (choosers.get(name) or self.editors[name]).act(verb)

    def references(self) -> list[Reference]:
        texts = (text for editor in self._in_use() for text in editor.reference_texts())
        found = (reference_in(text, self.decimal) for text in texts)
        return list(dict.fromkeys(filter(None, found)))

    def values(self, found: Found) -> dict[str, Any]:
        """Every field's checked value, given the cells of `references`."""
        figures = self.analysis.summary_fields
        if figures and not (self.source or self.is_summarized):
            raise InputError(self._plea_for_data, field=figures[0].name)
        if self._builder and self._page == TERMS_PAGE:
            self._builder.warn_if_unused()
        answers = {}
        for editor in self._in_use():
            with _blamed_on(editor.field):
                answers[editor.field.name] = editor.answer(found)
        return self.analysis.check(answers, self.decimal)

    def describe(self, problem: InputError | None = None) -> list[list[object]]:
        if not self._shown and self.is_summarized:
            self._page = self.analysis.summary_fields[0].section
        layout = self._layout()
        focus = (problem.field or "") if problem else self._focus
        self._focus = ""
        self._page = layout.page_of(focus) or self._page
        window = layout.window(self.analysis.title, self._hints(), self._page, str(problem or ""))
        if not self._shown and not focus:
            focus = next(control.field for control in window.controls if control.field)
        self._shown = window.controls
        return description(replace(window, focus=focus))

    @property
    def _rereads(self) -> list[str]:
        return [field.name for field in self.analysis.source_fields]

    @property
    def _stand_in(self) -> str:
        """What can be typed in place of data."""
        first = self.analysis.summary_fields[0]
        return f"the {(SUMMARY if first.section == SUMMARY else first.label).lower()}"

    @property
    def _plea_for_data(self) -> str:
        return f"Fill in {self._stand_in}, or click Select data."

    def _in_use(self) -> list[Editor[Any]]:
        unused = self.analysis.input_fields if self.is_summarized else ()
        return [editor for editor in self.editors.values() if editor.field not in unused]

    def _list_terms(self, names: Sequence[str]) -> None:
        """Those that the table can still make."""
        self._shared.terms.clear()
        for name in names:
            if self.table and (term := stored_term(self.table, name)):
                self._shared.list_term(term)
        if self._builder:
            self._builder.clear()

    def _clear(self, fields: Sequence[Field]) -> None:
        for field in fields:
            editor = self.editors[field.name]
            editor.entry = editor.entry_for(field.default)

    def _reread(self) -> None:
        """The chosen columns stay chosen, under whatever names they now have."""
        before = self.table.columns if self.table else ()
        self._shared.table = table = self.analysis.table(self.source, self._shared.entries)
        now = {column.letter: column for column in table.columns}
        columns = {column: now[column.letter] for column in before if column.letter in now}
        moved = {name: moved_term(term, columns) for name, term in self._shared.terms.items()}
        renamed = {old.name: new.name for old, new in columns.items()}
        names = {name: term.name for name, term in moved.items() if term}
        self._list_terms(list(names.values()))
        renamed |= {old: new for old, new in names.items() if stored_term(table, new)}
        for editor in self.column_editors:
            editor.rename(renamed)
        if not columns and self.analysis.input_kind:  # Rows have become columns.
            suggested = self.analysis.input_kind.suggest(table)
            self.enter({key: value for key, value in suggested.items() if key not in self._rereads})

    def _layout(self) -> Layout:
        """Without a range, the summary figures stand where the columns would be chosen."""
        analysis = self.analysis
        data: list[Widget] = []
        sections: dict[str, list[Widget]] = {_OPTIONS: []}
        if self._builder and self.table:
            sections[TERMS_PAGE] = [self._builder.widget(self._page == TERMS_PAGE)]
        for name, editor in self.editors.items():
            field = editor.field
            is_data = not field.section and (
                name in self._rereads or isinstance(editor, ColumnEditor)
            )
            if analysis.summary_fields and not self.source:
                if is_data or field in (*analysis.input_fields, *analysis.source_fields):
                    continue
                is_data = field in analysis.summary_fields
            widget = editor.widget()
            if widget.stretch and any(other.stretch for other in data):
                is_data = False  # Two lists in a column would both be cramped.
            if self.source and (field,) == analysis.summary_fields[-1:]:
                widget = widget.with_hint("Figures typed here are used in place of the range.", 2)
            page = data if is_data else sections.setdefault(field.section or _OPTIONS, [])
            page.append(widget)
        return lay_out(data, sections, has_range=bool(self.source))

    def _hints(self) -> list[str]:
        hints = [self.analysis.summary]
        if self.analysis.summary_fields and not self.source:
            hints.append(f"No data are selected. {self._plea_for_data}")
        elif self.is_summarized:
            hints.append(f"This uses {self._stand_in}, not the range, until you clear them.")
        elif self.table:
            where = shorten(self.table.source, _HINT_LENGTH // 2, placeholder=" ...")
            count = f"{self.table.row_count:,} {self.table.line}s"
            hints.append(f"Range: {where}, with {count} of data.")
            if self.table.header_in_doubt:
                hints[-1] += " Please check whether its first row holds labels."
        # The line stays while the dialog is open, so that no control moves under the mouse.
        if labels := [self.editors[name].field.label for name in self._recalled]:
            hint = f"Filled in from last time: {', '.join(labels)}."
            hints.append(shorten(hint, _HINT_LENGTH, placeholder=" and more."))
        return hints


def names_in(stored: object) -> list[str]:
    """The columns or terms of a field's stored value."""
    return list(map(str, stored if isinstance(stored, list | tuple) else filter(None, [stored])))


@contextmanager
def _blamed_on(field: Field) -> Iterator[None]:
    try:
        yield
    except InputError as problem:
        raise InputError(f"{field.label}: {problem}", field=field.name) from None
