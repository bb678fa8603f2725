"""Candidate predictors and their response, boiled down once so that any subset is cheap to fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from xlregress.stats.arrays import ROUNDING, Floats, Indexes, Mask, centred, is_constant, row_blocks
from xlregress.stats.regression.factorize import check_variable
from xlregress.stats.regression.solve import MOST_FIT_NOISE
from xlregress.stats.regression.triangles import (
    QR_NOISE,
    inverses_of,
    triangle_of_blocks,
    triangles_of,
)


class Solved(NamedTuple):
    """Fits of equally many columns: each array has a first axis for the model.

    `doubt` is how much of what a column adds could be rounding. From 1 up, it is redundant.
    """

    inverses: Floats
    effects: Floats
    weights: Floats
    unexplained: Floats
    doubt: Floats


class Span(NamedTuple):
    """Columns with no redundancy among them, and the share of Y's variation that they leave."""

    columns: list[int]
    unexplained: float


@dataclass(frozen=True)
class Candidates:
    """`standard` holds the predictors and then Y, each centred and of length 1 (0, if constant).

    `compact` has the same lengths and angles in fewer rows. `noise` is each column's rounding.
    """

    standard: Floats
    compact: Floats
    noise: Floats
    ss_total: float

    @classmethod
    def of(cls, y: Floats, x: Floats, response: str, names: Sequence[str]) -> "Candidates":
        check_variable(response, y)
        count = len(names) + 1
        standard, noise = np.zeros((len(y), count), order="F"), np.ones(count)
        for at, (name, values) in enumerate(zip([*names, response], [*x.T, y], strict=True)):
            if not is_constant(values):
                check_variable(name, values)
                deviations = centred(values)
                length = float(np.linalg.norm(deviations))
                standard[:, at] = deviations / length
                noise[at] = QR_NOISE + ROUNDING * np.linalg.norm(values) / length
        triangle = triangle_of_blocks(standard[rows] for rows in row_blocks(len(y)))
        compact = np.pad(triangle, ((0, count - len(triangle)), (0, 0)))
        return cls(standard, compact, noise, length * length)

    @property
    def n(self) -> int:
        return len(self.standard)

    @property
    def count(self) -> int:
        return len(self.noise) - 1

    @property
    def constant(self) -> Mask:
        return np.asarray(~self.compact[:, :-1].any(axis=0))

    @cached_property
    def full(self) -> Span:
        return self.span(range(self.count))

    @np.errstate(all="ignore")
    def solve(self, subsets: Indexes) -> Solved:
        """`subsets` has a row of column numbers for each model."""
        with_y = np.pad(subsets, ((0, 0), (0, 1)), constant_values=self.count)
        triangles = triangles_of(self.compact.T[with_y].mT)
        inverses, effects = inverses_of(triangles[:, :-1, :-1]), triangles[:, :-1, -1]
        weights = np.vecdot(inverses, effects[:, None])
        noise = self.noise[subsets]
        left = np.abs(triangles[:, -1, -1])
        rounding = self.noise[-1] + np.fmin(np.vecdot(np.abs(weights), noise), MOST_FIT_NOISE)
        doubt = np.nan_to_num(np.vecdot(np.abs(inverses.mT), noise[:, None]), nan=np.inf)
        return Solved(inverses, effects, weights, np.where(left > rounding, left**2, 0.0), doubt)

    def span(self, columns: Sequence[int]) -> Span:
        """Leaves out each column that the ones before it reproduce."""
        kept = list(columns)
        while kept:
            solved = self.solve(np.array([kept]))
            redundant = solved.doubt[0] >= 1
            if not redundant.any():
                return Span(kept, float(solved.unexplained[0]))
            del kept[int(redundant.argmax())]
        return Span([], 1.0)
