"""Whole classes, from the handouts to the marks."""

import csv
import math
import shutil
from types import SimpleNamespace
from zipfile import ZipFile

import openpyxl
import pytest

from tests.support.handouts import saved_by_libreoffice
from tests.support.needs import needs
from tests.support.reports import words
from tests.support.simulated_class import (
    KINDS,
    POINTS,
    class_key,
    hand_in,
    hand_out,
    listed,
    people,
    totals,
    work,
    worked,
    write_csv,
)
from xlregress import InputError, progress
from xlregress.grading import grade as grading
from xlregress.grading.grade import grade_report
from xlregress.grading.handouts import matching

OTHERS = ["copied", "source", "cut short", "missing", "borrowed", "error"]
PEOPLE = people(len(KINDS) + len(OTHERS))
ID = dict(zip([*KINDS, *OTHERS], PEOPLE, strict=True))
FULL = sum(POINTS.values())


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    key, roster = (
        class_key(folder),
        write_csv(folder / "roster.csv", [("id", "name"), *PEOPLE.items()]),
    )
    handouts = hand_out(key, roster, folder / "handouts")
    handout = {kind: handouts[id] for kind, id in ID.items()}
    files = {kind: folder / "in" / path.name for kind, path in handout.items()}
    marks = {}
    for kind in [*KINDS, "source"]:
        done = work(kind, handout[kind])
        hand_in(handout[kind], done.answers, files[kind])
        if kind != "blank":
            marks[ID[kind]] = done.marks
    theirs, own = worked(handout["source"])[0], worked(handout["copied"])[0]
    hand_in(handout["copied"], theirs, files["copied"])
    marks[ID["copied"]] = {
        id: points * (theirs[id] == own[id] or math.isclose(theirs[id], own[id], rel_tol=0.001))
        for id, points in POINTS.items()
    } | {"predict": 1}  # it follows from the copied line
    hand_in(handout["error"], worked(handout["error"])[0] | {"f": "#NAME?"}, files["error"])
    marks[ID["error"]] = POINTS | {"f": "to mark"}
    files["cut short"].write_bytes(handout["cut short"].read_bytes()[:2000])
    shutil.copy(files["right"], files["borrowed"])
    (folder / "in" / "notes.txt").write_text("Sorry that this is late.")
    return SimpleNamespace(
        key=key, roster=roster, folder=folder / "in", handout=handout, files=files, marks=marks
    )


def marks_in(folder):
    sheet = openpyxl.load_workbook(folder / "gradebook.xlsx", data_only=True)["Marks"]
    headings, *rows = sheet.iter_rows(min_row=3, values_only=True)
    ids = [heading.split("\n")[0] for heading in headings[4:-1]]
    return {row[0]: dict(zip(ids, row[4:-1], strict=True)) for row in rows if row[4] is not None}


def right_totals(course):
    return {id: sum(marks.values()) for id, marks in course.marks.items() if id != ID["error"]}


def test_a_folder_gets_the_marks_worked_out_independently(course, tmp_path):
    steps = set()
    with progress.watched_by(lambda step, _: steps.add(step)):
        report = grade_report(course.key, course.folder, course.roster, tmp_path)
    assert marks_in(tmp_path) == course.marks
    assert totals(report) == right_totals(course)
    assert {notice for notice in listed(report) if notice[0] != "Wide tolerance"} == {
        ("Unreadable", ID["cut short"]),
        ("Unreadable", ""),
        ("Missing", ID["missing"]),
        ("No answers", ID["blank"]),
        ("Someone else's workbook", ID["borrowed"]),
        ("Answer to check", ID["error"]),
        ("Answers fit other data", ID["copied"]),
    }
    assert f"given to {PEOPLE[ID['source']]} ({ID['source']})" in " ".join(
        report.table("Attention").Details
    )
    _, *rows = csv.reader((tmp_path / "Marks.csv").read_text("utf-8-sig").splitlines())
    assert {id: float(mark) for id, _, mark in rows if mark} == right_totals(course)
    assert {"Reading the submissions", "Marking", "Writing feedback"} <= steps


@needs("soffice")
def test_a_canvas_zip_with_files_saved_by_libreoffice(course, tmp_path):
    again = [course.files[kind] for kind in ("rounded", "typed", "one tail", "followed")]
    resaved = dict(zip(again, saved_by_libreoffice([p.read_bytes() for p in again]), strict=True))
    numbers = {id: str(500 + at) for at, id in enumerate(PEOPLE)}
    roster = write_csv(
        tmp_path / "export.csv",
        [
            ("Student", "ID", "SIS Login ID", "Section", "Homework 4 (77)"),
            ("Points Possible", "", "", "", FULL),
            *((name, numbers[id], id, "A", "") for id, name in PEOPLE.items()),
        ],
    )
    with ZipFile(tmp_path / "submissions.zip", "w") as download:
        for kind, path in course.files.items():
            if path.exists():
                name = f"student_{numbers[ID[kind]]}_1000_Book1.xlsx"
                download.writestr(name, resaved.get(path) or path.read_bytes())
        first = hand_in(course.handout["right"], {"slope": 9}, tmp_path / "first.xlsx")
        download.write(first, f"student_{numbers[ID['right']]}_999_Book1.xlsx")
    report = grade_report(course.key, tmp_path / "submissions.zip", roster, tmp_path / "out")
    assert marks_in(tmp_path / "out") == course.marks
    assert ("Several files", ID["right"]) in listed(report)
    _, _, *rows = csv.reader((tmp_path / "out/Marks for Canvas.csv").read_text().splitlines())
    assert {row[2]: float(row[4]) for row in rows if row[4]} == right_totals(course)


def test_feedback_is_private_and_gives_the_rule(course, tmp_path):
    grade_report(course.key, course.folder, course.roster, tmp_path)
    for kind, id in ID.items():
        page = (tmp_path / "feedback" / f"{course.handout[kind].stem}.html").read_text("utf-8")
        assert [other for other in PEOPLE if f"({other})" in page] == [id]
        assert ("not final yet" in page) == (id not in right_totals(course))
        if kind == "swapped":
            right, slips = worked(course.handout[kind])
            assert f"{slips[kind]:.12g}</td><td>{right['slope']:.7g}</td>" in page
            assert "0.1%" in page
            assert "1 / 2" in page


def test_moodle_gets_a_zip_of_feedback(course, tmp_path):
    id, name = next(iter(PEOPLE.items()))
    headings = ["Identifier", "Full name", "ID number", "Status", "Grade", "Maximum Grade"]
    headings += ["Grade can be changed", "Last modified (submission)", "Last modified (grade)"]
    row = ["Participant 31", name, id, "Submitted", "", f"{FULL}.00", "Yes", "-", "-"]
    roster, place = (
        write_csv(tmp_path / "sheet.csv", [headings, row]),
        f"{name}_31_assignsubmission_file",
    )
    with ZipFile(tmp_path / "all.zip", "w") as download:
        download.write(course.files["right"], f"{place}/work.xlsx")
    grade_report(course.key, tmp_path / "all.zip", roster, tmp_path / "out")
    with ZipFile(tmp_path / "out" / "Feedback for Moodle.zip") as feedback:
        [page] = feedback.namelist()
        assert page.startswith(place)
        assert f"{FULL} out of {FULL}" in feedback.read(page).decode()


def test_a_team_shares_one_mark(tmp_path):
    rows = [("id", "name", "team"), ("01", "Ana", "Red"), ("02", "Bo", "Red"), ("03", "Cy", "")]
    key, roster = class_key(tmp_path), write_csv(tmp_path / "roster.csv", rows)
    handouts = hand_out(key, roster, tmp_path / "handouts")
    hand_in(handouts["01"], work("wrong", handouts["01"]).answers, tmp_path / "in" / "02.xlsx")
    report = grade_report(key, tmp_path / "in", roster, tmp_path / "out")
    assert totals(report) == {"01": FULL - 5, "02": FULL - 5}


def test_two_different_files_in_no_known_order_are_not_chosen_between(course, tmp_path):
    hand_in(course.handout["right"], {"slope": 9}, tmp_path / "in" / "draft.xlsx")
    shutil.copy(course.files["right"], tmp_path / "in" / "final.xlsx")
    for path in (course.files["rounded"], course.handout["rounded"]):
        shutil.copy(path, tmp_path / "in" / f"{path.parent.name}.xlsx")
    report = grade_report(course.key, tmp_path / "in", course.roster, tmp_path / "in" / "out")
    assert totals(report) == {ID["rounded"]: FULL}
    assert ("Several files", ID["right"]) in listed(report)
    again = grade_report(course.key, tmp_path / "in", course.roster, tmp_path / "in" / "out")
    assert listed(again) == listed(report)  # its own output is no submission


def test_an_earlier_attempt_does_not_stand_in_for_a_damaged_later_one(course, tmp_path):
    with ZipFile(tmp_path / "all.zip", "w") as download:
        for kind, later in (("right", "work.xlsx"), ("rounded", "chart.png")):
            start = f"Homework 4_{ID[kind]}_attempt_2027-01-0"
            download.write(course.files[kind], f"{start}1-10-00-00_work.xlsx")
            download.writestr(f"{start}2-10-00-00_{later}", "not a workbook")
    report = grade_report(course.key, tmp_path / "all.zip", course.roster, tmp_path / "out")
    assert totals(report) == {ID["rounded"]: FULL}


def test_a_key_with_other_data_stops_the_run(course, tmp_path):
    key = class_key(tmp_path, Secret="plum tree")
    with pytest.raises(InputError, match="data have changed since the handouts"):
        grade_report(key, course.folder, course.roster, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_one_handout_of_another_assignment_stops_nothing(course, tmp_path):
    old = hand_out(class_key(tmp_path, Secret="last year"), course.roster, tmp_path / "old")
    shutil.copytree(course.folder, tmp_path / "in")
    shutil.copy(old[ID["missing"]], tmp_path / "in")
    report = grade_report(course.key, tmp_path / "in", course.roster, tmp_path / "out")
    assert totals(report) == right_totals(course)
    assert ("Other data", ID["missing"]) in listed(report)


@pytest.mark.parametrize(("module", "name"), [(matching, "read_handout"), (grading, "data_for")])
def test_an_unexpected_failure_on_one_file_stops_nothing(
    course, tmp_path, monkeypatch, module, name
):
    real, unlucky = getattr(module, name), (course.files["right"].read_bytes(), ID["right"])

    def failing(*arguments):
        if any(argument in unlucky for argument in arguments):
            raise ZeroDivisionError("oops")
        return real(*arguments)

    monkeypatch.setattr(module, name, failing)
    report = grade_report(course.key, course.folder, course.roster, tmp_path)
    assert totals(report) == {id: t for id, t in right_totals(course).items() if id != ID["right"]}
    assert "ZeroDivisionError" in words(report)


def test_a_regrade_writes_the_live_key_and_leaves_the_class_alone(course, tmp_path):
    grade_report(course.key, course.folder, course.roster, tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    id = ID["swapped"]
    report = grade_report(course.key, course.folder, course.roster, tmp_path, student=id)
    assert {path: path.read_bytes() for path in before} == before
    assert dict(report.table("Marks")[["Question", "Mark"]].values) == course.marks[id]
    [path] = (tmp_path / "regrades").glob("*.xlsx")
    with ZipFile(path) as package:
        assert not any(b"pear tree" in package.read(name) for name in package.namelist())
    slope = openpyxl.load_workbook(path, data_only=True)["Key"]["C4"].value
    assert slope == pytest.approx(worked(course.handout["swapped"])[0]["slope"])
    with pytest.raises(InputError, match='no student with the id "nobody"'):
        grade_report(course.key, course.folder, course.roster, tmp_path, student="nobody")


def test_a_handout_with_no_answers_has_no_total_until_it_is_given_one(course, tmp_path):
    id = ID["blank"]
    report = grade_report(course.key, course.folder, course.roster, tmp_path)
    assert ("No answers", id) in listed(report)
    assert id not in totals(report)
    book = openpyxl.load_workbook(tmp_path / "gradebook.xlsx")
    [row] = (row for row in book["Marks"].iter_rows() if row[0].value == id)
    row[3].value = 0
    book.save(tmp_path / "gradebook.xlsx")
    report = grade_report(course.key, course.folder, course.roster, tmp_path)
    assert ("No answers", id) not in listed(report)
    assert totals(report)[id] == 0
    assert "earlier gradebooks" in " ".join(report.table("Files").Where)


def test_the_summary_says_that_marks_were_scaled(course, tmp_path):
    rows = [
        ("Student", "ID", "SIS Login ID", "Homework 4 (77)"),
        ("Points Possible", "", "", 100),
        *((name, 500 + at, id, "") for at, (id, name) in enumerate(PEOPLE.items())),
    ]
    report = grade_report(course.key, course.folder, write_csv(tmp_path / "c.csv", rows), tmp_path)
    assert f"scaled from {FULL} points to the 100 " in words(report)
