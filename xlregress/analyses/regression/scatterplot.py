"""Scatter plots with their lines: Y against each X, or a matrix of every pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from xlregress.analyses.regression.parts.correlation_pair import r_text
from xlregress.analyses.regression.parts.reading import equation
from xlregress.data.column import ColumnKind
from xlregress.data.terms import Plain
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Flag
from xlregress.declare.inputs.related import Plotted
from xlregress.declare.menu import Menu
from xlregress.errors import InputError
from xlregress.report.blocks import (
    Block,
    Mark,
    Note,
    ResultColumn,
    ResultTable,
    Scatter,
    Series,
    Tile,
)
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed
from xlregress.report.groups import GROUP_LOOKS
from xlregress.report.report import Report
from xlregress.report.styles import Style
from xlregress.stats.arrays import Floats
from xlregress.stats.regression.factorize import factorize
from xlregress.stats.regression.fit import Fit

_MOST_IN_MATRIX = 7
_MOST_PLOTS = 24


@dataclass(frozen=True)
class _Cloud:
    """The points of a plot or of one of its groups. Without a `fit`, `problem` says why."""

    label: str
    x: Floats
    y: Floats
    fit: Fit | None
    problem: str = ""


class _Plot:
    def __init__(self, plotted: Plotted, y: int, x: int) -> None:
        data = plotted.data
        self.y_name, self.x_name = data.names[y], data.names[x]
        self.title = f"{self.y_name} against {self.x_name}"
        term, shared = data.terms[x], data.shared_rows(y, x)
        self._x_is_date = isinstance(term, Plain) and term.column.kind is ColumnKind.DATE
        self._by = f", by {plotted.grouping}" if plotted.groups else ""
        points = data.values[:, [x, y]]
        self.whole = self._cloud("All rows", points[shared])
        self.groups = [
            self._cloud(name, points[shared & rows]) for name, rows in plotted.groups.items()
        ]

    def _cloud(self, label: str, points: Floats) -> _Cloud:
        x, y = points.T
        try:
            return _Cloud(label, x, y, Fit(factorize(x[:, None], [self.x_name]), y, self.y_name))
        except InputError as problem:
            return _Cloud(label, x, y, None, str(problem))

    def chart(self, line: bool, wide: bool = False, tile: Tile | None = None) -> Scatter:
        points, lines = [], []
        for at, cloud in enumerate(self.groups or [self.whole]):
            group, name = (at, "" if tile else cloud.label) if self.groups else (None, "")
            points.append(Series(Mark.POINTS, cloud.x, cloud.y, name, group))
            if line and cloud.fit:
                ends = [cloud.x.argmin(), cloud.x.argmax()]
                lines.append(Series(Mark.LINE, cloud.x[ends], cloud.fit.fitted[ends], "", group))
        title, subtitle, fit = self.title + self._by, "", self.whole.fit
        description = f"Scatter plot of {title}."
        if tile:
            title = f"r = {r_text(fit.r)}" if fit else "r is undefined"
        elif line and fit and not self.groups:
            subtitle = f"{_equation(fit)},  R² = {Style('plain', 4).text(fit.r_squared)}"
        return Scatter(
            title,
            self.x_name,
            self.y_name,
            f"{description} {subtitle}".strip(),
            [*points, *lines],
            x_is_date=self._x_is_date,
            wide=wide,
            subtitle=subtitle,
            tile=tile,
        )


@analysis(
    menu=Menu.REGRESSION,
    title="Scatterplot",
    position=1,
    megastat="Scatterplot",
    example=Example("scores", "Data", {"y": "Verbal", "x": "Quant"}),
)
def scatterplot(
    plotted: Plotted,
    line: Annotated[
        bool, Flag("Fitted line", "Draw the least-squares line, and give its equation and R².")
    ] = True,
) -> Report:
    """Plot Y against X with its line, equation and R², by group, or a matrix of plots."""
    _check_size(plotted)
    count = len(plotted.data.names)
    blocks: list[Block] = []
    if plotted.has_y:
        plots = [_Plot(plotted, 0, x) for x in range(1, count)]
        blocks += [plot.chart(line, wide=count == 2 or bool(plotted.groups)) for plot in plots]
    else:
        grid = {(y, x): _Plot(plotted, y, x) for y in range(count) for x in range(y)}
        plots = list(grid.values())
        if plotted.groups:
            looks = zip(plotted.groups, GROUP_LOOKS, strict=False)
            key = "; ".join(f"{name}, {look.words}" for name, look in looks)
            blocks.append(Note(f"{plotted.grouping}: {key}. Each r is for all groups together."))
        blocks += [plot.chart(line, tile=Tile(x, count - 1)) for (_, x), plot in grid.items()]
    if line:
        blocks += _lines(plots, plotted.grouping)
    return Report("Scatterplot" if plotted.has_y else "Scatterplot Matrix", blocks)


def _check_size(plotted: Plotted) -> None:
    count = len(plotted.data.names)
    if len(plotted.groups) > len(GROUP_LOOKS):
        raise InputError(
            f"{plotted.grouping} has {len(plotted.groups)} groups, and a plot can tell "
            f"{len(GROUP_LOOKS)} apart.",
            field="group",
        )
    if plotted.has_y and count - 1 > _MOST_PLOTS:
        raise InputError(f"Choose up to {_MOST_PLOTS} columns as X, not {count - 1:,}.", field="x")
    if not plotted.has_y and count > _MOST_IN_MATRIX:
        raise InputError(
            f"A matrix of plots has room for {_MOST_IN_MATRIX} columns, not {count:,}. "
            "Choose fewer, or choose Y and X.",
            field="columns",
        )


def _equation(fit: Fit) -> str:
    return equation(fit).text.removeprefix("Predicted ")


def _lines(plots: Sequence[_Plot], grouping: str) -> list[Block]:
    """The table of every line, and why any is missing."""
    clouds = [(plot, cloud) for plot in plots for cloud in (*plot.groups, plot.whole)]
    notes = [
        f"{plot.title}{f' ({cloud.label})' * bool(grouping)} has no line. {cloud.problem}"
        for plot, cloud in clouds
        if not cloud.fit
    ]
    rows = [(plot, cloud.label, cloud.fit) for plot, cloud in clouds if cloud.fit]
    fits = [fit for _, _, fit in rows]
    if any(fit.is_perfect for fit in fits):
        notes.append("Where the points lie exactly on the line, its p-value is undefined.")
    columns = [
        ResultColumn("Y", [plot.y_name for plot, _, _ in rows], TEXT),
        ResultColumn("X", [plot.x_name for plot, _, _ in rows], TEXT),
        *[ResultColumn(grouping, [label for _, label, _ in rows], TEXT)] * bool(grouping),
        ResultColumn("n", [fit.n for fit in fits], COUNT),
        ResultColumn("intercept", [float(fit.coef[0]) for fit in fits]),
        ResultColumn("slope", [float(fit.coef[1]) for fit in fits]),
        ResultColumn("r", [fit.r for fit in fits], fixed(3)),
        ResultColumn("R²", [fit.r_squared for fit in fits], fixed(4)),
        ResultColumn("p-value", [float(fit.p_values[1]) for fit in fits], P_VALUE),
    ]
    table = ResultTable("Fitted lines: Y = intercept + slope × X", columns)
    return [*[table] * bool(rows), *map(Note, notes)]
