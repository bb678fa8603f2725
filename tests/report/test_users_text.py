"""Headers and labels come out as the same text, whatever they look like."""

import csv
import html
import json
import re
import unicodedata
from itertools import count
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from openpyxl.utils.escape import unescape
from openxml_audit import OpenXmlValidator
from python_calamine import CalamineWorkbook

from xlregress.cli.main import cli
from xlregress.data.cells import Area
from xlregress.declare.catalogue import analyses, find_analysis
from xlregress.report.sheet import workbook, write_workbook

ON_DATA = [analysis for analysis in analyses() if analysis.example and analysis.example.topic]
SCRIPTS = ["売上高", "المبيعات", "מכירות", "ยอดขายที่นี่", "बिक्री", "📈🙂", "Span\u0308 ßİ"]
ODD = [
    *SCRIPTS,
    *["=1+1", "+1x", "@x", "10-59", "1/2", "{=A1}", "[bold]", "<b>&amp;", "<r>x</r>", "_x000D_"],
    *["$(x)", "%s", "{0}", "Sheet1!$A$1", "http://x", '"It\'s"', "--json", "a, b; c", "&P\\1"],
]
# These options are phrases with a syntax of their own.
PHRASES = {"contrasts": [], "model": ["H ~ B", "H ~ B + F"]}
MEANINGFUL = re.compile(r"Yes|No|\d+ Q\d")


def renamed(analysis, names):
    """The example's rows and options with these names for its texts, and the names it took."""
    [area] = analysis.example.source()
    texts = dict.fromkeys(cell for row in area.rows for cell in row if isinstance(cell, str))
    new = dict(zip((text for text in texts if not MEANINGFUL.fullmatch(text)), names, strict=False))
    options = {
        key: [new[item] for item in value if item in new] or PHRASES[key]
        if isinstance(value, list)
        else new.get(value, value)
        for key, value in analysis.example.options.items()
    }
    return [[new.get(cell, cell) for cell in row] for row in area.rows], options, [*new.values()]


def odd_names(first):
    for at in count():
        yield ODD[(first + at) % len(ODD)] + f" ({at})" * (at >= len(ODD))


def outputs(report, path):
    """The text of each place where a report can be read."""
    write_workbook(report, path)
    sheet = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False)
    found = {
        "cells": "".join(str(cell) for row in sheet.to_python()[1:] for cell in row),
        "terminal": report.text(),
        "html": html.unescape(re.sub("<.*?>", "\n", report._repr_html_())),
        "json": "\n".join(map(json.loads, re.findall(r'"(?:[^"\\]|\\.)*"', report.json()))),
    }
    with ZipFile(path) as package:
        assert not re.search(b"<f[ >]|<hyperlink", package.read("xl/worksheets/sheet1.xml"))
        for name in package.namelist():
            if re.match("xl/(charts/chart|drawings/drawing)", name):
                part = ElementTree.fromstring(package.read(name))
                for link in part.findall(".//{*}f"):
                    assert link.text.rpartition("!")[0].replace("'", "") == sheet.name.replace(
                        "'", ""
                    )
                    link.text = ""
                described = (element.get("descr", "") for element in part.iter())
                found[name] = "\n".join([*map(unescape, part.itertext()), *described])
    return {place: re.sub(r"[\s\u2060]", "", text) for place, text in found.items()}


def file_faults(path):
    # Streamed rows hold their text inline. That is valid, though Excel saves it another way.
    findings = OpenXmlValidator().validate(path).errors
    return [found.description for found in findings if not found.id.startswith("Excel_Inline")]


def check(analysis, names, path):
    """Wherever a plain name shows, the odd one that takes its place shows too."""
    rows, options, plain = renamed(analysis, (f"Zq{at}Q" for at in count()))
    expected = outputs(analysis.run((Area(rows),), options), path)
    rows, options, odd = renamed(analysis, names)
    found = outputs(analysis.run((Area(rows),), options), path)
    assert any(name in expected["cells"] for name in plain)
    assert {name for text in expected.values() for name in re.findall(r"(?i)zq\d+q", text)} <= {
        *plain
    }
    return [
        (place, new)
        for place, text in expected.items()
        for old, new in zip(plain, odd, strict=True)
        if old in text and "".join(new.split()) not in found[place]
    ]


@pytest.mark.parametrize("analysis", ON_DATA, ids=lambda analysis: analysis.name)
def test_every_analysis_keeps_odd_names(analysis, tmp_path, monkeypatch):
    turn = ON_DATA.index(analysis)
    if turn % 2:
        monkeypatch.setattr(workbook, "_MOST_CELLS_IN_MEMORY", 0)
    assert check(analysis, odd_names(turn), tmp_path / "r.xlsx") == []


@pytest.mark.parametrize(("name", "most_cells"), [("describe", 0), ("categories", 10**9)])
def test_every_odd_name_can_label_a_chart(name, most_cells, tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_CELLS_IN_MEMORY", most_cells)
    data = {"Kind": ODD * 2, "Size": [at / 7 for at in range(2 * len(ODD))]}
    options = {"y": "Size", "group": "Kind"} if name == "describe" else {"columns": ["Kind"]}
    found = outputs(find_analysis(name)(data, **options), tmp_path / "r.xlsx")
    found["charts"] = "".join(text for place, text in found.items() if "charts" in place)
    for place in ("cells", "terminal", "html", "json", "charts"):
        assert [odd for odd in ODD if "".join(odd.split()) not in found[place]] == []
    assert file_faults(tmp_path / "r.xlsx") == []


def run_command(folder, rows, *arguments):
    with (folder / "data.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return CliRunner().invoke(
        cli, [arguments[0], str(folder / "data.csv"), *arguments[1:]], color=True
    )


@pytest.mark.parametrize("name", ODD)
def test_a_command_can_name_an_odd_column(name, tmp_path):
    rows = [["y", "other", name], [1, 5, 2], [3, 1, 3], [4, 2, 7], [8, 2, 9]]
    result = run_command(tmp_path, rows, "regression", "--y", "y", "--x", name, "--json")
    assert result.exit_code == 0, result.output
    tables = [block for block in json.loads(result.stdout)["blocks"] if block["type"] == "table"]
    assert any(name in row.values() for table in tables for row in table["rows"])


@pytest.mark.parametrize("last", ["5", "\x1b[2J5x"])
def test_escape_codes_reach_the_terminal_in_neither_report_nor_message(last, tmp_path):
    rows = [["\x1b[31mRed\x1b]0;title\x07"], *([number] for number in range(9)), [last]]
    result = run_command(tmp_path, rows, "describe")
    assert "Red" in result.output or "not a number" in result.output
    assert not {"\x1b", "\x07"} & set(result.output)


def test_columns_line_up_in_every_script():
    def cells(line):
        letters = [c for c in line if unicodedata.category(c) not in ("Mn", "Mc", "Cf")]
        return sum(1 + (unicodedata.east_asian_width(c) == "W") for c in letters)

    report = find_analysis("categories")({"Kind": SCRIPTS * 2})
    lines = [line for line in report.text().splitlines() if line.startswith(tuple(SCRIPTS))]
    assert len(lines) >= len(SCRIPTS)
    assert len({cells(line) for line in lines[-len(SCRIPTS) :]}) == 1


def test_a_right_to_left_name_does_not_reverse_its_equation(tmp_path):
    report = find_analysis("regression")({"מכירות": [1, 3, 2, 6], "x": [1, 2, 3, 4]}, y="A", x="x")
    found = outputs(report, tmp_path / "r.xlsx")
    assert all("מכירות\u200e=" in found[place] for place in ("cells", "terminal", "html"))
    assert "\u200e" not in found["json"]


def test_a_very_long_name_is_whole_in_cells_and_shortened_in_charts(tmp_path):
    name = "長" * 5000
    report = find_analysis("describe")({name: [1, 2, 4, 9], "Other": [2, 3, 5, 7]})
    found = outputs(report, tmp_path / "r.xlsx")
    assert all(name in found[place] for place in ("json", "html"))
    assert found["cells"].count("長") >= len(name)
    assert "長" * 20 + "…" in found["xl/charts/chart1.xml"]
    assert "長" * 256 not in found["xl/charts/chart1.xml"]
    assert file_faults(tmp_path / "r.xlsx") == []
