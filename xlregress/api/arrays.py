"""From whatever a Python caller holds to a matrix of floats with names."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from xlregress.data.scalars import read_number
from xlregress.errors import InputError
from xlregress.stats.arrays import Floats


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
        import pandas as pd  # slow to import

        data = pd.DataFrame({name: np.atleast_1d(column) for name, column in data.items()})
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


def _cell_by_cell(array: Any, argument: str) -> Floats:
    import pandas as pd  # slow to import

    cells = pd.DataFrame(array).astype(object).to_numpy()
    values = np.full(cells.shape, np.nan)
    for row, column in np.argwhere(~pd.isna(cells)):
        try:
            values[row, column] = read_number(cells[row, column])
        except InputError as problem:
            place = f"Row {row + 1}" + (f", column {column + 1}," if cells.shape[1] > 1 else "")
            raise InputError(f"{place} of {argument}: {problem}", problem.excel_error) from None
    return values
