"""Whether a key marks fairly on one version of the data."""

from functools import partial

from xlregress.data.answers.agreement import key_number
from xlregress.data.tokens import cell_text
from xlregress.grading.key.solver import Solver
from xlregress.grading.marking.answers import expected_value, fits, tolerance_text
from xlregress.grading.marking.rewriting import Call, Rewrite
from xlregress.grading.marking.wrong_answers import Variants, WrongAnswers
from xlregress.grading.model import AnswerType, Grid, Key, Question, Solution
from xlregress.report.wording import number

# How near a limit is too near, as a share of it: about where rounding hides which side it is.
_NEAR_ALPHA = 0.02
_NEAR_UNUSUAL = 0.0025
_NEAR_OTHER = 0.01


def wide_tolerances(key: Key, solver: Solver, data: Grid) -> list[str]:
    """A sentence for each mistake that would be marked right."""
    right = solver.solve(data)
    numbers = [question for question in key.questions if question.type is AnswerType.NUMBER]
    wrong_answers = WrongAnswers(
        Variants(key, solver), data, {}, right, [question.id for question in numbers]
    )
    return [
        f"Question {question.id} ({question.cell}): the tolerance, "
        f"{tolerance_text(question, right)}, is so wide that {passing} would be marked right."
        for question in numbers
        for passing in _passing(question, right, wrong_answers)
    ]


def _passing(question: Question, right: Solution, wrong_answers: WrongAnswers) -> list[str]:
    answer = key_number(expected_value(question, right.answers.get(question.id)))
    if answer is None:
        return []
    passes = partial(fits, question, key=answer, tolerance=right.tolerances.get(question.id))
    # A p-value too small to print is rightly given as 0, however it was reached.
    if passes(0.0) and fits(question, 0.0, answer, None):
        return []
    found = {
        wrong.name: f'the mistake "{wrong.name}" ({number(value)} for {number(answer)})'
        for wrong in wrong_answers.to(question)
        if (value := key_number(wrong.value)) is not None
        and not fits(question, value, answer, "1e-7%")
        and passes(value)
    }
    return [*found.values(), *[f"0 (for {number(answer)})"] * passes(0.0)]


def _moved_limit(side: int, call: Call) -> Call | None:
    if call.name == "DECIDE":
        return call.having("p", f"MIN(1,({call.get('p')})*{1 + side * _NEAR_ALPHA})")
    if call.name == "REG_UNUSUAL":
        return call.having("factor", f"({call.get('factor', '1')})*{1 + side * _NEAR_UNUSUAL}")
    return None


def _moved_comparison(side: int, left: str, sign: str, right: str) -> str:
    # An exact tie, as in n >= 30, is a matter of counting and not of rounding.
    return f"({left}){sign}({right})*(1+({side * _NEAR_OTHER})*(({left})<>({right})))"


_NUDGES = [
    Rewrite(partial(_moved_limit, side), partial(_moved_comparison, side)) for side in (-1, 1)
]


def borderline(key: Key, solver: Solver, data: Grid) -> str | None:
    """Why this version should be drawn again: an answer is missing, or hangs on rounding."""
    right = solver.solve(data)
    for question in key.questions:
        if question.type in (AnswerType.PROSE, AnswerType.INPUT):
            continue
        if not cell_text(expected_value(question, right.answers.get(question.id))):
            cause = right.faults.get(question.id, "")
            return f"Question {question.id} ({question.cell}) has no answer. {cause}".strip()
    in_words = {
        question.id: question
        for question in key.questions
        if question.type in (AnswerType.CHOICE, AnswerType.LABELS)
    }
    for nudge in _NUDGES if in_words else ():
        nudged = solver.solve(data, rewrite=nudge, only=set(in_words)).answers
        for id, question in in_words.items():
            before, after = cell_text(right.answers[id]), cell_text(nudged.get(id))
            if id in nudged and after != before:
                return (
                    f'Question {id} ({question.cell}) is borderline: its answer is "{before}", '
                    f'but a tiny change makes it "{after}".'
                )
    return None
