"""What the add-in's tests share: a built add-in, course data as cells, and a dialog's user."""

import csv
from functools import cache

import numpy as np
from python_calamine import CalamineWorkbook

from tests.support.needs import SCORES
from xlregress.excel.addin.build import build_addin
from xlregress.excel.addin.environment import Environment
from xlregress.excel.dialog.controls import COLUMNS
from xlregress.excel.protocol import Status, flagged


@cache
def addin_bytes():
    return build_addin(Environment.current())


def score_rows():
    """Student, Quant and Verbal, with their header, as Value2 would give them."""
    header, *body = csv.reader(SCORES.read_text().splitlines())
    return [header, *([float(cell) for cell in row] for row in body)]


def wide_rows():
    """50 states by 170 variables."""
    numbers = np.random.default_rng(0).normal(size=(50, 170)).tolist()
    header = ["State", *(f"Variable {number}" for number in range(1, 171))]
    return [header, *([f"State of {chr(0x100 + at)}", *row] for at, row in enumerate(numbers))]


def begin(bridge, analysis, rows=None, decimal="."):
    """The reply that opens the dialog."""
    reply = bridge.answer("begin", [analysis, decimal])
    return bridge.answer("take_source", [packed(rows)]) if rows else reply


def settled(bridge, reply):
    while reply[0] == Status.WORKING:
        reply = bridge.answer("poll", [])
    return reply


def report_cells(path):
    with CalamineWorkbook.from_path(path) as book:
        rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    return [cell for row in rows for cell in row]


def score_column(name):
    rows = score_rows()
    return [[row[rows[0].index(name)]] for row in rows]


def packed(rows, sheet="Data", top=1, left=1, dates="", hidden=""):
    """A range of one area, as the VBA sends it."""
    return [[rows, sheet, top, left, dates, hidden]]


class Shown:
    """A dialog's description, which a test reads and fills in by the captions that a user sees."""

    def __init__(self, grid):
        self.window, *self.controls = [dict(zip(COLUMNS, row, strict=True)) for row in grid]

    def __getitem__(self, caption):
        at = [control["caption"] for control in self.controls].index(caption)
        return self.controls[at + self.controls[at]["name"].startswith("Label")]

    def search_box(self, caption):
        at = [control["caption"] for control in self.controls].index(caption)
        return self.controls[at - 1]

    def search(self, caption, text):
        """The arguments of the request that typing above this list sends."""
        box = self.search_box(caption)
        box["value"] = text
        return [box["action"], [control["value"] for control in self.controls]]

    @property
    def hints(self):
        return [item["caption"] for item in self.controls if item["name"].startswith("Hint")]

    def items(self, caption):
        return self[caption]["items"].split("\n")

    def chosen(self, caption):
        items, value = self.items(caption), self[caption]["value"]
        return [items[at] for at in flagged(value)] if isinstance(value, str) else items[int(value)]

    def enter(self, caption, entry):
        control, items = self[caption], self.items(caption)
        if control["kind"] == "ComboBox":
            entry = float(items.index(entry))
        elif control["kind"] == "ListBox":
            assert set(entry) <= set(items)
            entry = "".join("01"[item in entry] for item in items)
        control["value"] = entry
        return self

    def use(self, caption):
        """The arguments of the "act" request that this control sends."""
        return [self[caption]["action"], [control["value"] for control in self.controls]]

    @property
    def problem(self):
        return "".join(item["caption"] for item in self.controls if item["name"] == "Problem1")

    @property
    def focus(self):
        return next(item for item in self.controls if item["name"] == self.window["value"])
