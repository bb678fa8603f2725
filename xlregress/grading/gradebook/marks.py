"""The two sheets in which the instructor types: Marks, and By hand."""

from collections.abc import Mapping, Sequence

from xlregress.data.addresses import column_letter
from xlregress.grading.gradebook import record as names
from xlregress.grading.gradebook.page import (
    FIRST_ROW,
    NUMBER,
    TEXT,
    Column,
    Content,
    Live,
    Page,
    Styled,
)
from xlregress.grading.model import Outcome, Question
from xlregress.grading.results.graded import DECIMALS, TOTAL, Graded, Result, shown_text
from xlregress.grading.sheets import TO_TYPE
from xlregress.report.sheet import looks
from xlregress.report.sheet.measure import cell_width

MARKS_HELP = (
    "To change a mark, type over it; to set a total, use Your total. Then save, close and grade "
    "again, which brings the feedback and the LMS file up to date. What you type is kept. "
    "Red is short of full marks, and green is yours."
)
HAND_HELP = (
    "Type in the green cells. The student sees your comment. Marks that you typed over on the "
    "Marks sheet are gathered here too: clear one to get the computed mark back."
)
SUM_COLUMN, FIRST_QUESTION_COLUMN = 3, 5  # counted from 1
_TYPED_NUMBER, _TYPED_TEXT = NUMBER._replace(fill=TO_TYPE), TEXT._replace(fill=TO_TYPE)
_SHORT = NUMBER._replace(colour=looks.RED)
_HAND_MARK_COLUMN = 7

Hand = tuple[Result, Question]


def by_hand(graded: Graded) -> list[Hand]:
    """Question by question, since that is how prose is marked fairly."""
    return [
        (result, question)
        for question in graded.questions
        for result in graded.results
        if question.id in result.entries
        or (question.id in result.marks and result.computed(question.id) is None)
    ]


def _student_columns(graded: Graded) -> list[Column]:
    def width(texts: Sequence[str], least: int) -> int:
        return min(240, max([least, *(cell_width(text, TEXT) + 8 for text in texts)]))

    return [
        Column(names.ID, width([*graded.names], 70)),
        Column("Name", width([*graded.names.values()], 130)),
    ]


def marks_column(graded: Graded, number: int) -> str:
    """The address, from another sheet, of the students' cells in a column of Marks."""
    letter, last = column_letter(number), FIRST_ROW + len(graded.results) - 1
    return f"{names.MARKS_SHEET}!${letter}${FIRST_ROW}:${letter}${last}"


def write_marks(page: Page, graded: Graded, hands: Sequence[Hand]) -> None:
    numbers = {(result.owner, q.id): number for number, (result, q) in enumerate(hands, 1)}
    columns = [
        *_student_columns(graded),
        Column(names.SUM, 68, NUMBER._replace(bold=True)),
        Column(names.YOUR_TOTAL, 56, _TYPED_NUMBER),
        *(
            Column(names.question_heading(q), max(60, cell_width(q.id, looks.HEADING)), NUMBER)
            for q in graded.questions
        ),
        Column(names.COMMENT, 240, _TYPED_TEXT),
    ]
    rows = (
        _marks_row(result, row, numbers) for row, result in enumerate(graded.results, FIRST_ROW)
    )
    page.listing(columns, rows, frozen=SUM_COLUMN)
    _numbers_only(page, SUM_COLUMN + 1, len(columns) - 1)


def _marks_row(result: Result, row: int, numbers: Mapping[tuple[str, str], int]) -> list[Content]:
    count = len(result.questions)
    first, last = (column_letter(FIRST_QUESTION_COLUMN + at) for at in (0, count - 1))
    marks, own = f"{first}{row}:{last}{row}", f"{column_letter(SUM_COLUMN + 1)}{row}"
    formula = (
        f"=IF(ISNUMBER({own}),{own},"
        f'IF(COUNT({marks})={count},ROUND(SUM({marks}),{DECIMALS}),"{names.UNMARKED}"))'
    )
    return [
        result.owner,
        result.name,
        Live(formula, _shown(result.total)),
        result.entry(TOTAL).mark,
        *(_mark(result, q, numbers.get((result.owner, q.id))) for q in result.questions),
        result.entry(TOTAL).comment,
    ]


def _mark(result: Result, question: Question, number: int | None) -> Content:
    earned = result.earned[question.id]
    if number is None:
        return Styled(earned, _SHORT) if earned is not None and earned < question.points else earned
    # The row is found by its number, so that either sheet can be sorted.
    sheet, letter = f"'{names.HAND_SHEET}'", column_letter(_HAND_MARK_COLUMN)
    typed = f"INDEX({sheet}!${letter}:${letter},MATCH({number},{sheet}!$A:$A,0))"
    computed = result.computed(question.id)
    otherwise = f'"{names.UNMARKED}"' if computed is None else f"{computed:.15g}"
    formula = f"=IF(ISNUMBER({typed}),{typed},{otherwise})"
    return Styled(Live(formula, _shown(earned)), _TYPED_NUMBER)


def _shown(mark: float | None) -> float | str:
    return names.UNMARKED if mark is None else mark


def write_by_hand(page: Page, graded: Graded, hands: Sequence[Hand]) -> None:
    columns = [
        Column("No.", 44, NUMBER._replace(colour=looks.GREY)),
        Column(names.QUESTION, 76),
        *_student_columns(graded),
        Column("Answer", 420, TEXT._replace(number_format="General")),
        Column("Out of", 52, NUMBER),
        Column(names.YOUR_MARK, 56, _TYPED_NUMBER),
        Column(names.COMMENT, 240, _TYPED_TEXT),
        Column("Note", 240, TEXT._replace(colour=looks.GREY, size=10)),
    ]
    page.listing(columns, (_hand_row(number, *hand) for number, hand in enumerate(hands, 1)))
    _numbers_only(page, _HAND_MARK_COLUMN, _HAND_MARK_COLUMN)


def _hand_row(number: int, result: Result, question: Question) -> list[Content]:
    mark, entry = result.marks.get(question.id), result.entry(question.id)
    if result.is_outdated(question.id):
        note = "This answer has changed since you marked it."
    elif mark is None or mark.outcome is Outcome.BY_HAND:
        note = ""
    else:
        note = mark.rule if mark.earned is None else f"The computed mark is {mark.earned:g}."
    given = shown_text(mark.given) if mark else ""
    student = [result.owner, result.name]
    return [number, question.id, *student, given, question.points, entry.mark, entry.comment, note]


def _numbers_only(page: Page, first: int, last: int) -> None:
    rule = {"validate": "decimal", "criteria": ">=", "value": 0}
    message = {"error_message": "A mark is a number, 0 or more."}
    page.sheet.data_validation(FIRST_ROW - 1, first - 1, page.row, last - 1, rule | message)
