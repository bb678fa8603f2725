"""The key that answers a regrade request."""

from xlregress.grading.engine.book import Place, read_book
from xlregress.grading.engine.calculator import Calculator
from xlregress.grading.engine.saving import saved
from xlregress.grading.key.tables import DATA_SHEET, data_body
from xlregress.grading.model import Grid, Key


def live_key(key: Key, data: Grid) -> bytes:
    """The instructor's key on one student's data, without its Secret."""
    book = read_book(key.content)
    sheet = book.sheet(DATA_SHEET)
    changes = {
        Place(sheet.name, row, column): cell
        for row, cells in enumerate(data_body(key, data), 2)
        for column, cell in enumerate(cells, 1)
    }
    if key.settings.secret:
        secret = book.place(key.settings.secret_cell)
        if formula := (formulas := book.sheet(secret.sheet).formulas).get(secret[1:]):
            formulas[secret[1:]] = formula._replace(text='=""')
        changes[secret] = None
    for place, cell in changes.items():
        book.sheet(place.sheet).values[place[1:]] = cell
    calculator = Calculator(book)
    calculator.calculate_all()
    return saved(key.content, calculator, changes)
