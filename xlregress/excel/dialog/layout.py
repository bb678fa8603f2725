"""Places a dialog's widgets: the data on the left, the options beside it, on pages if need be."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from xlregress.excel.dialog.controls import (
    ACCEPT,
    CHANGE_RANGE,
    DISMISS,
    RESET,
    Control,
    Pool,
    Window,
)
from xlregress.excel.dialog.widgets import WIDTH, Widget, text_height

PAGE = "page:"

# In points. The largest window fits a 1366 x 768 screen with room to spare.
_MARGIN = 12
_GUTTER = 18
_GAP = 6
_COLUMN_HEIGHT = 304
_OPTION_COLUMNS = 2
_HEADING = 28
_BUTTON_WIDTH, _BUTTON_HEIGHT = 62, 22
_RANGE_BUTTON_WIDTH = 84
_LIST_ROW = 13

Column = list[Widget]


@dataclass(frozen=True)
class Layout:
    """Every page has the same size, so the window keeps still when the page changes."""

    data: Column
    pages: Mapping[str, list[Column]]

    def page_of(self, field: str | None) -> str | None:
        for title, columns in self.pages.items():
            if any(widget.field.name == field for column in columns for widget in column):
                return title
        return None

    def window(self, title: str, hints: Sequence[str], page: str, problem: str) -> Window:
        count = bool(self.data) + max(map(len, self.pages.values()))
        width = count * (WIDTH + _GUTTER) - _GUTTER
        controls: list[Control] = []
        top: float = _MARGIN - 2
        for hint in hints:
            controls.append(Control(Pool.HINT, _MARGIN, top, width, text_height(hint, width), hint))
            top += controls[-1].height
        top += _GAP

        columns = [self.data, *(column for page in self.pages.values() for column in page)]
        height = max(map(_wanted_height, columns))
        left = _MARGIN
        if self.data:
            controls += _data_heading(left, top)
            controls += _stacked(self.data, left, top + _HEADING, height)
            left += WIDTH + _GUTTER
        page = page if page in self.pages else next(iter(self.pages))
        controls += _heading(list(self.pages), page, left, top, _MARGIN + width - left)
        for column in self.pages[page]:
            controls += _stacked(column, left, top + _HEADING, height)
            left += WIDTH + _GUTTER

        controls += _footer(problem, top + _HEADING + height + _MARGIN, width)
        bottom = max(control.top + control.height for control in controls)
        return Window(title, width + 2 * _MARGIN, bottom + _MARGIN - 2, controls)


def lay_out(data: Sequence[Widget], sections: Mapping[str, Sequence[Widget]]) -> Layout:
    """What does not fit in the data column goes first among the options."""
    first, *overflow = _filled(data, _COLUMN_HEIGHT) or [[]]
    extra = [widget for column in overflow for widget in column]
    pages: dict[str, list[Column]] = {}
    for title, widgets in sections.items():
        columns = _balanced([*extra, *widgets])
        extra = []
        for number, start in enumerate(range(0, len(columns), _OPTION_COLUMNS), 1):
            name = title if number == 1 else f"{title} {number}"
            pages[name] = columns[start : start + _OPTION_COLUMNS]
    return Layout(first, pages)


def _height(column: Sequence[Widget]) -> float:
    return sum(widget.height + _GAP for widget in column) - _GAP


def _wanted_height(column: Column) -> float:
    """With room for every item of its lists, as far as the screen allows."""
    lists = [
        (widget.list_rows, box)
        for widget in column
        for box in widget.controls
        if box.pool is Pool.LIST
    ]
    more = sum(max(0, (rows + 1) * _LIST_ROW - box.height) for rows, box in lists)
    return min(_height(column) + more, _COLUMN_HEIGHT)


def _filled(widgets: Sequence[Widget], limit: float) -> list[Column]:
    columns: list[Column] = []
    for widget in widgets:
        if not columns or _height([*columns[-1], widget]) > limit:
            columns.append([])
        columns[-1].append(widget)
    return columns


def _balanced(widgets: Sequence[Widget]) -> list[Column]:
    """As few columns as will do, as even as they can be."""
    fewest = len(_filled(widgets, _COLUMN_HEIGHT))
    attempts = (_filled(widgets, limit) for limit in (*range(0, _COLUMN_HEIGHT, 8), _COLUMN_HEIGHT))
    return next(columns for columns in attempts if len(columns) == fewest)


def _stacked(column: Column, left: float, top: float, height: float) -> Iterator[Control]:
    spare = (height - _height(column)) / max(1, sum(widget.stretch for widget in column))
    for widget in column:
        growth = spare if widget.stretch else 0
        for control in widget.lengthened(growth):
            yield replace(control, left=left + control.left, top=top + control.top)
        top += widget.height + growth + _GAP


def _data_heading(left: float, top: float) -> Iterator[Control]:
    rule, heading = _heading(["Data"], "Data", left, top, WIDTH)
    room = WIDTH - _RANGE_BUTTON_WIDTH
    yield from (rule, replace(heading, width=room))
    button = Control(Pool.BUTTON, left + room, top - 1, _RANGE_BUTTON_WIDTH, 19, "Change range...")
    yield replace(button, tip="Select other cells to analyze.", action=CHANGE_RANGE)


def _heading(
    titles: Sequence[str], current: str, left: float, top: float, width: float
) -> Iterator[Control]:
    """One title is a heading. Several are tabs: buttons, with a bar under the current one."""
    yield Control(Pool.RULE, left, top + 20, width, 1)
    if len(titles) == 1:
        yield Control(Pool.HEADING, left, top + 6, width, 13, current)
        return
    share = min(width / sum(len(title) + 4 for title in titles), 6)
    for title in titles:
        size = share * (len(title) + 4) - 2
        tab = Control(Pool.BUTTON, left, top - 1, size, 19, title)
        yield replace(tab, tip=f"Show the page {title}.", action=PAGE + title)
        if title == current:
            yield Control(Pool.MARKER, left, top + 18.5, size, 2.25)
        left += size + 2


def _footer(problem: str, top: float, width: float) -> Iterator[Control]:
    yield Control(Pool.RULE, _MARGIN, top, width, 1)
    top += _GAP + 3
    if problem:
        height = text_height(problem, width)
        yield Control(Pool.PROBLEM, _MARGIN, top - 3, width, height, problem)
        top += height
    right = _MARGIN + width - _BUTTON_WIDTH
    for pool, left, caption, tip, action in (
        (Pool.ACCEPT, right - _BUTTON_WIDTH - _GAP, "OK", "Make the report (Enter).", ACCEPT),
        (Pool.DISMISS, right, "Cancel", "Close without a report (Esc).", DISMISS),
        (Pool.BUTTON, _MARGIN, "Reset", "Go back to the standard settings.", RESET),
    ):
        button = Control(pool, left, top, _BUTTON_WIDTH, _BUTTON_HEIGHT, caption)
        yield replace(button, tip=tip, action=action)
