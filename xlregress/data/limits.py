"""How much data we take. Past these, input is refused before the work starts."""

from xlregress.errors import InputError

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELLS = 20_000_000
MAX_CATEGORIES = 200
MAX_BYTES = 2 * 1024**3


def check_size(rows: int, columns: int, what: str = "The data") -> None:
    for count, limit, unit in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"{what}: {count:,} {unit} is more than the limit of {limit:,}.")


def check_bytes(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} holds {size / 1024**3:.1f} GB. The limit is 2 GB.")
