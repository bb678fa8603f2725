"""Excel's T.TEST and its kin. formualizer's lose small p-values, and mishandle pairs with gaps."""

import math
from collections.abc import Callable
from statistics import fmean, variance

from scipy import special

from xlregress.errors import ExcelError, InputError
from xlregress.grading.engine.values import Value, as_rows, to_number


def _cells(array: Value) -> list[float | None]:
    """None for what is skipped: text, truth values and blanks."""
    cells = (cell for row in as_rows(array) for cell in row)
    return [None if isinstance(cell, str | bool | None) else to_number(cell) for cell in cells]


def _numbers(array: Value) -> list[float]:
    return [cell for cell in _cells(array) if cell is not None]


def _pairs(first: Value, second: Value) -> list[tuple[float, float]]:
    if len(left := _cells(first)) != len(right := _cells(second)):
        raise InputError("The ranges differ in size.", ExcelError.NA)
    return [(a, b) for a, b in zip(left, right, strict=True) if a is not None and b is not None]


def _summary(numbers: list[float]) -> tuple[int, float, float]:
    if len(numbers) < 2:
        raise ZeroDivisionError
    return len(numbers), fmean(numbers), variance(numbers)


def _t_test(first: Value, second: Value, tails: Value, kind: Value) -> float:
    tails, kind = int(to_number(tails)), int(to_number(kind))
    if tails not in (1, 2) or kind not in (1, 2, 3):
        raise ValueError
    df: float
    if kind == 1:
        n, difference, spread = _summary([a - b for a, b in _pairs(first, second)])
        df, squared_error = n - 1, spread / n
    else:
        (n, mean, spread), (m, other_mean, other) = map(_summary, map(_numbers, (first, second)))
        difference, df = mean - other_mean, n + m - 2
        squared_error = ((n - 1) * spread + (m - 1) * other) / df * (1 / n + 1 / m)
        if kind == 3:
            squared_error = spread / n + other / m
            df = squared_error**2 / ((spread / n) ** 2 / (n - 1) + (other / m) ** 2 / (m - 1))
    return float(tails * special.stdtr(df, -abs(difference) / math.sqrt(squared_error)))


def _f_test(first: Value, second: Value) -> float:
    (n, _, spread), (m, _, other) = map(_summary, map(_numbers, (first, second)))
    upper = special.fdtrc(n - 1, m - 1, spread / other)
    return 2 * min(float(upper), float(special.fdtrc(m - 1, n - 1, other / spread)))


def _z_test(array: Value, mean: Value, sigma: Value = None) -> float:
    n, found, spread = _summary(_numbers(array))
    sd = math.sqrt(spread) if sigma is None else to_number(sigma)
    return float(special.ndtr((to_number(mean) - found) * math.sqrt(n) / sd))


def _chi_square_test(observed: Value, expected: Value) -> float:
    rows = as_rows(observed)
    statistic = sum((seen - due) ** 2 / due for seen, due in _pairs(observed, expected))
    if (len(rows), len(rows[0])) == (1, 1):
        raise InputError("One count is no table.", ExcelError.NA)
    return float(special.chdtrc(max(len(rows) - 1, 1) * max(len(rows[0]) - 1, 1), statistic))


TESTS: dict[str, Callable[..., float]] = {
    "T.TEST": _t_test,
    "TTEST": _t_test,
    "F.TEST": _f_test,
    "FTEST": _f_test,
    "CHISQ.TEST": _chi_square_test,
    "CHITEST": _chi_square_test,
    "Z.TEST": _z_test,
}
