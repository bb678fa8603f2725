"""How a report's numbers are shown. The values themselves always keep full precision."""

from dataclasses import dataclass
from enum import Enum, auto


class Kind(Enum):
    TEXT = auto()
    COUNT = auto()
    FIXED = auto()
    SCALED = auto()
    AS_TYPED = auto()
    P_VALUE = auto()
    PERCENT = auto()
    DATE = auto()


@dataclass(frozen=True)
class Format:
    kind: Kind
    decimals: int = 0


def fixed(decimals: int) -> Format:
    """For statistics without units, such as t or R²: always this many decimals."""
    return Format(Kind.FIXED, decimals)


def scaled(decimals: int = 4) -> Format:
    """For results in the data's units: this many decimals at ordinary scale, adapting otherwise."""
    return Format(Kind.SCALED, decimals)


def percent(decimals: int = 1) -> Format:
    """For a fraction shown as a percentage."""
    return Format(Kind.PERCENT, decimals)


TEXT = Format(Kind.TEXT)
COUNT = Format(Kind.COUNT)
AS_TYPED = Format(Kind.AS_TYPED)  # the user's own data, with the decimals that they have
P_VALUE = Format(Kind.P_VALUE, 4)  # also decides the two yellows
DATE = Format(Kind.DATE)  # Excel's day numbers
