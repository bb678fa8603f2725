"""Reads the class from an LMS export, or from a plain list of ids and names."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from xlregress.data.tokens import folded
from xlregress.errors import InputError
from xlregress.grading.lms import blackboard, canvas, moodle, plain
from xlregress.grading.lms.classlist import Roster
from xlregress.grading.lms.export import Export, read_exports
from xlregress.grading.lms.layout import Layout, Row, columns, words
from xlregress.grading.model import Student
from xlregress.report.wording import listed

_SYSTEMS = (canvas.layout, blackboard.layout, moodle.layout, plain.layout)
_MOST_TITLE_ROWS = 20
_ROUNDED_BY_EXCEL = re.compile(r"\d(?:[.,]\d+)?E\+\d\d", re.IGNORECASE)


def read_roster(path: str | os.PathLike[str]) -> Roster:
    path = Path(path)
    rosters = [roster for export in read_exports(path) if (roster := _roster(export, path.name))]
    if not rosters:
        raise InputError(
            f"{path.name} lists no students under headings that xlregress knows. Use an export "
            "from Moodle, Canvas or Blackboard, or head the columns id and name."
        )
    if len(rosters) > 1:
        raise InputError(f"Several sheets of {path.name} list students. Put the class on one.")
    return rosters[0]


def _roster(export: Export, file: str) -> Roster | None:
    rows = export.rows
    # A rule or a Markdown fence, with no letter or digit, is as good as a blank row.
    filled = [at for at, row in enumerate(rows) if any(map(words, row))]
    for top in filled[:_MOST_TITLE_ROWS]:
        places = _body(rows, [at for at in filled if at > top and rows[at] != rows[top]])
        body = [rows[at] for at in places]
        layout = next(filter(None, (system(rows[top], body) for system in _SYSTEMS)), None)
        if layout is None:
            continue
        enrolled = [at for place, at in enumerate(places) if place not in layout.not_students]
        students = _students(rows[top], [rows[at] for at in enrolled], layout)
        _check_lengths(export, top, enrolled, file)
        _check_ids(students, enrolled, file)
        maximum_row = None if layout.maximum_row is None else places[layout.maximum_row]
        by_id = {student.id: at for student, at in zip(students, enrolled, strict=True)}
        return Roster(students, export, layout, top, maximum_row, by_id) if students else None
    return None


def _body(rows: Sequence[Row], places: list[int]) -> list[int]:
    """Without a row of totals, or the footnotes: lone phrases at the end, below a blank row."""
    places = [at for at in places if words(rows[at][0]) != ("total",)]
    for count in range(len(places) - 1, 0, -1):
        first, *others = rows[places[count]]
        if " " not in first or any(others):
            break
        if places[count] > places[count - 1] + 1:
            return places[:count]
    return places


def _students(headings: Row, body: Sequence[Row], layout: Layout) -> tuple[Student, ...]:
    team_column = next(iter(columns(headings, "team", "team name")), layout.team)
    spellings: dict[str, str] = {}
    students = []
    for row in body:
        id = next((row[at] for at in layout.ids if row[at]), "")
        name = " ".join(row[at] for at in layout.names if row[at])
        team = "" if team_column is None else row[team_column]
        team = "" if moodle.NO_TEAM.fullmatch(team) else spellings.setdefault(folded(team), team)
        students.append(Student(id, name or id, team, moodle.participant(layout, row)))
    return tuple(students)


def _check_lengths(export: Export, top: int, places: Sequence[int], file: str) -> None:
    """An unquoted comma in a name would push the rest of its row under the wrong headings."""
    for at in places:
        if any(export.rows[at][len(export.originals[top]) :]):
            raise InputError(
                f"Row {at + 1} of {file} has more values than there are headings. "
                f"Put quotation marks around any value with {export.dialect.delimiter!r} in it."
            )


def _check_ids(students: Sequence[Student], places: Sequence[int], file: str) -> None:
    rows: dict[str, list[int]] = {}
    for student, at in zip(students, places, strict=True):
        if _ROUNDED_BY_EXCEL.fullmatch(student.id):
            raise InputError(
                f"The id in row {at + 1} of {file} has been rounded to {student.id}. "
                "Export the roster again, and do not save it from Excel."
            )
        rows.setdefault(folded(student.id), []).append(at + 1)
    if missing := rows.get(""):
        noun = "row" if len(missing) == 1 else "rows"
        raise InputError(f"{file} has no id in {noun} {listed(missing)}.")
    for student in students:
        if len(same := rows[folded(student.id)]) > 1:
            raise InputError(
                f'Rows {listed(same)} of {file} have the same id, "{student.id}". '
                "Each student needs their own, in a column headed id."
            )
