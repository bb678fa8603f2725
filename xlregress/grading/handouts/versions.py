"""Each owner's version of the data, which depends on the key, the owner and a draw alone."""

import datetime
import hashlib
import hmac
import json
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from xlregress.data.cells import Cell
from xlregress.data.dates import day_number
from xlregress.data.strips import Floats
from xlregress.data.tokens import cell_text, quoted
from xlregress.errors import InputError
from xlregress.grading.handouts.perturbing import Measurement, measurements
from xlregress.grading.handouts.single import slot_count, slot_of, slot_owner
from xlregress.grading.key.solver import Solver
from xlregress.grading.marking.fairness import borderline
from xlregress.grading.model import Grid, Key, Returned, Variation

MAX_DRAWS = 200
_RECOGNIZED = 0.9


def version(key: Key, owner: str, draw: int) -> Grid:
    if not varies(key):
        return key.data
    if key.settings.variation is Variation.SAMPLE:
        order = _uniform(key, owner, draw, "rows", len(key.data) - 1).argsort(kind="stable")
        return [key.data[0], *(key.data[at + 1] for at in sorted(order[: sample_rows(key)]))]
    rows = [list(row) for row in key.data]
    (common,) = _uniform(key, owner, draw, "common", 1)
    for measured in perturbed_columns(key):
        uniform = _uniform(key, owner, draw, measured.column, measured.draws_needed)
        for row, value in zip(measured.rows, measured.perturbed(uniform, common), strict=True):
            rows[row][measured.column] = value
    return rows


def varies(key: Key) -> bool:
    return sample_rows(key) < len(key.data) - 1 or bool(perturbed_columns(key))


def sample_rows(key: Key) -> int:
    rows = len(key.data) - 1
    if key.settings.variation is not Variation.SAMPLE:
        return rows
    return min(rows, key.settings.sample_rows or rows)


@lru_cache(maxsize=2)
def perturbed_columns(key: Key) -> Sequence[Measurement]:
    if key.settings.variation is not Variation.PERTURB:
        return ()
    return measurements(key.data, key.settings.unchanged, key.date_columns)


def first_good_draw(key: Key, solver: Solver, owner: str) -> int:
    """The first draw on which every question has a clear answer. Unvarying data have only one."""
    if not varies(key):
        return 0
    objections: Counter[str] = Counter()
    for draw in range(MAX_DRAWS):
        if (objection := borderline(key, solver, version(key, owner, draw))) is None:
            return draw
        objections[objection] += 1
    raise InputError(
        f"None of {MAX_DRAWS} versions of the data gives every question a clear answer. "
        f"{objections.most_common(1)[0][0].rstrip('.')}. Change that question, or the Data setting."
    )


def key_digest(key: Key) -> str:
    """Changes with anything that decides the versions, and reveals none of it."""
    return _signed(key, "digest")


def seal(key: Key, owner: str | None, draws: Sequence[int]) -> str:
    """What only the key's holder can put in a stamp. The single workbook has no owner."""
    return _signed(key, "seal", owner, list(draws))


def data_for(key: Key, solver: Solver, owner: str, returned: Returned) -> Grid:
    """The data that `owner` was given. Another owner's file does not bring that one's data."""
    if returned.key_digest is not None:
        _check_stamp(key, returned)
    if not varies(key):
        return key.data
    if returned.single:
        slot = _typed_slot(key, owner, returned.owner)
        owner = slot_owner(slot)
        if returned.draws:
            return version(key, owner, returned.draws[slot])
    elif returned.draw is not None and returned.owner == owner:
        return version(key, owner, returned.draw)
    if returned.data:
        return _recognized(key, owner, returned.data)
    return version(key, owner, first_good_draw(key, solver, owner))


def _check_stamp(key: Key, returned: Returned) -> None:
    if returned.key_digest != key_digest(key):
        raise InputError(
            "This handout was made from other data than the key has now. Either it belongs to "
            "another assignment, or the key's Data sheet, its Secret or its way of varying the "
            "data has changed. Grade it with the key's data as they were handed out."
        )
    owner, draws = (
        (None, returned.draws) if returned.single else (returned.owner, [returned.draw or 0])
    )
    if returned.seal != seal(key, owner, draws):
        raise InputError("The hidden row that says whose data this handout holds was altered.")


def _typed_slot(key: Key, owner: str, typed: str | None) -> int:
    count = slot_count(sample_rows(key) * len(key.data[0]))
    slot = slot_of(owner, count)
    if typed and slot_of(typed, count) != slot:
        raise InputError(
            f"The id typed in the workbook, {quoted(typed)}, selects other data than "
            f"{quoted(owner)} does."
        )
    return slot


def _recognized(key: Key, owner: str, returned: Grid) -> Grid:
    """The owner's version that the returned cells hold, however they were sorted or added to."""
    cells = _counted(returned)
    best, best_share = key.data, 0.0
    for draw in range(MAX_DRAWS):
        candidate = version(key, owner, draw)
        wanted = _counted(candidate)
        if (share := (wanted & cells).total() / wanted.total()) > best_share:
            best, best_share = candidate, share
        if share == 1:
            break
    if best_share < _RECOGNIZED:
        raise InputError(
            "This file has lost the hidden row that says whose data it holds, and its Data sheet "
            "is no version that this key makes for this student."
        )
    return best


def _counted(data: Grid) -> Counter[str]:
    return Counter(_plain(cell) for row in data for cell in row if cell is not None)


def _plain(cell: Cell) -> str:
    """The same text whichever program saved the cell."""
    return cell_text(day_number(cell) if isinstance(cell, datetime.date | datetime.time) else cell)


@lru_cache(maxsize=2)
def _seed(key: Key) -> bytes:
    decisive = [
        [[_plain(cell) for cell in row] for row in key.data],
        sample_rows(key),
        [measured.column for measured in perturbed_columns(key)],
        key.settings.secret if varies(key) else "",
    ]
    return hashlib.sha256(json.dumps(decisive).encode()).digest()


def _signed(key: Key, *message: object) -> str:
    return hmac.digest(_seed(key), json.dumps(message).encode(), "sha256")[:12].hex()


def _uniform(key: Key, owner: str, draw: int, purpose: object, count: int) -> Floats:
    """From a hash, because NumPy does not promise to keep its generators' streams."""
    stream = hashlib.shake_256(_seed(key) + json.dumps([owner, draw, purpose]).encode())
    bits = np.frombuffer(stream.digest(8 * count), "<u8") >> 11
    return np.asarray(bits / 2**53, dtype=np.float64)
