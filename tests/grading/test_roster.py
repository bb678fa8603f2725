import csv
import io

import pytest
import xlsxwriter

from tests.support import lms
from tests.support.lms import roster_of
from xlregress import InputError
from xlregress.grading.lms.roster import read_roster

CLASS = [("00123", "Ann Lee"), ("00456", "José Núñez"), ("00789", "Bo Chen")]


def people(roster):
    return [(student.id, student.name) for student in roster.students]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (lms.PLAIN, "utf-8"),
        (lms.PLAIN, "utf-8-sig"),
        (lms.PLAIN.replace(",", ";").replace("\n", "\r\n"), "cp1252"),
        (lms.PLAIN.replace(",", "\t"), "utf-16"),
        (lms.PLAIN.replace(",", " , ").replace("id", "Student_ID"), "utf-8"),
        ("Statistics 101\n\n" + lms.PLAIN + ",\n\nPrinted in May\n", "utf-8"),
        (f"```csv\n{lms.PLAIN}---,---\nTotal,3\n```\n", "utf-8"),
        (lms.PLAIN.replace("00456", "id,name\n\n00456"), "utf-8"),
        (lms.PLAIN.replace("00123", '"=""00123"""'), "utf-8"),
        ("Surname,First name,ID\nLee,Ann,00123\nNúñez,José,00456\nChen,Bo,00789", "utf-8"),
    ],
)
def test_a_messy_list_reads_as_the_clean_one(tmp_path, text, encoding):
    assert people(roster_of(tmp_path, text, encoding=encoding)) == CLASS


def test_a_workbook_keeps_zeros_and_gives_whole_numbers(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "class.xlsx") as book:
        book.add_worksheet("Notes").write(0, 0, "Spring")
        sheet = book.add_worksheet()
        for at, row in enumerate([("id", "name"), ("007", "Ann"), (202600012345, "Bo")], 2):
            sheet.write_row(at, 1, row)
    assert people(read_roster(tmp_path / "class.xlsx")) == [("007", "Ann"), ("202600012345", "Bo")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (lms.MOODLE, [*CLASS[:2], ("bo@example.edu", "Bo Chen")]),
        (lms.MOODLE_PARTICIPANTS, [CLASS[0], ("bo@example.edu", "Bo Chen")]),
        (lms.MOODLE_GERMAN, [("ann@example.edu", "Ann Lee"), ("jose@example.edu", "José Núñez")]),
        (lms.CANVAS, [("alee", "Lee, Ann"), ("jnunez", "Núñez, José"), ("bchen", "Chen, Bo")]),
        (
            "LastName,FirstName,ID,SIS Login ID,Section\n    Points Possible,,,,\n"
            "Lee,Ann,9001,alee,Stats\nStudent,Test,9004,,Stats\n",
            [("alee", "Ann Lee")],
        ),
        (
            "sis login id,id,student\n,,Points Possible\nalee,9001,Ann Lee\n",
            [("alee", "Ann Lee")],
        ),
        (lms.BLACKBOARD, [("a_lee", "Ann Lee"), ("lee", "José Núñez")]),
    ],
)
def test_each_export_gives_its_students_and_no_other_rows(tmp_path, text, expected):
    assert people(roster_of(tmp_path, text)) == expected


def test_ids_stay_when_moodle_numbers_the_participants_anew(tmp_path):
    bare = "".join(
        ",".join(cells[:2] + cells[3:]) + "\n"
        for cells in (line.split(",") for line in lms.MOODLE_TEAMS.splitlines())
    )
    for text in (lms.MOODLE, bare):
        renumbered = text.replace("Participant 7", "Participant 9")
        assert people(roster_of(tmp_path, renumbered)) == people(roster_of(tmp_path, text))


def test_teams_share_an_owner(tmp_path):
    def owners(text):
        found = roster_of(tmp_path, text).owners
        return {owner: [student.name[0] for student in team] for owner, team in found.items()}

    assert owners(lms.TEAMS) == {"team Red Fox": ["A", "J"], "00789": ["B"]}
    assert owners(lms.MOODLE_TEAMS) == {"team Red_Fox": ["A", "J"], "bo@example.edu": ["B"]}
    assert len(owners(lms.MOODLE_PARTICIPANTS)) == 2


def test_an_id_is_forgiven_only_where_no_doubt_is_left(tmp_path):
    roster = roster_of(tmp_path, "id,name\n007,A\n07,B\n0042,C\nXy9,D\n")
    typed = ["007", "07", "7", "42", " xY9 ", "", "0", "nobody"]
    names = [student and student.name for student in map(roster.by_id, typed)]
    assert names == ["A", "B", None, "C", "D", None, None, None]


def test_a_student_is_found_by_any_id_that_the_export_lists(tmp_path):
    roster = roster_of(tmp_path, lms.CANVAS)
    assert {roster.by_id(text).id for text in ("ALEE", "123", "9001")} == {"alee"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\na1,Ann\n\nb,Bo\nA1,Al\n", 'Rows 2 and 5 of roster.csv have the same id, "a1"'),
        ("id,name\n1,Ann\n,Bo\n", "no id in row 3"),
        ("id,name\n2.026E+11,Ann\n", "row 2 of roster.csv has been rounded"),
        ("id,name\n1,Lee, Ann\n2,Bo\n", "Row 2 of roster.csv has more values than"),
        ("1,Ann\n2,Bo\n", "head the columns id and name"),
        ("id,name\n", "lists no students"),
        ("", "lists no students"),
    ],
)
def test_a_faulty_roster_is_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        roster_of(tmp_path, text)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="There is no file"):
        read_roster(tmp_path / "class.csv")


@pytest.mark.parametrize(("text", "mark"), [(lms.MOODLE, ","), (lms.BLACKBOARD, "\t")])
def test_an_export_is_known_with_its_columns_in_another_order(tmp_path, text, mark):
    def meaning(roster):
        headings = roster.export.rows[roster.heading_row]
        marks = {(headings[column.index], column.maximum) for column in roster.layout.marks}
        return roster.layout.system, roster.students, marks

    turned = io.StringIO()
    rows = csv.reader(io.StringIO(text.lstrip("\ufeff")), delimiter=mark)
    csv.writer(turned, delimiter=mark).writerows(row[::-1] for row in rows)
    assert meaning(roster_of(tmp_path, turned.getvalue())) == meaning(roster_of(tmp_path, text))
