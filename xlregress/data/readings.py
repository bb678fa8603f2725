"""Settles text such as "1,234" or "01/02/2024" by the rest of its column, or refuses it."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from xlregress.data.strips import Floats
from xlregress.data.tokens import Sort, Token, quoted, read_cell
from xlregress.errors import InputError

_FEWEST_STEPS = 4


def settle(
    values: Floats, texts: Mapping[int, str], decimal: str, cell_name: Callable[[int], str]
) -> None:
    """Puts the right reading of each of `texts` at its place in `values`."""
    tokens = {at: read_cell(text) for at, text in texts.items()}
    for sort in (Sort.NUMBER, Sort.DATE):
        alike = {at: token for at, token in tokens.items() if token.sort is sort}
        us = [at for at, token in alike.items() if token.european is None]
        european = [at for at, token in alike.items() if token.us is None]
        if us and european:
            odd, usual = (cells[0] for cells in sorted((european, us), key=len))
            what = "decimal separators" if sort is Sort.NUMBER else "orders of day and month"
            raise InputError(
                f"{quoted(texts[odd])} in {cell_name(odd)} and {quoted(texts[usual])} in "
                f"{cell_name(usual)} have different {what}. Write them the same way."
            )
        doubtful = {
            at: token
            for at, token in alike.items()
            if None not in token and token.us != token.european
        }
        if not doubtful:
            continue
        shown = {mark for mark, cells in ((".", us), (",", european)) if cells}
        first = next(iter(doubtful))
        if sort is Sort.NUMBER:
            shown |= {decimal} - {""}
            shown = shown or _by_size(values, doubtful)
        else:
            shown = shown or _by_spacing(alike.values())
        if len(shown) != 1:
            raise InputError(
                f"{quoted(texts[first])} in {cell_name(first)} {_doubt(doubtful[first])}"
            )
        for at, token in doubtful.items():
            values[at] = token.us if "." in shown else token.european


def _by_size(values: Floats, doubtful: Mapping[int, Token]) -> set[str]:
    """With nothing else to go by, the point is taken as the separator if the sizes bear that out.

    So "1,234" among hundreds is read, and so is "1.234" among ones.
    """
    others = np.abs(np.delete(values, list(doubtful)))
    others = others[others > 0]
    us = european = False
    if others.size:
        sizes = np.median(np.abs(np.array([token[1:] for token in doubtful.values()])), axis=0)
        us, european = (others.min() / 10 <= sizes) & (sizes / 10 <= others.max())
    return {"."} if us and not european else set()


def _by_spacing(dates: Iterable[Token]) -> set[str]:
    """1/1/2021 to 12/1/2022 are months, since the other way round they come in yearly bursts."""
    readings = np.array([token[1:] for token in dates]).T
    steps = {mark: np.diff(np.unique(days)) for mark, days in zip(".,", readings, strict=True)}
    if any(len(own) < _FEWEST_STEPS for own in steps.values()):
        return set()
    even = {mark for mark, own in steps.items() if own.max() < 1.2 * own.min()}
    return even if any(own.max() > 20 * own.min() for own in steps.values()) else set()


def _doubt(token: Token) -> str:
    if token.sort is Sort.DATE:
        return "could have the day or the month first. Write dates like 2024-12-31."
    return (
        f"could mean {token.us:.15g} or {token.european:.15g}. Store the column as numbers, "
        "or write one of its values with two or four decimals."
    )
