"""A dialog holds a term by its name. These carry that name over to other readings of the data."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from xlregress.data.column import Column
from xlregress.data.table import Table
from xlregress.data.term_syntax import read_term
from xlregress.data.terms import Category, Dummy, Plain, Term
from xlregress.data.tokens import folded
from xlregress.errors import InputError

# A level, which stays as it is, or else a column's letters.
_LEVEL_OR_LETTERS = re.compile(r"[,=][^)*]*|\b[A-Z]{1,3}\b")


def stored_term(table: Table, name: str) -> Term | None:
    """A header that has gone, such as Y, must not be taken for a column's letter."""
    try:
        term = read_term(table, name)
    except InputError:
        return None
    return term if all(folded(item.name) in folded(name) for item in term.sources()) else None


def moved_term(term: Term, columns: Mapping[Column, Column]) -> Term | None:
    """The same term, made from the columns that have taken the place of its own."""
    if isinstance(term, Dummy):
        level = moved_term(replace(term.category, reference=term.code), columns)
        if not isinstance(level, Category) or level.reference is None:
            return None
        return Dummy(Category(level.column), level.reference)
    if isinstance(term, Plain):
        if not (column := columns.get(term.column)):
            return None
        if isinstance(term, Category) and term.reference is not None:
            code = Category(column).code_of(term.levels[term.reference])
            return None if code is None else Category(column, code)
        return type(term)(column)
    own: dict[str, Any] = vars(term)
    parts = {key: moved_term(part, columns) for key, part in own.items() if isinstance(part, Term)}
    return type(term)(**own | parts) if all(parts.values()) else None


def with_letters(name: str, moved: Mapping[str, str]) -> str:
    """For data without labels, whose columns go by their letters."""
    return _LEVEL_OR_LETTERS.sub(lambda found: moved.get(found[0], found[0]), name)
