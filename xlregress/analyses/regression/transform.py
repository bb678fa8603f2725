"""Which powers of Y and the predictors suit a model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from xlregress.analyses.conclusions import alpha_text
from xlregress.analyses.distribution_charts import against_predicted
from xlregress.analyses.regression.parts.box_cox_profile import Profile
from xlregress.analyses.regression.parts.rungs import (
    CURVATURE,
    SHAPE,
    SPREAD,
    Ladder,
    Trial,
    raised,
)
from xlregress.data.terms import Power, Where
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.model import Model
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level
from xlregress.report.blocks import (
    Block,
    Headline,
    Mark,
    Note,
    ResultColumn,
    ResultTable,
    Scatter,
    Sentences,
    Series,
)
from xlregress.report.formats import AS_TYPED, P_VALUE, TEXT, fixed
from xlregress.report.report import Report
from xlregress.report.wording import listed
from xlregress.stats.regression.box_cox import BoxCox, check_rows
from xlregress.stats.regression.factorize import describe_redundancy
from xlregress.stats.regression.ladder import Powers, moved

_HEADINGS = {CURVATURE: "curvature", SPREAD: "variance", SHAPE: "normality"}
_FOOTNOTES = [
    "A higher log-likelihood is better. It allows for the scale of Y, so it compares any two "
    "powers. R² does not: compare it only between rows with the same Y.",
    "A small p-value is evidence of trouble. The tests are those of the Regression report.",
]


@analysis(
    menu=Menu.REGRESSION,
    title="Find a Transform",
    position=7,
    example=Example("tires", "Data", {"y": "Depth", "x": "Mileage"}),
)
def transform(model: Model, level: Level = 0.95, alpha: Alpha = 0.05) -> Report:
    """Find the logs or powers of Y and X that straighten a fit, by Box-Cox and Tukey's ladder."""
    fit = model.fit()
    check_rows(fit)
    # A power of a redundant predictor would pass for new information.
    kept = [term.predictor for term in fit.design.expansion.terms if term.power]
    ladder = Ladder(model.only(kept))
    if fit.is_perfect:
        exact = Note(f"The model fits {model.response} exactly.")
        return Report("Transforms", [_headline(ladder, ladder.given, alpha), exact])
    powers = ladder.recommended(alpha)
    lines = list(_reading(ladder, powers, alpha))
    box_cox: list[Block] = []
    if ladder.has_box_cox:
        profile = Profile(BoxCox(fit), level)
        box_cox = [profile.summary(), profile.chart()]
        lines.append(profile.reading("With the predictors as given"))
        if powers[1:] != ladder.given[1:]:
            again = Profile(BoxCox(ladder.fit(moved(powers, 0, 1.0))), level)
            lines.append(again.reading("With them as recommended"))
    compared = {"as given": ladder.given} | (
        {"recommended": powers} if powers != ladder.given else {}
    )
    return Report(
        "Transforms",
        [
            _headline(ladder, powers, alpha),
            Sentences(lines),
            *(Note(f"{sentence} It was left out.") for sentence in describe_redundancy(fit.design)),
            *map(Note, ladder.notes),
            _comparison(ladder, compared),
            *(_residual_plot(ladder, own, label) for label, own in compared.items()),
            *box_cox,
            *(_rung_table(ladder, powers, at) for at, own in enumerate(ladder.rungs) if own[1:]),
        ],
    )


def _headline(ladder: Ladder, powers: Powers, alpha: float) -> Headline:
    if powers == ladder.given:
        verdict = "helps enough" if ladder.trial(powers).troubles(alpha) else "is needed"
        return Headline(f"No transform {verdict}")
    response, *columns = ladder.names(powers)
    # A category goes back under its own name, which brings its dummies and their F test.
    whole = {name: group for group, names in ladder.model.groups.items() for name in names}
    predictors = dict.fromkeys(whole.get(name, name) for name in columns)
    return Headline(
        f"In Regression, use {response} as Y, with {listed(predictors, len(powers))} as X"
    )


def _reading(ladder: Ladder, powers: Powers, alpha: float) -> Iterator[str]:
    before, after = (ladder.trial(own).troubles(alpha) for own in (ladder.given, powers))
    yield f"At the {alpha_text(alpha)} level, the model as given shows {_evidence(before)}."
    if powers == ladder.given:
        yield "No power that applies fits better by enough to be worth a change of units."
    elif ladder.trial(powers).r_squared == 1:
        yield "The recommended model fits exactly."
    else:
        yield f"The recommended model fits better, and shows {_evidence(after)}."
    if CURVATURE in after:
        terms = zip(ladder.terms[1:], powers[1:], ladder.variables[1:], strict=True)
        squares = [
            Power(raised(term, power), 2).name for term, power, x in terms if len(np.unique(x)) > 2
        ]
        unused = [name for name in squares if name not in ladder.model.predictors]
        example = f", such as {unused[0]}" if unused else ""
        yield f"For the curve that remains, try adding a square or an interaction{example}."
    if SPREAD in after:
        yield "For the unequal variance that remains, use HC3 standard errors."
    if SHAPE in after:
        yield "For the non-normal errors that remain, look for unusual observations."
    if reversing := [name for name, at in zip(ladder.names(powers), powers, strict=True) if at < 0]:
        yield f"A negative power reverses order, so slopes change sign with {listed(reversing)}."


def _evidence(troubles: Sequence[str]) -> str:
    if troubles:
        return f"evidence of {listed(troubles)}"
    return f"no evidence of {CURVATURE}, {SPREAD} or {SHAPE}"


def _measures(trials: Sequence[Trial]) -> list[ResultColumn]:
    return [
        ResultColumn("log-likelihood", [trial.log_likelihood for trial in trials], fixed(2)),
        ResultColumn("R²", [trial.r_squared for trial in trials], fixed(3)),
        *(
            ResultColumn(heading, [trial.p_values[key] for trial in trials], P_VALUE, "p-values")
            for key, heading in _HEADINGS.items()
        ),
    ]


def _comparison(ladder: Ladder, compared: dict[str, Powers]) -> ResultTable:
    trials = [ladder.trial(powers) for powers in compared.values()]
    columns = [ResultColumn("model", list(compared), TEXT), *_measures(trials)]
    return ResultTable("Fit and checks", columns, _FOOTNOTES)


def _rung_table(ladder: Ladder, powers: Powers, at: int) -> ResultTable:
    term, rungs = ladder.terms[at], ladder.rungs[at]
    others = zip(ladder.names(powers), powers, strict=True)
    changed = [name for other, (name, power) in enumerate(others) if power != 1 and other != at]
    return ResultTable(
        f"Tukey's ladder for {term.name}",
        [
            ResultColumn("term", [raised(term, power).name for power in rungs], TEXT),
            ResultColumn("power", rungs, AS_TYPED),
            *_measures([ladder.trial(moved(powers, at, power)) for power in rungs]),
            ResultColumn(
                "choice", ["use this" if own == powers[at] else None for own in rungs], TEXT
            ),
        ],
        [f"Every row uses {listed(changed)}."] if changed else [],
    )


def _residual_plot(ladder: Ladder, powers: Powers, label: str) -> Scatter:
    y = raised(ladder.terms[0], powers[0]).values(Where(ladder.model.rows.used))
    fit = ladder.fit(powers, y)
    chart = against_predicted(fit.response, Series(Mark.POINTS, fit.fitted, fit.residuals))
    return replace(chart, title=f"Residuals, {label}")
