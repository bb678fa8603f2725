"""The confidence interval for a mean."""

from collections.abc import Sequence
from math import isnan
from typing import Annotated

import numpy as np

from xlregress.analyses.columns import limit_figures
from xlregress.analyses.tests.parts.sample_blocks import (
    Sigma,
    UseZ,
    coverage,
    estimate_text,
    interval_headline,
    samples_table,
)
from xlregress.analyses.tests.parts.sample_checks import mean_conditions
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Whole
from xlregress.declare.inputs.summarized import EachMean
from xlregress.declare.menu import Menu
from xlregress.declare.options import Level
from xlregress.errors import InputError
from xlregress.report.blocks import (
    Block,
    Figure,
    Mark,
    Note,
    Scatter,
    Sentences,
    Series,
    Summary,
)
from xlregress.report.formats import COUNT, fixed
from xlregress.report.report import Report
from xlregress.report.wording import level_text
from xlregress.stats.mean_tests import Estimate, in_finite_population, mean_of

_TITLE = "Confidence Interval for a Mean"


@analysis(
    menu=Menu.INTERVALS,
    title=_TITLE,
    position=1,
    megastat="Confidence interval - mean",
    example=Example("means", "Fills", {"columns": ["Grams"]}),
)
def interval_mean(
    data: EachMean,
    level: Level = 0.95,
    sigma: Sigma = None,
    z: UseZ = False,
    population: Annotated[
        int | None,
        Whole("Population size (N)", "For the finite-population correction.", at_least=2),
    ] = None,
) -> Report:
    """Estimate a population's mean, with t or z.

    The interval uses t unless sigma is given or z is asked for. With a population size N, the
    standard error is multiplied by √((N − n) / (N − 1)).
    """
    estimates = [
        mean_of(name, sample, sigma, z)
        for name, sample in zip(data.names, data.samples, strict=True)
    ]
    is_one = len(estimates) == 1
    blocks: list[Block] = []
    notes = []
    if population:
        estimates = _corrected(data, estimates, population)
        notes.append(Note(f"The interval is corrected for a population of {population:,}."))
    if is_one:
        blocks.append(
            interval_headline(f"mean of {data.subjects[0]}", estimates[0].interval(level), level)
        )
    lines = [
        estimate_text(f"sample mean of {subject}", own.value, own.interval(level), level)
        for subject, own in zip(data.subjects, estimates, strict=True)
    ]
    blocks += [
        Sentences([*lines, coverage("mean", level)]),
        *notes,
        samples_table(data.names, data.samples),
        *(
            _interval("" if is_one else f": {name}", estimate, level)
            for name, estimate in zip(data.names, estimates, strict=True)
        ),
        mean_conditions(data.names, data.samples, data.values),
    ]
    return Report(_TITLE, blocks if is_one else [*blocks, _chart(data, estimates, level)])


def _corrected(data: EachMean, estimates: Sequence[Estimate], population: int) -> list[Estimate]:
    if data.data and data.data.group:
        raise InputError(
            "Each group has a population of its own. Correct one group at a time.",
            field="population",
        )
    if (largest := max(sample.n for sample in data.samples)) > population:
        raise InputError(
            f"A sample of {largest:,} cannot come from a population of {population:,}.",
            field="population",
        )
    return [
        in_finite_population(estimate, sample.n, population)
        for estimate, sample in zip(estimates, data.samples, strict=True)
    ]


def _interval(of: str, estimate: Estimate, level: float) -> Summary:
    symbol = estimate.distribution.symbol
    workings = [
        Figure("Mean", estimate.value),
        Figure("Std. error", estimate.std_err),
        Figure(symbol, estimate.multiplier(level), fixed(3)),
        *([] if isnan(estimate.df) else [Figure("df", estimate.df, COUNT)]),
    ]
    ends = [
        *limit_figures(estimate.interval(level), level),
        Figure("Margin of error", estimate.margin(level)),
    ]
    return Summary(f"{symbol} interval{of}", [ends, workings])


def _chart(data: EachMean, estimates: Sequence[Estimate], level: float) -> Scatter:
    places = np.arange(1.0, len(estimates) + 1)
    bars = [
        Series(Mark.OUTLINE, np.full(2, place), np.array(estimate.interval(level)))
        for place, estimate in zip(places, estimates, strict=True)
    ]
    return Scatter(
        f"Means with {level_text(level)} intervals",
        (data.data and data.data.group) or "Sample",
        (data.data and data.data.variable) or "Mean",
        "Each sample's mean, with a line that spans its confidence interval.",
        [*bars, Series(Mark.POINTS, places, np.array([own.value for own in estimates]))],
        x_names=data.names,
    )
