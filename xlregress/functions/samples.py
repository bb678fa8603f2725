"""The arguments that hold one sample, two samples or pairs, and their readers."""

from typing import Annotated

from xlregress.data.arguments import read_variables
from xlregress.data.cells import Range
from xlregress.data.groups import read_groups
from xlregress.declare.function import Cells
from xlregress.errors import InputError
from xlregress.stats.arrays import Floats
from xlregress.stats.mean_tests import summarized
from xlregress.stats.means import Sample

Values = Annotated[Range, Cells("values", "One column or row of numbers.")]
First = Annotated[Range, Cells("first", "The first sample: one column or row of numbers.")]
Second = Annotated[Range, Cells("second", "The second sample: one column or row of numbers.")]


def read_values(source: Range, argument: str) -> Floats:
    groups = read_groups(source, argument)[1]
    if len(groups) != 1:
        raise InputError(f"{argument} must be a single column or a single row.")
    return groups[0]


def read_sample(source: Range, argument: str) -> Sample:
    return summarized(read_values(source, argument))


def read_paired(**ranges: Range) -> tuple[Floats, Floats, tuple[str, str]]:
    """The complete pairs of two ranges, and the ranges' names."""
    data = read_variables(ranges, vectors=ranges)
    (first, second), ([first_name], [second_name]) = data.values.values(), data.names.values()
    return first[:, 0], second[:, 0], (first_name, second_name)
