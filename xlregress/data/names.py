"""A unique name for each column, from a header of any number of rows."""

from collections import Counter
from collections.abc import Sequence

from xlregress.data.addresses import column_letter
from xlregress.data.header import Header
from xlregress.data.strips import Strip


def column_names(strips: Sequence[Strip], header: Header) -> list[tuple[str, tuple[str, ...]]]:
    """Each column's name, and the other names that it answers to."""
    parts = _heading_parts(strips, header)
    joined = [" ".join(texts) for texts in parts]
    main = ["" if header.main is None else strip.text(header.main) for strip in strips]
    uses = Counter(main)
    letters = [column_letter(strip.sheet_column) for strip in strips]
    plain = [
        text if text and uses[text] == 1 else whole
        for text, whole in zip(main, joined, strict=True)
    ]
    uses = Counter(plain)
    taken = {name for name in plain if uses[name] == 1}
    named = []
    for name, letter, whole, texts in zip(plain, letters, joined, parts, strict=True):
        if not name or uses[name] > 1:
            name = f"{name} ({letter})" if name else letter
            while name in taken:
                name = f"{name} ({letter})"
            taken.add(name)
        named.append((name, (whole, *texts) if texts else ()))
    return named


def _heading_parts(strips: Sequence[Strip], header: Header) -> list[list[str]]:
    """A merged heading is stored in its first cell, so it spreads right over lower headings."""
    parts: list[list[str]] = []
    left = [""] * len(header.rows)
    for strip in strips:
        texts = [strip.text(row) for row in header.rows]
        first = next((at for at, text in enumerate(texts) if text), 0)
        if any(left[first:]):
            texts[:first] = left[:first]
        parts.append([text for text in texts if text])
        left = texts
    return parts
