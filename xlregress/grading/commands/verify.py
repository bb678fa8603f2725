"""Checking reports against their data."""

from pathlib import Path

from xlregress.declare.analysis import analysis
from xlregress.declare.menu import Menu
from xlregress.grading.commands import Book
from xlregress.report.report import Report


@analysis(menu=Menu.INSTRUCTOR, title="Verify Reports", position=3)
def verify(book: Book) -> Report:
    """Rerun a workbook's reports, and list the numbers that no longer agree with its data."""
    from xlregress.grading.checking.verify import verify_report

    return verify_report(Path(book))
