"""Follows docs/contributing.md, in a copy of the project."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from scipy.stats import sem, trim_mean

from tests.support.addin import report_cells
from tests.support.needs import ROOT
from workbooks.topics.describing import SHEETS
from xlregress.declare import fields
from xlregress.declare.kind import InputKind

pytestmark = pytest.mark.xdist_group("contributing")

PAGE = (ROOT / "docs" / "contributing.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"Save this as `(.*?)`:\n\n```py\n(.*?)```", PAGE, re.S))
# The first block sets up a checkout, as .ci/run does.
COMMANDS = "".join(re.findall(r"```console\n(.*?)```", PAGE, re.S)[1:]).splitlines()

IN_EXCEL = """
import shutil
from pathlib import Path
from tests.support.addin import Shown, addin_bytes, begin, settled
from xlregress.data.files import read_file
from xlregress.excel.bridge import Bridge

Path("built.xlam").write_bytes(addin_bytes())
[area] = read_file(Path("workbooks/describing.xlsx"), sheet="Deliveries")
bridge = Bridge(Path("scratch"), Path("the.log"))
shown = Shown(begin(bridge, "trimmed-mean", area.rows)[1]).enter("Trim", "10%")
_, grid = settled(bridge, bridge.answer("act", shown.use("OK")))
shutil.copy(grid[0][0], "sheet.xlsx")
"""


def python(project, *arguments):
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=project,
        env=os.environ | {"PYTHONPATH": str(project), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("project")
    for folder in ("xlregress", "tests", "docs", "vba", "workbooks"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "pyproject.toml", copy)
    assert len(FILES) == PAGE.count("```py\n")
    for path, code in FILES.items():
        assert not (copy / path).exists()
        (copy / path).write_text(code, encoding="utf-8")
    return copy


@pytest.fixture(scope="module")
def printed(project):
    """What each of the page's commands printed. One that fails, or selects no test, ends here."""
    spelt_out = (re.sub("^xlregress", "python -m xlregress", command) for command in COMMANDS)
    return [python(project, *shlex.split(command)[1:]) for command in spelt_out]


@pytest.fixture(scope="module")
def clicked(project):
    python(project, "-c", IN_EXCEL)
    return project


def trimmed_means(trim):
    return list(SHEETS["Deliveries"].groupby("Depot").Minutes.agg(trim_mean, trim))


def test_the_built_ribbon_has_the_button(clicked):
    with ZipFile(clicked / "built.xlam") as addin:
        [part] = [name for name in addin.namelist() if name.endswith("customUI.xml")]
        ribbon = ElementTree.fromstring(addin.read(part))
    menu, title = re.search(r"Excel has \*\*(.*) > (.*)\*\*", PAGE).groups()
    button = ribbon.find(f".//{{*}}menu[@label='{menu}']")[-1]
    assert (button.get("label"), button.get("tag")) == (f"{title}...", "trimmed-mean")


def test_the_dialog_makes_the_sheet(clicked):
    numbers = [cell for cell in report_cells(clicked / "sheet.xlsx") if isinstance(cell, float)]
    for mean in trimmed_means(0.1):
        assert pytest.approx(mean) in numbers


def test_the_command_prints_the_report(printed):
    shown = map(float, re.findall(r"Trimmed mean +([\d.]+)", printed[0]))
    assert sorted(shown) == pytest.approx(sorted(trimmed_means(0.2)), abs=0.005)


def test_the_function_gives_its_figure(printed):
    assert float(printed[-1]) == pytest.approx(sem([2, 4, 9]))


def test_the_reference_has_the_entries(project, printed):
    reference = (project / "docs" / "reference.md").read_text(encoding="utf-8")
    entry = reference.partition("### Trimmed Mean\n")[2].partition("\n#")[0]
    assert "| Trim | `--trim` | 0.2 |" in entry
    assert COMMANDS[0] in entry
    assert "`STD_ERROR(values)`" in reference


def test_the_catalogues_own_tests_take_it_up(printed):
    [run] = [text for text in printed if "test_trimmed_mean.py ." in text]
    for name in ("any_input", "degenerate", "same_numbers", "doors"):
        assert f"test_{name}.py ." in run


@pytest.mark.skipif(not (find_spec("mypy") and find_spec("ruff")), reason="needs the lint extra")
def test_the_linters_accept_the_code(project):
    python(project, "-m", "ruff", "check", *FILES)
    python(project, "-m", "ruff", "format", "--check", *FILES)
    if (cache := ROOT / ".mypy_cache").is_dir():  # .ci/run has just filled it
        shutil.copytree(cache, project / cache.name)
    sources = [path for path in FILES if path.startswith("xlregress/")]
    python(project, "-m", "mypy", *sources)


def rows_under(heading):
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = [line for line in section.splitlines() if line.startswith("|")][2:]
    assert rows
    return rows


def test_the_kinds_and_fields_in_the_tables_exist():
    for row in rows_under("Input kinds"):
        (module, _), *kinds = re.findall(r"`(\w+)`(†?)", row)
        for name, mark in kinds:
            kind = getattr(import_module(f"xlregress.declare.inputs.{module}"), name)
            assert issubclass(kind, InputKind)
            assert bool(kind.from_summary) == bool(mark)
    for row in rows_under("Fields"):
        for name in re.findall(r"`(\w+)`", row.split("|")[1]):
            assert issubclass(getattr(fields, name), fields.Field)


def test_the_other_commands_exist():
    for row in rows_under("Other commands"):
        assert find_spec(re.search(r"python -m ([\w.]+)", row)[1])
