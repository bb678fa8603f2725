"""The blocks that the reports on proportions share."""

import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np

from xlregress.analyses.columns import limit_columns
from xlregress.analyses.conclusions import rely_on
from xlregress.analyses.conditions import Condition
from xlregress.analyses.significance import significance, tail_chart, tests_compared
from xlregress.report.blocks import Block, Figure, Mark, ResultColumn, ResultTable, Scatter, Series
from xlregress.report.formats import AS_TYPED, COUNT, TEXT
from xlregress.report.wording import level_text, listed, number, p_text
from xlregress.stats.alternative import Alternative
from xlregress.stats.outcome import Outcome
from xlregress.stats.proportions import Proportion
from xlregress.stats.reference import Normal

Limits: TypeAlias = tuple[float, float]
NORMAL, WILSON = "Normal (textbook)", "Wilson"
_ENOUGH = 10


def proportion_of(success: str) -> str:
    return f'proportion of "{success}"' if success else "proportion"


def span(limits: Limits) -> str:
    return f"from {number(limits[0])} to {number(limits[1])}"


def samples_table(names: Sequence[str], samples: Sequence[Proportion]) -> ResultTable:
    is_whole = all(sample.successes == sample.count for sample in samples)
    return ResultTable(
        "Samples",
        [
            ResultColumn("sample", names, TEXT),
            ResultColumn(
                "successes", [one.successes for one in samples], COUNT if is_whole else AS_TYPED
            ),
            ResultColumn("n", [one.n for one in samples], COUNT),
            ResultColumn("proportion", [one.share for one in samples]),
            ResultColumn("std. error", [one.std_err for one in samples]),
        ],
        [] if is_whole else ["Successes are proportion × n. Exact methods round them."],
    )


def enough(name: str, counts: Mapping[str, float]) -> Condition:
    """Whether the normal curve will do."""
    found = listed(f"{formula} = {number(count)}" for formula, count in counts.items())
    fewest = round(min(counts.values()), 9)
    lenient = " Some textbooks ask for only 5." * (5 <= fewest < _ENOUGH)
    return Condition(
        name, fewest >= _ENOUGH, f"{found}; each should be {_ENOUGH} or more.{lenient}"
    )


def enough_observed(sample: Proportion, name: str = "Enough of each outcome") -> Condition:
    return enough(name, {"np": sample.successes, "n(1 − p)": sample.failures})


def z_blocks(
    title: str, test: Outcome, alternative: Alternative, alpha: float, more: Sequence[Figure]
) -> tuple[Block, Block]:
    """The z test's summary and its chart."""
    return (
        significance(title, Normal(), test.statistic, alternative, alpha, more),
        tail_chart(Normal(), test.statistic, alternative, alpha),
    )


def tests_table(tests: Mapping[str, Outcome]) -> ResultTable:
    """A test that is undefined is left out. An exact test has no z."""
    shown = {
        name: (None if math.isnan(test.statistic) else test.statistic, test.p_value)
        for name, test in tests.items()
        if not math.isnan(test.p_value)
    }
    return tests_compared("z", shown)


def second_opinion(
    name: str, p_value: float, z_p: float, alpha: float, is_sound: bool
) -> list[str]:
    """What a better test says, if the z test is in doubt or the two decide differently."""
    if not is_sound:
        return [rely_on(name, p_value, "z", z_p, alpha)]
    agrees = (p_value <= alpha) == (z_p <= alpha)
    return [] if agrees else [f"It is a close call: {name} decides otherwise ({p_text(p_value)})."]


def one_sample_intervals(sample: Proportion, level: float) -> dict[str, Limits]:
    return {
        NORMAL: sample.normal_interval(level),
        WILSON: sample.wilson_interval(level),
        "Exact (Clopper–Pearson)": sample.exact_interval(level),
    }


def intervals_table(
    what: str, intervals: Mapping[str, Limits], level: float, lowest: int = 0
) -> ResultTable:
    lower, upper = zip(*intervals.values(), strict=True)
    is_possible = min(lower) >= lowest and max(upper) <= 1
    return ResultTable(
        f"Confidence intervals for the {what}",
        [ResultColumn("method", list(intervals), TEXT), *limit_columns(lower, upper, level)],
        []
        if is_possible
        else [
            f"The normal limits are not cut off, though a {what} lies from {number(lowest)} to 1."
        ],
    )


def intervals_chart(intervals: Mapping[str, Limits], estimate: float, level: float) -> Scatter:
    places = np.arange(len(intervals), 0, -1.0)
    bars = [
        Series(Mark.LINE, np.array(limits), np.full(2, place))
        for limits, place in zip(intervals.values(), places, strict=True)
    ]
    return Scatter(
        f"{level_text(level)} confidence intervals",
        "Proportion",
        "",
        "; ".join(f"{name} {span(limits)}" for name, limits in intervals.items()) + ".",
        [*bars, Series(Mark.POINTS, np.full(len(places), estimate), places)],
        y_names=[name.split()[0] for name in reversed(list(intervals))],
    )


def effect_size(h: float) -> str:
    """By Cohen's rule of thumb."""
    sizes = ((0.8, "large"), (0.5, "medium"), (0.2, "small"), (0, "very small"))
    word = next(word for least, word in sizes if abs(h) >= least)
    return f"By Cohen's h, {number(h, 2)}, the gap is {word}."
