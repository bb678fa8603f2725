"""What must hold of every analysis's example. A new one is covered by its declaration."""

import json

from openxml_audit import OpenXmlValidator

from tests.support.trials import EVERY, each, results
from xlregress.declare.recipe import Recipe


@each(EVERY)
def test_the_example_makes_a_valid_sheet_and_its_recipe_makes_it_again(analysis, tmp_path):
    source = analysis.example.source()
    report = analysis.run(source, analysis.example.options)
    report.save(path := tmp_path / "report.xlsx")
    assert [error.description for error in OpenXmlValidator().validate(path).errors] == []
    assert report.title in report.text()
    assert "<table" in report._repr_html_()
    recipe = Recipe.from_json(json.dumps(report.recipe))
    assert results(analysis.run(source, recipe.options)) == results(report)
