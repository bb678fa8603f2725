"""Finishes a workbook from XlsxWriter as Excel would have saved it."""

from xlregress.errors import InputError
from xlregress.grading.engine.book import read_book
from xlregress.grading.engine.calculator import Calculator
from xlregress.grading.engine.saving import saved


def with_values(workbook: bytes) -> bytes:
    """Formulas get their values and spills, and a bare `REG_PI(` its link to the add-in."""
    calculator = Calculator(read_book(workbook))
    calculator.calculate_all()
    for refusal in calculator.refusals.values():
        raise InputError(refusal)
    return saved(workbook, calculator, {})
