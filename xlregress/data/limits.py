"""How much data we take. Past these, input is refused before the work starts."""

from xlregress.errors import InputError

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELLS = 20_000_000
MAX_CATEGORIES = 200
MAX_BYTES = 2 * 1024**3
# So few cells, so far beyond the rest, are left out and do not count toward the limits.
MOST_STRAYS, FAR_ROWS, FAR_COLUMNS = 10, 10_000, 200


def _check(count: int, limit: int, unit: str, what: str) -> None:
    if count > limit:
        raise InputError(f"{what} has more than the limit of {limit:,} {unit}.")


def check_cells(count: int, what: str) -> None:
    _check(count, MAX_CELLS, "cells", what)


def check_size(rows: int, columns: int, what: str = "The table") -> None:
    _check(rows, MAX_ROWS, "rows", what)
    _check(columns, MAX_COLUMNS, "columns", what)
    check_cells(rows * columns, what)


def check_bytes(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} holds {size / 1024**3:.1f} GB. The limit is 2 GB.")
