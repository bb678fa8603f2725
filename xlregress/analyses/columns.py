"""The columns, figures and tables that reports of several menus have, so that they look alike."""

from collections.abc import Sequence
from math import isnan

from xlregress.report.blocks import Figure, ResultColumn, ResultTable, Value, Values
from xlregress.report.formats import COUNT, P_VALUE, TEXT, Format, fixed, scaled
from xlregress.report.wording import level_text
from xlregress.stats.arrays import Floats, Indexes

_IN_UNITS = scaled()


def with_blanks(values: Floats) -> list[Value]:
    """An empty cell in place of each NaN, which a table would call undefined."""
    return [None if isnan(value) else value for value in values.tolist()]


def limit_columns(
    lower: Values, upper: Values, level: float, spanner: str = "", format: Format = _IN_UNITS
) -> list[ResultColumn]:
    return [
        ResultColumn(f"{level_text(level)} {end}", values, format, spanner)
        for end, values in (("lower", lower), ("upper", upper))
    ]


def limit_figures(
    interval: Sequence[float], level: float, of: str = "", format: Format = _IN_UNITS
) -> list[Figure]:
    return [
        Figure(f"{of} {level_text(level)} {end}".strip(), value, format)
        for end, value in zip(("lower", "upper"), interval, strict=True)
    ]


def anova_columns(
    sources: Sequence[str],
    ss: Sequence[float],
    df: Sequence[float],
    ms: Sequence[float],
    f: Sequence[float],
    p_values: Sequence[float],
) -> list[ResultColumn]:
    """A figure that the last sources lack is left blank."""

    def column(heading: str, values: Sequence[Value], format: Format = _IN_UNITS) -> ResultColumn:
        return ResultColumn(heading, [*values, *[None] * (len(sources) - len(values))], format)

    return [
        column("Source", sources, TEXT),
        column("SS", ss),
        column("df", df, COUNT),
        column("MS", ms),
        column("F", f, fixed(2)),
        column("p-value", p_values, P_VALUE),
    ]


def triangle_table(
    title: str,
    names: Sequence[str],
    cells: Floats | Indexes,
    format: Format,
    shades: Floats | None = None,
) -> ResultTable:
    """The diagonal of a square of variables, and what lies below it."""
    columns = [
        ResultColumn(
            name,
            [None] * at + cells[at:, at].tolist(),
            format,
            shaded_by=None if shades is None else shades[:, at],
        )
        for at, name in enumerate(names)
    ]
    return ResultTable(title, [ResultColumn("variable", names, TEXT), *columns], triangular=True)
