"""The conditions of a one-factor analysis of variance, and what to use if the spreads differ."""

from math import isnan

from xlregress.analyses.anova.parts.post_hoc import differing, range_columns
from xlregress.analyses.conditions import CHECK_ALPHA, LARGE_SAMPLE, Condition, checked_normal
from xlregress.report.blocks import Block, Note, ResultColumn, ResultTable, Sentences
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed
from xlregress.report.wording import listed, number, p_text
from xlregress.stats.arrays import Floats
from xlregress.stats.one_way import Center, FTest, OneWay

_WIDEST_RATIO = 2  # of standard deviations: the textbooks' rule where there is no test


def equal_spreads(fit: OneWay, levene: FTest | None) -> Condition:
    spreads = fit.std_devs[fit.counts > 1]
    facts = f"Std. devs. run from {number(spreads.min())} to {number(spreads.max())}"
    if levene and not isnan(levene.f):
        is_met = levene.p_value > CHECK_ALPHA
        facts += f"; Levene's {p_text(levene.p_value)}."
    else:
        is_met = bool(spreads.max() <= _WIDEST_RATIO * spreads.min())
        facts += f", {'within' if is_met else 'more than'} a factor of {_WIDEST_RATIO}."
    advice = "" if is_met or fit.without_spread else " Prefer Welch's ANOVA and Games-Howell."
    return Condition("Equal variances", is_met, facts + advice)


def normal_errors(fit: OneWay, residuals: Floats | None) -> Condition:
    name = "Normal, or groups large"
    if fit.counts.min() >= LARGE_SAMPLE:
        return Condition(name, True, f"Every group has at least {LARGE_SAMPLE} values.")
    if residuals is None or fit.df_within < 3:
        return Condition(name, False, "Small groups must be near normal, which cannot be checked.")
    return checked_normal(name, residuals, "Try logarithms, or Kruskal-Wallis.")


def spread_tests(fit: OneWay, levene: FTest | None, center: Center) -> list[Block]:
    tests, footnotes = {}, []
    if levene and not isnan(levene.f):
        tests["Levene's test"] = levene
        footnotes.append(f"Levene tests for equal variances, by distances from the {center}s.")
    if fit.without_spread:
        footnotes.append(
            f"Welch's ANOVA and Games-Howell need variation within {listed(fit.without_spread)}."
        )
    else:
        tests["Welch's ANOVA"] = fit.welch()
        footnotes.append("Welch tests for equal means, without assuming equal variances.")
    columns = [
        ResultColumn("test", list(tests), TEXT),
        ResultColumn("F", [own.f for own in tests.values()], fixed(3)),
        ResultColumn("df1", [own.df1 for own in tests.values()], COUNT),
        ResultColumn("df2", [own.df2 for own in tests.values()], fixed(2)),
        ResultColumn("p-value", [own.p_value for own in tests.values()], P_VALUE),
    ]
    return (
        [ResultTable("Allowing for unequal variances", columns, footnotes)]
        if tests
        else [Note(*footnotes)]
    )


def games_howell_blocks(fit: OneWay, level: float, alpha: float) -> list[Block]:
    pairs = fit.games_howell()
    return [
        Sentences([differing("the Games-Howell method", fit.names, pairs, alpha)]),
        ResultTable(
            "Games-Howell comparisons",
            range_columns(fit.names, pairs, level),
            ["As Tukey-Kramer, but each pair has its own standard error and Welch's df."],
        ),
    ]
