"""The Box-Cox part of a report: its figures, its reading and its chart."""

from dataclasses import dataclass
from functools import cached_property
from math import isnan

import numpy as np

from xlregress.report.blocks import Figure, Mark, Scatter, Series, Summary
from xlregress.report.formats import P_VALUE, TEXT, fixed
from xlregress.report.wording import level_text, listed, number
from xlregress.stats.regression.box_cox import WIDEST_POWER, BoxCox
from xlregress.stats.regression.ladder import LADDER

_CURVE_POINTS = 41
_BEYOND = f"beyond ±{WIDEST_POWER}"


@dataclass
class Profile:
    box_cox: BoxCox
    level: float

    @cached_property
    def _limits(self) -> tuple[float, float]:
        return self.box_cox.interval(self.level)

    @cached_property
    def _round_powers(self) -> list[str]:
        lower, upper = self._limits
        return [number(at) for at in sorted(LADDER) if not (at < lower or at > upper)]

    def reading(self, lead: str) -> str:
        name, best = self.box_cox.fit.response, self.box_cox.best
        place = _BEYOND if isnan(best) else f"at λ = {number(round(best, 2))}"
        powers = self._round_powers
        held = f"the round power{'s' * (len(powers) > 1)} {listed(powers, len(LADDER))}"
        return (
            f"{lead}, Box-Cox puts the best power of {name} {place}. Its "
            f"{level_text(self.level)} interval holds {held if powers else 'no round power'}."
        )

    def summary(self) -> Summary:
        percent = level_text(self.level)
        labels = "Best λ", f"{percent} lower", f"{percent} upper"
        estimates = zip(labels, (self.box_cox.best, *self._limits), strict=True)
        return Summary(
            f"Box-Cox for {self.box_cox.fit.response}, with the predictors as given",
            [
                [Figure(label, _BEYOND if isnan(at) else at, fixed(3)) for label, at in estimates],
                [
                    Figure("Round powers inside", ", ".join(self._round_powers) or "none", TEXT),
                    Figure("p-value, λ = 1 (as is)", self.box_cox.p_value(1), P_VALUE),
                    Figure("p-value, λ = 0 (log)", self.box_cox.p_value(0), P_VALUE),
                ],
            ],
        )

    def chart(self) -> Scatter:
        limits = np.array([at for at in self._limits if not isnan(at)])
        marked = [at for at in (*limits, self.box_cox.best) if not isnan(at)]
        ends = np.array([np.floor(min([-2, *marked])), np.ceil(max([2, *marked]))])
        powers = np.union1d(np.linspace(ends[0], ends[1], _CURVE_POINTS), marked)
        heights = np.array([self.box_cox.at(power) for power in powers])
        cutoff, name = self.box_cox.cutoff(self.level), self.box_cox.fit.response
        return Scatter(
            f"Box-Cox profile for {name}",
            "Power λ (1 is no change, 0 is the log)",
            "Log-likelihood",
            f"How well each power of {name} fits. Those above the level line are plausible.",
            [
                Series(Mark.LINE, powers, heights, "Profile"),
                Series(
                    Mark.INNER_BAND, ends, np.full(2, cutoff), f"{level_text(self.level)} cutoff"
                ),
            ],
            wide=True,
        )
