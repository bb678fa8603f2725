"""The columns and tables that both kinds of frequency distribution show."""

from collections.abc import Mapping, Sequence

from xlregress.report.blocks import ResultColumn, ResultTable
from xlregress.report.formats import COUNT, TEXT, percent
from xlregress.stats.frequencies import Frequencies

PERCENT = percent(1)


def name_column(heading: str, names: Sequence[str]) -> ResultColumn:
    return ResultColumn(heading, [*names, "Total"], TEXT)


def count_columns(found: Frequencies, spanner: str = "") -> list[ResultColumn]:
    """A group with no values has no percents."""
    shares = [*found.shares.tolist(), 1.0] if found.total else [None] * (len(found.counts) + 1)
    return [
        ResultColumn("frequency", [*found.counts.tolist(), found.total], COUNT, spanner),
        ResultColumn("percent", shares, PERCENT, spanner),
    ]


def cumulative_columns(found: Frequencies) -> list[ResultColumn]:
    return [
        ResultColumn("frequency", [*found.cumulative.tolist(), None], COUNT, "cumulative"),
        ResultColumn("percent", [*found.cumulative_shares.tolist(), None], PERCENT, "cumulative"),
    ]


def comparison(title: str, names: ResultColumn, groups: Mapping[str, Frequencies]) -> ResultTable:
    columns = [column for name, own in groups.items() for column in count_columns(own, name)]
    return ResultTable(title, [names, *columns], ["Percents are within each group."], True)
