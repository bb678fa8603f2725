"""Variables made from columns: transforms, products, ratios, lags and dummies.

A term's `name` reads back as the same term, so it serves in reports, options and recipes alike.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import TypeAlias

import numpy as np

from xlregress.data.addresses import and_more
from xlregress.data.column import Column, ColumnKind
from xlregress.data.strips import Floats, Indices, Mask
from xlregress.data.tokens import cell_text, folded, read_cell
from xlregress.errors import ExcelError, InputError

_MOST_CELLS_NAMED = 5


@dataclass(frozen=True)
class Where:
    """The table's `rows`, or else new cases, which have values `given` for each input by name."""

    rows: Indices | None = None
    given: Mapping[str, Floats] | None = None


class Term(ABC):
    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def parts(self) -> tuple["Term", ...]: ...

    @abstractmethod
    def _compute(self, where: Where) -> Floats: ...

    def values(self, where: Where) -> Floats:
        if where.given is not None and self.name in where.given:
            return where.given[self.name]
        with np.errstate(all="ignore"):
            return self._compute(where)

    def missing(self) -> Mask:
        """For each of the table's rows."""
        return np.asarray(np.any([part.missing() for part in self.parts], axis=0))

    def inputs(self) -> list["Term"]:
        """What a new case has to give a value for."""
        return [term for part in self.parts for term in part.inputs()]

    def sources(self) -> list[Column]:
        return [column for part in self.parts for column in part.sources()]

    def expanded(self, rows: Indices) -> list["Term"]:
        """The model's columns for this term: several where it has a category."""
        return [self]

    @property
    def is_date(self) -> bool:
        return type(self) is Plain and self.sources()[0].kind is ColumnKind.DATE

    @property
    def operand(self) -> str:
        """The name as part of a longer one."""
        return self.name

    def cell_names(self, rows: Indices) -> str:
        """The first few cells behind these rows, for a message."""
        cells = [self.sources()[0].cell_name(row) for row in rows[:_MOST_CELLS_NAMED].tolist()]
        return ", ".join(cells) + and_more(len(rows) - len(cells))

    def _refuse(self, bad: Mask, where: Where, culprit: "Term", fault: str) -> None:
        if not bad.any():
            return
        place = "a case to predict" if where.rows is None else culprit.cell_names(where.rows[bad])
        raise InputError(
            f"{self.name} cannot be worked out: {culprit.name} is {fault} in {place}.",
            ExcelError.NUM,
        )


@dataclass(frozen=True)
class Plain(Term):
    """A column of numbers as it stands."""

    column: Column

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def operand(self) -> str:
        return f"({self.name})" if set(self.column.name) & set("*×/^=") else self.name

    @property
    def parts(self) -> tuple[Term, ...]:
        return ()

    def _compute(self, where: Where) -> Floats:
        return self.column.numbers()[where.rows]

    def missing(self) -> Mask:
        return np.isnan(self.column.numbers())

    def inputs(self) -> list[Term]:
        return [self]

    def sources(self) -> list[Column]:
        return [self.column]


@dataclass(frozen=True)
class Category(Plain):
    """Its values are codes for `levels`. The reference is the lowest level unless one is given."""

    reference: int | None = None

    @property
    def name(self) -> str:
        if self.reference is not None:
            return f"category({self.column.name}, {self.levels[self.reference]})"
        is_text = self.column.kind is ColumnKind.TEXT
        return self.column.name if is_text else f"category({self.column.name})"

    @cached_property
    def _coded(self) -> tuple[Indices, tuple[str, ...]]:
        return self.column.categories()

    @property
    def levels(self) -> tuple[str, ...]:
        return self._coded[1]

    def code_of(self, level: float | str) -> int | None:
        """A level such as 50% or Jan 2024 may come as the number or date that it reads as."""
        names, wanted = [folded(name) for name in self.levels], folded(cell_text(level))
        if isinstance(level, str) and wanted in names:
            return names.index(wanted)
        number = read_cell(cell_text(level)).us
        readings = enumerate(map(read_cell, self.levels))
        codes = [code for code, read in readings if number in {read.us, read.european} - {None}]
        return codes[0] if len(codes) == 1 else None

    def present(self, rows: Indices) -> list[int]:
        """The codes that these rows have, the reference first."""

        def order(code: int) -> tuple[bool, float, str]:
            number = read_cell(self.levels[code]).us
            return (
                code != self.reference,
                np.inf if number is None else number,
                self.levels[code].casefold(),
            )

        return sorted(np.unique(self._coded[0][rows]).tolist(), key=order)

    def _compute(self, where: Where) -> Floats:
        return self._coded[0][where.rows].astype(np.float64)

    def missing(self) -> Mask:
        return self._coded[0] < 0

    def inputs(self) -> list[Term]:
        return [self if self.reference is None else replace(self, reference=None)]

    def expanded(self, rows: Indices) -> list[Term]:
        codes = self.present(rows)
        if len(codes) < 2:
            raise InputError(f"{self.column.name} needs two or more categories in the rows used.")
        if self.reference not in (None, codes[0]):
            raise InputError(f"In {self.name}, no row that is used has the reference level.")
        if len(codes) == len(rows):
            raise InputError(f"{self.column.name} is different in every row, so it has no groups.")
        return [Dummy(replace(self, reference=None), code) for code in codes[1:]]


@dataclass(frozen=True)
class Dummy(Term):
    category: Category
    code: int

    @property
    def name(self) -> str:
        return f"{self.category.column.name}={self.category.levels[self.code]}"

    @property
    def operand(self) -> str:
        return f"({self.name})"

    @property
    def parts(self) -> tuple[Term, ...]:
        return (self.category,)

    def _compute(self, where: Where) -> Floats:
        return np.asarray(self.category.values(where) == self.code, dtype=np.float64)


Curve: TypeAlias = Callable[[Floats], Floats]
LOGARITHMS: dict[str, tuple[Curve, Curve]] = {
    "ln": (np.log, np.exp),
    "log10": (np.log10, lambda values: 10.0**values),
}


@dataclass(frozen=True)
class Logarithm(Term):
    inner: Term
    function: str

    @property
    def name(self) -> str:
        return f"{self.function}({self.inner.name})"

    @property
    def parts(self) -> tuple[Term, ...]:
        return (self.inner,)

    def _compute(self, where: Where) -> Floats:
        values = self.inner.values(where)
        self._refuse(values <= 0, where, self.inner, "zero or less")
        return LOGARITHMS[self.function][0](values)


@dataclass(frozen=True)
class Power(Term):
    """Square roots and reciprocals too."""

    inner: Term
    exponent: float

    @property
    def name(self) -> str:
        named = {0.5: f"sqrt({self.inner.name})", -1: f"1/{self.inner.operand}"}
        digits = np.format_float_positional(float(self.exponent), trim="-")
        return named.get(self.exponent, f"{self.inner.operand}^{digits}")

    @property
    def operand(self) -> str:
        return self.name if self.exponent == 0.5 else f"({self.name})"

    @property
    def parts(self) -> tuple[Term, ...]:
        return (self.inner,)

    def _compute(self, where: Where) -> Floats:
        values = self.inner.values(where)
        self._refuse((values < 0) & bool(self.exponent % 1), where, self.inner, "negative")
        self._refuse((values == 0) & (self.exponent < 0), where, self.inner, "zero")
        return np.asarray(values**self.exponent)


@dataclass(frozen=True)
class Product(Term):
    """An interaction."""

    first: Term
    second: Term

    @property
    def name(self) -> str:
        return f"{self.first.operand}*{self.second.operand}"

    @property
    def operand(self) -> str:
        return f"({self.name})"

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.first, self.second

    def _compute(self, where: Where) -> Floats:
        return self.first.values(where) * self.second.values(where)

    def expanded(self, rows: Indices) -> list[Term]:
        pairs = product(self.first.expanded(rows), self.second.expanded(rows))
        return [type(self)(first, second) for first, second in pairs]


@dataclass(frozen=True)
class Ratio(Product):
    """`first` per `second`."""

    @property
    def name(self) -> str:
        return f"{self.first.operand}/{self.second.operand}"

    def _compute(self, where: Where) -> Floats:
        divisors = self.second.values(where)
        self._refuse(divisors == 0, where, self.second, "zero")
        return self.first.values(where) / divisors


@dataclass(frozen=True)
class Lag(Term):
    """The value so many periods earlier, which is further down a table that is `newest_first`."""

    inner: Term
    periods: int
    newest_first: bool

    @property
    def name(self) -> str:
        return f"lag({self.inner.name}{f', {self.periods}' * (self.periods > 1)})"

    @property
    def parts(self) -> tuple[Term, ...]:
        return (self.inner,)

    def _earlier(self, rows: Indices) -> Indices:
        return rows + (self.periods if self.newest_first else -self.periods)

    def _compute(self, where: Where) -> Floats:
        assert where.rows is not None
        return self.inner.values(Where(self._earlier(where.rows)))

    def missing(self) -> Mask:
        own = self.inner.missing()
        earlier = self._earlier(np.arange(len(own)))
        return np.asarray((earlier < 0) | (earlier >= len(own)) | own.take(earlier, mode="clip"))

    def inputs(self) -> list[Term]:
        return [self]


@dataclass(frozen=True)
class Difference(Term):
    """The change since `earlier`."""

    earlier: Lag

    @property
    def name(self) -> str:
        return f"diff{self.earlier.name.removeprefix('lag')}"

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.earlier.inner, self.earlier

    def _compute(self, where: Where) -> Floats:
        return self.earlier.inner.values(where) - self.earlier.values(where)

    def inputs(self) -> list[Term]:
        return [self]


def walk(term: Term) -> list[Term]:
    """The term and all that it is made from."""
    return [term, *(inner for part in term.parts for inner in walk(part))]
