"""How an id selects a version in the single workbook: once in Python, and once in formulas.

The id is read as a number in base 37, modulo the count of versions. So leading zeros, letter case,
punctuation and the word "team" make no difference, and neighbouring ids get different versions.
"""

import string
from collections.abc import Iterable

from xlregress.data.tokens import quoted
from xlregress.errors import InputError
from xlregress.report.wording import listed

ID_LENGTH = 64
MAX_CELLS = 400_000
_PRIMES = (211, 101, 53, 23, 11)
_BASE = 37
# Spelled out, because what UPPER and CODE return depends on the computer's language.
_SYMBOLS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_TEAM = ("team", "Team", "TEAM")


def slot_count(cells: int) -> int:
    """How many versions the workbook holds, if each has this many cells."""
    for count in _PRIMES:
        if count * cells <= MAX_CELLS:
            return count
    raise InputError(
        f"A version has {cells:,} cells, and the limit for a single workbook is "
        f"{MAX_CELLS // _PRIMES[-1]:,}. Hand out a sample, or a file per student."
    )


def slot_owner(slot: int) -> str:
    return f"version {slot} of the single workbook"


def slot_of(typed: str, count: int) -> int:
    slot = 0
    for symbol in _symbols(typed):
        slot = (slot * _BASE + int(symbol, 36)) % count
    return slot


def check_owners(owners: Iterable[str]) -> None:
    if len(alike := [owner for owner in owners if not _symbols(owner)]) > 1:
        raise InputError(
            "The single workbook picks a version by the digits and the letters A to Z in an id or "
            f"a team's name. {listed(map(quoted, alike))} have none, so all would get the same "
            "data. Add a number to each in the roster, or hand out a file per student."
        )


def _symbols(typed: str) -> list[str]:
    for word in _TEAM:
        typed = typed.replace(word, "")
    return [symbol for symbol in typed.replace(" ", "")[:ID_LENGTH] if symbol in _SYMBOLS]


def slot_formulas(id_cell: str, count: int) -> list[str]:
    """For column A from row 1. The last gives the slot, or "" until an id is typed."""
    text = f'{id_cell}&""'
    for word in (*_TEAM, " "):
        text = f'SUBSTITUTE({text},"{word}","")'
    formulas = [f"={text}", "=0"]
    for at in range(1, ID_LENGTH + 1):
        so_far, place = f"A{len(formulas)}", f'FIND(MID(A1,{at},1),"{_SYMBOLS}")'
        step = f"MOD({so_far}*{_BASE}+{place}-IF({place}>36,27,1),{count})"
        formulas.append(f"=IF(LEN(A1)<{at},{so_far},IFERROR({step},{so_far}))")
    return [*formulas, f'=IF(A1="","",A{len(formulas)})']
