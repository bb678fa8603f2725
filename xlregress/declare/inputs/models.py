"""Several models of one table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from typing import Annotated, Self

import numpy as np

from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.declare.fields import Flag, Lines
from xlregress.declare.inputs.model import Model
from xlregress.declare.inputs.parts.columns import chosen
from xlregress.declare.inputs.parts.formula import Formula, read_formula
from xlregress.declare.inputs.parts.labels import LabelColumn
from xlregress.declare.kind import InputKind
from xlregress.errors import InputError
from xlregress.progress import advance
from xlregress.stats.arrays import Indexes
from xlregress.stats.regression.fit import Fit

MOST_MODELS = 30
COMMON_ROWS = "Fit all on their common rows"


@dataclass(frozen=True)
class Candidate:
    """`rows` are sheet rows. `notes` say which were left out, and how terms were made."""

    name: str
    formula: Formula
    fit: Fit
    rows: Indexes
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Models(InputKind):
    """`rows` are those that any of the models uses."""

    candidates: tuple[Candidate, ...]
    rows: Rows

    @classmethod
    def read(
        cls,
        table: Table,
        model: Annotated[
            Sequence[str],
            Lines(
                "Models",
                "Each is written like Y ~ A + ln(B). "
                'End with "- 1" for no intercept, or "without Alaska; row 12" to leave out rows.',
            ),
        ],
        labels: LabelColumn = None,
        common_rows: Annotated[
            bool, Flag(COMMON_ROWS, "Use only the rows that every model can use.")
        ] = False,
    ) -> Self:
        if not 2 <= len(model) <= MOST_MODELS:
            raise InputError(
                f"Give from 2 to {MOST_MODELS} models to compare, not {len(model):,}.",
                field="model",
            )
        if labels:
            chosen(table, labels, "labels")
        formulas, models = [], []
        for text in model:
            with _about(text):
                formulas.append(read_formula(table, text))
                models.append(formulas[-1].model(table, labels))
        own_rows = [each.labels.table.row_numbers[each.rows.used] for each in models]
        used = reduce(np.intersect1d if common_rows else np.union1d, own_rows)
        if common_rows and not used.size:
            raise InputError("These models have no rows in common.", field="common_rows")
        candidates: list[Candidate] = []
        for name, formula, each, rows in zip(
            _names(formulas), formulas, models, own_rows, strict=True
        ):
            advance("Fitting", len(candidates) / len(models))
            keep = np.isin(rows, used)
            with _about(str(formula)):
                fit = each.fit_rows(formula.intercept, keep)
            candidates.append(Candidate(name, formula, fit, rows[keep], each.rows.notes))
        unused = {"left out of every model": ~np.isin(table.row_numbers, used)}
        rows_used = complete_rows(table, {}, set_aside=unused)
        return cls(tuple(candidates), rows_used if common_rows else replace(rows_used, notes=()))

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        """The model that Regression would start with, and that model less its last predictor."""
        guess = Model.suggest(table)
        if not isinstance(x := guess.get("x"), list) or not x:
            return {}
        subsets = filter(None, [x, x[:-1]])
        return {"model": [str(Formula(str(guess["y"]), tuple(subset))) for subset in subsets]}


def _names(formulas: Sequence[Formula]) -> list[str]:
    names = [formula.name or f"Model {number}" for number, formula in enumerate(formulas, 1)]
    [(commonest, count)] = Counter(names).most_common(1)
    if count > 1:
        raise InputError(f'Two models are called "{commonest}". Rename one.', field="model")
    return names


@contextmanager
def _about(text: str) -> Iterator[None]:
    try:
        yield
    except InputError as problem:
        raise InputError(f'In the model "{text}": {problem}', field="model") from None
