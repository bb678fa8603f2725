"""Compare Models and Run Chosen Model start from the workbook's reports."""

import json

import numpy as np
import pytest

import xlregress
from tests.support.reports import column
from tests.support.ribbon import RibbonButton, dialogs_seen
from xlregress.declare.recipe import Recipe

NAMES = ["P", "Q", "R", "Y"]
NUMBERS = np.random.default_rng(1).uniform(1, 9, size=(20, 4)).round(2)
NUMBERS[:, 3] += 3 * NUMBERS[:, 1]
TOWNS = [f"{letter}ville" for letter in "ABCDEFGHIJKLMNOPQRST"]
ROWS = [
    ["Town", *NAMES],
    *([town, *row] for town, row in zip(TOWNS, NUMBERS.tolist(), strict=True)),
]


@pytest.fixture
def towns(excel):
    excel.fill(ROWS)
    return excel


def press(excel, command, **entries):
    """Presses OK, after making these entries. Returns the dialogs seen."""

    def fill_in(shown):
        for caption, entry in entries.items():
            shown.enter(caption, entry)
        return shown.use("OK")

    seen = dialogs_seen(excel, fill_in)
    excel.run("XlregressRibbonClick", RibbonButton(command))
    return seen


def run(excel, command, address, sheet="Data", **options):
    """Makes a report, and gives its recipe these options as if its dialog had. Returns its name."""
    excel.do(f'Sheets("{sheet}").Activate', f'Range("{address}").Select')
    press(excel, command)
    stored = recipe(excel)
    stored["options"] |= options
    text = json.dumps(stored, separators=(",", ":")).replace('"', '""')
    excel.do(f'Range("B1").Value = "{text}"')
    return excel.evaluate("ActiveSheet.Name")


def recipe(excel):
    return json.loads(excel.evaluate('ActiveSheet.Range("B1").Value'))


def cells(excel):
    return excel.sheet(excel.evaluate("ActiveSheet.Name"), workbook=excel.book).rows()


def test_reports_from_different_selections_of_a_sheet_are_compared(towns):
    line = run(towns, "regression", "C1:C21,E1:E21", intercept=False)
    curve = run(towns, "regression", "A1:E21", x=["Q"], degree=2, leave_out=["Cville"])
    part = run(towns, "regression", "D1:E15", leave_out=["2"])
    unlabelled = run(towns, "regression", "C2:C21,E2:E21")
    [shown] = press(towns, "compare-models")
    assert (shown.problem, towns.messages) == ("", [])
    models = [
        f"{line}: Y ~ Q - 1",
        f"{curve}: Y ~ Q + Q^2 without Cville",
        f"{part}: Y ~ R in rows 2-15 without row 3",
        f"{unlabelled}: E ~ C",
    ]
    assert recipe(towns)["options"]["model"] == models
    expected = column(xlregress.compare_models(ROWS, model=models), "Models: fit", "BIC")
    numbers = [cell for row in cells(towns) for cell in row if isinstance(cell, float)]
    assert all(pytest.approx(bic) in numbers for bic in expected)
    assert press(towns, "refresh") == []
    assert recipe(towns)["source"] == [{"sheet": "Data", "range": "A1:E21"}]


def test_reports_whose_data_are_elsewhere_or_gone_are_named(towns):
    for at, sheet in enumerate(("Other", "Doomed"), 2):
        towns.do(f'Worksheets.Add(After:=Sheets({at - 1})).Name = "{sheet}"')
        towns.fill(ROWS, sheet=at)
    first = run(towns, "regression", "B1:E21")
    second = run(towns, "regression", "D1:E21")
    renamed = run(towns, "regression", "B1:E21", x=["Old name"])
    away = run(towns, "regression", "B1:E21", sheet="Other")
    lost = run(towns, "regression", "B1:E21", sheet="Doomed")
    towns.do('Sheets("Doomed").Columns("A:E").Delete', 'Sheets("Data").Activate')
    [shown] = press(towns, "compare-models")
    assert shown.problem == (
        f"Reports not included: {renamed} (its data have changed); {lost} (data not found); "
        f"{away} (other data)."
    )
    assert recipe(towns)["options"]["model"] == [f"{first}: Y ~ P + Q + R", f"{second}: Y ~ R"]


def test_with_no_reports_the_models_are_of_the_selection(towns):
    towns.do('Range("B2").Select')
    press(towns, "compare-models")
    assert recipe(towns)["options"]["model"] == ["Y ~ P + Q + R", "Y ~ P + Q"]


@pytest.mark.parametrize("search", ["best-subsets", "stepwise"])
def test_one_click_runs_the_model_under_the_cursor(towns, search):
    name = run(towns, search, "A1:E21", leave_out=["Cville"])
    stored = recipe(towns)
    offered = Recipe.from_json(json.dumps(stored)).offered
    first = [row[0] for row in cells(towns)]
    heading = first.index("Model") + 1
    numbered = [(row, cell) for row, cell in enumerate(first, 1) if isinstance(cell, int | float)]
    rows = {row: int(cell) for row, cell in (*numbered[:2], numbered[-1])}
    for row, number in (rows | {2: offered.default, heading: offered.default}).items():
        towns.do(f'Sheets("{name}").Activate', f'Range("C{row}").Select')
        assert press(towns, "run-chosen-model") == []
        made = recipe(towns)
        assert (made["analysis"], made["source"]) == ("regression", stored["source"])
        options = [made["options"][name] for name in ("y", "x", "leave_out")]
        assert options == ["Y", offered.predictors(number), ["Cville"]]
    assert towns.messages == []
    assert press(towns, "refresh") == []


def test_run_chosen_model_says_where_it_works(towns):
    press(towns, "run-chosen-model")
    run(towns, "regression", "A1:E21")
    press(towns, "run-chosen-model")
    assert ["click in a model's row" in message for message in towns.messages] == [True, True]
