"""A grid's rows mean as much as its columns, so it is turned only if the user says so."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar, cast

from xlregress.data.table import Table
from xlregress.data.turned import TurnedTable

Method = TypeVar("Method", bound=Callable[..., Any])


def unturned(method: Method) -> Method:
    """For a kind's `read` and `suggest`: undoes the guess that the data run along rows."""

    @wraps(method)
    def on_upright(cls: type, table: Table, *more: object, **named: object) -> object:
        if not (isinstance(table, TurnedTable) and table.upright):
            return method(cls, table, *more, **named)
        found = method(cls, table.upright, *more, **named)
        if isinstance(found, Mapping):
            return {"data_in": "columns", **found}
        standing = [note for note in table.upright.notes if note not in found.rows.overruled]
        rows = replace(found.rows, notes=(*standing, *found.rows.notes), overruled=table.notes)
        return replace(found, rows=rows)

    return cast(Method, on_upright)
