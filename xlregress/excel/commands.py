"""The requests behind the ribbon's buttons."""

from functools import partial
from pathlib import Path
from typing import Any

from xlregress.errors import InputError
from xlregress.excel.conversation import Conversation
from xlregress.excel.examples import example
from xlregress.excel.manual import show_help
from xlregress.excel.open_workbooks import OpenWorkbooks
from xlregress.excel.opening import Situation
from xlregress.excel.protocol import Reply, Requests, Status, say, unpack_range
from xlregress.excel.report_models import ReportSheet
from xlregress.report.scratch import sweep


class Commands:
    """`scratch` is a folder for reports on their way into Excel, and `manual` one for Help."""

    def __init__(self, scratch: Path, manual: Path) -> None:
        self._scratch = scratch
        self._manual = manual
        self._conversation: Conversation | None = None

    def requests(self) -> Requests:
        return {
            "begin": self._begin,
            "take_source": lambda packed: self._current().take_source(unpack_range(packed)),
            "take_report": lambda recipe, packed: self._current().take_report(
                recipe, unpack_range(packed)
            ),
            "take_reports": self._take_reports,
            "take_workbooks": lambda active, unsaved: self._current().take_workbooks(
                OpenWorkbooks(active, unsaved.splitlines())
            ),
            "take_file": lambda chosen: self._current().take_file(chosen),
            "no_source": lambda reason: self._current().no_source(reason),
            "cancel_pick": lambda: self._current().cancel_pick(),
            "take_cells": lambda found: self._current().take_cells(list(map(unpack_range, found))),
            "act": lambda action, values: self._current().act(action, values),
            "poll": lambda: self._current().poll(),
            "finish": self._finish,
            "example": example,
            "help": partial(show_help, self._manual),
        }

    def _begin(self, command: str, decimal: str, *situation: Any) -> Reply:
        self._finish()
        sweep()  # Another Excel may have been killed since this one started.
        self._conversation = Conversation(
            command, decimal, Situation(*situation), self._scratch, self._manual
        )
        return self._conversation.begin()

    def _take_reports(self, found: list[Any]) -> Reply:
        active, *reports = found
        sheets = [ReportSheet(name, recipe, unpack_range(areas)) for name, recipe, areas in reports]
        return self._current().take_reports(sheets, active)

    def _current(self) -> Conversation:
        if self._conversation is None:
            raise InputError("This analysis was interrupted. Run it again.")
        return self._conversation

    def _finish(self) -> Reply:
        """Stops any work, deletes the report's file and forgets the data."""
        if self._conversation:
            self._conversation.finish()
            self._conversation = None
        return say(Status.DONE)
