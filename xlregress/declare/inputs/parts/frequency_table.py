"""Values beside how often each occurs, as textbooks print them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from xlregress.data.column import Column
from xlregress.data.table import Table
from xlregress.declare.fields import OneColumn
from xlregress.declare.inputs.parts.columns import chosen
from xlregress.declare.inputs.parts.mistaken import counts_values, frequency_column, tally_column
from xlregress.errors import InputError

Frequency = Annotated[
    str | None,
    OneColumn("Frequencies", "A column that says how many observations each row stands for."),
]


def frequencies_of(
    table: Table,
    columns: Sequence[str] | None,
    frequency: str | None,
    y: str | None,
    group: str | None,
) -> tuple[Table, Sequence[str] | None, Column | None]:
    """The table without its frequencies, the columns of values, and the frequencies, if any."""
    counts = chosen(table, frequency, "frequency") if frequency else None
    if not counts and not (y or group) and (likely := frequency_column(table)):
        values = table.columns[0]
        if counts_values(likely, values) and list(map(table.find, columns or ())) in ([], [values]):
            counts, columns = likely, [values.name]
        elif not columns:
            raise InputError(
                f"This looks like a frequency table, in which {likely.name} counts each "
                f"{values.name}. If so, choose {likely.name} as Frequencies, with one number, such "
                "as a class's midpoint, for each row. If not, choose the columns by name.",
                field="frequency",
            )
    elif not counts and columns:
        used = map(table.find, [*columns, *filter(None, [group])])
        counts = tally_column(table, [own for own in used if own])
    if not counts:
        return table, columns, None
    others = tuple(column for column in table.columns if column is not counts)
    if not others or counts in map(table.find, columns or ()):
        raise InputError(
            f"{counts.name} cannot be both the values and their frequencies.", field="frequency"
        )
    return replace(table, columns=others), columns, counts
