"""The tests of two independent proportions."""

import math
from typing import Annotated

from xlregress.analyses.columns import limit_columns
from xlregress.analyses.conclusions import comparison, evidence, hypotheses, typed
from xlregress.analyses.conditions import conditions
from xlregress.analyses.tests.parts import proportions as parts
from xlregress.analyses.tests.parts.sample_blocks import estimate_text
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Number
from xlregress.declare.inputs.proportions import TwoProportions
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.report.blocks import (
    Block,
    Figure,
    Headline,
    Note,
    ResultColumn,
    ResultTable,
    Sentences,
)
from xlregress.report.formats import TEXT
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative
from xlregress.stats.fisher import odds_ratio, relative_risk
from xlregress.stats.outcome import Outcome
from xlregress.stats.proportions import Difference, cohens_h

_TITLE = "Two Proportions"


@analysis(
    menu=Menu.TESTS,
    title=_TITLE,
    position=5,
    megastat="Compare Two Independent Proportions",
    example=Example("proportions", "Survey", {"y": "Would recommend", "group": "Store"}),
)
def two_proportions(
    data: TwoProportions,
    difference: Annotated[
        float,
        Number(
            "Hypothesized difference",
            "The first proportion minus the second, under the null hypothesis.",
            above=-1,
            below=1,
        ),
    ] = 0.0,
    alternative: Tail = Alternative.TWO_SIDED,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
) -> Report:
    """Compare the proportions of two independent samples, from outcomes or from counts.

    Against a difference of 0, the z test pools the samples and Fisher's exact test stands beside
    it. Against any other, it does not pool, and the Farrington–Manning score test stands beside it.
    Intervals are two-sided and never pooled: the textbook's, and Newcombe's (from two Wilson
    intervals). The relative risk and the odds ratio have large-sample limits, from their logs.
    A figure below 1 under Successes is read as a proportion.
    """
    samples, names = data.samples, data.names
    test = samples.z_test(difference, alternative)
    if difference:
        row, other_name = "Score (Farrington–Manning)", "the score test"
        other = samples.score_test(difference, alternative)
    else:
        row, other_name = "Exact (Fisher)", "Fisher's exact test"
        other = Outcome(math.nan, samples.exact_p(alternative))
    pair = (samples.first, samples.second)
    checks = [
        parts.enough_observed(sample, f"Enough in {name}")
        for sample, name in zip(pair, names, strict=True)
    ]
    is_sound = all(check.is_met for check in checks)
    stated = typed(difference)
    claim = _claim(data, stated if difference else "", alternative)

    summary: Block
    charts: list[Block] = []
    if math.isnan(test.statistic):
        summary = Note(
            "There is no z test: neither sample has both outcomes, so the standard error is 0. "
            f"The conclusion comes from {other_name}."
        )
        sentences = [evidence(claim, other.p_value, alpha)]
    else:
        title = f"z test of the difference ({'not pooled' if difference else 'pooled'})"
        summary, *charts = parts.z_blocks(
            title, test, alternative, alpha, _workings(samples, difference)
        )
        sentences = [
            evidence(claim, test.p_value, alpha),
            *parts.second_opinion(other_name, other.p_value, test.p_value, alpha, is_sound),
        ]
    normal, newcombe = samples.normal_interval(level), samples.newcombe_interval(level)
    h = cohens_h(samples.first.share, samples.second.share)
    trusted, kind = (normal, "confidence") if is_sound else (newcombe, "Newcombe")
    what = f"difference in proportions, {names[0]} − {names[1]},"
    estimate = estimate_text(what, samples.estimate, trusted, level, kind)
    sentences.append(f"{estimate} {parts.effect_size(h)}")
    corrected = samples.z_test(difference, alternative, corrected=True)
    intervals = {parts.NORMAL: normal, "Newcombe": newcombe}
    return Report(
        _TITLE,
        [
            Headline(
                hypotheses(
                    f"proportion for {names[0]} − proportion for {names[1]}", stated, alternative
                )
            ),
            Sentences(sentences),
            parts.samples_table([*names, "Pooled"], [*pair, samples.pooled]),
            summary,
            parts.tests_table(
                {parts.NORMAL: test, "With continuity correction": corrected, row: other}
            ),
            parts.intervals_table("difference", intervals, level, lowest=-1),
            _effect_sizes(data, h, level),
            conditions(*checks),
            *charts,
        ],
    )


def _claim(data: TwoProportions, difference: str, alternative: Alternative) -> str:
    first, second = data.names
    subject = f"that the {parts.proportion_of(data.success)} for {first}"
    if difference:
        return f"{subject} minus that for {second} {comparison(alternative)} {difference}"
    return f"{subject} {comparison(alternative)} that for {second}"


def _workings(samples: Difference, difference: float) -> list[Figure]:
    return [
        Figure("Difference", samples.estimate),
        Figure("Std. error", samples.test_std_err(difference)),
    ]


def _effect_sizes(data: TwoProportions, h: float, level: float) -> ResultTable:
    table = data.samples.table
    estimate, lower, upper = zip(relative_risk(table, level), odds_ratio(table, level), strict=True)
    return ResultTable(
        "Effect sizes",
        [
            ResultColumn("measure", ["Relative risk", "Odds ratio", "Cohen's h"], TEXT),
            ResultColumn("estimate", [*estimate, h]),
            *limit_columns([*lower, None], [*upper, None], level),
        ],
        [
            f"Each compares {data.names[0]} with {data.names[1]}."
            + " A count of 0 leaves some undefined." * (not all(map(all, table)))
        ],
    )
