"""A report as strict JSON, with every row and full-precision numbers.

    {"format": 1, "title": text, "facts": [text], "recipe": {...}, "blocks": [block]}

Each block has a "type", and then:

    headline, note  "text"
    sentences       "lines": [text]
    summary         "title", "figures": {label: value}
    table           "title", "columns": [name], "rows": [{name: value}], "footnotes": [text],
                    "flagged": {name: [row number, from 0]}
    scatter         "title", "x_title", "y_title", "description", "subtitle",
                    "series": [{"name", "mark", "x": [number], "y": [number], perhaps "labels"}]
    bars            "title", "x_title", "y_title", "description", "labels",
                    "series": {name: [number]}
    histogram       "title", "x_title", "y_title", "description", "edges", "counts"

A column's name is its heading, after its spanner if the heading repeats. An empty or undefined
value is null. Dates are Excel's day numbers.
"""

import json
import math

import numpy as np

from xlregress.report.blocks import (
    Bars,
    Block,
    Chart,
    Headline,
    Histogram,
    Note,
    ResultTable,
    Scatter,
    Sentences,
    Summary,
    Value,
    Values,
)
from xlregress.report.report import Report
from xlregress.report.tables import column_keys, distinct

FORMAT = 1


def render_json(report: Report) -> str:
    document = {
        "format": FORMAT,
        "title": report.title,
        "facts": list(report.facts),
        "recipe": dict(report.recipe),
        "blocks": [_block(block) for block in report.blocks],
    }
    return json.dumps(document, allow_nan=False)


def _plain(values: Values) -> list[Value]:
    if isinstance(values, np.ndarray):
        items = values.tolist()
    else:
        items = [value.item() if isinstance(value, np.generic) else value for value in values]
    return [None if isinstance(item, float) and not math.isfinite(item) else item for item in items]


def _block(block: Block) -> dict[str, object]:
    match block:
        case Headline(text):
            return {"type": "headline", "text": text}
        case Note(text):
            return {"type": "note", "text": text}
        case Sentences(lines):
            return {"type": "sentences", "lines": list(lines)}
        case Summary(title, stacks):
            labels = distinct(figure.label for stack in stacks for figure in stack)
            values = _plain([figure.value for stack in stacks for figure in stack])
            figures = dict(zip(labels, values, strict=True))
            return {"type": "summary", "title": title, "figures": figures}
        case ResultTable():
            return _table(block)
        case Scatter():
            series = [
                {"name": s.name, "mark": s.mark.name.lower(), "x": _plain(s.x), "y": _plain(s.y)}
                | ({"labels": list(s.labels)} if s.labels else {})
                for s in block.series
            ]
            return {
                "type": "scatter",
                **_labels(block),
                "subtitle": block.subtitle,
                "series": series,
            }
        case Bars():
            heights = {name: _plain(values) for name, values in block.series.items()}
            return {
                "type": "bars",
                **_labels(block),
                "labels": list(block.labels),
                "series": heights,
            }
        case Histogram():
            bars = {"edges": _plain(block.edges), "counts": _plain(block.counts)}
            return {"type": "histogram", **_labels(block), **bars}


def _labels(chart: Chart) -> dict[str, str]:
    return {name: getattr(chart, name) for name in ("title", "x_title", "y_title", "description")}


def _table(table: ResultTable) -> dict[str, object]:
    keys = column_keys(table)
    rows = zip(*(_plain(column.values) for column in table.columns), strict=True)
    return {
        "type": "table",
        "title": table.title,
        "columns": keys,
        "rows": [dict(zip(keys, row, strict=True)) for row in rows],
        "footnotes": list(table.footnotes),
        "flagged": {
            key: np.flatnonzero(column.flagged).tolist()
            for key, column in zip(keys, table.columns, strict=True)
            if column.flagged is not None
        },
    }
