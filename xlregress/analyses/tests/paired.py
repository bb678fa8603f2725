"""The paired t test."""

from typing import Annotated

import numpy as np

from xlregress.analyses.conclusions import comparison, evidence, hypotheses
from xlregress.declare.analysis import analysis
from xlregress.declare.fields import Number
from xlregress.declare.inputs.pairs import Pairs
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.errors import ExcelError, InputError
from xlregress.report.blocks import Figure, Headline, ResultColumn, ResultTable, Sentences, Summary
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed
from xlregress.report.report import Report
from xlregress.report.wording import level_text, number
from xlregress.stats.alternative import Alternative
from xlregress.stats.means import Sample


@analysis(menu=Menu.TESTS, title="Paired Observations", position=3)
def paired(
    pairs: Pairs,
    difference: Annotated[
        float, Number("Hypothesized difference", "The mean difference under the null hypothesis.")
    ] = 0.0,
    alternative: Tail = Alternative.TWO_SIDED,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
) -> Report:
    """Test the mean difference between two measurements of the same subjects."""
    _check(pairs)
    samples = [Sample.of(values) for values in (pairs.first, pairs.second, pairs.differences)]
    differences = samples[-1]
    test = differences.t_test(difference, alternative)
    lower, upper = differences.interval(level)
    name, stated, percent = " − ".join(pairs.names), f"{difference:,.15g}", level_text(level)
    claim = f"that the mean of {name} {comparison(alternative)} {stated}"
    return Report(
        "Paired Observations",
        [
            Headline(hypotheses(f"mean of {name}", stated, alternative)),
            Sentences(
                [
                    evidence(claim, test.p_value, alpha),
                    f"The mean difference is {number(differences.mean)}, with a {percent} "
                    f"confidence interval from {number(lower)} to {number(upper)}.",
                ]
            ),
            ResultTable(
                "Samples",
                [
                    ResultColumn("variable", [*pairs.names, "difference"], TEXT),
                    ResultColumn("n", [sample.n for sample in samples], COUNT),
                    ResultColumn("mean", [sample.mean for sample in samples]),
                    ResultColumn("std. dev.", [sample.std_dev for sample in samples]),
                    ResultColumn("std. error", [sample.std_err for sample in samples]),
                ],
            ),
            Summary(
                "t test of the mean difference",
                [
                    [
                        Figure("t", test.statistic, fixed(3)),
                        Figure("df", test.df, COUNT),
                        Figure("p-value", test.p_value, P_VALUE),
                    ],
                    [Figure(f"{percent} lower", lower), Figure(f"{percent} upper", upper)],
                ],
            ),
        ],
    )


def _check(pairs: Pairs) -> None:
    differences = pairs.differences
    if len(differences) < 2:
        raise InputError(
            f"A paired test needs at least 2 complete pairs, not {len(differences)}.",
            ExcelError.NUM,
        )
    if np.ptp(differences) <= pairs.rounding:
        raise InputError(
            f"Every difference {' − '.join(pairs.names)} is {differences[0]:,.10g}. "
            "With no variation among the differences, there is no t test.",
            ExcelError.DIV0,
        )
