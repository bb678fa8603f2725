"""A worksheet function's range as independent samples, of any lengths."""

import numpy as np

from xlregress.data.cells import Range
from xlregress.data.series import (
    default_names,
    header_position,
    pass_errors_on,
    read_series,
    refuse_totals,
)
from xlregress.data.strips import Floats, is_filled, strips_of
from xlregress.errors import InputError


def read_groups(source: Range, name: str = "data") -> tuple[tuple[str, ...], tuple[Floats, ...]]:
    """A group for each column, or for each area that is one row. Empty columns are skipped.

    `name` is the argument's, for messages and for groups without a header.
    """
    areas = [
        [
            strip
            for strip in strips_of(area, across=area.height == 1)
            if is_filled(strip.sorts).any()
        ]
        for area in source
        if area.width
    ]
    count = sum(map(len, areas))
    if not count:
        raise InputError(f"{name} is empty.")
    defaults = iter(default_names(name, count))
    names: list[str] = []
    groups: list[Floats] = []
    for strips in filter(None, areas):
        pass_errors_on({name: strips})
        header = header_position({name: strips})
        values = read_series(name, strips, header)[1]
        refuse_totals(name, strips[0], values)
        for strip, column in zip(strips, values.T, strict=True):
            default = next(defaults)
            names.append(default if header is None else strip.text(header) or default)
            groups.append(column[~np.isnan(column)])
            if not groups[-1].size:
                raise InputError(f"{names[-1]} holds no numbers.")
    return tuple(names), tuple(groups)
