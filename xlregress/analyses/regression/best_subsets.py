"""All possible regressions, or the best few of each size."""

from itertools import compress
from typing import Annotated

import numpy as np

from xlregress.analyses.conclusions import alpha_text
from xlregress.analyses.regression.parts.selection import (
    OPTIMISTIC,
    constant_notes,
    how_to_rerun,
    trace,
)
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.choices import HEADING, offered_models
from xlregress.declare.fields import Choice, Whole
from xlregress.declare.inputs.model import Model
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha
from xlregress.report.blocks import Headline, Note, ResultColumn, ResultTable, Sentences, Value
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed, scaled
from xlregress.report.report import Report
from xlregress.report.wording import listed, percentage
from xlregress.stats.arrays import Indexes
from xlregress.stats.regression.candidates import Candidates
from xlregress.stats.regression.subsets import (
    MOST_FOR_ALL,
    Criterion,
    Subsets,
    check_size,
    compare_subsets,
)

_USUAL_BEST = 5
_GOALS = {
    Criterion.BIC: "lowest BIC",
    Criterion.ADJ_R2: "highest adjusted R²",
    Criterion.CP: "lowest Cp",
    Criterion.PRED_R2: "highest predicted R²",
}


@analysis(
    menu=Menu.REGRESSION,
    title="Best Subsets",
    position=4,
    megastat="Regression Analysis: all possible regressions, best of each size",
    example=Example(
        "us_states",
        "Data",
        {"y": "Murder", "x": ["Poverty", "HighSchool", "SingleParent", "White", "Urban"]},
    ),
)
def best_subsets(
    model: Model,
    criterion: Annotated[
        Criterion,
        Choice("Rank by", "bic, adj_r2 (adjusted R²), cp or pred_r2 (predicted R²).", Criterion),
    ] = Criterion.BIC,
    best: Annotated[
        int | None,
        Whole(
            "Models of each size",
            f"How many to list; by default all, or {_USUAL_BEST} with over {MOST_FOR_ALL} "
            "candidates.",
            at_least=1,
            at_most=100,
        ),
    ] = None,
    alpha: Alpha = 0.05,
) -> Report:
    """Compare every combination of up to 30 predictors, and find the best of each size."""
    count = len(model.predictors)
    check_size(len(model.y), count)
    if best is None and count > MOST_FOR_ALL:
        best = _USUAL_BEST
    candidates = Candidates.of(model.y, model.x, model.response, model.predictors)
    found = compare_subsets(candidates, best)
    if np.isnan(found.predicted_r_squared).all() and criterion is Criterion.PRED_R2:
        criterion = Criterion.BIC
    found = found.pick(found.order(criterion))
    names = [list(compress(model.predictors, row)) for row in found.members.tolist()]
    leaders = {
        each: int(found.order(each)[0])
        for each in Criterion
        if np.isfinite(found.figures(each)).any()
    }
    by_fit = found.order(Criterion.ADJ_R2)
    sizes, firsts = np.unique(found.sizes[by_fit], return_index=True)
    of_size = by_fit[firsts]
    reason = _GOALS[criterion] if found.unexplained[0] else "smallest perfect fit"
    return Report(
        "Best Subsets Regression",
        [
            Headline(f"Best model for {model.response} ({reason}): {listed(names[0], 12)}"),
            _meaning(model, found, names, leaders, alpha),
            OPTIMISTIC,
            *_notes(model, candidates),
            _leaders_table(found, names, leaders),
            *trace(
                "Adjusted R²",
                "Number of predictors",
                sizes.tolist(),
                found.adjusted_r_squared[of_size],
            ),
            *trace("BIC", "Number of predictors", sizes.tolist(), found.bic[of_size]),
            _sizes_table(found, names, of_size),
            _long_table(model, found, best, _GOALS[criterion]),
        ],
        recipe=offered_models(names, 1),
    )


def _meaning(
    model: Model,
    found: Subsets,
    names: list[list[str]],
    leaders: dict[Criterion, int],
    alpha: float,
) -> Sentences:
    if not found.unexplained[0]:
        return Sentences([f"Model 1 gives {model.response} exactly, in every row."])
    size, p_values = len(names[0]), found.p_values[0, found.members[0]]
    weak = list(compress(names[0], p_values > alpha))
    lines = [
        f"Model 1 uses {size} of the {len(model.predictors)} candidates, and accounts for "
        f"{percentage(found.r_squared[0])} of the variation in {model.response}.",
        f"Not significant in it at the {alpha_text(alpha)} level: {listed(weak)}."
        if weak
        else f"Each predictor in it is significant at the {alpha_text(alpha)} level.",
    ]
    if (fullest := leaders[Criterion.ADJ_R2]) != 0:
        lines.append(
            f"Model {fullest + 1:,} has the highest adjusted R², a criterion that favors "
            "larger models."
        )
    if close := int((np.abs(found.bic[1:] - found.bic[0]) < 2).sum()):
        lines.append(
            f"{close:,} other model{'s are' if close > 1 else ' is'} within 2 of its BIC, which "
            "is too close to call. Among them, prefer the one that makes most sense."
        )
    return Sentences(lines)


def _notes(model: Model, candidates: Candidates) -> list[Note]:
    notes = []
    if split := [name for name, group in model.groups.items() if len(group) > 1]:
        notes.append(
            f"Each dummy of {listed(split)} is a candidate by itself; one that is left out joins "
            "the reference category. Stepwise keeps a category whole."
        )
    varying = np.flatnonzero(~candidates.constant)
    if spare := [model.predictors[at] for at in varying if at not in candidates.full.columns]:
        notes.append(
            f"{listed(spare)} can be worked out exactly from other candidates. Models in which a "
            "predictor is redundant are not listed."
        )
    return [*map(Note, notes), *constant_notes(model, candidates)]


def _leaders_table(
    found: Subsets, names: list[list[str]], leaders: dict[Criterion, int]
) -> ResultTable:
    return ResultTable(
        "Best by each criterion",
        [
            ResultColumn(HEADING, [row + 1 for row in leaders.values()], COUNT),
            ResultColumn("criterion", [_GOALS[each] for each in leaders], TEXT),
            ResultColumn(
                "value", [found.figures(each)[row] for each, row in leaders.items()], fixed(3)
            ),
            ResultColumn("predictors", [", ".join(names[row]) for row in leaders.values()], TEXT),
        ],
        [how_to_rerun(1)],
    )


def _sizes_table(found: Subsets, names: list[list[str]], rows: Indexes) -> ResultTable:
    shown = found.pick(rows)
    return ResultTable(
        "Best of each size",
        [
            ResultColumn(HEADING, rows + 1, COUNT),
            ResultColumn("Nvar", shown.sizes, COUNT),
            ResultColumn("Adj R²", shown.adjusted_r_squared, fixed(3)),
            ResultColumn("Cp", shown.cp, fixed(2)),
            *_added_figures(shown),
            ResultColumn("predictors", [", ".join(names[row]) for row in rows], TEXT),
        ],
    )


def _added_figures(found: Subsets) -> list[ResultColumn]:
    return [
        ResultColumn("BIC", found.bic, fixed(2)),
        ResultColumn("Pred R²", found.predicted_r_squared, fixed(3)),
    ]


def _long_table(model: Model, found: Subsets, best: int | None, goal: str) -> ResultTable:
    p_values: list[list[Value]] = np.where(found.members, found.p_values, np.array(None)).T.tolist()
    numbers = np.arange(1, len(found.sizes) + 1)
    footnotes = [
        f"Models are in order, {goal} first, and all use the same rows. Under each predictor is "
        "its p-value in that model; the column headed p-value is for the model's F test.",
        "Cp is near Nvar + 1, or below, when nothing important is left out. Pred R² is R² with "
        "each row predicted from the other rows.",
    ]
    if best:
        footnotes.append(
            "These are exactly the best of each size by R², and so by adjusted R², Cp and BIC. "
            "A model that is not listed could have a higher Pred R²."
        )
    if np.isnan(found.press).any():
        footnotes.append(
            "Pred R² is undefined where a row has leverage 1, as in a category of one."
        )
    return ResultTable(
        f"The best {best} of each size" if best else "All possible regressions",
        [
            ResultColumn(HEADING, numbers, COUNT),
            ResultColumn("Nvar", found.sizes, COUNT),
            *(
                ResultColumn(name, values, P_VALUE, spanner="p-values of the predictors")
                for name, values in zip(model.predictors, p_values, strict=True)
            ),
            ResultColumn("s", found.residual_std_err, scaled(3)),
            ResultColumn("Adj R²", found.adjusted_r_squared, fixed(3)),
            ResultColumn("R²", found.r_squared, fixed(3)),
            ResultColumn("Cp", found.cp, fixed(2)),
            ResultColumn("p-value", found.f_p_value, P_VALUE),
            *_added_figures(found),
        ],
        footnotes,
        essential=numbers == 1,
        keep_whole=True,
    )
