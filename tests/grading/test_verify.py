from io import BytesIO

import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName

from tests.support.addin import score_rows
from tests.support.books import saved_by_libreoffice, workbook
from tests.support.needs import needs
from xlregress.data.cells import Area
from xlregress.declare.catalogue import find_analysis
from xlregress.errors import InputError
from xlregress.grading.checking.differences import changes
from xlregress.grading.checking.verify import verify_report
from xlregress.grading.engine.book import Sheet
from xlregress.report.sheet import write_workbook
from xlregress.version import __version__

AGREES = "Agrees with its data."


def with_report(analysis="regression", **options):
    source = (Area(score_rows(), "Data"),)
    options = options or {"y": "Verbal", "x": ["Quant"], "predict": ["500"]}
    content = BytesIO()
    write_workbook(find_analysis(analysis).run(source, options), content)
    book = openpyxl.load_workbook(content)
    data = book.create_sheet("Data")
    for row in score_rows():
        data.append(row)
    return book, book.worksheets[0], data


def verified(book, folder):
    book.save(folder / "book.xlsx")
    return verify_report(folder / "book.xlsx")


def verdict(book, folder):
    return verified(book, folder).table("Reports")["Result"][0]


def slope_cell(sheet):
    cells = (cell for row in sheet.iter_rows() for cell in row if isinstance(cell.value, float))
    return next(cell for cell in cells if round(cell.value, 4) == 1.0305)


@pytest.mark.parametrize(
    ("analysis", "options"),
    [
        ("regression", {}),
        ("correlation", {"alpha": 0.01}),
        ("best-subsets", {"y": "Verbal", "x": ["Quant", "Student"]}),
    ],
)
def test_an_untouched_report_agrees(tmp_path, analysis, options):
    assert verdict(with_report(analysis, **options)[0], tmp_path) == AGREES


@pytest.mark.parametrize("typed", [1.04, "about 1", "=1+1"])
def test_an_edited_number_is_listed_alone(tmp_path, typed):
    book, sheet, _ = with_report()
    cell = slope_cell(sheet)
    cell.value = typed
    [change] = verified(book, tmp_path).table("Numbers that differ").to_numpy().tolist()
    slope = pytest.approx(1.030463066)
    assert change[0].endswith(f"!{cell.coordinate}")
    assert change[1:] == [typed, slope, "Quant"]


def test_edited_data(tmp_path):
    book, sheet, data = with_report()
    data["C5"] = 800
    report = verified(book, tmp_path)
    assert "6.925E-06" in report.text()
    cells = report.table("Numbers that differ")["Cell"]
    assert any(cell.endswith(f"!{slope_cell(sheet).coordinate}") for cell in cells)


def test_notes_and_moved_data_are_no_change(tmp_path):
    book, sheet, data = with_report()
    sheet.cell(sheet.max_row + 2, 1, "My answer to question 3")
    data.insert_rows(1, 2)
    data.title = "My scores"
    assert "not in this workbook" in verdict(book, tmp_path)
    name = DefinedName("xlregress_source_1", attr_text="'My scores'!$A$3:$C$23", hidden=True)
    sheet.defined_names.add(name)
    assert verdict(book, tmp_path) == AGREES
    name.attr_text = "#REF!$A$3:$C$23"
    assert "deleted" in verdict(book, tmp_path)


@needs("soffice")
def test_saved_again_by_libreoffice(tmp_path):
    content = BytesIO()
    with_report()[0].save(content)
    (tmp_path / "book.xlsx").write_bytes(saved_by_libreoffice(content.getvalue()))
    assert "Every report agrees" in verify_report(tmp_path / "book.xlsx").text()


def test_no_report(tmp_path):
    (tmp_path / "book.xlsx").write_bytes(workbook(score_rows(), []))
    with pytest.raises(InputError, match="holds no xlregress report"):
        verify_report(tmp_path / "book.xlsx")


def test_rows_pair_whatever_the_capitals_of_their_labels():
    def sheet(*rows):
        cells = {(at, 1 + side): row[side] for at, row in enumerate(rows, 1) for side in (0, 1)}
        return Sheet("Report", "", cells, height=len(rows), width=2)

    shown = sheet(("Note", "mine"), ("Mean", 1.0), ("Median", 2.0))
    assert changes(shown, sheet(("mean", 1.0), ("median", 2.0))) == []


@pytest.mark.parametrize("is_older", [False, True])
def test_a_difference_is_put_down_to_another_version_only_if_one_made_it(is_older, tmp_path):
    book, report, _ = with_report()
    slope_cell(report).value = 1.5
    for cell in report[1]:
        if is_older and isinstance(cell.value, str):
            cell.value = cell.value.replace(__version__, "0.0.1")
    text = " ".join(verified(book, tmp_path).text().split())
    assert ("the version that made it" in text) == is_older
