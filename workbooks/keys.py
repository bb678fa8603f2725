"""Writes key workbooks, with their formulas as an instructor would type them."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from io import BytesIO

import xlsxwriter

HEADINGS = {
    "Question": 10,
    "Prompt": 62,
    "Answer": 16,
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
FIRST_ROW = 4


def key_workbook(
    data: Sequence[Sequence[object]],
    questions: Sequence[Sequence[object]],
    settings: Mapping[str, object],
    mistakes: Sequence[Sequence[object]] = (),
    try_out: bool = False,
) -> bytes:
    """A question has the cells of HEADINGS, as far as it needs them. The first is on row 4."""
    content = BytesIO()
    options = {"in_memory": True, "use_future_functions": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(content, options) as book:
        # A fixed date keeps a rebuilt file identical.
        book.set_properties({"created": datetime(2027, 1, 1)})
        heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#EEF2F9"})
        wrapped = book.add_format({"text_wrap": True, "valign": "top", "align": "left"})
        # Or Excel would make 0.01 of a typed 1%, which means another tolerance to GRADE.
        as_typed = book.add_format({"num_format": "@", "valign": "top", "align": "left"})

        def table(
            name: str, widths: Mapping[str, int], rows: Sequence[Sequence[object]], top: int = 0
        ):
            sheet = book.add_worksheet(name)
            sheet.write_row(top, 0, list(widths), heading)
            for column, (title, width) in enumerate(widths.items()):
                sheet.set_column(
                    column, column, width, as_typed if title == "Tolerance" else wrapped
                )
            for at, row in enumerate(rows, top + 1):
                for column, cell in enumerate(row):
                    if isinstance(cell, str) and cell.startswith("{="):
                        sheet.write_dynamic_array_formula(
                            at, column, at, column, cell[1:-1], wrapped
                        )
                    else:
                        sheet.write(at, column, cell)
            sheet.freeze_panes(top + 1, 0)
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)
            return sheet

        key = table("Key", HEADINGS, questions, FIRST_ROW - 2)
        key.ignore_errors({"number_stored_as_text": "D1:D1000"})
        key.write(0, 0, settings.get("Title", "Key"), book.add_format({"bold": True, "size": 14}))
        for row, question in enumerate(questions if try_out else (), FIRST_ROW):
            if question[5:6] not in (("prose",), ("input",)):
                key.write(f"I{row}", f"=GRADE(H{row},C{row},D{row},E{row})")
        table("Data", {str(name): len(str(name)) + 10 for name in data[0]}, data[1:])
        rows = [
            (label, value, HINTS.get(label)) for label, value in {"Format": 1, **settings}.items()
        ]
        table("Settings", {"Setting": 52, "Value": 40, "Hint": 60}, rows)
        table(
            "Mistakes", {"Question": 10, "Wrong answer": 16, "Feedback": 70, "Credit": 8}, mistakes
        )
    return content.getvalue()
