"""What Best Subsets and Stepwise both show and say."""

from collections.abc import Sequence

import numpy as np

from xlregress.declare.inputs.model import Model
from xlregress.report.blocks import Mark, Note, Scatter, Series
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats
from xlregress.stats.regression.candidates import Candidates

OPTIMISTIC = Note(
    "The p-values and R² are optimistic, because the same data chose the model and tested it."
)


def constant_notes(model: Model, candidates: Candidates) -> list[Note]:
    names = [model.predictors[at] for at in np.flatnonzero(candidates.constant)]
    return [Note(f"Constant in the rows used, and so in no model: {listed(names)}.")] * bool(names)


def how_to_rerun(default: int) -> str:
    return (
        "For a model's full report, select a cell in its row and click Run Chosen Model on the "
        f"ribbon. With no row selected, it runs model {default}. The report uses every row "
        "that is complete for that model."
    )


def trace(name: str, x_title: str, x: Sequence[int], figures: Floats) -> list[Scatter]:
    """A chart of a figure over several models, unless there is next to nothing to draw."""
    defined = np.isfinite(figures)
    if defined.sum() < 3:
        return []
    series = Series(Mark.JOINED_POINTS, np.array(x, dtype=float)[defined], figures[defined])
    title = f"{name} by {x_title.lower()}"
    return [Scatter(title, x_title, name, f"A line chart of {title}.", [series])]
