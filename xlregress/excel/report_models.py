"""A workbook's regression reports, as models of one table that Compare Models can start with."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from xlregress.data.addresses import column_letter
from xlregress.data.cells import Range
from xlregress.data.table import Table
from xlregress.data.terms import Power
from xlregress.declare.catalogue import find_analysis
from xlregress.declare.inputs.model import Model
from xlregress.declare.inputs.parts.formula import Formula, Spans, read_formula
from xlregress.declare.recipe import Recipe
from xlregress.errors import InputError
from xlregress.excel.chosen_model import REGRESSION
from xlregress.excel.dialog.dialog import Dialog
from xlregress.excel.dialog.earlier import follow
from xlregress.report.wording import listed
from xlregress.stats.arrays import Indexes

_GONE = "data not found"
_CHANGED = "its data have changed"
_ELSEWHERE = "other data"


class ReportSheet(NamedTuple):
    name: str
    recipe: str
    source: Range


@dataclass(frozen=True)
class _Regression:
    """A report's model, on its own data as they are now. `model` has its powers."""

    formula: Formula
    model: Model
    source: Range
    options: dict[str, Any]

    @property
    def table(self) -> Table:
        return self.model.labels.table

    def shares_table_with(self, other: "_Regression") -> bool:
        """Tables one above the other each have their own labels."""
        rows, others = self.table.row_numbers, other.table.row_numbers
        apart = rows[0] > others[-1] or others[0] > rows[-1]
        stacked = apart and self.table.has_header and other.table.has_header
        return self.source[0].sheet == other.source[0].sheet and not stacked


class ReportModels:
    """Takes the data of the active sheet or report, and failing that the latest report's."""

    def __init__(self, sheets: Sequence[ReportSheet], active: str) -> None:
        self._omitted: dict[str, str] = {}
        found = [regression for sheet in sheets if (regression := self._read(sheet))]
        homes = {active, *(a.sheet for s in sheets if s.name == active for a in s.source)}
        likeliest = sorted(
            found, key=lambda each: (each.formula.name == active, each.source[0].sheet in homes)
        )
        self._regressions = [each for each in found if each.shares_table_with(likeliest[-1])]
        names = [each.formula.name for each in self._regressions]
        self._omitted |= {e.formula.name: _ELSEWHERE for e in found if e.formula.name not in names}

    def areas(self) -> list[tuple[str, str]]:
        """The sheet and address of each area of a range that holds all the models' data."""
        areas = [area for each in self._regressions for area in each.source]
        if not areas:
            return []
        top, bottom = min(a.top for a in areas), max(a.top + a.height - 1 for a in areas)
        columns = np.unique([area.left + at for area in areas for at in range(area.width)])
        return [
            (areas[0].sheet, f"{column_letter(left)}{top}:{column_letter(right)}{bottom}")
            for left, right in _runs(columns, columns)
        ]

    def fill(self, dialog: Dialog) -> InputError | None:
        """Enters the models. Returns a message that names each report left out."""
        if self._regressions and dialog.table:
            for field in dialog.analysis.source_fields:
                if len(values := {each.options[field.name] for each in self._regressions}) == 1:
                    dialog.enter({field.name: values.pop()})
            lines = {each.formula.name: _line(each, dialog.table) for each in self._regressions}
            self._omitted |= {name: _ELSEWHERE for name, line in lines.items() if not line}
            dialog.enter({"model": list(filter(None, lines.values()))})
        if not self._omitted:
            return None
        by_reason = (
            f"{listed(name for name in self._omitted if self._omitted[name] == reason)} ({reason})"
            for reason in dict.fromkeys(self._omitted.values())
        )
        return InputError(f"Reports not included: {'; '.join(by_reason)}.", field="model")

    def _read(self, sheet: ReportSheet) -> _Regression | None:
        try:
            recipe = Recipe.from_json(sheet.recipe)
        except InputError:
            self._omitted[sheet.name] = "recipe unreadable"
            return None
        if sheet.source:
            with suppress(InputError):
                return _regression(sheet, recipe)
        self._omitted[sheet.name] = _CHANGED if sheet.source else _GONE
        return None


def _regression(sheet: ReportSheet, recipe: Recipe) -> _Regression:
    """By way of the report's dialog, so that the recipe is read just as Refresh reads it."""
    analysis = find_analysis(REGRESSION)
    dialog = Dialog(analysis, ".")
    dialog.start_from(sheet.source, analysis.table(sheet.source, {}))
    fields = [field.name for field in (*analysis.input_fields, *analysis.source_fields)]
    wanted = {k: v for k, v in recipe.options.items() if k in (*fields, "degree", "intercept")}
    if problem := follow(dialog, replace(recipe, options=wanted)):
        raise problem
    options = dialog.values({})
    inputs = {field.name: options[field.name] for field in analysis.input_fields}
    plain = Model.read(analysis.table(sheet.source, options), **inputs)
    model = plain.with_powers(options["degree"])
    powers = [
        Power(term, power).name
        for term, degree in zip(model.terms, model.degrees, strict=True)
        for power in range(2, degree + 1)
    ]
    formula = Formula(
        model.response,
        tuple(dict.fromkeys([*plain.groups, *powers])),
        options["intercept"],
        leave_out=tuple(options["leave_out"]),
        name=sheet.name,
    )
    return _Regression(formula, model, sheet.source, options)


def _line(regression: _Regression, table: Table) -> str | None:
    """The plainest text that gives, on the shared table, the very numbers of the report's model."""
    formula, own = regression.formula, regression.table.row_numbers
    if not np.array_equal(own, table.row_numbers):
        formula = replace(formula, spans=_runs(own, np.searchsorted(table.row_numbers, own)))
    left_out = own[regression.model.labels.named(formula.leave_out)]
    by_row = replace(formula, leave_out=tuple(f"row {row}" for row in left_out))
    bracketed = replace(by_row, x=tuple(f"({term})" for term in formula.x))
    for text in map(str, (formula, by_row, bracketed)):
        with suppress(InputError):
            read = read_formula(table, text)
            model, wanted = read.model(table), regression.model
            same_form = (read.intercept, model.degrees) == (formula.intercept, wanted.degrees)
            if (
                same_form
                and np.array_equal(model.y, wanted.y)
                and np.array_equal(model.x, wanted.x)
            ):
                return text
    return None


def _runs(numbers: Indexes, places: Indexes) -> Spans:
    """The first and last of `numbers` in each stretch where their `places` are consecutive."""
    runs = np.split(numbers, np.flatnonzero(np.diff(places) > 1) + 1)
    return tuple((int(run[0]), int(run[-1])) for run in runs)
