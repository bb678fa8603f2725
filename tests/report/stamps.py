"""Reads a saved report's stamp, as the add-in's VBA does."""

from itertools import takewhile

from python_calamine import CalamineWorkbook

from xlregress.report.stamp import MARKER, STAMP_ROW


def read_recipe_text(path):
    with CalamineWorkbook.from_path(str(path)) as book:
        sheet = book.get_sheet_by_index(0, load_merged_cells=False)
        [[marker, *pieces]] = sheet.to_python(skip_empty_area=False, nrows=STAMP_ROW)
    assert marker == MARKER
    return "".join(takewhile(bool, pieces))
