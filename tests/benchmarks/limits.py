"""How soon files past a limit are refused, in 600 MB of memory, and how fast others are read."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import xlsxwriter
from python_calamine import load_workbook

from tests.benchmarks.timing import Scorecard, best_times, duration
from tests.support import oversized
from xlregress.data.files import read_file

SLOW = {
    "full.csv": (oversized.text, ["123.45," * 99 + "1\n", 900_000], "20,000,000 cells"),
    "giant_value.csv": (oversized.text, ["x" * 10**6, 900], "131,072 characters"),
    "full.xlsx": (oversized.xlsx, [range(1, 10**6), "ABCDEFGHIJKLMNOPQRSTU"], "20,000,000 cells"),
    "full.xlsb": (oversized.binary, [range(1, 10**6), range(1, 22)], "20,000,000 cells"),
}


def refusals(folder, card):
    for name, (write, arguments, limit) in (oversized.QUICK | SLOW).items():
        write(folder / name, *arguments)
        ((seconds, outcome),) = oversized.read_capped([folder / name])
        card.row(name, f"{seconds} s", limit, met=limit in outcome and float(seconds) < 10)
        (folder / name).unlink()


def reading(folder, card):
    values = np.random.default_rng(0).normal(100, 20, (100_000, 10)).round(2)
    pd.DataFrame(values).add_prefix("x").to_csv(folder / "a.csv", index=False)
    for name in ("a.xlsx", "stray.xlsx"):
        with xlsxwriter.Workbook(folder / name) as book:
            sheet = book.add_worksheet()
            for at, row in enumerate(values.tolist()):
                sheet.write_row(at, 0, row)
            sheet.write("XFD1048576", 1 if name == "stray.xlsx" else None)

    def calamine():
        load_workbook(folder / "a.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()

    for name, peer, read in [
        ("a.csv", "pandas", lambda: pd.read_csv(folder / "a.csv")),
        ("a.xlsx", "calamine", calamine),
        ("stray.xlsx", "no stray", lambda: read_file(folder / "a.xlsx")),
    ]:
        ours, theirs = best_times(lambda name=name: read_file(folder / name), read)
        card.row(f"{name}, 100,000 by 10", duration(ours), f"{ours / theirs:.1f} times {peer}")


if __name__ == "__main__":
    card = Scorecard("File", "Time", "Against")
    with TemporaryDirectory() as folder:
        refusals(Path(folder), card)
        reading(Path(folder), card)
    card.finish()
