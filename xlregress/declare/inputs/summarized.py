"""Samples that a test needs only the mean, standard deviation and size of: data or figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import nan, sqrt
from typing import Annotated, NamedTuple, Self

import numpy as np

from xlregress.data.rows import Rows
from xlregress.data.table import Table
from xlregress.data.tokens import folded
from xlregress.declare.fields import ManyColumns, Number, Text, Whole
from xlregress.declare.inputs.described import RawSamples
from xlregress.declare.inputs.parts.frequency_table import Frequency
from xlregress.declare.inputs.parts.mistaken import comparable, frequency_column, holds_figures
from xlregress.declare.inputs.parts.numeric import numeric_terms
from xlregress.declare.inputs.samples import Group, Samples, Stacked, samples_to_compare
from xlregress.declare.kind import NO_ROWS, InputKind
from xlregress.errors import ExcelError, InputError
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats
from xlregress.stats.mean_tests import summarized
from xlregress.stats.means import Sample

_SD = "The sample's standard deviation, s."
_VARIANCE = "The sample's variance, s², in place of its standard deviation."
Mean = Annotated[float | None, Number("Mean", "The sample's mean.")]
Sd = Annotated[float | None, Number("Std. dev.", _SD, at_least=0)]
Variance = Annotated[float | None, Number("Or variance", _VARIANCE, at_least=0)]
Size = Annotated[int | None, Whole("Sample size n", "The number of values.", at_least=1)]
Mean1 = Annotated[float | None, Number("Mean 1", "The first sample's mean.")]
Sd1 = Annotated[float | None, Number("Std. dev. 1", _SD, at_least=0)]
Variance1 = Annotated[float | None, Number("Or variance 1", _VARIANCE, at_least=0)]
Size1 = Annotated[int | None, Whole("Sample size 1", "The first sample's size.", at_least=1)]
Mean2 = Annotated[float | None, Number("Mean 2", "The second sample's mean.")]
Sd2 = Annotated[float | None, Number("Std. dev. 2", _SD, at_least=0)]
Variance2 = Annotated[float | None, Number("Or variance 2", _VARIANCE, at_least=0)]
Size2 = Annotated[int | None, Whole("Sample size 2", "The second sample's size.", at_least=1)]


class Stated(NamedTuple):
    """One sample's figures as typed. NaN stands for a mean that the analysis does not ask for."""

    mean: float | None
    sd: float | None
    n: int | None
    variance: float | None = None

    def sample(self, suffix: str) -> Sample:
        """`suffix` ends the names of its fields. A known sigma may make up for a missing sd."""
        if self.mean is None:
            raise InputError(f"Mean {suffix}".strip() + " is needed.", field=f"mean{suffix}")
        if self.n is None:
            raise InputError(f"Sample size {suffix or 'n'} is needed.", field=f"n{suffix}")
        if self.sd is None and self.variance is None and np.isnan(self.mean):
            raise InputError("Give the standard deviation or the variance.", field=f"sd{suffix}")
        if self.variance is None:
            return Sample(self.n, self.mean, nan if self.sd is None else self.sd)
        if self.sd is not None:
            raise InputError(
                "Give the standard deviation or the variance, not both.", field=f"sd{suffix}"
            )
        return Sample(self.n, self.mean, sqrt(self.variance))


@dataclass(frozen=True)
class Summarized(InputKind):
    """Any number of samples. `data` is None if they were given as figures."""

    names: tuple[str, ...]
    samples: tuple[Sample, ...]
    data: Samples | None
    rows: Rows

    @classmethod
    def of(cls, data: Samples) -> Self:
        return cls(data.names, tuple(map(summarized, data.values)), data, data.rows)

    @classmethod
    def stated(cls, *figures: Stated) -> Self:
        """The fields of several samples are numbered: mean1, sd1, n1, mean2 and so on."""
        if len(figures) == 1:
            return cls(("X",), (figures[0].sample(""),), None, NO_ROWS)
        numbered = {str(at): own for at, own in enumerate(figures, 1)}
        samples = tuple(own.sample(at) for at, own in numbered.items())
        return cls(tuple(f"Group {at}" for at in numbered), samples, None, NO_ROWS)

    @property
    def values(self) -> Sequence[Floats | None]:
        return self.data.values if self.data else [None] * len(self.names)

    @property
    def subjects(self) -> list[str]:
        """Each sample in a sentence, such as "Sales for North" if the data are stacked."""
        variable = self.data and self.data.variable
        return [f"{variable} for {name}" if variable else name for name in self.names]

    def logged(self) -> Self:
        if not self.data:
            raise InputError("The log scale needs the data, not summary figures.", field="log")
        data = self.data
        samples = zip(self.subjects, data.names, data.values, data.positions, strict=True)
        for name, own, values, positions in samples:
            if (values <= 0).any():
                (term,) = numeric_terms(data.labels.table, [data.variable or own], "columns")
                places = term.cell_names(positions[values <= 0])
                raise InputError(
                    f"{name} is zero or less in {places}, and has no logarithm there.",
                    ExcelError.NUM,
                    "log",
                )
        return self.of(replace(data, values=tuple(map(np.log, data.values))))


class EachSample(Summarized):
    """One sample, or several that are each analysed alone."""

    @classmethod
    def read(
        cls,
        table: Table,
        columns: Annotated[
            Sequence[str] | None,
            ManyColumns(
                "Columns, side by side", "Each is analysed alone; by default, all measurements."
            ),
        ] = None,
        y: Stacked = None,
        group: Group = None,
        frequency: Frequency = None,
    ) -> Self:
        return cls.of(RawSamples.read(table, columns, y, group, frequency))

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        if frequency_column(table) or holds_figures(table):
            return RawSamples.suggest(table)
        return {"columns": [column.name for column in comparable(table, fewest=1)[:1]]}


class EachMean(EachSample):
    @classmethod
    def from_summary(cls, mean: Mean = None, sd: Sd = None, n: Size = None) -> Self:
        return cls.stated(Stated(mean, sd, n))


class EachVariance(EachSample):
    @classmethod
    def from_summary(cls, sd: Sd = None, variance: Variance = None, n: Size = None) -> Self:
        return cls.stated(Stated(nan, sd, n, variance))


class TwoSamples(Summarized):
    @classmethod
    def read(
        cls,
        table: Table,
        columns: Annotated[
            Sequence[str] | None,
            ManyColumns("Two columns, side by side", "A column for each sample.", pair=True),
        ] = None,
        y: Stacked = None,
        group: Group = None,
        first: Annotated[
            str | None, Text("First group, if stacked", "By default, the first in the data.")
        ] = None,
        second: Annotated[
            str | None, Text("Second group, if stacked", "Needed with three or more groups.")
        ] = None,
    ) -> Self:
        data = samples_to_compare(table, columns, y, group)
        return cls.of(_two_of(data, first, second))

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        suggested = Samples.suggest(table)
        two = [column.name for column in comparable(table, 2)[:2]]
        return {"columns": two} if "columns" in suggested else suggested


class TwoMeans(TwoSamples):
    @classmethod
    def from_summary(
        cls,
        mean1: Mean1 = None,
        sd1: Sd1 = None,
        n1: Size1 = None,
        mean2: Mean2 = None,
        sd2: Sd2 = None,
        n2: Size2 = None,
    ) -> Self:
        return cls.stated(Stated(mean1, sd1, n1), Stated(mean2, sd2, n2))


class TwoVariances(TwoSamples):
    @classmethod
    def from_summary(
        cls,
        sd1: Sd1 = None,
        variance1: Variance1 = None,
        n1: Size1 = None,
        sd2: Sd2 = None,
        variance2: Variance2 = None,
        n2: Size2 = None,
    ) -> Self:
        return cls.stated(Stated(nan, sd1, n1, variance1), Stated(nan, sd2, n2, variance2))


def _place(data: Samples, name: str, field: str) -> int:
    for at, own in enumerate(data.names):
        if folded(own) in (folded(name), folded(f"{data.group} {name}")):
            return at
    raise InputError(f'There is no group "{name}", only {listed(data.names)}.', field=field)


def _two_of(data: Samples, first: str | None, second: str | None) -> Samples:
    named = {"first": first, "second": second}
    places = {field: _place(data, name, field) for field, name in named.items() if name}
    rest = [at for at in range(len(data.names)) if at not in places.values()]
    if len(places) == 2 and places["first"] == places["second"]:
        raise InputError("Name two different groups.", field="second")
    if len(places) < 2 and len(data.names) != 2:
        is_crowded = data.group and len(data.names) > 2
        raise InputError(
            f"Two samples are needed, not {len(data.names)}: {listed(data.names)}. "
            + ("Name the first and the second group." if is_crowded else "Choose two columns."),
            field="first" if is_crowded else "columns",
        )
    order = [places[field] if field in places else rest.pop(0) for field in named]
    rows = data.rows
    if rest:
        used = np.union1d(*(data.positions[at] for at in order))
        note = f"Not compared: {listed(data.names[at] for at in rest)}."
        rows = Rows(used, f"{len(used):,} rows used", (*rows.notes, note))
    return replace(
        data,
        names=tuple(data.names[at] for at in order),
        values=tuple(data.values[at] for at in order),
        positions=tuple(data.positions[at] for at in order),
        rows=rows,
    )
