"""A table's columns, picked by name."""

import re
from collections.abc import Sequence

import numpy as np

from xlregress.data.cells import Area, Cell
from xlregress.data.layout import read_table
from xlregress.data.term_syntax import read_term
from xlregress.data.terms import Where
from xlregress.data.tokens import cell_text, folded
from xlregress.errors import InputError

_MOST_NAMES = 500
_SEPARATOR = re.compile(r"([,;\n]| and )(?![^()]*\))")


def columns_named(area: Area, lists: Sequence[str]) -> list[list[Cell]]:
    """Rows that line up with the area's. Each of `lists` has one name or term, or several."""
    headers = [cell_text(cell) for cell in area.rows[0]]
    plain = [folded(header) for header in headers]
    names = [name for text in lists for name in _names(text, set(plain))]
    if not names:
        raise InputError("names is empty. Give the headers of the columns to pick.")
    columns: list[list[Cell]] = []
    unspaced = [header.replace(" ", "") for header in plain]
    for name in names:
        if (
            folded(name) not in plain
            and unspaced.count(close := folded(name).replace(" ", "")) == 1
        ):
            name = headers[unspaced.index(close)]
        if headers.count(name) == 1 or plain.count(folded(name)) == 1:
            at = headers.index(name) if name in headers else plain.index(folded(name))
            # In a formula's result a blank would show as 0.
            columns.append(["" if row[at] is None else row[at] for row in area.rows])
        else:
            columns += _term_columns(area, name)
    picked = [column[0] for column in columns]
    if repeated := [name for at, name in enumerate(picked) if name in picked[:at]]:
        raise InputError(f'"{cell_text(repeated[0])}" is named twice.')
    return [list(row) for row in zip(*columns, strict=True)]


def _names(text: str, headers: set[str]) -> list[str]:
    """A comma or "and" inside a header, or inside a term's brackets, parts nothing."""
    pieces = _SEPARATOR.split(text)
    if len(pieces) > 2 * _MOST_NAMES:
        raise InputError(f"names lists more than {_MOST_NAMES} columns.")
    names = []
    while pieces:
        runs = ("".join(pieces[:end]) for end in range(min(len(pieces), 9), 0, -2))
        name = next((run for run in runs if run.strip() and folded(run) in headers), pieces[0])
        taken = len(_SEPARATOR.split(name))
        pieces = pieces[taken + 1 :]
        is_header = folded(name) in headers
        names.append(name.strip() if is_header else name.strip().removeprefix("and "))
    return [name for name in names if name]


def _term_columns(area: Area, name: str) -> list[list[Cell]]:
    table = read_table((area,), header=True)
    term = read_term(table, name)
    rows = np.flatnonzero(~term.missing())
    places = (table.row_numbers[rows] - area.top).tolist()
    columns = []
    for part in term.expanded(rows):
        values = dict(zip(places, part.values(Where(rows)).tolist(), strict=True))
        columns.append([part.name, *(values.get(at, "") for at in range(1, area.height))])
    return columns
