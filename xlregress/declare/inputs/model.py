"""A response and its predictors."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.declare.fields import ManyColumns, OneColumn
from xlregress.declare.inputs.columns import chosen, measurements
from xlregress.declare.inputs.kind import InputKind
from xlregress.declare.inputs.labels import LabelColumn, RowLabels
from xlregress.errors import InputError
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats, Indexes

_MOST_SUGGESTED = 12


@dataclass(frozen=True)
class Model(InputKind):
    """`y` and `x` hold the complete rows. Rows that lack only Y are `pending`, to be predicted."""

    response: str
    predictors: tuple[str, ...]
    y: Floats
    x: Floats
    pending: Indexes
    pending_x: Floats
    rows: Rows
    labels: RowLabels
    dates: frozenset[str]
    ordered_by: str | None

    @classmethod
    def read(
        cls,
        table: Table,
        y: Annotated[str, OneColumn("Response (Y)", "The column to explain or predict.")],
        x: Annotated[
            Sequence[str],
            ManyColumns(
                "Predictors (X)", "The columns that explain it; by default, all measurements."
            ),
        ] = (),
        labels: LabelColumn = None,
    ) -> Self:
        response = chosen(table, y, "y")
        predictors = _predictors(table, response, x)
        variables = [response, *predictors]
        values = np.array([column.numbers() for column in variables])
        gaps = np.isnan(values)
        pending = gaps[0] & ~gaps[1:].any(axis=0)
        rows = complete_rows(
            table,
            {column.name: gap & ~pending for column, gap in zip(variables, gaps, strict=True)},
            set_aside={f"predicted, because {response.name} is blank": pending},
        )
        unused = [column.name for column in table.columns if column not in variables]
        if unused and not x:
            note = f"No predictors were chosen, so all were used but {listed(unused)}."
            rows = replace(rows, notes=(note, *rows.notes))
        time = table.time_column()
        return cls(
            response.name,
            tuple(column.name for column in predictors),
            values[0, rows.used],
            values[1:, rows.used].T,
            np.flatnonzero(pending),
            values[1:, pending].T,
            rows,
            RowLabels.read(table, labels, [column.name for column in variables]),
            frozenset(column.name for column in variables if column.kind is ColumnKind.DATE),
            time.name if time else None,
        )

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        """Textbooks put Y last. In a wide table, any guess at the predictors would be wrong.

        Of several areas, Y is the last that holds just one column, and all the rest are X.
        """
        columns = measurements(table, fewest=2)
        names = [column.name for column in columns]
        sizes = Counter(column.strip.area for column in columns)
        if len(sizes) > 1:
            alone = [column.name for column in columns if sizes[column.strip.area] == 1]
            y = (alone or names)[-1]
            return {"y": y, "x": [name for name in names if name != y]}
        if not names:
            return {}
        if len(names) > _MOST_SUGGESTED + 1:
            return {"y": names[0]}
        return {"y": names[-1], "x": names[:-1]}


def _predictors(table: Table, response: Column, keys: Sequence[str]) -> list[Column]:
    columns = [chosen(table, key, "x") for key in keys] or measurements(table, [response.name], 1)
    names = [column.name for column in columns]
    if not names:
        raise InputError(
            f"There is no column of numbers to predict {response.name} from.", field="x"
        )
    if response.name in names:
        raise InputError(
            f"{response.name} is the response, so it cannot also be a predictor.", field="x"
        )
    return list(dict(zip(names, columns, strict=True)).values())
