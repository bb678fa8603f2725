"""One control chart: its points, its signals and its picture."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from xlregress.report.blocks import Mark, Scatter, Series
from xlregress.report.formats import Format, scaled
from xlregress.stats.arrays import Floats, Mask
from xlregress.stats.quality.limits import RULES, Limits

_MOST_LABELLED = 40


@dataclass(frozen=True)
class ControlChart:
    """`measure` says what a point is. Without `run_rules`, only the first rule applies."""

    name: str
    measure: str
    values: Floats
    limits: Limits
    run_rules: bool = False
    format: Format = field(default_factory=scaled)

    @cached_property
    def broken(self) -> Mask:
        """A row for each rule, and a column for each sample."""
        rules = RULES if self.run_rules else RULES[:1]
        return np.array([self.limits.broken(self.values, rule) for rule in rules])

    @cached_property
    def signals(self) -> Mask:
        return np.asarray(self.broken.any(axis=0))

    @cached_property
    def lines(self) -> dict[str, Floats]:
        return {"LCL": self.limits.lower, "center": self.limits.center, "UCL": self.limits.upper}

    def rules_at(self, sample: int) -> list[int]:
        return [rule for rule, hit in enumerate(self.broken[:, sample].tolist(), 1) if hit]

    def picture(
        self, variable: str, x: Floats, x_title: str, baseline_end: float | None
    ) -> Scatter:
        lower, center, upper = self.lines.values()
        marked = np.flatnonzero(self.signals)
        labelled = marked if self.run_rules and marked.size <= _MOST_LABELLED else marked[:0]
        labels = [str(self.rules_at(at)[0]) for at in labelled]
        series = [
            Series(Mark.INNER_BAND, *_steps(x, upper), "Control limits"),
            Series(Mark.INNER_BAND, *_steps(x, lower)),
            Series(Mark.LINE, *_steps(x, center), "Center line"),
            # Apart from their line, so that no plain marker can cover a signal's.
            Series(Mark.OUTLINE, x, self.values),
            Series(Mark.POINTS, x[~self.signals], self.values[~self.signals]),
        ]
        if baseline_end is not None:
            span = np.array([np.nanmin(lower), np.nanmax(upper)])
            series.append(Series(Mark.OUTER_BAND, np.full(2, baseline_end), span, "Baseline ends"))
        if marked.size:
            name = "Signal, with its rule" if labels else "Signal"
            series.append(
                Series(Mark.UNUSUAL_POINTS, x[marked], self.values[marked], name, labels=labels)
            )
        description = f"{self.measure} against control limits. Signals: {marked.size:,}."
        title = f"{self.name} chart of {variable}" if variable else f"{self.name} chart"
        return Scatter(title, x_title, self.measure, description, series, wide=True)


def _steps(x: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """A line that is level across each sample, with points only where it turns."""
    x, heights = x[~np.isnan(heights)], heights[~np.isnan(heights)]
    turns = np.flatnonzero(np.diff(heights))
    edges = np.repeat((x[turns] + x[turns + 1]) / 2, 2)
    return np.r_[x[0], edges, x[-1]], np.repeat(heights[np.r_[turns, -1]], 2)
