"""Grades a class: from the key and the submissions to the gradebook, feedback and export."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from xlregress.data.cells import Cell
from xlregress.errors import InputError
from xlregress.grading.folders import Output
from xlregress.grading.gradebook.file import GradebookFile, saved_record
from xlregress.grading.gradebook.record import Record
from xlregress.grading.gradebook.writing import gradebook
from xlregress.grading.handouts.matching import (
    FOR_A_ZERO,
    MISSING,
    NO_ANSWERS,
    cause,
    match,
    owner_inside,
)
from xlregress.grading.handouts.versions import (
    data_for,
    first_good_draw,
    key_digest,
    varies,
    version,
)
from xlregress.grading.key.live import live_key
from xlregress.grading.key.reading import read_key
from xlregress.grading.key.solver import Solver
from xlregress.grading.lms.classlist import Roster
from xlregress.grading.lms.filling import export_note
from xlregress.grading.lms.roster import read_roster
from xlregress.grading.lms.submissions import collect
from xlregress.grading.marking.fairness import wide_tolerances
from xlregress.grading.marking.marker import Marker
from xlregress.grading.model import Given, Grid, Key, Mark, Outcome, Upload
from xlregress.grading.results.files import add_export, add_feedback, write_regrade
from xlregress.grading.results.graded import TOTAL, Graded, Notice, Result
from xlregress.grading.results.lookalikes import lookalikes
from xlregress.grading.results.notices import changes, entry_notices, left_over, unmarked_notices
from xlregress.grading.results.report import class_report, student_report
from xlregress.progress import advance
from xlregress.report.report import Report

_LOST = Given(None, lost=True)


def grade_report(
    key_path: Path,
    submissions_path: Path,
    roster_path: Path,
    folder: Path,
    *,
    student: str | None = None,
) -> Report:
    """With a `student`, only that one is graded, and the class's files stay as they are."""
    key_path, submissions_path, roster_path, folder = (
        path.expanduser() for path in (key_path, submissions_path, roster_path, folder)
    )
    key, roster = read_key(key_path), read_roster(roster_path)
    uploads = _uploads(submissions_path, roster, folder, [key_path, roster_path])
    if student:
        return _regrade(key, roster, uploads, folder, student)
    file = GradebookFile(folder)
    graded = _Grader(key, roster, file.record, uploads).whole_class(file.notices)
    advance("Writing the gradebook")
    output = Output(folder)
    file.replace(gradebook(graded), output)
    add_export(graded, roster, roster_path, output)
    add_feedback(graded, roster, output)
    file.check_unchanged()
    files = output.save()
    return class_report(graded, files, export_note(roster, graded.title, graded.possible))


def _regrade(key: Key, roster: Roster, uploads: Iterator[Upload], folder: Path, id: str) -> Report:
    if (student := roster.by_id(id)) is None:
        raise InputError(f'The roster has no student with the id "{id}".', field="student")
    grader = _Grader(key, roster, saved_record(folder), uploads)
    graded = grader.one(student.owner)
    workbook = live_key(key, grader.data(student.owner))
    return student_report(graded, write_regrade(graded.title, graded.results[0], workbook, folder))


def _uploads(path: Path, roster: Roster, folder: Path, ours: Sequence[Path]) -> Iterator[Upload]:
    """Without the key, the roster and the output, any of which may lie among the submissions."""
    top, others = path.resolve(), [each.resolve() for each in (folder, *ours)]
    if top == others[0]:
        raise InputError("The gradebook needs a folder of its own, not that of the submissions.")
    within = [each for each in others if top in each.parents]
    return (
        upload
        for upload in collect(path, roster)
        if not any((top / upload.name).is_relative_to(each) for each in within)
    )


class _Grader:
    def __init__(self, key: Key, roster: Roster, record: Record, uploads: Iterator[Upload]) -> None:
        self._key, self._roster, self._record = key, roster, record
        self._title, self._digest = key.settings.title, key_digest(key)
        if record.title not in ("", self._title) and record.key_digest != self._digest:
            raise InputError(
                f'That folder has the gradebook of another assignment, "{record.title}". '
                "Choose another folder."
            )
        self._solver = Solver(key)
        self._marker = Marker(key, self._solver)
        self._matched = match(uploads, roster, self._digest)
        self._notices = list(self._matched.notices)

    def whole_class(self, notices: Sequence[Notice]) -> Graded:
        results = []
        for done, owner in enumerate(self._roster.owners):
            advance("Marking", done / len(self._roster.owners))
            results.append(self._result(owner))
        kept = left_over(results, self._record)
        wide = wide_tolerances(self._key, self._solver, self._key.data)
        notices = [
            *self._open_notices(results),
            *entry_notices(results, kept),
            *notices,
            *(lookalikes(results, self._expected(results)) if varies(self._key) else ()),
            *(Notice("", "Wide tolerance", sentence) for sentence in wide),
            *unmarked_notices(results),
        ]
        changed = changes(results, self._record)
        return Graded(
            self._title, self._digest, self._key.questions, results, notices, changed, kept
        )

    def one(self, owner: str) -> Graded:
        results = [self._result(owner)]
        notices = [notice for notice in self._open_notices(results) if notice.owner == owner]
        notices += entry_notices(results, {})
        return Graded(self._title, self._digest, self._key.questions, results, notices, [], {})

    def data(self, owner: str) -> Grid:
        """What the owner was given: or, with no file to tell, would be given now."""
        key, solver = self._key, self._solver
        if owner in self._matched.chosen:
            _, returned = self._matched.chosen[owner]
            # Any of their own ids is as good as the one asked for, though it selects other data.
            if returned.single and returned.owner and owner_inside(returned, self._roster) == owner:
                owner = returned.owner
            return data_for(key, solver, owner, returned)
        return version(key, owner, first_good_draw(key, solver, owner))

    def _result(self, owner: str) -> Result:
        questions = self._key.questions
        known = {TOTAL, *(question.id for question in questions)}
        typed = {q: entry for q, entry in self._record.entries.get(owner, {}).items() if q in known}
        return Result(self._roster.owners[owner], questions, self._marks(owner), typed)

    def _marks(self, owner: str) -> dict[str, Mark]:
        if owner not in self._matched.chosen:
            return {}
        file, returned = self._matched.chosen[owner]
        if not returned.is_answered:
            why = f"{file}: Every answer is blank, so it may be the wrong file. {FOR_A_ZERO}"
            self._notices.append(Notice(owner, NO_ANSWERS, why))
            return {}
        answers = {q.id: returned.answers.get(q.id, _LOST) for q in self._key.questions}
        try:
            marks = self._marker.mark(self.data(owner), answers)
        except Exception as error:  # whatever one file does, the rest are graded
            self._notices.append(Notice(owner, "Not marked", f"{file}: {cause(error)}"))
            return {}
        return {mark.question.id: mark for mark in marks}

    def _open_notices(self, results: Sequence[Result]) -> Iterator[Notice]:
        """A missing or blank file, or a doubtful answer, is settled by the instructor's mark."""
        settled = {result.owner for result in results if result.total is not None}
        no_work = (MISSING, NO_ANSWERS)
        yield from (n for n in self._notices if n.what not in no_work or n.owner not in settled)
        for result in results:
            for id, mark in result.marks.items():
                if mark.outcome is Outcome.ATTENTION and result.earned[id] is None:
                    yield Notice(result.owner, "Answer to check", f"Question {id}: {mark.rule}")

    def _expected(self, results: Sequence[Result]) -> dict[str, dict[str, Cell]]:
        """The right answers, for those too who handed nothing in."""
        expected = {}
        is_single = any(returned.single for _, returned in self._matched.chosen.values())
        answered = {owner for owner, (_, file) in self._matched.chosen.items() if file.is_answered}
        for done, result in enumerate(results):
            advance("Comparing answers", done / len(results))
            if result.marks:
                expected[result.owner] = {id: mark.expected for id, mark in result.marks.items()}
            elif not is_single and result.owner not in answered:
                with suppress(InputError):  # the key no longer has a version for them
                    solution = self._solver.solve(self.data(result.owner))
                    expected[result.owner] = dict(solution.answers)
        return expected
