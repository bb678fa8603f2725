"""A key's questions as students are asked them."""

import math
import re
from collections.abc import Sequence

from xlregress.data.answers.tolerance import Measure, Tolerance, read_tolerance
from xlregress.data.cells import Cell
from xlregress.data.tokens import cell_text
from xlregress.grading.handouts.writing import Asked, Paper, number_formats
from xlregress.grading.model import AnswerType, Key, Question, Solution

_HINTS = {
    AnswerType.LABELS: 'List them with commas, or type "none"',
    AnswerType.PROSE: "In your own words",
    AnswerType.INPUT: "Your own choice",
}
# Text that Excel might turn into a number, a date, a truth value or a formula. "H0" is safe.
_CONVERTIBLE = re.compile(r"(?<!\b[a-z])\d|^[-+=@]|^(?:true|false)$", re.IGNORECASE)


def paper_for(key: Key, solutions: Sequence[Solution]) -> Paper:
    """One wording suits all the `solutions`, so that it tells nobody of their own answer."""
    questions = [
        Asked(
            question.id,
            question.prompt,
            question.type,
            _hint(question, solutions),
            question.points,
            question.choices,
            _as_text(question, key, solutions),
        )
        for question in key.questions
    ]
    formats = number_formats(key.data, key.date_columns)
    return Paper(key.settings.title, key.settings.instructions, questions, formats)


def _hint(question: Question, solutions: Sequence[Solution]) -> str:
    if question.type is AnswerType.NUMBER:
        tolerances = {read_tolerance(each.tolerances.get(question.id)) for each in solutions}
        count, unit = max(map(_precision, tolerances), default=_precision(Tolerance()))
        if count == math.inf:
            return "The exact number"
        return f"At least {count} {unit}{'s' * (count > 1)}" if count > 0 else "A number"
    if question.type is AnswerType.CHOICE:
        return "Choose from the list" if question.choices else "A short answer"
    return _HINTS[question.type]


def _precision(tolerance: Tolerance) -> tuple[float, str]:
    """The fewest digits at which rounding cannot take a right answer out of its tolerance."""
    absolute = tolerance.measure in (Measure.ABSOLUTE, Measure.PLACES)
    unit = "decimal place" if absolute else "significant digit"
    if tolerance.measure in (Measure.PLACES, Measure.DIGITS):
        return int(tolerance.amount), unit
    if not tolerance.amount:
        return math.inf, unit
    places = math.ceil(-math.log10(2 * tolerance.amount) - 1e-9)
    return (places if absolute else places + 1), unit


def _as_text(question: Question, key: Key, solutions: Sequence[Solution]) -> bool:
    """A text cell works out no formula, so it is used only where typing could go wrong."""
    if question.type in (AnswerType.NUMBER, AnswerType.PROSE):
        return question.type is AnswerType.PROSE
    examples: list[Cell] = [each.answers.get(question.id) for each in solutions]
    if question.type is AnswerType.INPUT:
        examples = [example for example in examples if isinstance(example, str)]
    if question.type is AnswerType.LABELS:
        examples += [row[0] for row in key.data[1:]]
    return any(_CONVERTIBLE.search(cell_text(cell)) for cell in (*examples, *question.choices))
