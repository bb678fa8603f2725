"""From whatever a Python caller holds to a matrix of floats with names."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from xlregress.data.scalars import read_number
from xlregress.data.tokens import Sort, read_cell
from xlregress.errors import InputError
from xlregress.stats.arrays import Floats

_MISSING = (Sort.BLANK, Sort.MARKER, Sort.NOT_AVAILABLE)


class Labelled(NamedTuple):
    """A column per variable, with NaN for missing. `names` and `index` are None unless given."""

    values: Floats
    names: tuple[str, ...] | None
    index: Any


def labelled(data: Any, argument: str) -> Labelled:
    if type(data) is np.ndarray and data.dtype == np.float64 and 0 < data.ndim < 3:
        return Labelled(data if data.ndim == 2 else data[:, None], None, None)
    names, index = None, None
    if isinstance(data, Mapping):
        data = _as_frame(data, argument)
    elif hasattr(data, "iloc"):
        index = data.index
    if hasattr(data, "columns"):
        names = tuple(map(str, data.columns))
    elif index is not None and data.name is not None:
        names = (str(data.name),)
    try:
        masked = np.ma.isMaskedArray(data)
        array = np.ma.filled(data.astype(float), np.nan) if masked else np.asarray(data)
    except ValueError:
        raise InputError(f"The rows of {argument} are not all the same length.") from None
    if array.ndim > 2:
        raise InputError(f"{argument} has {array.ndim} dimensions; it can have one or two.")
    if array.ndim < 2:
        array = array.reshape(-1, 1)
    if array.dtype.kind in "fiub":
        return Labelled(array.astype(np.float64, copy=False), names, index)
    return Labelled(_cell_by_cell(array, argument), names, index)


def is_named(cases: Any, predictors: Sequence[str]) -> bool:
    """A Series holds one named case, unless it is the values of a lone predictor."""
    if getattr(cases, "ndim", 2) == 1 and hasattr(cases, "iloc"):
        return len(predictors) > 1 and all(isinstance(label, str) for label in cases.index)
    return hasattr(cases, "keys")


def _as_frame(columns: Mapping[Any, Any], argument: str) -> Any:
    import pandas as pd  # slow to import

    try:
        return pd.DataFrame([columns] if all(map(np.isscalar, columns.values())) else columns)
    except ValueError:
        raise InputError(f"The columns of {argument} are not all the same length.") from None


def _cell_by_cell(array: Any, argument: str) -> Floats:
    import pandas as pd  # slow to import

    cells = pd.DataFrame(array).astype(object).to_numpy()
    values = np.full(cells.shape, np.nan)
    for row, column in np.argwhere(~pd.isna(cells)):
        if isinstance(cell := cells[row, column], str) and read_cell(cell).sort in _MISSING:
            continue
        try:
            values[row, column] = read_number(cell)
        except InputError as problem:
            place = f"Row {row + 1}" + (f", column {column + 1}," if cells.shape[1] > 1 else "")
            raise InputError(f"{place} of {argument}: {problem}", problem.excel_error) from None
    return values
