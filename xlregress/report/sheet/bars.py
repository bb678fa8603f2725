"""Column charts: bars by label, and histograms."""

from decimal import Decimal
from itertools import pairwise
from typing import Any

import numpy as np

from xlregress.report.blocks import Bars, Histogram
from xlregress.report.groups import GROUP_LOOKS
from xlregress.report.sheet import looks
from xlregress.report.sheet.axes import count_axis, label_style, value_axis
from xlregress.report.sheet.chart_data import ChartData
from xlregress.report.sheet.chart_options import (
    BAR,
    LABEL_CHARACTER,
    LONGEST_LINE,
    NO_LINE,
    Options,
    font,
    named,
    plotted,
    titled_axis,
)
from xlregress.report.wording import shortened


def add_bars(book: Any, chart: Any, data: ChartData, block: Bars) -> tuple[Options, Options]:
    labels = [shortened(label, LONGEST_LINE) for label in block.labels]
    heights = {
        name: np.nan_to_num(np.asarray(values, float)) for name, values in block.series.items()
    }
    for at, (name, values) in enumerate(heights.items()):
        colour = GROUP_LOOKS[at % len(GROUP_LOOKS)].colour if len(heights) > 1 else BAR
        marks = () if block.highlighted is None else block.highlighted
        chart.add_series(
            plotted(data, labels, values.tolist())
            | named(data, name, cache="name_data")
            | {"gap": 50, "fill": {"color": colour}, "border": NO_LINE}
            | {"points": [{"fill": {"color": looks.NAVY}} if mark else None for mark in marks]}
        )
    every = np.concatenate(list(heights.values()))
    y_axis = value_axis(min(0.0, every.min()), every.max() or 1.0)
    if every.min() >= 0 and (every == every.round()).all():
        y_axis = count_axis(int(every.max()))
    if block.cumulative is not None:
        line = book.add_chart({"type": "line"})
        marker = {"type": "circle", "size": 5, "fill": {"color": looks.RED}, "border": NO_LINE}
        line.add_series(
            plotted(data, labels, block.cumulative.tolist())
            | {"y2_axis": True, "line": {"color": looks.RED, "width": 1.75}, "marker": marker}
        )
        shares = {"min": 0, "max": 1, "major_unit": 0.25, "num_format": "0%"}
        line.set_y2_axis(titled_axis(data, "Cumulative share", False) | shares)
        chart.combine(line)
    legend = {"position": "bottom", "font": font(9, looks.GREY)}
    chart.set_legend(legend if len(heights) > 1 else {"none": True})
    return {"num_font": font(8, looks.GREY), "label_position": "low", "text_axis": True}, y_axis


def add_classes(
    chart: Any, data: ChartData, block: Histogram, length: int
) -> tuple[Options, Options]:
    edges = block.edges.tolist()
    finest = min(Decimal(f"{e:.15g}").normalize().as_tuple().exponent for e in edges if e)
    style = label_style(Decimal(f"1E{finest}"), max(map(abs, edges)))
    # A label could wrap after a hyphen, but not after a true minus.
    limits = ["−" * (edge < 0) + style.text(abs(edge)) for edge in edges]
    labels = [f"{low} to {high}" for low, high in pairwise(limits)]
    chart.add_series(
        plotted(data, labels, block.counts.tolist())
        | {"gap": 0, "fill": {"color": BAR}, "border": {"color": "#FFFFFF", "width": 0.75}}
    )
    chart.set_legend({"none": True})
    upright = max(map(len, limits)) * LABEL_CHARACTER * len(labels) <= length
    lettering = font(8, looks.GREY) | ({} if upright else {"rotation": -45})
    return {"num_font": lettering}, count_axis(int(block.counts.max()))
