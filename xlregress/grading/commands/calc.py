"""Calculating a workbook without Excel."""

from pathlib import Path

from xlregress.declare.analysis import analysis
from xlregress.declare.menu import Menu
from xlregress.grading.commands import Book
from xlregress.report.report import Report


@analysis(menu=Menu.INSTRUCTOR, title="Calculate Formulas", position=4)
def calc(book: Book) -> Report:
    """Work out every xlregress formula in a workbook, without Excel."""
    from xlregress.grading.checking.calc import calc_report

    return calc_report(Path(book))
