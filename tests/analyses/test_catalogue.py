"""What must hold of every analysis. A new one is covered by its declaration."""

import json

import numpy as np
import pytest
from openxml_audit import OpenXmlValidator

from xlregress import InputError
from xlregress.data.cells import Area
from xlregress.declare.catalogue import analyses
from xlregress.declare.menu import Menu
from xlregress.declare.recipe import Recipe

EVERY = [analysis for analysis in analyses() if analysis.menu is not Menu.INSTRUCTOR]
ON_DATA = [analysis for analysis in EVERY if analysis.example and analysis.example.topic]


def each(items):
    return pytest.mark.parametrize("analysis", items, ids=lambda analysis: analysis.name)


def results(report):
    blocks = json.loads(report.json(), parse_constant=pytest.fail)["blocks"]
    return [block for block in blocks if block["type"] in ("summary", "table")]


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


@each(ON_DATA)
def test_damaged_data_give_a_report_or_a_message(analysis):
    [area] = analysis.example.source()
    header, *body = (list(row) for row in area.rows)
    random = np.random.default_rng(0)
    for trial in range(24):
        rows = [list(row) for row in body[: [1, 2, 3, 5, 12, 40][trial % 6]]]
        stray = [None, 0.0, -1.0, 1e12, rows[0][-1], 0.5][random.integers(6)]
        share = [0.1, 0.5, 1][random.integers(3)]
        at = random.integers(len(header))
        for row in rows:
            row[at] = stray if random.random() < share else row[at]
        try:
            report = analysis.run((Area([header, *rows]),), analysis.example.options)
        except InputError:
            continue
        results(report)
        assert not {"nan", "inf", "-inf"} & set(report.text().lower().replace(".", " ").split())
