"""One answer against one question: whether it can be read, and whether it is right."""

import datetime
import re
from functools import lru_cache

from xlregress.data.answers.agreement import agrees, key_number
from xlregress.data.answers.numbers import Asked, read_typed
from xlregress.data.answers.tolerance import read_tolerance
from xlregress.data.answers.words import FAIL_TO_REJECT, REJECT, mentions, same_choice
from xlregress.data.cells import UNCALCULATED, Cell, cell_error
from xlregress.data.numerals import read_numeral
from xlregress.data.tokens import cell_text, quoted
from xlregress.grading.model import AnswerType, Given, Question, Solution

# "A 95% interval" asks for no percentage.
_PERCENT = r"(?:per ?cent(?:age)?\b(?! points?)|%)"
_IN_PERCENT = re.compile(rf"(?i)\b(?:what|which|as an?|in|many) {_PERCENT}|\({_PERCENT}\)")
_A_PERCENTAGE = re.compile(rf"(?i)(?:^|\bthe ){_PERCENT}")
_P_VALUE = re.compile(r"(?i)\bp\W?val|(?-i:\bp\b)|\bprobability\b(?! plot)|\bsignificance f\b")
_COEFFICIENT = re.compile(r"(?i)slope|coefficient|intercept|error|leverage")
_DECISIONS = (REJECT, FAIL_TO_REJECT)


@lru_cache(maxsize=1024)
def _asked(prompt: str) -> Asked:
    # In "the slope of the percentage in poverty", the percentage is only a variable.
    is_coefficient = bool(_COEFFICIENT.search(prompt))
    percentage = _IN_PERCENT.search(prompt) or (_A_PERCENTAGE.search(prompt) and not is_coefficient)
    p_value = True if _P_VALUE.search(prompt) else False if is_coefficient else None
    return Asked(bool(percentage), p_value)


def is_blank(given: Given) -> bool:
    return not (given.uncalculated or given.lost) and not cell_text(given.value)


def expected_value(question: Question, key: Cell) -> Cell:
    """The key's answer as the question's type has it."""
    if question.type is AnswerType.NUMBER:
        typed = read_typed(key)
        return typed.values[0] if typed else None
    return cell_text(key) if question.type is AnswerType.LABELS else key


def fits(question: Question, given: Cell, key: Cell, tolerance: Cell) -> bool:
    """`key` may be the right answer, or what some other working gives."""
    key = expected_value(question, key)
    if key is None or cell_error(key):
        return False
    # Choices may differ in nothing but the order of their words.
    if any(same_choice(given, choice) for choice in question.choices) and isinstance(key, str):
        return same_choice(given, key)
    return agrees(given, key, tolerance, _asked(question.prompt))


def matches(question: Question, given: Given, solution: Solution) -> bool:
    """Whether the answer is right on the data that gave this solution."""
    if question.type in (AnswerType.PROSE, AnswerType.INPUT) or given.uncalculated:
        return False
    key, tolerance = solution.answers.get(question.id), solution.tolerances.get(question.id)
    return fits(question, given.value, key, tolerance)


def tolerance_text(question: Question, solution: Solution) -> str:
    key = key_number(expected_value(question, solution.answers.get(question.id)))
    if key is None or question.type is not AnswerType.NUMBER:
        return ""
    return read_tolerance(solution.tolerances.get(question.id)).text(key)


def meant_number(question: Question, given: Cell, key: Cell) -> float | None:
    """The number that the student would work on with. A bound such as "<.001" is none."""
    if (typed := read_typed(given)) is None or typed.bound:
        return None
    number = key_number(key)
    return typed.values[0] if number is None else typed.nearest(number, _asked(question.prompt))


def damage(given: Given) -> str | None:
    """Why a cell holds no answer of any type, though it is not blank."""
    if given.lost:
        return "The workbook has no row with this question's id."
    if given.uncalculated or given.value == UNCALCULATED:
        return "The answer is a formula that was saved without its value."
    if error := cell_error(given.value):
        return f"The answer was saved as the error {error}."
    return None


def options(question: Question, key: Cell) -> tuple[str, ...]:
    """A choice's options, if they are known. A test's decision needs no list."""
    is_decision = any(same_choice(key, decision) for decision in _DECISIONS)
    return question.choices or _DECISIONS * is_decision


def doubt(question: Question, given: Cell, key: Cell, tolerance: Cell) -> str | None:
    """Why an answer that does not fit the key cannot simply be called wrong."""
    if isinstance(given, datetime.date | datetime.time):
        return "The answer is a date or a time. The spreadsheet may have changed what was typed."
    if question.type is AnswerType.NUMBER:
        if (typed := read_typed(given)) is None:
            return f"{quoted(given)} could not be read as one number."
        if typed.percent_sign and fits(question, 100 * typed.values[0], key, tolerance):
            return f"{quoted(given)} is right but for its percent sign."
        _, with_comma = read_numeral(given) if isinstance(given, str) else (None, None)
        if with_comma is not None and fits(question, with_comma, key, tolerance):
            return f"{quoted(given)} is right if its point marks the thousands."
    elif question.type is AnswerType.CHOICE:
        choices = options(question, key)
        if any(same_choice(given, choice) for choice in choices):
            return None
        if choices:
            return f"{quoted(given)} is none of the choices."
    if question.type is not AnswerType.NUMBER and mentions(given, key) and _is_sentence(given):
        return f"{quoted(given)} holds the right answer among other words."
    return None


def _is_sentence(given: Cell) -> bool:
    """As against a list with a label too many, which is plainly wrong."""
    return (
        re.search(r"(?i)\b(?:is|are|was|has|have|because|since|so|only)\b|[:(]", str(given))
        is not None
    )
