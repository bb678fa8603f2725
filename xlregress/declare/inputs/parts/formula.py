"""A model as a line of text: `Name: Y ~ A + ln(B) - 1 in rows 2-40 without Alaska; row 12`.

All but `Y ~ A` is optional. Headers may hold any of these marks, so a column's name always wins.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeAlias

import numpy as np

from xlregress.data.table import Table
from xlregress.data.term_syntax import read_term
from xlregress.declare.inputs.model import Model
from xlregress.errors import InputError

Spans: TypeAlias = tuple[tuple[int, int], ...]

_MOST_CUTS = 4  # at a ~ or a "without", which keeps the refusal of nonsense quick
_EXAMPLE = "Sales ~ Price + ln(Income)"
_NO_INTERCEPT = re.compile(r"(?:[-−]\s*1|\+\s*0)\s*$|^\s*(?:0|[-−]\s*1)\s*\+")
_IN_ROWS = re.compile(r"\sin rows? (\d{1,7}(?:-\d{1,7})?(?:, ?\d{1,7}(?:-\d{1,7})?)*)\s*$", re.I)
_WITHOUT = re.compile(r"\swithout\s", re.I)


@dataclass(frozen=True)
class Formula:
    """`spans` are the first and last sheet rows of the parts of the table to read; none is all."""

    y: str
    x: tuple[str, ...]
    intercept: bool = True
    spans: Spans = ()
    leave_out: tuple[str, ...] = ()
    name: str = ""

    def __str__(self) -> str:
        text = f"{self.y} ~ {' + '.join(self.x)}{' - 1' * (not self.intercept)}"
        if self.spans:
            spans = ("-".join(map(str, dict.fromkeys(span))) for span in self.spans)
            text += f" in rows {', '.join(spans)}"
        if self.leave_out:
            text += f" without {'; '.join(self.leave_out)}"
        return f"{self.name}: {text}" if self.name else text

    def model(self, table: Table, labels: str | None = None) -> Model:
        model = Model.read(self._part_of(table), self.y, self.x, labels, self.leave_out)
        return model.with_powers()

    def _part_of(self, table: Table) -> Table:
        if not self.spans:
            return table
        numbers, kept = table.row_numbers, np.zeros(table.row_count, dtype=bool)
        for first, last in self.spans:
            kept[np.searchsorted(numbers, first) : np.searchsorted(numbers, last, "right")] = True
        if not kept.any():
            raise InputError(f"The data are in rows {numbers[0]}-{numbers[-1]}.")
        columns = (replace(column, positions=column.positions[kept]) for column in table.columns)
        return replace(table, columns=tuple(columns), row_numbers=numbers[kept])


def read_formula(table: Table, text: str) -> Formula:
    """Of the ways to cut the text, the first in which every piece is a term."""
    problem = InputError(f"Write it like {_EXAMPLE}.")
    for name, y, right in _sides(text):
        try:
            response = read_term(table, y).name
        except InputError as unknown:
            problem = problem if problem.field else unknown
            continue
        for formula in _endings(Formula(response, (right,), name=name)):
            try:
                return replace(formula, x=_terms(table, formula.x[0]))
            except InputError as unknown:
                problem, unknown.field = unknown, "x"
    raise problem


def _sides(text: str) -> Iterator[tuple[str, str, str]]:
    """A name, a response and the rest."""
    for tilde in list(re.finditer("~", text))[:_MOST_CUTS]:
        left, right = text[: tilde.start()].strip(), text[tilde.end() :]
        name, _, y = left.partition(":")
        if left:
            yield "", left, right
        if y.strip():
            yield name.strip(), y.strip(), right


def _endings(formula: Formula) -> Iterator[Formula]:
    """`x` holds the uncut text. Each reading takes more of its end for clauses."""
    [whole] = formula.x
    cuts = [(whole[: cut.start()], whole[cut.end() :]) for cut in _WITHOUT.finditer(whole)]
    for text, names in [(whole, ""), *reversed(cuts[-_MOST_CUTS:])]:
        reading = replace(formula, leave_out=tuple(filter(None, map(str.strip, names.split(";")))))
        yield replace(reading, x=(text,))
        if rows := _IN_ROWS.search(text):
            ends = [span.split("-") for span in rows[1].split(",")]
            text = text[: rows.start()]
            reading = replace(reading, spans=tuple((int(end[0]), int(end[-1])) for end in ends))
            yield replace(reading, x=(text,))
        if _NO_INTERCEPT.search(text):
            yield replace(reading, x=(_NO_INTERCEPT.sub("", text),), intercept=False)


def _terms(table: Table, text: str) -> tuple[str, ...]:
    pieces = text.split("+")
    # A term can span several pieces only through the plus signs of its headers or categories.
    in_levels = bool(re.search(r"=|category\s*\(", text, re.I))
    widest = 1 + 2 * max(in_levels, *(column.name.count("+") for column in table.columns))

    @cache
    def from_piece(start: int) -> tuple[str, ...] | None:
        if start == len(pieces):
            return ()
        for end in range(min(len(pieces), start + widest), start, -1):
            rest = from_piece(end)
            if rest is not None and (name := _term_name(table, pieces[start:end])):
                return (name, *rest)
        return None

    # From the end, so that no call goes deep.
    unread = [start for start in reversed(range(len(pieces))) if from_piece(start) is None]
    if terms := from_piece(0):
        return terms
    if (piece := pieces[unread[0]].strip()) not in ("", "1"):
        read_term(table, piece)
    raise InputError(f"It needs a predictor after ~ and after each +, as in {_EXAMPLE}.")


def _term_name(table: Table, pieces: Sequence[str]) -> str | None:
    with suppress(InputError):
        if text := "+".join(pieces).strip():
            return read_term(table, text).name
    return None
