"""The options, tables and sentences that inference on one or two samples shares."""

from collections.abc import Sequence
from math import isnan
from typing import Annotated

from xlregress.analyses.conclusions import comparison, evidence, hypotheses, typed
from xlregress.declare.fields import Flag, Number
from xlregress.report.blocks import Block, Headline, ResultColumn, ResultTable, Sentences
from xlregress.report.formats import COUNT, TEXT
from xlregress.report.wording import level_text, number
from xlregress.stats.alternative import Alternative
from xlregress.stats.means import Sample

Sigma = Annotated[
    float | None,
    Number("Known sigma", "The population's standard deviation, if known, for z.", above=0),
]
UseZ = Annotated[
    bool,
    Flag("Use z with the sample's std. dev.", "As some textbooks do for large samples, not t."),
]


def samples_table(names: Sequence[str], samples: Sequence[Sample], of: str = "") -> ResultTable:
    """A figure that no sample has gets no column."""
    figures = {
        "mean": [sample.mean for sample in samples],
        "std. dev.": [sample.std_dev for sample in samples],
        "variance": [sample.std_dev * sample.std_dev for sample in samples],
        "std. error": [sample.std_err for sample in samples],
    }
    if all(map(isnan, figures["mean"])):
        del figures["std. error"]
    return ResultTable(
        f"Samples{of}",
        [
            ResultColumn("variable", list(names), TEXT),
            ResultColumn("n", [sample.n for sample in samples], COUNT),
            *(ResultColumn(name, own) for name, own in figures.items() if not all(map(isnan, own))),
        ],
    )


def _digits(interval: Sequence[float]) -> int:
    """Limits that are close beside their size need more digits to tell them apart."""
    lower, upper = interval
    size = abs(lower + upper) / 2
    return next((own for own in range(4, 15) if upper - lower >= size * 10.0 ** (2 - own)), 4)


def _span(interval: Sequence[float]) -> str:
    return " to ".join(number(end, _digits(interval)) for end in interval)


def estimate_text(
    what: str, value: float, interval: Sequence[float], level: float, kind: str = "confidence"
) -> str:
    return (
        f"The {what} is {number(value, _digits(interval))}, with a {level_text(level)} {kind} "
        f"interval from {_span(interval)}."
    )


def interval_headline(
    parameter: str, interval: Sequence[float], level: float, kind: str = "confidence"
) -> Headline:
    return Headline(f"{level_text(level)} {kind} interval for the {parameter}: {_span(interval)}")


def coverage(parameter: str, level: float) -> str:
    return f"Of intervals made this way, {level_text(level)} hold the population's {parameter}."


def opening(
    parameter: str,
    hypothesized: float,
    alternative: Alternative,
    p_value: float,
    alpha: float,
    *more: str,
    claim: str = "",
) -> list[Block]:
    """The hypotheses and the conclusion. `claim` replaces the words made from `parameter`."""
    stated = typed(hypothesized)
    claim = claim or f"that the {parameter} {comparison(alternative)} {stated}"
    return [
        Headline(hypotheses(parameter, stated, alternative)),
        Sentences([evidence(claim, p_value, alpha), *more]),
    ]


def compared(measure: str, subjects: Sequence[str], alternative: Alternative) -> str:
    """Such as "that the mean of A differs from that of B"."""
    return f"that the {measure} of {subjects[0]} {comparison(alternative)} that of {subjects[1]}"
