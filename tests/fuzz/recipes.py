"""Stamps, and the recipes of reports whose hidden row was edited or damaged."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from tests.fuzz.dialogs import ANALYSES, example_cells
from tests.fuzz.inputs import JSON, TYPED
from tests.fuzz.requests import plain, strict_bridge
from tests.fuzz.runner import fuzz
from xlregress.declare.recipe import Recipe
from xlregress.errors import InputError
from xlregress.excel.opening import EDIT_AND_RERUN, REFRESH, RUN_CHOSEN_MODEL
from xlregress.report.stamp import stamp_cells


@given(st.text(st.characters()), st.sampled_from([1, 9000]))
def a_stamp_reads_back(text, times):
    recipe = Recipe("regression", ((text, "A1"),), {"y": text * times})
    _, *pieces = stamp_cells(recipe.stored())
    assert all(piece.isascii() and len(piece) < 32_767 for piece in pieces)
    assert Recipe.from_json("".join(pieces)) == recipe


@given(TYPED | JSON.map(json.dumps))
def any_text_is_a_recipe_or_is_refused(text):
    with suppress(InputError):
        Recipe.from_json(text)


@given(ANALYSES, st.sampled_from([REFRESH, EDIT_AND_RERUN, RUN_CHOSEN_MODEL]), st.data())
def an_edited_recipe_gets_an_answer(analysis, command, data):
    options = dict(analysis.example.options) if analysis.example else {}
    stored = Recipe(analysis.name, (("Data", "A1:C21"),), options).stored()
    stored["offered"] = {"terms": ["A", "B"], "models": "1 3", "default": 1}
    part = data.draw(st.sampled_from([stored["options"], stored, stored["offered"]]))
    keys = [field.name for field in analysis.fields] if part is stored["options"] else list(part)
    part[data.draw(st.sampled_from(keys))] = data.draw(JSON)
    with strict_bridge() as bridge:
        bridge.answer("begin", [command, ".", True])
        plain(bridge.answer("take_report", [json.dumps(stored), example_cells(analysis.name)]))


if __name__ == "__main__":
    fuzz(a_stamp_reads_back, any_text_is_a_recipe_or_is_refused, an_edited_recipe_gets_an_answer)
