import json

import openpyxl

from tests.report.stamps import read_recipe_text
from xlregress.report import stamp
from xlregress.report.report import Report


def test_a_long_recipe_comes_back_whole_from_the_hidden_row(tmp_path):
    recipe = {"names": ["=价 _x0041_ 😀\n" * 3000]}
    Report("Title", [], recipe=recipe).save(tmp_path / "r.xlsx")
    assert json.loads(read_recipe_text(tmp_path / "r.xlsx")) == recipe
    sheet = openpyxl.load_workbook(tmp_path / "r.xlsx").active
    assert sheet["A1"].value == stamp.MARKER
    assert sheet.cell(stamp.STAMP_ROW, stamp.FIRST_PIECE_COLUMN).value.startswith('{"names"')
    assert sheet.row_dimensions[stamp.STAMP_ROW].hidden
