"""The classic mistakes, each as a way to rewrite a key's formulas."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from xlregress.grading.marking.rewriting import Call
from xlregress.grading.model import Mistake

_Changed: TypeAlias = Call | str | None


class Slip(NamedTuple):
    """One way to make a mistake. `unsigned` also takes the result without its minus sign."""

    mistake: Mistake
    feedback: str
    of_call: Callable[[Call], _Changed]
    unsigned: bool = False


_Y_POSITION = {
    **dict.fromkeys(["SLOPE", "INTERCEPT", "STEYX", "LINEST", "LOGEST", "TREND", "GROWTH"], 0),
    **dict.fromkeys(["FORECAST", "FORECAST.LINEAR"], 1),
    "MARKET_MODEL": 0,
}
_COEFFICIENT_TABLES = ("REG_COEF", "REG_ROBUST", "REG_POLY")
_T_COLUMN, _P_COLUMN = "4", "5"


def _swapped(call: Call) -> _Changed:
    at = 0 if call.parameters[:2] == ["y", "x"] else _Y_POSITION.get(call.name)
    if at is None or not call.get(at + 1):
        return None
    return call.having(at, call.get(at + 1)).having(at + 1, call.get(at))


def _renamed(old: str, new: str, call: Call) -> _Changed:
    return call.named(new) if call.name == old else None


def _level(call: Call) -> str:
    """As a share, whether the key has 0.95, 95 or a blank cell."""
    level = f"({call.get('level', '0.95')})"
    return f"IF({level}>1,{level}/100,IF({level}=0,0.95,{level}))"


def _picks_p(call: Call) -> bool:
    is_coefficients = call.table is not None and call.table.name in _COEFFICIENT_TABLES
    return call.name == "INDEX" and is_coefficients and call.get(2) == _P_COLUMN


def _scaled_tail(probability: Call | str, factor: float) -> str:
    """A cumulative probability whose nearer tail is `factor` times as large."""
    return f"IF(({probability})>0.5,1-(1-({probability}))*{factor},({probability})*{factor})"


def _is_one_sided(call: Call) -> bool:
    return call.word("alternative") in ("less", "greater")


def _one_tail(call: Call) -> _Changed:
    match call.name:
        case "T.DIST.2T":
            return f"{call}/2"
        case "T.DIST.RT" if call.doubled:
            return f"{call}/2"
        case "T.DIST" | "NORM.S.DIST" | "NORMSDIST" if call.doubled:
            return _scaled_tail(call, 0.5)
        case "TDIST" | "T.TEST" | "TTEST" if call.get(2) != "1" or call.doubled:
            return f"{call}/2"
        case "T.INV.2T" | "TINV" | "CONFIDENCE.T" | "CONFIDENCE.NORM" | "CONFIDENCE":
            return call.having(0, f"2*({call.get(0)})")
        case "T.INV" | "NORM.S.INV" | "NORMSINV":
            return call.having(0, _scaled_tail(call.get(0), 2))
        case "CORR_CRIT" if call.get("tails") != "1":
            return call.having("tails", "1")
        case "REG_STAT" if call.word("stat") == "p":
            # With one predictor, F's p-value is the slope's.
            return f"{call}/IF({call.having('stat', _quoted('k'))}=1,2,1)"
        case "REG_STAT" if call.word("stat") == "dw_p":
            return f"{call}/2"
    if _picks_p(call):
        return f"{call}/2"
    if "level" in call.parameters:
        call = call.having("level", f"MAX(0.5,2*{_level(call)}-1)")
    if {"stat", "alternative"} <= set(call.parameters) and not _is_one_sided(call):
        lower = call.having("stat", '"p"').having("alternative", '"less"')
        return call.having("alternative", f'IF({lower}<0.5,"less","greater")')
    return call if "level" in call.parameters else None


def _two_tails(call: Call) -> _Changed:
    match call.name:
        case "T.DIST.RT" if not call.doubled:
            return f"{call}*2"
        case "T.DIST" | "NORM.S.DIST" | "NORMSDIST" if not call.doubled:
            return _scaled_tail(call, 2)
        case "TDIST" | "T.TEST" | "TTEST" if call.get(2) == "1" and not call.doubled:
            return call.having(2, "2")
        case "T.INV" | "NORM.S.INV" | "NORMSINV":
            return call.having(0, _scaled_tail(call.get(0), 0.5))
        case "CORR_CRIT" if call.get("tails") == "1":
            return call.having("tails", "2")
    if "alternative" in call.parameters and _is_one_sided(call):
        return call.having("alternative", '"two-sided"')
    return None


def _quoted(word: str) -> str:
    return f'"{word}"'


def _model(call: Call, name: str) -> Call:
    """Another function of the same regression."""
    other = Call(name, call.arguments[:2])
    return other.having("intercept", call.get("intercept")) if call.get("intercept") else other


def _normal_tails(statistic: Call | str) -> str:
    return f"2*NORM.S.DIST(-ABS({statistic}),TRUE)"


def _z_for_t(call: Call) -> _Changed:
    first = call.get(0)
    match call.name:
        case "T.INV.2T" | "TINV":
            return f"NORM.S.INV(1-({first})/2)"
        case "T.INV":
            return f"NORM.S.INV({first})"
        case "T.DIST.2T":
            return _normal_tails(first)
        case "TDIST":
            return f"{_normal_tails(first)}*({call.get(2)})/2"
        case "T.DIST.RT":
            return f"NORM.S.DIST(-({first}),TRUE)"
        case "T.DIST":
            return f"NORM.S.DIST({first},{call.get(2)})"
        case "CONFIDENCE.T":
            return call.named("CONFIDENCE.NORM")
        case "REG_PI" | "REG_CI" | "REG_COEF":
            # The level at which t's multiplier is z's.
            df = f"INDEX({_model(call, 'REG_ANOVA')},3,3)"
            return call.having("level", f"1-T.DIST.2T(NORM.S.INV((1+{_level(call)})/2),{df})")
        case "CORR_TTEST" | "REG_TEST" | "MARKET_MODEL" if call.word("stat") == "p":
            t = call.having("stat", '"t"')
            sign = {"less": "", "greater": "-"}.get(call.word("alternative"))
            return _normal_tails(t) if sign is None else f"NORM.S.DIST({sign}{t},TRUE)"
    return _normal_tails(call.having(2, _T_COLUMN)) if _picks_p(call) else None


def _is_r(call: Call) -> bool:
    has_stat = call.name in ("REG_STAT", "CORR_TTEST", "CORR_ZTEST")
    return call.name in ("CORREL", "PEARSON") or (has_stat and call.word("stat") == "r")


def _r_for_r_squared(call: Call) -> _Changed:
    if call.name == "RSQ":
        return call.named("CORREL")
    if call.name == "REG_STAT" and call.word("stat") == "r2":
        return call.having("stat", '"r"')
    if _is_r(call) and call.squared:
        return f"SQRT(ABS({call}))"
    of_linest = call.name == "INDEX" and call.table is not None and call.table.name == "LINEST"
    is_market = call.name == "MARKET_MODEL" and call.word("stat") == "r2"
    return (
        f"SQRT({call})" if is_market or (of_linest and call.arguments[1:] == ("3", "1")) else None
    )


def _r_squared_for_r(call: Call) -> _Changed:
    return f"{call}^2" if _is_r(call) and not call.squared else None


def _toolpak_residuals(call: Call) -> str:
    """Headers, and the empty text beside rows left out, stay as they are."""
    raw, figure = _model(call, "REG_RESID"), partial(_model(call, "REG_STAT").having, "stat")
    return f"IFERROR({raw}/SQRT({figure(_quoted('sse'))}/({figure(_quoted('n'))}-1)),{raw})"


def _toolpak(call: Call) -> _Changed:
    if call.name == "REG_RESID" and call.word("kind") in ("standardized", "studentized"):
        return _toolpak_residuals(call)
    if call.name != "REG_UNUSUAL" or call.word("kind") == "leverage":
        return None
    limit = 3 if call.word("kind") == "outlier" else 2
    large = f'IF(IFERROR(ABS({_toolpak_residuals(call)}),0)>={limit},{call.get("labels")},"")'
    if call.word("kind") in ("residual", "outlier"):
        return f'TEXTJOIN(", ",TRUE,{large})'
    leverage = call.having("kind", '"leverage"')
    return f'TEXTJOIN(", ",TRUE,{large},IF({leverage}="none","",{leverage}))'


SLIPS = (
    Slip(Mistake.SWAPPED, "This is what you get with X and Y swapped.", _swapped),
    Slip(
        Mistake.WRONG_INTERVAL,
        "This comes from the confidence interval for the mean of Y. The question needs the "
        "prediction interval for one new Y.",
        partial(_renamed, "REG_PI", "REG_CI"),
    ),
    Slip(
        Mistake.WRONG_INTERVAL,
        "This comes from the prediction interval for one new Y. The question needs the "
        "confidence interval for the mean of Y.",
        partial(_renamed, "REG_CI", "REG_PI"),
    ),
    Slip(Mistake.ONE_TAIL, "This uses one tail where the question needs two.", _one_tail),
    Slip(Mistake.ONE_TAIL, "This uses two tails where the question needs one.", _two_tails),
    Slip(Mistake.Z_FOR_T, "This uses the normal distribution (z) in place of t.", _z_for_t),
    Slip(Mistake.R_FOR_R2, "This uses r in place of R².", _r_for_r_squared, unsigned=True),
    Slip(Mistake.R_FOR_R2, "This uses R² in place of r.", _r_squared_for_r),
    Slip(
        Mistake.TOOLPAK_RESIDUAL,
        "This comes from the Analysis ToolPak's standard residual, which leaves out leverage. "
        "The standardized residual is e / (s √(1 − h)).",
        _toolpak,
    ),
)
