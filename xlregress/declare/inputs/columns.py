"""Choosing columns, for every input kind."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from xlregress.data.column import Column, ColumnKind
from xlregress.data.table import Table
from xlregress.data.term_syntax import read_term
from xlregress.data.terms import Term
from xlregress.errors import InputError


def measurements(table: Table, excluding: Collection[str] = (), fewest: int = 0) -> list[Column]:
    """The columns to use when none are named: numbers that do not merely count the rows.

    Counters are let in to make up `fewest`: in a table of x = 1, 2, 3, ... and y, x is a variable.
    """
    numeric = [
        column
        for column in table.columns
        if column.kind is ColumnKind.NUMBER and column.name not in excluding
    ]
    measured = [column for column in numeric if not column.is_identifier]
    return measured if len(measured) >= fewest else numeric


def chosen(table: Table, key: str, field: str) -> Column:
    """The named column. If there is none, the error points at `field`."""
    with blaming(field):
        return table.column(key)


def chosen_term(table: Table, key: str, field: str) -> Term:
    with blaming(field):
        return read_term(table, key)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except InputError as problem:
        problem.field = field
        raise
