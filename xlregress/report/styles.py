"""Ways to write one number, each as an Excel format and as the text that Excel would show."""

import datetime
import math
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Literal, NamedTuple

EXCEL_DIGITS = 15
# Outside these sizes a number is written in scientific notation.
TINY, HUGE = 1e-5, 10.0**EXCEL_DIGITS
UNDEFINED = "undefined"
SMALLEST_P = 1e-300
DAY_ZERO = datetime.datetime(1899, 12, 30)

_UNDERFLOW_TEXT = f"<{SMALLEST_P:.0E}"
_HALVES_AWAY = Context(prec=400, rounding=ROUND_HALF_UP)


def exponent(value: float) -> int:
    """The power of ten of the first digit, and 0 for zero."""
    return math.floor(math.log10(abs(value))) if value else 0


def _as_excel_holds(value: float) -> Decimal:
    """Excel rounds from 15 digits, so that 1.005 is a half even though its double is just below."""
    return Decimal(f"{value:.{EXCEL_DIGITS}g}")


def _rounded(value: Decimal, decimals: int) -> Decimal:
    rounded = value.quantize(Decimal(1).scaleb(-decimals), context=_HALVES_AWAY)
    return rounded or rounded.copy_abs()


class Style(NamedTuple):
    """`unsigned` is for a negative number that rounds to zero, which must not show as -0.0."""

    notation: Literal["plain", "grouped", "scientific", "percent", "p", "underflow", "date", "time"]
    decimals: int = 0
    unsigned: bool = False

    @property
    def code(self) -> str:
        """The Excel number format."""
        places = "." + "0" * self.decimals if self.decimals else ""
        code = {
            "plain": f"0{places}",
            "grouped": f"#,##0{places}",
            "scientific": f"0{places}E+00",
            "percent": f"0{places}%",
            "p": places,
            "underflow": f'"{_UNDERFLOW_TEXT}"',
            "date": "yyyy\\-mm\\-dd",
            "time": "yyyy\\-mm\\-dd\\ hh:mm",
        }[self.notation]
        return f"{code};{code}" if self.unsigned else code

    @property
    def rounds_to_zero_below(self) -> float:
        """Half of the last place shown, less what Excel's 15 digits would round up to that."""
        if self.notation not in ("plain", "grouped", "percent"):
            return 0.0
        return float(f"0.4999999999999995e-{self.decimals + 2 * (self.notation == 'percent')}")

    def text(self, value: float) -> str:
        exact = _as_excel_holds(value)
        match self.notation:
            case "plain":
                return f"{_rounded(exact, self.decimals):f}"
            case "grouped":
                return f"{_rounded(exact, self.decimals):,f}"
            case "percent":
                return f"{_rounded(exact * 100, self.decimals):f}%"
            case "p":
                return f"{_rounded(exact, self.decimals):f}".removeprefix("0")
            case "scientific":
                power = _rounded(exact, self.decimals - exact.adjusted()).adjusted() if value else 0
                return f"{_rounded(exact.scaleb(-power), self.decimals):f}E{power:+03d}"
            case "underflow":
                return _UNDERFLOW_TEXT
            case "date" | "time":
                moment = DAY_ZERO + datetime.timedelta(seconds=round(value * 86_400))
                return f"{moment:%Y-%m-%d}" + (f" {moment:%H:%M}" * (self.notation == "time"))


def p_style(p: float) -> Style:
    if p < SMALLEST_P:
        return Style("underflow")
    return Style("scientific", 2) if p < 1e-4 else Style("p", 4)
