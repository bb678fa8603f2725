"""A regression's sheet against XlsxWriter alone, at classroom size and with 100,000 rows listed."""

import tempfile
from functools import partial
from io import BytesIO
from pathlib import Path
from unittest.mock import patch
from zipfile import ZipFile

import numpy as np
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

from tests.benchmarks.timing import Target, best_times, report
from xlregress.data.cells import Area
from xlregress.data.files import read_file
from xlregress.declare.catalogue import find_analysis
from xlregress.report.sheet import workbook, write_workbook

CLASSROOM_ROWS, LONG_ROWS = 50, 100_000
HEADINGS = ["Sales", "Price", "Advertising", "Income"]
OPTIONS = {"y": HEADINGS[0], "x": HEADINGS[1:]}


def fresh_rows(count):
    random = np.random.default_rng()
    x = random.normal(50, 10, (count, len(HEADINGS) - 1))
    y = x @ random.uniform(1, 3, x.shape[1]) + random.normal(0, 20, count)
    return [HEADINGS, *np.column_stack([y, x]).round(2).tolist()]


class Recorded:
    """Stands in for a workbook, or for a thing that it added, and notes each call in `calls`."""

    def __init__(self, real, calls):
        self.real, self.calls = real, calls

    def __getattr__(self, name):
        attribute = getattr(self.real, name)
        return partial(self._call, name) if callable(attribute) else attribute

    def _call(self, name, *arguments):
        real = (given.real if isinstance(given, Recorded) else given for given in arguments)
        result = getattr(self.real, name)(*real)
        added = Recorded(result, self.calls) if self.calls and name in ADDERS else None
        self.calls.append((self, name, arguments, added))
        return added or result


ADDERS = "add_worksheet", "add_format", "add_chart"


def replayer(write):
    """A function that makes the XlsxWriter calls that `write` makes, and does nothing else."""
    calls, names = [], {}

    def opened(target, options):
        book = Recorded(Workbook(target, options), calls)
        calls.append((book, options))
        return book

    def variable(value):
        name = f"v{id(value)}"
        if not isinstance(value, Recorded):
            names[name] = value
        return name

    with patch.object(workbook, "Workbook", opened):
        write(BytesIO())
    (book, options), *rest = calls
    # Written out as a script, so that the peer pays for no loop or lookup of the replay's own.
    lines = ["def replay(target):", f"{variable(book)} = Workbook(target, {variable(options)})"]
    for owner, name, arguments, added in rest:
        call = f"{variable(owner)}.{name}({', '.join(map(variable, arguments))})"
        lines.append(f"{variable(added)} = {call}" if added else call)
    exec("\n    ".join(lines), namespace := names | {"Workbook": Workbook})
    return namespace["replay"]


def parts(write):
    write(file := BytesIO())
    with ZipFile(file) as package:
        return {name: package.read(name) for name in package.namelist() if "docProps" not in name}


def classroom():
    source = (Area(fresh_rows(CLASSROOM_ROWS)),)

    def ours(target):
        write_workbook(find_analysis("regression").run(source, OPTIONS), target)

    peer = replayer(ours)
    assert parts(ours) == parts(peer)
    times = best_times(lambda: ours(BytesIO()), lambda: peer(BytesIO()))
    work = f"Cells to a regression sheet, {CLASSROOM_ROWS} rows"
    return Target(work, *times, "XlsxWriter, the same cells and charts", at_most=3)


def read_rows(path):
    with CalamineWorkbook.from_path(str(path)) as book:
        return book.get_sheet_by_index(0, load_merged_cells=False).to_python(skip_empty_area=False)


def write_rows(rows, path):
    """Streamed, with one format for all the numbers, and no charts."""
    with Workbook(path, {"constant_memory": True}) as book:
        sheet, number_format = book.add_worksheet(), book.add_format({"num_format": "0.000"})
        for row, values in enumerate(rows):
            for column, value in enumerate(values):
                if not isinstance(value, str):
                    sheet.write_number(row, column, value, number_format)
                elif value:
                    sheet.write_string(row, column, value)


def every_row(folder):
    data, ours_path, peer_path = (folder / f"{name}.xlsx" for name in ("data", "ours", "peer"))
    write_rows(fresh_rows(LONG_ROWS), data)

    def ours():
        find_analysis("regression").run(read_file(data), OPTIONS).save(ours_path)

    def peer():
        read_rows(data)
        write_rows(cells, peer_path)

    ours()
    cells = read_rows(ours_path)
    times = best_times(ours, peer, fewest=2)
    assert len(cells) > LONG_ROWS
    assert read_rows(peer_path) == cells
    work = f"A {LONG_ROWS:,}-row workbook to a report that lists every row"
    return Target(work, *times, "calamine, then XlsxWriter with the same values", at_most=1.3)


def targets():
    yield classroom()
    with tempfile.TemporaryDirectory() as folder:
        yield every_row(Path(folder))


if __name__ == "__main__":
    report(targets())
