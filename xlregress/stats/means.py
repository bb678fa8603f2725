"""Inference on a mean."""

from dataclasses import dataclass
from math import sqrt
from typing import Self

from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats, centred
from xlregress.stats.distributions import t_critical, t_p_value, tail_of
from xlregress.stats.outcome import Outcome


@dataclass(frozen=True)
class Sample:
    n: int
    mean: float
    std_dev: float

    @classmethod
    def of(cls, values: Floats) -> Self:
        deviations = centred(values)
        std_dev = sqrt(deviations @ deviations / (len(values) - 1))
        return cls(len(values), float(values.mean()), std_dev)

    @property
    def std_err(self) -> float:
        return self.std_dev / sqrt(self.n)

    def t_test(self, hypothesized: float, alternative: Alternative) -> Outcome:
        t = (self.mean - hypothesized) / self.std_err
        return Outcome(t, t_p_value(t, self.n - 1, alternative), self.n - 1)

    def interval(self, level: float) -> tuple[float, float]:
        margin = t_critical(tail_of(level), self.n - 1) * self.std_err
        return self.mean - margin, self.mean + margin
