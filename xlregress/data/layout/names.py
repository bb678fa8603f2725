"""A unique name for each column, from a header of any number of rows."""

from collections import Counter
from collections.abc import Sequence

from xlregress.data.addresses import column_letter
from xlregress.data.layout.header import Header, is_unit
from xlregress.data.strips import Strip, is_value


def column_names(strips: Sequence[Strip], header: Header) -> list[tuple[str, tuple[str, ...]]]:
    """Each column's name, and the other names that it answers to."""
    parts = _heading_parts(strips, header)
    joined = [" ".join(texts) for texts in parts]
    main = ["" if header.main is None else strip.text(header.main) for strip in strips]
    # A merged heading counts once for each column that it spans.
    uses = Counter(text for texts in parts for text in set(texts))
    letters = [column_letter(strip.sheet_column) for strip in strips]
    plain = [
        text if text and uses[text] == 1 and not is_unit(text) else whole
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
    left, left_has_values = [""] * len(header.rows), False
    for strip in strips:
        texts = [strip.text(row) for row in header.rows]
        first = next((at for at, text in enumerate(texts) if text), 0)
        has_values = len(header.rows) > 2 and is_value(strip.sorts[header.start :]).any()
        # Under a deep header, words beside figures are footnote marks or a column apart.
        if has_values or not left_has_values:
            if any(left[first:]):
                texts[:first] = left[:first]
            left, left_has_values = texts, bool(has_values)
        parts.append([text for text in texts if text])
    return parts
