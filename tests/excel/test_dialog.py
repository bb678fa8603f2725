import json
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.addin import Shown, begin, packed, report_cells, score_rows, settled, wide_rows
from tests.support.crowded import crowded_analysis
from tests.support.dialog_user import User
from xlregress.declare.catalogue import analyses, analysis_names, find_analysis
from xlregress.declare.recipe import Recipe
from xlregress.errors import InputError
from xlregress.excel.bridge import Bridge
from xlregress.excel.dialog.controls import LESSER
from xlregress.excel.dialog.dialog import Dialog
from xlregress.excel.dialog.earlier import follow
from xlregress.excel.dialog.term_builder import TERMS_PAGE
from xlregress.excel.dialog.term_forms import FORMS
from xlregress.excel.dialog.widgets import CHARACTER
from xlregress.excel.memory import FILE_NAME
from xlregress.excel.protocol import Status, unpack_range

# In points: 1366 x 768 pixels, less the title bar and the task bar.
ROOM = (1020, 500)


def act(bridge, shown, caption):
    status, grid = settled(bridge, bridge.answer("act", shown.use(caption)))
    return Shown(grid) if status == Status.DIALOG else report_cells(grid[0][0])


def start(dialog, rows):
    source = unpack_range(packed(rows))
    dialog.start_from(source, dialog.analysis.table(source, {}))


def searched(bridge, shown, caption, text):
    return Shown(bridge.answer("act", shown.search(caption, text))[1])


def ticked(bridge, shown, items, caption="Predictors (X)"):
    return act(bridge, shown.enter(caption, items), caption)


def options_of(cells):
    return json.loads(cells[1])["options"]  # the recipe, in B1


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("left", "width"), ("top", "height"))
    )


def assert_every_field_is_on_a_tidy_page(analysis, rows, keyed=False):
    dialog = Dialog(analysis, ".")
    if analysis.input_kind and rows:
        start(dialog, rows)
    actions = [control["action"] for control in Shown(dialog.describe()).controls]
    captions = set()
    for page in [action for action in actions if action.startswith("page:")] or ["page:"]:
        dialog.act(page)
        captions |= tidy_captions(dialog, keyed)
        if page == f"page:{TERMS_PAGE}":
            for form in FORMS:
                shown = Shown(dialog.describe()).enter("1. What to make", form)
                shown.enter("2. From column", shown.items("2. From column")[2])
                dialog.take(shown.use("OK")[1])
                tidy_captions(dialog, keyed)
    hidden = () if rows else (*analysis.input_fields, *analysis.source_fields)
    assert captions >= {field.label for field in analysis.fields if field not in hidden}


def tidy_captions(dialog, keyed):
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
    assert all(control["tip"] for control in solid if control["kind"] != "Label")
    if keyed:
        leading = [item for item in solid if item["name"].startswith(("Label", "Check", "Button"))]
        assert {item["caption"] for item in leading if not item["accelerator"]} <= set(LESSER)
        buttons = [item for item in solid if item["kind"] == "CommandButton"]
        assert all(item["width"] >= CHARACTER * len(item["caption"]) for item in buttons)
    return {control["caption"] for control in solid if control["tip"]}


@pytest.mark.parametrize("rows", [score_rows(), wide_rows()], ids=["narrow", "wide"])
@pytest.mark.parametrize("name", analysis_names())
def test_every_dialog_is_tidy(name, rows):
    assert_every_field_is_on_a_tidy_page(find_analysis(name), rows, keyed=True)


def test_every_dialog_with_summary_figures_is_tidy_without_data():
    summarized = [analysis for analysis in analyses() if analysis.summary_fields]
    assert summarized
    for analysis in summarized:
        assert_every_field_is_on_a_tidy_page(analysis, None, keyed=True)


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
    start(dialog, score_rows())
    dialog.describe()
    shown = Shown(dialog.describe(InputError("No.", field="option_3")))
    assert shown.focus is shown["Option number 3"]


@pytest.mark.parametrize(
    ("parts", "y", "x"),
    [([(3, 3), (2, 2)], 1, [2]), ([(2, 2), (5, 7)], 1, [4, 5, 6]), ([(2, 20), (30, 30)], 29, None)],
)
def test_ctrl_selected_columns_steer_y_and_x(bridge, parts, y, x):
    areas = [packed([row[a - 1 : b] for row in wide_rows()], left=a)[0] for a, b in parts]
    begin(bridge, "regression")
    options = options_of(act(bridge, Shown(bridge.answer("take_source", [areas])[1]), "OK"))
    assert options["y"] == f"Variable {y}"
    assert options["x"] == [f"Variable {number}" for number in x or range(1, 20)]


def test_searching_finds_y_and_keeps_the_ticks_in_order(bridge):
    shown = Shown(begin(bridge, "regression", wide_rows())[1])
    shown = searched(bridge, shown, "Response (Y)", "VARIABLE 17")
    assert shown.chosen("Response (Y)") == "Variable 17 (R)"
    height = shown.window["height"]
    shown = searched(bridge, shown, "Predictors (X)", "var 150")
    assert shown.window["height"] == height
    assert shown.items("Predictors (X)") == ["Variable 150 (EU)"]
    shown = ticked(bridge, shown, ["Variable 150 (EU)"])
    shown = searched(bridge, shown, "Predictors (X)", "no such column")
    shown = ticked(bridge, searched(bridge, shown, "Predictors (X)", "(c)"), ["Variable 2 (C)"])
    assert "2 ticked: Variable 150, Variable 2" in shown.hints
    options = options_of(act(bridge, shown, "OK"))
    assert (options["y"], options["x"]) == ("Variable 17", ["Variable 150", "Variable 2"])


def test_all_leaves_out_y_and_labels_and_none_is_refused(bridge):
    shown = act(bridge, Shown(begin(bridge, "regression", wide_rows())[1]), "All")
    assert len(shown.chosen("Predictors (X)")) == 169
    assert shown.chosen("Predictors (X)")[0] == "Variable 2 (C)"
    shown = act(bridge, act(bridge, shown, "None"), "OK")
    assert shown.problem == "Predictors (X): tick at least one column."
    assert shown.focus is shown["Predictors (X)"]


def test_a_pair_can_be_swapped(bridge):
    shown = act(bridge, Shown(begin(bridge, "paired", score_rows())[1]), "Swap")
    assert "First Verbal, then Quant" in shown.hints
    assert options_of(act(bridge, shown, "OK"))["columns"] == ["Verbal", "Quant"]


@pytest.mark.parametrize(
    "text", ["=1+1", "=SUM(B2:B3)", "B2+1", "[Other.xlsx]Data!B2", "=cmd|x!A0()", "B2 B3"]
)
def test_a_formula_is_never_sent_to_excel(bridge, text):
    shown = Shown(begin(bridge, "counting")[1]).enter("Items (n)", text)
    status, grid = bridge.answer("act", shown.use("OK"))
    assert status == Status.DIALOG
    assert "is not a number" in Shown(grid).problem


def run_unusually(bridge):
    shown = Shown(begin(bridge, "regression", score_rows())[1])
    shown.enter("Response (Y)", "Quant (B)").enter("Predictors (X)", ["Verbal (C)"])
    shown.enter("Intercept", False).enter("Polynomial degree", "3").enter("Predict at", "500")
    act(bridge, shown.enter("Confidence level", "90"), "OK")


def settings(shown):
    captions = ("Intercept", "Polynomial degree", "Predict at", "Confidence level")
    return [shown.chosen("Response (Y)"), *(shown[caption]["value"] for caption in captions)]


def test_the_same_data_get_their_settings_back_in_a_new_session_until_reset(bridge, tmp_path):
    run_unusually(bridge)
    later = Bridge(tmp_path, tmp_path / "log")
    shown = Shown(begin(later, "regression", [*score_rows(), [21.0, 1.0, 2.0]])[1])
    assert settings(shown) == ["Quant (B)", False, "3", "500", "0.9"]
    assert "Polynomial degree, Intercept" in shown.hints[2]
    assert settings(act(later, shown, "Reset")) == ["Verbal (C)", True, "1", "", "0.95"]


@pytest.mark.parametrize(
    ("command", "header", "expected"),
    [
        ("regression", ["Student", "Quant", "Verbal"], ["Quant (B)", True, "1", "500", "0.9"]),
        ("regression", ["Id", "Quant", "Pay"], ["Pay (C)", True, "1", "", "0.9"]),
        ("repeat-last", ["Id", "Quant", "Pay"], ["Pay (C)", False, "3", "", "0.9"]),
    ],
)
def test_other_data_get_only_what_is_safe_or_asked_for(bridge, command, header, expected):
    run_unusually(bridge)
    assert settings(Shown(begin(bridge, command, [header, *score_rows()[:0:-1]])[1])) == expected


@pytest.mark.parametrize(
    "content",
    [
        *(b"", b"\xff\x00{", b"[]", b'{"format": 1, "analyses": [3]}', b'{"format": 9}'),
        b'{"format": 1, "analyses": {"regression": {"data": "", "options": '
        b'{"level": {"a": 1}, "alpha": [7], "x": 5, "y": [[]], "predict": {"a": 1}}}}}',
    ],
)
def test_damaged_settings_are_ignored(bridge, tmp_path, content):
    (tmp_path.parent / FILE_NAME).write_bytes(content)
    shown = Shown(begin(bridge, "regression", score_rows())[1])
    assert pytest.approx(1.030463, abs=5e-7) in act(bridge, shown, "OK")


def refreshed(bridge, **changes):
    options = {"y": "Verbal", "x": ["Quant"]} | changes.pop("options", {})
    stored = Recipe("regression", (("Data", "A1:C21"),), options).stored() | changes
    assert bridge.answer("begin", ["refresh", ".", True, False, False])[0] == Status.SOURCE
    return bridge.answer("take_report", [json.dumps(stored), packed(score_rows())])


def test_a_recipe_from_a_later_version_is_not_run_in_part(bridge):
    assert "newer xlregress" in refreshed(bridge, format=2)[1][0][0]
    assert '"future"' in Shown(refreshed(bridge, options={"future": True})[1]).problem
    assert "Alpha" in Shown(refreshed(bridge, options={"alpha": 0.7})[1]).problem


@pytest.mark.parametrize(("in_1904", "day"), [(False, 45292), (True, 43830)])
def test_a_typed_date_is_on_the_workbooks_calendar(bridge, in_1904, day):
    begin(bridge, "regression")
    source = [[*packed(score_rows())[0], in_1904]]
    shown = Shown(bridge.answer("take_source", [source])[1]).enter("Predict at", "2024-01-01")
    cells = act(bridge, shown, "OK")
    assert pytest.approx(19.592474 + 1.030463 * day, rel=1e-6) in cells


def test_a_recipe_that_names_no_columns_opens_with_all_of_them_ticked():
    user = User("regression", score_rows())
    assert follow(user.dialog, Recipe("regression", (), {"y": "Quant", "x": []})) is None
    assert user.values()["x"] == ("Verbal",)
