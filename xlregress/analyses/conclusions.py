"""How every analysis words its hypotheses and its decision."""

from collections.abc import Sequence

from xlregress.report.wording import number, p_text
from xlregress.stats.alternative import Alternative

_MANY_TESTS = 10
_COMPARISON = {
    Alternative.TWO_SIDED: ("≠", "differs from"),
    Alternative.LESS: ("<", "is less than"),
    Alternative.GREATER: (">", "is greater than"),
}


def alpha_text(alpha: float) -> str:
    return f"{alpha:.2f}".lstrip("0") if round(alpha, 2) == alpha else f"{alpha:.10g}".lstrip("0")


def typed(value: float) -> str:
    """A user's own figure, with all its digits."""
    return f"{value + 0.0:,.15g}".replace("-", "−").replace("e", "E")


def evidence(claim: str, p_value: float, alpha: float) -> str:
    """`claim` continues "there is evidence ...", as in "that the means differ"."""
    amount = "evidence" if p_value <= alpha else "not enough evidence"
    return f"At the {alpha_text(alpha)} level there is {amount} {claim} ({p_text(p_value)})."


def rely_on(better: str, p_value: float, rough: str, rough_p: float, alpha: float) -> str:
    """The decision of a `better` test, where the counts are too small for a `rough` one."""
    verdict = "rejects H₀" if p_value <= alpha else "does not reject H₀"
    if (p_value <= alpha) == (rough_p <= alpha):
        verdict += " too" if p_value <= alpha else " either"
    return (
        f"The counts are small for a {rough} test, so rely on {better}, which {verdict} "
        f"({p_text(p_value)})."
    )


def by_chance(p_values: Sequence[float], alpha: float) -> list[str]:
    """Where there are many tests, how many of them still count once that is allowed for."""
    if (tests := len(p_values)) < _MANY_TESTS:
        return []
    strict = sum(p <= alpha / tests for p in p_values)
    return [
        f"If none were related, about {number(alpha * tests, 2)} would be significant by "
        "chance alone.",
        f"Allowing for {tests:,} tests (Bonferroni's rule, p ≤ {alpha_text(alpha)}/{tests:,}) "
        f"leaves {strict:,} significant.",
    ]


def hypotheses(parameter: str, value: str, alternative: Alternative) -> str:
    return (
        f"H₀: {parameter} = {value}, against H₁: {parameter} {_COMPARISON[alternative][0]} {value}"
    )


def comparison(alternative: Alternative) -> str:
    return _COMPARISON[alternative][1]
