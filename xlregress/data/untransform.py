"""From values of a transformed response back to its column's own units."""

import numpy as np

from xlregress.data.strips import Floats
from xlregress.data.terms import LOGARITHMS, Difference, Logarithm, Power, Ratio, Term, Where


def _steps(term: Term, used: Where) -> list[Term]:
    """The terms that can be undone, from the outside in."""
    one_to_one = isinstance(term, Power) and (term.inner.values(used) >= 0).all()
    if one_to_one or isinstance(term, Logarithm | Ratio | Difference):
        return [term, *_steps(term.parts[0], used)]
    return []


class Untransform:
    """Undoes a response's transforms, as far as the values in the rows `used` allow.

    `needs` are the other values that it takes: a ratio's divisor, or a difference's starting point.
    """

    def __init__(self, response: Term, used: Where) -> None:
        self._steps = _steps(response, used)
        self.original = self._steps[-1].parts[0] if self._steps else response
        self.needs = [
            term for step in self._steps for part in step.parts[1:] for term in part.inputs()
        ]
        # Back through a curve, the mean of symmetric errors becomes a median.
        self.gives_median = any(isinstance(step, Logarithm | Power) for step in self._steps)

    def __bool__(self) -> bool:
        return bool(self._steps)

    @np.errstate(all="ignore")
    def values(self, values: Floats, where: Where) -> Floats:
        """A value past the end of a power's range goes to that end: zero, or infinity."""
        for step in self._steps:
            match step:
                case Logarithm():
                    values = LOGARITHMS[step.function][1](values)
                case Power():
                    values = np.maximum(values, 0.0) ** (1 / step.exponent)
                case Ratio():
                    values = values * step.second.values(where)
                case Difference():
                    values = values + step.earlier.values(where)
        return values

    def interval(self, lower: Floats, upper: Floats, where: Where) -> tuple[Floats, Floats]:
        ends = self.values(lower, where), self.values(upper, where)
        return np.minimum(*ends), np.maximum(*ends)
