"""The short report that the instructor sees when grading is done."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean, median

import numpy as np

from xlregress.grading.results.graded import TOTAL, Graded, shown_text
from xlregress.report.blocks import (
    Block,
    Figure,
    Headline,
    Note,
    ResultColumn,
    ResultTable,
    Summary,
    Value,
)
from xlregress.report.formats import AS_TYPED, COUNT, TEXT, Format, fixed
from xlregress.report.report import Report


def class_report(graded: Graded, files: Mapping[str, str], export_note: str) -> Report:
    """`files` has where each was written, by what it is."""
    students = [(student, result) for result in graded.results for student in result.students]
    totals = [result.total or 0.0 for _, result in students if result.is_final]
    counts = [
        Figure("Students", len(students), COUNT),
        Figure("Graded", sum(bool(result.marks) for _, result in students), COUNT),
        Figure("With a total", len(totals), COUNT),
        Figure("To look at", len(graded.notices), COUNT),
    ]
    scores = [Figure("Points possible", graded.possible, AS_TYPED)]
    if totals:
        scores += [
            Figure("Mean", fmean(totals), fixed(2)),
            Figure("Median", median(totals), fixed(2)),
        ]
    blocks = [
        Headline(f"Students with a total: {len(totals):,} of {len(students):,}"),
        Summary("The class", [counts, scores]),
        *_attention(graded),
        *_table(
            "Totals that changed since the last run",
            {"Id": TEXT, "Name": TEXT, "Was": AS_TYPED, "Now": AS_TYPED},
            [
                (owner, graded.names[owner], before, now)
                for owner, question, before, now in graded.changes
                if question == TOTAL
            ],
        ),
        *_changed_marks(graded),
        *_files(files),
        *([Note(export_note)] if export_note and totals else []),
        *_table(
            "Totals",
            {"Id": TEXT, "Name": TEXT, "Total": AS_TYPED},
            [(student.id, student.name, result.total) for student, result in students],
        ),
    ]
    return Report(f"Grades: {graded.title}", blocks)


def student_report(graded: Graded, files: Mapping[str, str]) -> Report:
    [result] = graded.results
    total = "no total yet" if result.total is None else f"{result.total:g} of {graded.possible:g}"
    blocks = [
        Headline(f"{result.name} ({result.owner}): {total}"),
        Note("The class's gradebook, feedback and LMS file were left as they were."),
        *_attention(graded),
        *_table(
            "Marks",
            {"Question": TEXT, "Given": TEXT, "Expected": TEXT, "Mark": AS_TYPED, "Why": TEXT},
            [
                (
                    id,
                    shown_text(mark.given, 7),
                    shown_text(mark.expected, 7),
                    result.earned[id],
                    mark.rule if result.entry(id).mark is None else "Your mark.",
                )
                for id, mark in result.marks.items()
            ],
        ),
        *_files(files),
        Note("The feedback is for the student. The key is for you: it shows your formulas."),
    ]
    return Report(f"Regrade: {graded.title}", blocks)


def _attention(graded: Graded) -> Iterator[Block]:
    rows = [(n.what, n.owner, graded.names.get(n.owner, ""), n.details) for n in graded.notices]
    return _table("Attention", dict.fromkeys(["What", "Id", "Name", "Details"], TEXT), rows)


def _changed_marks(graded: Graded) -> Iterator[Block]:
    if count := sum(change.question != TOTAL for change in graded.changes):
        yield Note(f"Marks that changed: {count:,}. The gradebook's sheet Changes lists them.")


def _files(files: Mapping[str, str]) -> Iterator[Block]:
    return _table("Files", {"What": TEXT, "Where": TEXT}, [*files.items()])


def _table(
    title: str, formats: Mapping[str, Format], rows: Sequence[Sequence[Value]]
) -> Iterator[Block]:
    """A terminal shows the first rows of a long one."""
    if rows:
        columns = [
            ResultColumn(heading, values, format)
            for (heading, format), values in zip(
                formats.items(), zip(*rows, strict=True), strict=True
            )
        ]
        yield ResultTable(title, columns, essential=np.zeros(len(rows), dtype=bool))
