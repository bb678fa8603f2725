"""Refresh keeps a report's random draws, and a new run makes new ones."""

import json

from tests.excel.test_summary_figures import recipe_of
from tests.support.addin import Shown, packed
from tests.support.dialog_user import User


def generated(bridge):
    bridge.answer("begin", ["random", "."])
    shown = Shown(bridge.answer("take_source", [packed([[None]])])[1])
    assert shown["Seed"]["value"] == ""
    shown.enter("Numbers to generate", "10")
    return recipe_of(bridge, bridge.answer("act", shown.use("OK")))


def test_the_dialog_asks_for_its_own_box_and_not_for_summary_figures():
    user = User("random")
    assert user.refusal() == "Fill in the numbers to generate, or click Select data."
    assert "summary" not in " ".join(user.look().hints)


def test_the_report_keeps_a_picked_seed_and_the_dialog_does_not(bridge):
    generated(bridge)
    recipe = generated(bridge)
    assert isinstance(json.loads(recipe)["options"]["seed"], int)
    bridge.answer("begin", ["refresh", ".", True])
    assert recipe_of(bridge, bridge.answer("take_report", [recipe, None])) == recipe
