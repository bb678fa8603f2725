"""SAMPLE_SIZE_MEAN and the other functions that plan a sample."""

from enum import StrEnum
from typing import Annotated

from xlregress.declare.fields import Choice
from xlregress.declare.function import Result, worksheet_function
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.declare.options.sample_size import (
    DIFFERENCE,
    MARGIN,
    PROPORTION,
    SD,
    Beta,
    Population,
)
from xlregress.stats.alternative import Alternative
from xlregress.stats.sample_size import MarginPlan, PowerPlan


class Basis(StrEnum):
    Z = "z"
    T = "t"


Method = Annotated[Basis, Choice("method", "z, the textbook's and the default, or t.", Basis)]


def _size(plan: MarginPlan | PowerPlan, method: Basis) -> int:
    return (plan.by_z() if method is Basis.Z else plan.by_t()).n


@worksheet_function(example="3, 15")
def sample_size_mean(
    margin: Annotated[float, MARGIN],
    sd: Annotated[float, SD],
    level: Level = 0.95,
    population: Population = None,
    method: Method = Basis.Z,
) -> Result:
    """The sample size that estimates a mean to within a margin of error."""
    return _size(MarginPlan(sd, margin, level, population), method)


@worksheet_function(example="0.03")
def sample_size_prop(
    margin: Annotated[float, MARGIN],
    proportion: Annotated[float, PROPORTION] = 0.5,
    level: Level = 0.95,
    population: Population = None,
) -> Result:
    """The sample size that estimates a proportion to within a margin of error."""
    return MarginPlan.of_proportion(proportion, margin, level, population).by_z().n


@worksheet_function(example="5, 15")
def power_size_mean(
    difference: Annotated[float, DIFFERENCE],
    sd: Annotated[float, SD],
    alpha: Alpha = 0.05,
    beta: Beta = 0.2,
    alternative: Tail = Alternative.TWO_SIDED,
    population: Population = None,
    method: Method = Basis.Z,
) -> Result:
    """The sample size that gives a test of one mean a power of 1 - beta."""
    return _size(PowerPlan.of_mean(sd, difference, alpha, beta, alternative, population), method)


@worksheet_function(example="0.1, 0.5")
def power_size_prop(
    difference: Annotated[float, DIFFERENCE],
    proportion: Annotated[float, PROPORTION],
    alpha: Alpha = 0.05,
    beta: Beta = 0.2,
    alternative: Tail = Alternative.TWO_SIDED,
    population: Population = None,
) -> Result:
    """The sample size that gives a test of one proportion a power of 1 - beta."""
    plan = PowerPlan.of_proportion(proportion, difference, alpha, beta, alternative, population)
    return plan.by_z().n
