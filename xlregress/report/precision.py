"""Chooses how many digits a column's numbers are shown to."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xlregress.report.formats import Format, Kind
from xlregress.report.styles import HUGE, TINY, Style, exponent, p_style

_FEWEST_DIGITS = 3  # significant digits that a scaled result always gets
_AMPLE_DIGITS = 5  # with this many, a result gives up decimals to line up with its column
MOST_DIGITS = 10  # decimals are dropped to stay within this
_MOST_TYPED_DIGITS = 12
_COMPUTED_DECIMALS = 4  # for data that turn out not to be short, typed numbers
_NOISE = 1e-12
_FIRST_DAY, _LAST_DAY = 61, 2_958_465  # Excel's calendar is wrong before March 1900
_SCIENTIFIC = Style("scientific", 3)

_Chooser: TypeAlias = Callable[[float], Style]


def _room(size: float) -> int:
    """How many decimals a number of this size has room for."""
    return max(0, MOST_DIGITS - 1 - exponent(size))


def _own_style(value: float, decimals: int) -> Style:
    if value and not TINY <= abs(value) < HUGE:
        return _SCIENTIFIC
    needed = _FEWEST_DIGITS - 1 - exponent(value) if value else 0
    return Style("grouped", min(max(decimals, needed), _room(value)))


def _scaled_by_cell(sizes: NDArray[np.float64], decimals: int) -> _Chooser:
    """Decimal points line up as far as they can while each result keeps enough digits."""
    ordinary = sizes[(sizes >= TINY) & (sizes < HUGE)]
    common = decimals
    if ordinary.size:
        common = min(_own_style(ordinary.min(), decimals).decimals, _room(ordinary.max()))
    shared = Style("grouped", common)

    def choose(value: float) -> Style:
        own = _own_style(value, decimals)
        enough = own.decimals <= common or common + exponent(value) + 1 >= _AMPLE_DIGITS
        return shared if not value or (enough and own != _SCIENTIFIC) else own

    return choose


def _scaled_as_one(sizes: NDArray[np.float64], decimals: int) -> Style:
    """The style that suits a typical value and still holds the largest."""
    largest = sizes.max(initial=0.0)
    if not largest:
        return Style("grouped", decimals)
    telling = sizes[sizes >= largest * _NOISE]
    middle = (telling.size - 1) // 2
    typical = float(np.partition(telling, middle)[middle])
    style = _own_style(typical, decimals)
    if style == _SCIENTIFIC or largest >= HUGE:
        return _SCIENTIFIC
    needed = _own_style(typical, 0).decimals
    if (spread := np.ptp(sizes)) > largest * _NOISE:  # large values that differ little
        needed = max(needed, _FEWEST_DIGITS - 1 - exponent(spread))
    return Style("grouped", max(needed, min(style.decimals, _room(largest))))


def _as_typed(sizes: NDArray[np.float64], kind: Kind) -> Style | None:
    """The fewest decimals that show every value whole. None for computed values."""
    largest = sizes.max(initial=0.0)
    if largest >= HUGE:
        return None
    for decimals in range(max(1, min(MOST_DIGITS, _MOST_TYPED_DIGITS - exponent(largest)))):
        if (np.abs(sizes.round(decimals) - sizes) <= sizes * 1e-14).all():
            may_be_years = kind is not Kind.COUNT and not decimals and largest < 10_000
            return Style("plain" if may_be_years or kind is Kind.TEXT else "grouped", decimals)
    return None


def date_style(day_numbers: ArrayLike) -> Style | None:
    """None if Excel cannot show them all as dates."""
    days = np.asarray(day_numbers)
    if ((days >= _FIRST_DAY) & (days < _LAST_DAY)).all():
        return Style("time" if (days % 1).any() else "date")
    return None


def style_chooser(numbers: NDArray[np.float64], format: Format, per_row: bool) -> _Chooser:
    """The style for each of a column's numbers. With `per_row`, as few styles as will do."""
    sizes, decimals = np.abs(numbers), format.decimals
    style: Style | None = None
    match format.kind:
        case Kind.P_VALUE:
            return p_style
        case Kind.FIXED:
            fixed, limit = Style("grouped", decimals), 10.0**MOST_DIGITS
            return lambda value: fixed if -limit < value < limit else _SCIENTIFIC
        case Kind.PERCENT:
            style = Style("percent", decimals) if (sizes < 10**MOST_DIGITS).all() else None
        case Kind.DATE:
            style, decimals = date_style(numbers), _COMPUTED_DECIMALS
        case Kind.SCALED:
            pass
        case _:
            style, decimals = _as_typed(sizes, format.kind), _COMPUTED_DECIMALS
    if style is None and not per_row:
        return _scaled_by_cell(sizes, decimals)
    only = style or _scaled_as_one(sizes, decimals)
    return lambda _: only
