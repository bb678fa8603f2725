"""The gradebook's headings, and its hidden record of what was written, by which edits are known.

A1 of the record's sheet holds MARKER and B1 the format number. Below A1 runs the record, as
compressed JSON in base 64, which no program that saves the workbook again has cause to alter.
"""

import base64
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from xlregress.grading.model import Question
from xlregress.grading.results.graded import Entry, Graded
from xlregress.report.stamp import PIECE_LENGTH

FORMAT = 1
MARKER = "xlregress gradebook"
MARKS_SHEET, HAND_SHEET, RECORD_SHEET = "Marks", "By hand", "Record"
ID, QUESTION, SUM, COMMENT = "Id", "Question", "Total", "Comment"
YOUR_MARK, YOUR_TOTAL = "Your mark", "Your total"
UNMARKED = "to mark"


def question_heading(question: Question) -> str:
    return f"{question.id}\n({question.points:g} pt)"


@dataclass(frozen=True)
class Record:
    """The last four are by owner, and then by question id or TOTAL."""

    title: str = ""
    key_digest: str = ""
    headings: Mapping[str, str] = field(default_factory=dict)
    earned: Mapping[str, Mapping[str, float | None]] = field(default_factory=dict)
    computed: Mapping[str, Mapping[str, float | None]] = field(default_factory=dict)
    fingerprints: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    entries: Mapping[str, Mapping[str, Entry]] = field(default_factory=dict)

    @classmethod
    def of(cls, graded: Graded) -> Self:
        results = graded.results
        entries = {owner: dict(kept) for owner, kept in graded.kept.items()}
        for result in results:
            entries.setdefault(result.owner, {}).update(result.entries)
        return cls(
            graded.title,
            graded.key_digest,
            {question.id: question_heading(question) for question in graded.questions},
            {r.owner: r.earned for r in results},
            {r.owner: {q.id: r.computed(q.id) for q in graded.questions} for r in results},
            {r.owner: r.fingerprints for r in results},
            entries,
        )

    @classmethod
    def from_pieces(cls, pieces: Sequence[str]) -> Self:
        stored = json.loads(zlib.decompress(base64.b64decode("".join(pieces))))
        entries = {
            owner: {question: Entry(*entry) for question, entry in typed.items()}
            for owner, typed in stored["entries"].items()
        }
        return cls(**stored | {"entries": entries})

    def pieces(self) -> list[str]:
        text = base64.b64encode(zlib.compress(json.dumps(vars(self)).encode(), 1)).decode()
        return [text[at : at + PIECE_LENGTH] for at in range(0, len(text), PIECE_LENGTH)]
