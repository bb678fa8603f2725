"""From predictors to the columns that are fitted, and from their weights back to coefficients.

Raw powers of years or timestamps are too alike for any arithmetic to tell apart. So the columns
are powers of each predictor's distance from a centre, and the binomial theorem converts back.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from xlregress.stats.arrays import ROUNDING, Floats
from xlregress.stats.wide import Wide

INTERCEPT = "Intercept"
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Term(NamedTuple):
    """A power of the predictor at this position. Power 0 is the intercept."""

    predictor: int
    power: int

    def name(self, predictors: Sequence[str]) -> str:
        if self.power == 0:
            return INTERCEPT
        name = predictors[self.predictor]
        if self.power == 1:
            return name
        return (name if name.isalnum() else f"({name})") + str(self.power).translate(_SUPERSCRIPTS)


@lru_cache(maxsize=64)
def list_terms(degrees: tuple[int, ...], intercept: bool) -> tuple[Term, ...]:
    powers = [
        Term(predictor, power)
        for predictor, degree in enumerate(degrees)
        for power in range(1, degree + 1)
    ]
    return (Term(0, 0), *powers) if intercept else tuple(powers)


@dataclass(eq=False)
class Expansion:
    """A term's column is ((x - centre) / scale) ** power. Scales are powers of two.

    With no intercept to take up the constant, the first of those factors is x / scale.
    """

    terms: tuple[Term, ...]
    centres: Floats
    scales: Floats

    @property
    def intercept(self) -> bool:
        return self.terms[0].power == 0

    def columns(self, x: Floats) -> Wide:
        """Column-major, which suits the work done on them."""
        scaled = np.asfortranarray(x) / self.scales
        distance = Wide.sum(scaled, -self.centres / self.scales)
        powers = [distance if self.intercept else Wide.of(scaled)]
        for _ in range(1, max(term.power for term in self.terms)):
            powers.append(powers[-1] * distance)
        high = np.ones((len(x), len(self.terms)), order="F")
        low = np.zeros_like(high)
        for position, (predictor, power) in enumerate(self.terms):
            if power:
                high[:, position] = powers[power - 1].high[:, predictor]
                low[:, position] = powers[power - 1].low[:, predictor]
        return Wide(high, low)

    def rounding(self, x: Floats) -> Floats:
        """How far each column could move, in length, if the predictors' last digits changed."""
        lengths = np.zeros(len(self.terms))
        for position, (predictor, power) in enumerate(self.terms):
            if power:
                scale = self.scales[predictor]
                change = x[:, predictor] / scale
                if power > 1:
                    change *= power * (change - self.centres[predictor] / scale) ** (power - 1)
                lengths[position] = ROUNDING * np.linalg.norm(change)
        return lengths

    @cached_property
    def to_coefficients(self) -> Wide:
        """The matrix that turns weights of the columns into coefficients of the raw powers."""
        row_of = {term: row for row, term in enumerate(self.terms)}
        high, low = np.zeros((2, len(self.terms), len(self.terms)))
        lowest = 0 if self.intercept else 1
        for column, (predictor, power) in enumerate(self.terms):
            centre, scale = Fraction(self.centres[predictor]), Fraction(self.scales[predictor])
            for raw_power in range(lowest, power + 1):
                ways = comb(power - lowest, raw_power - lowest)
                if exact := ways * (-centre) ** (power - raw_power) / scale**power:
                    row = row_of[Term(predictor, raw_power)] if raw_power else 0
                    high[row, column] = float(exact)
                    low[row, column] = float(exact - Fraction(high[row, column]))
        return Wide(high, low)
