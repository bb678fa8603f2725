"""The page that makes logs, powers, interactions and other terms, and puts them in the model."""

from collections.abc import Iterator
from dataclasses import replace
from textwrap import shorten
from typing import Any

import numpy as np

from xlregress.data.strips import Mask
from xlregress.data.table import Table
from xlregress.data.term_syntax import read_term
from xlregress.data.terms import Category, Plain, Term, Where
from xlregress.declare.fields import Number, OneTerm, Text, Whole
from xlregress.declare.inputs.parts.labels import RowLabels
from xlregress.errors import ExcelError, InputError
from xlregress.excel.dialog.column_editors import ColumnEditor, ManyColumnsEditor, OneColumnEditor
from xlregress.excel.dialog.controls import Control, Pool
from xlregress.excel.dialog.editor import Shared
from xlregress.excel.dialog.term_forms import FORMS, Form, Needs
from xlregress.excel.dialog.widgets import (
    CHARACTER,
    GUTTER,
    LINE,
    WIDE,
    WIDTH,
    Widget,
    box_for,
    drop_down,
    label_above,
)

TERMS_PAGE = "Logs and other terms"
BUILD = "build "  # starts the name of each of the builder's entries and actions

_PREVIEW = f"{BUILD}preview"
_FORM = Text("1. What to make", "The kind of new variable.", name=f"{BUILD}form")
_FIRST = OneTerm("2. From column", "A column, or a term made earlier.", name=f"{BUILD}first")
_FACTOR = OneTerm("Times column", "The other column of the interaction.", name=f"{BUILD}factor")
_DIVISOR = OneTerm("Per column", "The column to divide by.", name=f"{BUILD}divisor")
_POWER = Number("Power", "Such as 4, 1.5 or -2.", above=-100, below=100, name=f"{BUILD}power")
_PERIODS = Whole(
    "Periods back", "1 is the period before.", at_least=1, below=1e6, name=f"{BUILD}periods"
)
_REFERENCE = Text(
    "Reference category", "The group that the others are compared with.", name=f"{BUILD}reference"
)
_BUTTON_WIDTH, _BUTTON_HEIGHT = 80, 22
_GAP = 6
_COLUMN_ROW, _RESULT_ROW, _BUTTON_ROW = 48, 98, 146
_RESULT_LENGTH = 250


class TermBuilder:
    """Its entries are the dialog's too, but no analysis gets them."""

    def __init__(self, shared: Shared, targets: list[ColumnEditor[Any]]) -> None:
        self._shared = shared
        self._targets = {target.field.name: target for target in targets}
        self.choosers = {
            field.name: OneColumnEditor(field, shared, _PREVIEW)
            for field in (_FIRST, _FACTOR, _DIVISOR)
        }
        self.clear()

    def clear(self) -> None:
        self._warned_of = ""
        self._shared.entries |= dict.fromkeys([*self.choosers, _REFERENCE.name])
        self._shared.entries |= {_FORM.name: next(iter(FORMS)), _POWER.name: "", _PERIODS.name: "1"}

    def act(self, action: str) -> str:
        """Returns the name of the field that got the term, if any did."""
        verb, _, name = action.removeprefix(BUILD).partition(":")
        if not name:
            return ""
        term, target = self._term(), self._targets[name]
        if isinstance(target, ManyColumnsEditor):
            self._tick(target, term, replacing=verb == "replace")
        else:
            self._choose(target, term)
        self._shared.list_term(term)
        return name

    def warn_if_unused(self) -> None:
        """Once, as it is easy to fill in the page and go straight to OK."""
        try:
            name = self._term().name
        except InputError:
            return
        if name not in (self._warned_of, *self._shared.terms) and not self._users_of(name):
            self._warned_of = name
            raise InputError(
                f"{name} is not in use yet. Click a button of step 3, or OK to go on without it."
            )

    def widget(self, is_shown: bool) -> Widget:
        """Its size never changes, and out of sight it spares itself the arithmetic."""
        beside, form = WIDTH + GUTTER, self._form
        kinds = drop_down(box_for(_FORM, _PREVIEW), {key: key for key in FORMS}, self._entry(_FORM))
        controls = [
            *label_above(_FORM, kinds).controls,
            Control(Pool.HINT, beside, 6, WIDTH, 3 * LINE, form.advice),
            *self.choosers[_FIRST.name].widget().placed(0, _COLUMN_ROW),
        ]
        if is_shown:
            if second := self._second_widget():
                controls += second.placed(beside, _COLUMN_ROW)
            controls.append(self._result())
        step = Control(Pool.PLAIN, 0, _BUTTON_ROW, WIDE, LINE, "3. Put it to use")
        return Widget(_FORM, [*controls, step, *self._buttons(step.top + LINE + 2)], wide=True)

    @property
    def _table(self) -> Table:
        assert self._shared.table
        return self._shared.table

    @property
    def _form(self) -> Form:
        return FORMS[self._entry(_FORM) or next(iter(FORMS))]

    def _entry(self, field: Text | Number | OneTerm) -> Any:
        return self._shared.entries[field.name]

    def _operand(self, field: OneTerm) -> Term:
        if not (name := self._entry(field)):
            raise InputError(f'Choose a column under "{field.label}".')
        return read_term(self._table, name)

    def _levels(self) -> tuple[Category, list[str]]:
        first = self._operand(_FIRST)
        if not isinstance(first, Plain):
            raise InputError(f"Categories are made from a column, and {first.name} is a term.")
        category = Category(first.column)
        codes = category.present(np.flatnonzero(~category.missing()))
        return category, [category.levels[code] for code in codes]

    def _term(self) -> Term:
        term = self._categories() if self._form.needs is Needs.REFERENCE else self._formula()
        rows = np.flatnonzero(~term.missing() & ~self._left_out(term))
        if not rows.size:
            raise InputError(f"No row has a value for {term.name}.")
        try:
            values = [part.values(Where(rows)) for part in term.expanded(rows)]
        except InputError as problem:
            if problem.excel_error is ExcelError.NUM and "leave_out" in self._shared.editors:
                raise InputError(f"{problem} Make another term, or use Leave out.") from None
            raise
        if not np.isfinite(values).all():
            raise InputError(f"The values of {term.name} are too large.")
        return term

    def _categories(self) -> Term:
        category, levels = self._levels()
        if not levels:
            raise InputError(f"{category.column.name} is empty.")
        level = self._entry(_REFERENCE)
        is_usual = level not in levels[1:]
        return category if is_usual else replace(category, reference=category.code_of(level))

    def _formula(self) -> Term:
        form, decimal = self._form, self._shared.decimal
        operands, number = [self._operand(_FIRST)], ""
        if form.needs in (Needs.FACTOR, Needs.DIVISOR):
            operands.append(self._operand(_FACTOR if form.needs is Needs.FACTOR else _DIVISOR))
        elif form.needs is not Needs.NOTHING:
            field = _POWER if form.needs is Needs.POWER else _PERIODS
            value = field.value(self._entry(field), decimal)
            number = np.format_float_positional(value, precision=15, trim="-")
            if not float(number):
                raise InputError("In place of the power 0, make the natural log.")
        for operand in operands:
            if isinstance(operand, Category) and form.needs is not Needs.FACTOR:
                raise InputError(
                    f"{operand.name} holds categories, and this needs numbers. "
                    "Tick it as it is, or use it in an interaction."
                )
        term = read_term(self._table, form.pattern.format(*(t.name for t in operands), number))
        first = operands[0].sources()[0]
        if term.sources()[0] is not first:
            raise InputError(f"A column is already called {term.name}. Use it, or rename it.")
        return term

    def _left_out(self, term: Term) -> Mask:
        entries = self._shared.entries
        used = {column.name for column in term.sources()}
        labels = RowLabels.read(self._table, entries.get("labels"), used)
        return labels.named([line for line in entries.get("leave_out", "").splitlines() if line])

    def _users_of(self, name: str) -> list[ColumnEditor[Any]]:
        return [target for target in self._targets.values() if name in target.names]

    def _tick(self, target: ManyColumnsEditor, term: Term, replacing: bool) -> None:
        for user in self._users_of(term.name):
            if user is not target:
                raise InputError(f"{term.name} is already chosen under {user.field.label}.")
        replaced = {self._entry(_FIRST)} if replacing else set()
        if isinstance(term, Category):  # Two codings of one column would repeat each other.
            ticked = (read_term(self._table, name) for name in target.names)
            replaced |= {t.name for t in ticked if isinstance(t, Plain) and t.column is term.column}
        names = (term.name if name in replaced else name for name in target.names)
        target.entry = tuple(dict.fromkeys([*names, term.name]))

    def _choose(self, target: ColumnEditor[Any], term: Term) -> None:
        if isinstance(term, Category):
            raise InputError(f"{target.field.label} must be numbers, not categories.")
        target.entry = term.name
        for other in self._targets.values():
            if isinstance(other, ManyColumnsEditor):  # Nothing is explained by itself.
                own = (term.name, self._entry(_FIRST))
                other.entry = tuple(name for name in other.names if name not in own)

    def _second_widget(self) -> Widget | None:
        needs = self._form.needs
        if needs in (Needs.FACTOR, Needs.DIVISOR):
            return self.choosers[(_FACTOR if needs is Needs.FACTOR else _DIVISOR).name].widget()
        if needs is Needs.NOTHING:
            return None
        if needs is Needs.REFERENCE:
            try:
                levels = {level: level for level in self._levels()[1]}
            except InputError:
                return None  # The result's line says why.
            box = drop_down(box_for(_REFERENCE, _PREVIEW), levels, self._entry(_REFERENCE))
            return self._in_line(label_above(_REFERENCE, box)) if levels else None
        field = _POWER if needs is Needs.POWER else _PERIODS
        box = replace(box_for(field, _PREVIEW), value=self._entry(field), width=_BUTTON_WIDTH)
        return self._in_line(label_above(field, box))

    def _in_line(self, widget: Widget) -> Widget:
        """With its box beside the column's, which a search box may have pushed down."""
        drop = self.choosers[_FIRST.name].widget().height - widget.height
        return replace(widget, controls=widget.placed(0, drop))

    def _result(self) -> Control:
        pool = Pool.HEADING
        try:
            name = self._term().name
            users = self._users_of(name)
            text = f"{name} is in use under {users[0].field.label}." if users else f"Makes {name}"
        except InputError as problem:
            text = str(problem)
            is_unfinished = text.startswith("Choose a column") or text.endswith("is needed.")
            pool = Pool.HINT if is_unfinished else Pool.WARNING
        caption = shorten(text, _RESULT_LENGTH, placeholder=" ...")
        return Control(pool, 0, _RESULT_ROW, WIDE, 3 * LINE, caption)

    def _buttons(self, top: float) -> Iterator[Control]:
        """A row for each list, whose "Replace" comes and goes at the end; the others share one."""
        singles, rows = [], []
        first = self._entry(_FIRST)
        for name, target in self._targets.items():
            label, is_axis = target.field.label, name in ("x", "y")
            role = name.upper() if is_axis else label
            if not isinstance(target, ManyColumnsEditor):
                singles.append((f"use:{name}", f"Use as {role}", f"Choose it under {label}."))
                continue
            add, swap = ("Add as", "Replace") if is_axis else ("Add to", "Replace in")
            rows.append([(f"add:{name}", f"{add} {role}", f"Tick it under {label}.")])
            if first in target.names:
                rows[-1].append(
                    (f"replace:{name}", f"{swap} {role}", f"Tick it in place of {first}.")
                )
        for row in filter(None, [*rows, singles]):
            left = 0.0
            for action, caption, tip in row:
                width = max(_BUTTON_WIDTH, len(caption) * CHARACTER + 12)
                button = Control(Pool.BUTTON, left, top, width, _BUTTON_HEIGHT, caption, tip=tip)
                yield replace(button, action=BUILD + action)
                left += width + _GAP
            top += _BUTTON_HEIGHT + _GAP
