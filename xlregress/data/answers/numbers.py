"""Numbers as students type them: "68.4%", "t = 2.35", "p < .001", "99,8 points"."""

import re
from functools import lru_cache
from typing import NamedTuple

from xlregress.data.answers.tolerance import Measure, Tolerance
from xlregress.data.cells import Cell
from xlregress.data.numerals import read_numeral
from xlregress.data.tokens import Sort, read_cell, trimmed

_LONGEST = 200
_NOISE = 1e-12  # what is left of a zero, such as a sum of residuals
_SMALL_P = 0.001  # the largest bound that journals take in place of a p-value
_P_PLACES = Tolerance(Measure.PLACES, 4)  # as reports print p-values

_MARKS = str.maketrans("−–—‐‑⁻≤≥≈～％＝＜＞", "------<>=~%=<>")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in [
        (r"<=|\b(?:less than|below|under)(?= ?[\d.,])", "<"),
        (r">=|\b(?:(?:greater|more) than|above)(?= ?[\d.,])", ">"),
        (r"(?<=\d) ?(?:(?:per|pour|por) ?ci?ento?|pro[cz]ent|pct)\b", "%"),
        (r"(?<=\d) ?e ?([-+]?) ?(?=\d)", r"e\1"),
        (r"(?:\b(?:about|approx(?:imately|\.)?|around|roughly)|~|±|\+/-) ?", ""),
    ]
]
_POWER_OF_TEN = re.compile(r" ?[x×*·] ?10 ?(?:\^|\*\*|(?=-|[⁰¹²³⁴-⁹])) ?\(?([-+]?[\d⁰¹²³⁴-⁹]+)\)?")
_NAMED = re.compile(
    r"(?:.*(?:=|(?<!\d):|:(?!\d)|\bis\b)|[^<>]*(?=[<>]))? ?(?P<bound>[<>]?) ?(?P<rest>.*)"
)
_UNITS = re.compile(
    r"(?P<numeral>.*?\d[%)]?) ?"
    r"(?P<units>[(/°]?(?![oOeE]$|or\b|[¼-¾⅐-⅞⁰¹²³⁴-⁹])[^\W\d_][^\d<>=]*|[.°])"
)
_MULTIPLES = {
    **dict.fromkeys(["k", "thousand"], 1e3),
    **dict.fromkeys(["m", "million"], 1e6),
    **dict.fromkeys(["bn", "billion"], 1e9),
}


class Asked(NamedTuple):
    """What the question is known to ask for. `p_value` is None if there is no telling."""

    percentage: bool = False
    p_value: bool | None = None


class Typed(NamedTuple):
    """`values` has each fair reading. `bound` is "<", ">" or "". `places` are the typed ones."""

    values: tuple[float, ...]
    bound: str = ""
    percent_sign: bool = False
    places: int = 0

    def nearest(self, key: float, asked: Asked) -> float:
        """The reading that does the student most credit, on the key's own scale."""
        values = list(self.values)
        if abs(key) > 1:  # if it is a percentage, the key has it as 68.4
            # Excel stores a typed 68.4% as 0.684.
            if self.percent_sign or (asked.percentage and abs(values[0]) <= 1):
                values += [100 * value for value in self.values]
        elif asked.percentage and not self.percent_sign:
            values += [value / 100 for value in self.values]
        return min(values, key=lambda value: abs(value - key))

    def agrees(self, key: float, tolerance: Tolerance, asked: Asked) -> bool:
        value = self.nearest(key, asked)
        may_be_p = asked.p_value is not False and 0 <= key <= 1
        if self.bound:
            gap, limit = (key, value) if self.bound == "<" else (1 - key, 1 - value)
            return may_be_p and gap <= limit <= max(_SMALL_P, tolerance.width(key)) + _NOISE
        if tolerance.allows(value, key):
            return True
        if value:
            # A report prints .0052, which is short of the default's three digits.
            as_printed = value == round(value, 4) and _P_PLACES.allows(value, key)
            return may_be_p and bool(asked.p_value) and not tolerance.stated and as_printed
        if may_be_p and asked.p_value:
            return key < (0.0005 if self.places == 3 else 0.00005)
        if may_be_p and self.places >= 4:
            return Tolerance(Measure.PLACES, self.places).allows(0, key)
        return abs(key) < _NOISE and not tolerance.stated


def read_typed(cell: Cell) -> Typed | None:
    """None if the cell holds no one number."""
    if isinstance(cell, str):
        return _read_text(cell) if len(cell) <= _LONGEST else None
    sort, number, _ = read_cell(cell)
    is_number = sort is Sort.NUMBER and not isinstance(cell, bool)
    return Typed((number,)) if is_number and number is not None else None


@lru_cache(maxsize=1024)
def _read_text(text: str) -> Typed | None:
    text = trimmed(text).translate(_MARKS).lstrip("'")
    text = _POWER_OF_TEN.sub(lambda found: f"e{found[1].translate(_RAISED)}", text)
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    named = _NAMED.fullmatch(text)
    assert named
    numeral, units = named["rest"], ""
    if read_numeral(numeral) == (None, None) and (found := _UNITS.fullmatch(numeral)):
        numeral, units = found["numeral"], found["units"]
    point, comma = read_numeral(numeral)
    # "1,234" is fairly read either way, but a lone point is a decimal point.
    readings = (point,) if point is not None and "," not in numeral else (point, comma)
    if not (values := [value for value in readings if value is not None]):
        return None
    # The data may be in millions already.
    if multiple := _MULTIPLES.get(units.lower().partition(" ")[0]):
        values += [multiple * value for value in values]
    places = re.search(r"[.,](\d+)$", numeral)
    return Typed(tuple(values), named["bound"], "%" in numeral, len(places[1]) if places else 0)
