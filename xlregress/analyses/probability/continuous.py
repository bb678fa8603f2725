"""The normal, t, F, chi-square, uniform and exponential distributions."""

import math
from enum import StrEnum
from typing import Annotated

from xlregress.analyses.conclusions import typed
from xlregress.analyses.entries import Entries
from xlregress.analyses.probability.parts.curves import Strip, shaded_curve
from xlregress.analyses.probability.parts.questions import Probability, ends, equals, spoken
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Choice, Number
from xlregress.declare.menu import Menu
from xlregress.errors import ExcelError, InputError
from xlregress.report.blocks import Figure, Headline, ResultColumn, ResultTable, Sentences, Summary
from xlregress.report.formats import fixed, scaled
from xlregress.report.report import Report
from xlregress.report.wording import number
from xlregress.stats import continuous as curves
from xlregress.stats.continuous import Continuous

_DEGREES = "t, F, chi-square"
_LARGEST = 1e100


class Family(StrEnum):
    NORMAL = "normal"
    T = "t"
    F = "F"
    CHI_SQUARE = "chi-square"
    UNIFORM = "uniform"
    EXPONENTIAL = "exponential"


class Question(StrEnum):
    BELOW = "below"
    ABOVE = "above"
    BETWEEN = "between"
    OUTSIDE = "outside"
    INVERSE_BELOW = "inverse below"
    INVERSE_ABOVE = "inverse above"
    INVERSE_BETWEEN = "inverse between"
    INVERSE_OUTSIDE = "inverse outside"

    @property
    def area(self) -> "Question":
        return Question(self.removeprefix("inverse "))


_QUESTION = Choice(
    "Question",
    "The area to find. An inverse question starts from the area and finds x.",
    Question,
    also=(("inverse", "inverse below"),),
)
_SYMBOLS = {Family.T: "t", Family.F: "F", Family.CHI_SQUARE: "χ²"}


def _value(label: str, help: str, section: str = "") -> Number:
    return Number(label, help, at_least=-_LARGEST, at_most=_LARGEST, section=section)


def _positive(label: str, help: str, section: str = "") -> Number:
    return Number(label, help, above=0, at_least=1 / _LARGEST, at_most=_LARGEST, section=section)


def _degrees(label: str, help: str) -> Number:
    return Number(label, help, at_least=1, at_most=1e9, section=_DEGREES)


@analysis(
    menu=Menu.PROBABILITY,
    title="Continuous Distributions",
    position=3,
    megastat="Continuous Probability Distributions",
    example=Example(options={"mean": 500, "sd": 80, "question": "between", "x": 450, "upper": 620}),
)
def continuous(
    distribution: Annotated[
        Family,
        Choice("Distribution", "All but the normal have a page for their parameters.", Family),
    ] = Family.NORMAL,
    question: Annotated[Question, _QUESTION] = Question.BELOW,
    x: Annotated[float | None, _value("Value (x)", "The value asked about.")] = None,
    upper: Annotated[
        float | None,
        _value("Upper value (for between)", "For between or outside. The lower end is x."),
    ] = None,
    probability: Probability = None,
    mean: Annotated[float | None, _value("Normal mean", "Blank means 0.")] = None,
    sd: Annotated[float | None, _positive("Normal std. dev.", "Blank means 1.")] = None,
    df: Annotated[
        float | None, _degrees("Degrees of freedom", "For F, those of the numerator.")
    ] = None,
    df2: Annotated[
        float | None, _degrees("Denominator df (for F)", "The second degrees of freedom.")
    ] = None,
    minimum: Annotated[float | None, _value("Minimum", "The lowest value.", "Uniform")] = None,
    maximum: Annotated[float | None, _value("Maximum", "The highest value.", "Uniform")] = None,
    rate: Annotated[
        float | None,
        _positive("Rate (λ)", "Events per unit of time. Or give the mean time.", "Exponential"),
    ] = None,
    mean_time: Annotated[
        float | None,
        _positive("Mean time (1/λ)", "The mean time between events.", "Exponential"),
    ] = None,
) -> Report:
    """Find areas and values of the normal, t, F, chi-square, uniform and exponential curves.

    A single value has no area, so it makes no difference whether an end is included. "Inverse
    between" and "inverse outside" leave equal areas in the two tails. z is not rounded, so an
    answer can differ slightly from a printed table's. A note names any entry that the distribution
    or the question does not use.
    """
    entries = Entries(
        continuous,
        x=x,
        upper=upper,
        probability=probability,
        mean=mean,
        sd=sd,
        df=df,
        df2=df2,
        minimum=minimum,
        maximum=maximum,
        rate=rate,
        mean_time=mean_time,
    )
    curve, parameters = _chosen(distribution, entries)
    name = distribution.value if distribution in (Family.T, Family.F) else distribution.capitalize()
    model = f"{name} distribution ({parameters})"
    is_z = distribution is Family.NORMAL and (curve.mean, curve.sd) == (0, 1)
    symbol = "Z" if is_z else _SYMBOLS.get(distribution, "X")
    is_inverse = question is not question.area
    if is_inverse:
        area = entries.needed("probability", "an inverse question")
        cuts = _cuts_for(area, curve, question.area)
        texts = [number(cut, _digits(cut, curve)) for cut in cuts]
    else:
        purpose = f'the question "{question}"'
        is_tail = question in (Question.BELOW, Question.ABOVE)
        cuts = [entries.needed("x", purpose)] if is_tail else list(ends(entries, purpose))
        texts = [typed(cut) for cut in cuts]
    strips, event, words = _region(question.area, cuts, texts, symbol)
    if is_inverse:
        figure = f"= {typed(area)}"
    else:
        area = min(1.0, sum(curve.between(*strip) for strip in strips))
        has_area = any(max(low, curve.lowest) < min(high, curve.highest) for low, high in strips)
        figure = equals(area, has_area)
    answer = f"P({event}) {figure}"
    variable = symbol.lower() if symbol in "XZ" else symbol
    columns = [ResultColumn(variable, cuts)]
    if distribution is Family.NORMAL and not is_z:
        columns.append(ResultColumn("z", [curve.standardized(cut) for cut in cuts], fixed(4)))
    columns += [
        ResultColumn("area below", [curve.below(cut) for cut in cuts]),
        ResultColumn("area above", [curve.above(cut) for cut in cuts]),
    ]
    figures = [
        Figure("Probability", area, scaled(4)),
        Figure("Mean", curve.mean),
        Figure("Variance", curve.sd**2),
        Figure("Std. dev.", curve.sd),
    ]
    return Report(
        f"{name} Distribution",
        [
            Headline(
                f"{variable} = {' and '.join(texts)}, where {answer}" if is_inverse else answer
            ),
            *entries.notes(f'the {distribution} distribution and the question "{question}"'),
            Sentences([f"The chance of a value {words} is {spoken(figure)}."]),
            Summary(model, [figures]),
            ResultTable("Values and tails", columns),
            shaded_curve(curve, strips, variable, model, answer),
        ],
    )


def _chosen(family: Family, entries: Entries) -> tuple[Continuous, str]:
    """The distribution, and its parameters in words."""
    purpose = f"the {family} distribution"
    match family:
        case Family.NORMAL:
            mean, sd = entries.optional("mean", 0.0), entries.optional("sd", 1.0)
            return curves.normal(mean, sd), f"mean = {typed(mean)}, std. dev. = {typed(sd)}"
        case Family.T | Family.CHI_SQUARE:
            df = entries.needed("df", purpose)
            make = curves.student_t if family is Family.T else curves.chi_square
            return make(df), f"df = {typed(df)}"
        case Family.F:
            df, df2 = (entries.needed(name, purpose) for name in ("df", "df2"))
            return curves.fisher_f(df, df2), f"df = {typed(df)} and {typed(df2)}"
        case Family.UNIFORM:
            low, high = (entries.needed(name, purpose) for name in ("minimum", "maximum"))
            return curves.uniform(low, high), f"from {typed(low)} to {typed(high)}"
        case Family.EXPONENTIAL:
            rate, mean = entries.optional("rate"), entries.optional("mean_time")
            if (rate is None) == (mean is None):
                raise InputError(
                    f"Give either the Rate or the Mean time for {purpose}, and not both.",
                    field="rate",
                )
            given = f"mean = {typed(mean)}" if mean else f"rate = {typed(rate)}"
            return curves.exponential(mean or 1 / rate), given


def _cuts_for(area: float, curve: Continuous, question: Question) -> list[float]:
    tail = {Question.BETWEEN: (1 - area) / 2, Question.OUTSIDE: area / 2}.get(question, area)
    sides = {Question.BELOW: [False], Question.ABOVE: [True]}.get(question, [False, True])
    if not all(curve.can_invert(tail, is_upper) for is_upper in sides):
        raise InputError(
            "That probability is too small to find its value accurately.",
            ExcelError.NUM,
            "probability",
        )
    return [curve.with_above(tail) if is_upper else curve.with_below(tail) for is_upper in sides]


def _digits(cut: float, curve: Continuous) -> int:
    """More of them where the value is large beside the spread."""
    return min(15, 5 + int(math.log10(max(1, abs(cut) / curve.scale) if curve.location else 1)))


def _region(
    question: Question, cuts: list[float], texts: list[str], symbol: str
) -> tuple[list[Strip], str, str]:
    """The strips to shade, in symbols and in words."""
    left, right = Strip(-math.inf, cuts[0]), Strip(cuts[-1], math.inf)
    low, high = texts[0], texts[-1]
    return {
        Question.BELOW: ([left], f"{symbol} < {low}", f"below {low}"),
        Question.ABOVE: ([right], f"{symbol} > {high}", f"above {high}"),
        Question.BETWEEN: (
            [Strip(cuts[0], cuts[-1])],
            f"{low} < {symbol} < {high}",
            f"between {low} and {high}",
        ),
        Question.OUTSIDE: (
            [left, right],
            f"{symbol} < {low} or {symbol} > {high}",
            f"below {low} or above {high}",
        ),
    }[question]
