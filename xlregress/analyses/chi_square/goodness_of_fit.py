"""The chi-square test of one list of counts against what was expected."""

import math
from collections.abc import Sequence
from typing import Annotated

from xlregress.analyses.chi_square.parts import shared
from xlregress.analyses.conclusions import evidence
from xlregress.data.cells import Cell
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import TypedRows
from xlregress.declare.inputs.frequencies import Estimated, Frequencies, typed_numbers
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha
from xlregress.errors import InputError
from xlregress.report.blocks import (
    Bars,
    Block,
    Figure,
    Headline,
    Note,
    ResultColumn,
    ResultTable,
    Sentences,
)
from xlregress.report.formats import COUNT, TEXT, fixed, percent
from xlregress.report.report import Report
from xlregress.stats.arrays import Floats
from xlregress.stats.chi_square import CountTest, fit_test


@analysis(
    menu=Menu.CHI_SQUARE,
    title="Goodness of Fit",
    position=3,
    megastat="Goodness of Fit Test",
    example=Example("chi_square", "Brands"),
)
def goodness_of_fit(
    data: Frequencies,
    shares: Annotated[
        Sequence[Sequence[Cell]],
        TypedRows(
            "Expected, typed", "In the categories' order, such as 0.5, 0.3, 0.2 or 9, 3, 3, 1."
        ),
    ] = (),
    estimated: Estimated = 0,
    alpha: Alpha = 0.05,
) -> Report:
    """Test whether counts fit expected counts or shares, which are equal by default.

    Expected values may be counts, shares, percentages or ratios. They are scaled to the observed
    total, unless they are within 0.1% of it. Shares must add up to 1.
    Each parameter estimated from the data takes one degree of freedom.
    Counts may run down a column or along a row; a column of words is counted for you.
    """
    if shares and data.weights is not None:
        raise InputError("Expected values are both typed and in the data.", field="shares")
    weights = typed_numbers(shares, "shares") if shares else data.weights
    test = fit_test(data.observed, weights, data.names, estimated)
    subject = f"the shares of {data.variable}" if data.variable else "the shares"
    null, other = "are all equal", "are not all equal"
    if weights is not None:
        null, other = "are as expected", "differ from those expected"
    effects = [Figure("n", test.n, COUNT), Figure("Cohen's w", test.phi, fixed(3))]
    if estimated:
        effects.append(Figure("Parameters estimated", estimated, COUNT))
    blocks: list[Block] = [
        Headline(f"H₀: {subject} {null}, against H₁: they {other}"),
        Sentences(
            [
                evidence(f"that {subject} {other}", test.p_value, alpha),
                *shared.farthest(test, data.names, alpha),
                *shared.caution(test),
            ]
        ),
        *_scaling(weights, test.n),
        _workings(data, test),
        shared.chi_square_test(test, alpha, effects),
        shared.expected_counts(test),
    ]
    if len(data.names) <= shared.MOST_BARS:
        bars = {"Observed": test.observed, "Expected": test.expected}
        about = "Each category's observed count, beside the count that H₀ expects."
        blocks.append(
            Bars("Observed and expected", data.variable, "Count", about, data.names, bars)
        )
    return Report("Goodness of Fit", [*blocks, shared.chi_square_curve(test, alpha)])


def _scaling(weights: Floats | None, n: int) -> list[Note]:
    if weights is None or any(math.isclose(weights.sum(), to, rel_tol=1e-3) for to in (1, 100, n)):
        return []
    total = f"{weights.sum():,.6g}"
    return [
        Note(f"The expected values add up to {total}, so they were scaled to the {n:,} observed.")
    ]


def _workings(data: Frequencies, test: CountTest) -> ResultTable:
    def summed(values: Floats) -> list[float]:
        return [*values.tolist(), math.fsum(values)]

    shares = summed(test.contributions / test.statistic) if test.statistic else []
    return ResultTable(
        "Counts",
        [
            ResultColumn(data.variable or "category", [*data.names, "Total"], TEXT),
            ResultColumn("observed", summed(test.observed), COUNT),
            ResultColumn("expected", summed(test.expected), fixed(3)),
            ResultColumn("O − E", summed(test.differences), fixed(3)),
            ResultColumn("(O − E)² / E", summed(test.contributions), fixed(3)),
            *([ResultColumn("% of chi-square", shares, percent())] if shares else []),
            ResultColumn(
                "adjusted residual",
                [*test.adjusted_residuals.tolist(), None],
                fixed(2),
                flagged=[*shared.notable(test).tolist(), False],
            ),
        ],
        [shared.NOTABLE_RESIDUALS],
        has_total=True,
    )
