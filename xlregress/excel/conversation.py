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
from xlregress.excel.chosen_model import REGRESSION, number_at, regression_recipe
from xlregress.excel.dialog.controls import ACCEPT, CHANGE_RANGE, DISMISS, HELP
from xlregress.excel.dialog.dialog import Dialog
from xlregress.excel.dialog.earlier import follow, recall
from xlregress.excel.dialog.location_editor import BROWSE, LocationEditor
from xlregress.excel.dialog.references import Found
from xlregress.excel.job import Job, start_warming_up
from xlregress.excel.manual import open_help_on
from xlregress.excel.memory import Memory, Settings, fingerprint
from xlregress.excel.open_workbooks import OpenWorkbooks
from xlregress.excel.opening import (
    COMPARE_MODELS,
    REFRESH,
    REPEAT_LAST,
    RUN_CHOSEN_MODEL,
    Place,
    Situation,
    opening,
)
from xlregress.excel.protocol import Reply, Status, reply, say
from xlregress.excel.report_models import ReportModels, ReportSheet

# Most bad input shows itself within the first wait, so the dialog has no need to close for it.
_FIRST_WAIT_SECONDS = 1.5
_POLL_SECONDS = 0.1
_REASON_LENGTH = 190  # Excel's range box takes a prompt of 255 characters.
_PICK_PROMPT = "Select the data with their labels, or click one cell in them."


class Conversation:
    """Each method answers a request of VBA's with the step that VBA is to take next.

    VBA counts on one rule: cells that will not do are answered with PICK or SOURCE, and only they.
    A dialog for summary figures opens regardless, and its recipe then says to ignore any cells.
    """

    _dialog: Dialog  # from the moment that the analysis is known

    def __init__(
        self, command: str, decimal: str, situation: Situation, scratch: Path, manual: Path
    ) -> None:
        self._memory = Memory(scratch.parent)
        self._remembered = self._memory.recall()
        self._opening = opening(command, situation, self._remembered)
        self._places = list(self._opening.places)
        self._decimal = decimal
        self._scratch = scratch
        self._manual = manual
        self._recipe: Recipe | None = None
        self._place: Place | None = None  # where the data came from; None if they were picked
        self._job: Job | None = None
        self._is_open = False
        self._cursor_row = int(situation.row)
        self._chosen: int | None = None  # the number of the model under the cursor
        self._report_models: ReportModels | None = None
        self._workbooks: OpenWorkbooks | None = None
        self._browsing = ""  # the field whose Browse button was clicked

    def begin(self) -> Reply:
        if self._opening.command == RUN_CHOSEN_MODEL and self._cursor_row:
            return reply(Status.LOOKUP, [("", f"A1:A{self._cursor_row}", "")])
        if self._opening.analysis:
            self._dialog = Dialog(find_analysis(self._opening.analysis), self._decimal)
            if not self._dialog.analysis.input_kind:
                return self._open()
        if self._opening.command == COMPARE_MODELS:
            return say(Status.REPORTS, f'"analysis":"{REGRESSION}"')
        return self.no_source("")

    def take_reports(self, sheets: Sequence[ReportSheet], active: str) -> Reply:
        self._report_models = ReportModels(sheets, active)
        areas = self._report_models.areas()
        return reply(Status.AREAS, areas) if areas else self.no_source("")

    def take_workbooks(self, workbooks: OpenWorkbooks) -> Reply:
        self._workbooks = workbooks
        return self._open()

    def take_file(self, chosen: str) -> Reply:
        if chosen and isinstance(editor := self._dialog.editors[self._browsing], LocationEditor):
            editor.take_file(chosen)
        return self._show()

    def no_source(self, reason: str) -> Reply:
        """Tries the next place, and in the end asks the user."""
        if not self._places:
            needs_no_data = self._dialog.analysis.summary_fields and not self._recipe
            return self._open() if needs_no_data and not self._is_open else self._pick(reason)
        self._place = place = self._places.pop(0)
        if place is Place.SELECTION:
            return say(Status.SELECTION, "xlregress: reading the selection...")
        return say(Status.SOURCE, place)

    def take_report(self, recipe: str, source: Range) -> Reply:
        if self._opening.analysis:
            return self.take_source(source) if source else self.no_source("This sheet is a report.")
        self._recipe = Recipe.from_json(recipe)
        if self._opening.command == RUN_CHOSEN_MODEL:
            last = self._remembered.get(REGRESSION)
            self._recipe = regression_recipe(
                self._recipe, self._chosen, last.options if last else {}
            )
        analysis = find_analysis(self._recipe.analysis)
        self._dialog = Dialog(analysis, self._decimal)
        if not analysis.input_kind or analysis.is_summarized(self._recipe.options):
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
        self._places.clear()
        self._dialog.start_from(source, table)
        return self._show() if self._is_open else self._open()

    def cancel_pick(self) -> Reply:
        return self._show() if self._is_open else say(Status.DONE)

    def act(self, action: str, values: Sequence[object]) -> Reply:
        if action == DISMISS:
            return say(Status.DONE)
        dialog = self._dialog
        dialog.take(values)
        if action == CHANGE_RANGE:
            return self._pick("")
        if action.startswith(BROWSE):
            self._browsing = action.removeprefix(BROWSE)
            return say(Status.BROWSE)
        if action == ACCEPT:
            return self._accept()
        try:
            if action == HELP:
                open_help_on(dialog.analysis, self._manual)
            else:
                dialog.act(action)
        except InputError as problem:
            return self._show(problem)
        return self._show()

    def take_cells(self, cells: Sequence[Range]) -> Reply:
        if not self._is_open:
            self._chosen = number_at(cells[0], self._cursor_row)
            return self.no_source("")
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
        if dialog.analysis.locations and self._workbooks is None:
            return say(Status.WORKBOOKS)
        self._is_open = True
        if self._recipe:
            problem = follow(dialog, self._recipe)
            at_once = command in (REFRESH, RUN_CHOSEN_MODEL)
            if at_once and not problem and (self._place or not dialog.source):
                return self._accept()
            return self._show(problem)
        files = self._workbooks.suggested(dialog.analysis) if self._workbooks else {}
        dialog.enter(files)
        if settings := self._remembered.get(dialog.analysis.name):
            same_data = self._place is Place.LAST or settings.data == fingerprint(dialog.source)
            same_data &= all(settings.options.get(name) == path for name, path in files.items())
            stale = list(files)
            if self._report_models and self._report_models.areas():
                stale += [field.name for field in dialog.analysis.fields if not field.habit]
            options = {name: value for name, value in settings.options.items() if name not in stale}
            recall(dialog, options, same_data, repeating=command == REPEAT_LAST)
        return self._show(self._report_models.fill(dialog) if self._report_models else None)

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
            if self._workbooks:
                self._workbooks.check_saved(dialog.analysis, values)
        except InputError as problem:
            return self._show(problem)
        self._settings = Settings(fingerprint(dialog.source), values)
        run = partial(dialog.analysis.run, dialog.source, values, dialog.decimal)
        self._job = Job(run, self._scratch)
        return self.poll(_FIRST_WAIT_SECONDS)

    def _show(self, problem: InputError | None = None) -> Reply:
        start_warming_up()
        return reply(Status.DIALOG, self._dialog.describe(problem))
