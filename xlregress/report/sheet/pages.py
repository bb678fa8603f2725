"""How a sheet prints: one page wide, with breaks between its sections."""

from typing import Any

# In inches. Letter paper is both wider and shorter than A4, so what fits it fits both.
_SIDE_MARGIN, _END_MARGIN = 0.5, 0.6
_PRINTED_WIDTH, _PRINTED_HEIGHT = 8.5 - 2 * _SIDE_MARGIN, 11 - 2 * _END_MARGIN
_SAFETY = 0.96  # printers measure rows and columns a little differently from screens
_MOST_BREAKS = 1023


class Pages:
    """Follows the sheet's sections down the printed pages. Lengths are in screen pixels."""

    def __init__(self, width: int) -> None:
        self.height = width * _PRINTED_HEIGHT / _PRINTED_WIDTH * _SAFETY
        self._used = 0.0
        self._breaks: list[int] = []

    def add(self, row: int, height: int, gap: int) -> None:
        """Take a section that starts at `row`, after a `gap`."""
        self._used += gap
        # A section longer than a page will be cut anyway, so it needs only room to begin.
        needed = height if height <= self.height else self.height / 4
        if self._used + needed > self.height:
            self._breaks.append(row)
            self._used = 0
        self._used += height

    def set_up(self, sheet: Any) -> None:
        sheet.fit_to_pages(1, 0)
        sheet.set_margins(_SIDE_MARGIN, _SIDE_MARGIN, _END_MARGIN, _END_MARGIN)
        sheet.set_footer('&C&"Calibri,Regular"&9Page &P of &N', {"margin": 0.3})
        sheet.set_h_pagebreaks(self._breaks[:_MOST_BREAKS])
