"""Canvas's gradebook export, and the names in its download."""

import re
from collections.abc import Sequence

from xlregress.grading.lms.classlist import Roster, Sender
from xlregress.grading.lms.layout import Layout, MarkColumn, Row, System, columns, squeezed

_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
_SUBMISSION = re.compile(r"(\w*?)(?:_LATE)?_(\d+)_(?:(\d+)_(.+)|(?:text|link)\.html)")


def layout(headings: Row, body: Sequence[Row]) -> Layout | None:
    names = columns(headings, "Student") or columns(headings, "FirstName", "LastName")
    numbers = columns(headings, "ID")
    # Every export has the login, but only some teachers may see the SIS User ID.
    logins = columns(headings, "SIS Login ID", "SIS User ID")
    points = next((at for at, row in enumerate(body) if "Points Possible" in row), None)
    if not (names and numbers and (logins or points is not None)):
        return None
    ids = logins + numbers
    not_students = {
        at
        for at, row in enumerate(body)
        if at == points
        or not any(row[column] for column in names + ids)
        or squeezed("".join(row[column] for column in names)) in ("studenttest", "teststudent")
        or _TEST_LOGIN.fullmatch(row[ids[0]])
    }
    marks = [
        MarkColumn(at, found[1], "" if points is None else body[points][at])
        for at, heading in enumerate(headings)
        if (found := _ASSIGNMENT.fullmatch(heading))
    ]
    return Layout(System.CANVAS, ids, names, numbers[0], None, not_students, marks, points)


def sender(part: str, roster: Roster) -> Sender | None:
    if not (found := _SUBMISSION.fullmatch(part)):
        return None
    name, user, file, own_name = found.groups("")
    is_canvas = roster.layout.system is System.CANVAS
    student = roster.by_number(user) if is_canvas else roster.by_name(name)
    # Files are numbered as they are uploaded.
    return Sender(student, own_name, order=file.zfill(20))
