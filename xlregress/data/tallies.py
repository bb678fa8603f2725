"""How often each category of a column occurs."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import numpy as np

from xlregress.data.column import Column
from xlregress.data.strips import Floats, Indices
from xlregress.data.terms import Category, Where
from xlregress.errors import ExcelError, InputError


class Order(StrEnum):
    AUTO = "auto"
    SORTED = "sorted"
    LISTED = "as listed"
    FREQUENCY = "frequency"


@dataclass(frozen=True)
class CategoryCounts:
    """`counts` has a row for each of `labels` and a column for each of `groups`, or just one."""

    name: str
    labels: tuple[str, ...]
    groups: tuple[str, ...]
    counts: Floats

    @classmethod
    def of(
        cls,
        category: Category,
        rows: Indices,
        order: Order,
        counts: Column | None = None,
        group: Category | None = None,
    ) -> Self:
        """`rows` must all be complete. Without `counts`, each counts once."""
        name = category.column.name
        weights = _weights(counts, rows) if counts else np.ones(len(rows))
        if not weights.any():
            raise InputError(f"{name} has nothing to count.")
        table = np.zeros((len(category.levels), len(group.levels) if group else 1))
        across = group.values(Where(rows)).astype(np.intp) if group else np.zeros_like(rows)
        np.add.at(table, (category.values(Where(rows)).astype(np.intp), across), weights)
        codes = category.present(rows)
        if order is Order.LISTED or (order is Order.AUTO and counts):
            codes.sort()
        elif order is Order.FREQUENCY:
            codes.sort(key=lambda code: -table[code].sum())
        labels = tuple(category.levels[code] for code in codes)
        if not group:
            return cls(name, labels, (), table[codes])
        present = group.present(rows)
        groups = tuple(group.levels[code] for code in present)
        return cls(name, labels, groups, table[np.ix_(codes, present)])


def _weights(counts: Column, rows: Indices) -> Floats:
    weights = counts.numbers()[rows]
    if (faults := np.flatnonzero((weights < 0) | (weights > 1e300))).size:
        fault = "negative" if weights[faults[0]] < 0 else "too large"
        place = counts.cell_name(int(rows[faults[0]]))
        raise InputError(f"The count in {place} is {fault}.", ExcelError.NUM)
    return weights
