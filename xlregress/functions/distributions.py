"""GEOM_DIST, and the inverse distributions that Excel lacks."""

from typing import Annotated

from xlregress.declare.fields import Flag, Number, Whole
from xlregress.declare.function import Result, worksheet_function
from xlregress.stats.continuous import exponential
from xlregress.stats.discrete import MOST_TRIALS, Geometric, Hypergeometric, Poisson

Probability = Annotated[
    float, Number("probability", "The probability of the answer or less.", above=0, below=1)
]
Success = Annotated[float, Number("p", "The chance of success on a trial.", above=0, at_most=1)]


def _count(label: str, help: str, least: int) -> Whole:
    return Whole(label, help, at_least=least, at_most=MOST_TRIALS)


@worksheet_function(example="3, 0.2")
def geom_dist(
    x: Annotated[int, Whole("x", "The trial of the first success: 1, 2, ...", at_least=0)],
    p: Success,
    cumulative: Annotated[bool, Flag("cumulative", "TRUE for trial x or sooner.")] = False,
) -> Result:
    """The geometric probability that the first success comes on trial x."""
    return Geometric(p).at_most(x) if cumulative else Geometric(p).exactly(x)


@worksheet_function(example="0.9, 0.2")
def geom_inv(probability: Probability, p: Success) -> Result:
    """The fewest trials that bring a success with at least this probability."""
    return Geometric(p).inverse_at_most(probability)


@worksheet_function(example="0.95, 4")
def poisson_inv(
    probability: Probability,
    mean: Annotated[float, Number("mean", "The mean count.", above=0, at_most=MOST_TRIALS)],
) -> Result:
    """The smallest count whose cumulative Poisson probability is at least this one."""
    return Poisson(mean).inverse_at_most(probability)


@worksheet_function(example="0.9, 10, 15, 50")
def hypgeom_inv(
    probability: Probability,
    draws: Annotated[int, _count("draws", "The sample size.", 1)],
    successes: Annotated[int, _count("successes", "The successes in the population.", 0)],
    population: Annotated[int, _count("population", "The population size.", 1)],
) -> Result:
    """The smallest count whose cumulative hypergeometric probability is at least this one."""
    return Hypergeometric(population, successes, draws).inverse_at_most(probability)


@worksheet_function(example="0.9, 0.5")
def expon_inv(
    probability: Probability,
    rate: Annotated[float, Number("rate", "Events per unit of time: 1 / the mean.", above=0)],
) -> Result:
    """The value of the exponential distribution that has this probability below it."""
    return exponential(1 / rate).with_below(probability)
