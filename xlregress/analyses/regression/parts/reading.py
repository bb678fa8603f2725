"""A fit in words: its equation, what it means, and what to bear in mind."""

from math import ceil, log10

import numpy as np

from xlregress.analyses.conclusions import alpha_text, evidence
from xlregress.analyses.regression.parts.slopes import slope_sentences
from xlregress.data.terms import Category, Product, Ratio
from xlregress.declare.inputs.model import Model
from xlregress.report.blocks import Headline, Note, Sentences
from xlregress.report.wording import listed, number, percentage
from xlregress.stats.regression.factorize import describe_redundancy
from xlregress.stats.regression.fit import Fit


def equation(fit: Fit) -> Headline:
    digits = _digits_needed(fit)
    text = ""
    for name, term, coefficient in zip(
        fit.names, fit.design.expansion.terms, fit.coef, strict=True
    ):
        size = number(abs(coefficient), digits) + (f" × {_factor(name)}" if term.power else "")
        if text:
            text += f" {'−' if coefficient < 0 else '+'} {size}"
        else:
            text = f"−{size}" if coefficient < 0 else size
    return Headline(f"Predicted {fit.response} = {text}")


def _factor(name: str) -> str:
    return f"({name})" if ("=" in name and "(" not in name) or name.startswith("1/") else name


def _digits_needed(fit: Fit) -> int:
    """Enough that the equation, used as printed, gives the predictions even where terms cancel."""
    reach = np.abs(fit.design.x).max(axis=0)
    sizes = [reach[predictor] ** power for predictor, power in fit.design.expansion.terms]
    tolerance = max(fit.residual_std_err, np.ptp(fit.y) / 1000) / 100
    return min(15, max(5, ceil(log10(1 + np.abs(fit.coef) @ sizes / tolerance)) + 1))


def meaning(model: Model, fit: Fit, level: float, alpha: float) -> Sentences:
    if fit.is_perfect:
        return Sentences([f"The equation gives {fit.response} exactly, in every row."])
    lines = [evidence(_claim_of_f(model, fit), fit.f_p_value, alpha)]
    if fit.k > 1:
        lines += _term_verdicts(fit, alpha)
    return Sentences([*lines, *slope_sentences(model, fit, level, alpha), _explained(fit)])


def _claim_of_f(model: Model, fit: Fit) -> str:
    if not fit.intercept:  # F is then large for any Y far from zero, related or not
        which = "the slope through the origin" if fit.k == 1 else "at least one coefficient"
        return f"that {which} differs from 0"
    if fit.k == 1:
        return f"of a linear relationship between {fit.response} and {fit.names[1]}"
    names = [term.column.name if isinstance(term, Category) else term.name for term in model.inputs]
    subject = names[0] if len(names) == 1 else "at least one of the predictors"
    return f"of a relationship between {fit.response} and {subject}"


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


def caveats(model: Model, fit: Fit) -> list[Note]:
    notes = [f"{sentence} It was left out." for sentence in describe_redundancy(fit.design)]
    parts = (
        part.name
        for term in model.terms
        if isinstance(term, Product) and not isinstance(term, Ratio) and term.first != term.second
        for part in term.parts
    )
    if absent := [name for name in dict.fromkeys(parts) if name not in fit.names]:
        notes.append(
            f"An interaction is in the model without {listed(absent)}. Usually both of its parts "
            "belong in the model too."
        )
    if fit.is_perfect:
        notes.append(
            "The fit is perfect. With no error to measure, the t and F tests and the checks of "
            "assumptions are undefined."
        )
    if not fit.intercept:
        notes.append(
            "The model goes through the origin, so R², the sums of squares, the standardized "
            "coefficients and VIF are uncentered: measured from zero, not from the mean. "
            "This R² cannot be compared with that of a model with an intercept."
        )
    return [Note(text) for text in notes]
