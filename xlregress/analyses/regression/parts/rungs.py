"""The powers that suit each variable of a model, and how the model fares on them."""

from dataclasses import dataclass, field
from math import nan
from typing import NamedTuple

import numpy as np

from xlregress.data.column import ColumnKind
from xlregress.data.terms import Dummy, Logarithm, Plain, Power, Product, Term, walk
from xlregress.declare.inputs.model import Model
from xlregress.errors import InputError
from xlregress.progress import advance
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats, Mask
from xlregress.stats.regression.box_cox import log_likelihood
from xlregress.stats.regression.checks import breusch_pagan, curvature, normality
from xlregress.stats.regression.factorize import factorize
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.ladder import LADDER, Powers, best_powers, moved, on_rung

CURVATURE, SPREAD, SHAPE = "curvature", "unequal variance", "non-normal errors"
_MOST_SEARCHED = 30
_AS_IT_IS, _FROM_ZERO = (1.0,), (2.0, 1.0, 0.5)
_ALL_BUT_ZERO = 1e-60  # of the largest value; a reciprocal of less could overflow
_YEARS = 1700, 2100


class Trial(NamedTuple):
    """`p_values` is keyed by the trouble that each test looks for."""

    log_likelihood: float | None
    r_squared: float
    p_values: dict[str, float]

    def troubles(self, alpha: float) -> list[str]:
        return [trouble for trouble, p_value in self.p_values.items() if p_value <= alpha]


def raised(term: Term, power: float) -> Term:
    if power == -0.5:
        return Power(Power(term, 0.5), -1)
    return {1.0: term, 0.0: Logarithm(term, "ln")}.get(power) or Power(term, power)


@dataclass
class Ladder:
    """Its lists have an entry for each variable, Y first. `notes` say why some lack rungs."""

    model: Model
    _trials: dict[Powers, Trial] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.terms = [self.model.outcome, *self.model.terms]
        self.variables: list[Floats] = [self.model.y, *self.model.x.T]
        self.given: Powers = (1.0,) * len(self.terms)
        self.rungs: list[Powers] = []
        limited: dict[str, list[str]] = {}
        for at, term in enumerate(self.terms):
            rungs, reason = self._rungs(at)
            self.rungs.append(rungs)
            if reason:
                limited.setdefault(reason, []).append(term.name)
        self.notes = [
            f"{listed(names)} {'are' if names[1:] else 'is'} {reason}."
            for reason, names in limited.items()
        ]
        if (count := sum(len(own) > 1 for own in self.rungs[1:])) > _MOST_SEARCHED:
            raise InputError(
                f"There are {count} predictors to transform, and the limit is {_MOST_SEARCHED}.",
                field="x",
            )

    def _rungs(self, at: int) -> tuple[Powers, str]:
        term, values = self.terms[at], self.variables[at]
        low, high = values.min(), values.max()
        if isinstance(term, Dummy) or ((values == low) | (values == high)).all():
            return _AS_IT_IS, "not transformed, since no power changes a variable with two values"
        if at and self._is_shaped(term):
            return _AS_IT_IS, "kept as given, being a transform or part of a power or interaction"
        is_date = isinstance(term, Plain) and term.column.kind is ColumnKind.DATE
        if is_date or (at and _YEARS[0] <= low <= high <= _YEARS[1] and not (values % 1).any()):
            return _AS_IT_IS, "taken as years or dates, which have no true zero, so not transformed"
        if low < 0:
            return _AS_IT_IS, f"negative in {self._rows(values < 0)}, so no power or log applies"
        if (zeros := values <= _ALL_BUT_ZERO * high).any():
            reason = f"zero in {self._rows(zeros)}, which rules out logs and reciprocals"
            return _FROM_ZERO, reason + ("" if at else ", and Box-Cox with them")
        return LADDER, ""

    def _is_shaped(self, term: Term) -> bool:
        if isinstance(term, Logarithm | Power) or type(term) is Product:
            return True
        shaped = [t for t in self.model.terms if isinstance(t, Power) or type(t) is Product]
        return any(part.name == term.name for other in shaped for part in walk(other))

    def _rows(self, chosen: Mask) -> str:
        return self.model.labels.table.places(self.model.rows.used[chosen])

    @property
    def has_box_cox(self) -> bool:
        return self.rungs[0] == LADDER

    def names(self, powers: Powers) -> list[str]:
        return [raised(*pair).name for pair in zip(self.terms, powers, strict=True)]

    def fit(self, powers: Powers, y: Floats | None = None) -> Fit:
        """Each variable is on its rung, up to a shift and a scale. `y` stands in for Y's."""
        own, *x = map(on_rung, self.variables, powers)
        response, *predictors = self.names(powers)
        design = factorize(np.array(x).T, predictors, omit_redundant=True)
        return Fit(design, own if y is None else y, response)

    def trial(self, powers: Powers) -> Trial:
        if powers not in self._trials:
            advance("Checking each rung")
            fit = self.fit(powers)
            tests = {
                CURVATURE: curvature(fit),
                SPREAD: breusch_pagan(fit),
                SHAPE: normality(fit),
            }
            has_jacobian = self.has_box_cox or powers[0] == 1
            self._trials[powers] = Trial(
                log_likelihood(fit.ss_residual, fit.n) if has_jacobian else None,
                fit.r_squared,
                {trouble: test.p_value if test else nan for trouble, test in tests.items()},
            )
        return self._trials[powers]

    def recommended(self, alpha: float) -> Powers:
        y_rungs = LADDER if self.has_box_cox else _AS_IT_IS
        powers = best_powers(self.variables, [y_rungs, *self.rungs[1:]], alpha)
        if self.rungs[0] != _FROM_ZERO or SPREAD not in self.trial(powers).troubles(alpha):
            return powers
        # With zeros there is no likelihood to compare, but a square root may steady counts.
        root = [on_rung(self.variables[0], 0.5), *self.variables[1:]]
        rooted = moved(best_powers(root, [_AS_IT_IS, *self.rungs[1:]], alpha), 0, 0.5)
        before, after = (set(self.trial(own).troubles(alpha)) for own in (powers, rooted))
        return rooted if after < before else powers
