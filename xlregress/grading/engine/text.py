"""A formula's text: as a file holds it, as it was typed, and moved to another cell."""

import re
from collections.abc import Collection
from typing import NamedTuple

import formualizer

from xlregress.data.addresses import column_letter, column_number
from xlregress.data.limits import MAX_COLUMNS, MAX_ROWS
from xlregress.errors import InputError
from xlregress.report.addin_link import ADDIN_FILE, LINK_PREFIX

_MARKS = re.compile(r"_xl(?:fn|ws|udf|pm)\.", re.IGNORECASE)
_CORNER = re.compile(r"(?:(\$?)([A-Za-z]{1,3}))?(?:(\$?)(\d+))?")


class Token(NamedTuple):
    """`kind` is "call" for a function's name with its bracket, else as formualizer has it."""

    text: str
    kind: str


def tokens(formula: str) -> list[Token]:
    try:
        found = formualizer.tokenize(formula).tokens()
    except formualizer.TokenizerError:
        raise InputError("has a formula that xlregress cannot read") from None
    return [Token(token.value, _kind(str(token.token_type), str(token.subtype))) for token in found]


def _kind(kind: str, subtype: str) -> str:
    if (kind, subtype) == ("Func", "Open"):
        return "call"
    return subtype if kind == "Operand" else kind


def as_typed(formula: str, other_links: Collection[str]) -> str:
    """Without the prefixes that Excel adds on saving. `other_links`, such as "[2]", stay.

    Any other number means the add-in, since LibreOffice keeps the number but drops the link.
    """
    typed = []
    for text, kind in tokens(formula):
        if kind == "call":
            place, _, name = text.rpartition("!")
            is_link = re.fullmatch(r"\[\d+\]", place) and place not in other_links
            is_ours = is_link or place.rstrip("']").lower().endswith(ADDIN_FILE)
            text = name.upper() if is_ours or not place else text
        typed.append(_MARKS.sub("", text) if kind in ("call", "Range") else text)
    return "=" + "".join(typed)


def as_saved(formula: str, functions: Collection[str]) -> tuple[str, set[str]]:
    """With the add-in's link before each of its `functions`, and which of them it calls."""
    saved: list[str] = []
    called = set()
    for text, kind in tokens(formula):
        if kind == "call" and (name := text[:-1].upper()) in functions:
            called.add(name)
            text = f"{LINK_PREFIX}{name}("
        elif (text, kind) == ("#", "OpPostfix"):
            text = f"_xlfn.ANCHORARRAY({saved.pop()})"
        saved.append(text)
    return "=" + "".join(saved), called


def moved(formula: str, down: int, across: int) -> str:
    """As if copied that far."""
    return "=" + "".join(
        _moved_reference(text, down, across) if kind == "Range" else text
        for text, kind in tokens(formula)
    )


def _moved_reference(text: str, down: int, across: int) -> str:
    sheet, mark, address = text.rpartition("!")
    parts = address.split(":")
    corners = []
    for part in parts:
        found = _CORNER.fullmatch(part)
        if not found or (len(parts) == 1 and not (found[2] and found[4])):
            return text
        fixed_column, letters, fixed_row, row = found.groups("")
        if letters and not fixed_column:
            letters = column_letter((column_number(letters.upper()) + across - 1) % MAX_COLUMNS + 1)
        if row and not fixed_row:
            row = str((int(row) + down - 1) % MAX_ROWS + 1)
        corners.append(fixed_column + letters + fixed_row + row)
    return sheet + mark + ":".join(corners)
