"""CORR_TTEST and the other functions of a correlation."""

from enum import StrEnum
from functools import lru_cache
from typing import Annotated

import numpy as np

from xlregress.data.arguments import Variables, is_single, read_variables, single_cell
from xlregress.data.cells import Range
from xlregress.declare.fields import Choice, Number, Whole
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.errors import ExcelError, InputError
from xlregress.functions.results import all_shown, one_or_all, stat_choice
from xlregress.stats.alternative import Alternative
from xlregress.stats.correlation import (
    MOST_VARIABLES,
    Correlation,
    correlate,
    correlate_columns,
    critical_r,
    stated_correlation,
)

First = Annotated[Range, Cells("first", "One column or row of numbers, or the correlation r.")]
Second = Annotated[Range, Cells("second", "The numbers paired with them, or the sample size n.")]

_R = Number("r", "A correlation.", name="first", at_least=-1, at_most=1)
_N = Whole("n", "The number of pairs.", name="second", at_least=3)


class TStat(StrEnum):
    R = "r"
    T = "t"
    DF = "df"
    P = "p"
    N = "n"


class ZStat(StrEnum):
    R = "r"
    Z = "z"
    P = "p"
    N = "n"


class MatrixStat(StrEnum):
    R = "r"
    P = "p"
    N = "n"


def _correlation(first: Range, second: Range) -> Correlation:
    if is_single(first) and is_single(second):
        return stated_correlation(
            _R.value(single_cell(first, "first")), _N.value(single_cell(second, "second"))
        )
    return _correlated(
        read_variables({"first": first, "second": second}, vectors=["first", "second"])
    )


@lru_cache(maxsize=1)
def _correlated(data: Variables) -> Correlation:
    """Equal ranges give the same `Variables`, so r, t and p in three cells take one fit."""
    names = (data.names["first"][0], data.names["second"][0])
    return correlate(data.values["first"][:, 0], data.values["second"][:, 0], names)


@worksheet_function(example="Sales, Ads")
def corr_ttest(
    first: First,
    second: Second,
    stat: Annotated[TStat | None, stat_choice(TStat)] = None,
    alternative: Tail = Alternative.TWO_SIDED,
) -> Result:
    """The t test of no correlation, from two ranges or from r and n."""
    correlation = _correlation(first, second)
    test = correlation.t_test(alternative)
    return one_or_all(
        stat,
        {
            TStat.R: lambda: correlation.r,
            TStat.T: lambda: test.statistic,
            TStat.DF: lambda: correlation.n - 2,
            TStat.P: lambda: test.p_value,
            TStat.N: lambda: correlation.n,
        },
    )


@worksheet_function(example="Sales, Ads, 0.5")
def corr_ztest(
    first: First,
    second: Second,
    rho0: Annotated[float, Number("rho0", "The hypothesized correlation.", above=-1, below=1)],
    stat: Annotated[ZStat | None, stat_choice(ZStat)] = None,
    alternative: Tail = Alternative.TWO_SIDED,
) -> Result:
    """Fisher's z test of a correlation against any value, from two ranges or from r and n."""
    correlation = _correlation(first, second)
    test = correlation.z_test(rho0, alternative)
    return one_or_all(
        stat,
        {
            ZStat.R: lambda: correlation.r,
            ZStat.Z: lambda: test.statistic,
            ZStat.P: lambda: test.p_value,
            ZStat.N: lambda: correlation.n,
        },
    )


@worksheet_function(example="Sales, Ads")
def corr_ci(first: First, second: Second, level: Level = 0.95) -> Result:
    """The confidence limits for a correlation, lower and upper, from two ranges or r and n."""
    return [list(_correlation(first, second).interval(level))]


@worksheet_function(example="Predictors")
def corr_matrix(
    data: Annotated[Range, Cells("data", "Two or more columns of numbers.")],
    stat: Annotated[
        MatrixStat, Choice("stat", "What the matrix holds: r, p or n.", MatrixStat)
    ] = MatrixStat.R,
    alternative: Tail = Alternative.TWO_SIDED,
) -> Result:
    """The correlation matrix, with its labels. Each pair uses the rows that have both."""
    columns = read_variables({"data": data}, vectors=[], gaps=True)
    names, values = columns.names["data"], columns.values["data"]
    if not 2 <= len(names) <= MOST_VARIABLES:
        raise InputError(f"data must be from 2 to {MOST_VARIABLES} columns of the same length.")
    found = correlate_columns(values)
    if np.isnan(found.r[np.triu_indices(len(names), 1)]).all():
        raise InputError("No two columns of data vary over 3 or more shared rows.", ExcelError.NUM)
    matrix = {MatrixStat.R: found.r, MatrixStat.N: found.n}.get(stat, found.p_values(alternative))
    return [
        [stat.value, *names],
        *([name, *all_shown(row)] for name, row in zip(names, matrix.tolist(), strict=True)),
    ]


@worksheet_function(example="20")
def corr_crit(
    n: Annotated[int, _N],
    alpha: Alpha = 0.05,
    tails: Annotated[int, Whole("tails", "1 or 2.", at_least=1, at_most=2)] = 2,
) -> Result:
    """The smallest correlation that is significant with n pairs."""
    return critical_r(n, alpha / tails)
