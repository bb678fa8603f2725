"""The value of every xlregress formula in a workbook, worked out without Excel."""

import os
from collections.abc import Iterator
from pathlib import Path

from xlregress.data.cells import Cell
from xlregress.data.tokens import cell_text
from xlregress.declare.catalogue import worksheet_functions
from xlregress.errors import ExcelError
from xlregress.grading.engine.book import Place, file_content, read_book
from xlregress.grading.engine.calculator import Calculator
from xlregress.grading.engine.text import as_typed
from xlregress.report.blocks import Block, Headline, ResultColumn, ResultTable, Value
from xlregress.report.report import Report


def calc_report(path: str | os.PathLike[str]) -> Report:
    path = Path(path)
    calculator = Calculator(read_book(file_content(path), path.name))
    calculator.calculate_all()
    rows: list[tuple[str, Value, str]] = []
    problems: list[tuple[str, str]] = []
    formulas = dict(_own_formulas(calculator))
    for place, formula in formulas.items():
        if place in calculator.refusals:
            problems.append((str(place), calculator.refusals[place]))
            continue
        for at, value in calculator.results(place).items():
            rows.append((str(at), _shown(value), formula if at == place else ""))
        if isinstance(calculator.value(place), ExcelError):
            problems.append((str(place), calculator.why(place)))
    count = f"{len(formulas):,} xlregress formula{'s' * (len(formulas) != 1)}"
    without = f", {len(problems):,} with no value" * bool(problems)
    blocks: list[Block] = [Headline(f"{path.name} has {count}{without}.")]
    for title, headings, lines in (
        ("Values", ("Cell", "Value", "Formula"), rows),
        ("Formulas with no value", ("Cell", "Why"), problems),
    ):
        if lines:
            columns = zip(headings, zip(*lines, strict=True), strict=True)
            blocks.append(ResultTable(title, [ResultColumn(*column) for column in columns]))
    return Report("Calculated Formulas", blocks, [path.name])


def _own_formulas(calculator: Calculator) -> Iterator[tuple[Place, str]]:
    book = calculator.book
    for sheet in book.sheets.values():
        for at, formula in sheet.formulas.items():
            place = Place(sheet.name, *at)
            if place in calculator.formulas:
                if calculator.formulas[place].calls:
                    yield place, as_typed(formula.text, book.other_links)
            elif any(f"{name}(" in formula.text.upper() for name in worksheet_functions()):
                yield place, formula.text


def _shown(value: Cell) -> Value:
    return value if isinstance(value, float) else cell_text(value)
