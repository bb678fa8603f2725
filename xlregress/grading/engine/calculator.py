"""A workbook loaded into formualizer, to be calculated again and again on other values."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

import formualizer

from xlregress.data.addresses import Bounds, parse_address
from xlregress.data.cells import Cell
from xlregress.errors import ExcelError, InputError
from xlregress.grading.engine.book import Book, Place, Sheet, cells_of
from xlregress.grading.engine.calls import result_of
from xlregress.grading.engine.precedents import Precedents
from xlregress.grading.engine.standins import STAND_INS
from xlregress.grading.engine.translation import Dialect, Translation, translate
from xlregress.grading.engine.values import Each, Value, new_engine, to_cell, to_value


class Calculator:
    """`refusals` says, in a sentence, why a formula is not calculated at all.

    Those that depend on such a formula are refused too, so IFERROR can never hide one.
    """

    def __init__(
        self, book: Book, dialect: Dialect | None = None, left_out: Collection[Place] = ()
    ) -> None:
        self.book = book
        self.formulas: dict[Place, Translation] = {}
        self.refusals: dict[Place, str] = {}
        self._engine = new_engine(book.counts_from_1904)
        self._calls = _Calls()
        self._translate(dialect or Dialect())
        self.precedents = Precedents(book, {at: item.reads for at, item in self.formulas.items()})
        self._register()
        for sheet in book.sheets.values():
            self._engine.add_sheet(sheet.name)
        for sheet in book.sheets.values():
            self._load(sheet)
        self._refuse_dependents()
        read = {source for at in self.formulas for source in self.precedents.direct(at)}
        self.loaded = [
            place
            for place in self.formulas
            if place not in self.refusals and (place not in left_out or place in read)
        ]
        for place in self.loaded:
            self.restore(place)

    def _load(self, sheet: Sheet) -> None:
        """A blank that was put in would hide what a formula spills there."""
        if not sheet.formulas:
            columns = range(1, sheet.width + 1)
            rows = range(1, sheet.height + 1)
            cells = [[sheet.values.get((row, column)) for column in columns] for row in rows]
            self.set_rows(Place(sheet.name, 1, 1), cells)
        for at in sheet.values if sheet.formulas else sheet.strays:
            self.set_value(Place(sheet.name, *at), sheet.values[at])

    def _translate(self, dialect: Dialect) -> None:
        for sheet in self.book.sheets.values():
            for at, formula in sheet.formulas.items():
                place, number = Place(sheet.name, *at), len(self._calls.formulas)
                try:
                    self.formulas[place] = translate(self.book, place, formula, dialect, number)
                except InputError as problem:
                    self.refusals[place] = f"{place} {problem}."
                else:
                    self._calls.formulas.append((place, self.formulas[place]))

    def _register(self) -> None:
        ours: dict[str, Callable[..., Value]] = {
            "XLR.CALL": self._calls.call,
            "XLR.EACH": Each(self.book.counts_from_1904),
        }
        for name, function in (STAND_INS | ours).items():
            watched = partial(self._calls.watched, function)
            self._engine.register_function(name, watched, allow_override_builtin=True)

    def _refuse_dependents(self) -> None:
        for place in self.precedents.circular():
            self.refusals[place] = f"{place} is circular: it depends on its own result."
        for place, cause in self.precedents.dependents(self.refusals).items():
            self.refusals.setdefault(place, self.refusals[cause])

    def set_rows(self, corner: Place, rows: Sequence[Sequence[Cell]]) -> None:
        self._engine.set_values_batch(*corner, to_value([list(row) for row in rows]))

    def set_value(self, place: Place, cell: Cell) -> None:
        self._engine.set_value(*place, to_value(cell))

    def restore(self, place: Place) -> None:
        """Puts back what the workbook has in that cell."""
        if place in self.formulas and place not in self.refusals:
            self._engine.set_formula(*place, self.formulas[place].text)
        else:
            self.set_value(place, self.book.sheet(place.sheet).values.get(place[1:]))

    def evaluate(self, places: Sequence[Place]) -> list[Cell]:
        try:
            values = self._engine.evaluate_cells(list(places)) if places else []
        except (formualizer.FormualizerHostError, formualizer.ExcelEvaluationError) as problem:
            raise InputError(f"The formulas cannot be calculated: {problem}") from None
        self._calls.raise_accident()
        return [to_cell(value) for value in values]

    def settle(self, places: Sequence[Place]) -> None:
        """Calculates formulas that may read each other's spills, whose sizes are not yet known."""
        values = self.evaluate(places)
        for _ in places:
            if values == (values := self.evaluate(places)):
                return

    def calculate_all(self) -> None:
        self.settle(self.loaded)
        self.precedents.add_spills({place: self.extent(place) for place in self.loaded})
        self._refuse_dependents()

    def value(self, place: Place) -> Cell:
        return to_cell(self._engine.get_value(*place))

    def extent(self, place: Place) -> Bounds:
        """The cells that a formula's result fills."""
        if place in self.formulas and self.formulas[place].may_spill:
            spill = self._engine.inspect_cell(str(place), include_values=False).cell.spill
            if spill and spill.extent:
                return parse_address(str(spill.extent).rpartition("!")[2])[0]
        return Bounds(*place[1:], *place[1:])

    def results(self, place: Place) -> dict[Place, Cell]:
        """A formula's value, and any that it spills."""
        places = (Place(place.sheet, *at) for at in cells_of(self.extent(place)))
        return {at: 0.0 if (value := self.value(at)) is None else value for at in places}

    def why(self, place: Place) -> str:
        """Sentences on a cell that shows an error."""
        sources: Iterable[Place] = (place, *self.precedents.all(place))
        failed = [at for at in sources if isinstance(self.value(at), ExcelError)]
        shown = f"{place} gives {self.value(place)}."
        for at in reversed(failed):
            if message := self._calls.message(at):
                return f"{shown} {message}" if at == place else f"{shown} In {at}, {message}"
        if self.value(place) is ExcelError.SPILL:
            return f"{shown} It has several values, and the cells beside it are in use."
        return f"{shown} The error comes from {failed[-1]}." if failed[1:] else shown


class _Calls:
    """What formualizer calls back. Were it to refer to the engine, neither would be freed."""

    def __init__(self) -> None:
        self.formulas: list[tuple[Place, Translation]] = []
        self._messages: dict[Place, dict[int, str]] = {}
        self._accidents: list[BaseException] = []

    def call(self, formula: float, number: float, *values: Value) -> Value:
        place, translation = self.formulas[int(formula)]
        result, message = result_of(translation.calls[int(number)], values)
        self._messages.setdefault(place, {})[int(number)] = message
        return result

    def message(self, place: Place) -> str:
        return next(filter(None, self._messages.get(place, {}).values()), "")

    def watched(self, function: Callable[..., Value], *arguments: Value) -> Value:
        """formualizer would turn a bug or a Ctrl+C into #VALUE!, for IFERROR to hide."""
        try:
            return function(*arguments)
        except BaseException as accident:
            self._accidents.append(accident)
            raise

    def raise_accident(self) -> None:
        if self._accidents:
            accident, self._accidents = self._accidents[0], []
            raise accident
