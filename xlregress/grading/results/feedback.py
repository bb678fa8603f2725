"""A page of private feedback for one student or team. It needs no other file."""

from html import escape

from xlregress.grading.model import AnswerType, Mark, Question
from xlregress.grading.results.graded import TOTAL, Result, points_possible, shown_text
from xlregress.report.sheet import looks

_EXPECTED_DIGITS = 7
_STYLE = f"""
body {{ font: 15px/1.4 {looks.FONT}, Carlito, sans-serif; color: {looks.INK}; max-width: 62em;
  margin: 2em auto; padding: 0 1em }}
h1, h2 {{ color: {looks.NAVY}; margin: .2em 0 }}
h1 + p {{ color: {looks.GREY}; border-bottom: 1px solid {looks.NAVY}; margin: 0 0 1em }}
h2 {{ background: {looks.HEADLINE.fill}; font-size: 1.2em; padding: .3em .5em }}
table {{ border-collapse: collapse; width: 100%; margin-top: 1em }}
th, td {{ text-align: left; vertical-align: top; padding: .4em .6em;
  border-bottom: 1px solid {looks.LIGHT_RULE} }}
td, p {{ white-space: pre-line; overflow-wrap: break-word }}
th {{ background: {looks.HEADING.fill}; border-color: {looks.RULE} }}
th:first-child {{ width: 22% }}
th:last-child {{ width: 28% }}
@media print {{ body {{ font-size: 11px; margin: 0; padding: 0 }} }}
.mark {{ white-space: nowrap; font-weight: bold }}
.short {{ color: {looks.RED} }}
"""
_HEADINGS = ["Question", "Your answer", "Expected", "Tolerance", "Mark", "Why"]


def feedback_page(title: str, result: Result) -> bytes:
    possible = points_possible(result.questions)
    total = f"{result.total:g} out of {possible:g}" if result.is_final else "not final yet"
    remarks = [
        "" if result.marks else "No workbook of yours could be marked automatically.",
        "" if result.entry(TOTAL).mark is None else "Your instructor set this total.",
        result.entry(TOTAL).comment,
    ]
    rows = [_row(result, q) for q in result.questions if result.marks or q.id in result.entries]
    headings = "".join(f"<th>{heading}</th>" for heading in _HEADINGS)
    lines = [
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}: feedback</title><style>{_STYLE}</style></head><body>",
        f"<h1>{escape(title)}</h1><p>{escape(result.name)} ({escape(result.owner)})</p>",
        f"<h2>Total: {total}</h2>",
        *(f"<p>{escape(remark)}</p>" for remark in remarks if remark),
        *([f"<table><tr>{headings}</tr>", *rows, "</table>"] if rows else []),
        "</body></html>",
    ]
    return "\n".join(lines).encode(errors="replace")


def _row(result: Result, question: Question) -> str:
    mark, entry = result.marks.get(question.id), result.entry(question.id)
    earned = result.earned[question.id]
    rule = mark.rule if mark else ""
    if entry.mark is not None:
        rule = "Marked by your instructor."
    why = "\n".join(filter(None, [rule, entry.comment]))
    short = " short" if earned is not None and earned < question.points else ""
    score = "not marked yet" if earned is None else f"{earned:g} / {question.points:g}"
    cells = [shown_text(mark.given), _expected(mark), mark.tolerance] if mark else [""] * 3
    return (
        f"<tr><td><b>{escape(question.id)}</b><br>{escape(question.prompt)}</td>"
        + "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        + f'<td class="mark{short}">{score}</td><td>{escape(why)}</td></tr>'
    )


def _expected(mark: Mark) -> str:
    """A key's prose or example is for the instructor alone."""
    if mark.question.type in (AnswerType.PROSE, AnswerType.INPUT):
        return ""
    # Large figures keep their units and cents, which an absolute tolerance may ask for.
    whole_digits = len(f"{mark.expected:.0f}") if isinstance(mark.expected, float) else 0
    return shown_text(mark.expected, max(_EXPECTED_DIGITS, whole_digits + 4))
