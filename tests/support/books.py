"""Workbooks of formulas, for tests of the formula engine."""

import tempfile
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import xlsxwriter

from tests.support.pictures import run_program
from xlregress.grading.engine.book import Place, read_book
from xlregress.grading.engine.calculator import Calculator


def workbook(data, formulas, prepare=None, arrays=False):
    """`formulas` go down column A of sheet Work. `prepare` gets the book and both sheets."""
    content = BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "use_future_functions": True}) as book:
        sheet, work = book.add_worksheet("Data"), book.add_worksheet("Work")
        for row, cells in enumerate(data):
            sheet.write_row(row, 0, cells)
        for row, formula in enumerate(formulas):
            if arrays:
                work.write_array_formula(row, 0, row, 0, formula, None, "")
            else:
                work.write(row, 0, formula)
        if prepare:
            prepare(book, sheet, work)
    return content.getvalue()


def calculated(content, count):
    """The first cells of Work's column A, each as its value or why it is refused."""
    calculator = Calculator(read_book(content))
    calculator.calculate_all()
    places = [Place("Work", row, 1) for row in range(1, count + 1)]
    return [calculator.refusals.get(place) or calculator.value(place) for place in places]


def edited(content, part, old, new):
    """With some text replaced in one of its parts."""
    result = BytesIO()
    with ZipFile(BytesIO(content)) as source, ZipFile(result, "w") as target:
        assert old.encode() in source.read(part)
        for name in source.namelist():
            text = source.read(name)
            target.writestr(
                name, text.replace(old.encode(), new.encode()) if name == part else text
            )
    return result.getvalue()


def saved_by_libreoffice(content):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "book.xlsx").write_bytes(content)
        private = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        options = ["--headless", "--convert-to", "xlsx", "--outdir", folder / "saved"]
        run_program("soffice", private, *options, folder / "book.xlsx")
        return (folder / "saved" / "book.xlsx").read_bytes()
