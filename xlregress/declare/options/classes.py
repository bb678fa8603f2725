"""The options that set a frequency distribution's classes, and the classes that they give."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any

import numpy as np

from xlregress.data.limits import MAX_CATEGORIES
from xlregress.data.scalars import read_number
from xlregress.declare.fields import Field, Number, Whole, number_text
from xlregress.errors import ExcelError, InputError
from xlregress.report.charts import RESOLUTION, class_numbers, round_edges, round_width, tally
from xlregress.stats.arrays import Floats
from xlregress.stats.frequencies import Classes, Frequencies

_LARGEST = 1e300


@dataclass(frozen=True)
class _Limits(Field):
    """A comma parts numbers by itself only if nothing else does: "500, 1,000" is two of them."""

    def parse(self, raw: object, decimal: str) -> tuple[float, ...]:
        if isinstance(raw, str):
            parts = re.split(r",?[;\s]+", raw.strip().strip(",;"))
            raw = parts[0].split(",") if len(parts) == 1 and decimal != "," else parts
        listed = raw if isinstance(raw, Iterable) else [raw]
        return tuple(read_number(part, decimal) for part in listed)

    def text(self, value: Any, decimal: str = ".") -> str:
        separator = "; " if decimal == "," else ", "
        return separator.join(number_text(limit, decimal) for limit in value)


CustomLimits = Annotated[
    Sequence[float],
    _Limits("Or custom limits", "Every class limit, rising, such as 0, 10, 25, 50."),
]
ClassWidth = Annotated[
    float | None,
    Number("Class width", "The width of every class. A round one is found if left blank.", above=0),
]
FirstLimit = Annotated[
    float | None, Number("First lower limit", "Where the first class starts. Found if left blank.")
]
ClassCount = Annotated[
    int | None,
    Whole(
        "Number of classes",
        "How many classes of equal width. Left blank, as many as the data need.",
        at_least=1,
        at_most=MAX_CATEGORIES,
    ),
]


@dataclass(frozen=True)
class ClassRule:
    """Custom `limits`, or else equal classes, for which whatever is None is found from the data."""

    width: float | None = None
    start: float | None = None
    count: int | None = None
    limits: Sequence[float] = ()

    def distribute(self, samples: Sequence[Floats]) -> tuple[Classes, list[Frequencies]]:
        """Shared classes, with an open one at either end if any value lies out there."""
        values = np.concatenate(samples)
        given = [self.width or 0, self.start or 0, *self.limits]
        if max(np.abs(values).max(), *map(abs, given)) > _LARGEST:
            raise InputError("The numbers are too large. Change their units.", ExcelError.NUM)
        edges = self._custom_edges() if self.limits else self._equal_edges(values)
        counts = np.array([tally(sample, edges) for sample in samples])
        first, spare = int(not counts[:, 0].any()), int(not counts[:, -1].any())
        classes = Classes(np.array([-np.inf, *edges, np.inf])[first : edges.size + 2 - spare])
        return classes, [Frequencies(own[first : own.size - spare]) for own in counts]

    def _custom_edges(self) -> Floats:
        edges = np.array(self.limits, dtype=float)
        if (self.width, self.start, self.count) != (None, None, None):
            problem = "Give custom limits, or a width, first limit or number of classes: not both."
        elif not 2 <= edges.size <= MAX_CATEGORIES + 1:
            problem = f"Give from 2 to {MAX_CATEGORIES + 1} custom limits, such as 0, 10, 25, 50."
        elif (falls := np.flatnonzero(np.diff(edges) <= 0)).size:
            before, after = edges[falls[0] : falls[0] + 2]
            problem = f"The custom limits must rise, but {after:.15g} follows {before:.15g}."
        else:
            return edges
        raise InputError(problem, field="limits")

    def _equal_edges(self, values: Floats) -> Floats:
        low, high = float(values.min()), float(values.max())
        if self.start is not None and self.start > high:
            raise InputError(
                f"The first lower limit, {self.start:.15g}, is above every value.",
                ExcelError.NUM,
                "start",
            )
        if self.count and self.width is None:
            return self._fitted(low, high, self.count)
        reach = values if self.start is None else np.append(values[values > self.start], self.start)
        width = round_width(reach) if self.width is None else _decimal(self.width)
        if float(width) < RESOLUTION / 100 * max(abs(low), abs(high), abs(self.start or 0)):
            raise InputError("The classes are too narrow for such values.", ExcelError.NUM, "width")
        start = float(round_edges([low], width)[0]) if self.start is None else self.start
        edges = _steps(start, width, self.count or MAX_CATEGORIES)
        if self.count:
            return edges
        needed = int(class_numbers([high], edges)[0])
        if needed > MAX_CATEGORIES:
            raise InputError(
                f"A width of {self.width:.15g} makes more than the limit of {MAX_CATEGORIES} "
                f"classes from {start:.15g} to {high:.15g}. Choose a larger one.",
                ExcelError.NUM,
                "width",
            )
        return edges[: needed + 1]

    def _fitted(self, low: float, high: float, count: int) -> Floats:
        """The roundest limits with which the largest value falls in the last class."""
        span = high - (low if self.start is None else self.start)
        if span <= RESOLUTION * count * abs(high):
            raise InputError(
                "The values do not vary enough to find a class width. Give one.",
                ExcelError.NUM,
                "width",
            )
        power = _decimal(span / count).adjusted()
        for unit in (Decimal(digit).scaleb(power - by) for by in range(5) for digit in (10, 5, 1)):
            start = float(round_edges([low], unit)[0]) if self.start is None else self.start
            least = unit * ((_decimal(high) - _decimal(start)) // (count * unit))
            for width in filter(None, (least, least + unit, least + 2 * unit)):
                edges = _steps(start, width, count)
                if class_numbers([high], edges)[0] == count:
                    return edges
        return edges


def _decimal(number: float) -> Decimal:
    return Decimal(repr(float(number)))


def _steps(start: float, width: Decimal, count: int) -> Floats:
    """Added up in decimal, so that each limit is the number that a user would type."""
    return np.array([float(_decimal(start) + width * step) for step in range(count + 1)])
