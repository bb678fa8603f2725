"""Inference on a mean."""

from dataclasses import dataclass
from math import sqrt
from typing import Self

import numpy as np

from xlregress.stats.arrays import Floats, centred
from xlregress.stats.distributions import t_critical, tail_of
from xlregress.stats.wide import power_of_two


@dataclass(frozen=True)
class Sample:
    n: int
    mean: float
    std_dev: float

    @classmethod
    def of(cls, values: Floats) -> Self:
        scale = float(power_of_two(np.abs(values).max() / 2))  # so that no square can overflow
        deviations = centred(values / scale)
        std_dev = sqrt(deviations @ deviations / (len(values) - 1))
        return cls(len(values), float((values / scale).mean()) * scale, std_dev * scale)

    @property
    def std_err(self) -> float:
        return self.std_dev / sqrt(self.n)

    def interval(self, level: float) -> tuple[float, float]:
        margin = t_critical(tail_of(level), self.n - 1) * self.std_err
        return self.mean - margin, self.mean + margin
