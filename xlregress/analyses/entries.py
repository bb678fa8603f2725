"""Options that only some choices use. A dialog remembers them, so a spare one is no error."""

from typing import Any

from xlregress.analyses.conclusions import typed
from xlregress.declare.analysis import Analysis
from xlregress.errors import InputError
from xlregress.report.blocks import Note
from xlregress.report.wording import listed


def _entry(label: str, value: object) -> str:
    if isinstance(value, bool):
        return f'"{label}"'
    return f"{label} = {typed(value) if isinstance(value, int | float) else value}"


class Entries:
    """Hands out an analysis's options, and tells the reader of those that nothing asked for."""

    def __init__(self, analysis: Analysis, **values: object) -> None:
        self._fields = {field.name: field for field in analysis.fields}
        self._values = values
        self._used: set[str] = set()

    def optional(self, name: str, otherwise: object = None) -> Any:
        self._used.add(name)
        return otherwise if self._values[name] is None else self._values[name]

    def needed(self, name: str, purpose: str) -> Any:
        if self._values[name] is None:
            raise InputError(f"{self._fields[name].label} is needed for {purpose}.", field=name)
        return self.optional(name)

    def notes(self, purpose: str) -> list[Note]:
        """Call it last, once every option that counts has been asked for."""
        spare = [
            _entry(self._fields[name].label, value)
            for name, value in self._values.items()
            if name not in self._used and value != self._fields[name].default
        ]
        return [Note(f"Not used for {purpose}: {listed(spare, most=20)}.")] if spare else []
