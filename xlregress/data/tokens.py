"""What one cell holds, judged without its neighbours."""

import datetime
import math
import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from xlregress.data.cells import Cell, cell_error
from xlregress.data.dates import date_text, day_number, read_date
from xlregress.data.numerals import plain_marks, read_numeral
from xlregress.errors import ExcelError


class Sort(IntEnum):
    NUMBER = 0
    DATE = 1
    BLANK = 2
    MARKER = 3  # "NA" or ".": missing among numbers, but a label among words
    NOT_AVAILABLE = 4  # #N/A
    ERROR = 5
    NEAR_NUMBER = 6  # "1O2", "44. 33", "189.98M"
    WORD = 7


class Token(NamedTuple):
    """Text can have two readings: `us` takes a decimal point and the month first, `european` a
    decimal comma and the day first. A reading that does not fit the text is None.
    """

    sort: Sort
    us: float | None = None
    european: float | None = None


DASHES = frozenset({"-", "--", "–", "—", "−", "‒", "‐", "－"})
_MARKERS = DASHES | {"na", "n/a", "n.a.", "n.a", "nan", "<na>", "null", ".", "..", "...", "…", "?"}
_TRUTHS = {"true": 1.0, "false": 0.0}
_LONGEST_VALUE = 64
# Spares most labels the slower tests, by their first three characters. A letter starts a word,
# unless it may start a marker, a truth, a typo such as "l2", a currency, a month or a weekday.
_PLAIN_WORD = re.compile(
    r"(?i)(?!n[/.]|na\b|nan|nul|tru|fal|[oil][^a-z]|..?\$|..?[^\w -~]|(?:rs|kr|z)[^a-z]"
    r"|usd|eur|gbp|chf|cad|aud|jpy|cny|inr|jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec"
    r"|mon|tue|wed|thu|fri|sat|sun)[^\W\d_\x80-\xbf\uff00-\uffef]"
)
_RULED_LINE = re.compile(r"[-_=]{3,}")
_UNIT = re.compile(r"[($€£'’]+000(,000)?s?\)?")  # "($000)" means thousands, not zero
_FOOTNOTE_MARK = re.compile(r" ?(?:[*†‡]{1,3}|\[\w{1,2}\]|[ᵃᵇᶜᵈᵉᵖʳ])$")
_NEAR_NUMBER = re.compile(
    r"(?!\d+(?:st|nd|rd|th|0s)$)[-+(<>~$€£'` ]*[.,OoIl]?\d[\d.,OoIl ]*"
    r"(?:[^\W\d]{1,3}|\([a-z]\)|[-%*)?`']+)?"
)
# Zero-width spaces, soft hyphens and the marks that set the direction of writing.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u061c\u202a-\u202e\u2060\u2066-\u2069\ufeff\xad]")
_BLANK, _WORD = Token(Sort.BLANK), Token(Sort.WORD)


def trimmed(text: str) -> str:
    """With single spaces only, and none of the invisible marks that pasted text brings."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", trimmed(text)).casefold()


def read_cell(cell: Cell) -> Token:
    if cell is None:
        return _BLANK
    if isinstance(cell, str):
        return _read_text(cell)
    if isinstance(cell, datetime.date | datetime.time):
        days = day_number(cell)
        return Token(Sort.DATE, days, days)
    if error := cell_error(cell):
        return _error_token(error)
    if cell != cell:
        return _BLANK
    number = float(cell) if abs(cell) <= sys.float_info.max else math.inf
    return Token(Sort.NUMBER, number, number) if math.isfinite(number) else Token(Sort.ERROR)


def maybe_not_words(texts: Sequence[str]) -> list[int]:
    """The places of the texts that a quick look does not show to be words."""
    starts = set(filterfalse(_PLAIN_WORD.match, {text[:3] for text in texts}))
    return [at for at, text in enumerate(texts) if text[:3] in starts] if starts else []


def _error_token(error: ExcelError) -> Token:
    return Token(Sort.NOT_AVAILABLE if error is ExcelError.NA else Sort.ERROR)


@lru_cache(maxsize=4096)
def _read_text(text: str) -> Token:
    text = trimmed(text)
    lower = text.lower()
    if not text:
        return _BLANK
    if lower in _MARKERS or _RULED_LINE.fullmatch(text):
        return Token(Sort.MARKER)
    if lower in _TRUTHS:
        return Token(Sort.NUMBER, _TRUTHS[lower], _TRUTHS[lower])
    if error := cell_error(text):
        return _error_token(error)
    if len(text) > _LONGEST_VALUE or _PLAIN_WORD.match(text) or _UNIT.fullmatch(text):
        return _WORD
    if (readings := read_numeral(_FOOTNOTE_MARK.sub("", text))) != (None, None):
        return Token(Sort.NUMBER, *readings)
    if re.search(r"\d\d", text) and (readings := read_date(text)) != (None, None):
        return Token(Sort.DATE, *readings)
    return Token(Sort.NEAR_NUMBER) if _NEAR_NUMBER.fullmatch(plain_marks(text)) else _WORD


def prevailing_decimal(texts: Iterable[str]) -> str:
    """The separator that most of the clear numbers among `texts` have, or "" if there is none."""
    tokens = [read_cell(text) for text in texts if "," in text or "." in text]
    numbers = [token for token in tokens if token.sort is Sort.NUMBER]
    lead = sum((token.european is None) - (token.us is None) for token in numbers)
    return "." if lead > 0 else "," if lead < 0 else ""


def cell_text(cell: Cell) -> str:
    """A cell as a label: 10.0 is "10", a date is in ISO form and a blank is empty."""
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, str):
        return trimmed(cell)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.date | datetime.time):
        return date_text(day_number(cell))
    if isinstance(cell, int):
        return str(cell_error(cell) or cell)
    return f"{cell:.0f}" if 1e15 <= abs(cell) < 1e17 else f"{cell + 0.0:.15g}"


def quoted(cell: Cell) -> str:
    """A cell's text for a message."""
    text = cell_text(cell)
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'
