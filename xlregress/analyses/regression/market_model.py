"""A stock's beta and alpha, and the two parts of its risk."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from xlregress.analyses.columns import limit_columns
from xlregress.analyses.conclusions import comparison, evidence, hypotheses, typed
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Number
from xlregress.declare.inputs.parts.periods import holds_dates
from xlregress.declare.inputs.returns import Returns
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.report.blocks import (
    Figure,
    Headline,
    Mark,
    Note,
    ResultColumn,
    ResultTable,
    Scatter,
    Sentences,
    Series,
    Summary,
)
from xlregress.report.formats import AS_TYPED, COUNT, DATE, P_VALUE, TEXT, fixed, percent
from xlregress.report.report import Report
from xlregress.report.wording import level_text, number, percentage
from xlregress.stats.alternative import Alternative
from xlregress.stats.market import MarketModel
from xlregress.stats.regression.fit import Fit


@analysis(
    menu=Menu.REGRESSION,
    title="Market Model (Beta)",
    position=8,
    example=Example("markets", "Returns", {"y": "Stock", "x": "Market"}),
)
def market_model(
    returns: Returns,
    beta: Annotated[
        float, Number("Hypothesized beta", "Beta under the null hypothesis. The market's is 1.")
    ] = 1.0,
    alternative: Tail = Alternative.TWO_SIDED,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
) -> Report:
    """Estimate a stock's beta, alpha and risk, from returns or from dated prices."""
    model = MarketModel.of(returns.stock, returns.market, returns.names)
    fit, test, stated = model.fit, model.beta_test(beta, alternative), typed(beta)
    stock, market = _titles(returns)
    slope = f"{'−' if model.beta < 0 else '+'} {number(abs(model.beta))}"
    verdicts = [
        evidence(f"that beta {comparison(alternative)} {stated}", test.p_value, alpha),
        evidence("that the stock's alpha differs from 0", fit.p_values[0], alpha),
    ]
    return Report(
        "Market Model",
        [
            Headline(f"{stock} = {number(model.alpha)} {slope} × {market}"),
            Sentences([*_reading(model, returns, level), *(() if fit.is_perfect else verdicts)]),
            *[Note("The fit is perfect, so the tests are undefined.")] * fit.is_perfect,
            _estimates(fit, level),
            Summary(
                hypotheses("beta", stated, alternative),
                [
                    [
                        Figure("t", test.statistic, fixed(3)),
                        Figure("df", test.df, COUNT),
                        Figure("p-value", test.p_value, P_VALUE),
                    ]
                ],
            ),
            _risk(model),
            Summary(
                "Fit",
                [
                    [Figure("r²", fit.r_squared, fixed(3)), Figure("n", fit.n, COUNT)],
                    [Figure("Std. Error", fit.residual_std_err)],
                ],
            ),
            _chart(model, returns),
            *([_return_table(returns, fit)] if returns.from_prices else []),
        ],
    )


def _titles(returns: Returns) -> list[str]:
    kind = "excess return" if returns.is_excess else "return"
    return [
        name if "return" in name.lower() and not returns.is_excess else f"{name} {kind}"
        for name in returns.names
    ]


def _reading(model: MarketModel, returns: Returns, level: float) -> Iterator[str]:
    lower, upper = model.fit.confidence_interval(level)[1]
    stock, market = _titles(returns)
    span = f"{number(lower)} to {number(upper)}"
    interval = f", with a {level_text(level)} confidence interval from {span}"
    yield (
        f"Beta is {number(model.beta)}{interval * (not model.fit.is_perfect)}. "
        f"When the {market} is one percentage point higher, "
        f"the {stock} averages {number(abs(model.beta), 3)} points "
        f"{'lower' if model.beta < 0 else 'higher'}."
    )
    share = model.fit.r_squared
    yield (
        f"Market risk is {percentage(share)} of the stock's variance. The other "
        f"{percentage(1 - share)} is specific risk, which diversifying can reduce."
    )


def _estimates(fit: Fit, level: float) -> ResultTable:
    lower, upper = fit.confidence_interval(level).T
    return ResultTable(
        "Estimates",
        [
            ResultColumn("coefficient", ["alpha (intercept)", "beta (slope)"], TEXT),
            ResultColumn("estimate", fit.coef),
            ResultColumn("std. error", fit.std_err),
            ResultColumn(f"t (df={fit.df_residual})", fit.t_values, fixed(3), "test against 0"),
            ResultColumn("p-value", fit.p_values, P_VALUE, "test against 0"),
            *limit_columns(lower, upper, level, "confidence interval"),
        ],
    )


def _risk(model: MarketModel) -> ResultTable:
    variances = model.variances
    return ResultTable(
        "Risk per period",
        [
            ResultColumn("source", ["Market (systematic)", "Specific", "Total"], TEXT),
            ResultColumn("variance", variances),
            ResultColumn("std. dev.", np.sqrt(variances)),
            ResultColumn("share", variances / variances[-1], percent()),
        ],
        [
            "The variances divide by n − 1, so they add up. Some textbooks give specific risk "
            "as the Std. Error below, which divides by n − 2."
        ],
        has_total=True,
    )


def _chart(model: MarketModel, returns: Returns) -> Scatter:
    stock, market = _titles(returns)
    ends = np.array([returns.market.min(), returns.market.max()])
    level_with_market = returns.stock.mean() + ends - returns.market.mean()
    return Scatter(
        f"{returns.names[0]} against {returns.names[1]}",
        market,
        stock,
        "The stock's returns against the market's. The slope of the fitted line is beta.",
        [
            Series(Mark.POINTS, returns.market, returns.stock, "Observed"),
            Series(
                Mark.LINE, ends, model.alpha + model.beta * ends, f"Beta = {number(model.beta)}"
            ),
            Series(Mark.OUTER_BAND, ends, level_with_market, "Beta = 1"),
        ],
        wide=True,
    )


def _return_table(returns: Returns, fit: Fit) -> ResultTable:
    when = ResultColumn(returns.rows.line.title(), returns.row_numbers.tolist(), AS_TYPED)
    if dates := returns.dates:
        look = DATE if holds_dates(dates) else AS_TYPED
        when = ResultColumn(dates.name, dates.numbers()[returns.rows.used], look)
    series = zip(
        (*_titles(returns), "residual"), (returns.stock, returns.market, fit.residuals), strict=True
    )
    return ResultTable(
        "Returns",
        [when, *(ResultColumn(title, values, percent(2)) for title, values in series)],
        essential=np.abs(fit.residuals) > 3 * fit.residual_std_err,
    )
