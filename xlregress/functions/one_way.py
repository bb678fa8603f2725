"""ANOVA_TEST, TUKEY_TEST and the other functions of one-factor analysis of variance."""

from collections.abc import Mapping
from enum import StrEnum
from math import isnan
from typing import Annotated

import numpy as np

from xlregress.data.cells import Range
from xlregress.data.groups import read_groups
from xlregress.data.layout import read_table
from xlregress.data.series import header_position, pass_errors_on
from xlregress.data.strips import strips_of
from xlregress.data.terms import Plain
from xlregress.declare.fields import Choice, Number, Whole
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.inputs.parts.mistaken import read_uncoded_groups
from xlregress.declare.inputs.samples import split_by
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.errors import ExcelError, InputError
from xlregress.functions.results import all_shown, one_or_all, stat_choice
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats
from xlregress.stats.distributions import t_p_value
from xlregress.stats.one_way import MOST_GROUPS, Center, FTest, OneWay, check_group_count, levene
from xlregress.stats.pairwise_means import MOST_COMPARED, MeanPairs, bonferroni
from xlregress.stats.studentized_range import range_critical, range_p_value


class AnovaStat(StrEnum):
    F = "f"
    DF1 = "df1"
    DF2 = "df2"
    P = "p"
    SS_BETWEEN = "ss_between"
    SS_WITHIN = "ss_within"
    MS_BETWEEN = "ms_between"
    MS_WITHIN = "ms_within"
    ETA_SQUARED = "eta_squared"
    OMEGA_SQUARED = "omega_squared"
    N = "n"


class FStat(StrEnum):
    F = "f"
    DF1 = "df1"
    DF2 = "df2"
    P = "p"


class RangeStat(StrEnum):
    DIFFERENCE = "difference"
    SE = "se"
    Q = "q"
    DF = "df"
    P = "p"
    LOWER = "lower"
    UPPER = "upper"


class PairStat(StrEnum):
    DIFFERENCE = "difference"
    SE = "se"
    T = "t"
    P = "p"
    BONFERRONI = "bonferroni"


class ContrastStat(StrEnum):
    ESTIMATE = "estimate"
    SE = "se"
    T = "t"
    DF = "df"
    P = "p"
    LOWER = "lower"
    UPPER = "upper"


Data = Annotated[Range, Cells("data", "A column for each group, or one column of stacked values.")]
Groups = Annotated[
    Range | None, Cells("groups", "For stacked values, each row's group.", measured=False)
]
WhichF = Annotated[FStat | None, stat_choice(FStat)]
WhichRange = Annotated[RangeStat | None, stat_choice(RangeStat)]
Means = Annotated[int, Whole("means", "The number of means.", at_least=2, at_most=MOST_GROUPS)]
ErrorDf = Annotated[float, Number("df", "The error degrees of freedom.", at_least=1)]


def _read(data: Range, groups: Range | None) -> tuple[tuple[str, ...], tuple[Floats, ...]]:
    if groups is None:
        return read_uncoded_groups(data)
    areas = (*data, *groups)
    if len(areas) != 2 or {(area.width, area.height) for area in areas} != {(1, data[0].height)}:
        raise InputError("With groups, data and groups must be single columns of the same length.")
    strips = {"data": strips_of(areas[0]), "groups": strips_of(areas[1])}
    pass_errors_on(strips)
    table = read_table(areas, header=header_position({"data": strips["data"]}) is not None)
    if len(table.columns) != 2:
        raise InputError("data or groups is empty.")
    samples = split_by(table, Plain(table.columns[0]), table.columns[1])
    return samples.names, samples.values


def _fit(data: Range, groups: Range | None) -> OneWay:
    return OneWay.of(*_read(data, groups))


def _few(data: Range, groups: Range | None) -> OneWay:
    fit = _fit(data, groups)
    if len(fit.names) > MOST_COMPARED:
        raise InputError(
            f"Pairs are compared for at most {MOST_COMPARED} groups, not {len(fit.names):,}.",
            ExcelError.NUM,
        )
    return fit


def _f_figures(test: FTest, stat: FStat | None) -> Result:
    figures = dict(zip(FStat, (*test, test.p_value), strict=True))
    return figures[stat] if stat else [[name.value, own] for name, own in figures.items()]


def _by_pair(labels: list[str], stat: str | None, columns: Mapping[str, Floats]) -> Result:
    if stat:
        return [[cell] for cell in all_shown(columns[stat])]
    rows = zip(labels, *columns.values(), strict=True)
    return [["pair", *map(str, columns)], *([label, *all_shown(row)] for label, *row in rows)]


def _range_table(fit: OneWay, pairs: MeanPairs, stat: RangeStat | None, level: float) -> Result:
    df = np.broadcast_to(pairs.df, pairs.q.shape)
    columns = pairs.differences, pairs.std_errs, pairs.q, df, pairs.range_p_values
    named: dict[str, Floats] = dict(
        zip(RangeStat, (*columns, *pairs.range_limits(level)), strict=True)
    )
    return _by_pair(pairs.labels(fit.names), stat, named)


@worksheet_function(example="Treatments")
def anova_test(
    data: Data,
    stat: Annotated[AnovaStat | None, stat_choice(AnovaStat)] = None,
    groups: Groups = None,
) -> Result:
    """One-factor analysis of variance: the F test that all the groups' means are equal."""
    fit = _fit(data, groups)
    return one_or_all(
        stat,
        {
            AnovaStat.F: lambda: fit.test.f,
            AnovaStat.DF1: lambda: fit.df_between,
            AnovaStat.DF2: lambda: fit.df_within,
            AnovaStat.P: lambda: fit.test.p_value,
            AnovaStat.SS_BETWEEN: lambda: fit.ss_between,
            AnovaStat.SS_WITHIN: lambda: fit.ss_within,
            AnovaStat.MS_BETWEEN: lambda: fit.ms_between,
            AnovaStat.MS_WITHIN: lambda: fit.ms_within,
            AnovaStat.ETA_SQUARED: lambda: fit.eta_squared,
            AnovaStat.OMEGA_SQUARED: lambda: fit.omega_squared,
            AnovaStat.N: lambda: fit.n,
        },
    )


@worksheet_function(example="Treatments")
def welch_anova_test(data: Data, stat: WhichF = None, groups: Groups = None) -> Result:
    """Welch's test that all the groups' means are equal, for unequal variances."""
    return _f_figures(_fit(data, groups).welch(), stat)


@worksheet_function(example="Treatments")
def levene_test(
    data: Data,
    stat: WhichF = None,
    groups: Groups = None,
    center: Annotated[
        Center, Choice("center", "median (Brown-Forsythe, the default) or mean.", Center)
    ] = Center.MEDIAN,
) -> Result:
    """Levene's test that all the groups' variances are equal."""
    names, values = _read(data, groups)
    check_group_count(names)
    test = levene(values, center)
    if isnan(test.f):
        raise InputError(
            f"Within each group, every value is equally far from the {center}.", ExcelError.DIV0
        )
    return _f_figures(test, stat)


@worksheet_function(example="Treatments")
def tukey_test(
    data: Data, stat: WhichRange = None, groups: Groups = None, level: Level = 0.95
) -> Result:
    """Tukey-Kramer comparisons, a row for each pair of groups: 1 − 2, 1 − 3, ..., 2 − 3, ..."""
    fit = _few(data, groups)
    return _range_table(fit, fit.tukey(), stat, level)


@worksheet_function(example="Treatments")
def games_howell_test(
    data: Data, stat: WhichRange = None, groups: Groups = None, level: Level = 0.95
) -> Result:
    """Games-Howell comparisons for unequal variances, a row for each pair of groups."""
    fit = _few(data, groups)
    return _range_table(fit, fit.games_howell(), stat, level)


@worksheet_function(example="Treatments")
def pairwise_ttest(
    data: Data,
    stat: Annotated[PairStat | None, stat_choice(PairStat)] = None,
    groups: Groups = None,
) -> Result:
    """Two-sided t tests on the mean square error, plain and Bonferroni, a row for each pair."""
    fit = _few(data, groups)
    pairs = fit.tukey()
    p_values = np.array([t_p_value(t, fit.df_within) for t in pairs.t])
    columns = pairs.differences, pairs.std_errs, pairs.t, p_values, bonferroni(p_values)
    return _by_pair(pairs.labels(fit.names), stat, dict(zip(PairStat, columns, strict=True)))


@worksheet_function(example="Treatments, {2,-1,-1}")
def contrast_test(
    data: Data,
    weights: Annotated[Range, Cells("weights", "A weight for each group. They add up to 0.")],
    stat: Annotated[ContrastStat | None, stat_choice(ContrastStat)] = None,
    groups: Groups = None,
    alternative: Tail = Alternative.TWO_SIDED,
    level: Level = 0.95,
) -> Result:
    """The t test of a planned contrast among the groups' means, with its confidence limits."""
    found = _fit(data, groups).contrast(np.concatenate(read_groups(weights, "weights")[1]))
    return one_or_all(
        stat,
        {
            ContrastStat.ESTIMATE: lambda: found.value,
            ContrastStat.SE: lambda: found.std_err,
            ContrastStat.T: lambda: found.statistic(0),
            ContrastStat.DF: lambda: found.df,
            ContrastStat.P: lambda: found.p_value(0, alternative),
            ContrastStat.LOWER: lambda: found.interval(level)[0],
            ContrastStat.UPPER: lambda: found.interval(level)[1],
        },
    )


@worksheet_function(example="3.9, 3, 20")
def tukey_pvalue(
    q: Annotated[float, Number("q", "The studentized range.", at_least=0)],
    means: Means,
    df: ErrorDf,
) -> Result:
    """The area above q in the studentized range distribution."""
    return float(range_p_value(q, means, df))


@worksheet_function(example="3, 20")
def tukey_crit(means: Means, df: ErrorDf, alpha: Alpha = 0.05) -> Result:
    """The critical value q of the studentized range, as in a textbook's table."""
    return float(range_critical(alpha, means, df))
