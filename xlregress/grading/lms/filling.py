"""Marks in a file that the instructor's system imports."""

from collections.abc import Mapping

from xlregress.grading.lms.classlist import Roster
from xlregress.grading.lms.export import Dialect, inert
from xlregress.grading.lms.layout import MarkColumn, System, amount, words

_EXCUSED = "EX"


def filled_export(
    roster: Roster, title: str, totals: Mapping[str, float], possible: float
) -> tuple[str, bytes] | None:
    """A file's name and content, or None if there is no mark. `totals` are by student id.

    It is the roster's own export if that has one place for points, or else a simple list.
    """
    if not any(student.id in totals for student in roster.students):
        return None
    column = _column(roster, title, possible)
    if column is None or column.maximum is None:
        return "Marks.csv", _simple_list(roster, totals)
    name = f"Marks for {roster.layout.system}{roster.export.dialect.suffix}"
    return name, _filled(roster, column, column.maximum, totals, possible)


def export_note(roster: Roster, title: str, possible: float) -> str:
    """What the instructor would not expect of the filled export, if anything."""
    column, system = _column(roster, title, possible), roster.layout.system
    if column is None or column.maximum is None:
        return (
            f"Marks.csv is a plain list of marks out of {possible:g}, because the {system} export "
            "has no single column that takes this assignment's points."
        ) * (system is not System.PLAIN)
    if (scale := _scale(column.maximum, possible)) != 1:
        return (
            f"The marks for your LMS were scaled from {possible:g} points to the "
            f"{possible * scale:g} of its column. The gradebook and the feedback are not scaled."
        )
    if column not in roster.layout.marks:
        return f'The {system} export has no column "{title}", so one was added for the marks.'
    return ""


def _scale(maximum: str, possible: float) -> float:
    """18 of 20 must not arrive as 18 of the 100 that the system has for the assignment."""
    return (amount(maximum) or possible) / possible if possible else 1


def _column(roster: Roster, title: str, possible: float) -> MarkColumn | None:
    layout = roster.layout
    if layout.system in (System.PLAIN, System.MOODLE):
        return next(iter(layout.marks), None)
    matches = [column for column in layout.marks if column.title == title] or [
        column for column in layout.marks if words(column.title) == words(title)
    ]
    if matches:
        return matches[0] if len(matches) == 1 else None
    return MarkColumn(len(roster.export.rows[0]), title, _written(possible))


def _filled(
    roster: Roster, column: MarkColumn, maximum: str, totals: Mapping[str, float], possible: float
) -> bytes:
    export, layout, at = roster.export, roster.layout, column.index
    rows = [[*row, *[""] * (at + 1 - len(row))] for row in export.originals]
    if column not in layout.marks:
        rows[roster.heading_row][at] = inert(column.title)
        if roster.maximum_row is not None:
            rows[roster.maximum_row][at] = maximum
    scale = _scale(maximum, possible)
    decimal = "," if "," in maximum else "."
    for id, row in roster.student_rows.items():
        if id in totals and rows[row][at] != _EXCUSED:
            rows[row][at] = _written(totals[id] * scale).replace(".", decimal)
    # Every column is imported, so old marks for other work would undo newer ones.
    others = {other.index for other in layout.marks} - {at}
    rows = [[cell for index, cell in enumerate(row) if index not in others] for row in rows]
    return export.dialect.written(filter(any, rows[roster.heading_row :]))


def _simple_list(roster: Roster, totals: Mapping[str, float]) -> bytes:
    rows = [("id", "name", "mark")]
    for student in roster.students:
        mark = _written(totals[student.id]) if student.id in totals else ""
        rows.append((inert(student.id), inert(student.name), mark))
    return Dialect().written(rows)


def _written(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")
