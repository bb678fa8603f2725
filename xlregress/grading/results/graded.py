"""What grading finds: each student's marks, the instructor's own entries, and what needs a look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from xlregress.data.cells import Cell
from xlregress.data.tokens import cell_text
from xlregress.grading.model import Mark, Question, Student

# Stands for a student's work as a whole, where a question's id would name a part of it.
TOTAL = ""
DECIMALS = 6  # so that a sum of tenths is the same here as in the sheet


class Entry(NamedTuple):
    """What the instructor typed. `answer` is the fingerprint of what it was typed about."""

    mark: float | None = None
    comment: str = ""
    answer: str = ""


class Notice(NamedTuple):
    """A line of the attention list. `owner` is blank if it is about no one student."""

    owner: str
    what: str
    details: str


class Change(NamedTuple):
    """A mark that is not what the last gradebook had."""

    owner: str
    question: str
    before: float | None
    now: float | None


@dataclass(frozen=True)
class Result:
    """One student's, or one team's. It has no `marks` if no file of theirs could be graded."""

    students: Sequence[Student]
    questions: Sequence[Question]
    marks: Mapping[str, Mark] = field(default_factory=dict)
    entries: Mapping[str, Entry] = field(default_factory=dict)

    @property
    def owner(self) -> str:
        return self.students[0].owner

    @property
    def name(self) -> str:
        return "; ".join(student.name for student in self.students)

    def entry(self, question: str) -> Entry:
        return self.entries.get(question, Entry())

    def computed(self, question: str) -> float | None:
        mark = self.marks.get(question)
        return None if mark is None or mark.earned is None else round(mark.earned, DECIMALS)

    @cached_property
    def earned(self) -> dict[str, float | None]:
        """By question, and under TOTAL. The instructor's mark comes before the computed one."""
        earned = {
            q.id: first_mark(self.entry(q.id).mark, self.computed(q.id)) for q in self.questions
        }
        return earned | {TOTAL: first_mark(self.entry(TOTAL).mark, added([*earned.values()]))}

    @property
    def total(self) -> float | None:
        return self.earned[TOTAL]

    def is_outdated(self, question: str) -> bool:
        """Whether the student's work has changed since the instructor typed something about it."""
        entry = self.entries.get(question)
        return entry is not None and entry.answer != self.fingerprints.get(question, "")

    @property
    def is_final(self) -> bool:
        """Not while it rests on a mark for other work, or on one beyond its question's points.

        Typing a total confirms the questions' marks.
        """
        if self.entry(TOTAL).mark is not None:
            return not self.is_outdated(TOTAL)
        return self.total is not None and all(
            0 <= mark <= question.points and not self.is_outdated(question.id)
            for question in self.questions
            if (mark := self.entry(question.id).mark) is not None
        )

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """Of each answer, and under TOTAL of them all."""
        texts = {question: shown_text(mark.given) for question, mark in self.marks.items()}
        texts[TOTAL] = "\n".join(sorted(filter(None, texts.values())))
        return {
            question: blake2b(text.encode(errors="replace"), digest_size=5).hexdigest()
            for question, text in texts.items()
            if text
        }


@dataclass(frozen=True)
class Graded:
    """A class. `kept` has the entries for students and questions that it no longer has."""

    title: str
    key_digest: str
    questions: Sequence[Question]
    results: Sequence[Result]
    notices: Sequence[Notice]
    changes: Sequence[Change]
    kept: Mapping[str, Mapping[str, Entry]]

    @cached_property
    def names(self) -> dict[str, str]:
        return {result.owner: result.name for result in self.results}

    @property
    def possible(self) -> float:
        return points_possible(self.questions)


def points_possible(questions: Sequence[Question]) -> float:
    return round(sum(question.points for question in questions), DECIMALS)


def first_mark(*marks: float | None) -> float | None:
    return next((mark for mark in marks if mark is not None), None)


def added(marks: Sequence[float | None]) -> float | None:
    """There is no total while any mark is missing."""
    return None if None in marks else round(sum(filter(None, marks)), DECIMALS)


def shown_text(cell: Cell, digits: int = 12) -> str:
    """The default `digits` are those that survive being saved again by another program."""
    if isinstance(cell, float):
        return f"{cell:.{digits}g}"
    return cell.replace("\r\n", "\n").strip() if isinstance(cell, str) else cell_text(cell)
