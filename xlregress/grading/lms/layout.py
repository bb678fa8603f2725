"""What a roster's columns mean."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from xlregress.data.tokens import folded

Row: TypeAlias = Sequence[str]

_WORD = re.compile(r"[^\W_]+")
_AMOUNT = re.compile(r"\d+(?:[.,]\d+)?")


class System(StrEnum):
    PLAIN = "plain"
    MOODLE = "Moodle"
    CANVAS = "Canvas"
    BLACKBOARD = "Blackboard"


@dataclass(frozen=True)
class MarkColumn:
    """`maximum` is as the export writes it. Marks cannot be entered in points if it is None."""

    index: int
    title: str
    maximum: str | None


@dataclass(frozen=True)
class Layout:
    """Columns count from 0, and rows from 0 below the headings.

    A student's id is the first of `ids` that their own row fills, so that it never depends on who
    else is enrolled. `number` holds the number that the system puts in file names. `team` is the
    system's own team column. `maximum_row` is where the system lists each column's points.
    """

    system: System
    ids: Sequence[int]
    names: Sequence[int]
    number: int | None = None
    team: int | None = None
    not_students: Collection[int] = ()
    marks: Sequence[MarkColumn] = ()
    maximum_row: int | None = None


def words(text: str) -> tuple[str, ...]:
    """What is left of a name once case and punctuation, which file names lose, are gone."""
    return tuple(_WORD.findall(folded(text)))


def squeezed(text: str) -> str:
    return "".join(words(text))


def columns(headings: Row, *wanted: str) -> list[int]:
    """The columns that have these headings, in the order asked for."""
    found: Mapping[str, int] = {squeezed(text): at for at, text in reversed([*enumerate(headings)])}
    return list(dict.fromkeys(found[key] for key in map(squeezed, wanted) if key in found))


def amount(text: str) -> float | None:
    return float(text.replace(",", ".")) if _AMOUNT.fullmatch(text) else None
