"""The steps that a function's data and its new cases share: one header rule, then numbers."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from xlregress.data.column import Column
from xlregress.data.strips import Floats, Strip, is_filled, is_text, is_value
from xlregress.data.tokens import Sort, quoted
from xlregress.data.unlabelled import summary_rows
from xlregress.errors import InputError


@lru_cache(maxsize=16)  # making a dozen names would be felt in a small regression
def default_names(argument: str, count: int) -> tuple[str, ...]:
    return (argument,) if count == 1 else tuple(f"{argument}{at + 1}" for at in range(count))


def pass_errors_on(arguments: Mapping[str, Sequence[Strip]]) -> None:
    for argument, strips in arguments.items():
        for name, strip in zip(default_names(argument, len(strips)), strips, strict=True):
            Column(name, strip, np.arange(len(strip))).refuse_errors(not_available_too=True)


def header_position(arguments: Mapping[str, Sequence[Strip]]) -> int | None:
    """The first row that is not blank, if it is text in every argument."""
    named = [(argument, strip) for argument, strips in arguments.items() for strip in strips]
    sorts = np.array([strip.sorts for _, strip in named])
    at = int(is_filled(sorts).any(axis=0).argmax())
    first, words = sorts[:, at], sorts[:, at] == Sort.WORD.value
    # Above a text column or beside a number, a word is a fault that reading the numbers names.
    is_text_column = is_text(sorts[:, at + 1 :]).any(axis=1) & ~is_value(sorts).any(axis=1)
    if not (words & ~is_text_column).any() and not (len(first) > 1 and is_text(first).all()):
        return None
    for (argument, strip), holds_value in zip(named, is_value(first), strict=True):
        if holds_value or all(other.sorts[at] == Sort.BLANK.value for other in arguments[argument]):
            headed, heading = named[int(words.argmax())]
            raise InputError(
                f"{quoted(heading.cell(at))} in {heading.cell_name(at, headed)} is text, but "
                f"{strip.cell_name(at, argument)} is not. Start every range with a header or "
                "none, and check for a typo."
            )
    return at


@np.errstate(over="ignore", invalid="ignore")  # sums that overflow simply match no total
def refuse_totals(argument: str, strip: Strip, values: Floats) -> None:
    """`values` has a row for each cell of `strip`, which names the place."""
    filled = np.flatnonzero(~np.isnan(values).all(axis=1))
    if found := summary_rows(values[filled].T):
        raise InputError(
            f"The {'column' if strip.across else 'row'} at "
            f"{strip.cell_name(int(filled[found[0]]), argument)} is the sum or the mean of the "
            "others. Leave totals out of the range."
        )


def read_series(
    argument: str, strips: Sequence[Strip], header: int | None
) -> tuple[tuple[str, ...], Floats]:
    """The names, and a row of numbers for each position, with NaN down to the header."""
    names = list(default_names(argument, len(strips)))
    start = 0 if header is None else header + 1
    values = np.full((len(strips[0]), len(strips)), np.nan)
    for at, strip in enumerate(strips):
        if header is not None:
            names[at] = strip.text(header) or names[at]
        values[start:, at] = Column(names[at], strip, np.arange(start, len(strip))).numbers()
    return tuple(names), values
