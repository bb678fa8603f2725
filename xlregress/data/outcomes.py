"""Columns of outcomes such as Yes and No, and which outcome is a success."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from xlregress.data.addresses import and_more
from xlregress.data.column import Column
from xlregress.data.strips import Indices, Mask
from xlregress.data.tokens import Sort, folded, quoted, read_cell
from xlregress.errors import InputError

_OPPOSITES = {
    "1": "0",
    "yes": "no",
    "y": "n",
    "t": "f",
    "success": "failure",
    "pass": "fail",
    "passed": "failed",
    "positive": "negative",
    "win": "loss",
    "won": "lost",
    "heads": "tails",
    "agree": "disagree",
}
_PREFIXES = ("dis", "in", "non", "non-", "un")
_MOST_LISTED = 8


def outcome_key(label: str) -> str:
    """TRUE, 1 and 1.0 are one outcome, as are Yes and YES."""
    token = read_cell(label)
    return folded(label) if token.us is None else f"{token.us:.15g}"


def _is_yes_or_no(keys: set[str]) -> bool:
    return bool(keys) and any(keys <= set(pair) for pair in _OPPOSITES.items())


@dataclass(frozen=True, eq=False)
class Outcomes:
    """`codes` index `keys`, or are -1. `labels` has each outcome as it was typed, by its key."""

    name: str
    codes: Indices
    keys: tuple[str, ...]
    labels: Mapping[str, str]

    @classmethod
    def of(cls, column: Column) -> Self:
        codes, levels = column.categories()
        keys = tuple(map(outcome_key, levels))
        markers = {key for key in keys if read_cell(key).sort is Sort.MARKER}
        if not set(keys) & {*_OPPOSITES, *_OPPOSITES.values()}:
            markers.discard("na")  # among names it may be one, such as North America
        labels: dict[str, str] = {}
        for key, level in zip(keys, levels, strict=True):
            if key not in markers:
                labels.setdefault(key, level)
        heading = outcome_key(column.name)
        if len(labels) == 1 and heading not in labels and _is_yes_or_no({heading, *labels}):
            raise InputError(
                f"The heading {quoted(column.name)} looks like an outcome. "
                "Put a row with the column's name above it."
            )
        return cls(column.name, codes, keys, labels)

    @property
    def is_yes_or_no(self) -> bool:
        return _is_yes_or_no(set(self.labels))

    @property
    def missing(self) -> Mask:
        return ~self.among(*self.labels)

    def among(self, *keys: str) -> Mask:
        return np.isin(self.codes, [code for code, key in enumerate(self.keys) if key in keys])


@dataclass(frozen=True)
class Success:
    """The outcome that is counted, and a sentence that says so."""

    key: str
    label: str
    note: str

    @classmethod
    def among(cls, columns: Sequence[Outcomes], wanted: str | None) -> Self:
        labels = {key: label for column in columns for key, label in column.labels.items()}
        key = _guessed(labels) if wanted is None else outcome_key(wanted)
        if key is None or not (key in labels or _is_yes_or_no({key, *labels})):
            problem = (
                "Say which outcome counts as a success."
                if wanted is None
                else f"No outcome is {quoted(wanted)}."
            )
            names = " and ".join(column.name for column in columns)
            raise InputError(
                f"{problem} The outcomes in {names} are {quoted_list(list(labels.values()))}. "
                "If you have counts instead of outcomes, give them as summary figures.",
                field="success",
            )
        label = labels.pop(key, wanted or key.capitalize())
        note = f"{quoted(label)} {'counts' if wanted else 'was taken'} as a success"
        if labels:
            failures = "failures" if len(labels) > 1 else "a failure"
            note += f", and {quoted_list(list(labels.values()))} as {failures}"
        return cls(key, label, note + ("." if wanted else '. "Success value" changes that.'))


def _guessed(labels: Mapping[str, str]) -> str | None:
    """Yes over No, X over "Not X", or else the first of two words in the alphabet."""
    keys = set(labels)
    for yes, no in _OPPOSITES.items():
        if keys <= {yes, no}:
            return yes
    if len(keys) != 2 or any(read_cell(key).sort is not Sort.WORD for key in keys):
        return None
    first, second = sorted(keys)
    is_denial = first in {f"{no}{second}" for no in _PREFIXES} or bool(
        {"no", "not"} & set(first.split())
    )
    return second if is_denial else first


def quoted_list(labels: Sequence[str]) -> str:
    return ", ".join(map(quoted, labels[:_MOST_LISTED])) + and_more(len(labels) - _MOST_LISTED)
