"""Marks one student's answers."""

from collections.abc import Iterator, Mapping
from functools import partial

from xlregress.data.answers.agreement import key_number
from xlregress.data.answers.numbers import read_typed
from xlregress.data.answers.words import same_choice
from xlregress.data.cells import Cell
from xlregress.data.tokens import cell_text
from xlregress.errors import InputError
from xlregress.grading.key.solver import Solver
from xlregress.grading.marking.answers import (
    damage,
    doubt,
    fits,
    is_blank,
    matches,
    meant_number,
    options,
    tolerance_text,
)
from xlregress.grading.marking.wrong_answers import Variants, WrongAnswers, is_empty
from xlregress.grading.model import AnswerType, Given, Grid, Key, Mark, Outcome, Question
from xlregress.report.wording import listed, number

_NO_ANSWER = Given(None)


class Marker:
    """Make one for the whole class: it learns once which mistakes bear on which questions."""

    def __init__(self, key: Key, solver: Solver) -> None:
        self.key, self.solver = key, solver
        self.variants = Variants(key, solver)
        self.inputs = [question for question in key.questions if question.type is AnswerType.INPUT]
        self.sources = {
            question.id: [other for other in key.questions if other.id in question.follows]
            for question in key.questions
        }

    def mark(self, data: Grid, answers: Mapping[str, Given]) -> list[Mark]:
        """A mark for each question, in the key's order."""
        paper = _Paper(self, data, answers)
        return [paper.mark(question) for question in self.key.questions]


class _Paper:
    def __init__(self, marker: Marker, data: Grid, answers: Mapping[str, Given]) -> None:
        self._marker, self._data = marker, data
        questions = marker.key.questions
        self._given = {question.id: answers.get(question.id, _NO_ANSWER) for question in questions}
        self._entries = {question.id: self._input(question) for question in marker.inputs}
        self._solution = marker.solver.solve(data, self._entries)
        self._faults = dict(self._solution.faults)
        self._right = {question.id for question in questions if self._is_right(question)}
        wrong = [id for id, given in self._given.items() if not is_blank(given)]
        self._wrong_answers = WrongAnswers(
            marker.variants, data, self._entries, self._solution, set(wrong) - self._right
        )

    def _input(self, question: Question) -> Cell:
        given = self._given[question.id]
        if is_blank(given) or damage(given):
            return None
        if key_number(self._marker.variants.right.answers.get(question.id)) is not None:
            meant = meant_number(question, given.value, None)
            return given.value if meant is None else meant
        return given.value

    def _is_right(self, question: Question) -> bool:
        try:
            tolerance_text(question, self._solution)
        except InputError as problem:  # a tolerance may be a formula of the data
            self._faults[question.id] = str(problem)
            return False
        return matches(question, self._given[question.id], self._solution)

    def _missing_inputs(self, question: Question) -> list[str]:
        sources = self._marker.sources[question.id]
        return [source.id for source in sources if self._entries.get(source.id, "") is None]

    def _mark(
        self,
        question: Question,
        outcome: Outcome,
        share: float | None,
        rule: str,
        mistake: str = "",
    ) -> Mark:
        is_known = not (
            question.type is AnswerType.INPUT
            or question.id in self._faults
            or self._missing_inputs(question)
        )
        return Mark(
            question,
            outcome,
            None if share is None else share * question.points,
            self._given[question.id].value,
            self._solution.answers.get(question.id) if is_known else None,
            tolerance_text(question, self._solution) if is_known else "",
            rule,
            mistake,
        )

    def mark(self, question: Question) -> Mark:
        given, mark = self._given[question.id], partial(self._mark, question)
        if is_blank(given):
            return mark(Outcome.BLANK, 0, "No answer was given.")
        if cause := damage(given) or self._obstacle(question):
            return mark(Outcome.ATTENTION, None, cause)
        if question.type is AnswerType.PROSE:
            return mark(Outcome.BY_HAND, None, "Your instructor marks this answer.")
        if question.type is AnswerType.INPUT:
            return mark(Outcome.RIGHT, 1, "The other answers were worked out from this choice.")
        if question.id in self._right:
            return mark(Outcome.RIGHT, 1, self._why_right(question))
        return self._best_credit(question) or self._wrong(question)

    def _obstacle(self, question: Question) -> str | None:
        """Why there is no right answer to compare with."""
        if question.type is AnswerType.PROSE:
            return None
        if question.type is AnswerType.INPUT:
            for other in self._marker.key.questions:
                uses_it = question in self._marker.sources[other.id]
                if uses_it and other.id in self._faults and not self._missing_inputs(other):
                    return f"With this choice, {other.id} has no answer. {self._faults[other.id]}"
            return None
        if missing := self._missing_inputs(question):
            return f"This cannot be checked without the answer to {listed(missing)}."
        if question.id in self._faults:
            return f"The key has no answer here. {self._faults[question.id]}"
        return None

    def _why_right(self, question: Question) -> str:
        if question.type is not AnswerType.NUMBER:
            return "This matches the expected answer."
        typed = read_typed(self._given[question.id].value)
        if typed and typed.bound:
            return "This is a fair way to report so extreme a value."
        return "This agrees with the expected answer, allowing for rounding."

    def _wrong(self, question: Question) -> Mark:
        given, key = self._given[question.id].value, self._solution.answers.get(question.id)
        if cause := doubt(question, given, key, self._solution.tolerances.get(question.id)):
            return self._mark(question, Outcome.ATTENTION, None, cause)
        if question.type is AnswerType.LABELS:
            rule = "The answer must name all the expected rows, and no others."
        elif question.type is AnswerType.CHOICE:
            rule = "This is not the expected answer."
        elif meant_number(question, given, key) is None:
            rule = "Give the value itself. A bound does only for a p-value below .001."
        else:
            rule = "This is further from the expected answer than the tolerance allows."
        return self._mark(question, Outcome.WRONG, 0, rule)

    def _best_credit(self, question: Question) -> Mark | None:
        followed = self._followed(question)
        if followed and followed.earned == question.points:
            return followed
        marks = filter(None, [followed, self._mistaken(question)])
        return max(marks, key=lambda mark: mark.earned or 0, default=None)

    def _is_worked(self, question: Question) -> bool:
        """Zero, or a bound, fits too much to show how it was reached."""
        given = self._given[question.id].value
        if question.type is AnswerType.NUMBER:
            return bool(meant_number(question, given, None))
        return question.type is AnswerType.CHOICE or not is_empty(given)

    def _mistaken(self, question: Question) -> Mark | None:
        given, is_worked = self._given[question.id].value, self._is_worked(question)
        for wrong in self._wrong_answers.to(question, classic=is_worked):
            if fits(question, given, wrong.value, wrong.tolerance):
                rule = wrong.feedback or "This is a mistake that your instructor foresaw."
                return self._mark(question, Outcome.MISTAKE, wrong.credit, rule, wrong.name)
        return None

    def _followed(self, question: Question) -> Mark | None:
        for own in self._own_answers(question) if self._is_worked(question) else ():
            solution = self._marker.solver.solve(
                self._data, {**self._entries, **own}, only={question.id}
            )
            if matches(question, self._given[question.id], solution):
                value = solution.answers[question.id]
                shown = number(value, 6) if isinstance(value, float) else cell_text(value)
                if wrong := [id for id in own if id not in self._right]:
                    credit = self._marker.key.settings.follow_through_credit
                    rule = f"This follows from your answer to {listed(wrong)}, which gives {shown}."
                    return self._mark(question, Outcome.FOLLOWED, credit, rule)
                rule = (
                    f"This follows from your rounded answer to {listed(own)}, which gives {shown}."
                )
                return self._mark(question, Outcome.RIGHT, 1, rule)
        return None

    def _own_answers(self, question: Question) -> Iterator[dict[str, Cell]]:
        """The earlier answers that the student may have used, where they differ from the key's.

        One who typed a right answer rounded may have worked on with that, or with all its digits.
        """
        own: dict[str, Cell] = {}
        for source in self._marker.sources[question.id]:
            if (value := self._worked_on(source)) is not None:
                own[source.id] = value
        rounded = {id: value for id, value in own.items() if id in self._right}
        wrong = {id: value for id, value in own.items() if id not in self._right}
        # A wrong answer that the student did not use costs nothing here.
        tries = [rounded, own, wrong, *({**wrong, id: value} for id, value in rounded.items())]
        for at, entries in enumerate(tries):
            if entries and entries not in tries[:at]:
                yield entries

    def _worked_on(self, source: Question) -> Cell:
        given, key = self._given[source.id], self._solution.answers.get(source.id)
        if source.type is AnswerType.INPUT or is_blank(given) or damage(given):
            return None
        if source.type is AnswerType.NUMBER:
            meant = meant_number(source, given.value, key)
            return None if meant == key else meant
        if source.id in self._right:
            return None
        # The key's formulas know a choice only by the key's spelling.
        spelt = (choice for choice in options(source, key) if same_choice(given.value, choice))
        return next(spelt, given.value)
