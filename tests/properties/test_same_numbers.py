"""How a table is dressed or placed changes no number."""

import pytest

from tests.support.trials import ON_DATA, each, example_grid, is_number, results, run, trials


def numbers(report):
    """Every figure and cell, but for the columns that name the rows."""
    found = {}
    for block in results(report):
        for at, row in enumerate(block.get("rows") or [block.get("figures", {})]):
            for name, value in row.items():
                if is_number(value) and name not in ("sheet row", *block.get("columns", [])[:1]):
                    found[block["title"], at, name] = value
    return found


def line(grid, *cells):
    return [*cells, *[None] * (len(grid[0]) - len(cells))]


def as_text(rng, grid):
    form = rng.choice(["{:.15g}", " {:.15g} "])
    share = rng.choice([0.3, 1])
    return [
        [form.format(cell) if is_number(cell) and rng.random() < share else cell for cell in row]
        for row in grid
    ]


def total_row(rng, grid):
    first, *others = zip(*grid[1:], strict=True)
    if any(map(is_number, first)):
        return grid  # there is no place for the label
    sums = [sum(filter(is_number, column)) or None for column in others]
    return [*grid, [rng.choice(["Total", "TOTAL", "Grand Total"]), *sums]]


def blank_rows(rng, grid):
    at = rng.choice([0, 1, len(grid)])
    return [*grid[:at], *[line(grid)] * rng.randint(1, 3), *grid[at:]]


def gap(rng, grid):
    at = rng.randrange(2, len(grid))
    return [*grid[:at], line(grid), *grid[at:]]


def remarks(rng, grid):
    remark = ["Comment", *[None] * (len(grid) - 1)]
    remark[rng.randrange(1, len(grid))] = "checked twice"
    return [[*row, cell] for row, cell in zip(grid, remark, strict=True)]


def titles(rng, grid):
    above = [line(grid, "Store survey, 2024"), line(grid, "Prepared for the board")]
    return [*above[: rng.randint(1, 2)], *[line(grid)] * rng.randint(0, 1), *grid]


def footnotes(rng, grid):
    note = rng.choice(["Source: company records, 2024.", "Note: figures are provisional."])
    return [*grid, *[line(grid)] * rng.randint(0, 1), line(grid, note)]


def margins(rng, grid):
    return [[None, *row, None] for row in grid]


DRESSINGS = [total_row, remarks, gap, as_text, blank_rows, titles, footnotes, margins]


@each(ON_DATA)
def test_a_dressed_table_gives_the_numbers_of_the_bare_one(analysis):
    options = analysis.example.options
    expected = numbers(run(analysis, example_grid(analysis), options))
    assert expected
    for rng in trials(analysis, 6):
        grid = example_grid(analysis)
        for dress in (chosen := [dress for dress in DRESSINGS if rng.random() < 0.4]):
            grid = dress(rng, grid)
        report = run(analysis, grid, options, top=rng.randint(1, 900), left=rng.randint(1, 40))
        assert numbers(report) == pytest.approx(expected, rel=1e-12), chosen
