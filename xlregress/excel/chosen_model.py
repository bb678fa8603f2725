"""From a row of a report's numbered models to the recipe of that model's regression."""

from collections.abc import Mapping
from dataclasses import replace

from xlregress.data.cells import Range
from xlregress.declare.catalogue import find_analysis
from xlregress.declare.choices import HEADING
from xlregress.declare.recipe import Recipe
from xlregress.errors import InputError

REGRESSION = "regression"
CHOOSE_A_MODEL = (
    "On a Best Subsets or Stepwise report, click in a model's row, then click Run Chosen Model."
)


def number_at(first_column: Range, row: int) -> int | None:
    """The number of the model on this sheet row, given the first column down to it."""
    cells = [line[0] for area in first_column for line in area.rows]
    if len(cells) != row or not isinstance(number := cells[-1], int | float):
        return None
    heading = next((cell for cell in reversed(cells) if not isinstance(cell, int | float)), None)
    return int(number) if heading == HEADING else None


def regression_recipe(report: Recipe, number: int | None, last: Mapping[str, object]) -> Recipe:
    """`last` holds the options of the user's last regression, whose habits apply."""
    if not report.offered:
        raise InputError(f"This report has no models to choose from. {CHOOSE_A_MODEL}")
    regression = find_analysis(REGRESSION)
    habits = [field.name for field in regression.fields if field.habit]
    of_the_data = [field.name for field in (*regression.input_fields, *regression.source_fields)]
    options = {
        **{name: last[name] for name in habits if name in last},
        **{
            key: value
            for key, value in report.options.items()
            if key in (*of_the_data, "intercept")
        },
        "x": report.offered.predictors(report.offered.default if number is None else number),
    }
    return replace(report, analysis=REGRESSION, options=options, offered=None)
