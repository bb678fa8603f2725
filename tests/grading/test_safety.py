"""Defaults that keep secrets, marks and files safe, and input that is odd or too large."""

import csv
import errno
import html
import os
from io import StringIO
from zipfile import ZipFile

import openpyxl
import pytest

from tests.grading.test_gradebook import ANSWERS, QUESTIONS, Course
from tests.support.handouts import SETTINGS, answer_cell, assign, edited, fill
from tests.support.keys import example_key, key_file
from tests.support.odd_text import ODD_TEXTS
from tests.support.simulated_class import listed, totals, write_csv
from tests.support.xlsb import write_xlsb
from xlregress import InputError
from xlregress.grading import assign as assigning
from xlregress.grading.grade import grade_report
from xlregress.grading.handouts.single import slot_of, slot_owner
from xlregress.grading.handouts.versions import version
from xlregress.grading.key.live import live_key
from xlregress.grading.key.reading import read_key


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def change(path, sheet, **cells):
    book = openpyxl.load_workbook(path)
    for address, value in cells.items():
        book[sheet][address] = value
    book.save(path)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def exported(folder):
    _, *rows = csv.reader(StringIO((folder / "Marks.csv").read_text("utf-8-sig")))
    return {id: mark for id, _, mark in rows}


def test_data_that_vary_need_a_secret_unless_handouts_are_out(tmp_path, monkeypatch):
    settings = SETTINGS | {"Secret": None}
    with pytest.raises(InputError, match=r"no Secret.*Settings!B5"):
        assign(tmp_path, settings=settings)
    with monkeypatch.context() as earlier:
        earlier.setattr(assigning, "_check_secret", lambda _: None)
        assign(tmp_path, settings=settings, roster="id,name\n1,Ann\n")
    assign(tmp_path, settings=settings, roster="id,name\n1,Ann\n2,Late\n")
    assert len(files_in(tmp_path / "out")) == 2


@pytest.mark.parametrize("secret", ["quince jam", '="quince jam"', 8675309])
def test_the_key_for_a_regrade_has_no_secret(tmp_path, secret):
    key = read_key(key_file(tmp_path, QUESTIONS, settings=SETTINGS | {"Secret": secret}))
    (path := tmp_path / "live.xlsx").write_bytes(live_key(key, key.data))
    with ZipFile(path) as package:
        assert not any(key.settings.secret.encode() in package.read(n) for n in package.namelist())
    live = read_key(path)
    assert (live.settings.secret, live.data, live.questions) == ("", key.data, key.questions)


def test_a_percent_format_that_grade_would_misread_is_refused(tmp_path):
    book = openpyxl.load_workbook(path := example_key("key_template.xlsx", tmp_path))
    cell = book["Key"]["D4"]
    assert cell.number_format == "@"  # so that a typed 1% stays text
    cell.value, cell.number_format = 0.01, "0%"
    book.save(path)
    with pytest.raises(InputError, match="Key!D4 shows 1%, but GRADE in Key!I4"):
        read_key(path)


def test_an_earlier_file_for_the_lms_is_put_aside(course):
    course.grade()
    before = (course.folder / "out/Marks.csv").read_bytes()
    course.hand_in("1E5", ANSWERS["7"])
    assert totals(course.grade()) == {}
    assert not list(course.folder.glob("out/Marks*"))
    [copy] = course.folder.glob("out/earlier gradebooks/Marks*.csv")
    assert copy.read_bytes() == before


def test_a_zero_for_missing_work_is_held_back_when_the_work_comes(course):
    course.grade()
    change(course.path, "Marks", D7=0)
    course.grade()
    assert exported(course.folder / "out")["9"] == "0"
    course.hand_in("9", ANSWERS["1E5"])
    course.grade()
    assert exported(course.folder / "out")["9"] == ""
    assert "not final yet" in course.feedback("9")


def test_a_question_whose_row_is_lost_is_not_scored_zero(course):
    path = course.folder / "in/1E5.xlsx"
    path.write_bytes(edited(path.read_bytes(), lambda s: s.cell(answer_cell(s, "2").row, 1, 677)))
    report = course.grade()
    assert (totals(report), ("Answer to check", "1E5") in listed(report)) == ({}, True)


def test_any_id_of_ones_own_does_in_the_single_workbook(tmp_path, monkeypatch):
    monkeypatch.setattr("xlregress.grading.handouts.single._PRIMES", (11,))
    roster = "id,username,name\n1001,alee,Ann Lee\n1002,bchen,Bo Chen\n"
    questions = [("1", "?", "=SUM(Data!B:B)", 0)]
    assign(tmp_path, questions, roster=roster, single_workbook=True)
    single = (tmp_path / "out" / assigning.SINGLE_WORKBOOK).read_bytes()
    assert slot_of("alee", 11) != slot_of("1001", 11)
    data = version(read_key(tmp_path / "key.xlsx"), slot_owner(slot_of("alee", 11)), 0)

    def work(sheet):
        sheet["B3"] = "alee"
        fill(sheet, {"1": sum(row[1] for row in data[1:])})

    (tmp_path / "in").mkdir()
    for id in ("1001", "1002"):
        (tmp_path / f"in/{id}.xlsx").write_bytes(edited(single, work))
    report = grade_report(*(tmp_path / name for name in ("key.xlsx", "in", "roster.csv", "marks")))
    assert (totals(report), listed(report)) == ({"1001": 1}, {("Someone else's workbook", "1002")})


@pytest.mark.parametrize(
    ("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_answers_saved_as_text(course, delimiter, encoding):
    path, text = course.folder / "in/1E5.xlsx", StringIO()
    course.hand_in("1E5", {"1": "20,0 élèves", "2": 677})
    csv.writer(text, delimiter=delimiter).writerows(openpyxl.load_workbook(path)["Answers"].values)
    path.unlink()
    path.with_suffix(".csv").write_bytes(text.getvalue().encode(encoding))
    assert totals(course.grade()) == {"1E5": 3}


@pytest.mark.parametrize("name", ["1E5.xlsb", "1E5.xls", "1E5"])
def test_a_binary_workbook_under_any_name(course, name):
    path = course.folder / "in/1E5.xlsx"
    cells = [cell for row in openpyxl.load_workbook(path)["Answers"].iter_rows() for cell in row]
    path.unlink()
    filled = {(cell.row, cell.column): cell.value for cell in cells if cell.value is not None}
    write_xlsb(path.with_name(name), filled | {(1_048_576, 16_384): "x"})
    assert totals(course.grade()) == {"1E5": 1}


def test_stray_cells_change_nothing(course):
    for sheet in ("Key", "Data", "Settings", "Mistakes"):
        change(course.key, sheet, XFD1048576="x")
    for sheet in ("Answers", "Data"):
        change(course.folder / "in/1E5.xlsx", sheet, XFD1048576="x")
    change(course.key, "Key", C5="=MAX(Data!B2:B1000000*1)")
    assert totals(course.grade()) == {"1E5": 1}
    grade_report(course.key, course.folder / "in", course.roster, course.folder, student="1E5")
    change(course.key, "Data", B1048576=5)
    with pytest.raises(InputError, match="Data!B1048576 is far below the data"):
        read_key(course.key)


def test_a_zip_that_unpacks_to_too_much_is_refused_unread(course):
    with ZipFile(path := course.folder / "all.zip", "w") as archive:
        archive.writestr("007.xlsx", "x")
        archive.filelist[0].file_size = 3 * 1024**3
    with pytest.raises(InputError, match="limit is 2 GB"):
        grade_report(course.key, path, course.roster, course.folder / "out")


def test_a_full_disk_leaves_every_file_as_it_was(course, monkeypatch):
    course.grade()
    change(course.path, "Marks", D7=0)
    before, room = files_in(course.folder), iter(range(5))

    def flush(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space")

    monkeypatch.setattr(os, "fsync", flush)
    with pytest.raises(InputError, match="disk is full"):
        course.grade()
    assert files_in(course.folder) == before


def test_odd_ids_names_and_answers_stay_the_same_text(tmp_path):
    more = ["00123", "1E5", "3-4", "../up", "C:\\x", "con", "<r>&</r>", "अनिल", "می\u200cرود"]
    texts = [*ODD_TEXTS[:20:2], *more]
    key = key_file(tmp_path, [("1", "Say.", None, None, 1, "prose")])
    roster = write_csv(tmp_path / "class.csv", [("id", "name"), *zip(texts, texts, strict=True)])
    paths = assigning.assign_report(key, roster, tmp_path / "in").table("Handouts").File
    assert "अनिल_अनिल.xlsx" in set(paths)
    for text, name in zip(texts, paths, strict=True):
        path = tmp_path / "in" / name
        book = openpyxl.load_workbook(path)
        assert (path.parent.name, book["Answers"]["B3"].value) == ("in", text)
        cell = answer_cell(book["Answers"], "1")
        cell.value, cell.data_type = text, "s"
        book.save(path)
    grade_report(key, tmp_path / "in", roster, tmp_path / "out")
    gradebook = tmp_path / "out/gradebook.xlsx"
    rows = openpyxl.load_workbook(gradebook)["By hand"].iter_rows(4, None, 3, 5, values_only=True)
    assert list(rows) == [(text,) * 3 for text in texts]
    change(gradebook, "By hand", **{f"G{4 + at}": 1 for at in range(len(texts))})
    report = grade_report(key, tmp_path / "in", roster, tmp_path / "out")
    assert (totals(report), listed(report)) == (dict.fromkeys(texts, 1), set())
    # An apostrophe keeps Excel from running a formula.
    assert [id.removeprefix("'") for id in exported(tmp_path / "out")] == texts
    for text, name in zip(texts, paths, strict=True):
        page = (tmp_path / "out/feedback" / name).with_suffix(".html").read_text("utf-8")
        assert page.count(html.escape(text)) >= 3
