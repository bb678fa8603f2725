"""Numbers written as text, such as "1,234.5", "(300)", "$5" or "12,5 %"."""

import math
import re
import unicodedata

_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₱₦₫฿]|USD|EUR|GBP|CHF|CAD|AUD|JPY|CNY|INR|Rs\.?|kr\.?|zł)"
_NUMERAL = re.compile(
    rf"(?P<before>(?:[-+(] ?|{_CURRENCY} ?){{0,3}})"
    r"(?P<digits>[0-9.,](?:[0-9.,' ]*[0-9.,])?)(?:[eE](?P<power>[-+]?[0-9]{1,3}))?"
    rf"(?P<after>(?: ?[%)]|(?<=[0-9])-| ?{_CURRENCY}){{0,2}})"
)
_ACCOUNTING_ZERO = re.compile(rf"{_CURRENCY} ?-|- ?{_CURRENCY}")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# Not NFKC, which would make 122 of "12²".
_PLAIN_MARKS = _FULL_WIDTH | str.maketrans("−–‐‑‒’٬٫٪￥￡", "-----''.%¥£")
_DIGIT = re.compile(r"[^\D0-9]")


def _digits_pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    thousands = rf"[1-9]\d{{0,2}}(?P<mark>[{grouping}' ])\d{{3}}(?:(?P=mark)\d{{3}})*"
    lakhs = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if grouping == "," else ""
    return re.compile(rf"(?=.*\d)(?P<whole>\d*|{thousands}{lakhs})(?:[{decimal}](?P<part>\d*))?")


_WITH_POINT = _digits_pattern(".", ",")
_WITH_COMMA = _digits_pattern(",", ".")


def plain_marks(text: str) -> str:
    """With the digits and signs of any script as ASCII has them, and single spaces."""
    if not text.isascii():
        text = text.translate(_PLAIN_MARKS)
        text = _DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0])), text)
    return " ".join(text.split())


def has_currency(text: str) -> bool:
    return re.search(_CURRENCY, text) is not None


def read_numeral(text: str) -> tuple[float | None, float | None]:
    """The value if the decimal separator is a point, and the value if it is a comma."""
    has_arabic_point, text = "٫" in text, plain_marks(text)
    if _ACCOUNTING_ZERO.fullmatch(text):
        return 0.0, 0.0
    found = _NUMERAL.fullmatch(text)
    if not found:
        return None, None
    marks = found["before"] + found["after"]
    signs = re.sub(r"[^-+()]", "", marks)
    if signs not in ("", "-", "+", "()") or marks.count("%") > 1:
        return None, None
    if "-" in found["after"] and found["digits"].isdecimal():
        return None, None  # "10-" may be the class from 10 up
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
    # "$1,234" is never a dollar and a bit.
    is_dollars = "," in text and re.search("(?<!R)[$£¥]", marks)
    if point is not None and (is_dollars or has_arabic_point):
        return point, None
    return point, comma
