"""The options of charts of measurements, and their capability figures."""

from collections.abc import Sequence
from math import isnan
from typing import Annotated

from xlregress.analyses.quality.parts.baseline import LIMITS
from xlregress.analyses.quality.parts.control_chart import ControlChart
from xlregress.declare.fields import Number
from xlregress.report.blocks import Block, Figure, Note, Sentences, Summary
from xlregress.report.formats import AS_TYPED, COUNT, fixed, percent
from xlregress.report.wording import number
from xlregress.stats.arrays import Floats
from xlregress.stats.quality.measured import Capability

_CAPABLE = 1.33
_UNSTABLE = (
    "A process with signals is not stable, and cannot be called capable until they are explained."
)
_SPECIFIED = "What the customer accepts, for Cp and Cpk."

Mean = Annotated[
    float | None, Number("Given mean", "A standard to use as the center line.", section=LIMITS)
]
Sigma = Annotated[
    float | None,
    Number("Given sigma", "A standard for the spread of single values.", above=0, section=LIMITS),
]
Lsl = Annotated[float | None, Number("Lower specification", _SPECIFIED, section=LIMITS)]
Usl = Annotated[float | None, Number("Upper specification", _SPECIFIED, section=LIMITS)]


def capability_blocks(
    within: Capability, values: Floats, charts: Sequence[ControlChart]
) -> list[Block]:
    """`values` are the baseline's."""
    overall = within.overall(values)
    indexes = (
        {"Cp": within.cp, "Cpk": within.cpk, "Cpl": within.lower, "Cpu": within.upper},
        {"Pp": overall.cp, "Ppk": overall.cpk},
    )
    short_run, long_run = (
        [Figure(name, value, fixed(3)) for name, value in own.items() if not isnan(value)]
        for own in indexes
    )
    specified = {"Lower spec.": within.lsl, "Upper spec.": within.usl}
    outside = [
        *(Figure(name, value, AS_TYPED) for name, value in specified.items() if value is not None),
        Figure("Expected outside", within.expected_outside, percent(4)),
        Figure("Values outside", within.count_outside(values), COUNT),
    ]
    is_stable = not any(chart.signals.any() for chart in charts)
    return [
        Summary("Capability", [short_run, [*long_run, *outside]]),
        *[Sentences([_meaning(within)])] * (is_stable or within.cpk < 1),
        *[Note(_UNSTABLE)] * (not is_stable),
    ]


def _meaning(within: Capability) -> str:
    if within.cpk >= _CAPABLE:
        verdict = f"at least the usual goal of {_CAPABLE}: the process is capable"
    elif within.cpk >= 1:
        verdict = f"short of the usual goal of {_CAPABLE}: the process is barely capable"
    else:
        verdict = "below 1: the process is not capable of meeting the specification"
    return f"Cpk is {number(within.cpk)}, {verdict}. This assumes roughly normal values."
