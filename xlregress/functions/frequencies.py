"""FREQ_TABLE and CATEGORY_TABLE."""

from typing import Annotated

import numpy as np

from xlregress.data.arguments import read_variables
from xlregress.data.cells import Cell, Range
from xlregress.data.column import Column, ColumnKind
from xlregress.data.series import pass_errors_on
from xlregress.data.strips import Strip, is_filled, is_value, strips_of
from xlregress.data.tallies import Order, Tally
from xlregress.data.terms import Category
from xlregress.data.tokens import Sort, folded, quoted
from xlregress.declare.classes import ClassCount, ClassRule, ClassWidth, FirstLimit
from xlregress.declare.fields import Flag
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.inputs.tallied import Ordering
from xlregress.errors import InputError
from xlregress.functions.results import all_shown
from xlregress.stats.arrays import Floats
from xlregress.stats.frequencies import Frequencies

_HEADINGS = ("frequency", "share", "cumulative", "cumulative share")


def _figures(found: Frequencies) -> Floats:
    return np.column_stack([found.counts, found.shares, found.cumulative, found.cumulative_shares])


def _numbers(name: str, source: Range) -> Floats:
    values = read_variables({name: source}, vectors=[], gaps=True).values[name]
    return np.asarray(values[~np.isnan(values)])


@worksheet_function(example="Sales")
def freq_table(
    values: Annotated[Range, Cells("values", "The numbers to count.")],
    class_width: ClassWidth = None,
    first_limit: FirstLimit = None,
    classes: ClassCount = None,
    limits: Annotated[
        Range | None, Cells("limits", "Custom class limits, rising, in place of equal classes.")
    ] = None,
) -> Result:
    """A frequency distribution. A class includes its lower limit; an open one lacks a limit."""
    strip = _strip("limits", limits) if limits else None
    custom = Column("limits", strip, np.arange(len(strip))).numbers() if strip else np.empty(0)
    rule = ClassRule(class_width, first_limit, classes, custom[~np.isnan(custom)].tolist())
    shared, [found] = rule.distribute([_numbers("values", values)])
    rows = np.column_stack([shared.edges[:-1], shared.edges[1:], shared.midpoints, _figures(found)])
    return [["lower", "upper", "midpoint", *_HEADINGS], *map(all_shown, rows.tolist())]


def _strip(name: str, source: Range) -> Strip:
    if len(source) != 1 or min(source[0].height, source[0].width) != 1:
        raise InputError(f"{name} must be a single column or a single row.")
    strips = strips_of(source[0], across=source[0].width > 1)
    pass_errors_on({name: strips})
    return strips[0]


def _has_header(labels: Strip, counts: Strip | None, first: int) -> bool:
    """Text over text could be a header or a rare category, and a guess would miscount."""
    if counts:
        return bool(counts.sorts[first] == Sort.WORD)
    rest = Column("categories", labels, np.arange(first + 1, len(labels)))
    if is_value(labels.sorts)[first] or folded(labels.text(first)) in map(folded, rest.labels()):
        return False
    if rest.kind is not ColumnKind.TEXT and is_value(labels.sorts).any():
        return True
    raise InputError(
        f"{quoted(labels.cell(first))} could be a header or a category. "
        "Give has_header as TRUE or FALSE."
    )


@worksheet_function(example="Region, TRUE")
def category_table(
    categories: Annotated[Range, Cells("categories", "One column or row of categories.")],
    has_header: Annotated[
        bool | None, Flag("has_header", "Whether the first cell is a header. Needed if in doubt.")
    ] = None,
    counts: Annotated[
        Range | None, Cells("counts", "Their counts, if they are already tallied.")
    ] = None,
    order: Ordering = Order.AUTO,
) -> Result:
    """Each category with its frequency, share and running totals."""
    labels = _strip("categories", categories)
    tallied = _strip("counts", counts) if counts else None
    if tallied and len(tallied) != len(labels):
        raise InputError("categories and counts must have the same number of cells.")
    if not (filled := np.flatnonzero(is_filled(labels.sorts))).size:
        raise InputError("categories is empty.")
    first = int(filled[0])
    first += _has_header(labels, tallied, first) if has_header is None else has_header
    positions = np.arange(first, len(labels))
    category = Category(Column("categories", labels, positions))
    weights = Column("counts", tallied, positions) if tallied else None
    gaps = category.missing() | (np.isnan(weights.numbers()) if weights else False)
    tally = Tally.of(category, np.flatnonzero(~gaps), order, weights)
    if weights and folded(tally_end := labels.text(int(filled[-1]))) in ("total", "grand total"):
        raise InputError(f"The last category is {quoted(tally_end)}. Leave totals out.")
    figures = _figures(Frequencies(tally.counts[:, 0])).tolist()
    heading: list[Cell] = ["category", *_HEADINGS]
    return [heading, *([label, *row] for label, row in zip(tally.labels, figures, strict=True))]
