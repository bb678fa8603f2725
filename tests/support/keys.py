"""Keys for tests."""

from tests.support.addin import score_rows
from workbooks.keys import key_workbook


def key_file(folder, questions, data=None, settings=None, mistakes=()):
    """Questions are (id, prompt, answer, tolerance, points, type, choices), the first on row 4.

    The data default to the scores: Student, Quant and Verbal in A1:C21.
    """
    path = folder / "key.xlsx"
    path.write_bytes(key_workbook(data or score_rows(), questions, settings or {}, mistakes))
    return path
