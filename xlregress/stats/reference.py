"""The distributions that test statistics are referred to."""

from abc import ABC, abstractmethod
from dataclasses import astuple, dataclass
from math import log, pi, sqrt
from typing import ClassVar

import numpy as np
from scipy import special

from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats
from xlregress.stats.distributions import (
    chi_square_p_value,
    f_critical,
    f_p_value,
    t_critical,
    z_critical,
)


@dataclass(frozen=True)
class Reference(ABC):
    """A subclass's fields are its degrees of freedom. Each tail is worked out by itself."""

    symbol: ClassVar[str]
    lowest: ClassVar[float] = -np.inf

    @property
    def df(self) -> tuple[float, ...]:
        return astuple(self)

    @abstractmethod
    def below(self, x: float) -> float: ...

    @abstractmethod
    def above(self, x: float) -> float: ...

    @abstractmethod
    def with_above(self, tail: float) -> float:
        """The value that has this area above it."""

    def with_below(self, tail: float) -> float:
        return -self.with_above(tail)

    @abstractmethod
    def density(self, x: Floats) -> Floats: ...

    def p_value(self, x: float, alternative: Alternative) -> float:
        return alternative.p_value(self.below(x), self.above(x))

    def critical(self, alpha: float, alternative: Alternative) -> tuple[float, ...]:
        if alternative is Alternative.TWO_SIDED:
            return self.with_below(alpha / 2), self.with_above(alpha / 2)
        return ((self.with_below if alternative is Alternative.LESS else self.with_above)(alpha),)


@dataclass(frozen=True)
class Normal(Reference):
    symbol = "z"

    def below(self, x: float) -> float:
        return float(special.ndtr(x))

    def above(self, x: float) -> float:
        return self.below(-x)

    def with_above(self, tail: float) -> float:
        return z_critical(tail)

    def density(self, x: Floats) -> Floats:
        return np.asarray(np.exp(-x * x / 2) / sqrt(2 * pi))


@dataclass(frozen=True)
class StudentT(Reference):
    degrees: float
    symbol = "t"

    def below(self, x: float) -> float:
        return float(special.stdtr(self.degrees, x))

    def above(self, x: float) -> float:
        return self.below(-x)

    def with_above(self, tail: float) -> float:
        return t_critical(tail, self.degrees)

    def density(self, x: Floats) -> Floats:
        scale = special.betaln(0.5, self.degrees / 2) + log(self.degrees) / 2
        return np.asarray(np.exp(-(self.degrees + 1) / 2 * np.log1p(x * x / self.degrees) - scale))


@dataclass(frozen=True)
class ChiSquare(Reference):
    degrees: float
    symbol, lowest = "χ²", 0.0

    def below(self, x: float) -> float:
        return float(special.chdtr(self.degrees, x))

    def above(self, x: float) -> float:
        return chi_square_p_value(x, self.degrees)

    def with_above(self, tail: float) -> float:
        return float(special.chdtri(self.degrees, tail))

    def with_below(self, tail: float) -> float:
        return 2 * float(special.gammaincinv(self.degrees / 2, tail))

    def density(self, x: Floats) -> Floats:
        half = self.degrees / 2
        return np.asarray(
            np.exp(special.xlogy(half - 1, x / 2) - x / 2 - special.gammaln(half)) / 2
        )


@dataclass(frozen=True)
class FisherF(Reference):
    numerator: float
    denominator: float
    symbol, lowest = "F", 0.0

    def below(self, x: float) -> float:
        return float(special.fdtr(self.numerator, self.denominator, x))

    def above(self, x: float) -> float:
        return f_p_value(x, self.numerator, self.denominator)

    def with_above(self, tail: float) -> float:
        return f_critical(tail, self.numerator, self.denominator)

    def with_below(self, tail: float) -> float:
        return float(special.fdtri(self.numerator, self.denominator, tail))

    def density(self, x: Floats) -> Floats:
        a, b, ratio = self.numerator / 2, self.denominator / 2, self.numerator / self.denominator
        height = special.xlogy(a - 1, ratio * x) - (a + b) * np.log1p(ratio * x)
        return np.asarray(ratio * np.exp(height - special.betaln(a, b)))
