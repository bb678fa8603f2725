"""The sample size for a margin of error, or for the power of a test."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated, get_args

from xlregress.analyses.conclusions import typed
from xlregress.analyses.entries import Entries
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Choice
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.declare.options.sample_size import (
    DIFFERENCE,
    MARGIN,
    POWER,
    PROPORTION,
    SD,
    Beta,
    Population,
)
from xlregress.errors import InputError
from xlregress.report.blocks import (
    Block,
    Figure,
    Headline,
    Note,
    ResultColumn,
    ResultTable,
    Sentences,
    Summary,
)
from xlregress.report.formats import AS_TYPED, COUNT, TEXT, fixed
from xlregress.report.report import Report
from xlregress.report.wording import level_text, number
from xlregress.stats.alternative import Alternative
from xlregress.stats.sample_size import MarginPlan, PowerPlan, Size

_FEWEST_EXPECTED = 10
_ALPHA, _TAIL = (replace(get_args(option)[1], section=POWER) for option in (Alpha, Tail))


class Parameter(StrEnum):
    MEAN = "mean"
    PROPORTION = "proportion"


@analysis(
    menu=Menu.INTERVALS,
    title="Sample Size",
    position=3,
    megastat="Sample size - mean; Sample size - p; Sample size - mean with specified α and β",
    example=Example(options={"sd": 15, "margin": 3}),
)
def sample_size(
    parameter: Annotated[
        Parameter, Choice("Sample size for a", "What you will estimate or test.", Parameter)
    ] = Parameter.MEAN,
    margin: Annotated[float | None, MARGIN] = None,
    level: Level = 0.95,
    sd: Annotated[float | None, SD] = None,
    proportion: Annotated[float | None, PROPORTION] = None,
    population: Population = None,
    difference: Annotated[float | None, DIFFERENCE] = None,
    alpha: Annotated[float, _ALPHA] = 0.05,
    beta: Beta = 0.2,
    alternative: Annotated[Alternative, _TAIL] = Alternative.TWO_SIDED,
) -> Report:
    """Find how many observations give a margin of error, or a test the power that you want.

    Give a margin of error, a difference to detect, or both, for one mean or one proportion. The
    answer is the textbook's z formula, rounded up; z itself is not rounded, so a table's 1.96 or
    2.58 can give a slightly different n. For a mean, the smallest n that does the job with t stands
    beside it if it differs (for power, from the noncentral t). With a population size N, standard
    errors are multiplied by √((N − n)/(N − 1)). The limit is a billion observations.
    """
    entries = Entries(
        sample_size,
        level=level,
        sd=sd,
        proportion=proportion,
        alpha=alpha,
        beta=beta,
        alternative=alternative,
    )
    if margin is None and difference is None:
        raise InputError(
            "Give a Margin of error, or a Difference to detect for the power of a test.",
            field="margin",
        )
    blocks: list[Block] = []
    if margin is not None:
        blocks += _for_margin(parameter, margin, population, entries)
    if difference is not None:
        blocks += _for_power(parameter, difference, population, entries)
    goal = "margin of error" if difference is None else "test" if margin is None else "sample size"
    blocks[1:1] = entries.notes(f"a {parameter}'s {goal}")
    return Report(f"Sample Size for a {parameter.title()}", blocks)


def _sd(entries: Entries) -> float:
    return float(entries.needed("sd", 'a mean. For a proportion, choose "proportion"'))


def _for_margin(
    parameter: Parameter, margin: float, population: int | None, entries: Entries
) -> list[Block]:
    level, exact, cautions = entries.optional("level"), None, []
    if parameter is Parameter.MEAN:
        plan = MarginPlan(_sd(entries), margin, level, population)
        assumed, exact = Figure("Std. dev.", plan.sd, AS_TYPED), plan.by_t()
    else:
        guess = entries.optional("proportion", 0.5)
        plan = MarginPlan.of_proportion(guess, margin, level, population)
        assumed, cautions = Figure("Proportion", guess, AS_TYPED), _cautions(plan.by_z(), guess)
    size, confidence = plan.by_z(), level_text(level)
    claim = (
        f"A sample of {size.n:,} estimates the {parameter} to within {typed(margin)}, "
        f"with {confidence} confidence."
    )
    figures = [
        Figure("Margin of error", margin, AS_TYPED),
        assumed,
        *_population(population),
        Figure("Confidence level", confidence, TEXT),
        Figure("z", plan.z, fixed(3)),
    ]
    return [
        Headline(f"n = {size.n:,} for a margin of error of {typed(margin)}"),
        Sentences([claim, *_with_t(size, exact, "interval")]),
        *cautions,
        Summary("Planned interval", [figures]),
        _sizes("margin of error", size, exact),
    ]


def _for_power(
    parameter: Parameter, difference: float, population: int | None, entries: Entries
) -> list[Block]:
    alpha, beta, alternative = map(entries.optional, ("alpha", "beta", "alternative"))
    test = difference, alpha, beta, alternative, population
    exact, cautions = None, []
    if parameter is Parameter.MEAN:
        plan = PowerPlan.of_mean(_sd(entries), *test)
        assumed, exact = [Figure("Std. dev.", plan.true_sd, AS_TYPED)], plan.by_t()
        side = "above" if plan.difference > 0 else "below"
        truth = f"{typed(abs(difference))} {side} the hypothesized one"
    else:
        null = entries.needed("proportion", "a test: give the hypothesized proportion")
        plan = PowerPlan.of_proportion(null, *test)
        true = null + plan.difference
        assumed = [
            Figure("Hypothesized proportion", null, AS_TYPED),
            Figure("True proportion", true, AS_TYPED),
        ]
        truth, cautions = f"{number(true, 10)}, not {typed(null)}", _cautions(plan.by_z(), null)
    size, power = plan.by_z(), level_text(1 - beta)
    sides = "two-sided" if alternative is Alternative.TWO_SIDED else "one-sided"
    claim = (
        f"If the true {parameter} is {truth}, a {sides} test of {size.n:,} observations at "
        f"α = {typed(alpha)} will detect it at least {power} of the time."
    )
    risks = [
        Figure("Alpha", alpha, AS_TYPED),
        Figure("Beta", beta, AS_TYPED),
        Figure("z for alpha", plan.z_alpha, fixed(3)),
        Figure("z for beta", plan.z_beta, fixed(3)),
    ]
    design = [
        Figure("Difference", plan.difference, AS_TYPED),
        *assumed,
        *_population(population),
        Figure("Alternative", alternative.value, TEXT),
    ]
    return [
        Headline(f"n = {size.n:,} for {power} power"),
        Sentences([claim, *_with_t(size, exact, "test")]),
        *cautions,
        Summary("Planned test", [design, risks]),
        _sizes("power", size, exact),
    ]


def _population(size: int | None) -> list[Figure]:
    return [Figure("Population size", size, COUNT)] if size else []


def _with_t(size: Size, exact: Size | None, use: str) -> list[str]:
    if exact is None or exact.n == size.n:
        return []
    return [
        "That is the textbook answer, for a known standard deviation. If the sample will estimate "
        f"it, as in a t {use}, take {exact.n:,}."
    ]


def _cautions(size: Size, proportion: float) -> list[Note]:
    expected = size.n * min(proportion, 1 - proportion)
    if round(expected, 9) >= _FEWEST_EXPECTED:
        return []
    return [
        Note(
            f"This sample would hold only about {number(expected, 2)} of the rarer outcome. Below "
            f"{_FEWEST_EXPECTED}, the formula's normal approximation is doubtful: take more."
        )
    ]


def _sizes(goal: str, size: Size, exact: Size | None) -> ResultTable:
    sizes = {"z (textbook)": size} | ({"t (exact)": exact} if exact and exact.n != size.n else {})
    return ResultTable(
        f"Sample size for the {goal}",
        [
            ResultColumn("method", list(sizes), TEXT),
            ResultColumn("n", [each.n for each in sizes.values()], COUNT),
            ResultColumn("unrounded", [each.unrounded for each in sizes.values()], fixed(3)),
            ResultColumn(f"{goal} at n", [each.reached for each in sizes.values()]),
        ],
    )
