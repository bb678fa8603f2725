"""Keys for tests."""

import openpyxl

from tests.support.addin import score_rows
from tests.support.needs import ROOT
from workbooks.keys import key_workbook


def key_file(folder, questions, data=None, settings=None, mistakes=()):
    """Questions are (id, prompt, answer, tolerance, points, type, choices), the first on row 4.

    The data default to the scores: Student, Quant and Verbal in A1:C21.
    """
    path = folder / "key.xlsx"
    path.write_bytes(key_workbook(data or score_rows(), questions, settings or {}, mistakes))
    return path


def example_key(name, folder):
    """A copy of an example key, with the Secret that an instructor would type."""
    book = openpyxl.load_workbook(ROOT / "workbooks" / name)
    [row] = (row for row in book["Settings"].iter_rows() if row[0].value == "Secret")
    row[1].value = "pear tree"
    book.save(folder / name)
    return folder / name
