"""An analysis that can work from summary figures needs no cells."""

from tests.report.stamps import read_recipe_text
from tests.support.addin import Shown, packed, score_rows, settled
from xlregress.declare.catalogue import find_analysis
from xlregress.excel.dialog.controls import CHANGE_RANGE
from xlregress.excel.protocol import Status

CORRELATION = find_analysis("correlation")
LABELS = {field.name: field.label for field in CORRELATION.summary_fields}


def opened_on_nothing(bridge):
    bridge.answer("begin", ["correlation", "."])
    status, grid = bridge.answer("take_source", [packed([[None]])])
    assert status == Status.DIALOG
    return Shown(grid)


def recipe_of(bridge, reply):
    status, grid = settled(bridge, reply)
    assert status == Status.REPORT
    return read_recipe_text(grid[0][0])


def summarized(bridge):
    shown = opened_on_nothing(bridge).enter(LABELS["r"], "0.7").enter(LABELS["n"], "15")
    return recipe_of(bridge, bridge.answer("act", shown.use("OK")))


def test_its_report_can_be_refreshed_and_edited(bridge):
    recipe = summarized(bridge)
    bridge.answer("begin", ["refresh", ".", True])
    assert recipe_of(bridge, bridge.answer("take_report", [recipe, None])) == recipe
    bridge.answer("begin", ["edit-and-rerun", ".", True])
    status, grid = bridge.answer("take_report", [recipe, packed([["Not its data"]])])
    assert (status, Shown(grid)[LABELS["r"]]["value"]) == (Status.DIALOG, "0.7")


def test_a_range_can_still_be_picked_or_not(bridge):
    shown = opened_on_nothing(bridge)
    assert bridge.answer("act", [CHANGE_RANGE, shown.use("OK")[1]])[0] == Status.PICK
    assert bridge.answer("take_source", [packed([[None]])])[0] == Status.PICK
    assert bridge.answer("cancel_pick", [])[0] == Status.DIALOG


def test_repeating_on_selected_data_forgets_the_figures(bridge):
    summarized(bridge)
    bridge.answer("begin", ["repeat-last", "."])
    shown = Shown(bridge.answer("take_source", [packed(score_rows())])[1])
    assert '"r":null' in recipe_of(bridge, bridge.answer("act", shown.use("OK")))
