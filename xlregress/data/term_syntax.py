"""Reads a term such as `ln(Income)`, `Price*Region` or `Crimes/Population`.

A header may itself hold brackets and operators, so at every step a column's name wins.
"""

import re
from functools import cache

import numpy as np

from xlregress.data.column import ColumnKind
from xlregress.data.table import Table
from xlregress.data.terms import (
    LOGARITHMS,
    Category,
    Difference,
    Dummy,
    Lag,
    Logarithm,
    Plain,
    Power,
    Product,
    Ratio,
    Term,
    walk,
)
from xlregress.errors import InputError

_CALL = re.compile(r"(ln|log10|sqrt|diff|lag|category|)\s*\((.+)\)", re.IGNORECASE | re.DOTALL)
_NUMBER = re.compile(r"\(?(-?\d{0,3}\.?\d{1,15})\)?")
_SUPERSCRIPT = re.compile(r"(.+?)([⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2})")
_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_OPERATOR = re.compile(r"[(*×/^=,⁰¹²³⁴⁵⁶⁷⁸⁹]")
_MOST_OPERATORS = 30
_FORMS = (
    "ln(A), log10(A), sqrt(A), 1/A, A^2, A*B, A/B, diff(A), lag(A), lag(A, 2), category(A), "
    "category(A, reference) and A=level"
)


def read_term(table: Table, text: str) -> Term:
    reader = _Reader(table)
    is_readable = table.find(text) or len(_OPERATOR.findall(text)) <= _MOST_OPERATORS
    if is_readable and (term := reader.term(text)):
        # Models and recipes know a term by its name alone.
        if reader.term(term.name) != term:
            raise InputError(
                f"{term.name} could be taken for a column that is already called so, or for "
                "a term made from one. Use that column, or rename it."
            )
        return term
    for word in map(str.strip, re.split(r"(?<!\w)\w*\(|[)*×/^]|[,=][^)*×/^]*", text)):
        if word and not _NUMBER.fullmatch(word):
            table.column(word)
    raise InputError(
        f'"{text}" is neither a column nor a term that can be made from these columns. '
        f"Terms are written {_FORMS}. Logs, powers, ratios and lags need numbers."
    )


class _Reader:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.term = cache(self._term)

    def _term(self, text: str) -> Term | None:
        column = self._table.find(text)
        raised = _SUPERSCRIPT.fullmatch(text := text.strip())
        # A loose match of names would take X² for a column called X2.
        if column and not (raised and raised[2] not in column.name and self.term(raised[1])):
            return Category(column) if column.kind is ColumnKind.TEXT else Plain(column)
        if (call := _CALL.fullmatch(text)) and (term := self._call(call[1].lower(), call[2])):
            return term
        for operators in ("*×/", "^", "="):
            for at in reversed([at for at, mark in enumerate(text) if mark in operators]):
                if term := self._operation(text[:at], text[at], text[at + 1 :].strip()):
                    return term
        return self._operation(raised[1], "^", raised[2].translate(_DIGITS)) if raised else None

    def _numeric(self, text: str) -> Term | None:
        term = self.term(text)
        # A dummy is a number, although it is made from a category.
        parts = walk(term) if term else []
        categories = sum(isinstance(part, Category) - isinstance(part, Dummy) for part in parts)
        return None if categories else term

    def _operation(self, left: str, operator: str, right: str) -> Term | None:
        if operator == "=":
            return self._level(left, right, as_reference=False)
        if operator == "^":
            base, number = self._numeric(left), _NUMBER.fullmatch(right)
            if base and number and float(number[1]):
                return base if float(number[1]) == 1 else Power(base, float(number[1]))
            return None
        if operator == "/":
            first, second = self._numeric(left), self._numeric(right)
            if second and not first and left.strip() == "1":
                return Power(second, -1)
            return Ratio(first, second) if first and second else None
        first, second = self.term(left), self.term(right)
        return Product(first, second) if first and second else None

    def _level(self, name: str, level: str, as_reference: bool) -> Term | None:
        column = self._table.find(name)
        if not column or (code := Category(column).code_of(level)) is None:
            return None
        return Category(column, code) if as_reference else Dummy(Category(column), code)

    def _call(self, function: str, inside: str) -> Term | None:
        if not function:
            return self.term(inside)
        if function == "category":
            if column := self._table.find(inside):
                return Category(column)
            commas = (at for at, mark in enumerate(inside) if mark == ",")
            found = (self._level(inside[:at], inside[at + 1 :], as_reference=True) for at in commas)
            return next(filter(None, found), None)
        inner, periods = self._numeric(inside), 1
        if function in ("lag", "diff"):
            if not inner and (spaced := re.fullmatch(r"(.+),\s*([1-9]\d{0,5})\s*", inside)):
                inner, periods = self._numeric(spaced[1]), int(spaced[2])
            if not inner:
                return None
            lag = Lag(inner, periods, self._is_newest_first())
            return lag if function == "lag" else Difference(lag)
        if not inner:
            return None
        return Logarithm(inner, function) if function in LOGARITHMS else Power(inner, 0.5)

    def _is_newest_first(self) -> bool:
        time = self._table.time_column()
        return time is not None and bool(
            np.nanargmax(time.numbers()) < np.nanargmin(time.numbers())
        )
