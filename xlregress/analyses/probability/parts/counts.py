"""The answers, table and chart of a discrete distribution."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from xlregress.analyses.conclusions import typed
from xlregress.analyses.probability.parts.questions import equals
from xlregress.report.blocks import Bars, ResultColumn, ResultTable
from xlregress.report.formats import COUNT, TEXT, fixed, scaled
from xlregress.stats.discrete import Discrete

_MOST_ROWS, _WHOLE_TABLE, _UNLISTED_TAIL = 500, 101, 1e-6
_MOST_BARS, _WHOLE_CHART, _UNDRAWN_TAIL = 80, 26, 1e-4


class Event(NamedTuple):
    """The counts from `low` to `high`, both included."""

    symbols: str
    words: str
    low: float
    high: float

    def chance(self, counts: Discrete) -> float:
        return counts.within(self.low, self.high)

    def equals(self, counts: Discrete) -> str:
        is_possible = max(self.low, counts.lowest) <= min(self.high, counts.highest)
        return equals(self.chance(counts), is_possible)

    def statement(self, counts: Discrete) -> str:
        return f"{self.symbols} {self.equals(counts)}"

    def values(self, counts: Discrete) -> str:
        low, high = max(self.low, counts.lowest), min(self.high, counts.highest)
        if low >= high:
            return typed(low) if low == high else "none"
        return f"{typed(low)} and up" if math.isinf(high) else f"{typed(low)} to {typed(high)}"


def events_at(x: int) -> dict[str, Event]:
    kinds = {
        "exactly": ("=", x, x),
        "less than": ("<", -math.inf, x - 1),
        "at most": ("≤", -math.inf, x),
        "at least": ("≥", x, math.inf),
        "more than": (">", x + 1, math.inf),
    }
    return {
        words: Event(f"P(X {sign} {x:,})", f"{words} {x:,}", low, high)
        for words, (sign, low, high) in kinds.items()
    }


def events_between(low: int, high: int) -> list[Event]:
    """With both ends first, then with one end or none."""
    starts = [("≤", "at least", low), ("<", "more than", low + 1)]
    stops = [("≤", "at most", high), ("<", "less than", high - 1)]
    return [
        Event(f"P({low:,} {left} X {right} {high:,})", f"{over} {low:,} and {under} {high:,}", a, b)
        for left, over, a in starts
        for right, under, b in stops
    ]


def answers(counts: Discrete, events: Sequence[Event]) -> ResultTable:
    return ResultTable(
        "Probabilities",
        [
            ResultColumn("question", [event.symbols for event in events], TEXT),
            ResultColumn("in words", [event.words for event in events], TEXT),
            ResultColumn("values of X", [event.values(counts) for event in events], TEXT),
            ResultColumn("probability", [event.chance(counts) for event in events], scaled(5)),
        ],
    )


def _shown(counts: Discrete, asked: Event | None, whole: int, most: int, tail: float) -> range:
    """Every value, or else the likely ones, thinned if need be, with those asked about."""
    if counts.highest - counts.lowest < whole:
        return range(counts.lowest, int(counts.highest) + 1)
    first, last = counts.inverse_at_most(tail), counts.inverse_at_least(tail)
    reach = max(last - first, whole)
    near = [
        int(end)
        for end in ((asked.low, asked.high) if asked else ())
        if max(counts.lowest, first - reach) <= end <= min(counts.highest, last + reach)
    ]
    first, last = min([first, *near]), max([last, *near])
    step = (last - first) // most + 1
    return range(first + (near[0] - first) % step if near else first, last + 1, step)


def distribution_table(counts: Discrete, asked: Event | None) -> ResultTable:
    values = _shown(counts, asked, _WHOLE_TABLE, _MOST_ROWS, _UNLISTED_TAIL)
    footnotes = []
    if values.step > 1:
        footnotes.append(
            f"Values are listed in steps of {values.step:,}. The tails count them all."
        )
    elif len(values) <= counts.highest - counts.lowest:
        footnotes.append("Each value that is not listed has a probability below 0.000001.")
    columns = {"P(X = x)": counts.exactly, "P(X ≤ x)": counts.at_most, "P(X ≥ x)": counts.at_least}
    return ResultTable(
        "Distribution",
        [
            ResultColumn("x", list(values), COUNT),
            *(ResultColumn(name, list(map(of, values)), fixed(5)) for name, of in columns.items()),
        ],
        footnotes,
    )


def bars(counts: Discrete, asked: Event | None, title: str, meaning: str) -> Bars:
    values = _shown(counts, asked, _WHOLE_CHART, _MOST_BARS, _UNDRAWN_TAIL)
    return Bars(
        title,
        meaning.capitalize() + f", in steps of {values.step:,}" * (values.step > 1),
        "Probability",
        "The probability of each value."
        + (f" The highlighted bars show {asked.statement(counts)}." if asked else ""),
        [f"{x:,}" for x in values],
        {"Probability": [counts.exactly(x) for x in values]},
        highlighted=[asked.low <= x <= asked.high for x in values] if asked else None,
        wide=True,
    )
