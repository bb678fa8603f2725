"""How the class did: each question's difficulty, and the common mistakes."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from xlregress.grading.gradebook.marks import FIRST_QUESTION_COLUMN, marks_column
from xlregress.grading.gradebook.page import FIRST_ROW, NUMBER, Column, Content, Live, Page
from xlregress.grading.model import Outcome
from xlregress.grading.results.graded import Graded

QUESTIONS_HELP = (
    "Earned is the share of a question's points that the class got: the lower, the harder. "
    "It follows the Marks sheet. A team counts once."
)
_COUNTED = {
    Outcome.RIGHT: "Right",
    Outcome.FOLLOWED: "Followed through",
    Outcome.MISTAKE: "Known mistake",
    Outcome.WRONG: "Wrong",
    Outcome.BLANK: "Blank",
}
_LABEL, _WORDS, _FIGURE = 100, 400, 72  # pixels


def write_questions(page: Page, graded: Graded) -> None:
    columns = [
        Column("Question", _LABEL),
        Column("Prompt", _WORDS),
        Column("Points", _FIGURE, NUMBER),
        Column("Earned", _FIGURE, NUMBER._replace(bold=True, number_format="0%")),
        *(Column(heading, _FIGURE, NUMBER) for heading in _COUNTED.values()),
    ]
    page.table(columns, _difficulty(graded))
    if mistakes := _common_mistakes(graded):
        page.caption("Common mistakes")
        count = Column("Students", _FIGURE, NUMBER)
        page.table([Column("Question", _LABEL), Column("Mistake", _WORDS), count], mistakes)


def _difficulty(graded: Graded) -> Iterator[list[Content]]:
    for at, question in enumerate(graded.questions):
        marks = [mark for r in graded.results if (mark := r.earned[question.id]) is not None]
        cells = marks_column(graded, FIRST_QUESTION_COLUMN + at)
        share = fmean(marks) / question.points if marks and question.points else ""
        outcomes = Counter(r.marks[question.id].outcome for r in graded.results if r.marks)
        yield [
            question.id,
            question.prompt,
            question.points,
            Live(f'=IFERROR(AVERAGE({cells})/C{FIRST_ROW + at},"")', share),
            *(outcomes[outcome] or None for outcome in _COUNTED),
        ]


def _common_mistakes(graded: Graded) -> list[list[Content]]:
    counts = Counter(
        (question, mark.mistake or mark.rule)
        for result in graded.results
        for question, mark in result.marks.items()
        if mark.outcome is Outcome.MISTAKE
    )
    return [[question, mistake, count] for (question, mistake), count in counts.most_common()]
