"""The kinds of option. Each knows how to read what a user gave it, through any door."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from functools import lru_cache
from inspect import Parameter, signature
from math import isfinite
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn, get_args, get_origin

from xlregress.data.cells import Cell
from xlregress.data.dates import date_text
from xlregress.data.frames import plain_cell
from xlregress.data.scalars import read_flag, read_number
from xlregress.data.tokens import Sort, cell_text, quoted, read_cell, trimmed
from xlregress.errors import ExcelError, InputError

REQUIRED: Any = Parameter.empty
_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(,\d{3})+(?![\d,]*\d)")
_SPACED = re.compile(r", |[;\t]")


def is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and not raw.strip())


def _listed(raw: object) -> list[object]:
    return list(raw) if isinstance(raw, Iterable) and not isinstance(raw, str) else [raw]


def number_text(number: float, decimal: str) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(float(number)).removesuffix(".0").replace(".", decimal)


@dataclass(frozen=True)
class Field(ABC):
    """One option: a control in the dialog, a flag of the command and a keyword in Python.

    `name` and `default` come from the parameter that the field annotates.
    """

    label: str
    help: str
    _: KW_ONLY
    section: str = ""  # the dialog's page for it
    habit: bool = False  # a matter of taste, which a dialog remembers whatever the data
    name: str = ""
    default: Any = REQUIRED

    def value(self, raw: object, decimal: str = ".") -> Any:
        """The checked value. A blank means the default. `decimal` is the separator in text."""
        if not is_blank(raw):
            try:
                return self.parse(raw, decimal)
            except InputError as problem:
                raise InputError(
                    f"{self.label}: {problem}", problem.excel_error, self.name
                ) from None
        if self.default is REQUIRED:
            raise InputError(f"{self.label} is needed.", field=self.name)
        return self.default

    @abstractmethod
    def parse(self, raw: object, decimal: str) -> Any:
        """Reads text, a Python value, or what `json` made of an earlier result."""

    def text(self, value: Any, decimal: str = ".") -> str:
        """What a user would type to get this value."""
        return "" if value is None or value is REQUIRED else str(value)


@dataclass(frozen=True)
class Number(Field):
    _: KW_ONLY
    above: float | None = None
    at_least: float | None = None
    below: float | None = None
    at_most: float | None = None

    def parse(self, raw: object, decimal: str) -> float:
        number = raw if type(raw) is float and isfinite(raw) else read_number(raw, decimal)
        if self.above is not None and number <= self.above:
            self._refuse(number, "more than", self.above)
        if self.at_least is not None and number < self.at_least:
            self._refuse(number, "at least", self.at_least)
        if self.below is not None and number >= self.below:
            self._refuse(number, "less than", self.below)
        if self.at_most is not None and number > self.at_most:
            self._refuse(number, "at most", self.at_most)
        return number

    @staticmethod
    def _refuse(number: float, relation: str, bound: float) -> NoReturn:
        raise InputError(
            f"it must be {relation} {bound:,.15g}, not {number:,.15g}.", ExcelError.NUM
        )

    def text(self, value: Any, decimal: str = ".") -> str:
        return number_text(value, decimal) if isinstance(value, int | float) else ""


class Whole(Number):
    def parse(self, raw: object, decimal: str) -> int:
        number = super().parse(raw, decimal)
        if not number.is_integer():
            raise InputError(f"it must be a whole number, not {number:.15g}.", ExcelError.NUM)
        return int(number)


class ConfidenceLevel(Number):
    """Takes 0.95 and 95 alike."""

    def parse(self, raw: object, decimal: str) -> float:
        given = super().parse(raw, decimal)
        level = round(given / 100, 15) if given > 1 else given
        if not 0.5 <= level < 1:
            raise InputError(
                f"it must be from 0.5 to below 1, such as 0.95 or 95, not {given:.15g}. "
                "For an alpha of 0.05 the level is 0.95.",
                ExcelError.NUM,
            )
        return level


class Flag(Field):
    def parse(self, raw: object, decimal: str) -> bool:
        return read_flag(raw)


@dataclass(frozen=True)
class Choice(Field):
    """One member of `among`. `also` holds other words for a member's value."""

    among: type[StrEnum]
    _: KW_ONLY
    also: tuple[tuple[str, str], ...] = ()

    def parse(self, raw: object, decimal: str) -> StrEnum:
        words = {member.value: member.value for member in self.among} | dict(self.also)
        given = plain_cell(raw)
        for word, value in words.items():
            if _plain(word) == _plain(cell_text(given)):
                return self.among(value)
        raise InputError(f"{quoted(given)} is not one of {', '.join(self.among)}.")


@lru_cache(maxsize=1024)
def _plain(word: str) -> str:
    return re.sub(r"[\s._-]+", " ", word.strip().casefold())


class OneColumn(Field):
    """A column of the data, by its header or its letter."""

    def parse(self, raw: object, decimal: str) -> str:
        return str(raw)


@dataclass(frozen=True)
class ManyColumns(Field):
    """Columns, in order. A dialog insists on at least one, unless the default is None."""

    _: KW_ONLY
    pair: bool = False

    def parse(self, raw: object, decimal: str) -> tuple[str, ...]:
        return tuple(str(name) for name in _listed(raw))

    def text(self, value: Any, decimal: str = ".") -> str:
        return "" if value is REQUIRED else ", ".join(value or ())


class OneTerm(OneColumn):
    """A column, or a term made from columns (`data/term_syntax.py`)."""


class ManyTerms(ManyColumns):
    """Columns and terms."""


class Text(Field):
    def parse(self, raw: object, decimal: str) -> str:
        return raw.strip() if isinstance(raw, str) else cell_text(plain_cell(raw))


@dataclass(frozen=True)
class Location(Field):
    """A path. A command takes a `workbook` or a `batch` (a zip or a folder) with no flag, and an
    `output` folder as -o. A dialog starts with the active workbook as its `workbook`.
    """

    _: KW_ONLY
    role: Literal["workbook", "batch", "file", "output"] = "file"

    @property
    def is_positional(self) -> bool:
        return self.role in ("workbook", "batch")

    def parse(self, raw: object, decimal: str) -> str:
        # Windows' "Copy as path" adds the quotes.
        return str(Path(str(raw).strip().strip('"')).expanduser())


class Lines(Field):
    """Several pieces of text: a line each in a dialog, a repeated flag in a command."""

    def parse(self, raw: object, decimal: str) -> tuple[str, ...]:
        lines = (line.strip() for entry in _listed(raw) for line in str(entry).splitlines())
        return tuple(filter(None, lines))

    def text(self, value: Any, decimal: str = ".") -> str:
        return "" if value is REQUIRED else "\n".join(value)


class Cases(Field):
    """Rows of values. As text: a case to a line, its values parted by commas, tabs or semicolons.

    Where the decimal separator is a comma, a comma parts nothing. Nor does anything within quotes.
    """

    def parse(self, raw: object, decimal: str) -> tuple[tuple[Cell, ...], ...]:
        if hasattr(raw, "keys"):
            raise InputError("give each case as a list of values, in the order of the predictors.")
        cases: list[list[object]] = []
        for entry in _listed(raw):
            if isinstance(entry, str):
                cases += map(_listed, self.split(entry, decimal))
            else:
                cases.append(_listed(entry))
        return tuple(tuple(_number_or_word(part, decimal) for part in case) for case in cases)

    @staticmethod
    def split(text: str, decimal: str) -> list[list[str]]:
        marks = ";\t" if decimal == "," else ",;\t"
        part = re.compile(rf'[{marks}](?: *"((?:[^"]|"")*)" *(?=[{marks}]|$)|([^{marks}]*))')
        return [
            [bare or within.replace('""', '"') for within, bare in part.findall(f";{line.strip()}")]
            for line in text.splitlines()
            if line.strip()
        ]

    def text(self, value: Any, decimal: str = ".") -> str:
        separator = "; " if decimal == "," else ", "
        return "\n".join(
            separator.join(
                part if isinstance(part, str) else number_text(part, decimal) for part in case
            )
            for case in (() if value is None or value is REQUIRED else value)
        )


class TypedRows(Lines):
    """Rows of figures, read as `Cases` are but typed in a plain box of lines."""

    def parse(self, raw: object, decimal: str) -> Any:
        for line in super().parse(raw, decimal) if isinstance(raw, str | tuple) else ():
            if decimal == "." and _SPACED.search(line) and (found := _THOUSANDS.search(line)):
                raise InputError(
                    f"{found[0]} could be one number or several. Leave out thousands separators, "
                    "and put a space after each comma."
                )
        return Cases(self.label, self.help).parse(raw, decimal)

    def text(self, value: Any, decimal: str = ".") -> str:
        return Cases(self.label, self.help).text(value, decimal)


def _number_or_word(part: object, decimal: str) -> float | str:
    """Whether a word will do is for the analysis to say. So is the day number of a date."""
    try:
        number = read_number(part, decimal)
        return date_text(number) if read_cell(plain_cell(part)).sort is Sort.DATE else number
    except InputError:
        return "" if part is None else trimmed(str(part))


def declared_parameters(function: Callable[..., object]) -> Mapping[str, object]:
    """Each parameter's declaration: the first note of its `Annotated` type, or else the type.

    A field comes back with the parameter's name and default filled in.
    """
    declared: dict[str, object] = {}
    for name, parameter in signature(function).parameters.items():
        hint = parameter.annotation
        note = get_args(hint)[1] if get_origin(hint) is Annotated else hint
        if isinstance(note, Field):
            note = replace(note, name=name, default=parameter.default)
        declared[name] = note
    return declared


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Points any refusal at this field, where a dialog then puts the cursor."""
    try:
        yield
    except InputError as problem:
        problem.field = field
        raise
