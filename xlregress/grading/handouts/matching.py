"""Decides whose each submitted file is, and which of a student's files counts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from xlregress.errors import InputError
from xlregress.grading.handouts.reading import read_handout
from xlregress.grading.lms.classlist import Roster
from xlregress.grading.model import Returned, Upload
from xlregress.grading.results.graded import Notice
from xlregress.report.wording import listed

MISSING, NO_ANSWERS, _OTHER_DATA = "Missing", "No answers", "Other data"
FOR_A_ZERO = "For a zero, type 0 under Your total on the sheet Marks."
_SPREADSHEETS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".csv", ".numbers", ".zip")


class Attempt(NamedTuple):
    """A file that cannot be graded has a `problem` and nothing `returned`."""

    file: str
    order: str
    returned: Returned | None = None
    problem: Notice | None = None


@dataclass
class Matched:
    """`chosen` has the file that counts, and its name, by owner."""

    chosen: dict[str, tuple[str, Returned]] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)


def match(uploads: Iterable[Upload], roster: Roster, key_digest: str) -> Matched:
    attempts: dict[str, list[Attempt]] = defaultdict(list)
    for upload in uploads:
        owner, attempt = _attempt(upload, roster, key_digest)
        attempts[owner].append(attempt)
    _check_class([attempt for each in attempts.values() for attempt in each])
    matched = Matched()
    for owner in roster.owners:
        if owner not in attempts:
            matched.notices.append(Notice(owner, MISSING, f"No file was found. {FOR_A_ZERO}"))
        matched.notices += _choose(owner, attempts[owner], matched)
    matched.notices += [attempt.problem for attempt in attempts[""] if attempt.problem]
    return matched


def cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    return f"xlregress failed on it ({type(error).__name__}: {error}). Please report this."


def _check_class(attempts: Sequence[Attempt]) -> None:
    """A few handouts of other data are their students' slips. Most of them mean the key changed."""
    if not attempts:
        raise InputError("The submissions hold no files.")
    other = sum(a.problem is not None and a.problem.what == _OTHER_DATA for a in attempts)
    same = sum(a.returned is not None and a.returned.key_digest is not None for a in attempts)
    if other > same:
        raise InputError(
            f"Nothing was graded, because the key's data have changed since the handouts were made "
            f"({other:,} of {other + same:,} differ), or it is another assignment's key. Put back "
            "its Data sheet, its Secret and its settings for the data. Formulas, tolerances and "
            "points are free to change."
        )


def _attempt(upload: Upload, roster: Roster, key_digest: str) -> tuple[str, Attempt]:
    named = upload.student.owner if upload.student else ""

    def refused(what: str, why: str) -> tuple[str, Attempt]:
        problem = Notice(named, what, f"{upload.name}: {why}")
        return named, Attempt(upload.name, upload.order, problem=problem)

    if upload.fault:
        return refused("Unreadable", upload.fault)
    try:
        returned = read_handout(upload.content)
    except Exception as error:  # whatever one file does, the rest are graded
        return refused("Unreadable", cause(error))
    inside = owner_inside(returned, roster)
    if returned.key_digest not in (None, key_digest):
        named = named or inside
        return refused(
            _OTHER_DATA, "It was made from another key, or from this one's earlier data."
        )
    if not named and not inside:
        whose = f' It was made for "{returned.owner}".' if returned.owner else ""
        return refused("Unmatched", f"It is from no one on the roster.{whose}")
    # An id that a student typed, or could type over, may just be misspelt.
    is_stamped = returned.key_digest is not None and not returned.single
    if named and named != inside and (inside or is_stamped):
        why = f'This is the workbook of "{inside or returned.owner}", so it was not marked.'
        return refused("Someone else's workbook", why)
    return named or inside, Attempt(upload.name, upload.order, returned)


def owner_inside(returned: Returned, roster: Roster) -> str:
    if not returned.owner or returned.owner in roster.owners:
        return returned.owner or ""
    student = roster.by_id(returned.owner)
    if returned.single:
        student = student or roster.by_name(returned.owner)
    return student.owner if student else ""


def _choose(owner: str, attempts: Sequence[Attempt], matched: Matched) -> Iterator[Notice]:
    yield from (attempt.problem for attempt in attempts if attempt.problem)
    readable = [(a.order, a.file, a.returned) for a in attempts if a.returned]
    # An untouched handout that came along with the work is no attempt.
    tried = [each for each in readable if each[2].is_answered] or readable
    if not tried:
        return
    order, file, returned = max(tried, key=lambda each: each[0])
    rivals = [f for o, f, r in tried if o == order and r.answers != returned.answers]
    later = [a.file for a in attempts if a.problem and a.order > order and _is_workbook(a.file)]
    if rivals:
        why = f"{listed([file, *rivals])} have different answers, and none is known to be later."
        yield Notice(owner, "Several files", f"{why} Remove all but one, and grade again.")
    elif later:
        why = f"{file} was not marked, because {listed(later)} came later."
        yield Notice(owner, "Several files", f"{why} Replace or remove that, and grade again.")
    else:
        matched.chosen[owner] = file, returned
        if others := [name for _, name, _ in readable if name != file]:
            yield Notice(owner, "Several files", f"{file} was marked, and not {listed(others)}.")


def _is_workbook(file: str) -> bool:
    return PurePosixPath(file).suffix.lower() in _SPREADSHEETS
