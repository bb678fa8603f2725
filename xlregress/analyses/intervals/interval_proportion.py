"""A confidence interval for one proportion."""

from xlregress.analyses.columns import limit_figures
from xlregress.analyses.conditions import conditions
from xlregress.analyses.tests.parts import proportions as parts
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.proportions import OneProportion
from xlregress.declare.menu import Menu
from xlregress.declare.options import Level
from xlregress.report.blocks import Figure, Headline, Sentences, Summary
from xlregress.report.formats import fixed
from xlregress.report.report import Report
from xlregress.report.wording import level_text, number
from xlregress.stats.proportions import z_for

_TITLE = "Confidence Interval for a Proportion"


@analysis(
    menu=Menu.INTERVALS,
    title=_TITLE,
    position=2,
    megastat="Confidence interval - p",
    example=Example("proportions", "Survey", {"y": "Would recommend"}),
)
def interval_proportion(data: OneProportion, level: Level = 0.95) -> Report:
    """Estimate a population proportion, from outcomes or from a count and n.

    The textbook's interval is p ± z√(p(1 − p)/n). Wilson's interval (no continuity correction) and
    the exact Clopper–Pearson interval stand beside it. With fewer than 10 successes or 10 failures,
    the headline gives Wilson's. A figure below 1 under Successes is read as a proportion.
    """
    sample, percent = data.sample, level_text(level)
    intervals = parts.one_sample_intervals(sample, level)
    condition = parts.enough_observed(sample)
    lower, upper = intervals[parts.NORMAL]
    trusted = parts.span(intervals[parts.NORMAL if condition.is_met else parts.WILSON])
    sentences = [
        f"We are {percent} confident that the population {parts.proportion_of(data.success)} "
        f"lies {trusted}. In the sample it is {number(sample.share)}."
    ]
    if not condition.is_met:
        sentences.append(
            "That is Wilson's interval, because the counts are small for the textbook's normal "
            f"interval, which runs {parts.span((lower, upper))}."
        )
    return Report(
        _TITLE,
        [
            Headline(
                f"{percent} {'confidence' if condition.is_met else 'Wilson'} interval: {trusted}"
            ),
            Sentences(sentences),
            parts.samples_table([data.name], [sample]),
            Summary(
                "Normal interval",
                [
                    [
                        Figure("Proportion", sample.share),
                        Figure("z", z_for(level), fixed(3)),
                        Figure("Margin of error", z_for(level) * sample.std_err),
                    ],
                    limit_figures((lower, upper), level),
                ],
            ),
            parts.intervals_table("proportion", intervals, level),
            conditions(condition),
            parts.intervals_chart(intervals, sample.share, level),
        ],
    )
