import csv
import io
import re
from zipfile import ZipFile

import pytest

from tests.support import lms
from tests.support.lms import roster_of
from xlregress.grading.lms.filling import export_note, filled_export
from xlregress.grading.lms.moodle import feedback_zip, moodle_folder


def table(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_moodle_gets_its_worksheet_with_only_the_grade_changed(tmp_path):
    name, content = filled_export(roster_of(tmp_path, lms.MOODLE), "Any", {"00123": 17.5}, 20)
    expected = table(lms.MOODLE.encode())
    expected[1][5] = "17.5"
    assert (name, table(content)) == ("Marks for Moodle.csv", expected)
    assert content.startswith(b"\xef\xbb\xbfIdentifier,")


def test_marks_are_scaled_to_the_maximum_and_take_its_decimal_comma(tmp_path):
    totals = {"ann@example.edu": 17.5, "jose@example.edu": 0}
    _, content = filled_export(roster_of(tmp_path, lms.MOODLE_GERMAN), "Any", totals, 20)
    assert [row[4] for row in table(content)] == ["Bewertung", "87,5", "0"]


def test_canvas_gets_the_column_of_that_title_and_keeps_an_excuse(tmp_path):
    totals = {"alee": 10, "bchen": 3}
    _, content = filled_export(roster_of(tmp_path, lms.CANVAS), "homework 1", totals, 20)
    filled = table(lms.CANVAS.replace("8.00,,80.00", "8.00,10,80.00").encode())
    without_other_work = [[*row[:5], *row[6:]] for row in filled]
    assert table(content) == [row for row in without_other_work if any(row)]


def test_canvas_gets_a_new_column_with_its_points(tmp_path):
    _, content = filled_export(roster_of(tmp_path, lms.CANVAS), "Homework", {"alee": 9}, 12)
    assert table(content)[0][4:] == ["Section", "Current Score", "Homework"]
    assert [row[-1] for row in table(content)] == ["Homework", "12", "9", "", "", ""]


@pytest.mark.parametrize(
    ("name", "encoding", "text"),
    [
        ("gc.xls", "utf-16", lms.BLACKBOARD),
        ("gc.xls", "utf-16-be", "\ufeff" + lms.BLACKBOARD),
        ("gc.csv", "utf-8-sig", lms.BLACKBOARD.replace("\t", ",")),
        ("gc.csv", "cp1252", lms.BLACKBOARD.replace("\t", ";")),
    ],
)
def test_blackboard_gets_the_same_bytes_but_for_the_mark(tmp_path, name, encoding, text):
    roster = roster_of(tmp_path, text, name, encoding)
    without_total = re.sub(r'"[^"]*".("[^"]*"\r\n)', r"\1", text)
    assert filled_export(roster, "Homework 1", {"a_lee": 19.25}, 20) == (
        "Marks for Blackboard" + name[2:],
        without_total.replace("Needs Grading", "19.25").encode(encoding),
    )


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (lms.MOODLE_PARTICIPANTS, "Any"),
        ("First name,Last name,ID,Section\nAnn,Lee,00123,A\n", "Any"),
        (lms.MOODLE.replace("20.00", '"Fail\nPass"').replace("Maximum Grade", "Scale"), "Any"),
        (lms.CANVAS.replace("Homework 10", "Homework 1"), "Homework 1"),
        (lms.BLACKBOARD, "Total"),
    ],
)
def test_with_no_one_place_for_points_the_marks_are_a_simple_list(tmp_path, text, title):
    roster = roster_of(tmp_path, text)
    first = roster.students[0]
    name, content = filled_export(roster, title, {first.id: 5}, 20)
    assert (name, table(content)[1]) == ("Marks.csv", [first.id, first.name, "5"])


def test_no_name_in_the_simple_list_becomes_a_formula(tmp_path):
    roster = roster_of(tmp_path, "id,name\n007,=1+1\n2,@x\n3,-2+3\n+a,Ann-Marie\n")
    assert table(filled_export(roster, "Any", {"007": 10, "2": 0}, 20)[1]) == [
        ["id", "name", "mark"],
        ["007", "'=1+1", "10"],
        ["2", "'@x", "0"],
        ["3", "'-2+3", ""],
        ["'+a", "Ann-Marie", ""],
    ]
    assert filled_export(roster, "Any", {}, 20) is None


def test_the_feedback_zip_is_addressed_as_moodle_reads_it(tmp_path):
    roster = roster_of(tmp_path, lms.MOODLE.replace("Ann Lee", "../Ann_72_Lee"))
    files = {"00123": ("../~notes.html", b"a"), "00456": ("notes.html", b"j")}
    with ZipFile(io.BytesIO(feedback_zip(roster, files))) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            "Ann 72 Lee_71_assignsubmission_file_/notes.html": b"a",
            "José Núñez_72_assignsubmission_file_/notes.html": b"j",
        }


@pytest.mark.parametrize("text", [lms.PLAIN, lms.CANVAS, lms.MOODLE_TEAMS])
def test_no_zip_is_made_that_moodle_might_deliver_to_someone_else(tmp_path, text):
    roster = roster_of(tmp_path, text)
    assert moodle_folder(roster.students[0]) is None
    assert feedback_zip(roster, {roster.students[0].id: ("notes.html", b"a")}) is None


@pytest.mark.parametrize(
    ("text", "title", "said"),
    [
        (lms.MOODLE_GERMAN, "Any", "scaled from 20 points to the 100 "),
        (lms.BLACKBOARD, "Total", "plain list of marks out of 20, because the Blackboard"),
        (lms.CANVAS, "Quiz", 'no column "Quiz"'),
        (lms.MOODLE, "Any", ""),
        (lms.PLAIN, "Any", ""),
    ],
)
def test_the_instructor_is_told_what_is_unusual_in_the_export(tmp_path, text, title, said):
    note = export_note(roster_of(tmp_path, text), title, 20)
    assert said in note if said else not note


@pytest.mark.parametrize(
    ("text", "name"), [(lms.CANVAS, "Canvas login"), (lms.BLACKBOARD, "Username")]
)
def test_the_id_is_named_as_students_know_it(tmp_path, text, name):
    assert roster_of(tmp_path, text).id_name == name
