"""RAND_NUMBERS and RAND_ROWS, which hold still when the sheet recalculates, as RAND does not."""

from typing import Annotated

from xlregress.declare.fields import Number, Whole
from xlregress.declare.function import Result, worksheet_function
from xlregress.declare.inputs.population import MOST_DRAWS, Decimals, Distribution, WithReplacement
from xlregress.errors import InputError
from xlregress.stats.random_draws import DEFAULTS, LARGEST_SEED, Shape, Source, sample_positions

Draws = Annotated[int, Whole("n", "How many to draw.", at_least=1, at_most=MOST_DRAWS)]
Seed = Annotated[
    int, Whole("seed", "The same seed gives the same draws.", at_least=0, at_most=LARGEST_SEED)
]


@worksheet_function(example="10, 1")
def rand_numbers(
    n: Draws,
    seed: Seed,
    distribution: Distribution = Shape.UNIFORM,
    first: Annotated[float | None, Number("first", "The uniform's minimum, or the mean.")] = None,
    second: Annotated[
        float | None, Number("second", "The uniform's maximum, or the normal's std. deviation.")
    ] = None,
    decimals: Decimals = None,
) -> Result:
    """A column of random numbers that depend only on the seed."""
    if distribution is Shape.EXPONENTIAL and second is not None:
        raise InputError("The exponential distribution takes only its mean. Leave out second.")
    given = dict(zip(DEFAULTS[distribution], (first, second), strict=False))
    [values] = Source.of(distribution, **given).draw(seed, n, decimals=decimals)
    return [[value] for value in values.tolist()]


@worksheet_function(example="10, 1, 200")
def rand_rows(
    n: Draws,
    seed: Seed,
    population: Annotated[
        int, Whole("population", "How many rows there are.", at_least=1, at_most=10 * MOST_DRAWS)
    ],
    with_replacement: WithReplacement = False,
) -> Result:
    """A random sample of row numbers from 1 up, for INDEX or CHOOSEROWS, set by the seed."""
    return [[at + 1] for at in sample_positions(seed, n, population, with_replacement).tolist()]
