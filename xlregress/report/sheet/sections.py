"""Arranges a report's blocks down the sheet, as sections that each stay on one page if they can."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, TypeAlias

from xlregress.report.blocks import (
    Block,
    Chart,
    Headline,
    Note,
    ResultTable,
    Scatter,
    Sentences,
    Summary,
    Tile,
)
from xlregress.report.report import Report
from xlregress.report.sheet import looks
from xlregress.report.sheet.grid import PAGE_COLUMNS, Grid
from xlregress.report.sheet.measure import ROW_HEIGHT
from xlregress.report.sheet.rows import Row, legend, paragraph, summary_rows, table_rows
from xlregress.report.sheet.thinning import MOST_POINTS, MOST_UNUSUAL, needs_thinning
from xlregress.report.tables import ShownTable, has_p_values, may_be_cut, row_count

SHEET_ROWS, SHEET_COLUMNS = 1_048_576, 16_384
_ROWS_KEPT_FREE = 20_000  # for everything but the per-row tables
_MOST_ROWS_SPLIT = 1000  # a longer table is for sorting and filtering rather than for printing
_CHART_GAP = 12
_TILE_GAP = 4
_CHART_SHAPE = 0.78
_WIDE_CHART_SHAPE = 0.49
_TILE_SHAPE = 1.1


class Frame(NamedTuple):
    """A chart's place in its section, in pixels."""

    chart: Chart
    left: int
    width: int
    height: int


@dataclass(frozen=True)
class Section:
    """`rows` can be read once, and are made as they are read."""

    rows: Iterable[Row]
    frames: Sequence[Frame] = ()


_Group: TypeAlias = Headline | Sentences | Summary | ResultTable | tuple[Note, ...] | list[Chart]


def lay_out(report: Report) -> tuple[Grid, list[Section]]:
    grid = Grid()
    blocks = report.blocks
    tables = {id(block): block for block in blocks if isinstance(block, ResultTable)}
    limit = _row_limit([block for block in blocks if isinstance(block, ResultTable)])
    # Tables go first, as they settle most of the widths that summaries then fit into.
    panels = {
        key: [(panel, grid.place_table(panel)) for panel in _panels(table, limit)]
        for key, table in tables.items()
    }
    stacks = {id(b): grid.place_summary(b) for b in blocks if isinstance(b, Summary)}
    grid.fill_page()

    first_with_p = next(filter(has_p_values, blocks), None)
    first_thinned = next(filter(needs_thinning, blocks), None)
    title = paragraph(grid, report.title, looks.TITLE)
    facts = paragraph(grid, "  ·  ".join(report.facts) or " ", looks.FACTS, 6)
    sections = [Section(chain(title, facts))]
    for group in _grouped(blocks):
        match group:
            case Headline(text):
                sections.append(Section(paragraph(grid, text, looks.HEADLINE, 14)))
            case tuple():
                rows = [row for note in group for row in paragraph(grid, note.text, looks.NOTE)]
                sections.append(Section(rows))
            case Sentences(lines):
                rows = [row for line in lines for row in paragraph(grid, line, looks.BODY)]
                sections.append(Section(rows))
            case Summary():
                places = stacks[id(group)]
                key = legend(places[-1].value.start) if group is first_with_p else ()
                sections.append(Section(chain(summary_rows(grid, group, places), key)))
            case ResultTable():
                for panel, columns in panels[id(group)]:
                    keyed = group is first_with_p and any(c.has_p_values for c in panel.columns)
                    sections.append(
                        Section(_table(grid, panel, grid.stretched(panel, columns), keyed))
                    )
            case list():
                sections.append(_charts(grid, group, any(c is first_thinned for c in group)))
    return grid, sections


def _row_limit(tables: Sequence[ResultTable]) -> int:
    """The most rows for any per-row table. What the shorter ones leave goes to the longer."""
    whole = sum(row_count(table) for table in tables if not may_be_cut(table))
    room = SHEET_ROWS - _ROWS_KEPT_FREE - whole
    counts = sorted(row_count(table) for table in tables if may_be_cut(table))
    while counts and counts[0] * len(counts) <= room:
        room -= counts.pop(0)
    return max(1, room // len(counts)) if counts else SHEET_ROWS


def _panels(table: ResultTable, limit: int) -> list[ShownTable]:
    shown = ShownTable.of(table, limit, "A sheet has no room for the rest.")
    if table.keep_whole or shown.rows.size > _MOST_ROWS_SPLIT:
        return [shown]
    return shown.panels([1] * len(shown.columns), PAGE_COLUMNS)


def _grouped(blocks: Sequence[Block]) -> list[_Group]:
    """The blocks, with each run of notes in a tuple and each row of charts in a list."""
    groups: list[_Group] = []
    for block in blocks:
        last = groups[-1] if groups else None
        if isinstance(block, Note):
            if isinstance(last, tuple):
                groups[-1] = (*last, block)
            else:
                groups.append((block,))
        elif not isinstance(block, Chart):
            groups.append(block)
        elif isinstance(last, list) and _continues(last, block):
            last.append(block)
        else:
            groups.append([block])
    return groups


def _tile(chart: Chart) -> Tile | None:
    return chart.tile if isinstance(chart, Scatter) else None


def _continues(row: Sequence[Chart], chart: Chart) -> bool:
    if tile := _tile(chart):
        return tile.column > 0
    return len(row) == 1 and not (chart.wide or row[0].wide or _tile(row[0]))


def _table(grid: Grid, table: ShownTable, places: Sequence[range], keyed: bool) -> Iterator[Row]:
    yield from table_rows(grid, table, places)
    if keyed:
        yield from legend(places[-1].stop - 1)
    for note in table.footnotes:
        yield from paragraph(grid, note, looks.FOOTNOTE)


def _charts(grid: Grid, charts: Sequence[Chart], thinned: bool) -> Section:
    # A chart that touched the page's edge could spill on to another page.
    page = grid.width(grid.page) - 2
    across, gap, shape = 2, _CHART_GAP, _CHART_SHAPE
    if tile := _tile(charts[0]):
        across, gap, shape = tile.across, _TILE_GAP, _TILE_SHAPE
    elif charts[0].wide:
        across, shape = 1, _WIDE_CHART_SHAPE
    width = (page + gap) // across - gap
    count = int(width * shape / ROW_HEIGHT)
    frames = [
        Frame(chart, at * (width + gap), width, count * ROW_HEIGHT - 2)
        for at, chart in enumerate(charts)
    ]
    rows = [Row(ROW_HEIGHT)] * count
    if thinned:
        note = (
            f"To stay quick, the charts draw about {MOST_POINTS:,} points of a longer series: "
            "its extremes, and enough of the rest to keep its shape. Points marked as unusual are "
            f"all drawn, up to {MOST_UNUSUAL:,}. The statistics use every row."
        )
        rows += paragraph(grid, note, looks.FOOTNOTE)
    return Section(rows, frames)
