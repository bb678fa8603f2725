"""The requests behind the ribbon's analyses."""

from pathlib import Path

from xlregress.declare.catalogue import find_analysis
from xlregress.errors import InputError
from xlregress.excel.conversation import Conversation
from xlregress.excel.job import remove_abandoned_reports
from xlregress.excel.protocol import Reply, Requests, Status, say, unpack_range


class Commands:
    """`scratch` is a folder for reports on their way into Excel."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._conversation: Conversation | None = None
        remove_abandoned_reports(scratch)

    def requests(self) -> Requests:
        return {
            "begin": self._begin,
            "take_source": lambda packed: self._current().take_source(unpack_range(packed)),
            "act": lambda action, values: self._current().act(action, values),
            "poll": lambda: self._current().poll(),
            "finish": self._finish,
        }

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
