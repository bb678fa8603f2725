"""Blackboard's Grade Center download, and the names in its zip of assignment files."""

import re
from collections.abc import Sequence

from xlregress.grading.lms.classlist import Roster, Sender
from xlregress.grading.lms.layout import Layout, MarkColumn, Row, System, columns

_GRADE_COLUMN = re.compile(r"(.*?) ?(?:\[([^\[]*)\])? ?\|\d+")
_POINTS = re.compile(r"\d+(?:[.,]\d+)?")
_NOT_IN_POINTS = re.compile(r"up to|Percentage|Letter|Text|Complete")
# The word before the time is "attempt", translated.
_SUBMISSION = re.compile(r"(.+?)_[^\W\d_]+_(\d{4}(?:-\d\d){5})(?:_(.+)|(\.\w+))")


def layout(headings: Row, body: Sequence[Row]) -> Layout | None:
    marks = [
        MarkColumn(at, found[1], _maximum(found[2] or ""))
        for at, heading in enumerate(headings)
        if (found := _GRADE_COLUMN.fullmatch(heading))
    ]
    usual = {"Last Name", "First Name", "Username", "Student ID"}
    # Translated headings are known only by their places.
    is_named = usual <= set(headings if marks else headings[:4])
    if not is_named and not (marks and marks[0].index > 2):
        return None
    names = columns(headings, "First Name", "Last Name")
    ids = columns(headings, "Username") or [2]
    previews = {at for at, row in enumerate(body) if row[ids[0]].endswith("_previewuser")}
    ids += columns(headings, "Student ID")
    return Layout(
        System.BLACKBOARD,
        ids,
        names if len(names) == 2 else [1, 0],
        not_students=previews,
        marks=marks,
    )


def _maximum(details: str) -> str | None:
    """From such as "Total Pts: 20 Score"."""
    return None if _NOT_IN_POINTS.search(details) else "".join(_POINTS.findall(details)[:1])


def sender(part: str, roster: Roster) -> Sender | None:
    if not (found := _SUBMISSION.fullmatch(part)):
        return None
    start, time, own_name, ending = found.groups("")
    # Both the assignment's title and the username, or the group's name, may hold underscores.
    tails = [start[at + 1 :] for at, letter in enumerate(start) if letter == "_"]
    students = (roster.by_id(tail) or roster.by_name(tail) for tail in tails)
    return Sender(next(filter(None, students), None), own_name, time, ending == ".txt")
