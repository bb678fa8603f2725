"""XBAR_LIMITS and the other functions of quality control."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Annotated

import numpy as np

from xlregress.data.arguments import is_single, place_in, read_variables, single_cell
from xlregress.data.cells import Range
from xlregress.data.limits import MAX_ROWS
from xlregress.declare.fields import Choice, Number, Whole
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.errors import ExcelError, InputError
from xlregress.functions.results import one_or_all, stat_choice
from xlregress.stats.arrays import Floats
from xlregress.stats.quality import counted, limits
from xlregress.stats.quality.constants import factors
from xlregress.stats.quality.measured import Capability, Spread, Subgroups, moving_sigma


class Line(StrEnum):
    LCL = "lcl"
    CENTER = "center"
    UCL = "ucl"


class Index(StrEnum):
    CP = "cp"
    CPK = "cpk"
    CPL = "cpl"
    CPU = "cpu"
    PP = "pp"
    PPK = "ppk"
    SIGMA = "sigma"
    OUTSIDE = "outside"


_SIZE = Number("sizes", "The size of every sample.", name="sizes", above=0)
_FOR_SIZE = "The sample size that the limits are for. Needed only if the sizes vary."

Rows = Annotated[Range, Cells("data", "The measurements, with a subgroup on each row.")]
Values = Annotated[Range, Cells("data", "One column or row of measurements, in time order.")]
Defectives = Annotated[Range, Cells("counts", "Each sample's number, or proportion, defective.")]
Defects = Annotated[Range, Cells("counts", "Each sample's number of defects.")]
Sizes = Annotated[Range, Cells("sizes", "Each sample's size, or one size for all.")]
Stat = Annotated[Line | None, stat_choice(Line)]
From = Annotated[Spread, Choice("spread", 'Estimate sigma from "range" or "stdev".', Spread)]
SubgroupSize = Annotated[int | None, Whole("n", _FOR_SIZE, at_least=2, at_most=MAX_ROWS)]
SampleSize = Annotated[float | None, Number("n", _FOR_SIZE, above=0)]


def _lines(found: limits.Limits, stat: Line | None) -> Result:
    lines = zip(Line, (found.lower, found.center, found.upper), strict=True)
    return one_or_all(stat, {name: partial(float, line[0]) for name, line in lines})


def _one_size(sizes: Floats, n: float | None) -> Floats:
    if n is None and np.ptp(sizes):
        raise InputError("The sample sizes vary, and so do the limits. Give n, the size you want.")
    return np.array([n or sizes[0]], dtype=float)


def _subgroups(data: Range) -> Subgroups:
    return Subgroups.of_rows(read_variables({"data": data}, vectors=[], gaps=True).values["data"])


def _individuals(data: Range) -> tuple[Floats, float]:
    """The values and their sigma."""
    values = read_variables({"data": data}, vectors=["data"]).values["data"][:, 0]
    return values, moving_sigma(values)


def _inspected(
    counts: Range,
    sizes: Range | None,
    read: Callable[[Floats, Floats, counted.Place, counted.Place], Floats],
) -> tuple[Floats, Floats]:
    ranges = {"counts": counts} | ({"sizes": sizes} if sizes and not is_single(sizes) else {})
    found = read_variables(ranges, vectors=list(ranges))
    values = found.values["counts"][:, 0]
    if "sizes" in ranges:
        amounts = found.values["sizes"][:, 0]
    else:
        amounts = np.full(values.size, _SIZE.value(single_cell(sizes, "sizes")) if sizes else 1.0)

    def place(name: str, at: int) -> str:
        return place_in(ranges[name], int(found.used[at]), name) if name in ranges else name

    return read(values, amounts, partial(place, "counts"), partial(place, "sizes")), amounts


def _proportions(counts: Range, sizes: Range, n: float | None) -> tuple[limits.Limits, Floats]:
    values, amounts = _inspected(counts, sizes, counted.defective_counts)
    size = _one_size(amounts, n)
    return limits.proportion_limits(counted.pooled_share(values, amounts), size), size


def _rates(counts: Range, sizes: Range | None, n: float | None) -> limits.Limits:
    values, amounts = _inspected(counts, sizes, counted.defect_counts)
    return limits.rate_limits(counted.pooled_rate(values, amounts), _one_size(amounts, n))


@worksheet_function(example="Subgroups")
def xbar_limits(
    data: Rows, stat: Stat = None, spread: From = Spread.RANGE, n: SubgroupSize = None
) -> Result:
    """The center line and control limits of an X-bar chart."""
    groups = _subgroups(data)
    mean, size = float(groups.values.mean()), _one_size(groups.sizes, n)
    return _lines(limits.mean_limits(mean, groups.sigma(spread), size), stat)


@worksheet_function(example="Subgroups")
def range_limits(data: Rows, stat: Stat = None, n: SubgroupSize = None) -> Result:
    """The center line and control limits of an R chart."""
    groups = _subgroups(data)
    return _lines(limits.range_limits(groups.sigma(Spread.RANGE), _one_size(groups.sizes, n)), stat)


@worksheet_function(example="Subgroups")
def stdev_limits(data: Rows, stat: Stat = None, n: SubgroupSize = None) -> Result:
    """The center line and control limits of an S chart."""
    groups = _subgroups(data)
    size = _one_size(groups.sizes, n)
    return _lines(limits.std_dev_limits(groups.sigma(Spread.STD_DEV), size), stat)


@worksheet_function(example="Sales")
def indiv_limits(data: Values, stat: Stat = None) -> Result:
    """The center line and control limits of an individuals chart."""
    values, sigma = _individuals(data)
    return _lines(limits.mean_limits(float(values.mean()), sigma, np.ones(1)), stat)


@worksheet_function(example="Sales")
def mr_limits(data: Values, stat: Stat = None) -> Result:
    """The center line and control limits of a moving range chart."""
    return _lines(limits.range_limits(_individuals(data)[1], np.array([2.0])), stat)


@worksheet_function(example="Defects, Inspected")
def p_limits(counts: Defectives, sizes: Sizes, stat: Stat = None, n: SampleSize = None) -> Result:
    """The center line and control limits of a p chart, of the proportion defective."""
    return _lines(_proportions(counts, sizes, n)[0], stat)


@worksheet_function(example="Defects, Inspected")
def np_limits(counts: Defectives, sizes: Sizes, stat: Stat = None, n: SampleSize = None) -> Result:
    """The center line and control limits of an np chart, of the number defective."""
    found, size = _proportions(counts, sizes, n)
    return _lines(found.times(size), stat)


@worksheet_function(example="Defects")
def c_limits(counts: Defects, stat: Stat = None) -> Result:
    """The center line and control limits of a c chart, of the number of defects."""
    return _lines(_rates(counts, None, None), stat)


@worksheet_function(example="Defects, Inspected")
def u_limits(counts: Defects, sizes: Sizes, stat: Stat = None, n: SampleSize = None) -> Result:
    """The center line and control limits of a u chart, of defects per unit."""
    return _lines(_rates(counts, sizes, n), stat)


@worksheet_function(example="Subgroups, 494, 506")
def capability(
    data: Annotated[Range, Cells("data", "A subgroup on each row, or one column of values.")],
    lsl: Annotated[float | None, Number("lsl", "The lower specification limit.")] = None,
    usl: Annotated[float | None, Number("usl", "The upper specification limit.")] = None,
    stat: Annotated[Index | None, stat_choice(Index)] = None,
    spread: From = Spread.RANGE,
) -> Result:
    """Cp, Cpk and the share expected outside the specification. One column uses moving ranges."""
    if len(read_variables({"data": data}, vectors=[], gaps=True).names["data"]) > 1:
        groups = _subgroups(data)
        values, sigma = groups.values, groups.sigma(spread)
    elif spread is Spread.RANGE:
        values, sigma = _individuals(data)
    else:
        raise InputError("Single values have no subgroup standard deviations. Ask for pp or ppk.")
    within = Capability(float(values.mean()), sigma, lsl, usl)
    figures = {
        Index.CP: lambda: within.cp,
        Index.CPK: lambda: within.cpk,
        Index.CPL: lambda: within.lower,
        Index.CPU: lambda: within.upper,
        Index.PP: lambda: within.overall(values).cp,
        Index.PPK: lambda: within.overall(values).cpk,
        Index.SIGMA: lambda: sigma,
        Index.OUTSIDE: lambda: within.expected_outside,
    }
    if stat and np.isnan(figures[stat]()):
        raise InputError(f"{stat} needs the other specification limit too.", ExcelError.NUM)
    return one_or_all(stat, figures)


@worksheet_function(example="5")
def control_constants(
    n: Annotated[int, Whole("n", "The subgroup size.", at_least=2, at_most=MAX_ROWS)],
) -> Result:
    """The table of control-chart constants for one subgroup size: A2, D3, D4, d2 and the rest."""
    return [[name, value] for name, value in factors(n).items()]
