"""DESCRIBE and the other functions of one sample's center, spread and shape."""

from enum import StrEnum
from math import nan
from typing import Annotated

from xlregress.data.arguments import Variables, read_variables
from xlregress.data.cells import Cell, Range
from xlregress.declare.fields import Choice
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.options import Level
from xlregress.errors import ExcelError, InputError
from xlregress.functions.results import one_or_all, stat_choice
from xlregress.functions.samples import Values
from xlregress.stats import normality
from xlregress.stats.description import EXTREME, MILD, Description
from xlregress.stats.normal_fit import FEWEST_FOR_FIT, normal_fit
from xlregress.stats.outcome import Outcome


class DescribeStat(StrEnum):
    N = "n"
    MEAN = "mean"
    SD = "sd"
    VARIANCE = "variance"
    SE = "se"
    LOWER = "lower"
    UPPER = "upper"
    MIN = "min"
    Q1 = "q1"
    MEDIAN = "median"
    Q3 = "q3"
    MAX = "max"
    RANGE = "range"
    IQR = "iqr"
    MODE = "mode"
    SKEWNESS = "skewness"
    KURTOSIS = "kurtosis"
    CV = "cv"
    SUM = "sum"
    SUMSQ = "sumsq"
    SSX = "ssx"
    POP_SD = "pop_sd"
    POP_VARIANCE = "pop_variance"
    WITHIN_1 = "within_1"
    WITHIN_2 = "within_2"
    WITHIN_3 = "within_3"


class OutlierStat(StrEnum):
    COUNT = "count"
    MILD = "mild"
    EXTREME = "extreme"
    LOWER_OUTER = "lower_outer"
    LOWER_INNER = "lower_inner"
    UPPER_INNER = "upper_inner"
    UPPER_OUTER = "upper_outer"


class NormalityStat(StrEnum):
    STATISTIC = "statistic"
    DF = "df"
    P = "p"
    N = "n"


class NormalityMethod(StrEnum):
    SHAPIRO_WILK = "shapiro-wilk"
    JARQUE_BERA = "jarque-bera"
    CHI_SQUARE = "chi-square"


def _read(values: Range) -> tuple[Variables, Description]:
    cells = read_variables({"values": values}, vectors=["values"])
    return cells, Description(cells.values["values"][:, 0])


@worksheet_function(example="Sales")
def describe(
    values: Values,
    stat: Annotated[
        DescribeStat | None,
        Choice("stat", "Such as mean, sd, iqr or cv. Leave it out for all.", DescribeStat),
    ] = None,
    level: Level = 0.95,
) -> Result:
    """Descriptive statistics of one sample, with the confidence limits of its mean."""
    data = _read(values)[1]
    return one_or_all(
        stat,
        {
            DescribeStat.N: lambda: data.n,
            DescribeStat.MEAN: lambda: data.sample.mean,
            DescribeStat.SD: lambda: data.sample.std_dev,
            DescribeStat.VARIANCE: lambda: data.variance,
            DescribeStat.SE: lambda: data.sample.std_err,
            DescribeStat.LOWER: lambda: data.interval(level)[0],
            DescribeStat.UPPER: lambda: data.interval(level)[1],
            DescribeStat.MIN: lambda: data.minimum,
            DescribeStat.Q1: lambda: data.quartiles[0],
            DescribeStat.MEDIAN: lambda: data.quartiles[1],
            DescribeStat.Q3: lambda: data.quartiles[2],
            DescribeStat.MAX: lambda: data.maximum,
            DescribeStat.RANGE: lambda: data.range,
            DescribeStat.IQR: lambda: data.iqr,
            DescribeStat.MODE: lambda: data.mode,
            DescribeStat.SKEWNESS: lambda: data.skewness,
            DescribeStat.KURTOSIS: lambda: data.kurtosis,
            DescribeStat.CV: lambda: data.cv,
            DescribeStat.SUM: lambda: data.sum,
            DescribeStat.SUMSQ: lambda: data.sum_of_squares,
            DescribeStat.SSX: lambda: data.ssx,
            DescribeStat.POP_SD: lambda: data.population_std_dev,
            DescribeStat.POP_VARIANCE: lambda: data.population_variance,
            DescribeStat.WITHIN_1: lambda: data.share_within(1),
            DescribeStat.WITHIN_2: lambda: data.share_within(2),
            DescribeStat.WITHIN_3: lambda: data.share_within(3),
        },
    )


@worksheet_function(example="Sales")
def outliers(
    values: Values,
    stat: Annotated[
        OutlierStat | None,
        Choice(
            "stat",
            "count, mild, extreme, or a fence such as upper_inner. Leave it out for all.",
            OutlierStat,
        ),
    ] = None,
) -> Result:
    """How many values are mild and extreme outliers, and the box plot's fences."""
    data = _read(values)[1]
    return one_or_all(
        stat,
        {
            OutlierStat.COUNT: lambda: int(data.is_outlier.sum()),
            OutlierStat.MILD: lambda: int((data.is_outlier & ~data.is_extreme).sum()),
            OutlierStat.EXTREME: lambda: int(data.is_extreme.sum()),
            OutlierStat.LOWER_OUTER: lambda: data.fences(EXTREME)[0],
            OutlierStat.LOWER_INNER: lambda: data.fences(MILD)[0],
            OutlierStat.UPPER_INNER: lambda: data.fences(MILD)[1],
            OutlierStat.UPPER_OUTER: lambda: data.fences(EXTREME)[1],
        },
    )


@worksheet_function(example="Sales")
def outlier_flags(values: Values) -> Result:
    """Beside each value that is an outlier: whether it is low or high, and mild or extreme."""
    cells, data = _read(values)
    flags: list[Cell] = [""] * data.n
    for at in data.outliers.tolist():
        flags[at] = data.outlier_kind(at)
    return cells.per_row(flags, "outlier")


@worksheet_function(example="Sales")
def normality_test(
    values: Values,
    stat: Annotated[NormalityStat | None, stat_choice(NormalityStat)] = None,
    method: Annotated[
        NormalityMethod | None,
        Choice(
            "method",
            "shapiro-wilk, jarque-bera or chi-square. By default the first, up to 5,000 values, "
            "and then the second.",
            NormalityMethod,
        ),
    ] = None,
) -> Result:
    """A test of whether a sample comes from a normal population."""
    data = _read(values)[1]
    test = _tested(data, method)
    return one_or_all(
        stat,
        {
            NormalityStat.STATISTIC: lambda: test.statistic,
            NormalityStat.DF: lambda: test.df or nan,
            NormalityStat.P: lambda: test.p_value,
            NormalityStat.N: lambda: data.n,
        },
    )


def _tested(data: Description, method: NormalityMethod | None) -> Outcome:
    if method is NormalityMethod.CHI_SQUARE:
        if fit := normal_fit(data):
            return fit.test
        raise _too_few(FEWEST_FOR_FIT)
    if data.n < 3 or not data.varies:
        raise _too_few(3)
    if method is NormalityMethod.JARQUE_BERA:
        return normality.jarque_bera(data.values)
    if method and data.n > normality.SHAPIRO_WILK_ROWS:
        raise InputError(
            f"Shapiro-Wilk takes at most {normality.SHAPIRO_WILK_ROWS:,} values.", ExcelError.NUM
        )
    return normality.normality_test(data.values)


def _too_few(fewest: int) -> InputError:
    return InputError(f"This test needs {fewest} or more values, not all equal.", ExcelError.NUM)


@worksheet_function(example="Sales")
def normal_scores(
    values: Annotated[Range, Cells("values", "One column or row of numbers, such as residuals.")],
) -> Result:
    """Each value's normal score. Plot the values against these for a normal probability plot."""
    data = read_variables({"values": values}, vectors=["values"])
    scores = normality.normal_scores(data.values["values"][:, 0])
    return data.per_row(scores.tolist(), "normal score")
