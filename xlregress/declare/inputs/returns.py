"""The returns of a stock and of the market, given as such or worked out from prices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Self

import numpy as np

from xlregress.data.column import Column
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.declare.fields import Choice, Flag, Number, OneColumn
from xlregress.declare.inputs.parts.columns import chosen, measurements
from xlregress.declare.inputs.parts.periods import Calendar, date_column, holds_dates, in_time_order
from xlregress.declare.inputs.parts.risk_free import RatePer, check_rates, risk_free_rates
from xlregress.declare.kind import InputKind
from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import Floats, Indexes, Mask
from xlregress.stats.market import differ_in_units, look_like_prices, look_like_returns

_FEWEST = 3
_RATE = "Risk-free rate"
_MARKET_WORDS = ("market", "mkt", "index", "s&p", "sp500", "spy", "gspc", "dow", "nasdaq", "ftse")
# No market's returns vary by this much, unless they are written in percent.
_PERCENT_SPREAD = 0.4
_LIKE_A_SPLIT = np.log(1.8)


class Holding(StrEnum):
    AUTO = "auto"
    RETURNS = "returns"
    PRICES = "prices"


class Order(StrEnum):
    BY_DATE = "by-date"
    OLDEST_FIRST = "oldest-first"
    NEWEST_FIRST = "newest-first"


@dataclass(frozen=True)
class Returns(InputKind):
    """`rows.used` runs oldest first. A return from prices belongs to the row where it ends.

    With a risk-free rate, both series are in excess of it.
    """

    names: tuple[str, str]
    stock: Floats
    market: Floats
    is_excess: bool
    from_prices: bool
    dates: Column | None
    row_numbers: Indexes
    rows: Rows

    @classmethod
    def read(
        cls,
        table: Table,
        y: Annotated[str, OneColumn("Stock (Y)", "The stock's returns or prices.")],
        x: Annotated[str, OneColumn("Market (X)", "The market's returns, or its index.")],
        values: Annotated[
            Holding,
            Choice("Columns hold", '"returns" or "prices"; "auto" tells from the data.', Holding),
        ] = Holding.AUTO,
        dates: Annotated[
            str | None, OneColumn("Dates", "Dates, in any order. Found if left blank.")
        ] = None,
        order: Annotated[
            Order,
            Choice("Order", 'For prices without dates: "oldest-first" or "newest-first".', Order),
        ] = Order.BY_DATE,
        log_returns: Annotated[
            bool, Flag("Log returns", "From prices, take ln(new / old), not new / old − 1.")
        ] = False,
        risk_free: Annotated[
            float | None,
            Number(_RATE, "Such as 0.3% or 0.003. It is taken from both returns.", section=_RATE),
        ] = None,
        risk_free_column: Annotated[
            str | None,
            OneColumn(
                "Column of rates",
                "A risk-free rate for each row, written as the returns are.",
                section=_RATE,
            ),
        ] = None,
        rate_per: Annotated[
            RatePer,
            Choice(
                "Rate is per",
                '"period" or "year"; "auto" means period, but asks if the rate looks yearly.',
                RatePer,
                section=_RATE,
            ),
        ] = RatePer.AUTO,
    ) -> Self:
        pair = chosen(table, y, "y"), chosen(table, x, "x")
        names = pair[0].name, pair[1].name
        if names[0] == names[1]:
            raise InputError("The stock and the market must be different columns.", field="x")
        given = np.column_stack([column.numbers() for column in pair])
        time = chosen(table, dates, "dates") if dates else date_column(table, names)
        ordered = in_time_order(time, given) if time else np.arange(table.row_count)
        if not time and order is Order.NEWEST_FIRST:
            ordered = ordered[::-1]
        holding = _holding(values, names, _complete(given[ordered]))
        calendar = Calendar(time.numbers()[ordered]) if time and holds_dates(time) else None
        periods = calendar.periods_a_year if calendar else None
        aside = {"left out for a blank or repeated date": ~_marked(table, ordered)}
        if holding is Holding.PRICES:
            _check_prices(pair, has_order=bool(time) or order is not Order.BY_DATE)
            returns, lost = _from_prices(table, given, ordered, calendar)
            aside |= lost
            how = f"in the order of {time.name}" if time else order.replace("-", " ")
            taken = f"prices, and turned into {'log' if log_returns else 'simple'} returns {how}"
        elif log_returns:
            raise InputError("Log returns are made from prices only.", field="log_returns")
        else:
            returns, taken = given, "returns"
        missing = dict(zip(names, np.isnan(given).T, strict=True))
        in_percent = holding is Holding.RETURNS and np.nanstd(given[:, 1]) > _PERCENT_SPREAD
        unit = 100 if in_percent else 1
        notes = [
            f"{names[0]} and {names[1]} were taken as {taken}{', in percent' * bool(in_percent)}."
        ]
        rate = None if risk_free is None else risk_free * unit
        rates = risk_free_rates(table, risk_free_column, rate, rate_per, periods)
        if rates is not None:
            missing["the risk-free rate"] = np.isnan(rates)
        rows = complete_rows(table, missing, set_aside=aside)
        used = ordered[np.isin(ordered, rows.used)]
        returns, row_numbers = _complete(returns[used]), table.row_numbers[used]
        if holding is Holding.PRICES:
            notes += _split_notes(names[0], returns[:, 0], table, used)
        scale = np.log1p if log_returns else np.asarray
        if rates is not None:
            check_rates(rates[used] / unit, returns[:, 1] / unit, rate_per, periods)
            shared = f" (the yearly rate over {periods})" * (rate_per is RatePer.YEAR)
            notes.append(
                f"Both returns are less the risk-free rate, which averages "
                f"{rates[used].mean() / unit:.4%} a period{shared}."
            )
        stock, market = (scale(returns) - (0 if rates is None else scale(rates[used, None]))).T
        rows = replace(rows, used=used, notes=(*notes, *rows.notes))
        from_prices = holding is Holding.PRICES
        return cls(names, stock, market, rates is not None, from_prices, time, row_numbers, rows)

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        """Swapping the two gives a plausible but wrong beta, so only a header can suggest them."""
        time = table.time_column()
        names = [column.name for column in measurements(table) if column is not time]
        markets = [name for name in names if any(word in name.lower() for word in _MARKET_WORDS)]
        stocks = [name for name in names if name not in markets]
        return {"y": stocks[0], "x": markets[0]} if stocks and markets else {}


def _marked(table: Table, rows: Indexes) -> Mask:
    marks = np.zeros(table.row_count, dtype=bool)
    marks[rows] = True
    return marks


def _complete(values: Floats) -> Floats:
    complete = values[~np.isnan(values).any(axis=1)]
    if len(complete) < _FEWEST:
        raise InputError(
            f"The market model needs at least {_FEWEST} periods with both returns.", ExcelError.NUM
        )
    return np.asarray(complete)


def _holding(stated: Holding, names: tuple[str, str], values: Floats) -> Holding:
    if stated is not Holding.AUTO:
        return stated
    if look_like_prices(*values.T):
        return Holding.PRICES
    doubt = "It is not clear that both {} and {} hold returns, or that both hold prices."
    if all(map(look_like_returns, values.T)):
        if not differ_in_units(*values.T):
            return Holding.RETURNS
        doubt = "{} and {} differ so much in size that just one may be in percent."
    raise InputError(
        f'{doubt.format(*names)} Check that they are alike, then set "Columns hold" (--values) '
        "to returns or prices.",
        field="values",
    )


def _check_prices(pair: Sequence[Column], has_order: bool) -> None:
    for column in pair:
        if (bad := column.numbers() <= 0).any():
            raise InputError(
                f"The price in {column.cell_name(int(bad.argmax()))} is zero or less. "
                "If it is missing, clear the cell.",
                ExcelError.NUM,
            )
    if not has_order:
        raise InputError(
            "These prices have no dates, and their returns depend on which way time runs. "
            'Set "Order" (--order) to oldest-first or newest-first.',
            field="order",
        )


def _from_prices(
    table: Table, prices: Floats, ordered: Indexes, calendar: Calendar | None
) -> tuple[Floats, dict[str, Mask]]:
    """Each row's simple returns, and the rows that have none, by reason."""
    earlier, later = ordered[:-1], ordered[1:]
    returns = np.full_like(prices, np.nan)
    returns[later] = (prices[later] - prices[earlier]) / prices[earlier]
    priced = ~np.isnan(prices.sum(axis=1))
    lost = {
        "no return, being the earliest": ordered[:1],
        "no return, because the price before is missing": later[priced[later] & ~priced[earlier]],
        "no return, because the dates skip a period": later[calendar.skips if calendar else []],
    }
    return returns, {reason: _marked(table, rows) for reason, rows in lost.items()}


def _split_notes(name: str, returns: Floats, table: Table, used: Indexes) -> list[str]:
    jumps = np.sort(used[np.abs(np.log1p(returns)) > _LIKE_A_SPLIT])
    if not jumps.size:
        return []
    return [
        f"{name} jumps as a stock split would at {table.places(jumps)}. "
        "If it is one, use adjusted prices."
    ]
