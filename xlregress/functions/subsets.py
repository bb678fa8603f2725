"""REG_BEST and REG_CP, for choosing among predictors."""

from enum import StrEnum
from itertools import compress
from typing import Annotated

import numpy as np

from xlregress.data.arguments import Variables, read_variables
from xlregress.data.cells import Range
from xlregress.declare.fields import Choice, Whole
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.errors import ExcelError, InputError
from xlregress.functions.regression import X, Y
from xlregress.functions.results import shown, stat_choice
from xlregress.stats.regression.candidates import Candidates
from xlregress.stats.regression.subsets import (
    Criterion,
    check_size,
    compare_subsets,
    fit_subsets,
)

AllX = Annotated[Range, Cells("all_x", "Every candidate predictor: a column for each.")]


class Stat(StrEnum):
    NAMES = "names"
    K = "k"
    R2 = "r2"
    ADJ_R2 = "adj_r2"
    SE = "se"
    P = "p"
    CP = "cp"
    BIC = "bic"
    PRED_R2 = "pred_r2"


class Ranking(StrEnum):
    """The criteria whose best model is sure to be the best of its size."""

    BIC = Criterion.BIC.value
    ADJ_R2 = Criterion.ADJ_R2.value
    CP = Criterion.CP.value


def _candidates(data: Variables) -> Candidates:
    values, names = data.values, data.names
    return Candidates.of(values["y"][:, 0], values["all_x"], names["y"][0], names["all_x"])


@worksheet_function(example="Sales, Predictors")
def reg_best(
    y: Y,
    all_x: AllX,
    stat: Annotated[Stat | None, stat_choice(Stat)] = None,
    criterion: Annotated[
        Ranking, Choice("criterion", "What best means: bic, adj_r2 or cp.", Ranking)
    ] = Ranking.BIC,
    size: Annotated[
        int | None, Whole("size", "The number of predictors. Leave it out for any.", at_least=1)
    ] = None,
) -> Result:
    """The best subset of up to 30 predictors: its "names", one of its figures, or a table."""
    data = read_variables({"y": y, "all_x": all_x}, vectors=["y"])
    check_size(*data.values["all_x"].shape)
    found = compare_subsets(_candidates(data), 1)
    order = found.order(Criterion(criterion))
    if size is not None and size not in found.sizes:
        raise InputError(
            f"size: the largest model has {found.sizes.max()} predictors, not {size:,}.",
            ExcelError.NUM,
        )
    row = next(at for at in order if size in (None, found.sizes[at]))
    names = ", ".join(compress(data.names["all_x"], found.members[row]))
    figures = {
        Stat.K: found.sizes,
        Stat.R2: found.r_squared,
        Stat.ADJ_R2: found.adjusted_r_squared,
        Stat.SE: found.residual_std_err,
        Stat.P: found.f_p_value,
        Stat.CP: found.cp,
        Stat.BIC: found.bic,
        Stat.PRED_R2: found.predicted_r_squared,
    }
    if stat is None:
        table = ([name.value, shown(values[row])] for name, values in figures.items())
        return [[Stat.NAMES.value, names], *table]
    return names if stat is Stat.NAMES else float(figures[stat][row])


@worksheet_function(example="Sales, Ads, Predictors")
def reg_cp(y: Y, x: X, all_x: AllX) -> Result:
    """Mallows' Cp of the model with x, judged against the model with all_x."""
    data = read_variables({"y": y, "x": x, "all_x": all_x}, vectors=["y"])
    rows, count = data.values["all_x"].shape
    if rows < count + 2:
        raise InputError(
            f"Cp needs at least {count + 2} complete rows here, not {rows}.", ExcelError.NUM
        )
    members = np.zeros((1, count), dtype=bool)
    for name, column in zip(data.names["x"], data.values["x"].T, strict=True):
        same = (data.values["all_x"] == column[:, None]).all(axis=0)
        if not same.any():
            raise InputError(f"{name} is in x, so it must be in all_x too.")
        members[0, same.argmax()] = True
    found = fit_subsets(_candidates(data), members)
    if not found.sizes.size:
        raise InputError("A predictor in x is constant or redundant. Leave it out.", ExcelError.NUM)
    return float(found.cp[0])
