"""The tables of values that were ranked within each block, or by each judge."""

from collections.abc import Sequence

from xlregress.analyses.nonparametric.parts.mean_ranks import enough_data, ties_note
from xlregress.analyses.nonparametric.parts.ranked import rank_sums, ranks_table
from xlregress.report.blocks import ResultColumn, ResultTable, Value
from xlregress.report.formats import AS_TYPED, TEXT
from xlregress.stats.arrays import Floats
from xlregress.stats.mean_ranks import Friedman

_FEWEST_VALUES = 30


def block_rank_sums(
    test: Friedman, names: Sequence[str], values: Floats, row: str, column: str
) -> ResultTable:
    note = f"Each {row}'s values are ranked from 1, the smallest. {ties_note(test.ranks)}"
    return rank_sums(column, names, values.T, list(test.ranks.T), note)


def ranked_grid(
    heading: str, rows: Sequence[Value], columns: Sequence[str], ranks: Floats
) -> ResultTable:
    ranked = (ResultColumn(name, own, AS_TYPED) for name, own in zip(columns, ranks.T, strict=True))
    return ranks_table([ResultColumn(heading, rows, TEXT), *ranked])


def enough_blocks(test: Friedman) -> ResultTable:
    count = test.ranks.size
    detail = f"There are {count:,} values; chi-square needs about {_FEWEST_VALUES}."
    return enough_data(test, count >= _FEWEST_VALUES, detail)
