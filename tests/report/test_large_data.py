"""Reports of more rows or columns than a terminal or a sheet can show."""

import io

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

from xlregress import InputError
from xlregress.declare.catalogue import find_analysis
from xlregress.report.blocks import ResultColumn, ResultTable
from xlregress.report.report import Report
from xlregress.report.sheet import sections, write_workbook, writer
from xlregress.report.text import render_text

ROWS, STRAY = 2500, 77.125


def cells_written(report):
    write_workbook(report, file := io.BytesIO())
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


def without_charts(report):
    return Report("Tables", [block for block in report.blocks if isinstance(block, ResultTable)])


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("regression", {"y": "y", "x": "x"}),
        ("individuals", {"y": "y"}),
        ("smoothing", {"y": "y"}),
        ("moving-average", {"y": "y", "terms": 3}),
        ("trend", {"y": "y"}),
    ],
)
def test_a_cut_table_says_so_and_keeps_a_late_stray(name, options, monkeypatch):
    monkeypatch.setattr(sections, "SHEET_ROWS", sections._ROWS_KEPT_FREE + 600)
    x, y = np.random.default_rng(0).uniform(size=(2, ROWS)).round(3)
    y[-3] = STRAY
    report = find_analysis(name)({"x": x, "y": y}, **options)
    rows = cells_written(without_charts(report))
    assert len(rows) < 700
    assert any(STRAY in row for row in rows[-100:])
    assert any(f"of {ROWS:,} rows" in str(row[0]) for row in rows)
    assert len(report.text().splitlines()) < 250


def test_a_long_table_is_cut_even_if_it_names_no_rows_to_keep():
    report = Report("Long", [ResultTable("Items", [ResultColumn("n", np.arange(ROWS))])])
    assert "Showing 60 of 2,500 rows: the first ones." in report.text()
    assert len(cells_written(report)) > ROWS


def test_the_note_says_when_the_rows_kept_are_the_last():
    table = ResultTable("T", [ResultColumn("n", np.arange(99))], essential=np.arange(99) > 86)
    assert "the first ones, and the last 12." in Report("Long", [table]).text()


def test_more_columns_than_a_sheet_has_are_refused_rather_than_dropped(monkeypatch):
    monkeypatch.setattr(writer, "SHEET_COLUMNS", 20)

    def report(count):
        columns = [ResultColumn(f"c{at}", [at]) for at in range(count)]
        return Report("Wide", [ResultTable("Wide", columns, keep_whole=True)])

    assert cells_written(report(20))[-1][-1] == 19
    with pytest.raises(InputError, match="20 columns of a sheet"):
        cells_written(report(21))


def test_a_terminal_gets_only_the_first_columns_of_a_huge_table():
    at = np.arange(8000)
    data = {"A": [f"a{i}" for i in at % 100], "B": [f"b{i}" for i in at // 80]}
    text = render_text(find_analysis("crosstab")(data))
    assert "columns. The sheet and the JSON have the rest." in text
    assert "(continued)" not in text
