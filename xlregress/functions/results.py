"""The shapes in which worksheet functions answer."""

import math
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import TypeVar

from xlregress.data.cells import Cell
from xlregress.declare.fields import Choice
from xlregress.declare.function import Result

Stat = TypeVar("Stat", bound=StrEnum)


def shown(value: float) -> Cell:
    """An undefined entry in a table is empty, so that it does not take the rest with it."""
    return float(value) if math.isfinite(value) else ""


def stat_choice(among: type[StrEnum]) -> Choice:
    """The `stat` argument whose value `one_or_all` takes."""
    return Choice("stat", f"One of {', '.join(among)}. Leave it out for all.", among)


def one_or_all(stat: Stat | None, figures: Mapping[Stat, Callable[[], float]]) -> Result:
    """The one figure asked for, or a table of names and values. Only what is needed is computed."""
    if stat is not None:
        return figures[stat]()
    return [[name.value, shown(figure())] for name, figure in figures.items()]


def all_shown(values: Iterable[float]) -> list[Cell]:
    return [shown(value) for value in values]
