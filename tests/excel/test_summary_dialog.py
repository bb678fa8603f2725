"""Dialogs of analyses that can run from summary figures."""

import pytest

from tests.support.addin import score_rows
from tests.support.dialog_user import User
from xlregress.declare.analysis import SUMMARY
from xlregress.excel.dialog.earlier import recall

FIGURES = {"r": 0.7, "n": 15}


def typed_figures(user):
    for name, figure in FIGURES.items():
        user.enter(user.dialog.editors[name].field.label, str(figure))
    return user


def test_without_data_the_figures_come_first_and_are_enough():
    user = User("correlation")
    shown = user.look()
    assert shown.focus is shown[user.dialog.editors["r"].field.label]
    assert "summary figures" in user.refusal()
    assert typed_figures(user).values().items() >= FIGURES.items()


def test_with_figures_no_column_is_demanded_and_the_dialog_says_which_it_uses():
    user = typed_figures(User("correlation", score_rows()).click("None").click(SUMMARY))
    assert user.values().items() >= FIGURES.items()
    assert any("not the range" in hint for hint in user.look().hints)


def test_selecting_data_clears_the_figures():
    user = typed_figures(User("correlation"))
    user.select(score_rows())
    assert user.values()["r"] is None


@pytest.mark.parametrize("repeating", [False, True])
@pytest.mark.parametrize(("rows", "r"), [(None, 0.7), (score_rows(), None)])
def test_remembered_figures_give_way_to_selected_data(rows, r, repeating):
    user = User("correlation", rows)
    recall(user.dialog, FIGURES, same_data=True, repeating=repeating)
    assert user.values()["r"] == r
