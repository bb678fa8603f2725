import json
import math
import subprocess
import sys

import numpy as np
import pytest

from tests.report.samples import CHINESE, per_row_table, sample_report
from xlregress.errors import InputError
from xlregress.report.blocks import Figure, ResultColumn, ResultTable, Summary
from xlregress.report.formats import TEXT
from xlregress.report.report import Report


def test_text_marks_significance_and_explains_the_marks_once():
    lines = [line.split() for line in str(sample_report()).splitlines()]
    assert ["Regression", "16.9000", "1", "8.63", ".0658"] in lines
    assert ["Intercept", "0.7000", ".0300*", "-4.1369", "5.5369"] in lines
    assert ["Sales", "3.200E-07", "6.93E-06**", "0.0000", "1.000E-06"] in lines
    assert sample_report().text().count("* p ≤ .05   ** p ≤ .01") == 1


def test_text_has_no_control_characters():
    text = sample_report("a\x1b[2J\x07\r\x9bb").text()
    assert text.replace("\n", "").isprintable()


def test_text_lines_up_wide_characters():
    columns = [ResultColumn("name", [CHINESE[:2], "abcd"], TEXT), ResultColumn("x", [1.0, 2.0])]
    assert Report("", [ResultTable("", columns)]).text().endswith("每个  1.0000\nabcd  2.0000")


def test_text_shortens_a_long_table_but_keeps_its_essential_rows():
    table = per_row_table(500)
    text = Report("Long", [table]).text()
    shown = {int(line.split()[0]) for line in text.splitlines() if line[:1].isdigit()}
    assert len(shown) == 60
    assert shown >= {1, *(np.flatnonzero(table.essential) + 1)}
    assert "Showing 60 of 500 rows" in text


def test_a_wide_table_is_split_with_every_column_and_its_row_names():
    columns = [ResultColumn(f"x{at}", [at + 0.5]) for at in range(30)]
    table = ResultTable("Wide", [ResultColumn("case", ["first"], TEXT), *columns])
    rows = [line.split() for line in Report("", [table]).text().splitlines() if "first" in line]
    assert len(rows) == 3
    assert [float(cell) for row in rows for cell in row[1:]] == [at + 0.5 for at in range(30)]


def test_html_is_escaped_shaded_and_short():
    html = sample_report("<script>", rows=500)._repr_html_()
    assert "<script>" not in html
    assert "&lt;script&gt;" in html
    assert 'background:#FFFFCC;color:#000;text-align:right;">.0300<' in html
    assert 'background:#FFFF00;color:#000;text-align:right;">6.93E-06<' in html
    assert "Showing 30 of 500 rows" in html


def test_json_is_strict_whole_and_exact():
    report = sample_report(rows=500)
    document = json.loads(report.json(), parse_constant=pytest.fail)
    blocks = {block.get("title"): block for block in document["blocks"]}
    assert document["recipe"] == report.recipe
    assert blocks["Fit"]["figures"]["r²"] == 0.728
    assert blocks["Regression output"]["rows"][3]["coefficients"] is None
    residuals = [row["Residual"] for row in blocks["Residuals"]["rows"]]
    assert residuals == report.blocks[-1].columns[2].values.tolist()
    assert sum(blocks["Histogram"]["counts"]) == 500


def test_repeated_headings_lose_no_column():
    columns = [
        ResultColumn("lower", [np.int64(1)], spanner="mean"),
        ResultColumn("lower", [2], spanner="one"),
        ResultColumn("x", [3]),
        ResultColumn("x", [math.inf]),
    ]
    report = Report("", [ResultTable("T", columns)])
    expected = {"mean lower": 1, "one lower": 2, "x": 3, "x (2)": None}
    assert json.loads(report.json())["blocks"][0]["rows"] == [expected]
    assert list(report.table("T")) == list(expected)


def test_scripts_look_up_tables_and_figures():
    assert sample_report().table("anova table")["SS"].tolist() == [16.9, 6.3, 23.2]
    both = Report("", [Summary("", [[Figure("r", 1.0), Figure("R", 2.0)]])])
    assert (both.figure("r"), both.figure("R")) == (1.0, 2.0)
    with pytest.raises(InputError, match=r'no figure "s"\. It has: "r", "R"'):
        both.figure("s")


def test_text_needs_no_heavy_import():
    script = (
        "import sys; from xlregress.report.report import Report; Report('', []).text();"
        "sys.exit(bool({'pandas', 'xlsxwriter'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
