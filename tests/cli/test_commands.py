import json
import shutil
import subprocess
import sys

import openpyxl
import pytest
from click.testing import CliRunner

import xlregress
from tests.support.needs import ROOT, SCORES
from xlregress.cli.main import cli
from xlregress.declare.catalogue import analyses

MODEL = ["--y", "Verbal", "--x", "Quant"]


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def test_csv_and_workbook_give_the_same_report():
    books = [[SCORES], [ROOT / "workbooks" / "scores.xlsx"]]
    books.append([*books[1], "--sheet", "Data", "--range", "A1:C21"])
    reports = [run("regression", *book, *MODEL, "--predict", 500, "--json") for book in books]
    first, *others = [json.loads(report.stdout)["blocks"] for report in reports]
    assert others == [first, first]
    assert "534.8240" in reports[0].stdout


def test_demo_prints_the_report_and_writes_the_sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        assert "318.8004" in run("demo").stdout
    assert openpyxl.load_workbook("xlregress-demo.xlsx").sheetnames == ["Regression Analysis"]


def test_output_spares_other_files_unless_forced(tmp_path):
    other = shutil.copy(ROOT / "workbooks" / "tires.xlsx", tmp_path)
    before = (ROOT / "workbooks" / "tires.xlsx").read_bytes()
    assert run("regression", SCORES, *MODEL, "-o", other).exit_code == 2
    assert run("regression", other, "--y", "Depth", "-o", other, "--force").exit_code == 2
    assert (tmp_path / "tires.xlsx").read_bytes() == before
    assert run("regression", SCORES, *MODEL, "-o", other, "--force").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["regression", SCORES], "--y"),
        (["regression", "absent.csv", *MODEL], "absent.csv"),
        (["regression", SCORES, *MODEL, "--level", "x"], "--level"),
        (["regression", SCORES, *MODEL, "--y", "Quant"], "only once"),
        (["correlation", SCORES, "--r", 0.5, "--n", 9], "not both"),
        (["counting", "--n", 3, "--r", 5], "cannot choose"),
    ],
)
def test_bad_input_is_one_message_and_status_2(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_typo_is_named_by_its_cell(tmp_path):
    (tmp_path / "typo.csv").write_text("x,y\n1,2\n2,1O2\n3,5\n4,4\n")
    assert "B3" in run("regression", tmp_path / "typo.csv", "--y", "y").stderr


@pytest.mark.parametrize("analysis", analyses(), ids=lambda item: item.name)
def test_each_declaration_makes_a_command(analysis):
    assert analysis.name in run("--help").stdout
    help_text = run(analysis.name, "--help").stdout
    for field in analysis.fields:
        is_argument = getattr(field, "is_positional", False)
        assert (
            field.name.upper() if is_argument else f"--{field.name.replace('_', '-')}"
        ) in help_text


def test_a_command_loads_no_heavy_library_that_it_does_not_need():
    code = "import sys, xlregress.cli.main; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"pandas", "scipy.stats", "xlwings", "pyopenvba"} & set(loaded.stdout.split())


@pytest.mark.parametrize(
    ("command", "options"), [("contingency", []), ("goodness-of-fit", ["--observed", "M"])]
)
def test_an_unused_repeatable_figure_does_not_displace_the_file(tmp_path, command, options):
    (tmp_path / "counts.csv").write_text("Shop,M,F\nx,20,30\ny,12,9\nz,15,22\n")
    assert "3 rows of counts" in run(command, tmp_path / "counts.csv", *options).stdout


def test_python_chooses_a_files_cells_as_the_command_does():
    path = ROOT / "workbooks" / "means.xlsx"
    found = xlregress.describe(path, columns=["Grams"])
    assert "Fills!" in found.text()
    assert found.json() == xlregress.describe(path, columns=["Grams"], sheet="fills").json()
    assert "Fills!A1:A6" in xlregress.describe(path, sheet="Fills", range="A1:A6").text()
