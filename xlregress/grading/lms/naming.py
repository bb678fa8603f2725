"""Whom a submission's path names."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from xlregress.grading.lms import blackboard, canvas, moodle
from xlregress.grading.lms.classlist import Roster, Sender, name_orders, sole
from xlregress.grading.lms.layout import words
from xlregress.grading.model import Student

# An id shorter than this could be the 1 of "Homework 1" or the 2 of "Book (2)".
_TELLING_LENGTH = 5


class Senders:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._phrases: dict[tuple[str, ...], dict[str, Student]] = defaultdict(dict)
        for student in roster.students:
            ids = map(words, [student.id, student.owner])
            for phrase in (*ids, *name_orders(student.name)):
                self._phrases[phrase][student.id] = student
        self._longest = max(map(len, self._phrases))

    def of(self, parts: Sequence[str]) -> Sender:
        """What the LMS wrote counts for more than what the student called the file."""
        for at, part in enumerate(parts):
            for system in (moodle, blackboard, canvas):
                if sender := system.sender(part, self._roster):
                    own_name = "/".join(filter(None, [sender.own_name, *parts[at + 1 :]]))
                    return Sender(sender.student, own_name, sender.order, sender.is_receipt)
        return Sender(self._mentioned(parts), "/".join(parts))

    def _mentioned(self, parts: Sequence[str]) -> Student | None:
        """The one student, or team, that fits every id and name in the path."""
        *folders, file = parts
        stem = PurePosixPath(file).stem
        if student := self._roster.by_id(stem):
            return student
        phrases = [phrase for part in (*folders, stem) for phrase in self._phrases_in(part)]
        telling = [phrase for phrase in phrases if len("".join(phrase)) >= _TELLING_LENGTH]
        if not telling:
            return self._roster.by_id(folders[-1]) if folders else None
        fitting = [
            student
            for student in self._phrases[telling[0]].values()
            if all(student.id in self._phrases[phrase] for phrase in telling)
        ]
        return sole(fitting) or sole(each for each in fitting if words(each.id) in phrases)

    def _phrases_in(self, part: str) -> list[tuple[str, ...]]:
        """None that lies within another: the name Ann Smith hides the username smith."""
        text, found, reached = words(part), [], 0
        for start in range(len(text)):
            ends = range(min(start + self._longest, len(text)), max(start, reached), -1)
            if end := next((end for end in ends if text[start:end] in self._phrases), 0):
                found.append(text[start:end])
                reached = end
        return found
