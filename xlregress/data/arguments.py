"""A worksheet function's arguments as ranges or single cells."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

from xlregress.data.addresses import cell_name
from xlregress.data.cases import Cases, read_cases
from xlregress.data.cells import Area, Cell, Range, cell_error
from xlregress.data.column import ColumnKind
from xlregress.data.frames import area_of_values
from xlregress.data.limits import check_size
from xlregress.data.tokens import Sort, cell_text, quoted, read_cell
from xlregress.data.variables import Variables, read_variables
from xlregress.errors import ExcelError, InputError

if TYPE_CHECKING:  # a first formula on clean data should not wait for the rules of layout
    from xlregress.data.layout import FoundTable

__all__ = [
    "Cases",
    "Variables",
    "as_range",
    "is_single",
    "pass_error_on",
    "place_in",
    "read_cases",
    "read_figures",
    "read_variables",
    "require_positive",
    "single_cell",
    "without_surroundings",
]

_UNITS = ("(", "[")  # how a row of units starts


def as_range(raw: object) -> Range:
    """Areas pass through. Anything else is copied, and a flat list becomes a column."""
    areas = (raw,) if isinstance(raw, Area) else raw
    if not (isinstance(areas, tuple) and areas and all(isinstance(area, Area) for area in areas)):
        return (area_of_values(raw),)
    check_size(max(area.height for area in areas), sum(area.width for area in areas), "A range")
    return areas


def is_single(source: Range) -> bool:
    return len(source) == 1 and source[0].height == source[0].width == 1


def single_cell(raw: object, name: str) -> Cell:
    if raw is None or type(raw) is float:
        return raw
    source = as_range(raw)
    if not is_single(source):
        raise InputError(f"{name} must be a single value.")
    pass_error_on(source, name)
    return source[0].rows[0][0]


def pass_error_on(source: Range, name: str) -> None:
    for area in source:
        for row, cells in enumerate(area.rows):
            for column, cell in enumerate(cells):
                if type(cell) is not float and (error := cell_error(cell)):
                    place = cell_name(area, row, column, name)
                    raise InputError(f"There is a {error} error in {place}.", error)


def place_in(vector: Range, at: int, name: str) -> str:
    """The name of a cell in a single column or row, counting from 0."""
    return cell_name(vector[0], *((0, at) if vector[0].height == 1 else (at, 0)), name)


def require_positive(vector: Range, data: Variables, name: str, rule: str) -> None:
    """`data` were read from `vector`, the argument called `name`."""
    values = data.values[name][:, 0]
    if (bad := values <= 0).any():
        place = place_in(vector, int(data.used[bad][0]), name)
        raise InputError(
            f"{rule}, but {place} is {values[bad][0]:,.15g}.",
            ExcelError.NUM,
        )


def without_surroundings(areas: Sequence[Area]) -> dict[Area, Area]:
    """Copies of the areas that have titles, units, notes or labelled totals, with those blanked.

    Areas of one height are read together, as a report would read them.
    """
    copies = {}
    for height in {area.height for area in areas}:
        alike = [area for area in areas if area.height == height]
        if extra := _surroundings(alike):
            for area in alike:
                rows = list(area.rows)
                for at in extra:
                    rows[at] = (None,) * area.width
                copies[area] = replace(area, rows=rows)
    return copies


def _surroundings(areas: Sequence[Area]) -> list[int]:
    """No rows at all if one is in doubt: a function has no note in which to say what it skipped."""
    from xlregress.data.layout import read_table

    rows = [tuple(chain(*parts)) for parts in zip(*(area.rows for area in areas), strict=True)]
    try:
        table = read_table((Area(rows, on_sheet=False),))
    except InputError:
        return []
    # In a single column of words, what looks like a header may be a rare category.
    if table.header_in_doubt or (len(rows[0]) == 1 and table.columns[0].kind is ColumnKind.TEXT):
        return []
    _refuse_second_heading(table, areas, "the range")
    main = table.head.main
    extra = []
    for at in set(range(len(rows))).difference((table.row_numbers - 1).tolist()):
        sorts = {read_cell(cell).sort for cell in rows[at]} - {Sort.BLANK}
        is_summary = at in table.summaries
        if not sorts or (is_summary and Sort.WORD not in sorts):
            continue  # what becomes of an unlabelled total is for the function's reader to say
        doubtful = {Sort.ERROR, Sort.NOT_AVAILABLE} | (set() if at == main else {Sort.NEAR_NUMBER})
        if not (is_summary or at < min(table.head.rows, default=0)):
            doubtful |= {Sort.NUMBER, Sort.DATE}
        is_amid = (main or 0) < at < table.row_numbers[-1]
        if sorts & doubtful or (is_amid and _is_lone_word(rows[at])):
            return []
        extra += [at] * (at != main)
    return extra


def _is_lone_word(row: Sequence[Cell]) -> bool:
    """It may be a subheading, but among samples of any lengths it may as well be a typo."""
    texts = list(filter(None, map(cell_text, row)))
    return len(texts) == 1 and not texts[0].startswith(_UNITS)


def read_figures(source: Range, name: str, header: bool | None = None) -> "FoundTable":
    """A range that may have labels beside its numbers, as a report reads it."""
    from xlregress.data.layout import read_table

    pass_error_on(source, name)
    table = read_table(source, header=header)
    _refuse_second_heading(table, source, name)
    return table


def _refuse_second_heading(table: "FoundTable", areas: Sequence[Area], name: str) -> None:
    """In one column, a title over a header looks just like a header over a word among the data."""
    last = table.head.start - 1
    if sum(area.width for area in areas) > 1 or last < 1:
        return
    upper, lower = (cell_text(areas[0].rows[at][0]) for at in (last - 1, last))
    is_titled = len(upper.split()) >= len(lower.split()) + 2
    if upper and lower and not (is_titled or lower.startswith(_UNITS)):
        raise InputError(
            f"{quoted(lower)} in {cell_name(areas[0], last, 0, name)} is not a number. If it is "
            "the header, start the range there."
        )
