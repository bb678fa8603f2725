"""Every kind of workbook gives the same cells."""

import datetime
import re
import subprocess
from zipfile import ZipFile

import pytest
import xlsxwriter

from tests.support.needs import needs
from tests.support.xlsb import write_xlsb
from xlregress.data.files import read_file
from xlregress.data.layout import read_table
from xlregress.errors import InputError

pytestmark = [needs("soffice"), pytest.mark.xdist_group("workbook kinds")]

ROWS = [
    ["day", "y", "flag", "gap", "bad"],
    [datetime.date(2024, 1, 1), 0.1, True, 1, 1],
    [datetime.date(2024, 2, 29), -2e-9, False, "#N/A", "#DIV/0!"],
    [datetime.date(1999, 12, 31), 7, True, 3, 3],
]
TABLE = {
    (row, column): cell for row, cells in enumerate(ROWS, 2) for column, cell in enumerate(cells, 2)
}
# Each book's extra cells, and those of them that are named in a note.
BOOKS = {
    "plain": ({}, ""),
    "in_1904": ({}, ""),
    "corner": ({(1_048_576, 16_384): 1}, "XFD1048576"),
    "low": ({(65_536, 3): 1}, "C65536"),
    "wide": ({(3, 256): "x", (3, 255): "x"}, "IU3, IV3"),
    "run": ({(3, 200 + at): at % 4 // 2 for at in range(50, 56)}, "IP3, IQ3, IR3, IS3, IT3, IU3"),
    "formatted": ({(1_048_576, 16_384): None}, ""),
}
KINDS = ["xlsx", "xlsm", "xlsb", "xls", "ods"]


def write_xlsx(path, cells, hidden, in_1904):
    with xlsxwriter.Workbook(path, {"date_1904": in_1904}) as book:
        sheet, dated = book.add_worksheet("Data"), book.add_format({"num_format": 14})
        for (row, column), cell in cells.items():
            if cell in ("#N/A", "#DIV/0!"):
                formula = "=NA()" if cell == "#N/A" else "=1/0"
                sheet.write_formula(row - 1, column - 1, formula, None, cell)
            else:
                is_dated = cell is None or isinstance(cell, datetime.date)
                sheet.write(row - 1, column - 1, cell, dated if is_dated else None)
        for row in hidden:
            sheet.set_row(row - 1, options={"hidden": True})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    for name, (extra, _) in BOOKS.items():
        for kind, write in (("xlsx", write_xlsx), ("xlsm", write_xlsx), ("xlsb", write_xlsb)):
            write(folder / f"{name}.{kind}", TABLE | extra, [4], name == "in_1904")
    (folder / "from_xlsb.xlsb").write_bytes((folder / "in_1904.xlsb").read_bytes())
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    books = ["from_xlsb.xlsb", *(f"{name}.xlsx" for name in BOOKS)]
    for kind in ("xls", "ods"):
        command = ["soffice", profile, "--headless", "--convert-to", kind, *books]
        subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=120)
    return folder


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", BOOKS)
def test_same_numbers(folder, name, kind):
    source = read_file(folder / f"{name}.{kind}")
    table = read_table(source)
    assert table.source == "Data!B2:F5"
    assert table.column("day").numbers().tolist() == [45292, 45351, 36525]
    assert table.column("y").numbers().tolist() == [0.1, -2e-9, 7]
    assert table.column("flag").numbers().tolist() == [1, 0, 1]
    assert str(table.column("gap").numbers().tolist()) == "[1.0, nan, 3.0]"
    with pytest.raises(InputError, match="#DIV/0! error in Data!F4"):
        table.column("bad").numbers()
    # An .xls sheet ends at IV65536.
    strays = "" if (name, kind) == ("corner", "xls") else BOOKS[name][1]
    notes = [note for note in table.notes if "far from" in note]
    assert notes == [f"Left out as far from the table: {strays}."] * bool(strays)
    assert source[0].hidden_rows == (set() if kind == "xls" else {4})


def test_libreoffice_reads_our_xlsb_alike(folder):
    theirs, ours = read_file(folder / "from_xlsb.ods")[0], read_file(folder / "in_1904.xlsb")[0]
    assert [row[1] for row in theirs.rows] == [row[1] for row in ours.rows]
    assert theirs.hidden_rows == ours.hidden_rows


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_cut_short(folder, tmp_path, kind, share):
    content = (folder / f"plain.{kind}").read_bytes()
    (tmp_path / f"a.{kind}").write_bytes(content[: int(len(content) * share)])
    with pytest.raises(InputError, match="damaged or cut short"):
        read_file(tmp_path / f"a.{kind}")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("ending", KINDS)
def test_content_counts_for_more_than_the_ending(folder, tmp_path, kind, ending):
    (tmp_path / f"a.{ending}").write_bytes((folder / f"plain.{kind}").read_bytes())
    assert read_table(read_file(tmp_path / f"a.{ending}")).column("y").numbers()[2] == 7


def test_tags_with_a_prefix(folder, tmp_path):
    with ZipFile(folder / "corner.xlsx") as plain, ZipFile(tmp_path / "a.xlsx", "w") as prefixed:
        for name in plain.namelist():
            xml = plain.read(name)
            if "worksheets" in name:
                xml = re.sub(rb"(</?)(?=\w)", rb"\1x:", xml).replace(b"xmlns=", b"xmlns:x=")
            prefixed.writestr(name, xml)
    (area,) = read_file(tmp_path / "a.xlsx")
    assert (area.height, area.width, area.hidden_rows) == (4, 5, {4})
