"""A report as plain text, for a terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from xlregress.report.blocks import (
    Chart,
    Figure,
    Headline,
    Note,
    ResultTable,
    Sentences,
    Summary,
)
from xlregress.report.display import LEGEND, Shade, Shown, ShownColumn, show_figure
from xlregress.report.report import Report
from xlregress.report.tables import ShownTable, has_p_values
from xlregress.report.wording import in_order, printable

WIDTH = 100
_SPLIT_WIDTH = 132  # a table reads better a little wide than in two parts
_MOST_ROWS = 60
_MOST_PANELS, _MOST_CELLS = 3, 5000  # past both, only the first panel is printed
_ELSEWHERE = "The sheet and the JSON have the rest."
_HEADING_WIDTH = 11  # a longer heading wraps, unless its column is wider anyway
_LABEL_WIDTH = 32
_NARROWEST_SENTENCES = 24
_GAP = "  "
_MARKS = {Shade.SIGNIFICANT: "*", Shade.HIGHLY_SIGNIFICANT: "**", Shade.FLAGGED: "!"}


def render_text(report: Report) -> str:
    title = printable(report.title)
    parts = [[title, "=" * min(WIDTH, _width(title)), *_wrapped(" | ".join(report.facts))]]
    first_with_p = next(filter(has_p_values, report.blocks), None)
    for block in report.blocks:
        match block:
            case Headline(text):
                parts.append(_wrapped(text))
            case Note(text):
                parts.append(_wrapped(f"Note: {text}"))
            case Sentences(lines):
                parts.append([piece for line in lines for piece in _wrapped(line)])
            case Summary():
                parts.append(_summary(block))
            case ResultTable():
                table = ShownTable.of(block, _MOST_ROWS, _ELSEWHERE)
                parts += map(_table, _panels(table))
        if block is first_with_p:
            parts[-1].append("   ".join(f"{_MARKS[shade]} {LEGEND[shade]}" for shade in LEGEND))
    if charts := [printable(block.title) for block in report.blocks if isinstance(block, Chart)]:
        line = f"Charts on the sheet ({len(charts)}): {'; '.join(charts)}"
        parts.append([textwrap.shorten(line, WIDTH, placeholder=" ...")])
    return "\n\n".join(
        "\n".join(in_order(line.rstrip()) for line in part) for part in parts if part
    )


def _width(text: str) -> int:
    """In terminal cells: two for a Chinese character, none for an accent on its own."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _wrapped(text: str, width: int = WIDTH) -> list[str]:
    text = printable(text)
    if len(text) <= width:
        return [text.rstrip(" ")] if text.strip() else []
    return textwrap.wrap(text, max(1, width), break_on_hyphens=False)


def _padded(text: str, width: int, left: bool) -> str:
    space = " " * (width - _width(text))
    return text + space if left else space + text


def _marked(cells: Sequence[Shown]) -> tuple[list[str], int]:
    """Each cell with its mark after it, and the width set aside for marks."""
    marks = [_MARKS.get(cell.shade, "") for cell in cells]
    room = max(map(len, marks), default=0)
    return [cell.text + mark.ljust(room) for cell, mark in zip(cells, marks, strict=True)], room


def _stack(figures: Sequence[Figure]) -> list[str]:
    labels = [printable(figure.label) for figure in figures]
    values, _ = _marked([show_figure(figure) for figure in figures])
    label_width = max(map(_width, labels))
    value_width = max((w for w in map(_width, values) if w <= _LABEL_WIDTH), default=0)
    return [
        _padded(label, label_width, True) + _GAP + _padded(value, value_width, False)
        for label, value in zip(labels, values, strict=True)
    ]


def _summary(summary: Summary) -> list[str]:
    stacks = [_stack(stack) for stack in summary.stacks if stack]
    widths = [max(map(_width, stack)) + 3 * len(_GAP) for stack in stacks]
    if sum(widths) > WIDTH:
        return [*_wrapped(summary.title), *(line for stack in stacks for line in stack)]
    lines = [
        "".join(_padded(text, width, True) for text, width in zip(row, widths, strict=True))
        for row in zip_longest(*stacks, fillvalue="")
    ]
    return [*_wrapped(summary.title), *lines]


class _TextColumn:
    """A column's heading and cells, each as a list of lines. Text wraps at `limit`."""

    def __init__(self, table: ShownTable, column: ShownColumn, limit: int = _LABEL_WIDTH) -> None:
        self.left = column.is_text or column is table.columns[0]
        shown = column.cells(table.rows)
        self.has_flags = any(cell.shade is Shade.FLAGGED for cell in shown)
        texts, room = _marked(shown)
        self.cells = [_wrapped(text, limit) if column.is_text else [text] for text in texts]
        body = max((_width(line) for cell in self.cells for line in cell), default=0)
        longest_word = min(_LABEL_WIDTH, max(map(len, column.heading.split()), default=0))
        heading = _wrapped(column.heading, max(body - room, _HEADING_WIDTH, longest_word))
        self.heading = [line + " " * room for line in heading]
        self.width = max([body, *map(_width, self.heading)])


def _fitted(table: ShownTable, last_limit: int) -> list[_TextColumn]:
    """The columns, each wide enough for its share of a spanner."""
    columns = [_TextColumn(table, column) for column in table.columns[:-1]]
    columns.append(_TextColumn(table, table.columns[-1], last_limit))
    for spanner, run in table.spanners():
        columns[run.start].width += max(0, _width(spanner) - _span(columns[run.start : run.stop]))
    return columns


def _panels(table: ShownTable) -> list[ShownTable]:
    widths = [column.width + len(_GAP) for column in _fitted(table, _NARROWEST_SENTENCES)]
    panels = table.panels(widths, _SPLIT_WIDTH + len(_GAP))
    if len(panels) <= _MOST_PANELS or table.rows.size * len(widths) <= _MOST_CELLS:
        return panels
    note = f"Showing the first {len(panels[0].columns)} of {len(widths):,} columns. {_ELSEWHERE}"
    return [replace(panels[0], footnotes=(note, *table.footnotes))]


def _lines(cells: Sequence[Sequence[str]], columns: Sequence[_TextColumn]) -> Iterator[str]:
    for texts in zip_longest(*cells, fillvalue=""):
        yield _GAP.join(_padded(t, c.width, c.left) for t, c in zip(texts, columns, strict=True))


def _span(columns: Sequence[_TextColumn]) -> int:
    return sum(column.width + len(_GAP) for column in columns) - len(_GAP)


def _table(table: ShownTable) -> list[str]:
    columns = _fitted(table, _NARROWEST_SENTENCES)
    if table.columns[-1].is_text:
        room = (_SPLIT_WIDTH if table.per_row else WIDTH) - _span(columns) + columns[-1].width
        columns = _fitted(table, max(_NARROWEST_SENTENCES, room))
    lines = _wrapped(table.title)
    if any(column.spanner for column in table.columns):
        spanners = (
            text.center(_span(columns[run.start : run.stop]) - _width(text) + len(text))
            for text, run in table.spanners()
        )
        lines.append(_GAP.join(spanners))
    # Headings sit on the rule, so they are laid out from the bottom up.
    lines += reversed(list(_lines([column.heading[::-1] for column in columns], columns)))
    rule = "-" * _span(columns)
    lines.append(rule)
    for at in range(table.rows.size):
        if table.has_total and at == table.rows.size - 1:
            lines.append(rule)
        lines += _lines([column.cells[at] for column in columns], columns)
    if any(column.has_flags for column in columns):
        lines.append(f"{_MARKS[Shade.FLAGGED]} unusual")
    return lines + [line for note in table.footnotes for line in _wrapped(note)]
