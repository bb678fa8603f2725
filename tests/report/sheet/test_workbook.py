import io
import re
from dataclasses import replace
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest
from openpyxl.utils.escape import unescape
from openxml_audit import OpenXmlValidator
from python_calamine import CalamineWorkbook

from tests.report.samples import FORMULA_LIKE, per_row_table, sample_report
from xlregress.report.blocks import (
    Figure,
    Mark,
    ResultColumn,
    ResultTable,
    Scatter,
    Sentences,
    Series,
    Summary,
)
from xlregress.report.formats import TEXT
from xlregress.report.report import Report
from xlregress.report.sheet import sections, workbook, write_workbook


def written(report):
    file = io.BytesIO()
    write_workbook(report, file)
    file.seek(0)
    return file


def sheet_of(report):
    return openpyxl.load_workbook(written(report)).active


def cells_of(sheet):
    return [cell for row in sheet.iter_rows() for cell in row if cell.value is not None]


@pytest.fixture(params=["in memory", "streamed"])
def both_ways(request, monkeypatch):
    if request.param == "streamed":
        monkeypatch.setattr(workbook, "_MOST_CELLS_IN_MEMORY", 0)


@pytest.mark.usefixtures("both_ways")
def test_the_file_is_valid_and_has_nothing_that_a_copy_would_drag_along(tmp_path):
    write_workbook(sample_report("Sheet1!A1\x00"), tmp_path / "r.xlsx")
    findings = OpenXmlValidator().validate(tmp_path / "r.xlsx").errors
    # Streamed rows hold their text inline. That is valid, though Excel saves it another way.
    assert [found for found in findings if not found.id.startswith("Excel_Inline")] == []
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    assert book.sheetnames == ["Regression Analysis"]
    assert book.named_styles == ["Normal"]
    assert not book.active.tables
    assert b"definedName" not in ZipFile(tmp_path / "r.xlsx").read("xl/workbook.xml")
    assert {(cell.font.name, cell.font.scheme) for cell in cells_of(book.active)} == {
        ("Calibri", None)
    }


def test_cells_hold_numbers_with_formats_and_only_p_values_are_yellow():
    report = sample_report()
    cells = cells_of(sheet_of(report))
    formats = {cell.value: cell.number_format for cell in cells}
    assert (formats[0.0658], formats[6.93e-6]) == (".0000", "0.00E+00")
    residual = report.blocks[-1].columns[2].values[0]
    assert formats[float(f"{residual:.16g}")] == "#,##0.0000"

    def filled(colour):
        return {cell.value for cell in cells if cell.fill.fgColor.rgb == f"FF{colour}"}

    assert filled("FFFFCC") == {0.03, "p ≤ .05"}
    assert filled("FFFF00") == {6.93e-6, 0, 0.008, "p ≤ .01"}
    assert len(filled("FBDDD5")) == report.blocks[-1].essential.sum() == 1


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("name", FORMULA_LIKE)
def test_users_text_stays_text(name):
    file = written(sample_report(name, rows=3))
    book = CalamineWorkbook.from_filelike(file)
    rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert sum(row.count(name) for row in rows) >= 3
    package = ZipFile(file)
    assert not re.search(b"<f[ >]|<hyperlink", package.read("xl/worksheets/sheet1.xml"))
    for number in (1, 2):
        chart = ElementTree.fromstring(package.read(f"xl/charts/chart{number}.xml"))
        assert name in map(unescape, chart.itertext())
        assert all(f.text.startswith("'Regression Analysis'!$") for f in chart.findall(".//{*}f"))


@pytest.mark.usefixtures("both_ways")
def test_charts_draw_shared_hidden_columns_and_cover_no_cell():
    report = sample_report(rows=400)
    sheet = sheet_of(replace(report, blocks=report.blocks[:-1]))
    first, second, _ = sheet._charts
    reference = first.series[0].xVal.numRef.f
    assert reference == second.series[0].xVal.numRef.f
    column = [row[0] for row in sheet[reference.split("!")[1].replace("$", "")]]
    assert [cell.value for cell in column] == pytest.approx(report.blocks[-4].series[0].x)
    assert sheet.column_dimensions[column[0].column_letter].hidden
    assert sheet.row_dimensions[column[-1].row].hidden
    for chart in sheet._charts:
        top, bottom = chart.anchor._from.row + 1, chart.anchor.to.row + 1
        under = sheet.iter_rows(top, bottom, 1, column[0].column - 1, values_only=True)
        assert not any(value is not None for row in under for value in row)
        assert not any(top <= gap.id < bottom for gap in sheet.row_breaks.brk)
    assert sheet.row_breaks.brk
    assert b'plotVisOnly val="1"' not in ZipFile(written(report)).read("xl/charts/chart1.xml")


def test_thinning_is_mentioned_once_and_only_when_it_happens():
    def mentions(rows):
        report = sample_report(rows=rows)
        sheet = sheet_of(replace(report, blocks=report.blocks[-4:-1]))
        return sum("2,000 points" in str(cell.value) for cell in cells_of(sheet))

    assert (mentions(50), mentions(2500)) == (0, 1)


def test_a_table_too_long_for_the_sheet_keeps_its_essential_rows(monkeypatch):
    monkeypatch.setattr(sections, "SHEET_ROWS", sections._ROWS_KEPT_FREE + 100)
    table = per_row_table(1000)
    first = [row[0].value for row in sheet_of(Report("Long", [table])).iter_rows()]
    shown = [value for value in first if isinstance(value, int)]
    assert len(shown) == 100
    assert set(shown) >= set(np.flatnonzero(table.essential) + 1)
    assert first[-1].startswith("Showing 100 of 1,000 rows")


def test_a_short_table_leaves_its_room_to_a_long_one(monkeypatch):
    monkeypatch.setattr(sections, "SHEET_ROWS", sections._ROWS_KEPT_FREE + 100)
    sheet = sheet_of(Report("Two", [per_row_table(10), per_row_table(90)]))
    assert sum(isinstance(cell.value, int) for cell in sheet["A"]) == 100


def test_the_rows_of_observations_can_be_sorted():
    sheet = sheet_of(sample_report())
    first = next(cell.row for cell in cells_of(sheet) if cell.value == "Observation") + 1
    assert all(merged.max_row < first for merged in sheet.merged_cells.ranges)


def test_text_too_long_for_one_row_runs_on_whole():
    digits = "1234567890" * 4000
    sheet = sheet_of(Report("Big", [Summary("", [[Figure("n!", digits)]])]))
    assert "".join(cell.value or "" for cell in sheet["B"][1:]) == digits
    assert max(row.height for row in sheet.row_dimensions.values()) <= 409


def test_empty_blocks_are_harmless():
    chart = sample_report().blocks[-3]
    nothing = Series(Mark.POINTS, np.array([np.nan]), np.array([1.0]))
    table = ResultTable("None", [ResultColumn("x", [])], essential=[])
    report = Report("", [replace(chart, series=[nothing]), table, Summary("Empty", [[]])])
    assert {"None", "x", "Empty"} <= {cell.value for cell in cells_of(sheet_of(report))}
    assert "None\nx" in report.text()


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("A/B: [x]? _x000D_", "A B x x000D_"),
        ("'History'", "Report"),
        ("😀" * 20, "😀" * 15),
        ("x" * 40, "x" * 31),
    ],
)
def test_the_sheets_name_is_one_that_excel_allows(title, name):
    assert sheet_of(Report(title, [])).title == name


def test_a_long_series_is_in_the_cells_alone_and_unusual_points_do_not_swamp_it():
    x, y = np.random.default_rng(0).uniform(size=(2, 30_000))
    series = [Series(Mark.POINTS, x, y), Series(Mark.UNUSUAL_POINTS, x[:3000], y[:3000] / 99)]
    series.append(Series(Mark.LINE, x[:2], y[:2]))
    sheet = sheet_of(Report("Long", [Scatter("Long", "x", "y", "", series)]))
    cloud, unusual, line = (drawn.yVal.numRef for drawn in sheet._charts[0].series)
    drawn = [len(sheet[own.f.split("!")[1].replace("$", "")]) for own in (cloud, unusual)]
    assert 1900 < drawn[0] < 2010
    assert drawn[1] < 0.6 * drawn[0]
    assert not cloud.numCache.pt
    assert len(line.numCache.pt) == 2


def test_a_decision_stands_in_its_stacks_column_of_values():
    stack = [Figure("Alpha", 0.05), Figure("Decision", "Fail to reject H₀", TEXT)]
    sheet = sheet_of(Report("Test", [Summary("", [stack])]))
    cells = {cell.value: cell for cell in cells_of(sheet)}
    alpha, decision = cells[0.05], cells["Fail to reject H₀"]
    assert (decision.column, decision.alignment.horizontal) == (alpha.column, "right")
    assert sheet.cell(decision.row, decision.column + 1).border.bottom.style is None


def test_a_sentence_that_might_just_fit_is_narrowed_to_fill_its_second_line():
    def last_columns(words):
        sheet = sheet_of(Report("T", [Sentences(["word " * words])]))
        merged = sorted(sheet.merged_cells.ranges, key=lambda cells: cells.min_row)
        return merged[-1].max_col, merged[0].max_col

    narrowed = [words for words in range(10, 34) if len(set(last_columns(words))) > 1]
    assert narrowed == list(range(narrowed[0], narrowed[-1] + 1))
    assert 18 < narrowed[0] < narrowed[-1] < 28


@pytest.mark.parametrize(("x", "start", "step"), [([1, 2, 3], 0, 1), ([1, 2.5, 3], 0.5, 0.5)])
def test_whole_numbers_have_no_ticks_between_them(x, start, step):
    series = Series(Mark.POINTS, np.array(x, float), np.ones(3))
    axis = sheet_of(Report("T", [Scatter("T", "x", "y", "", [series])]))._charts[0].x_axis
    assert (axis.scaling.min, axis.majorUnit) == (start, step)
