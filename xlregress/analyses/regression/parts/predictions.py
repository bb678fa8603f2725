"""Predictions: for the X values that the user gave, and for rows whose Y is blank."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlregress.analyses.regression.parts.new_cases import Case, input_values
from xlregress.data.terms import Category, Term, Where
from xlregress.data.untransform import Untransform
from xlregress.declare.fields import blaming
from xlregress.declare.inputs.model import Model
from xlregress.report.blocks import Block, Note, ResultColumn, ResultTable, Sentences, Value
from xlregress.report.formats import AS_TYPED, DATE, TEXT, fixed
from xlregress.report.wording import level_text, listed, number
from xlregress.stats.arrays import Floats
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.prediction import Extrapolation, Prediction, extrapolation, predict


def predictions(model: Model, fit: Fit, given: Sequence[Case], level: float) -> list[Block]:
    if not given and not len(model.pending):
        return []
    undo = Untransform(model.outcome, Where(model.rows.used))
    known = {term.name for term in model.inputs}
    extras = list({term.name: term for term in undo.needs if term.name not in known}.values())
    with blaming("predict"):
        values = input_values(model, extras, given)
        where = Where(given=values)
        cases = np.column_stack([term.values(where) for term in model.terms])
        result = predict(fit, cases, level)
    beyond, percent = extrapolation(fit.design, cases), level_text(level)
    typed = len(cases) - len(model.pending)
    labels: list[Value] = [f"Case {position + 1}" for position in range(typed)]
    heading = model.labels.heading if len(model.pending) else "Case"
    leading = [
        ResultColumn(heading, labels + model.labels.values(model.pending), TEXT),
        *(_input_column(term, values[term.name]) for term in model.inputs),
    ]
    trailing = [
        ResultColumn("Leverage", result.leverage, fixed(3)),
        ResultColumn("Extrapolation", _warnings(model, beyond), TEXT, flagged=beyond.any),
    ]
    table = _table(fit.response, "mean", leading, result, percent)
    warning = ["An extrapolation lies beyond the data, where the model may not hold."]
    essential = np.arange(len(cases)) < typed if len(model.pending) else None
    footnotes = [*table.footnotes, *warning * bool(beyond.any.any())]
    blocks: list[Block] = [
        replace(
            table, columns=[*table.columns, *trailing], footnotes=footnotes, essential=essential
        )
    ]
    name, centre = fit.response, "mean"
    if undo and not np.isnan((original := in_original_units(result, undo, where)).predicted).all():
        name, centre, result = (
            undo.original.name,
            "median" if undo.gives_median else "mean",
            original,
        )
        leading += [_input_column(term, values[term.name]) for term in extras]
        blocks.append(replace(_table(name, centre, leading, result, percent), essential=essential))
    elif undo and typed:
        also = listed(term.name for term in extras)
        blocks.append(Note(f"To predict {undo.original.name} itself, end each case with {also}."))
    return [*blocks, _reading(name, centre, result, percent)] if len(cases) == 1 else blocks


def in_original_units(result: Prediction, undo: Untransform, where: Where) -> Prediction:
    return Prediction(
        undo.values(result.predicted, where),
        *undo.interval(result.ci_lower, result.ci_upper, where),
        *undo.interval(result.pi_lower, result.pi_upper, where),
        result.leverage,
    )


def _input_column(term: Term, values: Floats) -> ResultColumn:
    if isinstance(term, Category):
        return ResultColumn(term.column.name, [term.levels[int(code)] for code in values], TEXT)
    return ResultColumn(term.name, values, DATE if term.is_date else AS_TYPED)


def _table(
    name: str, centre: str, leading: Sequence[ResultColumn], result: Prediction, percent: str
) -> ResultTable:
    for_centre, for_one = f"{percent} confidence interval", f"{percent} prediction interval"
    columns = [
        *leading,
        ResultColumn("Predicted", result.predicted),
        ResultColumn("lower", result.ci_lower, spanner=for_centre),
        ResultColumn("upper", result.ci_upper, spanner=for_centre),
        ResultColumn("lower", result.pi_lower, spanner=for_one),
        ResultColumn("upper", result.pi_upper, spanner=for_one),
    ]
    footnote = (
        f"The confidence interval is for the {centre} of {name} at these X values. "
        f"The prediction interval is for one new {name}."
    )
    return ResultTable(f"Predicted values for {name}", columns, [footnote])


def _warnings(model: Model, beyond: Extrapolation) -> list[str]:
    words = ["no"] * len(beyond.hidden)
    for case in np.flatnonzero(beyond.any):
        outside = [model.predictors[at] for at in np.flatnonzero(beyond.outside[case])]
        words[case] = (
            f"yes: {listed(outside)} out of range" if outside else "yes: an unusual combination"
        )
    return words


def _reading(name: str, centre: str, result: Prediction, percent: str) -> Sentences:
    def span(lower: Floats, upper: Floats) -> str:
        if np.isinf(upper[0]):
            return f"above {number(lower[0])}"
        return f"between {number(lower[0])} and {number(upper[0])}"

    return Sentences(
        [
            f"The predicted {name} is {number(result.predicted[0])}. With {percent} confidence, "
            f"one new {name} will be {span(result.pi_lower, result.pi_upper)}, and the {centre} "
            f"{name} of all such cases is {span(result.ci_lower, result.ci_upper)}."
        ]
    )
