"""Which samples set the limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np

from xlregress.declare.fields import Lines, Whole, blaming
from xlregress.declare.inputs.parts.labels import called
from xlregress.declare.inputs.process import Process
from xlregress.errors import InputError
from xlregress.report.blocks import Note
from xlregress.report.wording import listed, number
from xlregress.stats.arrays import Mask

LIMITS = "Limits"
_ADVISED = 20

First = Annotated[
    int | None,
    Whole(
        "Baseline samples",
        "Set the limits from the first so many samples, and judge the rest by them.",
        at_least=2,
        section=LIMITS,
    ),
]
Exclude = Annotated[
    Sequence[str],
    Lines(
        "Exclude from limits",
        "Samples with a known cause, by their labels, such as 15, 23. They are still plotted.",
        section=LIMITS,
    ),
]


@dataclass(frozen=True)
class Baseline:
    chosen: Mask
    description: str

    @classmethod
    def of(cls, data: Process, first: int | None, exclude: Sequence[str]) -> Self:
        count = len(data.labels)
        if first and first > count:
            raise InputError(
                f"The baseline is {first:,} samples, but there are only {count:,}.",
                field="baseline",
            )
        chosen = np.arange(count) < (first or count)
        description = f"the first {first:,} samples" if first else f"all {count:,} samples"
        if exclude:
            with blaming("exclude"):
                excluded = called(exclude, "sample", data.heading, data.labels)
            chosen &= ~excluded
            names = listed(data.labels[at] for at in np.flatnonzero(excluded))
            description += f" except {names}"
        return cls(chosen, description)

    @property
    def title(self) -> str:
        return "Process" if self.chosen.all() else "Process in the baseline"

    def note(self, **standards: float | None) -> Note:
        """Where the limits come from. Each keyword is a parameter, or None to estimate it."""
        given = [f"{name} = {number(v, 10)}" for name, v in standards.items() if v is not None]
        estimated = len(given) < len(standards)
        count = int(self.chosen.sum())
        if count < 1 + estimated:
            raise InputError(f"At least 2 samples are needed to set the limits, not {count}.")
        sources = [f"the given {listed(given)}"] * bool(given) + [self.description] * estimated
        text = f"The limits come from {', and from '.join(sources)}."
        if estimated and count < _ADVISED:
            text += f" With fewer than {_ADVISED} samples, treat them as provisional."
        return Note(text)
