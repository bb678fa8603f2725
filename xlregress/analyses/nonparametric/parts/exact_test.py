"""The blocks of a test that has an exact p-value and normal approximations to it."""

from collections.abc import Sequence
from math import isnan

from xlregress.analyses.conclusions import alpha_text
from xlregress.analyses.significance import decision, tail_chart, tests_compared
from xlregress.report.blocks import (
    Bars,
    Block,
    Chart,
    Figure,
    ResultTable,
    Summary,
)
from xlregress.report.formats import AS_TYPED, P_VALUE, TEXT, fixed
from xlregress.stats.alternative import Alternative
from xlregress.stats.null_distributions import Statistic
from xlregress.stats.reference import Normal

_MOST_BARS = 41


def exact_test(
    symbol: str, test: Statistic, alternative: Alternative, alpha: float, more: Sequence[Figure]
) -> list[Block]:
    p_value = test.p_value(alternative)
    result = [
        Figure(symbol, test.value, AS_TYPED),
        Figure("Expected under H₀", test.expected, fixed(2)),
        Figure("Std. dev. under H₀", test.std_dev, fixed(3)),
        Figure("p-value", p_value, P_VALUE),
    ]
    rule = [
        Figure("Alpha", alpha_text(alpha), TEXT),
        *_critical(test, alternative, alpha),
        decision(p_value, alpha),
    ]
    title = "Exact test" if test.exact else "Test, by the normal approximation"
    return [Summary(title, [result, rule, more]), _side_by_side(test, alternative)]


def _critical(test: Statistic, alternative: Alternative, alpha: float) -> list[Figure]:
    if not test.exact:
        sign = " (±)" if alternative is Alternative.TWO_SIDED else ""
        return [Figure(f"Critical z{sign}", Normal().critical(alpha, alternative)[-1], fixed(3))]
    low, high = test.exact.critical(alpha, alternative)
    limits = {"Reject at or below": low, "Reject at or above": high}
    figures = [Figure(label, own, AS_TYPED) for label, own in limits.items() if not isnan(own)]
    return figures or [Figure("Critical value", "none", TEXT)]


def too_few(test: Statistic, alternative: Alternative, alpha: float) -> list[str]:
    """A sentence if no outcome at all could have rejected H₀."""
    if test.exact and all(map(isnan, test.exact.critical(alpha, alternative))):
        return [f"With so few values, no result could be significant at {alpha_text(alpha)}."]
    return []


def _side_by_side(test: Statistic, alternative: Alternative) -> ResultTable:
    scores = {"Normal": test.z, "Normal, continuity corrected": test.corrected_z(alternative)}
    notes = [
        "The conclusion uses the exact p-value."
        if test.exact
        else "There are too many values for an exact p-value, so the conclusion uses the "
        "continuity corrected one."
    ]
    if test.untied_std_dev > test.std_dev * (1 + 1e-14):
        scores["Normal, not corrected for ties"] = test.untied_z
        notes.append("All but the last allow for the ties.")
    exact = {"Exact": (None, test.p_value(alternative))} if test.exact else {}
    normal = {name: (z, Normal().p_value(z, alternative)) for name, z in scores.items()}
    return tests_compared("z", {**exact, **normal}, " ".join(notes))


def null_chart(symbol: str, test: Statistic, alternative: Alternative, alpha: float) -> Chart:
    """The exact chances if they are few enough to draw, or else the normal curve."""
    if not test.exact or len(test.exact.values) > _MOST_BARS:
        return tail_chart(Normal(), test.corrected_z(alternative), alternative, alpha)
    values, chances = test.exact
    low, high = test.exact.critical(alpha, alternative)
    return Bars(
        f"Chances under H₀, with those that reject at {alpha_text(alpha)} marked",
        f"{symbol} (observed: {test.value:,.15g})",
        "Probability",
        "The exact distribution of the statistic. The highlighted values would reject H₀.",
        [f"{value:.15g}" for value in values],
        {"Probability": chances},
        highlighted=(values <= low) | (values >= high),
    )
