import json
from itertools import combinations

import pytest

from xlregress.declare.choices import offered_models
from xlregress.declare.recipe import Recipe
from xlregress.errors import InputError


def stored(extra):
    return json.dumps(Recipe("stepwise", (), {}).stored() | extra)


def test_all_models_of_twelve_predictors_come_back_from_a_recipe_that_fits_one_cell():
    names = [f"Predictor {number}" for number in range(12)]
    subsets = [list(subset) for size in range(1, 13) for subset in combinations(names, size)]
    subsets.sort(key=lambda subset: (len(subset), subset[::-1]), reverse=True)
    subsets.insert(0, subsets.pop())
    text = stored(offered_models(subsets, 7))
    offered = Recipe.from_json(text).offered
    assert [offered.predictors(number) for number in range(1, 4096)] == subsets
    assert offered.default == 7
    assert len(text) < 32_000


def test_subsets_may_disagree_about_the_order_of_terms():
    offered = Recipe.from_json(stored(offered_models([["a", "b"], ["b", "a"], []], 1))).offered
    assert offered.predictors(2) == ["a", "b"]
    for number, message in ((3, "has no predictors"), (0, "no model 0"), (4, "no model 4")):
        with pytest.raises(InputError, match=message):
            offered.predictors(number)


@pytest.mark.parametrize("offered", [5, {}, {"terms": [], "models": "xyz", "default": 1}])
def test_damaged_models_are_refused(offered):
    with pytest.raises(InputError, match="damaged"):
        Recipe.from_json(stored({"offered": offered}))
