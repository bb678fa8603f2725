from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.addin import Shown, begin, packed, report_cells, score_rows, settled, wide_rows
from tests.support.crowded import crowded_analysis
from xlregress.declare.catalogue import analyses
from xlregress.errors import InputError
from xlregress.excel.dialog.dialog import Dialog
from xlregress.excel.protocol import Status, unpack_range

# In points: 1366 x 768 pixels, less the title bar and the task bar.
ROOM = (1020, 500)


def act(bridge, shown, caption):
    status, grid = settled(bridge, bridge.answer("act", shown.use(caption)))
    return Shown(grid) if status == Status.DIALOG else report_cells(grid[0][0])


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("left", "width"), ("top", "height"))
    )


def assert_every_field_is_on_a_tidy_page(analysis, rows):
    dialog = Dialog(analysis, ".")
    if analysis.input_kind:
        dialog.start_from(unpack_range(packed(rows)))
    actions = [control["action"] for control in Shown(dialog.describe()).controls]
    captions = set()
    for page in [action for action in actions if action.startswith("page:")] or ["page:"]:
        dialog.act(page)
        shown = Shown(dialog.describe(InputError("A long message. " * 15)))
        window = shown.window
        assert window["width"] <= ROOM[0]
        assert window["height"] <= ROOM[1]
        solid = [item for item in shown.controls if not item["name"].startswith(("Rule", "Marker"))]
        for control in solid:
            assert 0 < control["left"] < control["left"] + control["width"] < window["width"]
            assert 0 < control["top"] < control["top"] + control["height"] < window["height"]
        assert not [pair for pair in combinations(solid, 2) if overlap(*pair)]
        keys = [control["accelerator"].lower() for control in solid if control["accelerator"]]
        assert len(set(keys)) == len(keys)
        captions |= {control["caption"] for control in solid if control["tip"]}
    assert captions >= {field.label for field in analysis.fields}


@pytest.mark.parametrize("rows", [score_rows(), wide_rows()], ids=["narrow", "wide"])
@pytest.mark.parametrize("analysis", analyses(), ids=lambda analysis: analysis.name)
def test_every_dialog_is_tidy(analysis, rows):
    assert_every_field_is_on_a_tidy_page(analysis, rows)


@given(st.integers(1, 60), st.lists(st.sampled_from(["", "Terms", "Output"]), min_size=1))
def test_any_number_of_options_fits(count, sections):
    assert_every_field_is_on_a_tidy_page(crowded_analysis(count, sections), score_rows())


def test_regression_starts_with_sensible_columns(bridge):
    shown = Shown(begin(bridge, "regression", score_rows())[1])
    assert shown.items("Predictors (X)") == ["Student (A)", "Quant (B)", "Verbal (C)"]
    assert shown.chosen("Response (Y)") == "Verbal (C)"
    assert shown.chosen("Predictors (X)") == ["Quant (B)"]
    assert shown.focus is shown["Response (Y)"]


def test_a_fault_found_while_running_comes_back_to_the_dialog(bridge):
    shown = Shown(begin(bridge, "regression", score_rows())[1])
    shown.enter("Predictors (X)", ["Quant (B)", "Verbal (C)"]).enter("Alpha", " 1% ")
    again = act(bridge, shown, "OK")
    assert "cannot also be a predictor" in again.problem
    assert again.focus is again["Predictors (X)"]
    assert again.chosen("Predictors (X)") == ["Quant (B)", "Verbal (C)"]
    assert again["Alpha"]["value"] == " 1% "
    cells = act(bridge, again.enter("Predictors (X)", ["Quant (B)"]), "OK")
    assert pytest.approx(1.030463, abs=5e-7) in cells


def test_numbers_use_the_users_decimal_separator(bridge):
    shown = Shown(begin(bridge, "regression", score_rows(), ",")[1])
    assert shown["Confidence level"]["value"] == "0,95"
    assert pytest.approx(0.683498, abs=5e-7) in act(bridge, shown, "OK")


def test_choices_survive_a_change_of_header(bridge):
    rows = [[2018.0, 2019.0, 2020.0], *score_rows()[1:]]
    shown = Shown(begin(bridge, "regression", rows)[1])
    shown = act(bridge, shown.enter("First row holds labels", False), "First row holds labels")
    _, second, third = shown.items("Predictors (X)")
    shown.enter("Response (Y)", third).enter("Predictors (X)", [second])
    shown = act(bridge, shown.enter("First row holds labels", True), "First row holds labels")
    assert shown.chosen("Response (Y)") == "2020 (C)"
    assert shown.chosen("Predictors (X)") == ["2019 (B)"]
    assert pytest.approx(1.030463, abs=5e-7) in act(bridge, shown, "OK")


@pytest.mark.parametrize(
    "header", [["Id", "Score", "Score"], ["Id", "C", "B"], ["Id", "a\nb", "=1"]]
)
def test_awkward_names_pick_the_right_columns(bridge, header):
    shown = Shown(begin(bridge, "regression", [header, *score_rows()[1:]])[1])
    _, second, third = shown.items("Predictors (X)")
    shown.enter("Response (Y)", third).enter("Predictors (X)", [second])
    assert pytest.approx(1.030463, abs=5e-7) in act(bridge, shown, "OK")


def test_a_problem_turns_to_the_page_of_its_field():
    dialog = Dialog(crowded_analysis(4, ("", "Terms")), ".")
    dialog.start_from(unpack_range(packed(score_rows())))
    dialog.describe()
    shown = Shown(dialog.describe(InputError("No.", field="option_3")))
    assert shown.focus is shown["Option number 3"]
