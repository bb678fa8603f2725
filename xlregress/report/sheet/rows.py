"""Lays out text, summaries and tables as rows of cells."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count, islice, repeat, zip_longest
from typing import NamedTuple, TypeAlias

from xlregress import progress
from xlregress.report.blocks import Figure, Summary
from xlregress.report.display import FILLS, LEGEND, show_figure
from xlregress.report.sheet import looks
from xlregress.report.sheet.grid import LONG_TEXT, Grid, StackPlace, column_look, label_look
from xlregress.report.sheet.looks import Look
from xlregress.report.sheet.measure import ROW_HEIGHT, cell_width, line_height, wrapped
from xlregress.report.tables import ShownTable
from xlregress.report.wording import in_order, printable

# Excel's rows end at 409 points, so longer text runs on in the next row.
_MOST_LINES = 20
_ROWS_AT_ONCE = 2000
_HEADING_PADDING = 3
_MOST_OVERESTIMATE = 1.2

Cell: TypeAlias = tuple[range, float | str, Look]


class Row(NamedTuple):
    """`height` is in pixels. A cell of several columns is merged if its look wraps."""

    height: int
    cells: Iterable[Cell] = ()


def fitted(grid: Grid, cells: Sequence[Cell], padding: int = 1) -> Iterator[Row]:
    """A row as high as its wrapped text needs: Excel would not fit a merged cell by itself."""
    texts = {
        at: wrapped(value, look, grid.width(columns))
        for at, (columns, value, look) in enumerate(cells)
        if isinstance(value, str) and value
    }
    for first in range(0, max(map(len, texts.values()), default=1), _MOST_LINES):
        parts = {at: lines[first : first + _MOST_LINES] for at, lines in texts.items()}
        heights = (len(lines) * line_height(cells[at][2]) for at, lines in parts.items())
        yield Row(
            max(heights, default=ROW_HEIGHT - padding) + padding,
            [
                (columns, "".join(parts.get(at, "")) if first or at in parts else value, look)
                for at, (columns, value, look) in enumerate(cells)
            ],
        )


def paragraph(grid: Grid, text: str, look: Look, padding: int = 2) -> Iterator[Row]:
    """Text across the page. Nothing, if there is no text."""
    if text:
        text = in_order(printable(text))
        cells: list[Cell] = [(taken := _filled_columns(grid, text, look), text, look)]
        if rest := grid.page[taken.stop :]:
            cells.append((rest, "", look._replace(wrap=False)))
        yield from fitted(grid, cells, padding)


def _filled_columns(grid: Grid, text: str, look: Look) -> range:
    """The page, or less of it if the text's last line might else be left empty.

    Widths err wide, so text that seems just too long for its lines may fit, and leave a gap.
    """

    def lines(columns: range, stretch: float = 1) -> int:
        return len(wrapped(text, look, int(grid.width(columns) * stretch)))

    columns = grid.page
    if (count := lines(columns)) > 1:
        while lines(columns, _MOST_OVERESTIMATE) < count and lines(columns[:-1]) == count:
            columns = columns[:-1]
    return columns


def legend(last_column: int) -> Iterator[Row]:
    """The key to the two yellows, ending under a block's last column."""
    key = looks.FOOTNOTE._replace(align="center", colour=looks.INK)
    columns = count(max(last_column - 1, 0))
    yield Row(4)
    yield Row(
        line_height(key),
        [
            (range(column, column + 1), text, key._replace(fill=FILLS[shade]))
            for column, (shade, text) in zip(columns, LEGEND.items(), strict=False)
        ],
    )


def summary_rows(grid: Grid, summary: Summary, places: Sequence[StackPlace]) -> Iterator[Row]:
    yield from paragraph(grid, summary.title, looks.CAPTION)
    lines = list(zip_longest(*summary.stacks))
    for line, figures in enumerate(lines, 1):
        top, bottom = looks.RULE * (line == 1), looks.RULE * (line == len(lines))
        cells = [
            (columns, value, look._replace(top=top, bottom=bottom))
            for stack, (figure, place) in enumerate(zip(figures, places, strict=True))
            for columns, value, look in _figure_cells(
                grid, figure or Figure("", None), place, stack
            )
            if columns
        ]
        yield from fitted(grid, cells)


def _figure_cells(grid: Grid, figure: Figure, place: StackPlace, stack: int) -> list[Cell]:
    label = (place.label, printable(figure.label), label_look(stack))
    shown = show_figure(figure)
    if not shown.style and cell_width(shown.text, looks.BODY) > grid.width(place.value):
        return [label, (place.long_text, shown.value, LONG_TEXT)]
    value = (
        place.value,
        shown.value,
        looks.BODY._replace(align="right").showing(shown.style, shown.shade),
    )
    return [label, value, (range(place.value.stop, place.long_text.stop), "", looks.BODY)]


def table_rows(grid: Grid, table: ShownTable, places: Sequence[range]) -> Iterator[Row]:
    yield from paragraph(grid, table.title, looks.CAPTION)
    yield from _heading_rows(grid, table, places)
    rows = _body_cells(grid, table, places)
    for cells, is_tall in islice(rows, max(table.rows.size - 1, 0)):
        if is_tall:
            yield from _tall_rows(grid, cells)
        else:
            yield Row(ROW_HEIGHT, cells)
    top = looks.RULE * table.has_total
    for cells, is_tall in rows:  # the last
        ruled = [
            (place, value, look._replace(top=top, bottom=looks.RULE))
            for place, value, look in cells
        ]
        yield from _tall_rows(grid, ruled) if is_tall else [Row(ROW_HEIGHT, ruled)]


def _heading_rows(grid: Grid, table: ShownTable, places: Sequence[range]) -> Iterator[Row]:
    top = looks.RULE
    if any(column.spanner for column in table.columns):
        blank = looks.HEADING._replace(align="center", top=top)
        look = blank._replace(bottom=looks.LIGHT_RULE)
        spanners = [
            (range(places[run[0]].start, places[run[-1]].stop), spanner, look if spanner else blank)
            for spanner, run in table.spanners()
        ]
        yield from fitted(grid, spanners, _HEADING_PADDING)
        top = ""
    headings = []
    for at, (column, place) in enumerate(zip(table.columns, places, strict=True)):
        body = column_look(table, at)
        look = looks.HEADING._replace(
            align=body.align, indent=body.indent, top=top, bottom=looks.RULE
        )
        headings.append((place, column.heading, look))
    yield from fitted(grid, headings, _HEADING_PADDING)


def _overflows(grid: Grid, place: range, value: float | str, look: Look) -> bool:
    return isinstance(value, str) and cell_width(value, look) > grid.width(place)


def _tall_rows(grid: Grid, cells: Iterable[Cell]) -> Iterator[Row]:
    wrapping = [
        (place, value, look._replace(wrap=look.wrap or _overflows(grid, place, value, look)))
        for place, value, look in cells
    ]
    return fitted(grid, wrapping)


def _body_cells(
    grid: Grid, table: ShownTable, places: Sequence[range]
) -> Iterator[tuple[Iterable[Cell], bool]]:
    """Each row's cells, and whether any overflows. Made a column at a time, which is quicker."""
    for start in range(0, table.rows.size, _ROWS_AT_ONCE):
        progress.advance("Writing the report", start / table.rows.size)
        rows = table.rows[start : start + _ROWS_AT_ONCE]
        columns = []
        is_tall = [False] * rows.size
        for at, (column, place) in enumerate(zip(table.columns, places, strict=True)):
            # Merged cells would stop users from sorting the observations, so their text runs over.
            look = column_look(table, at)._replace(wrap=len(place) == 1 or not table.per_row)
            values, styles, shades = column.in_bulk(rows)
            columns.append(zip(repeat(place), values, map(cache(look.showing), styles, shades)))
            if not all(styles):
                long = {value for value in set(values) if _overflows(grid, place, value, look)}
                is_tall = [was or value in long for was, value in zip(is_tall, values, strict=True)]
        yield from zip(zip(*columns, strict=True), is_tall, strict=True)
