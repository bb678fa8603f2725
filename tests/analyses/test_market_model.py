import numpy as np
import pandas as pd
import pytest

from tests.support.oracles import needs_r, run_r
from tests.support.reports import column, words
from xlregress import InputError, functions, market_model

RANDOM = np.random.default_rng(1)
MARKET = RANDOM.normal(0.008, 0.04, 36)
STOCK = 0.002 + 1.4 * MARKET + RANDOM.normal(0, 0.04, 36)
RETURNS = pd.DataFrame({"Acme": STOCK, "Index": MARKET})
PRICES = pd.DataFrame(
    {
        "Date": pd.date_range("2020-12-31", periods=37, freq="ME"),
        "Acme": 40 * np.cumprod([1, *1 + STOCK]),
        "Index": 3800 * np.cumprod([1, *1 + MARKET]),
    }
)


def run(data, **options):
    return market_model(data, y="Acme", x="Index", **options)


def assert_fits(report, stock, market):
    assert column(report, "Estimates", "estimate") == pytest.approx(
        np.polyfit(market, stock, 1)[::-1]
    )
    assert report.figure("n") == len(stock)


def with_cell(frame, row, name, value):
    changed = frame.copy()
    changed.loc[row, name] = value
    return changed


@needs_r
@pytest.mark.parametrize("alternative", ["two-sided", "less", "greater"])
def test_agrees_with_r(alternative):
    r = run_r(
        """
        y <- y - 0.003; x <- x - 0.003
        model <- lm(y ~ x)
        t <- coef(summary(lm(I(y - x) ~ x)))[2, 3]
        p <- switch(side, less = pt(t, 34), greater = pt(-t, 34), 2 * pt(-abs(t), 34))
        list(table = unname(t(cbind(coef(summary(model)), confint(model, level = 0.9)))),
            test = c(t, p), r2 = cor(x, y)^2,
            risk = c(coef(model)[[2]]^2 * var(x), var(resid(model)), var(y)))
        """,
        y=STOCK,
        x=MARKET,
        side=alternative,
    )
    report = run(PRICES, alternative=alternative, level=90, risk_free="0.3%")
    headings = ["estimate", "std. error", "t", "p-value", "90% lower", "90% upper"]
    np.testing.assert_allclose([column(report, "Estimates", h) for h in headings], r["table"])
    assert [report.figure("t"), report.figure("p-value")] == pytest.approx(r["test"])
    assert column(report, "Risk", "variance") == pytest.approx(r["risk"])
    (alpha, beta), (_, se), _, _, (_, lower), (_, upper) = r["table"]
    spilled = functions.MARKET_MODEL(STOCK, MARKET, None, alternative, 90, 0.003)
    assert [value for _, value in spilled] == pytest.approx(
        [beta, alpha, se, lower, upper, *r["test"], r["r2"], *r["risk"][:2], 36]
    )


@pytest.mark.parametrize(
    "data",
    [
        PRICES,
        PRICES[::-1],
        PRICES.assign(Date=range(45000, 45000 + 37 * 7, 7))[::-1],
        PRICES.sample(frac=1, random_state=0),
        pd.concat([PRICES, PRICES[5:7]]),
        PRICES.assign(Date=PRICES.Date.dt.strftime("%d %b %Y")),
        PRICES.drop(columns="Date").assign(Month=range(1, 38))[::-1],
    ],
)
def test_prices_in_any_order_give_the_same_returns(data):
    report = run(data.reset_index(drop=True))
    assert_fits(report, STOCK, MARKET)
    assert "were taken as prices" in words(report)


@pytest.mark.parametrize("unit", [1, 100])
def test_returns_as_fractions_or_in_percent(unit):
    report = run(RETURNS * unit, risk_free="0.3%")
    assert_fits(report, (STOCK - 0.003) * unit, (MARKET - 0.003) * unit)
    assert "were taken as returns" in words(report)


def test_log_returns_less_a_yearly_rate():
    report = run(PRICES, log_returns=True, risk_free=0.06, rate_per="year")
    assert_fits(report, np.log((1 + STOCK) / 1.005), np.log((1 + MARKET) / 1.005))


def test_a_column_of_rates_follows_its_rows():
    rates = np.linspace(0.001, 0.004, 37)
    report = run(PRICES.assign(Bill=rates)[::-1].reset_index(drop=True), risk_free_column="Bill")
    assert_fits(report, STOCK - rates[1:], MARKET - rates[1:])


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (with_cell(PRICES, 10, "Acme", None), "the price before is missing"),
        (PRICES.drop(10).reset_index(drop=True), "the dates skip a period"),
    ],
)
def test_no_return_spans_a_gap(data, said):
    report = run(data)
    assert_fits(report, np.delete(STOCK, [9, 10]), np.delete(MARKET, [9, 10]))
    assert said in words(report)


def test_weekends_are_no_gaps():
    daily = PRICES.assign(Date=pd.bdate_range("2024-01-02", periods=37))
    report = run(daily, risk_free=0.0504, rate_per="year")
    assert_fits(report, STOCK - 0.0002, MARKET - 0.0002)


def test_doubts_can_be_settled():
    undated = PRICES.drop(columns="Date")[::-1].reset_index(drop=True)
    assert_fits(run(undated, order="newest-first"), STOCK, MARKET)
    assert_fits(run(RETURNS + 1, values="returns"), STOCK + 1, MARKET + 1)


def test_a_split_is_pointed_out():
    split = PRICES.assign(Acme=PRICES.Acme / np.where(PRICES.index > 20, 3, 1))
    assert "stock split" in words(run(split))


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (PRICES.drop(columns="Date"), {}, "no dates"),
        (RETURNS + 1, {}, "not clear"),
        (RETURNS.assign(Acme=PRICES.Acme), {}, "not clear"),
        (RETURNS.assign(Acme=STOCK * 100), {}, "just one may be in percent"),
        (with_cell(PRICES, 4, "Acme", -99), {}, "zero or less"),
        (with_cell(PRICES, 4, "Date", PRICES.Date[3]), {}, "same date"),
        (with_cell(PRICES, 4, "Date", None), {}, "date in .* is missing"),
        (PRICES.assign(Day=PRICES.Date.shift(1)), {}, "Line the two series up"),
        (PRICES, {"risk_free": 0.04}, "high for one period"),
        (PRICES, {"risk_free": 4, "rate_per": "year"}, "400% a year"),
        (RETURNS, {"risk_free": 0.04, "rate_per": "year"}, "Without dates"),
        (RETURNS, {"log_returns": True}, "from prices only"),
        (PRICES[:3], {}, "at least 3"),
    ],
)
def test_what_would_mislead_is_refused(data, options, message):
    with pytest.raises(InputError, match=message):
        run(data, **options)


@pytest.mark.parametrize("n", [6, 12, 60, 500])
@pytest.mark.parametrize("spread", [0.01, 0.05, 0.18])
def test_prices_and_returns_are_never_confused(n, spread):
    random, told = np.random.default_rng(n), 0
    for _ in range(10):
        market = random.normal(spread / 5, spread, n)
        pair = np.column_stack([market + random.normal(0, spread, n), market])
        prices = np.exp(pair.cumsum(axis=0)) * (random.uniform(0.1, 300), 3000)
        for kind, values in (("returns", pair), ("returns", 100 * pair), ("prices", prices)):
            try:
                report = run({"Acme": values[:, 0], "Index": values[:, 1]}, order="oldest-first")
            except InputError:
                continue
            assert f"taken as {kind}" in report.blocks[0].text
            told += 1
    assert told >= 18


def test_the_function_refuses_prices_but_not_a_run_of_gains():
    with pytest.raises(InputError, match="look like prices"):
        functions.MARKET_MODEL(PRICES.Acme.tolist(), PRICES.Index.tolist(), "beta")
    assert functions.MARKET_MODEL([10, 14, 9, 15], [8, 10, 8, 10], "beta") == pytest.approx(2.5)
