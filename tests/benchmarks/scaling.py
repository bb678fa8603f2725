"""How each analysis's time, to its finished sheet, grows with the rows.

The rows are drawn at random from the analysis's example, with its measurements jittered. An
analysis of a table of counts or of dated rows may refuse such data, and then its row says so.
"""

import sys
from functools import partial
from io import BytesIO

import numpy as np

from tests.benchmarks.timing import Scorecard, best_times, duration
from xlregress import InputError
from xlregress.data.cells import Area
from xlregress.declare.catalogue import analyses
from xlregress.report.sheet import write_workbook

SIZES = 30, 10_000, 100_000


def resampled(area, count):
    random = np.random.default_rng()
    header, *body = area.rows
    columns = []
    picks = random.integers(len(body), size=count).tolist()
    for column in zip(*body, strict=True):
        cells = [column[at] for at in picks]
        if all(isinstance(cell, float | int) for cell in column) and len(set(column)) > 8:
            cells = (np.array(cells) * random.uniform(0.99, 1.01, count)).round(4).tolist()
        columns.append(cells)
    return [header, *zip(*columns, strict=True)]


def to_sheet(analysis, rows):
    write_workbook(analysis.run((Area(rows),), analysis.example.options), BytesIO())


def main(names):
    card = Scorecard("Analysis", *(f"{size:,} rows" for size in SIZES), "Growth for 10x the rows")
    for analysis in analyses():
        if analysis.example and analysis.example.topic and (not names or analysis.name in names):
            [area] = analysis.example.source()
            runs = [partial(to_sheet, analysis, resampled(area, size)) for size in SIZES]
            try:
                times = best_times(*runs, seconds=0.5, fewest=2)
            except InputError:
                card.row(analysis.name, "refuses such rows", "", "", "")
                continue
            growth = times[2] / times[1]
            card.row(analysis.name, *map(duration, times), f"{growth:.1f}x", met=growth <= 12.5)
    card.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
