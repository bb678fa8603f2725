"""What a dialog needs of each kind of field. The plain kind is a box of free text."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from xlregress.data.table import Table
from xlregress.data.terms import Term
from xlregress.declare.fields import Field
from xlregress.excel.dialog.references import Found
from xlregress.excel.dialog.widgets import Widget, box_for, label_above

F = TypeVar("F", bound=Field)


@dataclass
class Shared:
    """What a dialog's editors all see. `entries` are unchecked, as the controls hold them.

    `terms` are listed along with the columns, whether or not they are chosen.
    """

    decimal: str
    table: Table | None = None
    entries: dict[str, Any] = field(default_factory=dict)
    editors: "dict[str, Editor[Any]]" = field(default_factory=dict)
    terms: dict[str, Term] = field(default_factory=dict)

    def list_term(self, term: Term) -> None:
        assert self.table
        if all(column.name != term.name for column in self.table.columns):
            self.terms[term.name] = term


class Editor(Generic[F]):
    """A control's action "verb:field" comes to `act`. `action` is what a change must send."""

    # Whether its entries make sense only for the columns that they were made for.
    follows_columns = False
    # Whether they may name rows, and so are never brought back for other data.
    follows_rows = False

    def __init__(self, edited: F, shared: Shared, action: str = "") -> None:
        self.field = edited
        self.shared = shared
        self.action = action

    @property
    def entry(self) -> Any:
        return self.shared.entries[self.field.name]

    @entry.setter
    def entry(self, entry: object) -> None:
        self.shared.entries[self.field.name] = entry

    def entry_for(self, value: Any) -> object:
        """A value as the control holds it. Raises InputError if it does not suit the data."""
        return self.field.text(value, self.shared.decimal)

    def widget(self) -> Widget:
        return label_above(self.field, replace(box_for(self.field, self.action), value=self.entry))

    def act(self, verb: str) -> None:
        """Most actions only bring the entries over."""

    def reference_texts(self) -> Sequence[str]:
        """The parts of the entry that may refer to cells."""
        return ()

    def answer(self, found: Found) -> object:
        """The entry as the analysis is to get it. An InputError's message is a clause."""
        return self.entry
