"""Numbers and lists as they read inside a sentence."""

import math
import re
from collections.abc import Iterable

from xlregress.report.styles import HUGE, TINY, UNDEFINED, Style, exponent, p_style

# Control characters, line breaks, text-direction overrides, and what XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+"
)
# Hebrew, Arabic and their neighbours. The numbers and signs after such a word join its direction.
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LEFT_TO_RIGHT_MARK = "\u200e"


def number(value: float, digits: int = 4) -> str:
    """Rounded to `digits` significant digits, but keeping every whole-number digit.

    Zeros at the end stay only if the value was rounded: 2.5 is "2.5", and 2.50004 is "2.500".
    The sign is a true minus, since a line can break after a hyphen and leave it behind.
    """
    if not math.isfinite(value):
        return UNDEFINED
    if value < 0:
        return "−" + number(-value, digits)
    if value and not TINY <= value < HUGE:
        return Style("scientific", digits - 1).text(value)
    text = Style("grouped", max(0, digits - 1 - exponent(value))).text(value)
    if "." in text and math.isclose(float(text.replace(",", "")), value, rel_tol=1e-12):
        return text.rstrip("0").removesuffix(".")
    return text


def p_text(p: float) -> str:
    """Such as "p = .0658" or "p = 6.93E-06"."""
    if not math.isfinite(p):
        return f"p is {UNDEFINED}"
    text = p_style(p).text(p)
    return f"p < {text[1:]}" if text.startswith("<") else f"p = {text}"


def percentage(share: float) -> str:
    """Such as "68.4%"."""
    return Style("percent", 1).text(share)


def level_text(level: float) -> str:
    """Such as "95%" or "97.5%"."""
    return f"{level * 100:.12g}%"


def listed(items: Iterable[object], most: int = 6) -> str:
    """Such as "A, B and C". A list of more than `most` ends in "and 12 more"."""
    names = [str(item) for item in items]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def in_order(line: str) -> str:
    """With unseen marks that stop a right-to-left name from reversing the numbers after it.

    They go before each sign of an equation, and each gap between columns.
    """
    if line.isascii() or not _RIGHT_TO_LEFT.search(line):
        return line
    return re.sub("(?<=[^ ])(?= [ =+−×])", _LEFT_TO_RIGHT_MARK, line)


def shortened(text: str, most: int) -> str:
    """Printable, and ending in "…" if it had more than `most` characters."""
    text = printable(text)
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def printable(text: str) -> str:
    """Users' text on one line, with a space for anything that would upset a terminal or a file."""
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text)
