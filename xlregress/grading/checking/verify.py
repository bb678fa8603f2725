"""Runs a workbook's reports again, and lists the numbers that no longer agree with its data."""

import os
from collections.abc import Sequence
from io import BytesIO
from itertools import count, takewhile
from pathlib import Path

from xlregress import progress
from xlregress.data.cells import Range
from xlregress.data.files import read_file
from xlregress.declare.catalogue import find_analysis
from xlregress.declare.recipe import Recipe
from xlregress.errors import InputError
from xlregress.grading.checking.differences import Change, changes
from xlregress.grading.engine.book import Book, Sheet, file_content, read_book
from xlregress.report.blocks import Block, Headline, Note, ResultColumn, ResultTable
from xlregress.report.report import Report
from xlregress.report.sheet import write_workbook
from xlregress.report.stamp import FIRST_PIECE_COLUMN, MARKER
from xlregress.version import __version__

_SOURCE_NAME = "xlregress_source_"

_MOST_SHOWN_WHOLE = 1000


def verify_report(path: str | os.PathLike[str]) -> Report:
    path = Path(path)
    book = read_book(file_content(path), path.name)
    sheets = [sheet for sheet in book.sheets.values() if _stamp(sheet)]
    if not sheets:
        raise InputError(f"{path.name} holds no xlregress report.")
    verdicts, found, unchecked = [], [], 0
    any_from_another_version = False
    for done, sheet in enumerate(sheets):
        progress.advance("Checking the reports", done / len(sheets))
        try:
            recipe = Recipe.from_json(_stamp(sheet))
            differing = changes(sheet, _rerun(path, book, sheet, recipe))
        except InputError as problem:
            verdicts.append(f"Cannot be checked. {problem}")
            unchecked += 1
        else:
            verdicts.append(_verdict(len(differing), recipe))
            found += differing
            any_from_another_version |= bool(differing) and recipe.version != __version__
    names = [sheet.name for sheet in sheets]
    blocks: list[Block] = [
        Headline(_headline(len(sheets), len({change.sheet for change in found}), unchecked)),
        ResultTable("Reports", [ResultColumn("Sheet", names), ResultColumn("Result", verdicts)]),
    ]
    if found:
        cause = "Either the data or the report were changed after the report was made"
        if any_from_another_version:
            cause += ", or the version that made it gave other words or figures"
        blocks += [_table(found), Note(f"{cause}.")]
    return Report("Check of Reports", blocks, [path.name])


def _stamp(sheet: Sheet) -> str:
    """The recipe's text, if the sheet is a report. Rows or columns may have been put before it."""
    for (row, column), value in sheet.values.items():
        if value == MARKER:
            first = column + FIRST_PIECE_COLUMN - 1
            pieces = (sheet.values.get((row, at)) for at in count(first))
            return "".join(map(str, takewhile(bool, pieces)))
    return ""


def _source(path: Path, book: Book, sheet: Sheet, recipe: Recipe) -> Range:
    """The report's hidden names follow inserted rows and renamed sheets, which addresses cannot."""
    names = (book.names.get((sheet.name.lower(), f"{_SOURCE_NAME}{at}"), "") for at in count(1))
    addresses = [name.removeprefix("=") for name in takewhile(bool, names)]
    if any("#REF!" in address or "[" in address for address in addresses):
        raise InputError("Its data were deleted, or are in another workbook.")
    if not addresses:
        for name, _ in recipe.source:
            if book.sheets.get(name.lower(), sheet) is sheet:
                raise InputError("Its data are not in this workbook.")
        addresses = [f"{name}!{address}" for name, address in recipe.source]
    return tuple(area for address in addresses for area in read_file(path, address=address))


def _rerun(path: Path, book: Book, sheet: Sheet, recipe: Recipe) -> Sheet:
    report = find_analysis(recipe.analysis).run(_source(path, book, sheet, recipe), recipe.options)
    content = BytesIO()
    write_workbook(report, content)
    [fresh] = read_book(content.getvalue()).sheets.values()
    return fresh


def _verdict(differing: int, recipe: Recipe) -> str:
    if not differing:
        return "Agrees with its data."
    numbers = "1 number differs." if differing == 1 else f"{differing:,} numbers differ."
    if recipe.version == __version__:
        return numbers
    return f"{numbers} It was made by xlregress {recipe.version}, which may account for some."


def _headline(reports: int, differing: int, unchecked: int) -> str:
    if not differing and not unchecked:
        return "Every report agrees with its data."
    counts = {"No longer in agreement": differing, "Not checked": unchecked}
    of = f"of {reports} report{'s' * (reports > 1)}"
    return " ".join(f"{label}: {number} {of}." for label, number in counts.items() if number)


def _table(found: Sequence[Change]) -> ResultTable:
    return ResultTable(
        "Numbers that differ",
        [
            ResultColumn("Cell", [change.where for change in found]),
            ResultColumn("In the report", [change.shown for change in found]),
            ResultColumn("From the data", [change.due for change in found]),
            ResultColumn("Row", [change.label for change in found]),
        ],
        # A table that may be cut has one number format, in which a tiny p-value would show as zero.
        essential=[False] * len(found) if len(found) > _MOST_SHOWN_WHOLE else None,
    )
