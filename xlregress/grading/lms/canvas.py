"""Canvas's gradebook export, and the names in its download."""

import re
from collections.abc import Sequence

from xlregress.grading.lms.classlist import Roster
from xlregress.grading.lms.layout import Layout, MarkColumn, Row, System, columns
from xlregress.grading.lms.sender import Sender

_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_POSTING = re.compile(r"(?:Muted|Manual Posting.*)?")
_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
_SUBMISSION = re.compile(r"(\w*?)(?:_LATE)?_(\d+)_(?:(\d+)_(.+)|(?:text|link)\.html)")


def layout(headings: Row, body: Sequence[Row]) -> Layout | None:
    if tuple(headings[:2]) == ("Student", "ID"):
        names = [0]
    elif tuple(headings[:3]) == ("LastName", "FirstName", "ID"):
        names = [1, 0]
    else:
        return None
    if "Section" not in headings:
        return None
    number = len(names)
    # Every export has the login, but only some teachers may see the SIS User ID.
    ids = [*columns(headings, "SIS Login ID", "SIS User ID"), number]
    points = next((at for at, row in enumerate(body) if row[0] == "Points Possible"), None)
    not_students = {
        at
        for at, row in enumerate(body)
        if at == points
        or all(map(_POSTING.fullmatch, row))
        or ", ".join(row[:number]) == "Student, Test"
        or _TEST_LOGIN.fullmatch(row[ids[0]])
    }
    marks = [
        MarkColumn(at, found[1], "" if points is None else body[points][at])
        for at, heading in enumerate(headings)
        if (found := _ASSIGNMENT.fullmatch(heading))
    ]
    return Layout(System.CANVAS, ids, names, number, None, not_students, marks, points)


def sender(part: str, roster: Roster) -> Sender | None:
    if not (found := _SUBMISSION.fullmatch(part)):
        return None
    name, user, file, own_name = found.groups("")
    is_canvas = roster.layout.system is System.CANVAS
    student = roster.by_number(user) if is_canvas else roster.by_name(name)
    # Files are numbered as they are uploaded.
    return Sender(student, own_name, order=file.zfill(20))
