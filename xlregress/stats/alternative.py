"""The alternative hypothesis, and the p-value that it picks."""

from enum import StrEnum

import numpy as np


class Alternative(StrEnum):
    TWO_SIDED = "two-sided"
    LESS = "less"
    GREATER = "greater"

    def p_value(self, below: float, above: float) -> float:
        """Takes both tails, since one minus the other would lose a tiny p-value."""
        if self is Alternative.LESS:
            return float(below)
        if self is Alternative.GREATER:
            return float(above)
        return float(np.minimum(1.0, 2 * np.minimum(below, above)))  # unlike min, keeps NaN

    def corrected(self, gap: float, correction: float) -> float:
        """A gap from H₀ after a continuity correction, which widens the tail that is tested."""
        if self is Alternative.TWO_SIDED:
            return gap - min(correction, max(-correction, gap))
        return gap + (correction if self is Alternative.LESS else -correction)
