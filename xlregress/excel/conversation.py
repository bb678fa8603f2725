"""One analysis, from the click on its button to its report."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from xlregress.data.cells import Range
from xlregress.declare.analysis import Analysis
from xlregress.errors import InputError
from xlregress.excel.dialog.controls import ACCEPT, DISMISS
from xlregress.excel.dialog.dialog import Dialog
from xlregress.excel.job import Job, start_warming_up
from xlregress.excel.protocol import Reply, Status, reply, say

# Most bad input shows itself within the first wait, so the dialog has no need to close for it.
_FIRST_WAIT_SECONDS = 1.5
_POLL_SECONDS = 0.1


class Conversation:
    """Each method answers a request of VBA's with the step that VBA is to take next."""

    def __init__(self, analysis: Analysis, decimal: str, scratch: Path) -> None:
        self._dialog = Dialog(analysis, decimal)
        self._scratch = scratch
        self._job: Job | None = None

    def begin(self) -> Reply:
        if self._dialog.analysis.input_kind:
            return say(Status.SELECTION, "xlregress: reading the selection...")
        return self._show()

    def take_source(self, source: Range) -> Reply:
        if not source:
            raise InputError(
                f"Select your data, or one cell in it, then click {self._dialog.analysis.title} "
                "again. In Protected View, click Enable Editing first."
            )
        self._dialog.start_from(source)
        return self._show()

    def act(self, action: str, values: Sequence[object]) -> Reply:
        if action == DISMISS:
            return say(Status.DONE)
        dialog = self._dialog
        dialog.take(values)
        try:
            if action != ACCEPT:
                dialog.act(action)
                return self._show()
            dialog.check()
        except InputError as problem:
            return self._show(problem)
        run = partial(dialog.analysis.run, dialog.source, dict(dialog.entries), dialog.decimal)
        self._job = Job(run, self._scratch)
        return self.poll(_FIRST_WAIT_SECONDS)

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
        return say(Status.REPORT, str(path))

    def finish(self) -> None:
        if self._job:
            self._job.discard()
            self._job = None

    def _show(self, problem: InputError | None = None) -> Reply:
        start_warming_up()
        return reply(Status.DIALOG, self._dialog.describe(problem))
