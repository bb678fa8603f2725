"""Coefficients in words: slopes, differences between categories, percentages and elasticities."""

from collections import Counter
from math import log

import numpy as np

from xlregress.data.terms import Dummy, Logarithm, Term
from xlregress.declare.inputs.model import Model
from xlregress.report.wording import level_text, number
from xlregress.stats.regression.fit import Fit

_MOST_READ = 3
_LOG_OF_BASE = {"ln": 1.0, "log10": log(10)}


def slope_sentences(model: Model, fit: Fit, level: float, alpha: float) -> list[str]:
    """A coefficient can be read by itself only if no other term moves with its variable."""
    uses = Counter(
        name for term in model.terms if not isinstance(term, Dummy) for name in _input_names(term)
    )
    readable = [
        (at, term)
        for at, (predictor, power) in enumerate(fit.design.expansion.terms)
        if power == 1
        and model.degrees[predictor] == 1
        and (fit.k == 1 or fit.p_values[at] <= alpha)
        for term in [model.terms[predictor]]
        if all(uses[name] == (not isinstance(term, Dummy)) for name in _input_names(term))
        and (not isinstance(term, Dummy) or _baseline(model, fit, term))
    ]
    clearest = sorted(readable, key=lambda pair: fit.p_values[pair[0]])[:_MOST_READ]
    limits = fit.confidence_interval(level)
    held = ", holding the other predictors fixed" if len(model.inputs) > 1 else ""
    sentences = []
    for at, term in sorted(clearest, key=lambda pair: pair[0]):
        change, step = _change(model, fit, term)
        with np.errstate(over="ignore"):
            sizes = np.array([fit.coef[at], *limits[at]]) * step
            subject, unit = f"{fit.response} is on average", ""
            if isinstance(model.outcome, Logarithm):
                sizes = 100 * np.expm1(sizes * _LOG_OF_BASE[model.outcome.function])
                subject, unit = f"the median {model.outcome.inner.name} is", "%"
        size, lower, upper = sizes
        direction = "lower" if size < 0 else "higher"
        sentences.append(
            f"{change}, {subject} {number(abs(size))}{unit} {direction}{held} ({level_text(level)} "
            f"interval for the change: {number(lower)}{unit} to {number(upper)}{unit})."
        )
        if isinstance(model.outcome, Logarithm) and isinstance(term, Logarithm):
            bases = _LOG_OF_BASE[model.outcome.function] / _LOG_OF_BASE[term.function]
            sentences[-1] += f" The elasticity is {number(fit.coef[at] * bases)}."
    return sentences


def _input_names(term: Term) -> set[str]:
    return {part.name for part in term.inputs()}


def _baseline(model: Model, fit: Fit, term: Dummy) -> list[str]:
    """The categories that a dummy is compared with: none, if each has its own term."""
    category = term.category
    return [
        category.levels[code]
        for code in category.present(model.rows.used)
        if Dummy(category, code).name not in fit.names
    ]


def _change(model: Model, fit: Fit, term: Term) -> tuple[str, float]:
    """A change in the variable, in words, and how much it adds to the term."""
    if isinstance(term, Logarithm):
        return f"When {term.inner.name} is 1% higher", log(1.01) / _LOG_OF_BASE[term.function]
    if not isinstance(term, Dummy):
        return f"When {term.name} is 1 higher", 1.0
    category, others = term.category, _baseline(model, fit, term)
    rather = others[0] if len(others) == 1 else "a category with no term of its own"
    return f"When {category.column.name} is {category.levels[term.code]} rather than {rather}", 1.0
