"""What the ranking times: each analysis and worksheet function, on data drawn afresh each time."""

from itertools import cycle
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

import numpy as np
import openpyxl

from tests.support.books import workbook
from tests.support.function_calls import NamedRange, arguments_for
from xlregress.data.cells import Area
from xlregress.declare.catalogue import analysis_names, find_analysis, worksheet_functions
from xlregress.declare.menu import Menu
from xlregress.stats.regression.inference import THEIL_SEN_ROWS

CLASSROOM = 30  # rows, or students
_MOST_CATEGORIES = 200
_random = np.random.default_rng()


class Request(NamedTuple):
    """An analysis to run. `note` says how its size differs from the rows that were asked for."""

    analysis: object
    rows: list
    options: dict
    note: str = ""


class Formula(NamedTuple):
    function: object
    arguments: list
    note: str = ""


def names():
    return [*analysis_names(), *worksheet_functions()]


def fresh_case(name, size, folder):
    """None for a size above the classroom's, if the work has no rows that could grow."""
    if name in worksheet_functions():
        return _formula(worksheet_functions()[name], size)
    analysis = find_analysis(name)
    if analysis.menu is Menu.INSTRUCTOR:
        return _on_files(analysis, Path(mkdtemp(dir=folder))) if size == CLASSROOM else None
    options = dict(analysis.example.options)
    if name == "random":
        return Request(analysis, [], options | {"n": size})
    if not analysis.example.topic:
        return Request(analysis, [], options) if size == CLASSROOM else None
    [area] = analysis.example.source()
    if name == "fisher-exact":
        return Request(analysis, _counts(area.rows, 2, size), options, f"2 x 2 of {size:,} cases")
    if name in ("contingency", "goodness-of-fit"):
        kinds = len(area.rows) - 1 if size == CLASSROOM else _MOST_CATEGORIES
        counted = [row[:2] for row in area.rows] if name == "goodness-of-fit" else area.rows
        return Request(analysis, _counts(counted, kinds, size), options, f"{kinds} categories")
    if name == "smoothing":
        options["period"] = 4  # numbered periods do not say how many seasons there are
    is_in_time = analysis.menu in (Menu.FORECASTING, Menu.QUALITY) or name == "market-model"
    return Request(analysis, _resampled(area.rows, size, is_in_time), options)


def _formula(function, size):
    if function.name == "THEIL_SEN" and size > THEIL_SEN_ROWS:
        return _formula(function, THEIL_SEN_ROWS)._replace(note=f"its limit of {THEIL_SEN_ROWS:,}")
    arguments = arguments_for(function, size, _random)
    if function.name in ("RAND_NUMBERS", "RAND_ROWS"):
        return Formula(function, [float(size), 1.0, 2.0 * size][: len(arguments)])
    heights = [len(item) - 1 for item in arguments if isinstance(item, NamedRange)]
    if not heights:
        return Formula(function, arguments) if size == CLASSROOM else None
    return Formula(function, arguments, f"{max(heights)} categories" * (max(heights) != size))


def _resampled(example, size, is_in_time):
    """The example's rows, each drawn about equally often, with their numbers jittered."""
    header, *body = example
    picks = _random.permutation(np.resize(_random.permutation(len(body)), size)).tolist()
    columns = [_drawn(column, picks) for column in zip(*body, strict=True)]
    if is_in_time:
        start = 2 if header[1] == "Quarter" else 1
        header, columns = ["Period", *header[start:]], [_serial(size), *columns[start:]]
    return [tuple(header), *zip(*columns, strict=True)]


def _drawn(column, picks):
    if list(column) == _serial(len(column)):
        return _serial(len(picks))
    if isinstance(column[0], float):
        decimals = 4 if any(cell % 1 for cell in column if cell) else 0
        values = np.array(column, float)[picks] * _random.uniform(0.9, 1.1, len(picks))
        return np.where(np.isnan(values), None, values.round(decimals)).tolist()
    if len(set(column)) == len(column):  # labels stay distinct
        return [f"{column[pick]} no. {at}" for at, pick in enumerate(picks)]
    return [column[pick] for pick in picks]


def _serial(size):
    return [float(number) for number in range(1, size + 1)]


def _counts(example, kinds, cases):
    header = example[0]
    counts = 1.0 + _random.poisson(cases / kinds / len(header[1:]), (kinds, len(header[1:])))
    rows = [(f"Kind no. {at}", *row) for at, row in enumerate(counts.tolist())]
    return [tuple(header), *rows]


def _on_files(analysis, folder):
    if analysis.name in ("assign", "grade"):
        return Request(analysis, [], _class_files(analysis, folder), f"{CLASSROOM} students")
    regression = fresh_case("regression", CLASSROOM, folder)
    path = folder / "book.xlsx"
    if analysis.name == "calc":
        y, x = (f"Data!{letter}1:{letter}{CLASSROOM + 1}" for letter in "CB")
        formulas = [f"=INDEX(REG_PI({y},{x},{at}),1,1)" for at in range(400, 600, 10)]
        path.write_bytes(workbook(regression.rows, formulas))
        return Request(analysis, [], {"book": path}, f"{len(formulas)} formulas")
    regression.analysis.run((Area(regression.rows, "Data"),), regression.options).save(path)
    book = openpyxl.load_workbook(path)
    data = book.create_sheet("Data")
    for row in regression.rows:
        data.append(row)
    book.save(path)
    return Request(analysis, [], {"book": path}, "1 report")


def _class_files(analysis, folder):
    from tests.support import simulated_class  # which loads statsmodels

    students = [("id", "name"), *simulated_class.people(CLASSROOM).items()]
    roster = simulated_class.write_csv(folder / "roster.csv", students)
    key = simulated_class.class_key(folder, Secret=f"tree {_random.integers(10**9)}")
    files = {"key": key, "roster": roster, "output": folder / "output"}
    if analysis.name == "assign":
        return files
    handouts = simulated_class.hand_out(key, roster, folder / "handouts")
    for handout, kind in zip(handouts.values(), cycle(simulated_class.KINDS)):
        answers = simulated_class.work(kind, handout).answers
        simulated_class.hand_in(handout, answers, folder / "submissions" / handout.name)
    return files | {"submissions": folder / "submissions"}
