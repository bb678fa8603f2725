"""FREQ_TABLE and CATEGORY_TABLE."""

import re
from collections import Counter
from typing import Annotated

import numpy as np

from xlregress.data.arguments import read_variables
from xlregress.data.cells import Cell, Range
from xlregress.data.column import Column, ColumnKind
from xlregress.data.series import header_position, pass_errors_on, read_series
from xlregress.data.strips import Indices, Strip, is_filled, is_value, strips_of
from xlregress.data.tallies import CategoryCounts, Order
from xlregress.data.terms import Category
from xlregress.data.tokens import Sort, folded, quoted
from xlregress.declare.fields import Flag
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.inputs.tallied import Ordering
from xlregress.declare.options.classes import ClassCount, ClassRule, ClassWidth, FirstLimit
from xlregress.errors import InputError
from xlregress.functions.results import all_shown
from xlregress.stats.arrays import Floats
from xlregress.stats.frequencies import Frequencies

_HEADINGS = ("frequency", "share", "cumulative", "cumulative share")
_LAST_LINE = re.compile(r"(grand )?totals?:?|(source|note)s?:.*")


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
        Range | None,
        Cells("limits", "Custom class limits, rising, in place of equal classes.", measured=False),
    ] = None,
) -> Result:
    """A frequency distribution. A class includes its lower limit; an open one lacks a limit."""
    strips = [_strip("limits", limits)] if limits else []
    header = header_position({"limits": strips}) if strips and len(strips[0]) > 1 else None
    custom = read_series("limits", strips, header)[1] if strips else np.empty(0)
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
        f"{quoted(labels.cell(first))} in {labels.cell_name(first, 'categories')} could be a "
        "header or a category. Give has_header as TRUE or FALSE."
    )


def _refuse_surroundings(labels: Strip, rows: Indices, may_have_title: bool) -> None:
    """Among words, only a word that comes once can be a header under a title, a note or a total."""
    texts = {at: folded(labels.text(at)) for at in rows.tolist()}
    uses, last = Counter(texts.values()), max(texts)

    def found(at: int) -> str:
        return f"{quoted(labels.cell(at))} in {labels.cell_name(at, 'categories')}"

    if uses[texts[last]] == 1 and _LAST_LINE.fullmatch(texts[last]):
        raise InputError(f"{found(last)} is no category. Leave totals and notes out of the range.")
    for at, text in texts.items() if may_have_title and 2 * len(uses) <= len(texts) else ():
        if uses[text] > 1:
            break
        if not 0 < len(labels.text(at - 1).split()) <= 3:
            raise InputError(
                f"{found(at)} could be a header under a title. Start the range there, and give "
                "has_header to suit."
            )


@worksheet_function(example="Region, TRUE")
def category_table(
    categories: Annotated[
        Range, Cells("categories", "One column or row of categories.", measured=False)
    ],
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
    tally = CategoryCounts.of(category, np.flatnonzero(~gaps), order, weights)
    _refuse_surroundings(labels, filled[filled >= first], bool(has_header) and not weights)
    figures = _figures(Frequencies(tally.counts[:, 0])).tolist()
    heading: list[Cell] = ["category", *_HEADINGS]
    return [heading, *([label, *row] for label, row in zip(tally.labels, figures, strict=True))]
