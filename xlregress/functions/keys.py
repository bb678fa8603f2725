"""GRADE and the other functions that an instructor's key is written with."""

from enum import StrEnum
from typing import Annotated

from xlregress.data.answers.agreement import agrees
from xlregress.data.answers.words import FAIL_TO_REJECT, REJECT, labels_text
from xlregress.data.arguments import pass_error_on, single_cell
from xlregress.data.cells import Cell, Range
from xlregress.data.picking import columns_named
from xlregress.data.strips import strips_of
from xlregress.data.tokens import cell_text
from xlregress.declare.fields import Choice, Field, Number, Text
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.options import Alpha, Intercept
from xlregress.errors import InputError
from xlregress.functions.regression import X, Y, fitted, read_model
from xlregress.stats.regression.unusual import UnusualRows


class _Value(Field):
    """One cell, whatever it holds."""

    def parse(self, raw: object, decimal: str) -> object:
        return raw


class _Entry(_Value):
    """It must be given, but may be blank."""

    def value(self, raw: object, decimal: str = ".") -> object:
        return raw


class Unusual(StrEnum):
    ANY = "any"
    RESIDUAL = "residual"
    OUTLIER = "outlier"
    LEVERAGE = "leverage"


@worksheet_function(example="0.684, 0.6838")
def grade(
    answer: Annotated[Cell, _Entry("answer", "The answer, as a student typed it.")],
    key: Annotated[Cell, _Value("key", 'The right number, choice or labels: "Alaska, Utah".')],
    tolerance: Annotated[
        str | None,
        Text(
            "tolerance",
            'How far off a number may be: 0.01, or text such as "1%", "2 dp" or "3 sf". '
            "By default, half a unit in the key's third significant digit.",
        ),
    ] = None,
    points: Annotated[float, Number("points", "What a right answer earns.", at_least=0)] = 1.0,
) -> Result:
    """The points that an answer earns: all of them if it agrees with the key, or else 0."""
    return points if agrees(answer, key, tolerance) else 0.0


@worksheet_function(example="0.03")
def decide(
    p: Annotated[float, Number("p", "The p-value.", at_least=0, at_most=1)], alpha: Alpha = 0.05
) -> Result:
    """A test's decision: "Reject H0" if p is at most alpha, or else "Fail to reject H0"."""
    return REJECT if p <= alpha else FAIL_TO_REJECT


@worksheet_function(example='Predictors, "Ads, Staff"')
def pick_columns(
    table: Annotated[
        Range, Cells("table", "The data, with headers in the first row.", measured=False)
    ],
    names: Annotated[
        Range,
        Cells("names", "Headers or terms such as ln(A): a range, or text with commas between."),
    ],
) -> Result:
    """The columns of a table that have these headers, with the header row."""
    if len(table) > 1 or not table[0].width:
        raise InputError("table must be one block of cells.")
    cells = [single_cell(cell, "names") for area in names for row in area.rows for cell in row]
    return columns_named(
        table[0], [cell if isinstance(cell, str) else cell_text(cell) for cell in cells]
    )


@worksheet_function(example="Sales, Predictors, Store")
def reg_unusual(
    y: Y,
    x: X,
    labels: Annotated[Range, Cells("labels", "The rows' names, lined up with y.", measured=False)],
    kind: Annotated[
        Unusual,
        Choice(
            "kind",
            "residual (standardized, of size 2 or more), outlier (3 or more), leverage (above "
            "twice the mean) or any.",
            Unusual,
        ),
    ] = Unusual.ANY,
    intercept: Intercept = True,
    factor: Annotated[
        float,
        Number("factor", "Multiplies the limits: 1.5 asks for thrice the mean leverage.", above=0),
    ] = 1.0,
) -> Result:
    """The labels of the unusual rows as one text, such as "Alaska, Utah", or "none"."""
    data = read_model(y, x)
    pass_error_on(labels, "labels")
    strips = [strip for area in labels for strip in strips_of(area, across=data.across)]
    if len(strips) != 1 or len(strips[0]) != data.length:
        raise InputError("labels must be one column or row, as long as y.")
    rows = UnusualRows(fitted(data, intercept), factor)
    marked = {
        Unusual.ANY: rows.unusual,
        Unusual.RESIDUAL: rows.large_residual,
        Unusual.OUTLIER: rows.outlier,
        Unusual.LEVERAGE: rows.high_leverage,
    }[kind]
    names = []
    for at in data.used[marked].tolist():
        name = strips[0].text(at)
        if not name:
            place = strips[0].cell_name(at, "labels")
            raise InputError(f"An unusual row has no label in {place}.")
        names.append(name)
    return labels_text(names)
