"""Outliers, by the names of their rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from xlregress.declare.inputs.samples import Samples
from xlregress.report.blocks import ResultColumn, ResultTable, Value
from xlregress.report.formats import AS_TYPED, TEXT
from xlregress.report.wording import listed, number
from xlregress.stats.description import Description


class Outlier(NamedTuple):
    sample: str
    position: int
    label: Value
    line: str
    row: int
    value: float
    kind: str
    is_extreme: bool
    z_score: float

    @property
    def name(self) -> str:
        return f"{self.line} {self.row}" if self.label is None else str(self.label)


def find_outliers(
    samples: Samples, titles: Sequence[str], described: Sequence[Description]
) -> Iterator[Outlier]:
    positions = np.concatenate(
        [own[data.outliers] for own, data in zip(samples.positions, described, strict=True)]
    )
    rows = iter(samples.labels.table.row_numbers[positions].tolist())
    labels = iter(samples.labels.values(positions) if samples.labels.source else ())
    for title, data in zip(titles, described, strict=True):
        for at in data.outliers.tolist():
            kind, value, is_extreme = data.outlier_kind(at), data.values[at], data.is_extreme[at]
            yield Outlier(
                title,
                at,
                next(labels, None),
                samples.labels.table.line,
                next(rows),
                value,
                kind,
                bool(is_extreme),
                data.z_scores[at],
            )


def outlier_table(outliers: Sequence[Outlier], heading: str, label_heading: str) -> ResultTable:
    labels = [outlier.label for outlier in outliers]
    extreme = [outlier.is_extreme for outlier in outliers]
    return ResultTable(
        "Outliers",
        [
            ResultColumn(heading, [outlier.sample for outlier in outliers], TEXT),
            *([ResultColumn(label_heading, labels, TEXT)] if any(labels) else []),
            ResultColumn(f"sheet {outliers[0].line}", [outlier.row for outlier in outliers], TEXT),
            ResultColumn("value", [outlier.value for outlier in outliers], AS_TYPED),
            ResultColumn("outlier", [outlier.kind for outlier in outliers], TEXT, flagged=extreme),
        ],
        ["Mild: more than 1.5 IQR beyond a quartile. Extreme: more than 3 IQR."],
        essential=extreme,
    )


def outlier_sentence(outliers: Sequence[Outlier]) -> str:
    if not outliers:
        return "No value lies beyond the box plot's fences, so there are no outliers."
    worst_first = sorted(outliers, key=lambda outlier: -abs(outlier.z_score))
    names = listed((f"{found.name} ({number(found.value, 7)})" for found in worst_first), 4)
    count = "is 1 outlier" if len(outliers) == 1 else f"are {len(outliers):,} outliers"
    return f"There {count}: {names}. Outliers are included in every figure."
