"""Valid arguments for any worksheet function, from the example in its declaration."""

import json
import re

import numpy as np

_ARGUMENT = re.compile(r'"[^"]*"|\{[^}]*\}|[^,\s]+')
_MOST_CATEGORIES = 200
# Every other name is one column.
_BLOCKS = {
    "Predictors": ("Ads", "Price", "Staff"),
    "Treatments": ("East", "West", "South"),
    "Subgroups": ("First", "Second", "Third", "Fourth"),
    "Experiment": ("Region", "Plan", "Sales"),
    "Counts": ("Brand", "Observed", "Online", "Phone"),
    "TwoByTwo": ("Offer", "Bought", "Left"),
}


class NamedRange(list):
    """A header and rows, as Value2 gives them. An array constant is a plain list."""


def _columns(rows, random):
    """One table, so that any of its columns go together. Tables of counts are shorter."""
    at, kinds = np.arange(rows), min(rows, _MOST_CATEGORIES)

    def normal(mean, sd, decimals=2):
        return random.normal(mean, sd, rows).round(decimals)

    ads = random.permutation(10.0 + 5 * (at % 7))
    price, before, market = normal(20, 2), normal(50, 5), normal(0.01, 0.04, 4)
    forecast = (150 + 3 * ads - 2 * price + 40 * at / rows + 6 * (at % 4)).round(2)
    return {
        "Store": np.char.add("Store ", (at + 1).astype(str)),
        "Region": np.array(["North", "Coast", "Plains"])[at % 3],
        "Plan": np.array(["Basic", "Premium"])[at // 3 % 2],
        "Sales": (forecast + normal(0, 8)).round(2),
        "Forecast": forecast,
        "Ads": ads,
        "Price": price,
        "Staff": normal(12, 2, 1),
        "Before": before,
        "After": (before + normal(1, 2)).round(2),
        **{name: normal(30 + shift, 4) for shift, name in enumerate(_BLOCKS["Treatments"])},
        **{name: normal(500, 2) for name in _BLOCKS["Subgroups"]},
        "Stock": (1.2 * market + normal(0, 0.03)).round(4),
        "Market": market,
        "Defects": random.binomial(200, 0.05, rows) * 1.0,
        "Inspected": np.full(rows, 200.0),
        "Brand": np.char.add("Brand ", (at[:kinds] + 1).astype(str)),
        **{name: random.integers(40, 70, kinds) * 1.0 for name in _BLOCKS["Counts"][1:]},
        "Offer": np.array(["Coupon", "Gift"]),
        **{name: random.integers(rows, 2 * rows, 2) * 1.0 for name in _BLOCKS["TwoByTwo"][1:]},
    }


def arguments_for(function, rows, random):
    """Its example's arguments, on `rows` rows (12 or more) drawn by a NumPy Generator."""
    columns = _columns(rows, random)

    def argument(text):
        if text in ("TRUE", "FALSE"):
            return text == "TRUE"
        if text.startswith("{"):
            return [json.loads(f"[{row}]", parse_int=float) for row in text[1:-1].split(";")]
        if not text.isidentifier():
            return json.loads(text, parse_int=float)
        names = _BLOCKS.get(text, (text,))
        if names[0] not in columns:
            raise LookupError(
                f"The example of {function.name} uses a range called {text}. Add it to "
                f"{__name__}, or use one of {', '.join([*_BLOCKS, *columns])}."
            )
        body = zip(*(columns[name].tolist() for name in names), strict=True)
        return NamedRange([list(names), *map(list, body)])

    return [argument(text) for text in _ARGUMENT.findall(function.example)]
