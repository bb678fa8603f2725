"""Numbers written as text, such as "1,234.5", "(300)", "$5" or "12,5 %"."""

import math
import re

_CURRENCY = r"(?:US\$|R\$|[$€£¥₹₩₽₺]|USD|EUR|GBP|CHF)"
_NUMERAL = re.compile(
    rf"(?P<before>(?:[-+(] ?|{_CURRENCY} ?){{0,3}})"
    r"(?P<digits>[0-9.,](?:[0-9.,' ]*[0-9.,])?)(?:[eE](?P<power>[-+]?[0-9]{1,3}))?"
    rf"(?P<after>(?: ?[%)]| ?{_CURRENCY}){{0,2}})"
)
_ACCOUNTING_ZERO = re.compile(rf"{_CURRENCY} ?-|- ?{_CURRENCY}")
_PLAIN_MARKS = str.maketrans("−–’", "--'")


def _digits_pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    thousands = rf"[1-9]\d{{0,2}}(?P<mark>[{grouping}' ])\d{{3}}(?:(?P=mark)\d{{3}})*"
    lakhs = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if grouping == "," else ""
    return re.compile(rf"(?=.*\d)(?P<whole>\d*|{thousands}{lakhs})(?:[{decimal}](?P<part>\d*))?")


_WITH_POINT = _digits_pattern(".", ",")
_WITH_COMMA = _digits_pattern(",", ".")


def has_currency(text: str) -> bool:
    return re.search(_CURRENCY, text) is not None


def read_numeral(text: str) -> tuple[float | None, float | None]:
    """The value if the decimal separator is a point, and the value if it is a comma."""
    text = " ".join(text.translate(_PLAIN_MARKS).split())
    if _ACCOUNTING_ZERO.fullmatch(text):
        return 0.0, 0.0
    found = _NUMERAL.fullmatch(text)
    if not found:
        return None, None
    marks = found["before"] + found["after"]
    signs = re.sub(r"[^-+()]", "", marks)
    if signs not in ("", "-", "+", "()") or marks.count("%") > 1:
        return None, None
    sign = "-" if signs in ("-", "()") else ""
    power = int(found["power"] or 0) - 2 * marks.count("%")

    def value(pattern: re.Pattern[str]) -> float | None:
        digits = pattern.fullmatch(found["digits"])
        if not digits:
            return None
        whole = re.sub(r"\D", "", digits["whole"])
        number = float(f"{sign}{whole}.{digits['part'] or ''}e{power}")
        return number if math.isfinite(number) else None

    point, comma = value(_WITH_POINT), value(_WITH_COMMA)
    if point is not None and "," in text and re.search("(?<!R)[$£¥]", marks):
        return point, None  # "$1,234" is never a dollar and a bit
    return point, comma
