"""What the sign and signed-rank tests say alike."""

from typing import Annotated

import numpy as np

from xlregress.analyses.conclusions import typed
from xlregress.analyses.nonparametric.parts.exact_test import too_few
from xlregress.analyses.tests.parts.sample_blocks import opening
from xlregress.declare.fields import Number
from xlregress.declare.inputs.signs import OneOrPaired
from xlregress.report.blocks import Block, Note
from xlregress.report.wording import number
from xlregress.stats.alternative import Alternative
from xlregress.stats.null_distributions import Statistic
from xlregress.stats.rank_tests import Signed

Median = Annotated[
    float,
    Number("Hypothesized median", "The median under the null; for pairs, of their differences."),
]


def median_opening(
    data: OneOrPaired, signed: Signed, test: Statistic, alternative: Alternative, alpha: float
) -> list[Block]:
    above, below, equal = data.counts or signed.counts
    noun, median = "value" if len(data.names) < 2 else "difference", typed(signed.median)
    found = f"Above {median}: {above:,} of the {above + below + equal:,} {noun}s. Below: {below:,}."
    if data.names:
        found = f"The median {noun} is {number(float(np.median(signed.values)), 6)}. {found}"
    blocks = opening(
        f"median of {data.name}" if data.names else "median",
        signed.median,
        alternative,
        test.p_value(alternative),
        alpha,
        found,
        *too_few(test, alternative, alpha),
    )
    if equal:
        zeros = f"{equal:,} {noun}{'s' * (equal > 1)} equal to {median}"
        blocks.append(Note(f"Left out of the test: {zeros}, so n = {above + below:,}."))
    return blocks
