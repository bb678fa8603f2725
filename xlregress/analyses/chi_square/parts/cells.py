"""A two-way table with the chosen lines of figures under each of its rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from xlregress.analyses.chi_square.parts.shared import NOTABLE_RESIDUALS, notable
from xlregress.declare.fields import Flag
from xlregress.declare.inputs.counts import TwoWay
from xlregress.report.blocks import ResultColumn, ResultTable, Value
from xlregress.report.formats import TEXT, fixed
from xlregress.stats.arrays import Floats
from xlregress.stats.chi_square import TableTest

Expected = Annotated[bool, Flag("Expected counts", "What independence would give.", habit=True)]
Differences = Annotated[bool, Flag("O − E", "Observed minus expected.", habit=True)]
Contributions = Annotated[bool, Flag("(O − E)² / E", "Each cell's part of chi-square.", habit=True)]
ChiSquarePercents = Annotated[
    bool, Flag("% of chi-square", "Each cell's share of chi-square.", habit=True)
]
RowPercents = Annotated[bool, Flag("% of row", "Each count over its row's total.", habit=True)]
ColumnPercents = Annotated[
    bool, Flag("% of column", "Each count over its column's total.", habit=True)
]
TotalPercents = Annotated[bool, Flag("% of total", "Each count over the grand total.", habit=True)]
Residuals = Annotated[
    bool, Flag("Adjusted residuals", "A z score for each cell's departure.", habit=True)
]


@dataclass(frozen=True)
class Wanted:
    expected: bool = False
    differences: bool = False
    contributions: bool = False
    chi_square_percents: bool = False
    row_percents: bool = False
    column_percents: bool = False
    total_percents: bool = False
    residuals: bool = False


def _with_totals(cells: Floats) -> Floats:
    wide = np.column_stack([cells, cells.sum(axis=1)])
    return np.vstack([wide, wide.sum(axis=0)])


def _lines(test: TableTest, wanted: Wanted) -> Iterator[tuple[str, Floats]]:
    counts, parts = _with_totals(test.observed), _with_totals(test.contributions)
    if wanted.expected:
        yield "Expected", _with_totals(test.expected)
    if wanted.differences:
        yield "O − E", np.pad(test.differences, (0, 1))
    if wanted.contributions:
        yield "(O − E)² / E", parts
    if wanted.chi_square_percents and test.statistic:
        yield "% of chi-square", 100 * parts / test.statistic
    if wanted.row_percents:
        yield "% of row", 100 * counts / counts[:, -1:]
    if wanted.column_percents:
        yield "% of column", 100 * counts / counts[-1]
    if wanted.total_percents:
        yield "% of total", 100 * counts / test.n


def cell_table(data: TwoWay, test: TableTest, wanted: Wanted) -> ResultTable:
    # Whole numbers show without decimals among the other figures.
    lines = [("Observed", _with_totals(test.observed).astype(np.int64).tolist())]
    lines += [(name, figures.tolist()) for name, figures in _lines(test, wanted)]
    names: list[Value] = []
    for name in (*data.row_names, "Total"):
        names += [name, *[None] * (len(lines) - 1)]
    rows = [figures[at] for at in range(len(data.row_names) + 1) for _, figures in lines]
    kinds = [name for name, _ in lines] * (len(data.row_names) + 1)
    *cells, totals = zip(*rows, strict=True)
    return ResultTable(
        "Counts",
        [
            ResultColumn(data.variables[0] or "row", names, TEXT),
            *([ResultColumn("figure", kinds, TEXT)] if len(lines) > 1 else []),
            *(
                ResultColumn(name, values, fixed(2), data.variables[1])
                for name, values in zip(data.column_names, cells, strict=True)
            ),
            ResultColumn("Total", totals, fixed(2)),
        ],
        has_total=len(lines) == 1,
    )


def residual_table(data: TwoWay, test: TableTest) -> ResultTable:
    by_column = zip(data.column_names, test.adjusted_residuals.T, notable(test).T, strict=True)
    return ResultTable(
        "Adjusted residuals",
        [
            ResultColumn(data.variables[0] or "row", data.row_names, TEXT),
            *(
                ResultColumn(name, values, fixed(2), data.variables[1], flagged)
                for name, values, flagged in by_column
            ),
        ],
        [NOTABLE_RESIDUALS],
    )
