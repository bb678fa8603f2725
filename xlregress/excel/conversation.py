"""One command, from the click on its button to its report."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from textwrap import shorten

from xlregress.data.cells import Range
from xlregress.data.column import ColumnKind
from xlregress.data.table import Table
from xlregress.declare.catalogue import find_analysis
from xlregress.declare.recipe import Recipe
from xlregress.errors import InputError
from xlregress.excel.dialog.controls import ACCEPT, CHANGE_RANGE, DISMISS
from xlregress.excel.dialog.dialog import Dialog
from xlregress.excel.dialog.earlier import follow, recall
from xlregress.excel.dialog.references import Found
from xlregress.excel.job import Job, start_warming_up
from xlregress.excel.memory import Memory, Settings, fingerprint
from xlregress.excel.opening import REFRESH, REPEAT_LAST, Place, Situation, opening
from xlregress.excel.protocol import Reply, Status, reply, say

# Most bad input shows itself within the first wait, so the dialog has no need to close for it.
_FIRST_WAIT_SECONDS = 1.5
_POLL_SECONDS = 0.1
_REASON_LENGTH = 190  # Excel's range box takes a prompt of 255 characters.
_PICK_PROMPT = "Select the data with their labels, or click one cell in them."


class Conversation:
    """Each method answers a request of VBA's with the step that VBA is to take next.

    VBA counts on one rule: cells that will not do are answered with PICK or SOURCE, and only they.
    """

    _dialog: Dialog  # from the moment that the analysis is known

    def __init__(self, command: str, decimal: str, situation: Situation, scratch: Path) -> None:
        self._memory = Memory(scratch.parent)
        self._remembered = self._memory.recall()
        self._opening = opening(command, situation, self._remembered)
        self._places = list(self._opening.places)
        self._decimal = decimal
        self._scratch = scratch
        self._recipe: Recipe | None = None
        self._place: Place | None = None  # where the data came from; None if they were picked
        self._job: Job | None = None

    def begin(self) -> Reply:
        if self._opening.analysis:
            self._dialog = Dialog(find_analysis(self._opening.analysis), self._decimal)
            if not self._dialog.analysis.input_kind:
                return self._open()
        return self.no_source("")

    def no_source(self, reason: str) -> Reply:
        """Tries the next place, and in the end asks the user."""
        if not self._places:
            return self._pick(reason)
        self._place = place = self._places.pop(0)
        if place is Place.SELECTION:
            return say(Status.SELECTION, "xlregress: reading the selection...")
        return say(Status.SOURCE, place)

    def take_report(self, recipe: str, source: Range) -> Reply:
        if self._opening.analysis:
            return self.take_source(source) if source else self.no_source("This sheet is a report.")
        self._recipe = Recipe.from_json(recipe)
        self._dialog = Dialog(find_analysis(self._recipe.analysis), self._decimal)
        if not self._dialog.analysis.input_kind:
            return self._open()
        if source:
            return self.take_source(source)
        places = ", ".join(f"{sheet}!{address}" for sheet, address in self._recipe.source)
        return self._pick(
            "This report's data cannot be found: they were deleted, or the report was made outside "
            f"this workbook.{f' They were in {places}.' if places else ''}"
        )

    def take_source(self, source: Range) -> Reply:
        if not source:
            return self.no_source("")
        try:
            table = self._usable_table(source)
        except InputError as problem:
            return self.no_source(str(problem))
        is_first = not self._dialog.source
        self._places.clear()
        self._dialog.start_from(source, table)
        return self._open() if is_first else self._show()

    def cancel_pick(self) -> Reply:
        return self._show() if self._dialog.source else say(Status.DONE)

    def act(self, action: str, values: Sequence[object]) -> Reply:
        if action == DISMISS:
            return say(Status.DONE)
        dialog = self._dialog
        dialog.take(values)
        if action == CHANGE_RANGE:
            return self._pick("")
        if action == ACCEPT:
            return self._accept()
        try:
            dialog.act(action)
        except InputError as problem:
            return self._show(problem)
        return self._show()

    def take_cells(self, cells: Sequence[Range]) -> Reply:
        return self._run(dict(zip(self._dialog.references(), cells, strict=True)))

    def poll(self, patience: float = _POLL_SECONDS) -> Reply:
        if self._job is None:
            return say(Status.DONE)
        try:
            path = self._job.workbook(patience)
        except InputError as problem:
            self.finish()
            return self._show(problem)
        if path is None:
            return say(Status.WORKING, f"xlregress: {self._job.progress}... (Esc cancels)")
        self._memory.keep(self._dialog.analysis.name, self._settings)
        return say(Status.REPORT, str(path))

    def finish(self) -> None:
        if self._job:
            self._job.discard()
            self._job = None

    def _usable_table(self, source: Range) -> Table:
        table = self._dialog.analysis.table(source, {})
        # Words alone may be data, but not where there is a likelier place left to look.
        words = self._places and all(column.kind is ColumnKind.TEXT for column in table.columns)
        if table.row_count < 2 or words:
            raise InputError(f"{table.source} holds too little to analyze.")
        return table

    def _open(self) -> Reply:
        dialog, command = self._dialog, self._opening.command
        if self._recipe:
            problem = follow(dialog, self._recipe)
            if command == REFRESH and not problem and (self._place or not dialog.source):
                return self._accept()
            return self._show(problem)
        if settings := self._remembered.get(dialog.analysis.name):
            same_data = self._place is Place.LAST or settings.data == fingerprint(dialog.source)
            recall(dialog, settings.options, same_data, repeating=command == REPEAT_LAST)
        return self._show()

    def _pick(self, reason: str) -> Reply:
        self._place = None
        prompt = f"{shorten(reason, _REASON_LENGTH, placeholder=' ...')}\n\n{_PICK_PROMPT}"
        return say(Status.PICK, prompt.strip())

    def _accept(self) -> Reply:
        dialog = self._dialog
        if references := dialog.references():
            home = dialog.source[0].sheet if dialog.source else ""
            return reply(Status.LOOKUP, [(sheet or home, *rest) for sheet, *rest in references])
        return self._run({})

    def _run(self, found: Found) -> Reply:
        dialog = self._dialog
        try:
            values = dialog.values(found)
        except InputError as problem:
            return self._show(problem)
        self._settings = Settings(fingerprint(dialog.source), values)
        run = partial(dialog.analysis.run, dialog.source, values, dialog.decimal)
        self._job = Job(run, self._scratch)
        return self.poll(_FIRST_WAIT_SECONDS)

    def _show(self, problem: InputError | None = None) -> Reply:
        start_warming_up()
        return reply(Status.DIALOG, self._dialog.describe(problem))
