"""Independent sources of right answers: R, exact arithmetic and printed figures."""

import json
import subprocess
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from tests.support.needs import needs

needs_r = needs("Rscript")


def run_r(expression, packages=(), **data):
    """The value of an R expression. Each keyword becomes an R variable, at full precision."""
    script = f"""
        suppressMessages(for (name in c({", ".join(map(repr, ["jsonlite", *packages]))}))
            library(name, character.only = TRUE))
        given <- fromJSON(paste(readLines(file("stdin")), collapse = ""))
        invisible(list2env(as.list(given), globalenv()))
        cat(toJSON({{{expression}}}, digits = I(17), auto_unbox = TRUE, na = "null"))
    """
    given = json.dumps(data, default=lambda value: np.asarray(value).tolist())
    done = subprocess.run(["Rscript", "-e", script], input=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def printed(figure):
    """Matches any number that rounds to this printed figure, such as ".0658" or "6.93E-06"."""
    exact = Decimal(figure.replace(",", ""))
    return pytest.approx(float(exact), abs=0.50001 * 10.0 ** exact.as_tuple().exponent)


def all_printed(figures):
    return [
        printed(figure) for figure in (figures.split() if isinstance(figures, str) else figures)
    ]


def correct_digits(value, exact):
    """The log relative error, capped at the 15 digits that NIST certifies."""
    exact = Fraction(Decimal(exact)) if isinstance(exact, str) else exact
    error = abs(Fraction(float(value)) - exact) / (abs(exact) or 1)
    return min(15.0, -np.log10(float(error))) if error else 15.0


def exact_least_squares(columns, y):
    """Coefficients, their variances, residuals and leverages, in rational arithmetic."""
    design = np.array([[Fraction(value) for value in column] for column in columns]).T
    response = np.array([Fraction(value) for value in y])
    count = design.shape[1]
    work = np.hstack([design.T @ design, np.eye(count, dtype=int).astype(object)])
    for pivot in range(count):
        work[pivot] /= work[pivot, pivot]
        for row in set(range(count)) - {pivot}:
            work[row] -= work[row, pivot] * work[pivot]
    inverse = work[:, count:]
    coefficients = inverse @ (design.T @ response)
    residuals = response - design @ coefficients
    variances = inverse.diagonal() * (residuals @ residuals / (len(y) - count))
    return coefficients, variances, residuals, ((design @ inverse) * design).sum(axis=1)
