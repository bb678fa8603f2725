"""Writes key workbooks, with their formulas as an instructor would type them."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from xlregress.errors import InputError
from xlregress.grading.engine.book import read_book
from xlregress.grading.engine.calculator import Calculator
from xlregress.grading.engine.saving import saved
from xlregress.grading.sheets import HEADING, TO_TYPE, Sheets
from xlregress.report.sheet import looks

HEADINGS = {
    "Question": 10,
    "Prompt": 62,
    "Answer": 20,
    "Tolerance": 10,
    "Points": 7,
    "Type": 9,
    "Choices": 30,
    "Try an answer": 14,
    "Earned": 8,
}
HINTS = {
    "Format": "Leave this as it is.",
    "Title": "Heads each handout, and names the marks for your LMS.",
    "Instructions": "Shown above the questions.",
    "Data": "same, sample or perturb: how each student's data are made.",
    "Sample rows": "How many rows a sample has.",
    "Keep unchanged": "Columns that are never perturbed, parted by semicolons.",
    "Secret": "Needed if data vary: any words, so that students cannot work out each other's data.",
}
ABOUT = "The key: for you alone. Students get the prompts and their own data, and no formula."
FIRST_ROW = 4
CELL = looks.BODY._replace(valign="top")
LOOKS = {
    # Or Excel would make 0.01 of a typed 1%, which means another tolerance to GRADE.
    "Tolerance": CELL._replace(number_format="@"),
    "Hint": CELL._replace(colour=looks.GREY, size=10),
}


def key_workbook(
    data: Sequence[Sequence[object]],
    questions: Sequence[Sequence[object]],
    settings: Mapping[str, object],
    mistakes: Sequence[Sequence[object]] = (),
    try_out: bool = False,
) -> bytes:
    """A question has the cells of HEADINGS, as far as it needs them. The first is on row 4."""
    sheets = Sheets(use_future_functions=True, default_date_format="yyyy-mm-dd")

    def table(name: str, widths: Mapping[str, int], rows: Sequence[Sequence[object]], top: int = 0):
        sheet = sheets.page(name)
        sheet.hide_gridlines(1)  # only on paper, as rows will be added
        sheet.write_row(top, 0, list(widths), sheets.format(HEADING))
        sheet.set_row_pixels(top, 26)
        for column, (title, width) in enumerate(widths.items()):
            sheet.set_column(column, column, width, sheets.format(LOOKS.get(title, CELL)))
        for at, row in enumerate(rows, top + 1):
            for column, cell in enumerate(row):
                if isinstance(cell, str) and cell.startswith("{="):
                    array = cell[1:-1], sheets.format(CELL)
                    sheet.write_dynamic_array_formula(at, column, at, column, *array)
                else:
                    sheet.write(at, column, cell)
        sheet.freeze_panes(top + 1, 0)
        return sheet

    key = table("Key", HEADINGS, questions, FIRST_ROW - 2)
    key.ignore_errors({"number_stored_as_text": "D1:D1000"})
    key.set_row_pixels(0, 36)
    key.write(0, 0, settings.get("Title", "Key"), sheets.format(looks.TITLE._replace(wrap=False)))
    about = [ABOUT, *[None] * (len(HEADINGS) - 1)]
    key.write_row(1, 0, about, sheets.format(looks.FACTS._replace(size=10, wrap=False)))
    for row, question in enumerate(questions if try_out else (), FIRST_ROW):
        if question[5:6] not in (("prose",), ("input",)):
            key.write(f"H{row}", None, sheets.format(CELL._replace(fill=TO_TYPE)))
            key.write(f"I{row}", f"=GRADE(H{row},C{row},D{row},E{row})")
    table("Data", {str(name): len(str(name)) + 10 for name in data[0]}, data[1:])
    rows = [(label, value, HINTS.get(label)) for label, value in {"Format": 1, **settings}.items()]
    table("Settings", {"Setting": 52, "Value": 40, "Hint": 60}, rows)
    table("Mistakes", {"Question": 10, "Wrong answer": 16, "Feedback": 70, "Credit": 8}, mistakes)
    return sheets.content()


def with_values(workbook: bytes) -> bytes:
    """Formulas get their values and spills, and a bare `REG_PI(` its link to the add-in."""
    calculator = Calculator(read_book(workbook))
    calculator.calculate_all()
    for refusal in calculator.refusals.values():
        raise InputError(refusal)
    undated = BytesIO()  # so that a rebuilt file is identical
    with ZipFile(BytesIO(saved(workbook, calculator, {}))) as dated, ZipFile(undated, "w") as copy:
        for name in dated.namelist():
            copy.writestr(ZipInfo(name), dated.read(name), ZIP_DEFLATED)
    return undated.getvalue()
