"""How much room text takes, in pixels. Estimates err wide, since too little cuts text off."""

import math
import re
import unicodedata
from functools import lru_cache

from xlsxwriter.utility import xl_pixel_width

from xlregress.report.sheet.looks import FONT_SIZE, Look

ROW_HEIGHT = 21
_LINE_HEIGHT = 20
_CELL_MARGIN = 7
_INDENT = 10
_SQUARE = 16  # a Chinese character, or an emoji
_OTHER_LETTER = 9
# Calibri is a little wider on paper and on dense screens than in XlsxWriter's table.
_ALLOWANCE = 1.04
_BOLD = 1.04
_ASCII_WIDTHS = bytes(xl_pixel_width(chr(code)) for code in range(128)).ljust(256)


@lru_cache(maxsize=4096)
def _character_width(character: str) -> float:
    if character.isascii():
        return _ASCII_WIDTHS[ord(character)]
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return _SQUARE
    return _OTHER_LETTER + 2 * character.isupper()


def _text_width(text: str) -> float:
    if text.isascii():
        return sum(text.encode().translate(_ASCII_WIDTHS))
    return sum(map(_character_width, text))


def _scale(look: Look) -> float:
    return _ALLOWANCE * look.size / FONT_SIZE * (_BOLD if look.bold else 1)


def _margins(look: Look) -> int:
    return _CELL_MARGIN + look.indent * _INDENT


def cell_width(text: str, look: Look) -> int:
    """The narrowest cell that holds the text on one line."""
    return math.ceil(_text_width(text) * _scale(look)) + _margins(look)


def wrapped(text: str, look: Look, width: int) -> list[str]:
    """The lines that the text makes in a cell. Joined, they give the text back."""
    if cell_width(text, look) <= width:
        return [text]
    room = (width - _margins(look)) / _scale(look)
    lines, used = [""], 0.0
    for word in re.findall(r"[^ ]+ *| +", text):
        if lines[-1] and used + _text_width(word.rstrip()) > room:
            lines.append("")
            used = 0
        if used + (size := _text_width(word)) <= room:
            lines[-1] += word
            used += size
            continue
        for character in word:
            size = _character_width(character)
            if lines[-1] and used + size > room and character != " ":
                lines.append("")
                used = 0
            lines[-1] += character
            used += size
    return lines


def line_height(look: Look) -> int:
    return math.ceil(look.size * _LINE_HEIGHT / FONT_SIZE)
