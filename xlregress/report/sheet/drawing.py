"""Draws a report's charts as native Excel charts."""

from typing import Any

from xlregress.report.blocks import Bars, Scatter
from xlregress.report.sheet import looks
from xlregress.report.sheet.bars import add_bars, add_classes
from xlregress.report.sheet.chart_data import ChartData
from xlregress.report.sheet.chart_options import AXIS_MARGINS, font, named, titled_axis
from xlregress.report.sheet.points import add_points
from xlregress.report.sheet.sections import Frame

_TITLE_CHARACTER = 8  # pixels


def draw(book: Any, data: ChartData, frame: Frame) -> Any:
    """The XlsxWriter chart for a frame. Its numbers are added to `data`."""
    block = frame.chart
    subtitle, small = "", False
    if isinstance(block, Scatter):
        subtitle, small = block.subtitle, block.tile is not None
        chart = book.add_chart({"type": "scatter", "subtype": "straight_with_markers"})
        x_axis, y_axis = add_points(chart, data, block, frame.width - AXIS_MARGINS)
    elif isinstance(block, Bars):
        chart = book.add_chart({"type": "column"})
        x_axis, y_axis = add_bars(book, chart, data, block)
    else:
        chart = book.add_chart({"type": "column"})
        x_axis, y_axis = add_classes(chart, data, block, frame.width - AXIS_MARGINS)
    heading = [block.title, subtitle]
    size = 11 if max(map(len, heading)) * _TITLE_CHARACTER < frame.width and not small else 9
    title = named(data, *heading) | {"name_font": font(size, looks.NAVY, bold=True)}
    chart.set_title(title if block.title else {"none": True})
    chart.set_x_axis(titled_axis(data, block.x_title, small) | x_axis)
    gridlines = {"visible": True, "line": {"color": looks.FAINT, "width": 0.5}}
    chart.set_y_axis(
        titled_axis(data, block.y_title, small) | {"major_gridlines": gridlines} | y_axis
    )
    chart.set_chartarea({"border": {"color": looks.FAINT}, "fill": {"color": "#FFFFFF"}})
    chart.set_size({"width": frame.width, "height": frame.height})
    chart.show_hidden_data()
    return chart
