"""A fit in words: its equation, what it means, and what to bear in mind."""

from math import ceil, log10

import numpy as np

from xlregress.analyses.conclusions import alpha_text, evidence
from xlregress.report.blocks import Headline, Note, Sentences
from xlregress.report.wording import level_text, listed, number, percentage
from xlregress.stats.regression.factorize import describe_redundancy
from xlregress.stats.regression.fit import Fit

_MOST_SLOPES_READ = 3


def equation(fit: Fit) -> Headline:
    digits = _digits_needed(fit)
    text = ""
    for name, term, coefficient in zip(
        fit.names, fit.design.expansion.terms, fit.coef, strict=True
    ):
        size = number(abs(coefficient), digits) + (f" × {name}" if term.power else "")
        if text:
            text += f" {'−' if coefficient < 0 else '+'} {size}"
        else:
            text = f"−{size}" if coefficient < 0 else size
    return Headline(f"Predicted {fit.response} = {text}")


def _digits_needed(fit: Fit) -> int:
    """Enough that the equation, used as printed, gives the predictions even where terms cancel."""
    reach = np.abs(fit.design.x).max(axis=0)
    sizes = [reach[predictor] ** power for predictor, power in fit.design.expansion.terms]
    tolerance = max(fit.residual_std_err, np.ptp(fit.y) / 1000) / 100
    return min(15, max(5, ceil(log10(1 + np.abs(fit.coef) @ sizes / tolerance)) + 1))


def meaning(fit: Fit, level: float, alpha: float) -> Sentences:
    if fit.is_perfect:
        return Sentences([f"The equation gives {fit.response} exactly, in every row."])
    predictors = fit.design.predictors
    subject = predictors[0] if len(predictors) == 1 else "at least one of the predictors"
    shape = "a linear relationship" if fit.k == 1 else "a relationship"
    lines = [evidence(f"of {shape} between {fit.response} and {subject}", fit.f_p_value, alpha)]
    if fit.k > 1:
        lines += _term_verdicts(fit, alpha)
    return Sentences([*lines, *_slopes(fit, level, alpha), _explained(fit)])


def _explained(fit: Fit) -> str:
    share = percentage(fit.r_squared) if fit.r_squared < 0.9995 else "over 99.9%"
    about = "" if fit.intercept else " about zero"
    return (
        f"The model accounts for {share} of the variation in {fit.response}{about}. "
        f"A typical residual is about {number(fit.residual_std_err, 3)}."
    )


def _term_verdicts(fit: Fit, alpha: float) -> list[str]:
    terms = list(zip(fit.names, fit.p_values, strict=True))[fit.intercept :]
    strong = [name for name, p_value in terms if p_value <= alpha]
    weak = [name for name, p_value in terms if p_value > alpha]
    lead = f"With the other terms in the model, at the {alpha_text(alpha)} level"
    if not strong or not weak:
        return [f"{lead} {'every' if strong else 'no single'} term is significant."]
    return [
        f"{lead} {listed(strong)} {_is_or_are(strong)} significant; "
        f"{listed(weak)} {_is_or_are(weak)} not."
    ]


def _is_or_are(names: list[str]) -> str:
    return "is" if len(names) == 1 else "are"


def _slopes(fit: Fit, level: float, alpha: float) -> list[str]:
    """A coefficient is a slope only if its predictor has no powers in the model."""
    terms = fit.design.expansion.terms
    curved = {term.predictor for term in terms if term.power > 1}
    straight = [
        position
        for position, term in enumerate(terms)
        if term.power == 1 and term.predictor not in curved
        if fit.k == 1 or fit.p_values[position] <= alpha
    ]
    clearest = sorted(straight, key=lambda position: fit.p_values[position])[:_MOST_SLOPES_READ]
    held = ", holding the other predictors fixed" if fit.k > 1 else ""
    limits = fit.confidence_interval(level)
    return [
        f"When {fit.names[at]} is 1 higher, {fit.response} is on average "
        f"{number(abs(fit.coef[at]))} {'lower' if fit.coef[at] < 0 else 'higher'}{held} "
        f"({level_text(level)} interval for the slope: {number(limits[at, 0])} to "
        f"{number(limits[at, 1])})."
        for at in sorted(clearest)
    ]


def caveats(fit: Fit) -> list[Note]:
    notes = [f"{sentence} It was left out." for sentence in describe_redundancy(fit.design)]
    if fit.is_perfect:
        notes.append(
            "The fit is perfect. With no error to measure, the t and F tests and the checks of "
            "assumptions are undefined."
        )
    if not fit.intercept:
        notes.append(
            "The model goes through the origin, so R², the sums of squares, the standardized "
            "coefficients and VIF are uncentred: measured from zero, not from the mean. "
            "This R² cannot be compared with that of a model with an intercept."
        )
    return [Note(text) for text in notes]
