from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.support.addin import score_rows
from tests.support.handouts import (
    QUESTIONS,
    SETTINGS,
    answer_cell,
    assign,
    data_of,
    edited,
    fill,
    saved_by_libreoffice,
)
from tests.support.keys import key_file
from tests.support.needs import ROOT, needs
from xlregress.errors import ExcelError, InputError
from xlregress.grading.handouts.reading import read_handout
from xlregress.grading.handouts.versions import data_for, first_good_draw
from xlregress.grading.key.reading import read_key
from xlregress.grading.key.solver import Solver
from xlregress.grading.model import Given

TYPED = {"1": 0.75, "2": "0,83", "3": "No", "4a": "1-2", "4b": None}
GIVEN = {question: Given(answer) for question, answer in TYPED.items()}


def fussy():
    """A question with no answer on most versions, so that first draws are rarely good."""
    rest = sum(row[1] for row in score_rows()[1:]) % 20
    return ("5", "Fussy", f"=1/IF(MOD(SUM(Data!B2:B21),20)={rest},1,0)")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")
    assign(folder, [*QUESTIONS, fussy()])
    return folder


@pytest.fixture(scope="module")
def handout(folder):
    return edited((folder / "out" / "007_Ana_Ruiz.xlsx").read_bytes(), lambda s: fill(s, TYPED))


def graded_data(key_path, content, owner="007"):
    key = read_key(key_path)
    return [list(row) for row in data_for(key, Solver(key), owner, read_handout(content))]


def test_answers_and_owner_come_back(handout):
    returned = read_handout(handout)
    assert returned.answers == GIVEN | {"5": Given(None)}
    assert returned.owner == "007"


def rename(sheet):
    sheet.title = "Mine"


def insert(sheet):
    sheet.insert_rows(1, 2)
    sheet.insert_rows(12)
    sheet.insert_cols(1)
    sheet.insert_cols(3, 2)


def reverse_with_the_headings(sheet):
    top = answer_cell(sheet, "Question").row
    rows = list(sheet.iter_rows(min_row=top, values_only=True))
    sheet.delete_rows(top, len(rows))
    for row in reversed(rows):
        sheet.append(row)


def move_answers_first(sheet):
    top = answer_cell(sheet, "Question").row
    sheet.move_range(f"A{top}:A{sheet.max_row}", cols=7)


def retype_an_id(sheet):
    sheet.cell(answer_cell(sheet, "1").row, 1, 1)


def work_on_a_copy(sheet):
    sheet.parent.copy_worksheet(sheet)
    fill(sheet, dict.fromkeys(TYPED))


@pytest.mark.parametrize(
    "change",
    [rename, insert, reverse_with_the_headings, move_answers_first, retype_an_id, work_on_a_copy],
)
def test_a_rearranged_handout_reads_the_same(handout, change):
    assert read_handout(edited(handout, change)) == read_handout(handout)


def test_errors_are_kept_and_unsaved_formulas_flagged(handout):
    answers = read_handout(edited(handout, lambda s: fill(s, {"1": "=1+1", "2": "#NAME?"}))).answers
    assert answers["1"] == Given(None, uncalculated=True)
    assert answers["2"].value is ExcelError.NAME


def test_two_different_answers_are_not_chosen_between(handout):
    with pytest.raises(InputError, match='Question "1" is on two rows'):
        read_handout(edited(handout, lambda sheet: sheet.append(["1", "", 0.5])))


@needs("soffice")
@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_handout_saved_by_libreoffice(folder, handout, ending):
    typed = edited(handout, lambda sheet: fill(sheet, {"1": "=3/4", "5": "=1/0"}))
    (saved,) = saved_by_libreoffice([typed], ending)
    returned = read_handout(saved)
    assert returned.answers == GIVEN | {"5": Given(ExcelError.DIV0)}
    assert returned.draw == read_handout(handout).draw
    assert graded_data(folder / "key.xlsx", saved) == data_of(handout)


def zipped(parts):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as package:
        for name, part in parts.items():
            package.writestr(name, part)
    return content.getvalue()


def with_a_digit_flipped(handout):
    """Only the zip's checksum tells that the answer is not the student's."""
    with ZipFile(BytesIO(handout)) as package, ZipFile(stored := BytesIO(), "w") as copy:
        for name in package.namelist():
            copy.writestr(name, package.read(name))
    return stored.getvalue().replace(b"<v>0.75<", b"<v>0.76<")


BAD_FILES = {
    "is a PDF": lambda _: b"%PDF-1.7",
    "is not a workbook": lambda _: b"id,answer\n1,2\n",
    "The file is a zip archive with no workbook": lambda _: zipped({"word/document.xml": "<a/>"}),
    "is damaged": lambda handout: handout[:3000],
    "damaged or cut": with_a_digit_flipped,
    "The file is damaged or cut short": lambda _: zipped({"xl/workbook.xml": "<"}),
    "The file is damaged": lambda _: b"\xd0\xcf\x11\xe0" + bytes(600),
    "is encrypted": lambda _: (ROOT / "tests/data/files/encrypted.xlsx").read_bytes(),
    "file is encrypted": lambda _: (ROOT / "tests/data/files/encrypted.xls").read_bytes(),
    "The file is encrypted": lambda _: (ROOT / "tests/data/files/encrypted.ods").read_bytes(),
    "Apple Numbers": lambda _: zipped({"Index/Document.iwa": "x"}),
    "not a handout": lambda _: (ROOT / "workbooks" / "scores.xlsx").read_bytes(),
    "newer xlregress": lambda handout: restamped(handout, '"format":1', '"format":2'),
}


def restamped(handout, old, new):
    return edited(handout, lambda sheet: sheet.cell(1, 1, sheet["A1"].value.replace(old, new)))


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_explained(handout, cause):
    with pytest.raises(InputError, match=cause):
        read_handout(BAD_FILES[cause](handout))


def lose_stamp(sheet):
    sheet["A1"] = None


def test_a_corrected_key_leaves_the_version_as_it_was(handout, tmp_path):
    corrected = key_file(tmp_path, QUESTIONS, settings=SETTINGS)
    key = read_key(corrected)
    assert first_good_draw(key, Solver(key), "007") != read_handout(handout).draw

    def spoil(sheet):
        sheet.parent["Data"]["B2"] = 1
        sheet.parent["Data"].insert_cols(2)

    for content in (handout, edited(handout, spoil)):
        assert graded_data(corrected, content) == data_of(handout)
        assert graded_data(corrected, edited(content, lose_stamp)) == data_of(handout)
    assert read_handout(edited(handout, lose_stamp)).owner == "007"


def test_changed_data_are_caught_even_without_the_stamp(handout, tmp_path):
    changed = key_file(tmp_path, QUESTIONS, [*score_rows()[:-1], [20, 500, 500]], SETTINGS)
    with pytest.raises(InputError, match="made from other data"):
        graded_data(changed, handout)
    with pytest.raises(InputError, match="no version that this key makes"):
        graded_data(changed, edited(handout, lose_stamp))


def test_an_altered_stamp_is_caught(folder, handout):
    with pytest.raises(InputError, match="was altered"):
        graded_data(folder / "key.xlsx", restamped(handout, '"draws":[', '"draws":[1'))
    with pytest.raises(InputError, match="was altered"):
        graded_data(folder / "key.xlsx", restamped(handout, '"007"', '"B12"'), "B12")


def test_a_friends_file_does_not_bring_the_friends_data(folder, handout):
    own = data_of((folder / "out" / "B12_Bo_Chen.xlsx").read_bytes())
    assert graded_data(folder / "key.xlsx", handout, "B12") == own != data_of(handout)
