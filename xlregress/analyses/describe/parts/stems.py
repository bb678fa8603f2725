"""The stem-and-leaf display."""

from decimal import Decimal
from itertools import count
from math import sqrt

import numpy as np

from xlregress.report.blocks import ResultColumn, ResultTable
from xlregress.report.formats import COUNT, TEXT
from xlregress.report.styles import exponent
from xlregress.report.wording import listed, number
from xlregress.stats.arrays import ROUNDING, Floats, Indexes, is_constant
from xlregress.stats.description import Description

_FEWEST_LINES, _MOST_LINES = 6, 20
_MOST_LEAVES = 30
_FINEST_POWER = -300


def stem_and_leaf_table(name: str, data: Description) -> ResultTable:
    """Extreme outliers are listed beneath, or they would squeeze the rest onto one stem."""
    apart = data.is_extreme & (data.iqr > 0)
    values = np.sort(data.values[~apart])
    power, width = _scale(values)
    digits = _digits(values, power)
    lines = _lines(values, digits, width)
    every = range(lines[0], lines[-1] + 1)
    stems = [f"{'-' * (line < 0)}{(~line if line < 0 else line) * width // 10}" for line in every]
    leaves = [digits[lines == line] % 10 for line in every]
    unit = Decimal(1).scaleb(power)
    example = number(float(np.copysign(float(int(digits[-1]) * unit), values[-1])), 15)
    footnotes = [
        f"The leaf unit is {number(float(unit))}, so {stems[-1]} | {digits[-1] % 10} is "
        f"{example}. Further digits are dropped, not rounded."
    ]
    if apart.any():
        extremes = listed((number(value, 10) for value in np.sort(data.values[apart])), 12)
        footnotes.append(f"Extreme outliers, not shown: {extremes}.")
    return ResultTable(
        f"Stem and leaf of {name}",
        [
            ResultColumn("frequency", [len(own) for own in leaves], COUNT),
            ResultColumn("stem", [stem if stem == "-0" else int(stem) for stem in stems], COUNT),
            ResultColumn("leaves", [_text(own) for own in leaves], TEXT),
        ],
        footnotes,
    )


def _digits(values: Floats, power: int) -> Indexes:
    """Sizes in whole leaf units, raised by a hair so that 0.29 is 29 hundredths and not 28."""
    return np.floor(np.abs(values) / 10.0**power * (1 + ROUNDING)).astype(np.intp)


def _lines(values: Floats, digits: Indexes, width: int) -> Indexes:
    """Negative values count down from line -1, which is the stem -0."""
    return np.where(values < 0, ~(digits // width), digits // width)


def _scale(ordered: Floats) -> tuple[int, int]:
    """The leaf unit's power of ten and the leaf digits to a line: the finest with few lines."""
    ends = ordered[[0, -1]]
    size = float(np.abs(ends).max())
    if is_constant(ends):
        return max(exponent(size) - 1, _FINEST_POWER), 10
    most = np.clip(2 * sqrt(len(ordered)), _FEWEST_LINES, _MOST_LINES)
    finest = max(exponent(float(ends[1] - ends[0])) - 2, exponent(size) - 13, _FINEST_POWER)
    return next(
        (power, width)
        for power in count(finest)
        for width in (2, 5, 10)
        if np.ptp(_lines(ends, _digits(ends, power), width)) < most
        # If every leaf is 0, splitting the stems would only add empty lines.
        and (width == 10 or (_digits(ordered, power) % 10).any())
    )


def _text(leaves: Indexes) -> str:
    more = len(leaves) - _MOST_LEAVES
    return " ".join(["|", *map(str, leaves[:_MOST_LEAVES])]) + f" and {more:,} more" * (more > 0)
