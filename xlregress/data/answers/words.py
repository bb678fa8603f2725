"""Choices and sets of labels, as students type them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from xlregress.data.cells import Cell
from xlregress.data.tokens import cell_text, folded

REJECT, FAIL_TO_REJECT = "Reject H0", "Fail to reject H0"
NO_LABELS = "none"

# In the scripts of India, South-East Asia and Japan these are part of a word, though not to \w.
VOWEL_SIGNS = "".join(
    sign for sign in map(chr, range(0x900, 0x3100)) if unicodedata.category(sign) in ("Mn", "Mc")
)

_SIGNS = str.maketrans({"≠": "<>", "≤": "<=", "≥": ">=", "−": "-", "–": "-", "'": "", "’": ""})
_SPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"[\u0300-\u036f]", ""),  # accents
        (r"!=", "<>"),
        (r"(?<=[^\W\d])-(?=\w)|(?<=\d)-(?=[^\W\d])", " "),
        (r"(?<!\w)0(?=\.\d)", ""),
        (r"(?<=[^\W\d])\.(?=[^\W\d]\b)", ""),  # D.C.
        (r"\b(?:the )?(?:h[ _]?[0o]|null(?: hypothesis)?)\b", "h0"),
        (
            r"\b(?:we )?(?:fail(?:s|ed)? ?to|do ?not|dont|can ?not|cant|not) ?reject\b",
            "nonrejection",
        ),
        (r"\b(?:we )?(reject|nonrejection)(?: h0\b)?", r"\1"),
        (r"^true$", "yes"),
        (r"^false$", "no"),
    ]
]
_WORD = re.compile(rf"\d*\.\d+|\d+|(?:[^\W\d_]|[{VOWEL_SIGNS}])+|[-+<>=*/^%]")
_NOTHING = re.compile(
    r"(?:there (?:are|is|were) )?(?:none(?: of them)?|nobody|nothing|no(?: [a-z ]+)?|n / a|na|-)"
)


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[str, ...]:
    text = unicodedata.normalize("NFD", folded(text).translate(_SIGNS))
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    return tuple(word for word in _WORD.findall(text) if word != "and") or tuple(text.split())


def _run_together(cell: Cell) -> str:
    return re.sub(r"(?<!\d) | (?![\d.])", "", " ".join(_words(cell_text(cell))))


def same_choice(given: Cell, key: Cell) -> bool:
    """Case, spacing and punctuation aside, and however H0 is written."""
    return _run_together(given) == _run_together(key)


def mentions(given: Cell, key: Cell) -> bool:
    """Whether the key's words stand among others that do not deny them."""
    said, wanted = _words(cell_text(given)), _words(cell_text(key))
    return set(wanted) <= set(said) and not {"no", "not", "non"} & (set(said) - set(wanted))


def labels_text(labels: Sequence[str]) -> str:
    return ("; " if any("," in label for label in labels) else ", ").join(labels) or NO_LABELS


def names_nothing(cell: Cell) -> bool:
    return _NOTHING.fullmatch(" ".join(_words(cell_text(cell)))) is not None


def same_labels(given: Cell, key: Cell) -> bool:
    """In any order. The key's labels are parted by semicolons, or else by commas."""
    text = cell_text(key)
    if text.lower() in ("", NO_LABELS):
        return names_nothing(given) or cell_text(given) == "0"
    parts = [part.strip() for part in text.split(";" if ";" in text else ",") if part.strip()]
    if all(part.isdecimal() for part in parts):
        return _same_row_numbers(given, parts)
    rest = f" {'  '.join(_words(cell_text(given)))} "
    labels = {f" {'  '.join(_words(part))} " for part in parts}
    # West Virginia must be found before Virginia.
    for label in sorted(labels, key=len, reverse=True):
        if label not in rest:
            return False
        rest = rest.replace(label, "/")
    return not rest.strip("/ ")


def _same_row_numbers(given: Cell, numbers: Sequence[str]) -> bool:
    if isinstance(given, float | int) and len(numbers) == 2:
        # Excel takes a typed 10,20 for a decimal where commas are decimal, and 10,200 for 10200.
        return any(
            given == float(f"{first}.{second}")
            or (len(second) == 3 and given == float(first + second))
            for first, second in (numbers, numbers[::-1])
        )
    said = _words(cell_text(given))
    found = {float(word) for word in said if word[-1].isdecimal()}
    return found == set(map(float, numbers)) and not {"not", "or", "-"} & set(said)
