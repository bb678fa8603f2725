"""The parts of a report. They say what to show, never where."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from xlregress.report.formats import Format, scaled

# None leaves a cell empty. NaN and infinity mean "undefined" and are shown as a word.
Value: TypeAlias = float | int | str | None
Values: TypeAlias = Sequence[Value] | NDArray[np.float64] | NDArray[np.int64]
Marks: TypeAlias = Sequence[bool] | NDArray[np.bool_]


@dataclass(frozen=True)
class Headline:
    """The answer in one line, such as the fitted equation."""

    text: str


@dataclass(frozen=True)
class Sentences:
    """What the results mean, in plain words. Users can switch these off."""

    lines: Sequence[str]


@dataclass(frozen=True)
class Note:
    """A fact that the reader needs, such as rows that were left out. Always shown."""

    text: str


@dataclass(frozen=True)
class Figure:
    label: str
    value: Value
    format: Format = field(default_factory=scaled)


@dataclass(frozen=True)
class Summary:
    """Labelled figures, in one or more stacks that stand side by side."""

    title: str
    stacks: Sequence[Sequence[Figure]]


@dataclass(frozen=True)
class ResultColumn:
    """`spanner` is a heading shared with neighbours; `flagged` cells get the "unusual" colour.

    `shaded_by` has a p-value for each cell, which gives it one of the two yellows or none.
    """

    heading: str
    values: Values
    format: Format = field(default_factory=scaled)
    spanner: str = ""
    flagged: Marks | None = None
    shaded_by: NDArray[np.float64] | None = None


@dataclass(frozen=True)
class ResultTable:
    """The first column names the rows. A last column of text may hold whole sentences.

    A table with a row per observation sets `essential`: the rows to keep if it must be cut.
    A `triangular` one is empty above its diagonal, so its later parts skip their empty rows.
    `keep_whole` stops a sheet from splitting a wide table into parts.
    """

    title: str
    columns: Sequence[ResultColumn]
    footnotes: Sequence[str] = ()
    has_total: bool = False
    essential: Marks | None = None
    triangular: bool = False
    keep_whole: bool = False


class Mark(Enum):
    """How a series is drawn."""

    POINTS = auto()
    UNUSUAL_POINTS = auto()
    JOINED_POINTS = auto()
    TRACE = auto()  # joined points, too many to mark
    LINE = auto()  # the fitted line
    INNER_BAND = auto()  # one edge of a confidence band
    OUTER_BAND = auto()  # one edge of a prediction band
    REFERENCE = auto()  # a quiet guide, such as zero
    OUTLINE = auto()  # a thin line, as of a box
    AREA = auto()  # the area under its points, which must lie close together


@dataclass(frozen=True)
class Series:
    """A series with no name stays out of the legend. `group` picks one of `GROUP_LOOKS`.

    `labels` has a text, perhaps empty, to stand beside each point.
    """

    mark: Mark
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    name: str = ""
    group: int | None = None
    labels: Sequence[str] = ()


class Tile(NamedTuple):
    """A small chart's place in a row that has room for `across`. Column 0 starts a new row."""

    column: int
    across: int


@dataclass(frozen=True)
class Scatter:
    """`description` is the alt text. A `wide` chart fills the page; others come in pairs.

    `x_names` and `y_names` stand at 1, 2, ... along their axis, in place of numbers.
    """

    title: str
    x_title: str
    y_title: str
    description: str
    series: Sequence[Series]
    x_is_date: bool = False
    wide: bool = False
    subtitle: str = ""
    tile: Tile | None = None
    x_names: Sequence[str] = ()
    y_names: Sequence[str] = ()


@dataclass(frozen=True)
class Histogram:
    """`edges` has one more entry than `counts`."""

    title: str
    x_title: str
    y_title: str
    description: str
    edges: NDArray[np.float64]
    counts: NDArray[np.int64]
    wide: bool = False


@dataclass(frozen=True)
class Bars:
    """Each series has a height for each label. A lone series can have `highlighted` bars, and
    `cumulative` shares of the total, which make a Pareto chart.
    """

    title: str
    x_title: str
    y_title: str
    description: str
    labels: Sequence[str]
    series: Mapping[str, Values]
    highlighted: Marks | None = None
    cumulative: NDArray[np.float64] | None = None
    wide: bool = False


Chart: TypeAlias = Scatter | Histogram | Bars
Block: TypeAlias = Headline | Sentences | Note | Summary | ResultTable | Chart
