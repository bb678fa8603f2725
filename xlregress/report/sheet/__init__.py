"""A report as a one-sheet workbook with native charts."""

from xlregress.report.sheet.workbook import write_workbook

__all__ = ["write_workbook"]
