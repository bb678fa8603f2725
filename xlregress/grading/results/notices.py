"""Sets this run's marks beside the last gradebook's, and beside what the instructor typed in it."""

from collections.abc import Iterator, Mapping, Sequence

from xlregress.grading.gradebook.record import HAND_SHEET, Record
from xlregress.grading.model import Outcome
from xlregress.grading.results.graded import TOTAL, Change, Entry, Notice, Result, points_possible


def changes(results: Sequence[Result], record: Record) -> list[Change]:
    return [change for r in results for change in _changes(r, record.earned.get(r.owner, {}))]


def _changes(result: Result, before: Mapping[str, float | None]) -> list[Change]:
    """Without the blanks that the instructor has filled in, which would bury the rest."""
    found: list[Change] = []
    for question, now in result.earned.items():
        is_typed = not found if question == TOTAL else result.entry(question).mark is not None
        if (was := before.get(question, now)) != now and not (was is None and is_typed):
            found.append(Change(result.owner, question, was, now))
    return found


def left_over(results: Sequence[Result], record: Record) -> dict[str, dict[str, Entry]]:
    """Entries for students and questions that are gone, and may come back."""
    used = {result.owner: result.entries for result in results}
    unused = {
        owner: {q: entry for q, entry in entries.items() if q not in used.get(owner, ())}
        for owner, entries in record.entries.items()
    }
    return {owner: entries for owner, entries in unused.items() if entries}


def entry_notices(
    results: Sequence[Result], kept: Mapping[str, Mapping[str, Entry]]
) -> Iterator[Notice]:
    for result in results:
        points = {q.id: q.points for q in result.questions}
        points[TOTAL] = points_possible(result.questions)
        for question, entry in result.entries.items():
            if result.is_outdated(question):
                details = (
                    f"{_described(question, entry)} was for work that has changed since. "
                    "Change the mark or its comment to confirm it."
                )
                if entry.mark is not None and not result.is_final:
                    details += " Until then, your LMS gets no mark."
                yield Notice(result.owner, "Changed since you marked it", details)
            if entry.mark is not None and not 0 <= entry.mark <= points[question]:
                details = f"{_described(question, entry)} counts, out of {points[question]:g}."
                if not result.is_final:
                    details += " Until you correct it or type a total, your LMS gets no mark."
                yield Notice(result.owner, "Mark out of range", details)
    for owner, entries in kept.items():
        for question, entry in entries.items():
            yield Notice(
                owner,
                "Your entry is not used",
                f"{_described(question, entry)} is for a student or a question that is no longer "
                "there. It will count again if they come back.",
            )


def unmarked_notices(results: Sequence[Result]) -> Iterator[Notice]:
    for question in results[0].questions:
        if waiting := sum(_awaits(result, question.id) for result in results):
            details = f"Question {question.id}: {waiting:,} to mark, on the sheet {HAND_SHEET}."
            yield Notice("", "For you to mark", details)


def _awaits(result: Result, question: str) -> bool:
    is_unmarked = question in result.marks and result.earned[question] is None
    return is_unmarked and result.marks[question].outcome is Outcome.BY_HAND


def _described(question: str, entry: Entry) -> str:
    kind = "comment" if entry.mark is None else f"mark of {entry.mark:g}"
    return f"Your {kind} for {f'question {question}' if question else 'the total'}"
