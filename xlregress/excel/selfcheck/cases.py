"""The formulas to try, and the scratch workbook that holds their data."""

from io import BytesIO
from typing import NamedTuple
from zipfile import ZipFile

import xlsxwriter

from xlregress.data.cells import Cell
from xlregress.errors import ExcelError
from xlregress.report.addin_link import LINK_PREFIX, with_addin_link

# The line through these is 0.7 + 1.3x, with a residual variance of 2.1 on 3 degrees of freedom.
DATA = {"x": [1, 2, 3, 4, 5], "y": [2, 3, 4, 8, 6]}
_COLUMN = "E"
_FOREIGN = "Größe 身長"


class Case(NamedTuple):
    """`expected` holds the formula's cell and the one to its right. Text need only appear in it.

    A `saved` formula is in the file; VBA types the others. Nothing relies on an `optional` one.
    """

    name: str
    formula: str
    expected: tuple[Cell, Cell]
    saved: bool = False
    optional: bool = False


_PREDICT = "REG_PREDICT(B2:B6,A2:A6,3)"
CASES = [
    Case("A function", f"={_PREDICT}", (4.6, None)),
    Case("Whole columns", '=REG_STAT(B:B,A:A,"sse")', (6.3, None)),
    Case("An error value", "=REG_PI(B2:B6,A2:A6,3,0.05)", (ExcelError.NUM, None)),
    Case("XLR_WHY", f"=XLR_WHY({_COLUMN}3)", ("alpha", None)),
    Case("An error in the data", "=REG_PREDICT(C2:C6,A2:A6,3)", (ExcelError.DIV0, None)),
    Case("One cell of a table", "=INDEX(REG_COEF(B2:B6,A2:A6),3,2)", (1.3, None)),
    Case("Text in any script", "=INDEX(REG_VIF(D1:D6),1,1)", (_FOREIGN, None)),
    Case(
        "A spill (Excel 2021 or later)",
        "=REG_CI(B2:B6,A2:A6,3)",
        (2.537539, 6.662461),
        optional=True,
    ),
    Case("Another user's formula", f"={LINK_PREFIX}{_PREDICT}", (4.6, None), saved=True),
    Case("Another program's formula", f"={_PREDICT}", (4.6, None), saved=True, optional=True),
]
RESULTS = f"{_COLUMN}1:F{len(CASES)}"


def typed_formulas() -> list[list[str]]:
    """An address and a formula to a row."""
    rows = enumerate(CASES, 1)
    return [[f"{_COLUMN}{row}", case.formula] for row, case in rows if not case.saved]


def scratch_workbook() -> bytes:
    plain = BytesIO()
    with xlsxwriter.Workbook(plain, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Check")
        columns = [["x", *DATA["x"]], ["y", *DATA["y"]], ["y", *DATA["y"]], [_FOREIGN, *DATA["x"]]]
        for position, column in enumerate(columns):
            sheet.write_column(0, position, column)
        sheet.write_formula("C3", "=1/0", None, ExcelError.DIV0.value)
        for row, case in enumerate(CASES, 1):
            if case.saved:
                sheet.write_formula(f"{_COLUMN}{row}", case.formula)
    linked = BytesIO(with_addin_link(plain.getvalue(), ["REG_PREDICT"]))
    with ZipFile(linked, "a") as package:
        package.comment = b"Saved reports have a comment too."
    return linked.getvalue()
