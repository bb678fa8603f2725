"""Moodle's grading worksheet, the names in its download, and its zip of feedback files."""

import io
import re
from collections.abc import Mapping, Sequence
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from xlregress.grading.lms import plain
from xlregress.grading.lms.classlist import Roster, Sender
from xlregress.grading.lms.layout import Layout, MarkColumn, Row, System, amount, columns, words
from xlregress.grading.model import Student

# What the team column says of a student who is in no one team.
NO_TEAM = re.compile(
    r"default group|standardgruppe|groupe par défaut|grupo (por defecto|predeterminado|padrão)"
    r"|gruppo di default|standaard ?groep|not a member of any group.*|member of more than one.*",
    re.IGNORECASE,
)
_TEAMS = ("Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep", "Grupa", "Группа", "グループ")
_ENGLISH = ("Identifier", "Full name", "Grade", "Maximum grade")
_PARTICIPANT = re.compile(r"\D+(\d+)")
_LAST_MODIFIED = re.compile(r"-|.*\d[:.h]\d\d.*")
_SUBMISSION = re.compile(r"(.*?)(?:_(\d+))?_assignsubmission_[a-z0-9]+(?:_(.*))?")
_NOT_IN_NAMES = re.compile(r'[\x00-\x1f/\\:*?"<>|]')


def layout(headings: Row, body: Sequence[Row]) -> Layout | None:
    """Known by its English headings in any order, or in other languages by its shape."""
    cells = list(zip(*body, strict=True))
    team = next(iter(columns(headings, *_TEAMS)), None)
    if cells and len(named := columns(headings, *_ENGLISH)) == len(_ENGLISH):
        number, name, grade, maximum = named
        marks = [MarkColumn(grade, "", most) for most in cells[maximum] if amount(most)][:1]
        ids = plain.id_columns(headings, body) or [name]
        return Layout(System.MOODLE, ids, [name], number, team, marks=marks)
    has_dates = any(
        heading.endswith((")", "）")) and all(map(_LAST_MODIFIED.fullmatch, filter(None, column)))
        for heading, column in zip(headings[4:], cells[4:], strict=False)
        if any(column)
    )
    if not has_dates or not any(map(_PARTICIPANT.fullmatch, cells[0])):
        return None
    marks = _marks(cells)
    # With anonymous marking the status follows the participant number at once.
    is_anonymous = headings[1].lower() in ("status", "statut", "estado", "stato")
    names = [0] if is_anonymous else [1]
    # Participant numbers differ between assignments, so even a name makes a better id.
    ids = [at for at in plain.id_columns(headings, body) if at > 0] or names
    return Layout(System.MOODLE, ids, names, number=0, team=team, marks=marks)


def _marks(cells: Sequence[Row]) -> list[MarkColumn]:
    """The grade stands before the maximum, which is the last column of one repeated number."""
    for at in range(len(cells) - 3, 2, -1):
        maximum, *others = set(filter(None, cells[at])) or {""}
        grades = filter(None, cells[at - 1])
        if amount(maximum) and not others and None not in map(amount, grades):
            return [MarkColumn(at - 1, "", maximum)]
    return []


def participant(layout: Layout, row: Row) -> str:
    """None is given for a team assignment: Moodle would take it for the number of some group."""
    found = _PARTICIPANT.fullmatch(row[layout.number or 0])
    return found[1] if found and layout.system is System.MOODLE and layout.team is None else ""


def sender(part: str, roster: Roster) -> Sender | None:
    if not (found := _SUBMISSION.fullmatch(part)):
        return None
    name, number, own_name = found.groups("")
    student = roster.by_number(number) if roster.layout.system is System.MOODLE else None
    # A team's folder has the group's number, which may happen to be a participant's too.
    if student and not {*words(name)} & {*words(f"{student.name} {roster.row(student)[0]}")}:
        student = None
    if student and (named := roster.by_name(name)) and named.owner != student.owner:
        student = None
    return Sender(student or roster.by_name(name), own_name)


def moodle_folder(student: Student) -> str | None:
    """Moodle splits it at each underscore. Only versions from 4.1 can do without the last."""
    if not student.participant:
        return None
    name = _NOT_IN_NAMES.sub(" ", student.name).replace("_", " ").strip(". ")
    return f"{name or 'Participant'}_{student.participant}_assignsubmission_file_"


def feedback_zip(roster: Roster, files: Mapping[str, tuple[str, bytes]]) -> bytes | None:
    """Takes a file's name and content by student id. None if Moodle could deliver none of them."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for student in roster.students:
            if student.id in files and (folder := moodle_folder(student)):
                name, content = files[student.id]
                # Moodle passes over a name that starts with a dot or a tilde.
                name = _NOT_IN_NAMES.sub(" ", name).lstrip(".~ ")
                archive.writestr(ZipInfo(f"{folder}/{name}"), content, ZIP_DEFLATED)
        is_empty = not archive.filelist
    return None if is_empty else packed.getvalue()
