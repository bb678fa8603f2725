"""The table of assumption checks, each with its verdict."""

from collections.abc import Iterator
from typing import NamedTuple

from xlregress.analyses.conclusions import alpha_text
from xlregress.declare.inputs.model import Model
from xlregress.report.blocks import Block, ResultColumn, ResultTable, Sentences, Value
from xlregress.report.formats import P_VALUE, TEXT, fixed
from xlregress.report.wording import listed
from xlregress.stats.alternative import Alternative
from xlregress.stats.distributions import z_p_value
from xlregress.stats.normality import SHAPIRO_WILK_ROWS
from xlregress.stats.outcome import Outcome
from xlregress.stats.regression.checks import breusch_pagan, curvature, normality
from xlregress.stats.regression.durbin_watson import (
    EXACT_ROWS,
    durbin_watson,
    durbin_watson_statistic,
)
from xlregress.stats.regression.fit import Fit
from xlregress.stats.runs import runs_test

_MODERATE_VIF, _STRONG_VIF = 5, 10
EVANS_ROWS = 10
_UNTESTABLE = "These data cannot test it."
_NOT_IN_TIME = "No verdict: time order not stated."

_REMEDIES = {
    "Linearity": "For curvature, add a square or take a log. Find a Transform suggests which.",
    "Normality": 'For non-normal errors, try "Compare without unusual rows", or Find a Transform '
    "if the residuals are skewed.",
    "Constant variance": 'For unequal variance, use "Robust standard errors", or a log or square '
    "root of Y.",
    "Independence": "For autocorrelation, use first differences, or add a lag of Y as a predictor.",
    "Collinearity": "For collinearity, drop a related predictor. Best Subsets shows the cost.",
    "Evans' rule": "With few rows per predictor, prefer a smaller model. Best Subsets finds one.",
}


class _Check(NamedTuple):
    name: str
    statistic: Value
    p_value: float | None
    verdict: str
    is_trouble: bool = False


def assumption_checks(model: Model, fit: Fit, alpha: float, in_time_order: bool) -> list[Block]:
    if fit.is_perfect:
        return []
    checks = [
        _judged("Linearity: RESET F", curvature(fit), "curvature", alpha),
        _normality(fit, alpha),
        _judged("Constant variance: Breusch-Pagan", breusch_pagan(fit), "unequal variance", alpha),
        *_independence(fit, alpha, in_time_order),
        _collinearity(model, fit),
        _evans_rule(fit),
    ]
    names, statistics, p_values, verdicts, _ = zip(*checks, strict=True)
    footnotes = [f"Verdicts are at the {alpha_text(alpha)} level. Read them with the charts."]
    if not in_time_order:
        footnotes.append(
            "The independence tests mean something only for rows in time order, however small "
            'their p-values. If yours are, choose "Rows are in time order".'
        )
    columns = [
        ResultColumn("check", names, TEXT),
        ResultColumn("statistic", statistics, fixed(3)),
        ResultColumn("p-value", p_values, P_VALUE),
        ResultColumn("verdict", verdicts, TEXT),
    ]
    table = ResultTable("Assumption checks", columns, footnotes)
    troubled = {check.name.partition(":")[0] for check in checks if check.is_trouble}
    remedies = [text for topic, text in _REMEDIES.items() if topic in troubled]
    return [table, Sentences(remedies)] if remedies else [table]


def _judged(name: str, outcome: Outcome | None, trouble: str, alpha: float) -> _Check:
    if outcome is None:
        return _Check(name, None, None, _UNTESTABLE)
    lead = "Evidence" if outcome.p_value <= alpha else "No evidence"
    return _Check(
        name, outcome.statistic, outcome.p_value, f"{lead} of {trouble}.", outcome.p_value <= alpha
    )


def _normality(fit: Fit, alpha: float) -> _Check:
    name = "Shapiro-Wilk W" if fit.n <= SHAPIRO_WILK_ROWS else "Jarque-Bera"
    return _judged(f"Normality: {name}", normality(fit), "non-normal errors", alpha)


def _independence(fit: Fit, alpha: float, in_time_order: bool) -> Iterator[_Check]:
    def judged(name: str, outcome: Outcome | None, trouble: str) -> _Check:
        check = _judged(f"Independence: {name}", outcome, trouble, alpha)
        return (
            check
            if in_time_order or not outcome
            else check._replace(verdict=_NOT_IN_TIME, is_trouble=False)
        )

    # A residual of zero has no sign, whichever way its rounding fell.
    signed = fit.residuals[abs(fit.residuals) > 1e-10 * fit.residual_std_err]
    if runs := runs_test(signed > 0):
        trouble = "a pattern in the signs"
        yield judged(
            "runs (exact)", Outcome(runs.value, runs.p_value(Alternative.TWO_SIDED)), trouble
        )
        yield judged("runs z (normal)", Outcome(runs.z, z_p_value(runs.z)), trouble)
    else:
        yield judged("runs (exact)", None, "")
    name = "Durbin-Watson" if fit.n <= EXACT_ROWS else "Durbin-Watson (approximate)"
    check = judged(name, durbin_watson(fit), "autocorrelation")
    yield check._replace(statistic=durbin_watson_statistic(fit))


def _collinearity(model: Model, fit: Fit) -> _Check:
    name = "Collinearity: largest VIF"
    if fit.k == 1:
        return _Check(name, 1.0, None, "Not an issue with one predictor.")
    largest = float(fit.vif.max())
    if len(model.inputs) == 1:
        return _Check(name, largest, None, "Terms from one variable are always related.")
    for limit, strength in ((_STRONG_VIF, "Strong"), (_MODERATE_VIF, "Moderate")):
        terms = zip(fit.names[fit.intercept :], fit.vif, strict=True)
        if inflated := [term for term, vif in terms if vif > limit]:
            return _Check(
                name, largest, None, f"{strength}: VIF over {limit} for {listed(inflated)}.", True
            )
    return _Check(name, largest, None, f"Little: no VIF is over {_MODERATE_VIF}.")


def _evans_rule(fit: Fit) -> _Check:
    verdict = f"Met: at least {EVANS_ROWS} rows per predictor."
    if few := fit.n < EVANS_ROWS * fit.k:
        verdict = f"Few rows: the rule advises {EVANS_ROWS * fit.k:,} or more."
    return _Check("Evans' rule: n / k", fit.n / fit.k, None, verdict, few and fit.k > 1)
