"""The gradebook's sheets, in order."""

from xlregress.grading.gradebook import record as names
from xlregress.grading.gradebook.marks import (
    HAND_HELP,
    MARKS_HELP,
    by_hand,
    write_by_hand,
    write_marks,
)
from xlregress.grading.gradebook.page import NUMBER, TEXT, Column, Page
from xlregress.grading.gradebook.questions import QUESTIONS_HELP, write_questions
from xlregress.grading.gradebook.record import Record
from xlregress.grading.gradebook.totals import TOTALS_HELP, write_totals
from xlregress.grading.results.graded import Graded
from xlregress.grading.sheets import Sheets

_STUDENT = [Column(names.ID, 100), Column("Name", 170)]


def gradebook(graded: Graded) -> bytes:
    sheets = Sheets()

    def page(name: str, about: str) -> Page:
        return Page(sheets, name, f"{graded.title}: {name.lower()}", about)

    _write_attention(page("Attention", _attention_help(graded)), graded)
    hands = by_hand(graded)
    write_marks(page(names.MARKS_SHEET, MARKS_HELP), graded, hands)
    write_by_hand(page(names.HAND_SHEET, HAND_HELP), graded, hands)
    write_questions(page("Questions", QUESTIONS_HELP), graded)
    write_totals(page("Totals", TOTALS_HELP), graded, sheets.book.add_chart({"type": "column"}))
    if graded.changes:
        _write_changes(page("Changes", "Marks that differ from the last run's."), graded)
    hidden = sheets.book.add_worksheet(names.RECORD_SHEET)
    hidden.write_row(0, 0, [names.MARKER, names.FORMAT])
    for row, piece in enumerate(Record.of(graded).pieces(), 1):
        hidden.write_string(row, 0, piece)
    hidden.very_hidden()
    return sheets.content()


def _attention_help(graded: Graded) -> str:
    if not graded.notices:
        return "Nothing needs your attention."
    return (
        "What could not be marked was not scored zero. A student with anything still to mark has "
        "no total, and so none in the file for your LMS."
    )


def _write_attention(page: Page, graded: Graded) -> None:
    columns = [Column("What", 200, TEXT._replace(bold=True)), *_STUDENT, Column("Details", 560)]
    rows = ([n.what, n.owner, graded.names.get(n.owner), n.details] for n in graded.notices)
    page.listing(columns, rows)


def _write_changes(page: Page, graded: Graded) -> None:
    columns = [*_STUDENT, Column("Question", 100), *(Column(h, 80, NUMBER) for h in ("Was", "Now"))]
    rows = (
        [
            owner,
            graded.names[owner],
            question or names.SUM,
            *(names.UNMARKED if mark is None else mark for mark in marks),
        ]
        for owner, question, *marks in graded.changes
    )
    page.listing(columns, rows)
