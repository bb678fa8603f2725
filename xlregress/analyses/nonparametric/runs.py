"""The runs test of a random order."""

from typing import Annotated

import numpy as np

from xlregress.analyses.conclusions import evidence, typed
from xlregress.analyses.nonparametric.parts.exact_test import exact_test, null_chart, too_few
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Choice, Number
from xlregress.declare.inputs.sequence import InOrder
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha
from xlregress.errors import ExcelError, InputError
from xlregress.report.blocks import (
    Figure,
    Headline,
    Mark,
    Note,
    ResultColumn,
    ResultTable,
    Scatter,
    Sentences,
    Series,
)
from xlregress.report.formats import COUNT, TEXT
from xlregress.report.report import Report
from xlregress.report.wording import number
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Mask, is_constant
from xlregress.stats.rank_tests import AtCutoff, number_of_runs, usual_cutoff

_TITLE = "Runs Test for Random Sequence"
_MOST_DRAWN = 300
_PATTERN = {
    Alternative.TWO_SIDED: "too few or too many runs",
    Alternative.LESS: "too few runs (clusters or a trend)",
    Alternative.GREATER: "too many runs (alternation)",
}


@analysis(
    menu=Menu.NONPARAMETRIC,
    title=_TITLE,
    position=2,
    megastat=_TITLE,
    example=Example("signs_and_ranks", "Bottles", {"column": "Millilitres"}),
)
def runs(
    data: InOrder,
    cutoff: Annotated[
        float | None, Number("Cut-off", "Where to split numbers; by default at their median.")
    ] = None,
    equal: Annotated[
        AtCutoff,
        Choice("Values at the cut-off", "omit them, or count them as below or above.", AtCutoff),
    ] = AtCutoff.OMIT,
    alternative: Annotated[
        Alternative,
        Choice("Alternative", "two-sided, less (too few runs) or greater (too many).", Alternative),
    ] = Alternative.TWO_SIDED,
    alpha: Alpha = 0.05,
) -> Report:
    """Test whether two categories, or numbers above and below a cut-off, come in a random order.

    The order is that of the rows. A blank is skipped, so a run goes on across it. Numbers that
    take only two values are split between them. The p-value is exact; two-sided, it is twice the
    smaller tail.
    """
    if is_constant(data.values):
        raise InputError(
            f"{data.name} is {typed(data.values[0])} in every row used, so it has no runs to test.",
            ExcelError.DIV0,
            "column",
        )
    notes = []
    if data.categories and cutoff is not None:
        notes.append(Note(f"The cut-off was not used, since {data.name} holds categories."))
    if data.categories or cutoff is None:
        cutoff = usual_cutoff(data.values)
    sides = equal.sides(data.values, cutoff)
    is_high = sides[sides != 0] > 0
    test = number_of_runs(is_high)
    shown = typed(cutoff)
    if omitted := len(sides) - len(is_high):
        ties = f"{omitted:,} value{'s' * (omitted > 1)} equal to the cut-off, {shown}"
        notes.append(Note(f"Left out of the test: {ties}."))
    kinds = data.categories or (
        f"{'At or below' if equal is AtCutoff.BELOW else 'Below'} {shown}",
        f"{'At or above' if equal is AtCutoff.ABOVE else 'Above'} {shown}",
    )
    about = "" if data.categories else f" about {shown}"
    about += " (the median)" if about and cutoff == np.median(data.values) else ""
    claim = f"that {data.name} has {_PATTERN[alternative]} for a random order"
    return Report(
        _TITLE,
        [
            Headline(f"H₀: {data.name} is in random order, against H₁: {_PATTERN[alternative]}"),
            Sentences(
                [
                    evidence(claim, test.p_value(alternative), alpha),
                    f"There are {test.value:,} runs{about}, where a random order would average "
                    f"{number(test.expected)}.",
                    *too_few(test, alternative, alpha),
                ]
            ),
            *notes,
            _run_counts(kinds, is_high),
            *exact_test("Runs", test, alternative, alpha, [Figure("n", len(is_high), COUNT)]),
            _in_order(data, cutoff),
            null_chart("Runs", test, alternative, alpha),
        ],
    )


def _run_counts(kinds: tuple[str, ...], is_high: Mask) -> ResultTable:
    starts = np.flatnonzero(np.diff(is_high, prepend=~is_high[0]))
    lengths = np.diff(starts, append=len(is_high))
    groups = [lengths[~is_high[starts]], lengths[is_high[starts]], lengths]
    return ResultTable(
        "Runs of each kind",
        [
            ResultColumn("kind", [*kinds, "Total"], TEXT),
            ResultColumn("values", [int(own.sum()) for own in groups], COUNT),
            ResultColumn("runs", [len(own) for own in groups], COUNT),
            ResultColumn("longest run", [int(own.max()) for own in groups], COUNT),
        ],
        has_total=True,
    )


def _in_order(data: InOrder, cutoff: float) -> Scatter:
    values = data.values[:_MOST_DRAWN] + bool(data.categories)
    places = data.rows.used[:_MOST_DRAWN].astype(np.float64) + 1
    line = Series(Mark.REFERENCE, places[[0, -1]], np.full(2, cutoff))
    return Scatter(
        f"{data.name} in order" + f", the first {_MOST_DRAWN}" * (len(data.values) > _MOST_DRAWN),
        "Observation",
        data.name,
        "The sequence. A run ends wherever it changes sides.",
        [*([] if data.categories else [line]), Series(Mark.JOINED_POINTS, places, values)],
        y_names=data.categories,
    )
