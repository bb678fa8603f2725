"""Options that only some choices use. A dialog remembers them, so a spare one is no error."""

from collections.abc import Iterable, Mapping
from typing import Any

from xlregress.declare.analysis import Analysis
from xlregress.errors import InputError
from xlregress.report.blocks import Note
from xlregress.report.wording import listed


def typed(value: float) -> str:
    """A user's own figure, with all its digits."""
    return f"{value + 0.0:,.15g}".replace("-", "−").replace("e", "E")


def _entry(label: str, value: object) -> str:
    if isinstance(value, bool):
        return f'"{label}"'
    return f"{label} = {typed(value) if isinstance(value, int | float) else value}"


class Entries:
    """Hands out an analysis's options, and tells the reader of those that nothing asked for."""

    def __init__(
        self, analysis: Analysis, values: Mapping[str, object], choices: Iterable[str]
    ) -> None:
        """`choices` names the options that always count."""
        self._fields = {field.name: field for field in analysis.fields}
        self._values = values
        self._used = set(choices)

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
            _entry(field.label, value)
            for name, field in self._fields.items()
            if name not in self._used
            and (value := self._values.get(name, field.default)) != field.default
        ]
        return [Note(f"Not used for {purpose}: {listed(spare, most=20)}.")] if spare else []
