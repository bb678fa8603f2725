"""The histogram of the totals, which follows the Marks sheet."""

from bisect import bisect_left
from itertools import pairwise
from math import ceil
from typing import Any

from xlregress.grading.gradebook.marks import SUM_COLUMN, marks_column
from xlregress.grading.gradebook.page import FIRST_ROW, NUMBER, Column, Live, Page
from xlregress.grading.results.graded import DECIMALS, Graded
from xlregress.report.sheet import looks
from xlregress.report.sheet.chart_options import BAR, font

TOTALS_HELP = "Only those with a total are counted, and a team counts once."
_BINS, _MOST_STEPS = 10, 15
_PLACE, _SIZE = "D3", {"width": 660, "height": 360}


def write_totals(page: Page, graded: Graded, chart: Any) -> None:
    totals = sorted(r.total for r in graded.results if r.total is not None)
    cells = marks_column(graded, SUM_COLUMN)
    # The outer classes are open, so that a bonus or a penalty still counts.
    edges = [round(graded.possible * at / _BINS, DECIMALS) for at in range(1, _BINS)]
    below = [
        Live("0", 0),
        *(Live(f'COUNTIF({cells},"<"&{edge:.15g})', bisect_left(totals, edge)) for edge in edges),
        Live(f"COUNT({cells})", len(totals)),
    ]
    labels = [f"{100 * at // _BINS} to {100 * (at + 1) // _BINS}%" for at in range(_BINS)]
    counts = [
        Live(f"={high.formula}-{low.formula}", float(high.value) - float(low.value))
        for low, high in pairwise(below)
    ]
    columns = [Column("Share of the points", 150), Column("Students", 90, NUMBER)]
    page.table(columns, zip(labels, counts, strict=True))
    top, bottom = FIRST_ROW - 1, page.row - 1
    chart.add_series(
        {
            "categories": [page.sheet.name, top, 0, bottom, 0],
            "values": [page.sheet.name, top, 1, bottom, 1],
            "gap": 0,
            "fill": {"color": BAR},
            "border": {"color": "#FFFFFF"},
        }
    )
    _dress(chart, f"Totals, out of {graded.possible:g}", ceil(len(graded.results) / _MOST_STEPS))
    page.sheet.insert_chart(_PLACE, chart, {"description": "A histogram of the students' totals."})


def _dress(chart: Any, title: str, step: int) -> None:
    axis = {
        "name_font": font(10, looks.INK),
        "num_font": font(9, looks.GREY),
        "line": {"color": looks.RULE},
    }
    gridlines = {"visible": True, "line": {"color": looks.FAINT}}
    chart.set_title({"name": title, "name_font": font(11, looks.NAVY, bold=True)})
    chart.set_x_axis(axis | {"name": "Share of the points"})
    chart.set_y_axis(
        axis | {"name": "Students", "min": 0, "major_unit": step, "major_gridlines": gridlines}
    )
    chart.set_legend({"none": True})
    chart.set_chartarea({"border": {"color": looks.FAINT}})
    chart.set_size(_SIZE)
