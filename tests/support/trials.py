"""Random data and options for any analysis, made from its declaration.

XLREGRESS_TRIALS=50 tries fifty times as many. A trial's number is its seed.
"""

import datetime
import json
import os
import random
from functools import cache

import pytest

from xlregress import InputError
from xlregress.data.cells import Area
from xlregress.declare import fields
from xlregress.declare.catalogue import analyses
from xlregress.declare.menu import Menu

EVERY = [analysis for analysis in analyses() if analysis.menu is not Menu.INSTRUCTOR]
ON_DATA = [analysis for analysis in EVERY if analysis.example.topic]

ORDINARY = [0, 1, 2, 3, 4, 5, 12, 30, 100, 0.5, 0.3, 0.05, 0.95, 2.5, -1, -0.4]
EXTREME = [1e-300, 1e-160, 1e-45, 1e-17, 1 - 1e-16, 1e6, 1e9, 1e15, 1e45, 1e160, 1e300, -1e300]
STRAYS = [None, "", "NA", "n/a", "word", "#N/A", "#DIV/0!", "12%", True, datetime.date(2024, 3, 1)]
SIZES = [1, 2, 3, 4, 5, 6, 8, 12, 12, 24, 40]


def each(items):
    return pytest.mark.parametrize("analysis", items, ids=lambda analysis: analysis.name)


def trials(analysis, count):
    for trial in range(count * int(os.environ.get("XLREGRESS_TRIALS", "1"))):
        yield random.Random(f"{analysis.name} {trial}")


@cache
def _example_rows(name):
    [area] = next(analysis for analysis in EVERY if analysis.name == name).example.source()
    return area.rows


def example_grid(analysis):
    return [list(row) for row in _example_rows(analysis.name)]


def is_number(cell):
    return type(cell) in (int, float)


def _numbers(rng, old, others):
    """A column in place of `old`: one of the patterns that trouble statistics."""
    old = [cell if is_number(cell) else rng.gauss(9, 3) for cell in old]
    other = [cell if is_number(cell) else 1.0 for cell in rng.choice(others)]
    size, odd_one = rng.choice(ORDINARY + EXTREME), rng.randrange(len(old))
    pattern = rng.choice(
        [
            lambda at: size,
            lambda at: 0.1 + 0.2 if at % 2 else 0.3,
            lambda at: rng.choice([0, 1]),
            lambda at: rng.choice([1, 2, 3]),
            lambda at: size * (at == odd_one),
            lambda at: size if at == odd_one else old[at],
            lambda at: size * old[at],
            lambda at: size + old[at],
            lambda at: 1e15 + round(old[at]),
            lambda at: -old[at],
            lambda at: other[at],
            lambda at: 0.1 * other[at] + 0.7,
            lambda at: 2001 + at,
            lambda at: 2.0**at,
            lambda at: rng.gauss(0, 1),
        ]
    )
    return [max(-1e308, min(1e308, float(pattern(at)))) for at in range(len(old))]


def _changed(rng, column, others):
    match rng.randrange(10):
        case 0:
            stray, share = rng.choice(STRAYS), rng.choice([0.1, 0.5, 1])
            return [stray if rng.random() < share else cell for cell in column]
        case 1:
            return [None if rng.random() < 0.3 else cell for cell in column]
        case 2:
            levels = "pqrstuv"[: rng.choice([1, 2, 2, 3, 7])]
            return [rng.choice(levels) for _ in column]
    return _numbers(rng, column, others)


def damaged_example(rng, analysis):
    header, *body = example_grid(analysis)
    size = min(len(body), rng.choice(SIZES))
    # An unbroken run keeps a time series whole.
    kept = range(size) if rng.random() < 0.5 else sorted(rng.sample(range(len(body)), size))
    body = [body[at] for at in kept]
    columns = [list(column) for column in zip(*body, strict=True)]
    if rng.random() < 0.3:  # every column of numbers alike
        state = rng.getstate()
        for at, column in enumerate(columns):
            if any(map(is_number, column)):
                rng.setstate(state)
                columns[at] = _numbers(rng, column, columns)
    else:
        for at in rng.choices(range(len(columns)), k=rng.randrange(3)):
            columns[at] = _changed(rng, columns[at], columns)
    return [header, *map(list, zip(*columns, strict=True))]


def random_grid(rng):
    height, width = rng.choice(SIZES), rng.choice([1, 2, 2, 3, 3, 4, 6])
    columns = [[float(rng.randint(1, 30)) for _ in range(height)] for _ in range(width)]
    for at in range(width):
        if rng.random() < 0.6:
            columns[at] = _changed(rng, columns[at], columns)
    return [[f"Item {'uvwxyz'[at]}" for at in range(width)], *map(list, zip(*columns, strict=True))]


def _figure(rng, wild):
    return float(rng.choice(EXTREME if rng.random() < wild else ORDINARY))


def _valid_number(rng, field, wild):
    bounds = [bound for bound in (field.at_least, field.at_most) if bound is not None]
    for _ in range(50):
        value = rng.choice(bounds) if bounds and rng.random() < wild / 3 else _figure(rng, wild)
        try:
            if field.name in ("n", "sample_size") and field.at_most == 1e6:
                value = min(value, 100)  # a million random draws are only slow
            return field.value(value)
        except ValueError:
            continue
    return None


def random_value(rng, field, grid, wild):
    """`wild` is the chance that a number is extreme."""
    names = grid[0] if grid else ["none"]
    several = rng.sample(names, rng.randint(1, len(names)))
    match field:
        case fields.Number():
            return _valid_number(rng, field, wild)
        case fields.Flag():
            return rng.random() < 0.6
        case fields.Choice():
            return rng.choice(list(field.among))
        case fields.OneColumn() | fields.ManyColumns():
            if isinstance(field, fields.OneTerm | fields.ManyTerms) and rng.random() < 0.3:
                several[0] = rng.choice(["ln({})", "sqrt({})", "1/{}", "{}^2"]).format(several[0])
            return several if isinstance(field, fields.ManyColumns) else several[0]
        case fields.Text():
            return str(rng.choice(rng.choice(grid))) if grid else None
    if type(field) is fields.Lines:
        formula = f"{names[-1]} ~ {' + '.join(several)}"
        return rng.choices([formula, f"{formula} - 1", "row 2", "3"], k=rng.randint(1, 2))
    width = rng.randint(1, 4)
    lines = [sorted(_figure(rng, wild / 2) for _ in range(width)) for _ in range(rng.randint(1, 3))]
    return "\n".join("; ".join(map(repr, line)) for line in lines)


def random_options(rng, declared, grid=None):
    """Every switch and choice, and a few of the rest, since many of those exclude each other."""
    share, wild = rng.choice([0.1, 0.3, 0.6]), rng.choice([0, 0.2, 0.6])
    return {
        field.name: random_value(rng, field, grid, wild)
        for field in declared
        if isinstance(field, fields.Flag | fields.Choice) or rng.random() < share
    }


def random_request(rng, analysis):
    """A grid, or None for an analysis run from figures, and options."""
    example = dict(analysis.example.options)
    needs_no_data = analysis.summary_fields or not analysis.input_kind
    if needs_no_data and rng.random() < (0.3 if analysis in ON_DATA else 0.8):
        figures = {f.name: random_value(rng, f, None, 0.3) for f in analysis.summary_fields}
        own = {f.name: example.get(f.name) for f in analysis.option_fields}
        return None, own | figures | random_options(rng, analysis.option_fields)
    if analysis in ON_DATA and rng.random() < 0.7:
        grid = damaged_example(rng, analysis)
        style = rng.choice([(), analysis.option_fields, analysis.option_fields])
        return grid, example | random_options(rng, style, grid)
    if not analysis.input_kind:
        return None, example | random_options(rng, analysis.option_fields)
    grid = random_grid(rng)
    own = {f.name: example.get(f.name) for f in analysis.option_fields}
    try:
        own |= analysis.input_kind.suggest(analysis.table((Area(grid),), {}))
    except InputError:
        return grid, {}
    style = rng.choice([(), analysis.option_fields, analysis.input_fields + analysis.option_fields])
    return grid, own | random_options(rng, style, grid)


def answer(rng, analysis):
    """A report or a refusal. Like a user, it changes an option that is refused, and tries again."""
    grid, options = random_request(rng, analysis)
    declared = {field.name: field for field in analysis.fields}
    for _ in range(8):
        try:
            return run(analysis, grid, options)
        except InputError as problem:
            refusal = problem
        if refusal.field not in declared:
            break
        clear = options.get(refusal.field) is not None and rng.random() < 0.7
        value = None if clear else random_value(rng, declared[refusal.field], grid, 0.2)
        options[refusal.field] = value
    return refusal


def run(analysis, grid, options, **place):
    return analysis.run((Area(grid, **place),) if grid else (), options)


def results(report):
    """The summaries and tables, as JSON has them."""
    blocks = json.loads(report.json(), parse_constant=pytest.fail)["blocks"]
    return [block for block in blocks if block["type"] in ("summary", "table")]
