"""A confidence interval for one proportion."""

from xlregress.analyses.columns import limit_figures
from xlregress.analyses.conditions import conditions
from xlregress.analyses.tests.parts import proportions as parts
from xlregress.analyses.tests.parts.sample_blocks import coverage, estimate_text, interval_headline
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.proportions import OneProportion
from xlregress.declare.menu import Menu
from xlregress.declare.options import Level
from xlregress.report.blocks import Figure, Sentences, Summary
from xlregress.report.formats import fixed
from xlregress.report.report import Report
from xlregress.stats.distributions import z_for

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
    sample, what = data.sample, parts.proportion_of(data.success)
    intervals = parts.one_sample_intervals(sample, level)
    condition = parts.enough_observed(sample)
    lower, upper = intervals[parts.NORMAL]
    kind = "confidence" if condition.is_met else "Wilson"
    trusted = intervals[parts.NORMAL if condition.is_met else parts.WILSON]
    sentences = [
        estimate_text(f"sample {what}", sample.share, trusted, level, kind),
        coverage("proportion", level),
    ]
    if not condition.is_met:
        sentences.append(
            "The interval is Wilson's, because the counts are small for the textbook's normal "
            f"interval, which runs {parts.span((lower, upper))}."
        )
    z = z_for(level)
    ends = [*limit_figures((lower, upper), level), Figure("Margin of error", z * sample.std_err)]
    workings = [
        Figure("Proportion", sample.share),
        Figure("Std. error", sample.std_err),
        Figure("z", z, fixed(3)),
    ]
    return Report(
        _TITLE,
        [
            interval_headline(what, trusted, level, kind),
            Sentences(sentences),
            parts.samples_table([data.name], [sample]),
            Summary("Normal interval", [ends, workings]),
            parts.intervals_table("proportion", intervals, level),
            conditions(condition),
            parts.intervals_chart(intervals, sample.share, level),
        ],
    )
