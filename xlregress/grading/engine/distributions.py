"""Excel's distribution functions, from SciPy, which keeps their digits far into the tails.

An argument out of range gives NaN or raises ValueError: #NUM! either way.
"""

import math
from collections.abc import Callable

from scipy import special


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError


def _df(value: float) -> int:
    _require(value >= 1)
    return int(value)


def _normal(x: float, mean: float, sd: float, cumulative: float) -> float:
    _require(sd > 0)
    z = (x - mean) / sd
    return float(
        special.ndtr(z) if cumulative else math.exp(-z * z / 2) / (sd * math.sqrt(math.tau))
    )


def _normal_inverse(p: float, mean: float = 0, sd: float = 1) -> float:
    _require(sd > 0)
    return mean + sd * float(special.ndtri(p))


def _t(x: float, df: float, cumulative: float) -> float:
    df = _df(df)
    if cumulative:
        return float(special.stdtr(df, x))
    power = -(df + 1) / 2 * math.log1p(x * x / df)
    return math.exp(power - special.betaln(df / 2, 0.5)) / math.sqrt(df)


def _t_tails(x: float, df: float, tails: float = 2) -> float:
    _require(x >= 0 and int(tails) in (1, 2))
    return int(tails) * _t(-x, df, True)


def _t_inverse(p: float, df: float) -> float:
    _require(0 < p < 1)
    return float(special.stdtrit(_df(df), p))


def _t_critical(p: float, df: float) -> float:
    _require(p <= 1)
    return abs(_t_inverse(p / 2, df))


def _chi_square(x: float, df: float, cumulative: float) -> float:
    _require(x >= 0)
    half = _df(df) / 2
    if cumulative:
        return float(special.gammainc(half, x / 2))
    return math.exp(special.xlogy(half - 1, x / 2) - x / 2 - math.lgamma(half)) / 2


def _chi_square_tail(x: float, df: float) -> float:
    _require(x >= 0)
    return float(special.chdtrc(_df(df), x))


def _f(x: float, first: float, second: float, cumulative: float) -> float:
    _require(x >= 0)
    a, b = _df(first) / 2, _df(second) / 2
    if cumulative:
        return float(special.fdtr(2 * a, 2 * b, x))
    scaled = x * a / b
    power = special.xlogy(a - 1, scaled) - (a + b) * math.log1p(scaled)
    return a / b * math.exp(power - special.betaln(a, b))


def _f_tail(x: float, first: float, second: float) -> float:
    _require(x >= 0)
    return float(special.fdtrc(_df(first), _df(second), x))


def _f_critical(p: float, first: float, second: float) -> float:
    _require(p > 0)
    return 1 / float(special.fdtri(_df(second), _df(first), p))


def _binomial(successes: float, trials: float, p: float, cumulative: float) -> float:
    k, n = math.floor(successes), math.floor(trials)
    _require(0 <= k <= n and 0 <= p <= 1)
    if cumulative:
        return float(special.bdtr(k, n, p))
    ways = -math.log(n + 1) - special.betaln(k + 1, n - k + 1)
    return math.exp(ways + special.xlogy(k, p) + special.xlog1py(n - k, -p))


def _poisson(events: float, mean: float, cumulative: float) -> float:
    _require(events >= 0 and mean >= 0)
    k = int(events)
    if cumulative:
        return float(special.pdtr(k, mean))
    return math.exp(special.xlogy(k, mean) - mean - math.lgamma(k + 1))


def _exponential(x: float, rate: float, cumulative: float) -> float:
    _require(x >= 0 and rate > 0)
    return -math.expm1(-rate * x) if cumulative else rate * math.exp(-rate * x)


def _margin(critical: float, sd: float, size: float) -> float:
    _require(sd > 0 and critical > 0)
    return critical * sd / math.sqrt(_df(size))


_BY_NAMES: dict[str, Callable[..., float]] = {
    "NORM.DIST NORMDIST": _normal,
    "NORM.S.DIST NORMSDIST": lambda z, cumulative=True: _normal(z, 0, 1, cumulative),
    "NORM.INV NORMINV NORM.S.INV NORMSINV": _normal_inverse,
    "T.DIST": _t,
    "T.DIST.RT": lambda x, df: _t(-x, df, True),
    "T.DIST.2T TDIST": _t_tails,
    "T.INV": _t_inverse,
    "T.INV.2T TINV": _t_critical,
    "CHISQ.DIST": _chi_square,
    "CHISQ.DIST.RT CHIDIST": _chi_square_tail,
    "CHISQ.INV": lambda p, df: 2 * float(special.gammaincinv(_df(df) / 2, p)),
    "CHISQ.INV.RT CHIINV": lambda p, df: float(special.chdtri(_df(df), p)),
    "F.DIST": _f,
    "F.DIST.RT FDIST": _f_tail,
    "F.INV": lambda p, first, second: float(special.fdtri(_df(first), _df(second), p)),
    "F.INV.RT FINV": _f_critical,
    "BINOM.DIST BINOMDIST": _binomial,
    "POISSON.DIST POISSON": _poisson,
    "EXPON.DIST EXPONDIST": _exponential,
    "CONFIDENCE.NORM CONFIDENCE": lambda alpha, sd, n: _margin(-_normal_inverse(alpha / 2), sd, n),
    "CONFIDENCE.T": lambda alpha, sd, n: _margin(_t_critical(alpha, n - 1), sd, n),
}
DISTRIBUTIONS = {name: function for names, function in _BY_NAMES.items() for name in names.split()}
