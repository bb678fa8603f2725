import json

import pytest

import xlregress
from tests.report.stamps import read_recipe_text
from tests.support.needs import ROOT
from xlregress.data.files import read_file
from xlregress.declare.catalogue import find_analysis
from xlregress.declare.recipe import Recipe

BOOK = ROOT / "workbooks" / "scores.xlsx"
FORMAT_1 = """{"format": 1, "version": "0.1.0", "analysis": "regression",
    "source": [{"sheet": "Data", "range": "A1:C21"}],
    "options": {"y": "Verbal", "x": ["Quant"], "predict": [[500.0]], "level": 0.9}}"""


def rerun(recipe):
    [(sheet, address)] = recipe.source
    source = read_file(BOOK, sheet=sheet, address=address)
    return find_analysis(recipe.analysis).run(source, recipe.options)


def test_a_saved_report_can_be_made_again(tmp_path):
    report = xlregress.regression.run(
        read_file(BOOK, sheet="Data"), {"y": "C", "predict": ["500", "612.5"], "header": "Yes"}
    )
    report.save(tmp_path / "report.xlsx")
    assert (
        rerun(Recipe.from_json(read_recipe_text(tmp_path / "report.xlsx"))).json() == report.json()
    )


def test_format_1_opens():
    assert "90% prediction interval" in rerun(Recipe.from_json(FORMAT_1)).text()


@pytest.mark.parametrize(
    ("text", "message"),
    [("{", "damaged"), ("[]", "damaged"), (json.dumps({"format": 99}), "newer xlregress")],
)
def test_an_unreadable_recipe_is_explained(text, message):
    with pytest.raises(xlregress.InputError, match=message):
        Recipe.from_json(text)
