"""Places a dialog's widgets: the data on the left, the options beside it, on pages if need be."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby

from xlregress.excel.dialog.controls import (
    ACCEPT,
    CHANGE_RANGE,
    DISMISS,
    HELP,
    RESET,
    Control,
    Pool,
    Window,
)
from xlregress.excel.dialog.widgets import CHARACTER, GUTTER, WIDTH, Widget, text_height

PAGE = "page:"

# In points. The largest window fits a 1366 x 768 screen with room to spare.
_MARGIN = 12
_GAP = 6
_COLUMN_HEIGHT = 304
_OPTION_COLUMNS = 2
_HEADING = 28
_BUTTON_WIDTH, _BUTTON_HEIGHT = 62, 22
_RANGE_BUTTON_WIDTH = 84
_LIST_ROW = 13
_TOGETHER = ("level", "alpha")  # never parted between columns

Column = list[Widget]


@dataclass(frozen=True)
class Page:
    """The `wide` widgets lie across the top, above the columns."""

    wide: Column
    columns: list[Column]

    @property
    def drop(self) -> float:
        return _height(self.wide) + _GAP

    @property
    def span(self) -> int:
        return _OPTION_COLUMNS if self.wide else len(self.columns)


@dataclass(frozen=True)
class Layout:
    """Every page has the same size, so the window keeps still when the page changes."""

    data: Column
    pages: Mapping[str, Page]
    has_range: bool

    def page_of(self, field: str | None) -> str | None:
        for title, page in self.pages.items():
            if any(widget.field.name == field for widget in chain(page.wide, *page.columns)):
                return title
        return None

    def window(self, title: str, hints: Sequence[str], page: str, problem: str) -> Window:
        tabs_are_cramped = _tab_units(list(self.pages)) * CHARACTER > WIDTH
        spans = (item.span for item in self.pages.values())
        count = bool(self.data) + (_OPTION_COLUMNS if tabs_are_cramped else max(spans))
        width = count * (WIDTH + GUTTER) - GUTTER
        controls: list[Control] = []
        top: float = _MARGIN - 2
        for hint in hints:
            controls.append(Control(Pool.HINT, _MARGIN, top, width, text_height(hint, width), hint))
            top += controls[-1].height
        top += _GAP

        height = max(
            _wanted_height(self.data),
            *(
                item.drop + _wanted_height(column)
                for item in self.pages.values()
                for column in item.columns or [[]]
            ),
        )
        left = _MARGIN
        if self.data:
            controls += _data_heading(left, top, self.has_range)
            controls += _stacked(self.data, left, top + _HEADING, height)
            left += WIDTH + GUTTER
        page = page if page in self.pages else next(iter(self.pages))
        controls += _heading(list(self.pages), page, left, top, _MARGIN + width - left)
        shown = self.pages[page]
        controls += _stacked(shown.wide, left, top + _HEADING, height)
        for column in shown.columns:
            controls += _stacked(column, left, top + _HEADING + shown.drop, height - shown.drop)
            left += WIDTH + GUTTER

        controls += _footer(problem, top + _HEADING + height + _MARGIN, width)
        bottom = max(control.top + control.height for control in controls)
        return Window(title, width + 2 * _MARGIN, bottom + _MARGIN - 2, controls)


def lay_out(
    data: Sequence[Widget], sections: Mapping[str, Sequence[Widget]], has_range: bool
) -> Layout:
    """What does not fit in the data column goes first among the options."""
    first, *overflow = _filled([own for own in data if not own.wide], _COLUMN_HEIGHT) or [[]]
    extra = [*(own for own in data if own.wide), *chain(*overflow)]
    pages: dict[str, Page] = {}
    for title, widgets in sections.items():
        wide = [widget for widget in (*extra, *widgets) if widget.wide]
        narrow = [widget for widget in (*extra, *widgets) if not widget.wide]
        # Several pages make the window wide, and then a long page may as well use the room.
        spread = bool(wide) or (len(sections) > 1 and _height(narrow) > _COLUMN_HEIGHT / 2)
        columns = _balanced(narrow, _COLUMN_HEIGHT - int(Page(wide, []).drop), 1 + spread)
        if len(columns) == 2 and _is_two_samples(narrow):
            columns = [narrow[: len(narrow) // 2], narrow[len(narrow) // 2 :]]
        extra = []
        for number, start in enumerate(range(0, len(columns) or 1, _OPTION_COLUMNS), 1):
            name = title if number == 1 else f"{title} {number}"
            pages[name] = Page(
                wide if number == 1 else [], columns[start : start + _OPTION_COLUMNS]
            )
    return Layout(first, pages, has_range)


def _is_two_samples(widgets: Sequence[Widget]) -> bool:
    """Fields such as mean1, n1, mean2, n2 read best with a column for each sample."""
    endings = "".join(widget.field.name[-1] for widget in widgets)
    return endings == "1" * (len(endings) // 2) + "2" * (len(endings) // 2)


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
    for _, group in groupby(widgets, lambda item: item.field.name in _TOGETHER or id(item)):
        block = list(group)
        if not columns or _height([*columns[-1], *block]) > limit:
            columns.append([])
        columns[-1] += block
    return columns


def _balanced(widgets: Sequence[Widget], height: int, wanted: int) -> list[Column]:
    """As few columns as will do, unless more are `wanted`, and as even as they can be."""
    most = max(len(_filled(widgets, height)), wanted)
    attempts = (_filled(widgets, limit) for limit in (*range(0, height, 8), height))
    return next(columns for columns in attempts if len(columns) <= most)


def _stacked(column: Column, left: float, top: float, height: float) -> Iterator[Control]:
    spare = (height - _height(column)) / max(1, sum(widget.stretch for widget in column))
    for widget in column:
        growth = spare if widget.stretch else 0
        yield from replace(widget, controls=list(widget.lengthened(growth))).placed(left, top)
        top += widget.height + growth + _GAP


def _data_heading(left: float, top: float, has_range: bool) -> Iterator[Control]:
    rule, heading = _heading(["Data"], "Data", left, top, WIDTH)
    room = WIDTH - _RANGE_BUTTON_WIDTH
    yield from (rule, replace(heading, width=room))
    caption = "Change range..." if has_range else "Select data..."
    button = Control(Pool.BUTTON, left + room, top - 1, _RANGE_BUTTON_WIDTH, 19, caption)
    yield replace(button, tip="Select the cells to analyze.", action=CHANGE_RANGE)


def _tab_units(titles: Sequence[str]) -> int:
    return sum(len(title) + 4 for title in titles)


def _heading(
    titles: Sequence[str], current: str, left: float, top: float, width: float
) -> Iterator[Control]:
    """One title is a heading. Several are tabs: buttons, with a bar under the current one."""
    yield Control(Pool.RULE, left, top + 20, width, 1)
    if len(titles) == 1:
        yield Control(Pool.HEADING, left, top + 6, width, 13, current)
        return
    share = min(width / _tab_units(titles), 6)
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
    size = min(_BUTTON_WIDTH, (width - 3 * _GAP) / 4)
    right = _MARGIN + width - size
    for pool, left, caption, tip, action in (
        (Pool.ACCEPT, right - size - _GAP, "OK", "Make the report (Enter).", ACCEPT),
        (Pool.DISMISS, right, "Cancel", "Close without a report (Esc).", DISMISS),
        (Pool.BUTTON, _MARGIN, "Reset", "Go back to the standard settings.", RESET),
        (Pool.BUTTON, _MARGIN + size + _GAP, "Help", "Open this analysis in the manual.", HELP),
    ):
        button = Control(pool, left, top, size, _BUTTON_HEIGHT, caption)
        yield replace(button, tip=tip, action=action)
