"""The gradebook, and what an instructor types in it."""

from contextlib import contextmanager

import openpyxl
import pytest

from tests.support.handouts import saved_by_libreoffice
from tests.support.keys import key_file
from tests.support.needs import needs
from tests.support.simulated_class import hand_in, hand_out, listed, totals, write_csv
from xlregress import InputError
from xlregress.grading.grade import grade_report

QUESTIONS = [
    ("1", "How many students?", "=COUNT(Data!B:B)", 0.1, 2),
    ("2", "The highest Quant?", "=MAX(Data!B:B)", 0.1, 1),
    ("3", "Explain.", None, None, 3, "prose"),
]
PEOPLE = {"007": "=1+1", "7": "<b>Bo</b>", "1E5": "Cy", "9": "Di"}
ANSWERS = {
    "007": {"1": 20, "2": 677, "3": "Because <i>.\nTruly."},
    "7": {"1": 20, "2": 680, "3": "No idea."},
    "1E5": {"1": 19, "2": 677},
}


class Course:
    def __init__(self, folder):
        self.folder, self.path = folder, folder / "out" / "gradebook.xlsx"
        self.key = key_file(folder, QUESTIONS)
        self.roster = write_csv(folder / "roster.csv", [("id", "name"), *PEOPLE.items()])
        self.handouts = hand_out(self.key, self.roster, folder / "handouts")
        for id, answers in ANSWERS.items():
            self.hand_in(id, answers)

    def hand_in(self, id, answers):
        hand_in(self.handouts[id], answers, self.folder / "in" / f"{id}.xlsx")

    def grade(self):
        return grade_report(self.key, self.folder / "in", self.roster, self.folder / "out")

    @contextmanager
    def editing(self):
        book = openpyxl.load_workbook(self.path)
        yield book
        book.save(self.path)

    def feedback(self, id):
        return (self.folder / "out/feedback" / f"{self.handouts[id].stem}.html").read_text("utf-8")


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    assert totals(course.grade()) == {"1E5": 1}
    return course


def type_marks(book):
    hand, marks = book["By hand"], book["Marks"]
    hand["G4"], hand["H4"], hand["G5"] = 3, "Good & clear.", 0.5
    marks["E6"], marks["D7"], marks["H7"] = 1.5, 0, "Nothing came."


TYPED = {"007": 6, "7": 2.5, "1E5": 2.5, "9": 0}


def test_names_and_ids_stay_text(course):
    book = openpyxl.load_workbook(course.path)
    assert book.sheetnames[0] == "Attention"
    rows = list(book["Marks"]["A4:B7"])
    assert {id.value: name.value for id, name in rows} == PEOPLE
    assert {cell.data_type for row in rows for cell in row} == {"s"}
    assert "&lt;b&gt;Bo" in course.feedback("7")
    assert "<i>" not in course.feedback("007")


def test_typed_marks_survive_sorting_and_grading_again(course):
    with course.editing() as book:
        type_marks(book)
        for sheet in (book["By hand"], book["Marks"]):
            sheet.move_range("A4:I4", rows=sheet.max_row - 3, translate=True)
            sheet.insert_cols(2)
    first, second = course.grade(), course.grade()
    assert totals(first) == totals(second) == TYPED
    assert not listed(second)
    changed = first.table("Totals that changed since the last run")
    assert changed.values.tolist() == [["1E5", "Cy", 1, 2.5]]
    assert "Changes" not in openpyxl.load_workbook(course.path).sheetnames
    assert "Good &amp; clear." in course.feedback("007")
    assert "Nothing came." in course.feedback("9")


@needs("soffice")
def test_the_formulas_are_live_and_give_what_grading_does(course):
    def figures():
        book = openpyxl.load_workbook(course.path, data_only=True)
        places = {"Marks": "C4:C7", "Questions": "D4:D6", "Totals": "B4:B13"}
        return [cell.value for sheet, cells in places.items() for [cell] in book[sheet][cells]]

    with course.editing() as book:
        type_marks(book)
    course.path.write_bytes(*saved_by_libreoffice([course.path.read_bytes()]))
    histogram = [1, 0, 0, 0, 2, 0, 0, 0, 0, 1]
    expected = pytest.approx([*TYPED.values(), 5.5 / 6, 2 / 3, 3.5 / 9, *histogram])
    assert figures() == expected
    assert totals(course.grade()) == TYPED
    assert figures() == expected


def test_a_total_typed_over_counts_and_a_cleared_mark_is_computed_again(course):
    with course.editing() as book:
        book["Marks"]["C4"], book["Marks"]["E6"] = 5, 2
    assert totals(course.grade()) == {"007": 5, "1E5": 3}
    with course.editing() as book:
        book["Marks"]["D4"] = book["By hand"]["G4"] = None
    assert totals(course.grade()) == {"1E5": 1}


def test_a_mark_is_flagged_when_its_answer_changes_until_it_is_looked_at(course):
    with course.editing() as book:
        type_marks(book)
    course.hand_in("7", ANSWERS["7"] | {"3": "Now I see."})
    course.hand_in("9", ANSWERS["1E5"])
    flagged = {("Changed since you marked it", "7"), ("Changed since you marked it", "9")}
    for report in (course.grade(), course.grade()):
        assert (totals(report), listed(report)) == (TYPED, flagged)
    with course.editing() as book:
        book["By hand"]["G6"], book["Marks"]["D7"], book["Marks"]["H7"] = 3, None, None
    assert not listed(course.grade())


def test_a_corrected_key_lists_the_marks_that_changed(course):
    key_file(course.folder, [QUESTIONS[0], (*QUESTIONS[1][:3], 5, 1), QUESTIONS[2]])
    course.grade()
    sheet = openpyxl.load_workbook(course.path)["Changes"]
    assert list(sheet.iter_rows(min_row=4, values_only=True)) == [("7", PEOPLE["7"], "2", 0, 1)]


def test_entries_outlast_a_student_or_a_question_that_is_gone_for_a_while(course):
    with course.editing() as book:
        type_marks(book)
    key_file(course.folder, QUESTIONS[:2])
    write_csv(course.roster, [("id", "name"), *list(PEOPLE.items())[:3]])
    assert {("Your entry is not used", id) for id in ("007", "7", "9")} == listed(course.grade())
    key_file(course.folder, QUESTIONS)
    write_csv(course.roster, [("id", "name"), *PEOPLE.items()])
    assert totals(course.grade()) == TYPED


def test_what_cannot_be_carried_over_stays_in_a_copy(course):
    with course.editing() as book:
        book.create_sheet("Mine")["A1"] = "Ask Bo about this."
        book["Marks"].append(["10", "Auditor", 4])
    before = course.path.read_bytes()
    assert ("Row not carried over", "") in listed(course.grade())
    [copy] = (course.folder / "out" / "earlier gradebooks").glob("*.xlsx")
    assert copy.read_bytes() == before


@pytest.mark.parametrize(
    ("sheet", "cell", "value", "message"),
    [
        ("By hand", "G4", "good", "'By hand'!G4 holds \"good\""),
        ("Marks", "A5", "007", "Marks!A4 and Marks!A5 are two rows"),
        ("Marks", "E3", "First", "lost its heading"),
        ("Record", "B1", 2, "newer xlregress"),
        ("Record", "A2", "x", "has been changed"),
    ],
)
def test_a_gradebook_that_cannot_be_understood_is_left_alone(course, sheet, cell, value, message):
    with course.editing() as book:
        book[sheet][cell] = value
    before = course.path.read_bytes()
    with pytest.raises(InputError, match=message):
        course.grade()
    assert course.path.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "message"), [("~$gradebook.xlsx", "is open"), ("gradebook.xlsx", "damaged")]
)
def test_an_open_or_damaged_gradebook_is_left_alone(course, name, message):
    course.path.with_name(name).write_bytes(b"PK")
    before = course.path.read_bytes()
    with pytest.raises(InputError, match=message):
        course.grade()
    assert course.path.read_bytes() == before


def test_another_assignment_does_not_take_over_the_gradebook(course):
    key_file(course.folder, QUESTIONS, settings={"Title": "Next week", "Data": "perturb"})
    with pytest.raises(InputError, match="gradebook of another assignment"):
        course.grade()
