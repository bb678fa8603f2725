"""What a sheet's stored form shows before calamine loads it.

calamine fills out the whole rectangle around a sheet's cells, so the limits are checked and
stray cells taken out first. It does not tell of hidden rows or uncalculated formulas either.
"""

from collections import Counter
from dataclasses import dataclass, field

from xlregress.data.addresses import column_letter
from xlregress.data.limits import FAR_COLUMNS, FAR_ROWS, MOST_STRAYS, check_size

_ANYWHERE = 2**62


@dataclass
class Survey:
    """Rows and columns count from 1. Cells past `bottom` or `right` are strays, to be taken out.

    `rows` and `columns` count the filled cells in each, and need be exact only at the far end.
    """

    sheet: str
    bottom: int = _ANYWHERE
    right: int = _ANYWHERE
    has_strays: bool = False
    rows: Counter[int] = field(default_factory=Counter)
    columns: Counter[int] = field(default_factory=Counter)
    strays: list[tuple[int, int]] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    uncalculated: list[tuple[int, int]] = field(default_factory=list)

    @property
    def title(self) -> str:
        return f"Sheet {self.sheet}"

    @property
    def notes(self) -> tuple[str, ...]:
        cells = ", ".join(f"{column_letter(column)}{row}" for row, column in self.strays)
        return (f"Left out as far from the table: {cells}.",) if cells else ()

    def add(self, top: int, left: int, bottom: int, right: int) -> None:
        """Counts a filled rectangle, at its far corner."""
        count = (bottom - top + 1) * (right - left + 1)
        if count > 1:
            check_size(bottom - top + 1, right - left + 1, self.title)
            self.rows.setdefault(top, 0)
            self.columns.setdefault(left, 0)
        self.rows[bottom] += count
        self.columns[right] += count

    def short_of_strays(self) -> "Survey":
        """An empty survey that knows where this one found the strays to begin."""
        bottom, right = _reach(self.rows, FAR_ROWS), _reach(self.columns, FAR_COLUMNS)
        return Survey(self.sheet, bottom, right, has_strays=min(bottom, right) < _ANYWHERE)

    def is_stray(self, row: int, column: int) -> bool:
        """Notes the cell if it is."""
        if is_far := row > self.bottom or column > self.right:
            self.strays.append((row, column))
        return is_far

    def checked_size(self) -> int:
        """How many cells calamine will make, which must be within the limits."""
        height, width = (max(at) - min(at) + 1 if at else 0 for at in (self.rows, self.columns))
        check_size(height, width, f"{self.title}, from its first filled cell to its last,")
        return height * width


def _reach(counts: Counter[int], gap: int) -> int:
    """A line inside the first wide gap that has only a few of the cells beyond it."""
    lines = sorted(counts)
    most, reach, beyond = min(MOST_STRAYS, (counts.total() - 1) // 2), _ANYWHERE, 0
    while len(lines) > 1 and (beyond := beyond + counts[lines[-1]]) <= most:
        if lines.pop() - lines[-1] > gap:
            reach = lines[-1] + gap
    return reach
