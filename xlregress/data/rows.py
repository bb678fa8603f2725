"""Which of a table's rows an analysis uses, and why it leaves the others out."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np

from xlregress.data.strips import Indices, Mask
from xlregress.data.table import Table


@dataclass(frozen=True, eq=False)
class Rows:
    """`used` indexes the table's rows. `overruled` are the table's notes that no longer hold.

    `line` is what they are on the sheet: columns, if the table was read along rows.
    """

    used: Indices
    summary: str
    notes: tuple[str, ...]
    overruled: tuple[str, ...] = ()
    line: str = "row"


def complete_rows(
    table: Table,
    missing: Mapping[str, Mask],
    *,
    set_aside: Mapping[str, Mask] = MappingProxyType({}),
) -> Rows:
    """`missing` has a mask for each column's name, `set_aside` one for each other reason.

    A row is listed once, under the first reason that applies; `set_aside` comes first.
    """
    reasons = {
        **{reason[:1].upper() + reason[1:]: mask for reason, mask in set_aside.items()},
        **{f"Left out because {name} is missing": mask for name, mask in missing.items()},
    }
    kept = np.ones(table.row_count, np.bool_)
    notes = []
    for reason, mask in reasons.items():
        if (dropped := kept & mask).any():
            notes.append(f"{reason}: {table.places(dropped)}.")
            kept &= ~dropped
    used = np.flatnonzero(kept)
    summary = f"{len(used):,} {table.line}{'' if len(used) == 1 else 's'} used"
    if left_out := table.row_count - len(used):
        summary += f", {left_out:,} left out"
    return Rows(used, summary, tuple(notes), line=table.line)
