import json

import numpy as np
import pytest

from tests.support.addin import Shown, begin, packed, report_cells, settled, wide_rows
from tests.support.dialog_user import User
from xlregress.declare.recipe import Recipe
from xlregress.errors import InputError
from xlregress.excel.dialog.earlier import follow, recall
from xlregress.excel.dialog.term_builder import TERMS_PAGE

X, Y, WHAT, FROM = "Predictors (X)", "Response (Y)", "1. What to make", "2. From column"
LOG, CATEGORIES = "Natural log (ln)", "Categories (dummies)"
HEADER = ["Town", "Region", "Ads", "Pop (000)", "Sales"]
ROWS = [
    HEADER,
    *(
        [f"Town {n}", ["West", "East", "Q1"][n % 3], float(n), 5.0 + n * n % 7, 9.0 + n * 5 % 11]
        for n in range(12)
    ),
]
ADS, POP, SALES = "Ads (C)", "Pop (000) (D)", "Sales (E)"


def making(form, column, rows=ROWS, decimal="."):
    user = User("regression", rows, decimal).click(TERMS_PAGE)
    return user.enter(WHAT, form).enter(FROM, column)


def warning(user):
    return "".join(item["caption"] for item in user.look().controls if item["name"] == "Warning1")


@pytest.mark.parametrize(
    ("form", "second", "name"),
    [
        (LOG, None, "ln(Pop (000))"),
        ("Log to base 10", None, "log10(Pop (000))"),
        ("Square root", None, "sqrt(Pop (000))"),
        ("Reciprocal (1 divided by it)", None, "1/Pop (000)"),
        ("Square", None, "Pop (000)^2"),
        ("Cube", None, "Pop (000)^3"),
        ("Another power", ("Power", "-1,5"), "Pop (000)^-1.5"),
        ("Interaction (one times another)", ("Times column", "Region (B)"), "Pop (000)*Region"),
        ("Per another column (a ratio)", ("Per column", SALES), "Pop (000)/Sales"),
        ("First difference (change)", None, "diff(Pop (000))"),
        ("Lag (an earlier value)", ("Periods back", "2"), "lag(Pop (000), 2)"),
        (CATEGORIES, None, "category(Pop (000))"),
        (CATEGORIES, ("Reference category", "7"), "category(Pop (000), 7)"),
    ],
)
def test_each_form_takes_the_place_of_its_column(form, second, name):
    user = making(form, POP, decimal=",").enter(X, [POP]).enter(X, [POP, ADS])
    if second:
        user.enter(*second)
    assert user.click("Replace X").values()["x"] == (name, "Ads")
    assert user.look().items(X)[0] == name


def test_the_log_of_a_ratio_reaches_the_report_and_comes_back(bridge):
    def act(shown, caption):
        return settled(bridge, bridge.answer("act", shown.use(caption)))[1]

    shown = Shown(act(Shown(begin(bridge, "regression", ROWS)[1]), TERMS_PAGE))
    shown.enter(X, [ADS]).enter(WHAT, "Per another column (a ratio)").enter(FROM, SALES)
    shown = Shown(act(Shown(act(shown, FROM)).enter("Per column", POP), "Use as Y"))
    shown = Shown(act(shown.enter(WHAT, LOG).enter(FROM, "Sales/Pop (000)"), "Use as Y"))
    assert shown.focus is shown[Y]
    cells = report_cells(act(shown, "OK")[0][0])
    ads, pop, sales = np.array([row[2:] for row in ROWS[1:]]).T
    assert pytest.approx(np.polyfit(ads, np.log(sales / pop), 1)[0]) in cells
    for command in ("regression", "repeat-last"):
        assert Shown(begin(bridge, command, ROWS)[1]).chosen(Y) == "ln(Sales/Pop (000))"
    bridge.answer("begin", ["edit-and-rerun", ".", True, False, False])
    again = Shown(bridge.answer("take_report", [cells[1], packed(ROWS)])[1])
    assert again.chosen(Y) == json.loads(cells[1])["options"]["y"] == "ln(Sales/Pop (000))"


def test_a_term_can_be_unticked_and_ticked_again():
    user = making("Square", ADS).click("Add as X")
    assert user.values()["x"] == ("Ads", "Pop (000)", "Ads^2")
    assert user.enter(X, [ADS]).values()["x"] == ("Ads",)
    assert user.enter(X, ["Ads^2"]).values()["x"] == ("Ads^2",)
    assert "Ads^2" not in user.look().items("Row labels")
    assert "Ads^2" not in user.click("Reset").look().items(X)


def test_a_new_reference_level_replaces_the_old_coding():
    user = making(CATEGORIES, "Region (B)").enter(X, ["Region (B), categories"])
    assert user.look().items("Reference category") == ["East", "Q1", "West"]
    user.enter("Reference category", "West").click("Add as X")
    assert user.values()["x"] == ("category(Region, West)",)


@pytest.mark.parametrize(
    ("form", "column", "reason"),
    [
        (LOG, "Region (B)", "Region holds categories"),
        (LOG, ADS, "Ads is zero or less in"),
        (CATEGORIES, "Town (A)", "different in every row"),
    ],
)
def test_what_cannot_be_made_is_explained_at_once(form, column, reason):
    user = making(form, column)
    assert reason in warning(user)
    with pytest.raises(InputError, match=reason):
        user.click("Add as X")
    assert user.values()["x"] == ("Ads", "Pop (000)")


def test_a_zero_that_is_left_out_is_no_obstacle():
    user = making(LOG, ADS).click("Options").enter("Leave out", "Town 0\r\nTown 3\r\n")
    values = user.click(TERMS_PAGE).click("Replace X").values()
    assert (values["x"][0], values["leave_out"]) == ("ln(Ads)", ("Town 0", "Town 3"))


def test_a_column_with_the_terms_name_is_not_passed_off_as_the_term():
    rows = [["Town", "Region", "ln(Sales)", "Pop", "Sales"], *ROWS[1:]]
    assert "already called ln(Sales)" in warning(making(LOG, SALES, rows))


def test_ok_warns_once_of_a_term_that_was_not_put_to_use():
    user = making(LOG, SALES)
    assert "ln(Sales) is not in use yet" in user.refusal()
    assert user.values()["y"] == "Sales"


def test_all_leaves_out_the_column_behind_y():
    user = making(LOG, SALES).click("Use as Y").click("None").click("All")
    assert user.values()["x"] == ("Ads", "Pop (000)")


def test_the_column_is_found_among_170():
    user = User("regression", wide_rows()).click(TERMS_PAGE).enter(WHAT, "Cube")
    action, values = user.look().search(FROM, "variable 99")
    user.dialog.take(values)
    user.dialog.act(action)
    assert user.click("Add as X").values()["x"] == ("Variable 99^3",)


def test_terms_follow_a_change_of_range_where_they_can():
    user = making(LOG, POP).click("Replace X")
    user.select([row[::-1] for row in ROWS])
    assert user.values()["x"] == ("Ads", "ln(Pop (000))")
    user.select([["Town", "Region", "Ads", "People", "Sales"], *ROWS[1:]])
    assert user.values()["x"] == ("Ads", "People")
    assert "ln(Pop (000))" not in user.look().items(X)


def test_terms_follow_a_change_of_header():
    user = User("regression", [[2018.0, 2019.0, 2020.0], *(row[2:] for row in ROWS[1:])])
    user.enter("First row holds labels", False)
    user.dialog.enter({"y": "ln(C)", "x": ["A*lag(B)", "category(B, 7)", "B=9"]})
    values = user.enter("First row holds labels", True).values()
    assert values["y"] == "ln(2020)"
    assert values["x"] == ("2018*lag(2019)", "category(2019, 7)", "2019=9")


def test_terms_of_lettered_columns_follow_an_inserted_column():
    user = User("regression", [row[2:] for row in ROWS[1:]], left=2)
    recipe = Recipe("regression", (("Data", "A1:C12"),), {"y": "ln(C)", "x": ["A/B"]})
    assert follow(user.dialog, recipe) is None
    assert (user.values()["y"], user.values()["x"]) == ("ln(D)", ("B/C",))


def test_a_header_that_has_gone_is_not_taken_for_a_letter():
    user = User("regression", ROWS)
    assert "ln(D)" in str(follow(user.dialog, Recipe("regression", (), {"y": "ln(D)"})))


def test_other_data_get_the_terms_but_not_the_rows_left_out():
    user = User("regression", ROWS)
    options = {"y": "ln(Sales)", "x": ["Ads^2"], "leave_out": ["row 3"]}
    recall(user.dialog, options, same_data=False, repeating=True)
    assert [user.values()[name] for name in options] == ["ln(Sales)", ("Ads^2",), ()]


def test_predict_at_takes_columns_and_levels_rather_than_terms():
    user = User("regression", ROWS)
    user.dialog.enter({"x": ["Region", "sqrt(Ads)", "Ads*Region"]})
    assert "On each line: Region, Ads" in user.look().hints
    user.enter("Predict at", "West, 4\nQ1, G2\nG3, 6\nH1:I2")
    values = user.values(G2=[[5.0]], G3=[["East"]], H1_I2=[["Ads", "Region"], [7.0, "West"]])
    assert values["predict"] == (("West", 4), ("Q1", 5), ("East", 6), ("West", 7))


def test_typed_models_outlast_a_longer_range_but_not_other_columns():
    models = ("Sales ~ Ads", "Sales ~ Ads + Region")
    user = User("compare-models", ROWS[:9]).enter("Models", "\r\n".join(models))
    user.select(ROWS)
    assert user.values()["model"] == models
    user.select([["Town", "Region", "Ads", "People", "Profit"], *ROWS[1:]])
    assert user.values()["model"][0] == "Profit ~ Ads + People"
