"""The report that every control chart gives: verdict, limits, signals, charts and samples."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from xlregress.analyses.columns import with_blanks
from xlregress.analyses.quality.parts.control_chart import ControlChart
from xlregress.declare.fields import Flag
from xlregress.declare.inputs.process import Process
from xlregress.report.blocks import Block, Headline, Note, ResultColumn, ResultTable, Sentences
from xlregress.report.formats import COUNT, TEXT
from xlregress.report.report import Report
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats, Indexes

RunRules = Annotated[
    bool,
    Flag(
        "Western Electric run rules",
        "Also signal runs and clusters inside the limits, not only points beyond them.",
        habit=True,
    ),
]

_PATTERNS = (
    "{side} the {limit} limit",
    "2 of 3 over 2 sigma {side} center",
    "4 of 5 over 1 sigma {side} center",
    "8 in a row {side} center",
)


def control_report(
    title: str,
    data: Process,
    charts: Sequence[ControlChart],
    baseline: int | None,
    notes: Sequence[Note],
    figures: Sequence[Block],
    columns: Sequence[ResultColumn] = (),
    twins: Sequence[ControlChart] = (),
) -> Report:
    """`twins` show a chart on another scale, so their signals are not listed again."""
    every = [*charts, *twins]
    signals = np.asarray(np.any([chart.signals for chart in charts], axis=0))
    own_numbers = _own_numbers(data)
    x = np.arange(1.0, signals.size + 1) if own_numbers is None else own_numbers
    x_title = "Sample number" if own_numbers is None else data.heading
    end = float(x[baseline - 1 : baseline + 1].mean()) if baseline and baseline < x.size else None
    samples = [
        ResultColumn(data.heading, data.labels, TEXT),
        *([ResultColumn("number", x, COUNT)] if own_numbers is None else []),
        *columns,
        *(column for chart in every for column in _sample_columns(chart)),
    ]
    return Report(
        title,
        [
            *_verdict(data, charts, np.flatnonzero(signals)),
            *notes,
            _limits_table(every),
            *figures,
            *(chart.picture(data.variable, x, x_title, end) for chart in every),
            *([_signals_table(data, charts)] if signals.any() else []),
            ResultTable("Samples", samples, essential=signals),
        ],
    )


def _own_numbers(data: Process) -> Floats | None:
    """The labels, if they are rising numbers that can serve as the axis."""
    numbers = np.array(
        [label if isinstance(label, int) else np.nan for label in data.labels], float
    )
    return numbers if (np.diff(numbers, prepend=-1) > 0).all() else None


def _verdict(data: Process, charts: Sequence[ControlChart], marked: Indexes) -> list[Block]:
    samples = f"{len(data.labels):,} sample{'s' * (len(data.labels) > 1)}"
    if not marked.size:
        runs = ", and no run rule is broken" * charts[0].run_rules
        calm = f"No point is beyond its limits{runs}. The variation looks like chance alone."
        return [Headline(f"In control: no signals in {samples}"), Sentences([calm])]
    lines = []
    for chart in charts:
        beyond, inside = chart.broken[0], chart.signals & ~chart.broken[0]
        for found, what in ((beyond, "is beyond its limits"), (inside, "breaks a run rule")):
            if found.any():
                names = listed((data.labels[at] for at in np.flatnonzero(found)), 8)
                lines.append(f"The {chart.name} chart {what} at {data.heading} {names}.")
    lines.append("Look for a special cause at each signal. A stable process gives a few by chance.")
    headline = f"Out of control: signals at {marked.size:,} of {samples}"
    return [Headline(headline), Sentences(lines)]


def _level(line: Floats) -> float | None:
    """None if it changes from sample to sample."""
    low, high = float(np.nanmin(line)), float(np.nanmax(line))
    return low if low == high else None


def _limits_table(charts: Sequence[ControlChart]) -> ResultTable:
    names, rows, footnotes = [], [], []
    for chart in charts:
        spread = chart.limits.std_err
        ends = {"": int(np.nanargmax(spread))}
        if _level(spread) is None:
            ends = {", widest": ends[""], ", narrowest": int(np.nanargmin(spread))}
            footnotes = ["The limits change with the sample size. Samples, below, has them all."]
        for which, at in ends.items():
            names.append(chart.name + which)
            rows.append([line[at] for line in chart.lines.values()])
    lines = map(ResultColumn, charts[0].lines, np.array(rows).T)
    return ResultTable("Control limits", [ResultColumn("chart", names, TEXT), *lines], footnotes)


def _sample_columns(chart: ControlChart) -> list[ResultColumn]:

    varying = {name: line for name, line in chart.lines.items() if _level(line) is None}
    return [
        ResultColumn(chart.name, with_blanks(chart.values), chart.format, flagged=chart.signals),
        *(
            ResultColumn(f"{chart.name} {name}", with_blanks(line))
            for name, line in varying.items()
        ),
    ]


def _signals_table(data: Process, charts: Sequence[ControlChart]) -> ResultTable:
    found = [(chart, at) for chart in charts for at in np.flatnonzero(chart.signals).tolist()]
    return ResultTable(
        "Signals",
        [
            ResultColumn(data.heading, [data.labels[at] for _, at in found], TEXT),
            ResultColumn("chart", [chart.name for chart, _ in found], TEXT),
            ResultColumn("value", [float(chart.values[at]) for chart, at in found]),
            ResultColumn("rule", [_explained(chart, at) for chart, at in found], TEXT),
        ],
        ["A pattern is marked at the point that completes it."] * charts[0].run_rules,
        essential=[bool(chart.broken[0, at]) for chart, at in found],
    )


def _explained(chart: ControlChart, at: int) -> str:
    is_high = chart.values[at] > chart.limits.center[at]
    side, limit = ("above", "upper") if is_high else ("below", "lower")
    return "; ".join(
        f"Rule {rule}: {_PATTERNS[rule - 1].format(side=side, limit=limit)}"
        for rule in chart.rules_at(at)
    )
