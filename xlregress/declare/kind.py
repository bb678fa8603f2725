"""What every shape of data provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import wraps
from typing import Any, ClassVar, Self, TypeVar, cast

import numpy as np

from xlregress.data.rows import Rows
from xlregress.data.table import Table
from xlregress.data.turned import TurnedTable

Method = TypeVar("Method", bound=Callable[..., Any])
NO_ROWS = Rows(np.arange(0), "from summary figures", ())


class InputKind(ABC):
    """Data in the shape that an analysis needs, such as a model or pairs.

    `read` is a class method that takes the table and then its fields, declared as an analysis
    declares its options. `rows` says which rows were used and which were left out.

    A kind that can do without data also has `from_summary`, a class method whose fields all default
    to None. It is used instead of `read` when any of them is given, and its `rows` is `NO_ROWS`.
    """

    read: ClassVar[Callable[..., Self]]
    from_summary: ClassVar[Callable[..., Self] | None] = None
    rows: Rows

    @classmethod
    @abstractmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        """The field values that a dialog starts with."""


def noted(rows: Rows, *notes: str) -> Rows:
    """With these notes ahead of its own, since a guess at the layout should be read first."""
    return replace(rows, notes=(*notes, *rows.notes))


def unturned(method: Method) -> Method:
    """For a kind's `read` and `suggest`: undoes the guess that the data run along rows.

    A grid's rows mean as much as its columns, so it is turned only if the user says so.
    """

    @wraps(method)
    def on_upright(cls: type, table: Table, *more: object, **named: object) -> object:
        if not (isinstance(table, TurnedTable) and table.upright):
            return method(cls, table, *more, **named)
        found = method(cls, table.upright, *more, **named)
        if isinstance(found, Mapping):
            return {"data_in": "columns", **found}
        standing = [note for note in table.upright.notes if note not in found.rows.overruled]
        rows = replace(noted(found.rows, *standing), overruled=table.notes)
        return replace(found, rows=rows)

    return cast(Method, on_upright)
