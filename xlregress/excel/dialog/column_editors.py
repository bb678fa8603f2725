"""Choosing one column or term, or several, with a search box where there are many."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from textwrap import shorten
from typing import Any

from xlregress.data.column import Column, ColumnKind
from xlregress.data.terms import Term
from xlregress.data.tokens import folded
from xlregress.declare.fields import REQUIRED, ManyColumns, ManyTerms, OneColumn, OneTerm
from xlregress.declare.inputs.parts.columns import measurements
from xlregress.errors import InputError
from xlregress.excel.dialog.controls import Control, Pool
from xlregress.excel.dialog.editor import Editor, F
from xlregress.excel.dialog.made_terms import stored_term
from xlregress.excel.dialog.references import Found
from xlregress.excel.dialog.widgets import (
    BOX,
    LINE,
    WIDTH,
    Widget,
    box_for,
    drop_down,
    label_above,
    label_for,
)
from xlregress.excel.protocol import flagged

SEARCH = "search"
_MOST_WITHOUT_SEARCH = 10
_ROOM_FOR_TERMS = 3
_SEARCH_WIDTH, _FIND_WIDTH = 76, 24
_BUTTON_WIDTH = 36
_SUMMARY_LENGTH, _TIP_LENGTH = 52, 250


class ColumnEditor(Editor[F]):
    follows_columns = True

    @property
    def names(self) -> tuple[str, ...]:
        """The chosen columns, in order."""
        return self.entry if isinstance(self.entry, tuple) else tuple(filter(None, [self.entry]))

    @property
    def takes_terms(self) -> bool:
        return isinstance(self.field, OneTerm | ManyTerms)

    @property
    def terms(self) -> list[Term]:
        table = self.shared.table
        return [term for name in self.names if table and (term := stored_term(table, name))]

    def can_take(self, name: str) -> bool:
        if self.takes_terms and self.shared.table:
            return stored_term(self.shared.table, name) is not None
        return any(column.name == name for column in self._columns)

    def rename(self, renamed: Mapping[str, str]) -> None:
        """Columns that have no new name are gone."""
        names = tuple(renamed[name] for name in self.names if name in renamed)
        self.entry = names if isinstance(self.entry, tuple) else next(iter(names), None)

    @property
    def _columns(self) -> Sequence[Column]:
        return self.shared.table.columns if self.shared.table else ()

    @property
    def _search_key(self) -> str:
        return f"{SEARCH}:{self.field.name}"

    def _existing(self, name: str) -> str:
        """The name as the lists have it. A term joins them."""
        if not self.can_take(name):
            raise InputError(f'there is no column "{name}" now. Choose again.')
        if (
            self.takes_terms
            and self.shared.table
            and (term := stored_term(self.shared.table, name))
        ):
            self.shared.list_term(term)
            return term.name
        return name

    def _captions(self) -> dict[str, str]:
        """By name, which comes first, so that typing its first letters in a list finds it."""
        captions = {name: name for name in self.shared.terms if self.takes_terms}
        for column in self._columns:
            is_category = isinstance(self.field, ManyTerms) and column.kind is ColumnKind.TEXT
            captions[column.name] = f"{column.name} ({column.letter}){', categories' * is_category}"
        return captions

    def _matches(self) -> dict[str, str]:
        """The captions that have every word searched for."""
        words = folded(self.shared.entries.get(self._search_key, "")).split()
        return {
            name: caption
            for name, caption in self._captions().items()
            if all(word in folded(caption) for word in words)
        }

    def _under_search(self, box: Control) -> Widget:
        if len(self._columns) <= _MOST_WITHOUT_SEARCH:
            return label_above(self.field, box)
        key, left = self._search_key, WIDTH - _SEARCH_WIDTH
        tip = "Type part of a column's name, or its letter in brackets: (AB)."
        find = Control(Pool.LABEL, left - _FIND_WIDTH, 3, _FIND_WIDTH - 1, LINE, "Find", tip=tip)
        search = Control(Pool.TEXT, left, 0, _SEARCH_WIDTH, BOX, tip=tip, action=key, field=key)
        search = replace(search, value=self.shared.entries.get(key, ""))
        label = label_for(self.field, 3, find.left - 2)
        top = max(BOX + 2, label.top + label.height)
        return Widget(self.field, [find, search, label, replace(box, top=top)])


class OneColumnEditor(ColumnEditor[OneColumn]):
    def entry_for(self, value: Any) -> object:
        return self._existing(value) if isinstance(value, str) else None

    def widget(self) -> Widget:
        captions: dict[str | None, str] = {None: "(not chosen)"}
        every = self._captions()
        captions |= (self._matches() or every).items()
        if self.entry in every:
            captions[self.entry] = every[self.entry]
        box = drop_down(box_for(self.field, self.action), captions, self.entry)
        is_main = self.takes_terms or self.field.default is REQUIRED
        return self._under_search(box) if is_main else label_above(self.field, box)

    def act(self, verb: str) -> None:
        """Searching chooses the best match: the very name, or else the first that starts so."""
        if text := folded(self.shared.entries[self._search_key]):
            self.entry = min(
                self._matches(),
                key=lambda name: (folded(name) != text, not folded(name).startswith(text)),
                default=None,
            )


class ManyColumnsEditor(ColumnEditor[ManyColumns]):
    def entry_for(self, value: Any) -> object:
        return tuple(map(self._existing, value)) if isinstance(value, tuple | list) else ()

    def widget(self) -> Widget:
        captions, before = self._matches(), self.entry
        options = list(captions)

        def read(flags: str) -> tuple[str, ...]:
            """Ticks keep their order, and those that the search hides stay."""
            ticked = dict.fromkeys(options[index] for index in flagged(flags))
            kept = [name for name in before if name in ticked or name not in captions]
            return tuple(dict.fromkeys([*kept, *ticked]))

        box = replace(
            box_for(self.field, f"tick:{self.field.name}"),
            pool=Pool.LIST,
            height=58,
            tip=f"{self.field.label}: tick the columns, in the order that you want them.",
            items=list(captions.values()),
            value="".join("01"[name in before] for name in options),
            read=read,
        )
        above = self._under_search(box)
        controls = [*above.controls, *self._footer(above.height + 2)]
        return Widget(
            self.field, controls, list_rows=len(self._columns) + _ROOM_FOR_TERMS * self.takes_terms
        )

    def act(self, verb: str) -> None:
        if verb == "none":
            self.entry = ()
        elif verb == "swap":
            self.entry = self.entry[::-1]
        elif verb == "all" and self.shared.table:
            used = {
                column
                for editor in self.shared.editors.values()
                if isinstance(editor, OneColumnEditor)
                for term in editor.terms
                for column in term.sources()
            }
            shown = self._matches()
            free = [
                column.name
                for column in measurements(self.shared.table, fewest=2)
                if column.name in shown and column not in used
            ]
            self.entry = tuple(dict.fromkeys([*self.entry, *free]))

    def answer(self, found: Found) -> object:
        if not self.entry and self.field.default is not None:
            raise InputError(f"tick {'two columns' if self.field.pair else 'at least one column'}.")
        return self.entry

    def _footer(self, top: float) -> list[Control]:
        first = ("All", "Tick every listed column of measurements that is not in use.")
        if self.field.pair:
            first = ("Swap", "Make the first column the second.")
        room = WIDTH - 2 * (_BUTTON_WIDTH + 2)
        controls = []
        for at, (caption, tip) in enumerate((first, ("None", "Remove every tick."))):
            left = room + 2 + at * (_BUTTON_WIDTH + 2)
            button = Control(Pool.BUTTON, left, top, _BUTTON_WIDTH, BOX, caption, tip=tip)
            controls.append(replace(button, action=f"{caption.lower()}:{self.field.name}"))
        summary = self._summary()
        caption = shorten(summary, _SUMMARY_LENGTH, placeholder=" ...")
        tip = shorten(summary, _TIP_LENGTH, placeholder=" ...")
        return [*controls, Control(Pool.HINT, 0, top + 1, room, 2 * LINE, caption, tip=tip)]

    def _summary(self) -> str:
        names = self.names
        if self.field.pair and len(names) == 2:
            return f"First {names[0]}, then {names[1]}"
        return f"{len(names)} ticked: {', '.join(names)}" if names else "None ticked"
