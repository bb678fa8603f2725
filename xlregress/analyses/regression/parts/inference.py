"""Tests beyond the coefficient table: of categories, of one coefficient, and of lack of fit."""

from xlregress.analyses.columns import anova_columns
from xlregress.analyses.conclusions import comparison, evidence, hypotheses, typed
from xlregress.data.cases import term_position
from xlregress.data.terms import Dummy, walk
from xlregress.declare.fields import blaming
from xlregress.declare.inputs.model import Model
from xlregress.errors import InputError
from xlregress.report.blocks import Block, Figure, ResultColumn, ResultTable, Sentences, Summary
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed
from xlregress.stats.alternative import Alternative
from xlregress.stats.distributions import f_p_value
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.inference import coefficient_test, lack_of_fit


def category_tests(model: Model, fit: Fit) -> list[Block]:
    """A category is tested along with its interactions, so the reference level does not matter."""
    if fit.is_perfect:
        return []
    tested: dict[str, set[int]] = {}
    for at, term in enumerate(model.terms):
        for dummy in (part for part in walk(term) if isinstance(part, Dummy)):
            tested.setdefault(dummy.category.column.name, set()).add(at)
    interactions = {
        name: {model.predictors.index(column) for column in columns}
        for name, columns in model.groups.items()
        if columns != (name,)
        and not isinstance(model.terms[model.predictors.index(columns[0])], Dummy)
    }
    rows = []
    for name, columns in (tested | interactions).items():
        others = [at for at in range(len(model.terms)) if at not in columns]
        ss, df = fit.ss_regression, fit.k
        if others:
            reduced = model.only(others).fit(fit.intercept)
            gain = reduced.residuals - fit.residuals
            ss, df = float(gain @ gain), fit.k - reduced.k
        if df:
            f = ss / df / fit.ms_residual
            rows.append((name, ss, df, f, f_p_value(f, df, fit.df_residual)))
    if not rows:
        return []
    names, sums, dfs, statistics, p_values = zip(*rows, strict=True)
    table = [
        ResultColumn("variable", names, TEXT),
        ResultColumn("SS", sums),
        ResultColumn("df", dfs, COUNT),
        ResultColumn("F", statistics, fixed(2)),
        ResultColumn("p-value", p_values, P_VALUE),
    ]
    note = "Each F test drops every term that has this variable in it, and keeps the others."
    return [ResultTable("Tests of categories", table, [note])]


def tested_coefficient(
    fit: Fit, term: str | None, value: float | None, alternative: Alternative, alpha: float
) -> list[Block]:
    if term is None and value is None and alternative is Alternative.TWO_SIDED:
        return []
    if term is None and fit.k > 1:
        raise InputError(f"Say which coefficient to test, such as {fit.names[-1]}.", field="test")
    with blaming("test"):
        at = term_position(term, fit.names) if term else len(fit.names) - 1
    value = value or 0.0
    outcome = coefficient_test(fit, at, value, alternative)
    subject = "the intercept" if fit.intercept and not at else f"the coefficient of {fit.names[at]}"
    stated = typed(value)
    figures = [
        [Figure("Estimate", fit.coef[at]), Figure("Hypothesized", value)],
        [
            Figure(f"t (df={fit.df_residual})", outcome.statistic, fixed(3)),
            Figure("p-value", outcome.p_value, P_VALUE),
        ],
    ]
    claim = f"that {subject} {comparison(alternative)} {stated}"
    summary = Summary(f"Test of {subject}. {hypotheses('β', stated, alternative)}", figures)
    return (
        [summary]
        if fit.is_perfect
        else [summary, Sentences([evidence(claim, outcome.p_value, alpha)])]
    )


def lack_of_fit_table(fit: Fit, alpha: float) -> list[Block]:
    if (test := lack_of_fit(fit)) is None:
        return []
    sums = [test.ss_lack, test.ss_pure, fit.ss_residual]
    dfs = [test.df_lack, test.df_pure, fit.df_residual]
    means = [ss / df for ss, df in zip(sums, dfs, strict=True)]
    sources = ["Lack of fit", "Pure error", "Residual"]
    columns = anova_columns(sources, sums, dfs, means, [test.f_statistic], [test.p_value])
    verdict = evidence("that the model misses the means of rows with equal X", test.p_value, alpha)
    return [ResultTable("Lack of fit", columns, has_total=True), Sentences([verdict])]
