"""What the parts of grading hand to each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from xlregress.data.cells import Cell

# The Data sheet's cells, its header first.
Grid: TypeAlias = Sequence[Sequence[Cell]]


class AnswerType(StrEnum):
    NUMBER = "number"
    CHOICE = "choice"
    LABELS = "labels"
    PROSE = "prose"
    INPUT = "input"


class Variation(StrEnum):
    SAME = "same"
    SAMPLE = "sample"
    PERTURB = "perturb"


class Mistake(StrEnum):
    """The classic mistakes, as the Settings sheet names them."""

    SWAPPED = "X and Y swapped"
    WRONG_INTERVAL = "confidence interval for prediction interval"
    ONE_TAIL = "one tail for two"
    Z_FOR_T = "z for t"
    R_FOR_R2 = "r for R²"
    TOOLPAK_RESIDUAL = "the ToolPak's standardized residual"


@dataclass(frozen=True)
class OwnMistake:
    """A wrong answer that the instructor foresees. `credit` is a share of the points."""

    cell: str
    feedback: str
    credit: float


@dataclass(frozen=True)
class Question:
    """`cell` is its Answer's address, such as Key!C5. It `follows` the questions that it uses."""

    id: str
    prompt: str
    cell: str
    type: AnswerType
    points: float
    choices: tuple[str, ...] = ()
    follows: tuple[str, ...] = ()
    mistakes: tuple[OwnMistake, ...] = ()


@dataclass(frozen=True)
class Settings:
    title: str = "Assignment"
    instructions: str = ""
    variation: Variation = Variation.SAME
    sample_rows: int | None = None
    unchanged: tuple[str, ...] = ()
    secret: str = ""
    secret_cell: str = ""
    follow_through_credit: float = 1.0
    mistake_credit: Mapping[Mistake, float] = field(
        default_factory=lambda: dict.fromkeys(Mistake, 0.5)
    )


@dataclass(frozen=True, eq=False)
class Key:
    """`content` is the workbook's file. `date_columns` index the columns of `data`."""

    content: bytes
    settings: Settings
    data: Grid
    questions: tuple[Question, ...]
    date_columns: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Solution:
    """By question id. A question is in `answers` or else in `faults`, which says why not.

    A tolerance is its cell's value, with a cell formatted as a percentage given as text: "1%".
    `mistakes` has a value, or None, for each of the question's own mistakes.
    """

    answers: Mapping[str, Cell]
    tolerances: Mapping[str, Cell]
    mistakes: Mapping[str, tuple[Cell, ...]]
    faults: Mapping[str, str]


@dataclass(frozen=True)
class Student:
    """`participant` is the number under which Moodle delivers files to them, if known."""

    id: str
    name: str
    team: str = ""
    participant: str = ""

    @property
    def owner(self) -> str:
        """Whose version of the data, and whose mark, this student has."""
        return f"team {self.team}" if self.team else self.id


@dataclass(frozen=True)
class Given:
    """A student's answer cell. `uncalculated` is a formula that was saved with no value.

    It is `lost` if the workbook has no row for the question.
    """

    value: Cell
    uncalculated: bool = False
    lost: bool = False

    @property
    def is_filled(self) -> bool:
        return self != Given(None)


@dataclass(frozen=True)
class Returned:
    """What a handout that came back says. With its stamp lost, it has no `key_digest`.

    `owner` is then what the sheet shows, and `data` its Data sheet. In the `single` workbook,
    `owner` is as the student typed it, and `draws` has a draw for each version.
    """

    answers: Mapping[str, Given]
    owner: str | None = None
    draw: int | None = None
    key_digest: str | None = None
    seal: str = ""
    single: bool = False
    draws: tuple[int, ...] = ()
    data: Grid = ()

    @property
    def is_answered(self) -> bool:
        return any(given.is_filled for given in self.answers.values())


@dataclass(frozen=True)
class Upload:
    """A file in the submissions. `student` is who its name says it is from; `fault` why it is
    unreadable. `order` is larger for a later attempt, where the LMS tells.
    """

    name: str
    content: bytes
    student: Student | None = None
    fault: str = ""
    order: str = ""


class Outcome(StrEnum):
    RIGHT = "right"
    FOLLOWED = "follows from an earlier answer"
    MISTAKE = "a known mistake"
    WRONG = "wrong"
    BLANK = "blank"
    BY_HAND = "for the instructor to mark"
    ATTENTION = "needs attention"


@dataclass(frozen=True)
class Mark:
    """`earned` is None where only the instructor can say. `rule` is a sentence for the student."""

    question: Question
    outcome: Outcome
    earned: float | None
    given: Cell
    expected: Cell
    tolerance: str
    rule: str
    mistake: str = ""
