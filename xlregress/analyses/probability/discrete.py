"""The binomial, hypergeometric, Poisson and geometric distributions."""

import math
from enum import StrEnum
from typing import Annotated

from xlregress.analyses.conclusions import typed
from xlregress.analyses.entries import Entries
from xlregress.analyses.probability.parts.counts import (
    Event,
    answers,
    bars,
    distribution_table,
    events_at,
    events_between,
)
from xlregress.analyses.probability.parts.questions import Probability, ends, spoken
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Choice, Flag, Number, Whole
from xlregress.declare.menu import Menu
from xlregress.report.blocks import Figure, Headline, Sentences, Summary
from xlregress.report.report import Report
from xlregress.stats.discrete import (
    MOST_TRIALS,
    Binomial,
    Discrete,
    Geometric,
    Hypergeometric,
    Poisson,
)

_DRAWS = "Hypergeometric"
_LARGEST_X = 1e14


class Family(StrEnum):
    BINOMIAL = "binomial"
    HYPERGEOMETRIC = "hypergeometric"
    POISSON = "Poisson"
    GEOMETRIC = "geometric"


class Question(StrEnum):
    EXACTLY = "exactly"
    LESS_THAN = "less than"
    AT_MOST = "at most"
    AT_LEAST = "at least"
    MORE_THAN = "more than"
    BETWEEN = "between"
    INVERSE_AT_MOST = "inverse at most"
    INVERSE_AT_LEAST = "inverse at least"


_QUESTION = Choice(
    "Question",
    'The probability to find. "Between" includes both ends. An inverse question finds x.',
    Question,
    also=(("below", "less than"), ("above", "more than"), ("inverse", "inverse at most")),
)


def _count(label: str, help: str, section: str = "", least: int = 0) -> Whole:
    return Whole(label, help, at_least=least, at_most=MOST_TRIALS, section=section)


def _value(label: str, help: str) -> Whole:
    return Whole(label, help, at_least=0, at_most=_LARGEST_X)


@analysis(
    menu=Menu.PROBABILITY,
    title="Discrete Distributions",
    position=2,
    megastat="Discrete Probability Distributions",
    example=Example(options={"n": 12, "p": 0.3, "question": "at least", "x": 5}),
)
def discrete(
    distribution: Annotated[
        Family, Choice("Distribution", "All but the binomial have a page of their own.", Family)
    ] = Family.BINOMIAL,
    question: Annotated[Question, _QUESTION] = Question.EXACTLY,
    x: Annotated[
        int | None, _value("Value (x)", "The count asked about. Leave it blank for just the table.")
    ] = None,
    upper: Annotated[
        int | None, _value("Upper value (for between)", "The upper end. The lower end is x.")
    ] = None,
    probability: Probability = None,
    n: Annotated[
        int | None, _count("Trials (n)", "The number of trials, for the binomial.", least=1)
    ] = None,
    p: Annotated[
        float | None,
        Number(
            "Chance of success (p)",
            "On each trial, for the binomial or geometric.",
            at_least=0,
            at_most=1,
        ),
    ] = None,
    count_failures: Annotated[
        bool,
        Flag(
            "Geometric counts failures only",
            "X is the number of failures before the first success, and starts at 0.",
            section="Geometric",
        ),
    ] = False,
    population: Annotated[
        int | None, _count("Population size (N)", "How many items there are.", _DRAWS, 1)
    ] = None,
    successes: Annotated[
        int | None, _count("Successes in the population", "How many items count.", _DRAWS)
    ] = None,
    draws: Annotated[
        int | None, _count("Draws (sample size)", "Items drawn, without replacement.", _DRAWS, 1)
    ] = None,
    mean: Annotated[
        float | None,
        Number(
            "Mean (λ)",
            "The mean number of events in the interval asked about.",
            above=0,
            at_most=MOST_TRIALS,
            section="Poisson",
        ),
    ] = None,
) -> Report:
    """Find binomial, hypergeometric, Poisson and geometric probabilities.

    "Less than" and "more than" leave x out; "at most", "at least" and "between" include their ends.
    "Inverse at most" finds the smallest x with P(X ≤ x) ≥ the probability, and "inverse at least"
    the largest x with P(X ≥ x) ≥ the probability. The geometric X counts trials, the first success
    included, unless you choose failures only. Parameters go up to a billion. A note names any
    entry that the distribution or the question does not use.
    """
    entries = Entries(
        discrete,
        x=x,
        upper=upper,
        probability=probability,
        n=n,
        p=p,
        count_failures=count_failures,
        population=population,
        successes=successes,
        draws=draws,
        mean=mean,
    )
    counts, parameters, meaning = _chosen(distribution, entries)
    name = f"{distribution.capitalize()} distribution"
    model = f"{name} ({parameters})"
    events: list[Event] = []
    headline, lines = model, [f"X is the {meaning}."]
    if question in (Question.INVERSE_AT_MOST, Question.INVERSE_AT_LEAST):
        headline, events, finding = _inverse(counts, question, entries)
        lines.append(finding)
    elif question is not Question.EXACTLY or (x, upper, probability) != (None, None, None):
        events = _events(question, entries)
        headline = events[0].statement(counts)
        chance = spoken(events[0].equals(counts))
        lines.append(f"The chance that X is {events[0].words} is {chance}.")
    asked = events[0] if events else None
    moments = [
        Figure("Mean", counts.mean),
        Figure("Variance", counts.variance),
        Figure("Std. dev.", math.sqrt(counts.variance)),
    ]
    return Report(
        name.title(),
        [
            Headline(headline),
            *entries.notes(f'the {distribution} distribution and the question "{question}"'),
            Sentences(lines),
            Summary(model, [moments]),
            *([answers(counts, events)] if asked else []),
            bars(counts, asked, asked.statement(counts) if asked else model, meaning),
            distribution_table(counts, asked),
        ],
    )


def _chosen(family: Family, entries: Entries) -> tuple[Discrete, str, str]:
    """The distribution, its parameters in words, and what it counts."""
    purpose = f"the {family} distribution"
    match family:
        case Family.BINOMIAL:
            n, p = (entries.needed(name, purpose) for name in ("n", "p"))
            return Binomial(n, p), f"n = {n:,}, p = {typed(p)}", "number of successes"
        case Family.HYPERGEOMETRIC:
            sizes = [entries.needed(name, purpose) for name in ("population", "successes", "draws")]
            parameters = "N = {:,}, successes = {:,}, draws = {:,}".format(*sizes)
            return Hypergeometric(*sizes), parameters, "number of successes drawn"
        case Family.POISSON:
            mean = entries.needed("mean", purpose)
            return Poisson(mean), f"mean = {typed(mean)}", "number of events"
        case Family.GEOMETRIC:
            p, failures = entries.needed("p", purpose), entries.optional("count_failures")
            counted = "failures before" if failures else "trials up to and including"
            meaning = f"number of {counted} the first success"
            return Geometric(p, failures), f"p = {typed(p)}", meaning


def _events(question: Question, entries: Entries) -> list[Event]:
    """The one asked for, then its near relatives."""
    purpose = f'the question "{question}"'
    if question is Question.BETWEEN:
        return events_between(*map(int, ends(entries, purpose)))
    events = events_at(entries.needed("x", purpose))
    return [events.pop(question), *events.values()]


def _inverse(
    counts: Discrete, question: Question, entries: Entries
) -> tuple[str, list[Event], str]:
    """The headline, the events that reach the probability and just miss it, and a sentence."""
    target = entries.needed("probability", "an inverse question")
    if question is Question.INVERSE_AT_MOST:
        x, step, side, extreme = counts.inverse_at_most(target), -1, "at most", "smallest"
    else:
        x, step, side, extreme = counts.inverse_at_least(target), 1, "at least", "largest"
    reaches, misses = events_at(x)[side], events_at(x + step)[side]
    return (
        f"x = {x:,}, where {reaches.statement(counts)}",
        [reaches, misses] if x + step >= 0 else [reaches],
        f"The {extreme} x for which the chance of {side} x is {typed(target)} or more is {x:,}.",
    )
