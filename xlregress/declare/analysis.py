"""An analysis is declared once; its button, dialog, command and Python call all come from that."""

import dataclasses
import datetime
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from inspect import getdoc
from typing import Any

import numpy as np

from xlregress.data.addresses import area_address
from xlregress.data.cells import Range
from xlregress.data.frames import range_from_python
from xlregress.data.table import Table
from xlregress.declare.fields import (
    Field,
    Flag,
    Location,
    ManyColumns,
    OneColumn,
    declared_parameters,
    is_blank,
)
from xlregress.declare.kind import InputKind
from xlregress.declare.magnitudes import check_data, check_options
from xlregress.declare.menu import Menu
from xlregress.declare.recipe import Recipe
from xlregress.declare.source import read_source
from xlregress.errors import InputError
from xlregress.report.blocks import Note, Sentences
from xlregress.report.report import Report
from xlregress.resources import shipped
from xlregress.version import __version__

SUMMARY = "Summary figures"
_SENTENCES = Flag(
    "Explain in words",
    "Add a few plain sentences on what the results mean.",
    habit=True,
    name="sentences",
    default=True,
)


def _fields_of(function: Callable[..., object]) -> tuple[Field, ...]:
    return tuple(note for note in declared_parameters(function).values() if isinstance(note, Field))


def _values_of(fields: tuple[Field, ...], values: Mapping[str, object]) -> dict[str, Any]:
    return {field.name: values[field.name] for field in fields}


@dataclass(frozen=True)
class Example:
    """Options to try on a sheet of `workbooks/<topic>.xlsx`, or with no data."""

    topic: str = ""
    sheet: str = ""
    options: Mapping[str, object] = dataclasses.field(default_factory=dict)

    def source(self) -> Range:
        from xlregress.data.files import read_file

        path = shipped("workbooks") / f"{self.topic}.xlsx"
        return read_file(path, sheet=self.sheet) if self.topic else ()


@dataclass(frozen=True)
class Analysis:
    """`position` orders a menu. `function` takes at most one input kind, first, then options."""

    function: Callable[..., Report]
    menu: Menu
    title: str
    position: int
    megastat: str = ""  # the menu item that it replaces
    example: Example | None = None

    @property
    def name(self) -> str:
        """The command, and the analysis's name in recipes."""
        return self.function.__name__.replace("_", "-")

    @property
    def summary(self) -> str:
        return (getdoc(self.function) or "").partition("\n")[0]

    @property
    def details(self) -> str:
        """Its conventions and limits, for the reference."""
        return (getdoc(self.function) or "").partition("\n")[2].strip()

    @cached_property
    def input_kind(self) -> type[InputKind] | None:
        first = next(iter(declared_parameters(self.function).values()))
        return first if isinstance(first, type) and issubclass(first, InputKind) else None

    @cached_property
    def source_fields(self) -> tuple[Field, ...]:
        """How the range is read. Changing one of these can change the columns."""
        return _fields_of(read_source) if self.input_kind else ()

    @cached_property
    def input_fields(self) -> tuple[Field, ...]:
        return _fields_of(self.input_kind.read) if self.input_kind else ()

    @cached_property
    def summary_fields(self) -> tuple[Field, ...]:
        """Figures that can stand in for the data."""
        stand_in = self.input_kind and self.input_kind.from_summary
        declared = _fields_of(stand_in) if stand_in else ()
        return tuple(replace(field, section=field.section or SUMMARY) for field in declared)

    def is_summarized(self, entries: Mapping[str, object]) -> bool:
        given = (entries.get(field.name) for field in self.summary_fields)
        # A repeatable flag that was not used arrives as an empty tuple.
        return not all(is_blank(raw) or (isinstance(raw, tuple) and not raw) for raw in given)

    @cached_property
    def option_fields(self) -> tuple[Field, ...]:
        return _fields_of(self.function)

    @cached_property
    def locations(self) -> tuple[Location, ...]:
        return tuple(field for field in self.option_fields if isinstance(field, Location))

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        own = (*self.input_fields, *self.summary_fields, *self.option_fields)
        return (*own, _SENTENCES, *self.source_fields)

    def check(self, entries: Mapping[str, object], decimal: str = ".") -> dict[str, Any]:
        """Every field's value, from what a user entered."""
        names = [field.name for field in self.fields]
        if unknown := [name for name in entries if name not in names]:
            raise InputError(
                f'{self.title} has no option "{unknown[0]}". Its options: {", ".join(names)}.'
            )
        unused = self.input_fields if self.is_summarized(entries) else ()
        fields = (field for field in self.fields if field not in unused)
        values = {field.name: field.value(entries.get(field.name), decimal) for field in fields}
        if self.input_kind:  # the calculators declare wider limits of their own
            check_options(self.fields, values)
        return values

    def read(
        self,
        file: str | os.PathLike[str],
        entries: Mapping[str, object],
        sheet: str | None,
        address: str | None,
    ) -> Range:
        """With no sheet named, the one that has the columns which the entries name."""
        from xlregress.data.files import read_file  # analyses without a file need no file readers

        wanted: list[str] = []
        for field in self.input_fields:
            if isinstance(field, OneColumn | ManyColumns) and not is_blank(entries.get(field.name)):
                named = field.value(entries[field.name])
                wanted += [named] if isinstance(named, str) else named or ()
        return read_file(file, sheet=sheet, address=address, wanted=wanted)

    def table(self, source: Range, entries: Mapping[str, object]) -> Table:
        """The source as this analysis would read it."""
        options = {field.name: field.value(entries.get(field.name)) for field in self.source_fields}
        return read_source(source, **options)

    def run(self, source: Range, entries: Mapping[str, object], decimal: str = ".") -> Report:
        """The one path that every door takes. An analysis that needs no data ignores `source`."""
        values = self.check(entries, decimal)
        options = _values_of(self.option_fields, values)
        facts, notes, places = [], [], []
        if self.input_kind and self.input_kind.from_summary and self.is_summarized(values):
            data = self.input_kind.from_summary(**_values_of(self.summary_fields, values))
            report, facts = self.function(data, **options), [data.rows.summary]
        elif self.input_kind:
            if not source:
                instead = ", ".join(field.label for field in self.summary_fields)
                raise InputError(
                    f"{self.title} needs data{f', or else {instead}' * bool(instead)}."
                )
            table = self.table(source, values)
            with np.errstate(over="ignore", invalid="ignore"):  # the next line refuses the cause
                data = self.input_kind.read(table, **_values_of(self.input_fields, values))
            check_data(data, table)
            report = self.function(data, **options)
            facts = [fact for fact in (table.source, data.rows.summary) if fact]
            standing = [text for text in table.notes if text not in data.rows.overruled]
            notes = [Note(text) for text in (*standing, *data.rows.notes)]
            places = [(area.sheet, area_address(area)) for area in source if area.on_sheet]
        else:
            report = self.function(**options)
        blocks = [
            block
            for block in report.blocks
            if values[_SENTENCES.name] or not isinstance(block, Sentences)
        ]
        return replace(
            report,
            blocks=[*notes, *blocks],
            facts=[*facts, *report.facts, str(datetime.date.today()), f"xlregress {__version__}"],
            recipe={**Recipe(self.name, tuple(places), values).stored(), **report.recipe},
        )

    def __call__(self, data: object = None, /, *paths: object, **options: Any) -> Report:
        """`data` is a DataFrame, a dict of columns, a list of rows or the path of a file, in which
        `sheet` and `range` choose the cells.

        A command on files takes their paths instead, as on the command line.
        """
        names = [field.name for field in self.locations if field.is_positional]
        if len(paths) >= max(1, len(names)):
            raise InputError(f"Give the options of {self.title} by name, as in level=0.9.")
        if names:
            return self.run((), dict(zip(names, (data, *paths), strict=False)) | options)
        if isinstance(data, str | os.PathLike):
            sheet, address = (options.pop(name, None) for name in ("sheet", "range"))
            return self.run(self.read(data, options, sheet, address), options)
        return self.run(() if data is None else range_from_python(data), options)


def analysis(
    *, menu: Menu, title: str, position: int = 0, megastat: str = "", example: Example | None = None
) -> Callable[[Callable[..., Report]], Analysis]:
    return lambda function: Analysis(function, menu, title, position, megastat, example)
