"""The tests and the interval of one correlation."""

from dataclasses import dataclass
from math import nan

from xlregress.analyses.columns import limit_figures
from xlregress.analyses.conclusions import alpha_text, comparison, evidence, hypotheses, typed
from xlregress.report.blocks import Block, Figure, Headline, Note, Sentences, Summary
from xlregress.report.formats import COUNT, P_VALUE, fixed
from xlregress.report.styles import Style
from xlregress.report.wording import level_text, percentage
from xlregress.stats.alternative import Alternative
from xlregress.stats.correlation import FISHER_PAIRS, Correlation, critical_r
from xlregress.stats.distributions import t_critical
from xlregress.stats.outcome import Outcome

TOO_FEW_FOR_FISHER = f"Fisher's interval and z test need at least {FISHER_PAIRS} pairs."


@dataclass(frozen=True)
class Question:
    """What is asked of each correlation. An answer that it cannot give is NaN."""

    rho0: float | None
    alternative: Alternative
    level: float
    alpha: float

    @property
    def alphas(self) -> list[float]:
        return sorted({0.05, 0.01, self.alpha}, reverse=True)

    @property
    def tails(self) -> str:
        return "±, two-tail" if self.alternative is Alternative.TWO_SIDED else "one-tail"

    def critical_r(self, n: int, alpha: float) -> float:
        return self._sign * critical_r(n, self._tail(alpha))

    def critical_t(self, n: int, alpha: float) -> float:
        return self._sign * t_critical(self._tail(alpha), n - 2)

    def interval(self, pair: Correlation) -> tuple[float, float]:
        return pair.interval(self.level) if pair.n >= FISHER_PAIRS else (nan, nan)

    def z_test(self, pair: Correlation) -> Outcome:
        if self.rho0 is None or pair.n < FISHER_PAIRS:
            return Outcome(nan, nan)
        return pair.z_test(self.rho0, self.alternative)

    def _tail(self, alpha: float) -> float:
        return alpha / 2 if self.alternative is Alternative.TWO_SIDED else alpha

    @property
    def _sign(self) -> int:
        return -1 if self.alternative is Alternative.LESS else 1


def r_text(r: float) -> str:
    """Three decimals, or more where those would make it look perfect."""
    texts = (Style("plain", decimals).text(r) for decimals in range(3, 16))
    return next((text for text in texts if abs(float(text)) < 1), f"{r:.0f}").replace("-", "−")


def one_pair(pair: Correlation, between: str, question: Question) -> list[Block]:
    """`between` continues "the correlation", and is empty if the variables have no names."""
    test, fisher = pair.t_test(question.alternative), question.z_test(pair)
    stated, percent = typed(question.rho0 or 0), level_text(question.level)
    lower, upper = question.interval(pair)
    blocks: list[Block] = [Headline(hypotheses("ρ", stated, question.alternative))]
    if not pair.unexplained:
        blocks.append(
            Note(
                f"The correlation{between} is perfect: the points lie exactly on a line. With no "
                "scatter to measure, the tests and the interval are undefined."
            )
        )
    else:
        lines = [f"The sample correlation{between} is {r_text(pair.r)}."]
        if pair.n >= FISHER_PAIRS or not question.rho0:
            claim = f"that the population correlation {comparison(question.alternative)} {stated}"
            lines.append(
                evidence(claim, (fisher if question.rho0 else test).p_value, question.alpha)
            )
        if pair.n >= FISHER_PAIRS:
            lines.append(
                f"Its {percent} confidence interval is {r_text(lower)} to {r_text(upper)}."
            )
        share = percentage(pair.r**2) if pair.r**2 < 0.9995 else "over 99.9%"
        lines.append(f"A straight line accounts for {share} of the variation in either variable.")
        blocks += [Sentences(lines), *[Note(TOO_FEW_FOR_FISHER)] * (pair.n < FISHER_PAIRS)]
    sample = [Figure("r", pair.r, fixed(4)), Figure("r²", pair.r**2, fixed(4))]
    limits = limit_figures((lower, upper), question.level, format=fixed(4))
    blocks.append(Summary("Correlation", [[*sample, Figure("n", pair.n, COUNT)], limits]))
    if question.rho0 is not None:
        z, p = (
            Figure("z", fisher.statistic, fixed(3)),
            Figure("p-value of z", fisher.p_value, P_VALUE),
        )
        blocks.append(Summary(f"Fisher's z test of ρ = {stated}", [[z, p]]))
    return [*blocks, _t_test(pair, test, question)]


def _t_test(pair: Correlation, test: Outcome, question: Question) -> Summary:
    result = [
        Figure("t", test.statistic, fixed(3)),
        Figure("df", test.df, COUNT),
        Figure("p-value", test.p_value, P_VALUE),
    ]
    critical = [
        [
            Figure(f"Critical {name} at {alpha_text(alpha)}", value(pair.n, alpha), fixed(3))
            for alpha in question.alphas
        ]
        for name, value in (("r", question.critical_r), ("t", question.critical_t))
    ]
    return Summary(f"t test of ρ = 0 (critical values are {question.tails})", [result, *critical])
