"""How a sheet prints: one page wide, with breaks between its sections."""

from collections.abc import Sequence
from typing import Any

# In inches. Letter paper is both wider and shorter than A4, so what fits it fits both.
_SIDE_MARGIN, _END_MARGIN = 0.5, 0.6
_PRINTED_WIDTH, _PRINTED_HEIGHT = 8.5 - 2 * _SIDE_MARGIN, 11 - 2 * _END_MARGIN
_MOST_BREAKS = 1023
# Excel breaks the rest of a longer table by itself, and what follows starts a new page.
ROWS_FOLLOWED = 500


class Pages:
    """Follows the sheet's sections down the printed pages. Lengths are in screen pixels."""

    def __init__(self, width: int) -> None:
        # Columns print a little wider than on screen, so a page really holds a little more.
        self._height = width * _PRINTED_HEIGHT / _PRINTED_WIDTH
        self._used = 0.0
        self._breaks: list[int] = []

    def add(self, first_row: int, heights: Sequence[int], gap: int) -> None:
        """Take a section's rows, which come after a `gap`."""
        self._used += gap
        total = sum(heights)
        # A long table may be cut, so it needs only room to begin.
        self._make_room(first_row, total if total <= self._height * 0.6 else self._height / 4)
        for row, height in enumerate(heights, first_row):
            self._make_room(row, height)
            self._used += height
        if len(heights) >= ROWS_FOLLOWED:
            self._used = self._height

    def _make_room(self, row: int, height: float) -> None:
        if self._used + height > self._height:
            self._breaks.append(row)
            self._used = 0

    def set_up(self, sheet: Any) -> None:
        sheet.fit_to_pages(1, 0)
        sheet.set_margins(_SIDE_MARGIN, _SIDE_MARGIN, _END_MARGIN, _END_MARGIN)
        sheet.set_footer('&C&"Calibri,Regular"&9Page &P of &N', {"margin": 0.3})
        sheet.set_h_pagebreaks(self._breaks[:_MOST_BREAKS])
