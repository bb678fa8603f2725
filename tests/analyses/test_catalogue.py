"""What must hold of every analysis's example. A new one is covered by its declaration."""

import json
import re

from openxml_audit import OpenXmlValidator

from tests.support.trials import EVERY, each, results
from xlregress.declare.menu import Menu
from xlregress.declare.recipe import Recipe
from xlregress.report.blocks import ResultTable

# MegaStat's headings, those that stand in a row with them, and names of methods or charts.
CAPITALIZED = {
    *("Source", "Nvar", "Adj", "Pred", "Model", "Total", "All", "Cook's", "Individuals", "Moving"),
    *("Observation", "Case", "Predicted", "Residual", "Leverage", "Standardized", "Deleted"),
    *("Extrapolation", "Flag", "Why", "Value"),
}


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


@each([analysis for analysis in EVERY if analysis.menu is not Menu.INSTRUCTOR])
def test_our_own_headings_are_in_lower_case(analysis):
    source = analysis.example.source()
    blocks = analysis.run(source, analysis.example.options).blocks
    theirs = {str(cell) for area in source for row in area.rows for cell in row}
    tables = [block for block in blocks if isinstance(block, ResultTable)]
    headings = {column.heading for table in tables for column in table.columns} - theirs
    words = {own.split()[0] for own in headings if re.match("[A-Z][a-z]{2}", own)}
    assert words <= CAPITALIZED
