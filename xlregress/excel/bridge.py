"""Answers every request from Excel. A transport only has to call `Bridge.answer`."""

import logging
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from xlregress.declare.catalogue import find_analysis, worksheet_functions
from xlregress.declare.function import WorksheetFunction
from xlregress.errors import InputError
from xlregress.excel.conversation import Conversation
from xlregress.excel.job import remove_abandoned_reports
from xlregress.excel.protocol import (
    Reply,
    Status,
    refusal,
    reply,
    say,
    unpack_argument,
    unpack_range,
)

_log = logging.getLogger(__name__)


class Bridge:
    """`scratch` is a folder for reports on their way into Excel. `log` is named in messages."""

    def __init__(self, scratch: Path, log: Path) -> None:
        self._scratch = scratch
        self._log_path = log
        self._conversation: Conversation | None = None
        remove_abandoned_reports(scratch)

    @cached_property
    def requests(self) -> dict[str, Callable[..., Reply]]:
        """A worksheet function's request has the function's own name."""
        return {
            "begin": self._begin,
            "take_source": lambda packed: self._current().take_source(unpack_range(packed)),
            "act": lambda action, values: self._current().act(action, values),
            "poll": lambda: self._current().poll(),
            "finish": self._finish,
            **{name: partial(_calculate, item) for name, item in worksheet_functions().items()},
        }

    def answer(self, request: str, arguments: Sequence[object]) -> Reply:
        """Never raises."""
        try:
            return self.requests[request](*arguments)
        except InputError as problem:
            return refusal(str(problem), problem.excel_error)
        except MemoryError:
            return refusal("There is not enough memory for this much data.")
        except Exception:
            _log.exception("%s failed", request)
            return refusal(f"xlregress met a fault of its own. The details are in {self._log_path}")

    def _begin(self, analysis: str, decimal: str) -> Reply:
        self._finish()
        self._conversation = Conversation(find_analysis(analysis), decimal, self._scratch)
        return self._conversation.begin()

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


def _calculate(function: WorksheetFunction, *arguments: Any) -> Reply:
    result = function(*map(unpack_argument, arguments))
    return reply(Status.DONE, result if isinstance(result, list) else [[result]])
