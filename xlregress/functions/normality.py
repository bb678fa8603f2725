"""NORMAL_SCORES."""

from typing import Annotated

from xlregress.data.arguments import read_variables
from xlregress.data.cells import Range
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.stats import normality


@worksheet_function(example="Sales")
def normal_scores(
    values: Annotated[Range, Cells("values", "One column or row of numbers, such as residuals.")],
) -> Result:
    """Each value's normal score. Plot the values against these for a normal probability plot."""
    data = read_variables({"values": values}, vectors=["values"])
    scores = normality.normal_scores(data.values["values"][:, 0])
    return data.per_row(scores.tolist(), "normal score")
