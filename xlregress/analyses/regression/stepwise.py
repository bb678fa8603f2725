"""Stepwise regression: forward, backward, or both."""

from math import isinf, nan
from typing import Annotated

import numpy as np

from xlregress.analyses.conclusions import alpha_text
from xlregress.analyses.regression.parts.assumptions import EVANS_ROWS
from xlregress.analyses.regression.parts.reading import caveats, equation
from xlregress.analyses.regression.parts.selection import (
    OPTIMISTIC,
    constant_notes,
    how_to_rerun,
    trace,
)
from xlregress.analyses.regression.parts.tables import coefficient_table, fit_summary
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.choices import HEADING, offered_models
from xlregress.declare.fields import Choice, Number, Whole
from xlregress.declare.inputs.model import Model
from xlregress.declare.menu import Menu
from xlregress.declare.options import Level
from xlregress.errors import ExcelError, InputError
from xlregress.report.blocks import Block, Headline, Note, ResultColumn, ResultTable, Sentences
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed, scaled
from xlregress.report.report import Report
from xlregress.report.wording import listed, number, p_text
from xlregress.stats.regression.anova import Anova
from xlregress.stats.regression.candidates import Candidates
from xlregress.stats.regression.stepwise import Method, PartialTest, Path, Selection, Step

_MOST_LEFT_OUT = 10
_FEWEST_CHARTED = 6
_NAMES = {
    Method.BOTH: "Stepwise selection",
    Method.FORWARD: "Forward selection",
    Method.BACKWARD: "Backward elimination",
}


@analysis(
    menu=Menu.REGRESSION,
    title="Stepwise",
    position=5,
    example=Example(
        "us_states",
        "Data",
        {"y": "Murder", "x": ["Poverty", "HighSchool", "SingleParent", "White", "Urban"]},
    ),
)
def stepwise(
    model: Model,
    method: Annotated[
        Method,
        Choice(
            "Method",
            "forward adds, backward starts with all and removes, both adds and also removes.",
            Method,
        ),
    ] = Method.BOTH,
    alpha: Annotated[
        float,
        Number(
            "Alpha", "A predictor enters, and stays, with a p-value up to this.", above=0, below=1
        ),
    ] = 0.05,
    alpha_to_remove: Annotated[
        float | None,
        Number(
            "Alpha to remove", "A looser limit for staying; by default, alpha.", above=0, below=1
        ),
    ] = None,
    most: Annotated[
        int | None,
        Whole(
            "Most predictors",
            "The largest model to end with; by default any, or a tenth of the rows if there are "
            "too few rows for all the candidates.",
            at_least=1,
        ),
    ] = None,
    level: Level = 0.95,
) -> Report:
    """Add or remove predictors one at a time by their p-values, showing each step."""
    remove = alpha_to_remove or alpha
    _check(model, method, alpha, remove)
    candidates = Candidates.of(model.y, model.x, model.response, model.predictors)
    place = {name: at for at, name in enumerate(model.predictors)}
    groups = [[place[name] for name in group] for group in model.groups.values()]
    if most is None and len(model.predictors) > len(model.y) - 2:
        # Chance alone would go on supplying predictors until the fit was perfect.
        most = max(len(model.y) // EVANS_ROWS, 1)
    path = Selection(candidates, groups).run(method, alpha, remove, most)
    names = list(model.groups)
    subsets = [[names[at] for at in step.groups] for step in path.steps if step.groups]
    rules = [f"enter at p ≤ {alpha_text(alpha)}"] * (method is not Method.BACKWARD)
    rules += [f"leave at p > {alpha_text(remove)}"] * (method is not Method.FORWARD)
    footnotes = [f"{_NAMES[method]} on the same rows throughout: predictors {listed(rules)}."]
    if any(len(group) > 1 for group in groups):
        footnotes.append("A category enters or leaves whole, by its partial F test.")
    if subsets:
        footnotes.append(how_to_rerun(len(subsets)))
    headline: Block = Headline(f"No predictor of {model.response} was selected")
    details: list[Block] = []
    if path.last.groups:
        final = model.only(sorted({at for g in path.last.groups for at in groups[g]})).with_powers()
        fit = final.fit()
        headline = equation(fit)
        details = [*caveats(final, fit), fit_summary(fit), coefficient_table(fit, level)]
    return Report(
        "Stepwise Regression",
        [
            headline,
            _meaning(model, path, method),
            *_warnings(model, path, alpha, most),
            *constant_notes(model, candidates),
            *_redundant(names, groups, candidates, path),
            *_steps(candidates, path, names, footnotes),
            *details,
            *_left_out(path, names),
        ],
        recipe=offered_models(subsets, len(subsets)) if subsets else {},
    )


def _check(model: Model, method: Method, enter: float, remove: float) -> None:
    if len(model.y) < 3:
        raise InputError(
            f"Stepwise needs at least 3 complete rows, not {len(model.y)}.", ExcelError.NUM
        )
    if method is Method.BOTH and remove < enter:
        raise InputError(
            f"Alpha to remove must be at least alpha, {alpha_text(enter)}, or a predictor could "
            "leave as soon as it entered.",
            ExcelError.NUM,
            "alpha_to_remove",
        )


def _meaning(model: Model, path: Path, method: Method) -> Sentences:
    names = list(model.groups)
    kept = [names[at] for at in path.last.groups]
    lines = [
        f"{_NAMES[method]} kept {len(kept) or 'none'} of {len(names):,} "
        f"candidate{'s' * (len(names) > 1)}{': ' * bool(kept)}{listed(kept, 12)}."
    ]
    if not path.last.span.unexplained:
        lines.append(f"The equation gives {model.response} exactly, in every row.")
    if path.outside:
        strongest = path.outside[0]
        lines.append(
            f"The strongest candidate left out is {names[strongest.group]} "
            f"({p_text(strongest.p_value)} if added)."
        )
    lines.append("One step at a time can miss the best combination, which Best Subsets finds.")
    return Sentences(lines)


def _redundant(
    names: list[str], groups: list[list[int]], candidates: Candidates, path: Path
) -> list[Note]:
    kept = [at for group in path.last.groups for at in groups[group]]
    rank = len(path.last.span.columns)
    if not kept or len(candidates.full.columns) == np.count_nonzero(~candidates.constant):
        return []
    testable = {*path.last.groups, *(trial.group for trial in path.outside)}
    spare = [
        name
        for at, (name, group) in enumerate(zip(names, groups, strict=True))
        if at not in testable
        and not candidates.constant[group].all()
        and len(candidates.span([*kept, *group]).columns) == rank
    ]
    text = f"{listed(spare)} can be worked out exactly from the predictors that were kept."
    return [Note(text)] * bool(spare)


def _warnings(model: Model, path: Path, alpha: float, most: int | None) -> list[Note]:
    if not path.last.groups:
        return []
    notes, count = [], len(model.groups)
    if len(path.last.groups) == most and most < count:
        notes.append(
            f"Selection stopped at the limit of {most} predictor{'s' * (most > 1)}, for "
            f'{len(model.y):,} rows. "Most predictors" changes it.'
        )
    if count * alpha > 1:
        notes.append(
            f"Of {count:,} candidates, about {number(count * alpha, 2)} would pass at "
            f"{alpha_text(alpha)} by chance alone. Only a p-value under about "
            f"{number(alpha / count, 1)} is good evidence here."
        )
    return [OPTIMISTIC, *map(Note, notes)]


def _steps(
    candidates: Candidates, path: Path, names: list[str], footnotes: list[str]
) -> list[Block]:
    steps = path.steps
    if not steps:
        return [Note(footnotes[0])]
    total = candidates.ss_total
    fits = [
        Anova(candidates.n, len(columns), True, (1 - left) * total, left * total)
        for columns, left in (step.span for step in steps)
    ]
    adjusted, bic = np.array([(fit.adjusted_r_squared, fit.bic) for fit in fits]).T
    numbers = range(1, len(steps) + 1)
    table = ResultTable(
        "Steps",
        [
            ResultColumn(HEADING, [at if steps[at - 1].groups else None for at in numbers], COUNT),
            ResultColumn("step", [_move(step, names) for step in steps], TEXT),
            *_test_columns([step.test for step in steps]),
            ResultColumn("Nvar", [fit.k for fit in fits], COUNT),
            ResultColumn("s", [fit.residual_std_err for fit in fits], scaled(3)),
            ResultColumn("Adj R²", adjusted, fixed(3)),
            ResultColumn("R²", [fit.r_squared for fit in fits], fixed(3)),
            ResultColumn("BIC", bic, fixed(2)),
        ],
        footnotes,
    )
    if len(steps) < _FEWEST_CHARTED:
        return [table]
    return [
        table,
        *trace("Adjusted R²", "Step", numbers, adjusted),
        *trace("BIC", "Step", numbers, bic),
    ]


def _move(step: Step, names: list[str]) -> str:
    if step.test is None:
        return "Start with all"
    name = names[step.test.group]
    if step.test.group in step.groups:
        return f"Add {name}"
    return f"Remove {name}" if step.test.df else f"Remove {name} (redundant)"


def _test_columns(tests: list[PartialTest | None]) -> list[ResultColumn]:
    """A redundant predictor has no test, and nor has one that makes the fit perfect."""
    rows = [
        (None, None, None)
        if test is None or not test.df
        else (test.df, nan, nan)
        if isinf(test.f)
        else (test.df, test.f, test.p_value)
        for test in tests
    ]
    dfs, fs, p_values = zip(*rows, strict=True)
    return [
        ResultColumn("df", dfs, COUNT),
        ResultColumn("F", fs, fixed(2)),
        ResultColumn("p-value", p_values, P_VALUE),
    ]


def _left_out(path: Path, names: list[str]) -> list[ResultTable]:
    shown = path.outside[:_MOST_LEFT_OUT]
    if not shown:
        return []
    footnotes = ["Each test is for adding that one predictor to the final model."]
    if len(path.outside) > len(shown):
        footnotes.append(f"These are the strongest {len(shown)} of {len(path.outside):,}.")
    predictors = ResultColumn("predictor", [names[test.group] for test in shown], TEXT)
    return [ResultTable("Left out", [predictors, *_test_columns([*shown])], footnotes)]
