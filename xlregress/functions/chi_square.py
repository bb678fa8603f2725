"""CHISQ_TABLE and the other functions of counts."""

import math
from enum import StrEnum
from typing import Annotated

import numpy as np

from xlregress.data.arguments import place_in, read_figures
from xlregress.data.cells import Range
from xlregress.data.column import Column
from xlregress.data.counts.margins import Totals
from xlregress.data.counts.tally import Tally, read_tally, whole_counts
from xlregress.data.layout import read_table
from xlregress.data.series import pass_errors_on
from xlregress.data.strips import is_filled, is_value, strips_of
from xlregress.data.table import Table
from xlregress.declare.fields import Choice
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.inputs.counts import CountTable, Crossed, HasTotals, numbered, rows_of
from xlregress.declare.inputs.frequencies import Estimated, expectations, lines_of
from xlregress.declare.options import Level
from xlregress.errors import ExcelError, InputError
from xlregress.functions.results import all_shown, one_or_all
from xlregress.stats import fisher
from xlregress.stats.chi_square import TableTest, fit_test, independence_test

Counts = Annotated[Range, Cells("counts", "A table of counts, with or without labels and totals.")]


class TableStat(StrEnum):
    CHI_SQUARE = "chi_square"
    DF = "df"
    P = "p"
    N = "n"
    PHI = "phi"
    CONTINGENCY = "contingency"
    CRAMERS_V = "cramers_v"
    MIN_EXPECTED = "min_expected"
    YATES = "yates"
    YATES_P = "yates_p"
    FISHER_P = "fisher_p"


class FitStat(StrEnum):
    CHI_SQUARE = "chi_square"
    DF = "df"
    P = "p"
    N = "n"
    W = "w"
    MIN_EXPECTED = "min_expected"


class CellKind(StrEnum):
    EXPECTED = "expected"
    DIFFERENCE = "difference"
    CONTRIBUTION = "contribution"
    ADJUSTED = "adjusted"


_SPELLINGS = tuple((word, "chi_square") for word in ("chisq", "chi2", "chisquare", "statistic"))


def _tally(source: Range, name: str, totals: Totals, fewest: int) -> Tally:
    strips = [strip for area in source for strip in strips_of(area)]
    table = read_figures(source, name, header=False if source[0].height == 1 else None)
    if min(source[0].height, source[0].width) == len(source) == 1:
        _refuse_gap(source, table, name)
    tally = read_tally(table, totals=totals, fewest=fewest)
    is_bare = all(is_value(strip.sorts).all() for strip in strips)
    if is_bare and any((*tally.row_names, *tally.column_names)):
        raise InputError(
            f"The first row or column of {name} could be labels or counts. Select the counts "
            "alone, or with labels in words."
        )
    return tally


def _refuse_gap(vector: Range, table: Table, name: str) -> None:
    """Closing it up would pair every later count with another category's expected value."""
    filled = table.row_numbers - vector[0].top
    if vector[0].height == 1:
        filled = np.array([column.strip.offset for column in table.columns])
    if (gaps := np.diff(filled) > 1).any():
        place = place_in(vector, int(filled[gaps.argmax()]) + 1, name)
        raise InputError(f"There is no number in {place}. If it is zero, type 0.")


def _refuse_doubt(tally: Tally) -> None:
    """A function has no note in which to say what it left out."""
    if tally.doubt:
        raise InputError(
            f"The figures in {tally.doubt} are the sums of the others. Leave them out if they are "
            'totals. If they are counts, set totals to "no".'
        )


def read_table_test(counts: Range, totals: Totals) -> TableTest:
    tally = _tally(counts, "counts", totals, fewest=2)
    _refuse_doubt(tally)
    table = CountTable.of(tally, rows_of(tally))
    return independence_test(table.counts, table.row_names, table.column_names)


def read_two_by_two(test: TableTest, figure: str) -> TableTest:
    if not test.is_two_by_two:
        height, width = test.observed.shape
        raise InputError(f"{figure} needs a 2 by 2 table, not {height} by {width}.", ExcelError.NUM)
    return test


@worksheet_function(example="Counts")
def chisq_table(
    counts: Counts,
    stat: Annotated[
        TableStat | None,
        Choice(
            "stat",
            "chi_square, df, p, n, phi, contingency, cramers_v, min_expected; for 2 by 2 also "
            "yates, yates_p, fisher_p. Leave it out for all.",
            TableStat,
            also=_SPELLINGS,
        ),
    ] = None,
    totals: HasTotals = Totals.AUTO,
) -> Result:
    """The chi-square test of independence for a table of counts, with no continuity correction."""
    test = read_table_test(counts, totals)
    figures = {
        TableStat.CHI_SQUARE: lambda: test.statistic,
        TableStat.DF: lambda: test.df,
        TableStat.P: lambda: test.p_value,
        TableStat.N: lambda: test.n,
        TableStat.PHI: lambda: test.phi,
        TableStat.CONTINGENCY: lambda: test.contingency_coefficient,
        TableStat.CRAMERS_V: lambda: test.cramers_v,
        TableStat.MIN_EXPECTED: lambda: float(test.expected.min()),
    }
    if test.is_two_by_two or (stat and stat not in figures):
        read_two_by_two(test, str(stat))
        figures[TableStat.YATES] = lambda: test.yates
        figures[TableStat.YATES_P] = lambda: test.yates_p_value
        figures[TableStat.FISHER_P] = lambda: fisher.fisher_exact(test.observed)
    return one_or_all(stat, figures)


@worksheet_function(example="Counts")
def chisq_cells(
    counts: Counts,
    kind: Annotated[
        CellKind, Choice("kind", "expected, difference, contribution or adjusted.", CellKind)
    ] = CellKind.EXPECTED,
    totals: HasTotals = Totals.AUTO,
) -> Result:
    """Each cell's expected count, O - E, contribution to chi-square or adjusted residual."""
    test = read_table_test(counts, totals)
    cells = {
        CellKind.EXPECTED: test.expected,
        CellKind.DIFFERENCE: test.differences,
        CellKind.CONTRIBUTION: test.contributions,
        CellKind.ADJUSTED: test.adjusted_residuals,
    }
    return [all_shown(row) for row in cells[kind].tolist()]


def _interval(figures: tuple[float, float, float]) -> Result:
    if not math.isfinite(figures[0]):
        raise InputError("A count of 0 leaves the ratio undefined.", ExcelError.DIV0)
    return [all_shown(figures)]


@worksheet_function(example="TwoByTwo")
def odds_ratio(counts: Counts, level: Level = 0.95) -> Result:
    """Estimate, lower, upper: the odds of the first column in row 1, over those in row 2."""
    test = read_two_by_two(read_table_test(counts, Totals.YES), "The odds ratio")
    return _interval(fisher.odds_ratio(test.observed, level))


@worksheet_function(example="TwoByTwo")
def relative_risk(counts: Counts, level: Level = 0.95) -> Result:
    """Estimate, lower, upper: the first column's share of row 1, over its share of row 2."""
    test = read_two_by_two(read_table_test(counts, Totals.YES), "The relative risk")
    return _interval(fisher.relative_risk(test.observed, level))


def _one_list(tally: Tally, name: str) -> tuple[tuple[str, ...], Column]:
    names, _, lists = lines_of(tally)
    if len(lists) != 1:
        raise InputError(f"{name} must be one column or one row of numbers.")
    return numbered(names, "Category"), lists[0]


@worksheet_function(example="Observed")
def chisq_fit(
    observed: Annotated[Range, Cells("observed", "One column or row of counts.")],
    expected: Annotated[
        Range | None,
        Cells(
            "expected", "Expected counts, shares or ratios; by default all equal.", measured=False
        ),
    ] = None,
    stat: Annotated[
        FitStat | None,
        Choice(
            "stat",
            "chi_square, df, p, n, w or min_expected. Leave it out for all.",
            FitStat,
            also=_SPELLINGS,
        ),
    ] = None,
    estimated: Estimated = 0,
    totals: HasTotals = Totals.AUTO,
) -> Result:
    """The chi-square test of goodness of fit. Expected values are scaled to the observed total."""
    tally, weights = _tally(observed, "observed", totals, fewest=1), None
    names, counts = _one_list(tally, "observed")
    if expected is None:
        _refuse_doubt(tally)
    else:
        every = _tally(expected, "expected", Totals.NO, fewest=1)
        weights = expectations(_one_list(every, "expected")[1])
        # The expected values show whether a last count that adds up is a total.
        if len(weights) == len(names) + 1 and np.isclose(weights[-1], weights[:-1].sum(), 1e-3):
            weights = weights[:-1]
        elif len(weights) > len(names) and tally.doubt:
            names, counts = _one_list(_tally(observed, "observed", Totals.NO, 1), "observed")
    test = fit_test(whole_counts(counts), weights, names, estimated)
    return one_or_all(
        stat,
        {
            FitStat.CHI_SQUARE: lambda: test.statistic,
            FitStat.DF: lambda: test.df,
            FitStat.P: lambda: test.p_value,
            FitStat.N: lambda: test.n,
            FitStat.W: lambda: test.phi,
            FitStat.MIN_EXPECTED: lambda: float(test.expected.min()),
        },
    )


@worksheet_function(example="Region, Plan")
def crosstab(
    first: Annotated[
        Range, Cells("first", "A column of categories, which make the rows.", measured=False)
    ],
    second: Annotated[
        Range, Cells("second", "The categories paired with them: the columns.", measured=False)
    ],
) -> Result:
    """The labelled table of counts for two columns of categories. CHISQ_TABLE can test it."""
    areas = (*first, *second)
    if len(areas) != 2 or {area.width for area in areas} != {1}:
        raise InputError("first and second must each be one column.")
    if areas[0].height != areas[1].height:
        raise InputError("first and second must have the same length.")
    strips = [strips_of(area)[0] for area in areas]
    pass_errors_on({"first": strips[:1], "second": strips[1:]})
    # A heading is a word that never comes again. A title stands in one column only.
    first_row = int((is_filled(strips[0].sorts) & is_filled(strips[1].sorts)).argmax())
    texts = [[strip.text(at).casefold() for at in range(len(strip))] for strip in strips]
    is_headed = all(
        column.count(column[first_row]) == 1 and not is_value(strip.sorts)[first_row]
        for column, strip in zip(texts, strips, strict=True)
    )
    table = Crossed.read(read_table(areas, header=is_headed))
    return [
        ["", *table.column_names],
        *([name, *row] for name, row in zip(table.row_names, table.counts.tolist(), strict=True)),
    ]
