"""The sheet's font, colours and kinds of cell."""

from typing import NamedTuple

from xlregress.report.display import FILLS, Shade
from xlregress.report.styles import Style

FONT = "Calibri"
FONT_SIZE = 11
INK = "#1F2937"
NAVY = "#1F3864"
BLUE = "#2F6DB5"
RED = "#C8402B"
GREY = "#667085"
RULE = "#8896AB"
LIGHT_RULE = "#C5CDD9"
FAINT = "#E4E8EE"
_TINT = "#EEF2F8"
_FLAGGED_INK = "#8F2413"


class Look(NamedTuple):
    """A cell's format. `top` and `bottom` are the colours of its rules, if it has any."""

    size: int = FONT_SIZE
    bold: bool = False
    italic: bool = False
    colour: str = INK
    fill: str = ""
    align: str = "left"
    valign: str = "vcenter"
    indent: int = 0
    wrap: bool = True
    top: str = ""
    bottom: str = ""
    number_format: str = "General"

    def showing(self, style: Style | None, shade: Shade) -> "Look":
        """This look with a value's number format and shade."""
        look = self._replace(number_format=style.code, wrap=False) if style else self
        if shade:
            colour = _FLAGGED_INK if shade is Shade.FLAGGED else self.colour
            return look._replace(fill=FILLS[shade], colour=colour)
        return look

    def properties(self) -> dict[str, object]:
        """As XlsxWriter takes them."""
        properties: dict[str, object] = {
            "font_name": FONT,
            "font_scheme": "none",  # or the copy would take the font of the user's theme
            "font_size": self.size,
            "font_color": self.colour,
            "bold": self.bold,
            "italic": self.italic,
            "align": self.align,
            "valign": self.valign,
            "indent": self.indent,
            "text_wrap": self.wrap,
            "reading_order": 1,  # or a sentence that opens with a Hebrew name would run backwards
            "num_format": self.number_format,
        }
        if self.fill:
            properties["bg_color"] = self.fill
        for side, colour in (("top", self.top), ("bottom", self.bottom)):
            if colour:
                properties |= {side: 1, f"{side}_color": colour}
        return properties


BODY = Look()
TITLE = Look(size=18, bold=True, colour=NAVY)
FACTS = Look(size=9, colour=GREY, bottom=NAVY)
HEADLINE = Look(size=13, bold=True, colour=NAVY, fill=_TINT, indent=1)
NOTE = Look(italic=True)
CAPTION = Look(size=12, bold=True, colour=NAVY)
HEADING = Look(size=10, bold=True, fill=_TINT, valign="bottom")
FOOTNOTE = Look(size=9, colour=GREY)
