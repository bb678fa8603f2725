"""Predictions: for the X values that the user gave, and for rows whose Y is blank."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from xlregress.data.scalars import read_number
from xlregress.declare.inputs.model import Model
from xlregress.errors import InputError
from xlregress.report.blocks import Block, ResultColumn, ResultTable, Sentences, Value
from xlregress.report.formats import AS_TYPED, DATE, TEXT, fixed
from xlregress.report.wording import level_text, listed, number
from xlregress.stats.arrays import Floats
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.prediction import Extrapolation, Prediction, extrapolation, predict

Case: TypeAlias = Sequence[float | str]


def predictions(model: Model, fit: Fit, given: Sequence[Case], level: float) -> list[Block]:
    if len(given) == len(model.predictors) and all(len(case) == 1 for case in given):
        given = [[case[0] for case in given]]  # one case, typed as a flat list or down a column
    cases = np.vstack([*(_case_values(model, case) for case in given), model.pending_x])
    if not len(cases):
        return []
    result = predict(fit, cases, level)
    beyond = extrapolation(fit.design, cases)
    labels: list[Value] = [f"Case {position + 1}" for position in range(len(given))]
    labels += model.labels.values(model.pending)
    percent = level_text(level)
    for_mean, for_one = f"{percent} confidence interval", f"{percent} prediction interval"
    columns = [
        ResultColumn(model.labels.heading if len(model.pending) else "Case", labels, TEXT),
        *(
            ResultColumn(name, values, DATE if name in model.dates else AS_TYPED)
            for name, values in zip(model.predictors, cases.T, strict=True)
        ),
        ResultColumn("Predicted", result.predicted),
        ResultColumn("lower", result.ci_lower, spanner=for_mean),
        ResultColumn("upper", result.ci_upper, spanner=for_mean),
        ResultColumn("lower", result.pi_lower, spanner=for_one),
        ResultColumn("upper", result.pi_upper, spanner=for_one),
        ResultColumn("Leverage", result.leverage, fixed(3)),
        ResultColumn("Extrapolation", _warnings(model, beyond), TEXT, flagged=beyond.any),
    ]
    footnotes = [
        f"The confidence interval is for the mean of {fit.response} at these X values. "
        f"The prediction interval is for one new {fit.response}."
    ]
    if beyond.any.any():
        footnotes.append("An extrapolation lies beyond the data, where the model may not hold.")
    essential = np.arange(len(cases)) < len(given) if len(model.pending) else None
    table = ResultTable(
        f"Predicted values for {fit.response}", columns, footnotes, essential=essential
    )
    return [table, _reading(fit, result, percent)] if len(cases) == 1 else [table]


def _case_values(model: Model, case: Case) -> Floats:
    names = model.predictors
    if len(case) != len(names):
        wanted = "one value" if len(names) == 1 else f"{len(names)} values"
        raise InputError(
            f"Each case to predict needs {wanted}, for {listed(names)}, and one case has "
            f"{len(case)}. Give each case separately, with no thousands separators.",
            field="predict",
        )
    return np.array([_number(model, *pair) for pair in zip(names, case, strict=True)])


def _number(model: Model, name: str, value: float | str) -> float:
    """The only text that is a number by now is a date, which a 1904 workbook counts its own way."""
    if not isinstance(value, str):
        return value
    try:
        return read_number(value) - model.labels.table.columns[0].strip.area.date_shift
    except InputError as problem:
        raise InputError(f"To predict, {name} needs a number: {problem}", field="predict") from None


def _warnings(model: Model, beyond: Extrapolation) -> list[str]:
    words = ["no"] * len(beyond.hidden)
    for case in np.flatnonzero(beyond.any):
        outside = [model.predictors[at] for at in np.flatnonzero(beyond.outside[case])]
        words[case] = (
            f"yes: {listed(outside)} out of range" if outside else "yes: an unusual combination"
        )
    return words


def _reading(fit: Fit, result: Prediction, percent: str) -> Sentences:
    return Sentences(
        [
            f"The predicted {fit.response} is {number(result.predicted[0])}. With {percent} "
            f"confidence, one new {fit.response} will be between {number(result.pi_lower[0])} and "
            f"{number(result.pi_upper[0])}, and the mean {fit.response} of all such cases is "
            f"between {number(result.ci_lower[0])} and {number(result.ci_upper[0])}."
        ]
    )
