from pathlib import Path
from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest
import xlsxwriter

from xlregress.data.cells import UNCALCULATED
from xlregress.data.files import read_file
from xlregress.data.layout import read_table
from xlregress.errors import InputError

ROWS = [["x", "y", "z"], [1, 5, 9], [2, 7, 8], [3, 6, 4]]


@pytest.fixture
def save(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def numbers(path, name="y", **options):
    return read_table(read_file(path, **options)).column(name).numbers().tolist()


def test_addresses(save):
    path = save(Data=[[], *([None, *row] for row in ROWS)])
    assert read_table(read_file(path)).source == "Data!B2:D5"
    assert read_table(read_file(path, address="C:C")).source == "Data!C2:C5"
    assert numbers(path, address="Data!A1:B4,C1:C4") == [5, 7]
    with pytest.raises(InputError, match="empty"):
        numbers(path, address="H1:J9")


def test_choosing_a_sheet(save):
    assert numbers(save(Empty=[], Notes=[["Read me"], ["first"]], Data=ROWS)) == [5, 7, 6]
    path = save(One=[["x"], [1]], Two=ROWS)
    assert read_file(path, wanted=["Y"])[0].sheet == "Two"
    assert read_file(path, sheet="one")[0].sheet == "One"
    for options in ({}, {"wanted": ["x"]}, {"wanted": ["price"]}, {"sheet": "Three"}):
        with pytest.raises(InputError, match="One, Two"):
            read_file(path, **options)


@pytest.mark.parametrize(
    ("cell", "message"),
    [("#DIV/0!", "#DIV/0! error in Data!B5"), ("=B2*2", "Data!B5 has no saved")],
)
def test_errors_and_unsaved_formulas_are_not_blanks(save, cell, message):
    with pytest.raises(InputError, match=message):
        numbers(save(Data=[*ROWS, [None, cell]]))


def write(path, fill):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Data")
        for at, row in enumerate(ROWS):
            sheet.write_row(at, 0, row)
        fill(sheet)
    return path


def test_a_placeholder_zero_is_not_a_result(tmp_path):
    path = write(tmp_path / "a.xlsx", lambda sheet: sheet.write_formula("B5", "=B2*2"))
    with pytest.raises(InputError, match="no saved value"):
        numbers(path)

    def calculated(sheet):
        sheet.write_formula("B5", "=B2*2", None, 10)
        sheet.write_formula("B6", "=B2*0", None, 0)

    assert numbers(write(path, calculated)) == [5, 7, 6, 10, 0]


def test_hidden_rows(tmp_path):
    path = write(tmp_path / "a.xlsx", lambda sheet: sheet.set_row(2, options={"hidden": True}))
    assert read_table(read_file(path), visible_only=True).row_numbers.tolist() == [2, 4]


def test_a_few_cells_near_the_table_are_no_strays(tmp_path):
    path = write(tmp_path / "a.xlsx", lambda sheet: sheet.write("B900", 1))
    assert (read_file(path)[0].height, read_file(path)[0].notes) == (900, ())


def test_a_far_table_is_no_stray(tmp_path):
    path = write(tmp_path / "a.xlsx", lambda sheet: sheet.write_column("B20000", range(11)))
    assert (read_file(path)[0].height, read_file(path)[0].notes) == (20_010, ())


def test_a_misspelt_column_among_several_sheets(save):
    path = save(One=[["Year"], [1]], Two=[["Price", "Size"], [1, 2]])
    with pytest.raises(InputError, match=r'Size. For "Prise", did you mean "Price", on Two'):
        read_file(path, wanted=["Prise", "Size"])


def test_only_the_chosen_long_sheet_is_loaded(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        for name in ("x", "y"):
            sheet = book.add_worksheet(name)
            sheet.write_column(0, 0, [name, *range(25_000)])
        book.get_worksheet_by_name("x").write_column("XFD30000", range(20))
    assert numbers(tmp_path / "a.xlsx", wanted=["y"]) == list(range(25_000))
    with pytest.raises(InputError, match=r"Sheet x.* 20,000,000 cells"):
        read_file(tmp_path / "a.xlsx", wanted=["x"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", lambda book: b"", "is empty"),
        ("a.xlsx", lambda book: book[: len(book) // 2], "cut short"),
        ("a.xlsx", lambda book: b"x,y\n1,2\n", "misnamed"),
        ("a.csv", lambda book: book, "misnamed"),
        ("a.xls", lambda book: b"\r\n<HTML><table>", "it is a web page"),
        ("a.xls", lambda book: b'<?xml version="1.0"?>', "it is XML"),
        ("a.xlsx", lambda book: b"%PDF-1.7", "it is a PDF"),
        ("a.csv", lambda book: b"%PDF-1.7", "it is a PDF"),
        ("a.xlsx", lambda book: book.replace(b"xl/", b"wd/"), "no workbook in it"),
        ("~$a.xlsx", lambda book: b"\x03Pat", "lock file"),
        ("a.pdf", lambda book: book, "not a kind of file"),
    ],
)
def test_bad_files(save, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content(save(Data=ROWS).read_bytes()))
    with pytest.raises(InputError, match=message):
        read_file(tmp_path / name)


@pytest.mark.parametrize(
    ("kind", "ending"),
    [("xlsx", "xlsx"), ("xls", "xls"), ("ods", "ods"), ("xlsx", "xls"), ("xlsx", "xlsb")],
)
def test_an_encrypted_workbook(tmp_path, kind, ending):
    path = tmp_path / f"a.{ending}"
    path.write_bytes(Path(__file__).with_name(f"encrypted.{kind}").read_bytes())
    with pytest.raises(InputError, match="is encrypted"):
        read_file(path)


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(InputError, match="no file"):
        read_file(tmp_path / "none.csv")
    with pytest.raises(InputError, match="folder"):
        read_file(tmp_path)


@pytest.mark.parametrize(
    ("book", "sheet", "name", "cells"),
    [
        ("messy_co2", None, "Mauna Loa, Hawaii", "C4:C21"),
        ("messy_ny_temperature", "Lab 5 B", "temperatures", "B3:B32"),
        ("messy_un_gender_index", "Table 5", "Maternal mortality ratio", "G8:G202"),
        ("messy_box_office", "2024", "Theaters", "D2:D214"),
        ("messy_dow_text_volume", None, "Price", "B2:B77"),
        ("tp_regression_umbrellas", "analysis", "Umbrellas sold", "C2:C13"),
        ("tp_regression_title_row", "analysis", "Price", "B3:B6"),
        ("tp_anova_oneway_f_t", "analysis", "medicine", "B2:B10"),
        ("tp_descriptive", None, "Scores", "A2:A15"),
    ],
)
@pytest.mark.filterwarnings("ignore:Unknown extension")
def test_real_workbooks(shared_data, book, sheet, name, cells):
    path = shared_data / "workbooks" / f"{book}.xlsx"
    source = read_file(path, sheet=sheet)
    picked = openpyxl.load_workbook(path, data_only=True)[source[0].sheet][cells]
    expected = [cell.value if isinstance(cell.value, int | float) else np.nan for (cell,) in picked]
    np.testing.assert_array_equal(read_table(source).column(name).numbers(), expected)


@pytest.mark.parametrize(("word", "hidden"), [("true", {3}), ("false", set()), ("0", set())])
def test_hidden_rows_as_other_programs_write_them(tmp_path, word, hidden):
    path = write(tmp_path / "a.xlsx", lambda sheet: sheet.set_row(2, options={"hidden": True}))
    with ZipFile(path) as ours, ZipFile(tmp_path / "b.xlsx", "w") as theirs:
        for name in ours.namelist():
            xml = ours.read(name).decode()
            theirs.writestr(name, xml.replace('hidden="1"', f'hidden="{word}"'))
    assert read_file(tmp_path / "b.xlsx")[0].hidden_rows == hidden


def test_what_is_odd_is_found_deep_in_a_long_sheet(tmp_path):
    def fill(sheet):
        sheet.write_column("B5", range(20_000))
        sheet.write("ZZ12000", "x")
        sheet.write_formula("C15000", "=B2*2")
        sheet.set_row(17_999, options={"hidden": True})

    (area,) = read_file(write(tmp_path / "a.xlsx", fill))
    assert (area.width, area.notes) == (3, ("Left out as far from the table: ZZ12000.",))
    assert (area.rows[14_999][2], area.hidden_rows) == (UNCALCULATED, {18_000})
