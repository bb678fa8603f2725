"""Works out a key's answers on any version of its data."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from xlregress.data.cells import Cell
from xlregress.data.tokens import cell_text, folded, quoted
from xlregress.errors import ExcelError
from xlregress.grading.engine.book import Book, Place, read_book
from xlregress.grading.engine.calculator import Calculator
from xlregress.grading.engine.translation import Dialect, Rewrite
from xlregress.grading.key.tables import DATA_SHEET, data_body, question_rows
from xlregress.grading.model import AnswerType, Grid, Key, Question, Solution

_MOST_REWRITES_KEPT = 64


@dataclass(frozen=True)
class _Cells:
    question: Question
    answer: Place
    tolerance: Place | None
    mistakes: list[Place]

    @property
    def all(self) -> list[Place]:
        return [self.answer, *filter(None, [self.tolerance]), *self.mistakes]


@dataclass
class _Loaded:
    """`scratch` are the formulas beside the questions' own. The rest is what was last set."""

    calculator: Calculator
    scratch: list[Place]
    body: list[list[Cell]]
    entered: Collection[Place] = field(default_factory=list)


class Solver:
    """With `last_row`, the Data sheet and every range on it end there, as if rows were deleted."""

    def __init__(self, key: Key, *, last_row: int | None = None) -> None:
        self._key = key
        self._book: Book = read_book(key.content)
        self._corner = Place(self._book.sheet(DATA_SHEET).name, 2, 1)
        self._last_rows = {self._corner.sheet: last_row} if last_row else {}
        rows = {row["Answer"]: row for row in question_rows(self._book)}
        self._tries = {row[name] for row in rows.values() for name in row.keys() & {"Earned"}}
        self._cells = {}
        for question in key.questions:
            answer = self._book.place(question.cell)
            mistakes = [self._book.place(mistake.cell) for mistake in question.mistakes]
            tolerance = rows[answer].get("Tolerance")
            self._cells[question.id] = _Cells(question, answer, tolerance, mistakes)
        self._loaded = lru_cache(_MOST_REWRITES_KEPT)(self._load)

    def _load(self, rewrite: Rewrite | None) -> _Loaded:
        calculator = Calculator(self._book, Dialect(rewrite, self._last_rows), self._tries)
        calculator.calculate_all()
        own = {place for cells in self._cells.values() for place in cells.all}
        # A spill may grow on other data, into cells that a question reads.
        scratch = [
            at for at in calculator.loaded if at not in own and calculator.formulas[at].may_spill
        ]
        return _Loaded(calculator, scratch, data_body(self._key, self._key.data))

    def solve(
        self,
        data: Grid,
        entries: Mapping[str, Cell] | None = None,
        rewrite: Rewrite | None = None,
        only: Collection[str] | None = None,
    ) -> Solution:
        """`entries` replace Answer cells, by question id. `only` limits the questions worked out.

        `rewrite` changes each formula as it was typed, "=" and all. Pass the same callable every
        time: the workbook is loaded once for each.
        """
        loaded = self._loaded(rewrite)
        calculator = loaded.calculator
        entered = {self._cells[name].answer: cell for name, cell in (entries or {}).items()}
        self._set(loaded, data_body(self._key, data), entered)
        wanted = [cells for name, cells in self._cells.items() if only is None or name in only]
        places = [place for cells in wanted for place in cells.all]
        calculator.settle(loaded.scratch)
        values = dict(zip(places, calculator.evaluate(places), strict=True))
        answers, tolerances, mistakes, faults = {}, {}, {}, {}
        for cells in wanted:
            name = cells.question.id
            if fault := _fault(calculator, cells, values):
                faults[name] = fault
            else:
                answers[name] = values[cells.answer]
            tolerances[name] = self._tolerance(cells.tolerance, values)
            mistakes[name] = tuple(
                None if isinstance(values[at], ExcelError) else values[at] for at in cells.mistakes
            )
        return Solution(answers, tolerances, mistakes, faults)

    def _set(self, loaded: _Loaded, body: list[list[Cell]], entered: Mapping[Place, Cell]) -> None:
        if body != loaded.body:
            loaded.calculator.set_rows(self._corner, body)
            loaded.body = body
        for place in loaded.entered:
            if place not in entered:
                loaded.calculator.restore(place)
        for place, cell in entered.items():
            loaded.calculator.set_value(place, cell)
        loaded.entered = list(entered)

    def _tolerance(self, place: Place | None, values: Mapping[Place, Cell]) -> Cell:
        if place is None:
            return None
        value = values[place]
        if isinstance(value, float) and place[1:] in self._book.sheet(place.sheet).percentages:
            return f"{value * 100:.12g}%"
        return None if value == "" else value


def _fault(calculator: Calculator, cells: _Cells, values: Mapping[Place, Cell]) -> str:
    for place in filter(None, (cells.answer, cells.tolerance)):
        if place in calculator.refusals:
            return calculator.refusals[place]
        if isinstance(values[place], ExcelError):
            return calculator.why(place)
    answer, (top, left, bottom, right) = values[cells.answer], calculator.extent(cells.answer)
    if (top, left) != (bottom, right):
        return f"{cells.answer} gives several values. Pick one with INDEX, or use TEXTJOIN."
    if cells.question.type is AnswerType.NUMBER and not isinstance(answer, float):
        shown = "nothing" if answer in (None, "") else f'"{answer}"'
        return f"{cells.answer} gives {shown}, where the question needs a number."
    choices = cells.question.choices if cells.question.type is AnswerType.CHOICE else ()
    if choices and folded(cell_text(answer)) not in map(folded, choices):
        listed = "; ".join(choices)
        return f"{cells.answer} gives {quoted(answer)}, which is not among its choices: {listed}."
    return ""
