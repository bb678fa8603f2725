import subprocess
import sys
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

from tests.support.needs import ROOT


def cells(path):
    book = CalamineWorkbook.from_path(path)
    sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
    return {sheet.name: sheet.to_python() for sheet in sheets}


def dates(path):
    with ZipFile(path) as package:
        return {part.date_time for part in package.infolist()}


def test_the_workbooks_are_what_their_script_builds(tmp_path):
    subprocess.run([sys.executable, "-m", "workbooks.build", tmp_path], check=True, cwd=ROOT)
    built, kept = (sorted(folder.glob("*.xlsx")) for folder in (tmp_path, ROOT / "workbooks"))
    assert [path.name for path in built] == [path.name for path in kept]
    assert list(map(cells, built)) == list(map(cells, kept))
    # A date of its own would make every build a change.
    assert list(map(dates, built)) == list(map(dates, kept))
