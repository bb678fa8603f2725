"""Several columns of numbers side by side, each with its own gaps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.data.terms import Category, Dummy, Plain, Term, Where
from xlregress.declare.fields import blaming
from xlregress.declare.inputs.parts.columns import (
    chosen_term,
    measurements,
    numbers_rows,
    source_names,
)
from xlregress.errors import InputError
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats, Indexes, Mask, is_constant

_MOST_NAMED = 12


@dataclass(frozen=True)
class NumericColumns:
    """`values` has a column for each term and a row for each of `rows.used`. NaN is a gap."""

    terms: tuple[Term, ...]
    values: Floats
    rows: Rows

    @classmethod
    def of(
        cls,
        table: Table,
        terms: Sequence[Term],
        notes: Sequence[str] = (),
        needed: Sequence[Term] = (),
        any_lengths: bool = False,
    ) -> Self:
        """A row is dropped only if it lacks one of the `needed` terms, or has no value at all.

        With `any_lengths`, the blanks below a shorter column are not reported as missing.
        """
        missing = {term.name: term.missing() for term in needed}
        missing["every value"] = np.asarray(np.all([term.missing() for term in terms], axis=0))
        rows = complete_rows(table, missing)
        values, gaps = np.full((len(rows.used), len(terms)), np.nan, order="F"), []
        for column, term in zip(values.T, terms, strict=True):
            absent = term.missing()[rows.used]
            column[~absent] = term.values(Where(rows.used[~absent]))
            if np.isinf(column).any():
                raise InputError(f"The values of {term.name} are too large. Change their units.")
            if any_lengths:
                absent = _without_blank_tail(term, rows.used, absent)
            if absent.any():
                places = table.places(rows.used[absent])
                gaps.append(f"{term.name} ({places})")
        gap_notes = [f"Values are missing from {listed(gaps)}."] if gaps else []
        notes = (*notes, *edge_notes(table, terms), *rows.notes, *gap_notes)
        return cls(tuple(terms), values, replace(rows, notes=notes))

    @property
    def names(self) -> list[str]:
        return [term.name for term in self.terms]

    def shared_rows(self, *columns: int) -> Mask:
        return np.asarray(~np.isnan(self.values[:, columns]).any(axis=1))


def _without_blank_tail(term: Term, used: Indexes, absent: Mask) -> Mask:
    end = len(absent) - int(np.argmin(absent[::-1]))
    below = used[end : end + 1]
    if any(own.strip.text(at) for own in term.sources() for at in own.positions[below].tolist()):
        return absent
    return absent & (np.arange(len(absent)) < end)


def edge_notes(table: Table, terms: Sequence[Term]) -> Sequence[str]:
    """Also for columns that are named, since a dialog starts with their names filled in."""
    used = set(source_names(terms))
    return table.edge_notes(used) if len(used) > 1 else ()


def numeric_terms(table: Table, keys: Sequence[str], field: str) -> list[Term]:
    """The named columns and terms, each once."""
    terms = [chosen_term(table, key, field) for key in keys]
    with blaming(field):
        for term in terms:
            _refuse_categories(term)
    return list({term.name: term for term in terms}.values())


def _refuse_categories(term: Term) -> None:
    if isinstance(term, Category):
        term.column.numbers()  # names the first cell of text
        raise InputError(f"{term.name} is a category, and numbers are needed here.")
    for part in () if isinstance(term, Dummy) else term.parts:
        _refuse_categories(part)


def suitable_terms(
    table: Table, fewest: int, taken: Sequence[Term] = (), must_vary: bool = False
) -> tuple[list[Term], list[str]]:
    """What to use when no column is named, and a note on the rest. `taken` have another use."""
    own = source_names(taken)
    measured = measurements(table, own, fewest)
    terms: list[Term] = []
    passed: dict[str, list[str]] = {}
    for column in table.columns:
        if column in measured and not (must_vary and _never_varies(column)):
            terms.append(Plain(column))
        elif column.name not in own and not column.is_summary:
            passed.setdefault(_fault(table, column, column in measured), []).append(column.name)
    labels = table.label_column()
    if len(terms) >= fewest and labels and passed.get("text") == [labels.name]:
        del passed["text"]  # nobody expects the rows' names to be used
    reasons = "; ".join(f"{listed(names, _MOST_NAMED)} ({why})" for why, names in passed.items())
    notes = [f"Every suitable column was used. Passed over: {reasons}."] if passed else []
    if len(terms) < fewest:
        raise InputError(
            "There are too few columns of numbers." + f" Passed over: {reasons}." * bool(passed)
        )
    return terms, notes


def _never_varies(column: Column) -> bool:
    values = column.numbers()[~np.isnan(column.numbers())]
    return not values.size or is_constant(values)


def _fault(table: Table, column: Column, is_measurement: bool) -> str:
    if is_measurement:
        return "constant or empty"
    if column.kind is not ColumnKind.NUMBER:
        return "text" if column.kind is ColumnKind.TEXT else "dates"
    if numbers_rows(column, table):
        return "row numbers or ids"
    return "a single figure" if column.other_names else "no heading"
