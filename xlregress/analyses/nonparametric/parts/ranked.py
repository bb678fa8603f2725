"""The table of ranks, and what a report says of ties."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import numpy as np

from xlregress.declare.fields import Flag
from xlregress.declare.inputs.samples import Samples
from xlregress.report.blocks import ResultColumn, ResultTable
from xlregress.report.formats import AS_TYPED, COUNT, TEXT, fixed
from xlregress.stats.arrays import Floats

ShowRanks = Annotated[bool, Flag("Ranked data", "List every value with its rank.", habit=True)]


def ranks_table(
    columns: Sequence[ResultColumn],
    footnote: str = "The smallest value has rank 1. Tied values share the mean of their ranks.",
) -> ResultTable:
    """A row for each observation, which the first column names."""
    no_row_is_essential = np.zeros(len(columns[0].values), dtype=bool)
    return ResultTable("Ranked data", columns, [footnote], essential=no_row_is_essential)


def ranked_samples(data: Samples, ranks: Sequence[Floats]) -> ResultTable:
    """Independent samples, one below the other. `ranks` has each sample's share of the ranks."""
    groups = [name for name, own in zip(data.names, ranks, strict=True) for _ in own]
    return ranks_table(
        [
            data.labels.column(np.concatenate(data.positions)),
            ResultColumn(data.group or "sample", groups, TEXT),
            ResultColumn(data.variable or "value", np.concatenate(data.values), AS_TYPED),
            ResultColumn("rank", np.concatenate(ranks), AS_TYPED),
        ]
    )


def rank_sums(
    heading: str,
    names: Sequence[str],
    values: Iterable[Floats],
    ranks: Sequence[Floats],
    footnote: str,
) -> ResultTable:
    """`values` and `ranks` have an array for each of the `names`."""
    return ResultTable(
        "Rank sums",
        [
            ResultColumn(heading, names, TEXT),
            ResultColumn("n", [len(own) for own in ranks], COUNT),
            ResultColumn("median", [float(np.median(own)) for own in values]),
            ResultColumn("sum of ranks", [float(own.sum()) for own in ranks], fixed(1)),
            ResultColumn("mean rank", [float(own.mean()) for own in ranks], fixed(2)),
        ],
        [footnote],
    )


def ties_text(sizes: Floats) -> str:
    """For the result of `tie_sizes`."""
    if not sizes.size:
        return "There are no ties."
    sets = f"{len(sizes):,} set{'s' * (len(sizes) > 1)}"
    return f"{sizes.sum():,.0f} values are tied, in {sets}, and share the mean of their ranks."
