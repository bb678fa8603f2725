"""The tests of one proportion."""

import math
from typing import Annotated

from xlregress.analyses.conclusions import comparison, evidence, hypotheses, typed
from xlregress.analyses.conditions import conditions
from xlregress.analyses.tests.parts import proportions as parts
from xlregress.analyses.tests.parts.sample_blocks import estimate_text
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Number
from xlregress.declare.inputs.proportions import OneProportion
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.report.blocks import Figure, Headline, Sentences
from xlregress.report.formats import fixed
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative
from xlregress.stats.outcome import Outcome
from xlregress.stats.proportions import cohens_h

_TITLE = "One Proportion"


@analysis(
    menu=Menu.TESTS,
    title=_TITLE,
    position=4,
    megastat="Proportion vs. Hypothesized Value",
    example=Example("proportions", "Survey", {"y": "Would recommend", "p0": 0.6}),
)
def one_proportion(
    data: OneProportion,
    p0: Annotated[
        float,
        Number(
            "Hypothesized proportion",
            "The proportion under the null hypothesis, as 0.5 or 50%.",
            above=0,
            below=1,
        ),
    ] = 0.5,
    alternative: Tail = Alternative.TWO_SIDED,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
) -> Report:
    """Test a proportion against a hypothesized value, from outcomes or from a count and n.

    The z test takes its standard error from the hypothesized proportion and has no continuity
    correction. The corrected test and the exact binomial test stand beside it. The two-sided exact
    p-value adds up every count that is no likelier than the one seen, as R does. Intervals are
    always two-sided. A figure below 1 under Successes is read as a proportion.
    """
    sample, what, stated = data.sample, parts.proportion_of(data.success), typed(p0)
    test, exact_p = sample.z_test(p0, alternative), sample.exact_p(p0, alternative)
    h = cohens_h(sample.share, p0)
    expected = parts.enough(
        "Enough for the z test", {"np₀": sample.n * p0, "n(1 − p₀)": sample.n * (1 - p0)}
    )
    observed = parts.enough_observed(sample, "Enough for the interval")
    intervals = parts.one_sample_intervals(sample, level)
    trusted = intervals[parts.NORMAL if observed.is_met else parts.WILSON]
    kind = "confidence" if observed.is_met else "Wilson"
    estimate = estimate_text("sample proportion", sample.share, trusted, level, kind)
    summary, chart = parts.z_blocks(
        "z test of the proportion",
        test,
        alternative,
        alpha,
        [Figure("Std. error under H₀", sample.std_err_at(p0)), Figure("Cohen's h", h, fixed(3))],
    )
    sentences = [
        evidence(f"that the {what} {comparison(alternative)} {stated}", test.p_value, alpha),
        *parts.second_opinion("the exact test", exact_p, test.p_value, alpha, expected.is_met),
        f"{estimate} {parts.effect_size(h)}",
    ]
    tests = {
        parts.NORMAL: test,
        "With continuity correction": sample.z_test(p0, alternative, corrected=True),
        "Exact (binomial)": Outcome(math.nan, exact_p),
    }
    return Report(
        _TITLE,
        [
            Headline(hypotheses(what, stated, alternative)),
            Sentences(sentences),
            parts.samples_table([data.name], [sample]),
            summary,
            parts.tests_table(tests),
            parts.intervals_table("proportion", intervals, level),
            conditions(expected, observed),
            chart,
        ],
    )
