"""From the values that a user typed, and the rows whose Y is blank, to inputs for the terms."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from xlregress.data.scalars import read_number
from xlregress.data.terms import Category, Term, Where
from xlregress.declare.inputs.model import Model
from xlregress.errors import InputError
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats

Case: TypeAlias = Sequence[float | str]


def input_values(model: Model, extras: Sequence[Term], given: Sequence[Case]) -> dict[str, Floats]:
    """Each input's values: the given cases', then the pending rows'. `extras` may be NaN."""
    needed = model.inputs
    if len(given) == len(needed) and all(len(case) == 1 for case in given):
        given = [[case[0] for case in given]]  # one case, typed as a flat list or down a column
    for case in given:
        if len(case) not in (len(needed), len(needed) + len(extras)):
            wanted = "one value" if len(needed) == 1 else f"{len(needed)} values"
            raise InputError(
                f"Each case to predict needs {wanted}, for {listed(term.name for term in needed)}, "
                f"and one case has {len(case)}. Give each case separately, with no thousands "
                "separators."
            )
    values = {}
    for at, term in enumerate([*needed, *extras]):
        typed = [_value(model, term, case[at]) if at < len(case) else np.nan for case in given]
        pending = np.full(len(model.pending), np.nan)
        known = ~term.missing()[model.pending]
        pending[known] = term.values(Where(model.pending[known]))
        values[term.name] = np.concatenate([typed, pending])
    return values


def _value(model: Model, term: Term, typed: float | str) -> float:
    if isinstance(term, Category):
        present = term.present(model.rows.used)
        if (code := term.code_of(typed)) is None or code not in present:
            levels = listed((term.levels[code] for code in present), 12)
            raise InputError(
                f'To predict, {term.column.name} must be among {levels}, not "{typed}".'
            )
        return code
    if not isinstance(typed, str):
        return typed
    try:
        # The only text that is a number by now is a date, which a 1904 workbook counts its own way.
        return read_number(typed) - term.sources()[0].strip.area.date_shift
    except InputError as problem:
        raise InputError(f"To predict, {term.name} needs a number: {problem}") from None
