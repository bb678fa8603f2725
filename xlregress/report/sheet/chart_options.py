"""What every kind of chart is made of, as XlsxWriter takes it."""

from typing import Any, TypeAlias

from xlregress.report.sheet import looks
from xlregress.report.sheet.chart_data import ChartData
from xlregress.report.wording import in_order, shortened

Options: TypeAlias = dict[str, Any]

NO_LINE = {"none": True}
BAR = "#6F9CD1"
AXIS_MARGINS, LABEL_CHARACTER = 90, 7  # pixels
LONGEST_LINE = 120  # two make a title, for which Excel allows 255 characters
_MOST_CACHED = 1000


def font(size: int, colour: str, bold: bool = False) -> Options:
    return {"name": looks.FONT, "size": size, "color": colour, "bold": bold}


def named(data: ChartData, *lines: str, cache: str = "data") -> Options:
    """A name that could pass for a formula is put in a cell, where it is sure to stay text."""
    name = "\n".join(shortened(in_order(line), LONGEST_LINE) for line in lines if line)
    if "!" in name or name.startswith("="):
        return {"name": data.reference([name])[:3], cache: [name]}
    return {"name": name} if name else {}


def titled_axis(data: ChartData, title: str, small: bool) -> Options:
    return named(data, title) | {
        "name_font": font(10 if len(title) < 36 and not small else 8, looks.INK),
        "num_font": font(9, looks.GREY),
        "line": {"color": looks.RULE, "width": 0.75},
        "major_gridlines": {"visible": False},
    }


def _cached(values: list[Any]) -> list[Any]:
    """A chart's own copy of its cells is for previews. Excel draws a long series without one."""
    return values if len(values) <= _MOST_CACHED or isinstance(values[0], str) else []


def plotted(data: ChartData, x: list[Any], y: list[Any]) -> Options:
    return {
        "categories": data.reference(x),
        "categories_data": _cached(x),
        "values": data.reference(y),
        "values_data": _cached(y),
    }
