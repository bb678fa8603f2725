"""How every analysis words a decision."""

from xlregress.report.wording import p_text
from xlregress.stats.alternative import Alternative

_COMPARISON = {
    Alternative.TWO_SIDED: ("≠", "differs from"),
    Alternative.LESS: ("<", "is less than"),
    Alternative.GREATER: (">", "is greater than"),
}


def alpha_text(alpha: float) -> str:
    return f"{alpha:.2f}".lstrip("0") if round(alpha, 2) == alpha else f"{alpha:.10g}".lstrip("0")


def evidence(claim: str, p_value: float, alpha: float) -> str:
    """`claim` continues "there is evidence ...", as in "that the means differ"."""
    amount = "evidence" if p_value <= alpha else "not enough evidence"
    return f"At the {alpha_text(alpha)} level there is {amount} {claim} ({p_text(p_value)})."


def hypotheses(parameter: str, value: str, alternative: Alternative) -> str:
    return (
        f"H₀: {parameter} = {value}, against H₁: {parameter} {_COMPARISON[alternative][0]} {value}"
    )


def comparison(alternative: Alternative) -> str:
    return _COMPARISON[alternative][1]
