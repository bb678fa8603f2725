"""How each analysis's time, to its finished sheet, grows with the rows.

The rows are drawn at random from the analysis's example, with its measurements jittered. An
analysis of a table of counts refuses such data, and then its row says so.
"""

import sys
from functools import partial
from io import BytesIO

import numpy as np

from tests.benchmarks.timing import Scorecard, best_times, duration
from xlregress import InputError
from xlregress.data.cells import Area
from xlregress.declare.catalogue import analyses
from xlregress.declare.menu import Menu
from xlregress.report.sheet import write_workbook

SIZES = 30, 10_000, 100_000


def resampled(area, count, is_in_time):
    random = np.random.default_rng()
    header, *body = area.rows
    columns = []
    picks = random.integers(len(body), size=count).tolist()
    for column in zip(*body, strict=True):
        cells = [column[at] for at in picks]
        if all(isinstance(cell, float) for cell in column) and any(cell % 1 for cell in column):
            cells = (np.array(cells) * random.uniform(0.99, 1.01, count)).round(4).tolist()
        if len(set(column)) == len(column) and isinstance(column[0], str):
            cells = [f"{label} no. {at}" for at, label in enumerate(cells)]  # labels stay distinct
        columns.append(cells)
    if is_in_time:
        start = 2 if header[1] == "Quarter" else 1
        header, columns = ["Period", *header[start:]], [range(1, count + 1), *columns[start:]]
    return [header, *zip(*columns, strict=True)]


def to_sheet(analysis, rows):
    # Numbered periods do not say how many seasons there are.
    seasons = {"period": 4} if analysis.name == "smoothing" else {}
    write_workbook(analysis.run((Area(rows),), {**analysis.example.options, **seasons}), BytesIO())


def main(names):
    card = Scorecard("Analysis", *(f"{size:,} rows" for size in SIZES), "Growth for 10x the rows")
    for analysis in analyses():
        if analysis.example and analysis.example.topic and (not names or analysis.name in names):
            [area] = analysis.example.source()
            is_in_time = analysis.menu in (Menu.FORECASTING, Menu.QUALITY)
            runs = [
                partial(to_sheet, analysis, resampled(area, size, is_in_time)) for size in SIZES
            ]
            try:
                times = best_times(*runs, seconds=0.5, fewest=1)
            except InputError as problem:
                card.row(analysis.name, f"refuses: {problem}", "", "", "")
                continue
            growth = times[2] / times[1]
            card.row(analysis.name, *map(duration, times), f"{growth:.1f}x", met=growth <= 12.5)
    card.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
