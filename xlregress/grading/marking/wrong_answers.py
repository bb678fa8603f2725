"""What a key's answers become when they are worked out by mistake."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from math import isclose
from typing import NamedTuple

from xlregress.data.answers.agreement import key_number
from xlregress.data.answers.words import names_nothing
from xlregress.data.cells import Cell
from xlregress.data.tokens import cell_text
from xlregress.grading.key.solver import Solver
from xlregress.grading.marking.mistakes import SLIPS, Slip
from xlregress.grading.marking.rewriting import Rewrite
from xlregress.grading.model import AnswerType, Grid, Key, Mistake, Question, Solution

# The solver knows a rewrite by its identity, so each is made once.
_REWRITES = {slip: Rewrite(slip.of_call) for slip in SLIPS}
_OF_ROWS = (Mistake.SWAPPED, Mistake.TOOLPAK_RESIDUAL)


class WrongAnswer(NamedTuple):
    """`credit` is a share of the points."""

    name: str
    feedback: str
    credit: float
    value: Cell
    tolerance: Cell


class Variants:
    """Knows which of a key's questions each mistake bears on, so that no other is worked out."""

    def __init__(self, key: Key, solver: Solver) -> None:
        self.key, self.solver = key, solver
        self._reach: dict[Slip, set[str]] = {}

    @cached_property
    def right(self) -> Solution:
        return self.solver.solve(self.key.data)

    def reach(self, slip: Slip) -> set[str]:
        if slip not in self._reach:
            wrong = self.solver.solve(self.key.data, rewrite=_REWRITES[slip])
            self._reach[slip] = {
                question.id for question in self.key.questions if self._bears(slip, question, wrong)
            }
        return self._reach[slip]

    def _bears(self, slip: Slip, question: Question, wrong: Solution) -> bool:
        """Never on a choice, where a guess would fit the mistake as often as not."""
        before, after = self.right.answers.get(question.id), wrong.answers.get(question.id)
        if question.type not in (AnswerType.NUMBER, AnswerType.LABELS):
            return False
        # Rows named or counted can be unchanged on the key's data, and changed on a student's.
        is_rows = question.type is AnswerType.LABELS or (
            isinstance(before, float) and not before % 1
        )
        if is_rows and slip.mistake in _OF_ROWS and _REWRITES[slip].applied:
            return True
        if isinstance(before, float) and isinstance(after, float):
            return not isclose(before, after, rel_tol=1e-9)
        return before != after


class WrongAnswers:
    """On one version of the data. Each mistake is worked out once, on first use, for `wanted`."""

    def __init__(
        self,
        variants: Variants,
        data: Grid,
        entries: Mapping[str, Cell],
        right: Solution,
        wanted: Collection[str],
    ) -> None:
        self._variants, self._data, self._entries = variants, data, entries
        self._right, self._wanted = right, set(wanted)
        self._solved: dict[Slip, Solution] = {}

    def to(self, question: Question, classic: bool = True) -> Iterator[WrongAnswer]:
        """The instructor's own come first."""
        tolerance = self._right.tolerances.get(question.id)
        values = self._right.mistakes.get(question.id, ())
        for own, value in zip(question.mistakes, values, strict=False):
            if cell_text(value):
                yield WrongAnswer(
                    own.feedback or own.cell, own.feedback, own.credit, value, tolerance
                )
        for slip in SLIPS if classic and question.type is not AnswerType.CHOICE else ():
            if question.id in self._variants.reach(slip):
                yield from self._classic(slip, question)

    def _classic(self, slip: Slip, question: Question) -> Iterator[WrongAnswer]:
        variants = self._variants
        if slip not in self._solved:
            only = self._wanted & variants.reach(slip)
            self._solved[slip] = variants.solver.solve(
                self._data, self._entries, _REWRITES[slip], only
            )
        solution = self._solved[slip]
        value = solution.answers.get(question.id)
        if is_empty(value):
            return
        credit = variants.key.settings.mistake_credit[slip.mistake]
        tolerance = solution.tolerances.get(question.id)
        wrong = WrongAnswer(slip.mistake.value, slip.feedback, credit, value, tolerance)
        yield wrong
        if slip.unsigned and (number := key_number(value)) is not None and number < 0:
            yield wrong._replace(value=-number)


def is_empty(value: Cell) -> bool:
    """Blank, zero or "none": what one can write without any working."""
    return not value or names_nothing(value)
